# `gradients` has one number for each step.
title: Momentum and Adam
stories: images
settings:
  level: [standard, easy, hard]  # Easy has momentum only.
  arithmetic: [calculator, by-hand]
draw:
  start: 1..9 if level == 'easy' or arithmetic == 'by-hand' else 0.2..1.5
  gradients: "[sign * (1..9 if level == 'easy' else pick([1, 1, -1]) * (1..6 if arithmetic == 'by-hand' else 0.2..3.6)) for sign in [pick([-1, 1])] for t in range(2 if level == 'standard' else 3)]"
  eta: pick([0.1, 0.2, 0.5]) if level == 'easy' or arithmetic == 'by-hand' else 0.05..0.50
  beta1: pick([0.5, 0.9]) if level == 'easy' or arithmetic == 'by-hand' else 0.5..0.9
  beta2: pick([0.5, 0.8] if arithmetic == 'by-hand' else [0.9, 0.95, 0.99])
needs:
  - that: len(gradients) > 1 and any(gradients) and eta > 0 and 0 < beta1 < 1 and 0 < beta2 < 1
    else: Set two or more gradients, not all 0. eta must be above 0, and beta1 and beta2 between 0 and 1.
fair:
  the gradient changes clearly: abs(gradients[0] - gradients[1]) > 0.9
  Adam's step is not the learning rate: level == 'easy' or abs(abs(change) - eta) > 0.08 * eta
question: |
  {{ story.intro }} One of its weights starts at $w_0 = {{ start }}$. In the first {{ last }} steps of training its gradients are {% for t in times %}$g_{{{ t }}} = {{ g[t] }}$, {% endfor %}whichever optimiser is used.
  The learning rate is $\eta = {{ eta }}$.

  With momentum, $u_t = {{ beta1 }}\, u_{t-1} + g_t$ and $w_t = w_{t-1} - \eta\, u_t$, from $u_0 = 0$.

  {% if level != 'easy' %}Adam keeps moving averages $m_t$ of $g_t$ and $v_t$ of $g_t^2$. Both start at 0, and decay at the rates $\beta_1 = {{ beta1 }}$ and $\beta_2 = {{ beta2 }}$. Take $\epsilon = 0$.{% endif %}
hint: Make a table with a row for each step. Every running quantity is updated from its own previous value, before the weight moves.
steps:
  last: len(gradients)
  times: range(1, last + 1)
  g: "{t: gradients[t - 1] for t in times}"
  u: {for: t in times, say: The velocity keeps a share of its last value and adds the new gradient., symbol: 'u_{{{ t }}}', formula: "g[t] if t == 1 else beta1 * u[t - 1] + g[t]"}
  w: {for: t in times, say: Step against the velocity., symbol: 'w_{{{ t }}}', formula: "(start if t == 1 else w[t - 1]) - eta * u[t]"}
  m:
    for: t in times
    say: The first moment is $m_t = \beta_1 m_{t-1} + (1 - \beta_1) g_t$.
    symbol: m_{{{ t }}}
    formula: (1 - beta1) * g[t] if t == 1 else beta1 * m[t - 1] + (1 - beta1) * g[t]
  v:
    for: t in times
    say: The second moment is $v_t = \beta_2 v_{t-1} + (1 - \beta_2) g_t^2$.
    symbol: v_{{{ t }}}
    formula: (1 - beta2) * g[t]^2 if t == 1 else beta2 * v[t - 1] + (1 - beta2) * g[t]^2
  m_hat: {say: 'It started at 0, so divide by $1 - \beta_1^t$.', symbol: '\hat{m}_{{{ last }}}', formula: "m[last] / (1 - beta1^last)"}
  v_hat: {say: Correct it in the same way., symbol: '\hat{v}_{{{ last }}}', formula: "v[last] / (1 - beta2^last)", domain: positive}
  change: {say: Step against the first moment over the root of the second., symbol: '\Delta w', rule: '-\eta\, \hat{m} / \sqrt{\hat{v}}', formula: -eta * m_hat / sqrt(v_hat)}
parts:
  - {ask: "With momentum, find $u_{{{ last }}}$.", answer: "u[last]"}
  - {ask: "With momentum, find $w_{{{ last }}}$.", answer: "w[last]", marks: 2}
  - {when: level != 'easy', ask: "With Adam, find the bias-corrected first moment $\\hat{m}_{{{ last }}}$.", answer: m_hat, marks: 2}
  - {when: level != 'easy', ask: "Find the bias-corrected second moment $\\hat{v}_{{{ last }}}$.", answer: v_hat, marks: 2}
  - {when: level != 'easy', ask: "Find Adam's change to the weight in step {{ last }}, $w_{{{ last }}} - w_{{{ last - 1 }}}$.", answer: change}
traps:
  momentum-dropped: {u: "g[t]"}
  gradient-ascent: {w: "(start if t == 1 else w[t - 1]) + eta * u[t]", change: eta * m_hat / sqrt(v_hat)}
  bias-correction-dropped: {m_hat: "m[last]", v_hat: "v[last]", when: level != 'easy'}
  correction-exponent-dropped: {m_hat: "m[last] / (1 - beta1)", v_hat: "v[last] / (1 - beta2)", when: level != 'easy'}
  second-moment-root-dropped: {change: -eta * m_hat / v_hat, when: level != 'easy' and abs(v_hat - 1) > 0.3}
