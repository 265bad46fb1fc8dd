title: Gain ratio and an identifier
like: trees/information-gain
settings: {ids: [test, skip]}
draw:
  # With these least gains, the identifier has the highest ratio about as often as each other attribute.
  data: >-
    numbered(table_to_split(story, 8..14 if level == 'easy' or arithmetic == 'by-hand' else 11..22, max(2, width - 1), measure, 0.08,
    0.12 + (0.00..0.20 if level == 'hard' else 0.00..0.14)), 'ID')
fair:
  the classes are uneven, so that the entropy varies: min(class_counts) * len(class_counts) < 0.7 * len(data)
  # Two branches give the best ratio so often that most such tables are rejected. Unequal first labels are the random exception.
  the best test seldom has two branches: len(sizes[best]) > 2 or data.labels[0] != data.labels[1]
  no two branches halve the table: all(len(sizes[a]) > 2 or max(sizes[a]) > 0.57 * len(data) for a in attributes)
question: |
  {{ story.intro }}

  {{ data }}

  A decision tree is to predict *{{ data.target }}*. Its root may test {{ join(attributes, last=' or ') }}, with a
  branch for each value. {{ split_notes(data, attributes, cuts) }} Use {{ 'logarithms to base 2' if base == 2 else 'natural logarithms' }}.
hint: The split information is the entropy of the branch sizes, whatever their classes. The ratio divides the gain by it.
steps:
  mixed: "{a: [v for v in counts[a] if count(counts[a][v]) > 1] for a in attributes}"
  remainder:
    for: a in attributes
    say: >-
      {% if mixed[a] %}Weight each branch of *{{ a }}* by its share of the rows. A branch with one class adds nothing.
      {% else %}Every branch of *{{ a }}* holds one class only, so no entropy is left.{% endif %}
    symbol: H(S \mid {{ a }})
    formula: sum(sizes[a][v] / len(data) * branch_entropy[a][v] for v in mixed[a])
  split:
    for: a in attributes
    say: >-
      The split information of *{{ a }}* is the entropy of its branch sizes, which are
      {% if len(unique(sizes[a])) > 1 %}{{ join(sizes[a], last=' and ') }}.{% else %}all {{ max(sizes[a]) }}. With equal
      sizes that is the logarithm of the number of branches.{% endif %}
    symbol: \text{SplitInfo}({{ a }})
    domain: non-negative
    formula: entropy(sizes[a], base) if len(unique(sizes[a])) > 1 else log(len(sizes[a]), base)
  ratio:
    for: a in attributes
    say: Dividing by the split information charges an attribute for having many small branches.
    symbol: \text{GainRatio}({{ a }})
    rule: \frac{\text{Gain}({{ a }})}{\text{SplitInfo}({{ a }})}
    formula: gain[a] / split[a] if len(sizes[a]) > 1 else 0
  best:
    say: >-
      The highest ratio belongs to **{{ best }}**.{% if argmax(gain) != best %} Gain alone would choose {{ argmax(gain) }}:
      it favours fine splits, whose small branches look pure but say little about a new row.{% elif len(sizes[best]) == len(data) %} It only names the rows,
      so it predicts nothing. The ratio reduces the bias towards many branches, but does not always remove it.{% endif %}
    formula: argmax(ratio)
parts:
  - for: a in attributes
    ask: Find the information gain of *{{ a }}*.
    answer: gain[a]
    kind: number
    marks: 3
    hint: Take the size-weighted entropy of the branches away from the entropy of the whole table.
  - {for: a in attributes, ask: "Find the split information of *{{ a }}*.", answer: "split[a]", kind: number, trivial: true, marks: 0.5}
  - {for: a in attributes, ask: "Find the gain ratio of *{{ a }}*.", answer: "ratio[a]", kind: number}
  - {ask: "By gain ratio, which attribute should the root test?", answer: best, choices: attributes}
traps:
  wrong-log-base: {base: "'e' if base == 2 else 2"}
  divided-by-class-entropy: {ratio: "gain[a] / entropy"}
  gain-for-ratio: {best: argmax(gain), when: 'argmax(gain) != best'}
  classes-taken-equal: {split: "log(len(sizes[a]), base)", when: "any(max(n) >= 2 * min(n) for n in values(sizes))"}
