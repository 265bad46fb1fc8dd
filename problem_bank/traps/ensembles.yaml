exactly-for-at-least:
  title: '"Exactly" taken for "at least"'
  why: >-
    You counted only the narrowest wrong majority. It is the likeliest way for the vote to fail, but the
    vote also fails when more classifiers than that are wrong.
  avoid: List every number of wrong votes from a bare majority up to all of them, and add their probabilities.
arrangements-dropped:
  title: Binomial coefficient left out
  why: >-
    You found the probability that one particular group is wrong and the rest are right. The product
    looks complete, but any other group of that size would do as well.
  avoid: Multiply by the number of ways to choose which classifiers are wrong.
right-voters-ignored:
  title: Classifiers that are right left out
  why: >-
    You multiplied only the error rates. The others do not seem to matter once they are outvoted, but
    without their factors the cases overlap, and some outcomes are counted several times.
  avoid: Give every classifier a factor, $\varepsilon$ if it is wrong and $1 - \varepsilon$ if it is right.
unanimity-for-majority:
  title: All required to be wrong
  why: >-
    You multiplied all the error rates, as one does for backups that fail only together. A vote fails
    sooner, because one right classifier is outvoted by a wrong majority.
  avoid: First ask how many wrong votes are enough to carry the decision.
vote-always-helps:
  title: Voting assumed to beat every member
  why: >-
    Independent classifiers of equal skill, all better than chance, do gain by voting. When one is much
    better than the rest, they can overrule it more often than they rescue it.
  avoid: Work out the vote's error, and compare it with the lowest single error.
sampled-without-replacement:
  title: Sampled without replacement
  why: >-
    You took every draw to give a new row, as when cards are dealt. But a bootstrap sample puts each row
    back after drawing it, so some rows come up twice and others never.
  avoid: Treat each draw as a fresh pick from all the rows.
one-draw-only:
  title: Only one draw counted
  why: >-
    You found the chance that a single draw misses the row. That is the right first step, but the row
    is left out only if *every* draw misses it.
  avoid: Raise that chance to the power of the number of draws.
in-bag-for-out-of-bag:
  title: In-bag rows taken for out-of-bag
  why: >-
    You gave the figure for the rows that *are* in the sample. They are the ones you can see listed, but
    the bag is the sample, and out-of-bag rows are those that it lacks.
  avoid: Expect roughly a third of the rows to be out of bag, and two thirds in it.
limit-for-small-sample:
  title: Large-sample limit used for a small sample
  why: >-
    You used $e^{-m/n}$ for $m$ draws from $n$ rows, like the well-known $1/e$. It is the limit as the number
    of rows grows, and with few rows the true probability is noticeably lower.
  avoid: Put the actual numbers of rows and draws into $(1 - 1/n)^m$.
in-bag-votes-counted:
  title: Trees that saw the row allowed to vote
  why: >-
    You let every tree vote, as the forest does on a new case. The out-of-bag prediction stands in for a
    test, so a tree that was trained on the row has no say.
  avoid: Cross out each tree whose sample holds the row, and then count.
error-unweighted:
  title: Error not weighted
  why: >-
    You divided the number of mistakes by the number of rows. That works in the first round, when all
    the weights are equal, but not once they have been updated.
  avoid: Add up the current weights of the rows that the learner gets wrong.
update-reversed:
  title: Weights updated the wrong way
  why: >-
    You lowered the weights of the mistakes, as if to reward the right answers. A row's weight is the
    attention that the *next* learner must pay it, so mistakes gain weight.
  avoid: After normalising, check that the misclassified rows together weigh exactly one half.
other-boosting-alpha:
  title: The other formula for the vote
  why: >-
    Some books put $\frac{1}{2}$ before the logarithm and some do not, and you used the other form. With its own
    update rule each gives the same normalised weights, so the slip is easy to miss.
  avoid: Copy the formula for $\alpha$ from the question before you put the error in.
plain-vote:
  title: Plain vote used in place of the meta-learner
  why: >-
    You went with the majority of the base models, as bagging does. A stack has learnt how far to trust
    each one, so a trusted model can outweigh several others.
  avoid: Decide from the meta-learner's output alone.
plain-average:
  title: Base outputs simply averaged
  why: >-
    You took the mean of the base models' probabilities. That is a common way to combine models, but it
    ignores the weights and the bias that the meta-learner has learnt.
  avoid: Treat the base outputs as features, and run the meta-learner on them.
labels-for-probabilities:
  title: Base outputs rounded to classes
  why: >-
    You turned each base output into 0 or 1 first. Some stacks do work on predicted classes, but this one
    takes probabilities, which also say how sure each model is.
  avoid: Check what the meta-learner's inputs are, and apply a threshold only at the very end.
bias-not-squared:
  title: Bias not squared
  why: >-
    You used the bias itself. "Bias plus variance" is how people say it, but the error is a *squared*
    error, and the term in it is the bias squared.
  avoid: Check the units. Every term must be in the square of the target's units.
variance-about-truth:
  title: Variance measured from the true value
  why: >-
    You averaged the squared distances from the truth. Errors are usually measured that way, but the
    result already holds the squared bias, which is then counted twice.
  avoid: For the variance, subtract the *mean prediction* from each prediction.
noise-dropped:
  title: Noise left out
  why: >-
    You added only the squared bias and the variance. They are the two that the method controls, but
    observed values also vary about the truth, so even a perfect model has some error.
  avoid: Write down all three terms before you fill them in.
averaging-cuts-everything:
  title: Whole error divided by the number of models
  why: >-
    Averaging does cancel errors, but only those that differ from model to model. All the models share
    the same bias, and none can foresee the noise.
  avoid: Divide only the variance.
