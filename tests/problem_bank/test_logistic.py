"""The logistic regression problems against scipy, scikit-learn and published figures."""

import math
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, softmax
from sklearn.metrics import log_loss
from support.bank import draw_variants, evaluate_step, list_answers, run_solve, solve_to_entries

from drillbook.generator.presentation.question import build_question
from drillbook.generator.renderers.html import render_blocks

LEVELS = [{}, {"level": "easy"}, {"level": "hard"}]
BASES = {"e": math.e, 2: 2, 10: 10}


def get_class_names(variant):
    story = evaluate_step(variant, "story")
    return story["negative"], story["positive"]


@pytest.mark.parametrize("settings", [*LEVELS, {"threshold": 0.7, "at_threshold": "negative"}])
def test_sigmoid(settings):
    for variant in draw_variants("logistic/sigmoid", **settings):
        w, x, b, y = (variant.parameters[name] for name in "wxby")
        z = np.dot(w, x) + b
        p, raised = expit(z), expit(z + w[0])
        odds_factor = raised / (1 - raised) / (p / (1 - p))
        label = get_class_names(variant)[int(p > settings.get("threshold", 0.5))]
        expected = [z, p, label, odds_factor, log_loss([y], [p], labels=[0, 1])]
        asked = {"easy": 3, "hard": 5}.get(settings.get("level"), 4)
        assert list_answers(variant) == approx(expected[:asked])


@pytest.mark.parametrize("rule", ["positive", "negative"])
def test_a_probability_on_the_threshold_follows_the_stated_rule(rule):
    entries = solve_to_entries(
        "logistic/sigmoid", w="[0.1, 0.2]", x="[1, 1]", b=-0.3, at_threshold=rule, story="plain"
    )
    assert (entries["1b"]["exact"], entries["1c"]["exact"]) == ("1/2", rule)


@pytest.mark.parametrize("threshold", [0.5, 0.8])
def test_decision_boundary(threshold):
    for variant in draw_variants("logistic/decision-boundary", threshold=threshold):
        w, b, queries, order = (variant.parameters[name] for name in ("w", "b", "queries", "order"))
        slope, intercept, positives, reason = list_answers(variant)
        on_line = [[x, slope * x + intercept] for x in (-1, 4)]
        assert expit(np.dot(on_line, w) + b) == approx([threshold] * 2)
        probabilities = dict(zip("PQRS", expit(np.dot(queries, w) + b), strict=True))
        assert positives == {name for name, p in probabilities.items() if p >= threshold}
        least_squares = {"unbounded", "overshoot", "linear", "convex"}
        logistic = {"probability", "diverges", "linear", "convex"}
        descriptions = {
            (True, False): "least squares but not", (False, True): "logistic regression but not",
            (True, True): "both methods", (False, False): "neither method",
        }  # fmt: skip
        prompt = render_blocks(tuple(build_question(variant).parts[-1].ask))
        fits = [descriptions[key in least_squares, key in logistic] in prompt for key in order]
        assert fits == [letter == reason for letter in "ABCD"]


@pytest.mark.parametrize("settings", [*LEVELS, {"base": 2, "loss": "sum"}, {"base": 10}])
def test_cross_entropy(settings):
    for variant in draw_variants("logistic/cross-entropy", **settings):
        p, y = variant.parameters["data"].cells.values()
        unit = math.log(BASES[settings.get("base", "e")])
        losses = -np.log(np.where(y, p, 1 - np.array(p))) / unit
        overall = log_loss(y, p, normalize="loss" not in settings) / unit
        assert list_answers(variant) == approx([*losses[:2], overall, str(losses.argmax() + 1)])


@pytest.mark.parametrize("settings", [*LEVELS, {"gradient": "sum"}])
def test_gradient_step_against_numerical_derivatives(settings):
    for variant in draw_variants("logistic/gradient-step", **settings):
        *columns, y = variant.parameters["data"].cells.values()
        x = np.column_stack([*columns, np.ones(len(y))])
        theta = np.array([*variant.parameters["w"], variant.parameters["b"]])
        scores = x @ (theta[:, None] + 1e-20j * np.eye(3))
        losses = np.log(1 + np.exp(scores)) - np.array(y)[:, None] * scores
        gradient = (losses.sum(0) if "gradient" in settings else losses.mean(0)).imag / 1e-20
        stepped = theta - variant.parameters["eta"] * gradient
        assert list_answers(variant) == approx([expit(x[0] @ theta), gradient[0], *stepped])


@pytest.mark.parametrize("settings", [*LEVELS, {"base": 2, "level": "hard"}, {"base": 10}])
def test_softmax(settings):
    for variant in draw_variants("logistic/softmax", **settings):
        z, classes = variant.parameters["z"], evaluate_step(variant, "story")["classes"]
        true, p = classes.index(variant.parameters["truth"]), softmax(z)
        unit = math.log(BASES[settings.get("base", "e")])
        expected = [*p, classes[p.argmax()], -math.log(p[true]) / unit]
        if settings.get("level") == "hard":
            perturbed = softmax(z + 1e-20j * np.eye(len(z))[true])
            expected.append(-np.log(perturbed[true]).imag / 1e-20 / unit)
        assert list_answers(variant) == approx(expected)


@pytest.mark.parametrize("settings", LEVELS)
def test_one_vs_all(settings):
    for variant in draw_variants("logistic/one-vs-all", **settings):
        w, x, b, many = (variant.parameters[name] for name in ("w", "x", "b", "many"))
        p = expit(np.dot(w, x) + b)
        predicted_class = evaluate_step(variant, "story")["classes"][p.argmax()]
        assert list_answers(variant) == approx(
            [*p, predicted_class, len(list(combinations(range(many), 2)))]
        )


# Jurafsky and Martin, Speech and Language Processing, the chapter on logistic regression. The book
# prints the losses 0.37 and 1.17, which it works out from p rounded down to 0.69.
@pytest.mark.parametrize(("y", "loss"), [(1, 0.36098580790493), (0, 1.19398580790493)])
def test_the_textbook_sentiment_example(y, loss):
    w, x = "[2.5, -5, -1.2, 0.5, 2, 0.7]", "[3, 2, 1, 3, 0, 4.19]"
    entries = solve_to_entries("logistic/sigmoid", w=w, x=x, b=0.1, y=y, level="hard")
    assert entries["z"]["exact"] == "833/1000"
    assert [entries["p"]["value"], entries["loss"]["value"]] == approx(
        [0.69698889012927, loss], 1e-12
    )


def test_the_textbook_gradient_step(tmp_path):
    table = [["x1", "x2", "y"], [3, 2, 1]]
    entries = solve_to_entries("logistic/gradient-step", tmp_path, table, w="[0, 0]", b=0, eta=0.1)
    assert [entries[part]["exact"] for part in ("1c", "1d", "1e")] == ["3/20", "1/10", "1/20"]


def test_the_textbook_softmax():
    entries = solve_to_entries("logistic/softmax", z="[0.6, 1.1, -1.5, 1.2, 3.2, -1.1]")
    expected = [0.0548254089, 0.0903918178, 0.0067137237, 0.0998984082, 0.7381549425, 0.0100156989]
    assert [entries[f"1{letter}"]["value"] for letter in "abcdef"] == approx(expected, abs=1e-10)


# University of Melbourne, COMP90049 tutorial on logistic regression, without its rounding.
FRUIT_MODEL = {"w": "[0.3, -2.2, 3.3, -0.2]", "b": 0.2}
FRUIT = [
    ["apple", "ibm", "lemon", "sun", "y"],
    *map(list, ["10151", "10121", "20011", "22000", "12170"]),
]


@pytest.mark.parametrize(
    ("gradient", "weight"), [("sum", 0.36259101189699), ("mean", 0.31251820237940)]
)
def test_the_tutorial_batch_step(tmp_path, gradient, weight):
    entries = solve_to_entries(
        "logistic/gradient-step", tmp_path, FRUIT, eta=0.1, gradient=gradient, **FRUIT_MODEL
    )
    assert [round(entries[f"p[{i}]"]["value"], 2) for i in range(1, 6)] == [
        0.94,
        0.97,
        0.65,
        0.03,
        0.12,
    ]
    assert entries["new[1]"]["value"] == approx(weight, 1e-12)


@pytest.mark.parametrize(("y", "loss"), [(1, 1.78390074088834), (0, 0.18390074088834)])
def test_the_tutorial_query(y, loss):
    entries = solve_to_entries(
        "logistic/sigmoid", x="[1, 2, 1, 5]", y=y, level="hard", **FRUIT_MODEL
    )
    assert [entries["p"]["value"], entries["loss"]["value"]] == approx(
        [0.16798161486608, loss], 1e-12
    )


@pytest.mark.parametrize(
    ("no", "yes", "settings"),
    [
        ("FALSE", "TRUE", {}),
        ("-1", "+1", {}),
        ("no", "Yes", {}),
        ("ham", "spam", {"positive": "Spam"}),
    ],
)
def test_class_one_is_found_whatever_the_labels(tmp_path, no, yes, settings):
    table = [["id", "p", "class"], ["a", 0.2, no], ["b", 0.6, yes], ["c", 0.9, no]]
    entries = solve_to_entries("logistic/cross-entropy", tmp_path, table, **settings)
    assert entries["overall"]["value"] == approx(log_loss([0, 1, 0], [0.2, 0.6, 0.9]))


@pytest.mark.parametrize(
    ("problem", "table", "settings", "message"),
    [
        ("cross-entropy", [["p", "y"], [0, 1], [0.5, 0]], {}, "infinite"),
        ("cross-entropy", [["p", "y"], [1.5, 1], [0.5, 0]], {}, "from 0 to 1"),
        ("gradient-step", [["x", "y"], [1, "a"], [2, "b"], [3, "c"]], {}, "two classes"),
        ("gradient-step", [["x", "y"], ["?", 1], [2, 0]], {}, "a number in every row"),
        ("gradient-step", FRUIT, {"w": "[1, 2]"}, "4 weights"),
        ("sigmoid", None, {"w": "[1, 2]", "x": "[1]"}, "one length"),
        ("decision-boundary", None, {"w": "[1, 0]"}, "no slope"),
        ("softmax", None, {"z": "[1000, 1001]"}, "Subtracting"),
    ],
)
def test_impossible_cases_are_explained(tmp_path, problem, table, settings, message):
    result = run_solve(f"logistic/{problem}", tmp_path, table, **settings)
    assert result.exit_code != 0
    assert message in " ".join(result.output.split())
