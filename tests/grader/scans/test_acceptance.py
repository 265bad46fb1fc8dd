import pytest
from support.scans import create_reading

from drillbook.grader.scans.acceptance import (
    BoxDecision,
    Outcome,
    compute_edit_distance,
    decide_box,
)


def get_outcome(text):
    """Mark `text` against the key 0.706 ± 0.002, with the trap 0.786."""
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        return Outcome("review")
    if abs(value - 0.706) < 0.0021:
        return Outcome("right")
    return Outcome("trap", "swapped") if value == 0.786 else Outcome("wrong")


@pytest.mark.parametrize(
    "positions, expected_text, expected_reason",
    [
        (["0.706"], "0.706", None),
        (["0.70", {"6": 0.5, "5": 0.47, "0": 0.03}], "0.706", None),
        (["0.70", {"6": 0.93, "0": 0.07}], "0.706", "uncertain"),
        (["0.70", {"0": 0.6, "6": 0.4}], "0.700", "uncertain"),
        (["0.786"], "0.786", None),
        (["0.7", {"8": 0.995, "0": 0.005}, "6"], "0.786", "may-be-right"),
        (["0.7", {"8": 0.995, "0": 0.005}, "5"], "0.785", "may-be-right"),
        (["0.312"], "0.312", None),
        (["0", {".": 0.6, ",": 0.4}, "312"], "0.312", None),
        (["0.31", {"2": 0.6, "7": 0.4}], "0.312", "uncertain"),
        (["0.31", {"2": 0.95, "7": 0.05}], "0.312", "uncertain"),
        (["0.106"], "0.106", "near-key"),
        (["0,106"], "0,106", "near-key"),
        (["706"], "706", "near-key"),
        (["-0.706"], "-0.706", "near-key"),
        (["0..7"], "0..7", "malformed"),
    ],
)
def test_acceptance_rule(positions, expected_text, expected_reason):
    status = "review" if expected_reason else "accepted"
    decision = decide_box(create_reading(*positions), get_outcome, ["0.706"])
    assert decision == BoxDecision(status, expected_text, expected_reason)


@pytest.mark.parametrize("name", ["cancelled", "not-a-number", "outside-box"])
def test_right_text_is_held_if_the_box_may_hold_something_else(name):
    def get_decision(probability):
        classes = {"number": 1 - probability, name: probability}
        return decide_box(create_reading("0.706", classes=classes), get_outcome, ["0.706"])

    assert get_decision(0.05) == BoxDecision("review", "0.706", "uncertain")
    assert get_decision(0.6) == BoxDecision("review", "0.706", name)


def test_plain_fail_is_held_near_a_trap():
    def get_decision(text):
        return decide_box(create_reading(text), get_outcome, ["0.706"], ["0.786"])

    assert get_decision("0.189").status == "accepted"
    assert get_decision("0.786").status == "accepted"
    assert get_decision("0.186") == BoxDecision("review", "0.186", "near-trap")


@pytest.mark.parametrize("ink_area_mm2, expected", [(0.0, "blank"), (5.0, "review")])
def test_blank_needs_both_the_network_and_the_ink_measure(ink_area_mm2, expected):
    reading = create_reading("1", classes={"blank": 1.0}, ink_area_mm2=ink_area_mm2)
    assert decide_box(reading, get_outcome, ["0.706"]).status == expected


@pytest.mark.parametrize(
    "source, target, expected", [("kitten", "sitting", 3), ("", "12", 2), ("flaw", "lawn", 2)]
)
def test_edit_distance(source, target, expected):
    assert compute_edit_distance(source, target) == expected
