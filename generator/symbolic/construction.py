"""Constructors that keep a formula's form but remove what nobody writes: `1*x`, `x + -3`."""

from collections.abc import Iterable
from fractions import Fraction
from math import prod

from drillbook.generator.symbolic.tree import (
    EULER,
    ONE,
    ZERO,
    Expression,
    Number,
    Operation,
    apply_operator,
    get_rational,
    list_nodes,
)

MAX_DECIMAL_PLACES = 12
_MAX_FOLDED_EXPONENT = 12
_MAX_FOLDED_BASE = 10**12


def build_number(value: Fraction | int, *, prefers_decimal: bool = False) -> Expression:
    """Return a signed literal: a decimal if that is preferred and exact, or else a ratio."""
    magnitude = abs(Fraction(value))
    numerator, denominator = magnitude.as_integer_ratio()
    places = next((n for n in range(MAX_DECIMAL_PLACES + 1) if 10**n % denominator == 0), None)
    size: Expression
    if denominator == 1:
        size = Number(numerator)
    elif prefers_decimal and places:
        size = Number(magnitude, places)
    else:
        size = Operation("divide", (Number(numerator), Number(denominator)))
    return build_negation(size) if value < 0 else size


def has_decimal(*expressions: Expression) -> bool:
    """Return whether any of `expressions` has a literal written with a decimal point."""
    nodes = (node for expression in expressions for node in list_nodes(expression))
    return any(isinstance(node, Number) and node.decimal_places for node in nodes)


def split_sign(expression: Expression) -> tuple[bool, Expression]:
    """Return whether `expression` is a negation, and the expression without that sign."""
    if isinstance(expression, Operation) and expression.operator == "negate":
        return True, expression.operands[0]
    return False, expression


def build_negation(expression: Expression) -> Expression:
    is_negative, size = split_sign(expression)
    return size if is_negative or size == ZERO else Operation("negate", (size,))


def flatten_operands(operator: str, operands: Iterable[Expression]) -> list[Expression]:
    """Return `operands`, with each that applies `operator` replaced by its own operands."""
    return [
        inner
        for operand in operands
        for inner in (
            operand.operands
            if isinstance(operand, Operation) and operand.operator == operator
            else (operand,)
        )
    ]


def build_sum(*operands: Expression) -> Expression:
    """Return the sum, with its literal terms added up where the first one stands."""
    terms = flatten_operands("add", operands)
    literals = [term for term in terms if get_rational(term) is not None]
    if len(literals) > 1:
        total = sum(get_rational(literal) or 0 for literal in literals)
        index = terms.index(literals[0])
        terms = [term for term in terms if get_rational(term) is None]
        terms.insert(index, build_number(total, prefers_decimal=has_decimal(*literals)))
    return apply_operator("add", *[term for term in terms if term != ZERO] or [ZERO])


def build_product(*operands: Expression) -> Expression:
    """Return the product, with its sign and one literal coefficient in front."""
    signs, sizes = zip(*map(split_sign, operands), strict=True)
    factors = flatten_operands("multiply", sizes)
    literals = [factor for factor in factors if get_rational(factor) is not None]
    coefficient = Fraction(prod(get_rational(literal) or 0 for literal in literals))
    if not coefficient:
        return ZERO
    factors = [factor for factor in factors if get_rational(factor) is None]
    if abs(coefficient) != 1 or not factors:
        factors.insert(0, build_number(abs(coefficient), prefers_decimal=has_decimal(*literals)))
    product = apply_operator("multiply", *factors)
    return build_negation(product) if (sum(signs) + (coefficient < 0)) % 2 else product


def build_quotient(left: Expression, right: Expression) -> Expression:
    """Return the quotient with its sign in front. Raises `ZeroDivisionError` for a literal 0."""
    dividend, divisor = get_rational(left), get_rational(right)
    if divisor == 0:
        raise ZeroDivisionError
    if dividend is not None and divisor is not None:
        return build_number(dividend / divisor, prefers_decimal=has_decimal(left, right))
    (is_left_negative, left), (is_right_negative, right) = split_sign(left), split_sign(right)
    quotient = left if right == ONE or left == ZERO else Operation("divide", (left, right))
    return build_negation(quotient) if is_left_negative != is_right_negative else quotient


def build_power(base: Expression, exponent: Expression) -> Expression:
    if exponent == ONE:
        return base
    if exponent == ZERO or base == ONE:
        return ONE
    value = get_rational(base)
    if (
        value is not None
        and max(map(abs, value.as_integer_ratio())) <= _MAX_FOLDED_BASE
        and isinstance(exponent, Number)
        and exponent.value in range(_MAX_FOLDED_EXPONENT + 1)
    ):
        return build_number(value ** int(exponent.value), prefers_decimal=has_decimal(base))
    return Operation("exp", (exponent,)) if base == EULER else Operation("power", (base, exponent))


def build_operation(operator: str, *operands: Expression) -> Expression:
    """Return `operator` applied to `operands`, through its constructor if it has one."""
    match operator, operands:
        case "add", _:
            return build_sum(*operands)
        case "multiply", _:
            return build_product(*operands)
        case "negate", (operand,):
            return build_negation(operand)
        case "divide", (left, right):
            return build_quotient(left, right)
        case "power", (base, exponent):
            return build_power(base, exponent)
        case "exp", (Number(1),):
            return EULER
        case "transpose", (Operation("transpose", (operand,)),):
            return operand
    return Operation(operator, operands)


def rebuild_expression(expression: Expression) -> Expression:
    """Return `expression` with every operation passed through `build_operation`."""
    if not isinstance(expression, Operation):
        return expression
    return build_operation(expression.operator, *map(rebuild_expression, expression.operands))


def convert_to_decimals(expression: Expression) -> Expression:
    """Return `expression` with each coefficient that is a short decimal written as one."""
    if not isinstance(expression, Operation):
        return expression
    operands = tuple(map(convert_to_decimals, expression.operands))
    if expression.operator == "divide" and isinstance(operands[1], Number):
        reciprocal = build_number(1 / Fraction(operands[1].value), prefers_decimal=True)
        if isinstance(reciprocal, Number):
            return build_product(reciprocal, operands[0])
    return build_operation(expression.operator, *operands)


def compute_form(expression: Expression) -> str:
    """Return a text that is equal for expressions that differ only in order and notation.

    `1 + 2x` and `x*2 + 1` have one form; `2(x + 1)` and `2x + 2` have two.
    """
    return _format_form(rebuild_expression(expression))


def _format_form(expression: Expression) -> str:
    if not isinstance(expression, Operation):
        return str(expression.value if isinstance(expression, Number) else expression.name)
    if expression.operator in ("multiply", "dot", "divide", "negate"):
        factors: list[str] = []
        coefficient = _collect_factors(expression, factors, is_divisor=False)
        return f"{coefficient}*({','.join(sorted(factors))})" if factors else str(coefficient)
    operands = list(map(_format_form, expression.operands))
    ordered = sorted(operands) if expression.operator in ("add", "max", "min") else operands
    return f"{expression.operator}({','.join(ordered)})"


def _collect_factors(expression: Expression, factors: list[str], *, is_divisor: bool) -> Fraction:
    """Append the form of each non-literal factor to `factors`, and return the coefficient."""
    match expression:
        case Number(value):
            return Fraction(value)
        case Operation("negate", (operand,)):
            return -_collect_factors(operand, factors, is_divisor=is_divisor)
        case Operation("multiply" | "dot", operands):
            parts = (_collect_factors(x, factors, is_divisor=is_divisor) for x in operands)
            return Fraction(prod(parts))
        case Operation("divide", (left, right)):
            dividend = _collect_factors(left, factors, is_divisor=is_divisor)
            return dividend / _collect_factors(right, factors, is_divisor=not is_divisor)
    factors.append("/" * is_divisor + _format_form(expression))
    return Fraction(1)
