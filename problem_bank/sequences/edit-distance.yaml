# `pair` is [source, target]. For the Levenshtein distance, set the three costs to 1.
title: Minimum edit distance
stories: word-pairs
settings:
  level: [standard, easy, hard]
draw:
  pair: pick(story[level])
  insertion: 1..4 if level == 'easy' else 1..7
  deletion: 1..4 if level == 'easy' else 1..7
  substitution: between(2, insertion + deletion)
needs:
  - that: len(pair) == 2 and 1 < len(source) <= 10 and 1 < len(target) <= 10 and min(insertion, deletion, substitution) > 0
    else: Set pair to two words of 2 to 10 letters, and each cost to more than 0.
functions:
  replace_cost(i, j): 0 if source[i - 1] == target[j - 1] else substitution
  cost_at(i, j): result(j * insertion) if i == 0 else result(i * deletion) if j == 0 else D[i][j]
question: |
  {{ story.intro }} The source **{{ pair[0] }}** is to be turned into the target **{{ pair[1] }}**.
  Inserting a letter costs {{ insertion }}, deleting one costs {{ deletion }}, and substituting one for another costs {{ substitution }}. Keeping a letter is free, and there is no other operation.

  $D(i, j)$ is the least cost of turning the first $i$ letters of the source into the first $j$ letters of the target.
hint: Write out row 0 and column 0 first. Every other cell is reached from above by a deletion, from the left by an insertion, or along the diagonal.
steps:
  source: characters(pair[0])
  target: characters(pair[1])
  D:
    for: i in range(1, len(source) + 1), j in range(1, len(target) + 1)
    say: >-
      Row 0 holds only insertions, so $D(0, j) = {{ insertion }} \times j$. Column 0 holds only deletions, so $D(i, 0) = {{ deletion }} \times i$.
      Every other cell is the least of a deletion from above, an insertion from the left, and the diagonal, which is free where the letters match.
    symbol: D({{ i }}, {{ j }})
    formula: min(cost_at(i - 1, j) + deletion, cost_at(i, j - 1) + insertion, cost_at(i - 1, j - 1) + replace_cost(i, j))
    domain: non-negative
  distance: {say: "The last cell covers both words in full. In the table, # stands for no letters.", formula: "D[len(source)][len(target)]"}
parts:
  - ask: >-
      Find $D(i, j)$ for $i, j \ge 1$. Give a row for each letter of the source ({{ join(source) }}),
      and a column for each letter of the target ({{ join(target) }}).
    answer: D
    marks: 6
    solution: "{{ grid(['', '#'] + target, [[letter] + [cost_at(i, j) for j in range(len(target) + 1)] for i, letter in items(['#'] + source)]) }}"
  - {ask: What is the minimum edit distance?, answer: distance}
traps:
  other-substitution-cost: {substitution: 1, when: substitution > 1}
  insertion-deletion-swapped: {insertion: deletion, deletion: insertion, when: insertion != deletion}
  match-charged: {D: "min(cost_at(i - 1, j) + deletion, cost_at(i, j - 1) + insertion, cost_at(i - 1, j - 1) + substitution)"}
