title: One round of EM for a Gaussian mixture
stories:
  geyser: {intro: "A ranger times some eruptions of a geyser, in minutes."}
  calls: {intro: "A help line records the lengths of some calls, in minutes."}
  shells: {intro: "A biologist measures some shells from a beach with two species, in millimetres."}
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
draw:
  means: "[low + gap for low in [5..9 if level == 'easy' or arithmetic == 'by-hand' else 6..48] for gap in [0, 5..9 if arithmetic == 'by-hand' else 3..5]]"
  sd: 5 if arithmetic == 'by-hand' else 2..3
  weight: pick([0.2, 0.25, 0.3, 0.35, 0.65, 0.7, 0.75, 0.8])
  xs: sorted(sample(range(means[0] - 4, means[1] + 6), 3 if level == 'standard' else 4))
  given: "sorted(sample([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9], len(xs)), descending=true) if level == 'easy' else []"
needs:
  - {that: 0 < weight < 1 and sd > 0 and len(means) == 2, else: "Set weight between 0 and 1, sd above 0, and two means."}
fair:
  no new mean copies a number: "level == 'easy' or all(abs(new_mean[k] - x) > 0.55 for k in [1, 2] for x in xs + [means[k - 1]])"
question: |
  {{ story.intro }} The values are {{ join(xs, last=' and ') }}. They are modelled as a mixture of two Gaussians.
  {% if level == 'easy' %}The E-step has given component 1 the responsibilities {{ join(given, last=' and ') }}, in that order. Do the M-step.
  {% else %}So far the mixing weights are $\pi_1 = {{ weight }}$ and $\pi_2 = {{ decimal(1 - weight) }}$, the means are $\mu_1 = {{ means[0] }}$ and
  $\mu_2 = {{ means[1] }}$, and both standard deviations are {{ sd }}. Do one E-step and one M-step.{% endif %}
hint: A responsibility is the posterior probability of a component, given a value. The M-step takes averages with the responsibilities as weights.
steps:
  rows: range(1, len(xs) + 1)
  mixing: "{1: weight, 2: result(1 - weight)}"
  joint:
    for: i in rows, k in [1, 2]
    say: Multiply each component's weight by its density. The factor $1/(\sigma \sqrt{2\pi})$ is the same in both, so leave it out.
    symbol: a_{{{ i }}{{ k }}}
    formula: mixing[k] * exp(-(xs[i - 1] - means[k - 1])^2 / result(2 * sd^2))
  responsibility:
    for: i in rows
    symbol: r_{{{ i }}}
    domain: probability
    formula: "given[i - 1] if level == 'easy' else joint[i][1] / (joint[i][1] + joint[i][2])"
  share: "{k: {i: responsibility[i] if k == 1 else 1 - responsibility[i] for i in rows} for k in [1, 2]}"
  mass: {for: "k in [1, 2]", say: Add up the component's responsibilities., symbol: "N_{{{ k }}}", formula: "sum(share[k])"}
  new_weight: {symbol: \pi_1', rule: '\frac{N_1}{n}', domain: probability, formula: "mass[1] / len(xs)"}
  new_mean:
    for: k in [1, 2]
    say: The new mean weights each value by the component's responsibility for it.
    symbol: \mu_{{{ k }}}'
    formula: sum(share[k][i] * xs[i - 1] for i in rows) / mass[k]
  new_variance:
    say: The new variance is the weighted mean of the squared distances from the *new* mean.
    symbol: \sigma_1'^2
    formula: sum(responsibility[i] * (xs[i - 1] - new_mean[1])^2 for i in rows) / mass[1]
parts:
  - {when: level != 'easy', ask: Find the responsibility of component 1 for each value in turn., answer: responsibility, marks: 3}
  - {ask: Find the new mixing weight $\pi_1$., answer: new_weight}
  - {for: "k in [1, 2]", ask: "Find the new mean $\\mu_{{{ k }}}$.", answer: "new_mean[k]", kind: number}
  - {when: level == 'hard', ask: Find the new variance of component 1., answer: new_variance, marks: 2}
traps:
  mixing-weights-dropped: {mixing: "{1: 1, 2: 1}", when: level != 'easy' and weight != 0.5}
  not-normalised: {responsibility: "joint[i][1] / (sd * sqrt(2 * pi))", when: level != 'easy'}
  weighted-sum-over-n: {new_mean: "sum(share[k][i] * xs[i - 1] for i in rows) / len(xs)"}
