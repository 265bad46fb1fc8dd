# A sample, and its log-likelihood in theta. The story chooses the family.
stories: estimation
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  noise: 2..5 if level == 'easy' else 2..9  # The variance of a Gaussian observation.
  centre: 4..7 if level == 'easy' else 4..16
  xs: >-
    [1 if chance(rate) else 0 for rate in [0.2..0.8] for i in range(pick([8, 10, 20]) if level == 'easy' or arithmetic == 'by-hand' else 12..60)] if family == 'bernoulli'
    else [between(1, 2 * centre) if family == 'exponential' else max(1, normal(centre, sqrt(noise if family == 'gaussian' else centre)))
    for i in range(pick([4, 5]) if level == 'easy' or arithmetic == 'by-hand' else 4..8)]
needs:
  - {that: "family != 'bernoulli' or all(value in [0, 1] for value in xs)", else: "This story needs xs to hold only 0 and 1."}
  - {that: "family == 'gaussian' or (min(xs) >= 0 and S > 0)", else: "This story needs xs to have no negative value and a positive sum."}
  - {that: "noise > 0", else: "Set noise, a variance, above 0."}
fair: {both outcomes repeat: "family != 'bernoulli' or (1 < S < n - 1 and 2 * S != n)"}
steps:
  family: story.family
  n: len(xs)
  S: total(xs)
  observed: >-
    f'Of {n}, exactly {S} {story.success} (x = 1), and the rest do not (x = 0).' if family == 'bernoulli' else f'The values are {join(xs)}.'
  model: >-
    tex({'bernoulli': '\\theta^x (1 - \\theta)^{1 - x}', 'poisson': '\\theta^x e^{-\\theta} / x!', 'exponential': '\\theta e^{-\\theta x}',
    'gaussian': 'e^{-(x - \\theta)^2 / ' + f'{2 * noise}' + '} / \\sqrt{' + f'{2 * noise}' + '\\pi}'}[family])
  log_likelihood:
    say: >-
      The observations are independent, so their log probabilities add. There are $n = {{ n }}$, with the sum $S = {{ S }}$. Drop the terms without $\theta$.
    symbol: \ell(\theta)
    rule: >-
      {% if family == 'bernoulli' %}S \ln \theta + (n - S) \ln(1 - \theta){% elif family == 'poisson' %}S \ln \theta - n \theta
      {% elif family == 'exponential' %}n \ln \theta - S \theta{% else %}\frac{2 S \theta - n \theta^2}{2 \sigma^2}{% endif %}
    formula: >-
      S * ln(theta) + result(n - S) * ln(1 - theta) if family == 'bernoulli' else S * ln(theta) - n * theta if family == 'poisson'
      else n * ln(theta) - S * theta if family == 'exponential' else (result(2 * S) * theta - n * theta^2) / result(2 * noise)
