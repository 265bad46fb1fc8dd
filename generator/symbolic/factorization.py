"""Whether an expression is written expanded or factored, and conversion between the two."""

from collections.abc import Mapping
from typing import NamedTuple

from drillbook.generator.symbolic.construction import split_sign
from drillbook.generator.symbolic.domains import Domain
from drillbook.generator.symbolic.tree import Expression, Operation
lazy from drillbook.generator.symbolic import algebra


class Factorization(NamedTuple):
    """`2x + 2` is a sum, `2(x + 1)` has a sum as a factor, `2x` neither and `2(x + 1) + y` both."""

    is_sum: bool
    has_sum_factor: bool


def classify_factorization(expression: Expression) -> Factorization:
    """Return the outer form of `expression`. Denominators and arguments are not examined."""
    is_sum = _is_sum(expression)
    terms = expression.operands if isinstance(expression, Operation) and is_sum else (expression,)
    return Factorization(is_sum, any(map(_has_sum_factor, terms)))


def _is_sum(expression: Expression) -> bool:
    return isinstance(expression, Operation) and expression.operator == "add"


def _has_sum_factor(term: Expression) -> bool:
    match term:
        case Operation("multiply" | "dot" | "hadamard" | "negate", factors):
            return any(_is_sum(factor) or _has_sum_factor(factor) for factor in factors)
        case Operation("power", (base, exponent)) if not split_sign(exponent)[0]:
            return _is_sum(base) or _has_sum_factor(base)
        case Operation("transpose", (operand,)):
            return _is_sum(operand) or _has_sum_factor(operand)
        case Operation("divide", (numerator, _)):
            return _has_sum_factor(numerator)
    return False


def convert_factorization(
    expression: Expression, target: Factorization, variables: Mapping[str, Domain]
) -> Expression | None:
    """Return an equivalent of `expression` in the form `target`, or None if none is found."""
    if classify_factorization(expression) == target:
        return expression
    if target.is_sum == target.has_sum_factor:
        return None
    try:
        results = algebra.run_algebra(
            "expand" if target.is_sum else "factor",
            expression,
            frozenset(variables.items()),
            "",
            (),
            algebra.MAX_FOLLOW_THROUGH_CALL_COUNT,
        )
    except ValueError:
        return None
    return results[0] if results and classify_factorization(results[0]) == target else None
