"""Real scalar functions in floating point and in high precision.

A function raises `ValueError` or `ZeroDivisionError` where it has no real value, and
`OverflowError` where its result is too large or too small for the precision to be trusted.
"""

import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

lazy import mpmath

from drillbook.generator.symbolic.matrices import Value

FLOAT_DIGITS = 15
_MAX_ARGUMENT = 1e12


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """A number type: its conversion from exact values, and its functions by operator name."""

    convert: Callable[[float | Fraction], Value]
    functions: Mapping[str, Callable[..., Value]]


@cache
def get_arithmetic(digits: int) -> Arithmetic:
    """Return floats for `FLOAT_DIGITS`, else a private mpmath context with `digits` digits."""
    if digits == FLOAT_DIGITS:
        return Arithmetic(float, _build_functions(math, float, max_logarithm=18))
    context = mpmath.MPContext()
    context.dps = digits

    def convert_number(value: float | Fraction) -> Value:
        if isinstance(value, Fraction):
            return context.mpf(value.numerator) / value.denominator
        return context.mpf(value)

    return Arithmetic(convert_number, _build_functions(context, convert_number, max_logarithm=130))


def _build_functions(
    library: Any, convert: Callable[[Any], Value], max_logarithm: float
) -> dict[str, Callable[..., Value]]:
    """Bound exponentials by `max_logarithm`, so that no term is absorbed in a sum unnoticed."""

    def require_real(value: Value) -> Value:
        if type(value) is not number_type or not library.isfinite(value):
            raise ValueError("no real value")
        return value

    def build_bounded_function(name: str, limit: float = math.inf) -> Callable[[Value], Value]:
        function = getattr(library, name)

        def compute_value(x: Value) -> Value:
            if abs(x) > limit:
                raise OverflowError(name)
            return require_real(function(x))

        return compute_value

    def compute_power(base: Value, exponent: Value, limit: float = max_logarithm) -> Value:
        if base:
            logarithm = math.log(abs(base)) if library is math else library.mag(base) * 0.7
            if abs(exponent * logarithm) > limit or abs(exponent) > _MAX_ARGUMENT:
                raise OverflowError("power")
        return require_real(base**exponent)

    def compute_sign(x: Value) -> Value:
        return convert((x > 0) - (x < 0))

    def compute_binomial(n: Value, k: Value) -> Value:
        if k == int(k) and n == int(n) and n >= 0 and not 0 <= k <= n:
            return convert(0)
        return gamma(n + 1) / (gamma(k + 1) * gamma(n - k + 1))

    number_type = type(convert(0))
    exp, sinh, cosh, tanh = (
        build_bounded_function(f, max_logarithm) for f in ("exp", "sinh", "cosh", "tanh")
    )
    sin, cos, tan = (build_bounded_function(name, _MAX_ARGUMENT) for name in ("sin", "cos", "tan"))
    gamma = build_bounded_function("gamma", 2000)
    floor, ceil = _wrap_rounding(library.floor, convert), _wrap_rounding(library.ceil, convert)
    unbounded = ("sqrt", "asin", "acos", "atan", "asinh", "acosh", "atanh")
    polynomial_limit = max_logarithm if library is math else _MAX_ARGUMENT
    return {name: build_bounded_function(name) for name in unbounded} | {
        "e": lambda: +library.e,
        "pi": lambda: +library.pi,
        "power": compute_power,
        "polynomial_power": lambda base, n: compute_power(base, n, polynomial_limit),
        "ln": build_bounded_function("log"),
        "exp": exp,
        "sigmoid": lambda x: 1 / (1 + exp(-x)),
        "sin": sin,
        "cos": cos,
        "tan": tan,
        "sec": lambda x: 1 / cos(x),
        "csc": lambda x: 1 / sin(x),
        "cot": lambda x: 1 / tan(x),
        "sinh": sinh,
        "cosh": cosh,
        "tanh": tanh,
        "sech": lambda x: 1 / cosh(x),
        "csch": lambda x: 1 / sinh(x),
        "coth": lambda x: 1 / tanh(x),
        "abs": abs,
        "sign": compute_sign,
        "step": lambda x: convert(int(x > 0)),
        "floor": floor,
        "ceil": ceil,
        "max": max,
        "min": min,
        "factorial": lambda x: gamma(x + 1),
        "binomial": compute_binomial,
        "hadamard": operator.mul,
    }


def _wrap_rounding(
    function: Callable[[Value], Value], convert: Callable[[Any], Value]
) -> Callable[[Value], Value]:
    """Return `function` with a bounded argument and a result of the arithmetic's number type."""

    def compute_value(x: Value) -> Value:
        if abs(x) > _MAX_ARGUMENT:
            raise OverflowError("rounding")
        return convert(function(x))

    return compute_value
