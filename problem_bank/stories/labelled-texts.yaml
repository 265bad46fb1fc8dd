# Each of the `words` has its weight in each class. The `strangers` are in no training text.
plain: {intro: The table holds the training data., text: text}
spam:
  intro: A spam filter learns from labelled messages, each cut down to its keywords.
  text: message
  classes: [normal, spam]
  words: {money: [1, 5], win: [1, 4], free: [1, 4], offer: [2, 4], meeting: [5, 1], lunch: [4, 1], report: [4, 1], today: [3, 3],
    prize: [1, 5], click: [2, 4], agenda: [5, 1], project: [4, 2]}
  strangers: [invoice, holiday, parcel]
news:
  intro: A news site sorts its headlines by topic, using only their keywords.
  text: headline
  classes: [sport, politics]
  words: {goal: [5, 1], match: [4, 1], coach: [4, 1], win: [3, 3], race: [3, 2], vote: [1, 5], party: [1, 4], tax: [1, 4],
    cup: [5, 1], team: [4, 2], law: [1, 5], leader: [2, 4]}
  strangers: [crisis, record, scandal]
films:
  intro: A film library guesses each film's genre from the keywords of its summary.
  text: summary
  classes: [comedy, action]
  words: {fun: [5, 1], couple: [4, 1], wedding: [4, 1], love: [4, 2], chase: [1, 5], spy: [1, 4], fast: [2, 4], escape: [2, 4],
    prank: [5, 1], family: [4, 2], fight: [1, 5], mission: [1, 4]}
  strangers: [island, robot, winter]
support:
  intro: A help desk sends each ticket to a team, going by its keywords.
  text: ticket
  classes: [billing, technical]
  words: {refund: [5, 1], charge: [4, 1], card: [4, 1], account: [3, 3], error: [2, 4], login: [1, 4], crash: [1, 5], update: [2, 4],
    price: [5, 1], receipt: [4, 1], screen: [1, 5], slow: [2, 4]}
  strangers: [urgent, tablet, yesterday]
