"""The history of changes, and undoing one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

import msgspec

from drillbook.grader.results.gradebook.decision_merge import describe_decision, has_same_content
from drillbook.grader.results.gradebook.journal import (
    DecisionChange,
    IdentityChange,
    JournalChange,
    JournalEntry,
    RubricChange,
    ScriptChange,
)
from drillbook.grader.results.gradebook.journal_replay import get_student_id
from drillbook.grader.results.gradebook.store import WHOLE_FILE
from drillbook.review.session import ConflictError, Proposal, ReviewSession


@dataclass(frozen=True, slots=True)
class HistoryRow:
    """`entry` is None for a decision that was made in review.csv."""

    summary: str
    entry: JournalEntry | None = None
    student_id: str | None = None
    comment: str = ""
    can_undo: bool = False


def build_history_row(session: ReviewSession, entry: JournalEntry) -> HistoryRow:
    """Return `entry` for display, with the student and comment of its first change."""
    change = entry.changes[0] if entry.changes else None
    return HistoryRow(
        entry.summary,
        entry,
        get_student_id(change) if change else None,
        change.after.comment if isinstance(change, DecisionChange) else "",
        not entry.undoes and entry.number not in session.undone_numbers,
    )


def iter_marker_entries(session: ReviewSession, marker_id: str) -> Iterator[JournalEntry]:
    """Yield the entries of `marker_id`, the latest first."""
    return (entry for entry in reversed(session.entries.values()) if entry.marker_id == marker_id)


def list_student_history(session: ReviewSession, student_id: str) -> list[HistoryRow]:
    """Return every change to the marks of `student_id`, from either route, the latest first."""
    rows: list[tuple[int, HistoryRow]] = []
    journal_number, item_ids = 0, set[str]()
    candidate = session.selection.selected.get(student_id)
    for decision in session.state.decisions:
        journal_number = max(journal_number, decision.journal_number)
        if decision.subject != student_id and not (candidate and decision is candidate.decision):
            continue
        item_ids.update(decision.rubric_item_ids)
        if decision.conflict or decision.journal_number not in session.entries:
            summary = f"{decision.part} {decision.conflict or describe_decision(decision)}"
            rows.append((journal_number, HistoryRow(summary)))

    def is_relevant(change: JournalChange) -> bool:
        if isinstance(change, RubricChange):
            return change.after.item_id in item_ids
        if isinstance(change, DecisionChange) and change.after.part == WHOLE_FILE:
            return student_id in (change.before.read_as, change.after.read_as)
        return get_student_id(change) == student_id

    entry_rows = [
        (entry.number, build_history_row(session, entry))
        for entry in session.entries.values()
        if any(map(is_relevant, entry.changes))
    ]
    return [row for _, row in sorted([*entry_rows, *rows], key=lambda pair: pair[0])][::-1]


def build_undo_proposal(session: ReviewSession, entry_number: int) -> Proposal:
    """Return the inverse of an entry. Raises ConflictError if anything that it set has changed."""
    entry = session.entries.get(entry_number)
    if entry is None or not build_history_row(session, entry).can_undo:
        raise ConflictError(f"Change {entry_number} is already undone.")
    if not all(_is_in_force(session, change) for change in entry.changes):
        raise ConflictError(f"“{entry.summary}” has since been changed, so it cannot be undone.")
    return Proposal(f"undid {entry.summary}", tuple(map(_invert_change, reversed(entry.changes))))


def _invert_change(change: JournalChange) -> JournalChange:
    return msgspec.structs.replace(change, before=change.after, after=change.before)


def _is_in_force(session: ReviewSession, change: JournalChange) -> bool:
    state = session.state
    match change:
        case DecisionChange(_, decision):
            return has_same_content(state.get_decision(decision.subject, decision.part), decision)
        case RubricChange(_, edit):
            edits = (item for item in reversed(state.rubric_edits) if item.target == edit.target)
            return next(edits, None) == edit
        case ScriptChange(student_id, _, _, answers):
            return state.get_script(student_id) == answers
        case IdentityChange(student_id, _, identity):
            return state.identities.get(student_id) == identity
        case _:
            assert_never(change)
