"""Functions that build, filter and summarise tables."""

from typing import Any

from drillbook.common.errors import suggest_choice
from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.traced import (
    TracedNumber,
    describe_value,
)
from drillbook.generator.formula.values import (
    Value,
    format_label,
    strip_trace,
    to_key,
)

GROUP = FunctionGroup("Tables")
TRACED_GROUP = FunctionGroup("Tables", keeps_trace=True)


def require_table(value: Value) -> Table:
    """Return `value`, or raise ValueError if it is not a table."""
    if not isinstance(value, Table):
        raise ValueError(f"expected a table, got {describe_value(value)}. Give one with `data`")
    return value


@TRACED_GROUP.register("table", "columns")
def build_table(columns: dict[Any, list[Any]]) -> Table:
    """A table from a mapping of column names to lists. The last column is the class."""
    traced_columns, columns = columns, strip_trace(columns)
    if not isinstance(columns, dict) or not all(type(cells) is list for cells in columns.values()):
        raise ValueError(
            f"table(): columns must be a mapping of names to lists, got {columns!r:.60}"
        )
    lengths = [len(cells) for cells in columns.values()]
    if len(set(lengths)) != 1:
        raise ValueError(f"a table's columns must be of one length, got {lengths}")
    decimal_places = {
        format_label(name): places
        for name, cells in traced_columns.items()
        if (
            places := {
                cell.value: cell.min_decimal_places
                for cell in cells
                if type(cell) is TracedNumber and cell.min_decimal_places
            }
        )
    }
    return Table({format_label(name): cells for name, cells in columns.items()}, decimal_places)


@GROUP.register("where", "data", "column", "value")
def filter_rows(table: Table, condition: Any, *value: Any) -> Table:
    """The rows with that value in that column: `where(data, 'wind', 'weak')`.

    In place of both, give a mapping of columns to values, or one true or false for each row.
    """
    indexes = list(range(len(require_table(table))))
    if isinstance(condition, list):
        return table.select_rows([i for i, keep in zip(indexes, condition, strict=True) if keep])
    pairs = condition.items() if isinstance(condition, dict) else [(condition, *value)]
    for name, expected in pairs:
        cells, expected = table.get_column(name), to_key(expected)
        indexes = [i for i in indexes if cells[i] == expected]
    return table.select_rows(indexes)


@GROUP.register("groups", "data", "column")
def group_rows(table: Table, column: str) -> dict[Any, Table]:
    """For each value of the column, the rows that have it. Missing values form no group."""
    indexes_by_value: dict[Any, list[int]] = {}
    for index, value in enumerate(require_table(table).get_column(column)):
        if value is not None:
            indexes_by_value.setdefault(value, []).append(index)
    return {value: table.select_rows(indexes) for value, indexes in indexes_by_value.items()}


@GROUP.register("crosstab", "data", "column")
def compute_crosstab(table: Table, column: str) -> dict[Any, dict[Any, int]]:
    """For each value of the column, the number of its rows in each class."""
    counts: dict[Any, dict[Any, int]] = {}
    for value, label in zip(require_table(table).get_column(column), table.labels, strict=True):
        if value is not None and label is not None:
            if value not in counts:
                counts[value] = dict.fromkeys(table.classes, 0)
            counts[value][label] += 1
    return counts


@GROUP.register("select", "data", "columns")
def select_columns(table: Table, columns: list[str]) -> Table:
    """The table with only those columns, in that order."""
    return build_table({name: require_table(table).padded.get_column(name) for name in columns})


@GROUP.register("numbered", "data", "name")
def add_row_numbers(table: Table, column: str = "row") -> Table:
    """The table with a first column that numbers its rows from 1."""
    numbers = list(range(1, len(require_table(table)) + 1))
    return Table({column: numbers, **table.cells}, table.decimal_places)


@GROUP.register("is_numeric", "data", "column")
def is_numeric_column(table: Table, column: str) -> bool:
    """Whether every value in the column, missing ones aside, is a number."""
    return all(not isinstance(cell, str) for cell in require_table(table).get_column(column))


@GROUP.register("as_row", "data", "query")
def normalize_query(table: Table, query: dict[Any, Any]) -> dict[str, Any]:
    """A query spelled as the table spells it, whatever its letter case, without missing values."""
    require_table(table)
    if not isinstance(query, dict):
        raise ValueError(
            f"write the query as {{{table.columns[0]}: value, …}}, not as {describe_value(query)}"
        )
    columns = {name.casefold(): name for name in table.attributes}
    row = {}
    for name, value in query.items():
        column = columns.get(format_label(name).casefold())
        if column is None:
            remedy = suggest_choice(format_label(name), table.attributes)
            raise ValueError(f"the table has no attribute '{name}'. {remedy}")
        if value not in (None, "", "?"):
            cells = {format_label(cell).casefold(): cell for cell in table.get_column(column)}
            row[column] = cells.get(format_label(value).casefold(), value)
    return row
