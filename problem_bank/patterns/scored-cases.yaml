# A table of scores and true classes, and a threshold that turns the scores into predictions.
stories: detectors
settings:
  level: [standard, easy, hard]
  rule: [at least, above]
needs:
  - that: sought != none
    else: The positive class is not clear. Set positive to one of {{ join(data.classes, last=' or ') }}.
  - that: not all(actual) and len(data) <= 500
    else: The table needs both positive and negative cases, and at most 500 in all.
  - that: all(tp[t] + fp[t] > 0 for t in thresholds)
    else: No score passes the threshold, so nothing is predicted positive. Set a lower one.
functions:
  # Halves, thirds, quarters and fifths recur on so many papers that they can be guessed.
  is_common_fraction(count, others): 12 * count % (count + others) == 0 or 5 * count % (count + others) == 0
steps:
  sought: positive_class(data, positive)
  scores: data[score_column(data)]
  actual: "[c == sought for c in data.labels]"
  ranked: sorted(unique(scores))
  # Scores that, as thresholds, leave no cell of the matrix empty. A threshold that equals a score makes `rule` matter.
  telling: "[s for s in (ranked if len(data) <= 500 else []) if len(unique(outcomes_at(scores, actual, s, rule))) == 4] or [ranked[(len(ranked) - 1) // 2]]"
  outcomes: {for: t in thresholds, formula: "outcomes_at(scores, actual, t, rule)"}
  tp:
    for: t in thresholds
    say: |
      At the threshold {{ t }}, the {{ story.items }} that score {{ rule }} {{ t }} are predicted positive. Sort their scores by true class.

      {{ grid(['', 'predicted positive', 'predicted negative'], [[side] + [cell + ': ' + (join([s for s, o in zip(scores, outcomes[t]) if o == cell]) or 'none') for cell in cells] for side, cells in [['actually positive', ['TP', 'FN']], ['actually negative', ['FP', 'TN']]]]) }}
    symbol: \mathrm{TP}
    formula: count(outcomes[t], 'TP')
  fp: {for: t in thresholds, say: "A false positive is a false alarm: predicted positive, but really negative.", symbol: '\mathrm{FP}', formula: "count(outcomes[t], 'FP')"}
  fn: {for: t in thresholds, say: "A false negative is a miss: predicted negative, but really positive.", symbol: '\mathrm{FN}', formula: "count(outcomes[t], 'FN')"}
  tn: {for: t in thresholds, say: A true negative is rightly left alone., symbol: '\mathrm{TN}', formula: "count(outcomes[t], 'TN')"}
