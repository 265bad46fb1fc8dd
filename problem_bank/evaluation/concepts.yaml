title: 'Concepts: Evaluating a classifier'
like: patterns/concepts
facts:
  pool:
    - right: A spam filter's precision is the share of its flagged messages that turn out to be spam.
      wrong: A spam filter's precision is the share of the spam messages that end up being flagged.
      why: Precision starts from what was predicted positive. The share of the real spam that is caught is the recall.
      trap: precision-recall-swap
    - right: A classifier can be 99% accurate and never find a single positive case.
      wrong: A classifier that is 99% accurate must be finding most of the positive cases.
      why: If 1% of cases are positive, always answering "negative" is 99% accurate.
      trap: accuracy-trusted
    - right: When precision is 0.9 and recall is 0.1, $F_1$ is below 0.2.
      wrong: When precision is 0.9 and recall is 0.1, $F_1$ comes to 0.5.
      why: $F_1$ is the harmonic mean, $2 \cdot 0.9 \cdot 0.1 / (0.9 + 0.1) = 0.18$. It stays near the smaller of the two.
      trap: arithmetic-mean-f1
    - right: Raising the score that is needed for a positive prediction never increases the number of true positives.
      wrong: Raising the score that is needed for a positive prediction can increase the number of true positives.
      why: A higher threshold only removes cases from those predicted positive, so true and false positives both fall or stay.
      trap: threshold-direction
    - right: Trying many models and reporting the best test score tends to overstate how well the winner will do.
      wrong: Trying many models and reporting the best test score gives an unbiased estimate, if they were not trained on the test set.
      why: 'Choosing is a kind of fitting: the winner won partly by luck on those cases. Choose on validation data, and test once.'
      trap: tuned-on-test-set
    - right: Selecting features by their correlation with the label on all the data, before splitting it, leaks test information.
      wrong: Selecting features by their correlation with the label on all the data, before splitting it, does not bias the test score.
      why: The test labels helped to choose the features. Every step that learns from data must see the training part alone.
      trap: preprocessing-leak
    - right: In 10-fold cross-validation, each example is a training example in nine rounds and a test example in one.
      wrong: In 10-fold cross-validation, each example is a training example in ten rounds and a test example in one.
      why: Each of the ten rounds holds out one fold, and an example is not trained on in the round that tests it.
      trap: k-for-k-minus-one
    - right: Stratified folds of a data set that is 20% positive are each about 20% positive.
      wrong: Stratified folds of a data set that is 20% positive are each about 50% positive.
      why: Stratifying makes each fold mirror the whole data set. It does not even out the classes.
      trap: stratified-as-even
    - right: A training error of 1% with a validation error of 30% is a sign of overfitting.
      wrong: A training error of 1% with a validation error of 30% is a sign of underfitting.
      why: The model has learnt detail that does not carry over to new data. An underfitted model does badly on its training data too.
      trap: under-over-swapped
    - right: A macro-average gives a rare class the same weight as a common one.
      wrong: A micro-average gives a rare class the same weight as a common one.
      why: Macro averages the classes' scores equally. Micro pools all the decisions, so the large classes dominate.
      trap: macro-micro-swap
    - right: An AUC of 0.8 means that a random positive outscores a random negative 80% of the time, with ties counting half.
      wrong: An AUC of 0.8 means that the classifier labels 80% of the cases correctly when it uses its best threshold.
      why: AUC measures the ranking over all thresholds. Accuracy depends on one threshold and on the sizes of the classes.
      trap: auc-for-accuracy
    - right: The false positive rate divides the false positives by the number of cases that are really negative.
      wrong: The false positive rate divides the false positives by the number of cases that are predicted positive.
      why: It is FP/(FP + TN), the share of the negatives that raise a false alarm.
      trap: false-discoveries-for-fpr
traps: [precision-recall-swap, accuracy-trusted, arithmetic-mean-f1, threshold-direction, tuned-on-test-set,
  preprocessing-leak, k-for-k-minus-one, stratified-as-even, under-over-swapped, macro-micro-swap, auc-for-accuracy,
  false-discoveries-for-fpr]
