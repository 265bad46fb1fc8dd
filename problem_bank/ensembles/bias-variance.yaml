title: The bias–variance decomposition
stories: forecasts
settings:
  level: [standard, easy, hard]
  variance: [mle, sample]
  arithmetic: [calculator, by-hand]
draw:
  truth: between(story.least, story.most, 1 if level == 'easy' or arithmetic == 'by-hand' else 0.1)
  centre: round(truth) + pick([-1, 1]) * (2..7)
  spread: "[-5..5 for model in range({'easy': 3, 'standard': 4, 'hard': 7}[level])]"
  predictions: shuffled([centre + d for d in spread + [-sum(spread)]])
  noise: 2..4 if level == 'easy' or arithmetic == 'by-hand' else 1.1..5.5
needs:
  - that: len(predictions) > 1 and noise >= 0
    else: There must be at least two predictions, and the noise cannot be negative.
fair:
  no prediction is wild: all(abs(p - average) < 12 for p in predictions)
balance: largest == 'bias'
question: |
  A regression method predicts {{ story.quantity }}, in {{ story.unit }}. It is trained on each of {{ len(predictions) }} independent
  training sets, and the models predict these values for one {{ story.case }}: {{ join(predictions) }}.

  The true mean for such a case is {{ truth }}. Observed values vary about it with a standard deviation of {{ noise }}.
  {% if variance == 'mle' %}Treat these models as all that the method can produce, so for a variance divide by their number, $n$.
  {% else %}Estimate the variance of $n$ predictions by dividing by $n - 1$, and the bias from the mean prediction.{% endif %}
hint: Start from the mean prediction. One term compares it with the truth, and another compares the single predictions with it.
steps:
  average: {say: 'Bias is how far the *mean* prediction $\bar{y}$ lies from the true mean $f$.', symbol: '\bar{y}', formula: mean(predictions)}
  bias2: {symbol: '\text{bias}^2', rule: '(\bar{y} - f)^2', formula: (average - truth)^2, domain: non-negative}
  scatter:
    say: Variance measures how the predictions scatter about their own mean. The truth plays no part in it.
    symbol: \text{variance}
    formula: variance(predictions, average, variance)
    domain: non-negative
  expected:
    say: Noise adds its own variance $\sigma^2$, which no model can remove. All three terms are in squared units.
    symbol: \text{expected squared error}
    rule: \text{bias}^2 + \text{variance} + \sigma^2
    formula: bias2 + scatter + noise^2
  bagged:
    say: Averaging independent models divides the variance by their number. It leaves the bias and the noise as they are.
    symbol: \text{error of the average}
    formula: bias2 + scatter / 10 + noise^2
  largest:
    formula: "argmax({'bias': bias2, 'variance': scatter})"
    then: Of the two terms that the method controls, the one for **{{ largest }}** is larger. Bagging mainly cuts variance, and boosting mainly cuts bias.
parts:
  - {ask: Find the squared bias., answer: bias2, kind: number}
  - {ask: Find the variance of the predictions., answer: scatter, marks: 2}
  - {ask: Find the expected squared error against a new observed value., answer: expected}
  - {ask: "Find that error for the average of 10 such models, each with its own independent training set.", answer: bagged, when: level != 'easy'}
  - {ask: "For a single model, which adds more to the error, the squared bias or the variance?", answer: largest, choices: "['bias', 'variance']"}
traps:
  bias-not-squared: {bias2: abs(average - truth)}
  variance-about-truth: {scatter: "variance(predictions, truth, variance)"}
  other-variance-convention: {variance: "'mle' if variance == 'sample' else 'sample'"}
  noise-dropped: {noise: 0, when: noise > 0}
  averaging-cuts-everything: {bagged: expected / 10, when: level != 'easy'}
