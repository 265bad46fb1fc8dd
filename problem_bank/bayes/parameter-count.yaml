# Set `sizes` (each attribute's number of values) and `classes`, or give `data` to count them from.
title: Counting parameters, with and without the naive assumption
stories: schemas
settings:
  level: [standard, easy, hard]
  class_prior: [counted, omitted]
  arithmetic: [calculator, by-hand]
draw:
  data: none
  sizes: >-
    {a: len(unique(data[a])) for a in observed_columns(data)[:-1]} if data != none else
    {a: between(story.attributes[a][0], story.attributes[a][1]) for a in sample(story.attributes, 3 if level == 'easy' or arithmetic == 'by-hand' else 4..6)}
  classes: len(data.classes) if data != none else 2..5
  examples: len(data) if data != none else 20..200 by 10
  measured: 2..6
needs:
  - that: len(sizes) > 0 and classes > 1 and all(v == floor(v) and v > 0 for v in values(sizes) + [classes, examples])
    else: Give at least one attribute and two classes. Numbers of values, classes and examples are whole and above 0.
fair:
  the examples are too few: level == 'easy' or examples < cells / 2
question: |
  {{ story.task }} one of {{ classes }} {{ story.classes }}, from these nominal attributes.

  {{ grid(['attribute', 'number of values'], items(sizes)) }}

  Count only *free* parameters: leave out any probability that is fixed by the others.
  {% if class_prior == 'counted' %}Include the class prior.{% else %}Do not count the class prior.{% endif %}
hint: List the distributions that each model must store, and the number of outcomes of each. What do you know about their sums?
steps:
  fixed: 1
  cells: {say: "Each attribute can take any of its values, whatever the others are, so the numbers multiply.", symbol: M, formula: prod(sizes)}
  full:
    say: >-
      Each class needs a distribution over all $M$ combinations. A distribution adds up to 1, so its last probability is not free.
      {% if class_prior == 'counted' %}The prior is one more distribution, over the classes.{% endif %}
    symbol: \text{full model}
    formula: with_prior(classes * (cells - fixed))
  per_class: {say: "In each class, Naive Bayes needs one small distribution for each attribute. One over $v$ values has $v - 1$ free parameters.", symbol: '\text{each class}', formula: sum(v - fixed for v in values(sizes))}
  naive:
    say: Multiply by the number of classes{% if class_prior == 'counted' %}, and add the prior{% endif %}.
    symbol: \text{Naive Bayes}
    formula: with_prior(classes * per_class)
    then: A further attribute *multiplies* the size of the full model, but only *adds* to this one.
  covered:
    say: At best, each example shows a new combination. The full model has no data for the rest, which is the curse of dimensionality.
    symbol: \text{share seen}
    formula: min(examples, cells) / cells
  mixed: {say: "Each Gaussian has a mean and a variance, and both are free.", symbol: '\text{with Gaussians}', formula: naive + classes * measured * 2}
functions:
  with_prior(n): n + (classes - fixed) if class_prior == 'counted' else n
parts:
  - {ask: How many combinations of attribute values are there?, answer: cells}
  - {ask: "How many free parameters does the full model have? It assumes no independence between the attributes.", answer: full, marks: 2}
  - {ask: How many free parameters does Naive Bayes have?, answer: naive, marks: 2}
  - {when: level != 'easy', ask: "There are {{ examples }} training examples. At most what fraction of the combinations can occur among them?", answer: covered}
  - {when: level == 'hard', ask: "Naive Bayes gains {{ measured }} numeric attributes, each with its own Gaussian in each class. How many free parameters does it have now?", answer: mixed, marks: 2}
traps:
  sum-to-one-forgotten: {fixed: 0}
  sum-for-product: {cells: sum(sizes)}
  one-table-for-all-classes: {full: with_prior(cells - fixed), naive: with_prior(per_class)}
  other-prior-count: {class_prior: "'omitted' if class_prior == 'counted' else 'counted'"}
