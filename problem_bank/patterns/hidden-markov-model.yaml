# `transition` and `emission` have a row for each state, and `observed` lists the story's symbols.
stories: hidden-states
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
functions:
  distribution(size): "[0.1 * tenths for tenths in random_shares(size, 10)]"
  is_distribution(row, size): len(row) == size and min(row) >= 0 and abs(total(row) - 1) < 0.001
draw:
  initial: distribution(3 if level == 'hard' else 2)
  transition: "[distribution(len(initial)) for p in initial]"
  emission: "[distribution(3) for p in initial]"
  observed: "[pick(story.symbols) for t in range(2 if level == 'easy' else 3)]"
needs:
  - that: >-
      len(initial) in [2, 3] and len(transition) == len(emission) == len(initial) and
      all(is_distribution(row, len(initial)) for row in [initial] + transition) and all(is_distribution(row, 3) for row in emission)
    else: Set initial to 2 or 3 probabilities. transition needs a row of as many for each state, and emission a row of 3. Each must add up to 1.
  - that: len(observed) > 1 and all(symbol in story.symbols for symbol in observed)
    else: "Set observed to two or more of: {{ join(story.symbols) }}."
fair:
  the next state depends on the current one: transition[0] != transition[1]
  the observation depends on the state: emission[0] != emission[1]
question: |
  {{ story.intro }} A hidden Markov model has these probabilities of starting in a state, of moving from it, and of what it emits. There is no end state.

  {{ grid(['state', 'start'] + [f'to {s}' for s in states], [[s, start[s]] + values(a[s]) for s in states]) }}

  {{ grid(['state'] + [f'emits {o}' for o in story.symbols], [[s] + row for s, row in zip(states, emission)]) }}

  The observations $o_1$ to $o_{{{ last }}}$ are: **{{ join(observed) }}**.
steps:
  states: story.states[:len(initial)]
  last: len(observed)
  times: range(1, last + 1)
  start: "{s: p for s, p in zip(states, initial)}"
  a: "{r: {s: p for s, p in zip(states, row)} for r, row in zip(states, transition)}"
  b: "{s: {t: row[position(story.symbols, observed[t - 1])] for t in times} for s, row in zip(states, emission)}"
