"""Read an instructor's table in the layout that a problem expects."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from drillbook.common.errors import InputError, SourceLocation, SpecError
from drillbook.generator.formula.table import Table
from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.written_numbers import add_numerals
lazy from drillbook.common.tabular.data_table import MISSING_MARKERS, read_table
lazy from drillbook.common.tabular.quantities import parse_quantity
lazy from drillbook.generator.variant.data_cells import DataColumn, parse_column
lazy from drillbook.generator.variant.data_columns import (
    TableLayout,
    check_class_is_last,
    find_column,
    find_id_columns,
)

MAX_ROW_COUNT = 5000
MAX_COLUMN_COUNT = 50
DATA_OPTIONS = ("target", "id_column", "encoding")
# A pinned number this many times a column's largest is taken to be in another unit.
_MAX_SCALE_RATIO = 20


class DataFile(Struct, frozen=True):
    """The `path` of a table, and the options for reading it. An empty option is detected."""

    path: Path
    target: str = ""
    id_column: str = ""
    encoding: str = ""


def build_data_file(
    path: Path | None, options: Mapping[str, str], location: SourceLocation
) -> DataFile | None:
    """Return the file at `path` with `options`, keyed by `DATA_OPTIONS`, or None with no `path`."""
    if path is not None:
        return DataFile(path, **options)
    for name, value in options.items():
        if value:
            raise SpecError(f"`{name}` is '{value}', but `data` gives no table.", location)
    return None


def pin_data_file(spec: Spec, pins: Mapping[str, Any], file: DataFile) -> dict[str, Any]:
    """Return `pins` with the table in `file` as `data`, and its units removed from the others."""
    columns = _read_columns(spec, pins, file)
    converted_pins = {
        name: {key: _remove_unit(key, item, columns) for key, item in value.items()}
        if isinstance(value, dict)
        else value
        for name, value in pins.items()
    }
    table = Table({name: item.values for name, item in columns.items()})
    numerals = {name: list(item.numerals) for name, item in columns.items() if item.numerals}
    return add_numerals(converted_pins | {"data": table}, {"data": numerals})


def _read_columns(spec: Spec, pins: Mapping[str, Any], file: DataFile) -> dict[str, DataColumn]:
    """Return the columns of `file` by title: any row names first, and the class last."""
    table = read_table(file.path, file.encoding, known_title=file.target)
    titles = table.header.cells
    if len(table.rows) > MAX_ROW_COUNT or sum(map(bool, titles)) > MAX_COLUMN_COUNT:
        raise InputError(
            f"The table has {len(table.rows):,} rows and {len(titles)} columns; "
            f"the limit is {MAX_ROW_COUNT:,} rows and {MAX_COLUMN_COUNT} columns.",
            SourceLocation(table.file_name),
            "Use a sample of it.",
        )
    layout, drawn_titles = _infer_expected_table(spec)
    target_index = find_column(table, file.target, "target") if file.target else None
    id_indexes = find_id_columns(table, layout, target_index, file.id_column)
    if "ids" in spec.settings:
        if pins.get("ids", spec.settings["ids"][0]) == "test":
            id_indexes = [index for index in id_indexes if not titles[index]]
    elif not file.id_column:  # The problem's formulas may read such a column by its title.
        id_indexes = [index for index in id_indexes if titles[index] not in drawn_titles]
    indexes = [index for index in range(len(titles)) if index not in (*id_indexes, target_index)]
    if target_index is not None:
        indexes.append(target_index)
    if not indexes:
        raise InputError("The table has no column but its ids.", SourceLocation(table.file_name))
    if target_index is None and layout.has_class:
        check_class_is_last(table, indexes)
    for row in table.rows:
        if row.cells[indexes[-1]] in MISSING_MARKERS:
            raise InputError(
                f"This row has no value for '{titles[indexes[-1]]}', the "
                f"{'target' if file.target else 'last column'}.",
                SourceLocation(table.file_name, row.line),
                "Fill it in or delete the row.",
            )
    columns = {}
    if id_indexes and _has_function_call(spec, "row_names"):
        names = table.get_column(id_indexes[-1])
        is_index = not titles[id_indexes[-1]] and all(map(str.isdecimal, names))
        if not is_index and len(set(names)) == len(names):
            columns[_get_unused_title("name", titles, id_indexes)] = DataColumn(names)
    for index in indexes:
        has_row_labels = index == indexes[0] != indexes[-1] and not layout.has_examples
        title = titles[index] or _get_unused_title("name", titles, id_indexes)
        columns[title] = parse_column(table, index, allow_mixed=has_row_labels)
    return columns


def _get_unused_title(title: str, titles: tuple[str, ...], unused_indexes: list[int]) -> str:
    used_titles = {other for index, other in enumerate(titles) if index not in unused_indexes}
    while title in used_titles:
        title += "_"
    return title


def _infer_expected_table(spec: Spec) -> tuple[TableLayout, frozenset[str]]:
    """Return the layout and column titles of the table that `spec` draws when it is given none."""
    try:
        sample = draw_variant(spec, "layout", {}).variant.parameters["data"]
    except SpecError:  # A problem may work only with an instructor's table.
        sample = None
    if not isinstance(sample, Table):
        return TableLayout(has_class=sample is None, has_examples=True), frozenset()
    first, *others = ([isinstance(cell, str) for cell in cells] for cells in sample.cells.values())
    is_matrix = bool(others) and all(first) and not any(map(any, others))
    has_class = bool(others) and (
        all(others[-1]) or (not is_matrix and set(sample.labels) <= {-1, 0, 1})
    )
    has_examples = has_class or not others or _has_function_call(spec, "without_names")
    layout = TableLayout(has_class, has_examples, 2 if others else 1, "ids" in spec.settings)
    return layout, frozenset(sample.columns)


def _has_function_call(spec: Spec, name: str) -> bool:
    return any(f"{name}(" in str(spec.source.get(key)) for key in ("facts", "draw", "steps"))


def _remove_unit(title: Any, value: Any, columns: Mapping[str, DataColumn]) -> Any:
    """Return the pinned `value` on the scale of the column `title`, if that had a unit."""
    column = next(
        (item for name, item in columns.items() if name.casefold() == str(title).casefold()), None
    )
    if column is None or not column.unit:
        return value
    quantity = parse_quantity(str(value))
    if quantity is None:
        return value
    limit = _MAX_SCALE_RATIO * max(abs(number or 0) for number in column.values)
    has_same_unit = quantity.unit.lower() == column.unit.lower()
    if quantity.comma == "ambiguous" or not (
        has_same_unit or (not quantity.unit and abs(quantity.number) <= limit)
    ):
        raise SpecError(
            f"The column '{title}' is in {column.unit}, and {value} may not be.",
            remedy=f"Write it with the unit {column.unit} and no thousands separator.",
        )
    return quantity.number
