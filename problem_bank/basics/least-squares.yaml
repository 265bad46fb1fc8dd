title: A least-squares line
stories: trends
facts:
  # Deviations from the mean of x whose squares add up to 10, 20, 40 or 50, so that the slope is a short decimal.
  spreads:
    easy: [[-2, -1, 1, 2], [-3, -1, 1, 3]]
    standard: [[-2, -1, 0, 1, 2], [-3, -1, 0, 1, 3], [-4, -2, 0, 2, 4], [-5, -1, 1, 2, 3], [-3, -2, -1, 1, 5], [-4, -3, 0, 3, 4]]
    hard: [[-4, -2, -1, 1, 3, 3], [-5, -2, 0, 1, 2, 4], [-4, -2, -1, 0, 2, 5]]
settings:
  level: [standard, easy, hard]
  error: [sum, mean]
  arithmetic: [calculator, by-hand]
draw:
  data: trend_table(story, pick(spreads[level]))
  predictor: ([a for a in without_names(data).attributes if is_numeric(data, a)] + [none])[0]
  query: pick([x for x in [n / 2 for n in range(2 * floor(min(xs)) - 2, 2 * floor(min(xs)) + 24)] if x not in xs and 0 < x <= max(xs) + 2] or [max(xs) + 1]) if usable else 0
needs:
  - {that: usable, else: "The last column must hold numbers, and the predictor must be another column of numbers with at least two different values."}
  - {that: level != 'hard' or len(unique(ys)) > 1, else: "Every y is the same, so R² is 0/0. Use the standard level."}
fair:
  the slope has one decimal place: round(slope, 1) == slope
question: |
  {{ story.intro }} Fit the line $\hat{y} = a + b x$ by least squares, where $x$ is *{{ predictor }}* and $y$ is *{{ data.target }}*.

  {{ from_rows([predictor, data.target], zip(xs, ys)) }}

  {{ plot([points(xs, ys)], 'The rows of the table as points.', predictor, data.target) }}
hint: Subtract the means from $x$ and $y$ first. The line always passes through the point of the two means.
steps:
  usable: predictor in data.attributes and is_numeric(data, predictor) and is_numeric(data, data.target) and len(unique(xs)) > 1
  xs: known(data[predictor])
  ys: "[y for x, y in zip(data[predictor], data.labels) if x != none]"
  mean_x: {say: Start with the two means., symbol: '\bar{x}', formula: mean(xs)}
  mean_y: {symbol: '\bar{y}', formula: mean(ys)}
  sxy:
    say: Measure each value from its mean. The slope compares how $x$ and $y$ vary together with how $x$ varies alone.
    symbol: S_{xy}
    rule: \sum (x - \bar{x})(y - \bar{y})
    formula: sum(result(x - mean_x) * result(y - mean_y) for x, y in zip(xs, ys))
  sxx: {symbol: 'S_{xx}', rule: '\sum (x - \bar{x})^2', formula: "sum(result(x - mean_x)^2 for x in xs)"}
  syy: {say: Compare the squared error of the line with that of always predicting the mean., symbol: 'S_{yy}', rule: '\sum (y - \bar{y})^2', formula: "sum(result(y - mean_y)^2 for y in ys)"}
  slope: {symbol: b, rule: '\frac{S_{xy}}{S_{xx}}', formula: sxy / sxx}
  intercept: {say: The line passes through the point of the means., symbol: a, rule: '\bar{y} - b \bar{x}', formula: mean_y - slope * mean_x}
  forecast: {say: Put the new value into the line., symbol: '\hat{y}', rule: a + b x, formula: intercept + slope * query}
  residual: {for: i in range(len(xs)), say: A residual is the observed value minus the line's., symbol: "e_{{{ i + 1 }}}", formula: "ys[i] - (intercept + slope * xs[i])"}
  squared_error: {say: "Square the residuals, so that they cannot cancel.", symbol: "\\text{{{ tex('SSE' if error == 'sum' else 'MSE') }}}", formula: "combined([e^2 for e in values(residual)], error)"}
  r2: {symbol: R^2, rule: '1 - \frac{\sum e^2}{S_{yy}}', formula: "1 - (squared_error if error == 'sum' else len(xs) * squared_error) / syy"}
parts:
  - {ask: Find the slope $b$., answer: slope, marks: 2}
  - ask: Find the intercept $a$.
    answer: intercept
    solution: "{{ plot([points(xs, ys), boundary(slope, -1, intercept, 'least squares')], 'The points and the fitted line.', predictor, data.target) }}"
  - {ask: "Predict *{{ data.target }}* where *{{ predictor }}* is {{ query }}.", answer: forecast}
  - {when: level != 'easy', ask: "Find the {{ 'sum' if error == 'sum' else 'mean' }} of the squared residuals.", answer: squared_error, marks: 2}
  - {when: level == 'hard', ask: Find $R^2$., answer: r2}
traps:
  axes-exchanged: {slope: sxy / syy}
  means-not-subtracted: {slope: "dot(xs, ys) / dot(xs, xs)"}
  intercept-sign: {intercept: mean_y + slope * mean_x}
  residuals-not-squared: {squared_error: "combined([abs(e) for e in values(residual)], error)", when: level != 'easy'}
  sum-or-mean-swapped: {error: "'mean' if error == 'sum' else 'sum'", when: level != 'easy'}
