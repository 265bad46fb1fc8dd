distributions-swapped:
  title: The two distributions swapped
  why: >-
    You weighted by the wrong distribution. A divergence sounds like a distance, but the order
    matters: the first distribution says how often each outcome occurs.
  avoid: Write the first distribution outside the logarithm.
cross-entropy-for-divergence:
  title: Cross-entropy given for the divergence
  why: >-
    Minimising one minimises the other, so they are often used alike. They differ by the entropy of
    the true distribution.
  avoid: Check that your formula gives 0 when the two distributions are equal.
log-ratio-inverted:
  title: Divergence with the wrong sign
  why: >-
    You turned the ratio over, or kept the minus from the entropy's formula. The divergence has the
    first distribution on top and no minus.
  avoid: Check that the result is not negative.
losses-transposed:
  title: Loss table read the wrong way round
  why: >-
    You read the actions from the columns. Books lay the table out both ways, and the two kinds of
    error then exchange their costs.
  avoid: Read one cell aloud, as "doing this when that is true".
losses-ignored:
  title: Most probable state acted on
  why: >-
    You chose the action for the most probable state. That is best when all errors cost the same,
    but a less probable state can be far dearer to get wrong.
  avoid: Compare the risks, not the probabilities.
losses-not-weighted:
  title: Losses not weighted
  why: >-
    You added the losses as they stand. Only one state is true, so each loss counts by the
    probability of its state.
  avoid: Write the probabilities above the columns, and multiply before you add.
explaining-away-missed:
  title: Explaining away missed
  why: >-
    You ignored the second cause, since the two causes are independent. They are so only until their
    common effect is observed. Then one makes the other less needed.
  avoid: Apply Bayes' rule again, with only the rows that agree with all the evidence.
collider-taken-as-chain:
  title: Collider treated like any other node
  why: >-
    You let observed nodes block paths and the others pass them. That holds for chains and forks,
    but where two arrows meet it is the reverse.
  avoid: Mark the colliders on each path first, and check their descendants too.
