title: Imbalanced classes and the majority baseline
stories: detectors
settings: {arithmetic: [calculator, by-hand]}
draw:
  tp: 3..12 if arithmetic == 'by-hand' else 15..45
  fn: between(3, (2 if arithmetic == 'by-hand' else 8) + tp)
  miss_cost: 2..5
  fp: between(tp + 5, tp + 5 + 2 * tp * (miss_cost - 1))
  # The positives are 3% to 30% of a total that is a multiple of 10.
  tn: 10 * (1 + max(10 * (tp + fn) // (3..30), (tp + fn + 2 * fp) // 10)) - tp - fp - fn
needs:
  - that: miss_cost >= 0 and all(c >= 0 and c % 1 == 0 for c in [tp, fp, fn, tn]) and 0 < tp + fn < tn + fp
    else: Counts must be whole, no count or cost can be negative, and the positive class (tp + fn) must be the smaller one, but not empty.
fair: {the model beats chance on both classes: tn > fp + 10 and balanced > 0.55}
balance: cheaper == 'model'
question: |
  A {{ story.system }} is tested on {{ n }} {{ story.items }}, of which {{ tp + fn }} are {{ story.positive }} and the rest
  {{ story.negative }}. This *model* flags {{ tp + fp }} {{ story.items }} as {{ story.positive }}, and is right about {{ tp }} of them.
  It is compared with a *baseline* that always predicts the commoner class.

  Each false alarm costs 1 unit. Each {{ story.positive }} case that is missed costs {{ miss_cost }} units.
hint: Draw up a confusion matrix for the model, and another for the baseline.
steps:
  n: tp + fp + fn + tn
  baseline:
    say: The baseline always says {{ story.negative }}. It finds no {{ story.positive }} case, yet is right about all the others.
    symbol: \text{baseline accuracy}
    formula: (n - result(tp + fn)) / n
  accuracy:
    say: >-
      The model has TP = {{ tp }}, FP = {{ tp + fp }} − {{ tp }} = {{ fp }} and FN = {{ tp + fn }} − {{ tp }} = {{ fn }}.
      The other {{ tn }} {{ story.items }} are true negatives.
    symbol: \text{accuracy}
    rule: \frac{\mathrm{TP} + \mathrm{TN}}{N}
    formula: (tp + tn) / n
  balanced:
    say: Balanced accuracy gives each class an equal say, however rare it is. The baseline gets only 0.5.
    symbol: \text{balanced accuracy}
    rule: \frac{1}{2}\left(\frac{\mathrm{TP}}{\mathrm{TP} + \mathrm{FN}} + \frac{\mathrm{TN}}{\mathrm{TN} + \mathrm{FP}}\right)
    formula: 1 / 2 * (tp / (tp + fn) + tn / (tn + fp))
  cost:
    say: Charge each error at its own price.
    symbol: \text{model cost}
    rule: \mathrm{FP} + {{ miss_cost }} \cdot \mathrm{FN}
    formula: fp + miss_cost * fn
  baseline_cost:
    say: The baseline raises no false alarm, but misses every {{ story.positive }} case.
    symbol: \text{baseline cost}
    formula: miss_cost * result(tp + fn)
  cheaper:
    formula: "argmin({'model': cost, 'baseline': baseline_cost})"
    then: The **{{ cheaper }}** costs less. Accuracy cannot settle this, because it prices both kinds of error alike.
parts:
  - {ask: Find the accuracy of the baseline., answer: baseline}
  - {ask: Find the accuracy of the model., answer: accuracy}
  - {ask: "Find the model's balanced accuracy, the mean of its recall on the two classes.", answer: balanced, marks: 2}
  - {ask: Find the total cost of the model's errors., answer: cost, marks: 2}
  - {ask: "At these costs, which should be used?", answer: cheaper, choices: "['model', 'baseline']"}
traps:
  accuracy-trusted: {cheaper: "'baseline'", when: cheaper == 'model' and fp > tp}
  baseline-as-coin: {baseline: 1 / 2}
  accuracy-for-balanced: {balanced: accuracy}
  fp-fn-swapped: {cost: fn + miss_cost * fp}
  error-for-accuracy: {accuracy: (fp + fn) / n, baseline: (tp + fn) / n}
