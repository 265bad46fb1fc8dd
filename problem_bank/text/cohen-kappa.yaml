# `data` holds counts, with a row and a column for each label, or one row for each item with the
# two annotators' labels in the last two columns.
title: Agreement between annotators
stories: annotation
settings:
  level: [standard, easy, hard]
  chance_from: [each, pooled]
  arithmetic: [calculator, by-hand]
functions:
  # One label is the commoner, and one kind of disagreement too, so that chance is not a coin toss.
  leanings(ks, agree, stray): "{a: [agree[i] if i == j else stray[0 if i > j else 1] for j in range(len(ks))] for i, a in items(ks)}"
  rated(ks): "random_counts('A', leanings(ks, shuffled([15..90, 5..15, 5..15][:len(ks)]), shuffled([1..3, 3..14 if len(ks) == 2 else 2..5])), ks, pick([20, 25, 40, 50]) if arithmetic == 'by-hand' else 50..200 by 10)"
draw:
  data: rated(story.labels[:3 if level == 'hard' else 2])
needs:
  - that: n > 0 and chance < 1
    else: Both annotators gave every item the same single label, so chance agreement is 1 and kappa is 0/0.
fair:
  agreement is clearly above chance: kappa > 0.15
  chance does not round to a coin toss: chance > 1 / len(counts) + 0.06
question: |
  Two annotators, A and B, each label the same {{ n }} {{ story.items }}. The rows are A's labels, and the columns are B's.

  {{ count_grid('A (rows), B (columns)', counts, level == 'easy') }}

  {% if chance_from == 'each' %}Use Cohen's kappa, in which chance agreement comes from each annotator's own label frequencies.
  {% else %}Estimate chance agreement from the label frequencies of both annotators pooled, as in Scott's $\pi$.{% endif %}
hint: Add up the rows and the columns. How often would the two agree if they gave those labels without reading the items?
steps:
  counts: agreement_counts(data)
  by_a: "{k: total(counts[k]) for k in counts}"
  by_b: column_totals(counts)
  n: total(by_a)
  observed:
    say: The annotators agree on the items on the diagonal.
    symbol: p_o
    formula: sum(counts[k][k] for k in counts) / n
  chance:
    say: >-
      The rows add up to A's totals, {{ join(by_a, last=' and ') }}. The columns add up to B's, {{ join(by_b, last=' and ') }}. If the two labelled independently, both would choose a given label with probability
      {% if chance_from == 'each' %}A's share of it times B's{% else %}its pooled share squared{% endif %}. Add this up over the labels.
    symbol: p_e
    formula: >-
      sum((by_a[k] / n) * (by_b[k] / n) if chance_from == 'each' else ((by_a[k] + by_b[k]) / (2 * n))^2 for k in counts)
  kappa:
    say: Kappa is the agreement beyond chance, as a share of the most that there could be. It is 0 at chance and 1 for perfect agreement.
    symbol: \kappa
    rule: \frac{p_o - p_e}{1 - p_e}
    formula: (observed - chance) / (1 - chance)
parts:
  - {ask: Find the observed agreement $p_o$., answer: observed}
  - {ask: Find the agreement expected by chance $p_e$., answer: chance, marks: 2}
  - {ask: Find $\kappa$., answer: kappa, marks: 2}
traps:
  raw-agreement-for-kappa: {kappa: observed}
  chance-taken-uniform: {chance: 1 / len(counts)}
  kappa-not-scaled: {kappa: observed - chance}
  other-chance-convention:
    chance_from: "'pooled' if chance_from == 'each' else 'each'"
    when: sum((by_a[k] - by_b[k])^2 for k in counts) / (4 * n^2) > 0.015
