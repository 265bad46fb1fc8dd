title: Bernoulli Naive Bayes for text
like: patterns/naive-bayes-text
settings: {unseen: drop}
draw:
  data: "random_texts(story, sample(range(4, 10) if level == 'hard' else range(3, 9), 2), {'easy': 3, 'standard': 4, 'hard': 5}[level], 3 if level == 'easy' or arithmetic == 'by-hand' else 4)"
  query: random_text(vocabulary, 2)
needs:
  - that: alpha >= 0 and len(classes) > 1 and data.attributes
    else: The table needs a column of texts and then a column with at least two classes, and alpha cannot be negative.
  - that: 0 < len(vocabulary) <= 100 and kept
    else: Every word of the vocabulary is a factor, so the texts may have at most 100 different words. The query needs one of them.
  - {that: unseen == 'drop', else: "A word outside the vocabulary is no attribute of this model, so it can only be dropped."}
  - {that: any(score), else: "Every class scores 0, because each has a factor of 0. Set alpha to 1 to smooth the counts."}
balance: prediction == argmax(texts, 'first')
question: |
  {{ story.intro }} {% if len(data.attributes) > 1 %}Use only the column *{{ column }}*.{% endif %}

  {{ data }}

  Use Bernoulli Naive Bayes to classify the new {{ story.text }} $d$: “{{ query }}”.

  The vocabulary is {{ join(vocabulary, last=' and ') }}. Each of these words is an attribute with two values, present
  and absent. {% if unknown %}{{ unseen_rule }} {% endif %}{% if alpha %}Smooth the likelihoods by adding $\alpha = {{ alpha }}$ to the count of each value. {% endif %}{{ prior_rule }}
  The *score* of a class $c$ is $P(c)\,P(d \mid c)$.
hint: Count texts, not occurrences. Every word of the vocabulary gives a factor, whether or not the new text has it.
steps:
  having: {for: c in classes, formula: "tally(flatten(unique(words(text)) for text in rows[c][column]), vocabulary)"}
  options: {for: c in classes, formula: 2}
  conditional:
    for: c in classes, w in vocabulary
    say: Of the $n = {{ texts[c] }}$ examples of *{{ c }}*, count those that have the word. A repeat within one of them adds nothing.
    symbol: P({{ w }} \text{ present} \mid {{ c }})
    rule: '{% if alpha %}\frac{\text{count} + \alpha}{n + 2\alpha}{% else %}\frac{\text{count}}{n}{% endif %}'
    formula: smoothed(having[c][w], texts[c], alpha, options[c])
  score:
    for: c in classes
    say: Multiply the prior by one factor for each word of the vocabulary, in order. It is the probability of being present if $d$ has the word ({{ join(keys(kept)) }}), and 1 minus that if not.
    symbol: P({{ c }})\,P(d \mid {{ c }})
    formula: prior[c] * prod(conditional[c][w] if w in kept else 1 - conditional[c][w] for w in vocabulary)
parts:
  - {for: c in classes, ask: "Find $P({{ asked }} \\text{ present} \\mid {{ c }})$.", answer: "conditional[c][asked]", trivial: true}
  - {for: c in classes, ask: "Find the score of the class *{{ c }}*.", answer: "score[c]", marks: 4}
  - {when: level == 'hard', ask: "Find the posterior $P({{ classes[-1] }} \\mid d)$.", answer: "posterior[classes[-1]]"}
  - {ask: Which class is predicted?, answer: prediction, choices: classes, hint: Compare the scores.}
traps:
  absent-words-ignored: {score: "prior[c] * prod(conditional[c][w] for w in kept)", when: len(kept) < len(vocabulary)}
  occurrences-for-presence: {having: "{w: get(counts[c], w, 0) for w in vocabulary}"}
  vocabulary-for-two: {options: len(vocabulary), when: alpha and len(vocabulary) != 2}
  not-smoothed: {alpha: 0, when: alpha}
  prior-dropped: {score: "prod(conditional[c][w] if w in kept else 1 - conditional[c][w] for w in vocabulary)"}
