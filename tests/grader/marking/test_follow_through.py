"""Follow-through: possible sources, evidence, and one charge for one mistake."""

import pytest
from support.grading import Course
from support.specs import compile_spec_text

import drillbook
from drillbook.common.errors import SpecError
from drillbook.generator.formula.table import Table
from drillbook.generator.presentation.marker_notes import build_marker_notes
from drillbook.generator.spec.bank import Bank
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.answer_generator import generate_answers

# With 13 and 30, p is 13/43 = 0.302, q is 0.698 and the gain is 2.12 for a stake of 7.
URN = """
title: Urn
draw: {red: 1..40, blue: 1..40, stake: 3..19}
steps:
  p: {formula: red / (red + blue), domain: "DOMAIN"}
  q: 1 - p
  gain: stake * p
  twice_red: 2 * red * stake / 9
  twice_blue: 2 * blue * stake / 9
parts:
  - {ask: A, answer: p}
  - {ask: B, answer: q}
  - {ask: C, answer: gain}
  - {ask: D, answer: twice_red}
  - {ask: E, answer: twice_blue}
traps:
  stake-dropped: {title: No stake, why: It is easy., stake: 1, charge_each_part: OPT_OUT}
"""


def build_urn(domain="", opt_out="false"):
    spec = compile_spec_text(URN.replace("DOMAIN", domain).replace("OPT_OUT", opt_out))
    return Variant(spec, {"red": 13, "blue": 30, "stake": 7})


def get_verdicts(variant, **raw_answers):
    return [mark.verdict for mark in drillbook.mark(variant, raw_answers) if mark.typed]


@pytest.mark.parametrize(
    "raw_answers, expected",
    [
        ({"a": "0.6", "b": "0.4"}, ["wrong", "review"]),
        # 14/44 is a miscount, and 13/30 drops a term.
        ({"a": "0.318", "b": "0.682"}, ["wrong", "follow_through"]),
        ({"a": "0.433", "b": "0.567"}, ["wrong", "follow_through"]),
        # The gain needs this paper's stake.
        ({"a": "0.6", "b": "0.4", "c": "4.2"}, ["wrong", "follow_through", "follow_through"]),
        ({"a": "0.6", "b": "0.4", "d": "20.2"}, ["wrong", "follow_through", "correct"]),
        ({"a": "0.6", "b": "0.4", "d": "2.89"}, ["wrong", "follow_through", "trap"]),
        # A guess often matches two figures: 20 for 20.2, or 4.3 for 7 * 0.61.
        ({"a": "0.6", "b": "0.4", "d": "20"}, ["wrong", "review", "correct"]),
        ({"a": "0.61", "c": "4.3"}, ["wrong", "review"]),
        ({"a": "0.61", "c": "4.27"}, ["wrong", "follow_through"]),
        (
            {"a": "0.61", "c": "4.3", "d": "20", "e": "47"},
            ["wrong", "follow_through", "correct", "correct"],
        ),
        # No proportion is 7 or negative, though the spec declares no domain.
        ({"a": "7", "c": "49", "d": "20.2"}, ["wrong", "wrong", "correct"]),
        ({"a": "-0.6", "c": "-4.2"}, ["wrong", "wrong"]),
        # An impossible value that a misplaced point explains is held.
        ({"a": "3.02", "c": "21.1"}, ["wrong", "review"]),
        ({"a": "0.00001", "b": "0.99999"}, ["wrong", "wrong"]),
        ({"a": "0.5", "b": "0.5", "d": "20.2"}, ["wrong", "review", "correct"]),
    ],
)
def test_sources_and_evidence(raw_answers, expected):
    assert get_verdicts(build_urn(), **raw_answers) == expected


LENGTH = """
title: Length
draw: {x: 1..40, y: 1..40}
steps: {weight: x / 7, length: sqrt(weight^2 + y / 7), u: x * y / 11, v: x / y, w: y / 13}
parts: [{ask: A, answer: weight}, {ask: B, answer: length}, {ask: C, answer: u},
  {ask: D, answer: v}, {ask: E, answer: w}]
"""


@pytest.mark.parametrize(
    "raw_answers, expected",
    [
        # With y = 30, sqrt(1.5^2 + 30/7) = 2.556, but sqrt(14^2 + 30/7) = 14.15 is nearly a copy.
        ({"a": "1.5", "b": "2.556"}, "follow_through"),
        ({"a": "14", "b": "14.15"}, "review"),
        # One match among many unexplained numbers is likely to be chance.
        ({"a": "1.5", "b": "2.556", "c": "77.7"}, "follow_through"),
        ({"a": "1.5", "b": "2.556", "c": "77.7", "d": "0.911", "e": "5.55"}, "review"),
    ],
)
def test_a_near_copy_or_one_match_among_many_guesses_is_not_evidence(raw_answers, expected):
    variant = Variant(compile_spec_text(LENGTH), {"x": 13, "y": 30})
    assert get_verdicts(variant, **raw_answers)[1] == expected


@pytest.mark.parametrize(
    "domain, expected",
    [("probability", "follow_through"), ("0..0.5", "wrong"), ("positive integer", "wrong")],
)
def test_declared_domain(domain, expected):
    assert get_verdicts(build_urn(domain), a="0.87", c="6.09")[-1] == expected


@pytest.mark.parametrize("domain", ["likely", "3..1", "..", "positive ..-1"])
def test_invalid_domain_is_an_error(domain):
    with pytest.raises(SpecError, match="`domain` is"):
        build_urn(domain)


@pytest.mark.parametrize(
    "sheet",
    [("0.1", "0.15", "0.15", "0.15"), ("3", "-7", "-7", "-7"), ("0.1", "7", "3", "4.2")],
)
def test_fixed_sheet_earns_nothing(sheet):
    for seed in range(5):
        variant = drillbook.solve("evaluation/confusion-matrix", seed)
        marks = drillbook.mark(variant, dict(zip("abcd", sheet, strict=True)))
        assert not any(mark.score for mark in marks)
        assert "follow" in marks[-1].note


def test_one_figure_guess_among_wrong_answers_is_held():
    assert get_verdicts(build_urn(), b="0.9", c="2") == ["wrong", "review"]
    assert get_verdicts(build_urn(), c="2") == ["imprecise"]


def test_mistake_is_charged_once_unless_the_trap_opts_out():
    raw_answers = {"c": "0.302", "d": "2.89", "e": "6.67"}
    marks = drillbook.mark(build_urn(), raw_answers)[2:]
    assert [mark.verdict for mark in marks] == ["trap", "follow_through", "follow_through"]
    assert {mark.traps for mark in marks} == {("stake-dropped",)}
    assert get_verdicts(build_urn(opt_out="true"), **raw_answers) == ["trap"] * 3


def solve_on_table(spec_id, columns, **settings):
    return draw_variant(
        Bank().load_spec(spec_id), "1", {"data": Table(columns), **settings}
    ).variant


@pytest.mark.parametrize(
    "columns, settings, raw_answers",
    [
        # Ascent takes w1 to -0.000586, which rounding moves by several per cent.
        (
            {"x1": [3, 2, 4], "x2": [0, 3, 3], "y": [1, 0, 0]},
            {"w": [-0.1, 0.6], "b": -0.1},
            {"a": "0.401", "b": "0.994", "c": "-0.0006", "d": "0.76", "e": "-0.0665"},
        ),
        # With no learning rate, b becomes 0.000234, which rounding turns into 0.
        (
            {"x1": [1, 1, 2], "x2": [1, 4, 1], "y": [0, 1, 0]},
            {"w": [0.1, -0.1], "b": 0.2},
            {"a": "0.55", "b": "0.391", "c": "-0.291", "d": "0.225", "e": "0"},
        ),
    ],
)
def test_mistake_with_a_value_near_zero_is_charged_once(columns, settings, raw_answers):
    variant = solve_on_table("logistic/gradient-step", columns, eta=0.1, **settings)
    assert get_verdicts(variant, **raw_answers)[2:] == ["trap", "follow_through", "follow_through"]


def test_choice_that_follows_from_a_rounded_tie_is_held():
    columns = {"x": [9, 2, 7, 7, 5, 4], "y": [2, 7, 7, 10, 2, 3], "class": list("abbbaa")}
    variant = solve_on_table("basics/k-nearest-neighbours", columns, query={"x": 5, "y": 4}, k=3)
    # Row C is at the root of 13, and so is row A after a miscount. The earlier row wins a tie.
    mark = drillbook.mark(variant, {"a": "3.61", "b": "4.24", "c": "A, E, F"})[2]
    assert mark.verdict == "review" and "tie" in mark.note
    assert get_verdicts(variant, a="3.61", b="4.24", c="B, E, F")[2] == "wrong"


def test_guide_says_when_a_mistake_is_already_charged():
    titles = [title for notes in build_marker_notes(build_urn()) for _, title in notes.mistakes]
    assert titles == ["No stake", *["No stake (full marks if already charged)"] * 2]


@pytest.mark.parametrize("spec_id", Bank().files)
def test_named_mistake_costs_one_part_in_the_bank(spec_id):
    variant = draw_variant(Bank().find_specs(spec_id)[0], "charged once").variant
    for trap in variant.traps:
        marks = drillbook.mark(variant, generate_answers(variant, trap.id))
        lost = [mark for mark in marks if mark.verdict in ("trap", "wrong", "imprecise")]
        assert len(lost) <= 1 or trap.charges_each_part, (trap.id, lost)


@pytest.mark.parametrize("mark, verdict", [("2", "follow_through"), ("0", "wrong")])
def test_held_follow_through_is_decided_in_review(tmp_path, mark, verdict):
    course = Course(tmp_path)
    student = course.grade(course.submit("007", {"1a": "0.6", "1b": "0.4"}))["007"]
    assert (student["1b"]["verdict"], student["score"]) == ("review", 0)
    row = next(row for row in course.read_rows("review.csv") if row["part"] == "1b")
    assert "give 2 to accept, or 0 to refuse" in row["why"]
    # The other students have the same numbers, and have not handed in.
    assert "follows correctly" not in course.read_text("feedback/007.html")
    course.decide("007", "1b", mark=mark)
    student = course.grade()["007"]
    assert (student["1b"]["verdict"], student["1b"]["score"]) == (verdict, int(mark))
