title: Softmax and its loss
stories: categories
settings:
  level: [standard, easy, hard]
  base: [e, 2, 10]
  arithmetic: [calculator, by-hand]
draw:
  z: "sample([-1, -0.5, 0, 0.5, 1, 1.5, 2, 2.5] if level == 'easy' else [n / 10 for n in range(-10, 26)], 4 if level == 'hard' else 3)"
  truth: pick(classes)
needs:
  - {that: len(z) > 1 and truth in classes, else: "Set z to two or more scores, and truth to one of {{ classes }}."}
  - {that: all(abs(each) <= 300 for each in z), else: "Keep the scores between -300 and 300. Subtracting one number from them all changes no probability."}
question: |
  {{ story.intro }} Its model gives one {{ story.row }} these scores (logits), and turns them into probabilities by softmax.

  {{ grid(['class'] + classes, [['score'] + z]) }}
hint: Make every score positive by raising $e$ to it. Then find each one's share of the total.
steps:
  classes: class_names(story, len(z))
  score: "{c: each for c, each in zip(classes, z)}"
  power:
    for: c in classes
    say: Raise $e$ to each score. That makes every value positive and keeps their order.
    symbol: u_{{{ c }}}
    formula: exp(score[c])
  normaliser: {symbol: S, rule: \sum_c u_c, formula: sum(power)}
  p:
    for: c in classes
    say: Dividing by the total makes the probabilities add up to 1.
    symbol: P({{ c }})
    rule: \frac{u_{{{ c }}}}{S}
    formula: power[c] / normaliser
  prediction:
    say: The most probable class is **{{ prediction }}**. Softmax keeps the order, so it is also the class with the highest score.
    formula: argmax(p)
  loss:
    say: Only the probability of the true class counts, whichever class is predicted.
    symbol: L
    formula: -log(p[truth], base)
  slope:
    say: The gradient for a score is its probability minus its target, and the true class has the target 1.
    symbol: \frac{\partial L}{\partial z_{{{ truth }}}}
    formula: p[truth] - 1 if base == 'e' else (p[truth] - 1) / ln(base)
parts:
  - {for: c in classes, ask: "Find $P({{ c }})$.", answer: "p[c]"}
  - {ask: Which class is predicted?, answer: prediction, choices: classes}
  - ask: "The true class is *{{ truth }}*. Find the cross-entropy loss $L$, with {% if base == 'e' %}natural logarithms{% else %}logarithms in base {{ base }}{% endif %}."
    answer: loss
    marks: 2
  - {when: level == 'hard', ask: "Find the derivative of $L$ with respect to the score of *{{ truth }}*.", answer: slope}
traps:
  exp-dropped: {power: "score[c]", when: sum(z) > 0}
  sigmoids-for-softmax: {p: "sigmoid(score[c])"}
  not-normalised: {p: "power[c]"}
  minus-dropped: {loss: -right(loss)}
  wrong-log-base: {base: "10 if base == 'e' else 'e'"}
  loss-of-predicted-class: {loss: "-log(p[prediction], base)", when: truth != prediction}
