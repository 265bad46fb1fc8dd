title: Information gain and the best split
like: patterns/splits
facts: {measure: entropy}
settings:
  base: [2, e]
draw:
  data: table_to_split(story, 8..12 if level == 'easy' or arithmetic == 'by-hand' else 11..19, width, measure, 0.06, 0.20..0.45)
question: |
  {{ story.intro }}

  {{ data }}

  A decision tree is to predict *{{ data.target }}*. Its root will test one attribute, with a branch for each value.
  {{ split_notes(data, attributes, cuts) }} Use {{ 'logarithms to base 2' if base == 2 else 'natural logarithms' }}.
hint: >-
  Count the classes in each branch and find its entropy. The gain is the entropy before the split, less the average
  entropy after it, where each branch counts by its share of the rows.
steps:
  entropy:
    say: Entropy measures how mixed the classes are. The {{ len(data) }} rows hold {{ class_list(class_counts) }}.
    symbol: H(S)
    rule: -\sum_c p_c {{ log_sign(base) }} p_c
    domain: non-negative
    formula: entropy(class_counts, base)
  branch_entropy:
    for: a in attributes, v in counts[a]
    say: |
      Split the rows by *{{ a }}*, count the classes in each branch, and find each branch's entropy.

      {{ class_grid(a, counts[a], f'{data.target}: ') }}
    symbol: H(S_{{{ v }}})
    formula: entropy(counts[a][v], base)
  remainder:
    for: a in attributes
    say: The entropy left after splitting on *{{ a }}* weights each branch by its share of the rows.
    symbol: H(S \mid {{ a }})
    domain: non-negative
    formula: by_size(branch_entropy[a], sizes[a])
  gain:
    for: a in attributes
    say: The gain is the entropy that the split removes.
    symbol: \text{Gain}({{ a }})
    rule: H(S) - H(S \mid {{ a }})
    domain: non-negative
    formula: entropy - remainder[a]
  best:
    say: The root tests the attribute with the highest gain, which is **{{ best }}**.
    formula: argmax(gain)
parts:
  - ask: Find $H(S)$, the entropy of *{{ data.target }}* over the whole table.
    answer: entropy
    kind: number
    hint: Find each class's share $p$ of the rows, and add up $-p \log p$.
  - for: a in attributes
    ask: Find $H(S \mid {{ a }})$, the entropy that is left after splitting on *{{ a }}*.
    answer: remainder[a]
    kind: number
    marks: 2
  - {for: a in attributes, ask: "Find the information gain of *{{ a }}*.", answer: "gain[a]", kind: number}
  - ask: Which attribute should the root test?
    answer: best
    choices: attributes
    hint: The best split removes the most uncertainty about the class.
traps:
  wrong-log-base: {base: "'e' if base == 2 else 2"}
  minus-dropped: {entropy: -right(entropy), remainder: "-right(remainder[a])"}
  children-unweighted: {remainder: "mean(branch_entropy[a])"}
  remainder-for-gain: {gain: "remainder[a]"}
  lowest-gain-chosen: {best: argmin(gain)}
