import json
import math
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from support.specs import compile_spec_text

from drillbook.common.errors import SpecError
from drillbook.generator.formula.number_format import format_working_tex
from drillbook.generator.formula.sympy_export import format_exact, to_sympy
from drillbook.generator.formula.traced import to_traced_number
from drillbook.generator.formula.values import strip_trace
from drillbook.generator.variant.variant import Variant


def build_variant(formula):
    return Variant(
        compile_spec_text(f"""
            title: T
            facts: {{xs: [3, 1, 2], weights: {{a: 0.5, b: 1/3}}, words: [yes, TRUE, 010, +1, 3:5]}}
            functions: {{odds(p): p / (1 - p)}}
            steps: {{x: {json.dumps(formula)}}}
            parts: [{{ask: A, answer: x}}]
        """),
        {},
    )


def evaluate_exact(formula):
    return to_traced_number(build_variant(formula).exact_evaluator.get_value("x"))


@pytest.mark.parametrize(
    "formula, expected",
    [
        ("3/5 * 1/5 * 1/5 * 5/10", "3/250"),
        ("0.1 + 0.2", "3/10"),
        ("2^-2 - 2^3^0", "-7/4"),
        ("-2^2", "-4"),
        ("7 // 2 + 7 % 2", "4"),
        ("sum(weights)", "5/6"),
        ("prod(x / (x + 1) for x in xs)", "1/4"),
        ("odds(0.2)", "1/4"),
        ("log2(1/8) + sqrt(9/4)", "-3/2"),
        ("choose(5, 2) / factorial(4)", "5/12"),
        ("log2(3)", "log(3)/log(2)"),
        ("exp(-1/2) / sqrt(2 * pi)", "exp(-Rational(1, 2))/sqrt(2*pi)"),
        ("entropy([9, 5], 2)", "(-9*log(9/14) - 5*log(5/14))/(14*log(2))"),
        ("round(2.5) + round(0.125, 2)", "313/100"),
    ],
)
def test_values_are_exact(formula, expected):
    number, expected_value = evaluate_exact(formula), sympy.sympify(expected)
    assert sympy.simplify(to_sympy(number) - expected_value) == 0
    assert sympy.simplify(sympy.sympify(format_exact(number)) - expected_value) == 0
    assert build_variant(formula).float_evaluator.get_value("x") == pytest.approx(
        float(expected_value), rel=1e-12
    )


@pytest.mark.parametrize(
    "formula, expected",
    [
        ("words", ["yes", "TRUE", "010", "+1", "3:5"]),
        ("[x^2 for x in xs if x > 1]", [9, 4]),
        ("{k: 2 * weights[k] for k in weights if k == 'a'}", {"a": 1}),
        ("xs[1:] + [xs[-1]]", [1, 2, 2]),
        ("argmax(weights)", "a"),
        ("f'x^{xs[0]^2}'", "x^9"),
        ("1 if 'no' else 2", 2),
        ("1 < 2 <= 2 and 5 not in xs", True),
        # Equal sums of logarithms, which differ as floats.
        ("log2(6) + log2(5) == log2(10) + log2(3)", True),
        ("0.1 + 0.2 > 0.3", False),
    ],
)
def test_expression_evaluates_to_the_expected_value(formula, expected):
    assert strip_trace(build_variant(formula).exact_evaluator.get_value("x")) == expected


def test_working_keeps_counts_unreduced():
    tex = format_working_tex(evaluate_exact("(3/5) * (1/5) * (5/10)"))
    assert tex == r"\frac{3}{5} \cdot \frac{1}{5} \cdot \frac{5}{10}"


def build_operations(operands):
    def join_operands(left, symbol, right):
        values = {"+": left[1] + right[1], "-": left[1] - right[1], "*": left[1] * right[1]}
        return f"({left[0]} {symbol} {right[0]})", values[symbol]

    return st.builds(join_operands, operands, st.sampled_from("+-*"), operands)


RATIOS = st.builds(
    lambda a, b: (f"({a}/{b})", Fraction(a, b)), st.integers(0, 99), st.integers(1, 99)
)


@given(st.recursive(RATIOS, build_operations, max_leaves=8))
def test_arithmetic_agrees_with_fractions(case):
    formula, expected = case
    assert evaluate_exact(formula).fraction == expected
    assert math.isclose(
        build_variant(formula).float_evaluator.get_value("x"), expected, abs_tol=1e-6
    )


@pytest.mark.parametrize(
    "formula, message",
    [
        ("1 / (xs[1] - 1)", "divides by zero"),
        ("ln(0)", "no logarithm"),
        ("xs[3]", "count from 0"),
        ("weights['c']", "no entry 'c'"),
        ("'a' + 1", "expected a number"),
        ("wieghts", "Did you mean 'weights'"),
        ("sqr(2)", "Did you mean 'sqrt'"),
        ("log(2)", r"Write log\(x, base\)"),
        ("2 xs", "Cannot read"),
        ("1..6", "belongs under `draw`"),
        ("x + 1", "depends on itself"),
        ("__import__('os')", "Unknown function"),
        ("open('/etc/passwd')", "Unknown function"),
        ("xs.__class__", "no item __class__"),
        ("'a'.upper()", "not allowed"),
        ("(lambda: 1)()", "not allowed"),
        ("{**d for d in [{1: 2}]}", "not allowed"),
        ("[*row for row in [[1], [2]]]", "not allowed"),
        ("f'{xs!r}'", "not allowed"),
        ("f'is {working(1 + 2)}'", "only a number or a label can be part of a text"),
        ("join([tex('a'), 'b'])", "only a number or a label can be part of a text"),
    ],
)
def test_an_invalid_formula_is_rejected_with_its_line(formula, message):
    with pytest.raises(SpecError, match=f"^t.yaml:4: .*{message}"):
        evaluate_exact(formula)
