title: Multinomial Naive Bayes for text
like: patterns/naive-bayes-text
draw:
  data: >-
    random_texts(story, sample(range(3, 8) if level == 'hard' else range(2, 7), 2),
    {'easy': 4, 'standard': 5, 'hard': 6}[level] + (0..1 if arithmetic == 'by-hand' else 0..6), 3 if level == 'easy' or arithmetic == 'by-hand' else 4)
  query: random_text(vocabulary, 3 if level == 'hard' else 2, [] if level == 'easy' else get(story, 'strangers', []))
fair:
  some count is zero, so that smoothing matters: not alpha or any(w not in counts[c] for c in classes for w in kept if w in vocabulary)
balance: prediction == argmax(texts, 'first')
question: |
  {{ story.intro }} {% if len(data.attributes) > 1 %}Use only the column *{{ column }}*.{% endif %}

  {{ data }}

  Use multinomial Naive Bayes to classify the new {{ story.text }} $d$: “{{ query }}”.

  The vocabulary $V$ is all the words of the training data, ignoring case and punctuation. {{ unseen_rule }}
  {% if alpha %}Smooth the likelihoods by adding $\alpha = {{ alpha }}$ to the count of each word. {% endif %}{{ prior_rule }}
  The *score* of a class $c$ is $P(c)\,P(d \mid c)$, with no multinomial coefficient.
hint: Join each class's texts into one long text, and count words in that. Only the priors count texts.
parts:
  - {ask: "Find $|V|$, the size of the vocabulary.", answer: vocabulary_size, marks: 0.5, hint: Count each different word once.}
  - {ask: "Find the prior $P({{ classes[0] }})$.", answer: "prior[classes[0]]", marks: 0.5}
  - {for: c in classes, ask: "Find $P({{ asked }} \\mid {{ c }})$.", answer: "conditional[c][asked]", trivial: true}
  - {for: c in classes, ask: "Find the score of the class *{{ c }}*.", answer: "score[c]", marks: 4, trivial: true}
  - {when: level == 'hard', ask: "Find the posterior $P({{ classes[-1] }} \\mid d)$.", answer: "posterior[classes[-1]]"}
  - {ask: Which class is predicted?, answer: prediction, choices: classes, hint: Compare the scores.}
traps:
  repeats-counted-once: {score: "prior[c] * prod(conditional[c])", when: max(kept) > 1}
  vocabulary-per-class: {options: "len(counts[c])", when: "alpha and any(len(counts[c]) < len(vocabulary) for c in classes)"}
  priors-from-tokens: {prior: "size[c] / total(size)"}
  not-smoothed: {alpha: 0, when: alpha}
  denominator-not-smoothed: {conditional: "(get(counts[c], w, 0) + alpha) / size[c]", when: alpha}
  other-unseen-convention: {unseen: "'smooth' if unseen == 'drop' else 'drop'", when: alpha and unknown}
  prior-dropped: {score: "repeated_product(conditional[c], kept)"}
