title: A pass of the perceptron rule
like: patterns/labelled-examples
settings:
  targets: [binary, signed]
  at_zero: [positive, negative]
draw:
  data: "separable_table(feature_signs(story, 2), {'easy': 4, 'standard': 5, 'hard': 6}[level], 5)"
  w: "[pick([-1, 1]) * (1..4 if level == 'easy' else 0.5..6 by 0.5) for a in features]"
  b: pick([-1, 1]) * (1..6 if level == 'easy' else 0.5..9 by 0.5)
  eta: 1 if level == 'easy' else pick([0.5, 1, 1.5, 2])
needs:
  - that: numbers_only and len(data.classes) <= 2 and len(data) <= 20
    else: The table needs at most 20 rows, a number in every cell of a feature, and at most two classes in its last column.
  - {that: len(w) == len(features) and eta > 0, else: "Set w to {{ len(features) }} weights, one for each feature, and eta above 0."}
fair:
  some examples are right and some wrong: len(rows) <= 20 and 0 < len(updates) < len(rows)
  every weight and the bias change: final_bias != b and all(final[j] != w[j] for j in final)
question: |
  {{ story.intro }} It trains a perceptron, which outputs $\hat{y} = 1$ ({{ meaning }}) if $w \cdot x + b {{ tex('\\ge' if at_zero == 'positive' else '>') }} 0$,
  and $\hat{y} = {{ low }}$ otherwise. It starts with $w = {{ vector(w) }}$, in the order of the feature columns, and $b = {{ b }}$.

  {{ grid(['example'] + features + [tex('y')], [[i] + xs[i] + [wanted[i]] for i in rows]) }}

  Make one pass through the examples, in order, with $\eta = {{ eta }}$. After each example, update

  $$w \leftarrow w + \eta\,(y - \hat{y})\,x, \qquad b \leftarrow b + \eta\,(y - \hat{y}).$$
hint: Keep a table with a line for each example. Always score the next example with the newest weights.
steps:
  # The boundaries pass near the origin, and often on its far side.
  in_view: values(xs) + [[-3, -3]]
  low: 0 if targets == 'binary' else -1
  wanted: "{i: 1 if ys[i] else low for i in rows}"
  # What y - ŷ comes to if the example is misclassified.
  miss: "{i: 1 - low if ys[i] else low - 1 for i in rows}"
  z: {for: i in rows, symbol: "z_{{{ i }}}", formula: "dot(weights[i - 1], xs[i]) + bias[i - 1]"}
  output: {for: i in rows, formula: "1 if (z[i] >= 0 if at_zero == 'positive' else z[i] > 0) else low"}
  error:
    for: i in rows
    formula: 0 if output[i] == wanted[i] else miss[i]
    then: >-
      Example {{ i }} gets $\hat{y} = {{ output[i] }}$ and has $y = {{ wanted[i] }}$, so {% if error[i] %}$\eta\,(y - \hat{y}) = {{ eta * error[i] }}$.
      Add that multiple of $x = {{ vector(xs[i]) }}$ to $w$, and that number to $b$. Now $w = {{ vector(weights[i]) }}$ and $b = {{ bias[i] }}$.{% else %}nothing changes.{% endif %}
  weights: {for: "i in [0] + rows", formula: "[old + eta * error[i] * x for old, x in zip(weights[i - 1], xs[i])] if i else w"}
  bias: {for: "i in [0] + rows", formula: "bias[i - 1] + eta * error[i] if i else b"}
  updates: {formula: "[i for i in rows if error[i]]", say: Only the misclassified examples caused an update.}
  final: {for: j in range(len(w)), symbol: "w_{{{ j + 1 }}}", formula: "w[j] + eta * sum(miss[i] * xs[i][j] for i in updates)", say: Each weight ends as its first value plus all its updates.}
  final_bias: {symbol: b, formula: "b + eta * sum(miss[i] for i in updates)", say: The bias is updated like a weight whose input is always 1.}
parts:
  - {ask: Which examples cause an update?, answer: updates, choices: rows, marks: 2}
  - {for: j in range(len(w)), ask: "Find $w_{{{ j + 1 }}}$ after the pass.", answer: "final[j]", kind: number}
  - ask: Find $b$ after the pass.
    answer: final_bias
    kind: number
    trivial: true
    solution: >-
      {% if len(w) == 2 and any(w) and any(final) %}{{ plot([named_points(xs, [i for i in rows if wanted[i] == y], f'y = {y}') for y in unique(wanted)] + [boundary(w[0], w[1], b, 'before'),
      boundary(final[0], final[1], final_bias, 'after')], 'The examples, and the boundary before and after the pass.', features[0], features[1], axis_range(in_view, 0), axis_range(in_view, 1)) }}{% endif %}
traps:
  stale-weights: {z: "dot(w, xs[i]) + b"}
  error-sign-reversed: {miss: "{i: -right(miss)[i] for i in rows}"}
  bias-not-updated: {bias: b, final_bias: b, when: final_bias != b}
  learning-rate-dropped: {eta: 1, when: eta != 1}
