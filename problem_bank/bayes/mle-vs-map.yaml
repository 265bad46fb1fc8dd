title: Maximum likelihood against maximum a posteriori
like: patterns/hypotheses
fair:
  the priors differ: max(prior) - min(prior) > 0.12
balance: ml == map
hint: One of the two criteria looks at a single factor of Bayes' rule, and the other at a product of two.
steps:
  rivals: 2 if level == 'easy' else 3
  trials: 3 if level == 'hard' else 1
  likelihood:
    for: h in names
    say: The likelihood says how well a hypothesis predicts the data{% if len(seen) > 1 %}, with one factor for each observation{% endif %}.
    symbol: P(D \mid {{ h }})
    formula: prod(rate[h][o] for o in seen)
  ml:
    say: Maximum likelihood ignores the priors. The largest likelihood is that of **{{ ml }}**.
    formula: argmax(likelihood)
  score:
    for: h in names
    say: Weigh each likelihood by its prior.
    symbol: P(D \mid {{ h }})\,P({{ h }})
    formula: likelihood[h] * prior[h]
  evidence:
    say: The data can arise under any of the hypotheses, so these add up.
    symbol: P(D)
    formula: sum(score)
  map:
    say: >-
      Each posterior is $P(D \mid h)\,P(h)$ divided by the same $P(D)$, so the largest product wins. It is that of **{{ map }}**.
      {% if map != ml %}Its higher prior makes up for its lower likelihood.{% endif %}
    formula: argmax(score)
  posterior:
    say: Bayes' rule gives its share of $P(D)$.
    symbol: P({{ map }} \mid D)
    formula: score[map] / evidence
  uniform:
    say: Equal priors multiply every likelihood by the same number, which changes no ranking. MAP then makes the same choice as ML, **{{ uniform }}**.
    formula: argmax(likelihood)
  uniform_posterior:
    say: The equal priors cancel in Bayes' rule, which leaves its share of the likelihoods.
    symbol: P({{ uniform }} \mid D)
    formula: likelihood[uniform] / sum(likelihood)
parts:
  - {ask: Which is the maximum-likelihood (ML) hypothesis?, answer: ml, choices: names}
  - {ask: Find $P(D)$., answer: evidence, marks: 2}
  - {ask: Which is the maximum a posteriori (MAP) hypothesis?, answer: map, choices: names}
  - {ask: Find the posterior probability of the MAP hypothesis., answer: posterior, marks: 2}
  - {ask: Suppose that all the priors were equal. Find the posterior probability of the hypothesis that would then be MAP., answer: uniform_posterior}
traps:
  prior-dropped: {score: "likelihood[h]"}
  ml-map-swapped: {ml: right(map), map: right(ml), when: ml != map}
  likelihood-for-posterior: {posterior: "likelihood[map]"}
  joint-for-posterior: {posterior: "score[map]"}
