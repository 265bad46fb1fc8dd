"""Typed formulas against keys that sympy parses, so that the reader never supplies its own key."""

import contextlib
import random
from functools import cache
from pathlib import Path

import pytest
import sympy

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.symbolic import (
    Equivalence,
    Reference,
    format_latex,
    format_text,
    parse_domain,
)
from drillbook.generator.symbolic.sympy_conversion import convert_from_sympy, create_symbol
from drillbook.grader.answers.formulas import FormulaReader


def load_cases():
    header = key = None
    for line in Path(__file__).with_name("formulas.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            header = line[1:-1]
        elif line.startswith("key "):
            key = line.removeprefix("key ")
        elif line.startswith("  "):
            yield header, key, *line.strip().replace("⏎", "\n").split(" ==> ")


@cache
def build_question(header, key):
    declarations, up_to, varying = [*header.split(" | "), None, None][:3]
    pairs = (declaration.split(": ") for declaration in declarations.split("; "))
    variables = {name: parse_domain(domain) for name, domain in pairs}
    symbols = {
        name.replace("lambda", "lambda_"): create_symbol(name, domain)
        for name, domain in variables.items()
    }
    expression = convert_from_sympy(sympy.parse_expr(key, symbols))
    reference = Reference(expression, variables, up_to=up_to, varying=varying and [varying])
    return FormulaReader(variables, allow_constant=up_to == "constant"), reference


CASES = list(load_cases())


@pytest.mark.parametrize(("header", "key", "answer", "expected"), CASES)
def test_answer_result(header, key, answer, expected):
    reader, reference = build_question(header, key)
    try:
        actual = reference.compare(*reader.read_formula(answer)).value
    except UnreadableAnswer as error:
        actual = error.cause
    assert actual == expected


@pytest.mark.parametrize("format_expression", [format_text, format_latex])
def test_printed_formula_reads_back(format_expression):
    for header, key, answer, expected in CASES:
        if expected in ("equivalent", "different"):
            reader, reference = build_question(header, key)
            printed = format_expression(reader.read_formula(answer)[0])
            assert reference.compare(*reader.read_formula(printed)).value == expected, printed


def test_unknown_variable_is_named():
    with pytest.raises(UnreadableAnswer, match=r"'q' is not a variable .* in terms of x"):
        FormulaReader({"x": parse_domain("real")}).read_formula("2q + x")


def test_log_base_applies_only_to_log():
    reader = FormulaReader({"x": parse_domain("positive")}, log_base=2)
    assert format_text(*reader.read_formula("log(x) + ln(x)")) == "ln(x)/ln(2) + ln(x)"


@pytest.mark.parametrize(
    "answer",
    [
        "(" * 999 + "x" + ")" * 999,
        "x^" * 999 + "x",
        "x/" * 999 + "x",
        "x+" * 999 + "x",
        "sin " * 499 + "x",
        "sin^" * 499 + "x",
        "log_" * 499 + "x",
        "|" * 1999 + "x",
        "x=" * 999 + "x",
        "1/2x+" * 399 + "x",
        "(x!)!+" * 333 + "x",
        "9" * 2000,
        "1e999999999",
        "x" * 2001,
    ],
    ids=lambda answer: answer[:8],
)
def test_oversized_answer_is_not_accepted(answer):
    reader, reference = build_question("x: real", "x**2")
    with contextlib.suppress(UnreadableAnswer):
        assert reference.compare(*reader.read_formula(answer)) is not Equivalence.EQUIVALENT


def test_mutated_answers_raise_only_unreadable_answer():
    generator = random.Random(1)
    readable_count = 0
    for _ in range(2500):
        header, key, answer, _ = generator.choice(CASES)
        donor = generator.choice(CASES)[2]
        start, offset = generator.randrange(len(answer) + 1), generator.randrange(len(donor))
        text = (
            answer[:start] + donor[offset : offset + 3] + answer[start + generator.randrange(3) :]
        )
        reader, reference = build_question(header, key)
        with contextlib.suppress(UnreadableAnswer):
            interpretations = reader.read_formula(text)
            assert reference.compare(*interpretations) in Equivalence
            assert format_latex(interpretations[0])
            readable_count += 1
    assert readable_count > 250
