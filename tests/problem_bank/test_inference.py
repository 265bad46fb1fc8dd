"""Bayesian networks, divergences and risks against enumeration and scipy."""

from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.stats import entropy
from support.bank import draw_variants, list_numpy_answers

from drillbook.generator.library.bayesian_networks import find_active_paths

LEVELS = ["standard", "easy", "hard"]
NODES = "PQRSTU"


def list_independent_nodes(edges, source, observed):
    """Test conditional independence numerically, in a linear Gaussian model of the network."""
    weights = np.zeros((len(NODES), len(NODES)))
    for index, (parent, child) in enumerate(edges):
        weights[NODES.index(child), NODES.index(parent)] = np.sqrt(index + 2) / 2
    mixing = np.linalg.inv(np.eye(len(NODES)) - weights)
    covariance = mixing @ mixing.T
    for index in map(NODES.index, observed):
        column = covariance[index]
        covariance = covariance - np.outer(column, column) / column[index]
    row = dict(zip(NODES, covariance[NODES.index(source)], strict=True))
    return {node for node in NODES if abs(row[node]) < 1e-9 and node not in observed}


@pytest.mark.parametrize("level", LEVELS)
def test_network(level):
    for variant in draw_variants("bayes/network", level=level):
        parameters = variant.parameters
        p_a, p_b, p_c, p_d = (parameters[f"p_{node}"] for node in "abcd")
        joint = np.zeros((2, 2, 2, 2))
        for state in product((0, 1), repeat=4):
            p = np.array([p_a, p_b, p_c[state[0]][state[1]], p_d[state[2]]])
            joint[state] = np.where(state, p, 1 - p).prod()
        answers = list_numpy_answers(variant)
        assert answers[:4] == approx(
            [
                joint[*parameters["state"]],
                joint[:, :, 1].sum(),
                joint[1, :, 1].sum() / joint[:, :, 1].sum(),
                joint[1, 1, 1].sum() / joint[:, 1, 1].sum(),
            ]
        )
        assert answers[3] < answers[2]
        for separated in answers[4:]:
            arguments = map(parameters.get, ["arrows", "source", "observed"])
            assert separated == list_independent_nodes(*arguments)


def test_active_paths_in_a_network_with_an_undirected_cycle():
    edges = [list(edge) for edge in ("PR", "QR", "QS", "RU", "SU", "UT")]
    for source, first, second in product(NODES, repeat=3):
        observed = sorted({first, second} - {source})
        separated = set(NODES) - {source, *observed, *find_active_paths(edges, source, observed)}
        assert separated == list_independent_nodes(edges, source, observed)


@pytest.mark.parametrize("settings", [*({"level": level} for level in LEVELS), {"base": "e"}])
def test_kl_divergence(settings):
    base = np.e if "base" in settings else 2
    for variant in draw_variants("bayes/kl-divergence", **settings):
        p, q = variant.parameters["p"], variant.parameters["q"]
        divergence = entropy(p, q, base)
        expected = [entropy(p, base=base) + divergence, divergence, entropy(q, p, base)]
        assert list_numpy_answers(variant) == approx(
            expected[: 2 if "easy" in settings.values() else 3]
        )


@pytest.mark.parametrize("level", LEVELS)
def test_decision_risk(level):
    for variant in draw_variants("bayes/decision-risk", level=level):
        losses = np.array(variant.parameters["losses"])
        expected = losses @ variant.parameters["posterior"]
        risks, decision, threshold = list_numpy_answers(variant)
        assert risks == approx(expected)
        assert decision == list(variant.parts[1].choices)[expected.argmin()]
        assert (losses[0, :2] - losses[1, :2]) @ [threshold, 1 - threshold] == approx(0, abs=1e-9)
