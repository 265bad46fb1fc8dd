"""Trailing zeros, keys written in place, copies of the question, and closed forms."""

import json

import pytest
from support.specs import compile_spec_text

import drillbook
from drillbook.generator.renderers.terminal import terminal_blocks
from drillbook.generator.spec.marking_rules import MarkingRules
from drillbook.generator.variant.sampler import draw_variant
from drillbook.grader.marking.explanation import explain_mark


def build_variant(ask, answer, extra="", **rules):
    part = f"{{ask: {json.dumps(ask)}, answer: {json.dumps(answer)}, {extra}}}"
    spec = compile_spec_text(f"title: T\nparts: [{part}]")
    return draw_variant(spec, "1", rules=MarkingRules(**rules)).variant


def get_verdict(variant, raw_answer):
    return drillbook.mark(variant, {"a": raw_answer})[0].verdict


@pytest.mark.parametrize("answer", ["2/3", "12/17", "23/33", "-5/7", "1000/7", "1/73"])
def test_trailing_zeros_change_no_verdict(answer):
    variant = build_variant("Find it.", answer)
    value = variant.answer(variant.parts[0])
    for step in range(-30, 31):
        for figures in (1, 2, 3):
            text = repr(float(f"{value * (1 + step / 500):.{figures}g}"))
            spellings = text.removesuffix(".0"), f"{text}0", f"{text}000"
            assert len({get_verdict(variant, spelling) for spelling in spellings}) == 1, text


@pytest.mark.parametrize(
    "ask, answer, raw_answer, expected",
    [
        ("Find it.", "2/3", "0.66", "imprecise"),
        ("Find it.", "2/3", "0.65", "wrong"),
        ("Find it.", "-2/3", "-0.66", "imprecise"),
        ("Find it.", "23/33", "0.69", "correct"),  # 0.697, for which 0.7 is right.
        ("How many pairs?", "100*99/2", "5000", "wrong"),
        ("Count the edges.", "12*25/2", "151", "wrong"),
        ("How many pairs?", "100*99/2", "4,950", "correct"),
        ("Find the entropy.", "0.97", "0.971", "review"),
        ("Find the entropy.", "0.97", "0.98", "wrong"),
        ("What percentage is one in eight?", "12.5", "12.5%", "correct"),
        ("What percentage is one in eight?", "1/8", "12.5", "correct"),
        ("What is the share?", "12.5", "12.5%", "review"),
        ("What is 50% of a quarter?", "1/8", "12.5", "wrong"),
        (r"Compute $\log_2 20$.", "log2(20)", "log2(20)", "wrong"),
        (r"Compute $\log_2 20$.", "log2(20)", "1*log_2 20 + 0", "wrong"),
        (r"Compute $\log_2 20$.", "log2(20)", "2 + log2(5)", "correct"),
        (r"Compute $\log_2 20$.", "log2(20)", "log2(20) = 4.32", "correct"),
        ("What is 17 × 23?", "17*23", "23*17", "wrong"),
        ("Evaluate sqrt(50).", "sqrt(50)", "√50", "wrong"),
        (r"Find $y = \frac{1}{1+e^{-2}}$.", "1/(1+exp(-2))", "1/(1+e^-2)", "wrong"),
        ("Find the area of a 17 by 23 field.", "17*23", "17*23", "correct"),
    ],
)
def test_answers_written_in_place(ask, answer, raw_answer, expected):
    assert get_verdict(build_variant(ask, answer), raw_answer) == expected


@pytest.mark.parametrize(
    "answer, raw_answer, expected",
    [
        ("sqrt(8)", "2√2", "correct"),
        ("sqrt(8)", "√8", "wrong"),
        ("sqrt(8)", "√2 + √2", "wrong"),
        ("sqrt(8)", "sqrt(2^2 + 2^2)", "wrong"),
        ("sqrt(3)/2", "√3/2", "correct"),
        ("(1+sqrt(5))/2", "(1+√5)/2", "correct"),
        ("-3*ln(2)", "-3 ln 2", "correct"),
        ("3/2", "log2(8)/2", "wrong"),
    ],
)
def test_closed_forms_count_as_evaluated(answer, raw_answer, expected):
    variant = build_variant("Find it.", answer, requires_evaluation=True)
    assert get_verdict(variant, raw_answer) == expected


def test_feedback_explains_a_penalty():
    variant = build_variant("Choose.", "A", "options: [red, blue], marks: 2", penalty=0.25)
    wrong_letter = "B" if variant.answer(variant.parts[0]) == "A" else "A"
    (mark,) = drillbook.mark(variant, {"a": wrong_letter})
    assert "penalty of 0.5 marks" in terminal_blocks.render_blocks(explain_mark(variant, mark), 200)
