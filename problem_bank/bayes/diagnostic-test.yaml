title: Bayes' rule for a diagnostic test
stories: screening
settings:
  level: [standard, easy, hard]
  given: [rates, counts]
  arithmetic: [calculator, by-hand]
draw:
  prior: pick([0.01, 0.02, 0.04, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3]) if arithmetic == 'by-hand' else 0.01..0.30
  sensitivity: 0.7..0.95 by 0.05 if level == 'easy' or arithmetic == 'by-hand' else 0.70..0.96
  false_alarm: 0.05..0.3 by 0.05 if arithmetic == 'by-hand' else 0.01..0.30  # Set this or the specificity.
  specificity: round(1 - false_alarm, 10)
needs:
  - that: 0 < prior < 1 and 0 < sensitivity <= 1 and 0 < specificity <= 1
    else: Give probabilities, such as 0.08 for 8%. None can be 0, and the prior cannot be 1.
  - that: given == 'rates' or n > 0
    else: These rates give no whole counts. Round them to four decimal places, or set given to rates.
question: |
  {{ story.intro }}
  {% if given == 'counts' %}Of every {{ n }} {{ story.items }}, {{ cases }} {{ story.have }}, and {{ hits }} of those test positive.
  Of the other {{ n - cases }}, {{ alarms }} also test positive.
  {% else %}Of all {{ story.items }}, {{ percent(prior) }} {{ story.have }}. A {{ story.item }} that {{ story.has }} tests
  positive with probability {{ sensitivity }} (the sensitivity). One that {{ story.lacks }} tests
  {% if level == 'easy' %}positive with probability {{ decimal(alarm) }} (the false-alarm rate).
  {% else %}negative with probability {{ specificity }} (the specificity).{% endif %}{% endif %}

  A {{ story.item }} is picked at random. Write $H$ for the hypothesis “it {{ story.has }}”, and $+$ and $-$ for the test's result.
hint: A positive result can come about in two ways. Imagine a large group of {{ story.items }}, and count how many take each way.
steps:
  n: whole_population([prior, prior * sensitivity, (1 - prior) * specificity])
  cases: round(n * prior)
  hits: round(n * prior * sensitivity)
  alarms: round(n * (1 - prior) * (1 - specificity))
  alarm: result(1 - specificity) if level == 'easy' else 1 - specificity
  joint:
    say: For a true positive, $H$ must hold and the test must detect it.
    symbol: P(+, H)
    rule: P(+ \mid H)\,P(H)
    formula: (hits / cases) * (cases / n) if given == 'counts' else sensitivity * prior
  spurious:
    say: >-
      A false alarm is a positive result for a {{ story.item }} that {{ story.lacks }}.
      {% if given == 'rates' and level != 'easy' %}Its rate is 1 minus the specificity: $1 - {{ specificity }} = {{ decimal(alarm) }}$.{% endif %}
    symbol: P(+, \neg H)
    rule: P(+ \mid \neg H)\,P(\neg H)
    formula: (alarms / result(n - cases)) * (result(n - cases) / n) if given == 'counts' else alarm * (1 - prior)
  evidence:
    say: Every positive result is either a true positive or a false alarm, so the two add up.
    symbol: P(+)
    rule: P(+, H) + P(+, \neg H)
    formula: joint + spurious
  posterior:
    say: Bayes' rule asks what share of all positive results are true ones.
    symbol: P(H \mid +)
    rule: \frac{P(+, H)}{P(+)}
    formula: joint / evidence
    then: >-
      {% if n %}As a check, count: of {{ n }} {{ story.items }}, {{ hits }} + {{ alarms }} = {{ hits + alarms }} test positive, and {{ hits }} of those {{ story.have }}.
      {% if alarms > hits %}Most positives are false alarms, because those come from a far larger group.{% endif %}{% endif %}
  missed:
    say: The same rule serves for a negative result, with $P(- \mid H) = 1 - P(+ \mid H)$.
    symbol: P(H \mid -)
    rule: \frac{P(- \mid H)\,P(H)}{1 - P(+)}
    formula: (1 - sensitivity) * prior / (1 - evidence)
  retested:
    say: The posterior after the first test is the prior for the second.
    symbol: P(H \mid +, +)
    formula: sensitivity * posterior / (sensitivity * posterior + alarm * (1 - posterior))
parts:
  - {when: level == 'easy', ask: "Find $P(+, H)$, the probability that it {{ story.has }} and tests positive.", answer: joint}
  - {ask: "Find $P(+)$, the probability that it tests positive.", answer: evidence, marks: 2}
  - {ask: "It tests positive. Find $P(H \\mid +)$, the probability that it {{ story.has }}.", answer: posterior, marks: 2}
  - {when: level == 'hard', ask: "Another {{ story.item }} tests negative. Find $P(H \\mid -)$.", answer: missed, marks: 2}
  - when: level == 'hard'
    ask: The first {{ story.item }} is tested a second time, and is positive again. The two results are independent given $H$, and given $\neg H$. Find $P(H \mid +, +)$.
    answer: retested
    marks: 2
traps:
  likelihood-for-posterior:
    posterior: sensitivity
    explain: Your answer is the sensitivity, $P(+ \mid H) = {{ sensitivity }}$. It leaves out that $P(H)$ is only {{ prior }}.
  base-rate-ignored: {posterior: sensitivity / (sensitivity + alarm)}
  joint-for-posterior: {posterior: joint}
  prior-for-posterior: {posterior: prior}
  specificity-for-false-alarm: {alarm: specificity, when: given == 'rates' and level != 'easy'}
  false-alarms-unweighted: {spurious: alarm, when: given == 'rates' and prior >= 0.08}
