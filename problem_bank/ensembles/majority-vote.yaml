title: The error of a majority vote
stories: detectors
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  size: "{'easy': 3, 'standard': 5, 'hard': 7}[level]"
  error: 0.1..0.4 if arithmetic == 'by-hand' else 0.06..0.46
  errors: shuffled([0.1..0.3, 0.1..0.4, 0.2..0.4] if arithmetic == 'by-hand' else [0.02..0.3 by 0.02, 0.1..0.45 by 0.05, 0.1..0.45 by 0.05])
needs:
  - that: size % 2 == 1 and 2 < size < 100 and len(errors) % 2 == 1 and len(errors) > 2
    else: Each vote needs an odd number of classifiers, from 3 to 99, so that it cannot be tied.
  - that: all(0 <= e <= 1 for e in errors + [error])
    else: An error rate must lie between 0 and 1.
fair:
  the vote is clearly better or worse: abs(vote_b - min(errors)) >= 0.002
balance: helps
question: |
  Two teams each build a {{ story.system }} from classifiers that vote, *{{ story.positive }}* or *{{ story.negative }}*.
  The majority decides. Assume that the classifiers make their errors independently.

  - Team A has {{ size }} classifiers, each with an error rate of {{ error }}.
  - Team B has {{ len(errors) }} classifiers, with error rates of {{ join(errors, last=' and ') }}.
hint: List the ways in which the vote can go wrong. Multiply within each way, and add across them.
steps:
  least: size // 2 + 1
  ways: {for: "k in range(least, size + 1)", formula: "choose(size, k)"}
  exactly:
    for: k in range(least, size + 1)
    say: The number $X$ of wrong votes is binomial. Choose which of the {{ size }} classifiers err, each with probability $\varepsilon$; the others must be right.
    symbol: P(X = {{ k }})
    rule: \binom{{{ size }}}{{{ k }}}\,\varepsilon^{{{ k }}} (1 - \varepsilon)^{{{ size - k }}}
    formula: ways[k] * error^k * result(1 - error)^result(size - k)
    domain: non-negative
  vote_a:
    say: The vote is wrong when {{ least }} *or more* classifiers are.
    symbol: P(X \ge {{ least }})
    formula: sum(exactly)
  camps: majorities(len(errors))
  only:
    for: g in range(len(camps))
    say: Number team B's classifiers in order. Take each group that could outvote the rest, and find the chance that just that group errs.
    symbol: P(\text{wrong:}\ {{ join(camps[g]) }})
    formula: prod(e if i + 1 in camps[g] else result(1 - e) for i, e in items(errors))
  vote_b: {say: "These cases exclude each other, so they add.", symbol: 'P(\text{vote wrong})', formula: sum(only)}
  helps:
    formula: vote_b < min(errors)
    then: >-
      The best member errs with probability {{ min(errors) }} and the vote with {{ decimal(vote_b) }}, so the vote is {{ 'better' if helps else 'no better' }}.
      Weaker members can outvote a strong one, so voting helps most when they are about equally good.
parts:
  - {ask: "Find the probability that exactly {{ least }} of team A's classifiers are wrong.", answer: "exactly[least]"}
  - {ask: Find the error rate of team A's vote., answer: vote_a, marks: 2}
  - {ask: Find the error rate of team B's vote., answer: vote_b, marks: 2}
  - {ask: Is team B's vote more accurate than its best classifier alone?, answer: helps, mistakes: "{} if helps else {true: 'vote-always-helps'}"}
traps:
  exactly-for-at-least: {vote_a: "exactly[least]", camps: "[g for g in right(camps) if len(g) == len(errors) // 2 + 1]"}
  arrangements-dropped: {ways: 1}
  right-voters-ignored: {exactly: "ways[k] * error^k", only: "prod(errors[i - 1] for i in camps[g])"}
  unanimity-for-majority: {vote_a: error^size, vote_b: prod(errors)}
  vote-always-helps: {}
