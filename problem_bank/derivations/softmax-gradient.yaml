title: Deriving the gradient of the softmax loss
stories:
  tickets: {intro: A help desk routes each ticket to one of three teams., feature: words about money, classes: [billing, delivery, repairs]}
  news: {intro: A news site files each article under one of three sections., feature: names of places, classes: [politics, sport, travel]}
  birds: {intro: A recorder assigns each bird call to one of three species., feature: notes in the call, classes: [robin, wren, thrush]}
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
variables: {w_1: real, w_2: real, w_3: real}
draw:
  x: 2..9
  start: "[-2..2 if level == 'easy' else -0.3..0.3 for k in range(3)]"
  biases: "[-x * value for value in start] if level == 'easy' else sample([-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2], 3)"
  temperature: pick([2, 4, 5]) if level == 'hard' else 1
  actual: 1..3
  other: pick(without([1, 2, 3], actual))
fair: {the temperature does not cancel the feature: x != temperature}
question: |
  {{ story.intro }} Classes 1, 2 and 3 are {{ join(story.classes, last=' and ') }}. The model has one feature $x$, the number of
  {{ story.feature }}. Class $k$ has the score $z_k = {% if temperature != 1 %}(w_k x + b_k)/{{ temperature }}{% else %}w_k x + b_k{% endif %}$
  and the probability $p_k = e^{z_k} / \sum_j e^{z_j}$. The biases are fixed at $b = {{ vector(biases) }}$.

  An example has $x = {{ x }}$ and belongs to class {{ actual }}, so its loss is $L = -\ln p_{{{ actual }}}$. Give formulas in $w_1$, $w_2$
  and $w_3$ alone, with the numbers put in.
hint: Write the loss as $\ln \sum_j e^{z_j}$ minus the true class's score. Every weight is in the first term, and only one is in the second.
steps:
  classes: "[1, 2, 3]"
  z: {for: k in classes, symbol: "z_{{{ k }}}", formula: "x / temperature * [w_1, w_2, w_3][k - 1] + biases[k - 1] / temperature"}
  p: {for: k in classes, formula: "exp(z[k]) / sum(exp(z[j]) for j in classes)"}
  target: "{k: 1 if k == actual else 0 for k in classes}"
  partial:
    for: k in classes
    say: >-
      Since $L = \ln \sum_j e^{z_j} - z_{{{ actual }}}$, we have $\partial L / \partial z_k = p_k - y_k$, where $y_k$ is 1 for the true class
      and 0 for the others. Multiply by $\partial z_k / \partial w_k = {{ x / temperature }}$.
    symbol: \frac{\partial L}{\partial w_{{{ k }}}}
    formula: x / temperature * (p[k] - target[k])
  slope:
    for: k in classes
    say: Put in $w = {{ vector(start) }}$.
    symbol: g_{{{ k }}}
    formula: substitute(partial[k], w_1=start[0], w_2=start[1], w_3=start[2])
parts:
  - {ask: "Find $\\partial L / \\partial w_{{{ actual }}}$.", answer: "partial[actual]", marks: 2}
  - {ask: "Find $\\partial L / \\partial w_{{{ other }}}$.", answer: "partial[other]", marks: 2}
  - {ask: "Evaluate the gradient, with its three entries in order, at $w = {{ vector(start) }}$.", answer: slope, marks: 3}
traps:
  input-factor-dropped: {partial: "p[k] - target[k]"}
  likelihood-gradient-for-loss: {partial: "x / temperature * (target[k] - p[k])"}
  target-term-dropped: {partial: "x / temperature * p[k]"}
  sigmoids-for-softmax: {p: "sigmoid(z[k])"}
