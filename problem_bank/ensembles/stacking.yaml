title: Stacking with a meta-learner
stories: detectors
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
facts:
  learners: [decision tree, Naive Bayes, nearest neighbours, neural network, random forest]
draw:
  names: sample(learners, 3 if level == 'easy' else 5 if level == 'hard' else 3..5)
  weights: shuffled([2.5..4.5 by 0.5] + [0.5..2 by 0.5 for name in names[1:]])
  # The most trusted model disagrees with the rest, so neither it nor a plain vote settles the class.
  side: pick([-1, 1])
  outputs: "[round(0.5 + (side if w == max(weights) else -side) * (0.1..0.4 if arithmetic == 'by-hand' else 0.05..0.45 by 0.05), 2) for w in weights]"
  bias: round(-sum(weights) / 2 + (-0.4..0.4), 1)
  k: 3..25
needs:
  - that: len(names) == len(outputs) == len(weights) and all(0 <= p <= 1 for p in outputs) and k > 1
    else: names, outputs and weights need one entry for each base model, each output must lie between 0 and 1, and k must be at least 2.
fair: {the class is clear but not certain: 0.3 <= abs(z) < 2.5}
balance: prediction == plain_vote
question: |
  A {{ story.system }} stacks {{ len(names) }} base models. Each outputs its probability $p_i$ that a case is *{{ story.positive }}*.
  The meta-learner is a logistic regression on those probabilities, with the score $z = b + \sum_i w_i p_i$ and $b = {{ bias }}$.
  It predicts *{{ story.positive }}* when its own probability is at least 0.5. The table gives its weights, and the outputs for a new case.

  {{ grid(['base model', 'weight', 'output'], zip(names, weights, outputs)) }}
hint: To the meta-learner, the base models' outputs are just features. Ask also what it would learn from outputs on rows that they had memorised.
steps:
  z: {say: "The meta-learner has learnt how far to trust each model, so each output is weighted.", symbol: z, formula: "bias + dot(weights, outputs)"}
  probability: {say: The sigmoid turns the score into a probability., symbol: 'P({{ story.positive }})', rule: '\frac{1}{1 + e^{-z}}', formula: sigmoid(z), domain: probability}
  plain_vote: story.positive if 2 * count(p >= 0.5 for p in outputs) > len(outputs) else story.negative
  prediction:
    formula: story.positive if probability >= 0.5 else story.negative
    then: >-
      Comparing with 0.5 gives **{{ prediction }}**. {% if prediction != plain_vote %}A plain vote of the base models
      would say {{ plain_vote }}, but they do not count equally.{% endif %}
  refit: 1
  fits:
    say: >-
      The meta-learner must see outputs on rows that the base model was not trained on, or it would trust
      whichever overfits most. So each base model is trained once for each fold, and then on all the data.
    symbol: \text{fits}
    formula: len(names) * (k + refit)
parts:
  - {ask: Find the score $z$., answer: z, kind: number, marks: 2}
  - {ask: "Find the stack's probability that the case is {{ story.positive }}.", answer: probability}
  - {ask: Which class does the stack predict?, answer: prediction, choices: "[story.positive, story.negative]"}
  - ask: The meta-learner was trained on held-out outputs from {{ k }}-fold cross-validation. Each base model was then retrained on all the data. How many training runs did the {{ len(names) }} base models need in all?
    answer: fits
    when: level != 'easy'
traps:
  plain-vote: {prediction: plain_vote, when: prediction != plain_vote}
  plain-average: {probability: mean(outputs), prediction: right(prediction)}
  labels-for-probabilities: {z: "bias + dot(weights, [1 if p >= 0.5 else 0 for p in outputs])"}
  bias-dropped: {z: "dot(weights, outputs)", when: bias != 0}
  sigmoid-sign-flipped: {probability: sigmoid(-z)}
  refit-forgotten:
    {refit: 0, when: level != 'easy', avoid: Count one run for each fold and one more for each base model.,
    why: "You counted only the runs on the folds. They supply the meta-learner's training data, but none of those models saw all the rows, so each is trained once more."}
