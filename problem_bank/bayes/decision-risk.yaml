title: Deciding under unequal losses
stories:
  triage: {intro: A clinic chooses a treatment from a classifier's diagnosis., states: [viral, bacterial, allergic], actions: [rest, antibiotic, antihistamine]}
  crops: {intro: A farm chooses a remedy from a photograph of a damaged leaf., states: [fungus, insects, drought], actions: [fungicide, netting, water]}
  faults: {intro: A garage chooses a repair from an engine's sensor readings., states: [flat battery, dirty filter, worn plugs], actions: [recharge, clean, replace]}
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  size: 2 if level == 'easy' else 3
  posterior: "[share / 100 for share in random_shares(size, 100, 10 if level == 'easy' or arithmetic == 'by-hand' else 5)]"
  # A row for each action, and a column for each true state.
  losses: "[[(1..3 if level == 'hard' else 0) if i == j else 2..12 if level == 'easy' or arithmetic == 'by-hand' else 4..60 for j in range(size)] for i in range(size)]"
needs:
  - that: size in [2, 3] and len(posterior) == size and abs(total(posterior) - 1) < 0.000001 and len(losses) == size and all(len(row) == size for row in losses)
    else: Set size to 2 or 3, with that many probabilities in posterior, adding up to 1, and that many rows and columns in losses.
fair: {one state is the most probable: "count(posterior, max(posterior)) == 1"}
balance: best == actions[position(posterior, max(posterior))]
question: |
  {{ story.intro }} For one case the posterior probabilities are
  {% for j in range(size) %}{{ decimal(posterior[j]) }} for *{{ story.states[j] }}*{{ '.' if j == size - 1 else ',' }} {% endfor %}
  The table gives the loss of each action (a row) in each true state (a column).

  {{ grid(['action'] + story.states[:size], [[actions[i]] + losses[i] for i in range(size)]) }}
hint: The risk of an action is its expected loss. Weight the losses in its row by the probabilities of the states.
steps:
  actions: story.actions[:size]
  risk:
    for: a in actions
    say: Weight each loss in the action's row by the probability of its state.
    symbol: R({{ a }})
    domain: non-negative
    formula: dot(losses[position(actions, a)], posterior)
  best: {say: "The Bayes decision has the lowest risk, whichever state is the most probable.", formula: argmin(risk)}
  threshold:
    say: >-
      The risks are equal where ${{ losses[0][0] }} p + {{ losses[0][1] }} (1 - p) = {{ losses[1][0] }} p + {{ losses[1][1] }} (1 - p)$.
    symbol: p
    formula: result(losses[0][1] - losses[1][1]) / (result(losses[0][1] - losses[1][1]) + result(losses[1][0] - losses[0][0]))
parts:
  - {ask: "Find the risk (the expected loss) of each action, in the order of the rows.", answer: risk, marks: 3}
  - {ask: Which action is the Bayes decision?, answer: best, choices: actions}
  - ask: >-
      In another case, *{{ story.states[0] }}* has the probability $p$ and *{{ story.states[1] }}* has $1 - p$. At what $p$ do
      *{{ actions[0] }}* and *{{ actions[1] }}* have the same risk?
    answer: threshold
    marks: 2
traps:
  losses-transposed: {losses: transpose(losses)}
  losses-ignored: {best: "actions[position(posterior, max(posterior))]", when: "best != actions[position(posterior, max(posterior))]"}
  losses-not-weighted: {risk: "sum(losses[position(actions, a)])"}
