plain: {source: a corpus}
science: {source: an encyclopaedia, words: [cherry, digital, protein], contexts: [sugar, data, result]}
sport: {source: a newspaper's sports pages, words: [striker, jockey, swimmer], contexts: [goal, race, coach]}
recipes: {source: a collection of recipes, words: [onion, butter, lemon], contexts: [fry, melt, slice]}
travel: {source: a travel guide, words: [ferry, hostel, museum], contexts: [ticket, night, cheap]}
