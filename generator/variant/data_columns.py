"""Find the id columns and the class column of an instructor's table."""

import re
from collections.abc import Sequence

from msgspec import Struct

from drillbook.common.errors import InputError, SourceLocation, suggest_choice
from drillbook.common.tabular.columns import NO_COLUMN, normalize_header
from drillbook.common.tabular.data_table import DataTable, is_row_code_column
from drillbook.common.tabular.quantities import parse_quantity
from drillbook.generator.variant.data_cells import MAX_CODE_COUNT

_ID_TITLE = re.compile(
    r"(?i:|[rtps]?id|idx|index|unnamed\d+|rownames?|(?:s|sl|sr|serial|lfd)?n[or]|n[º°]|num|nummer"
    r"|n[uú]m[eé]ro|lp|stt|номер|пп|编号|編號|序号|番号|번호|name|nom|nombre|nome|naam|имя|point|punkt"
    r"|punto|beispiel|exemple|ejemplo|exemplo|esempio"
    r"|(?:row|example|instance|sample|case|record|obs|observation|patient|customer|person|student"
    r"|subject|item|doc|document|serial)(?:no|nr|num|number)?)"
)
_ID_SUFFIX = re.compile(r".+(?:[ _.-](?i:id)|[a-z]I[Dd])|(?i:id)[ _.-].+")
# These head measurements too, so they mark ids only over consecutive integers.
_COUNTER_TITLES = frozenset({"day", "number", "n", "i", "tag", "día", "dia", "jour"})
_COORDINATE_TITLE = re.compile(r"x|[xX]_?\d")
_CLASS_TITLE = re.compile(
    r"class(?:label|name)?|labels?|target|outcome|klasse|classe|clase|klasa|класс|类别"
)
_REMARK_TITLE = re.compile(r"(?:remark|note|comment)s?")
_TARGET_REMEDY = "Name the class column with --target (`target` in a sheet or exam file)."


class TableLayout(Struct, frozen=True):
    """The kind of table that a problem expects."""

    has_class: bool = False
    has_examples: bool = False  # If false, the first column may label rows of counts or rates.
    min_column_count: int = 2
    skips_numbering: bool = False  # Whether the problem itself skips a first column of 1 to n.


def find_column(table: DataTable, title: str, option: str) -> int:
    """Return the index of the column `title` in any letter case. Errors name `option`."""
    for index, candidate in enumerate(table.header.cells):
        if candidate.casefold() == title.strip().casefold():
            return index
    raise InputError(
        f"The {option} '{title}' is not a column of the table.",
        SourceLocation(table.file_name, table.header.line),
        suggest_choice(title, filter(None, table.header.cells)),
    )


def find_id_columns(
    table: DataTable, layout: TableLayout, target_index: int | None, id_title: str
) -> list[int]:
    """Return the indexes of the columns that only number or name the rows.

    A non-empty `id_title` replaces detection by title. Raises `InputError` if ambiguous.
    """
    titles = table.header.cells
    if not layout.has_examples and all(map(parse_quantity, table.get_column(-1))):
        indexes = [0] if _is_index_of_matrix(table) else []
    else:
        indexes = [
            index
            for index, title in enumerate(titles)
            if index != target_index
            and (not title or (not id_title and _is_id_column(title, table.get_column(index))))
        ]
        indexes = indexes[: max(len(titles) - layout.min_column_count, not titles[0])]
        remaining = [index for index in range(len(titles)) if index not in indexes]
        if (
            not id_title
            and len(remaining) > layout.min_column_count
            and remaining[0] != target_index
            and _has_id_values(table, remaining[0], layout)
        ):
            indexes.append(remaining[0])
    if id_title and id_title != NO_COLUMN:
        indexes.append(find_column(table, id_title, "id column"))
    return sorted(set(indexes) - {target_index})


def check_class_is_last(table: DataTable, indexes: Sequence[int]) -> None:
    """Raise `InputError` if the last of the columns at `indexes` is unlikely to be the class."""
    *titles, last_title = (table.header.cells[index] for index in indexes)
    location = SourceLocation(table.file_name, table.header.line)
    if not titles or _CLASS_TITLE.fullmatch(normalize_header(last_title)):
        return
    for title in titles:
        is_response = title.lower() == "y" and last_title.lower().startswith("x")
        if is_response or _CLASS_TITLE.fullmatch(normalize_header(title)):
            raise InputError(
                f"The class could be '{title}', or the last column, '{last_title}'.",
                location,
                _TARGET_REMEDY,
            )
    if _REMARK_TITLE.fullmatch(normalize_header(last_title)):
        raise InputError(
            f"The last column, '{last_title}', may hold remarks and not the class.",
            location,
            f"Delete it if so. {_TARGET_REMEDY}",
        )
    value_count = len(set(table.get_column(indexes[-1])))
    if value_count > max(MAX_CODE_COUNT, 2 * len(table.rows) / 3):
        raise InputError(
            f"The last column, '{last_title}', has {value_count} different values in "
            f"{len(table.rows)} rows, so it may not be the class.",
            location,
            _TARGET_REMEDY,
        )


def _is_id_column(title: str, cells: Sequence[str]) -> bool:
    if len(set(cells)) < len(cells):
        return False
    if normalize_header(title) in _COUNTER_TITLES:
        return len(cells) > MAX_CODE_COUNT and _is_numbering(cells)
    is_id_title = _ID_TITLE.fullmatch(normalize_header(title)) or _ID_SUFFIX.fullmatch(title)
    return bool(is_id_title) and not any(re.fullmatch(r"-?\d*[.,]\d*[1-9]", cell) for cell in cells)


def _has_id_values(table: DataTable, index: int, layout: TableLayout) -> bool:
    """Return whether the values of the column at `index` show it to be ids, whatever its title."""
    title, cells = table.header.cells[index], table.get_column(index)
    if is_row_code_column(cells):
        return True
    if len(cells) <= MAX_CODE_COUNT or len(set(cells)) < len(cells):
        return False
    if not any(map(parse_quantity, cells)):
        return sum(len(cell.split()) for cell in cells) < 3 * len(cells)  # Names, not sentences.
    if not _is_numbering(cells) or _COORDINATE_TITLE.fullmatch(title):
        return False
    if layout.skips_numbering and cells[0] == "1":
        return True
    raise InputError(
        f"The column '{title}' counts from {cells[0]} to {cells[-1]}, so it could be row numbers "
        "or an attribute.",
        SourceLocation(table.file_name, table.header.line),
        f"Give --id-column '{title}' to leave it out, or --id-column {NO_COLUMN} to use it "
        "(`id_column` in a sheet or exam file).",
    )


def _is_index_of_matrix(table: DataTable) -> bool:
    """Return whether the first column is an index that precedes the row labels of a matrix."""
    titles, cells = table.header.cells, table.get_column(0)
    if len(titles) < 3 or not all(map(str.isdecimal, cells)) or not _is_id_column(titles[0], cells):
        return False
    has_text_labels = not all(map(parse_quantity, table.get_column(1)))
    return has_text_labels or (len(titles) > 3 and len(cells) != len(titles) - 1)


def _is_numbering(cells: Sequence[str]) -> bool:
    """Return whether `cells` are consecutive integers from 0, 1, or a start such as 101."""
    if not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    start = int(cells[0])
    is_consecutive = list(map(int, cells)) == list(range(start, start + len(cells)))
    return is_consecutive and (start == 0 or start % 100 == 1)
