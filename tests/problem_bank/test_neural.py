"""The perceptron and network problems against numpy and numerical derivatives."""

from itertools import pairwise

import numpy as np
import pytest
from pytest import approx
from support.bank import draw_variants, evaluate_step, list_answers, run_solve, solve_to_entries

LEVELS = [{}, {"level": "easy"}, {"level": "hard"}]
# These take complex numbers, so that complex-step differentiation works.
ACTIVATIONS = {
    "relu": lambda a: a * (a.real > 0),
    "sigmoid": lambda a: (1 + np.tanh(a / 2)) / 2,
    "tanh": np.tanh,
}
COMPLEX_STEP = 1e-20


def run_perceptron_epoch(x, y, theta, eta, low=0, at_zero="positive"):
    updates = set()
    for number, (row, label) in enumerate(zip(x, y, strict=True), 1):
        inputs = np.array([*row, 1])
        fires = theta @ inputs > 0 or (theta @ inputs == 0 and at_zero == "positive")
        if fires != label:
            theta = theta + eta * (1 - low) * (inputs if label else -inputs)
            updates.add(str(number))
    return updates, list(theta)


@pytest.mark.parametrize("settings", [*LEVELS, {"targets": "signed"}, {"at_zero": "negative"}])
def test_perceptron(settings):
    for variant in draw_variants("neural/perceptron", **settings):
        parameters = variant.parameters
        *columns, y = parameters["data"].cells.values()
        theta, low = (
            np.array([*parameters["w"], parameters["b"]]),
            -1 if "targets" in settings else 0,
        )
        updates, theta = run_perceptron_epoch(
            np.transpose(columns), y, theta, parameters["eta"], low, parameters["at_zero"]
        )
        assert list_answers(variant) == [updates, *theta]
        assert all(np.not_equal(theta, [*parameters["w"], parameters["b"]]))


def test_perceptron_takes_a_table_of_the_greatest_length(tmp_path):
    x = [[i % 5, i % 3, i % 7] for i in range(20)]
    y = [i % 2 == 0 for i in range(20)]
    table = [
        ["a", "b", "c", "on"],
        *([*row, str(on).upper()] for row, on in zip(x, y, strict=True)),
    ]
    entries = solve_to_entries("neural/perceptron", tmp_path, table, w="[0, 0, 0]", b=0, eta=1)
    _, theta = run_perceptron_epoch(x, y, np.zeros(4), 1)
    assert [entries[f"1{letter}"]["value"] for letter in "bcde"] == theta


def run_forward_pass(parameters, w, v):
    hidden = ACTIVATIONS[parameters["activation"]](np.dot(w, parameters["x"]) + parameters["b"])
    return hidden, ACTIVATIONS["sigmoid"](np.dot(v, hidden) + parameters["c"])


@pytest.mark.parametrize("settings", [*LEVELS, {"activation": "sigmoid"}, {"activation": "tanh"}])
def test_forward_pass(settings):
    for variant in draw_variants("neural/forward-pass", **settings):
        parameters, story = variant.parameters, evaluate_step(variant, "story")
        hidden, output = run_forward_pass(parameters, parameters["w"], parameters["v"])
        expected = [*hidden, output, story["positive" if output > 0.5 else "negative"]]
        if parameters["level"] != "easy":
            layers = [np.zeros(shape) for shape in pairwise(parameters["sizes"])]
            expected.append(sum(layer.size + layer[0].size for layer in layers))
        assert list_answers(variant) == approx(expected)


def compute_loss(parameters, w, v):
    output, y = run_forward_pass(parameters, w, v)[1], parameters["y"]
    if parameters["loss"] == "squared":
        return (output - y) ** 2 / 2
    return -np.log(output if y else 1 - output)


@pytest.mark.parametrize(
    "settings",
    [
        *LEVELS,
        {"loss": "squared"},
        {"activation": "relu"},
        {"activation": "tanh", "loss": "squared"},
    ],
)
def test_backpropagation(settings):
    for variant in draw_variants("neural/backpropagation", **settings):
        parameters = variant.parameters
        w, v, edge = (
            parameters["w"],
            parameters["v"],
            (parameters["unit"] - 1, parameters["source"] - 1),
        )
        perturbed_w, perturbed_v = np.array(w, complex), np.array(v, complex)
        perturbed_w[edge] += COMPLEX_STEP * 1j
        perturbed_v[edge[0]] += COMPLEX_STEP * 1j
        outer, inner = (
            compute_loss(parameters, w, perturbed_v).imag / COMPLEX_STEP,
            compute_loss(parameters, perturbed_w, v).imag / COMPLEX_STEP,
        )
        stepped = np.array(w)[edge] - parameters["eta"] * inner
        assert list_answers(variant) == approx(
            [run_forward_pass(parameters, w, v)[1], outer, inner, stepped]
        )


def test_no_gradient_passes_an_inactive_relu():
    network = {"x": "[1, 2]", "w": "[[1, -1], [1, 1]]", "b": "[0, 0]", "v": "[1, 0.5]"}
    entries = solve_to_entries(
        "neural/backpropagation", activation="relu", unit=1, source=1, **network
    )
    assert [entries[part]["exact"] for part in ("1b", "1c", "1d")] == ["0", "0", "1"]


@pytest.mark.parametrize("problem", ["forward-pass", "backpropagation"])
def test_weights_that_do_not_fit_the_input_are_explained(problem):
    result = run_solve(f"neural/{problem}", x="[1, 2, 3]", w="[[1, 2], [3, 4]]")
    assert result.exit_code != 0
    assert "each as long as x" in " ".join(result.output.split())
