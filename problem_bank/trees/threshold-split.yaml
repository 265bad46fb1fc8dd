title: A threshold on a numeric attribute
stories: thresholds
settings:
  level: [standard, easy, hard]
  measure: [gini, entropy]
  point: [midpoint, observed]
  candidates: [boundaries, all]
  arithmetic: [calculator, by-hand]
draw:
  data: "alternating_table(story, {'easy': 7, 'standard': 9, 'hard': 11}[level] + (0..4), 2..5 if level == 'easy' else 2..6)"
  attribute: ([a for a in data.attributes if is_numeric(data, a)] + [''])[0]
needs:
  - that: attribute in data.attributes and is_numeric(data, attribute)
    else: The table needs a numeric attribute. To choose among several, set `attribute` to its name.
  - {that: len(cuts) > 0, else: "There is nothing to split. It takes two different values of {{ attribute }}, and two classes."}
fair: {one threshold is best: 'count([x == min(left) for x in values(left)]) == 1'}
functions:
  sides(t): either_side(data, attribute, t)
  left_by(t): sum(total(side) / n * impurity(side, measure) for side in sides(t) if any(side))
question: |
  {{ story.intro }}

  {{ data }}

  A decision tree for *{{ data.target }}* will test ${{ attribute }} \le t$. A candidate for $t$ lies
  {{ 'midway between' if point == 'midpoint' else 'at the lower of' }} two values that are neighbours in order of
  size{% if candidates == 'boundaries' %}. Skip any such pair whose rows all have the same class{% endif %}. Judge a split by the
  {{ impurity_name(measure) }}{% if measure == 'entropy' %} (in bits){% endif %} of its two sides, weighted by size. Give thresholds exactly.
  {% if none in data[attribute] %}Leave out the rows where {{ attribute }} is missing (?).{% endif %}
hint: Put the rows in order first. Then count the classes on each side of a threshold.
steps:
  n: len(known(data[attribute]))
  at: groups(data, attribute)
  ordered: sorted(keys(at))
  cuts: >-
    [result((a + b) / 2) if point == 'midpoint' else a for a, b in zip(ordered[:-1], ordered[1:])
    if candidates == 'all' or len(unique(at[a].labels + at[b].labels)) > 1]
  how_many:
    say: |
      Sort the values, with their classes. The best threshold always lies where the class changes.

      {{ grid([attribute, data.target], [[x, join(at[x].labels)] for x in ordered], false) }}

      Go {{ 'midway between' if point == 'midpoint' else 'to the lower of' }} the neighbours{% if candidates == 'boundaries' %} wherever the class changes{% endif %}. That gives {{ join(cuts, last=' and ') }}.
    formula: len(cuts)
  lowest: {say: "The lowest of the candidates is {{ lowest }}.", formula: min(cuts)}
  lowest_impurity:
    say: The rows up to {{ lowest }} hold {{ class_list(sides(lowest)[0]) }}. Those above it hold {{ class_list(sides(lowest)[1]) }}.
    symbol: \text{impurity}({{ lowest }})
    formula: left_by(lowest)
  left:
    for: t in cuts
    say: At {{ t }}, the low side has {{ class_list(sides(t)[0]) }}, and the high side has {{ class_list(sides(t)[1]) }}.
    symbol: \text{impurity}({{ t }})
    formula: left_by(t)
  best:
    say: |
      The best threshold leaves the least impurity, so it is **{{ best }}**{% if count([x == min(left) for x in values(left)]) > 1 %}, the lowest of those that tie{% endif %}.

      {{ plot([points(keys(left), values(left))], 'The impurity at each candidate threshold.', attribute, impurity_name(measure)) }}
    formula: argmin(left, 'first')
  best_impurity: {symbol: "\\text{impurity}({{ best }})", formula: result(left_by(best))}
parts:
  - {ask: How many candidates are there?, answer: how_many, marks: 0.5}
  - {ask: Find the lowest candidate., answer: lowest, kind: number, tolerance: 0}
  - {ask: Find the impurity of the split at that candidate., answer: lowest_impurity, kind: number}
  - {ask: "Find the best threshold. If several tie, give the lowest.", answer: best, kind: number, tolerance: 0, marks: 3}
  - {ask: Find the impurity of the best split., answer: best_impurity, kind: number, marks: 2}
traps:
  unsorted-values: {ordered: keys(at)}
  other-split-point: {point: "'observed' if point == 'midpoint' else 'midpoint'"}
  children-unweighted:
    lowest_impurity: mean([impurity(side, measure) for side in sides(lowest)])
    left: mean([impurity(side, measure) for side in sides(t)])
    best_impurity: left[best]
  highest-impurity-chosen: {best: "argmax(left, 'first')"}
