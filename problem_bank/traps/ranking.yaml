divided-by-retrieved:
  title: Divided by the relevant results returned
  why: >-
    You averaged over the precisions that you had listed. A relevant item that was never returned
    counts too, with a precision of 0.
  avoid: Count all the relevant items before you start, and write that down as the divisor.
recall-at-k-for-precision:
  title: Recall given for precision
  why: >-
    You divided by the number of relevant items. The top of the fraction is the same, but precision
    is a share of the results shown.
  avoid: Precision at rank $k$ divides by $k$.
dcg-not-normalised:
  title: DCG not normalised
  why: >-
    You gave the DCG itself. It grows with the number of good items that exist, so it is divided by
    the best possible DCG.
  avoid: Check that the result is between 0 and 1.
ideal-from-returned-only:
  title: Ideal ranking built from the returned items
  why: >-
    You sorted only the list that was shown. That forgives the system for the good items that it
    missed.
  avoid: Sort all the relevant items by grade, and then cut at rank $k$.
