title: A forward pass through a small network
like: patterns/small-network
settings:
  activation: [relu, sigmoid, tanh]
draw:
  x: "[1..4 for i in range(3 if level == 'hard' else 2)]"
  w: "[[pick([-1, 1]) * (0.5..1.5 by 0.5 if level == 'easy' or arithmetic == 'by-hand' else 0.2..1.2) for each in x] for j in range(2 if level == 'easy' else 3)]"
  # At most one unit has a negative input. If one always did, 0 would be right for a third of the ReLU units.
  b: "[bias_near(sign * (0.2..2.9), row, x) if len(row) == len(x) else 0 for sign, row in zip(shuffled([-1 if activation != 'relu' or chance(0.13 * min(len(w), 5)) else 1] + [1 for row in w[1:]]), w)]"
  v: "[pick([-1, 1]) * (0.4..1.5) for row in w]"
  c: pick([-1, 1]) * (0.2..0.9)
  sizes: "[4..20] + [3..12 for i in range(2 if level == 'hard' else 1)] + [2..5]"
fair: {the class is clear: 0.2 < abs(z) < 3}
balance: z > 0
question: |
  {{ story.intro }} Its network has one hidden layer with the activation $f(a) = {{ activation_rule }}$, and the weights below.
  The output unit has the bias {{ c }} and a sigmoid activation, and gives $\hat{y} = P({{ story.positive }})$.

  {{ layer }}

  The input is $x = {{ vector(x) }}$ ({{ feature_names(story, len(x)) }}).
hint: Work one layer at a time. Every unit takes a weighted sum, adds its bias, and only then applies its activation.
steps:
  prediction:
    say: Comparing $\hat{y} = {{ output }}$ with one half gives **{{ prediction }}**.
    formula: story.positive if output >= 0.5 else story.negative
  parameters:
    say: Each unit has a weight for every unit of the layer before it, and one bias. The inputs have no parameters.
    symbol: \text{parameters}
    formula: sum((before + 1) * after for before, after in zip(sizes[:-1], sizes[1:]))
parts:
  - {for: j in units, ask: "Find the activation $h_{{{ j }}}$.", answer: "h[j]", kind: number, trivial: true}
  - {ask: "Find the output $\\hat{y}$.", answer: output, marks: 4}
  - {ask: "Which class is predicted, if $\\hat{y} \\ge 0.5$ means *{{ story.positive }}*?", answer: prediction, choices: "[story.positive, story.negative]"}
  - when: level != 'easy'
    ask: >-
      Another fully connected network has {{ sizes[0] }} inputs, {% for n in sizes[1:-1] %}a hidden layer of {{ n }} units, {% endfor %}and an output layer of {{ sizes[-1] }}.
      How many parameters does it have, biases included?
    answer: parameters
    marks: 2
traps:
  activation-skipped: {h: "a[j]", when: "activation != 'relu' or min(a) < 0"}
  bias-dropped: {a: "dot(w[j - 1], x)", z: "dot(v, h)"}
  score-for-probability: {output: z}
  sigmoid-sign-flipped: {output: 1 / (1 + exp(z))}
  biases-not-counted: {parameters: "dot(sizes[:-1], sizes[1:])", when: level != 'easy'}
