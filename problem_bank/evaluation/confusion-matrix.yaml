title: Metrics from a confusion matrix
stories: detectors
settings:
  rows: [actual, predicted]
  arithmetic: [calculator, by-hand]
draw:
  tp: 4..12 if arithmetic == 'by-hand' else 12..60
  # Precision and recall are drawn as percentages, far enough apart that F1 differs from their mean.
  errors: shuffled([max(1, tp * (100 - rate) // rate) for low in [30..70 if arithmetic == 'by-hand' else 20..72] for rate in [low, between(low + 18, 96)]])
  fp: errors[0]
  fn: errors[1]
  tn: (10..60 by 10 if arithmetic == 'by-hand' else 30..250 by 10) - (tp + fp + fn) % 10
needs:
  - {that: "all(c >= 0 and c % 1 == 0 for c in [tp, fp, fn, tn])", else: "Each count must be a whole number, 0 or more."}
  - {that: tp + fp > 0, else: "With tp and fp both 0, nothing is predicted positive, so precision is 0/0. Raise one of them."}
  - {that: tp + fn > 0, else: "With tp and fn both 0, nothing is really positive, so recall is 0/0. Raise one of them."}
question: |
  A {{ story.system }} is tested on {{ n }} {{ story.items }}. The positive class is
  *{{ story.positive }}*.

  {% if rows == 'actual' %}
  | | predicted {{ story.positive }} | predicted {{ story.negative }} |
  |---|---|---|
  | actually {{ story.positive }} | {{ tp }} | {{ fn }} |
  | actually {{ story.negative }} | {{ fp }} | {{ tn }} |
  {% else %}
  | | actually {{ story.positive }} | actually {{ story.negative }} |
  |---|---|---|
  | predicted {{ story.positive }} | {{ tp }} | {{ fp }} |
  | predicted {{ story.negative }} | {{ fn }} | {{ tn }} |
  {% endif %}
hint: Label the four cells TP, FP, FN and TN. Then ask which cases the measure is a share of.
steps:
  n: tp + fp + fn + tn
  accuracy:
    say: >-
      The table gives TP = {{ tp }}, FP = {{ fp }}, FN = {{ fn }} and TN = {{ tn }}. Accuracy is the
      share of all {{ story.items }} that are classified correctly.
    symbol: \text{accuracy}
    rule: \frac{\mathrm{TP} + \mathrm{TN}}{N}
    formula: (tp + tn) / n
  precision:
    say: Precision asks how many of those *predicted* {{ story.positive }} really are.
    symbol: P
    rule: \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}}
    formula: tp / (tp + fp)
  recall:
    say: Recall asks how many of those that *really are* {{ story.positive }} were found.
    symbol: R
    rule: \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}
    formula: tp / (tp + fn)
  f1:
    say: $F_1$ is the harmonic mean of the two, so it is high only when both are.{% if not tp %} When both are 0, it is taken as 0.{% endif %}
    symbol: F_1
    rule: \frac{2PR}{P + R}
    formula: 2 * precision * recall / (precision + recall) if precision or recall else 0
parts:
  - {ask: Find the accuracy., answer: accuracy}
  - {ask: Find the precision., answer: precision}
  - {ask: Find the recall., answer: recall}
  - {ask: Find $F_1$., answer: f1, marks: 2}
traps:
  precision-recall-swap: {precision: tp / (tp + fn), recall: tp / (tp + fp)}
  arithmetic-mean-f1: {f1: (precision + recall) / 2}
  wrong-positive-class: {precision: tn / (tn + fn), recall: tn / (tn + fp), when: tn + fn > 0 and tn + fp > 0}
  error-for-accuracy: {accuracy: (fp + fn) / n}
