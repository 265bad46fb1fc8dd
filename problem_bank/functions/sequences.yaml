trellis_diagram(cells, edges, path):
  about: >-
    A figure of a trellis, from `cells[t][state]` with t counted from 1. An edge is [t, previous state, state],
    and `path` lists the states to highlight, in order.
  formula: >-
    diagram({f'{t} {s}': [t - 1, row, f'{t}: {s}', round(cells[t][s], 6)] for t in cells for row, s in items(keys(cells[t]))},
    [[f'{t - 1} {r}', f'{t} {s}'] for t, r, s in edges], 'The trellis, with a column for each time and a row for each state.',
    [f'{i + 1} {s}' for i, s in items(path)])
