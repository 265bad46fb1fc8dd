title: Choosing a model by cross-validation
stories: tuning
settings:
  level: [standard, easy, hard]
  measure: [error, accuracy]
draw:
  errors: "random_search(story, 4 if level == 'easy' else 7, 5 if level == 'hard' else 3) if 'knob' in story else none"
  # Its columns are the candidate, the training score, one score for each fold, and the test score.
  data: "errors if measure == 'error' else table({c: errors[c] if c == story.knob else [round(1 - e, 2) for e in errors[c]] for c in errors.columns})"
  probe: pick(names)
needs:
  - that: len(data.columns) > 3 and len(names) == len(data) > 1 and all(is_numeric(data, c) and none not in data[c] for c in data.columns[1:])
    else: The table needs a row for each of two or more candidates, with its name, its training score, a score for each fold, and its test score.
  - that: not mentions(data.columns[1:2] + [data.target], 'fold') and not mentions(data.columns[1:], 'accuracy' if measure == 'error' else 'error')
    else: The headings do not fit. The second column must be the training {{ measure }} and the last the test {{ measure }}. Set measure to error or accuracy.
  - that: probe in names
    else: probe must be one of {{ join(names) }}.
fair: {no fold shows the mean: "round(cv[probe], 2) not in [row[probe][f] for f in folds]"}
question: |
  {{ story.intro }} The table gives each candidate's {{ measure }} on the training set, on each of {{ len(folds) }} equal
  cross-validation folds of that set, and on a separate test set.

  {{ data }}

  One candidate must be chosen, and its {{ measure }} on new data estimated without bias.
hint: Ask of each column whether the model, or the choice between models, has already been fitted to it.
steps:
  knob: data.columns[0]
  names: unique(data[knob])
  folds: data.columns[2:-1]
  row: "{r[knob]: r for r in data}"
  cv:
    for: c in names
    say: A candidate's cross-validated {{ measure }} is its mean over the held-out folds.
    symbol: \mathrm{CV}({{ c }})
    formula: mean([row[c][f] for f in folds])
  criterion: "{c: cv[c] for c in names}"
  chosen:
    formula: argmin(criterion) if measure == 'error' else argmax(criterion)
    then: >-
      The best is {{ knob }} = **{{ chosen }}**. The training column rewards memorising, and the test column must
      play no part in the choice.
  reported:
    say: The winner's cross-validated {{ measure }} flatters it, since it won partly by luck. Only the test set is untouched, so use it once, on the chosen candidate.
    symbol: \text{test {{ tex(measure) }}}
    formula: row[chosen][data.target]
parts:
  - {ask: "Find the cross-validated {{ measure }} for {{ knob }} = {{ probe }}.", answer: "cv[probe]", marks: 3}
  - {ask: "Which value of *{{ knob }}* should be chosen?", answer: chosen, choices: names, marks: 2.5}
  - {ask: "What {{ measure }} should be reported as the estimate for new data?", answer: reported, kind: number, marks: 0.5}
traps:
  tuned-on-test-set: {criterion: "{c: row[c][data.target] for c in names}"}
  chosen-by-training-score: {criterion: "{c: row[c][data.columns[1]] for c in names}"}
  best-fold-reported: {cv: "min([row[c][f] for f in folds]) if measure == 'error' else max([row[c][f] for f in folds])", criterion: right(criterion)}
  validation-score-reported: {reported: "cv[chosen]"}
