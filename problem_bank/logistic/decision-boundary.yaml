title: The decision boundary of logistic regression
stories: predictors
facts:
  reasons:
    unbounded: Its outputs can be negative or above one.
    overshoot: A very large score for a positive example counts as an error.
    probability: Its outputs always lie between zero and one.
    diverges: With no penalty, its weights grow without limit on separable data.
    linear: Its boundary is a straight line in the plane of the features.
    convex: Its loss is a convex function of the weights.
    straight: Its boundary can curve around a group of examples.
    symmetric: It can be fitted only when the two classes are equally common.
  groups:
    least squares but not logistic regression: [unbounded, overshoot]
    logistic regression but not least squares: [probability, diverges]
    both methods: [linear, convex]
    neither method: [straight, symmetric]
settings: {threshold: 0.5, at_threshold: [positive, negative]}
draw:
  w: "[sign * size for sign, size in zip(feature_signs(story, 2), [0.2..2.0 by 0.2, pick([0.4, 0.5, 0.8, 2])])]"
  b: bias_near(0, w[:2], [2..5, 2..5])
  queries: scattered([[4, 4], [4, 4], [4, 4], [4, 4]], 2.5)
  # One statement of each group is listed, so every option is the answer equally often.
  order: shuffled([pick(group) for group in values(groups)])
  methods: pick(keys(groups))
needs:
  - {that: "len(w) == 2 and w[1] != 0", else: "Set w to two weights. The second cannot be 0, or the boundary has no slope."}
  - {that: 0 < threshold < 1 and 0 < len(queries) <= 8 and all(len(q) == 2 for q in queries), else: "The threshold must lie between 0 and 1, and queries must be 1 to 8 pairs, such as [[1, 2], [4, 3]]."}
fair: {both classes occur: 0 < len(positives) < len(spots), no point is on the line: all(abs(score - cut) > 0.05 for score in values(z))}
question: |
  {{ story.intro }} With $x_1$ for *{{ axes[0] }}* and $x_2$ for *{{ axes[1] }}*, its logistic regression model is

  $$P({{ story.positive }} \mid x) = \sigma({{ linear(w, ['x_1', 'x_2'], b) }}).$$

  It predicts *{{ story.positive }}* if that probability is {{ 'at least' if at_threshold == 'positive' else 'above' }} {{ threshold }}.
  Write the decision boundary as $x_2 = m x_1 + c$.
hint: Which score does the sigmoid turn into the threshold? Set the score equal to that, and solve for $x_2$.
steps:
  axes: feature_names(story, 2)
  spots: "{['P', 'Q', 'R', 'S', 'T', 'U', 'V', 'W'][i]: q for i, q in items(queries)}"
  cut:
    say: On the boundary the probability equals the threshold $t$. Undoing the sigmoid gives the score $z_0$ there.
    symbol: z_0
    rule: \ln \frac{t}{1 - t}
    formula: ln(threshold / (1 - threshold))
  slope: {say: "On the boundary the score $w_1 x_1 + w_2 x_2 + b$ has one fixed value, $z_0$. Solving for $x_2$ gives the line.", symbol: m, rule: '-\frac{w_1}{w_2}', formula: "-w[0] / w[1]"}
  intercept: {say: The line meets the $x_2$ axis where $x_1 = 0$., symbol: c, rule: '\frac{z_0 - b}{w_2}', formula: "(cut - b) / w[1]"}
  z: {for: n in spots, say: "A point is classified as *{{ story.positive }}* if its score is {{ 'at least' if at_threshold == 'positive' else 'above' }} $z_0$.", symbol: "z({{ n }})", formula: "dot(w, spots[n]) + b"}
  positives: "[n for n in spots if (z[n] >= cut if at_threshold == 'positive' else z[n] > cut)]"
  reason: {say: "Least squares fits a line, which can output 3 for the target 1, and squared error punishes that though the class is right. The sigmoid levels off below 1, so larger weights always lower the log loss on separable data. Both methods have a straight boundary and a convex loss, and can be fitted to classes of any sizes.", formula: "[key for key in order if key in groups[methods]][0]"}
parts:
  - {ask: Find the slope $m$., answer: slope}
  - {ask: Find the intercept $c$., answer: intercept, marks: 2}
  - ask: "Which of these points $(x_1, x_2)$ are classified as *{{ story.positive }}*? {% for n in spots %}{{ n }} = ${{ vector(spots[n]) }}${{ '.' if n == keys(spots)[-1] else ', ' }}{% endfor %}"
    answer: positives
    choices: keys(spots)
    marks: 2
    solution: >-
      {{ plot([named_points(spots, names, label) for label, names in [[story.positive, positives], [story.negative, [n for n in spots if n not in positives]]] if names]
      + [boundary(w[0], w[1], b - cut, 'boundary')], 'The boundary, with the points of each predicted class on its own side.', axes[0], axes[1], axis_range(spots, 0), axis_range(spots, 1)) }}
  - ask: Suppose that least-squares linear regression is fitted to the labels 0 and 1 instead. Which statement is true of *{{ methods }}*?
    answer: reason
    options: "{key: reasons[key] for key in order}"
    mistakes: "{'straight': 'sigmoid-bends-boundary'} if 'straight' in order and 'diverges' in groups[methods] else {}"
traps:
  boundary-at-half: {cut: threshold}
  sign-kept-across: {slope: "w[0] / w[1]", intercept: "(cut + b) / w[1]"}
  slope-inverted: {slope: "-w[1] / w[0]", when: "abs(w[0]) != abs(w[1])"}
  above-taken-as-positive: {positives: "[n for n in spots if z[n] < cut]", when: "w[1] < 0"}
  sigmoid-bends-boundary: {}
