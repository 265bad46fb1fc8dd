title: From scores to a confusion matrix
like: patterns/scored-cases
settings: {arithmetic: [calculator, by-hand]}
draw:
  size: "14..20 if arithmetic == 'by-hand' else {'easy': 14..18, 'standard': 19..28, 'hard': 24..30}[level]"
  positives: between(5, size - 5)
  data: "shuffled(random_scores(story, positives, size - positives, 2 if level == 'hard' else 0, 2.5))"
  positive: get(story, 'positive')
  threshold: pick(telling[2:-4] or telling[1:-1] or telling)
  second: pick(without(telling[:-4], threshold) or without(telling, threshold) or without(ranked[:-1], threshold) or ranked)
fair:
  moving the threshold changes the recall: level == 'easy' or tp[threshold] != tp[second]
  no answer is a common fraction: >-
    not any(is_common_fraction(tp[t], fp[t]) for t in thresholds) and not is_common_fraction(tp[thresholds[-1]], fn[thresholds[-1]])
question: |
  A {{ story.system }} gives a score to each of {{ len(data) }} {{ story.items }}. The table shows the scores and the true classes.

  {{ data }}

  The positive class is *{{ sought }}*. It is predicted when *{{ score_column(data) }}* is {{ rule }} the threshold, which is {{ threshold }}{% if level != 'easy' %} at first{% endif %}.
hint: Write the prediction beside each score, and then label each row TP, FP, FN or TN. Start afresh for a new threshold.
steps:
  thresholds: "[threshold] if level == 'easy' else [threshold, second]"
  precision:
    for: t in thresholds
    say: Precision is the share of the positive *predictions* that are right.
    symbol: P
    rule: \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FP}}
    formula: tp[t] / (tp[t] + fp[t])
  recall:
    for: t in thresholds
    say: Recall is the share of the *real* positives that are found. Raising the threshold can never raise it.
    symbol: R
    rule: \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}
    formula: tp[t] / (tp[t] + fn[t])
parts:
  - {ask: How many true positives are there?, answer: "tp[threshold]", marks: 0.5}
  - {ask: How many false positives are there?, answer: "fp[threshold]", marks: 0.5}
  - {ask: How many false negatives are there?, answer: "fn[threshold]", marks: 0.5}
  - {ask: How many true negatives are there?, answer: "tn[threshold]", marks: 0.5}
  - {ask: Find the precision., answer: "precision[threshold]", marks: 3}
  - {ask: "The threshold is moved to {{ second }}. Find the precision now.", answer: "precision[second]", marks: 3, when: level != 'easy'}
  - {ask: "Find the recall at the threshold {{ thresholds[-1] }}.", answer: "recall[thresholds[-1]]", marks: 2}
traps:
  fp-fn-swapped: {fp: "right(fn[t])", fn: "right(fp[t])"}
  other-threshold-convention: {rule: "'above' if rule == 'at least' else 'at least'", when: threshold in scores}
  precision-recall-swap: {precision: "right(recall[t])", recall: "right(precision[t])"}
  wrong-positive-class: {tp: "right(tn[t])", tn: "right(tp[t])", fp: "right(fn[t])", fn: "right(fp[t])"}
