title: Naive Bayes with nominal attributes
like: patterns/naive-bayes-table
settings: {arithmetic: [calculator, by-hand]}
draw:
  data: >-
    with_missing(random_table(story, 8..12 if level == 'easy' or arithmetic == 'by-hand' else 10..16, {'easy': 2, 'standard': 3, 'hard': 4}[level]),
    1 if level == 'hard' else 0)
  query: random_query(data)
fair:
  no count is zero: all(hits[c][a] for c in classes for a in case)
question: |
  {{ story.intro }}

  {{ data }}

  Use Naive Bayes to predict *{{ data.target }}* for a new {{ story.row }} $E$ with {{ case }}.

  {% if alpha %}Smooth the likelihoods by adding $\alpha = {{ alpha }}$ to the count of each value that occurs in a column. {% endif %}{{ rules }}
  The *score* of a class $c$ is $P(E \mid c)\,P(c)$.
hint: Take one class at a time, and count only within its rows. The posterior is a score's share of all the scores.
parts:
  - {when: level == 'easy', ask: "Find the prior $P({{ data.target }} = {{ classes[0] }})$.", answer: "prior[classes[0]]"}
  - when: level == 'easy'
    ask: Find the likelihood $P({{ counted[0] }} = {{ case[counted[0]] }} \mid {{ data.target }} = {{ classes[0] }})$.
    answer: conditional[classes[0]][counted[0]]
  - {for: c in classes, ask: "Find the score of {{ data.target }} = {{ c }}.", answer: "score[c]", marks: 2}
  - {ask: "Find the posterior $P({{ data.target }} = {{ classes[-1] }} \\mid E)$.", answer: "posterior[classes[-1]]", marks: 2}
  - {ask: Which class is predicted?, answer: prediction, choices: classes}
traps:
  likelihood-for-posterior:
    posterior: prod(conditional[c])
    explain: Your answer is $P(E \mid {{ classes[-1] }})$, before the prior {{ prior[classes[-1]] }} and before dividing by $P(E)$.
  prior-dropped: {score: "prod(conditional[c])"}
  not-normalised: {posterior: "score[c]"}
  condition-reversed: {conditional: "smoothed(hits[c][a], count(data[a], case[a]), alpha, options[a])"}
  joint-for-conditional: {conditional: "smoothed(hits[c][a], len(data), alpha, options[a])"}
  factors-added: {score: "sum(conditional[c]) * prior[c]"}
  missing-counted: {seen: "len(rows[c])", when: gaps}
  other-prior-convention:
    priors: "'unsmoothed' if priors == 'smoothed' else 'smoothed'"
    when: (alpha or priors == 'smoothed') and min(prior) < 0.75 / len(classes)
