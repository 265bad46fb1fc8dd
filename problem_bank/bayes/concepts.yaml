title: 'Concepts: Bayes'' rule and probability'
like: patterns/concepts
facts:
  pool:
    - right: For a hypothesis $H$ and evidence $E$, the posterior is $P(H \mid E)$ and the likelihood is $P(E \mid H)$.
      wrong: For a hypothesis $H$ and evidence $E$, the posterior is $P(E \mid H)$ and the likelihood is $P(H \mid E)$.
      why: The likelihood, $P(E \mid H)$, says how well $H$ predicts the evidence. $P(H \mid E)$ is the posterior, which also takes in the prior.
      trap: likelihood-for-posterior
    - right: A test has 95% sensitivity and 95% specificity. A positive result is more likely to be right if the disease is common than if it is rare.
      wrong: A test has 95% sensitivity and 95% specificity. A positive result is as likely to be right if the disease is rare as if it is common.
      why: The rarer the disease, the more of the positives are false alarms. A positive is right 95% of the time if half of people are ill, and 16% of the time if 1% are.
      trap: base-rate-ignored
    - right: When all hypotheses have the same prior, a MAP hypothesis is sure to be a maximum-likelihood hypothesis.
      wrong: Even when hypotheses have different priors, a MAP hypothesis is always one under which the data is most probable.
      why: Maximum likelihood maximises $P(D \mid H)$, and MAP maximises $P(D \mid H)\,P(H)$. Equal priors make them agree. Unequal priors can part them.
      trap: ml-map-swapped
    - right: Dividing by $P(E)$ in Bayes' rule leaves the same hypothesis in first place.
      wrong: Dividing by $P(E)$ in Bayes' rule can change which hypothesis comes first.
      why: $P(E)$ is the same positive number for every hypothesis. It scales the scores to add up to 1 and leaves their order alone.
      trap: evidence-changes-ranking
    - right: If exactly one of $H_1$ and $H_2$ holds, then $P(H_1 \mid E) + P(H_2 \mid E)$ must be 1.
      wrong: If exactly one of $H_1$ and $H_2$ holds, then $P(E \mid H_1) + P(E \mid H_2)$ must be 1.
      why: Probabilities add up to 1 over what stands *before* the bar. The evidence may be very likely under both hypotheses, or under neither.
      trap: condition-reversed
    - right: Two symptoms can be independent within each class, and yet dependent when the classes are pooled.
      wrong: Two symptoms that are independent within each class remain independent when the classes are pooled.
      why: If a disease makes both symptoms commoner, seeing one points to the disease and so to the other, even though they are unrelated within each class.
      trap: independence-kinds-confused
    - right: Two events that each have probability 0.3, and that exclude each other, are dependent.
      wrong: Two events that each have probability 0.3, and that exclude each other, are independent.
      why: Independence would need $P(A, B) = 0.09$, but here it is 0. Learning that one happened tells you that the other did not.
      trap: exclusive-for-independent
    - right: Test results $E_1$ and $E_2$ are independent given each hypothesis $H$. After both, the posterior of $H$ is proportional to $P(E_2 \mid H)\,P(H \mid E_1)$.
      wrong: Test results $E_1$ and $E_2$ are independent given each hypothesis $H$. After both, the posterior of $H$ is proportional to $P(E_2 \mid H)\,P(H)$.
      why: The posterior after the first test is the prior for the second. Going back to $P(H)$ throws the first result away.
      trap: prior-reused
    - right: With its mean also estimated, the maximum-likelihood variance of a Gaussian divides the sum of squared deviations by $n$.
      wrong: With its mean also estimated, the maximum-likelihood variance of a Gaussian divides the sum of squared deviations by $n - 1$.
      why: Maximising the likelihood gives the divisor $n$. The divisor $n - 1$ gives the unbiased estimate, which is a little larger.
      trap: other-variance-convention
    - right: Adding one binary attribute to a full joint probability table always doubles its number of entries.
      wrong: Adding one binary attribute to a full joint probability table always adds just two more entries.
      why: Every old combination now comes in two forms, so $n$ binary attributes need $2^n$ entries. This growth is the curse of dimensionality.
      trap: sum-for-product
    - right: Under Bayes' rule, a hypothesis with prior 0 keeps posterior 0, however well it explains the evidence.
      wrong: Under Bayes' rule, a hypothesis with prior 0 can become the favourite if it explains the evidence well.
      why: The posterior is proportional to the likelihood *times* the prior, and no likelihood can lift a product that has a factor of 0.
      trap: zero-prior-recovers
    - right: A vote of the hypotheses, weighted by their posteriors, can predict a different class from the MAP hypothesis.
      wrong: A vote of the hypotheses, weighted by their posteriors, is sure to predict the same class as the MAP hypothesis.
      why: With posteriors 0.4, 0.3 and 0.3, the last two outweigh the first whenever they agree with each other and not with it.
      trap: best-hypothesis-only
traps: [likelihood-for-posterior, base-rate-ignored, ml-map-swapped, evidence-changes-ranking, condition-reversed,
  independence-kinds-confused, exclusive-for-independent, prior-reused, other-variance-convention, sum-for-product,
  zero-prior-recovers, best-hypothesis-only]
