# `inputs` has one number for each time, and `W` a row for each hidden unit.
title: Steps of a recurrent network
stories:
  rainfall: {intro: A recurrent network forecasts a river's level from daily rainfall.}
  demand: {intro: A recurrent network forecasts electricity demand from hourly temperature changes.}
  gait: {intro: A recurrent network estimates walking speed from an accelerometer's readings.}
  sales: {intro: A recurrent network forecasts a shop's sales from weekly price changes.}
settings:
  level: [standard, easy, hard]  # Easy has whole numbers and a ReLU.
  arithmetic: [calculator, by-hand]
functions:
  random_weight(): pick([-1, 1, 1]) * (1..3 if level == 'easy' else pick([0.2, 0.5, 1]) if arithmetic == 'by-hand' else 0.1..0.9)
draw:
  inputs: "[1..5 if level == 'easy' else pick([-2, -1, 1, 2]) for t in range(3 if level == 'hard' else 2)]"
  h0: "[1..3 if level == 'easy' else random_weight() for j in range(2)]"
  W: "[[random_weight() for x in h0] for y in h0]"
  u: "[random_weight() for x in h0]"
  b: "[random_weight() for x in h0]"
  v: "[pick([-1, 1]) * (2..5) for x in h0]"
needs:
  - that: len(inputs) > 1 and all(len(row) == len(h0) for row in W + [W, u, b, v])
    else: Set two or more inputs. u, b and v must be as long as h0, and W must be square and of that size.
fair:
  W is not symmetric: abs(W[0][1] - W[1][0]) > 0.15
  the units are neither idle nor saturated: "all(max(a[t]) > 0 if level == 'easy' else 0.3 < max([abs(x) for x in values(a[t])]) < 2 for t in times)"
question: |
  {{ story.intro }} Its hidden state is $h_t = {% if level == 'easy' %}\mathrm{ReLU}{% else %}\tanh{% endif %}(W h_{t-1} + u\, x_t + b)$, and its output is $y_t = v \cdot h_t$, with

  $$W = {{ W }} \quad u = {{ matrix(u) }} \quad b = {{ matrix(b) }} \quad v = {{ matrix(v) }} \quad h_0 = {{ matrix(h0) }}.$$

  The inputs are {% for t in times %}$x_{{{ t }}} = {{ inputs[t - 1] }}${{ '.' if t == last else ', ' }}{% endfor %}
hint: The same weights serve at every time. Finish one hidden state, activation included, before you start the next.
steps:
  last: len(inputs)
  times: range(1, last + 1)
  units: range(len(h0))
  previous: {for: t in times, formula: "h0 if t == 1 else values(h[t - 1])"}
  a:
    for: t in times, j in units
    say: At time {{ t }}, each unit takes its row of $W$ times $h_{{{ t - 1 }}}$, and adds its share of the input and its bias.
    symbol: a_{{{ t }},{{ j + 1 }}}
    formula: dot(W[j], previous[t]) + u[j] * inputs[t - 1] + b[j]
  h:
    for: t in times, j in units
    symbol: h_{{{ t }},{{ j + 1 }}}
    formula: max(0, a[t][j]) if level == 'easy' else tanh(a[t][j])
  y: {say: The output reads the last hidden state., symbol: 'y_{{{ last }}}', formula: "dot(v, h[last])"}
parts:
  - {for: t in times, ask: "Find $h_{{{ t }}}$.", answer: "h[t]", marks: 2}
  - {ask: "Find $y_{{{ last }}}$.", answer: y}
traps:
  state-not-carried: {previous: h0}
  recurrent-weights-transposed: {W: transpose(W)}
  activation-skipped: {h: "a[t][j]", when: "level != 'easy' or min([min(a[t]) for t in times]) < 0"}
  bias-dropped: {b: "[0 for x in h0]"}
