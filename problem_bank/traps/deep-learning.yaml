kernel-flipped:
  title: Kernel flipped
  why: >-
    You turned the kernel through 180 degrees. A convolution in signal processing does that, but a
    convolutional layer lays the kernel on the image as it is written.
  avoid: Multiply the kernel's top left entry by the window's top left pixel.
padding-dropped:
  title: Padding left out
  why: >-
    You slid the kernel over the input alone. The zeros add nothing to a sum, so they seem not to
    matter, but they give the kernel more positions.
  avoid: Draw the border of zeros before you place the kernel.
padded-one-side:
  title: Padding counted on one side
  why: You added the padding once. It is given as one number, but it goes on both ends of each side.
  avoid: The padded length is $n + 2p$.
average-for-max-pooling:
  title: Windows averaged
  why: You took the mean of each window. That is average pooling, and max pooling keeps the strongest response.
  avoid: Every result of max pooling is an entry of its input.
input-channels-ignored:
  title: Input channels left out of a filter
  why: >-
    You counted $k \times k$ weights for each filter. Its size is quoted that way, but it has such a
    grid for every channel of its input.
  avoid: Write a filter's shape with three numbers before you count.
attention-scale-dropped:
  title: Scores not scaled
  why: >-
    You used the plain dot products. They rank the keys in the same order, but they grow with the keys'
    dimension, and would push the softmax towards 0 and 1.
  avoid: Divide every score by $\sqrt{d}$ before the softmax.
scaled-by-dimension:
  title: Scores divided by the dimension
  why: >-
    You divided by $d$, as for a mean. It is the *variance* of a dot product that grows like $d$, so
    its typical size grows like $\sqrt{d}$.
  avoid: Write down $\sqrt{d}$ as a number first.
scores-for-weights:
  title: Values weighted by the scores
  why: >-
    You multiplied the values by the scores. Scores do measure relevance, but they can be negative and
    need not add up to 1 until the softmax has been applied.
  avoid: Check that each component of the output lies between the values' smallest and largest.
plain-mean-of-values:
  title: Values averaged without their weights
  why: You gave every value an equal share. The output is an average, but the query decides the shares.
  avoid: Multiply each value by its own weight, and add.
state-not-carried:
  title: Hidden state not carried forward
  why: >-
    You used the initial state at every time. It is listed with the weights, which do stay fixed, but
    each step reads the state that the step before it produced.
  avoid: Write each new state where you will read it for the next step.
recurrent-weights-transposed:
  title: Recurrent weights transposed
  why: >-
    You multiplied the state by the columns of $W$. Some books write $h W$ with a row vector, but in
    $W h$ each unit uses its own row.
  avoid: Go along a row of the matrix and down the vector.
momentum-dropped:
  title: Earlier gradients forgotten
  why: You used only the current gradient, which is plain gradient descent. The velocity also keeps a share of its last value.
  avoid: Update the velocity first, from the old velocity.
bias-correction-dropped:
  title: Bias correction left out
  why: >-
    You used the moving averages as they are. Late in training that hardly matters, but they start at
    0, so in the first steps they are far too small.
  avoid: Divide each average by $1 - \beta^t$, with its own $\beta$.
correction-exponent-dropped:
  title: First step's correction used again
  why: >-
    You divided by $1 - \beta$. That is right at the first step, but the pull towards 0 fades, and the
    divisor is $1 - \beta^t$.
  avoid: Check with a constant gradient, which the corrected average must equal.
second-moment-root-dropped:
  title: Second moment used without its root
  why: >-
    You divided by the second moment itself. It averages *squared* gradients, so its root is what has
    the size of a gradient.
  avoid: Check that the step would stay the same if every gradient were doubled.
