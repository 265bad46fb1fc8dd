"""The arithmetic operations: each in floats, in exact rationals, and as partial derivatives."""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType

type Rational = int | Fraction

MAX_MAGNITUDE = 1e300
MAX_EXPONENT = 10_000
MAX_FACTORIAL_ARGUMENT = 170
MAX_FRACTION_BITS = 12_000
# Relative floating-point error stays below this. Real differences in a problem are far larger.
RELATIVE_EPSILON = 1e-12


@dataclass(frozen=True, slots=True)
class NumericOperation:
    """`compute_exact` returns None for an irrational result. `partial_derivatives` takes the
    result, then the operands."""

    compute_float: Callable[..., float]
    compute_exact: Callable[..., Rational | None]
    partial_derivatives: Callable[..., tuple[float, ...]]


def _add_floats(a: float, b: float) -> float:
    total = a + b
    if type(total) is not float:
        return total
    if math.isinf(total):
        raise OverflowError
    # Equal sums of logarithms must cancel to exactly zero.
    return 0.0 if abs(total) < RELATIVE_EPSILON * abs(a) else total


def _multiply_floats(a: float, b: float) -> float:
    product = a * b
    if abs(product) > MAX_MAGNITUDE:
        raise OverflowError
    return product


def _divide_floats(a: float, b: float) -> float:
    quotient = a / b
    if math.isinf(quotient):
        raise OverflowError
    return quotient


def _divide_exactly(a: Rational, b: Rational) -> Fraction:
    return Fraction(a.numerator * b.denominator, a.denominator * b.numerator)


def _compute_power(base: float, exponent: float) -> float:
    if abs(exponent) > MAX_EXPONENT:
        raise OverflowError
    if base < 0 and exponent != int(exponent):
        raise ValueError(f"a negative number has no fractional power, got ({base})^{exponent:g}")
    estimate = math.pow(base, exponent) if base or exponent >= 0 else 1 / base
    is_integer = isinstance(base, int) and isinstance(exponent, int) and exponent >= 0
    return base**exponent if is_integer else estimate


def _compute_exact_power(base: Rational, exponent: Rational) -> Rational | None:
    if exponent.denominator != 1 or count_bits(base) * abs(exponent.numerator) > MAX_FRACTION_BITS:
        return None
    is_integer = type(base) is type(exponent) is int and exponent >= 0
    if type(base) is int and not is_integer:
        base = Fraction(base)
    power: Rational = base ** int(exponent)
    return power


def _compute_log(x: float, base: float = math.e) -> float:
    if x <= 0:
        raise ValueError(f"{x:g} has no logarithm")
    return math.log(x, base)


def _compute_exact_log(x: Rational, base: Rational) -> Rational | None:
    estimate = _compute_log(float(x), float(base))
    exponent = round(estimate)
    is_integer = abs(estimate - exponent) < 1e-9 and Fraction(base) ** exponent == x
    return Fraction(exponent) if is_integer else None


def _compute_sqrt(x: float) -> float:
    if x < 0:
        raise ValueError(f"{x:g} has no square root")
    return math.sqrt(x)


def _compute_exact_sqrt(x: Rational) -> Rational | None:
    root = Fraction(math.isqrt(abs(x.numerator)), math.isqrt(x.denominator))
    return root if root * root == x else None


def _to_count(x: float | Rational, maximum: int) -> int:
    if x != int(x) or x < 0:
        raise ValueError(f"{float(x):g} is not a count")
    if x > maximum:
        raise OverflowError
    return int(x)


def _compute_binomial(n: float | Rational, k: float | Rational) -> int:
    return math.comb(_to_count(n, MAX_EXPONENT), _to_count(k, MAX_EXPONENT))


def _compute_factorial(n: float | Rational) -> int:
    return math.factorial(_to_count(n, MAX_FACTORIAL_ARGUMENT))


def _build_exact_at_zero(value: int) -> Callable[[Rational], Rational | None]:
    """Return `compute_exact` for a function whose only rational point is `value`, at 0."""
    return lambda x: None if x else Fraction(value)


def count_bits(x: Rational) -> int:
    """Return the bit length of the numerator or the denominator of `x`, whichever is longer."""
    return max(x.numerator.bit_length(), x.denominator.bit_length())


# These pass their first operand on.
_IDENTITY = NumericOperation(lambda a: a, lambda a: a, lambda y, a: (1,))
OPERATIONS: Mapping[str, NumericOperation] = MappingProxyType(
    {
        "+": NumericOperation(_add_floats, operator.add, lambda y, a, b: (1, 1)),
        "-": NumericOperation(
            lambda a, b: _add_floats(a, -b), operator.sub, lambda y, a, b: (1, -1)
        ),
        "*": NumericOperation(_multiply_floats, operator.mul, lambda y, a, b: (b, a)),
        "/": NumericOperation(_divide_floats, _divide_exactly, lambda y, a, b: (1 / b, -y / b)),
        "^": NumericOperation(
            _compute_power, _compute_exact_power, lambda y, a, b: (b * y / a, y * math.log(abs(a)))
        ),
        "neg": NumericOperation(operator.neg, operator.neg, lambda y, a: (-1,)),
        "abs": NumericOperation(abs, abs, lambda y, a: (math.copysign(1, a),)),
        "log": NumericOperation(
            _compute_log, _compute_exact_log, lambda y, a, b: (1 / (a * math.log(b)), 0)
        ),
        "ln": NumericOperation(
            _compute_log, lambda a: Fraction(0) if a == 1 else None, lambda y, a: (1 / a,)
        ),
        "exp": NumericOperation(math.exp, lambda a: None if a else Fraction(1), lambda y, a: (y,)),
        "sqrt": NumericOperation(_compute_sqrt, _compute_exact_sqrt, lambda y, a: (0.5 / y,)),
        "choose": NumericOperation(_compute_binomial, _compute_binomial, lambda y, n, k: (0, 0)),
        "factorial": NumericOperation(_compute_factorial, _compute_factorial, lambda y, n: (0,)),
        "max": _IDENTITY,
        "min": _IDENTITY,
        "sin": NumericOperation(math.sin, _build_exact_at_zero(0), lambda y, a: (math.cos(a),)),
        "cos": NumericOperation(math.cos, _build_exact_at_zero(1), lambda y, a: (-math.sin(a),)),
        "tan": NumericOperation(math.tan, _build_exact_at_zero(0), lambda y, a: (1 + y * y,)),
        "atan": NumericOperation(
            math.atan, _build_exact_at_zero(0), lambda y, a: (1 / (1 + a * a),)
        ),
        "tanh": NumericOperation(math.tanh, _build_exact_at_zero(0), lambda y, a: (1 - y * y,)),
        "step": _IDENTITY,
    }
)
