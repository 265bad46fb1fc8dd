# A hidden Markov model takes the first two or three `states`, and all the `symbols`.
weather:
  intro: A diary records how many ice creams its writer ate each day, but not the weather.
  states: [cold, mild, hot]
  symbols: [none, few, many]
tagging:
  intro: A tagger sees the words of a headline, but not their parts of speech.
  states: [noun, verb, adjective]
  symbols: [light, clean, back]
machine:
  intro: A sensor reports a pump's noise each hour, but not the pump's condition.
  states: [sound, worn, blocked]
  symbols: [quiet, hum, rattle]
activity:
  intro: A watch measures its wearer's pulse each minute, but not what the wearer is doing.
  states: [resting, walking, running]
  symbols: [low, medium, high]
