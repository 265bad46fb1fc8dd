warehouse: {agent: A warehouse robot, goal: the loading bay, states: [aisle, dock, store], actions: [carry, wait]}
rover: {agent: A planetary rover, goal: its base, states: [crater, ridge, plain], actions: [drive, drill]}
cleaner: {agent: A robot vacuum cleaner, goal: its charger, states: [hall, kitchen, study], actions: [sweep, move]}
game: {agent: A character in a game, goal: the exit, states: [cave, forest, tower], actions: [fight, flee]}
