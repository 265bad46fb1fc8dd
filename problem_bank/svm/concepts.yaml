title: 'Concepts: Support vector machines'
like: patterns/concepts
facts:
  pool:
    - right: Deleting a training example that lies outside an SVM's margin, on its own side, leaves the boundary where it was.
      wrong: Deleting a training example that lies outside an SVM's margin, on its own side, moves the boundary towards it.
      why: Such an example has a multiplier of 0. The support vectors alone fix the boundary.
      trap: all-points-shape-boundary
    - right: In the objective $\frac{1}{2}\|w\|^2 + C \sum_i \xi_i$, lowering $C$ regularises the model more strongly.
      wrong: In the objective $\frac{1}{2}\|w\|^2 + C \sum_i \xi_i$, raising $C$ regularises the model more strongly.
      why: $C$ is the price of slack. A low price lets the model accept violations in return for a wider margin.
      trap: slack-price-reversed
    - right: With the support vectors at scores of $\pm 1$, a shorter weight vector means a wider margin.
      wrong: With the support vectors at scores of $\pm 1$, a longer weight vector means a wider margin.
      why: The width is $2/\|w\|$, which is why the SVM minimises $\|w\|$.
      trap: long-weights-wide-margin
    - right: A kernel SVM classifies a new point from its kernel values with the support vectors.
      wrong: A kernel SVM classifies a new point by first computing its vector in the feature space.
      why: The score is $\sum_i \alpha_i y_i k(x_i, x) + b$. The feature vector, which may be infinite, is not built.
      trap: kernel-builds-features
    - right: A symmetric function is a valid kernel if its Gram matrices have no negative eigenvalues.
      wrong: A symmetric function is a valid kernel if its Gram matrices have no negative entries.
      why: A Gram matrix must be positive semidefinite. The matrix with rows $(1, 2)$ and $(2, 1)$ has positive entries and the eigenvalue $-1$.
      trap: any-similarity-is-kernel
    - right: Raising $\gamma$ in the kernel $e^{-\gamma \|u - v\|^2}$ makes each support vector's influence more local.
      wrong: Raising $\gamma$ in the kernel $e^{-\gamma \|u - v\|^2}$ makes each support vector's influence reach further.
      why: The kernel falls to 0 sooner, so the boundary can bend round single points and overfit.
      trap: rbf-width-reversed
    - right: If no hyperplane separates the classes, a hard-margin linear SVM has constraints that contradict each other.
      wrong: If no hyperplane separates the classes, a hard-margin linear SVM returns the one with the fewest errors.
      why: It demands $y f(x) \ge 1$ of every example, so it has no solution. Slack variables remove that demand.
      trap: hard-margin-always-exists
    - right: An SVM's score is proportional to the signed distance from the boundary in feature space.
      wrong: An SVM's score is an estimate of the probability that the example is positive.
      why: The score is that distance times $\|w\|$, and can be any number. A probability needs a separate calibration.
      trap: score-taken-as-probability
    - right: An example with a slack of 0.5 is inside the margin and is classified correctly.
      wrong: An example with a slack of 0.5 is inside the margin and is misclassified.
      why: Its $y f(x)$ is 0.5, which is positive. Misclassification starts at a slack of 1.
      trap: slack-for-error
    - right: The hinge loss of an example is 0 exactly when $y f(x)$ is at least 1.
      wrong: The hinge loss of an example is 0 exactly when it is classified correctly.
      why: The loss is $\max(0, 1 - y f(x))$, so a correct example inside the margin still pays.
      trap: hinge-at-zero
    - right: Changing the unit of one feature can change which examples are an SVM's support vectors.
      wrong: An SVM's predictions can be relied on to stay the same when the unit of one feature changes.
      why: The margin is a distance, and a distance depends on the units. Features are usually standardised first.
      trap: distance-ignores-units
    - right: Every local minimum of the soft-margin SVM's objective has the same, lowest, value.
      wrong: The soft-margin SVM's objective has poor local minima, so training needs random restarts.
      why: The squared norm and the hinge loss are both convex, so their sum is too.
      trap: convex-has-local-minima
    - right: With the kernel $(u \cdot v + 1)^2$, an SVM can separate the four points of XOR.
      wrong: Since its boundary is a hyperplane, an SVM fails on XOR whatever its kernel.
      why: The boundary is a hyperplane in *feature* space. This kernel has the feature $x_1 x_2$, which separates XOR.
      trap: kernel-boundary-taken-as-linear
traps: [all-points-shape-boundary, slack-price-reversed, long-weights-wide-margin, kernel-builds-features,
  any-similarity-is-kernel, rbf-width-reversed, hard-margin-always-exists, score-taken-as-probability, slack-for-error,
  hinge-at-zero, distance-ignores-units, convex-has-local-minima, kernel-boundary-taken-as-linear]
