"""Formats vectors and matrices, and their working, as LaTeX."""

from collections.abc import Callable, Sequence
from typing import Any

from drillbook.generator.formula.arrays import find_dimensions, to_nested_lists
from drillbook.generator.formula.number_format import format_number_tex
from drillbook.generator.formula.traced import TracedNumber, to_traced_number
from drillbook.generator.formula.values import Value

# amsmath's matrix environments have at most this many columns.
MAX_MATRIX_COLUMN_COUNT = 10


def is_number_matrix(value: Value) -> bool:
    """Return whether `value` is a list of equal lists of numbers."""
    has_rows = type(value) is list and all(type(row) is list for row in value)
    return has_rows and find_dimensions(value) is not None


def format_rows_tex(rows: Sequence[Sequence[str]]) -> str:
    """Return a bracketed matrix whose entries are the LaTeX in `rows`."""
    body = r" \\ ".join(" & ".join(row) for row in rows)
    if (column_count := len(rows[0])) > MAX_MATRIX_COLUMN_COUNT:
        return rf"\left[\begin{{array}}{{{'c' * column_count}}} {body} \end{{array}}\right]"
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def list_rows(value: Value) -> list[list[Any]]:
    """Return the rows of the matrix `value`. A vector is one column."""
    return [row if type(row) is list else [row] for row in to_nested_lists(value)]


def format_array_tex(
    value: Value, format_entry: Callable[[TracedNumber], str] = format_number_tex
) -> str:
    """Return the vector or matrix `value` in brackets. A vector is one column."""
    return format_rows_tex(
        [[format_entry(to_traced_number(entry)) for entry in row] for row in list_rows(value)]
    )
