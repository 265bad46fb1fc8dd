title: The forward algorithm
like: patterns/hidden-markov-model
hint: Fill in one time at a time. A cell adds up every way of arriving in its state, and then emits that time's observation.
steps:
  alpha:
    for: t in times, s in states
    say: >-
      {% if t == 1 %}At the first time, multiply the start probability by the probability of emitting *{{ observed[0] }}*.
      {% else %}At time {{ t }}, add up the ways of arriving from each state, and multiply by the probability of emitting *{{ observed[t - 1] }}*.{% endif %}
    symbol: \alpha_{{{ t }}}({{ s }})
    formula: start[s] * b[s][t] if t == 1 else sum(alpha[t - 1][r] * a[r][s] for r in states) * b[s][t]
    domain: probability
  likelihood:
    say: Every path ends in some state, so add up the last cells.
    symbol: P(O)
    formula: sum(alpha[last][s] for s in states)
    domain: probability
  filtered:
    say: The last cells are joint probabilities with the observations. Divide by $P(O)$ to condition on them.
    symbol: P(q_{{{ last }}} = {{ states[0] }} \mid O)
    formula: alpha[last][states[0]] / likelihood
    domain: probability
parts:
  - ask: >-
      Find the forward probabilities $\alpha_t(s) = P(o_1, \ldots, o_t, q_t = s)$, where $q_t$ is the state at time $t$.
      Give a row for each time, with the columns {{ join(states, last=' and ') }}.
    answer: alpha
    marks: 3
    solution: "{{ trellis_diagram(alpha, [[t, r, s] for t in times[1:] for r in states for s in states], []) }}"
  - {ask: "Find $P(O)$, the probability of the observations.", answer: likelihood}
  - when: level != 'easy'
    ask: Given the observations, what is the probability that the last state is *{{ states[0] }}*?
    answer: filtered
traps:
  max-for-sum:
    alpha: start[s] * b[s][t] if t == 1 else max(alpha[t - 1][r] * a[r][s] for r in states) * b[s][t]
    likelihood: max(alpha[last][s] for s in states)
  emission-dropped: {alpha: "start[s] * b[s][t] if t == 1 else sum(alpha[t - 1][r] * a[r][s] for r in states)"}
  transitions-transposed: {a: "{r: {s: right(a)[s][r] for s in states} for r in states}", when: "abs(transition[0][1] - transition[1][0]) > 0.15"}
  initial-distribution-dropped: {start: "{s: 1 for s in states}"}
  not-normalised: {filtered: "alpha[last][states[0]]", when: level != 'easy'}
