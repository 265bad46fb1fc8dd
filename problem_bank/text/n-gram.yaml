# `data` holds a sentence in each row, and `query` is the test sentence.
# No table holds the root that perplexity takes, so this has no numbers for work by hand.
title: An n-gram language model and its perplexity
stories: sentences
settings:
  level: [standard, hard]  # Hard smooths, with 1 unless alpha is set.
  order: 2
  alpha: 0
  end_marker: [used, omitted]
draw:
  data: "table({'sentence': unique([random_sentence(story.slots) for i in range(20)])[:6..11]})"
  query: covered_sentence(corpus, 1 if added else order, get(story, 'slots'))
  asked: pick([i for i in places if 0 < hits[i] < seen[i] and seen[i] > 4] or [i for i in places if 0 < hits[i] < seen[i]] or places)
needs:
  - that: alpha >= 0 and len(words(query)) > 0 and asked in places
    else: The query needs at least one word, alpha cannot be negative, and asked is a position in the query, counted from 0.
  - that: added or all(hits)
    else: >-
      The corpus never has "{{ join([f'{h} {w}' for h, w in grams if not get(get(after, h, {}), w)][:1]) }}", so the query has
      probability 0 and infinite perplexity. Set alpha to 1 to smooth the counts.
  - that: all(w in vocabulary for h, w in grams)
    else: "The corpus lacks these words of the query, so even smoothing gives them no probability: {{ join([w for h, w in grams if w not in vocabulary]) }}."
fair:
  the query is new: order > 2 or query not in corpus
question: |
  A {{ get({1: 'unigram', 2: 'bigram', 3: 'trigram'}, order, f'{order}-gram') }} model is trained on these sentences from {{ story.source }}.

  {{ grid(['sentence'], [[s] for s in corpus], false) }}

  Ignore case and punctuation.{% if order > 1 %} Put {{ 'one start marker' if order == 2 else f'{order - 1} start markers' }} {{ '<s>' }} before each sentence.{% endif %}
  {% if ended %}Put an end marker {{ '</s>' }} after each, and treat it as a word that is predicted.{% else %}Use no end marker{% if order > 1 %}, and count a history only where a word follows it{% endif %}.{% endif %}
  {% if added %}Smooth by adding $\alpha = {{ added }}$ to every count. The vocabulary is the words of the corpus{% if ended %} and {{ '</s>' }}{% endif %}.
  {% else %}Use no smoothing.{% endif %} The test sentence $W$ is “{{ query }}”.
hint: Write out the test sentence with its markers. Each token that is predicted gives one factor.
steps:
  corpus: texts_of(data)
  added: alpha or (1 if level == 'hard' else 0)
  ended: end_marker == 'used'
  training: ngrams(corpus, order, ended)
  after: followers(training)
  vocabulary: unique(flatten(keys(after[h]) for h in after))
  grams: ngrams(query, order, ended)
  places: range(len(grams))
  hits: "[get(get(after, h, {}), w, 0) for h, w in grams]"
  seen: "[total(get(after, h, {})) for h, w in grams]"
  factor:
    for: i in places
    say: >-
      {% if order > 1 %}A word's history is the {{ 'token' if order == 2 else f'{order - 1} tokens' }} before it. Divide the count of the history followed by this word by its count followed by anything.{% else %}Count the word among all the tokens.{% endif %}
      {% if added %}Each of the {{ len(vocabulary) }} entries of the vocabulary gains $\alpha$.{% endif %}
    symbol: P({{ grams[i][1] }}{% if order > 1 %} \mid {{ grams[i][0] }}{% endif %})
    formula: smoothed(hits[i], seen[i], added, len(vocabulary))
  factors: values(factor)
  probability: {say: "Multiply one factor for each predicted token: {{ join([w for h, w in grams]) }}.", symbol: P(W), formula: prod(factors)}
  tokens: len(factors)
  perplexity:
    say: Perplexity is the inverse probability per predicted token, and $N = {{ tokens }}$ tokens are predicted{% if ended %}, counting the end marker{% endif %}. Lower is better.
    symbol: \mathrm{PP}(W)
    rule: P(W)^{-1/N}
    formula: (1 / probability)^(1 / tokens)
parts:
  - {ask: "Find $P({{ grams[asked][1] }}{% if order > 1 %} \\mid {{ grams[asked][0] }}{% endif %})$.", answer: "factor[asked]"}
  - {ask: Find $P(W)$., answer: probability, marks: 4}
  - {ask: "Find the perplexity of $W$, taking $N$ to be the number of tokens that are predicted.", answer: perplexity}
traps:
  joint-for-conditional: {seen: "[len(training) for i in places]", when: order > 1}
  start-factor-dropped: {factors: "values(factor)[1:]", when: "order > 1 and hits[0] < seen[0]"}
  perplexity-root-dropped: {perplexity: 1 / probability}
  perplexity-not-inverted: {perplexity: probability^(1 / tokens)}
  markers-miscounted: {tokens: len(factors) - 1, when: ended}
  denominator-not-smoothed: {factor: "(hits[i] + added) / seen[i]", when: added and all(seen)}
