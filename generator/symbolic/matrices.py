"""Small dense matrices whose entries are floats or mpmath numbers."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

type Value = Any
"""A float, an mpmath number, a `Matrix` or a `ScaledIdentity`."""


class ShapeError(Exception):
    """The operands' shapes do not conform, so the expression has no value at any point."""


class AmbiguousShapeError(ShapeError):
    """The operation is not matrix algebra, but has informal meanings, as `w x` has for vectors."""


@dataclass(frozen=True, slots=True)
class ScaledIdentity:
    """A multiple of the identity matrix, which takes its size from the other operand."""

    scale: Value

    def __neg__(self) -> ScaledIdentity:
        return ScaledIdentity(-self.scale)


class Matrix:
    """A matrix that is not modified after construction. A vector has one column."""

    __slots__ = ("rows", "shape")

    def __init__(self, rows: Iterable[Sequence[Value]]) -> None:
        self.rows = tuple(rows)
        self.shape = len(self.rows), len(self.rows[0])

    def __neg__(self) -> Matrix:
        return self.map_entries(operator.neg)

    def map_entries(self, function: Callable[[Value], Value]) -> Matrix:
        return Matrix([list(map(function, row)) for row in self.rows])


ARRAY_TYPES = (Matrix, ScaledIdentity)


def list_entries(value: Value) -> list[Value]:
    """Return the entries in row-major order. A scalar has one."""
    if isinstance(value, ScaledIdentity):
        raise AmbiguousShapeError
    return [entry for row in value.rows for entry in row] if isinstance(value, Matrix) else [value]


def get_shape(value: Value) -> tuple[int, int]:
    return value.shape if isinstance(value, Matrix) else (1, 1)


def expand_identity(value: Value, other: Value) -> Value:
    """Return `value`, as a `Matrix` with the shape of `other` if it is a `ScaledIdentity`."""
    if not isinstance(value, ScaledIdentity):
        return value
    size = range(len(_get_square_rows(other)))
    return Matrix([[value.scale * (row == column) for column in size] for row in size])


def map_entrywise(function: Callable[..., Value], *values: Value) -> Value:
    """Apply `function` entry by entry, repeating scalar `values`."""
    if any(isinstance(value, ScaledIdentity) for value in values):
        raise AmbiguousShapeError
    shapes = {value.shape for value in values if isinstance(value, Matrix)}
    if not shapes:
        return function(*values)
    if len(shapes) > 1:
        raise AmbiguousShapeError if any(1 in shape for shape in shapes) else ShapeError
    row_count, column_count = shapes.pop()
    grids = [
        value.rows if isinstance(value, Matrix) else [[value] * column_count] * row_count
        for value in values
    ]
    return Matrix([list(map(function, *rows, strict=True)) for rows in zip(*grids, strict=True)])


def add_values(left: Value, right: Value) -> Value:
    if isinstance(left, ScaledIdentity) and isinstance(right, ScaledIdentity):
        return ScaledIdentity(left.scale + right.scale)
    return map_entrywise(operator.add, expand_identity(left, right), expand_identity(right, left))


def multiply_values(left: Value, right: Value) -> Value:
    """Return the matrix or scalar product. A 1 by 1 result is a scalar."""
    if isinstance(right, ScaledIdentity):
        left, right = right, left
    if isinstance(left, ScaledIdentity):
        product = multiply_values(left.scale, right)
        return product if isinstance(right, ARRAY_TYPES) else ScaledIdentity(product)
    if not isinstance(left, Matrix):
        return right.map_entries(lambda x: left * x) if isinstance(right, Matrix) else left * right
    if not isinstance(right, Matrix):
        return left.map_entries(lambda entry: entry * right)
    if left.shape[1] != right.shape[0]:
        raise AmbiguousShapeError if left.shape == right.shape else ShapeError
    columns = list(zip(*right.rows, strict=True))
    rows = [
        [sum(map(operator.mul, row, column, strict=True)) for column in columns]
        for row in left.rows
    ]
    return rows[0][0] if len(rows) == len(columns) == 1 else Matrix(rows)


def divide_values(left: Value, right: Value) -> Value:
    if get_shape(right)[1] > 1 or isinstance(right, ScaledIdentity):
        raise AmbiguousShapeError
    if isinstance(left, ScaledIdentity):
        return ScaledIdentity(left.scale / right)
    return map_entrywise(operator.truediv, left, right)


def compute_dot(left: Value, right: Value) -> Value:
    """Return numpy's `@`: the ordinary product, except that a vector on the left is a row."""
    if get_shape(left) == (get_shape(right)[0], 1) and min(get_shape(right)) > 1:
        return multiply_values(transpose_value(right), left)
    if get_shape(left) == get_shape(right) and get_shape(left)[1] == 1:
        left = transpose_value(left)
    return multiply_values(left, right)


def transpose_value(value: Value) -> Value:
    return Matrix(zip(*value.rows, strict=True)) if isinstance(value, Matrix) else value


def invert_value(value: Value) -> Value:
    if isinstance(value, ScaledIdentity):
        return ScaledIdentity(1 / value.scale)
    return _compute_elimination(value)[0] if isinstance(value, Matrix) else 1 / value


def compute_determinant(value: Value) -> Value:
    return _compute_elimination(value)[1] if isinstance(value, ARRAY_TYPES) else value


def compute_trace(value: Value) -> Value:
    if not isinstance(value, ARRAY_TYPES):
        return value
    return sum(row[index] for index, row in enumerate(_get_square_rows(value)))


def compute_matrix_power(base: Value, exponent: Value) -> Value:
    """Return a small integer power of a square matrix."""
    if isinstance(exponent, ARRAY_TYPES) or exponent not in range(-8, 9):
        raise AmbiguousShapeError
    if isinstance(base, Matrix) and base.shape[0] != base.shape[1]:
        raise AmbiguousShapeError if exponent >= 0 else ShapeError
    factor, result = invert_value(base) if exponent < 0 else base, ScaledIdentity(1)
    for _ in range(abs(int(exponent))):
        result = multiply_values(result, factor)
    return result


def _get_square_rows(value: Value) -> tuple[Sequence[Value], ...]:
    if not isinstance(value, Matrix):
        raise AmbiguousShapeError
    if value.shape[0] != value.shape[1]:
        raise ShapeError
    return value.rows


def _compute_elimination(value: Value) -> tuple[Matrix, Value]:
    """Return the inverse and determinant, by Gauss-Jordan elimination with partial pivoting."""
    size = len(_get_square_rows(value))
    rows = [[*row, *(int(i == j) for j in range(size))] for i, row in enumerate(value.rows)]
    threshold = 1e-13 * max(map(abs, list_entries(value)))
    determinant = 1
    for column in range(size):
        _, pivot_index = max((abs(rows[i][column]), i) for i in range(column, size))
        rows[column], rows[pivot_index] = rows[pivot_index], rows[column]
        pivot = rows[column][column]
        if abs(pivot) <= threshold:
            raise ZeroDivisionError("singular matrix")
        determinant *= pivot if pivot_index == column else -pivot
        rows[column] = pivot_row = [entry / pivot for entry in rows[column]]
        for index, row in enumerate(rows):
            if index != column:
                rows[index] = [a - row[column] * b for a, b in zip(row, pivot_row, strict=True)]
    return Matrix([row[size:] for row in rows]), determinant
