"""PPMI, byte-pair encoding, BLEU and Fleiss' kappa against separate calculations."""

import re
from collections import Counter
from functools import reduce
from itertools import combinations, pairwise
from operator import or_

import numpy as np
import pytest
from pytest import approx
from scipy.stats import gmean
from scipy.stats.contingency import expected_freq
from support.bank import assert_answers_equal, draw_variants, solve_to_entries

every_level = pytest.mark.parametrize("level", ["easy", "standard", "hard"])


def read_counts(variant):
    """Return the row labels, the column labels and the counts of the variant's table."""
    (_, rows), *columns = variant.parameters["data"].cells.items()
    return rows, [name for name, _ in columns], np.transpose([cells for _, cells in columns])


@every_level
def test_ppmi(level):
    for variant in draw_variants("text/ppmi", level=level):
        words, contexts, counts = read_counts(variant)
        counts = counts + (2 if level == "hard" else 0)
        joint = counts / counts.sum()
        independent = expected_freq(joint)
        ppmi = np.log2(joint / independent).clip(0)
        cell = (
            words.index(variant.parameters["word"]),
            contexts.index(variant.parameters["context"]),
        )
        vector = [] if level == "easy" else [ppmi[cell[0]]]
        assert_answers_equal(variant, [joint[cell], independent[cell], ppmi[cell], *vector])
        assert level != "easy" or ppmi[cell] == approx(round(ppmi[cell]))


def test_ppmi_is_zero_for_a_pair_that_never_occurs(tmp_path):
    table = [["word", "pie", "data"], ["cherry", 4, 0], ["digital", 1, 15]]
    entries = solve_to_entries("text/ppmi", tmp_path, table, word="cherry")
    assert entries["1d"]["value"] == "[2, 0]"


def apply_merge(text, pair):
    return re.sub(rf"(?<!\S){pair[0]} {pair[1]}(?!\S)", "".join(pair), text)


@pytest.mark.parametrize("level, merge_count", [("easy", 2), ("standard", 3), ("hard", 4)])
def test_byte_pair_encoding(level, merge_count):
    for variant in draw_variants("text/bpe", level=level):
        corpus = [" ".join(word) for word in Counter(variant.parameters["corpus"]).elements()]
        query, merges = " ".join(variant.parameters["query"]), []
        for _ in range(merge_count):
            counts = Counter(pair for word in corpus for pair in pairwise(word.split()))
            pair = max(sorted(counts), key=counts.get)
            merges.append(("".join(pair), counts[pair]))
            corpus, query = [apply_merge(word, pair) for word in corpus], apply_merge(query, pair)
        tokens, token_count = [token for token, _ in merges], len(" ".join(corpus).split())
        assert_answers_equal(variant, [merges[0][1], tokens, token_count, query.split()])


def count_ngrams(text, order):
    return Counter(zip(*(text.split()[start:] for start in range(order)), strict=False))


@every_level
def test_bleu(level):
    for variant in draw_variants("text/bleu", level=level):
        candidate, references = variant.parameters["candidate"], variant.parameters["references"]
        precisions = []
        for order in (1, 2, 3) if level == "hard" else (1, 2):
            counts = count_ngrams(candidate, order)
            limits = reduce(or_, (count_ngrams(text, order) for text in references))
            precisions.append((counts & limits).total() / counts.total())
        length = len(candidate.split())
        _, closest = min((abs(len(r.split()) - length), len(r.split())) for r in references)
        penalty = min(1, np.exp(1 - closest / length))
        scores = [np.log(penalty)] if level == "easy" else [penalty, penalty * gmean(precisions)]
        assert_answers_equal(variant, precisions + scores)


@every_level
def test_fleiss_kappa(level):
    for variant in draw_variants("text/fleiss-kappa", level=level):
        _, labels, counts = read_counts(variant)
        ratings = np.array([np.repeat(labels, row) for row in counts])
        observed = np.mean([a == b for row in ratings for a, b in combinations(row, 2)])
        chance = np.equal.outer(ratings, ratings).mean()
        assert_answers_equal(variant, [observed, chance, (observed - chance) / (1 - chance)])
