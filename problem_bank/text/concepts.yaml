title: 'Concepts: Text classification'
like: patterns/concepts
facts:
  pool:
    - right: '"The dog bit the man" and "The man bit the dog" have the same bag of words.'
      wrong: '"The dog bit the man" and "The man bit the dog" have different bags of words.'
      why: A bag of words records how often each word occurs and nothing about where, so word order is lost.
      trap: word-order-kept
    - right: With negation marking, "good" in "not good" and "good" in "very good" become different features.
      wrong: With negation marking, "good" in "not good" and "good" in "very good" remain the same feature.
      why: Marking turns the first into a new word such as NOT_good, which gets its own counts and can point to the other class.
      trap: negation-ignored
    - right: A WordNet synset is a set of words that share one meaning.
      wrong: A WordNet synset is the set of meanings that one word has.
      why: A synset stands for one concept, such as {car, auto, automobile}. A word with several senses belongs to several synsets.
      trap: synset-for-word
    - right: In WordNet, *motor vehicle* is a hypernym of *car*, and *car* is a hyponym of *motor vehicle*.
      wrong: In WordNet, *car* is a hypernym of *motor vehicle*, and *motor vehicle* is a hyponym of *car*.
      why: 'A hypernym is the more general term, and a hyponym the more specific: a car is a kind of motor vehicle.'
      trap: hypernym-reversed
    - right: The most-frequent-sense baseline always gives a noun the same sense, whatever sentence it is in.
      wrong: The most-frequent-sense baseline gives a noun the sense that is commonest with the words around it.
      why: The baseline looks only at how often each sense occurs overall. Using the context is what a real classifier adds.
      trap: baseline-uses-context
    - right: Star ratings that reviewers give are a usable, if noisy, source of sentiment labels for training.
      wrong: Sentiment labels are usable for training only if annotators have read each review and assigned them.
      why: Labels can come from experts, crowd workers, or signals already in the data, such as stars. The cheap ones are noisier, but they are usable.
      trap: labels-taken-as-truth
    - right: Two annotators can agree on 90% of the items and still have a Cohen's kappa near 0.
      wrong: Two annotators who agree on 90% of the items are sure to have a Cohen's kappa of at least 0.8.
      why: Kappa discounts chance agreement. If both give one label 95% of the time, chance alone makes them agree about 90% of the time.
      trap: raw-agreement-for-kappa
    - right: With $\text{idf} = \log(N/\text{df})$, a word that is in every document has a TF-IDF weight of 0.
      wrong: With $\text{idf} = \log(N/\text{df})$, a word that is in every document has a higher IDF than a rare word.
      why: There $\text{df} = N$, and $\log 1 = 0$. IDF rewards rare words, because they tell documents apart.
      trap: idf-inverted
    - right: A word that occurs five times in one document, and in no other, has a document frequency of 1.
      wrong: A word that occurs five times in one document, and in no other, has a document frequency of 5.
      why: Document frequency counts the documents that contain the word. The total of its occurrences is the collection frequency.
      trap: collection-for-document-frequency
    - right: Doubling every entry of a document's vector leaves its cosine similarity to a query as it was.
      wrong: Doubling every entry of a document's vector can raise its cosine similarity to a query.
      why: The cosine divides by the vectors' lengths, so it depends on their directions alone.
      trap: cosine-not-normalised
    - right: The output of a stemmer is not required to be a word of the language.
      wrong: A stemmer always returns the dictionary form of the word it is given.
      why: A stemmer cuts endings by rule, so *studies* may become *studi*. Finding the dictionary form is lemmatisation.
      trap: stem-for-lemma
    - right: Of two language models with the same vocabulary, the one that gives a test text more probability has the lower perplexity.
      wrong: Of two language models with the same vocabulary, the one that gives a test text more probability has the higher perplexity.
      why: Perplexity is the inverse of the probability, taken per word. It measures surprise, so lower is better.
      trap: perplexity-reversed
traps: [word-order-kept, negation-ignored, synset-for-word, hypernym-reversed, baseline-uses-context,
  labels-taken-as-truth, raw-agreement-for-kappa, idf-inverted, collection-for-document-frequency,
  cosine-not-normalised, stem-for-lemma, perplexity-reversed]
