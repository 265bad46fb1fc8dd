"""Numeric evaluation of an expression tree."""

import operator
from collections.abc import Callable, Mapping
from functools import partial, reduce

from drillbook.generator.symbolic import matrices
from drillbook.generator.symbolic.arithmetic import FLOAT_DIGITS, Arithmetic, get_arithmetic
from drillbook.generator.symbolic.matrices import ARRAY_TYPES, Matrix, ShapeError, Value
from drillbook.generator.symbolic.tree import (
    EULER,
    Expression,
    Number,
    Operation,
    Symbol,
    get_rational,
    iter_symbol_names,
)

type Evaluator = Callable[[Mapping[str, Value]], Value]

_SCALAR_OPERATORS: dict[str, Callable[..., Value]] = {
    "add": operator.add,
    "negate": operator.neg,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "dot": operator.mul,
}
_ARRAY_OPERATORS: dict[str, Callable[..., Value]] = {
    "add": matrices.add_values,
    "negate": operator.neg,
    "divide": matrices.divide_values,
    "dot": matrices.compute_dot,
    "transpose": matrices.transpose_value,
    "inverse": matrices.invert_value,
    "det": matrices.compute_determinant,
    "trace": matrices.compute_trace,
    "identity": lambda: matrices.ScaledIdentity(1),
    "sum": lambda value: sum(matrices.list_entries(value)),
    "norm1": lambda value: sum(map(abs, matrices.list_entries(value))),
}


def evaluate_expression(
    expression: Expression, point: Mapping[str, Value], digits: int = 50
) -> Value:
    """Return the value at `point`, whose values are Python numbers or `Matrix` objects.

    Raises `ShapeError`, `ValueError` or `ArithmeticError` if there is no real value.
    """
    evaluator = compile_expression(expression, digits, has_arrays=True)
    return evaluator(convert_point(point, digits))


def convert_point(point: Mapping[str, Value], digits: int) -> dict[str, Value]:
    """Return `point` in the number type that has `digits` digits."""
    convert = get_arithmetic(digits).convert
    return {
        name: value.map_entries(convert) if isinstance(value, Matrix) else convert(value)
        for name, value in point.items()
    }


def compile_expression(
    expression: Expression, digits: int = FLOAT_DIGITS, *, has_arrays: bool
) -> Evaluator:
    """Return a closure that evaluates `expression` at a point from `convert_point`."""
    return compile_node(expression, get_arithmetic(digits), has_arrays)


def compile_node(node: Expression, arithmetic: Arithmetic, has_arrays: bool) -> Evaluator:
    """Return a closure that evaluates `node` in the number type of `arithmetic`."""
    if isinstance(node, Symbol):
        return operator.itemgetter(node.name)
    if isinstance(node, Number):
        constant = arithmetic.convert(node.value)
        return lambda _: constant
    if node.operator == "power" and node.operands[0] == EULER:
        node = Operation("exp", node.operands[1:])
    function = _select_function(node, arithmetic, has_arrays)
    operands = [compile_node(operand, arithmetic, has_arrays) for operand in node.operands]
    if len(operands) == 1:
        (only,) = operands
        return lambda point: function(only(point))
    if len(operands) == 2:
        left, right = operands
        return lambda point: function(left(point), right(point))
    if node.operator == "add" or (node.operator == "multiply" and not has_arrays):
        return lambda point: reduce(function, [operand(point) for operand in operands])
    return lambda point: function(*[operand(point) for operand in operands])


def _select_function(
    node: Operation, arithmetic: Arithmetic, has_arrays: bool
) -> Callable[..., Value]:
    name, functions = node.operator, arithmetic.functions
    if not has_arrays and name in _SCALAR_OPERATORS:
        return _SCALAR_OPERATORS[name]
    if name in _ARRAY_OPERATORS:
        return _ARRAY_OPERATORS[name]
    if name == "multiply":
        return _multiply_chain
    if name == "norm":
        return lambda value: functions["sqrt"](sum(x * x for x in matrices.list_entries(value)))
    if name == "power":
        power = _select_power(node, arithmetic)
        return partial(_compute_array_power, power) if has_arrays else power
    return partial(matrices.map_entrywise, functions[name]) if has_arrays else functions[name]


def _select_power(node: Operation, arithmetic: Arithmetic) -> Callable[..., Value]:
    base, exponent = node.operands
    rational, power = get_rational(exponent), arithmetic.functions["power"]
    if rational is None or rational.denominator % 2 == 0:
        return power
    if rational.denominator == 1:
        return arithmetic.functions["polynomial_power"] if any(iter_symbol_names(base)) else power
    # An odd root of a negative number is real.
    sign = -1 if rational.numerator % 2 else 1
    return lambda x, n: sign * power(-x, n) if x < 0 else power(x, n)


def _compute_array_power(power: Callable[..., Value], base: Value, exponent: Value) -> Value:
    if isinstance(base, ARRAY_TYPES):
        return matrices.compute_matrix_power(base, exponent)
    return matrices.map_entrywise(power, base, exponent)


def _multiply_chain(*factors: Value) -> Value:
    try:
        return reduce(matrices.multiply_values, factors)
    except ShapeError as error:
        # In `X w^T x` the last two factors form a scalar.
        try:
            return reduce(lambda right, left: matrices.multiply_values(left, right), factors[::-1])
        except ShapeError:
            raise error from None
