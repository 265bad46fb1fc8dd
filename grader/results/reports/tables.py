"""Results as tables and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from drillbook.common.tabular.csv_writer import CsvValue
from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.part_id import get_part_sort_key
from drillbook.grader.results.model import (
    PageResult,
    PartResult,
    Results,
    ScoreChange,
    StudentResult,
    format_score,
    get_pages,
)


def serialize_results(results: Results) -> dict[str, Any]:
    """Return `results` as the object that `grade --json` prints."""
    return {
        "students": [_serialize_student(result) for result in results.students],
        "files": [
            {
                "source": file.source,
                "status": file.status,
                "student": file.student_id,
                "note": file.note,
            }
            for file in results.files
        ],
        "changes": [
            {"id": change.student.id, "before": change.before, "after": change.after}
            for change in results.changes
        ],
        **({"pages": list(map(_serialize_page, pages))} if (pages := get_pages(results)) else {}),
    }


def iter_page_rows(pages: Sequence[PageResult]) -> Iterator[Sequence[CsvValue]]:
    """Yield the header and the rows of pages.csv, for a non-empty `pages`."""
    yield list(_serialize_page(pages[0]))
    yield from (list(_serialize_page(page).values()) for page in pages)


def _serialize_page(page: PageResult) -> dict[str, Any]:
    return {
        "source": page.source,
        "source_page": page.source_page,
        "status": page.status,
        "student": page.student_id,
        "page": page.page_number,
        "note": page.note,
    }


def _serialize_student(result: StudentResult) -> dict[str, Any]:
    return {
        "id": result.student.id,
        "score": result.score,
        "max": result.max,
        "status": result.status,
        "provisional": result.provisional,
        "parts": [_serialize_part(part) for part in result.parts],
    }


def _serialize_part(part: PartResult) -> dict[str, Any]:
    optional_fields = ("note", "comment", "by_hand", "dropped")
    return {
        "id": part.id,
        "typed": part.raw_answer,
        "verdict": part.verdict,
        "score": part.score,
        "max": part.max,
        "traps": list(part.traps),
        **{name: getattr(part, name) for name in optional_fields if getattr(part, name)},
    }


def get_status_label(result: StudentResult) -> str:
    """Return the status of `result`, or "provisional" if its total may change."""
    return "provisional" if result.provisional else result.status


def iter_grade_rows(
    results: Results, identities: Mapping[str, Student]
) -> Iterator[Sequence[CsvValue]]:
    """Yield the header and rows of grades.csv. `identities` is by unnamed copy."""
    part_ids = {part.id for result in results.students for part in result.parts if not part.dropped}
    sorted_ids = sorted(part_ids, key=get_part_sort_key)
    yield (
        "student",
        "name",
        "status",
        "score",
        "max",
        "percent",
        *sorted_ids,
        "note",
        *["paper"] * bool(identities),
    )
    for result in results.students:
        score = None if result.score is None else format_score(result.score)
        percent = None
        if result.score is not None and result.max:
            percent = format_score(round(100 * result.score / result.max, 1))
        parts = {part.id: _format_part_cell(part) for part in result.parts}
        totals = get_status_label(result), score, format_score(result.max), percent
        student = identities.get(result.student.id, result.student)
        yield (
            student.id,
            student.name,
            *totals,
            *map(parts.get, sorted_ids),
            result.note,
            *[result.student.id] * bool(identities),
        )


def _format_part_cell(part: PartResult) -> str:
    return "dropped" if part.dropped else "held" if part.needs_review else format_score(part.score)


def iter_file_rows(results: Results) -> Iterator[Sequence[CsvValue]]:
    """Yield the header and rows of submissions.csv: each file, then each student with no file."""
    yield "file", "status", "student", "note"
    for file in results.files:
        yield file.source, file.status, file.student_id, file.note
    sender_ids = {file.student_id for file in results.files}
    for result in results.students:
        if result.student.id not in sender_ids:
            yield None, result.status, result.student.id, result.note


def iter_change_rows(results: Results) -> Iterator[Sequence[CsvValue]]:
    """Yield the header and rows of changes.csv."""
    yield "student", "name", "before", "max_before", "after", "max_after", "parts"
    for change in results.changes:
        numbers = change.before, change.max_before, change.after, change.max_after
        cells = (None if number is None else format_score(number) for number in numbers)
        yield change.student.id, change.student.name, *cells, "; ".join(change.parts)


def compute_changes(
    old: Sequence[StudentResult], new: Sequence[StudentResult]
) -> list[ScoreChange]:
    """Return a change for each student scored in `old` whose total or parts differ in `new`."""
    old_by_id = {result.student.id: result for result in old}
    changes = []
    for after in new:
        before = old_by_id.get(after.student.id)
        if before is None or before.score is None:
            continue
        cells = {part.id: _format_part_cell(part) for part in before.parts}
        parts = tuple(
            f"{part.id} from {cells.get(part.id, 'nothing')} to {_format_part_cell(part)}"
            for part in after.parts
            if cells.get(part.id) != _format_part_cell(part)
        )
        if parts or (before.score, before.max) != (after.score, after.max):
            totals = before.score, before.max, after.score, after.max
            changes.append(ScoreChange(after.student, *totals, parts))
    return changes
