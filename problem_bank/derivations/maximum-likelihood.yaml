title: Deriving a maximum-likelihood estimate
like: patterns/likelihood
# Formulas are compared for theta in (0, 1), where every family's log-likelihood is defined.
variables: {theta: probability, x: positive}
question: |
  {{ story.intro }} {{ observed }} The observations are independent, and each follows the {{ capital(family) }} distribution
  {% if family == 'gaussian' %}with variance $\sigma^2 = {{ noise }}$,{% endif %}

  $$p(x \mid \theta) = {{ model }},$$

  where $\theta$ is {{ story.meaning }}. Put the data into your formulas. You may write theta for $\theta$.
hint: The logarithm turns the product over the observations into a sum. At its maximum the derivative is 0.
steps:
  derivative: {symbol: '\ell''(\theta)', formula: "diff(log_likelihood, theta)"}
  estimate:
    say: Set the derivative to 0 and solve. The second derivative is negative, so this is the maximum.
    symbol: \hat\theta
    rule: "{% if family == 'exponential' %}\\frac{n}{S}{% else %}\\frac{S}{n}{% endif %}"
    domain: positive
    formula: n / S if family == 'exponential' else S / n
  estimator:
    say: The same solution holds with $n + 1$ observations, whose sum is $S + x$.
    symbol: \hat\theta(x)
    formula: result(n + 1) / (S + x) if family == 'exponential' else (S + x) / result(n + 1)
  curvature: {symbol: '\ell''''(\theta)', formula: "diff(derivative, theta)"}
  information:
    say: The more sharply the log-likelihood bends at its maximum, the better the data fix $\theta$.
    symbol: -\ell''(\hat\theta)
    formula: substitute(-curvature, theta=estimate)
parts:
  - {ask: 'Find the log-likelihood $\ell(\theta)$, with natural logarithms.', answer: log_likelihood, up_to: constant, varying: [theta], marks: 2}
  - {ask: Find its derivative $\ell'(\theta)$., answer: derivative, marks: 2}
  - {ask: Find the maximum-likelihood estimate $\hat\theta$., answer: estimate, kind: number}
  - {when: level != 'easy', ask: "One more observation, $x$, is added. Give the new estimate as a formula in $x$.", answer: estimator}
  - {when: level == 'hard', ask: "For the original data, find the observed information $-\\ell''(\\hat\\theta)$.", answer: information, kind: number, marks: 2}
traps:
  likelihood-not-logged:
    log_likelihood: theta^S * (1 - theta)^result(n - S)
    when: family == 'bernoulli' and n <= 20
  failures-dropped: {log_likelihood: S * ln(theta), when: family == 'bernoulli'}
  term-counted-once:
    log_likelihood: S * ln(theta) - theta if family == 'poisson' else ln(theta) - S * theta
    when: family in ['poisson', 'exponential']
  complement-sign-lost: {derivative: S / theta + result(n - S) / (1 - theta), when: family == 'bernoulli'}
  gaussian-half-dropped: {log_likelihood: 2 * right(log_likelihood), when: family == 'gaussian'}
  rate-mean-swapped:
    estimate: 1 / right(estimate)
    estimator: 1 / right(estimator)
    when: family in ['poisson', 'exponential']
