title: Log scores against underflow
stories: fitted-gaussians
settings: {level: [standard, easy, hard], base: [e, 10, 2], arithmetic: [calculator, by-hand]}
draw:
  data: "random_gaussians(story, {'easy': 2, 'standard': 3, 'hard': 4}[level])"
  priors: "{c: p for c, p in zip(classes, shuffled(pick([[n / 20, (20 - n) / 20] for n in range(1, 6)])) if len(classes) == 2 else [1 / len(classes) for c in classes])}"
  query: "{r[0]: r[1] + r[2] * pick([-1, 1]) * (0.5..2.5 by 0.5) for r in [values(pick(rows)) for rows in values(groups(data, data.columns[0]))]}"
needs:
  - that: len(data.columns) == 4 and all(is_numeric(data, a) and none not in data[a] for a in data.columns[1:3]) and min(data[data.columns[2]]) > 0
    else: "The table needs four columns: attribute, mean, standard deviation and class. Every deviation must be above 0, or the density divides by zero."
  - that: query and all(count(where(data, data.target, c)[data.columns[0]], a) == 1 for c in classes for a in query)
    else: Each attribute of the query needs exactly one row for each class, spelled as in the table.
  - that: "all(c in priors and 0 < priors[c] <= 1 for c in classes) and total(priors) < 1.01 and is_numeric(table({'x': values(query)}), 'x')"
    else: "The query must give numbers, and priors a probability for each of {{ join(classes, last=' and ') }}, as in `{yes: 0.3, no: 0.7}`. They cannot add up to more than 1."
question: |
  {{ story.intro }} In each class, each attribute is a Gaussian with the mean and standard deviation below. The priors are
  {% for c in classes %}$P({{ c }}) = {{ priors[c] }}${{ '.' if c == classes[-1] else ' and ' }}{% endfor %}

  {{ data }}

  A new {{ story.row }} $E$ has {{ query }}. A product of many small densities can underflow to 0, so Naive Bayes compares
  *log scores*, ${{ logarithm }}\left(P(c)\,f(E \mid c)\right)$. Use {{ 'natural logarithms' if base == 'e' else f'logarithms in base {base}' }}.
hint: >-
  The log of a product is a sum of logs. The density is
  $f(x) = \frac{1}{\sigma\sqrt{2\pi}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)$.
steps:
  classes: data.classes
  asked: keys(query)[0]
  logarithm: tex('\\ln' if base == 'e' else '\\log_{' + f'{base}' + '}')
  fitted: {for: c in classes, formula: "{r[0]: r[1:3] for r in [values(row) for row in where(data, data.target, c)]}"}
  log_prior: {for: c in classes, symbol: "{{ logarithm }} P({{ c }})", formula: "log(priors[c], base)"}
  log_factor:
    for: c in classes, a in query
    say: The logarithm undoes the exponential, so the tiny density itself is never needed.
    symbol: "{{ logarithm }} f({{ a }} = {{ query[a] }} \\mid {{ c }})"
    rule: -{{ logarithm }}(\sigma\sqrt{2\pi}) - \frac{(x - \mu)^2}{2\sigma^2{% if base != 'e' %} \ln {{ base }}{% endif %}}
    formula: log_density(query[a], fitted[c][a][0], fitted[c][a][1], base)
  log_score:
    for: c in classes
    say: The score is the prior times the densities, so its logarithm is the *sum* of their logarithms.
    symbol: \text{log score of } {{ c }}
    formula: sum([log_prior[c]] + values(log_factor[c]))
  prediction:
    say: The logarithm keeps the order of the scores, so the highest log score wins, however negative it is. It is that of **{{ prediction }}**.
    formula: argmax(log_score)
parts:
  - {for: c in classes, ask: "Find ${{ logarithm }} f({{ asked }} = {{ query[asked] }} \\mid {{ c }})$.", answer: "log_factor[c][asked]"}
  - {for: c in classes, ask: "Find the log score of *{{ c }}*.", answer: "log_score[c]", marks: 2}
  - {ask: Which class is predicted?, answer: prediction, choices: classes, hint: Mind the signs.}
traps:
  logs-multiplied: {log_score: "log_prior[c] * prod(log_factor[c])"}
  wrong-log-base: {base: "10 if base == 'e' else 'e'"}
  more-negative-chosen: {prediction: argmin(log_score)}
  prior-dropped: {log_score: "sum(log_factor[c])"}
  constant-dropped: {log_factor: "-((query[a] - fitted[c][a][0])^2 / (2 * fitted[c][a][1]^2)) / (1 if base == 'e' else ln(base))"}
