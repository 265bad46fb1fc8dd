# What the problems that weigh hypotheses share. The columns of `data` are the hypothesis, its
# prior, and the probability of each outcome under it. `observed` is a list of outcomes.
stories: sources
settings:
  level: [standard, easy, hard]
  arithmetic: [calculator, by-hand]
functions:
  with_rates(rates): >-
    table({story.source: story.names[:rivals], 'prior': [n / 100 for n in random_shares(rivals, 100, 5)] if arithmetic == 'calculator' else [n / 10 for n in random_shares(rivals, 10)],
    story.outcomes[0]: [n / 20 for n in rates], story.outcomes[1]: [(20 - n) / 20 for n in rates]})
  produced(source): "[pick(outcomes, [source[o] for o in outcomes]) for t in range(trials)]"
draw:
  data: with_rates(sample(range(2, 19, 2 if arithmetic == 'by-hand' else 1), rivals))
  observed: produced(rate[pick(names)])
needs:
  - that: round(total(prior), 9) == 1
    else: The priors add up to {{ total(prior) }}, not 1. Write a third as 1/3.
  - that: len(seen) > 0 and all(o in outcomes for o in seen)
    else: "Give `observed` as a list, such as [{{ outcomes[0] }}]. The outcomes are: {{ join(outcomes) }}."
  - that: any(prior[h] > 0 and all(rate[h][o] > 0 for o in seen) for h in names)
    else: Every hypothesis gives these observations probability 0, so the posterior is 0/0.
question: |
  {{ story.intro }}

  | {{ data.columns[0] }} $h$ | $P(h)$ |{% for o in outcomes %} $P({{ o }} \mid h)$ |{% endfor %}
  |---|---|{% for o in outcomes %}---|{% endfor %}{% for h in names %}
  | {{ h }} | {{ prior[h] }} |{% for o in outcomes %} {{ rate[h][o] }} |{% endfor %}{% endfor %}

  {{ story.seen }} the data $D${{ ', a single observation' if len(seen) == 1 else '' }}: *{{ join(seen) }}*.{% if len(seen) > 1 %} The observations are independent given $h$.{% endif %}
steps:
  names: keys(rate)
  outcomes: data.columns[2:]
  rate: hypothesis_rows(data)
  prior: "{h: rate[h][data.columns[1]] for h in names}"
  seen: "[f'{o}' for o in ([observed] if observed in outcomes else observed)]"
