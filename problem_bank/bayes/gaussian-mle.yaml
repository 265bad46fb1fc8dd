title: Fitting a Gaussian to a sample
stories: samples
settings:
  level: [standard, easy, hard]
  variance: [mle, sample]
  arithmetic: [calculator, by-hand]
functions:
  # The last deviation cancels the others, so that the mean is a whole number.
  around(centre, gaps): shuffled([centre + gap for gap in gaps + [-sum(gaps)]])
draw:
  data: "table({story.quantity: around(between(story.low, story.high), [normal(0, story.sd) for i in range(3 if level == 'easy' else 3..4 if arithmetic == 'by-hand' else 4..6)])})"
  column: pick([c for c in observed_columns(data) if is_numeric(data, c)] or data.columns)
  x: round(mu + pick([-1, 1]) * (0.6..1.8) * sigma, 0 if sigma > 2 else 1 - floor(log10(sigma))) if usable else 0
needs:
  - that: usable
    else: >-
      The column '{{ column }}' needs at least two different numbers, and no text. If all the values are equal,
      the variance is 0 and there is no density.
fair:
  the spread is ordinary: "'sd' not in story or 0.6 * story.sd < sigma < 1.4 * story.sd"
  the sample does not print its mean: mu not in xs
question: |
  {{ story.intro }} The {{ n }} values of *{{ column }}* are:

  {{ join(xs) }}

  Model them as independent draws from one Gaussian. Estimate its parameters
  {% if variance == 'mle' %}by maximum likelihood.{% else %}by the sample mean and the unbiased sample variance.{% endif %}
hint: Find the mean first, then list each value's deviation from it. The deviations should add up to 0.
steps:
  xs: known(data[column])
  n: len(xs)
  usable: is_numeric(data, column) and len(unique(xs)) > 1
  mu: {say: The likelihood is highest when the Gaussian is centred on the sample's average., symbol: \hat\mu, rule: '\frac{1}{n} \sum_i x_i', formula: mean(xs)}
  squares: {say: Square each deviation from the mean and add up., symbol: \sum_i (x_i - \hat\mu)^2, formula: sum(result(v - mu)^2 for v in xs)}
  spread:
    say: "{% if variance == 'mle' %}Maximum likelihood divides by $n$. Dividing by $n - 1$ would give the unbiased estimate.{% else %}The unbiased estimate divides by $n - 1$. Maximum likelihood would divide by $n$.{% endif %}"
    symbol: \hat\sigma^2
    formula: squares / (n if variance == 'mle' else n - 1)
  sigma:
    say: The square root is back in the units of the data.
    symbol: \hat\sigma
    formula: sqrt(spread)
    then: "{{ plot([bell(mu, sigma, 'fitted density'), points(xs[:500], [0 for v in xs[:500]], 'sample')], 'The fitted bell curve, centred on the mean, with the sample along the axis below it.', column, 'density') }}"
  height:
    say: Put the estimates into the Gaussian density. The result is a height of the curve, not a probability.
    symbol: f({{ x }})
    rule: \frac{1}{\hat\sigma \sqrt{2\pi}} \exp\left(-\frac{(x - \hat\mu)^2}{2\hat\sigma^2}\right)
    formula: density(x, mu, sigma)
  fit:
    say: The log-likelihood adds up the log density of each value.
    symbol: \ln L
    rule: -\frac{n}{2} \ln(2\pi\hat\sigma^2) - \frac{\sum_i (x_i - \hat\mu)^2}{2\hat\sigma^2}
    formula: -(n / 2) * ln(2 * pi * spread) - squares / (2 * spread)
parts:
  - {ask: Find the mean $\hat\mu$., answer: mu}
  - {ask: Find the variance $\hat\sigma^2$., answer: spread, marks: 2}
  - {ask: Find the standard deviation $\hat\sigma$., answer: sigma}
  - {when: level != 'easy', ask: "Find the fitted density at $x = {{ x }}$.", answer: height, marks: 2}
  - {when: level == 'hard', ask: "Find the log-likelihood of the sample under the fitted Gaussian, in natural logarithms.", answer: fit, marks: 2}
traps:
  other-variance-convention: {variance: "'sample' if variance == 'mle' else 'mle'"}
  variance-for-deviation: {sigma: spread}
  squares-not-averaged: {spread: squares}
  deviations-not-squared: {squares: sum(abs(v - mu) for v in xs)}
