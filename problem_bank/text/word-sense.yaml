title: Choosing a word's sense from its context
like: patterns/naive-bayes-text
stories: word-senses
draw:
  data: >-
    random_texts(story, sample(range(2, 8 if level == 'standard' else 6), 3 if level == 'hard' else 2),
    5 if arithmetic == 'by-hand' else 7, 3 if level == 'easy' or arithmetic == 'by-hand' else 4, ['context', 'sense'], repeats=0)
  query: random_text(vocabulary, 2 if level == 'easy' or arithmetic == 'by-hand' else 3, get(story, 'strangers', []) if level == 'hard' else [], 1)
balance: prediction == baseline
question: |
  The table gives the sense of *{{ story.word }}* in {{ len(data) }} sentences, with the content words around it.
  {% if len(data.attributes) > 1 %}Use only the column *{{ column }}*.{% endif %}

  {{ data }}

  In a new sentence, the context $d$ is “{{ query }}”. Choose the sense with multinomial Naive Bayes.

  The vocabulary $V$ is all the context words in the table. {{ unseen_rule }}
  {% if alpha %}Smooth the likelihoods by adding $\alpha = {{ alpha }}$ to the count of each word. {% endif %}{{ prior_rule }}
  The *score* of a sense $s$ is $P(s)\,P(d \mid s)$, with no multinomial coefficient.
hint: Each sense is a class, and each context is a short text. Pool the contexts of a sense, and count words in the pool.
steps:
  baseline:
    say: The baseline ignores the context, and takes the sense with the most examples ({{ texts[baseline] }} of {{ len(data) }}).
    formula: argmax(texts)
  baseline_accuracy:
    say: It always chooses **{{ baseline }}**, so it is right on just those examples.
    symbol: \text{accuracy}
    formula: texts[baseline] / len(data)
parts:
  - {ask: Find the accuracy of the most-frequent-sense baseline on the table., answer: baseline_accuracy, marks: 0.5, hint: The baseline never looks at the context.}
  - {ask: "Find $P({{ asked }} \\mid {{ classes[0] }})$.", answer: "conditional[classes[0]][asked]", trivial: true}
  - {for: c in classes, ask: "Find the score of the sense *{{ c }}*.", answer: "score[c]", marks: 3, trivial: true}
  - ask: Which sense does Naive Bayes choose?
    answer: prediction
    choices: classes
    hint: Compare the scores.
    solution: "{% if prediction == baseline %}That agrees with the baseline.{% else %}The context words outweigh the prior, and overturn the baseline.{% endif %}"
traps:
  most-frequent-sense: {prediction: baseline, when: prediction != baseline}
  prior-dropped: {score: "repeated_product(conditional[c], kept)"}
  vocabulary-per-class: {options: "len(counts[c])", when: "alpha and any(len(counts[c]) < len(vocabulary) for c in classes)"}
  denominator-not-smoothed: {conditional: "(get(counts[c], w, 0) + alpha) / size[c]", when: alpha}
  other-unseen-convention: {unseen: "'smooth' if unseen == 'drop' else 'drop'", when: alpha and unknown}
