title: Demo sheet
course: A simulated class
problems:
  - bayes/diagnostic-test
  - naive-bayes/categorical
  - evaluation/confusion-matrix
  - use: trees/information-gain
    level: easy
  - title: Choosing a metric
    ask: Why can accuracy mislead when one class is rare, and what would you report instead?
    marks: 3
    rubric:
      - {text: Says that always predicting the common class scores well, marks: 2}
      - {text: 'Names a better metric, such as recall or $F_1$', marks: 1}
