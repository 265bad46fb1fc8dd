title: The 1R classifier
like: patterns/splits
facts: {measure: error}
draw:
  data: table_to_split(story, 9..13 if level == 'easy' or arithmetic == 'by-hand' else 13..23, width, measure, 0, 0.06)
  query: "{a: pick(data[a]) for a in attributes}"
fair:
  one rule is best: count([e == min(error) for e in values(error)]) == 1
  the best rule has no tied classes: all(count(n, max(n)) == 1 for n in values(counts[best]))
balance: prediction == argmax(class_counts, 'first')
question: |
  {{ story.intro }}

  {{ data }}

  1R makes a rule for each attribute, in which each value predicts the class of *{{ data.target }}* that is most frequent in its rows. It keeps
  the rule with the lowest error rate on the table. A tie goes to the class or attribute that comes first in the table. {{ split_notes(data, attributes, cuts) }}
hint: For each value of the attribute, find the majority class. Every other row with that value is an error.
steps:
  error:
    for: a in attributes
    say: |
      Each value of *{{ a }}* predicts its majority class, and is wrong on its other rows.

      {{ grid([a] + [f'{data.target}: {c}' for c in data.classes] + ['predicts', 'errors'], [[v] + values(n) + [argmax(n, 'first'), total(n) - max(n)] for v, n in items(counts[a])]) }}
    symbol: \text{error}({{ a }})
    formula: sum(result(total(n) - max(n)) for n in values(counts[a])) / len(data)
  best:
    say: |
      The rule on **{{ best }}** has the lowest error rate. It is a decision tree with one test.

      {% if len(rule) <= 8 %}{{ tree_diagram({'test': best, 'branches': rule}) }}{% endif %}
    formula: argmin(error, 'first')
  rule: "{v: argmax(n, 'first') for v, n in items(counts[best])}"
  case: as_row(data, query)
  branch: branch_of(case, best, cuts)
  prediction:
    say: >-
      The rule looks only at *{{ best }}*, and the new {{ story.row }} takes the branch *{{ branch }}*. {% if branch not in rule %}No row has that value, so the
      majority of the whole table is used. {% endif %}It predicts {{ data.target }} = **{{ prediction }}**.
    formula: get(rule, branch, argmax(class_counts, 'first'))
parts:
  - {for: a in attributes, ask: "Find the error rate of the rule on *{{ a }}*.", answer: "error[a]", kind: number}
  - {ask: Which attribute does 1R choose?, answer: best, choices: attributes}
  - {ask: "What does its rule predict for a new {{ story.row }} with {{ case }}?", answer: prediction, choices: data.classes}
traps:
  right-for-wrong: {error: "sum(max(n) for n in values(counts[a])) / len(data)"}
  children-unweighted: {error: "mean([1 - max(n) / total(n) for n in values(counts[a])])"}
  highest-impurity-chosen: {best: "argmax(error, 'first')"}
