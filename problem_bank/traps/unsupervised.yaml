not-centred:
  title: Data not centred
  why: >-
    You used the raw values. The result then mostly points from the origin to the mean, and says
    little about the spread round it.
  avoid: Subtract each feature's mean, and check that each centred column adds up to 0.
smallest-component:
  title: Smallest eigenvalue taken
  why: >-
    You took the smaller eigenvalue. Software often lists it first, but its direction has the
    *least* variance.
  avoid: Sketch the points. The first component runs along the cloud.
other-linkage:
  title: Another linkage used
  why: >-
    You measured between clusters by another rule than the one stated. Every linkage merges the
    *nearest* two clusters. They differ in how the distance between two clusters is defined.
  avoid: Write the linkage's rule above the table, and update the table after each merge.
heights-accumulated:
  title: Heights added up
  why: >-
    You added each merge's distance to the height before it. The bars of a dendrogram look stacked,
    but each is drawn at its own distance, measured from 0.
  avoid: Check that no height is above the largest distance in the table.
point-itself-not-counted:
  title: Point left out of its own neighbourhood
  why: >-
    You counted only the other points. "Neighbour" suggests that, but a point is at distance 0 from
    itself, and MinPts includes it.
  avoid: Start each neighbourhood's list with the point itself.
border-taken-as-noise:
  title: Border points taken as noise
  why: >-
    You treated every point that is not a core point as noise. It is too sparse to extend a cluster,
    but it still joins one if a core point reaches it.
  avoid: For each remaining point, look for a core point in its neighbourhood.
mixing-weights-dropped:
  title: Mixing weights left out
  why: >-
    You compared the two densities alone. A responsibility is a posterior, and the mixing weight is
    its prior.
  avoid: Multiply each density by its component's weight before you normalise.
weighted-sum-over-n:
  title: Weighted sum divided by the number of values
  why: >-
    You divided by $n$, as for a plain mean. A component owns only a share of each value, so its
    count is the sum of its responsibilities.
  avoid: Check that the new mean lies among the values.
own-distance-averaged-in:
  title: The point's distance to itself averaged in
  why: >-
    You divided by the size of the whole cluster. That counts a distance of 0 from the point to
    itself, and makes the cluster look tighter.
  avoid: Divide by the number of distances that you added.
nearest-point-for-cluster:
  title: Nearest point used for the nearest cluster
  why: >-
    You took the distance to the single nearest outside point. The separation is a *mean* over a
    whole cluster, so that it can be compared with the cohesion.
  avoid: Average within each other cluster first, and then take the smallest.
other-clusters-pooled:
  title: All other clusters averaged together
  why: >-
    You averaged over every outside point. Distant clusters then flatter the point, whose real
    alternative is the nearest one.
  avoid: Average within each other cluster first, and then take the smallest.
silhouette-reversed:
  title: Silhouette with the wrong sign
  why: >-
    You subtracted the separation from the cohesion, in alphabetical order. A well-placed point has
    a small $a$ and a large $b$, and must score above 0.
  avoid: Check the sign against the picture.
pca-uses-labels:
  title: PCA taken to separate classes
  why: >-
    It is often run before a classifier, so it seems to look for what tells classes apart. It sees
    only the variance of the features.
  avoid: Picture two long, thin classes that lie side by side.
pca-selects-features:
  title: PCA taken to select features
  why: >-
    Both leave fewer columns. But each component mixes the original features.
  avoid: Look at the entries of one eigenvector.
cluster-count-needed:
  title: Number of clusters taken to be an input
  why: >-
    It is one for $k$-means, the best-known method. Other methods find it from the density, or leave
    it to a later cut.
  avoid: List the method's parameters.
soft-assignment-hardened:
  title: EM taken to assign each point to one component
  why: >-
    That is what $k$-means does, and the two look alike. EM shares each point among the components.
  avoid: Ask what values a responsibility can take.
merges-revisited:
  title: Merges taken to be revisable
  why: >-
    In $k$-means a point can change cluster in any round. A hierarchy is built by merging, and no
    merge is undone.
  avoid: Trace a point up a dendrogram.
fit-chooses-cluster-count:
  title: Training fit used to choose the number of clusters
  why: >-
    A lower sum of squares looks like a better clustering. But the best possible sum falls whenever
    a cluster is added.
  avoid: Think of one cluster for each point.
