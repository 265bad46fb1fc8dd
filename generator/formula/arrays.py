"""Vectors and matrices: their shapes, entrywise arithmetic and the matrix product.

A vector is a list of numbers and a matrix a list of equal rows. Every entry is computed with
scalar operations, so that it has its own working and rounding error.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from drillbook.generator.formula.context import EvaluationContext
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.traced import (
    TracedNumber,
    apply_operation,
    describe_value,
    wrap_step_result,
)
from drillbook.generator.formula.values import SCALAR_TYPES, Value, list_values
lazy from drillbook.generator.formula.symbolic_operations import (
    apply_symbolic_operation,
    is_identity_operation,
)

OPERATION_COST = 4
SYMBOLIC_OPERATION_COST = 100
_NUMBER_TYPES = (int, float, TracedNumber)


def is_collection(value: Value) -> bool:
    """Return whether `value` is a list, a mapping or a repeated step."""
    # The test for an abstract class is slow.
    return type(value) not in SCALAR_TYPES and isinstance(value, (list, Mapping))


def to_nested_lists(value: Value) -> Any:
    """Return `value` with each mapping and repeated step replaced by the list of its values."""
    return list(map(to_nested_lists, list_values(value))) if is_collection(value) else value


def iter_entries(value: Value) -> Iterator[Any]:
    """Yield the scalars in `value` in row-major order."""
    if is_collection(value):
        for item in list_values(value):
            yield from iter_entries(item)
    else:
        yield value


def map_entries(function: Callable[[Any], Value], value: Value) -> Any:
    """Return `value` with `function` applied to each scalar in row-major order. Keys are kept."""
    if type(value) in SCALAR_TYPES:
        return function(value)
    if isinstance(value, Mapping):
        return {key: map_entries(function, item) for key, item in value.items()}
    if isinstance(value, list):
        return [map_entries(function, item) for item in value]
    return function(value)


def find_dimensions(value: Value) -> tuple[int, ...] | None:
    """Return (length,) for a vector of numbers, (rows, columns) for a matrix, and else None."""
    items = list_values(value) if is_collection(value) else []
    if items and all(type(item) in _NUMBER_TYPES for item in items):
        return (len(items),)
    match list(set(map(find_dimensions, items))):
        case [(column_count,)]:
            return len(items), column_count
    return None


def to_matrix(value: Value) -> list[list[Any]]:
    """Return the rows of `value`, or raise ValueError if it is not a matrix."""
    rows = to_nested_lists(value)
    if not _is_matrix(rows):
        raise ValueError(f"expected a matrix, got {describe_array(rows)}")
    return list(rows)


def to_vector(value: Value) -> list[Any]:
    """Return the entries of `value`, or raise ValueError if it is not a vector."""
    entries = to_nested_lists(value)
    if not _is_vector(entries):
        raise ValueError(f"expected a vector, got {describe_array(entries)}")
    return list(entries)


def _is_vector(value: Any) -> bool:
    return type(value) is list and bool(value) and not any(type(item) is list for item in value)


def _is_matrix(value: Any) -> bool:
    return (
        type(value) is list
        and all(map(_is_vector, value))
        and len({len(row) for row in value}) == 1
    )


def describe_array(value: Value) -> str:
    """Return a noun phrase for `value` with its shape, such as "a 2 by 3 matrix"."""
    value = to_nested_lists(value)
    if not isinstance(value, list):
        return describe_value(value)
    if _is_vector(value):
        return f"a vector of length {len(value)}"
    if _is_matrix(value):
        return f"a {len(value)} by {len(value[0])} matrix"
    return "a list that is not rectangular" if value else "an empty list"


def apply_charged_operation(context: EvaluationContext, op: str, *operands: Value) -> Any:
    """Return `op` applied to scalar `operands`. A long fraction or a formula is charged."""
    result = apply_operation(context.exact, op, *operands)
    if type(result) is TracedNumber and result.extra_cost:
        context.charge_cost(result.extra_cost)
    elif type(result) is SymbolicValue:
        context.charge_cost(SYMBOLIC_OPERATION_COST)
    return result


def apply_entrywise(context: EvaluationContext, op: str, *operands: Value) -> Any:
    """Return `op` applied to scalars, or to each entry of vectors and matrices.

    A scalar is combined with every entry, and a vector with every row of a matrix.
    """
    if not any(map(is_collection, operands)):
        return apply_charged_operation(context, op, *operands)
    arrays = list(map(to_nested_lists, operands))
    if SymbolicValue in map(type, arrays) and is_identity_operation(arrays):
        context.charge_cost(SYMBOLIC_OPERATION_COST)
        return apply_symbolic_operation(op, *arrays)
    if op == "^" and _is_matrix(arrays[0]):
        raise ValueError("^ on a matrix is ambiguous: write A @ A, inverse(A), or A * A entrywise")
    is_iterated = list(map(_is_matrix if any(map(_is_matrix, arrays)) else is_collection, arrays))
    pairs = list(zip(arrays, is_iterated, strict=True))
    lengths = {len(array) for array, is_outer in pairs if is_outer}
    widths = {len(a[0] if _is_matrix(a) else a) for a in arrays if type(a) is list}
    if len(lengths) > 1 or len(widths) > 1:
        raise ValueError(f"{op} cannot combine {' and '.join(map(describe_array, arrays))}")
    length = lengths.pop()
    context.charge_cost(OPERATION_COST * length)
    return [
        apply_entrywise(context, op, *(a[index] if is_outer else a for a, is_outer in pairs))
        for index in range(length)
    ]


def compute_dot_product(context: EvaluationContext, left: list[Any], right: list[Any]) -> Any:
    """Return the sum of the products of two vectors of equal length."""
    context.charge_cost(2 * OPERATION_COST * len(left))
    total, *products = (
        apply_charged_operation(context, "*", a, b) for a, b in zip(left, right, strict=True)
    )
    for product in products:
        total = apply_charged_operation(context, "+", total, product)
    return total


def multiply_matrices(context: EvaluationContext, left: Value, right: Value) -> Any:
    """Return `left @ right`. A vector is a row on the left and a column on the right."""
    # Wrapping keeps the working of an inner product out of the outer one's.
    a, b = (wrap_step_result(to_nested_lists(operand)) for operand in (left, right))
    if not all(_is_vector(x) or _is_matrix(x) for x in (a, b)) or len(b) != len(
        a[0] if _is_matrix(a) else a
    ):
        raise ValueError(f"@ cannot multiply {describe_array(a)} by {describe_array(b)}")
    columns = list(map(list, zip(*b, strict=True))) if _is_matrix(b) else None

    def multiply_row(row: list[Any]) -> Any:
        if columns is None:
            return compute_dot_product(context, row, b)
        return [compute_dot_product(context, row, column) for column in columns]

    return list(map(multiply_row, a)) if _is_matrix(a) else multiply_row(a)
