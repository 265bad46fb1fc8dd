"""Tokens, n-grams, term counts and agreement between annotators."""

import re
from collections import Counter
from random import Random
from typing import Any

from drillbook.generator.formula.context import EvaluationContext
from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import (
    format_label,
)
from drillbook.generator.library.bayes import (
    MAX_CATEGORY_COUNT,
    build_contingency_table,
    is_count_table,
)
from drillbook.generator.library.tables import require_table

GROUP = FunctionGroup("Text")
TOKEN_PATTERN = re.compile(r"\w+(?:['’]\w+)*")
START_TOKEN, END_TOKEN = "<s>", "</s>"
MAX_NGRAM_ORDER = 5
MAX_GENERATED_TOKEN_COUNT = 8
MAX_ATTEMPT_COUNT = 30


@GROUP.register("words", "text")
def tokenize_text(texts: str | list[str]) -> list[str]:
    """The words of a text, or of several run together, in lower case and without punctuation."""
    return [
        word
        for text in (texts if isinstance(texts, list) else [texts])
        if text is not None
        for word in TOKEN_PATTERN.findall(format_label(text).lower())
    ]


@GROUP.register("texts_of", "data")
def extract_texts(table: Table) -> list[str]:
    """The texts of a table: its column named text or sentence, or else the one with most words."""
    columns = require_table(table).columns
    candidates = [name for name in columns if name.casefold() in ("text", "sentence")] or columns
    column = max(candidates, key=lambda name: len(tokenize_text(table.cells[name])))
    texts = [format_label(cell) for cell in table.cells[column] if cell is not None]
    if not tokenize_text(texts):
        raise ValueError(f"the column '{column}' has no words")
    return texts


@GROUP.register("term_counts", "data")
def count_terms(context: EvaluationContext, table: Table) -> dict[str, dict[Any, int]]:
    """For each document, the count of every term. The table holds texts, which are named D1, D2
    and so on, or a row for each term and a column for each document. A column df is no document."""
    if not is_count_table(table):
        bags = [Counter(tokenize_text(text)) for text in extract_texts(table)]
        terms = sorted(set().union(*bags))
        context.charge_cost(len(bags) * len(terms))
        return {f"D{i}": {term: bag[term] for term in terms} for i, bag in enumerate(bags, 1)}
    term_column, *documents = table.columns
    for document in documents:
        for count in table.cells[document]:
            if count is None or count < 0 or count != int(count):
                raise ValueError(
                    f"each count must be a whole number, got {format_label(count)} in the column "
                    f"'{document}'. Write 0 for an absent term"
                )
    return {
        document: {row[term_column]: row[document] for row in table}
        for document in documents
        if document != "df"
    }


@GROUP.register("ngrams", "text", "order", "ended")
def list_ngrams(
    sentences: str | list[str], order: int, has_end_token: bool = True
) -> list[list[str]]:
    """The [history, word] pairs of a sentence, or of several. Each sentence gets order − 1 start
    markers <s>, and an end marker </s> if `ended`. Markers already typed are not doubled."""
    if order not in range(1, MAX_NGRAM_ORDER + 1):
        raise ValueError(f"order must be a whole number from 1 to {MAX_NGRAM_ORDER}, got {order!r}")
    ngrams = []
    for sentence in sentences if isinstance(sentences, list) else [sentences]:
        text = re.sub(f"{START_TOKEN}|{END_TOKEN}", " ", format_label(sentence), flags=re.I)
        tokens = [START_TOKEN] * (order - 1) + tokenize_text(text) + [END_TOKEN] * has_end_token
        ngrams += [
            [" ".join(tokens[index - order + 1 : index]), tokens[index]]
            for index in range(order - 1, len(tokens))
        ]
    return ngrams


@GROUP.register("followers", "pairs")
def count_successors(ngrams: list[list[str]]) -> dict[str, dict[str, int]]:
    """For each history among the pairs from `ngrams`, how often each word comes next."""
    counts: dict[str, Counter[str]] = {}
    for history, word in ngrams:
        counts.setdefault(history, Counter())[word] += 1
    return {history: dict(successors) for history, successors in counts.items()}


@GROUP.register("random_sentence", "slots")
def draw_sentence(random: Random, phrase_lists: list[list[str]]) -> str:
    """One phrase from each list in turn, and none twice."""
    phrases: list[str] = []
    for candidates in phrase_lists:
        unused = [phrase for phrase in candidates if phrase not in phrases]
        phrases.append(random.choice(unused or candidates))
    return " ".join(phrases)


@GROUP.register("covered_sentence", "sentences", "order", "slots")
def draw_covered_sentence(
    random: Random, sentences: list[str], order: int, phrase_lists: list[list[str]] | None = None
) -> str:
    """A new sentence whose n-grams all occur in the sentences, or else one of the sentences.

    It is made from `slots` as in `random_sentence`, or else by following the n-grams.
    """
    successors = count_successors(list_ngrams(sentences, order))
    chain_order = max(order, 2)
    transitions = count_successors(list_ngrams(sentences, chain_order))
    corpus = {tuple(tokenize_text(sentence)) for sentence in sentences}
    for _ in range(MAX_ATTEMPT_COUNT):
        candidate = (
            draw_sentence(random, phrase_lists)
            if phrase_lists
            else _sample_markov_chain(random, transitions, chain_order)
        )
        is_covered = all(
            word in successors.get(history, ()) for history, word in list_ngrams(candidate, order)
        )
        if candidate and is_covered and tuple(tokenize_text(candidate)) not in corpus:
            return candidate
    unigrams = list_ngrams(random.choice(sentences), 1, has_end_token=False)
    return " ".join(word for _, word in unigrams)


def _sample_markov_chain(random: Random, transitions: dict[str, dict[str, int]], order: int) -> str:
    """Return a sentence, or "" if it has not ended after MAX_GENERATED_TOKEN_COUNT tokens."""
    tokens = [START_TOKEN] * (order - 1)
    for _ in range(MAX_GENERATED_TOKEN_COUNT):
        tokens.append(random.choice(list(transitions[" ".join(tokens[1 - order :])])))
        if tokens[-1] == END_TOKEN:
            return " ".join(tokens[order - 1 : -1])
    return ""


@GROUP.register("agreement_counts", "data")
def count_agreements(table: Table) -> dict[Any, dict[Any, int]]:
    """For each label of the first annotator, the counts of the second's labels.

    The table holds those counts, with a row and a column for each label, or else has a row for
    each item and the two annotators' labels in its last two columns.
    """
    if is_count_table(table) and len(table) <= len(table.columns):
        counts = build_contingency_table(table, table.columns[0])
        columns = {
            _find_label_suffix(name, list(counts)): name for name in next(iter(counts.values()))
        }
        if columns.keys() != counts.keys():
            raise ValueError(
                "a table of counts needs the same labels on its rows and its columns, got "
                f"{list(counts)} and {table.columns[1:]}"
            )
        return {a: {b: counts[a][columns[b]] for b in counts} for a in counts}
    if len(table.columns) < 2:
        raise ValueError(
            f"the table needs a column for each of the two annotators, got {table.columns}"
        )
    annotations = zip(*map(table.get_column, table.columns[-2:]), strict=True)
    pairs = Counter(pair for pair in annotations if None not in pair)
    labels = list(dict.fromkeys(label for pair in pairs for label in pair))
    if not 1 < len(labels) <= MAX_CATEGORY_COUNT:
        raise ValueError(
            f"the last two columns must use 2 to {MAX_CATEGORY_COUNT} labels in all, "
            f"got {len(labels)}"
        )
    return {a: {b: pairs[a, b] for b in labels} for a in labels}


def _find_label_suffix(heading: str, labels: list[Any]) -> Any:
    """Return the longest of `labels` that ends `heading`, as 'yes' ends 'B: yes', or None."""
    matches = [
        label
        for label in labels
        if re.search(rf"(^|[\W_]){re.escape(format_label(label))}$", heading, re.I)
    ]
    return max(matches, key=lambda label: len(format_label(label)), default=None)
