title: Rounds of AdaBoost
stories: detectors
settings:
  level: [standard, easy, hard]
  alpha: [half ln, ln]
  arithmetic: [calculator, by-hand]
draw:
  data: "random_predictions([story.positive, story.negative], 10..15 if level == 'easy' or arithmetic == 'by-hand' else 15..28, {'easy': 1, 'standard': 2, 'hard': 3}[level])"
  # For a table of features, set a [column, value, class] for each round.
  stumps: "[]"
  query: pick([votes for votes in patterns if len(unique(votes)) > 1] or patterns)
needs:
  - that: len(data.classes) == 2 and 0 < len(rounds) < 6 and all(p in data.classes for h in learners for p in guesses[h])
    else: The table needs a column of predictions for each of 1 to 5 rounds, and then the true class. All must use the same two labels, with none missing. For a table of features, set stumps, such as [[x, 2.5, yes]] for "yes if x < 2.5".
  - that: all(wrong) and not any(error[t] >= 0.5 for t in rounds)
    else: Each learner's weighted error must be above 0 and below 0.5, or AdaBoost stops at that round.
  - that: len(query) >= len(rounds) and all(vote in data.classes for vote in query)
    else: query must list the class that each learner predicts for the new case.
fair:
  no answer of round 1 is a round number: 12 * len(wrong[1]) % len(data) != 0 and len(wrong[1]) != 5 and len(data) - len(wrong[1]) != 10
balance: prediction == query[len(rounds) - 1] if len(rounds) > 1 else query[0] == data.classes[0]
question: |
  AdaBoost trains a {{ story.system }} on {{ len(data) }} {{ story.items }}, which start with equal weights that sum to 1.
  {% if stumps %}Each round's weak learner is a stump.{% for t in rounds %} {{ learners[t - 1] }} says {{ stumps[t - 1][2] }} if *{{ stumps[t - 1][0] }}* is {% if is_numeric(data, stumps[t - 1][0]) %}below {% endif %}{{ stumps[t - 1][1] }}, and otherwise the other class.{% endfor %}
  {% else %}The table shows the true class, and the predictions of {{ join([f'{h} (the weak learner of round {t})' if t == 1 else f'{h} (round {t})' for t, h in zip(rounds, learners)], last=' and ') }}.{% endif %}

  {{ numbered(data, 'no.') }}

  A learner with weighted error $\varepsilon$ gets the vote $\alpha = {{ half }}\ln\frac{1 - \varepsilon}{\varepsilon}$. The weights of the rows that it
  gets wrong are multiplied by $e^{\alpha}${% if alpha == 'half ln' %}, and the others by $e^{-\alpha}${% endif %}. Then all are normalised to sum to 1.
hint: Mark the rows that each learner gets wrong. After a round, those rows must weigh more than before.
steps:
  half: tex('\\tfrac{1}{2}' if alpha == 'half ln' else '{}')
  guesses: stump_predictions(data, stumps) if stumps else data
  learners: guesses.attributes
  patterns: "[[row[h] for h in learners] for row in guesses]"
  rounds: range(1, len(learners) + 1)
  wrong: {for: t in rounds, formula: "misclassified(guesses, learners[t - 1])"}
  alike: {for: "t in [0] + rounds", formula: "first_alike(len(data), [wrong[s] for s in rounds[:t]])"}
  error:
    for: t in rounds
    say: "{{ learners[t - 1] }} is wrong on no. {{ join(wrong[t], last=' and ') }}. Its error is the sum of their current weights."
    symbol: \varepsilon_{{{ t }}}
    domain: probability
    formula: sum(n * weight[t - 1][i] if n > 1 else weight[t - 1][i] for i, n in items(tally(alike[t - 1][j] for j in wrong[t])))
  vote:
    for: t in rounds
    say: The smaller its error, the more say a learner gets.
    symbol: \alpha_{{{ t }}}
    formula: 1 / 2 * ln((1 - error[t]) / error[t]) if alpha == 'half ln' else ln((1 - error[t]) / error[t])
  up: {for: t in rounds, say: "Find the factors for round {{ t }}, and the total $Z$ of the weights once they are multiplied.", symbol: '\text{factor if wrong}', formula: "exp(vote[t])"}
  down: {for: t in rounds, symbol: '\text{factor if right}', formula: "exp(-vote[t]) if alpha == 'half ln' else 1"}
  z: {for: t in rounds, symbol: "Z_{{{ t }}}", formula: "error[t] * up[t] + (1 - error[t]) * down[t]"}
  weight:
    for: t in [0] + rounds, i in alike[t]
    say: "{% if t %}{{ learners[t - 1] }} gets no. {{ i }} {{ 'wrong' if i in wrong[t] else 'right' }}. Multiply its weight by that factor, and divide by $Z$.{% else %}Every row starts with the same weight.{% endif %}"
    symbol: w{% if t %}_{{{ i }}}{% endif %}^{({{ t }})}
    formula: weight[t - 1][alike[t - 1][i]] * (up[t] if i in wrong[t] else down[t]) / z[t] if t else 1 / len(data)
  support: {for: c in unique(query), formula: "sum(vote[t] for t in rounds if query[t - 1] == c)"}
  prediction:
    formula: argmax(support)
    then: Each class collects the votes of the learners that name it. {% for c in support %}The class *{{ c }}* gets {{ decimal(support[c]) }}. {% endfor %}So **{{ prediction }}** wins.
parts:
  - {ask: "Find the weighted error $\\varepsilon_1$ of {{ learners[0] }}.", answer: "error[1]"}
  - {ask: Find its vote $\alpha_1$., answer: "vote[1]"}
  - {ask: "Find the normalised weight, after round 1, of a row that {{ learners[0] }} gets wrong.", answer: "weight[1][wrong[1][0]]", marks: 0.5}
  - ask: Find the same for a row that it gets right.
    answer: weight[1][min(i for i in alike[1] if i not in wrong[1])]
    marks: 0.5
    solution: As a check, the wrong rows always share half of the weight, and the right rows the other half. So the two weights are exactly $1/{{ 2 * len(wrong[1]) }}$ and $1/{{ 2 * (len(data) - len(wrong[1])) }}$.
  - {for: "t in rounds[1:]", ask: "Find the weighted error $\\varepsilon_{{{ t }}}$ of {{ learners[t - 1] }} in round {{ t }}.", answer: "error[t]", marks: 4}
  - {ask: "For a new case, {{ join([f'{h} says {v}' for h, v in zip(learners, query[:len(rounds)])], last=' and ') }}. What does the ensemble predict?", answer: prediction, choices: data.classes, when: len(rounds) > 1}
traps:
  error-unweighted: {error: "len(wrong[t]) / len(data)", when: len(rounds) > 1}
  not-normalised: {z: 1, why: "You stopped after multiplying the weights. They are in the right proportions by then, so they feel finished, but they no longer add up to 1."}
  update-reversed: {up: "exp(-vote[t])", down: "exp(vote[t]) if alpha == 'half ln' else 1"}
  other-boosting-alpha: {alpha: "'ln' if alpha == 'half ln' else 'half ln'"}
  wrong-log-base: {vote: "right(vote[t]) / ln(10)"}
