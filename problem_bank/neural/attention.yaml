# `K` and `V` have a row for each token, and `q` is the query of the third.
title: Scaled dot-product attention
stories: token-sequences
settings:
  level: [standard, easy, hard]  # Easy gives the weights, and hard has a causal mask.
  arithmetic: [calculator, by-hand]
draw:
  q: "[pick([-3, -1, 1, 2, 3]) for j in range(4)] if level == 'easy' else [pick([-1, -0.5, 0.5, 1]) for j in range(4)] if arithmetic == 'by-hand' else [pick([-1, 1]) * (0.3..1.2) for j in range(2..3)]"
  K: "[[-2..3 for x in q] for i in range(4 if level == 'hard' else 3)]"
  V: "[[1..9, -9..9] for row in K]"
  given: "[0.1 * k for k in random_shares(len(K), 10)]"
needs:
  - that: 3 <= len(K) == len(V) <= 4 and all(len(row) == len(q) for row in K) and all(len(row) == len(V[0]) for row in V)
    else: K and V need a row for each of 3 or 4 tokens. Each row of K must be as long as q, and the rows of V equally long.
fair:
  the scores differ: len(unique(K @ q)) == len(K) and max(K @ q) - min(K @ q) > 1
  no weight is negligible: level == 'easy' or max(K @ q) - min(K @ q) < 5
question: |
  {{ story.intro }} In one attention head, the token *{{ tokens[2] }}* has the query $q = {{ vector(q) }}$. The keys and values are:

  {{ grid(['position', 'token', 'key', 'value'], [[i, tokens[i - 1], vector(K[i - 1]), vector(V[i - 1])] for i in range(1, len(K) + 1)]) }}

  The head uses scaled dot-product attention{% if level == 'hard' %} with a causal mask: a token attends to itself and to earlier tokens only{% else %}, with no mask{% endif %}.
hint: Score each key against the query, and scale by the square root of their dimension. The softmax turns scores into weights, which average the values.
steps:
  tokens: story.tokens[:len(K)]
  visible: range(1, 4 if level == 'hard' else len(K) + 1)
  score:
    for: i in visible
    say: "{% if level == 'hard' %}The mask leaves positions 1 to 3. {% endif %}Divide each key's dot product with the query by $\\sqrt{d}$, where $d = {{ len(q) }}$ is their dimension."
    symbol: s_{{{ i }}}
    formula: dot(q, K[i - 1]) / sqrt(len(q))
  normaliser: {say: The weights are the softmax of the scores., symbol: Z, formula: "sum(exp(score[i]) for i in visible)"}
  weight: {for: i in visible, symbol: '\alpha_{{{ i }}}', formula: "exp(score[i]) / normaliser", domain: probability}
  mixture: given if level == 'easy' else values(weight)
  output:
    for: j in range(len(V[0]))
    say: The output is the weighted sum of the values, taken one component at a time.
    symbol: o_{{{ j + 1 }}}
    formula: sum(w * row[j] for w, row in zip(mixture, V[:len(mixture)]))
parts:
  - {ask: "Find the scaled scores of the positions that *{{ tokens[2] }}* attends to, in order.", answer: score, marks: 2}
  - {when: level != 'easy', ask: Find the attention weights of those positions., answer: weight, marks: 2}
  - ask: "{% if level == 'easy' %}Another query has the attention weights ${{ vector(given) }}$. Find its output.{% else %}Find the head's output for *{{ tokens[2] }}*.{% endif %}"
    answer: output
    marks: 2
traps:
  attention-scale-dropped: {score: "dot(q, K[i - 1])"}
  scaled-by-dimension: {score: "dot(q, K[i - 1]) / len(q)"}
  scores-for-weights: {mixture: values(score), when: level != 'easy'}
  plain-mean-of-values: {output: "mean([row[j] for row in V[:len(mixture)]])"}
