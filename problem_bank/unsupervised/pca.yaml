title: Principal components of two features
stories:
  plain: {intro: The table holds the examples.}
  marks: {intro: A teacher has some students' marks in two tests., axes: [algebra, geometry]}
  leaves: {intro: "A botanist has measured some leaves, in millimetres.", axes: [length, width]}
  shops: {intro: A bakery has counted one morning's sales in some of its shops., axes: [loaves, cakes]}
settings:
  level: [standard, easy, hard]
  variance: [sample, mle]
  arithmetic: [calculator, by-hand]
draw:
  # At the easy level and by hand, the points lie on two perpendicular axes, so the eigenvalues are rational.
  deviations: >-
    [[t * u[0] - s * u[1], t * u[1] + s * u[0]] for u in [pick([[1, 1], [1, -1], [2, 1], [1, 2], [2, -1], [1, -2]])] for t, s in [[2, 0], [-2, 0], [0, 1], [0, -1], [0, 0]]]
    if level == 'easy' or arithmetic == 'by-hand' else [row for rows in [[[-7..7, -7..7] for i in range(4 if level == 'standard' else 5)]]
    for row in rows + [[-total([r[a] for r in rows]) for a in range(2)]]]
  data: from_rows(story.axes, shuffled([[d[0] + middle[0], d[1] + middle[1]] for middle in [[5..9, 5..9] if level == 'easy' or arithmetic == 'by-hand' else [36..60, 36..60]] for d in deviations]))
needs:
  - {that: "len(axes) == 2 and len(data) > 2 and all(none not in data[a] for a in axes)", else: "Give a table of three or more rows and exactly two columns of numbers, with none missing."}
  - {that: "trace(covariance)^2 > 4 * det(covariance)", else: "The data vary equally in every direction, so there is no first component. Change a value."}
fair:
  the features are correlated, but not perfectly: covariance[0][1] != 0 and det(covariance) > 0.04 * trace(covariance)^2
question: |
  {{ story.intro }} Find the principal components of {{ axes[0] }} and {{ axes[1] }}, in that order, without standardising them.

  {{ grid([''] + names, [[a] + data[a] for a in axes]) }}

  In the covariance, divide by ${{ tex('n - 1' if variance == 'sample' else 'n') }}$.
hint: Subtract each feature's mean first. The first component is the covariance matrix's eigenvector with the larger eigenvalue.
steps:
  axes: "[a for a in without_names(data).columns if is_numeric(data, a)]"
  names: row_names(data)
  spots: "[[row[a] for a in axes] for row in data]"
  centre: {symbol: '\bar{x}', formula: "[mean(data[a]) for a in axes]"}
  centred: "[[result(x - m) for x, m in zip(spot, centre)] for spot in spots]"
  scatter:
    say: "Subtract the means, and put the examples in the rows of $$Z = {{ centred }}.$$"
    symbol: Z^T Z
    formula: "[[result(entry) for entry in row] for row in transpose(centred) @ centred]"
  covariance: {symbol: C, formula: "scatter / result(len(data) - 1 if variance == 'sample' else len(data))"}
  lambdas: {say: 'Solve $\lambda^2 - \text{trace}(C)\, \lambda + \det C = 0$.', symbol: \lambda, domain: non-negative, formula: eigenvalues(covariance)}
  direction:
    say: Solve $(C - \lambda_1 I) v = 0$ for the larger eigenvalue.
    symbol: v
    formula: eigenvector(covariance, lambdas[0])
    then: >-
      {{ plot([points(data[axes[0]], data[axes[1]], '', names[:100] if len(data) <= 26 else []), boundary(direction[1], -direction[0],
      direction[0] * centre[1] - direction[1] * centre[0], 'first component')], 'The points, and the first component through their mean.', axes[0], axes[1]) }}
  explained: {say: Each eigenvalue is the variance along its component., symbol: '\text{share}', domain: probability, formula: "lambdas[0] / sum(lambdas)"}
  projection: {say: Project the centred point on the unit vector., symbol: z, rule: '\frac{(x - \bar{x}) \cdot v}{\|v\|}', formula: "centred[0] @ direction / norm(direction, 'euclidean')"}
parts:
  - {ask: Find the covariance matrix., answer: covariance, marks: 3}
  - {ask: "Find its eigenvalues, the larger first.", answer: lambdas, marks: 2}
  - {ask: Find the direction of the first principal component., answer: direction, up_to: scale, marks: 2}
  - {ask: What share of the total variance does the first component explain?, answer: explained}
  - {when: level != 'easy', ask: "Find the coordinate of {{ names[0] }} along the first component, measured from the mean.", answer: projection, up_to: sign, kind: number, marks: 2}
traps:
  not-centred: {centred: spots}
  other-variance-convention: {variance: "'mle' if variance == 'sample' else 'sample'"}
  smallest-component: {direction: "eigenvector(covariance, lambdas[1])", explained: "lambdas[1] / sum(lambdas)"}
