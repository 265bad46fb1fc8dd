"""The formula language's operators and functions on values that contain variables."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any

from drillbook.generator.formula.context import EvaluationBudgetError, EvaluationContext
from drillbook.generator.formula.number_format import is_short_decimal
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.traced import (
    TracedNumber,
    apply_operation,
    describe_value,
    to_traced_number,
)
from drillbook.generator.formula.values import Value
from drillbook.generator.symbolic.construction import build_negation, build_number, build_operation
from drillbook.generator.symbolic.domains import Domain
from drillbook.generator.symbolic.tree import (
    IDENTITY,
    PI,
    ZERO,
    Expression,
    Operation,
    Symbol,
    list_nodes,
)

type _Application = Callable[[EvaluationContext, list[Value]], Value]

MAX_NODE_COUNT = 400
MAX_LITERAL_BITS = 400
SCALAR_SHAPE = (1, 1)
_OPERATORS = {
    "+": "add", "*": "multiply", "/": "divide", "^": "power", "neg": "negate", "choose": "binomial",
}  # fmt: skip
_ARRAY_FUNCTIONS = ("transpose", "inverse", "det", "trace", "norm", "sum")
_REDUCTIONS = ("det", "trace", "norm", "norm1", "sum")


def build_symbols(variables: Mapping[str, Domain]) -> dict[str, Value]:
    """Return the value of each variable, of Euler's number `e` and of the identity matrix `I`."""
    symbols: dict[str, Value] = {"e": apply_operation(True, "exp", 1)}
    if any(domain.shape for domain in variables.values()):
        symbols["I"] = SymbolicValue(IDENTITY)
    return symbols | {
        name: SymbolicValue(Symbol(name), frozenset({(name, domain)}))
        for name, domain in variables.items()
    }


def to_symbolic_value(value: object) -> SymbolicValue:
    """Return a formula or a number as a formula, exactly. Raises `TypeError` for other values."""
    if isinstance(value, SymbolicValue):
        return value
    if identity := _convert_scaled_identity(value):
        return identity
    if isinstance(value, bool) or not isinstance(value, int | float | TracedNumber):
        raise TypeError(f"expected a number or a formula, got {describe_value(value)}")
    return SymbolicValue(_convert_number(to_traced_number(value)))


def _convert_scaled_identity(value: object) -> SymbolicValue | None:
    """Return `c * I` if `value` is the list `c * identity(n)`, and otherwise None."""
    if not isinstance(value, list) or not value:
        return None
    if any(type(row) is not list or len(row) != len(value) for row in value):
        return None
    try:
        rows = [list(map(to_symbolic_value, row)) for row in value]
    except TypeError:
        return None
    scale = rows[0][0]
    if any(
        entry.expression != (scale.expression if i == j else ZERO)
        for i, row in enumerate(rows)
        for j, entry in enumerate(row)
    ):
        return None
    return SymbolicValue(build_operation("multiply", scale.expression, IDENTITY), scale.variables)


def is_identity_operation(operands: Sequence[object]) -> bool:
    """Return whether `operands` are a vector or matrix formula and a multiple of `identity(n)`."""
    return any(
        isinstance(x, SymbolicValue)
        and (
            infer_shape(x.expression, dict(x.variables)) != SCALAR_SHAPE
            or IDENTITY in list_nodes(x.expression)
        )
        for x in operands
    ) and any(map(_convert_scaled_identity, operands))


def _check_identity_size(
    op: str, operands: Sequence[object], shapes: Sequence[tuple[int, int]]
) -> None:
    """Raise `ValueError` unless each `identity(n)` in `operands` conforms. `I` has no size."""
    for index, operand in enumerate(operands):
        if not isinstance(operand, list):
            continue
        if op not in ("+", "-", "@"):
            raise ValueError(f"{op} cannot combine identity() and a formula; use +, - or @")
        size, shape = len(operand), shapes[1 - index]
        # A vector on the left of @ is a row.
        inner_size = shape[1] if index and shape[1] > 1 else shape[0]
        is_conforming = inner_size == size if op == "@" else shape == (size, size)
        if shape != SCALAR_SHAPE and not is_conforming:
            raise ValueError(
                f"{op} cannot combine identity({size}) and a {_format_shape(shape)} array"
            )


def _convert_number(number: TracedNumber) -> Expression:
    if number.fraction is not None:
        is_decimal = number.prefers_decimal and (not number.args or is_short_decimal(number))
        return build_number(number.fraction, prefers_decimal=is_decimal)
    if number.op == "pi":
        return PI
    return _build_expression(number.op, [_convert_number(arg) for arg in number.args])


def _build_expression(op: str, operands: Sequence[Expression]) -> Expression:
    match op, operands:
        case "step", [operand]:
            return operand
        case "-", [left, right]:
            expression = build_operation("add", left, build_negation(right))
        case "log", [argument, base]:
            expression = build_operation(
                "divide", *(Operation("ln", (x,)) for x in (argument, base))
            )
        case _:
            expression = build_operation(_OPERATORS.get(op, op), *operands)
    return check_size(expression)


def check_size(expression: Expression) -> Expression:
    """Return `expression`, or raise `EvaluationBudgetError` if no student could write it out."""
    nodes = list_nodes(expression)
    if len(nodes) > MAX_NODE_COUNT or any(
        max(node.value.as_integer_ratio()).bit_length() > MAX_LITERAL_BITS
        for node in nodes
        if not isinstance(node, Operation | Symbol)
    ):
        raise EvaluationBudgetError
    return expression


def apply_symbolic_operation(op: str, *operands: object) -> SymbolicValue:
    """Return the operator or function `op` applied to formulas and numbers.

    As for lists of numbers, `*` multiplies two arrays entry by entry, and `@` is their product.
    """
    values = list(map(to_symbolic_value, operands))
    variables = frozenset().union(*(value.variables for value in values))
    domains = dict(variables)
    expressions = [value.expression for value in values]
    shapes = [infer_shape(expression, domains) for expression in expressions]
    _check_identity_size(op, operands, shapes)
    if op == "*" and SCALAR_SHAPE not in shapes:
        op = "hadamard"
    elif op == "@":
        if shapes[0] == shapes[1] != SCALAR_SHAPE and shapes[0][1] == 1:
            expressions[0] = build_operation("transpose", expressions[0])
        op = "*"
    expression = _build_expression(op, expressions)
    infer_shape(expression, domains)
    return SymbolicValue(expression, variables)


def infer_shape(expression: Expression, variables: Mapping[str, Domain]) -> tuple[int, int]:
    """Return the rows and columns of `expression`, or raise `ValueError` if it has none."""
    if isinstance(expression, Symbol):
        return variables[expression.name].shape or SCALAR_SHAPE
    if not isinstance(expression, Operation):
        return SCALAR_SHAPE
    operator = expression.operator
    shapes = [infer_shape(operand, variables) for operand in expression.operands]
    arrays = [shape for shape in shapes if shape != SCALAR_SHAPE]
    if not arrays or operator in _REDUCTIONS:
        return SCALAR_SHAPE
    if operator == "transpose":
        return arrays[0][1], arrays[0][0]
    if operator == "dot" and len(arrays) == 2 and arrays[0] == arrays[1] and arrays[0][1] == 1:
        return SCALAR_SHAPE
    if operator in ("multiply", "dot"):
        return _infer_product_shape(arrays)
    if operator in ("inverse", "power") and arrays[0][0] != arrays[0][1]:
        raise ValueError(f"a {_format_shape(arrays[0])} array has no {operator}; it must be square")
    if len(set(arrays)) > 1:
        raise ValueError(f"the shapes {' and '.join(map(_format_shape, arrays))} differ")
    return arrays[0]


def _infer_product_shape(shapes: list[tuple[int, int]]) -> tuple[int, int]:
    """A row times a column is a scalar factor, so the shapes on its two sides meet."""
    stack: list[tuple[int, int]] = []
    for shape in shapes:
        while stack and shape != SCALAR_SHAPE and stack[-1][1] == shape[0]:
            shape = stack.pop()[0], shape[1]
        stack += [shape] * (shape != SCALAR_SHAPE)
    if len(stack) > 1:
        left, right = map(_format_shape, stack[:2])
        raise ValueError(f"a {left} array cannot multiply a {right} array")
    return stack[0] if stack else SCALAR_SHAPE


def _format_shape(shape: tuple[int, int]) -> str:
    return f"{shape[0]}×{shape[1]}"


def build_overload(name: str, apply_numeric: _Application) -> _Application:
    """Return `apply_numeric`, extended to formulas if `name` has a symbolic counterpart.

    The other functions of numbers reach formulas through `apply_operation`.
    """

    def apply_overload(context: EvaluationContext, arguments: list[Value]) -> Value:
        operands: Any = arguments
        if name in ("max", "min") and len(arguments) == 1 and type(arguments[0]) is list:
            operands = arguments[0]
        if not any(isinstance(operand, SymbolicValue) for operand in operands):
            return apply_numeric(context, arguments)
        if name in _ARRAY_FUNCTIONS:
            return apply_symbolic_operation(name, *operands)
        op = "@" if name == "dot" else name
        result: Value = reduce(lambda a, b: apply_symbolic_operation(op, a, b), operands)
        return result

    is_overloaded = name in (*_ARRAY_FUNCTIONS, "@", "dot", "max", "min")
    return apply_overload if is_overloaded else apply_numeric
