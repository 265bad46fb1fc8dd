title: Core, border and noise points in DBSCAN
stories: planes
settings:
  level: [standard, easy, hard]
  metric: [euclidean, manhattan]  # The easy level always uses Manhattan distance.
  arithmetic: [calculator, by-hand]
draw:
  coordinates: >-
    shuffled([[x if measure == 'manhattan' or arithmetic == 'by-hand' else x + pick([0, 0.5]), y] for x, y in scattered([middles[i % 2]
    for middles in [pick([[[3, 3], [7, 8]], [[3, 8], [8, 3]]])] for i in range({'easy': 7, 'standard': 9, 'hard': 11}[level])], 1.9)])
  radius: pick([2.5, 3.5]) if measure == 'manhattan' else pick([2.1, 2.6, 2.9])
  least: 3..4
needs:
  - {that: "radius > 0 and 2 <= least <= len(coordinates) <= 26", else: "Set radius above 0, and least from 2 to the number of points, which is at most 26."}
fair: {every kind of point occurs: len(core) > 1 and len(border) > 0 and len(noise) > 0}
question: |
  {{ story.intro }} Run DBSCAN with {{ capital(measure) }} distance, $\varepsilon = {{ radius }}$ and MinPts $= {{ least }}$.
  A point's neighbourhood holds every point within $\varepsilon$ of it, including itself.

  {{ grid([''] + keys(spots), [[story.axes[a]] + [spots[n][a] for n in spots] for a in range(2)]) }}

  {{ plot([named_points(spots, keys(spots), '')], 'The points of the table.', story.axes[0], story.axes[1], [0, 11], [0, 11]) }}
hint: Find every neighbourhood first. A core point has at least MinPts points in its own, and a border point is any other point that lies in a core point's.
steps:
  measure: "'manhattan' if level == 'easy' else metric"
  spots: "{n: spot for n, spot in zip(row_names(from_rows(['x', 'y'], coordinates)), coordinates)}"
  near: neighbourhoods(spots, radius, measure)
  needed: least
  core:
    say: "A core point has at least {{ least }} points in its neighbourhood.\n\n{{ grid(['point', 'neighbourhood', 'size'], [[n, join(near[n]), len(near[n])] for n in spots]) }}"
    formula: "[n for n in spots if len(near[n]) >= needed]"
  border:
    say: A border point is not a core point, but has one in its neighbourhood.
    formula: "[n for n in spots if n not in core and any(m in core for m in near[n])]"
    then: >-
      The rest are noise, even if they have neighbours: {{ join(noise, last=' and ') or 'none' }}.


      {{ plot([named_points(spots, group, name) for name, group in items({'core': core, 'border': border, 'noise': noise}) if group],
      'The points, marked as core, border or noise.', story.axes[0], story.axes[1], [0, 11], [0, 11]) }}
  noise: "[n for n in spots if n not in core + border]"
  # The point that needs the largest radius to be a core point, and the other points in order of their distance from it.
  probe: "sorted(keys(spots), [-sorted([total([abs(d)^(2 if measure == 'euclidean' else 1) for d in offsets(spots[n], spots[m])]) for m in spots])[least - 1] for n in spots])[0]"
  ranked: "sorted(keys(spots), [norm(offsets(spots[probe], spots[n]), measure) for n in spots])"
  reach:
    say: "The nearest {{ least }} points to {{ probe }}, with itself, are {{ join(ranked[:least], last=' and ') }}. The radius must reach the last."
    symbol: \varepsilon
    formula: norm(offsets(spots[right(probe)], spots[right(ranked)[min(needed, len(spots)) - 1]]), measure)
parts:
  - {ask: Which are the core points?, answer: core, choices: keys(spots), marks: 2}
  - {ask: Which are the border points?, answer: border, choices: keys(spots), marks: 2}
  - {when: level != 'easy', ask: "Find the smallest $\\varepsilon$ at which {{ probe }} is a core point.", answer: reach, kind: number}
traps:
  point-itself-not-counted: {needed: least + 1}
  border-taken-as-noise: {border: "[]"}
