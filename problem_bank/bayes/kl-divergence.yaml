title: Cross-entropy and KL divergence
stories:
  weather: {intro: A forecaster models the weather in a town., outcomes: [sun, cloud, rain, fog, snow]}
  tags: {intro: A language model predicts the part of speech of the next word., outcomes: [noun, verb, adjective, adverb, other]}
  travel: {intro: A council models how people travel to work., outcomes: [car, bus, train, bicycle, foot]}
settings:
  level: [standard, easy, hard]
  base: [2, e]  # The easy level always uses base 2.
  arithmetic: [calculator, by-hand]
draw:
  p: shuffled(pick(halvings)) if level == 'easy' else [share / 100 for share in random_shares(3 if level == 'standard' else 5, 100, 5)]
  q: shuffled(pick(halvings)) if level == 'easy' else [share / 100 for share in random_shares(len(p), 100, 5)]
needs:
  - that: len(p) == len(q) <= 5 and min(p + q) > 0 and abs(total(p) - 1) < 0.000001 and abs(total(q) - 1) < 0.000001
    else: Give p and q as up to five positive probabilities each, equally many, that add up to 1.
fair: {the distributions differ clearly: divergence > 0.15}
question: |
  {{ story.intro }} The true distribution is $P$, and the model's is $Q$.

  {{ grid([''] + story.outcomes[:len(p)], [[tex(name)] + [x if level == 'easy' else fixed(x, 2) if x == round(x, 2) else x for x in row] for name, row in [['P', p], ['Q', q]]]) }}

  Use {{ 'logarithms in base 2, so that the answers are in bits' if log_base == 2 else 'natural logarithms' }}.
hint: The first distribution named supplies the weights. The divergence is the cross-entropy less that distribution's own entropy.
steps:
  halvings: "[[1/2, 1/4, 1/8, 1/8], [1/4, 1/4, 1/4, 1/4]]"
  log_base: 2 if level == 'easy' else base
  cross_entropy:
    say: Average the model's surprise, $-\log Q$, over the outcomes as they really occur.
    symbol: H(P, Q)
    rule: -\sum_x P(x) \log Q(x)
    domain: non-negative
    formula: -sum(a * log(b, log_base) for a, b in zip(p, q))
  divergence:
    say: The divergence is the extra surprise that comes from using $Q$ in place of $P$.
    symbol: D_{KL}(P \| Q)
    rule: \sum_x P(x) \log \frac{P(x)}{Q(x)}
    domain: non-negative
    formula: sum(a * log(a / b, log_base) for a, b in zip(p, q))
  reverse:
    say: Now $Q$ supplies the weights. The divergence is not symmetric in general.
    symbol: D_{KL}(Q \| P)
    formula: sum(b * log(b / a, log_base) for a, b in zip(p, q))
parts:
  - {ask: "Find the cross-entropy $H(P, Q)$ of the model on the true distribution.", answer: cross_entropy, kind: number}
  - {ask: 'Find $D_{KL}(P \| Q)$.', answer: divergence, kind: number, marks: 2}
  - {when: level != 'easy', ask: 'Find $D_{KL}(Q \| P)$.', answer: reverse, kind: number, marks: 2}
traps:
  distributions-swapped: {p: q, q: p}
  cross-entropy-for-divergence: {divergence: cross_entropy}
  log-ratio-inverted: {divergence: -right(divergence), reverse: -right(reverse)}
  wrong-log-base: {log_base: "'e' if right(log_base) == 2 else 2", when: level != 'easy'}
