title: The silhouette of a point
stories: planes
settings:
  level: [standard, easy, hard]
  metric: [euclidean, manhattan]  # The easy level always uses Manhattan distance.
  arithmetic: [calculator, by-hand]
draw:
  labels: "[1, 1, 1, 2, 2] if level == 'easy' else [1, 1, 1, 2, 2, 3, 3]"
  coordinates: "scattered([middles[k - 1] for middles in [shuffled([[3, 3], [8, 4], [5, 8]])] for k in labels], 1.8)"
  probe: pick(['A', 'B', 'C'])
needs:
  - that: len(labels) == len(coordinates) <= 26 and len(clusters) > 1 and probe in spots and len(members[home[probe]]) > 1
    else: Give one of the labels for each point, two or more clusters, and a probe whose cluster holds another point.
question: |
  {{ story.intro }} They have been put into {{ len(clusters) }} clusters.

  {{ grid([''] + keys(spots), [[story.axes[a]] + [spots[n][a] for n in spots] for a in range(2)] + [['cluster'] + labels]) }}

  {{ plot([named_points(spots, members[k], f'cluster {k}') for k in clusters], 'The points of the table, marked by cluster.', story.axes[0], story.axes[1], [0, 11], [0, 11]) }}

  Use {{ capital(measure) }} distance. A point's silhouette $s$ compares its cohesion $a$, within its own cluster, with its separation $b$ from the others.
hint: The cohesion is the mean distance to the other points of the same cluster. The separation is the smallest mean distance to another cluster.
steps:
  measure: "'manhattan' if level == 'easy' else metric"
  spots: "{n: spot for n, spot in zip(row_names(from_rows(['x', 'y'], coordinates)), coordinates)}"
  home: "{n: k for n, k in zip(keys(spots), labels)}"
  clusters: unique(labels)
  members: "{k: [n for n in spots if home[n] == k] for k in clusters}"
  distance: {for: "m in spots, n in spots", symbol: "d({{ m }}, {{ n }})", formula: "norm(offsets(spots[m], spots[n]), measure)"}
  cohesion:
    for: m in spots
    say: Average the distances to the *other* points of the same cluster.
    symbol: a({{ m }})
    domain: positive
    formula: mean([distance[m][n] for n in without(members[home[m]], m)])
  to_cluster: {for: "m in spots, k in clusters", symbol: "\\bar{d}({{ m }}, C_{{{ k }}})", formula: "mean([distance[m][n] for n in members[k]])"}
  separation:
    for: m in spots
    say: Of the other clusters, take the one that is nearest on average.
    symbol: b({{ m }})
    domain: positive
    formula: min([to_cluster[m][k] for k in without(clusters, home[m])])
  silhouette:
    for: m in spots
    symbol: s({{ m }})
    rule: \frac{b - a}{\max(a, b)}
    domain: -1..1
    formula: (separation[m] - cohesion[m]) / max(cohesion[m], separation[m])
  average: {symbol: '\bar{s}', formula: "mean([silhouette[m] for m in members[home[probe]]])"}
parts:
  - {ask: "Find $a$ for {{ probe }}.", answer: "cohesion[probe]", kind: number}
  - {ask: "Find $b$ for {{ probe }}.", answer: "separation[probe]", kind: number, marks: 2}
  - {ask: "Find the silhouette of {{ probe }}.", answer: "silhouette[probe]", marks: 2}
  - {when: level == 'hard', ask: "Find the mean silhouette of cluster {{ home[probe] }}.", answer: average, marks: 3}
traps:
  own-distance-averaged-in: {cohesion: "sum(distance[m][n] for n in without(members[home[m]], m)) / len(members[home[m]])"}
  nearest-point-for-cluster: {separation: "min([distance[m][n] for n in spots if home[n] != home[m]])"}
  other-clusters-pooled: {separation: "mean([distance[m][n] for n in spots if home[n] != home[m]])", when: len(clusters) > 2}
  silhouette-reversed: {silhouette: "(cohesion[m] - separation[m]) / max(cohesion[m], separation[m])"}
