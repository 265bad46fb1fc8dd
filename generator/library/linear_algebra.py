"""Functions on vectors and matrices, built from scalar operations so that they have working."""

import math
from functools import cache
from typing import Any

from drillbook.generator.formula.arrays import (
    OPERATION_COST,
    apply_entrywise,
    describe_array,
    iter_entries,
    to_matrix,
    to_nested_lists,
    to_vector,
)
from drillbook.generator.formula.context import EvaluationContext
from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.traced import apply_operation, to_traced_number, wrap_step_result
from drillbook.generator.formula.values import Value, is_equal, strip_trace, to_key
lazy from drillbook.generator.formula.polynomials import find_real_eigenvalues

GROUP = FunctionGroup("Linear algebra", keeps_trace=True, returns_arrays=True)
MAX_SQUARE_SIZE = 8
MAX_IDENTITY_SIZE = 100
# A row of cofactors below this fraction of the largest is rounding error in the eigenvalue.
MIN_RELATIVE_COFACTOR_NORM = 0.02
ZERO_TOLERANCE = 1e-9


def _to_square_matrix(value: Value) -> list[list[Any]]:
    rows: list[list[Any]] = wrap_step_result(to_matrix(value))
    if len(rows) != len(rows[0]) or len(rows) > MAX_SQUARE_SIZE:
        raise ValueError(
            f"expected a square matrix of up to {MAX_SQUARE_SIZE} rows, got {describe_array(rows)}"
        )
    return rows


@GROUP.register("array", "values")
def to_array(values: Value) -> Any:
    """A list, a mapping or a repeated step as a vector or a matrix, which `+` adds entrywise."""
    return to_nested_lists(values)


@GROUP.register("transpose", "matrix")
def transpose_matrix(matrix: Value) -> list[Any]:
    """The matrix with rows and columns exchanged. A vector is unchanged."""
    rows = to_nested_lists(matrix)
    if isinstance(rows, list) and not any(isinstance(row, list) for row in rows):
        return rows
    return [list(column) for column in zip(*to_matrix(rows), strict=True)]


@GROUP.register("identity", "size")
def build_identity(size: Value) -> list[list[int]]:
    """The identity matrix with that many rows."""
    row_count = to_key(size)
    if type(row_count) is not int or not 1 <= row_count <= MAX_IDENTITY_SIZE:
        raise ValueError(f"identity(): size must be from 1 to {MAX_IDENTITY_SIZE}, got {row_count}")
    return [[int(i == j) for j in range(row_count)] for i in range(row_count)]


@GROUP.register("outer", "u", "v")
def compute_outer_product(context: EvaluationContext, u: Value, v: Value) -> list[Any]:
    """The matrix whose entry in row i and column j is `u[i] * v[j]`."""
    row = wrap_step_result(to_vector(v))
    return [apply_entrywise(context, "*", entry, row) for entry in wrap_step_result(to_vector(u))]


@GROUP.register("norm", "v")
def compute_norm(context: EvaluationContext, v: Value) -> Any:
    """The Euclidean length of a vector, or the Frobenius norm of a matrix."""
    squares = apply_entrywise(context, "^", wrap_step_result(to_vector(list(iter_entries(v)))), 2)
    return apply_operation(context.exact, "sqrt", _add_terms(context, squares))


@GROUP.register("unit", "v")
def normalize_vector(context: EvaluationContext, v: Value) -> Any:
    """The vector divided by its Euclidean length."""
    entries = wrap_step_result(to_vector(v))
    return apply_entrywise(context, "/", entries, compute_norm(context, entries))


def _add_terms(context: EvaluationContext, terms: list[Any]) -> Any:
    total, *rest = terms
    for term in rest:
        total = apply_operation(context.exact, "+", total, term)
    return total


@GROUP.register("trace", "matrix")
def compute_trace(context: EvaluationContext, matrix: Value) -> Any:
    """The sum of a square matrix's diagonal."""
    return _add_terms(context, [row[i] for i, row in enumerate(_to_square_matrix(matrix))])


@GROUP.register("det", "matrix")
def compute_determinant(context: EvaluationContext, matrix: Value) -> Any:
    """The determinant, shown as its expansion along the first row."""
    return _expand_determinant(context, _to_square_matrix(matrix))


def _expand_determinant(context: EvaluationContext, rows: list[list[Any]]) -> Any:
    @cache
    def expand_minor(columns: tuple[int, ...]) -> Any:
        """Return the determinant of `columns` in the last `len(columns)` rows."""
        if len(columns) < 2:
            return rows[-1][columns[0]] if columns else 1
        context.charge_cost(2 * OPERATION_COST * len(columns))
        total: Any = None
        for index, column in enumerate(columns):
            minor = expand_minor(columns[:index] + columns[index + 1 :])
            minor = wrap_step_result(minor) if len(columns) > 3 else minor
            term = apply_operation(context.exact, "*", rows[-len(columns)][column], minor)
            total = apply_operation(context.exact, "+-"[index % 2], total, term) if index else term
        return total

    return expand_minor(tuple(range(len(rows))))


def _compute_cofactors(context: EvaluationContext, rows: list[list[Any]], index: int) -> list[Any]:
    """Return the cofactors of the row at `index`."""
    other_rows = rows[:index] + rows[index + 1 :]
    minors = (
        _expand_determinant(context, [row[:column] + row[column + 1 :] for row in other_rows])
        for column in range(len(rows))
    )
    return [
        apply_operation(context.exact, "neg", minor) if (index + column) % 2 else minor
        for column, minor in enumerate(minors)
    ]


@GROUP.register("inverse", "matrix")
def invert_matrix(context: EvaluationContext, matrix: Value) -> Any:
    """The inverse, shown as each cofactor over the determinant."""
    rows = _to_square_matrix(matrix)
    determinant = wrap_step_result(_expand_determinant(context, rows))
    if not determinant:
        raise ValueError("inverse(): the matrix is singular")
    cofactors = [_compute_cofactors(context, rows, index) for index in range(len(rows))]
    return apply_entrywise(context, "/", wrap_step_result(transpose_matrix(cofactors)), determinant)


@GROUP.register("roots", "a", "b", "c")
def find_quadratic_roots(context: EvaluationContext, a: Value, b: Value, c: Value) -> list[Any]:
    """The distinct real roots of a x² + b x + c, in ascending order. `a` may be 0."""
    a, b, c = wrap_step_result([a, b, c])
    minus_b = wrap_step_result(apply_operation(context.exact, "neg", b))
    if not to_traced_number(a):
        return [apply_operation(context.exact, "/", c, minus_b)] if to_traced_number(b) else []
    roots = _apply_quadratic_formula(context, a, minus_b, c)
    return roots[:1] if roots and is_equal(*roots) else roots[::-1]


def _apply_quadratic_formula(context: EvaluationContext, a: Any, minus_b: Any, c: Any) -> list[Any]:
    """Return both roots of a x² - minus_b x + c in descending order, or none if not real."""

    def multiply_by_a(factor: int) -> Any:
        return factor if is_equal(a, 1) else apply_operation(context.exact, "*", factor, a)

    discriminant = apply_operation(
        context.exact,
        "-",
        apply_operation(context.exact, "^", minus_b, 2),
        apply_operation(context.exact, "*", multiply_by_a(4), c),
    )
    if strip_trace(discriminant) < 0:
        return []
    radical, denominator = apply_operation(context.exact, "sqrt", discriminant), multiply_by_a(2)
    numerators = [apply_operation(context.exact, op, minus_b, radical) for op in "+-"]
    return sorted(apply_entrywise(context, "/", numerators, denominator), key=strip_trace)[::-1]


@GROUP.register("eigenvalues", "matrix")
def compute_eigenvalues(context: EvaluationContext, matrix: Value) -> list[Any]:
    """The eigenvalues in descending order, with repeats. They must all be real.

    For two rows, the working is the quadratic formula in the trace and the determinant.
    """
    rows = _to_square_matrix(matrix)
    if any(
        not any(any(row[:index]) for index, row in enumerate(triangle))
        for triangle in (rows, transpose_matrix(rows))
    ):
        return sorted((row[index] for index, row in enumerate(rows)), key=strip_trace)[::-1]
    if len(rows) == 2:
        trace, determinant = compute_trace(context, rows), compute_determinant(context, rows)
        values = _apply_quadratic_formula(context, 1, *wrap_step_result([trace, determinant]))
    else:
        values = find_real_eigenvalues(context, rows)
    if len(values) < len(rows):
        raise ValueError("eigenvalues(): the matrix has complex eigenvalues")
    return values


@GROUP.register("eigenvector", "matrix", "eigenvalue")
def compute_eigenvector(context: EvaluationContext, matrix: Value, eigenvalue: Value) -> list[Any]:
    """An eigenvector for that eigenvalue, whose first non-zero entry is positive.

    Whole entries have no common factor. `unit` gives it length 1. An eigenvalue with more than
    one independent eigenvector is an error.
    """
    rows, eigenvalue = _to_square_matrix(matrix), wrap_step_result(eigenvalue)
    scale = max(abs(strip_trace(entry)) for entry in iter_entries(rows)) ** (len(rows) - 1)
    shifted = [
        [
            apply_operation(context.exact, "-", entry, eigenvalue) if i == j else entry
            for j, entry in enumerate(row)
        ]
        for i, row in enumerate(rows)
    ]
    # The cofactors of a row solve the equations of all other rows. Those of the last row come
    # first, because a calculation by hand starts from the first equations.
    candidates = [_compute_cofactors(context, shifted, i) for i in reversed(range(len(rows)))]
    norms = [math.hypot(*strip_trace(candidate)) for candidate in candidates]
    if max(norms) <= ZERO_TOLERANCE * scale:
        raise ValueError(f"eigenvector(): the eigenvalue {eigenvalue} has no unique direction")
    vector = next(
        candidate
        for candidate, norm in zip(candidates, norms, strict=True)
        if norm > MIN_RELATIVE_COFACTOR_NORM * max(norms)
    )
    return _reduce_direction(context, vector)


def _reduce_direction(context: EvaluationContext, vector: list[Any]) -> list[Any]:
    """Return `vector` with a positive leading entry and, if it is integral, no common factor."""
    numbers = [to_key(entry) for entry in vector]
    threshold = ZERO_TOLERANCE * math.hypot(*numbers)
    vector = [entry if abs(strip_trace(entry)) > threshold else 0 for entry in vector]
    numbers = [to_key(entry) for entry in vector]
    if next(filter(None, numbers)) < 0:
        vector = [_negate_entry(context, entry) for entry in vector]
    divisor = math.gcd(*numbers) if all(type(number) is int for number in numbers) else 1
    return apply_entrywise(context, "/", vector, divisor) if divisor > 1 else vector


def _negate_entry(context: EvaluationContext, entry: Any) -> Any:
    """Return `-entry`, with working in which no two minus signs meet."""
    number = to_traced_number(entry)
    if number.op == "neg":
        return number.args[0]
    if number.op == "-":
        return apply_operation(context.exact, "-", *reversed(number.args))
    return apply_operation(context.exact, "neg", entry)
