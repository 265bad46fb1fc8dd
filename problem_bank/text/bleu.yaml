# `references` is a list of sentences, and `candidate` is the one to score.
title: The BLEU score of a translation
stories: translations
settings:
  level: [standard, easy, hard]  # Hard has two references, and trigrams.
  arithmetic: [calculator, by-hand]
functions:
  grams(ws, n): "[join(ws[i:i + n], ' ') for i in range(len(ws) - n + 1)]"
  # Omissions make the candidate short, and repeated words need clipping.
  omitted(ws, start, size): ws[:start] + ws[start + size:]
  repeated(ws, i, size): ws[:i + size] + ws[i:]
  clipped(gram, n): min(found[n][gram], max([count(grams(ws, n), gram) for ws in reference_words]))
draw:
  references: "[random_sentence(story.slots[:4 if level == 'easy' else 5]) for i in range(2 if level == 'hard' else 1)]"
  candidate: join(repeated(omitted(words(random_sentence(story.slots[:4 if level == 'easy' else 5])), 1..6, 2..6), 0..2, 1..2), ' ')
needs:
  - that: c >= len(orders) and len(references) > 0 and all(matches[n] > 0 for n in orders)
    else: The candidate must share an n-gram of every order up to {{ len(orders) }} with one of the references, or its BLEU is 0.
fair:
  the candidate is short: 4 < c < r
question: |
  A system translates a sentence from {{ story.source }}. Its output is the candidate.

  {{ grid(['translation', 'text'], [['candidate', candidate]] + [['reference', text] for text in references]) }}

  Ignore case and punctuation, and use no sentence markers and no smoothing. The brevity penalty is $\mathrm{BP} = \min(1, e^{1 - r/c})$, where $c$ is the candidate's length and
  $r$ is {% if len(references) > 1 %}the reference length closest to it (the shorter in a tie){% else %}the reference's{% endif %}.
hint: List the candidate's n-grams with their counts. Each earns credit at most as often as a reference has it.
steps:
  orders: range(1, 4 if level == 'hard' else 3)
  reference_words: "[words(text) for text in references]"
  c: len(words(candidate))
  lengths: sorted([len(ws) for ws in reference_words])
  r: lengths[argmin([abs(size - c) for size in lengths], ties='first')]
  found: {for: n in orders, formula: "tally(grams(words(candidate), n))"}
  matches: {for: n in orders, formula: "total([clipped(gram, n) for gram in found[n]])"}
  precision:
    for: n in orders
    say: |
      Clip each {{ n }}-gram's count to the most that {{ 'any one' if len(references) > 1 else 'the' }} reference has. Divide by the number of {{ n }}-grams in the candidate.

      {{ grid([f'{n}-gram', 'count', 'clipped'], [[gram, found[n][gram], clipped(gram, n)] for gram in found[n]]) }}
    symbol: p_{{{ n }}}
    formula: matches[n] / total(found[n])
    domain: probability
  exponent: {say: "The lengths are $c = {{ c }}$ and $r = {{ r }}$.", symbol: '\ln \mathrm{BP}', formula: 1 - r / c if c < r else 0, domain: ..0}
  penalty: {symbol: '\mathrm{BP}', formula: exp(exponent), domain: probability}
  bleu:
    say: Multiply the geometric mean of the precisions by the penalty.
    symbol: \mathrm{BLEU}
    formula: penalty * (sqrt(prod(precision)) if len(orders) == 2 else prod(precision)^(1 / len(orders)))
parts:
  - {for: n in orders, ask: "Find the modified {{ ['unigram', 'bigram', 'trigram'][n - 1] }} precision $p_{{{ n }}}$.", answer: "precision[n]"}
  - {when: level == 'easy', ask: 'Find $\ln \mathrm{BP}$.', answer: exponent}
  - {when: level != 'easy', ask: Find the brevity penalty., answer: penalty, marks: 0.5}
  - {when: level != 'easy', ask: "Find BLEU, from 0 to 1, with equal weights on those precisions.", answer: bleu, marks: 4}
traps:
  counts-not-clipped: {matches: "total([found[n][gram] for gram in found[n] if clipped(gram, n) > 0])"}
  divided-by-reference-length: {precision: "matches[n] / (r - n + 1)"}
  length-ratio-inverted: {exponent: c / r - 1, when: r - c > 1}
  brevity-penalty-dropped: {bleu: "prod(precision)^(1 / len(orders))", when: level != 'easy'}
  geometric-root-dropped: {bleu: penalty * prod(precision), when: level != 'easy'}
