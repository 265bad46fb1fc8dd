title: The maximum-margin boundary
stories: planes
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  gap: "pick([[2, 0], [0, 2], [4, 0], [0, -4], [-4, 0], [3, 4], [4, -3], [-3, 4]]) if level == 'easy' else [pick([-1, 1]) * (1..5) for a in range(2)]"
  low: "[(4..7) - ceil(d / 2) for d in gap]"
  # The two support vectors, and then two more points of each class that lie outside the margin.
  labelled: >-
    shuffled([low + [-1], [low[0] + gap[0], low[1] + gap[1], 1]] + [spot + [side] for side in [-1, 1] for spot in sample([[i, j] for i in range(11)
    for j in range(11) if side * (2 * ((i - low[0]) * gap[0] + (j - low[1]) * gap[1]) - gap[0]^2 - gap[1]^2) > gap[0]^2 + gap[1]^2], 2)])
  query: "[1..9, 1..9]"
needs:
  - that: all(ys[n] * (dot(right_w, spots[n]) + right_b) > 0.999 for n in spots)
    else: The nearest two points of opposite classes must be the only support vectors. Give labelled as rows of two coordinates and a label, 1 or -1.
question: |
  {{ story.intro }} The label is $y = +1$ where the {{ story.target }} is {{ story.classes[0] }}, and $y = -1$ otherwise.
  Write $x_1$ for {{ story.axes[0] }} and $x_2$ for {{ story.axes[1] }}.

  {{ grid([''] + keys(spots), [[tex('x_1')] + [spots[n][0] for n in spots], [tex('x_2')] + [spots[n][1] for n in spots], [tex('y')] + values(ys)]) }}

  {{ plot(classes, 'The points of the table, marked by class.', story.axes[0], story.axes[1], [0, 10], [0, 10]) }}

  A hard-margin linear SVM has the score $f(x) = w \cdot x + b$, scaled so that $y f(x) = 1$ at the support vectors. On this data it has just two.
hint: With two support vectors, the boundary is the perpendicular bisector of the segment between them, so $w$ points along that segment.
steps:
  spots: "{n: row[:2] for n, row in zip(row_names(from_rows(['x1', 'x2', 'y'], labelled)), labelled)}"
  ys: "{n: row[2] for n, row in zip(keys(spots), labelled)}"
  classes: "[named_points(spots, [n for n in spots if ys[n] == side], f'y = {side}') for side in [1, -1]]"
  pairs: "[[m, n] for m in spots if ys[m] == 1 for n in spots if ys[n] == -1]"
  pair: "sorted(pairs, [total([d^2 for d in offsets(spots[m], spots[n])]) for m, n in pairs])[0]"
  support: {say: Two support vectors are the nearest pair of points from opposite classes., formula: sorted(pair)}
  difference: {symbol: d, rule: "x_{{{ pair[0] }}} - x_{{{ pair[1] }}}", formula: "spots[pair[0]] - spots[pair[1]]"}
  right_w: 2 * difference / (difference @ difference)
  right_b: 1 - right_w @ spots[pair[0]]
  w:
    say: The vector $w$ is a multiple of $d$. The score must rise from $-1$ to $+1$ along $d$, so $w \cdot d = 2$.
    symbol: w
    rule: \frac{2 d}{\|d\|^2}
    formula: 2 * difference / total([d^2 for d in difference])
  b: {say: "The score at {{ pair[0] }} is $+1$.", symbol: b, rule: "1 - w \\cdot x_{{{ pair[0] }}}", formula: "1 - w @ spots[pair[0]]"}
  width:
    say: The margin lies between the lines $f(x) = -1$ and $f(x) = +1$.
    symbol: \text{width}
    rule: \frac{2}{\|w\|}
    domain: positive
    formula: 2 / norm(w, 'euclidean')
    then: >-
      {{ plot(classes + [boundary(w[0], w[1], b, 'boundary'), boundary(w[0], w[1], b - 1, 'margin'), boundary(w[0], w[1], b + 1, 'margin')],
      'The boundary, and the margin through the two support vectors.', story.axes[0], story.axes[1], [0, 10], [0, 10]) }}
  score: {symbol: f(x), formula: w @ query + b}
  multiplier: {say: "The two are equal, since $\\sum_i \\alpha_i y_i = 0$. So $w = \\alpha d$.", symbol: \alpha, formula: "2 / (difference @ difference)"}
parts:
  - {ask: Which points are the support vectors?, answer: support, choices: keys(spots)}
  - {ask: Find $w$., answer: w, marks: 2}
  - {ask: Find $b$., answer: b, kind: number, marks: 2}
  - {ask: "Find the full width of the margin, from one class's edge to the other's.", answer: width, kind: number}
  - {ask: "Find $f(x)$ at $x = {{ vector(query) }}$.", answer: score, kind: number}
  - {when: level == 'hard', ask: "In the dual form, $w = \\sum_i \\alpha_i y_i x_i$. Find $\\alpha_i$ for a support vector.", answer: multiplier}
traps:
  half-margin-for-width: {width: "1 / norm(w, 'euclidean')"}
  squared-norm-for-norm: {width: 2 / (w @ w), when: "difference @ difference != 4"}
  weights-not-scaled: {w: difference}
  label-sign-dropped: {b: "-1 - w @ spots[pair[0]]"}
