"""Read a table of data as a header and rows of equal width."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.quantities import parse_quantity
from drillbook.common.tabular.reader import TabularRow, parse_sheets, read_bytes

MISSING_MARKERS = ("", "?")
MISSING_NUMBER_MARKERS = (*MISSING_MARKERS, "na", "n/a", "#n/a", "<na>", "nan", "null", "-")
_MIN_SENTENCE_WORD_COUNT = 3
_ROW_CODE = re.compile(r"(\D{1,12}?)\d+")


class DataTable(Struct, frozen=True):
    """A `header` and its `rows`. Only the first title may be empty, over row names or numbers."""

    file_name: str
    header: TabularRow
    rows: tuple[TabularRow, ...]

    def get_column(self, index: int) -> list[str]:
        """Return the cells below the title at `index`."""
        return [row.cells[index] for row in self.rows]


def read_table(path: Path, encoding: str = "", *, known_title: str = "") -> DataTable:
    """Return the table in `path`, without title rows or empty columns.

    A first row that resembles data is refused, unless it contains `known_title`.
    """
    data, file_name = read_bytes(path), str(path)
    rows = next(iter(parse_sheets(data, file_name, encoding).values()), ())
    rows = rows[_count_title_rows(rows) :] if rows else ()
    if len(rows) < 2:
        raise InputError(
            "The table has no rows of data.",
            SourceLocation(file_name),
            "Give a header, then the rows.",
        )
    header, *body = rows
    if all(
        len(row.cells) == len(header.cells) + 1 and row.cells[0] == str(number) and row.cells[-1]
        for number, row in enumerate(body, start=1)
    ):  # R's write.table gives its row numbers no header cell.
        header = TabularRow(header.line, ("", *header.cells))
    columns = [index for index, title in enumerate(header.cells) if title]
    if columns[0] and all(row.get_cell(columns[0] - 1) for row in body):
        columns.insert(0, columns[0] - 1)
    for row in body:
        _check_row_width(row, header, columns, file_name)
    # R quotes all text, and writes a missing value as an unquoted NA.
    missing_marker = "NA" if data.startswith(b'"') and b'"NA"' not in data else None
    header, *body = (
        TabularRow(
            row.line,
            tuple(
                "?" if row.cells[index] == missing_marker else _normalize_cell(row.cells[index])
                for index in columns
            ),
        )
        for row in (header, *body)
    )
    table = DataTable(file_name, header, tuple(body))
    if not known_title or known_title.casefold() not in map(str.casefold, header.cells):
        _reject_missing_header(table)
    _reject_duplicate_columns(header.cells, SourceLocation(file_name, header.line))
    return table


def is_row_code_column(cells: Sequence[str]) -> bool:
    """Return whether `cells` are distinct and are one prefix with a number, as D1 to D14 are."""
    prefixes = {match[1] if (match := _ROW_CODE.fullmatch(cell)) else None for cell in cells}
    is_distinct = len(set(cells)) == len(cells) > 2
    return (
        is_distinct
        and len(prefixes) == 1
        and None not in prefixes
        and not _is_numeric_column(cells)
    )


def _check_row_width(
    row: TabularRow, header: TabularRow, columns: Sequence[int], file_name: str
) -> None:
    location = SourceLocation(file_name, row.line)
    if len(row.cells) <= columns[-1]:
        missing_title = next(header.cells[index] for index in columns if index >= len(row.cells))
        raise InputError(
            f"This row has no value for '{missing_title}'.",
            location,
            "Write ? for a missing value.",
        )
    if row.filled_count > sum(bool(row.cells[index]) for index in columns):
        raise InputError(
            f"This row has {row.filled_count} values, one of them under no column's name.",
            location,
            "Name every column, and quote a value that contains the separator.",
        )


def _reject_missing_header(table: DataTable) -> None:
    """Raise if a title resembles its column's values, unless a word heads a numeric column."""
    titles = table.header.cells
    if not titles[0] or _has_numeric_labels_as_titles(table):
        return
    suspect_titles = []
    for index, title in enumerate(titles):
        cells = table.get_column(index)
        if _is_numeric_column(cells):
            if title.lower() not in MISSING_NUMBER_MARKERS and not _is_like_numbers(title, cells):
                return
            suspect_titles.append(title)
        elif title.casefold() in map(str.casefold, cells) or all(
            len(text.split()) >= _MIN_SENTENCE_WORD_COUNT for text in (title, *cells)
        ):
            suspect_titles.append(title)
    if suspect_titles:
        raise InputError(
            f"The table seems to have no header: '{suspect_titles[-1]}' is like the values "
            "below it.",
            SourceLocation(table.file_name, table.header.line),
            "Add a first row of column titles. If this is that row, name the class column with "
            "--target (`target` in a sheet or exam file).",
        )


def _has_numeric_labels_as_titles(table: DataTable) -> bool:
    """Return whether `table` is a matrix of counts with a header such as `actual,0,1`."""
    corner, *titles = table.header.cells
    labels = table.get_column(0)
    sequences = ([str(start + index) for index in range(len(titles))] for start in (0, 1))
    return (
        len(titles) > 1
        and not parse_quantity(corner)
        and corner not in labels
        and (titles == labels or titles in sequences)
    )


def _is_like_numbers(title: str, cells: Sequence[str]) -> bool:
    quantity = parse_quantity(title)
    units = {other.unit for cell in cells if (other := parse_quantity(cell))}
    return quantity is not None and quantity.unit in units


def _is_numeric_column(cells: Sequence[str]) -> bool:
    values = [cell for cell in cells if cell.lower() not in MISSING_NUMBER_MARKERS]
    return bool(values) and all(map(parse_quantity, values))


def _normalize_cell(cell: str) -> str:
    """Return `cell` in NFC, with each run of whitespace replaced by one space."""
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _reject_duplicate_columns(titles: Iterable[str], location: SourceLocation) -> None:
    seen = set()
    for title in titles:
        if title.casefold() in seen:
            raise InputError(f"Two columns are named '{title}'.", location, "Rename or delete one.")
        seen.add(title.casefold())


def _count_title_rows(rows: Sequence[TabularRow]) -> int:
    """Count the leading title rows: one filled cell, or two above a wide table."""
    modal_width = Counter(row.filled_count for row in rows[::-1]).most_common(1)[0][0]
    max_title_width = 2 if modal_width > 3 else min(1, modal_width - 1)
    return next(
        index
        for index, row in enumerate(rows)
        if row.filled_count > max_title_width
        # The header of one column and an untitled index.
        or (modal_width == len(row.cells) == 2 and not row.cells[0])
    )
