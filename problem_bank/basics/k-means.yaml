title: A round of k-means
stories: planes
settings:
  level: [standard, easy, hard]
  metric: [euclidean, manhattan]
  arithmetic: [calculator, by-hand]
draw:
  data: >-
    from_rows(story.axes[:2], scattered(shuffled([middles[i % k] for middles in [pick([[[3, 3], [7, 7], [2, 9]], [[3, 7], [7, 3], [9, 9]]])]
    for k in [3 if level == 'hard' else 2] for i in range({'easy': 5, 'standard': 6, 'hard': 8}[level])]), 1.7))
  axes: "[a for a in without_names(data).columns if is_numeric(data, a)]"
  centres: sample(values(spots), min(len(data), 3 if level == 'hard' else 2))
needs:
  - {that: "len(axes) > 0 and all(is_numeric(data, a) and none not in data[a] for a in axes)", else: "Clustering needs columns of numbers, with no missing number. Fill it in, delete its row, or set axes to other columns."}
  - {that: len(centres) > 1 and all(len(c) == len(axes) for c in centres), else: "Set centres to two or more points, each with a number for {{ join(axes, last=' and ') }}."}
fair:
  no cluster is a single point: all(len(members[c]) > 1 for c in clusters)
  no answer copies a starting coordinate: all(after != before for c in clusters[:2] for after, before in zip(moved[c], old[c]))
  rounded centres assign alike: closest_call(spots, moved, metric) > 0.05
balance: moves
question: |
  {{ story.intro }} Cluster them by $k$-means, with {{ capital(metric) }} distance.

  {{ grid([''] + axes, [[n] + spots[n] for n in spots]) }}

  {% if flat %}{{ plot([named_points(spots, keys(spots), '')], 'The rows of the table as points.', axes[0], axes[1]) }}{% endif %}

  The centres start at {% for c in clusters %}$\mu_{{{ c }}} = {{ vector(old[c]) }}${{ '.' if c == clusters[-1] else ',' }} {% endfor %}Do one
  round: assign every point, then move each centre to its cluster's mean. A tie goes to the centre with the lower number{% if not all(members) %}, and a centre with no points stays put{% endif %}.
hint: Assign all the points before you move any centre. A new centre is the mean of its points, one coordinate at a time.
steps:
  spots: "{n: [row[a] for a in axes] for n, row in zip(row_names(data), data)}"
  flat: len(axes) == 2 and len(data) <= 26
  clusters: range(1, len(centres) + 1)
  old: "{c: centres[c - 1] for c in clusters}"
  probe: "([n for n in spots if spots[n] not in centres] + keys(spots))[0]"
  first: {symbol: "d({{ probe }}, \\mu_1)", formula: "norm(offsets(spots[probe], old[1]), metric)"}
  home: nearest_centres(spots, old, metric)
  members:
    for: c in clusters
    say: "Each point joins its nearest centre, or in a tie the one with the lower number.\n\n{{ distance_grid(spots, old, metric) }}"
    formula: "[n for n in spots if home[n] == c]"
  new:
    for: c in clusters, a in axes
    say: "Cluster {{ c }} holds {{ members[c] or 'no points' }}."
    symbol: \mu_{{{ c }}}({{ a }})
    formula: mean([spots[n][position(axes, a)] for n in members[c]]) if members[c] else old[c][position(axes, a)]
  moved: "{c: values(new[c]) for c in clusters}"
  movers: "[n for n, c in items(nearest_centres(spots, moved, metric)) if c != home[n]]"
  moves:
    say: "Measure again from the new centres. The algorithm stops only when no point changes cluster.\n\n{{ distance_grid(spots, moved, metric) }}"
    formula: len(movers) > 0
    then: "So {{ join(movers, last=' and ') or 'no point' }} would move.\n\n{% if flat %}{{ plot([named_points(spots, members[c], f'cluster {c}') for c in clusters if members[c]] + [named_points(moved, clusters, 'new centres')], 'The clusters after one round, and their new centres.', axes[0], axes[1]) }}{% endif %}"
parts:
  - {ask: "Find the distance from {{ probe }} to $\\mu_1$ at the start.", answer: first, kind: number}
  - {for: "c in clusters[:-1]", ask: "Which points join cluster {{ c }}?", answer: "members[c]", choices: keys(spots), marks: 2}
  - {for: "c in clusters[:2], a in axes", ask: "Find the *{{ a }}* coordinate of the new $\\mu_{{{ c }}}$.", answer: "new[c][a]", kind: number}
  - {when: level != 'easy', ask: Would a second round move any point to another cluster?, answer: moves, marks: 2}
traps:
  other-metric: {metric: "'manhattan' if metric == 'euclidean' else 'euclidean'"}
  root-dropped: {first: right(first)^2, when: metric == 'euclidean'}
  old-centre-averaged-in: {new: "mean([spots[n][position(axes, a)] for n in members[c]] + [old[c][position(axes, a)]])"}
  divided-by-all-points: {new: "sum(spots[n][position(axes, a)] for n in members[c]) / len(spots)"}
