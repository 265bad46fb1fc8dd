title: Ridge regression in matrix form
stories:
  rents: {intro: An agency predicts rents from features of flats.}
  wine: {intro: A vineyard predicts the quality of a wine from its chemistry.}
  fuel: {intro: A haulier predicts the fuel used on a trip from features of the route.}
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
# X is square so that a formula with a missing transpose can be evaluated, and the mistake named.
variables: {X: "matrix(4, 4)", y: vector(4), w: vector(4)}
draw:
  scale: 1 if level == 'easy' else 1..6
  penalty: scale * (2..4 if level == 'easy' or arithmetic == 'by-hand' else 2..30)
  design: "[[-1..2 if level == 'easy' or arithmetic == 'by-hand' else -2..4 for j in range(2)] for i in range({'easy': 2, 'standard': 3, 'hard': 4}[level])]"
  targets: "[1..5 if level == 'easy' or arithmetic == 'by-hand' else 1..9 for row in design]"
needs:
  - {that: penalty > 0 and scale > 0 and len(targets) == len(design), else: "Set penalty and scale above 0, and give one target for each row of design."}
fair: {the features interact: "gram[0][1] != 0", no weight is tiny: "all(abs(value) > 0.1 for value in weights)"}
question: |
  {{ story.intro }} Each row of the matrix $X$ is an example, the column $y$ holds the targets, and the column $w$ holds the weights.
  There is no bias. Ridge regression minimises

  $$L(w) = {% if scale != 1 %}{{ scale }}{% endif %} \|Xw - y\|^2 + {{ penalty }} \|w\|^2.$$

  In a formula, write X^T for a transpose, ^-1 for an inverse and I for the identity matrix.
hint: The gradient of $\|u\|^2$ is $2u$, and the chain rule through $Xw$ multiplies by $X^T$ on the left.
steps:
  gradient:
    say: The gradient of $\|Xw - y\|^2$ is $2 X^T (Xw - y)$, and that of $\|w\|^2$ is $2w$.
    symbol: \nabla L
    formula: result(2 * scale) * transpose(X) @ (X @ w - y) + result(2 * penalty) * w
  ratio: result(penalty / scale)
  minimiser:
    say: Set the gradient to 0 and divide by {{ 2 * scale }}. That gives the normal equations, $(X^T X + {{ ratio }} I) w = X^T y$.
    symbol: w^*
    formula: inverse(transpose(X) @ X + ratio * I) @ transpose(X) @ y
  gram: {symbol: X^T X, formula: transpose(design) @ design}
  system: {say: The penalty adds to the diagonal only., symbol: A, formula: "gram + ratio * identity(len(gram))"}
  moments: {symbol: X^T y, formula: transpose(design) @ targets}
  inverted: {symbol: "A^{-1}", formula: inverse(system)}
  weights: {symbol: w^*, rule: "A^{-1} X^T y", formula: inverted @ moments}
parts:
  - {ask: "Find the gradient $\\nabla L$, as a column, in terms of $X$, $y$ and $w$.", answer: gradient, marks: 2}
  - {ask: Find the minimiser $w^*$ in terms of $X$ and $y$., answer: minimiser, marks: 2}
  - {ask: "Write the normal equations as $A w = X^T y$. Find the matrix $A$ for $$X = {{ design }}.$$", answer: system, marks: 2}
  - {ask: "Find $w^*$ for that $X$ and $y = {{ vector(targets) }}$.", answer: weights, marks: 4}
traps:
  transpose-dropped:
    gradient: result(2 * scale) * X @ (X @ w - y) + result(2 * penalty) * w
    minimiser: inverse(X @ X + ratio * I) @ X @ y
  square-factor-dropped: {gradient: scale * transpose(X) @ (X @ w - y) + penalty * w}
  penalty-gradient-dropped:
    gradient: result(2 * scale) * transpose(X) @ (X @ w - y)
    minimiser: inverse(transpose(X) @ X) @ transpose(X) @ y
    system: gram
  identity-dropped: {system: "[[entry + ratio for entry in row] for row in gram]"}
