"""Read CSV, TSV and xlsx files: a column for each part (wide) or a row for each answer (long)."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from drillbook.common.errors import SourceLocation
from drillbook.common.tabular.columns import find_columns
from drillbook.common.tabular.reader import TabularRow, normalize_identifier, parse_sheets
from drillbook.grader.submissions.labels import (
    match_part_label,
    match_problem_label,
    parse_part_name,
    parse_problem_number,
)
from drillbook.grader.submissions.readers.lines import (
    MAX_TEXT_LENGTH,
    convert_table_to_lines,
    parse_lines,
)
from drillbook.grader.submissions.response_builder import METADATA_FIELDS, ResponseBuilder

MAX_TITLE_ROW_COUNT = 30
FORMAT_REMEDY = "Start each answer with its part, as in '1a: 3/5', or head a table student,1a,1b."
_QUIZ_COLUMN = re.compile(r"\[(score|feedback)\]$", re.IGNORECASE)
_TIME = re.compile(
    r"(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(?:[ T,]+(\d\d?):(\d\d)(?::(\d\d))?\s?([ap]m)?)?",
    re.IGNORECASE,
)


def read_spreadsheet(data: bytes, file_name: str) -> list[ResponseBuilder]:
    """Return the responses in each sheet of `data`. With several sheets, sources name the sheet."""
    sheets = parse_sheets(data, file_name)
    return [
        builder
        for title, rows in sheets.items()
        for builder in _read_sheet(rows, f"{file_name}[{title}]" if len(sheets) > 1 else file_name)
    ]


def _read_sheet(rows: Sequence[TabularRow], file_name: str) -> list[ResponseBuilder]:
    builders = read_class_table(rows, file_name)
    if builders is not None:
        return builders
    if not any(match_part_label(cell) for row in rows for cell in row.cells):
        return [ResponseBuilder(SourceLocation(file_name))]  # Such as a sheet of notes.
    if sum(len(cell) for row in rows for cell in row.cells) <= MAX_TEXT_LENGTH:
        lines = convert_table_to_lines([row.cells for row in rows])
        builder = parse_lines("\n".join(lines), file_name)
        if builder.texts_by_part and any(parse_part_name(row.get_cell(0)) for row in rows):
            return [builder]
    message = f"No header names the parts. {FORMAT_REMEDY}"
    return [ResponseBuilder(SourceLocation(file_name), error_message=message)]


def read_class_table(rows: Sequence[TabularRow], file_name: str) -> list[ResponseBuilder] | None:
    """Return a response for each student in `rows`, or None if no row is a table header."""
    for index, header in enumerate(rows[:MAX_TITLE_ROW_COUNT]):
        columns, parts = find_columns(header, file_name), _find_part_columns(header)
        is_long = {"part", "answer"} <= columns.keys()
        has_identity = bool(columns.keys() & set(METADATA_FIELDS))
        numbers = _find_problem_columns(header, parts)
        # `student,17` is a field of one student's list of answers, not a header.
        is_field = header.filled_count == 2 and header.get_cell(1) != "1" and not parts
        is_field = is_field and header.get_cell(1).isdecimal()
        if is_long or len(parts) > 1 or (has_identity and (parts or numbers) and not is_field):
            # Concatenated exports repeat the header.
            body = [row for row in rows[index + 1 :] if row.cells != header.cells]
            if is_long:
                parts, numbers = {}, {}
            return _read_body(header, body, columns, parts, numbers, file_name)
        if header.filled_count == 2 and parse_part_name(header.get_cell(0)):
            break  # One student's `1a,0.5`, with no header.
    return None


def _find_part_columns(header: TabularRow) -> dict[int, str]:
    titles = (" ".join(title.split()) for title in header.cells)
    matches = (None if _QUIZ_COLUMN.search(title) else match_part_label(title) for title in titles)
    return {index: part.label for index, part in enumerate(matches) if part}


def _find_problem_columns(header: TabularRow, parts: Mapping[int, str]) -> dict[int, str]:
    """Return the problem number of each column titled as `2` or `2. Find the recall`."""
    numbers = {}
    for index, cell in enumerate(header.cells):
        title = " ".join(cell.split()).removesuffix(".0")  # As pandas writes a numeric title.
        match = match_problem_label(title)
        number = match.label if match else parse_problem_number(title)
        if number and index not in parts and not _QUIZ_COLUMN.search(title):
            numbers[index] = number
    return numbers


def _read_body(
    header: TabularRow,
    body: Sequence[TabularRow],
    columns: Mapping[str, int],
    parts: Mapping[int, str],
    numbers: Mapping[int, str],
    file_name: str,
) -> list[ResponseBuilder]:
    times = _parse_time_column([row.get_cell(columns.get("time")) for row in body])
    is_wide = bool(parts or numbers)
    ids_by_index = {index: f"{number}a" for index, number in numbers.items()} | dict(parts)
    column_ids = tuple(dict.fromkeys(ids_by_index[index] for index in sorted(ids_by_index)))
    width = len(header.cells)
    if len(body) > 1:  # Some programs end every row with a separator.
        width = max(width, min(len(row.cells) for row in body))
    builders: dict[object, ResponseBuilder] = {}
    keys = [row.line for row in body] if is_wide else _compute_attempt_keys(body, columns, times)
    for row, time, key in zip(body, times, keys, strict=True):
        fields = {kind: row.get_cell(columns[kind]) for kind in METADATA_FIELDS if kind in columns}
        builder = builders.setdefault(
            key,
            ResponseBuilder(SourceLocation(file_name, row.line), submitted_at=time, in_table=True),
        )
        for kind, text in fields.items():
            if kind in ("email", "login") and "time" in columns and "@" in text:
                builder.add_field("account", text)
            elif (kind, text) != ("email", "anonymous"):
                builder.add_field(kind, text)
        if len(row.cells) > width or any(row.cells[len(header.cells) :]):
            builder.error_message = (
                f"Line {row.line} has more cells than the header, so its answers may have shifted."
                ' Put quotes round an answer that has a comma: "0,5".'
            )
        elif is_wide:
            builder.column_ids = column_ids
            for index, part in parts.items():
                builder.add_answer(part, row.get_cell(index))
            for index, number in numbers.items():
                builder.add_problem_text(number, row.get_cell(index))
        elif (builder.ids or builder.fields) and not any(fields.values()):
            if row.get_cell(columns["answer"]):
                builder.error_message = (
                    f"Line {row.line} names no student. Give the id on every row."
                )
        else:
            _add_long_row(builder, row, columns)
    return list(builders.values())


def _compute_attempt_keys(
    body: Sequence[TabularRow], columns: Mapping[str, int], times: Sequence[datetime | None]
) -> Sequence[object]:
    """Return a key for each row of a long table, equal for the rows of one attempt.

    A row with no identity belongs to the previous row's student. Times separate a student's
    attempts only if some part is answered twice, since each answer may have its own time.
    """
    students: list[tuple[str, ...]] = []
    for row in body:
        identity = tuple(
            normalize_identifier(row.get_cell(columns.get(kind))) for kind in METADATA_FIELDS
        )
        students.append(identity if any(identity) or not students else students[-1])
    labels = ((row.get_cell(columns.get("problem")), row.get_cell(columns["part"])) for row in body)
    answer_counts = Counter(zip(students, labels, strict=True))
    repeat_students = {student for (student, _), count in answer_counts.items() if count > 1}
    return [
        (student, time if student in repeat_students else None)
        for student, time in zip(students, times, strict=True)
    ]


def _add_long_row(builder: ResponseBuilder, row: TabularRow, columns: Mapping[str, int]) -> None:
    label, text = row.get_cell(columns["part"]), row.get_cell(columns["answer"])
    if match := match_part_label(label):
        builder.add_answer(match.label, text)
    elif part := parse_part_name(row.get_cell(columns.get("problem")) + label):
        builder.add_answer(part, text)
    elif number := parse_problem_number(label):
        builder.add_problem_text(number, text)
    elif text:
        builder.error_message = (
            f"On line {row.line}, '{label[:40]}' is not a part's name. Write it as 1a."
        )


def _parse_time_column(cells: Sequence[str]) -> list[datetime | None]:
    """Return the time in each of `cells`; all None if the order of day and month is ambiguous."""
    matches = [_TIME.match(cell) for cell in cells]
    interpretations = []
    for day_first in (True, False):
        try:
            interpretations.append(list(_parse_times(matches, day_first)))
        except ValueError:
            continue
    return (
        interpretations[0]
        if interpretations and interpretations[0] == interpretations[-1]
        else [None] * len(cells)
    )


def _parse_times(
    matches: Sequence[re.Match[str] | None], day_first: bool
) -> Iterator[datetime | None]:
    for match in matches:
        if not match:
            yield None
            continue
        *numbers, meridiem = match.groups("")
        year, month, day, hour, minute, second = (int(number or 0) for number in numbers)
        if len(numbers[0]) < 4:
            year, month, day = (day, month, year) if day_first else (day, year, month)
        if meridiem:
            hour = hour % 12 + 12 * (meridiem.lower() == "pm")
        yield datetime(year + 2000 * (year < 100), month, day, hour, minute, second)
