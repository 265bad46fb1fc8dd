# What the problems that compare the attributes of a table share. `numeric: values` gives every
# number its own branch, where `cut` splits a column of measurements at its best threshold.
# `ids: test` lets a first column that only names the rows, such as D1 to D14, be an attribute.
stories: tables
settings:
  level: [standard, easy, hard]
  numeric: [cut, values]
  ids: [skip, test]
  arithmetic: [calculator, by-hand]
needs:
  - that: len(varying(examples)) > 0 and len(data.classes) > 1
    else: There is nothing to split. The table needs an attribute that varies, and at least two classes in its last column.
steps:
  width: "{'easy': 2, 'standard': 3, 'hard': 4}[level]"
  examples: without_ids(data) if ids == 'skip' else data
  attributes: examples.attributes
  cuts: best_cuts(examples, measurements(examples) if numeric == 'cut' else [], measure)
  splittable: branched(examples, cuts)
  class_counts: tally(data.labels)
  counts: "{a: crosstab(splittable, a) for a in attributes}"
  sizes: "{a: tally(splittable[a]) for a in attributes}"
