"""Converts traced numbers to sympy's notation and values."""

import math
from fractions import Fraction
from typing import Any

lazy import sympy

from drillbook.generator.formula.traced import TracedNumber, iter_dependencies

MAX_EXPRESSION_LENGTH = 4000
SUM, PRODUCT, POWER, ATOM = range(4)
PRECEDENCE = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "^": POWER}
SYMPY_OPERATORS = {"+": " + ", "-": " - ", "^": "**"}
SYMPY_FUNCTION_NAMES = {"ln": "log", "abs": "Abs", "choose": "binomial"}


def format_exact(number: TracedNumber) -> str:
    """Return `number` in sympy's notation, such as 3/250, without simplifying an irrational.

    It does not call sympy, which would slow down a class's answer key. An expression longer
    than MAX_EXPRESSION_LENGTH is replaced by the decimal.
    """
    if number.fraction is not None:
        return str(number.fraction)
    formatted: dict[object, tuple[str, int]] = {}
    for node in iter_dependencies(number, expand_rationals=False):
        if node.fraction is None:
            operands = [formatted[arg.node_id] for arg in node.args]
            text, precedence = _format_operation(node.op, operands)
        else:
            text = str(node.fraction)
            precedence = SUM if text[0] == "-" else PRODUCT if "/" in text else ATOM
        if len(text) > MAX_EXPRESSION_LENGTH:
            return repr(number.value)
        formatted[node.node_id] = text, precedence
    return formatted[number.node_id][0]


def _format_operation(op: str, operands: list[tuple[str, int]]) -> tuple[str, int]:
    """Return the text and precedence of `op`, given the text and precedence of its operands."""
    if op in ("step", "max", "min"):
        return operands[0]
    if op == "pi":
        return "pi", ATOM
    if op == "neg":
        return f"-{_format_operand(operands[0], PRODUCT)}", SUM
    if op not in PRECEDENCE:
        arguments = ", ".join(text for text, _ in operands)
        return f"{SYMPY_FUNCTION_NAMES.get(op, op)}({arguments})", ATOM
    precedence = PRECEDENCE[op]
    left = _format_operand(operands[0], ATOM if op == "^" else precedence)
    return left + SYMPY_OPERATORS.get(op, op) + _format_operand(
        operands[1], precedence + 1
    ), precedence


def _format_operand(operand: tuple[str, int], min_precedence: int) -> str:
    text, precedence = operand
    return text if precedence >= min_precedence else f"({text})"


def to_sympy(number: TracedNumber) -> Any:
    """Return `number` as a sympy value, which is rational if its logarithms and roots cancel."""
    if number.fraction is not None:
        return sympy.Rational(number.fraction.numerator, number.fraction.denominator)
    expression = sympy.sympify(format_exact(number))  # Only digits and our own function names.
    approximation = Fraction(number.value).limit_denominator(10_000)
    if math.isclose(approximation, number.value, rel_tol=1e-11):
        # sympy's == misses equal sums of logarithms, so compare to 380 decimal places.
        candidate = sympy.Rational(approximation.numerator, approximation.denominator)
        if abs(expression.evalf(400) - candidate) < sympy.Rational(1, 10**380):
            return candidate
    return expression
