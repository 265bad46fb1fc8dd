"""A marks file for Moodle's worksheet upload, and a zip of feedback for Moodle to distribute."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from pathlib import Path

from drillbook.common.archives import create_zip, make_zip_entry
from drillbook.common.files import write_file
from drillbook.common.tabular.columns import MOODLE_COLUMN_COUNT, get_column_kind
from drillbook.common.tabular.csv_writer import encode_csv
from drillbook.common.tabular.reader import TabularRow
from drillbook.grader.lms import grade_export
from drillbook.grader.lms.moodle_worksheet import (
    NO_DATE,
    GradeColumns,
    Worksheet,
    find_grade_columns,
    get_participant,
    is_draft,
    is_locked,
    read_worksheet,
)
from drillbook.grader.results import Results, StudentResult
from drillbook.grader.submissions.identity import normalize_person_name

UNGRADED_SUBMISSION = (
    "Moodle has work from them that was not graded; download the submissions again"
)
NAMESAKE = "their work came from another participant of that name, or another assignment"
DRAFT = "their work is still a draft; have them submit it, or pass --include-drafts"
LOCKED = "their grade is locked or overridden in Moodle's gradebook; enter it there"


def write_moodle_grades(
    results: Results,
    worksheet: Path,
    path: Path,
    *,
    zero_missing: bool = False,
    include_drafts: bool = False,
) -> grade_export.GradeExportResult:
    """Write to `path` the identifier, grade and last-modified time of each final mark.

    Moodle writes back every row and comment that it is given, so no others are included. It skips
    a grade changed after the last-modified time, and misreads its own localised dates, so that
    time is the download time of `worksheet` in ISO 8601.
    """
    sheet = read_worksheet(worksheet)
    columns = find_grade_columns(sheet)

    def get_exclusion_reason(result: StudentResult, row: TabularRow) -> str:
        if is_locked(row, columns):
            return LOCKED
        if is_draft(sheet, row) and not include_drafts:
            return DRAFT
        if result.status != "missing":
            return _check_namesake(result, row)
        if row.get_cell(columns.submission_time_index) != NO_DATE:
            return UNGRADED_SUBMISSION
        return grade_export.ALREADY_MARKED if row.get_cell(columns.grade_index) else ""

    results_by_row, excluded_ids = grade_export.select_final_marks(
        results,
        _match_worksheet_rows(results, sheet),
        sheet.location,
        get_exclusion_reason,
        zero_missing=zero_missing,
    )
    marks = {
        row: grade_export.format_scaled_mark(results_by_row[row], columns.max_grade)
        for row in results_by_row
    }
    timestamp = sheet.download_time.isoformat(timespec="seconds")
    table = [
        [
            sheet.header.get_cell(index)
            for index in (0, columns.grade_index, columns.grade_time_index)
        ],
        *([row.get_cell(0), marks[row], timestamp] for row in sheet.rows if row in marks),
    ]
    content = encode_csv(table, for_upload=True).removeprefix(BOM_UTF8)
    write_file(path, content, owner_only=True)
    remarks = (
        *grade_export.describe_scaling(results_by_row.values(), columns.max_grade),
        *_list_sender_remarks(results_by_row),
        *_list_grade_remarks(results_by_row, marks, columns),
    )
    return grade_export.GradeExportResult(len(results_by_row), excluded_ids, remarks)


def write_moodle_feedback(
    results: Results,
    worksheet: Path,
    path: Path,
    *,
    include_drafts: bool = False,
    pdf_paths: Mapping[str, Path] | None = None,
) -> grade_export.GradeExportResult:
    """Write to `path` a zip with the feedback page of each student whose mark is final.

    `pdf_paths`, by student id, are added beside the pages.
    """
    sheet = read_worksheet(worksheet)

    def get_exclusion_reason(result: StudentResult, row: TabularRow) -> str:
        is_excluded_draft = is_draft(sheet, row) and not include_drafts
        return DRAFT if is_excluded_draft else _check_namesake(result, row)

    rows = _match_worksheet_rows(results, sheet)
    results_by_row, excluded_ids = grade_export.select_final_marks(
        results, rows, sheet.location, get_exclusion_reason
    )
    with create_zip(path) as archive:
        for row, result in results_by_row.items():
            assert result.feedback
            # Moodle splits at underscores, and goes by the number alone.
            name = " ".join(re.findall(r"[^\W_]+", result.student.name)) or "Participant"
            directory_name = f"{name}_{get_participant(row)}_assignsubmission_file"
            archive.writestr(
                make_zip_entry(f"{directory_name}/feedback.html"), result.feedback.read_bytes()
            )
            if pdf_paths:
                pdf = pdf_paths[result.student.id].read_bytes()
                archive.writestr(make_zip_entry(f"{directory_name}/feedback.pdf"), pdf)
    return grade_export.GradeExportResult(
        len(results_by_row), excluded_ids, _list_sender_remarks(results_by_row)
    )


def _list_grade_remarks(
    results_by_row: dict[TabularRow, StudentResult],
    marks: dict[TabularRow, str],
    columns: GradeColumns,
) -> list[str]:
    """Return remarks that name each student whose mark is zero or replaces another grade."""
    zeros, replacements = [], []
    for row, mark in marks.items():
        label = f"{results_by_row[row].student.id} ({row.get_cell(1)})"
        existing = row.get_cell(columns.grade_index)
        if existing and grade_export.parse_points(existing) == float(mark):
            continue
        if not float(mark):
            zeros.append(label)
        if existing:
            replacements.append(f"{label}, {existing} to {mark}")
    remarks = []
    if replacements:
        remarks.append(f"These replace a grade that Moodle has: {'; '.join(replacements)}.")
    if zeros:
        remarks.append(
            "Moodle after 5.1 skips a mark of zero. After the upload, check these students and "
            f"enter 0 by hand where it is missing: {', '.join(zeros)}."
        )
    return remarks


def _match_worksheet_rows(results: Results, sheet: Worksheet) -> dict[str, TabularRow]:
    """Return rows by student id. The roster precedes file names, as files can be reassigned."""
    kinds = list(map(get_column_kind, sheet.header.cells))
    id_indexes = [index for index, kind in enumerate(kinds) if kind in ("id", "login")]

    def list_addresses(row: TabularRow) -> list[str]:
        cells = (
            [row.get_cell(kinds.index("email"))]
            if "email" in kinds
            else row.cells[:MOODLE_COLUMN_COUNT]
        )
        return [cell for cell in cells if "@" in cell]

    def list_number_keys(result: StudentResult) -> list[str]:
        """Include the name, since a roster's participant number may be another assignment's."""
        number = _get_sender_number(result) or result.student.get_alias("moodle")
        return [f"{number} {normalize_person_name(result.student.name)}"]

    def list_name_keys(result: StudentResult) -> list[str]:
        return (
            []
            if result.student.email and has_addresses
            else [normalize_person_name(result.student.name)]
        )

    def list_anonymous_keys(result: StudentResult) -> list[str]:
        return [_get_sender_number(result)] if result.lms and not result.lms.name else []

    has_addresses = any(map(list_addresses, sheet.rows))
    rules: list[grade_export.RowMatchRule] = [
        (lambda result: [result.student.email, result.student.id], list_addresses),
        (
            lambda result: grade_export.list_student_numbers(result.student),
            lambda row: map(row.get_cell, id_indexes),
        ),
        (
            list_number_keys,
            lambda row: [f"{get_participant(row)} {normalize_person_name(row.get_cell(1))}"],
        ),
        (list_name_keys, lambda row: [normalize_person_name(row.get_cell(1))]),
        (list_anonymous_keys, lambda row: [get_participant(row)]),
    ]
    return grade_export.match_rows(results.students, sheet.rows, rules)


def _get_sender_number(result: StudentResult) -> str:
    return result.lms.id if result.lms and result.lms.system == "moodle" else ""


def _check_namesake(result: StudentResult, row: TabularRow) -> str:
    """Return `NAMESAKE` if another participant with this name sent the work, and otherwise "".

    For two students with one name, `grade` can use only the id typed in the file.
    """
    same_name = result.lms and normalize_person_name(result.lms.name) == normalize_person_name(
        result.student.name
    )
    return (
        NAMESAKE
        if same_name and _get_sender_number(result) not in ("", get_participant(row))
        else ""
    )


def _list_sender_remarks(results_by_row: dict[TabularRow, StudentResult]) -> tuple[str, ...]:
    """Return a remark for each file that was assigned to someone other than its sender."""
    return tuple(
        f"Check {result.student.id}: they are participant {get_participant(row)}, but the work "
        f"marked as theirs came from participant {_get_sender_number(result)}."
        for row, result in results_by_row.items()
        if _get_sender_number(result) not in ("", get_participant(row))
    )
