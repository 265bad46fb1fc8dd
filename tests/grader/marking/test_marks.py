"""Marking, on worked examples whose answers were found by hand."""

import pytest
from support.specs import WEEK4, compile_spec_text

import drillbook
from drillbook.generator.renderers.terminal import terminal_blocks
from drillbook.generator.spec.marking_rules import MarkingRules
from drillbook.generator.variant.sampler import draw_variant
from drillbook.grader.marking.explanation import explain_mark

QUERY = {"home_owner": "no", "marital_status": "married", "income": "very high"}
COUNTS = {"tp": 12, "fp": 3, "fn": 5, "tn": 30}


@pytest.fixture(scope="module")
def loans():
    """The scores are 3/250 for yes (a) and 9/125 for no (b); (c) is 6/7, and (d) is no."""
    data = WEEK4.with_name("loan_default.csv")
    return drillbook.solve("naive-bayes/categorical", 1, data=data, settings={"query": QUERY})


@pytest.fixture(scope="module")
def metrics():
    """Accuracy 21/25, precision 4/5, recall 12/17 and F1 3/4."""
    return drillbook.solve("evaluation/confusion-matrix", 1, settings=COUNTS)


def mark_last_part(variant, **raw_answers):
    return next(
        mark
        for mark in drillbook.mark(variant, raw_answers)
        if mark.letter == list(raw_answers)[-1]
    )


def mark_single_part(formula, raw_answer, extra="", **rules):
    spec = compile_spec_text(
        f"title: T\nsteps:\n  x: {formula}\nparts: [{{ask: A, answer: x, {extra}}}]"
    )
    return mark_last_part(
        draw_variant(spec, "1", rules=MarkingRules(**rules)).variant, a=raw_answer
    )


@pytest.mark.parametrize(
    "raw_answer, verdict, score",
    [
        ("0.706", "correct", 1),
        ("70.6%", "correct", 1),
        ("12/17", "correct", 1),
        ("12/(12+5)", "correct", 1),
        ("0,71", "correct", 1),
        ("0.705", "correct", 1),
        ("0.70588235", "correct", 1),
        ("0.7", "imprecise", 0.5),
        ("0.70", "imprecise", 0.5),
        ("0.708", "wrong", 0),
        ("0.704", "wrong", 0),
        ("-0.706", "wrong", 0),
        ("70.6", "wrong", 0),
        ("0.8", "trap", 0),
        ("", "blank", 0),
        ("____", "blank", 0),
        ("0.706 or 0.8", "review", 0),
        ("17-Dec", "review", 0),
    ],
)
def test_recall(metrics, raw_answer, verdict, score):
    mark = mark_last_part(metrics, c=raw_answer)
    assert (mark.verdict, mark.score) == (verdict, score)


@pytest.mark.parametrize(
    "formula, raw_answer, verdict",
    [
        ("11/1000000", "0", "wrong"),
        ("11/1000000", "1.1e-5", "correct"),
        ("136/10000", "0.01", "imprecise"),
        ("1/8", "0.12", "correct"),
        ("1/8", "0.13", "correct"),
        ("1/8", "0.14", "wrong"),
        ("1234 + 1", "1235", "correct"),
        ("1234 + 1", "1,235", "correct"),
        ("1234.5 + 1", "1,235", "review"),
        ("1234 + 1", "1240", "wrong"),
        ("1234 + 1", "1235.4", "wrong"),
        ("1/3 - 1/3", "0", "correct"),
        ("1/3 - 1/3", "0.001", "wrong"),
        # 0.667 - 0.571 is what three figures give; the exact value is 0.095238…
        ("2/3 - 4/7", "0.096", "correct"),
        ("2/3 - 4/7", "0.0980", "wrong"),
        ("log2(3)", "ln(3)/ln(2)", "correct"),
    ],
)
def test_the_accepted_range(formula, raw_answer, verdict):
    assert mark_single_part(formula, raw_answer).verdict == verdict


def test_a_fixed_tolerance_replaces_the_range():
    assert mark_single_part("1/3", "0.342", "tolerance: 0.01").verdict == "correct"
    assert mark_single_part("1/3", "0.345", "tolerance: 0.01").verdict == "wrong"
    assert mark_single_part("1/3", "0.342", "tolerance: 0.01", tolerance="1%").verdict == "wrong"


def test_unevaluated_arithmetic_is_wrong_if_evaluation_is_required():
    assert mark_single_part("2/3 * 1/5", "2/3 * 1/5", requires_evaluation=True).verdict == "wrong"
    assert (
        mark_single_part("2/3 * 1/5", "2/3 * 1/5 = 2/15", requires_evaluation=True).verdict
        == "correct"
    )


def test_percentage_without_sign_gets_a_note(metrics):
    assert "without its % sign" in mark_last_part(metrics, a="84").note


def test_traps_are_named(metrics, loans):
    assert mark_last_part(metrics, c="0.8").traps == ("precision-recall-swap",)
    assert mark_last_part(loans, c="18/125").traps == ("likelihood-for-posterior",)
    assert mark_last_part(loans, c="0.072").traps == ("not-normalised",)


def test_a_trap_is_explained_with_the_students_numbers_only_when_asked(loans):
    mark = mark_last_part(loans, c="0.144")
    assert "18/125" in terminal_blocks.render_blocks(explain_mark(loans, mark), 200)
    text_without_numbers = terminal_blocks.render_blocks(
        explain_mark(loans, mark, with_numbers=False), 200
    )
    assert "likelihood" in text_without_numbers and not any(
        map(str.isdigit, text_without_numbers.replace("1", ""))
    )


def test_correct_use_of_a_wrong_score_follows_through(loans):
    posterior = mark_last_part(loans, a="0.03", b="0.072", c="0.706")
    assert (posterior.verdict, posterior.score) == ("follow_through", posterior.max)
    assert mark_last_part(loans, a="0.03", b="0.072", c="0.6").verdict == "wrong"
    assert mark_last_part(loans, a="0.3", b="0.072", c="0.194", d="yes").verdict == "follow_through"
    assert mark_last_part(loans, a="0.012", b="0.072", c="6/7", d="yes").score == 0


@pytest.mark.parametrize("filler", ["0", "1", "0.5"])
def test_constant_answers_earn_no_marks(metrics, loans, filler):
    for variant, letters in ((metrics, "abcd"), (loans, "abc")):
        assert not any(
            mark.score for mark in drillbook.mark(variant, dict.fromkeys(letters, filler))
        )


@pytest.mark.parametrize("raw_answer", ["No", "default = no", "n"])
def test_labels(loans, raw_answer):
    assert mark_last_part(loans, d=raw_answer).verdict == "correct"


def test_an_unknown_part_is_an_error(loans):
    with pytest.raises(drillbook.DrillbookError, match="no part '1a'"):
        drillbook.mark(loans, {"1a": "0.012"})
