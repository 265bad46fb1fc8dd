# `data` holds one row for each case, or counts: a label for each row, then a column for each class.
title: Probabilities from a contingency table
stories: tables
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
functions:
  # Each class has its own scale, so that the column totals differ between papers.
  scaled(rows, scales): "{v: [w * s for w, s in zip(rows[v], scales)] for v in rows}"
  counted(name): "random_counts(name, scaled(story.nominal[name], [pick([1, 2, 3, 6]) for c in story.classes]), [f'{story.target} = {c}' for c in story.classes], pick([20, 25, 40, 50]) if arithmetic == 'by-hand' else 60..250 by 10)"
draw:
  data: counted(pick(story.nominal))
  attribute: data.columns[0] if holds_counts(data) else pick(observed_columns(data)[:-1] or data.columns)
  row: pick(counts)
  column: pick(columns)
needs:
  - that: row in counts and column in columns
    else: "Set row to one of: {{ join(keys(counts)) }}. Set column to one of: {{ join(keys(columns)) }}."
  - that: in_a > 0 and columns[column] > 0 and in_a < n
    else: A probability cannot be conditioned on an event with no cases. Choose another row or column.
question: |
  {{ story.intro }}{% if not holds_counts(data) and n < len(data) %} Those with a missing value are left out.{% endif %} These are the counts.

  {{ count_grid(attribute, counts, level == 'easy') }}

  One {{ story.row }} is picked at random. Let $A$ be the event “{{ attribute }} = {{ row }}”, and $B$ the event “{{ column }}”.
hint: Add up the rows and the columns first. Then ask, for each probability, which cases it is a share of.
steps:
  counts: contingency(data, attribute)
  columns: column_totals(counts)
  n: total(columns)
  in_a: total(counts[row])
  joint:
    say: There are {{ n }} cases in all. A joint probability is one cell's share of them.
    symbol: P(A, B)
    formula: counts[row][column] / n
  p_a: {say: A marginal probability adds up a whole row or column., symbol: P(A), formula: "sum(counts[row]) / n"}
  p_b: {say: A marginal probability adds up a whole row or column., symbol: P(B), formula: "sum(counts[a][column] for a in counts) / n"}
  a_given_b:
    say: Given $B$, only the {{ columns[column] }} cases in its column count.
    symbol: P(A \mid B)
    rule: \frac{P(A, B)}{P(B)}
    formula: joint / p_b
  b_given_a:
    say: Given $A$, only the {{ in_a }} cases in its row count. The cell is the same, but it is a share of another total.
    symbol: P(B \mid A)
    rule: \frac{P(A, B)}{P(A)}
    formula: joint / p_a
  either:
    say: Adding the row and the column counts their shared cell twice, so take it off once.
    symbol: P(A \cup B)
    rule: P(A) + P(B) - P(A, B)
    formula: p_a + p_b - joint
parts:
  - {ask: "Find $P(A, B)$.", answer: joint}
  - {ask: Find $P(A)$., answer: p_a}
  - {ask: Find $P(A \mid B)$., answer: a_given_b, marks: 2}
  - {when: level != 'easy', ask: Find $P(B \mid A)$., answer: b_given_a, marks: 2}
  - {when: level == 'hard', ask: "Find $P(A \\cup B)$, the probability that at least one of the two holds.", answer: either, marks: 2}
traps:
  condition-reversed: {a_given_b: joint / p_a, b_given_a: joint / p_b}
  joint-for-conditional: {a_given_b: joint, b_given_a: joint}
  independence-assumed: {joint: p_a * p_b}
  overlap-counted-twice: {either: p_a + p_b, when: level == 'hard'}
