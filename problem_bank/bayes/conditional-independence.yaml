# `data` holds one row for each case, or has a column named `count`. `pair` names the two attributes.
title: Independence, given the class and overall
stories: pairs
settings: {arithmetic: [calculator, by-hand]}
draw:
  verdicts: "[chance(0.5), chance(0.5)]"  # Neither says anything about the other.
  data: random_pair(story, verdicts[0], verdicts[1])
  pair: without(observed_columns(data), 'count')[:-1][:2]
  group: pick(counts)
needs:
  - that: group in counts
    else: "Set group to one of the classes: {{ join(keys(counts)) }}."
balance: conditional
functions:
  margins(t, n): sum(t[x]) / n * (sum(t[a][y] for a in t) / n)
  checked(name, t, n): "[[name, a, b, decimal(t[a][b] / n), decimal(total(t[a]) * column_totals(t)[b] / n^2)] for a in t for b in t[a] if not binary or [a, b] == [x, y]]"
question: |
  {{ story.intro }} The classes are {{ join(keys(counts), last=' and ') }}.

  {{ grid(pair + keys(counts), [[a, b] + [counts[c][a][b] for c in counts] for a in pooled for b in pooled[a]], false) }}

  Take the relative frequencies as exact probabilities. Let $X$ be the event “{{ pair[0] }} = {{ x }}”, and $Y$ the event “{{ pair[1] }} = {{ y }}”.
hint: Independence means that a joint probability equals a product. Decide first which cases the probabilities are shares of.
steps:
  counts: pair_counts(data, pair)
  pooled: "{a: {b: total(counts[c][a][b] for c in counts) for b in row} for a, row in items(counts[group])}"
  size: "{c: total(column_totals(counts[c])) for c in counts}"
  x: keys(pooled)[0]
  y: keys(pooled[x])[0]
  binary: len(pooled) == 2 and len(pooled[x]) == 2
  joint_within:
    say: Given the class, only its {{ size[group] }} cases count.
    symbol: P(X, Y \mid {{ group }})
    formula: counts[group][x][y] / size[group]
  product_within:
    say: For each event alone, add up the cases of this class in which it holds. Naive Bayes uses this product in place of the joint probability.
    symbol: P(X \mid {{ group }})\,P(Y \mid {{ group }})
    formula: margins(counts[group], size[group])
  conditional:
    formula: all(independent(counts[c]) for c in counts)
    say: |
      The joint probability must equal the product in *every* class. {% if binary %}With two values each, one pair of values settles a class.{% endif %}

      {{ grid(['class'] + pair + ['joint', 'product'], flatten(checked(c, counts[c], size[c]) for c in counts)) }}
    then: "{% if conditional %}They agree throughout, so the Naive Bayes assumption holds.{% else %}They do not always agree, so the Naive Bayes assumption fails.{% endif %}"
  joint: {say: Now pool the classes., symbol: "P(X, Y)", formula: "sum(counts[c][x][y] for c in counts) / total(size)"}
  product: {say: "Add up the rows in which each event holds, with the classes pooled.", symbol: 'P(X)\,P(Y)', formula: "margins(pooled, total(size))"}
  overall:
    formula: independent(pooled)
    say: >-
      Over all the cases, the joint probability {% if overall %}equals{% else %}differs from{% endif %} the product{% if not binary %} for {{ 'every' if overall else 'some' }} pair of values{% endif %}.
      {% if conditional and not overall %}Both attributes depend on the class, so while the class is unknown, each is evidence about the other.
      {% else %}Neither kind of independence implies the other, so each needs its own check.{% endif %}
parts:
  - {ask: "Find $P(X, Y \\mid {{ group }})$.", answer: joint_within}
  - {ask: "Find $P(X \\mid {{ group }})\\,P(Y \\mid {{ group }})$.", answer: product_within}
  - {ask: "Are *{{ pair[0] }}* and *{{ pair[1] }}* conditionally independent given the class?", answer: conditional}
  - {ask: "Find $P(X, Y)$.", answer: joint, marks: 2}
  - {ask: 'Find $P(X)\,P(Y)$.', answer: product, marks: 2}
  - {ask: "Are *{{ pair[0] }}* and *{{ pair[1] }}* independent when the class is not known?", answer: overall}
traps:
  independence-kinds-confused: {conditional: right(overall), overall: right(conditional), when: conditional != overall}
  one-class-checked: {conditional: "independent(counts[group])", when: "independent(counts[group]) and not conditional and not overall"}
  joint-for-conditional: {joint_within: "counts[group][x][y] / total(size)", product_within: "margins(counts[group], total(size))"}
  condition-reversed: {joint_within: "counts[group][x][y] / pooled[x][y]"}
