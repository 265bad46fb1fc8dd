translation: {intro: A translation model reads a sentence., tokens: [the, river, bank, flooded]}
reviews: {intro: A sentiment model reads a review., tokens: [not, very, good, value]}
commands: {intro: A voice assistant reads a command., tokens: [turn, lights, down, please]}
headlines: {intro: A topic model reads a headline., tokens: [prices, rise, again, today]}
