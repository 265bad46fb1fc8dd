title: Entropy of a node
stories: tree-nodes
settings:
  level: [standard, easy, hard]
  base: [2, e]
  arithmetic: [calculator, by-hand]
draw:
  kinds: "get(story, 'classes', [])[:{'easy': 2, 'standard': 3, 'hard': 4}[level]]"
  # One class leads in both branches, so that the entropies spread widely below their maximum.
  lead: pick(kinds) if kinds else none
  cases: >-
    [[v, c] for v in sample(get(story, 'values', [0, 1]), 2) for c in kinds
    for i in range((3..10 if arithmetic == 'by-hand' else 10..60) if c == lead else between(1, {'easy': 7, 'standard': 5, 'hard': 3}[level]))]
  data: "table({story.attribute: [case[0] for case in cases], story.target: [case[1] for case in cases]})"
  attribute: data.columns[0]
needs:
  - {that: attribute in data.columns, else: "The table has no column '{{ attribute }}'. Choose from {{ join(data.columns) }}."}
  - {that: len(data.classes) > 1, else: "With one class the entropy is 0. The table needs at least two in its last column."}
question: |
  {{ story.intro }} The node $S$ holds {{ len(data) }} rows, counted here by their class, *{{ data.target }}*{% if counts %}. It is split by *{{ attribute }}*.

  {{ class_grid(attribute, counts, '') }}{% else %}.

  {{ grid(keys(class_counts), [values(class_counts)], false) }}{% endif %}

  Use {{ 'logarithms to base 2' if base == 2 else 'natural logarithms' }}.
hint: Turn the counts into shares $p$ that add up to 1. Entropy is the average of $-\log p$, where each class counts by its share.
steps:
  class_counts: tally(data.labels)
  counts: "crosstab(branched(data, best_cuts(data, measurements(data))), attribute) if attribute != data.target else {}"
  rare: sorted(class_counts)[0]
  surprise:
    say: The rarer an outcome is, the more we learn from it. Of the {{ len(data) }} rows, the class *{{ rare }}* has {{ class_counts[rare] }}.
    symbol: I({{ rare }})
    rule: -{{ log_sign(base) }} p
    formula: -log(class_counts[rare] / len(data), base)
  entropy:
    say: Entropy is the average information over all classes. The counts in $S$ are {{ class_list(class_counts) }}.
    symbol: H(S)
    rule: -\sum_c p_c {{ log_sign(base) }} p_c
    formula: entropy(class_counts, base)
  branch_entropy:
    for: v in counts
    say: Within a branch, the shares are out of that branch's own rows.
    symbol: H(S_{{{ v }}})
    domain: non-negative
    formula: entropy(counts[v], base)
  purest:
    say: Entropy is 0 for a single class and highest for an even mix, so a lower entropy means a purer branch. That picks **{{ purest }}**.
    formula: argmin(branch_entropy) if counts else none
parts:
  - {ask: "A row of $S$ is picked at random. How much information, in {{ 'bits' if base == 2 else 'nats' }}, is there in learning that its class is *{{ rare }}*?", answer: surprise, kind: number, trivial: true}
  - {ask: Find the entropy of $S$., answer: entropy, kind: number, marks: 2}
  - {for: v in counts, ask: "Find the entropy of the branch *{{ v }}*.", answer: "branch_entropy[v]", kind: number}
  - {when: len(counts) > 1, ask: "Which branch is {{ 'purer' if len(counts) == 2 else 'purest' }}, by entropy?", answer: purest, choices: keys(counts)}
traps:
  wrong-log-base: {base: "'e' if base == 2 else 2"}
  minus-dropped: {surprise: -right(surprise), entropy: -right(entropy), branch_entropy: "-right(branch_entropy[v])"}
  surprise-unweighted:
    entropy: sum(-log(n / len(data), base) for n in values(class_counts))
    branch_entropy: sum(-log(n / total(counts[v]), base) for n in values(counts[v]) if n)
  classes-taken-equal: {entropy: "log(len(class_counts), base)", branch_entropy: "log(count(counts[v]), base)"}
