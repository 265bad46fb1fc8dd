# `corpus` maps each word to its frequency, and `query` is the word to segment.
title: Byte-pair encoding
stories: word-families
settings:
  level: [standard, easy, hard]
draw:
  corpus: "{w: 2..9 if level == 'easy' else 2..19 for w in sample(story.words, 3 if level == 'easy' else 4)}"
  query: pick(story.queries)
needs:
  - that: min(corpus) > 0 and all(len(pairs[t]) > 0 for t in rounds)
    else: Every frequency in corpus must be above 0, and its words must allow {{ len(rounds) }} merges.
  - that: len(segmented) > 1
    else: The merges make query one token, and an answer with no comma could mean several. Choose another query.
fair:
  a merge applies to the new word: len(segmented) < len(characters(query))
question: |
  A byte-pair encoding tokeniser is trained on these words from {{ story.source }}.

  {{ grid(['word'] + keys(corpus), [['frequency'] + values(corpus)]) }}

  It starts from single characters, with no end-of-word marker, and never merges across words. Each round merges the most frequent pair of adjacent tokens.
  In a tie it takes the pair whose left token comes first in alphabetical order, and then the one whose right token does. It runs for {{ len(rounds) }} rounds.
hint: Write each word with gaps between its tokens. A pair counts once for every time that its word occurs. After each merge, rewrite the words and count again.
steps:
  rounds: "range(1, {'easy': 3, 'standard': 4, 'hard': 5}[level])"
  weights: values(corpus)
  tokens:
    for: t in [0] + rounds
    formula: "[characters(w) for w in corpus] if t == 0 else [merge_pairs(ts, [merge[t]]) for ts in tokens[t - 1]]"
  pairs: {for: t in rounds, formula: "adjacent_pairs(tokens[t - 1], weights)"}
  merge:
    for: t in rounds
    say: |
      Round {{ t }} starts from {{ join([join(ts, '·') for ts in tokens[t - 1]], last=' and ') }}, and merges **{{ merge[t] }}**.

      {{ grid(['pair'] + keys(pairs[t]), [['count'] + values(pairs[t])]) }}
    formula: argmax(pairs[t], ties='first')
  top_count: {say: "Add the frequencies of the words that hold the pair {{ merge[1] }}.", symbol: '\text{count}', formula: "pairs[1][merge[1]]"}
  learned: "[join(words(merge[t]), '') for t in rounds]"
  size:
    say: The words end as {{ join([join(ts, '·') for ts in tokens[len(rounds)]], last=' and ') }}. Multiply each one's number of tokens by its frequency.
    symbol: \text{tokens}
    formula: sum(len(ts) * f for ts, f in zip(tokens[len(rounds)], values(corpus)))
  segmented:
    say: Split the word into characters, and apply the merges in the order in which they were learned.
    formula: merge_pairs(characters(query), values(merge))
parts:
  - {ask: How often does the most frequent pair occur in the corpus at the start?, answer: top_count}
  - ask: Give the new token that each round creates, in order.
    answer: learned
    kind: sequence
    choices: sorted(unique([s for w in corpus for s in substrings(w) if len(characters(s)) > 1]))
    marks: 3
  - {ask: "How many tokens long is the whole corpus after the last round, counting every occurrence of each word?", answer: size, marks: 2}
  - {ask: "Segment the new word *{{ query }}* into tokens.", answer: segmented, kind: sequence, choices: substrings(query)}
traps:
  word-frequencies-ignored: {weights: "[1 for w in corpus]"}
  pairs-not-recounted:
    learned: "[join(words(p), '') for p in sorted(pairs[1], descending=true)[:len(rounds)]]"
    when: "sorted(pairs[1], descending=true)[:len(rounds)] != values(merge)"
  types-for-tokens: {size: "sum(len(ts) for ts in tokens[len(rounds)])"}
