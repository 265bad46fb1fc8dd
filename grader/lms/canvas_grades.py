"""Marks as a CSV file for Canvas's gradebook to import."""

import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

from drillbook.common.errors import InputError, SourceLocation, suggest_choice
from drillbook.common.files import write_file
from drillbook.common.tabular.csv_writer import encode_csv
from drillbook.common.tabular.reader import TabularRow, normalize_identifier, read_rows
from drillbook.grader.lms import grade_export
from drillbook.grader.results import Results, StudentResult
from drillbook.grader.submissions.identity import normalize_person_name

POINTS_ROW_TITLE = "Points Possible"
EXCUSED = "excused in Canvas"
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.DOTALL)
_IGNORED_TITLE = re.compile("(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")


def write_canvas_grades(
    results: Results,
    gradebook: Path,
    path: Path,
    assignment: str | None = None,
    *,
    zero_missing: bool = False,
) -> grade_export.GradeExportResult:
    """Write to `path` the final marks, in the rows of the exported `gradebook`.

    Only students with a final mark get a row, because Canvas erases a mark for a blank cell.
    """
    location = SourceLocation(str(gradebook))
    header, *body = read_rows(gradebook) or [TabularRow(1, ())]
    if not {"ID", "Section"} <= set(header.cells):
        remedy = "In Canvas's Grades page, choose Export, and give that file."
        raise InputError(
            "This is not Canvas's gradebook: it lacks ID or Section.", location, remedy
        )
    title, column_index = _find_assignment_column(header, assignment, results.title, location)
    rows = grade_export.match_rows(results.students, body, _build_match_rules(header))

    def get_exclusion_reason(result: StudentResult, row: TabularRow) -> str:
        if row.get_cell(column_index).upper() == "EX":
            return EXCUSED
        return (
            grade_export.ALREADY_MARKED
            if result.status == "missing" and row.get_cell(column_index)
            else ""
        )

    results_by_row, excluded_ids = grade_export.select_final_marks(
        results, rows, location, get_exclusion_reason, zero_missing=zero_missing
    )
    max_text = next(
        (row.get_cell(column_index) for row in body if row.get_cell(0) == POINTS_ROW_TITLE), ""
    )
    max_points = grade_export.parse_points(max_text) or results.students[0].max
    column_count = header.cells.index("Section") + 1
    table = [
        (*header.cells[:column_count], title),
        # For an existing assignment this row would change its maximum.
        *(
            [(POINTS_ROW_TITLE, *[""] * (column_count - 1), f"{max_points:g}")]
            if column_index is None
            else []
        ),
        *(
            (
                *map(row.get_cell, range(column_count)),
                grade_export.format_scaled_mark(results_by_row[row], max_points),
            )
            for row in results_by_row
        ),
    ]
    # Canvas compares the first title exactly when it is LastName.
    write_file(path, encode_csv(table, for_upload=True).removeprefix(BOM_UTF8), owner_only=True)
    target = "a new assignment" if column_index is None else "the assignment"
    remarks = (
        f"They go to {target} {title}.",
        *grade_export.describe_scaling(results_by_row.values(), max_points),
    )
    return grade_export.GradeExportResult(len(results_by_row), excluded_ids, remarks)


def _find_assignment_column(
    header: TabularRow, requested_name: str | None, sheet_title: str, location: SourceLocation
) -> tuple[str, int | None]:
    """Return the heading to write and its column index, which is None for a new assignment."""
    existing = {
        index: match
        for index, cell in enumerate(header.cells)
        if (match := _ASSIGNMENT.fullmatch(cell))
    }
    name = normalize_identifier(requested_name or sheet_title)
    matching_indexes = [
        index
        for index, match in existing.items()
        if name in map(normalize_identifier, match.group(0, 1, 2))
    ]
    if len(matching_indexes) > 1:
        titles = " and ".join(f"'{header.cells[index]}'" for index in matching_indexes)
        raise InputError(
            f"Both {titles} match '{requested_name or sheet_title}'.",
            location,
            "Give the number with --assignment.",
        )
    if requested_name and not matching_indexes:
        remedy = suggest_choice(requested_name, (match[1] for match in existing.values()))
        remedy += " If it is new, publish it in Canvas and export the gradebook again."
        raise InputError(
            f"--assignment: there is no assignment '{requested_name}'.", location, remedy.strip()
        )
    title = header.cells[matching_indexes[0]] if matching_indexes else sheet_title
    if ignored := _IGNORED_TITLE.search(title):
        remedy = "Rename the assignment in Canvas, and name it with --assignment."
        raise InputError(f"Canvas imports no column with '{ignored[0]}' in it.", location, remedy)
    return title, matching_indexes[0] if matching_indexes else None


def _build_match_rules(header: TabularRow) -> Sequence[grade_export.RowMatchRule]:
    """Return the rules in priority order: roster before file name, as files can be reassigned."""
    id_index = header.cells.index("ID")
    sis_indexes = [index for index, cell in enumerate(header.cells) if cell.startswith("SIS ")]

    def list_sender_keys(result: StudentResult) -> list[str]:
        return (
            [f"{result.lms.id} {normalize_person_name(result.student.name)}"] if result.lms else []
        )

    return (
        (
            lambda result: [result.student.get_alias("canvas") or ""],
            lambda row: [row.get_cell(id_index)],
        ),
        (
            lambda result: [
                *grade_export.list_student_numbers(result.student),
                result.student.email,
            ],
            lambda row: map(row.get_cell, sis_indexes),
        ),
        (
            list_sender_keys,
            lambda row: [
                f"{row.get_cell(id_index)} {normalize_person_name(' '.join(row.cells[:id_index]))}"
            ],
        ),
    )
