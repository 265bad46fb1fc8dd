# `data` has a row for each word and a column of counts for each context.
title: Positive pointwise mutual information
stories: cooccurrences
settings:
  level: [standard, easy, hard]  # Hard adds 2 to every count.
  arithmetic: [calculator, by-hand]
functions:
  # The first cell is `ratio` times what independence predicts, so a power of 2 needs no calculator.
  exact_table(c, a, b, ratio): >-
    from_rows(['word'] + story.contexts[:2], [[story.words[0], c, c * (a - 1)], [story.words[1], c * (b - 1), c * (a * b * ratio - a - b + 1)]])
  # Words and contexts differ in frequency, and each word favours one context.
  associations(sizes): "{w: [sizes[i] * sizes[j] * (4..30 if i == j else 1..4) for j in range(3)] for i, w in items(story.words)}"
  pmi(c): log2(joint[c] / expected[c]) if counts[word][c] > 0 else 0
draw:
  data: >-
    exact_table(1..5, pick([2, 4, 5]), pick([2, 4, 5]), pick([4, 8, 16])) if level == 'easy' else
    random_counts('word', associations(shuffled([1, 2..3, 3..8])), story.contexts, pick([40, 50] if arithmetic == 'by-hand' else [200, 250, 400, 500, 800, 1000]))
  word: "keys(raw)[0] if level == 'easy' else pick(sorted({w: total(raw[w]) for w in raw})[:2])"
  context: "argmax({c: counts[word][c] / max(by_context[c], 1) for c in contexts}, ties='first')"
needs:
  - that: word in raw and context in contexts and counts[word][context] > 0 and min(by_context) > 0
    else: Set word to a row of the table and context to a column in which it has a count. No column may be all zeros.
fair: {no pair is exactly independent: "all(counts[word][c] * n != total(counts[word]) * by_context[c] for c in contexts)"}
question: |
  The table shows how often each word occurs with each context word in {{ story.source }}. Treat it as the whole of the data.

  {{ count_grid('word', raw, level == 'easy') }}

  {% if added %}Add {{ added }} to every count before you estimate any probability. {% endif %}Use logarithms in base 2.
hint: Add up the rows, the columns and the whole table. PMI compares how often a pair occurs with how often it would if the two were independent.
steps:
  raw: contingency(data, data.columns[0])
  added: 2 if level == 'hard' else 0
  counts: "{w: {c: result(raw[w][c] + added) for c in raw[w]} for w in raw}"
  by_context: column_totals(counts)
  contexts: keys(by_context)
  n: total(by_context)
  joint:
    for: c in contexts
    say: The counts{% if added %}, once smoothed,{% endif %} add up to {{ n }}. Divide the pair's count by that.
    symbol: P({{ word }}, {{ c }})
    formula: counts[word][c] / n
    domain: probability
  expected:
    for: c in contexts
    say: Under independence the pair's probability would be its row's share times its column's.
    symbol: P({{ word }})\,P({{ c }})
    formula: (total(counts[word]) / n) * (by_context[c] / n)
    domain: probability
  ppmi:
    for: c in contexts
    say: PMI is the logarithm of the ratio of the two. PPMI replaces a negative value by 0, and is 0 for a pair that never occurs.
    symbol: \mathrm{PPMI}({{ word }}, {{ c }})
    formula: max(pmi(c), 0)
parts:
  - {ask: "Find $P({{ word }}, {{ context }})$.", answer: "joint[context]"}
  - {ask: "What would that probability be if the word and the context were independent?", answer: "expected[context]"}
  - {ask: "Find $\\mathrm{PPMI}({{ word }}, {{ context }})$.", answer: "ppmi[context]", marks: 2}
  - when: level != 'easy'
    ask: Give the PPMI vector of *{{ word }}*, in the order of the table's columns.
    answer: ppmi
traps:
  wrong-log-base: {ppmi: "max(ln(joint[c] / expected[c]), 0) if counts[word][c] > 0 else 0"}
  negative-pmi-kept: {ppmi: pmi(c), when: level != 'easy'}
  pmi-logarithm-dropped: {ppmi: "joint[c] / expected[c]"}
  conditional-for-joint: {joint: "counts[word][c] / total(counts[word])"}
