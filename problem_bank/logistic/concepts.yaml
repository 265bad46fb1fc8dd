title: 'Concepts: Logistic regression'
like: patterns/concepts
facts:
  pool:
    - right: 'Logistic regression is discriminative: it models the class given the features, and not the features themselves.'
      wrong: 'Logistic regression is generative: it is a model of the features given the class, and of the class.'
      why: It fits $P(y \mid x)$ directly. A generative classifier such as Naive Bayes fits $P(x \mid y)$ and $P(y)$, and so could produce new examples.
      trap: generative-discriminative-swapped
    - right: With two untransformed features and non-zero weights, the decision boundary of logistic regression is always a straight line.
      wrong: With two untransformed features and non-zero weights, the decision boundary of logistic regression is always an S-shaped curve.
      why: The probability meets the threshold at one value of the score, and the points with that score form a line. The S shape belongs to the probability.
      trap: sigmoid-bends-boundary
    - right: Logistic regression gives a probability of 0.5 where the score $w \cdot x + b$ is 0.
      wrong: Logistic regression gives a probability of 0.5 where the score $w \cdot x + b$ is 0.5.
      why: $\sigma(0) = 1/(1 + 1) = 0.5$, whereas $\sigma(0.5)$ is about 0.62.
      trap: boundary-at-half
    - right: Raising a feature of weight 0.2 by one unit, with the rest fixed, always multiplies the odds by $e^{0.2}$.
      wrong: Raising a feature of weight 0.2 by one unit, with the rest fixed, always raises the probability of the positive class by $0.2$.
      why: The weight adds to the *log odds*. How far the probability moves depends on where it starts.
      trap: weight-for-odds-factor
    - right: A least-squares line fitted to labels 0 and 1 can predict values below 0 or above 1.
      wrong: A least-squares line that is fitted to the labels 0 and 1 never predicts a value that is below 0 or above 1.
      why: A sloping line is unbounded, so its outputs are not probabilities. It is also pulled about by far-off points that are already classified correctly.
      trap: least-squares-classifies
    - right: An example whose true class is given probability 0.8 is classified correctly, but still adds to the cross-entropy loss.
      wrong: An example whose true class is given probability 0.8 is classified correctly, so it adds nothing to the cross-entropy loss.
      why: It adds $-\ln 0.8$, about 0.22. The loss looks at the probability of the true class, and not just at the decision.
      trap: loss-counts-errors
    - right: To reduce the loss, each weight is changed by subtracting a small positive multiple of the loss's derivative.
      wrong: To reduce the loss, each weight is changed by adding a small positive multiple of the loss's derivative.
      why: The gradient points uphill, so descent steps against it.
      trap: gradient-ascent
    - right: For logistic regression with cross-entropy, every local minimum of the loss is a global minimum.
      wrong: For logistic regression with cross-entropy, training can stick in a local minimum that is not global.
      why: This loss is convex in the weights, so it has no dip other than the lowest.
      trap: convex-has-local-minima
    - right: Adding the same number to every class's score never changes the softmax probabilities.
      wrong: Multiplying every class's score by the same number never changes the softmax probabilities.
      why: Adding $c$ multiplies top and bottom by $e^c$, which cancels. Multiplying changes the gaps between the scores, and so the probabilities.
      trap: softmax-shift
    - right: The probabilities that separately trained one-vs-all classifiers output can add up to more than 1.
      wrong: The probabilities that separately trained one-vs-all classifiers output must add up to 1.
      why: Each classifier answers its own yes-or-no question, and nothing ties their outputs together.
      trap: softmax-for-sigmoids
    - right: If training reaches the optimum, a stronger L2 penalty never gives a lower cross-entropy on the training data.
      wrong: If training reaches the optimum, a stronger L2 penalty can give a lower cross-entropy on the training data.
      why: The penalty gives up some fit to the training data in return for small weights. Any benefit shows on new data.
      trap: regularisation-reversed
    - right: In an unregularised model, changing a feature's unit from metres to centimetres divides its fitted weight by 100.
      wrong: In an unregularised model, the feature that matters most can be read from the sizes of the weights, whatever the units.
      why: Values 100 times larger get a weight 100 times smaller, with the same predictions. Weights compare only on a common scale.
      trap: weight-for-importance
traps: [generative-discriminative-swapped, sigmoid-bends-boundary, boundary-at-half, weight-for-odds-factor,
  least-squares-classifies, loss-counts-errors, gradient-ascent, convex-has-local-minima, softmax-shift,
  softmax-for-sigmoids, regularisation-reversed, weight-for-importance]
