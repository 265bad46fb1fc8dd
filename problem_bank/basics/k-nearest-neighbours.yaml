title: k-nearest neighbours
stories: planes
facts: {middles: [[4, 4, 4], [5, 7, 6], [7, 5, 7]]}
settings:
  level: [standard, easy, hard]
  metric: [euclidean, manhattan]
  arithmetic: [calculator, by-hand]
draw:
  data: >-
    from_rows(story.axes[:size] + [story.target], [spot + [story.classes[c]] for kinds in [shuffled([i % size for i in range({'easy': 6, 'standard': 8, 'hard': 9}[level])])]
    for c, spot in zip(kinds, scattered([middles[c][:size] for c in kinds], 2.8))])
  query: "{a: round(mean(known(data[a]))) + (-1..1 if level == 'easy' or arithmetic == 'by-hand' else -1.5..1.5) if is_numeric(data, a) else pick(known(data[a])) for a in examples.attributes if known(data[a])}"
  k: min(len(data), pick([3, 3, 5]) if level != 'easy' else 3)
  # The two values of k agree on most tables, so most such draws are rejected.
  may_agree: chance(0.25)
needs:
  - {that: "len(case) > 0 and k in range(1, len(data) + 1)", else: "The query needs a value for some attribute, and k must be a whole number from 1 to {{ len(data) }}."}
  - {that: "all(none not in data[a] for a in case)", else: "A missing value has no distance. Fill it in, delete its row, or leave that attribute out of the query."}
fair:
  no tie decides: >-
    distance[ranked[0]] > 0 and all(distance[n] > distance[ranked[0]] + 0.05 for n in nearest if label[n] != closest)
    and all(distance[n] > distance[ranked[k - 1]] + 0.05 for n in ranked[k:k + 1]) and count(votes, max(votes)) == 1
  the two values of k often disagree: may_agree or prediction != closest
question: |
  {{ story.intro }}

  {{ grid([''] + examples.columns, [[n] + values(row[n]) for n in names]) }}

  {% if flat %}{{ plot(dots, 'The rows of the table as points, marked by class.', keys(case)[0], keys(case)[1]) }}{% endif %}

  Predict *{{ data.target }}* for a new {{ story.row }} with {{ case }}. Use {{ capital(metric) }} distance, without scaling.
  {% if not numeric %}Nominal values differ by 0 if they are the same, and otherwise by 1.{% endif %}
  At equal distances the earlier row is nearer, and a tied vote goes to the tied class with the nearest member.
hint: Find the distance to every row and rank them. Only the nearest $k$ vote, and each has one vote.
steps:
  size: 3 if level == 'hard' else 2
  examples: without_names(data)
  names: row_names(data)
  row: "{n: each for n, each in zip(names, examples)}"
  label: "{n: c for n, c in zip(names, data.labels)}"
  case: as_row(examples, query)
  measured: "[a for a in case if is_numeric(data, a)]"
  numeric: len(measured) == len(case)
  flat: numeric and len(case) == 2 and len(data) <= 26
  dots: "[named_points({n: [row[n][a] for a in case] for n in names}, [n for n in names if label[n] == c], c) for c in data.classes]"
  distance:
    for: n in names
    say: "{% if metric == 'euclidean' %}Square the difference in each attribute, add up, and take the root.{% else %}Add up the sizes of the differences in each attribute.{% endif %}"
    symbol: d({{ n }})
    formula: norm([row[n][a] - case[a] if a in measured else 0 if row[n][a] == case[a] else 1 for a in case], metric)
  ranked: sorted(distance)
  nearest: {formula: "ranked[:k]", say: "From nearest to farthest, the rows are {{ ranked }}."}
  votes: tally([label[n] for n in ranked if n in nearest])
  closest: {formula: "label[ranked[0]]", say: "The nearest row is {{ ranked[0] }}, whose class is **{{ closest }}**."}
  prediction: {formula: "argmax(votes, 'first')", say: "The votes are {{ votes }}, so the class is **{{ prediction }}**."}
parts:
  - {for: "n in names[:2]", ask: "Find the distance to row {{ n }}.", answer: "distance[n]", kind: number, trivial: true}
  - ask: Which {{ 'row is' if k == 1 else f'{k} rows are' }} nearest?
    answer: nearest
    choices: names
    marks: 2
    solution: "{% if flat %}{{ plot(dots + [points(values(case)[:1], values(case)[1:], f'new {story.row}')], 'The new point among the rows of the table.', keys(case)[0], keys(case)[1]) }}{% endif %}"
  - {ask: Which class is predicted with $k = 1$?, answer: closest, choices: data.classes, when: k > 1}
  - {ask: "Which class is predicted with $k = {{ k }}$?", answer: prediction, choices: data.classes}
traps:
  other-metric: {metric: "'manhattan' if metric == 'euclidean' else 'euclidean'"}
  root-dropped: {distance: "right(distance[n])^2", when: metric == 'euclidean'}
  differences-cancel: {distance: "abs(sum(row[n][a] - case[a] for a in case))", when: numeric and metric == 'manhattan'}
  nearest-decides-vote: {prediction: closest, when: prediction != closest}
