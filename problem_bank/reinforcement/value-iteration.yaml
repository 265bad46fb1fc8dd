# The grid has two rows, A B C and D E F. `current` maps each cell to its value before the sweep.
title: A sweep of value iteration
stories: agents
settings:
  level: [standard, easy, hard]  # Moves are certain at easy, can fail at standard, and slip sideways at hard.
  arithmetic: [calculator, by-hand]
facts:
  cells: {A: [0, 0], B: [1, 0], C: [2, 0], D: [0, 1], E: [1, 1], F: [2, 1]}
  moves: {up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0]}
functions:
  reached(s, move): ([c for c in cells if cells[c] == [cells[s][0] + moves[move][0], cells[s][1] + moves[move][1]]] or [s])[0]
  sideways(move): "['left', 'right'] if move in ['up', 'down'] else ['up', 'down']"
  expectation(s, move): >-
    seen[s][reached(s, move)] if success == 1 else success * seen[s][reached(s, move)] +
    (sum(result((1 - success) / 2) * seen[s][reached(s, m)] for m in sideways(move)) if level == 'hard' else result(1 - success) * seen[s][s])
  world(numbers): >-
    diagram({c: cells[c] + [f'{c} (goal)' if c == goal else c, numbers[c]] for c in cells}, [], 'A grid of two rows, A B C above D E F. Values: ' +
    join([f'{c} {numbers[c]}' for c in cells]) + '.', [goal])
draw:
  goal: pick(cells)
  current: "{c: top - 4 * norm(offsets(cells[c], cells[goal]), 'manhattan') + (0..6) for top in [12..20 if arithmetic == 'by-hand' else 12..40] for c in cells}"
  cost: 1..4
  gamma: pick([0.5, 0.9]) if level == 'easy' or arithmetic == 'by-hand' else 0.5..0.9
  success: 1 if level == 'easy' else 0.6..0.9
  asked: pick(states)
needs:
  - that: goal in cells and asked in states and all(c in current for c in cells) and 0 < gamma <= 1 and 0 < success <= 1
    else: goal and asked must be different cells from A to F, and current needs a value for each cell. gamma and success must be above 0 and at most 1.
question: |
  {{ story.agent }} moves on this grid, which shows the current value $V_k$ of each cell. Cell {{ goal }} is {{ story.goal }}: it is terminal, and its value stays fixed.

  {{ world(current) }}

  The actions are up, down, left and right. {% if success == 1 %}Each moves the agent one cell that way.{% else %}Each moves the agent one cell that way with probability {{ success }}.
  Otherwise it {% if level == 'hard' %}moves at right angles to that, to either side with equal probability{% else %}stays where it is{% endif %}.{% endif %}
  A move off the grid leaves it where it is. Every action has the reward ${{ -cost }}$, and the discount is $\gamma = {{ gamma }}$. A sweep computes all of $V_{k+1}$ from $V_k$.
hint: An action's value is its reward plus the discounted value of where it leads, averaged over the outcomes. A cell's new value is that of its best action.
steps:
  states: without(keys(cells), goal)
  seen: {for: s in states, formula: current}
  Q:
    for: s in states, move in moves
    say: In cell {{ s }}, add the reward to the discounted{% if success < 1 %} expected{% endif %} value of the next cell.
    symbol: Q({{ s }}, {{ move }})
    formula: -cost + gamma * expectation(s, move)
  updated: {for: s in states, say: Each cell takes the value of its best action., symbol: 'V_{k+1}({{ s }})', formula: "max(Q[s])"}
  policy: {say: In each cell take the action with the largest $Q$., formula: "[argmax(Q[s]) for s in states]"}
parts:
  - {ask: "Use $V_k$ to find the values of the actions up, down, left and right in cell {{ asked }}.", answer: "Q[asked]", marks: 2}
  - {ask: "Find $V_{k+1}$ for the cells {{ join(states, last=' and ') }}.", answer: updated, marks: 4}
  - {ask: "Give the action that is greedy with respect to $V_k$ in each of {{ join(states, last=' and ') }}.", answer: policy, kind: sequence, choices: keys(moves)}
traps:
  discount-dropped: {gamma: 1}
  reward-discounted: {Q: "gamma * (-cost + expectation(s, move))", when: cost * (1 - gamma) > 0.55}
  updated-in-place: {seen: "{c: updated[c] if c in states[:position(states, s)] else current[c] for c in cells}", when: goal != 'F'}
  actions-averaged: {updated: "mean(Q[s])"}
