"""Check whether two steps of working are equal, allowing for the rounding of each."""

import math
import operator
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from drillbook.grader.answers.expression import ARITHMETIC_OPERATIONS, Term, to_float

_RELATIVE_EPSILON = 1e-12
_FLOAT_OPERATIONS: dict[str, Callable[..., float]] = {
    **ARITHMETIC_OPERATIONS,
    "neg": operator.neg,
    "abs": abs,
    "%": lambda value: value / 100,
    "^": math.pow,
    "log": math.log,
}


class _Interval(NamedTuple):
    low: float
    high: float

    def overlaps(self, other: _Interval) -> bool:
        low, high = max(self.low, other.low), min(self.high, other.high)
        return low - high <= _RELATIVE_EPSILON * abs(low)


def get_literal(term: Term) -> Term | None:
    """Return the literal that `term` consists of, ignoring its sign and % sign, or None."""
    if term.op == "neg":
        term = term.args[0]
    if term.op == "%":
        term = term.args[0]
    return term if term.op == "number" else None


def is_consistent(first: Term, second: Term) -> bool:
    """Return whether either of `first` and `second` can be a rounding of the other."""
    return _can_round_to(first, second) or _can_round_to(second, first)


def _can_round_to(source: Term, result: Term) -> bool:
    value = to_float(source.value)
    interval = _Interval(value, value) if get_literal(source) else _estimate_interval(source)
    return interval.overlaps(_compute_rounding_interval(result))


def _compute_rounding_interval(term: Term) -> _Interval:
    """Return the interval of values that may have been rounded or truncated to `term`."""
    literal, value = get_literal(term), to_float(term.value)
    if literal is None:
        return _estimate_interval(term)
    if not value:
        return _Interval(0, 0)
    ulp = value * _compute_relative_ulp(literal)
    if literal.significant_figures != 1:
        # Digits are often truncated rather than rounded.
        endpoints = (value - ulp / 2, value + ulp * 0.999)
    else:
        # 0.706 → 1 is thresholding, not rounding, and 54 must not match 50.
        is_coarse = literal.is_integer_literal and (
            literal.last_digit_exponent > 0 or abs(value) == 1
        )
        tolerance = ulp / (20 if is_coarse else 2)
        endpoints = (value - tolerance, value + tolerance)
    return _Interval(min(endpoints), max(endpoints))


def _compute_relative_ulp(literal: Term) -> float:
    """Return one unit in the last significant digit of `literal`, divided by its value."""
    numerator, denominator = literal.value.as_integer_ratio()
    exponent = literal.last_digit_exponent
    return float(denominator * 10 ** max(exponent, 0) / (numerator * 10 ** max(-exponent, 0)))


def _estimate_interval(term: Term) -> _Interval:
    """Return the interval of values of `term` before its decimal operands were rounded."""
    try:
        return _propagate_interval(term)
    except ArithmeticError, ValueError:
        value = to_float(term.value)
        return _Interval(value, value)


def _propagate_interval(term: Term) -> _Interval:
    value = float(term.value)
    if term.op in _FLOAT_OPERATIONS:
        corners = [
            _FLOAT_OPERATIONS[term.op](*endpoints)
            for endpoints in product(*map(_propagate_interval, term.args))
        ]
        return _Interval(min(value, *corners), max(value, *corners))
    # Counts are exact, and so, in practice, is a one-figure operand such as 0.5.
    if term.op != "number" or term.is_integer_literal or term.significant_figures == 1:
        return _Interval(value, value)
    tolerance = value * _compute_relative_ulp(term) / 2
    return _Interval(value - tolerance, value + tolerance)
