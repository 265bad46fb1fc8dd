# `data` has a row for each item, and for each label a column with the number of annotators who chose it.
title: Agreement among several annotators
stories: annotation
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
functions:
  # An annotator gives the item's own label or else guesses. The first label is the commonest.
  votes(labels, own, size): values(tally([own if chance(reliability) else pick(labels, [5, 2, 1][:len(labels)]) for i in range(size)], labels))
  rated(labels, rows, size): >-
    from_rows(['item'] + labels, [[f'item {i + 1}'] + votes(labels, pick(labels, [4, 2, 1][:len(labels)]), size) for i in range(rows)])
draw:
  reliability: pick([0.35, 0.5, 0.75, 0.9])
  data: rated(story.labels[:2], 4..5, 5) if level == 'easy' else rated(story.labels, 4..5, 4..5) if arithmetic == 'by-hand' else rated(story.labels, 7..8 if level == 'hard' else 4..6, 4..9)
needs:
  - that: raters > 1 and all(total(counts[i]) == raters for i in counts)
    else: Every row must add up to the same number of annotators, which must be at least 2.
  - that: chance_agreement < 1
    else: Every annotator gave every item the same label, so chance agreement is 1 and kappa is 0/0.
fair:
  agreement is clearly above chance: kappa > 0.1
  chance does not round to a coin toss: chance_agreement > 1 / len(by_label) + 0.03
question: |
  Each of {{ raters }} annotators labels the same {{ len(counts) }} {{ story.items }}. The table shows how many of them chose each label.

  {{ count_grid('item', counts, level == 'easy') }}

  Measure their agreement with Fleiss' kappa.
hint: For each item, count the pairs of annotators who agree, out of all the pairs. Chance agreement comes from the column totals.
steps:
  counts: contingency(data, data.columns[0])
  raters: total(values(counts)[0])
  by_label: column_totals(counts)
  agreement:
    for: i in counts
    say: >-
      If $k$ annotators choose a label, they form $k(k - 1)$ ordered pairs that agree. Add these up for each item,
      and divide by all ${{ raters }} \times {{ raters - 1 }}$ ordered pairs.
    symbol: P({{ i }})
    formula: sum(k * result(k - 1) for k in values(counts[i]) if k > 0) / result(raters * (raters - 1))
  observed: {say: Average over the items., symbol: '\bar{P}', formula: mean(agreement), domain: probability}
  chance_agreement:
    say: The columns add up to {{ join(by_label, last=' and ') }}. Two labels drawn at random match with the sum of the squared shares.
    symbol: \bar{P}_e
    formula: sum((by_label[k] / total(by_label))^2 for k in by_label)
    domain: probability
  kappa:
    say: Kappa is the agreement beyond chance, as a share of the most that there could be.
    symbol: \kappa
    rule: \frac{\bar{P} - \bar{P}_e}{1 - \bar{P}_e}
    formula: (observed - chance_agreement) / (1 - chance_agreement)
parts:
  - {ask: 'Find the observed agreement $\bar{P}$: the share of pairs of annotators who agree, averaged over the items.', answer: observed, marks: 2}
  - {ask: 'Find the agreement expected by chance $\bar{P}_e$.', answer: chance_agreement, marks: 2}
  - {ask: Find $\kappa$., answer: kappa, marks: 2}
traps:
  self-pairs-counted: {agreement: "sum(k^2 for k in values(counts[i])) / raters^2"}
  majority-share-for-agreement: {agreement: "max(counts[i]) / raters"}
  chance-taken-uniform: {chance_agreement: 1 / len(by_label)}
  raw-agreement-for-kappa: {kappa: observed}
  kappa-not-scaled: {kappa: observed - chance_agreement}
