title: The Viterbi algorithm
like: patterns/hidden-markov-model
functions:
  # Each state favours one symbol, and no transition is dominant, so that all paths are about equally often the best.
  favouring(i, rest): rest[:i] + [1 - total(rest)] + rest[i:]
  moderate(size): "shuffled(favouring(0, [0.3..0.7] if size == 2 else [0.2..0.4, 0.2..0.4]))"
draw:
  initial: moderate(3 if level == 'hard' else 2)
  transition: "[moderate(len(initial)) for p in initial]"
  emission: "[favouring(i, [0.1..0.3, 0.1..0.2]) for i in range(len(initial))]"
  observed: "[pick(story.symbols, [3, 3, 2]) for t in range({'easy': 2, 'standard': 4, 'hard': 3}[level])]"
hint: Each cell keeps only the best way of arriving in its state. Note which state that came from, and read the path backwards from the best last cell.
steps:
  delta:
    for: t in times, s in states
    say: >-
      {% if t == 1 %}At the first time, multiply the start probability by the probability of emitting *{{ observed[0] }}*.
      {% else %}At time {{ t }}, keep the best way of arriving, and multiply by the probability of emitting *{{ observed[t - 1] }}*.{% endif %}
    symbol: \delta_{{{ t }}}({{ s }})
    formula: start[s] * b[s][t] if t == 1 else max(delta[t - 1][r] * a[r][s] for r in states) * b[s][t]
    domain: probability
  state:
    for: t in times
    say: Start from the largest of the last cells. Then go back, each time to the state that gave the maximum.
    symbol: q_{{{ t }}}
    formula: "argmax(delta[t]) if t == last else argmax({r: delta[t][r] * a[r][state[t + 1]] for r in states})"
  path: "[state[t] for t in times]"
  greedy: "[argmax(delta[t], ties='first') for t in times]"
  best: {say: The best path's probability is in its last cell., symbol: 'P(Q^*, O)', formula: "max(delta[last])", domain: probability}
parts:
  - ask: >-
      Let $\delta_t(s)$ be the highest joint probability of $o_1, \ldots, o_t$ and a state sequence that is in $s$ at time $t$.
      Find these values. Give a row for each time, with the columns {{ join(states, last=' and ') }}.
    answer: delta
    marks: 4
  - ask: Give the most probable state sequence, from first to last.
    answer: path
    kind: sequence
    choices: states
    solution: |
      Each arrow shows the best way into a cell, and the best path is highlighted.

      {{ trellis_diagram(delta, [[t, argmax({r: delta[t - 1][r] * a[r][s] for r in states}, ties='first'), s] for t in times[1:] for s in states], path) }}
  - {ask: Find the joint probability of that sequence and the observations., answer: best}
traps:
  sum-for-max:
    delta: start[s] * b[s][t] if t == 1 else sum(delta[t - 1][r] * a[r][s] for r in states) * b[s][t]
  emission-dropped: {delta: "start[s] * b[s][t] if t == 1 else max(delta[t - 1][r] * a[r][s] for r in states)"}
  initial-distribution-dropped: {start: "{s: 1 for s in states}"}
  greedy-path: {path: greedy, when: greedy != path}
  path-reversed: {path: "[state[last + 1 - t] for t in times]", when: "path[0] != path[-1] and greedy == path"}
