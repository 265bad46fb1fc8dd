title: Smoothing a zero count
like: patterns/naive-bayes-table
settings: {alpha: 1}
draw:
  data: "with_missing(random_table(story, 8..14, 4 if level == 'hard' else 3), {'easy': 0, 'standard': 1, 'hard': 2}[level])"
  # The weights make each answer to (a) about equally likely: one class, both or neither.
  query: >-
    query_with_zero(data) if chance(0.35) else random_query(data) if chance(0.5) else
    {a: pick(one_class_values(a) or known(data[a])) for a in data.attributes}
functions:
  one_class_values(a): "[v for v in unique(known(data[a])) if len(where(data, a, v).classes) < len(classes)]"
fair:
  every attribute varies: min(options) > 1
balance: prediction in wiped_out if alpha else prediction == classes[0]
question: |
  {{ story.intro }}

  {{ data }}

  Use Naive Bayes to predict *{{ data.target }}* for a new {{ story.row }} $E$ with {{ case }}.
  The *score* of a class $c$ is $P(E \mid c)\,P(c)$.

  {% if alpha %}Smooth the likelihoods by adding $\alpha = {{ alpha }}$ to the count of each value that occurs in a column. {% endif %}{{ rules }}
  {% if alpha %}Only part (a) is without smoothing.{% endif %}
hint: A smoothed likelihood is $(\text{count} + \alpha)/(n + \alpha V)$, where $V$ is the number of values of that attribute.
steps:
  estimate: "'smoothed' if alpha else 'maximum-likelihood'"
  unsmoothed:
    for: c in classes
    say: With $\alpha = 0$ each factor is a plain share of the class's rows, the maximum-likelihood estimate. The prior comes last.
    symbol: \text{unsmoothed score of } {{ c }}
    formula: prod(hits[c][a] / seen[c][a] for a in case if seen[c][a]) * (len(rows[c]) / len(data))
  wiped_out:
    say: "{% if wiped_out %}One count of 0 makes the whole product 0, however well the other attributes fit.{% else %}No count is 0, so no score is 0.{% endif %}"
    formula: "[c for c in classes if not unsmoothed[c]]"
  rarest: "argmin({a: min(hits[c][a] for c in classes) for a in case}, ties='first')"
  conditional:
    for: c in classes, a in case
    say: >-
      *{{ a }}* has $V = {{ options[a] }}$ values. Each gains $\alpha$, so the $n$ rows of a class gain $\alpha V$ in all.
      {% if none in data[a] %}A row in which it is missing is not counted in $n$.{% endif %}
    symbol: P({{ a }} = {{ case[a] }} \mid {{ c }})
    rule: \frac{\text{count} + \alpha}{n + \alpha V}
    formula: smoothed(hits[c][a], seen[c][a], alpha, options[a])
parts:
  - {ask: "Without smoothing, which values of *{{ data.target }}*, if any, have a score of 0?", answer: wiped_out, choices: classes, hint: Look for a value of $E$ that a class never has.}
  - for: c in classes
    ask: Find the {{ estimate }} $P({{ rarest }} = {{ case[rarest] }} \mid {{ data.target }} = {{ c }})$.
    answer: conditional[c][rarest]
    trivial: true
  - {for: c in classes, ask: "Find the {{ estimate }} score of {{ data.target }} = {{ c }}.", answer: "score[c]", marks: 3, trivial: true}
  - {ask: "Which class is predicted{% if alpha %} after smoothing{% endif %}?", answer: prediction, choices: classes}
traps:
  denominator-not-smoothed: {conditional: "(hits[c][a] + alpha) / seen[c][a]", when: alpha}
  classes-for-values: {options: len(classes), when: "alpha and any(options[a] != len(classes) for a in case)"}
  only-zeros-smoothed: {conditional: "smoothed(hits[c][a], seen[c][a], 0 if hits[c][a] else alpha, options[a])", when: alpha}
  missing-counted: {seen: "len(rows[c])", when: gaps}
  prior-dropped: {score: "prod(conditional[c])"}
  other-prior-convention:
    priors: "'unsmoothed' if priors == 'smoothed' else 'smoothed'"
    when: min(prior) < 0.75 / len(classes)
