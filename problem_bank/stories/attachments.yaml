# The sentence is: first noun, first verb, second noun, first preposition, third noun.
astronomy: {nouns: [astronomers, stars, telescopes], verbs: [saw, counted], prepositions: [with, near]}
dinner: {nouns: [children, noodles, chopsticks], verbs: [eat, cook], prepositions: [with, without]}
police: {nouns: [officers, thieves, bicycles], verbs: [chased, stopped], prepositions: ['on', with]}
library: {nouns: [students, books, trains], verbs: [read, write], prepositions: ['on', about]}
