"""The immutable expression tree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction

type Expression = Number | Symbol | Operation


@dataclass(frozen=True, slots=True)
class Number:
    """A non-negative literal. `decimal_places` is 0 unless it was written as a decimal."""

    value: int | Fraction
    decimal_places: int = 0


@dataclass(frozen=True, slots=True)
class Symbol:
    """A variable, under its declared name."""

    name: str


@dataclass(frozen=True, slots=True)
class Operation:
    """An operator or function applied to `operands`. Constants have no operands.

    `add` and `multiply` take two or more operands, and `multiply` is the matrix product on arrays.
    """

    operator: str
    operands: tuple[Expression, ...] = ()


ZERO, ONE, TWO = Number(0), Number(1), Number(2)
EULER, PI, IDENTITY = Operation("e"), Operation("pi"), Operation("identity")


def apply_operator(operator: str, *operands: Expression) -> Expression:
    """Return the operation, or the only operand of a one-term sum or product."""
    if len(operands) == 1 and operator in ("add", "multiply"):
        return operands[0]
    return Operation(operator, operands)


def list_nodes(expression: Expression) -> list[Expression]:
    """Return every node of `expression`, breadth first."""
    nodes = [expression]
    for node in nodes:
        if isinstance(node, Operation):
            nodes += node.operands
    return nodes


def iter_symbol_names(expression: Expression) -> Iterator[str]:
    """Yield the name at each occurrence of a variable."""
    return (node.name for node in list_nodes(expression) if isinstance(node, Symbol))


def replace_leaves(
    expression: Expression, replace: Callable[[Number | Symbol], Expression]
) -> Expression:
    """Return `expression` with `replace` applied to each number and symbol, left to right."""
    if not isinstance(expression, Operation):
        return replace(expression)
    operands = tuple(replace_leaves(operand, replace) for operand in expression.operands)
    return Operation(expression.operator, operands)


def get_rational(expression: Expression) -> Fraction | None:
    """Return the value of a signed literal or a ratio of literals, else None."""
    match expression:
        case Number(value):
            return Fraction(value)
        case Operation("negate", (operand,)):
            inner = get_rational(operand)
            return None if inner is None else -inner
        case Operation("divide", (left, right)):
            numerator, denominator = get_rational(left), get_rational(right)
            return numerator / denominator if numerator is not None and denominator else None
    return None
