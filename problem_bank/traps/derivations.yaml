likelihood-gradient-for-loss:
  title: Gradient with the wrong sign
  why: >-
    You used label minus prediction. That is the gradient of the log-likelihood, which many books
    maximise, but the loss is its negative.
  avoid: Check one case. If the prediction is too high, raising the score must raise the loss.
sigmoid-derivative-incomplete:
  title: A factor of the sigmoid's derivative lost
  why: >-
    You used $1 - \sigma$ as the derivative of the sigmoid. That is the derivative of $\ln \sigma$.
    The sigmoid's own is $\sigma (1 - \sigma)$.
  avoid: Check at a very negative score, where the curve is flat and its derivative must be near 0.
penalty-gradient-dropped:
  title: Penalty left out
  why: >-
    You differentiated only the part of the loss that holds the data. The penalty depends on the
    weights too, so it has its own term in the gradient.
  avoid: Count the terms of the loss, and write one derivative under each.
target-term-dropped:
  title: True class treated like the others
  why: >-
    You differentiated only the logarithm of the denominator. That is all there is for the other
    classes, but the true class's score is in the numerator too.
  avoid: Check that the derivatives for all the scores add up to 0.
outgoing-weight-dropped:
  title: A link of the chain skipped
  why: >-
    You went from the output's error straight to the hidden unit. The unit reaches the output only
    through its outgoing weight, which scales the error on the way back.
  avoid: List every quantity between the weight and the loss, and write one factor for each link.
square-factor-dropped:
  title: Factor 2 lost
  why: >-
    You differentiated a square without its factor 2. Many books put one half in front of the loss
    to cancel it, but this loss has none.
  avoid: Look at the loss as the question states it before you use a remembered gradient.
likelihood-not-logged:
  title: Likelihood given for its logarithm
  why: >-
    You gave the product of the probabilities. It has its maximum at the same place, but the
    question asks for its logarithm.
  avoid: Take the logarithm. Products become sums, and exponents become factors.
failures-dropped:
  title: Failures left out of the likelihood
  why: >-
    You counted only the successes. They are the events of interest, but each failure is an
    observation too, with probability $1 - \theta$.
  avoid: Check that the maximum is not at $\theta = 1$ when some trials failed.
term-counted-once:
  title: A term counted once for the whole sample
  why: >-
    One term of the log probability has no $x$ in it, so it looks as if it stays outside the sum.
    Every observation contributes it.
  avoid: Write out the sum for two observations before you write it for $n$.
complement-sign-lost:
  title: Inner derivative's minus lost
  why: >-
    You differentiated $\ln(1 - \theta)$ as $1/(1 - \theta)$. The chain rule also multiplies by the
    derivative of $1 - \theta$, which is $-1$.
  avoid: A derivative that is positive everywhere has no zero, so look for a lost sign.
gaussian-half-dropped:
  title: The 2 in the Gaussian's exponent lost
  why: >-
    You divided the squared distance by $\sigma^2$. That is the squared standard score, but the
    exponent is minus *half* of it.
  avoid: Write the density out in full before you take its logarithm.
rate-mean-swapped:
  title: Estimate upside down
  why: >-
    You gave the reciprocal. A Poisson parameter is the mean count, but an exponential rate is one
    over the mean time, and both are called rates.
  avoid: Check the units, or put your estimate back into the derivative.
log-prior-dropped:
  title: Prior left out
  why: >-
    You maximised the likelihood alone, which gives the maximum-likelihood estimate. MAP also counts
    how probable each value was before the data.
  avoid: Write "log-likelihood plus log prior" before you put anything in.
log-prior-multiplied:
  title: Logarithms multiplied
  why: >-
    You multiplied the log-likelihood by the log prior. Bayes' rule multiplies the likelihood by the
    prior, so their logarithms add.
  avoid: Write the product first, and then take the logarithm of all of it.
posterior-mean-for-mode:
  title: Posterior mean given for its mode
  why: >-
    You added the prior's parameters to the counts as they stand, which gives the posterior's mean.
    MAP is its peak, and the prior's exponents are one less than those parameters.
  avoid: Solve for a zero derivative in place of quoting a formula.
transpose-dropped:
  title: Transpose left out
  why: >-
    You multiplied by $X$, as the rule for single numbers suggests. The residual has an entry for
    each example, and it takes $X^T$ to turn that into one for each weight.
  avoid: Write the shape under each factor, with more examples than features.
identity-dropped:
  title: Penalty added to every entry
  why: >-
    You added the penalty to the whole matrix. Taking $w$ out of $\lambda w$ leaves $\lambda I$,
    which is 0 off the diagonal.
  avoid: Write $\lambda w$ as $\lambda I w$ before you collect terms.
log-prior-ratio-dropped:
  title: Priors left out of the boundary
  why: >-
    You compared the two densities alone. That is right for equal priors, but otherwise the commoner
    class claims more of the axis.
  avoid: Start each class's score with the logarithm of its prior.
log-deviation-dropped:
  title: The densities' heights taken to cancel
  why: >-
    You dropped the factor in front of each Gaussian. It cancels when the variances are equal, but a
    wider Gaussian is also lower.
  avoid: Keep $-\ln \sigma$ in each score until you see whether it cancels.
