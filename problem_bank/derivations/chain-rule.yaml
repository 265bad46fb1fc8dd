title: The chain rule through a hidden unit
stories:
  energy: {intro: A utility predicts a home's use of electricity from the hours of frost.}
  crops: {intro: A farm predicts the yield of a field from the days of rain.}
  traffic: {intro: A city predicts the delay on a road from the number of roadworks.}
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
variables: {w: real, v: real}
draw:
  activation: "{'easy': 'square', 'standard': 'sigmoid', 'hard': 'tanh'}[level]"
  x: 2..5 if level == 'easy' else 2..9
  y: 2..9
  w_start: pick([-1, 1]) if level == 'easy' else pick([-1, 1]) * (0.1..0.3)
  v_start: 2..3 if level == 'easy' else 2..6
  b: pick([-2, 2, 3]) - x * w_start if level == 'easy' else -w_start / abs(w_start) * (0.2..1.2)
needs:
  - {that: "activation in ['square', 'sigmoid', 'tanh']", else: "Set activation to square, sigmoid or tanh."}
question: |
  {{ story.intro }} Its network has one hidden unit and two weights, $w$ and $v$:

  $$z = {{ linear([1], ['w x'], b) }}, \quad h = {% if activation == 'square' %}z^2{% elif activation == 'tanh' %}\tanh z{% else %}\sigma(z) = \frac{1}{1 + e^{-z}}{% endif %}, \quad \hat{y} = v h, \quad L = (\hat{y} - y)^2.$$

  An example has $x = {{ x }}$ and $y = {{ y }}$. Give formulas in $w$ and $v$ alone, with the numbers put in.
  {% if activation == 'sigmoid' %}You may write sigmoid(…) for $\sigma$.{% endif %}
hint: Write one derivative for each link from the loss back to the weight, and multiply them.
steps:
  z: x * w + b
  h: {symbol: h, formula: "z^2 if activation == 'square' else tanh(z) if activation == 'tanh' else sigmoid(z)"}
  output_error: {say: Start at the loss., symbol: '\frac{\partial L}{\partial \hat{y}}', rule: '2 (\hat{y} - y)', formula: 2 * (v * h - y)}
  v_gradient:
    say: The weight $v$ multiplies $h$, so $\partial \hat{y} / \partial v = h$.
    symbol: \frac{\partial L}{\partial v}
    formula: output_error * h
  hidden_slope:
    say: "The activation's derivative is ${{ tex({'square': '2z', 'sigmoid': 'h (1 - h)', 'tanh': '1 - h^2'}[activation]) }}$."
    symbol: \frac{dh}{dz}
    formula: 2 * z if activation == 'square' else 1 - h^2 if activation == 'tanh' else exp(-z) / (1 + exp(-z))^2
  w_gradient:
    say: The path to $w$ has two more links, $\partial \hat{y} / \partial h = v$ and $\partial z / \partial w = x$.
    symbol: \frac{\partial L}{\partial w}
    formula: x * v * output_error * hidden_slope
  slope: {say: "Put in $w = {{ w_start }}$ and $v = {{ v_start }}$.", symbol: g, formula: "substitute(w_gradient, w=w_start, v=v_start)"}
parts:
  - {ask: Find $\partial L / \partial v$., answer: v_gradient, marks: 2}
  - {ask: Find $\partial L / \partial w$., answer: w_gradient, marks: 3}
  - {ask: "Evaluate $\\partial L / \\partial w$ at $w = {{ w_start }}$ and $v = {{ v_start }}$.", answer: slope, kind: number}
traps:
  input-factor-dropped: {w_gradient: v * output_error * hidden_slope}
  activation-slope-dropped: {w_gradient: x * v * output_error}
  outgoing-weight-dropped: {w_gradient: x * output_error * hidden_slope}
  sigmoid-derivative-incomplete: {hidden_slope: 1 - h, when: activation == 'sigmoid'}
  square-factor-dropped: {output_error: v * h - y}
