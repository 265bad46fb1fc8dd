# A network with one hidden layer and one output. w has a list of incoming weights for each hidden unit.
stories: predictors
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
needs:
  - that: len(w) == len(b) == len(v) > 0 and all(len(row) == len(x) for row in w)
    else: Set w to a list of weights for each hidden unit, each as long as x. Set b and v to one number for each hidden unit.
steps:
  units: range(1, len(w) + 1)
  activation_rule: >-
    tex({'relu': '\\max(0, a)', 'sigmoid': '\\sigma(a) = 1/(1 + e^{-a})', 'tanh': '\\tanh a'}[activation])
  layer: >-
    grid(['hidden unit'] + [prose(f'from ${s}$') for s in subscripted('x', len(x))] + ['bias', 'to the output'],
    [[tex(subscripted('h', j)[-1])] + w[j - 1] + [b[j - 1], v[j - 1]] for j in units])
  a:
    for: j in units
    say: Hidden unit {{ j }} adds up its weighted inputs and its bias, and then applies the activation{% if activation == 'relu' and a[j] < 0 %}, which turns a negative sum into 0{% endif %}.
    symbol: a_{{{ j }}}
    formula: dot(w[j - 1], x) + b[j - 1]
  h: {for: j in units, symbol: "h_{{{ j }}}", rule: "f(a_{{{ j }}})", formula: "activated(a[j], activation)"}
  z:
    say: The output unit takes the hidden units' *activations* as its inputs.
    symbol: z
    formula: dot(v, h) + c
  output: {symbol: '\hat{y}', rule: \sigma(z), formula: sigmoid(z)}
