title: Growing a tree with ID3
like: trees/information-gain
draw:
  data: consistent_table(story, 9..13 if level == 'easy' or arithmetic == 'by-hand' else 14..19, width)
  query: new_row(examples, tree)
fair:
  the tree is small, with a test below the root: 2 <= len(tests) <= width + 2
  a longer table has more leaves, so that no count is common: level == 'easy' or leaves >= len(data) - 13
  no gains tie: all(test.clear for test in values(tests))
  # The attribute with the most values would be the second test too often. Equal first labels are the random exception.
  the second test varies: data.labels[0] == data.labels[1] or any(len(sizes[a]) >= len(sizes[second]) for a in without(attributes, second))
  the new row reaches a leaf: not walk.stranded
  the root has a rival: sorted(values(gain))[-2] > 0.04
balance: prediction == data.classes[0]
question: |
  {{ story.intro }}

  {{ data }}

  Grow a decision tree for *{{ data.target }}* with ID3: test the attribute with the highest information gain, with a
  branch for each value among the node's rows, until a node has one class or no attribute separates its rows. A leaf predicts its
  majority class. A tie goes to the attribute or class that comes first in the table. {{ split_notes(data, attributes, cuts) }}
  {% if cuts %}Lower down, choose the best midpoint afresh.{% endif %} Use {{ 'logarithms to base 2' if base == 2 else 'natural logarithms' }}.
hint: Choose the root by its gain. Then treat the rows of each mixed branch as a new, smaller table, and start again.
steps:
  tree: id3(examples, keys(cuts))
  tests: tree_tests(tree)
  best: {say: "The root tests the attribute with the highest gain, which is **{{ best }}**.", formula: "argmax({a: gain[a] for a in varying(splittable)}, 'first')"}
  best_gain: {symbol: "\\text{Gain}({{ best }})", formula: "gain[best]"}
  open: "{v: rows for v, rows in items(branches(examples, best, cuts)) if len(rows.classes) > 1 and varying(rows)}"
  branch: "sorted({v: len(open[v]) for v in open}, descending=true)[0] if open else none"
  below: branched(open[branch], best_cuts(open[branch], keys(cuts))) if open else data
  lower_entropy:
    say: |
      Of the mixed branches of *{{ best }}*, take *{{ branch }}*, as none has more rows. Only its rows, $T$, count from here on.

      {{ below }}
    then: For each attribute, find the entropy of each group that it makes, and weight it by the group's share of $T$.
    symbol: H(T)
    formula: entropy(tally(below.labels), base)
  lower_gain:
    for: a in varying(below)
    say: "By *{{ a }}*, they divide into {{ join([f'{v} ({class_list(n)})' for v, n in items(crosstab(below, a))], '; ') }}."
    symbol: \text{Gain}(T, {{ a }})
    formula: lower_entropy - by_size([result(entropy(n, base)) for n in values(crosstab(below, a))], tally(below[a]))
  second: {say: "The highest gain on these rows is that of **{{ second }}**.", formula: "argmax(lower_gain, 'first')"}
  second_gain: {symbol: "\\text{Gain}(T, {{ second }})", formula: "lower_gain[second]"}
  leaves:
    say: |
      Carry on in the same way in any branch that is still mixed. The finished tree tests
      {{ join([f'{test.test} at the root' if name == 'root' else f'{test.test} where {name}' for name, test in items(tests)], '; ') }}.

      {% if leaves <= 11 %}{{ tree_diagram(tree) }}{% endif %}
    formula: len(tree_leaves(tree))
  walk: tree_walk(tree, as_row(data, query))
  prediction:
    say: >-
      Follow {{ join(walk.way, ', then ') }}. {% if walk.stranded %}There is no such branch, so take the majority at that node{% else %}That
      reaches a leaf{% endif %}: {{ data.target }} = **{{ prediction }}**.
    formula: walk.outcome
parts:
  - {ask: Which attribute does the root test?, answer: best, choices: attributes, marks: 2}
  - {ask: Find its information gain., answer: best_gain, kind: number, marks: 4}
  - {when: open, ask: "Of the root's branches that need another test, take the one with the most rows (in a tie, the one whose value comes first in the table). Which attribute is tested there?", answer: second, choices: attributes, marks: 2}
  - {when: open, ask: Find the information gain of that test., answer: second_gain, kind: number, marks: 1.5, trivial: true}
  - {ask: Finish the tree. How many leaves has it?, answer: leaves, marks: 0.5}
  - {ask: "What does the tree predict for a new {{ story.row }} with {{ as_row(data, query) }}?", answer: prediction, choices: data.classes}
traps:
  parent-rows-reused: {lower_gain: "gain[a]"}
  wrong-log-base: {base: "'e' if base == 2 else 2"}
  lowest-gain-chosen: {best: argmin(gain)}
