title: A prediction by logistic regression
stories: predictors
settings:
  level: [standard, easy, hard]
  threshold: 0.5
  at_threshold: [positive, negative]
  arithmetic: [calculator, by-hand]
draw:
  w: "[sign * (0.5..2 by 0.5 if arithmetic == 'by-hand' else 0.1..2.4) for sign in values(feature_signs(story, {'easy': 2, 'standard': 3, 'hard': 4}[level]))]"
  x: "[1..5 for weight in w]"
  b: bias_near(pick([-1, 1]) * (0.2..2.9), w, x) if len(w) == len(x) else 0
  y: 0..1
needs:
  - {that: len(w) == len(x), else: "Set w and x to lists of one length, with a weight for each feature."}
  - {that: "0 < threshold < 1 and y in [0, 1]", else: "The threshold must lie between 0 and 1, and y must be 0 or 1."}
balance: prediction == story.positive
question: |
  {{ story.intro }} It uses logistic regression, $P({{ story.positive }} \mid x) = \sigma(w \cdot x + b)$, with the bias
  $b = {{ b }}$. The table gives the weights, and the feature values of one {{ story.row }}.

  {{ grid(['feature', 'weight', 'value'], zip(feature_names(story, len(x)), w, x)) }}

  The model predicts *{{ story.positive }}* if that probability is {{ 'at least' if at_threshold == 'positive' else 'above' }} {{ threshold }}.
hint: The score can be any number. The sigmoid squeezes it between 0 and 1, and turns a score of 0 into one half.
steps:
  z:
    say: Multiply each feature by its weight, add up, and add the bias.
    symbol: z
    rule: w \cdot x + b
    formula: dot(w, x) + b
  p:
    say: The sigmoid turns the score into a probability. A positive score gives more than one half, and a negative score less.
    symbol: p
    rule: \frac{1}{1 + e^{-z}}
    formula: sigmoid(z)
  prediction:
    say: Comparing $p = {{ p }}$ with the threshold {{ threshold }} gives **{{ prediction }}**.
    formula: story.positive if (p >= threshold if at_threshold == 'positive' else p > threshold) else story.negative
  odds_factor:
    say: The odds $p/(1 - p)$ equal $e^z$. One more unit of the feature adds its weight to $z$, so it multiplies the odds by $e$ to that power.
    symbol: e^{w_1}
    formula: exp(w[0])
  loss:
    say: The loss is minus the logarithm of the probability given to the true class, which is ${{ tex('p' if y == 1 else '1 - p') }}$.
    symbol: L
    formula: log_loss(p, y, 'e')
parts:
  - {ask: Find the score $z = w \cdot x + b$., answer: z, kind: number}
  - {ask: "Find $P({{ story.positive }} \\mid x)$.", answer: p, marks: 2}
  - {ask: Which class is predicted?, answer: prediction, choices: "[story.positive, story.negative]"}
  - {when: level != 'easy', answer: odds_factor, ask: "By what factor are the odds of *{{ story.positive }}* multiplied if the feature *{{ feature_names(story, 1)[0] }}* rises by 1?"}
  - {when: level == 'hard', answer: loss, ask: "The true class is *{{ story.positive if y == 1 else story.negative }}*. Find the cross-entropy loss, with natural logarithms."}
traps:
  bias-dropped: {z: "dot(w, x)"}
  sigmoid-sign-flipped: {p: 1 / (1 + exp(z))}
  score-for-probability: {p: z}
  weight-for-odds-factor: {odds_factor: "w[0]", when: level != 'easy'}
  minus-dropped: {loss: -right(loss), when: level == 'hard'}
