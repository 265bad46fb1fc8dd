title: Sentiment and negation
like: patterns/naive-bayes-text
stories: negated-reviews
settings: {scope: [clause, word]}
draw:
  data: "random_reviews(story, [between(3 if level == 'hard' else 2, 4 if arithmetic == 'by-hand' else {'easy': 4, 'standard': 5, 'hard': 6}[level]) for c in range(2)])"
  query: negated_clause(data[column])
fair:
  marking changes the prediction: plain_prediction != prediction
  marking gives the sentiment that is meant: "all(row[data.target] == prediction for row in data if words(query) in [words(row[column])[i:i + len(words(query))] for i in range(len(words(row[column])))])"
question: |
  {{ story.intro }}

  {{ data }}

  Use multinomial Naive Bayes to classify the new {{ story.text }} $d$: “{{ query }}”. Do it first with a plain bag of
  words, and then with *negation marking*: in every text, put NOT\_ before
  {% if scope == 'clause' %}each word that follows a negation, up to the next punctuation mark{% else %}the one word that directly follows a negation{% endif %}.
  The negation itself (*not*, *no*, *never*, *cannot* or a word ending in *n't*) stays as a word.

  Each model's vocabulary $V$ is all the words of its training texts. {% if unknown or plain_kept != tally(words(query)) %}{{ unseen_rule }} {% endif %}{% if alpha %}Smooth the likelihoods by adding $\alpha = {{ alpha }}$ to the count of each word. {% endif %}{{ prior_rule }}
  The *score* of a class $c$ is $P(c)\,P(d \mid c)$, with no multinomial coefficient.
hint: Write out every text again with its marks. A marked word is a new word, with its own counts.
steps:
  bag: {for: c in classes, formula: "words(rows[c][column])"}
  plain_vocabulary: unique(flatten(bag))
  plain_kept: tally([w for w in words(query) if unseen == 'smooth' or w in plain_vocabulary])
  plain_score:
    for: c in classes
    say: >-
      The plain vocabulary has $|V| = {{ len(plain_vocabulary) }}$ words, and the class *{{ c }}* has $N = {{ len(bag[c]) }}$ words in all.
      In turn, each word of $d$ gives a factor $(\text{count} + \alpha)/(N + \alpha |V|)$.
    symbol: \text{plain score of } {{ c }}
    formula: "prior[c] * repeated_product({w: smoothed(count(bag[c], w), len(bag[c]), alpha, len(plain_vocabulary)) for w in plain_kept}, plain_kept)"
  plain_prediction: argmax(plain_score)
  plain_posterior: {for: c in classes, say: Divide the score by the sum of the scores., symbol: 'P({{ c }} \mid d)', formula: "plain_score[c] / sum(plain_score)"}
  counts: {for: c in classes, formula: "tally(negation_marked(rows[c][column], scope))"}
  message: negation_marked(query, scope)
  vocabulary_size:
    say: |
      With marking, $d$ becomes “{{ join(message, ' ') }}”, and the training texts become:

      {{ grid(['marked text', data.target], [[join(negation_marked(row[column], scope), ' '), row[data.target]] for row in data], false) }}

      The different words are {{ join(vocabulary) }}.
    symbol: "|V|"
    formula: len(vocabulary)
parts:
  - {for: c in classes, ask: "With a plain bag of words, find the score of *{{ c }}*.", answer: "plain_score[c]", trivial: true}
  - {when: any(plain_score), ask: 'With a plain bag of words, find the posterior $P({{ classes[0] }} \mid d)$.', answer: "plain_posterior[classes[0]]", trivial: true,
     solution: "The plain model predicts **{{ plain_prediction }}**. A bag of words has no order, so it cannot tell which word is negated."}
  - {ask: "With negation marking, find $|V|$.", answer: vocabulary_size, marks: 0.5}
  - {for: c in classes, ask: "With negation marking, find the score of *{{ c }}*.", answer: "score[c]", marks: 2, trivial: true}
  - {ask: 'With negation marking, find the posterior $P({{ classes[0] }} \mid d)$.', answer: "posterior[classes[0]]", trivial: true,
     solution: "With marking, the prediction is **{{ prediction }}**.{% if prediction != plain_prediction %} It changes because a negated word now has counts of its own.{% endif %}"}
traps:
  negation-ignored: {counts: "tally(bag[c])", message: words(query)}
  new-text-not-marked: {message: words(query)}
  not-normalised: {plain_posterior: "plain_score[c]", posterior: "score[c]"}
  negation-scope: {scope: "'word' if scope == 'clause' else 'clause'"}
