title: A kernel, its Gram matrix and its feature map
stories:
  parts: {intro: A factory classifies machined parts by how far two dimensions are from their targets.}
  patients: {intro: A clinic classifies patients by the changes in two blood measurements.}
  weather: {intro: A forecaster classifies days by how far temperature and pressure are from normal.}
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  xs: "sample([[i, j] for i in span for j in span if i * j != 0], 2 if level == 'easy' else 3)"
  c: 1..2 if level == 'easy' or arithmetic == 'by-hand' else 1..6
  shares: "[0.1..0.4 for x in xs[1:]]"
  b: pick([-1, 1]) * (1..5)
  query: "[pick(span), pick(span)]"
  gamma: 0.02..0.09
needs:
  - {that: "c > 0 and all(len(x) == 2 for x in xs + [query]) and len(shares) == len(xs) - 1", else: "Set c above 0, give two coordinates for each point, and one entry of shares for each point after the first."}
fair: {the query is a new point: "query not in xs and query != [0, 0]"}
question: |
  {{ story.intro }} Its SVM uses the kernel $k(u, v) = (u \cdot v + {{ c }})^2$. Part of the way through training, it has these points, labels and multipliers.

  {{ grid([tex('i'), tex('x_i'), tex('y_i'), tex('\\alpha_i')], [[i, vector(xs[i - 1]), ys[i - 1], decimal(alphas[i - 1])] for i in rows]) }}

  The score is $f(x) = \sum_i \alpha_i y_i k(x_i, x) + b$, with $b = {{ b }}$.
hint: A kernel is a dot product of feature vectors, found without building them. Multiply out $(u_1 v_1 + u_2 v_2 + c)^2$ to see the features.
steps:
  span: range(-2, 3) if level == 'easy' or arithmetic == 'by-hand' else range(-4, 5)
  rows: range(1, len(xs) + 1)
  ys: "[1] + [-1 for share in shares]"
  alphas: "[total(shares)] + shares"
  offset: c
  power: 2
  gram: {for: "i in rows, j in rows", symbol: "K_{{{ i }}{{ j }}}", formula: "(dot(xs[i - 1], xs[j - 1]) + offset)^power"}
  features:
    say: >-
      Multiplied out, $k(u, v) = u_1^2 v_1^2 + u_2^2 v_2^2 + 2 u_1 u_2 v_1 v_2 + {{ 2 * c }} u_1 v_1 + {{ 2 * c }} u_2 v_2 + {{ c^2 }}$.
      Each coefficient is shared between $\phi(u)$ and $\phi(v)$, so $p = \sqrt{2}$, $q = \sqrt{{{ 2 * c }}}$ and $r = {{ c }}$.
    symbol: \phi(x_1)
    formula: "[u^2 for u in xs[0]] + [sqrt(2) * xs[0][0] * xs[0][1]] + [sqrt(result(2 * c)) * u for u in xs[0]] + [c]"
  similarity: {for: i in rows, symbol: "k(x_{{{ i }}}, x)", formula: "(dot(xs[i - 1], query) + offset)^power"}
  score: {symbol: f(x), formula: "sum(alphas[i - 1] * ys[i - 1] * similarity[i] for i in rows) + b"}
  radial: {symbol: "k_{RBF}(x_1, x_2)", formula: "exp(-gamma * sum((u - v)^2 for u, v in zip(xs[0], xs[1])))"}
parts:
  - {ask: "Find the Gram matrix, $K_{ij} = k(x_i, x_j)$.", answer: gram, marks: 3}
  - when: level != 'easy'
    ask: >-
      The kernel equals $\phi(u) \cdot \phi(v)$ for $\phi(u) = (u_1^2, u_2^2, p\, u_1 u_2, q\, u_1, q\, u_2, r)$, with positive constants $p$, $q$
      and $r$. Find $\phi(x_1)$.
    answer: features
    marks: 2
  - {ask: "Find $f(x)$ at $x = {{ vector(query) }}$.", answer: score, kind: number, marks: 2}
  - {when: level == 'hard', ask: "An RBF kernel is $e^{-{{ gamma }} \\|u - v\\|^2}$. Find its value for $x_1$ and $x_2$.", answer: radial}
traps:
  kernel-constant-dropped: {offset: 0}
  kernel-power-dropped: {power: 1}
  feature-root-dropped: {features: "[u^2 for u in xs[0]] + [2 * xs[0][0] * xs[0][1]] + [2 * c * u for u in xs[0]] + [c^2]", when: level != 'easy'}
  label-sign-dropped: {score: "sum(alphas[i - 1] * similarity[i] for i in rows) + b"}
