title: Precision at k, average precision and NDCG
stories:
  search: {intro: A search engine ranks pages for a query., item: page}
  films: {intro: A recommender ranks films for a viewer., item: film}
  cases: {intro: A legal database ranks past cases for a lawyer's question., item: case}
settings:
  level: [standard, easy, hard]
  gain: [linear, exponential]
  arithmetic: [calculator, by-hand]
draw:
  grades: "[pick([0, 1, 2, 3], [4, 2, 2, 2]) for i in range({'easy': 5, 'standard': 8, 'hard': 10}[level])]"
  missed: "sorted([1..3 for i in range(1..3)], descending=true)"  # The grades of the relevant items that were not returned.
  k: 3..4 if level == 'easy' else 3..7
needs:
  - {that: "1 <= k <= len(grades) and min(grades + missed) >= 0 and 0 not in missed and len(hits) > 0", else: "Set k from 1 to the number of grades. One of the grades, and all of missed, must be above 0."}
fair: {several are relevant and several not: 1 < len(hits) < len(grades) - 1}
question: |
  {{ story.intro }} A judge grades each {{ story.item }} from 0 to 3, and any grade above 0 counts as relevant.

  {{ grid(['rank'] + ranks, [['grade'] + grades]) }}

  {% if missed %}The system missed {{ len(missed) }} more relevant {{ story.item }}{% if len(missed) > 1 %}s, with the grades{% else %}, with the grade{% endif %}
  {{ join(missed, last=' and ') }}.{% endif %} There are no others.
  {% if level != 'easy' %}In DCG, the grade $g$ at rank $i$ adds ${{ tex('g' if gain == 'linear' else '(2^g - 1)') }} / \log_2(i + 1)$.
  The ideal ranking may use every relevant {{ story.item }}, returned or not.{% endif %}
hint: Average precision adds the precision at the rank of each relevant result, and divides by the number of all relevant {{ story.item }}s.
functions:
  discounted(order): sum((g if gain == 'linear' else 2^g - 1) / log2(result(i + 2)) for i, g in items(order[:k]) if g > 0)
steps:
  ranks: range(1, len(grades) + 1)
  hits: "[i for i in ranks if grades[i - 1] > 0]"
  relevant: len(hits) + len(missed)
  precision: {say: "Count the relevant results among the first {{ k }}.", symbol: "P@{{ k }}", domain: probability, formula: "count([i <= k for i in hits]) / k"}
  average:
    say: "The relevant results are at ranks {{ join(hits, last=' and ') }}. Add the precision at each, and divide by all {{ relevant }} relevant {{ story.item }}s."
    symbol: AP
    domain: probability
    formula: sum(result(j + 1) / i for j, i in items(hits)) / result(relevant)
  dcg: {symbol: "DCG@{{ k }}", domain: non-negative, formula: discounted(grades)}
  best_order: sorted(grades + missed, descending=true)
  ideal: {say: "The ideal ranking starts with the grades {{ join(best_order[:k]) }}.", symbol: "IDCG@{{ k }}", formula: discounted(best_order)}
  ndcg: {symbol: "NDCG@{{ k }}", domain: probability, formula: dcg / ideal}
parts:
  - {ask: "Find the precision at rank {{ k }}.", answer: precision, marks: 0.5}
  - {ask: Find the average precision of the whole list., answer: average, marks: 4}
  - {when: level != 'easy', ask: "Find the DCG at rank {{ k }}.", answer: dcg, kind: number, marks: 2}
  - {when: level != 'easy', ask: "Find the NDCG at rank {{ k }}.", answer: ndcg, marks: 2}
traps:
  divided-by-retrieved: {relevant: len(hits), when: len(missed) > 0}
  recall-at-k-for-precision: {precision: "count([i <= k for i in hits]) / result(relevant)", when: relevant != k}
  dcg-not-normalised: {ndcg: dcg, when: level != 'easy'}
  ideal-from-returned-only: {best_order: "sorted(grades, descending=true)", when: "level != 'easy' and sorted(grades, descending=true)[:k] != best_order[:k]"}
