# `np` holds the probabilities of NP → NP PP and of the three nouns.
title: Parsing with a probabilistic grammar
stories: attachments
settings:
  level: [standard, easy, hard]  # Hard does not show the parses.
  arithmetic: [calculator, by-hand]
draw:
  np: "[0.1 * k for k in random_shares(4, 10)] if level == 'easy' or arithmetic == 'by-hand' else [0.05 * k for k in random_shares(4, 20)]"
  vp: 0.1..0.6 if level == 'easy' or arithmetic == 'by-hand' else 0.05..0.65 by 0.05
  verb: 1 if level == 'easy' else 0.2..0.9
  preposition: 1 if level == 'easy' else 0.2..0.9
needs:
  - that: len(np) == 4 and min(np) > 0 and abs(total(np) - 1) < 0.001 and 0 < vp < 1 and 0 < verb <= 1 and 0 < preposition <= 1
    else: Set np to four probabilities that add up to 1, and vp, verb and preposition to probabilities above 0.
fair: {the parses differ in probability: "abs(vp - np[0]) > 0.04"}
functions:
  lexicon(tag, entries, p): "[[f'{tag} → {entries[0]}', p]] + ([[f'{tag} → {entries[1]}', 1 - p]] if p < 1 else [])"
  parse_tree(nodes, edges, attachment): >-
    diagram({name: node for name, node in items(leaves) + items(nodes)}, edges + [['S', 'subject'], ['S', 'VP'], ['PP', 'P'], ['PP', 'noun']],
    f'The parse in which the PP attaches to the {attachment}.')
question: |
  A probabilistic context-free grammar has the start symbol S and these rules.

  {{ grid(['rule', 'probability'], rules) }}

  The sentence “{{ join(w, ' ') }}” has two parses. In $t_1$ the PP attaches to the verb phrase, and in $t_2$ to the noun phrase.

  {% if level != 'hard' %}
  - $t_1$: (S (NP {{ w[0] }}) (VP (VP (V {{ w[1] }}) (NP {{ w[2] }})) (PP (P {{ w[3] }}) (NP {{ w[4] }}))))
  - $t_2$: (S (NP {{ w[0] }}) (VP (V {{ w[1] }}) (NP (NP {{ w[2] }}) (PP (P {{ w[3] }}) (NP {{ w[4] }})))))
  {% endif %}
hint: List the rule used at every node of a tree, down to the words. The tree's probability is their product.
steps:
  w: "[story.nouns[0], story.verbs[0], story.nouns[1], story.prepositions[0], story.nouns[2]]"
  rules: >-
    [['S → NP VP', 1], ['VP → V NP', 1 - vp], ['VP → VP PP', vp], ['PP → P NP', 1], ['NP → NP PP', np[0]]] + [[f'NP → {n}', p] for n, p in zip(story.nouns, np[1:])]
    + lexicon('V', story.verbs, verb) + lexicon('P', story.prepositions, preposition)
  leaves: "{name: [0.8 * i, 3, tag, w[i]] for i, name, tag in zip(range(5), ['subject', 'V', 'object', 'P', 'noun'], ['NP', 'V', 'NP', 'P', 'NP'])}"
  lexical:
    say: Both parses use the same five rules to produce the words.
    symbol: L
    formula: np[1] * verb * np[2] * preposition * np[3]
  first: {say: "Besides rules of probability 1, $t_1$ uses VP → VP PP and VP → V NP.", symbol: P(t_1), formula: vp * result(1 - vp) * lexical, domain: probability}
  second: {say: "Besides rules of probability 1, $t_2$ uses VP → V NP and NP → NP PP.", symbol: P(t_2), formula: "result(1 - vp) * np[0] * lexical", domain: probability}
  sentence: {say: "The sentence arises from either parse, so add them.", symbol: P(W), formula: first + second, domain: probability}
  posterior: {say: Take the parse's share of the sentence's probability., symbol: 'P(t_1 \mid W)', formula: first / sentence, domain: probability}
parts:
  - ask: Find $P(t_1)$.
    answer: first
    marks: 2
    solution: >-
      {{ parse_tree({'S': [1, 0], 'VP': [2, 1], 'inner': [1.2, 2, 'VP'], 'PP': [2.8, 2]}, [['VP', 'inner'], ['VP', 'PP'], ['inner', 'V'], ['inner', 'object']], 'verb phrase') }}
  - ask: Find $P(t_2)$.
    answer: second
    marks: 2
    solution: >-
      {{ parse_tree({'S': [0.6, 0], 'VP': [1.4, 0.7], 'NP': [2.1, 1.4], 'PP': [2.8, 2.1]}, [['VP', 'V'], ['VP', 'NP'], ['NP', 'object'], ['NP', 'PP']], 'noun phrase') }}
  - {ask: "Find $P(W)$, the probability of the sentence.", answer: sentence}
  - {ask: "Given the sentence, what is the probability of $t_1$?", answer: posterior, when: level != 'easy'}
traps:
  lexical-rules-dropped: {lexical: 1}
  best-parse-only: {sentence: "max(first, second)"}
  shared-rule-dropped: {first: vp * lexical, second: "np[0] * lexical"}
  not-normalised: {posterior: first, when: level != 'easy'}
