"""Read the students of a class from a plain list or an LMS export."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.columns import (
    MOODLE_COLUMN_COUNT,
    get_column_kind,
    normalize_header,
    parse_participant_number,
)
from drillbook.common.tabular.reader import (
    TabularRow,
    normalize_identifier,
    parse_sheets,
    read_bytes,
)
from drillbook.common.tabular.roster_columns import (
    NAME_KINDS,
    RosterOptions,
    find_roster_columns,
    reject_unknown_columns,
)

MAX_ID_LENGTH = 200
MAX_DIRECTORY_NAME_LENGTH = 80
MAX_LISTED_LINE_COUNT = 20
# In order of preference for the id; the rest become aliases. Canvas's own number is "canvas",
# and the column that `RosterOptions.id_column` names is "option".
ID_KINDS = ("option", "sis", "id", "login", "email", "canvas", "moodle")
_SAFE_NAME = re.compile(r"[A-Za-z0-9_]([A-Za-z0-9_.@+-]*[A-Za-z0-9_])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_INTEGRAL_FLOAT = re.compile(
    r"^(\d+)\.0$"
)  # As pandas writes a column of ids with a missing value.
_STAFF_ROLE = re.compile(
    r"teach|instruct|\bta\b|assistant|tutor|lecturer|professor|staff|grader|marker|reader"
    r"|observer|designer|manager|admin|creator|no roles|trainer|dozent|lehrer|enseignant|tuteur"
    r"|gestionnaire|profesor|docent|gestor|leraar|prowadząc|nauczyciel|učitel|учитель|преподават"
    r"|ассистент",
    re.IGNORECASE,
)
_STUDENT_ROLE = re.compile(
    r"(^|,)\s*(student\w*(/in)?|learner|teilnehmer(/in)?|étudiante?|estud(i)?ante|студент)\s*($|,)"
)
_NON_STUDENT_NAMES = {"points possible", "student, test", "test student"}


class Student(msgspec.Struct, frozen=True):
    """A roster entry. `aliases` are the student's other identifiers, each as `kind:value`.

    The kinds are `canvas` (Canvas's own user number), `moodle` (the participant number of one
    assignment), `login`, `sis` and `id`.
    """

    id: str
    name: str
    email: str = ""
    aliases: tuple[str, ...] = ()

    def get_alias(self, kind: str) -> str | None:
        """Return the identifier of the given `kind`, or None."""
        split_aliases = (alias.partition(":") for alias in self.aliases)
        return next((value for tag, _, value in split_aliases if tag == kind), None)


def read_roster(path: Path, options: RosterOptions | None = None) -> tuple[Student, ...]:
    """Return the students in `path` in file order, without staff or an LMS's metadata rows."""
    file_name, options = str(path), options or RosterOptions()
    columns, rows = _detect_layout(_read_roster_sheet(path, options), options, file_name)
    students: dict[str, tuple[int, Student]] = {}
    for row in rows:
        fields = {
            kind: " ".join(row.get_cell(index).split())
            for kind, index in columns.items()
            if kind != "groups"
        }
        if not _is_student(fields):
            continue
        location = SourceLocation(file_name, row.line)
        student = _build_student(fields, location)
        line, first_student = students.setdefault(
            normalize_identifier(student.id), (row.line, student)
        )
        if line != row.line:
            raise InputError(
                f"The id '{student.id}' repeats '{first_student.id}' on line {line}.",
                location,
                "List each student once, with an id that differs in more than letter case.",
            )
    if not students:
        raise InputError(
            "The roster lists no students.", SourceLocation(file_name), "Give rows of id,name."
        )
    return tuple(student for _, student in students.values())


def to_directory_name(student_id: str) -> str:
    """Return a directory name for `student_id` that is portable and unique to it."""
    if (
        len(student_id) <= MAX_DIRECTORY_NAME_LENGTH
        and _SAFE_NAME.fullmatch(student_id)
        and not _WINDOWS_DEVICE.fullmatch(student_id)
    ):
        return student_id
    prefix = "_".join(re.findall(r"[A-Za-z0-9]+", student_id))[:40] or "student"
    # `_SAFE_NAME` excludes the tilde, so this cannot collide with an id that is used unchanged.
    return f"{prefix}~{hashlib.sha256(student_id.encode()).hexdigest()[:12]}"


def get_full_name(fields: Mapping[str, str]) -> str:
    """Return the full name from `fields`, a row's cells keyed by column kind."""
    joined_name = f"{fields.get('first', '')} {fields.get('last', '')}".strip()
    return fields.get("name") or joined_name


def _read_roster_sheet(path: Path, options: RosterOptions) -> tuple[TabularRow, ...]:
    """Return the first sheet with an id column, since a sheet of notes may precede it."""
    sheets = list(parse_sheets(read_bytes(path), str(path), options.encoding).values())
    sheets_with_ids = (
        rows
        for rows in sheets
        if any(_has_id_column(row) or _has_named_column(row, options) for row in rows)
    )
    return next(sheets_with_ids, sheets[0]) if sheets else ()


def _has_id_column(row: TabularRow) -> bool:
    return any(get_column_kind(cell) in ID_KINDS for cell in row.cells)


def _has_named_column(row: TabularRow, options: RosterOptions) -> bool:
    return not options.titles.isdisjoint(map(normalize_identifier, row.cells))


def _detect_layout(
    rows: Sequence[TabularRow], options: RosterOptions, file_name: str
) -> tuple[dict[str, int], Sequence[TabularRow]]:
    """Return the column index of each kind, and the rows below the header."""
    max_width = max((row.filled_count for row in rows), default=0)
    for index, row in enumerate(rows):
        if not _is_header(row, options, max_width):
            continue
        columns = find_roster_columns(row, rows[index + 1 :], options, file_name)
        if columns.keys() & set(ID_KINDS) and row.filled_count >= min(2, max_width):
            body = _strip_brightspace_prefixes(row, rows[index + 1 :])
            _reject_extra_cells(row, body, file_name)
            reject_unknown_columns(row, body, columns, options, file_name)
            _reject_possible_staff(row, body, columns, file_name)
            return columns, body
        if columns.keys() & set(NAME_KINDS) and row.filled_count == max_width:
            raise InputError(
                f"None of the columns ({', '.join(filter(None, row.cells))}) is a student's id.",
                SourceLocation(file_name, row.line),
                "Name the id column with --id-column.",
            )
    if rows and options.titles:  # Raises, with the titles of the likeliest header.
        find_roster_columns(max(rows, key=lambda row: row.filled_count), (), options, file_name)
    return _infer_headerless_columns(rows, file_name), rows


def _is_header(row: TabularRow, options: RosterOptions, max_width: int) -> bool:
    if options.titles:
        return _has_named_column(row, options)
    is_known = any(map(get_column_kind, row.cells))
    is_worksheet = row.filled_count == max_width >= MOODLE_COLUMN_COUNT
    has_address = any("@" in cell for cell in row.cells)
    return row.filled_count >= min(2, max_width) and (
        is_known or (is_worksheet and not has_address)
    )


def _strip_brightspace_prefixes(
    header: TabularRow, rows: Sequence[TabularRow]
) -> Sequence[TabularRow]:
    """Return `rows` without the # that Brightspace puts before each id and user name."""
    if not {"orgdefinedid", "endoflineindicator"} & set(map(normalize_header, header.cells)):
        return rows
    return [
        TabularRow(row.line, tuple(cell.removeprefix("#") for cell in row.cells)) for row in rows
    ]


def _reject_possible_staff(
    header: TabularRow, rows: Sequence[TabularRow], columns: Mapping[str, int], file_name: str
) -> None:
    """Raise if a Moodle participants export, which has no roles, lacks only some ID numbers."""
    is_participant_list = columns.get("groups") == len(header.cells) - 1
    if not is_participant_list or "id" not in columns or columns.keys() & {"role", "option"}:
        return
    unnumbered_rows = [row for row in rows if not row.get_cell(columns["id"])]
    if 0 < len(unnumbered_rows) < len(rows):
        lines = ", ".join(str(row.line) for row in unnumbered_rows[:MAX_LISTED_LINE_COUNT])
        raise InputError(
            f"Rows with no '{header.cells[columns['id']]}' may be staff, whom Moodle lists among "
            f"the participants: see line {lines}.",
            SourceLocation(file_name, unnumbered_rows[0].line),
            "Delete the staff, or export only the role Student. To keep every row, name the "
            "email column with --id-column.",
        )


def _reject_extra_cells(header: TabularRow, rows: Iterable[TabularRow], file_name: str) -> None:
    for row in rows:
        if any(row.cells[len(header.cells) :]):
            raise InputError(
                "This row has more cells than the header: "
                f"{len(row.cells)}, not {len(header.cells)}.",
                SourceLocation(file_name, row.line),
                'Put quotes round a name that has a comma: "Sample, Pat".',
            )


def _infer_headerless_columns(rows: Sequence[TabularRow], file_name: str) -> dict[str, int]:
    """Return the columns of a list with no header: ids, then optional names."""
    id_flags = [bool(re.search(r"[\d@]", row.get_cell(0))) for row in rows]
    for row, is_id in zip(rows, id_flags, strict=True):
        is_unknown_header = row is rows[0] and not is_id and (row.filled_count > 1 or any(id_flags))
        if is_unknown_header or len(row.get_cell(0).split()) != 1 or any(row.cells[2:]):
            raise InputError(
                f"No header names the ids, and '{row.get_cell(0)[:MAX_ID_LENGTH]}' may not be one.",
                SourceLocation(file_name, row.line),
                "Start the roster with the line id,name, or give --id-column and --name-column.",
            )
    return {"id": 0, "name": 1}


def _is_student(fields: Mapping[str, str]) -> bool:
    role = fields.get("role", "")
    if _STAFF_ROLE.search(role) and not _STUDENT_ROLE.search(normalize_identifier(role)):
        return False
    if normalize_identifier("".join(fields.values())) in ("total", "totals"):
        return False
    if "canvas" in fields and not fields.get("sis"):
        return normalize_identifier(get_full_name(fields)) not in _NON_STUDENT_NAMES and any(
            fields.values()
        )
    return any(fields.values())


def _build_student(fields: Mapping[str, str], location: SourceLocation) -> Student:
    identifiers = {
        kind: _INTEGRAL_FLOAT.sub(r"\1", fields[kind]) for kind in ID_KINDS if fields.get(kind)
    }
    if "option" in fields and "option" not in identifiers:
        identifiers = {}
    if "moodle" in identifiers:
        identifiers["moodle"] = (
            parse_participant_number(identifiers["moodle"]) or identifiers["moodle"]
        )
    if not identifiers:
        raise InputError(
            f"'{get_full_name(fields)}' has no id.", location, "Fill it in or delete the row."
        )
    id_kind, student_id = next(iter(identifiers.items()))
    if len(student_id) > MAX_ID_LENGTH:
        raise InputError(
            f"The id '{student_id[:20]}…' is over {MAX_ID_LENGTH} characters long: "
            f"it has {len(student_id)}.",
            location,
        )
    if _ROUNDED_NUMBER.fullmatch(student_id):
        raise InputError(
            f"A spreadsheet has rounded this id to {student_id}.",
            location,
            "Export the roster again, and use it without saving it from a spreadsheet.",
        )
    # An LMS's own number keeps its tag even as the id: its downloads are matched by that tag.
    non_alias_kinds = {"email", id_kind} - {"canvas", "moodle"}
    aliases = tuple(
        f"{kind}:{value}" for kind, value in identifiers.items() if kind not in non_alias_kinds
    )
    return Student(student_id, get_full_name(fields), identifiers.get("email", ""), aliases)
