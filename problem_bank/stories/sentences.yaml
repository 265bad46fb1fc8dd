# A sentence takes one phrase from each of the `slots` in turn, and may add one of the `endings`.
plain: {source: a corpus}
animals:
  source: a picture book
  slots: [[the cat, the dog, a dog, a fox], [saw, chased, heard, followed], [the cat, the bird, a bird, the dog, mice]]
  endings: [today, again, in the garden, near a river, at dusk, by the old barn]
drinks:
  source: a survey in a café
  slots: [[we, they, students], [like, drink, order, prefer], [green tea, black tea, black coffee, coffee, tea]]
  endings: [daily, with milk, after lunch, at the counter, on cold days, with no sugar]
travel:
  source: a station's announcements
  slots: [[the train, the bus, this train, this bus], [leaves, arrives, stops, returns], [at noon, at night, late, late at night]]
  endings: [today, on Sundays, in winter, as usual, during the strike, if it snows]
library:
  source: a library's newsletter
  slots: [[students, tutors, new students], [read, write, review, borrow], [long essays, new books, long books, books, essays]]
  endings: [online, together, at home, in the evening, for a seminar, before exams]
