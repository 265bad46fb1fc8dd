"""Selecting the marks to export to an LMS, and matching students to the rows of its table."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.reader import TabularRow, normalize_identifier
from drillbook.common.tabular.roster import Student
from drillbook.grader.results import Results, StudentResult

# Two functions, giving the identifiers of a student and those of a row.
type RowMatchRule = tuple[
    Callable[[StudentResult], Iterable[str]], Callable[[TabularRow], Iterable[str]]
]

AWAITING_REVIEW = "waiting on review.csv"
MISSING = "nothing handed in"
NO_ROW = "not in the LMS's file"
ALREADY_MARKED = "nothing handed in, but the LMS has a mark for them"
POSSIBLY_UNIDENTIFIED = "nothing handed in, unless a file of no known student is theirs"


@dataclass(frozen=True, slots=True)
class GradeExportResult:
    """`excluded_ids` maps each reason for exclusion to the ids of the students affected."""

    exported_count: int
    excluded_ids: Mapping[str, Sequence[str]]
    remarks: tuple[str, ...] = ()


def list_student_numbers(student: Student) -> list[str]:
    """Return the institution's identifiers for `student`, without any platform's own."""
    return [student.id, *filter(None, map(student.get_alias, ("sis", "id", "login")))]


def match_rows(
    students: Sequence[StudentResult], rows: Sequence[TabularRow], rules: Sequence[RowMatchRule]
) -> dict[str, TabularRow]:
    """Return the rows by student id. `rules` apply in order, and an ambiguous match is ignored."""
    rows_by_id: dict[str, TabularRow] = {}
    for get_student_keys, get_row_keys in rules:
        matched_rows = set(rows_by_id.values())
        rows_by_key: dict[str, set[TabularRow]] = {}
        for row in rows:
            for key in filter(None, get_row_keys(row) if row not in matched_rows else ()):
                rows_by_key.setdefault(normalize_identifier(key), set()).add(row)
        candidates_by_id = {
            result.student.id: {
                row
                for key in get_student_keys(result)
                for row in rows_by_key.get(normalize_identifier(key), ())
            }
            for result in students
            if result.student.id not in rows_by_id
        }
        match_counts = Counter(
            row for candidates in candidates_by_id.values() for row in candidates
        )
        for student_id, candidates in candidates_by_id.items():
            if len(candidates) == 1 and match_counts[row := candidates.pop()] == 1:
                rows_by_id[student_id] = row
    return rows_by_id


def select_final_marks(
    results: Results,
    rows: Mapping[str, TabularRow],
    location: SourceLocation,
    get_exclusion_reason: Callable[[StudentResult, TabularRow], str] = lambda result, row: "",
    *,
    zero_missing: bool = False,
) -> tuple[dict[TabularRow, StudentResult], dict[str, list[str]]]:
    """Return the final results by row, and the ids of the other students by reason.

    `get_exclusion_reason` returns a reason, or "", from the LMS's own row. Raises InputError at
    `location` if no mark is final.
    """
    has_unidentified_file = any(
        file.student_id is None and (file.needs_review or file.status == "unreadable")
        for file in results.files
    )
    results_by_row: dict[TabularRow, StudentResult] = {}
    excluded_ids: dict[str, list[str]] = {}
    for result in results.students:
        if result.status == "graded":
            reason = AWAITING_REVIEW * result.provisional
        elif result.status == "missing":
            reason = POSSIBLY_UNIDENTIFIED * has_unidentified_file if zero_missing else MISSING
        else:
            reason = f"their file was not marked ({result.status})"
        row = rows.get(result.student.id)
        reason = reason or (get_exclusion_reason(result, row) if row else NO_ROW)
        if row and not reason:
            results_by_row[row] = result
        else:
            excluded_ids.setdefault(reason, []).append(result.student.id)
    if not results_by_row:
        counts = "; ".join(f"{len(ids)} {reason}" for reason, ids in excluded_ids.items())
        remedy = "Check that it is this class's file, and settle results/review.csv."
        raise InputError(f"No student here has a final mark: {counts}.", location, remedy)
    return results_by_row, excluded_ids


def parse_points(text: str) -> float | None:
    """Return the number in `text`, or None. In any locale, the last point or comma is decimal."""
    if not (match := re.fullmatch(r"(\d[\d., \xa0]*?)(?:[.,](\d+))?", text)):
        return None
    return float(f"{re.sub('[^0-9]', '', match[1])}.{match[2] or 0}")


def format_scaled_mark(result: StudentResult, max_points: float) -> str:
    """Return the score scaled to `max_points`, to two decimals. Moodle skips a negative mark."""
    fraction = max(0.0, result.score or 0) / result.max if result.max else 0
    return f"{fraction * max_points:.2f}"


def describe_scaling(results: Iterable[StudentResult], max_points: float) -> tuple[str, ...]:
    """Return a remark if the maximum of any of `results` differs from `max_points`."""
    own_max = next((result.max for result in results if round(result.max - max_points, 6)), None)
    return (
        ()
        if own_max is None
        else (f"Marks out of {own_max:g} are scaled to the LMS's {max_points:g}.",)
    )
