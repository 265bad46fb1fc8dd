title: Gini impurity and the best split
like: patterns/splits
settings:
  measure: [gini, error]
draw:
  data: table_to_split(story, 8..12 if level == 'easy' or arithmetic == 'by-hand' else 11..19, width, measure, 0.02 if measure == 'gini' else 0, 0.04..0.25)
question: |
  {{ story.intro }}

  {{ data }}

  A decision tree is to predict *{{ data.target }}*. Its root will test one attribute, with a branch for each value.
  {{ split_notes(data, attributes, cuts) }} Measure how mixed a node is by its {{ impurity_name(measure) }}. The impurity of a split
  is the average over its branches, weighted by size.
hint: Count the classes in each branch. A node with one class has impurity 0, and a larger branch counts for more.
steps:
  sign: "'Gini' if measure == 'gini' else 'Error'"
  parent:
    say: >-
      {% if measure == 'gini' %}Gini impurity is the chance that two rows, picked at random with replacement, differ in class.
      {% else %}The classification error is the share of rows outside the largest class.{% endif %}
      The table has {{ class_list(class_counts) }}.
    symbol: "{{ sign }}(S)"
    rule: 1 - {% if measure == 'gini' %}\sum_c p_c^2{% else %}\max_c p_c{% endif %}
    formula: impurity(class_counts, measure)
  branch:
    for: a in attributes, v in counts[a]
    say: |
      Split the rows by *{{ a }}*, count the classes in each branch, and find each branch's impurity.

      {{ class_grid(a, counts[a], f'{data.target}: ') }}
    symbol: "{{ sign }}(S_{{{ v }}})"
    formula: impurity(counts[a][v], measure)
  weighted:
    for: a in attributes
    say: Weight each branch of *{{ a }}* by its share of the rows.
    symbol: '{{ sign }}(S \mid {{ a }})'
    formula: by_size(branch[a], sizes[a])
  best:
    say: The best split leaves the least impurity, so the root tests **{{ best }}**.
    formula: argmin(weighted)
  reduction: {for: a in attributes, formula: "parent - weighted[a]"}
  best_reduction:
    say: The reduction is the impurity before the split, less the impurity after it.
    symbol: \Delta
    formula: parent - weighted[best]
parts:
  - {ask: "Find the {{ impurity_name(measure) }} of the whole table.", answer: parent, kind: number}
  - {for: a in attributes, ask: "Find the impurity of the split on *{{ a }}*.", answer: "weighted[a]", kind: number, marks: 3}
  - {ask: Which attribute should the root test?, answer: best, choices: attributes}
  - {ask: By how much does that split reduce the impurity?, answer: best_reduction, kind: number}
traps:
  one-minus-dropped: {parent: "purity(class_counts, measure)", branch: "purity(counts[a][v], measure)"}
  children-unweighted: {weighted: "mean(branch[a])"}
  reduction-for-impurity: {weighted: "parent - by_size(branch[a], sizes[a])", best: right(best), best_reduction: right(best_reduction)}
  highest-impurity-chosen: {best: argmax(weighted)}
