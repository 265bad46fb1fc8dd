title: Inference in a Bayesian network
stories:
  alarm: {intro: A house has an alarm., events: [there is a burglary, there is a storm, the alarm rings, a neighbour phones]}
  server: {intro: A company monitors a web server., events: [a disk is failing, traffic is heavy, pages load slowly, a customer complains]}
  lawn: {intro: A gardener looks at a lawn in the morning., events: [it has rained, the sprinkler has run, the grass is wet, the path is slippery]}
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  p_a: 0.1..0.5 if level == 'easy' or arithmetic == 'by-hand' else 0.05..0.45
  p_b: 0.1..0.5 if level == 'easy' or arithmetic == 'by-hand' else 0.05..0.45 by 0.05
  p_c: "[[0.1 if level == 'easy' or arithmetic == 'by-hand' else 0.02..0.15, 0.5..0.8], [0.5..0.8, 0.9 if level == 'easy' or arithmetic == 'by-hand' else 0.85..0.98]]"  # Read as p_c[a][b].
  p_d: "[0.1..0.3, 0.6..0.9]"
  state: "[0..1 for node in range(4)]"
  # The second network is one of four trees on the same six nodes, with each arrow's direction drawn.
  arrows: "[shuffled(edge) for edge in [['P', 'R'], ['R', 'T']] + sample([['Q', 'R'], ['Q', 'S'], ['R', 'U'], ['S', 'U']], 3)]"
  source: pick(keys(layout))
  observed: sorted(sample(without(keys(layout), source), 2 if level == 'hard' else 1))
fair:
  # The last condition is a random exception, which holds for a third of the draws.
  some node is usually d-separated: level == 'easy' or separated or p_d[0] == 0.1
question: |
  {{ story.intro }} Four variables are 1 or 0: $A = 1$ if {{ story.events[0] }}, $B = 1$ if {{ story.events[1] }}, $C = 1$ if
  {{ story.events[2] }}, and $D = 1$ if {{ story.events[3] }}.

  {{ diagram({'A': [0, 0], 'B': [0, 1], 'C': [1, 0.5], 'D': [2, 0.5]}, [['A', 'C'], ['B', 'C'], ['C', 'D']], 'A network with arrows from A to C, B to C and C to D.') }}

  $P(A = 1) = {{ p_a }}$, $P(B = 1) = {{ p_b }}$, $P(D = 1 \mid C = 0) = {{ p_d[0] }}$ and $P(D = 1 \mid C = 1) = {{ p_d[1] }}$.

  {{ grid([tex('A'), tex('B'), tex('P(C = 1 \\mid A, B)')], [[a, b, p_c[a][b]] for a in range(2) for b in range(2)], false) }}

  {% if level != 'easy' %}The last part is about this second network.

  {{ diagram(layout, arrows, 'A network with arrows from ' + join([join(edge, ' to ') for edge in arrows], last=' and ') + '.') }}{% endif %}
hint: The joint probability is the product of each variable's probability given its parents. Sum it over the variables that you are not told.
functions:
  chance_of(value, p): p if value == 1 else result(1 - p)
steps:
  layout: "{'P': [0, 0], 'Q': [2, 0], 'R': [1, 0.5], 'S': [3, 0.5], 'T': [0, 1], 'U': [2, 1]}"
  joint:
    say: Multiply each variable's probability given its parents.
    symbol: P({{ join(state) }})
    rule: P(A) P(B) P(C \mid A, B) P(D \mid C)
    formula: chance_of(state[0], p_a) * chance_of(state[1], p_b) * chance_of(state[2], p_c[state[0]][state[1]]) * chance_of(state[3], p_d[state[2]])
  likelihood: {for: a in range(2), say: Sum out $B$., symbol: "P(C = 1 \\mid A = {{ a }})", formula: "sum(chance_of(b, p_b) * p_c[a][b] for b in range(2))"}
  evidence: {symbol: P(C = 1), domain: probability, formula: "sum(chance_of(a, p_a) * likelihood[a] for a in range(2))"}
  posterior: {symbol: P(A = 1 \mid C = 1), domain: probability, formula: "p_a * likelihood[1] / evidence"}
  explained:
    say: Use only the rows with $B = 1$. The other cause explains $C$ away, so $A$ becomes less probable.
    symbol: P(A = 1 \mid C = 1, B = 1)
    formula: p_a * p_c[1][1] / sum(chance_of(a, p_a) * p_c[a][1] for a in range(2))
  paths: active_paths(arrows, source, observed)
  candidates: "[n for n in layout if n not in [source] + observed]"
  separated:
    say: >-
      An observed node blocks a chain or a fork. A collider, where two arrows meet, blocks a path unless it or a descendant is observed.
      The open paths are: {{ join([join(path, '–') for path in values(paths)]) or 'none' }}.
    formula: "[n for n in candidates if n not in paths]"
parts:
  - {ask: "Find $P(A = {{ state[0] }}, B = {{ state[1] }}, C = {{ state[2] }}, D = {{ state[3] }})$.", answer: joint}
  - {ask: Find $P(C = 1)$., answer: evidence, marks: 2}
  - {ask: Find $P(A = 1 \mid C = 1)$., answer: posterior, marks: 2}
  - {ask: "Find $P(A = 1 \\mid C = 1, B = 1)$.", answer: explained, marks: 2}
  - {when: level != 'easy', ask: "In the second network, which nodes are d-separated from {{ source }} given {{ join(observed, last=' and ') }}?", answer: separated, choices: candidates, marks: 2}
traps:
  explaining-away-missed: {explained: posterior}
  likelihood-for-posterior: {posterior: "likelihood[1]"}
  joint-for-posterior: {posterior: "p_a * likelihood[1]"}
  collider-taken-as-chain: {paths: "active_paths(arrows, source, observed, colliders=false)", when: level != 'easy'}
