# `shape` is [height, width, channels]. Each of `layers` is [filters, kernel size, stride, padding].
title: Shapes and parameters of a convolutional network
stories: images
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  shape: "[8..16, 8..16, 2..3] if level == 'easy' or arithmetic == 'by-hand' else [24..96 by 2, 24..96 by 2, pick([3, 4])]"
  layers: >-
    [[2..9, pick([3, 5]), 1, 1..2]] if level == 'easy' else
    [[2..6 if arithmetic == 'by-hand' else 6..40 by 2, pick([3, 5, 7]), 2..3 if i == 0 else 1, 1..2] for i in range(2 if level == 'hard' else 1)]
  classes: 2..5 if level == 'easy' or arithmetic == 'by-hand' else 3..12
needs:
  - that: len(shape) == 3 and len(layers) > 0 and all(len(layer) == 4 and min(layer[:3]) > 0 for layer in layers) and min(side[len(layers)]) > 1
    else: Set shape to [height, width, channels], and each layer to [filters, kernel size, stride, padding]. The last one's output must be at least 2 by 2.
functions:
  before(i, axis): shape[axis] if i == 1 else side[i - 1][axis]
  depth(i): shape[2] if i == 1 else layers[i - 2][0]
question: |
  {{ story.intro }} Its input has height {{ shape[0] }}, width {{ shape[1] }} and {{ shape[2] }} channels, and passes through these layers in order.

  {% for layer in layers %}
  1. A convolution with {{ layer[0] }} filters of size ${{ layer[1] }} \times {{ layer[1] }}$, stride {{ layer[2] }}, and zero padding of {{ layer[3] }} on every side.
  {% endfor %}
  1. Max pooling with a $2 \times 2$ window, stride 2 and no padding.
  1. A fully connected layer from all the pooled values to {{ classes }} outputs.

  Every filter and every output has a bias. A window that does not fit entirely is dropped.
hint: Track the height, the width and the channels after every layer. A filter spans all the channels of its input, and gives one channel of output.
steps:
  indexes: range(1, len(layers) + 1)
  margin: "{i: 2 * layers[i - 1][3] for i in indexes}"
  side:
    for: i in indexes, axis in range(2)
    say: Along a side of length $n$, a kernel of size $k$ with padding $p$ and stride $s$ fits $\lfloor (n + 2p - k)/s \rfloor + 1$ times.
    symbol: "{{ tex(['H', 'W'][axis]) }}_{{{ i }}}"
    rule: '\lfloor ({{ before(i, axis) }} + {{ margin[i] }} - {{ layers[i - 1][1] }}) / {{ layers[i - 1][2] }} \rfloor + 1'
    formula: floor((before(i, axis) + margin[i] - layers[i - 1][1]) / layers[i - 1][2]) + 1
    domain: positive integer
  output: {say: Each filter gives one channel., formula: "values(side[len(layers)]) + [layers[-1][0]]"}
  convolution_count:
    say: A filter has a weight for each position of its kernel in each input channel, and one bias. The image's size plays no part.
    symbol: \text{parameters}
    formula: sum((layers[i - 1][1]^2 * depth(i) + 1) * layers[i - 1][0] for i in indexes)
  flat:
    say: Pooling halves the height and the width, rounding down, and keeps the channels.
    symbol: \text{values}
    rule: '\lfloor {{ output[0] }}/2 \rfloor \cdot \lfloor {{ output[1] }}/2 \rfloor \cdot {{ output[2] }}'
    formula: floor(output[0] / 2) * floor(output[1] / 2) * output[2]
    domain: positive integer
  dense_count: {say: Each output has a weight for every pooled value and a bias., symbol: '\text{parameters}', formula: (flat + 1) * classes}
parts:
  - {ask: "Give the shape of layer {{ len(layers) }}'s output: height, width, channels.", answer: output, kind: sequence, marks: 2}
  - {ask: "How many parameters {{ 'does the convolutional layer' if len(layers) == 1 else 'do the convolutional layers' }} have in all?", answer: convolution_count, kind: count, marks: 2}
  - {ask: How many values does the pooling layer output?, answer: flat, kind: count}
  - {ask: How many parameters does the fully connected layer have?, answer: dense_count, kind: count}
traps:
  padding-dropped: {margin: "{i: 0 for i in indexes}", when: "2 * layers[0][3] >= layers[0][2]"}
  padded-one-side: {margin: "{i: layers[i - 1][3] for i in indexes}", when: "layers[0][3] >= layers[0][2]"}
  input-channels-ignored: {convolution_count: "sum((layers[i - 1][1]^2 + 1) * layers[i - 1][0] for i in indexes)"}
  biases-not-counted:
    convolution_count: sum(layers[i - 1][1]^2 * depth(i) * layers[i - 1][0] for i in indexes)
    dense_count: flat * classes
