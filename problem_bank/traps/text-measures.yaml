negative-pmi-kept:
  title: Negative values kept
  why: >-
    You gave the PMI itself. A negative value does say that a pair is rarer than chance, but it takes a
    huge corpus to measure that reliably, so *positive* PMI replaces it by 0.
  avoid: Write 0 wherever the ratio is below 1.
pmi-logarithm-dropped:
  title: Ratio given without its logarithm
  why: >-
    You stopped at the ratio of the two probabilities. It ranks the pairs in the same order, but PMI is
    its logarithm, which is 0 for independent words.
  avoid: Check that a pair which occurs just as often as chance predicts would score 0.
conditional-for-joint:
  title: Divided by the row's total
  why: >-
    You divided by the word's own total, which gives the probability of the context *given* the word.
    A joint probability is a share of the whole table.
  avoid: Add up the whole table first, and use that one denominator throughout.
word-frequencies-ignored:
  title: Each word counted once
  why: >-
    You counted the words that hold each pair. The table lists each word once, but it stands for a
    text in which the word occurs as often as its frequency says.
  avoid: Write each word's frequency beside it, and add those up for each pair.
pairs-not-recounted:
  title: Pairs not counted again after a merge
  why: >-
    You took the top pairs of the first count. That saves work, but a merge uses up the tokens of
    overlapping pairs, and makes new pairs that hold the merged token.
  avoid: Rewrite the words after each merge, and count afresh.
types-for-tokens:
  title: Corpus length counted over distinct words
  why: You added up the tokens of each word once. The corpus holds every occurrence of every word.
  avoid: Multiply each word's number of tokens by its frequency.
counts-not-clipped:
  title: Counts not clipped
  why: >-
    You credited every n-gram that a reference has. That is ordinary precision, but it would give
    "the the the" a perfect score.
  avoid: Cross an n-gram out of the reference when you match it, so that it cannot be matched again.
divided-by-reference-length:
  title: Divided by the reference's n-grams
  why: >-
    You divided by the number of n-grams in the reference, which gives a recall, as in ROUGE. BLEU asks
    how much of the *candidate* is right.
  avoid: A candidate of $c$ words has $c - n + 1$ n-grams, and that is the denominator.
length-ratio-inverted:
  title: Lengths exchanged in the penalty
  why: >-
    You divided the candidate's length by the reference's. That is the length ratio that tools report,
    but the penalty uses its inverse.
  avoid: For a short candidate $r/c$ is above 1, so $1 - r/c$ is negative as it stands.
brevity-penalty-dropped:
  title: Brevity penalty left out
  why: >-
    You combined the precisions and stopped. Precision alone would reward a system for leaving out
    whatever it is unsure of.
  avoid: Write BP first, and then the mean of the precisions.
geometric-root-dropped:
  title: Precisions multiplied without the root
  why: >-
    You multiplied the precisions and stopped. Their geometric mean is the $N$th root of that product,
    which is what the weights $1/N$ do.
  avoid: Check that the mean lies between the smallest precision and the largest.
self-pairs-counted:
  title: Annotators paired with themselves
  why: >-
    You squared each item's shares, as in the chance term. That pairs every annotator with themselves
    too, and those pairs always agree.
  avoid: Use $k(k - 1)$ over $n(n - 1)$.
majority-share-for-agreement:
  title: Majority's share taken as agreement
  why: >-
    You used the share of annotators who chose the commonest label. It is a natural measure, but kappa
    compares *pairs* of annotators with pairs drawn by chance.
  avoid: Count the agreeing pairs under every label of the item.
