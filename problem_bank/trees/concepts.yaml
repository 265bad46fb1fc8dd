title: 'Concepts: Decision trees'
like: patterns/concepts
facts:
  pool:
    - right: With two classes, a node's entropy is highest when they are equally common there.
      wrong: With two classes, a node's entropy is highest when its rows are in just one of them.
      why: Entropy measures uncertainty. It is 1 bit for an even mix, and 0 for a pure node.
      trap: entropy-for-purity
    - right: With four classes, the entropy of a node can be as high as 2 bits.
      wrong: With four classes, the entropy of a node never rises above 1 bit.
      why: The maximum for $k$ classes is $\log_2 k$, which is 2 bits for four.
      trap: entropy-capped-at-one
    - right: In information gain, each branch's entropy is weighted by that branch's share of the rows.
      wrong: In information gain, each branch's entropy has the same weight, whatever the branch's size.
      why: The entropy after a split is what a random row can expect, so a large branch counts for more.
      trap: children-unweighted
    - right: With a branch for each value, a unique customer number has the highest possible information gain.
      wrong: With a branch for each value, a unique customer number has an information gain of 0, as it predicts nothing.
      why: With a branch for each row, every branch is pure, so the gain is the largest possible. The split is useless on new rows, which is why gain ratio exists.
      trap: gain-taken-as-usefulness
    - right: ID3 never goes back on a test that it has chosen, even where another would have led to a smaller tree.
      wrong: ID3 always returns the smallest of the decision trees that fit the training data.
      why: ID3 is greedy. It takes the best single test at each node, and never looks ahead or goes back.
      trap: greedy-taken-as-optimal
    - right: Replacing a subtree with one leaf never lowers the training error, if all leaves predict their majority class.
      wrong: Replacing a subtree with one leaf can lower the training error, if all leaves predict their majority class.
      why: The subtree could already give that one answer everywhere, so it does at least as well on the training rows. Pruning pays off on new rows.
      trap: pruned-by-training-error
    - right: Multiplying a numeric attribute by 1,000 makes no difference to how a tree's threshold tests divide the training rows.
      wrong: A tree's threshold tests favour attributes with large values, unless they are first put on the same scale.
      why: A threshold test depends only on the order of the values. Needing no scaling is one of the strengths of trees.
      trap: trees-need-scaling
    - right: Changing a few training rows can change the test at the root, and with it most of the tree.
      wrong: Changing a few training rows can change the leaves, but it never changes the test at the root.
      why: When two attributes gain nearly the same, a row or two can swap them, and everything below is grown afresh. This instability is a weakness of trees.
      trap: stability-reversed
    - right: If each test compares one of two attributes with a threshold, each piece of the boundary is parallel to an axis.
      wrong: If each test compares one of two attributes with a threshold, a piece of the boundary can be an exact diagonal line.
      why: Each test cuts across one axis, so a diagonal can only be approximated by a staircase of many splits.
      trap: trees-draw-diagonals
    - right: A numeric attribute can be tested more than once on the way from the root to a leaf.
      wrong: A numeric attribute can be tested at most once on the way from the root to a leaf.
      why: After "age > 30" the rows still differ in age, so "age > 50" may help. It is a nominal attribute with a branch for each value that is used up.
      trap: attribute-used-once
    - right: A decision tree with two levels of tests can represent the XOR of two binary attributes.
      wrong: The XOR of two binary attributes is beyond what a decision tree can represent.
      why: Test one attribute, then the other in both branches. Trees can express any Boolean function, and each path reads as a rule.
      trap: trees-only-linear
    - right: Below the root, ID3 works out each gain again, from only the rows that reach the node.
      wrong: Below the root, ID3 takes the remaining attributes in order of their gains on the whole table.
      why: Each node is a new, smaller problem. An attribute that is poor overall may be the best within one branch.
      trap: parent-rows-reused
traps: [entropy-for-purity, entropy-capped-at-one, children-unweighted, gain-taken-as-usefulness, greedy-taken-as-optimal,
  pruned-by-training-error, trees-need-scaling, stability-reversed, trees-draw-diagonals, attribute-used-once,
  trees-only-linear, parent-rows-reused]
