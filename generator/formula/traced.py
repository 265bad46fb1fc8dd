"""Exact numbers that record the expression graph that produced them.

One graph yields the exact answer, the printed working and the rounding error bound.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, Self

from msgspec import Struct, field, structs

from drillbook.generator.formula.arithmetic import MAX_FRACTION_BITS, OPERATIONS, Rational
from drillbook.generator.formula.symbolic_value import SymbolicValue
lazy from drillbook.generator.formula import symbolic_operations

MAX_RECOVERED_DENOMINATOR = 10**6
BITS_PER_COST_UNIT = 64
NATIVE_NUMBER_TYPES = frozenset({int, float})
_TYPE_DESCRIPTIONS = {
    "list": "a list",
    "Table": "a table",
    "SymbolicValue": "a formula",
    "MarkdownValue": "the result of prose()",
    "TexValue": "maths",
    "TableValue": "the result of grid()",
    "Series": "a plot's series",
    "Diagram": "a diagram",
    "Plot": "a plot",
    "Tree": "a tree diagram",
}
_ABSENT = sentinel("_ABSENT")


# An immutable graph has no cycles, so the garbage collector need not visit its nodes.
class TracedNumber(Struct, frozen=True, eq=False, gc=False):
    """A number, with the operation `op` and the operands `args` that produced it.

    `value` is an int only for a count. `fraction` is None for an irrational. `prefers_decimal`
    is set if any input was a decimal. `input_error` bounds the error of an input that a student
    has already rounded. The op "step" marks a step's result, which later working prints as one
    number. The ops "max" and "min" have the selected candidate as their first operand, followed by
    all candidates. `min_decimal_places` pads the displayed number with zeros. `extra_cost` is the
    work that `op` took beyond the usual, because its fraction is long.

    Numbers compare and hash by `value`. `node_id` identifies a node of the graph, more cheaply than
    `id()`, which runs audit hooks. `copy.replace` gives the copy its own.
    """

    value: float
    fraction: Rational | None
    op: str = "number"
    args: tuple[TracedNumber, ...] = ()
    prefers_decimal: bool = False
    input_error: float = 0.0
    min_decimal_places: int = 0
    extra_cost: int = 0
    node_id: object = field(default_factory=object)

    def __replace__(self, **changes: Any) -> Self:
        return structs.replace(self, **changes, node_id=object())

    def __hash__(self) -> int:
        return hash(self.value)

    def __eq__(self, other: object) -> bool:
        return self.value == (other.value if isinstance(other, TracedNumber) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __bool__(self) -> bool:
        return bool(self.fraction or self.value)

    def __repr__(self) -> str:
        return repr(self.value)


PI = TracedNumber(math.pi, None, "pi")


def to_traced_number(number: object) -> TracedNumber:
    """Return `number` as a TracedNumber, or raise TypeError if it is not a number."""
    if type(number) is TracedNumber:
        return number
    if not isinstance(number, (int, float)):
        raise TypeError(f"expected a number, got {describe_value(number)}")
    return _create_leaf(number)


@lru_cache(maxsize=4096, typed=True)
def _create_leaf(number: float) -> TracedNumber:
    """Return a leaf with the short decimal or simple fraction that `number` approximates."""
    if isinstance(number, int):
        return TracedNumber(int(number), int(number))
    decimal = Fraction(f"{number:.12g}")
    if not math.isclose(decimal, number, rel_tol=1e-15):
        fraction = Fraction(number).limit_denominator(MAX_RECOVERED_DENOMINATOR)
        if math.isclose(fraction, number, rel_tol=1e-15):
            return TracedNumber(number, fraction)
        decimal = Fraction(repr(number))
    return TracedNumber(float(decimal), decimal, prefers_decimal=decimal.denominator > 1)


def trace_operation(op: str, args: tuple[TracedNumber, ...]) -> TracedNumber:
    """Return the result of `op` on one or two `args`, with a fraction if it is rational."""
    first, last = args[0], args[-1]
    is_binary, operation = len(args) == 2, OPERATIONS[op]
    prefers_decimal = first.prefers_decimal or last.prefers_decimal
    a, b, fraction, extra_cost = first.fraction, last.fraction, None, 0
    if a is not None and b is not None:
        fraction = operation.compute_exact(a, b) if is_binary else operation.compute_exact(a)
    elif (op == "*" and 0 in (a, b)) or (op == "/" and a == 0 and last.value):
        fraction = Fraction(0)
    if fraction is not None:
        numerator, denominator = fraction.as_integer_ratio()
        bit_count = (abs(numerator) | denominator).bit_length()
        extra_cost = bit_count // BITS_PER_COST_UNIT
        if bit_count <= MAX_FRACTION_BITS:
            quotient = numerator / denominator  # Raises OverflowError for a huge integer too.
            value = numerator if type(fraction) is int else quotient
            return TracedNumber(value, fraction, op, args, prefers_decimal, 0.0, 0, extra_cost)
    operands = (first.value, last.value) if is_binary else (first.value,)
    value = operation.compute_float(*operands)
    return TracedNumber(value, None, op, args, prefers_decimal, 0.0, 0, extra_cost)


def apply_operation(
    exact: bool, op: str, a: object, b: object = _ABSENT
) -> TracedNumber | float | SymbolicValue:
    """Return `op` applied to `a`, or to `a` and `b`: traced if `exact`, and otherwise a float.

    If an operand contains a variable, so does the result, which is a `SymbolicValue`.
    """
    try:
        if b is _ABSENT:
            if exact:
                return trace_operation(op, (to_traced_number(a),))
            operand = a if type(a) in NATIVE_NUMBER_TYPES else to_traced_number(a).value
            return OPERATIONS[op].compute_float(operand)
        if exact:
            return trace_operation(op, (to_traced_number(a), to_traced_number(b)))
        if type(a) in NATIVE_NUMBER_TYPES and type(b) in NATIVE_NUMBER_TYPES:
            return OPERATIONS[op].compute_float(a, b)
        return OPERATIONS[op].compute_float(to_traced_number(a).value, to_traced_number(b).value)
    except TypeError:
        if SymbolicValue not in (type(a), type(b)):
            raise
    return symbolic_operations.apply_symbolic_operation(op, *((a,) if b is _ABSENT else (a, b)))


def wrap_step_result(value: Any) -> Any:
    """Return `value` with each computed number in a "step" node, which hides its working."""
    if type(value) is TracedNumber:
        if not value.args or value.op == "step":
            return value
        return TracedNumber(value.value, value.fraction, "step", (value,), value.prefers_decimal)
    if type(value) is list:
        return [wrap_step_result(item) for item in value]
    if type(value) is dict:
        return {key: wrap_step_result(item) for key, item in value.items()}
    return value


def unwrap_step_result(number: TracedNumber) -> TracedNumber:
    """Return the expression inside a "step" node, or `number` itself if it is not one."""
    return number.args[0] if number.op == "step" else number


def iter_dependencies(
    number: TracedNumber, *, expand_rationals: bool = True
) -> Iterator[TracedNumber]:
    """Yield each node in the graph of `number` once, in post-order.

    Without `expand_rationals`, a node with a rational value is treated as a leaf.
    """
    visited: set[object] = set()
    # None stands above a node whose operands are being visited.
    stack: list[Any] = [number]
    while stack:
        node = stack.pop()
        if node is None:
            yield stack.pop()
        elif node.node_id not in visited:
            visited.add(node.node_id)
            if node.args and (expand_rationals or node.fraction is None):
                stack += node, None
                stack += node.args
            else:
                yield node


def describe_value(value: object) -> str:
    """Return a noun phrase for `value`, such as "the number 3", for an error message."""
    if value is None:
        return "a missing value"
    if isinstance(value, str):
        return f"the text '{value[:40]}'"
    if isinstance(value, int | float | TracedNumber):
        return f"the number {value!r}"
    return _TYPE_DESCRIPTIONS.get(type(value).__name__, "a mapping")
