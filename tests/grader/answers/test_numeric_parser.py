"""Parsing of numeric answers: form, limits and seeded properties."""

import subprocess
import sys
from contextlib import suppress
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from drillbook.common.errors import UnreadableAnswer
from drillbook.grader.answers import is_blank, read_answer, read_label, read_order, read_set
from drillbook.grader.answers.errors import (
    MAX_IRRATIONAL_DEPTH,
    MAX_NESTING_DEPTH,
    MAX_OPERATION_DEPTH,
    MAX_TEXT_LENGTH,
)

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.mark.parametrize(
    ("raw_answer", "figures", "evaluated", "percent", "shown"),
    [
        ("0.80", 2, True, False, "0.80"),
        (".8", 1, True, False, "0.8"),
        ("-0,0120", 3, True, False, "-0.0120"),
        ("1200", 2, True, False, "1200"),
        ("1200.0", 5, True, False, "1200.0"),
        ("0", 1, True, False, "0"),
        ("70.6%", 3, True, True, "70.6% = 0.706"),
        ("-5 percent", 1, True, True, "-5% = -0.05"),
        ("1.20 × 10⁻²", 3, True, False, "1.20e-2"),
        ("10^-5", 1, True, False, "1e-5"),
        ("12/17", None, True, False, "12/17 ≈ 0.7059"),
        (r"-\frac{3}{4}", None, True, False, "-(3/4) = -0.75"),
        ("0.012/0.017", None, True, False, "0.012/0.017 ≈ 0.7059"),
        ("8/(8+2)", None, False, False, "8/(8 + 2) = 0.8"),
        ("2(0.8)(0.6)", None, False, False, "2 × 0.8 × 0.6 = 0.96"),
        ("log₂3", None, False, False, "log2(3) ≈ 1.585"),
        ("8/(8+2) = 0.80", 2, True, False, "0.80"),
        ("0.8 = 8/(8+2)", None, False, False, "8/(8 + 2) = 0.8"),
        ("0.71 (2 s.f.)", 2, True, False, "0.71"),
    ],
)
def test_form_of_the_answer(raw_answer, figures, evaluated, percent, shown):
    reading = read_answer(raw_answer)
    assert (reading.figures, reading.evaluated, reading.percent) == (figures, evaluated, percent)
    assert reading.shown == shown


def test_value_is_exact():
    assert read_answer("0.6*0.2*0.2*0.5").value == sympy.Rational(3, 250)
    assert read_answer("log2(8)").value == 3
    assert read_answer("√8").value == 2 * sympy.sqrt(2)


def test_sympy_is_not_imported_until_the_exact_value_is_requested():
    program = (
        "import sys; from drillbook.grader.answers import read_answer;"
        "assert read_answer('log2(8) = 3').number == 3; assert 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    "raw_answer",
    [
        "(" * 10_000 + "1" + ")" * 10_000,
        "1" * 1_000_000,
        "0." + "3" * (MAX_TEXT_LENGTH - 1),
        "(" * (MAX_NESTING_DEPTH + 1) + "1" + ")" * (MAX_NESTING_DEPTH + 1),
        "1" + "+1" * (MAX_OPERATION_DEPTH + 1),
        "1" + "^1" * 500,
        "√" * 500 + "2",
        "√" * (MAX_IRRATIONAL_DEPTH + 1) + "2",
        r"\boxed{" * 200 + "1" + "}" * 200,
    ],
    ids=lambda text: f"{text[:8]}…{len(text)}",
)
def test_input_over_a_limit_is_rejected(raw_answer):
    with pytest.raises(UnreadableAnswer) as error_info:
        read_answer(raw_answer)
    assert error_info.value.cause == "too-large"


def test_input_at_each_limit_is_read():
    assert read_answer("√" * MAX_IRRATIONAL_DEPTH + f"(2^{2**MAX_IRRATIONAL_DEPTH})").number == 2
    assert read_answer("0." + "3" * (MAX_TEXT_LENGTH - 2)).number == pytest.approx(1 / 3)
    assert read_answer("(" * MAX_NESTING_DEPTH + "7" + ")" * MAX_NESTING_DEPTH).number == 7
    assert read_answer("0" + "+1" * MAX_OPERATION_DEPTH).value == MAX_OPERATION_DEPTH


@pytest.mark.parametrize("raw_answer", ["", " \t\r\n", "\u200b\ufeff", "\u00a0", "____", " __ __ "])
def test_blank(raw_answer):
    assert is_blank(raw_answer)
    with pytest.raises(UnreadableAnswer):
        read_answer(raw_answer)


@pytest.mark.parametrize("raw_answer", ["0", "-", "?", "__0__"])
def test_not_blank(raw_answer):
    assert not is_blank(raw_answer)


@seeded
@given(
    st.integers(-(10**6), 10**6),
    st.integers(1, 10**6),
    st.sampled_from(["%d/%d", "%d ÷ %d", r"$\frac{%d}{%d}$", "%d out of %d", "P(a|b) = %d / %d."]),
)
def test_fraction_in_each_notation(numerator, denominator, template):
    assert read_answer(template % (numerator, denominator)).value == sympy.Rational(
        numerator, denominator
    )


@seeded
@given(st.floats(1e-300, 1e300), st.sampled_from(["%r", "x ≈ %r bits", "**%r**", "%.16E"]))
def test_formatted_float_round_trips(number, template):
    assert read_answer(template % number).number == number


@seeded
@given(st.integers(1, 999), st.integers(1, 999), st.integers(2, 6))
def test_chain_accepts_a_rounded_result_and_rejects_a_wrong_one(numerator, denominator, figures):
    rounded = f"{numerator / denominator:.{figures - 1}e}"
    assert read_answer(f"{numerator}/{denominator} = {rounded}").number == float(rounded)
    with pytest.raises(UnreadableAnswer, match="contradicts"):
        read_answer(f"{numerator}/{denominator} = {1.3 * numerator / denominator:.{figures - 1}e}")


def combine_operands(operation):
    (left, left_value), sign, (right, right_value) = operation
    if sign in "/÷" and right_value:
        return f"({left}){sign}({right})", left_value / right_value
    if sign in "*×":
        return f"({left}){sign}({right})", left_value * right_value
    return (
        (f"{left} + {right}", left_value + right_value)
        if sign == "+"
        else (f"{left} − ({right})", left_value - right_value)
    )


calculations = st.recursive(
    st.integers(0, 9999).map(lambda n: (f"{n / 100:.2f}", Fraction(n, 100))),
    lambda inner: st.tuples(inner, st.sampled_from("+-*×/÷"), inner).map(combine_operands),
    max_leaves=8,
)


@seeded
@given(calculations)
def test_arithmetic_matches_fractions(calculation):
    text, expected = calculation
    assert read_answer(text).value == sympy.Rational(expected)


FRAGMENTS = [
    *"0129.,+-*/^()[]{}%!=≈ ex√²½₂:|_\n\\",
    *["log", "log2", "ln", " or ", r"\frac", r"\overline", "10", "C", " half", "two ", " bits"],
]


@settings(seeded, max_examples=600)
@given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from(FRAGMENTS)).map("".join)))
def test_any_text_is_parsed_or_rejected(text):
    with suppress(UnreadableAnswer):
        reading = read_answer(text)
        assert float(reading.value) == pytest.approx(reading.number, rel=1e-9)
    choices = ["C", "e", "1"]
    with suppress(UnreadableAnswer):
        assert read_label(text, choices) in choices
    for parse_choices in (read_set, read_order):
        with suppress(UnreadableAnswer):
            assert set(parse_choices(text, choices)) <= set(choices)
