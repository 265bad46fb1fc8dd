title: 'Concepts: Unsupervised learning'
like: patterns/concepts
facts:
  pool:
    - right: The first principal component is the covariance matrix's eigenvector with the largest eigenvalue.
      wrong: The first principal component is the covariance matrix's eigenvector with the smallest eigenvalue.
      why: An eigenvalue is the variance along its eigenvector, and the first component has the most.
      trap: smallest-component
    - right: PCA chooses its directions by the variance of the features, whichever classes the examples belong to.
      wrong: PCA chooses its directions so that the classes of the examples are as far apart as possible.
      why: PCA reads no labels. The direction that separates the classes may have little variance, and be dropped.
      trap: pca-uses-labels
    - right: Reducing data to two dimensions by PCA keeps two linear combinations of the original features.
      wrong: Reducing data to two dimensions by PCA keeps the two original features with the most variance.
      why: A component is a weighted sum of the features. Keeping some of them unchanged is feature selection.
      trap: pca-selects-features
    - right: Changing one feature from metres to millimetres can turn the first principal component towards it.
      wrong: One feature can be changed from metres to millimetres with the principal components staying the same.
      why: Its variance grows a millionfold, so it dominates. Features in unlike units are standardised first.
      trap: distance-ignores-units
    - right: Adding the same vector to every example leaves the principal components as they were.
      wrong: Adding the same vector to every example turns the first principal component towards that vector.
      why: PCA subtracts the mean first, which removes the shift.
      trap: not-centred
    - right: DBSCAN is given a radius and a minimum count, and the number of clusters follows from the data.
      wrong: DBSCAN is given a radius and the number of clusters, and the minimum count follows from the data.
      why: A cluster is a connected group of core points with their border points, however many groups there are.
      trap: cluster-count-needed
    - right: In DBSCAN, a point that is not a core point belongs to a cluster if it is in a core point's neighbourhood.
      wrong: In DBSCAN, a point that is not a core point is noise, even if it is in a core point's neighbourhood.
      why: Such a point is a border point. Noise is what no core point reaches.
      trap: border-taken-as-noise
    - right: The E-step for a Gaussian mixture shares each point among the components by posterior probability.
      wrong: The E-step for a Gaussian mixture gives each point wholly to the component with the nearest mean.
      why: Responsibilities lie between 0 and 1. Giving each point to the nearest mean is $k$-means.
      trap: soft-assignment-hardened
    - right: A round of EM never lowers the likelihood, but where it ends depends on where it starts.
      wrong: A round of EM never lowers the likelihood, so it ends at the global maximum from each start.
      why: EM climbs to a stationary point, often a local maximum. It is usually run from several starts.
      trap: descent-finds-global-minimum
    - right: In agglomerative clustering, two points that have been merged stay together at the later levels.
      wrong: In agglomerative clustering, a point moves to another cluster when a later merge brings that one nearer.
      why: Each step joins two whole clusters, and no merge is undone. That is why the result is a tree.
      trap: merges-revisited
    - right: Complete linkage merges the two clusters whose farthest pair of points is closest together.
      wrong: Complete linkage merges the two clusters whose nearest pair of points is closest together.
      why: The nearest pair defines single linkage, which tends to form long chains.
      trap: other-linkage
    - right: The lowest possible within-cluster sum of squares falls or stays level as the number of clusters grows.
      wrong: The lowest possible within-cluster sum of squares starts to rise once there are too many clusters.
      why: Splitting a cluster cannot raise it, and it is 0 with a cluster for each point. So its minimum cannot choose the number.
      trap: fit-chooses-cluster-count
    - right: A point with a negative silhouette is on average nearer to another cluster than to its own.
      wrong: A point with a negative silhouette is on average nearer to its own cluster than to the others.
      why: The sign is that of $b - a$, where $a$ is the mean distance within its own cluster.
      trap: silhouette-reversed
traps: [smallest-component, pca-uses-labels, pca-selects-features, distance-ignores-units, not-centred,
  cluster-count-needed, border-taken-as-noise, soft-assignment-hardened, descent-finds-global-minimum, merges-revisited,
  other-linkage, fit-chooses-cluster-count, silhouette-reversed]
