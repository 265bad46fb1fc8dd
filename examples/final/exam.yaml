# A two-hour exam over the syllabus: 100 marks, and a different paper for each student.
title: Final examination
course: Machine Learning and Natural Language Processing
date: 14 June
duration: 2 hours
reading_time: 10 minutes
aids: [a non-programmable calculator]
instructions: |
  Answer **every** question. A later part that follows correctly from your own earlier answer earns
  its marks.
formula_sheet: |
  Bayes' rule:

  $$P(H \mid E) = \frac{P(E \mid H)\,P(H)}{P(E)}$$

  Gini impurity:

  $$G(S) = 1 - \sum_c p_c^2$$

  The logistic function:

  $$\sigma(z) = \frac{1}{1 + e^{-z}}$$
sections:
  - title: "Section A: short questions"
    intro: Where a part has lettered options, answer with the letter.
    space: 0.8
    problems:
      - {use: evaluation/concepts, marks: 6}
      - {use: bayes/diagnostic-test, multiple_choice: true, marks: 6}
      - {use: evaluation/confusion-matrix, multiple_choice: true, marks: 12}
  - title: "Section B: calculations"
    problems:
      - {use: naive-bayes/categorical, marks: 10}
      - pick: 1
        from: [naive-bayes/multinomial, naive-bayes/bernoulli]
        marks: 10
      - {use: logistic/gradient-step, marks: 16}
      - {use: trees/gini, marks: 10}
      - {use: evaluation/cross-validation, marks: 12}
      - {use: ensembles/majority-vote, marks: 8}
  - title: "Section C: reasoning"
    problems:
      - title: Bootstrap samples
        draw: {rows: 5..20, draws: 3..20}
        ask: >-
          A bootstrap sample of size {{ draws }} is drawn from {{ rows }} rows. Find the probability that a
          given row is left out.
        answer: (1 - 1/rows)^draws
        marks: 2
      - title: Choosing a model
        ask: >-
          A colleague tries forty models, keeps the one that scores best on the test set, and reports
          that score. Explain what is wrong with the figure, and how to get an honest one.
        marks: 8
        solution: >-
          The best of forty scores is partly luck, so it overstates the accuracy on new data (4 marks).
          Choose by cross-validation on the training data, and use the test set once (4 marks).
