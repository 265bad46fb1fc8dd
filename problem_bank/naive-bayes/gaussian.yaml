title: Gaussian Naive Bayes
like: patterns/naive-bayes-table
settings:
  variance: [sample, mle]
  zero_variance: [refuse, skip]
  nominal: ""  # Columns of numbers that are only codes, as in `--set nominal=[floor, grade]`.
draw:
  data: "random_table(story, 8 if level == 'easy' else 9..10, 1 if level == 'easy' else 2, 2 if level == 'hard' else 1)"
  query: random_query(data, measured)
needs:
  - {that: alpha >= 0 and len(classes) > 1, else: "The table needs at least two classes, and alpha cannot be negative."}
  - that: numeric
    else: No attribute of the query is numeric. Write numbers without units, and ? for a missing one, or use naive-bayes/categorical.
  - {that: "all(is_numeric(table({a: [case[a]]}), a) for a in numeric)", else: "The query must give a plain number for {{ join(numeric, last=' and ') }}."}
  - that: all(known(rows[c][a]) or (alpha and a in counted) for c in classes for a in case)
    else: Some class has only missing values for an attribute of the query. Leave that attribute out of the query.
  - that: zero_variance == 'skip' or not flat
    else: >-
      The variance is zero for {{ join(flat, last=' and ') }}: the values do not differ, so the density divides by zero. Add rows,
      leave the attribute out of the query, name it under nominal, or set zero_variance to skip, which drops that factor for that class.
  - that: any(score)
    else: >-
      Every class scores 0, so none can be chosen. Each has never been seen with some nominal value of the query (set
      alpha to 1 to smooth the counts), or has a density too small to hold (use naive-bayes/log-scores).
fair:
  no count is zero: all(hits[c][a] for c in classes for a in counted)
  the new value is off each mean but in no tail: not flat and all(0 < abs(case[a] - mean[c][a]) < 2.5 * sd[c][a] for c in classes for a in numeric)
question: |
  {{ story.intro }} {% for a in numeric %}{% if get(story, 'numeric') and story.numeric[a].unit != a %}The column *{{ a }}* is in {{ story.numeric[a].unit }}. {% endif %}{% endfor %}

  {{ data }}

  Use Naive Bayes to predict *{{ data.target }}* for a new {{ story.row }} $E$ with {{ case }}.

  Model {{ 'each of ' if len(numeric) > 1 else '' }}*{{ join(numeric, last=' and ') }}* by a Gaussian in each class, with the
  {% if variance == 'sample' %}sample variance (divide by $n - 1$){% else %}maximum-likelihood variance (divide by $n$){% endif %}.
  {% if flat %}Where a variance is zero, leave that factor out for that class. {% endif %}{% if alpha %}Smooth the nominal likelihoods by adding $\alpha = {{ alpha }}$ to the count of each value that occurs in a column. {% endif %}{{ rules }}
  The *score* of a class $c$ is $P(E \mid c)\,P(c)$, with a density $f$ as the factor for a numeric attribute.
hint: Split the rows by class, and fit a Gaussian to each group. Its density is $f(x) = \frac{1}{\sigma\sqrt{2\pi}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)$.
steps:
  measured: numeric_attributes(data, nominal)
  numeric: "[a for a in case if a in measured]"
  counted: "[a for a in case if a not in measured]"
  asked: numeric[0]
  observed: {for: "c in classes, a in numeric", formula: "known(rows[c][a])"}
  fitted: {for: c in classes, formula: "[a for a in numeric if len(unique(observed[c][a])) > 1]"}
  flat: "[f'{a} in class {c}' for c in classes for a in numeric if a not in fitted[c]]"
  curved: "[c for c in classes if asked in fitted[c]]"
  tag: {for: "c in classes, a in numeric", formula: "f'{a}, {c}' if len(numeric) > 1 else c"}
  mean:
    for: c in classes, a in numeric
    say: Each class has its own Gaussian for *{{ a }}*, fitted to its own rows alone.
    symbol: \mu_{{{ tag[c][a] }}}
    formula: mean(observed[c][a])
  var:
    for: c in classes, a in fitted[c]
    say: Add up the squared distances from the class's mean, and divide by ${{ tex('n - 1' if variance == 'sample' else 'n') }}$. That is the variance, and $\sigma$ is its square root.
    symbol: \sigma_{{{ tag[c][a] }}}^2
    formula: variance(observed[c][a], mean[c][a], variance)
  sd: {for: "c in classes, a in fitted[c]", symbol: '\sigma_{{{ tag[c][a] }}}', formula: "sqrt(var[c][a])"}
  density:
    for: c in classes, a in fitted[c]
    say: A measurement cannot be counted like a nominal value. Use the height of the class's bell curve at {{ a }} = {{ case[a] }}.
    symbol: f({{ a }} = {{ case[a] }} \mid {{ c }})
    rule: \frac{1}{\sigma\sqrt{2\pi}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)
    formula: density(case[a], mean[c][a], sd[c][a])
  factors: {for: c in classes, formula: "flatten([conditional[c], density[c]])"}
parts:
  - {for: c in classes, ask: "Find the mean of *{{ asked }}* for {{ data.target }} = {{ c }}.", answer: "mean[c][asked]", marks: 0.5}
  - {for: c in curved, ask: "Find the standard deviation of *{{ asked }}* for {{ data.target }} = {{ c }}.", answer: "sd[c][asked]"}
  - for: c in curved
    ask: Find the density $f({{ asked }} = {{ case[asked] }} \mid {{ data.target }} = {{ c }})$.
    answer: density[c][asked]
    solution: |
      {% if c == curved[-1] %}Each density is the height at which the vertical line meets that class's curve.

      {{ class_curves({f'{data.target} = {k}': [mean[k][asked], sd[k][asked]] for k in curved}, asked, case[asked]) }}
      {% endif %}
  - {for: c in classes, ask: "Find the score of {{ data.target }} = {{ c }}.", answer: "score[c]", marks: 2, hint: Multiply one factor for each attribute and then the prior.}
  - {when: level == 'hard', ask: "Find the posterior $P({{ data.target }} = {{ classes[-1] }} \\mid E)$.", answer: "posterior[classes[-1]]"}
  - {ask: Which class is predicted?, answer: prediction, choices: classes, hint: Compare the scores.}
traps:
  classes-pooled: {observed: "known(data[a])"}
  other-variance-convention: {variance: "'mle' if variance == 'sample' else 'sample'"}
  variance-for-deviation: {sd: "var[c][a]"}
  deviation-in-exponent: {density: "1 / (sd[c][a] * sqrt(2 * pi)) * exp(-((case[a] - mean[c][a])^2 / (2 * sd[c][a])))"}
  constant-dropped: {density: "exp(-((case[a] - mean[c][a])^2 / (2 * sd[c][a]^2)))"}
  prior-dropped: {score: "prod(factors[c])"}
  not-normalised: {posterior: "score[c]", when: level == 'hard'}
