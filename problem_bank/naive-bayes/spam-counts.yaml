title: A text classifier from word counts
like: patterns/naive-bayes-text
draw:
  # A column of words, then a column of counts for each class.
  data: "random_word_counts(story, 3 if arithmetic == 'by-hand' else {'easy': 3, 'standard': 4, 'hard': 5}[level])"
  documents: "{c: max(2, size[c] // (2..5)) for c in classes}"
  # Only some queries have the word with a count of 0, or else 0 would be a good guess at a score.
  query: >-
    text_with_zero(counts, query_size, 2 if level == 'easy' or arithmetic == 'by-hand' else 2..3) if chance(0.3) else
    random_text([w for w in vocabulary if all(counts[c][w] for c in classes)] or vocabulary, query_size, [], 2 if level == 'easy' or arithmetic == 'by-hand' else 2..3)
needs:
  - that: len(classes) > 1 and all(is_numeric(data, c) and none not in data[c] and min(data[c]) >= 0 and size[c] for c in classes)
    else: The table needs a column of words, then a column of counts for each of at least two classes. Write 0 for no occurrence.
  - that: len(words(data[column])) == len(vocabulary) == len(data)
    else: The first column must hold one word in each row, and no word twice.
  - that: all(c in documents and documents[c] > 0 for c in classes)
    else: "Set documents to the number of texts in each of {{ join(classes, last=' and ') }}, as in `{normal: 8, spam: 4}`."
  - {that: kept and alpha >= 0, else: "The query needs a word from the table, and alpha cannot be negative."}
  - {that: any(score), else: "Every class scores 0, because each lacks some word of the query. Set alpha to 1 to smooth the counts."}
balance: prediction == argmax(texts, 'first')
question: |
  {{ story.intro }} Of the training examples, {{ join([f'{texts[c]} are {c}' for c in classes], last=' and ') }}.
  The table shows how often each word of the vocabulary occurs in each class.

  {{ data }}

  Use multinomial Naive Bayes to classify the new {{ story.text }} $d$: “{{ query }}”.
  The *score* of a class $c$ is $P(c)\,P(d \mid c)$, with no multinomial coefficient. {% if unknown %}{{ unseen_rule }}{% endif %}
  {% if alpha %}To smooth, add $\alpha = {{ alpha }}$ to every count in the table. {% endif %}{{ prior_rule }}
hint: A word's likelihood is its share of its class's column. The priors come from the numbers of examples.
steps:
  query_size: 3 if level == 'hard' else 2
  classes: data.columns[1:]
  column: data.columns[0]
  texts: {for: c in classes, formula: "documents[c]"}
  counts: {for: c in classes, formula: "{join(words(w)): n for w, n in zip(data[column], data[c])}"}
  unsmoothed:
    for: c in classes
    say: The column for *{{ c }}* adds up to {{ size[c] }}. Multiply the prior by each word's share of that, once for each occurrence.
    symbol: \text{unsmoothed score of } {{ c }}
    formula: "prior[c] * repeated_product({w: get(counts[c], w, 0) / size[c] for w in kept}, kept)"
    then: "{% if not unsmoothed[c] %}One count of 0 wipes out the score, however well the other words fit. Smoothing cures that.{% endif %}"
parts:
  - {ask: "Find the prior $P({{ classes[0] }})$.", answer: "prior[classes[0]]"}
  - {for: c in classes, ask: "Without smoothing the counts, find the score of *{{ c }}*.", answer: "unsmoothed[c]", trivial: true}
  - {for: c in classes, when: alpha, ask: "With smoothing, find the score of *{{ c }}*.", answer: "score[c]", marks: 4}
  - {ask: "Which class is predicted{% if alpha %} with smoothing{% endif %}?", answer: prediction, choices: classes, hint: Compare the scores.}
traps:
  repeats-counted-once: {kept: "{w: 1 for w in right(kept)}", when: max(kept) > 1}
  vocabulary-per-class: {options: "count(counts[c])", when: "alpha and not all(flatten(counts))"}
  priors-from-tokens: {prior: "size[c] / total(size)"}
  denominator-not-smoothed: {conditional: "(get(counts[c], w, 0) + alpha) / size[c]", when: alpha}
  only-zeros-smoothed: {conditional: "smoothed(get(counts[c], w, 0), size[c], 0 if get(counts[c], w) else alpha, options[c])", when: alpha}
  prior-dropped: {score: "right(score[c]) / prior[c]", unsmoothed: "right(unsmoothed[c]) / prior[c]"}
