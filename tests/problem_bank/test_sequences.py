"""The sequence problems against exhaustive enumeration and a shortest-path search."""

from itertools import pairwise, product
from math import prod

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra
from support.bank import (
    assert_answers_equal,
    draw_variants,
    evaluate_step,
    run_solve,
    solve_to_entries,
)

every_level = pytest.mark.parametrize("level", ["easy", "standard", "hard"])


def enumerate_paths(variant, length):
    """Return the joint probability of each state sequence and the first `length` observations."""
    parameters, symbols = variant.parameters, evaluate_step(variant, "story")["symbols"]
    observed = [symbols.index(symbol) for symbol in parameters["observed"][:length]]
    return {
        path: parameters["initial"][path[0]]
        * prod(parameters["transition"][source][target] for source, target in pairwise(path))
        * prod(parameters["emission"][s][o] for s, o in zip(path, observed, strict=True))
        for path in product(range(len(parameters["initial"])), repeat=length)
    }


def build_trellis(variant, reduce):
    return [
        [
            reduce(p for path, p in enumerate_paths(variant, length).items() if path[-1] == state)
            for state in range(len(variant.parameters["initial"]))
        ]
        for length in range(1, len(variant.parameters["observed"]) + 1)
    ]


@every_level
def test_forward_algorithm(level):
    for variant in draw_variants("sequences/hmm-forward", level=level):
        trellis = build_trellis(variant, sum)
        likelihood = sum(trellis[-1])
        filtered = [] if level == "easy" else [trellis[-1][0] / likelihood]
        assert_answers_equal(variant, [trellis, likelihood, *filtered])


@every_level
def test_viterbi(level):
    for variant in draw_variants("sequences/viterbi", level=level):
        paths = enumerate_paths(variant, len(variant.parameters["observed"]))
        best = max(paths, key=paths.get)
        names = [evaluate_step(variant, "story")["states"][state] for state in best]
        assert_answers_equal(variant, [build_trellis(variant, max), names, paths[best]])


def test_transitions_that_do_not_sum_to_one_are_rejected():
    result = run_solve("sequences/viterbi", transition="[[0.5, 0.4], [0.2, 0.8]]")
    assert result.exit_code != 0
    assert "must add up to 1" in " ".join(result.output.split())


@every_level
def test_edit_distance(level):
    for variant in draw_variants("sequences/edit-distance", level=level):
        costs, (source, target) = variant.parameters, variant.parameters["pair"]
        shape = len(source) + 1, len(target) + 1
        graph = np.zeros(shape + shape)
        for i, j in np.ndindex(shape):
            if i:
                graph[i - 1, j, i, j] = costs["deletion"]
            if j:
                graph[i, j - 1, i, j] = costs["insertion"]
            if i and j:
                # A weight of 0 would mean no edge.
                is_match = source[i - 1] == target[j - 1]
                graph[i - 1, j - 1, i, j] = 1e-6 if is_match else costs["substitution"]
        distances = dijkstra(graph.reshape(prod(shape), -1), indices=0).reshape(shape).round()
        assert_answers_equal(variant, [distances[1:, 1:], distances[-1, -1]])


@pytest.mark.parametrize("substitution, expected", [(1, 5), (2, 8)])
def test_edit_distance_matches_jurafsky_and_martin(substitution, expected):
    entries = solve_to_entries(
        "sequences/edit-distance",
        pair="[intention, execution]",
        insertion=1,
        deletion=1,
        substitution=substitution,
    )
    assert entries["1b"]["value"] == expected


def list_parses(rules, symbol, words):
    """Return the right-hand sides used by each parse of `words`, with its probability."""
    parses = []
    for rule, probability in rules:
        left, _, *right = rule.split()
        if left == symbol and right == words:
            parses.append(([], probability))
        elif left == symbol and len(right) == 2:
            parses += [
                ([right, *first, *second], probability * p * q)
                for split in range(1, len(words))
                for first, p in list_parses(rules, right[0], words[:split])
                for second, q in list_parses(rules, right[1], words[split:])
            ]
    return parses


@every_level
def test_pcfg(level):
    for variant in draw_variants("sequences/pcfg", level=level):
        parses = list_parses(evaluate_step(variant, "rules"), "S", evaluate_step(variant, "w"))
        (_, first), (_, second) = sorted(parses, key=lambda parse: ["NP", "PP"] in parse[0])
        posterior = [] if level == "easy" else [first / (first + second)]
        assert_answers_equal(variant, [first, second, first + second, *posterior])
