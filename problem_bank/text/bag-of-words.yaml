# `data` holds a text in each row. `pair` names the two that are compared, such as [D1, D3].
title: Bag-of-words vectors and cosine similarity
stories: sentences
settings:
  level: [standard, easy, hard]
  entries: [counts, binary]
  arithmetic: [calculator, by-hand]
functions:
  draw_text(ending_rate): "join([capital(random_sentence(story.slots + ([story.endings] if chance(ending_rate) else []))) + '.' for s in range(2..3 if level == 'easy' else 2..4)], ' ')"
draw:
  data: "table({'text': [draw_text(0.0..1.0) for d in range(3 if level == 'hard' else 2)]})"
  pair: keys(counts)[:2]
needs:
  - that: not holds_counts(data) and len(counts) > 1 and all(any(counts[d]) for d in counts)
    else: The table needs a column of two or more texts, each with a word in it. For a table of counts, use text/tf-idf.
  - that: len(unique(pair)) == 2 and len(pair) == 2 and all(d in counts for d in pair)
    else: "Set pair to a list of two of: {{ join(keys(counts)) }}."
question: |
  These texts come from {{ story.source }}.

  {{ grid(['document', 'text'], zip(keys(counts), texts_of(data))) }}

  Represent each as a bag-of-words vector over the vocabulary of all the texts, ignoring case and punctuation.
  {% if entries == 'counts' %}An entry is the number of times that the word occurs.{% else %}An entry is 1 if the word occurs, and 0 if not.{% endif %}
hint: List each different word once, and write the vectors as columns beside that list.
steps:
  counts: term_counts(data)
  a: pair[0]
  b: pair[1]
  vocabulary: keys(counts[a])
  size: {say: "The vocabulary has each different word once: {{ join(vocabulary) }}.", symbol: '|V|', formula: len(vocabulary)}
  vectors:
    say: Each vector has one entry for each word of the vocabulary. The order of the words in the text is lost.
    formula: "{d: {w: n if entries == 'counts' else min(n, 1) for w, n in items(counts[d])} for d in counts}"
    then: "{{ term_grid(vocabulary, vectors) }}"
  product: {for: d in counts, say: Only words that are in both texts add to a dot product., symbol: '{{ a }} \cdot {{ d }}', formula: "overlap(vectors[a], vectors[d])"}
  length: {for: d in counts, say: A vector's length is the square root of the sum of its squared entries., symbol: '\lVert {{ d }} \rVert', formula: "vector_length(vectors[d])"}
  cosine:
    for: d in without(keys(counts), a)
    say: Dividing by both lengths stops a text from seeming similar just because it is long.
    symbol: \cos({{ a }}, {{ d }})
    formula: product[d] / (length[a] * length[d])
  nearest: {say: "The highest cosine means the smallest angle, so **{{ nearest }}** is the most similar.", formula: argmax(cosine)}
parts:
  - {ask: How many entries does each vector have?, answer: size, marks: 0.5}
  - {ask: "Find the dot product of {{ a }} and {{ b }}.", answer: "product[b]", marks: 2}
  - {ask: "Find the Euclidean length of {{ a }}.", answer: "length[a]", kind: number}
  - {when: level != 'easy', ask: "Find the cosine similarity of {{ a }} and {{ b }}.", answer: "cosine[b]", marks: 2}
  - {when: level == 'hard', ask: "Which other text is the most similar to {{ a }}, by cosine?", answer: nearest, choices: keys(cosine), marks: 2}
traps:
  tokens-for-types: {size: len(words(texts_of(data)))}
  other-vector-entries: {entries: "'binary' if entries == 'counts' else 'counts'"}
  length-left-squared: {length: "right(length[d])^2"}
  entries-summed-for-length: {length: "sum(vectors[d])", when: "max(vectors[a]) > 1"}
  cosine-not-normalised: {cosine: "product[d]", when: level != 'easy'}
