likelihood-for-posterior:
  title: Likelihood given for the posterior
  why: >-
    You gave the likelihood, how likely the evidence is if the hypothesis holds. The question asks
    for the posterior, how likely the hypothesis is now that the evidence is in. The two sound
    alike in words, but the likelihood takes no account of the prior or of rival hypotheses.
  avoid: >-
    Write what is already known to the right of the bar. Then multiply each likelihood by its
    prior, and divide by the sum over all hypotheses.
prior-dropped:
  title: Prior left out
  why: >-
    You used the likelihoods alone. They take most of the work, so the prior is easy to forget,
    but leaving it out treats every class as equally common.
  avoid: Write the prior first, before any likelihood.
not-normalised:
  title: Not normalised
  why: >-
    You stopped before dividing by the total. The unnormalised values rank the options correctly,
    so they feel finished, but they do not add up to 1.
  avoid: Check that your values sum to 1. If they do not, divide each by their sum.
condition-reversed:
  title: Condition reversed
  why: >-
    You found $P(B \mid A)$ in place of $P(A \mid B)$. Both count the same cases on top, so they
    are easy to mix up, but they divide by different totals.
  avoid: What stands after the bar picks the cases to look at, and their number is the denominator.
joint-for-conditional:
  title: Divided by all cases
  why: >-
    You divided by the number of all cases, which gives the joint probability $P(A, B)$. A
    conditional probability looks only at the cases that meet the condition.
  avoid: Cross out the cases that do not meet the condition before you count.
factors-added:
  title: Probabilities added, not multiplied
  why: >-
    You added the probabilities. Adding suits alternatives ("this or that"). Here all the
    observations hold together, so their probabilities multiply.
  avoid: Each further observation should make the score smaller, and a score is never above 1.
precision-recall-swap:
  title: Precision and recall swapped
  why: >-
    Both have the true positives on top, so they are easy to swap. Precision divides by everything
    *predicted* positive. Recall divides by everything that *really is* positive.
  avoid: "**Pre**cision goes with **pre**dicted, and **re**call with **re**al."
arithmetic-mean-f1:
  title: Arithmetic mean used for F1
  why: >-
    You averaged precision and recall in the usual way. $F_1$ is their *harmonic* mean, which
    stays near the smaller of the two, so one good figure cannot hide a poor one.
  avoid: Use $2PR/(P + R)$, and check that the result is below the plain average.
wrong-positive-class:
  title: Wrong class taken as positive
  why: >-
    You scored the other class. "Positive" sounds like the good outcome, but it means the class
    that the system is looking for.
  avoid: Label the four cells TP, FP, FN and TN from the stated positive class before you start.
error-for-accuracy:
  title: Error rate given for accuracy
  why: >-
    You counted the mistakes. The cells off the diagonal draw the eye, but accuracy is the share
    of cases classified *correctly*.
  avoid: Add the cells in which the prediction and the truth agree.
