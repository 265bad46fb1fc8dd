"""Which literal options may change places."""

import pytest

from drillbook.common.errors import SourceLocation
from drillbook.generator.spec.bank import Bank
from drillbook.generator.variant.option_order import draw_option_order
from drillbook.generator.variant.variant import Variant

METHODS = ["Ridge", "Lasso", "Dropout"]


def build_variant(options, **fields):
    source = {
        "title": "T",
        "parts": [{"ask": "Which?", "options": options, "answer": "A"} | fields],
    }
    return Variant(Bank(()).compile("t", source, SourceLocation("t.yaml")), {})


def collect_positions(options, **fields):
    """Return the letters that each of `options` gets over 60 seeds, separated by spaces."""
    variant = build_variant(options, **fields)
    orders = [draw_option_order(variant.spec, variant.parts[0], str(seed)) for seed in range(60)]
    return " ".join(
        "".join(sorted({"ABCDEF"[order.index(index)] for order in orders}))
        for index in range(len(options))
    )


@pytest.mark.parametrize(
    "last_option",
    [
        "None of the above",
        "**All** of the above.",
        "none of these",
        "None of the other options is correct",
        "All of them",
        "Neither",
        "The above are all wrong",
        "There is no correct answer",
        "All three",
        "Keine der oben genannten",
        "A, B and C",
    ],
)
def test_a_collective_option_stays_last(last_option):
    assert collect_positions([*METHODS, last_option]) == "ABC ABC ABC D"


@pytest.mark.parametrize(
    "text", ["A and B", "Both (a) and (b)", "Neither A nor B", "A & B only", "Options A or B"]
)
def test_options_named_together_change_places_only_with_each_other(text):
    assert collect_positions([*METHODS, "Bagging", text]) == "AB AB CD CD E"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([*METHODS, "Bagging", "A but not C"], "A BD C BD E"),
        ([*METHODS, "Bagging", "a but not c"], "A BD C BD E"),
        ([*METHODS, "A and B", "B and C"], "A B C D E"),
        (["Ridge", "Lasso", "Both of the above", "Dropout", "Bagging"], "AB AB C DE DE"),
        ([*METHODS, "The first two"], "A B C D"),
        ([*METHODS, "Options 1 and 3"], "A B C D"),
        (["A", "B", "C"], "A B C"),
        (["A random forest", "Accuracy above 0.5", "$P(A | B)$"], "ABC ABC ABC"),
        (["All weights shrink", "I and II", "The first layer"], "ABC ABC ABC"),
    ],
)
def test_references_decide_which_options_move(options, expected):
    assert collect_positions(options) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"solution": "B is right."}, "AC B AC"),
        ({"solution": "A shrinks the weights."}, "A BC BC"),
        ({"solution": "See (c)."}, "AB AB C"),
        ({"hint": "Rule out the last option."}, "A B C"),
        ({"ask": "Given that option C is wrong, which is right?"}, "AB AB C"),
        ({"solution": "A penalty on $|w|$ gives zeros."}, "ABC ABC ABC"),
        ({"ask": "Which suits dataset B?"}, "ABC ABC ABC"),
    ],
)
def test_an_option_that_the_prose_cites_keeps_its_letter(fields, expected):
    assert collect_positions(METHODS, **fields) == expected


def test_rotations_give_each_option_every_letter():
    variant = build_variant(METHODS)
    orders = [draw_option_order(variant.spec, variant.parts[0], "s", turn) for turn in range(3)]
    assert all(sorted(column) == [0, 1, 2] for column in zip(*orders, strict=True))
