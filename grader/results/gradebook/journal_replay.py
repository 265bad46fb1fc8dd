"""Applying journal entries to the grading state, for both `grade` and `review`."""

import hashlib
from collections.abc import Mapping
from copy import replace
from typing import assert_never

import msgspec

from drillbook.common.errors import InputError, SourceLocation
from drillbook.generator.assignment.directory import LAYOUT, OutputDirectory
from drillbook.generator.assignment.key import Key
from drillbook.grader.results.gradebook.decision_merge import merge_decisions
from drillbook.grader.results.gradebook.journal import (
    DecisionChange,
    IdentityChange,
    Journal,
    JournalChange,
    JournalEntry,
    RubricChange,
    ScriptChange,
)
from drillbook.grader.results.gradebook.store import (
    WHOLE_FILE,
    GradingState,
    ReviewDecision,
    StoredSubmission,
)
from drillbook.grader.submissions.model import Submission

SCRIPT_ORIGIN = LAYOUT.journal_file.as_posix()


class StateBuilder:
    """A grading state that entries are applied to, each in time independent of the class size."""

    def __init__(self, state: GradingState, key: Key) -> None:
        self._state = state
        self._student_ids = {assignment.student.id for assignment in key.assignments}
        self._submissions = list(state.submissions)
        self._script_indexes = {
            stored.submission.student_id: index
            for index, stored in enumerate(state.submissions)
            if stored.origin == SCRIPT_ORIGIN
        }
        self.run_number = state.run_number
        self.journal_number = state.journal_number
        self.decisions = list(state.decisions)
        self.rubric_edits = list(state.rubric_edits)
        self.identities = dict(state.identities)
        self._last_decisions: dict[str, dict[str, ReviewDecision]] = {}
        for decision in state.decisions:
            self._last_decisions.setdefault(decision.subject, {})[decision.part] = decision

    def get_decision(self, subject: str, part: str) -> ReviewDecision:
        """Return the last decision on `subject` and `part`, or an empty one."""
        return self._last_decisions.get(subject, {}).get(part) or ReviewDecision(subject, part)

    def has_decisions(self, subject: str) -> bool:
        """Return whether a decision on `subject` was ever made, even if since withdrawn."""
        return subject in self._last_decisions

    def get_active_decisions(self, subject: str) -> dict[str, ReviewDecision]:
        """Return the non-empty last decisions on `subject`, by part."""
        decisions = self._last_decisions.get(subject, {})
        return {part: decision for part, decision in decisions.items() if decision.is_active}

    def get_script(self, student_id: str) -> dict[str, str] | None:
        """Return the answers that staff typed for `student_id`, or None."""
        index = self._script_indexes.get(student_id)
        if index is None or self._submissions[index].replaced:
            return None
        return dict(self._submissions[index].submission.answers)

    def apply_entry(self, entry: JournalEntry) -> bool:
        """Apply `entry` and return True, unless the state already includes it.

        Raises InputError if it names a student who is not in the key.
        """
        if entry.number <= self.journal_number:
            return False
        for student_id in filter(None, map(get_student_id, entry.changes)):
            if student_id not in self._student_ids:
                problem = f"Entry {entry.number} names '{student_id}', who is not in the key."
                remedy = "Restore the key that the journal was written for."
                raise InputError(problem, SourceLocation(SCRIPT_ORIGIN), remedy)
        for change in entry.changes:
            self._apply_change(change, entry.number)
        self.journal_number = entry.number
        return True

    def build_state(self) -> GradingState:
        """Return the state with every applied entry."""
        return replace(
            self._state,
            submissions=tuple(self._submissions),
            decisions=tuple(self.decisions),
            journal_number=self.journal_number,
            rubric_edits=tuple(self.rubric_edits),
            identities=dict(self.identities),
        )

    def _apply_change(self, change: JournalChange, entry_number: int) -> None:
        match change:
            case DecisionChange(before, after):
                run_number = min(after.run_number, self.run_number)
                incoming = replace(after, run_number=run_number, journal_number=entry_number)
                merged = merge_decisions(
                    before, self.get_decision(after.subject, after.part), incoming
                )
                self.decisions.append(merged)
                self._last_decisions.setdefault(after.subject, {})[after.part] = merged
            case RubricChange(_, edit):
                self.rubric_edits.append(edit)
            case ScriptChange(student_id, run_number, _, answers):
                self._replace_script(student_id, answers, min(run_number, self.run_number))
            case IdentityChange(student_id, _, identity):
                self.identities.pop(student_id, None)
                if identity:
                    self.identities[student_id] = identity
            case _:
                assert_never(change)

    def _replace_script(
        self, student_id: str, answers: Mapping[str, str] | None, run_number: int
    ) -> None:
        """Store `answers` as the student's typed script. The journal keeps the earlier ones."""
        index = self._script_indexes.get(student_id)
        if answers is None:
            if index is not None:
                self._submissions[index] = replace(self._submissions[index], replaced=True)
            return
        content = msgspec.json.encode([SCRIPT_ORIGIN, student_id, answers], order="sorted")
        source = SourceLocation(f"Typed from paper for {student_id}")
        submission = Submission(source, hashlib.sha256(content).hexdigest(), student_id, answers)
        stored = StoredSubmission(submission, SCRIPT_ORIGIN, run_number)
        if index is None:
            self._script_indexes[student_id] = len(self._submissions)
            self._submissions.append(stored)
        else:
            self._submissions[index] = stored


def get_student_id(change: JournalChange) -> str | None:
    """Return the student whom `change` is about, or None for a file or a rubric."""
    if isinstance(change, DecisionChange):
        return None if change.after.part == WHOLE_FILE else change.after.subject
    return None if isinstance(change, RubricChange) else change.student_id


def apply_journal(state: GradingState, key: Key, directory: OutputDirectory) -> GradingState:
    """Return `state` with the entries of the journal of `directory` that it lacks."""
    journal = Journal(directory)
    if not journal.path.exists():
        return state
    with journal.lock():
        entries = journal.read_new_entries()
    builder = StateBuilder(state, key)
    for entry in entries:
        builder.apply_entry(entry)
    return builder.build_state()
