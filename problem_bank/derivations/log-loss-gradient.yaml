title: Deriving the gradient of the log loss
stories: predictors
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
variables: {w: real}
draw:
  xs: sample(range(2, 10), 1 if level == 'easy' else 2)
  ys: shuffled([0, 1])[:len(xs)]
  start: pick([-2, -1, 1, 2]) if level == 'easy' else pick([-1, 1]) * (0.1..0.5)
  b: -xs[0] * start if level == 'easy' else pick([-1, 1]) * (0.2..1.5)
  penalty: 2..9 if level == 'hard' else 0
  eta: pick([0.1, 0.2, 0.4]) if level == 'easy' else 0.05..0.25 by 0.05
needs:
  - {that: "len(xs) == len(ys) and all(y in [0, 1] for y in ys)", else: "Give one label in ys, 0 or 1, for each value in xs."}
question: |
  {{ story.intro }} Its model has one feature $x$, the number of {{ keys(story.features)[0] }}, and one weight $w$. The probability of
  $y = 1$ ({{ story.positive }}) is $p = \sigma(z)$, where $z = {{ linear([1], ['w x'], b) }}$ and $\sigma(z) = 1/(1 + e^{-z})$.

  {{ grid(['example', 'x', 'y'], [[i, xs[i - 1], ys[i - 1]] for i in rows]) }}

  Example $i$ has the loss $L_i = -y_i \ln p_i - (1 - y_i) \ln(1 - p_i)$. The total loss is
  $L = {% for i in rows %}{{ tex('+' if i > 1 else '') }} L_{{{ i }}}{% endfor %}{% if penalty %} + {{ penalty }} w^2{% endif %}$.
  Give formulas in $w$ alone, with the data put in. You may write sigmoid(…) for $\sigma$.
hint: Go from the loss to $p$, from $p$ to $z$ and from $z$ to $w$, and multiply the three derivatives. Use $\sigma' = \sigma (1 - \sigma)$.
steps:
  rows: range(1, len(xs) + 1)
  p: {for: i in rows, symbol: "p_{{{ i }}}", formula: "sigmoid(xs[i - 1] * w + b)"}
  term:
    for: i in rows
    say: >-
      The chain rule has three factors: $\frac{dL_i}{dp_i} = \frac{p_i - y_i}{p_i (1 - p_i)}$, $\frac{dp_i}{dz_i} = p_i (1 - p_i)$ and
      $\frac{dz_i}{dw} = x_i$. The second cancels the denominator of the first.
    symbol: \frac{dL_{{{ i }}}}{dw}
    rule: x_{{{ i }}} (p_{{{ i }}} - y_{{{ i }}})
    formula: xs[i - 1] * (p[i] - ys[i - 1])
  gradient:
    say: "{% if level != 'easy' %}The derivative of a sum is the sum of the derivatives.{% endif %}"
    symbol: \frac{dL}{dw}
    formula: sum(term[i] for i in rows) + 2 * penalty * w
  slope: {say: "Put in $w = {{ start }}$.", symbol: g, domain: real, formula: "substitute(gradient, w=start)"}
  updated: {say: The gradient points uphill. Step against it., symbol: "w'", rule: w - \eta g, formula: start - eta * slope}
parts:
  - {when: level != 'easy', ask: Find $dL_1/dw$., answer: "term[1]", marks: 2}
  - {ask: Find $dL/dw$., answer: gradient, marks: 2}
  - {ask: "Evaluate $dL/dw$ at $w = {{ start }}$.", answer: slope, kind: number}
  - {ask: "Find $w$ after one step of gradient descent from there, with the learning rate $\\eta = {{ eta }}$.", answer: updated}
traps:
  input-factor-dropped: {term: "p[i] - ys[i - 1]"}
  likelihood-gradient-for-loss: {term: "xs[i - 1] * (ys[i - 1] - p[i])"}
  sigmoid-derivative-incomplete: {term: "xs[i - 1] * (p[i] - ys[i - 1]) / p[i]"}
  penalty-gradient-dropped: {gradient: "sum(term[i] for i in rows)", when: penalty != 0}
  gradient-ascent: {updated: start + eta * slope}
