"""Reading Moodle's grading worksheet, whose headings are in the teacher's language."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.columns import MOODLE_COLUMN_COUNT, parse_participant_number
from drillbook.common.tabular.reader import TabularRow, read_rows
from drillbook.grader.lms.grade_export import parse_points

NO_DATE = "-"
_DATE = re.compile(r"-|(?=.*\d{4}).*\d[:.h] ?\d\d.*")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
# "Draft (not submitted)": the only submission status with brackets, in the known translations.
_DRAFT_STATUS = re.compile(
    r"(draft|entwurf|brouillon|borrador|bozza|rascunho|concept) \(|[^-@(]+\([^)]*\) -( |$)",
    re.IGNORECASE,
)
_NO = re.compile("no|nein|non|não|nee|nie|ne|nej|nei", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Worksheet:
    """`download_time` is the file's modification time, since no cell records it."""

    location: SourceLocation
    header: TabularRow
    rows: tuple[TabularRow, ...]
    download_time: datetime


@dataclass(frozen=True, slots=True)
class GradeColumns:
    """The column indexes that a marks file needs, and the assignment's maximum grade."""

    grade_index: int
    submission_time_index: int
    grade_time_index: int
    max_grade: float


def read_worksheet(path: Path) -> Worksheet:
    """Return the worksheet at `path`, or raise `InputError` if it is some other table."""
    header, *rows = read_rows(path) or [TabularRow(1, ())]
    if len(header.cells) < MOODLE_COLUMN_COUNT or not rows or not all(map(get_participant, rows)):
        remedy = "In the assignment's list of submissions, choose Download grading worksheet."
        raise InputError(
            "This is not Moodle's grading worksheet.", SourceLocation(str(path)), remedy
        )
    download_time = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    return Worksheet(SourceLocation(str(path)), header, tuple(rows), download_time)


def get_participant(row: TabularRow) -> str:
    """Return the participant number of `row`, or "" if it has none."""
    return parse_participant_number(row.get_cell(0))


def is_draft(worksheet: Worksheet, row: TabularRow) -> bool:
    """Return whether the status in `row` says that the student has yet to submit their upload."""
    titles = [title.casefold() for title in worksheet.header.cells]
    cells = [row.get_cell(titles.index("status"))] if "status" in titles else row.cells[2:]
    return any(map(_DRAFT_STATUS.match, cells[:MOODLE_COLUMN_COUNT]))


def is_locked(row: TabularRow, columns: GradeColumns) -> bool:
    """Return whether "Grade can be changed", just before the first date, says no."""
    return bool(_NO.fullmatch(row.get_cell(columns.submission_time_index - 1)))


def find_grade_columns(worksheet: Worksheet) -> GradeColumns:
    """Return the columns by their cells: grade, constant maximum, and later the two dates."""
    columns = [
        {row.get_cell(index) for row in worksheet.rows}
        for index in range(len(worksheet.header.cells))
    ]
    dates = [index for index, cells in enumerate(columns) if all(map(_DATE.fullmatch, cells))]
    # The last candidate wins: the grade is constant too if everyone has the same one.
    for index in range(max(dates, default=0) - 1, 2, -1):
        first, *others = columns[index]
        follows_grades = all(map(_NUMBER.fullmatch, columns[index - 1] - {""}))
        if (
            follows_grades
            and not others
            and _NUMBER.fullmatch(first)
            and (limit := parse_points(first))
        ):
            times = [date for date in dates if date > index][:2]
            return GradeColumns(index - 1, times[0], times[-1], limit)
    raise InputError(
        "The worksheet has no maximum grade followed by a last-modified date.",
        worksheet.location,
        "Set the assignment's grade type to Point, and download the worksheet again.",
    )
