title: Slack and the soft-margin objective
stories: predictors
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  w: "[sign * (pick([0.5, 1, 2]) if level == 'easy' or arithmetic == 'by-hand' else 0.3..1.6) for sign in values(feature_signs(story, 2))]"
  b: round(-2.5 * total(w)) + (pick([-1, -0.5, 0.5, 1]) if level == 'easy' or arithmetic == 'by-hand' else -0.9..0.9)
  # One example is outside the margin, one is inside it on its own side, and one is misclassified. Any others have some slack.
  labelled: >-
    shuffled([x + [side * (1 if dot(w, x) + b > 0 else -1)] for side, low, high in [[1, 1, 99], [1, 0, 1], [-1, 0, 99]] +
    [pick([[1, 0, 1], [-1, 0, 99]]) for extra in range({'easy': 0, 'standard': 1, 'hard': 2}[level])]
    for x in [pick([[i, j] for i in range(7) for j in range(7) if low + 0.01 < abs(w[0] * i + w[1] * j + b) < high - 0.01] or [[0, 0]])]])
  C: 2..5 if level == 'easy' or arithmetic == 'by-hand' else 2..12
needs:
  - that: len(w) == 2 and all(len(row) == 3 and abs(row[2]) == 1 for row in labelled) and C > 0
    else: Give two weights in w, labelled as rows of two features and a label (1 or -1), and C above 0.
fair:
  both classes occur: len(unique(ys)) == 2
  the examples differ: len(unique([join(x) for x in xs])) == len(xs)
  no example is on the boundary or a margin: all(abs(m) > 0.01 and abs(m - 1) > 0.01 for m in values(margin))
question: |
  {{ story.intro }} Its linear SVM has the score $f(x) = w \cdot x + b$, with $w = {{ vector(w) }}$ and $b = {{ decimal(b) }}$.
  The label is $y = +1$ for *{{ story.positive }}* and $y = -1$ for *{{ story.negative }}*.

  {{ grid([story.row] + feature_names(story, 2) + ['y'], [[i] + xs[i - 1] + [ys[i - 1]] for i in rows]) }}

  The objective is $J = \frac{1}{2} \|w\|^2 + C \sum_i \xi_i$, with $C = {{ C }}$. The slack $\xi_i$ is the hinge loss of example $i$.
hint: Multiply each score by its label. The slack is how far that product falls short of 1, or 0 if it does not.
steps:
  xs: "[row[:2] for row in labelled]"
  ys: "[row[2] for row in labelled]"
  rows: range(1, len(xs) + 1)
  margin:
    for: i in rows
    say: The label times the score is positive on the right side of the boundary, and at least 1 outside the margin.
    symbol: m_{{{ i }}}
    rule: y_{{{ i }}} f(x_{{{ i }}})
    formula: ys[i - 1] * (dot(w, xs[i - 1]) + b)
  slack: {for: i in rows, symbol: "\\xi_{{{ i }}}", rule: "\\max(0, 1 - m_{{{ i }}})", domain: non-negative, formula: "max(0, 1 - margin[i])"}
  errors: {say: "A slack over 1 means the wrong side of the boundary. A smaller one is only inside the margin.", formula: "[i for i in rows if margin[i] < 0]"}
  regulariser: {symbol: '\frac{1}{2} \|w\|^2', formula: sum(weight^2 for weight in w) / 2}
  objective: {symbol: J, formula: regulariser + C * sum(slack)}
  gradient:
    for: j in [1, 2]
    say: Only the examples with slack contribute, each with $-C y_i x_i$.
    symbol: \frac{\partial J}{\partial w_{{{ j }}}}
    formula: w[j - 1] - C * sum(ys[i - 1] * xs[i - 1][j - 1] for i in rows if margin[i] < 1)
parts:
  - {ask: Find $y_i f(x_i)$ for each example in turn., answer: margin, marks: 2}
  - {ask: Find the slack of each example in turn., answer: slack}
  - {ask: Which examples are misclassified?, answer: errors, choices: rows}
  - {ask: Find $J$., answer: objective, kind: number, marks: 2}
  - {when: level == 'hard', ask: Find the gradient of $J$ with respect to $w$., answer: gradient, marks: 2}
traps:
  label-sign-dropped: {margin: "dot(w, xs[i - 1]) + b"}
  hinge-not-clipped: {slack: "1 - margin[i]"}
  hinge-at-zero: {slack: "max(0, -margin[i])"}
  slack-for-error: {errors: "[i for i in rows if margin[i] < 1]"}
  slack-weight-dropped: {objective: regulariser + sum(slack), when: C != 1}
