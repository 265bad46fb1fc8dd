title: Macro and micro averages
stories: categorisers
settings:
  level: [standard, easy, hard]
  rows: [actual, predicted]
  macro: [mean of F1s, F1 of means]
  arithmetic: [calculator, by-hand]
draw:
  data: >-
    random_confusion(story.classes[:4 if level == 'hard' else 3], rows) if arithmetic == 'calculator' else from_rows([rows] + story.classes[:3],
    [[story.classes[i]] + [size * (1..4) if i == j else 0..4 for j in range(3)] for i, size in items(shuffled([1, 2, 4]))])
  focus: pick([c for c in classes if abs(found[c] - real[c]) > 4] or classes)
needs:
  - that: len(classes) > 1 and focus in classes
    else: The matrix needs at least two classes, and focus must be one of them ({{ join(classes) }}).
  - that: all(found) and all(real)
    else: The class {{ join([c for c in classes if not found[c] * real[c]]) }} is never predicted or never occurs, so its precision or recall is 0/0.
question: |
  A {{ story.system }} is tested on {{ total(real) }} {{ story.items }}. Each row is the {{ rows }} class.

  {{ grid([''] + [f'{across} {c}' for c in classes], [[f'{rows} {r}'] + [m[r][c] if rows == 'actual' else m[c][r] for c in classes] for r in classes]) }}
hint: Add up each row and each column first. A macro average treats every class alike, and a micro average every case.
steps:
  m: confusion_counts(data, rows)
  classes: keys(m)
  across: "'predicted' if rows == 'actual' else 'actual'"
  found: {for: c in classes, formula: "total(m[a][c] for a in classes)"}
  real: {for: c in classes, formula: "total(m[c])"}
  precision:
    for: c in classes
    say: A class's precision divides its diagonal cell by all that were *predicted* to be in it, the total of its {{ 'column' if rows == 'actual' else 'row' }}.
    symbol: P_{{{ c }}}
    formula: m[c][c] / found[c]
    domain: probability
  recall:
    for: c in classes
    say: A class's recall divides its diagonal cell by all that *really are* in it, the total of its {{ 'row' if rows == 'actual' else 'column' }}.
    symbol: R_{{{ c }}}
    formula: m[c][c] / real[c]
    domain: probability
  f1: {for: c in classes, say: "$F_1 = 2PR/(P + R)$ for each class.", symbol: "F_{1,\\,{{ c }}}", formula: "f_measure(precision[c], recall[c])"}
  macro_precision: {say: "The macro average is the plain mean over the classes, whatever their size.", symbol: 'P_{\text{macro}}', formula: mean(precision), domain: probability}
  macro_recall: {symbol: 'R_{\text{macro}}', formula: mean(recall)}
  micro_precision:
    say: The micro average pools the counts before dividing, so large classes weigh more. With one label for each case, it equals the accuracy.
    symbol: P_{\text{micro}}
    formula: sum(m[c][c] for c in classes) / sum(found)
  macro_f1:
    say: "{{ 'Average these over the classes.' if macro == 'mean of F1s' else 'Take the harmonic mean of macro precision and macro recall.' }}"
    symbol: F_{1,\,\text{macro}}
    formula: mean(f1) if macro == 'mean of F1s' else f_measure(macro_precision, macro_recall)
parts:
  - {ask: "Find the precision for *{{ focus }}*.", answer: "precision[focus]"}
  - {ask: "Find the recall for *{{ focus }}*.", answer: "recall[focus]"}
  - {ask: Find the macro-averaged precision., answer: macro_precision, marks: 2}
  - {ask: Find the micro-averaged precision., answer: micro_precision}
  - ask: Find macro $F_1$, taken as {% if macro == 'mean of F1s' %}the mean of the classes' $F_1$ scores{% else %}the $F_1$ of macro precision and macro recall{% endif %}.
    answer: macro_f1
    marks: 2
    when: level != 'easy'
traps:
  matrix-transposed: {found: "right(real[c])", real: "right(found[c])"}
  macro-micro-swap: {macro_precision: right(micro_precision), micro_precision: right(macro_precision)}
  other-macro-f1: {macro: "'F1 of means' if macro == 'mean of F1s' else 'mean of F1s'", when: "level != 'easy' and f_measure(macro_precision, macro_recall) - mean(f1) > 0.02"}
