title: 'Concepts: Machine learning basics'
like: patterns/concepts
facts:
  pool:
    - right: Averaged evenly over all possible target functions, every learner has the same accuracy on inputs outside its training set.
      wrong: Averaged evenly over all possible target functions, flexible learners beat simple ones on inputs outside their training set.
      why: This is the No Free Lunch theorem. A learner wins only on problems that suit its assumptions, and loses as much on the rest.
      trap: free-lunch
    - right: The $k$-means algorithm groups the examples without using any class labels.
      wrong: The $k$-means algorithm groups the examples by using their class labels.
      why: It is unsupervised, and sees only the features. It is $k$-nearest neighbours that needs labels.
      trap: labels-needed-for-clustering
    - right: Predicting which of the digits 0 to 9 an image shows is a classification task.
      wrong: Predicting which of the digits 0 to 9 an image shows is a regression task.
      why: The digits are names of categories here. Mistaking a 3 for a 4 is no better than mistaking it for an 8.
      trap: numbers-mean-regression
    - right: Of two models, the one with the lower training error is not always the one that does better on new data.
      wrong: Of two models, the one with the lower training error is sure to be the one that does better on new data.
      why: A flexible model can fit the noise in its training set, which does not recur. Compare models on held-out data.
      trap: chosen-by-training-score
    - right: In $k$-nearest neighbours, a larger $k$ tends to give a smoother decision boundary.
      wrong: In $k$-nearest neighbours, a larger $k$ tends to give a more jagged decision boundary.
      why: More neighbours average out single odd points. When $k$ is the size of the training set, every query gets the same class.
      trap: larger-k-more-flexible
    - right: Changing one attribute from metres to millimetres can change which example is nearest to a query in Euclidean distance.
      wrong: Changing one attribute from metres to millimetres never changes which example is nearest in Euclidean distance.
      why: That attribute's differences grow 1,000 times and swamp the others. This is why attributes are put on a common scale first.
      trap: distance-ignores-units
    - right: Plain $k$-nearest neighbours must keep its training examples in order to make predictions.
      wrong: Plain $k$-nearest neighbours can discard its training examples once it has been trained.
      why: It fits no parameters. The stored examples are the model, and the work is done when a query arrives.
      trap: lazy-learner-trains
    - right: The clusters that the $k$-means algorithm ends with can depend on where its centres start.
      wrong: From any start, the $k$-means algorithm can be relied on to find the lowest sum of squared distances.
      why: Each round improves on the last, so it stops at a local optimum. It is usual to run it several times and keep the best.
      trap: descent-finds-global-minimum
    - right: The least-squares line of $y$ on $x$ minimises the sum of the squared vertical distances from the line to the points.
      wrong: The least-squares line of $y$ on $x$ minimises the sum of the absolute vertical distances to the points.
      why: It squares each residual, so one far-off point can pull the line a long way.
      trap: residuals-not-squared
    - right: If $x$ takes the values $-1$, 0 and 1 equally often, then $x$ and $x^2$ are uncorrelated but dependent.
      wrong: If $x$ takes the values $-1$, 0 and 1 equally often, then $x$ and $x^2$ are uncorrelated and independent.
      why: Correlation measures only a straight-line trend. Here there is none, and yet $x$ decides $x^2$ completely.
      trap: correlation-for-dependence
    - right: With the training set fixed, adding many irrelevant features can make a classifier less accurate on new data.
      wrong: With the training set fixed, adding irrelevant features cannot make a classifier worse on new data.
      why: Irrelevant features offer chance patterns to fit, and add noise to every distance. This is one face of the curse of dimensionality.
      trap: more-features-always-help
    - right: If the true relation is strongly curved, a straight-line model underfits however much data it is given.
      wrong: If the true relation is strongly curved, a straight-line model stops underfitting once it has enough data.
      why: More data pins down the best line, but it is still a line. Curing bias takes a more flexible model or better features.
      trap: more-data-for-bias
traps: [free-lunch, labels-needed-for-clustering, numbers-mean-regression, chosen-by-training-score,
  larger-k-more-flexible, distance-ignores-units, lazy-learner-trains, descent-finds-global-minimum,
  residuals-not-squared, correlation-for-dependence, more-features-always-help, more-data-for-bias]
