# What the Naive Bayes problems on texts share: the multinomial model, trained on a text,class table.
stories: labelled-texts
settings:
  level: [standard, easy, hard]
  alpha: 1
  priors: [unsmoothed, smoothed]
  unseen: [drop, smooth]
  arithmetic: [calculator, by-hand]
needs:
  - that: alpha >= 0 and len(classes) > 1 and data.attributes
    else: The table needs a column of texts and then a column with at least two classes, and alpha cannot be negative.
  - {that: all(size), else: Some class has no words at all. Give each class a text.}
  - {that: kept, else: No word of the query is in the vocabulary. Give a query that shares a word with the training texts.}
  - that: any(score)
    else: >-
      Every class scores 0, so none can be chosen. Each has never been seen with some word of the query (set alpha to 1
      to smooth the counts), or the product is too small to hold (shorten the query).
steps:
  classes: data.classes
  column: "sorted({a: len(words(data[a])) for a in data.attributes})[-1]"
  rows: groups(data, data.target)
  texts: {for: c in classes, formula: "len(rows[c])"}
  counts: {for: c in classes, formula: "tally(words(rows[c][column]))"}
  message: words(query)
  size: {for: c in classes, formula: "total(counts[c])"}
  vocabulary: unique(flatten(keys(counts[c]) for c in classes))
  unknown: "[w for w in unique(message) if w not in vocabulary]"
  kept: tally([w for w in message if unseen == 'smooth' or w not in unknown])
  asked: "sorted({w: kept[w] if w in vocabulary else 0 for w in kept})[-1]"
  options: {for: c in classes, formula: vocabulary_size}
  prior_rule: "'Smooth the priors by adding 1 to the count of each class.' if priors == 'smoothed' else 'Do not smooth the priors.' if alpha else 'Use no smoothing.'"
  unseen_rule: >-
    'Drop any word that is outside the vocabulary.' if unseen == 'drop' else
    'Give a word outside the vocabulary a count of 0 in each class, without adding it to the vocabulary.'
  vocabulary_size:
    say: "All the classes share one vocabulary $V$: {{ join(vocabulary) }}."
    symbol: "|V|"
    formula: len(vocabulary)
  prior:
    for: c in classes
    say: The prior is a class's share of the {{ total(texts) }} training examples, however long each is{% if priors == 'smoothed' %}, with 1 added to each class{% endif %}.
    symbol: P({{ c }})
    formula: smoothed(texts[c], total(texts), 1 if priors == 'smoothed' else 0, len(classes))
  conditional:
    for: c in classes, w in kept
    say: Taken together as one long text, the class *{{ c }}* has $N = {{ size[c] }}$ words. Count every occurrence in it.
    symbol: P({{ w }} \mid {{ c }})
    rule: '{% if alpha %}\frac{\text{count} + \alpha}{N + \alpha |V|}{% else %}\frac{\text{count}}{N}{% endif %}'
    formula: smoothed(get(counts[c], w, 0), size[c], alpha, options[c])
  score:
    for: c in classes
    say: >-
      Multiply the prior by one factor for each word of $d$, repeats included.
      {% if unknown and unseen == 'drop' %}Drop what is outside the vocabulary: *{{ join(unknown) }}*.{% endif %}
    symbol: P({{ c }})\,P(d \mid {{ c }})
    formula: prior[c] * repeated_product(conditional[c], kept)
  posterior:
    for: c in classes
    say: Dividing by the sum of the scores turns a score into a probability.
    symbol: P({{ c }} \mid d)
    formula: score[c] / sum(score)
  prediction:
    say: The highest score wins, so the prediction is **{{ prediction }}**.
    formula: argmax(score)
