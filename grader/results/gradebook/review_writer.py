"""The rows of review.csv: pending rows first, then decided ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from drillbook.common.tabular.csv_writer import CsvValue
from drillbook.grader.marking.follow_through import HELD_FOLLOW_THROUGH_NOTE
from drillbook.grader.results.gradebook.review_reader import UNREADABLE_REMEDY, format_ref
from drillbook.grader.results.gradebook.store import WHOLE_FILE, GradingState, ReviewDecision
from drillbook.grader.results.gradebook.submission_selection import IGNORE
from drillbook.grader.results.model import FileResult, PartResult, Results, format_score
from drillbook.grader.results.student_answers import get_raw_answer, hash_text
from drillbook.grader.submissions.model import Submission

# A row that is added by hand needs only its first few cells.
HEADER = (
    "student", "part", "mark", "read_as", "comment", "out_of", "status", "typed", "why", "name",
    "ref",
)  # fmt: skip
STATUSES = ("changed", "to do", "done")


def build_review_rows(results: Results, state: GradingState) -> list[Sequence[CsvValue]]:
    """Return the header and rows of review.csv, sorted by status and then by part."""
    active_indexes = state.index_active_decisions()
    names = {result.student.id: result.student.name for result in results.students}
    files = {file.file_id: file for file in results.files if file.status != "replaced"}
    files |= {file.file_id: file for file in results.files if file.needs_review}
    rows = []
    for file in sorted(files.values(), key=lambda file: file.student_id or ""):
        decision_index = active_indexes.get((file.file_id, WHOLE_FILE))
        if file.needs_review or decision_index is not None:
            rows.append(
                _build_file_row(file, names.get(file.student_id or "", ""), state, decision_index)
            )
    rows += (row for _, row in sorted(_iter_part_rows(results, state), key=lambda pair: pair[0]))
    rows.sort(key=lambda row: STATUSES.index(str(row["status"])))
    return [HEADER, *([row.get(title) for title in HEADER] for row in rows)]


def _format_decision_cells(decision: ReviewDecision) -> dict[str, CsvValue]:
    mark = f"{decision.mark:.15g}" if isinstance(decision.mark, int | float) else decision.mark
    return {"mark": mark, "read_as": decision.read_as, "comment": decision.comment}


def _build_file_row(
    file: FileResult, name: str, state: GradingState, decision_index: int | None
) -> dict[str, CsvValue]:
    remedy = f"Under read_as, give the id of the student it counts for, or '{IGNORE}'."
    if file.status == "wrong sheet":
        remedy += " To mark it against another paper, give its code or version."
    elif file.status == "unreadable":
        remedy = UNREADABLE_REMEDY
    return {
        "student": file.student_id,
        "name": name,
        "part": WHOLE_FILE,
        "status": "to do" if file.needs_review else "done",
        "typed": file.source,
        "why": f"{file.status.capitalize()}. {file.note} {remedy * file.needs_review}".strip(),
        "ref": format_ref(file.file_id, WHOLE_FILE, "", decision_index),
        **(
            {}
            if decision_index is None
            else _format_decision_cells(state.decisions[decision_index])
        ),
    }


def _iter_part_rows(
    results: Results, state: GradingState
) -> Iterator[tuple[tuple[int, int, str], dict[str, CsvValue]]]:
    """Yield the sort key and cells of each part that needs review or has an active decision."""
    active_indexes = state.index_active_decisions()
    submissions: defaultdict[str | None, list[Submission]] = defaultdict(list)
    for stored in state.submissions:
        submissions[stored.submission.student_id].append(stored.submission)
    for result in results.students:
        for part in result.parts:
            decision_index = active_indexes.get((result.student.id, part.id))
            if part.dropped or (decision_index is None and not part.needs_review):
                continue
            row: dict[str, CsvValue] = {
                "student": result.student.id,
                "name": result.student.name,
                "part": part.id,
                "out_of": format_score(part.max),
                "status": "to do" if part.needs_review else "done",
                "typed": part.raw_answer,
                "why": _describe_part(part),
            }
            if decision_index is not None and part.stale:
                description = _describe_stale_decision(
                    part, state.decisions[decision_index], submissions[result.student.id]
                )
                row |= {"status": "changed", "why": f"{part.note} {description}"}
                decision_index = None
            elif decision_index is not None:
                row |= _format_decision_cells(state.decisions[decision_index])
            row["ref"] = format_ref(
                result.student.id, part.id, hash_text(part.raw_answer), decision_index
            )
            yield (part.question_number, len(part.letter), part.letter), row


def _describe_part(part: PartResult) -> str:
    """Return the `why` cell: the reason for a hold and its remedy, or the score once decided."""
    if not part.needs_review:
        return f"It scores {format_score(part.score)}."
    if part.note.endswith(HELD_FOLLOW_THROUGH_NOTE):
        return f"{part.note} Under mark, give {format_score(part.max)} to accept, or 0 to refuse."
    return part.note


def _describe_stale_decision(
    part: PartResult, decision: ReviewDecision, submissions: Sequence[Submission]
) -> str:
    if decision.conflict:
        return f"{decision.conflict} Decide again."
    texts = (
        get_raw_answer(submission.answers, submission.review_items, part.id)
        for submission in submissions
    )
    reviewed_answer = next(
        (text for text in texts if hash_text(text) == decision.answer_hash), part.raw_answer
    )
    cells = ", ".join(
        f"{title} '{cell}'" for title, cell in _format_decision_cells(decision).items() if cell
    )
    if decision.out_of and decision.mark != "auto":
        cells += f", when the part was out of {format_score(decision.out_of)}"
    prefix = "" if reviewed_answer == part.raw_answer else f"It was {reviewed_answer!r}. "
    return (
        f"{prefix}You gave {cells}. "
        "Decide again, or give the mark 'auto' to have it marked as any other."
    )
