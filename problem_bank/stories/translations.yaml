# A translation takes one phrase from each of the `slots` in turn.
news:
  source: a news report
  slots: [[the minister, the new minister], [said that, announced that], [the bridge, the old bridge], [will open, will be opened], [in the spring, in spring, early next year]]
travel:
  source: a travel notice
  slots: [[the last train, the train], [to the coast, for the coast], [leaves from, will leave from], [the main station, the station], [at noon, at twelve, just after noon]]
recipe:
  source: a recipe
  slots: [[put the onions, put the sliced onions], [in a pan, in a large pan], [and cook them, and fry them], [in a little oil, in oil], [until soft, until they are soft]]
letter:
  source: a letter
  slots: [[we hope, we very much hope], [that you, you], [will visit us, can visit us], [in the new house, at the house], [in the summer, this summer, before the winter]]
