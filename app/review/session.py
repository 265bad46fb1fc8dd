"""The live state of an output directory: grading.json and the journal, with a worklist."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import replace
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from threading import Lock

import msgspec

from drillbook.common.errors import DrillbookError
from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import StoredPaper, read_key
from drillbook.generator.assignment.part_id import format_part_id, parse_part_id
from drillbook.grader.results.gradebook import store
from drillbook.grader.results.gradebook.journal import (
    JOURNAL_FORMAT,
    DecisionChange,
    Journal,
    JournalChange,
    JournalEntry,
    RubricChange,
    ScriptChange,
)
from drillbook.grader.results.gradebook.journal_replay import StateBuilder
from drillbook.grader.results.gradebook.store import WHOLE_FILE, ReviewDecision
from drillbook.grader.results.gradebook.submission_selection import (
    SubmissionSelection,
    select_submissions,
)
from drillbook.grader.results.model import PartResult
from drillbook.grader.results.paper_marker import (
    MarkedQuestion,
    PaperMarker,
    PreparedQuestion,
    build_marking_scheme,
    mark_answers,
    prepare_questions,
)
from drillbook.grader.results.reports.similarity import PartKey
from drillbook.grader.results.scan_audit import AuditedReading, sample_readings
from drillbook.grader.results.student_answers import (
    StudentAnswers,
    collect_student_answers,
    get_raw_answer,
    hash_text,
)
lazy from drillbook.grader.results.scanned_class import ScannedClass, load_scanned_class

PAPER_CACHE_SIZE = 32


class ConflictError(DrillbookError):
    """What a page displayed has since changed, so its action is refused."""


@dataclass(frozen=True, slots=True)
class Marker:
    """A browser, identified by a random cookie, and the name that its user gave."""

    id: str
    name: str = ""


@dataclass(frozen=True, slots=True)
class Proposal:
    """An action that is not yet stored. `summary` gives its effect, and names no student."""

    summary: str
    changes: tuple[JournalChange, ...]


class PartWorklist:
    """One part across the class: the results that are or were held, or have a decision.

    `results` and `pending_keys` are by student key. A result's score may predate a rubric edit.
    """

    def __init__(self) -> None:
        self.results: dict[str, PartResult] = {}
        self.pending_keys: set[str] = set()
        self.comments: dict[str, None] = {}


def compute_student_key(student_id: str) -> str:
    """Return the name of `student_id` in URLs, which does not show who it is."""
    return hashlib.sha256(student_id.encode()).hexdigest()[:16]


class ReviewSession:
    """A thread holds `lock` and calls `refresh` before using it."""

    def __init__(self, output_directory: Path) -> None:
        self.directory = OutputDirectory(output_directory)
        self.lock = Lock()
        self._scans: ScannedClass | None = None
        self._audit_sample: list[AuditedReading] = []
        self._load()

    def refresh(self) -> None:
        """Take in what `grade` and other servers have stored since the last call."""
        if self._read_signature() != self._signature or self.journal.is_replaced():
            self._load()
        else:
            self._apply_entries(self.journal.read_new_entries())

    def store_action(
        self, action_id: str, marker: Marker, page: str, proposal: Proposal, undoes: int = 0
    ) -> JournalEntry:
        """Append `proposal` to the journal durably, and only then apply it.

        The caller holds the journal's lock, and has called `refresh` since taking it.
        """
        entry = JournalEntry(
            JOURNAL_FORMAT,
            self.state.journal_number + 1,
            action_id,
            datetime.now(UTC).replace(microsecond=0),
            marker.id,
            marker.name,
            page,
            proposal.summary,
            proposal.changes,
            undoes,
        )
        self.journal.append_entry(entry)
        self._apply_entries(self.journal.read_new_entries())
        return entry

    @property
    def unpublished_count(self) -> int:
        """The number of actions that no run of `grade` has taken in."""
        return self.state.journal_number - self._published_number

    def get_student(self, student_id: str) -> Student:
        """Return the real student behind `student_id`, if attached, or else the roster's entry."""
        return self.state.identities.get(student_id) or self.assignments[student_id].student

    def get_scans(self) -> ScannedClass:
        """Return the scanned pages, which are loaded on first use. `has_scans` must be true."""
        self._scans = self._scans or load_scanned_class(
            self.directory, self.key, self.state.decisions
        )
        return self._scans

    def get_audit_sample(self) -> list[AuditedReading]:
        """Return the accepted readings to audit, which change only with the submissions."""
        self._audit_sample = self._audit_sample or sample_readings(self.selection, self.key.seed)
        return self._audit_sample

    def get_paper(self, student_id: str) -> StoredPaper:
        """Return the paper that the answers of `student_id` are marked against."""
        candidate = self.selection.selected.get(student_id)
        name = candidate.paper if candidate else self.assignments[student_id].paper_name
        return self.key.papers[name]

    def get_questions(self, student_id: str) -> tuple[PreparedQuestion, ...]:
        """Return the questions of the paper of `student_id`."""
        paper = self.get_paper(student_id)
        return self._prepare_questions(bytes(paper.variants_json))

    def get_answers(
        self, student_id: str, trial_decision: ReviewDecision | None = None
    ) -> StudentAnswers | None:
        """Return what is to be marked for `student_id`, as if `trial_decision` were stored."""
        decisions = self.state.get_active_decisions(student_id)
        if trial_decision:
            decisions[trial_decision.part] = trial_decision
        candidate = self.selection.selected.get(student_id)
        return collect_student_answers(self.key, self.assignments[student_id], candidate, decisions)

    def mark_script(self, student_id: str) -> tuple[MarkedQuestion, ...]:
        """Return every question of `student_id` marked, or none if they have no work."""
        answers = self.get_answers(student_id)
        return mark_answers(self.scheme, answers, self.get_questions(student_id)) if answers else ()

    def mark_one_question(
        self, student_id: str, part_id: str, trial_decision: ReviewDecision | None = None
    ) -> MarkedQuestion:
        """Return the question that has `part_id` marked, as if `trial_decision` were stored."""
        answers, questions = (
            self.get_answers(student_id, trial_decision),
            self.get_questions(student_id),
        )
        if answers is None:
            student = self.assignments[student_id].student
            answers = StudentAnswers(
                student, self.get_paper(student_id), {}, {}, has_submission=False
            )
        part_ids = self._part_ids.get(student_id) or list_part_ids(questions)
        number, _ = parse_part_id(part_id)
        return PaperMarker(self.scheme, answers, questions, part_ids).mark_question(number)

    def check_part_exists(self, student_id: str, part_id: str) -> None:
        """Raise ConflictError unless `student_id` has work that is marked on `part_id`."""
        if part_id not in self._part_ids.get(student_id, ()):
            raise ConflictError(f"This script has no part '{part_id}'.")

    def build_decision_change(self, decision: ReviewDecision) -> DecisionChange:
        """Return the change from the current decision on the same subject and part."""
        before = self.state.get_decision(decision.subject, decision.part)
        return DecisionChange(before, replace(decision, run_number=self.state.run_number))

    def _read_signature(self) -> tuple[object, ...]:
        """Return a value that changes when a run ends: marks.json is the last file it replaces."""
        paths = self.directory.key_file, self.directory.marks_file
        statuses = (path.stat() for path in paths if path.exists())
        return tuple((status.st_ino, status.st_mtime_ns, status.st_size) for status in statuses)

    def _load(self) -> None:
        self._signature: tuple[object, ...] = ()  # If loading fails, the next request retries.
        signature, root = self._read_signature(), self.directory.root
        self.key = read_key(root)
        stored = store.read_grading_state(root, self.key)
        self._published_number = stored.journal_number
        self.solutions = stored.solutions
        # Decisions belong to the run that takes them in, as those in review.csv do.
        self.state = StateBuilder(replace(stored, run_number=stored.run_number + 1), self.key)
        self.assignments = {item.student.id: item for item in self.key.assignments}
        self.student_ids = {compute_student_key(name): name for name in self.assignments}
        self.scheme = build_marking_scheme(self.key, stored.corrections, stored.rubric_edits)
        self._prepare_questions = lru_cache(PAPER_CACHE_SIZE)(self._prepare_uncached_questions)
        self.selection: SubmissionSelection = select_submissions(self.key, stored)
        self.worklists: defaultdict[PartKey, PartWorklist] = defaultdict(PartWorklist)
        self._part_ids: dict[str, Sequence[str]] = {}
        self.entries: dict[int, JournalEntry] = {}
        self.entries_by_action: dict[str, JournalEntry] = {}
        self.undone_numbers: set[int] = set()
        self.has_scans = self.directory.scans.exists()
        self._scans = None
        self._audit_sample = []
        self._index_stored_results()
        self.journal = Journal(self.directory)
        self._apply_entries(self.journal.read_new_entries())
        self._signature = signature

    def _prepare_uncached_questions(self, variants_json: bytes) -> tuple[PreparedQuestion, ...]:
        return prepare_questions(self.scheme, StoredPaper("", msgspec.Raw(variants_json)))

    def _index_stored_results(self) -> None:
        """Fill the worklists from marks.json, or by marking if that is older than grading.json."""
        state_file, marks_file = self.directory.grading_state_file, self.directory.marks_file
        if not state_file.exists():
            return
        if not marks_file.exists() or marks_file.stat().st_mtime < state_file.stat().st_mtime:
            for student_id in self.assignments:
                self._index_script(student_id)
            return
        for result in store.read_latest_results(self.directory.root).graded:
            if result.student.id in self.assignments:
                self._part_ids[result.student.id] = [part.id for part in result.parts]
                self._index_parts(result.student.id, result.parts)

    def _apply_entries(self, entries: Sequence[JournalEntry]) -> None:
        signature, self._signature = self._signature, ()
        changes: list[JournalChange] = []
        for entry in entries:
            self.entries[entry.number] = self.entries_by_action[entry.action_id] = entry
            self.undone_numbers.add(entry.undoes)
            if self.state.apply_entry(entry):
                changes += entry.changes
        if any(isinstance(change, RubricChange) for change in changes):
            self.scheme = replace(self.scheme, rubric_edits=tuple(self.state.rubric_edits))
        decisions = [change.after for change in changes if isinstance(change, DecisionChange)]
        if any(isinstance(change, ScriptChange) for change in changes) or any(
            decision.part == WHOLE_FILE for decision in decisions
        ):
            self._update_selection()
            if self._scans and {item.subject for item in decisions} & self._scans.page_ids:
                self._scans = None
        self._index_decided_parts(
            dict.fromkeys(
                (item.subject, item.part) for item in decisions if item.part != WHOLE_FILE
            )
        )
        self._signature = signature

    def _update_selection(self) -> None:
        old = self.selection.selected
        self.selection = select_submissions(self.key, self.state.build_state())
        new = self.selection.selected
        for student_id in self.assignments:
            before, after = old.get(student_id), new.get(student_id)
            if (before and (before.submission.digest, before.paper)) != (
                after and (after.submission.digest, after.paper)
            ):
                self._index_script(student_id)
                self._audit_sample = []

    def _index_decided_parts(self, targets: Iterable[tuple[str, str]]) -> None:
        """Update the worklists for the new decision on each (student id, part id) of `targets`."""
        # A written part affects no other, so equal decisions on equal answers need marking once.
        written_results: dict[tuple[object, ...], PartResult] = {}
        for student_id, part_id in targets:
            candidate = self.selection.selected.get(student_id)
            if candidate is None or part_id not in self._part_ids.get(student_id, ()):
                self._index_script(student_id)
                continue
            submission, decision = (
                candidate.submission,
                self.state.get_decision(student_id, part_id),
            )
            raw_answer = get_raw_answer(submission.answers, submission.review_items, part_id)
            memo_key = (
                self.encode_variant(student_id, part_id),
                hash_text(raw_answer),
                replace(decision, subject=""),
            )
            if memo_key in written_results:
                result = replace(written_results[memo_key], raw_answer=raw_answer)
                self._index_parts(student_id, [result])
                continue
            question = self.mark_one_question(student_id, part_id)
            self._index_parts(student_id, question.parts)
            for part, result in zip(question.variant.parts, question.parts, strict=True):
                if result.id == part_id and part.input_form == "prose":
                    written_results[memo_key] = result

    def encode_variant(self, student_id: str, part_id: str) -> bytes:
        """Return bytes that are equal for students who had the same question at `part_id`."""
        variants = msgspec.json.decode(
            self.get_paper(student_id).variants_json, type=list[msgspec.Raw]
        )
        return bytes(variants[parse_part_id(part_id)[0] - 1])

    def _index_script(self, student_id: str) -> None:
        student_key = compute_student_key(student_id)
        for worklist in self.worklists.values():
            worklist.pending_keys.discard(student_key)
            worklist.results.pop(student_key, None)
        parts = [part for question in self.mark_script(student_id) for part in question.parts]
        self._part_ids[student_id] = [part.id for part in parts]
        self._index_parts(student_id, parts)

    def _index_parts(self, student_id: str, parts: Iterable[PartResult]) -> None:
        student_key = compute_student_key(student_id)
        decisions: Mapping[str, ReviewDecision] = self.state.get_active_decisions(student_id)
        for part in parts:
            worklist = self.worklists[part.entry_index, part.letter]
            is_listed = part.needs_review or part.id in decisions or student_key in worklist.results
            if is_listed and not part.dropped:
                worklist.results[student_key] = part
            if part.needs_review:
                worklist.pending_keys.add(student_key)
            else:
                worklist.pending_keys.discard(student_key)
            if part.comment:
                worklist.comments[part.comment] = None


def list_part_ids(questions: Iterable[PreparedQuestion]) -> list[str]:
    """Return the id of every part of `questions`, in the paper's order."""
    return [
        format_part_id(number, part.letter)
        for number, question in enumerate(questions, 1)
        for part in question.variant.parts
    ]
