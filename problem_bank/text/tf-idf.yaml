# `data` holds texts, or a row for each term and a column of counts for each document. If these are
# part of a larger collection, add a column named df, and set `collection` to its size.
title: TF-IDF weights and cosine similarity
stories: collections
settings:
  level: [standard, easy, hard]
  tf_form: [raw, log]
  idf_form: [plain, smoothed, unused]
  base: [10, 2, e]
  idf_for: [both, first]
  arithmetic: [calculator, by-hand]
functions:
  spread(n, density): shuffled([(1..3 if arithmetic == 'by-hand' else 1..8) if i < 2 or (i < n - 1 and chance(density)) else 0 for i in range(n)])
  indexed(n, rows): "table({name: cells for name, cells in zip(['term'] + [f'D{i + 1}' for i in range(n)], [sample(story.terms, len(rows))] + [[r[i] for r in rows] for i in range(n)])})"
  drawn(n): indexed(n, [spread(n, 0.1..0.7) for t in range(3 if arithmetic == 'by-hand' else 5 if level == 'hard' else 4)])
  shared(x, y): count(counts[x][t] * counts[y][t] > 0 for t in terms)
  tf(c): 1 + log(c, base) if tf_form == 'log' and c > 1 else c
draw:
  data: drawn(pick([5, 6, 8, 10]) if arithmetic == 'by-hand' else 5..12)
  collection: len(counts)
  pair: pick([[x, y] for x in keys(counts)[:6] for y in keys(counts)[:6] if x != y and shared(x, y) > 1] or [keys(counts)[:2]])
  term: pick([t for t in terms if counts[a][t] > 1 and not counts[b][t]] or [t for t in terms if counts[a][t] > 1 and df[t] < collection] or [t for t in terms if counts[a][t] and df[t] < collection] or terms)
needs:
  - that: len(unique(pair)) == 2 and len(pair) == 2 and all(d in counts for d in pair) and term in terms
    else: "Two documents are needed. Set pair to a list of two of {{ join(keys(counts)) }}, and term to a term of the table."
  - that: all(0 < df[t] <= collection for t in terms)
    else: Each term must occur in at least one document, and in no more than there are. With a column df, set collection to the number of documents.
  - that: level == 'easy' or all(any(weight[d]) for d in pair)
    else: Every weight of {{ a }} or of {{ b }} is 0, so the cosine is 0/0. Choose another pair, or set idf_form to smoothed.
fair:
  the documents are not almost parallel: level == 'easy' or cosine < 0.93
  # With a large invented idf for a shared term, the cosine that follows is near 1 on every paper.
  the term is in one document of the pair: level == 'easy' or arithmetic == 'by-hand' or not counts[b][term]
  no document is empty: all(any(counts[d]) for d in counts)
question: |
  {{ story.intro }} The whole collection has $N = {{ collection }}$ documents.
  {% if holds_counts(data) %}The table shows how often each indexed term occurs.{% else %}Ignore case and punctuation.{% endif %}

  {{ data if holds_counts(data) else grid(['document', 'text'], zip(keys(counts), texts_of(data))) }}

  {% if tf_form == 'log' %}A term that occurs $c > 0$ times in a document has $\mathrm{tf} = 1 + {{ lg }} c$, and an absent one has $\mathrm{tf} = 0$.{% else %}A term's tf in a document is the number of times that it occurs there.{% endif %}
  {% if idf_form == 'unused' %}Its weight is its tf, with no idf.{% else %}Its weight is $\mathrm{tf} \times \mathrm{idf}$, where
  $\mathrm{idf} = {% if idf_form == 'plain' %}{{ lg }}(N / \mathrm{df}){% else %}1 + {{ lg }}((N + 1) / (\mathrm{df} + 1)){% endif %}$ and df is its document frequency.
  {% if idf_for == 'first' %}Only {{ a }} is weighted so: the weights of {{ b }} are its tf alone.{% endif %}{% endif %}
hint: A term's idf is the same in every document, and depends only on how many documents have it. Terms with weight 0 drop out of a cosine.
steps:
  counts: term_counts(data)
  terms: keys(values(counts)[0])
  a: pair[0]
  b: pair[1]
  lg: tex('\\ln' if base == 'e' else '\\log_{' + f'{base}' + '}')
  df: {for: t in terms, formula: "data['df'][position(terms, t)] if holds_counts(data) and 'df' in data.columns else count(counts[d][t] > 0 for d in counts)"}
  idf:
    for: t in terms
    say: "{% if t == term %}The document frequency df counts the documents that have the term, however often. {% endif %}*{{ t }}* is in {{ df[t] }} of the {{ collection }} documents."
    symbol: \mathrm{idf}({{ t }})
    domain: non-negative
    formula: log(collection / df[t], base) if idf_form == 'plain' else 1 + log((collection + 1) / (df[t] + 1), base)
  weight:
    for: d in pair, t in [t for t in terms if counts[d][t] or [d, t] == [a, term]]
    symbol: w({{ t }}, {{ d }})
    rule: \mathrm{tf}{% if idf_form != 'unused' and (idf_for == 'both' or d == a) %} \times \mathrm{idf}{% endif %}
    domain: non-negative
    formula: tf(counts[d][t]) if idf_form == 'unused' or (idf_for == 'first' and d == b) else tf(counts[d][t]) * idf[t]
  length: {for: d in pair, say: A vector's length is the square root of the sum of its squared weights., symbol: '\lVert {{ d }} \rVert', formula: "vector_length(weight[d])"}
  product: {say: Only terms that are in both documents add to the dot product., symbol: '{{ a }} \cdot {{ b }}', formula: "sum(weight[a][t] * weight[b][t] for t in weight[a] if t in weight[b])"}
  cosine: {say: Dividing by both lengths leaves only the angle between the vectors., symbol: '\cos({{ a }}, {{ b }})', formula: "product / (length[a] * length[b])"}
parts:
  - {when: idf_form != 'unused', ask: "Find the idf of *{{ term }}*.", answer: "idf[term]", kind: number, marks: 0.5}
  - {ask: "Find the weight of *{{ term }}* in {{ a }}.", answer: "weight[a][term]", kind: number}
  - {when: level != 'easy', ask: "Find the Euclidean length of {{ a }}'s vector of weights.", answer: "length[a]", marks: 2}
  - {when: level != 'easy', ask: "Find the cosine similarity of {{ a }} and {{ b }}.", answer: cosine, marks: 3}
traps:
  collection-for-document-frequency: {df: "total(counts[d][t] for d in counts)", when: idf_form != 'unused' and 'df' not in data.columns}
  idf-inverted: {idf: "-right(idf[t]) if idf_form == 'plain' else 2 - right(idf[t])", when: idf_form != 'unused'}
  wrong-log-base: {base: "10 if base != 10 else 'e'", when: idf_form != 'unused' or tf_form == 'log'}
  tf-not-damped: {tf_form: "'raw'", when: tf_form == 'log'}
  cosine-not-normalised: {cosine: product, when: level != 'easy'}
