title: Agglomerative clustering
stories:
  dialects: {intro: A linguist scores how unlike some dialects sound., item: dialect}
  strains: {intro: A laboratory scores how differently some strains of a virus react to antibodies., item: strain}
  playlists: {intro: A music service scores how unlike some playlists are., item: playlist}
settings:
  level: [standard, easy, hard]
  linkage: [complete, single, average]
draw:
  size: "{'easy': 4, 'standard': 5, 'hard': 6}[level]"
  # The upper triangle of the table, row by row.
  distances: sample(range(2, 16) if level == 'easy' else [low + i for low in [4..30] for i in range(30)], size * (size - 1) // 2)
needs:
  - {that: 3 <= size <= 8 and len(distances) == size * (size - 1) // 2, else: "Set size from 3 to 8, and give size × (size − 1) / 2 distances."}
  - {that: "all(merge.is_unique for merge in merges)", else: "Two pairs of clusters tie for a merge. Change one of the distances."}
question: |
  {{ story.intro }} Use the scores in the table as distances.

  {{ grid([''] + names, [[m] + [distance[m][n] for n in names] for m in names]) }}

  Start with each {{ story.item }} in its own cluster, and keep merging the two nearest clusters, with **{{ linkage }} linkage**.
  The height of a merge is the distance between the two clusters that it joins.
hint: Single linkage takes the nearest pair across two clusters, complete linkage the farthest pair, and average linkage the mean over all pairs.
steps:
  names: "['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'][:size]"
  distance: distance_matrix(names, distances)
  merges: agglomerate(distance, linkage)
  across: "[[distance[m][n] for m in merge.left for n in merge.right] for merge in merges]"
  height:
    for: t in range(1, size)
    say: "Merge {{ t }}: the nearest clusters are now {{ join(merges[t - 1].left, '') }} and {{ join(merges[t - 1].right, '') }}."
    symbol: h_{{{ t }}}
    domain: non-negative
    formula: "across[t - 1][0] if len(across[t - 1]) == 1 else min(across[t - 1]) if linkage == 'single' else max(across[t - 1]) if linkage == 'complete' else mean(across[t - 1])"
  formed: "sorted(merges[1].left + merges[1].right)"
  together:
    say: "{{ dendrogram(merges) }}\n\nUndo the last merge, and two clusters remain."
    formula: "merges[-1].left if 'A' in merges[-1].left else merges[-1].right"
parts:
  - {ask: "Find the heights of the {{ size - 1 }} merges, in order.", answer: height, marks: 4}
  - {ask: "Which {{ story.item }}s are in the cluster that the second merge forms?", answer: formed, choices: names, solution: "Merge 2 joins {{ join(merges[1].left, '') }} and {{ join(merges[1].right, '') }}."}
  - {ask: "Cut the dendrogram into two clusters. Which {{ story.item }}s are in the one that holds A, including A?", answer: together, choices: names}
traps:
  other-linkage: {linkage: "'complete' if linkage == 'single' else 'single'"}
  heights-accumulated: {height: "total([right(height)[k] for k in range(1, t + 1)])"}
