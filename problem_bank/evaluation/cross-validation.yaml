title: Cross-validation
stories: detectors
settings:
  level: [standard, easy, hard]
  average: [mean, pooled]
  arithmetic: [calculator, by-hand]
draw:
  k: 3..4 if arithmetic == 'by-hand' else 3..6
  n: k * (20..40 by 10 if arithmetic == 'by-hand' else 80..200 by 10)
  positives: k * between(n // k // 8 + 1, n // k // 3 + 1)
  hits: "[between(positives // k // 2, positives // k) for fold in range(k)]"
  # A fold with many false alarms pulls the pooled score away from the mean.
  flagged: >-
    [h + extra for rate in [25..95] for most in [2 + positives // k * (100 - rate) // rate] for h, extra in
    zip(hits, shuffled([2 * most + between(positives // k // 2, positives // k + 5)] + [between(1 + most // 3, most) for fold in range(k - 1)]))]
  candidates: 3..12 if arithmetic == 'by-hand' else 3..24
  inner: 3..10
needs:
  - that: 1 < k < n and n % k == 0 and positives % k == 0 and 0 < positives < n and inner > 1 and candidates > 0
    else: k and inner must be at least 2, and candidates at least 1. For equal folds, k must divide both n and positives, the smaller of the two.
  - that: len(hits) == k and len(flagged) == k and all(0 <= h <= min(f, positives / k) and f > 0 for h, f in zip(hits, flagged))
    else: hits and flagged each need a count for every fold. Each fold must flag something, and hits cannot exceed flagged or the fold's positives.
fair: {the table does not print the positives in a fold: stratum not in hits + flagged}
question: |
  A {{ story.system }} is assessed by stratified {{ k }}-fold cross-validation on {{ n }} {{ story.items }}, of which {{ positives }} are
  {{ story.positive }}. The table shows what it flagged as {{ story.positive }} in each held-out fold.

  {{ grid(['fold'] + range(1, k + 1), [['flagged'] + flagged, ['flagged rightly'] + hits]) }}
hint: Sketch the folds as a row of boxes. In each round one box is held out, and a fresh model is trained on the rest.
steps:
  training: {say: "A fold holds ${{ n }}/{{ k }} = {{ n // k }}$ {{ story.items }}. Each round holds one fold out, and trains on the rest.", symbol: '\text{training size}', formula: (k - 1) * (n // k)}
  stratum: {say: "Stratifying gives each fold the class mix of the whole set, so the positives are shared out equally.", symbol: '\text{positives in a fold}', formula: positives / k}
  score:
    say: Precision is the share of those flagged that are flagged rightly. Every fold counts, since any one of them may be lucky.
    symbol: P_{\text{CV}}
    formula: mean([h / f for h, f in zip(hits, flagged)]) if average == 'mean' else sum(hits) / sum(flagged)
  refit: 1
  models: {say: "Each value needs one model for each fold, and the winner is trained once more.", symbol: '\text{models}', formula: candidates * k + refit}
  single: {say: "Leave-one-out has as many folds as there are {{ story.items }}.", symbol: '\text{models}', formula: candidates * n + refit}
  nested: {say: "Each outer round runs the whole inner search, and then trains its winner.", symbol: '\text{models}', formula: k * (candidates * inner + refit)}
  uses:
    say: A case is in the training part of $k - 1$ outer rounds. In each, it trains all but one of the inner models for each value, and the winner.
    symbol: \text{models}
    formula: (k - 1) * (candidates * (training - 1) + refit)
parts:
  - {ask: "On how many {{ story.items }} is each model trained?", answer: training}
  - {ask: "How many {{ story.positive }} {{ story.items }} does each fold hold?", answer: stratum, kind: count}
  - {ask: "Find the cross-validated precision, {{ 'as the mean over the folds' if average == 'mean' else 'pooling the counts of all folds' }}.", answer: score, marks: 2}
  - ask: The same folds are used to compare {{ candidates }} values of a parameter, and the best is then retrained on all the data. How many models are trained for this in all?
    answer: models
  - {ask: "How many would that be with leave-one-out in place of the {{ k }} folds?", answer: single, when: level != 'easy'}
  - ask: In nested cross-validation, each of the {{ k }} outer rounds compares the {{ candidates }} values by {{ inner }}-fold cross-validation on its training part, and retrains the best on that part. How many models are trained in all?
    answer: nested
    when: level == 'hard'
  - {ask: "If that inner loop were leave-one-out, how many models would any one case help to train?", answer: uses, when: level == 'hard', marks: 2}
traps:
  k-for-k-minus-one: {training: k * (n // k)}
  trained-on-one-fold: {training: n // k}
  stratified-as-even: {stratum: n / k / 2, when: n // k % 2 == 0}
  best-fold-reported: {score: "max([h / f for h, f in zip(hits, flagged)])"}
  other-fold-average: {average: "'pooled' if average == 'mean' else 'mean'"}
  refit-forgotten: {refit: 0}
