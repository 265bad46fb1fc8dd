title: One-vs-all classification
stories: categories
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  w: "[[pick([-1, 1]) * (0.5..1.5 by 0.5 if level == 'easy' or arithmetic == 'by-hand' else 0.2..1.2) for j in range(3 if level == 'hard' else 2)] for c in range(4 if level == 'hard' else 3)]"
  x: "[1..5 for weight in w[0]]"
  b: "[bias_near(score / 10, row, x) if len(row) == len(x) else 0 for score, row in zip(sample(range(-22, 26), len(w)), w)]"
  many: 5..40
needs:
  - that: len(w) == len(b) > 1 and all(len(row) == len(x) for row in w) and many > 1
    else: Set w to a list of weights for each class, each as long as x, and b to a bias for each class. There must be two classes or more.
question: |
  {{ story.intro }} For each class it has a logistic regression classifier, $\sigma(w \cdot x + b)$, trained to tell that class from all the others.

  {{ grid(['classifier'] + [tex(s) for s in subscripted('w', len(x)) + ['b']], [[c] + weights[c] + [bias[c]] for c in classes]) }}

  A new {{ story.row }} has $x = {{ vector(x) }}$ ({{ axes }}).
hint: Each classifier answers its own yes-or-no question, without regard to the others. Trust the most confident one.
steps:
  classes: class_names(story, len(w))
  axes: feature_names(story, len(x))
  weights: "{c: row for c, row in zip(classes, w)}"
  bias: "{c: each for c, each in zip(classes, b)}"
  z:
    for: c in classes
    say: The classifier for *{{ c }}* scores the {{ story.row }} with its own weights, and applies its own sigmoid.
    symbol: z_{{{ c }}}
    formula: dot(weights[c], x) + bias[c]
  p: {for: c in classes, symbol: "p_{{{ c }}}", rule: "\\sigma(z_{{{ c }}})", formula: "sigmoid(z[c])"}
  prediction:
    say: The highest output wins, whether or not it is above one half, so the class is **{{ prediction }}**. The outputs come from separate models and need not add up to 1.
    formula: argmax(p)
    then: >-
      {% if len(x) == 2 and all(any(row) for row in w) %}{{ plot([boundary(weights[c][0], weights[c][1], bias[c], c) for c in classes] + [points([x[0]], [x[1]], f'new {story.row}')],
      'The new point, and the line on which each classifier outputs one half.', axes[0], axes[1], axis_range([x], 0), axis_range([x], 1)) }}{% endif %}
  pairs:
    say: One-vs-all trains a classifier for each of the $K$ classes. One-vs-one trains one for each pair, and A against B is the same pair as B against A.
    symbol: \text{classifiers}
    rule: \frac{K(K - 1)}{2}
    formula: choose(many, 2)
parts:
  - {for: c in classes, ask: "Find the output of the classifier for *{{ c }}*.", answer: "p[c]"}
  - {ask: Which class is predicted?, answer: prediction, choices: classes}
  - {ask: "Another task has {{ many }} classes. How many classifiers would *one-vs-one* train for it?", answer: pairs}
traps:
  softmax-for-sigmoids: {p: "exp(z[c]) / sum(exp(z[k]) for k in classes)"}
  bias-dropped: {z: "dot(weights[c], x)"}
  sigmoid-sign-flipped: {p: "1 / (1 + exp(z[c]))"}
  pairs-counted-twice: {pairs: many * (many - 1)}
  one-classifier-per-class: {pairs: many}
