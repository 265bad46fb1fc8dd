max-for-sum:
  title: Maximum taken where the paths add up
  why: >-
    You kept only the best path. Viterbi does that on the same trellis, but the observations can
    arise along any path, so their probability is the sum over all of them.
  avoid: Sum for "how probable are the observations", and maximise for "which states".
sum-for-max:
  title: Paths added where the best one is asked for
  why: >-
    You added the ways into each cell. The forward algorithm does that on the same trellis, but a
    sum is the probability of many paths together, and not of the best one.
  avoid: Write one product for each previous state, and circle the largest.
emission-dropped:
  title: Emission probability left out
  why: >-
    You followed the transitions and stopped. They are the arrows of the trellis, so they draw the
    eye, but without the emissions the later observations play no part.
  avoid: End every cell by multiplying by the probability that its state emits that time's observation.
transitions-transposed:
  title: Transitions read the wrong way
  why: >-
    You used the probability of moving out of a state for that of moving into it. The table is
    square, so either reading fits, but each row holds the moves *from* one state.
  avoid: The ways into a state are in its column. The entries that add up to 1 are the ways out.
initial-distribution-dropped:
  title: Start probabilities left out
  why: >-
    You began with the emissions alone. The first cells have no arrows coming in, so they seem to
    need nothing else, but the model must first start in that state.
  avoid: Treat the start probabilities as transitions from a state before time 1.
greedy-path:
  title: Best state taken at each time
  why: >-
    You chose the largest cell at every time. That often gives the best path, but a cell knows nothing
    of later observations, and the best last cell may have come from a smaller one.
  avoid: Choose only the last state by size. Follow the back-pointers for the rest.
path-reversed:
  title: Path given backwards
  why: You listed the states as the back-pointers give them, which is from the last time to the first.
  avoid: Write each state under its observation as you go back.
other-substitution-cost:
  title: Another substitution cost
  why: >-
    You charged a substitution differently from the question. Books differ: it costs 1 in the
    Levenshtein distance, and elsewhere as much as a deletion and an insertion together.
  avoid: Write the three costs beside the table before you start.
insertion-deletion-swapped:
  title: Insertion and deletion exchanged
  why: >-
    You turned the target into the source. With equal costs the direction makes no difference, but
    otherwise each insertion becomes a deletion at another price.
  avoid: A step down uses up a source letter, so it deletes. A step right adds a target letter.
match-charged:
  title: Matching letters charged for
  why: >-
    You paid for every diagonal step. The diagonal is usually called substitution, but where the two
    letters are the same nothing is changed.
  avoid: Mark the cells whose letters match before you fill in the table.
lexical-rules-dropped:
  title: Rules for the words left out
  why: >-
    You multiplied only the rules that build phrases. The words are given, so they look certain, but
    the grammar has to generate them too.
  avoid: Count one rule for every node that has something below it, a word included.
best-parse-only:
  title: Best parse taken for the sentence
  why: >-
    You gave the probability of the most probable tree. That is what a parser returns, but every
    parse produces the same words and adds to their probability.
  avoid: Add the probabilities of all the trees of the sentence.
shared-rule-dropped:
  title: A rule common to both parses left out
  why: >-
    You left out a phrase rule that both trees use. It cancels when the two are compared, but it is
    still a factor of each tree's own probability.
  avoid: Write each rule's probability beside its node, and check that no node is bare.
markov-assumption-misread:
  title: Independence assumptions misread
  why: >-
    The model's assumptions are conditional. Once the relevant state or symbol is known the rest adds
    nothing, but while it is hidden, distant parts of the sequence still inform each other.
  avoid: Write down the factors of the joint probability, and see what each one is conditioned on.
dynamic-programming-cost:
  title: Work taken to grow with the number of paths
  why: >-
    There are exponentially many paths, so covering them all sounds exponential or approximate. But
    paths that meet in a cell share everything after it, and each cell is computed once.
  avoid: Count the cells, and multiply by the work for one cell.
wrong-normalisation-axis:
  title: The wrong probabilities taken to add up to 1
  why: >-
    A table of conditional probabilities can be added up in two directions. Only the alternatives under
    one and the same condition must come to 1.
  avoid: Name the condition, and list what can happen given it.
hidden-states-need-labels:
  title: Training taken to need the hidden states
  why: >-
    Counting needs labelled sequences, so training seems to need them too. But expected counts under
    the current model can stand in for real ones.
  avoid: Recall what the E step of Baum–Welch computes.
