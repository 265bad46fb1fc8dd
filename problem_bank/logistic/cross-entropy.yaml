title: Cross-entropy loss
like: patterns/labelled-examples
settings:
  base: [e, 2, 10]
  loss: [mean, sum]
draw:
  # Most predictions lean the right way, and the first two examples are one of each class.
  data: >-
    from_rows(['p', 'y'], [[round(abs(1 - y - (0.55..0.95 if chance(0.7) else 0.10..0.45)), 1 if level == 'easy' or arithmetic == 'by-hand' else 2), y]
    for y in shuffled([0, 1]) + [0..1 for i in range({'easy': 1, 'standard': 2, 'hard': 4}[level])]])
needs:
  - that: numbers_only and len(features) == 1 and len(data.classes) <= 2 and all(0 <= p <= 1 for p in data[features[0]])
    else: The table needs two columns with no gaps, a probability from 0 to 1 and then one of two classes. For more classes, use logistic/softmax.
  - that: all(xs[i][0] != 1 - ys[i] for i in rows)
    else: An example's true class has probability 0, so its loss is infinite. Use a value such as 0.01 or 0.99.
question: |
  {{ story.intro }} For each {{ story.row }} below, *{{ features[0] }}* is the model's probability that $y = 1$
  ({{ meaning }}), and *{{ data.target }}* is the true class.

  {{ shown }}

  Use {% if base == 'e' %}natural logarithms{% else %}logarithms in base {{ base }}{% endif %}.
hint: For each example, first find the probability that the model gave to the class that really occurred.
steps:
  cost:
    for: i in rows
    say: >-
      The loss $-[y \log p + (1 - y) \log(1 - p)]$ keeps just one of its terms. It is $-\log p$ if $y = 1$, and
      $-\log(1 - p)$ if $y = 0$.
    symbol: L_{{{ i }}}
    formula: log_loss(xs[i][0], ys[i], base)
  overall:
    say: Add the losses of all the examples{% if loss == 'mean' %}, and divide by their number{% endif %}.
    symbol: L
    formula: combined(cost, loss)
  worst:
    say: The loss is largest where the true class was given the least probability, which is example **{{ worst }}**.
    formula: argmax(cost)
parts:
  - {for: "i in rows[:2]", ask: "Find the cross-entropy loss of example {{ i }}.", answer: "cost[i]"}
  - {ask: "Find the {{ 'mean' if loss == 'mean' else 'total' }} loss over all the examples.", answer: overall, marks: 2}
  - {when: len(rows) > 2, ask: Which example has the largest loss?, answer: worst, choices: rows}
traps:
  minus-dropped: {cost: "log(xs[i][0] if ys[i] == 1 else 1 - xs[i][0], base)", worst: right(worst)}
  wrong-log-base: {base: "10 if base == 'e' else 'e'"}
  label-ignored: {cost: "log_loss(xs[i][0], 1, base)", when: 0 in values(ys)}
  sum-or-mean-swapped: {loss: "'sum' if loss == 'mean' else 'mean'", when: len(rows) > 1}
