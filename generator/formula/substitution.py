"""The value of a formula at a point, as traced numbers with their working."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial
from typing import Any

from drillbook.generator.formula.symbolic_operations import check_size, to_symbolic_value
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.traced import (
    PI,
    TracedNumber,
    to_traced_number,
    trace_operation,
    wrap_step_result,
)
from drillbook.generator.formula.values import Value, list_values
from drillbook.generator.symbolic.arithmetic import Arithmetic
from drillbook.generator.symbolic.construction import rebuild_expression
from drillbook.generator.symbolic.domains import Domain
from drillbook.generator.symbolic.evaluation import compile_node
from drillbook.generator.symbolic.matrices import Matrix, ScaledIdentity, ShapeError, list_entries
from drillbook.generator.symbolic.tree import (
    Expression,
    Operation,
    Symbol,
    iter_symbol_names,
    list_nodes,
    replace_leaves,
)


class _TracedOperand:
    """A traced number under Python's operators, which the tree evaluator uses."""

    __slots__ = ("number",)

    def __init__(self, number: TracedNumber) -> None:
        self.number = number

    def __add__(self, other: Any) -> _TracedOperand:
        right = _convert_number(other).number
        if right.op == "neg":
            return _apply_op("-", self, right.args[0])
        return _apply_op("+", self, right)

    def __radd__(self, other: Any) -> _TracedOperand:
        return _apply_op("+", other, self) if other else self

    def __sub__(self, other: Any) -> _TracedOperand:
        return _apply_op("-", self, other)

    def __rsub__(self, other: Any) -> _TracedOperand:
        return _apply_op("-", other, self)

    def __mul__(self, other: Any) -> _TracedOperand:
        return _apply_op("*", self, other)

    def __rmul__(self, other: Any) -> _TracedOperand:
        return self if other == 1 else _apply_op("*", other, self)

    def __truediv__(self, other: Any) -> _TracedOperand:
        return _apply_op("/", self, other)

    def __rtruediv__(self, other: Any) -> _TracedOperand:
        return _apply_op("/", other, self)

    def __neg__(self) -> _TracedOperand:
        return _apply_op("neg", self)

    def __abs__(self) -> _TracedOperand:
        return _apply_op("abs", self)

    def __int__(self) -> int:
        return int(self.number.value)

    def __hash__(self) -> int:
        return hash(self.number)

    def __eq__(self, other: object) -> bool:
        return self.number == _convert_number(other).number

    def __lt__(self, other: Any) -> bool:
        return self.number.value < _convert_number(other).number.value

    def __gt__(self, other: Any) -> bool:
        return self.number.value > _convert_number(other).number.value

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __ge__(self, other: Any) -> bool:
        return not self < other


def _convert_number(value: Any) -> _TracedOperand:
    if isinstance(value, _TracedOperand):
        return value
    if isinstance(value, Fraction):
        is_integer = value.is_integer()
        return _TracedOperand(
            to_traced_number(int(value))
            if is_integer
            else TracedNumber(float(value), value, prefers_decimal=True)
        )
    return _TracedOperand(to_traced_number(value))


def _apply_op(op: str, *operands: Any) -> _TracedOperand:
    return _TracedOperand(trace_operation(op, tuple(_convert_number(x).number for x in operands)))


@cache
def _get_traced_arithmetic() -> Arithmetic:
    same_names = ("ln", "exp", "sqrt", "abs", "factorial", "sin", "cos", "tan", "atan", "tanh")
    ops = {name: name for name in same_names} | {
        "power": "^",
        "polynomial_power": "^",
        "binomial": "choose",
        "hadamard": "*",
    }
    functions: dict[str, Callable[..., Any]] = {
        "e": partial(_apply_op, "exp", 1),
        "pi": lambda: _TracedOperand(PI),
        "sigmoid": lambda x: 1 / (1 + _apply_op("exp", -x)),
        "sinh": lambda x: (_apply_op("exp", x) - _apply_op("exp", -x)) / 2,
        "cosh": lambda x: (_apply_op("exp", x) + _apply_op("exp", -x)) / 2,
        "sech": lambda x: 2 / (_apply_op("exp", x) + _apply_op("exp", -x)),
        "sec": lambda x: 1 / _apply_op("cos", x),
        "csc": lambda x: 1 / _apply_op("sin", x),
        "cot": lambda x: 1 / _apply_op("tan", x),
        "sign": lambda x: _convert_number((x > 0) - (x < 0)),
        "step": lambda x: _convert_number(int(x > 0)),
        "max": max,
        "min": min,
    }
    return Arithmetic(
        _convert_number, functions | {name: partial(_apply_op, op) for name, op in ops.items()}
    )


def substitute_variables(formula: SymbolicValue, values: Mapping[str, Value]) -> Value:
    """Return `formula` with `values` for its variables: numbers if none is left, else a formula.

    A vector's or a matrix's value is a list, and so is such a result.
    """
    names = set(iter_symbol_names(formula.expression))
    values = {name: value for name, value in values.items() if name in names}
    if names <= values.keys() and not any(isinstance(x, SymbolicValue) for x in values.values()):
        return _evaluate_at_point(formula, values)
    replacements = {name: to_symbolic_value(value) for name, value in values.items()}

    leaves: dict[Expression, Expression] = {
        Symbol(name): value.expression for name, value in replacements.items()
    }
    replaced = replace_leaves(formula.expression, lambda leaf: leaves.get(leaf, leaf))
    expression = rebuild_expression(check_size(replaced))
    variables = formula.variables.union(*(value.variables for value in replacements.values()))
    return SymbolicValue(expression, variables)


def _evaluate_at_point(formula: SymbolicValue, values: Mapping[str, Value]) -> Value:
    domains = dict(formula.variables)
    point = {name: _convert_argument(name, domains[name], value) for name, value in values.items()}
    has_arrays = any(domains[name].shape for name in point) or any(
        isinstance(node, Operation) and node.operator == "identity"
        for node in list_nodes(formula.expression)
    )
    try:
        result = compile_node(formula.expression, _get_traced_arithmetic(), has_arrays)(point)
    except KeyError as error:
        raise ValueError(f"the function {error} cannot be evaluated in a step") from None
    except ShapeError:
        raise ValueError("the shapes of the arrays do not conform") from None
    if isinstance(result, ScaledIdentity):
        raise ValueError("the identity matrix has no size here")
    value: Value
    if not isinstance(result, Matrix):
        value = _convert_number(result).number
    elif 1 in result.shape:
        value = [_convert_number(entry).number for entry in list_entries(result)]
    else:
        value = [[_convert_number(entry).number for entry in row] for row in result.rows]
    # Products of matrices, written out entry by entry, would fill a page.
    has_matrix = any(domains[name].shape and 1 not in (domains[name].shape or ()) for name in point)
    return wrap_step_result(value) if has_matrix else value


def _convert_argument(name: str, domain: Domain, value: Value) -> Any:
    if not domain.shape:
        return _convert_number(value)
    row_count, column_count = domain.shape
    rows = [[row] if column_count == 1 else list_values(row) for row in list_values(value)]
    if len(rows) != row_count or any(len(row) != column_count for row in rows):
        raise ValueError(f"the value of {name} must have the shape {row_count}×{column_count}")
    return Matrix([list(map(_convert_number, row)) for row in rows])
