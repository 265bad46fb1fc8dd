title: The ROC curve and its area
like: patterns/scored-cases
settings:
  sketch: [no, yes]
  arithmetic: [calculator, by-hand]
draw:
  sizes: "shuffled([4..5, 5..8] if arithmetic == 'by-hand' and level != 'easy' else {'easy': [4, 5], 'standard': [6..9, 7..11], 'hard': [7..9, 9..11]}[level])"
  data: "random_scores(story, sizes[0], sizes[1], 0 if level == 'easy' else 3, 0.3..1.3)"
  positive: get(story, 'positive')
  threshold: pick([s for s in telling if count(outcomes_at(scores, actual, s, rule), 'TP', 'FP') != negatives] or telling)
fair:
  the scores beat chance: auc > 0.55 and tpr > fpr
  no rate is one half: tpr != 0.5 and fpr != 0.5
question: |
  A {{ story.system }} gives a score to each of {{ len(data) }} {{ story.items }}. The table shows the scores and the true classes.

  {{ data }}

  The positive class is *{{ sought }}*. It is predicted when *{{ score_column(data) }}* is {{ rule }} a threshold.
  The ROC curve joins the points for all thresholds by straight lines, so a tie between a positive and a negative counts half.
hint: Lower the threshold past one score at a time. Each positive moves the curve up, and each negative moves it right.
steps:
  thresholds: "[threshold]"
  positives: count(actual)
  negatives: len(actual) - positives
  tpr:
    say: The true positive rate is the share of the real positives that are caught.
    symbol: \mathrm{TPR}
    rule: \frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}}
    formula: tp[threshold] / (tp[threshold] + fn[threshold])
  fpr:
    say: The false positive rate is the share of the real negatives that raise a false alarm.
    symbol: \mathrm{FPR}
    rule: \frac{\mathrm{FP}}{\mathrm{FP} + \mathrm{TN}}
    formula: fp[threshold] / (fp[threshold] + tn[threshold])
  counts: roc_counts(scores, actual)
  auc:
    say: |
      Start at $(0, 0)$ and lower the threshold past each score in turn. Tied scores enter together.

      {{ grid(['lowest score admitted', 'FP', 'TP', 'FPR', 'TPR'], [[s, x, y, decimal(x / negatives, 3), decimal(y / positives, 3)] for s, x, y in counts]) }}

      {{ plot([line([0] + [x / negatives for s, x, y in counts], [0] + [y / positives for s, x, y in counts], 'ROC curve', marked=true), line([0, 1], [0, 1], 'chance', dashed=true)], 'The ROC curve, from (0, 0) to (1, 1) through the points in the table.', 'false positive rate', 'true positive rate', [0, 1], [0, 1]) }}

      Cut the area under the curve into upright strips, and add each strip's width times its mean height.
    symbol: \mathrm{AUC}
    formula: sum(width / negatives * (left / positives if left == top else (left / positives + top / positives) / 2) for width, left, top in roc_strips(counts))
    then: This is also the chance that a random positive outscores a random negative, with a tie counting half.
parts:
  - {ask: "Find the true positive rate at the threshold {{ threshold }}.", answer: tpr}
  - {ask: Find the false positive rate at the same threshold., answer: fpr}
  - {ask: "Work out the points of the ROC curve, and find the area under it (AUC).", answer: auc, marks: 4}
  - {ask: Draw the ROC curve and label its axes., kind: text, when: sketch, marks: 2, solution: The curve is drawn above.}
traps:
  roc-axes-swapped: {auc: 1 - right(auc)}
  false-discoveries-for-fpr: {fpr: "fp[threshold] / (fp[threshold] + tp[threshold])"}
  specificity-for-false-alarm:
    why: You gave the share of the negatives that are classified *rightly*. That is often quoted beside TPR, but the ROC curve uses the share that raise a false alarm.
    fpr: 1 - right(fpr)
    when: fpr != 0.5
  other-threshold-convention: {rule: "'above' if rule == 'at least' else 'at least'", when: threshold in scores}
  ties-as-wins: {counts: "roc_counts(scores, actual, 'positives first')", when: "any(left != top for width, left, top in roc_strips(counts))"}
  ties-as-losses: {counts: "roc_counts(scores, actual, 'negatives first')", when: "any(left != top for width, left, top in roc_strips(counts))"}
