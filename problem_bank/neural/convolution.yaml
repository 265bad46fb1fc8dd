title: A convolutional layer's feature map
stories: images
settings:
  level: [standard, easy, hard]  # Hard has padding and a stride of 2.
draw:
  image: "[[0..7 for j in range(size)] for size in [{'easy': 3, 'standard': 4, 'hard': 5}[level]] for i in range(size)]"
  kernel: "[[-2..2 for j in range(3)] for i in range(3)] if level == 'hard' else [shuffled([-3..-1, 1..3]) for i in range(2)]"
  bias: pick([-1, 1]) * (1..5)
  stride: 2 if level == 'hard' else 1
  padding: 1 if level == 'hard' else 0
needs:
  - that: all(len(row) == len(image) for row in image) and all(len(row) == k for row in kernel) and stride > 0 and padding >= 0 and 1 < size <= 10
    else: image and kernel must be square, stride above 0 and padding at least 0. The feature map must have 2 to 10 rows.
fair:
  the ReLU changes some entries and not most: 0 < count([z < 0 for z in flatten(values(row) for row in values(feature))]) <= size^2 / 2
functions:
  pixel(i, j): image[i][j] if 0 <= i < len(image) and 0 <= j < len(image) else 0
  window(i, j): "[rectified[i + u][j + v] for u in range(2) for v in range(2)]"
question: |
  {{ story.intro }} One filter of its first layer has the kernel $K$ and the bias {{ bias }}. It is applied to the patch $X$ of {{ story.image }}.

  $$X = {{ image }} \qquad K = {{ kernel }}$$

  The stride is {{ stride }}, and {% if padding %}$X$ is padded with a border of zeros, {{ padding }} wide, on every side{% else %}there is no padding{% endif %}.
  As in deep learning libraries, the kernel is not flipped.
hint: Lay the kernel on the top left corner, multiply the entries that coincide, and add them and the bias. Then move it by the stride.
steps:
  k: len(kernel)
  size: (len(image) + 2 * padding - k) // stride + 1
  weights: kernel
  feature:
    for: i in range(size), j in range(size)
    say: The kernel fits in {{ size }} positions each way. At each, multiply its entries by the pixels under them, and add the bias.
    symbol: Z_{{{ i + 1 }},{{ j + 1 }}}
    formula: sum(weights[u][v] * pixel(i * stride + u - padding, j * stride + v - padding) for u in range(k) for v in range(k)) + bias
  rectified:
    say: The ReLU replaces each negative entry by 0, which gives ${{ rectified }}$.
    formula: "[[result(max(feature[i][j], 0)) for j in range(size)] for i in range(size)]"
  pooled:
    for: i in range(size - 1), j in range(size - 1)
    say: Keep the largest entry of each window.
    symbol: M_{{{ i + 1 }},{{ j + 1 }}}
    formula: max(window(i, j))
parts:
  - {ask: "Find the feature map $Z$, before any activation.", answer: feature, marks: 4}
  - {when: level == 'easy', ask: Apply a ReLU to $Z$., answer: rectified}
  - {when: level != 'easy', ask: 'Apply a ReLU to $Z$, and then $2 \times 2$ max pooling with stride 1 and no padding.', answer: pooled, marks: 2}
traps:
  kernel-flipped: {weights: "[[kernel[k - 1 - u][k - 1 - v] for v in range(k)] for u in range(k)]"}
  bias-dropped: {bias: 0}
  padding-dropped: {padding: 0, when: padding > 0 and len(image) >= k + stride}
  average-for-max-pooling: {pooled: "mean(window(i, j))", when: level != 'easy'}
