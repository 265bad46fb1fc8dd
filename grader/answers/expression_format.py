"""Convert a term to display text or to a sympy number."""

import operator
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

lazy import sympy

from drillbook.grader.answers.expression import ARITHMETIC_OPERATIONS, Term, count_bits

_MAX_DISPLAY_LENGTH = 120
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "neg": 2, "^": 4, "%": 5, "!": 5}
_ATOM_PRECEDENCE = 6
_MAX_SIMPLIFIED_BIT_LENGTH = 200
_MAX_SIMPLIFIED_ROOT_DEGREE = 12
_OPERATOR_SYMBOLS = {"+": " + ", "-": " - ", "*": " × ", "/": "/"}


def format_term(term: Term) -> str:
    """Return `term` as plain text, with the brackets that show how it was parsed."""
    op, args = term.op, term.args
    if not args:
        return term.text or op
    if op in _OPERATOR_SYMBOLS:
        left = _format_operand(args[0], _PRECEDENCE[op])
        return left + _OPERATOR_SYMBOLS[op] + _format_operand(args[1], _PRECEDENCE[op] + 1)
    if op == "neg":
        return "-" + _format_operand(args[0], 3)
    if op in "%!":
        return _format_operand(args[0], _ATOM_PRECEDENCE) + op
    if op == "^":
        if args[1].value == Fraction(1, 2):
            return f"sqrt({format_term(args[0])})"
        return "^".join(_format_operand(arg, _ATOM_PRECEDENCE) for arg in args)
    if op == "log":
        name = "ln" if args[1].op == "e" else "log" + _format_operand(args[1], _ATOM_PRECEDENCE)
        return f"{name}({format_term(args[0])})"
    return f"{op}({', '.join(map(format_term, args))})"


def _format_operand(term: Term, min_precedence: int) -> str:
    return (
        format_term(term)
        if _PRECEDENCE.get(term.op, _ATOM_PRECEDENCE) >= min_precedence
        else f"({format_term(term)})"
    )


def format_term_with_value(term: Term) -> str:
    """Return `term` as text, followed by its value unless it is a literal: '12/17 ≈ 0.7059'."""
    text, rounded = format_term(term), f"{float(term.value):.4g}"
    if (term.args[0] if term.op == "neg" else term).op == "number":
        return text
    if len(text) > _MAX_DISPLAY_LENGTH:
        text = text[:_MAX_DISPLAY_LENGTH] + "…"
    precise = f"{float(term.value):.8g}"
    return f"{text} = {precise}" if Decimal(precise) == term.value else f"{text} ≈ {rounded}"


def to_sympy(term: Term) -> Any:
    """Return the exact value of `term` as a sympy number, unsimplified if that would be slow."""
    functions: dict[str, Any] = {
        **ARITHMETIC_OPERATIONS,
        "neg": operator.neg,
        "abs": sympy.Abs,
        "%": lambda value: value / 100,
        "^": sympy.Pow,
        "log": lambda x, base: sympy.log(x) / sympy.log(base),
        "e": lambda: sympy.E,
        "pi": lambda: sympy.pi,
    }
    # sympy simplifies 12^0.9402859 through integers with millions of digits, and runs a
    # primality test on the argument of a log or root.
    should_simplify = not any(_is_slow_to_simplify(subterm) for subterm in _iter_subterms(term))
    if should_simplify:
        functions["log"] = sympy.log

    def convert_term(node: Term) -> Any:
        if node.op in ("max", "min"):
            return convert_term(next(arg for arg in node.args if arg.value == node.value))
        if node.is_exact or node.op not in functions:
            return sympy.Rational(node.value.numerator, node.value.denominator)
        return functions[node.op](*map(convert_term, node.args))

    if should_simplify:
        return convert_term(term)
    with sympy.evaluate(False):
        return convert_term(term)


def _is_slow_to_simplify(term: Term) -> bool:
    if term.is_exact:
        return False
    if any(
        arg.is_exact and count_bits(arg.value) > _MAX_SIMPLIFIED_BIT_LENGTH for arg in term.args
    ):
        return True
    if term.op != "^":
        return False
    base, exponent = term.args
    if base.op == "e":
        return not exponent.is_exact
    return exponent.value.denominator > _MAX_SIMPLIFIED_ROOT_DEGREE


def _iter_subterms(term: Term) -> Iterator[Term]:
    yield term
    for arg in term.args:
        yield from _iter_subterms(arg)
