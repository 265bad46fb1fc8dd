half-margin-for-width:
  title: Half the margin given
  why: >-
    You gave $1/\|w\|$, the distance from the boundary to one support vector. Some books call that
    the margin, but the full width has it on both sides.
  avoid: With two support vectors, check that the width equals the distance between them.
squared-norm-for-norm:
  title: Squared length used for the length
  why: >-
    You divided by $\|w\|^2$. The objective uses the square because it is easier to differentiate,
    but a distance needs $\|w\|$ itself.
  avoid: Take the square root of the sum of squares before you divide.
weights-not-scaled:
  title: Weights not scaled
  why: >-
    You gave the difference of the support vectors. It has the right direction, but the length of
    $w$ is fixed by the scores of $+1$ and $-1$.
  avoid: Put both support vectors into your score, and check that they give $+1$ and $-1$.
label-sign-dropped:
  title: The label's sign lost
  why: >-
    You used a score or a multiplier without the right label. An SVM writes its classes as $+1$ and
    $-1$ so that the label can turn the sign round for one class.
  avoid: Write each example's label beside it, and carry it through as a factor.
hinge-not-clipped:
  title: Negative slack allowed
  why: >-
    You kept $1 - y f(x)$ where it is negative. That would reward examples for being far on the
    right side, but the hinge loss is flat there.
  avoid: Replace every negative slack by 0.
hinge-at-zero:
  title: Slack measured from the boundary
  why: >-
    You charged only the misclassified examples, as a perceptron does. The hinge loss starts at the
    edge of the margin, where $y f(x) = 1$.
  avoid: Subtract $y f(x)$ from 1, not from 0.
slack-for-error:
  title: Slack taken for misclassification
  why: >-
    You counted every example with slack as an error. It does have a loss, but with a slack under 1
    it is still on the right side of the boundary.
  avoid: Go by the sign of $y f(x)$.
slack-weight-dropped:
  title: C left out
  why: >-
    You added the slacks as they stand. The constant $C$ sets their price against the width of the
    margin.
  avoid: Write out the objective, with $C$ in it, before you put numbers in.
kernel-constant-dropped:
  title: The kernel's constant left out
  why: >-
    You squared the dot product alone. That is a kernel too, but it has no linear or constant
    features.
  avoid: 'Work in three moves: the dot product, the constant, the power.'
kernel-power-dropped:
  title: The kernel's power left out
  why: >-
    You stopped before squaring. Without the power the kernel is linear, and so is the boundary.
  avoid: 'Work in three moves: the dot product, the constant, the power.'
feature-root-dropped:
  title: Coefficients not shared between the two vectors
  why: >-
    You put each coefficient of the expansion whole into the feature map. A dot product multiplies
    two feature vectors, so each holds its square root.
  avoid: Check that $\phi(x) \cdot \phi(x)$ equals $k(x, x)$.
all-points-shape-boundary:
  title: Every example taken to shape the boundary
  why: >-
    In logistic regression every example pulls on the weights. The hinge loss is flat outside the
    margin, so those examples have no pull.
  avoid: Ask whether the example's multiplier is 0.
slack-price-reversed:
  title: The effect of C reversed
  why: >-
    A larger constant usually means more regularisation. But $C$ multiplies the slack, so it is the
    reverse of a penalty on the weights.
  avoid: Look at which term $C$ multiplies.
long-weights-wide-margin:
  title: Long weight vector taken for a wide margin
  why: >-
    Large weights give large scores, which look like confidence. But the score then reaches 1
    sooner, so the margin is narrower.
  avoid: Recall that the width is $2/\|w\|$.
kernel-builds-features:
  title: Kernel taken to build the features
  why: >-
    The method is explained through a feature map, so it seems to compute one. It needs only dot
    products, which the kernel gives directly.
  avoid: Count the operations in one value of the kernel.
any-similarity-is-kernel:
  title: Any similarity taken for a kernel
  why: >-
    A kernel measures similarity, so the converse feels true. It must also be a dot product in some
    space, which restricts its Gram matrices.
  avoid: Check that a squared length, such as $k(x, x)$, cannot come out negative.
rbf-width-reversed:
  title: The effect of gamma reversed
  why: >-
    A larger parameter suggests a wider bump. But $\gamma$ multiplies the squared distance, so it
    makes the kernel fall off sooner.
  avoid: Work out the kernel at one distance for two values of $\gamma$.
hard-margin-always-exists:
  title: Hard margin taken to exist for any data
  why: >-
    An optimiser usually returns its best effort. Hard constraints allow no compromise, and
    overlapping classes break them.
  avoid: Try two identical points with opposite labels.
score-taken-as-probability:
  title: SVM score read as a probability
  why: >-
    A larger score does mean a more confident prediction. But it can be any number, and nothing in
    training calibrates it.
  avoid: Ask what range the score can take.
kernel-boundary-taken-as-linear:
  title: Kernel boundary taken to be straight
  why: >-
    An SVM does fit a hyperplane, but among the features that the kernel implies. Among the original
    ones it can curve.
  avoid: Write out the score for a quadratic kernel, and set it to 0.
