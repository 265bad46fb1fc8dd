title: Deriving a MAP estimate
like: patterns/likelihood
# Formulas are compared for theta in (0, 1), where every family's log posterior is defined.
variables: {theta: probability}
draw:
  a: centre + pick([-3, -2, 2, 3, 4]) if family == 'gaussian' else 3..9  # The prior's first parameter, or a Gaussian prior's mean.
  b: 2..4 if level == 'easy' else 2..9  # Its second parameter, or a Gaussian prior's variance.
needs:
  - {that: "family != 'bernoulli' or all(value in [0, 1] for value in xs)", else: "This story needs xs to hold only 0 and 1."}
  - {that: "family == 'gaussian' or (min(xs) >= 0 and S > 0 and a >= 1 and b >= 1)", else: "This story needs xs with no negative value and a positive sum, and a and b of at least 1."}
  - {that: noise > 0 and b > 0, else: Set noise and b above 0.}
question: |
  {{ story.intro }} {{ observed }} The observations are independent, and each follows the {{ capital(family) }} distribution
  {% if family == 'gaussian' %}with variance $\sigma^2 = {{ noise }}$,{% endif %}

  $$p(x \mid \theta) = {{ model }},$$

  where $\theta$ is {{ story.meaning }}. The prior on $\theta$ is
  {% if family == 'bernoulli' %}a Beta distribution, $p(\theta) \propto \theta^{a - 1} (1 - \theta)^{b - 1}$,
  {% elif family == 'gaussian' %}a Gaussian, $p(\theta) \propto e^{-(\theta - a)^2 / (2b)}$,
  {% else %}a Gamma distribution, $p(\theta) \propto \theta^{a - 1} e^{-b \theta}$,{% endif %}
  with $a = {{ a }}$ and $b = {{ b }}$. Put the numbers into your formulas. You may write theta for $\theta$.
hint: The log posterior is the log-likelihood plus the log prior, plus a constant. The MAP estimate is where its derivative is 0.
steps:
  log_prior:
    say: Take the logarithm of the prior, again without its constant.
    symbol: \ln p(\theta)
    formula: >-
      result(a - 1) * ln(theta) + result(b - 1) * ln(1 - theta) if family == 'bernoulli' else
      -(theta - a)^2 / result(2 * b) if family == 'gaussian' else result(a - 1) * ln(theta) - b * theta
  log_posterior: {say: By Bayes' rule the two add., symbol: f(\theta), formula: log_likelihood + log_prior}
  derivative: {symbol: f'(\theta), formula: "diff(log_posterior, theta)"}
  estimate:
    say: Set the derivative to 0 and solve for $\theta$.
    symbol: \hat\theta_{MAP}
    formula: >-
      (S + a - 1) / (n + a + b - 2) if family == 'bernoulli' else (S + a - 1) / (n + b) if family == 'poisson' else
      (n + a - 1) / (S + b) if family == 'exponential' else (b * S + noise * a) / (b * n + noise)
  posterior_mean:
    say: >-
      The posterior has the prior's form. {% if family == 'bernoulli' %}It is Beta$(a + S, b + n - S)$, and Beta$(a, b)$ has the mean $a/(a + b)$.
      {% elif family == 'gaussian' %}A Gaussian is symmetric, so its mean is its mode.
      {% else %}It is Gamma$({{ tex('a + S, b + n' if family == 'poisson' else 'a + n, b + S') }})$, and Gamma$(a, b)$ has the mean $a/b$.{% endif %}
    symbol: E[\theta \mid D]
    formula: >-
      (S + a) / (n + a + b) if family == 'bernoulli' else (S + a) / (n + b) if family == 'poisson' else
      (n + a) / (S + b) if family == 'exponential' else (b * S + noise * a) / (b * n + noise)
parts:
  - {ask: 'Find the log posterior $f(\theta)$, with natural logarithms.', answer: log_posterior, up_to: constant, marks: 2}
  - {ask: Find its derivative $f'(\theta)$., answer: derivative, marks: 2}
  - {ask: Find the MAP estimate of $\theta$., answer: estimate, kind: number, marks: 2}
  - {when: level == 'hard', ask: Find the mean of the posterior., answer: posterior_mean, kind: number}
traps:
  log-prior-dropped: {log_posterior: log_likelihood, estimate: "n / S if family == 'exponential' else S / n"}
  log-prior-multiplied: {log_posterior: log_likelihood * log_prior}
  posterior-mean-for-mode: {estimate: right(posterior_mean), when: family != 'gaussian' and posterior_mean > 1.04 * estimate}
