title: Bagging and out-of-bag votes
stories: detectors
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  n: 7..10 if arithmetic == 'by-hand' else 7..15
  row: between(1, n)
  samples: "[bootstrap(n, row, held) for held in shuffled([true, true, true, true, false, false, false])]"
  votes: "shuffled(flatten([story.positive, story.negative] for pair in range(3)) + [pick([story.positive, story.negative])])"
  # The votes on a second row have the opposite majority, so the commoner label is not the answer.
  other_votes: shuffled([(without(unique(votes), vote) + [vote])[0] for vote in votes])
  tree: between(1, len(samples))
  tried: 3..6
  features: tried^2 + (0..4)
  # With draws = n, the probability of leaving a row out is near 0.35 for every n.
  draws: 3..4 if arithmetic == 'by-hand' else between(3, max(3, 2 * n))
needs:
  - that: len(votes) == len(other_votes) == len(samples) and 1 <= tree <= len(samples) and all(len(s) == n and 1 <= min(s) and max(s) <= n for s in samples)
    else: Each tree needs a vote and a sample of n row numbers from 1 to n, and tree must be the number of one of them.
  - that: judges and 0 < tried <= features
    else: Some sample must leave the row out, and tried must lie between 1 and features.
  - {that: draws >= 1 and draws % 1 == 0, else: "draws must be a whole number, 1 or more."}
fair: {the out-of-bag share is not a third or a half: 6 * len(unseen) % n != 0}
balance: out_of_bag == forest
question: |
  A random forest for a {{ story.system }} is trained on {{ n }} {{ story.items }}, in rows numbered from 1. Each of its {{ len(samples) }} trees is grown on
  a bootstrap sample of {{ n }} rows, and the majority vote decides. The table shows each sample, and each tree's votes on two rows.

  {{ grid(['tree', 'rows in its sample', f'vote on row {row}', f'vote on row {row % n + 1}'], [[i + 1, join(s), votes[i], other_votes[i]] for i, s in items(samples)]) }}
hint: Think what must happen, draw by draw, for a row to stay out of a sample. A tree can be fairly tested only on rows that it never saw.
steps:
  absent:
    say: A bootstrap sample is drawn *with replacement*, so each of its $m$ draws misses the row with probability $1 - 1/n$, independently.
    symbol: P(\text{left out})
    rule: \left(1 - \frac{1}{n}\right)^m
    formula: (1 - 1 / n)^draws
    then: With $m = n$ and large $n$, this tends to $1/e \approx 0.368$.
  distinct: {say: Each row appears unless it is left out., symbol: '\text{different rows}', formula: n * (1 - absent)}
  unseen: "[r for r in range(1, n + 1) if r not in samples[tree - 1]]"
  share: {say: "The rows missing from that sample are: {{ join(unseen) or 'none' }}.", symbol: '\text{out-of-bag share}', formula: len(unseen) / n}
  forest: {formula: argmax(tally(votes)), then: "All the trees vote, and **{{ forest }}** wins with {{ count(votes, forest) }} of {{ len(votes) }}."}
  judges: "[i + 1 for i, s in items(samples) if row not in s]"
  out_of_bag:
    formula: argmax(tally(votes[i - 1] for i in judges))
    then: Only the trees that never saw row {{ row }} may vote ({{ join(judges, last=' and ') }}). Their majority is **{{ out_of_bag }}**.
  offered:
    say: Each split draws its features afresh, and includes a given one with probability {{ tried }}/{{ features }}. Take the complement of three misses.
    symbol: P(\text{at least once})
    formula: 1 - (1 - tried / features)^3
parts:
  - {ask: "A new bootstrap sample, of size {{ draws }}, is drawn from the {{ n }} rows. Find the probability that it leaves out a given row.", answer: absent, marks: 3}
  - {ask: Find the expected number of different rows in that sample., answer: distinct, when: level != 'easy'}
  - {ask: "What share of the rows is out of bag for tree {{ tree }}?", answer: share, marks: 0.5}
  - {ask: "What does the forest predict for row {{ row }}?", answer: forest, choices: sorted(unique(votes))}
  - {ask: "What is the out-of-bag prediction for row {{ row }}?", answer: out_of_bag, choices: sorted(unique(votes))}
  - {ask: "Each split considers {{ tried }} of the {{ features }} features, chosen at random. Find the probability that a given feature is considered at least once in three splits.", answer: offered, when: level == 'hard', marks: 2}
traps:
  sampled-without-replacement: {absent: "max(0, 1 - draws / n)", when: draws <= n}
  one-draw-only: {absent: 1 - 1 / n}
  in-bag-for-out-of-bag: {absent: 1 - right(absent), share: 1 - right(share)}
  limit-for-small-sample: {absent: exp(-draws / n), when: n < 11}
  in-bag-votes-counted: {out_of_bag: forest, when: out_of_bag != forest}
