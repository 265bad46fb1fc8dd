# What the problems on a table of numbers with two classes share. `positive` names the class with y = 1.
stories: predictors
settings:
  level: [standard, easy, hard]
  positive: auto
  arithmetic: [calculator, by-hand]
steps:
  examples: without_names(data)
  features: examples.attributes
  numbers_only: len(features) > 0 and all(is_numeric(data, a) and none not in data[a] for a in features)
  rows: range(1, len(data) + 1)
  one: class_one(data, positive)
  xs: "{i: [data[a][i - 1] for a in features] for i in rows}"
  ys: "{i: 1 if data.labels[i - 1] == one else 0 for i in rows}"
  shown: numbered(examples, 'example')
  meaning: "story.positive if data.target == 'y' and one == 1 else f'{data.target} = {one}'"
