title: 'Concepts: Sequence models'
like: patterns/concepts
facts:
  pool:
    - right: The forward algorithm gives the probability of the observations, summed over the state sequences.
      wrong: The forward algorithm gives the probability of the observations along the best state sequence.
      why: Each forward cell adds up all the paths into it. Keeping the best one instead is the Viterbi algorithm.
      trap: max-for-sum
    - right: In one HMM, a Viterbi cell is never larger than the matching forward cell.
      wrong: In one HMM, a forward cell is never larger than the matching Viterbi cell.
      why: The forward cell is a sum over paths, and the Viterbi cell is the largest term of that sum.
      trap: sum-for-max
    - right: The Viterbi path can pass through a cell that is smaller than another cell of the same time.
      wrong: The Viterbi path can be read off by taking the largest cell of the trellis at each time.
      why: A cell reflects the observations so far. Later ones may favour a path through a smaller cell, which is why back-pointers are kept.
      trap: greedy-path
    - right: In a first-order HMM, the next state is independent of earlier states once the current state is known.
      wrong: In a first-order HMM, the next state is independent of earlier states even if the current state is unknown.
      why: The Markov assumption is conditional. If the current state is unknown, earlier states are evidence about it, and so about the next one.
      trap: markov-assumption-misread
    - right: In an HMM, two neighbouring observations can be dependent when the states are hidden.
      wrong: In an HMM, two neighbouring observations can be dependent when their states are given.
      why: Given its state, an observation is independent of everything else. With the states hidden, the transitions link the observations.
      trap: markov-assumption-misread
    - right: With $N$ states and $T$ observations, Viterbi takes time proportional to $N^2 T$.
      wrong: With $N$ states and $T$ observations, Viterbi takes time proportional to $N^T$.
      why: There are $N^T$ paths, but only $NT$ cells, and each looks at $N$ previous cells.
      trap: dynamic-programming-cost
    - right: The Viterbi algorithm always finds a most probable state sequence, and a narrow beam search may miss it.
      wrong: A narrow beam search always finds a most probable state sequence, and the Viterbi algorithm may miss it.
      why: Viterbi drops a path only when a better one reaches the same cell. A beam also drops cells, and one of them may lie on the best path.
      trap: dynamic-programming-cost
    - right: In an HMM, the probabilities of the transitions out of one state must add up to 1.
      wrong: In an HMM, the probabilities of the transitions into one state must add up to 1.
      why: From a given state the model has to go somewhere. The ways into a state have different conditions, so their sum is not fixed.
      trap: transitions-transposed
    - right: An HMM tagger's emission probability is that of a word given its tag.
      wrong: An HMM tagger's emission probability is that of a tag given its word.
      why: The model is generative. It chooses a tag and then emits a word from it, and decoding reverses this by Bayes' rule.
      trap: condition-reversed
    - right: Baum–Welch estimates an HMM's parameters from sequences whose states are unlabelled.
      wrong: Baum–Welch estimates an HMM's parameters by counting the states in a hand-labelled corpus.
      why: It is EM. It finds expected counts under the current parameters, and estimates new parameters from them.
      trap: hidden-states-need-labels
    - right: In a PCFG, the probabilities of the rules with the same left-hand side add up to 1.
      wrong: In a PCFG, the probabilities of the rules with the same right-hand side add up to 1.
      why: A rule's probability is that of its expansion, given the symbol on its left.
      trap: wrong-normalisation-axis
    - right: Under a PCFG, an ambiguous sentence's probability is the sum of the probabilities of its parses.
      wrong: Under a PCFG, an ambiguous sentence's probability is that of its most probable parse.
      why: Each parse is another way of generating the same words, and the ways are mutually exclusive.
      trap: best-parse-only
    - right: If each insertion, deletion and substitution costs 1, the edit distance from *cat* to *cut* is 1.
      wrong: If each insertion, deletion and substitution costs 1, the edit distance from *cat* to *cut* is 2.
      why: One substitution is enough. The distance is 2 under the other convention, in which a substitution costs 2.
      trap: other-substitution-cost
traps: [max-for-sum, sum-for-max, greedy-path, markov-assumption-misread, dynamic-programming-cost, transitions-transposed,
  condition-reversed, hidden-states-need-labels, wrong-normalisation-axis, best-parse-only, other-substitution-cost]
