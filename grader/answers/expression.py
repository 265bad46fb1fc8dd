"""The expression tree of a calculation, evaluated on construction within size limits."""

import decimal
import math
import operator
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from drillbook.grader.answers.errors import (
    MAX_DIGIT_COUNT,
    MAX_FACTORIAL_ARGUMENT,
    MAX_IRRATIONAL_DEPTH,
    MAX_OPERATION_DEPTH,
    build_too_large_error,
    build_undefined_error,
)

_MAX_BIT_LENGTH = round(MAX_DIGIT_COUNT * math.log2(10))
# Logs and roots are computed with guard digits and then rounded, so log2(8) is exactly 3.
_WORKING_DIGITS, _RESULT_DIGITS = 50, 40
_RELATIVE_EPSILON = Fraction(1, 10 ** (_RESULT_DIGITS - 10))
ARITHMETIC_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}


class Term(NamedTuple):
    """A number, a constant, or an operation on other terms."""

    op: str
    value: Fraction
    """Exact if `is_exact`, otherwise accurate to far more digits than a float."""
    args: tuple[Term, ...] = ()
    text: str = ""
    """The normalized text of a literal."""
    significant_figures: int | None = None
    last_digit_exponent: int = 0
    """The power of ten of a number's last significant figure."""
    is_exact: bool = True
    depth: int = 0
    irrational_depth: int = 0
    """The nesting depth of an irrational value. sympy's run time is exponential in it."""

    @property
    def is_integer_literal(self) -> bool:
        return self.op == "number" and self.text.isdigit()


E = Term("e", Fraction("2.718281828459045235360287471352662497757247093699959575"), is_exact=False)
PI = Term(
    "pi", Fraction("3.141592653589793238462643383279502884197169399375105821"), is_exact=False
)


def parse_number(digits: str, exponent: int | None = None) -> Term:
    """Return the literal `digits` × 10^`exponent`. `digits` may have a decimal point."""
    if exponent and abs(exponent) > MAX_DIGIT_COUNT:
        raise build_too_large_error()
    integer_part, _, decimals = digits.partition(".")
    significant = (integer_part + decimals).lstrip("0")
    scale = (exponent or 0) - len(decimals)
    mantissa = int(significant or 0)
    value = Fraction(mantissa * 10**scale) if scale >= 0 else Fraction(mantissa, 10**-scale)
    figure_count = len(significant if decimals else significant.rstrip("0"))
    text = (integer_part.lstrip("0") or "0") + (f".{decimals}" if decimals else "")
    if exponent is not None:
        text += f"e{exponent}"
    return Term(
        "number", value, (), text, figure_count or 1, scale + len(significant) - figure_count
    )


def apply_operation(op: str, *args: Term) -> Term:
    """Return the term `op(*args)`. Raises `UnreadableAnswer` if undefined or over a limit."""
    depth = 1 + max(arg.depth for arg in args)
    if depth > MAX_OPERATION_DEPTH:
        raise build_too_large_error("This calculation has too many steps")
    values = [arg.value for arg in args]
    is_exact = all(arg.is_exact for arg in args)
    if op in ARITHMETIC_OPERATIONS:
        if op == "/" and not values[1]:
            raise build_undefined_error("divides by zero")
        value = ARITHMETIC_OPERATIONS[op](*values)
        if not is_exact and op in "+-" and 0 < abs(value) < abs(values[0]) * _RELATIVE_EPSILON:
            raise build_too_large_error("The difference between these terms is too small")
    else:
        value = _FUNCTIONS[op](*values)
        is_exact = is_exact and op != "log" and (op != "^" or values[1].denominator == 1)
    if count_bits(value) > _MAX_BIT_LENGTH:
        raise build_too_large_error()
    irrational_depth = (
        0 if is_exact else max(arg.irrational_depth + _is_new_level(op, arg.op) for arg in args)
    )
    if irrational_depth > MAX_IRRATIONAL_DEPTH:
        raise build_too_large_error("This is nested too deeply")
    return Term(op, value, args, is_exact=is_exact, depth=depth, irrational_depth=irrational_depth)


def _is_new_level(outer: str, inner: str) -> bool:
    """Return whether `inner` adds a nesting level. A chain of sums or products is one level."""
    return not ({outer, inner} <= {"+", "-"} or {outer, inner} <= {"*", "/", "neg"})


def count_bits(value: Fraction) -> int:
    """Return the bit length of the larger of the numerator and denominator of `value`."""
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def to_float(value: Fraction) -> float:
    """Return the float nearest to `value`. Raises `UnreadableAnswer` on overflow or underflow."""
    try:
        result = float(value)
    except OverflowError:
        raise build_too_large_error() from None
    if abs(result) < 2.3e-308 and value:
        raise build_too_large_error()
    return result


def _evaluate_in_decimal(function: Callable[..., Decimal], *values: Fraction) -> Fraction:
    traps: list[Any] = [decimal.Overflow, decimal.Underflow, decimal.InvalidOperation]
    context = decimal.Context(
        _WORKING_DIGITS,
        Emin=-MAX_DIGIT_COUNT,
        Emax=MAX_DIGIT_COUNT,
        traps=[*traps, decimal.DivisionByZero],
    )
    with decimal.localcontext(context) as active_context:
        try:
            result = function(*(Decimal(value.numerator) / value.denominator for value in values))
            active_context.prec = _RESULT_DIGITS
            return Fraction(+result)
        except decimal.DecimalException:
            raise build_too_large_error() from None


def _compute_power(base: Fraction, exponent: Fraction) -> Fraction:
    if not base and exponent <= 0:
        raise build_undefined_error("raises zero to a power that is not positive")
    bit_length = count_bits(base) if base != E.value else 2
    if abs(exponent) * bit_length > _MAX_BIT_LENGTH:
        raise build_too_large_error()
    if exponent.denominator == 1 and base != E.value:
        return base**exponent.numerator
    if base < 0:
        raise build_undefined_error("takes a root of a negative number")
    result = _evaluate_in_decimal(operator.pow, base, exponent)
    if result == 1 and base != 1 and exponent:
        raise build_too_large_error()
    return result


def _compute_logarithm(value: Fraction, base: Fraction) -> Fraction:
    if value <= 0:
        raise build_undefined_error("takes the logarithm of zero or of a negative number")
    if base <= 0 or base == 1:
        raise build_undefined_error("takes a logarithm to an impossible base")
    if 0 < abs(value - 1) < _RELATIVE_EPSILON:
        raise build_too_large_error()
    return _evaluate_in_decimal(lambda x, b: x.ln() / b.ln(), value, base)


def _wrap_combinatorial(function: Callable[..., int]) -> Callable[..., Fraction]:
    def evaluate_checked(*values: Fraction) -> Fraction:
        if any(value < 0 or value.denominator != 1 for value in values):
            raise build_undefined_error("takes a factorial of something that is not a count")
        if (
            values[-1] > MAX_FACTORIAL_ARGUMENT
            or values[-1] * count_bits(values[0]) > _MAX_BIT_LENGTH
        ):
            raise build_too_large_error()
        return Fraction(function(*map(int, values)))

    return evaluate_checked


_FUNCTIONS: dict[str, Callable[..., Fraction]] = {
    "neg": operator.neg,
    "abs": abs,
    "max": max,
    "min": min,
    "floor": lambda value: Fraction(math.floor(value)),
    "ceil": lambda value: Fraction(math.ceil(value)),
    "%": lambda value: value / 100,
    "^": _compute_power,
    "log": _compute_logarithm,
    "!": _wrap_combinatorial(math.factorial),
    "C": _wrap_combinatorial(math.comb),
    "P": _wrap_combinatorial(math.perm),
}
