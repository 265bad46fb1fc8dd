"""Tests on the written form of a numeric answer: closed forms, and copies of an expression."""

import math
from collections.abc import Iterator

from drillbook.grader.answers.expression import Term
from drillbook.grader.answers.numeric_parser import Reading

# Square factors are searched for among the roots up to this.
MAX_ROOT = 1000


def is_closed_form(reading: Reading) -> bool:
    """Return whether `reading` is simplified and has one irrational, as 2√2 or (1 + √5)/2 does."""
    term = _strip_sign(reading._term)
    if term.op == "/" and _strip_sign(term.args[0]).op in ("+", "-") and not term.args[1].args:
        term = _strip_sign(term.args[0])
    if term.op not in ("+", "-"):
        return _is_simplified_product(term)
    first, second = term.args
    return any(
        _is_plain_rational(rational) and _is_simplified_product(_strip_sign(product))
        for rational, product in ((first, second), (second, first))
    )


def is_copy_of(reading: Reading, printed: Reading) -> bool:
    """Return whether `reading` is the unevaluated `printed`, even reordered or padded with + 0."""
    if printed.evaluated or not math.isclose(reading.number, printed.number):
        return False
    signature = _compute_signature(printed._term)
    return any(_compute_signature(term) == signature for term in _iter_subterms(reading._term))


def _iter_subterms(term: Term) -> Iterator[Term]:
    yield term
    for arg in term.args:
        yield from _iter_subterms(arg)


def _compute_signature(term: Term) -> list[str]:
    """Return the operators and literal values of `term`, in sorted order."""
    return sorted(
        subterm.op if subterm.args else str(subterm.value) for subterm in _iter_subterms(term)
    )


def _strip_sign(term: Term) -> Term:
    return term.args[0] if term.op == "neg" else term


def _is_plain_rational(term: Term) -> bool:
    term = _strip_sign(term)
    literals = term.args if term.op == "/" else (term,)
    return all(_strip_sign(literal).op == "number" for literal in literals)


def _iter_factors(term: Term, is_divisor: bool = False) -> Iterator[tuple[Term, bool]]:
    """Yield each factor of `term`, and whether it is a divisor."""
    term = _strip_sign(term)
    if term.op in ("*", "/"):
        yield from _iter_factors(term.args[0], is_divisor)
        yield from _iter_factors(term.args[1], is_divisor != (term.op == "/"))
    else:
        yield term, is_divisor


def _is_simplified_product(term: Term) -> bool:
    """Return whether `term` is one irrational, with at most one multiplier and one divisor."""
    factors = list(_iter_factors(term))
    irrationals = [factor for factor, _ in factors if factor.op != "number"]
    divisor_flags = [is_divisor for factor, is_divisor in factors if factor.op == "number"]
    return (
        len(irrationals) == 1
        and _is_simplified_irrational(irrationals[0])
        and len(divisor_flags) == len(set(divisor_flags))
    )


def _is_simplified_irrational(term: Term) -> bool:
    if term.op in ("e", "pi"):
        return True
    if term.op not in ("^", "log") or term.is_exact or term.value.denominator < 10**12:
        return False
    if not all(arg.op in ("e", "pi") or _is_plain_rational(arg) for arg in term.args):
        return False
    radicand, exponent = (arg.value for arg in term.args)
    if term.op == "log" or exponent * 2 != 1 or radicand.denominator != 1:
        return True
    return all(radicand.numerator % root**2 for root in range(2, MAX_ROOT))
