title: Stopping and pruning a tree
stories: tree-nodes
settings:
  level: [standard, easy, hard]
  method: [validation, pessimistic]
  arithmetic: [calculator, by-hand]
draw:
  # A list of class counts for each leaf. One leaf narrowly disagrees with the others.
  lead: 0..1
  narrow: 2..6
  training: >-
    [row if lead else [row[1], row[0]] for row in shuffled([[narrow + (1..6), narrow]]
    + [[1..5, 7..24] for i in range({'easy': 1, 'standard': 2, 'hard': 3}[level])])]
  validation: "[[(1..5) + (1..18 if n == max(row) else 0) if max(row) > 2 * min(row) else 1..9 for n in row] for row in training]"
  penalty: 0.5..2 by 0.5
  least_drop: max(0.01, round((leaf_errors - tree_errors + pick([-1, 1]) * (0.4..0.8 by 0.1)) / n, 2))
needs:
  - that: len(training) > 1 and all(len(row) == len(training[0]) > 1 and min(row) >= 0 and any(row) for row in training)
    else: Give `training` as the class counts of each leaf, such as [[8, 4], [3, 4]]. It takes two leaves and two classes.
  - that: method != 'validation' or ([len(row) for row in validation] == [len(row) for row in training] and any(flatten(validation)))
    else: Give `validation` in the same shape as `training`, with some rows in it.
fair: {one class leads: 'count(pooled, max(pooled)) == 1'}
balance: prune
question: |
  {{ story.intro }} One node tests *{{ story.attribute }}*, and its branches all end in leaves.

  {{ tree_diagram({'test': story.attribute, 'branches': {v: classes[k] for v, k in zip(names, labels)} }) }}

  The table counts the {{ 'training and validation' if method == 'validation' else 'training' }} rows of each class that reach each leaf.

  {{ grid([story.attribute] + [f'{part}: {c}' for part in sets for c in classes], [[names[i]] + flatten([sets[part][i] for part in sets]) for i in range(len(names))]) }}

  Pruning would replace the node with one leaf, labelled by the majority of its training rows{% if count(pooled, max(pooled)) > 1 %} (the first class, in a tie){% endif %}. It is done unless it would raise the
  {% if method == 'validation' %}validation error rate.{% else %}pessimistic error rate, which adds {{ penalty }} for each leaf to the number of training errors before dividing by the number of rows.{% endif %}
hint: Each leaf's label comes from the training rows. Then count the rows that those labels get wrong.
steps:
  sets: "{'training': training, 'validation': validation} if method == 'validation' else {'training': training}"
  classes: (story.classes + [f'class {k + 1}' for k in range(4, len(training[0]))])[:len(training[0])]
  names: (story.values + [f'value {k + 1}' for k in range(4, len(training))])[:len(training)]
  labels: "[argmax(row, 'first') for row in training]"
  pooled: "[total([row[k] for row in training]) for k in range(len(classes))]"
  majority: argmax(pooled, 'first')
  n: total(pooled)
  tree_errors: total([total(row) - max(row) for row in training])
  leaf_errors: n - max(pooled)
  drop:
    say: >-
      As one leaf the node says {{ classes[majority] }}, and gets {{ leaf_errors }} of its {{ n }} training rows wrong. With
      the split, the leaves get {{ join([total(row) - max(row) for row in training], ' + ') }} = {{ tree_errors }} wrong.
    symbol: \text{fall}
    formula: (result(leaf_errors) - tree_errors) / n
  split: {say: "The fall is {{ 'at least' if split else 'less than' }} {{ least_drop }}, so the rule {{ 'allows' if split else 'stops' }} the split.", formula: drop >= least_drop}
  as_subtree:
    say: >-
      A split never raises the training error, so that cannot show overfitting. {% if method == 'validation' %}Count the
      validation rows whose class is not their leaf's label.{% else %}The penalty makes each leaf pay its way.{% endif %}
    symbol: \text{error with the split}
    formula: >-
      sum(result(total(row) - row[k]) for row, k in zip(validation, labels)) / total(flatten(validation))
      if method == 'validation' else (tree_errors + len(training) * penalty) / n
  as_leaf:
    say: The single leaf says {{ classes[majority] }} for every row.
    symbol: \text{error as one leaf}
    formula: >-
      sum(result(total(row) - row[majority]) for row in validation) / total(flatten(validation))
      if method == 'validation' else (result(leaf_errors) + penalty) / n
  prune: {say: "Pruning {{ 'does not raise the error, so the simpler tree wins' if prune else 'would raise the error, so the split stays' }}.", formula: as_leaf <= as_subtree}
parts:
  - {ask: "Find the fall in the node's training error rate: the rate as one leaf, less the rate with the split.", answer: drop, kind: number}
  - {ask: "A stopping rule allows a split only if that fall is at least {{ least_drop }}. Does it allow this one?", answer: split}
  - {ask: "Now suppose the tree was grown without that rule. Find the node's {{ method }} error rate with the split.", answer: as_subtree, kind: number, marks: 2}
  - {ask: "Find its {{ method }} error rate as one leaf.", answer: as_leaf, kind: number, marks: 2}
  - {ask: Is the node pruned?, answer: prune}
traps:
  pruned-by-training-error: {as_subtree: tree_errors / n, as_leaf: leaf_errors / n}
  leaves-relabelled:
    labels: "[argmax(row, 'first') for row in validation]"
    when: method == 'validation' and any(row[k] < max(row) for row, k in zip(validation, labels))
  right-for-wrong: {as_subtree: 1 - right(as_subtree), as_leaf: 1 - right(as_leaf), when: method == 'validation'}
  one-penalty-only: {as_subtree: (tree_errors + penalty) / n, when: method == 'pessimistic'}
