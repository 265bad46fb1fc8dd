# What the Naive Bayes problems on a table of attributes share: the counts, priors and decision.
stories: tables
settings:
  level: [standard, easy, hard]
  alpha: 0
  priors: [unsmoothed, smoothed]
  arithmetic: [calculator, by-hand]
needs:
  - that: alpha >= 0 and len(classes) > 1 and case
    else: The table needs at least two classes, the query needs a value, and alpha cannot be negative.
  - that: alpha or all(seen[c][a] for c in classes for a in case)
    else: Some class has only missing values for an attribute of the query. Leave that attribute out, or set alpha to 1.
  - that: any(score)
    else: >-
      Every class scores 0, because each has never been seen with some value of the query, so the posterior is 0/0.
      {% for a in novel %}No row has {{ a }} = {{ case[a] }}. {% endfor %}Set
      alpha to 1 to smooth the counts, or use naive-bayes/gaussian for measurements.
steps:
  classes: data.classes
  case: as_row(data, query)
  counted: keys(case)
  rows: groups(data, data.target)
  hits: {for: "c in classes, a in counted", formula: "count(rows[c][a], case[a])"}
  seen: {for: "c in classes, a in counted", formula: "len(known(rows[c][a]))"}
  novel: "[a for a in counted if case[a] not in data[a]]"
  options: {for: a in counted, formula: "len(unique(data[a])) + (1 if a in novel else 0)"}
  gaps: any(none in data[a] for a in case)
  rules: >-
    prose(join([sentence for sentence, applies in [
    ['Use no smoothing.', not alpha and priors == 'unsmoothed'],
    ['A value of $E$ that no row has is one more value of its attribute.', alpha and novel],
    ['Do not smooth the priors.', alpha and priors == 'unsmoothed'],
    ['Smooth the priors by adding 1 to the count of each class.', priors == 'smoothed'],
    ['Leave a missing value (?) out of the estimates for its attribute.', gaps],
    ['Skip any attribute that $E$ lacks.', len(case) < len(data.attributes)]] if applies], ' '))
  conditional:
    for: c in classes, a in counted
    say: >-
      Among the {{ len(rows[c]) }} rows with {{ data.target }} = {{ c }}, count those that match the new {{ story.row }}, one attribute at a time.
      {% if gaps %}A row marked ? for an attribute is left out of both its counts.{% endif %}
      {% if alpha %}Add $\alpha$ to the count, and $\alpha$ for each of the attribute's values to the total.{% endif %}
    symbol: P({{ a }} = {{ case[a] }} \mid {{ c }})
    formula: smoothed(hits[c][a], seen[c][a], alpha, options[a])
  prior:
    for: c in classes
    say: The prior of a class is its share of all {{ len(data) }} rows{% if priors == 'smoothed' %}, with 1 added to each class{% endif %}.
    symbol: P({{ c }})
    formula: smoothed(len(rows[c]), len(data), 1 if priors == 'smoothed' else 0, len(classes))
  factors: {for: c in classes, formula: "values(conditional[c])"}
  likelihood: {for: c in classes, formula: "prod(factors[c])"}
  score:
    for: c in classes
    say: Naive Bayes takes the attributes to be independent given the class, so the factors multiply.
    symbol: P(E \mid {{ c }})\,P({{ c }})
    formula: prod(factors[c]) * prior[c]
  posterior:
    for: c in classes
    say: The scores add up to $P(E)$. Dividing by that sum turns a score into a probability.
    symbol: P({{ c }} \mid E)
    rule: \frac{P(E \mid {{ c }})\,P({{ c }})}{P(E)}
    formula: score[c] / sum(score)
  prediction:
    say: The highest score wins, so the prediction is {{ data.target }} = **{{ prediction }}**.
    formula: argmax(score)
