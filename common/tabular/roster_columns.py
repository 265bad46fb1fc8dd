"""Choose the id and name columns of a roster, by option or from its titles and cells."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from drillbook.common.errors import InputError, SourceLocation, suggest_choice
from drillbook.common.tabular.columns import (
    MOODLE_COLUMN_COUNT,
    NO_COLUMN,
    find_columns,
    get_column_kind,
    normalize_header,
    parse_participant_number,
)
from drillbook.common.tabular.reader import TabularRow, normalize_identifier

NAME_KINDS = ("name", "first", "last")
# Submissions are matched by these, even if the same column gives the id.
_RETAINED_KINDS = ("email", "canvas", "moodle")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
# Five digits or more, but not a Unix time, which ends each row of Moodle's grade export.
_STUDENT_NUMBER = re.compile(r"(?!1[5-9]\d{8}$)[A-Za-z]{0,3}\d{5,12}[A-Za-z]?")
_NAME = re.compile(r"[^\W\d_][^\d@_:/]+")
_OTHER_TITLE = re.compile(
    r"phone|mobil|tel|zip|post|birth|section|tutor|class|course|program|major|department"
    r"|institution|status|city|country|note|comment|room|seat"
)


class RosterOptions(Struct, frozen=True):
    """The titles of a roster's id and name columns, and its encoding. Empty ones are detected."""

    id_column: str = ""
    name_columns: tuple[str, ...] = ()
    encoding: str = ""

    @property
    def titles(self) -> set[str]:
        """The column titles that the options name, normalized."""
        titles = (self.id_column, *self.name_columns)
        return {normalize_identifier(title) for title in titles if title and title != NO_COLUMN}


def find_roster_columns(
    header: TabularRow, rows: Sequence[TabularRow], options: RosterOptions, file_name: str
) -> dict[str, int]:
    """Return the column index of each kind. Columns named in `options` replace detected ones."""
    location = SourceLocation(file_name, header.line)
    columns = find_columns(header, file_name)
    for index in _list_unknown_columns(header, columns):
        if _matches_all(_EMAIL, _list_cells(rows, index)):
            columns.setdefault("email", index)
    first_cells = _list_cells(rows, 0)
    if len(header.cells) >= MOODLE_COLUMN_COUNT and _is_participant_column(first_cells):
        columns = {kind: index for kind, index in columns.items() if index} | {"moodle": 0}
        if columns.get("email") != 1 and not columns.keys() & set(NAME_KINDS):
            columns["name"] = 1
    if options.id_column:
        index = _find_title(header, options.id_column, "--id-column", location)
        columns = {
            kind: other
            for kind, other in columns.items()
            if other != index or kind in _RETAINED_KINDS
        } | {"option": index}
    if options.name_columns:
        indexes = [
            _find_title(header, title, "--name-column", location)
            for title in options.name_columns
            if title != NO_COLUMN
        ]
        if len(indexes) > 2:
            raise InputError(f"--name-column is given {len(indexes)} times; the limit is 2.")
        columns = {
            kind: index
            for kind, index in columns.items()
            if kind == "option" or (kind not in NAME_KINDS and index not in indexes)
        } | dict(zip(("first", "last"), indexes, strict=False))
    return columns


def reject_unknown_columns(
    header: TabularRow,
    rows: Sequence[TabularRow],
    columns: Mapping[str, int],
    options: RosterOptions,
    file_name: str,
) -> None:
    """Raise `InputError` if a column with an unknown title may hold the ids or the names."""
    location = SourceLocation(file_name, header.line)
    id_cells = _list_cells(rows, columns.get("id"))
    has_id = bool(columns.keys() & {"option", "sis"}) or any(
        not cell.isdecimal() or len(cell) > 4 for cell in id_cells
    )
    has_name = bool(options.name_columns) or "name" in columns or {"first", "last"} <= {*columns}
    for index in _list_unknown_columns(header, columns):
        title, cells = header.cells[index], _list_cells(rows, index)
        if _OTHER_TITLE.search(normalize_header(title)):
            continue
        if not has_id and len(set(cells)) == len(cells) and _matches_all(_STUDENT_NUMBER, cells):
            raise InputError(
                f"The column '{title}' may hold the student ids, such as {cells[0]}.",
                location,
                "Name the id column with --id-column.",
            )
        if not has_name and 2 * len(set(cells)) > len(rows) and _matches_all(_NAME, cells):
            raise InputError(
                f"The column '{title}' may hold the students' names, such as {cells[0]}.",
                location,
                "Name the column with --name-column, twice for a first and a last name, or give "
                f"--name-column {NO_COLUMN}.",
            )


def _find_title(header: TabularRow, title: str, option: str, location: SourceLocation) -> int:
    titles = [normalize_identifier(cell) for cell in header.cells]
    if normalize_identifier(title) not in titles:
        raise InputError(
            f"{option} is '{title}', which is not a column of the roster.",
            location,
            suggest_choice(title, filter(None, header.cells)),
        )
    return titles.index(normalize_identifier(title))


def _is_participant_column(cells: Sequence[str]) -> bool:
    """Return whether `cells` are one word with a number, as in a Moodle grading worksheet."""
    prefixes = {cell.rstrip("0123456789") for cell in cells}
    is_word = len(prefixes) == 1 and not re.fullmatch(r"[#a-z]*|[A-Z_-]*", min(prefixes))
    return is_word and all(map(parse_participant_number, cells))


def _list_unknown_columns(header: TabularRow, columns: Mapping[str, int]) -> list[int]:
    return [
        index
        for index, title in enumerate(header.cells)
        if title and index not in columns.values() and get_column_kind(title) is None
    ]


def _list_cells(rows: Sequence[TabularRow], index: int | None) -> list[str]:
    return [cell for row in rows if (cell := row.get_cell(index))]


def _matches_all(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    return bool(cells) and all(map(pattern.fullmatch, cells))
