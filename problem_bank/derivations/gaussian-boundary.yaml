title: The boundary between two Gaussian classes
stories:
  fish: {intro: A fish counter tells two species apart by length., classes: [trout, salmon]}
  engines: {intro: A workshop judges engines by their vibration., classes: [sound, worn]}
  vowels: {intro: A speech system tells two kinds of vowel apart by duration., classes: [short, long]}
settings:
  level: [standard, easy, hard]
  variances: [unequal, equal]  # QDA or LDA. The easy level always has equal variances.
  arithmetic: [calculator, by-hand]
variables: {x: real}
draw:
  means: "[low + gap for low in [2..9] for gap in [0, 2..6]]"
  sds: "[sd for sd in [1..3] for k in range(2)] if is_linear else sample(range(1, 5), 2)"
  prior: 0.5 if level == 'easy' else pick([0.2, 0.25, 0.4, 0.6, 0.75, 0.8] if arithmetic == 'by-hand' else [0.2, 0.25, 0.3, 0.35, 0.4, 0.6, 0.65, 0.7, 0.75, 0.8])
  query: means[0] + (-1..5)
needs:
  - {that: "0 < prior < 1 and min(sds) > 0 and (sds[0] == sds[1]) == is_linear", else: "Set prior between 0 and 1, and two positive sds that are equal just if variances is equal or level is easy."}
  - {that: "linear_term^2 > 4 * square_term * constant_term", else: "One class wins everywhere, so there is no boundary. Move the means apart, or the prior towards 0.5."}
question: |
  {{ story.intro }} Within each class the measurement $x$ is Gaussian.

  {{ grid(['class', 'prior', 'mean', 'standard deviation'], [[f'{k + 1}: {story.classes[k]}', decimal(priors[k]), means[k], sds[k]] for k in range(2)]) }}

  The classifier chooses class 1 where the log odds $g(x) = \ln \frac{P(1 \mid x)}{P(2 \mid x)}$ are positive.
hint: By Bayes' rule, $g$ is the difference of the two values of $\ln(\text{prior} \times \text{density})$. The boundary is where $g(x) = 0$.
steps:
  is_linear: level == 'easy' or variances == 'equal'
  priors: "[prior, result(1 - prior)]"
  offset:
    say: Class $k$ scores $\ln P(k) - \ln \sigma_k - (x - \mu_k)^2 / (2 \sigma_k^2)$, plus a shared constant. Subtract the terms without $x$ first.
    symbol: d
    rule: \ln \frac{P(1)}{P(2)} + \ln \frac{\sigma_2}{\sigma_1}
    formula: ln(priors[0] / priors[1]) + ln(sds[1] / sds[0])
  spread: "[result(2 * sd^2) for sd in sds]"
  log_odds: {symbol: g(x), formula: "(x - means[1])^2 / spread[1] - (x - means[0])^2 / spread[0] + offset"}
  square_term: {say: Multiply out to get $g(x) = a x^2 + b x + c$., symbol: a, formula: "1 / spread[1] - 1 / spread[0]"}
  linear_term: {symbol: b, formula: "2 * means[0] / spread[0] - 2 * means[1] / spread[1]"}
  constant_term: {symbol: c, formula: "means[1]^2 / spread[1] - means[0]^2 / spread[0] + offset"}
  crossings:
    symbol: x
    formula: roots(square_term, linear_term, constant_term)
    then: >-
      {{ plot([line(axis, [priors[k] * density(t, means[k], sds[k]) for t in axis], story.classes[k], k == 1) for k in range(2)],
      'Prior times density for each class. The curves cross at the boundary.', 'x', 'prior × density') }}
  axis: "[means[0] - 3 * max(sds) + i * (means[1] - means[0] + 6 * max(sds)) / 60 for i in range(61)]"
  query_odds: {symbol: "g({{ query }})", formula: "substitute(log_odds, x=query)"}
  posterior: {say: The sigmoid turns log odds into a probability., symbol: "P(1 \\mid {{ query }})", formula: sigmoid(query_odds)}
parts:
  - {ask: Find $g(x)$ as a formula in $x$., answer: log_odds, marks: 3}
  - {ask: Find every $x$ on the decision boundary., answer: crossings, kind: set, marks: 2}
  - {ask: "Find $g({{ query }})$.", answer: query_odds, kind: number}
  - {when: level == 'hard', ask: "Find $P(1 \\mid x = {{ query }})$.", answer: posterior}
traps:
  log-prior-ratio-dropped: {offset: "ln(sds[1] / sds[0])", when: prior != 0.5}
  log-deviation-dropped: {offset: "ln(priors[0] / priors[1])", when: not is_linear}
  gaussian-half-dropped: {spread: "[result(sd^2) for sd in sds]"}
  variance-for-deviation: {spread: "[result(2 * sd) for sd in sds]", when: max(sds) > 1}
