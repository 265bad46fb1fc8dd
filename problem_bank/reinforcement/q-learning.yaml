# `initial` has a row for each state. `visited` and `taken` are indexes of states and actions, one more than `rewards`.
title: Q-learning updates
stories: agents
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  initial: "[sample(range(2, 20, 2) if level == 'easy' else range(-9, 10), 2) for s in story.states]"
  rewards: "[pick([-1, 1, 1]) * (1..9) for t in range(4 if level == 'hard' else 2 if level == 'easy' else 3)]"
  # The second transition returns to the first state, so that its target can use an updated value.
  visited: "[order[i] for order in [shuffled(range(3))] for i in [0, 1, 0, 2, 1][:len(rewards) + 1]]"
  taken: "[argmin(initial[s]) if t == 1 else argmax(initial[s]) if t == 0 else 0..1 for t, s in items(visited)]"
  alpha: 0.5 if level == 'easy' else pick([0.2, 0.5]) if arithmetic == 'by-hand' else 0.2..0.8
  gamma: 0.5 if level == 'easy' else pick([0.5, 0.8]) if arithmetic == 'by-hand' else 0.5..0.9
needs:
  - that: len(initial) == 3 and all(len(row) == 2 for row in initial) and 0 < alpha <= 1 and 0 <= gamma <= 1
    else: initial needs 3 rows of 2 values. alpha must be above 0, and alpha and gamma at most 1.
  - that: len(visited) == len(taken) == len(rewards) + 1 and all(i in range(3) for i in visited) and all(i in range(2) for i in taken)
    else: visited (from 0 to 2) and taken (0 or 1) each need one entry more than rewards.
functions:
  # The latest value of a pair before transition t.
  lookup(t, i, j): ([initial[i][j]] + [updated[k] for k in range(1, t) if visited[k - 1] == i and taken[k - 1] == j])[-1]
question: |
  {{ story.agent }} learns by Q-learning, with the learning rate $\alpha = {{ alpha }}$ and the discount $\gamma = {{ gamma }}$. No state is terminal. Its table starts as:

  {{ grid(['state'] + story.actions, [[name] + row for name, row in zip(story.states, initial)]) }}

  It makes these transitions in order, and updates the table after each one.

  {{ grid(['step', 'state', 'action', 'reward', 'next state', 'next action'], [[t, s[t - 1], a[t - 1], rewards[t - 1], s[t], a[t]] for t in times]) }}
hint: Each transition changes one entry. Move it part of the way towards the reward plus the discounted value of the next state.
steps:
  times: range(1, len(rewards) + 1)
  s: "[story.states[i] for i in visited]"
  a: "[story.actions[j] for j in taken]"
  old: {for: t in times, formula: "lookup(t, visited[t - 1], taken[t - 1])"}
  future: {for: t in times, formula: "max(lookup(t, visited[t], 0), lookup(t, visited[t], 1))"}
  target:
    for: t in times
    say: The target of step {{ t }} is the reward plus the discounted best value that the table now has for *{{ s[t] }}*.
    symbol: y_{{{ t }}}
    formula: rewards[t - 1] + gamma * future[t]
  updated:
    for: t in times
    symbol: Q({{ s[t - 1] }}, {{ a[t - 1] }})
    rule: Q + \alpha (y_{{{ t }}} - Q)
    formula: old[t] + alpha * (target[t] - old[t])
  sarsa:
    say: SARSA's target uses the action that is really taken next, *{{ a[1] }}*, in place of the best one.
    symbol: Q({{ s[0] }}, {{ a[0] }})
    formula: old[1] + alpha * (rewards[0] + gamma * initial[visited[1]][taken[1]] - old[1])
parts:
  - {for: t in times, ask: "Find $Q({{ s[t - 1] }}, {{ a[t - 1] }})$ after step {{ t }}.", answer: "updated[t]", marks: 2}
  - {when: level != 'easy', ask: "What would $Q({{ s[0] }}, {{ a[0] }})$ be after step 1 under SARSA?", answer: sarsa}
traps:
  sarsa-for-q-learning: {future: "lookup(t, visited[t], taken[t])"}
  q-learning-for-sarsa: {sarsa: "updated[1]", when: level != 'easy'}
  discount-dropped: {gamma: 1}
  learning-rate-dropped: {alpha: 1}
  stale-table: {future: "max(initial[visited[t]])", when: "abs(future[2] - max(initial[visited[2]])) > 1"}
