"""The numbers in a variant's tables, which a student can copy without calculating."""

from collections.abc import Iterator, Sequence

from drillbook.generator.formula.table import Table
from drillbook.generator.variant.variant import Variant


def list_numeric_cells(variant: Variant) -> list[float]:
    """Return the distinct numbers in the tables among the parameters of `variant`, ascending."""
    cells = (cell for column in _iter_columns(variant) for cell in column)
    return sorted({cell for cell in cells if isinstance(cell, int | float)})


def has_numeric_cell(variant: Variant, number: float) -> bool:
    """Return whether `number` is one of `list_numeric_cells(variant)`."""
    return any(number in column for column in _iter_columns(variant))


def _iter_columns(variant: Variant) -> Iterator[Sequence[object]]:
    for value in variant.parameters.values():
        if isinstance(value, Table):
            yield from value.cells.values()
