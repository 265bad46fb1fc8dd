"""Selection of the submission to mark for each student, and the status of every other file."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping
from copy import replace
from dataclasses import dataclass

from drillbook.generator.assignment.key import Key
from drillbook.generator.assignment.part_id import get_part_sort_key
from drillbook.grader.results.gradebook.store import (
    SCAN_ORIGIN,
    WHOLE_FILE,
    GradingState,
    ReviewDecision,
    StoredRejectedFile,
    StoredSubmission,
)
from drillbook.grader.results.model import FileResult, FileStatus
from drillbook.grader.submissions.model import Submission

IGNORE = "ignore"
SELECTION_RULE = "the latest counts, by the time sent or else by the order read"
MAX_LISTED_PART_COUNT = 10


@dataclass(frozen=True, slots=True)
class SubmissionCandidate:
    """A submission attributed to a student and a paper. `warning` is why it needs review."""

    stored: StoredSubmission
    student_id: str
    paper: str
    warning: str = ""
    decision: ReviewDecision | None = None

    @property
    def submission(self) -> Submission:
        return self.stored.submission


@dataclass(frozen=True, slots=True)
class SubmissionSelection:
    """The submission to mark by student id, and the outcome for every file."""

    selected: Mapping[str, SubmissionCandidate]
    files: tuple[FileResult, ...]


def get_file_id(submission: Submission) -> str:
    """Return the id of `submission` in review.csv."""
    return submission.digest[:16]


def compute_rejected_file_id(rejected: StoredRejectedFile) -> str:
    """Return the id of `rejected` in review.csv: a hash of its origin, sender and status."""
    file = rejected.rejected_file
    fields = rejected.origin, file.student_id, file.kind, file.lms and str(file.lms.submitted_at)
    return hashlib.sha256(repr(fields).encode()).hexdigest()[:16]


def normalize_code(code: str) -> str:
    """Return a paper code or version in upper case, without punctuation or a leading "version"."""
    return re.sub(r"[\W_]", "", code).upper().removeprefix("VERSION")


def select_submissions(key: Key, state: GradingState) -> SubmissionSelection:
    """Return the submission in `state` to mark for each student, and every file's outcome."""
    resolver = _SubmissionResolver(key)
    active_indexes = state.index_active_decisions()
    files: dict[int, FileResult] = {}
    candidates_by_student: defaultdict[str, dict[int, SubmissionCandidate]] = defaultdict(dict)
    for index, stored in enumerate(state.submissions):
        decision_index = active_indexes.get((get_file_id(stored.submission), WHOLE_FILE))
        outcome = resolver.resolve(
            stored, None if decision_index is None else state.decisions[decision_index]
        )
        if isinstance(outcome, SubmissionCandidate):
            candidates_by_student[outcome.student_id][index] = outcome
        else:
            files[index] = outcome
    selected_by_student = {}
    for student_id, candidates in candidates_by_student.items():
        selected_by_student[student_id] = selected = _select_candidate(list(candidates.values()))
        conflicts = {
            index for index, candidate in candidates.items() if _is_conflicting(candidate, selected)
        }
        duplicate_count = (
            len({candidate.submission.digest for candidate in candidates.values()}) - 1
        )
        for index, candidate in candidates.items():
            if candidate is selected:
                files[index] = _build_selected_result(selected, duplicate_count, bool(conflicts))
            else:
                files[index] = _build_duplicate_result(candidate, selected, index in conflicts)
    rejected_results = []
    for rejected in state.rejected_files:
        decision_index = active_indexes.get((compute_rejected_file_id(rejected), WHOLE_FILE))
        is_ignored = (
            decision_index is not None and state.decisions[decision_index].read_as == IGNORE
        )
        rejected_results.append(
            _build_rejected_result(
                rejected,
                selected_by_student.get(rejected.rejected_file.student_id or ""),
                is_ignored,
            )
        )
    return SubmissionSelection(
        selected_by_student, (*(files[index] for index in sorted(files)), *rejected_results)
    )


class _SubmissionResolver:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.assigned_papers = {
            assignment.student.id: assignment.paper_name for assignment in key.assignments
        }
        self.paper_names_by_code = {
            normalize_code(paper.code): name for name, paper in key.papers.items()
        }
        if key.version_count:
            self.paper_names_by_code |= {name: name for name in key.papers}

    def resolve(
        self, stored: StoredSubmission, decision: ReviewDecision | None
    ) -> SubmissionCandidate | FileResult:
        """Return `stored` attributed to a student and paper, or its outcome if it is not usable."""
        submission = stored.submission
        student_id, read_as = submission.student_id, decision.read_as if decision else ""
        if stored.replaced:
            return _build_file_result(
                submission, "replaced", student_id, "The file has since been changed."
            )
        if read_as == IGNORE:
            return _build_file_result(submission, "ignored", student_id, "Set aside in review.csv.")
        named_paper = self.paper_names_by_code.get(normalize_code(submission.sheet or ""))
        # Corner codes prove which questions were answered, whoever answered them.
        scanned_paper = named_paper if stored.origin == SCAN_ORIGIN else None
        if read_as in self.assigned_papers:
            return SubmissionCandidate(
                stored, read_as, scanned_paper or self.assigned_papers[read_as], decision=decision
            )
        warning = submission.identity_warning.message if submission.identity_warning else ""
        if student_id is None or student_id not in self.assigned_papers:
            hint = (
                f" Its sheet code is that of {self._describe_owner(named_paper)}."
                if named_paper
                else ""
            )
            return _build_file_result(
                submission, "unknown id", None, warning + hint, needs_review=True
            )
        if scanned_paper:
            return SubmissionCandidate(stored, student_id, scanned_paper, warning)
        if chosen_paper := self.paper_names_by_code.get(normalize_code(read_as)):
            return SubmissionCandidate(stored, student_id, chosen_paper, decision=decision)
        if stored.removed:
            warning = (
                f"{warning} The file has been edited, and no longer has these answers.".strip()
            )
        assigned_paper = self.assigned_papers[student_id]
        if submission.sheet and named_paper != assigned_paper:
            owner = (
                f"that of {self._describe_owner(named_paper)}"
                if named_paper
                else "not one of this folder's"
            )
            warning += f" The sheet code {submission.sheet} is {owner};"
            warning = (
                f"{warning} {student_id} was given {self.key.papers[assigned_paper].code}.".strip()
            )
            if (
                not named_paper
                or self.key.papers[named_paper].variants_json
                != self.key.papers[assigned_paper].variants_json
            ):
                return _build_file_result(
                    submission, "wrong sheet", student_id, warning, needs_review=True
                )
        return SubmissionCandidate(stored, student_id, assigned_paper, warning)

    def _describe_owner(self, paper: str) -> str:
        return f"version {paper}" if self.key.version_count else paper


def _select_candidate(candidates: list[SubmissionCandidate]) -> SubmissionCandidate:
    """Return the instructor's choice, else the latest candidate, preferring one with no warning."""
    has_timestamps = all(candidate.submission.submitted_at for candidate in candidates)

    def get_rank(candidate: SubmissionCandidate) -> tuple[int, bool, str]:
        timestamp = str(candidate.submission.submitted_at) if has_timestamps else ""
        return (
            candidate.decision.run_number if candidate.decision else -1,
            not candidate.warning,
            timestamp,
        )

    return max(reversed(candidates), key=get_rank)


def _has_same_answers(first: Submission, second: Submission) -> bool:
    return (first.answers, first.review_items) == (second.answers, second.review_items)


def _is_conflicting(candidate: SubmissionCandidate, selected: SubmissionCandidate) -> bool:
    """Return whether preferring `selected` to `candidate` needs the instructor's review."""
    submission, selected_submission = candidate.submission, selected.submission
    if _has_same_answers(
        submission, selected_submission
    ):  # It may be a copy submitted by another student.
        return bool(
            candidate.warning
            and submission.identity_warning
            and submission.identity_warning.cause == "mismatch"
        )
    if selected.decision:
        is_tied = (
            candidate.decision is not None
            and candidate.decision.run_number == selected.decision.run_number
        )
        return is_tied or (
            candidate.decision is None
            and candidate.stored.run_number >= selected.decision.run_number
        )
    # Only an LMS or a signed-in form authenticates the sender of both.
    is_resubmission = (
        submission.lms
        and selected_submission.lms
        and submission.submitted_at
        and selected_submission.submitted_at
    )
    is_superseded = is_resubmission and str(submission.submitted_at) < str(
        selected_submission.submitted_at
    )
    return (
        not is_superseded
        or bool(candidate.warning)
        or bool(_list_omitted_parts(submission, selected_submission))
    )


def _list_omitted_parts(first: Submission, second: Submission) -> list[str]:
    """Return the ids of the parts that `first` answers and `second` does not."""
    return sorted(
        {*first.answers, *first.review_items} - {*second.answers, *second.review_items},
        key=get_part_sort_key,
    )


def _build_selected_result(
    candidate: SubmissionCandidate, duplicate_count: int, has_conflict: bool
) -> FileResult:
    notes = [candidate.warning]
    if duplicate_count:
        reason = _get_selection_reason(candidate)
        notes.append(f"One of {duplicate_count + 1} submissions. This one is marked: {reason}.")
    if candidate.submission.notes:
        notes.append(f"It has text that belongs to no part: '{candidate.submission.notes[0]}'.")
    result = _build_file_result(
        candidate.submission, "graded", candidate.student_id, " ".join(filter(None, notes))
    )
    return replace(result, needs_review=bool(candidate.warning) or has_conflict)


def _build_duplicate_result(
    candidate: SubmissionCandidate, selected: SubmissionCandidate, has_conflict: bool
) -> FileResult:
    source = selected.submission.source
    if _has_same_answers(candidate.submission, selected.submission):
        note = f"It has the same answers as {source}."
    else:
        reason = (
            "this one's sender is in doubt" if candidate.warning and not selected.warning else ""
        )
        note = f"Kept, but {source} is marked: {reason or _get_selection_reason(selected)}."
        if parts := ", ".join(
            _list_omitted_parts(candidate.submission, selected.submission)[:MAX_LISTED_PART_COUNT]
        ):
            note += f" Only this one answers {parts}. To count both, put them in one file or row."
    note = f"{note} {candidate.warning}".strip()
    return _build_file_result(
        candidate.submission, "duplicate", candidate.student_id, note, needs_review=has_conflict
    )


def _build_rejected_result(
    rejected: StoredRejectedFile, selected: SubmissionCandidate | None, is_ignored: bool
) -> FileResult:
    file = rejected.rejected_file
    result = FileResult(
        str(file.source),
        file.kind,
        file.student_id,
        file.message,
        compute_rejected_file_id(rejected),
    )
    if is_ignored:
        return replace(result, status="ignored", note="Set aside in review.csv.")
    if (
        file.kind != "unreadable"
        or not selected
        or not _can_be_later_attempt(rejected, selected.stored)
    ):
        return result
    note = f"{file.message} It may be a later attempt than {selected.submission.source}."
    return replace(result, note=note, needs_review=True)


def _can_be_later_attempt(rejected: StoredRejectedFile, selected: StoredSubmission) -> bool:
    """Return whether `rejected` may supersede `selected`. A file in the same LMS upload cannot."""
    sender, submission = rejected.rejected_file.lms, selected.submission
    if sender and sender.submitted_at and submission.submitted_at:
        return str(sender.submitted_at) > str(submission.submitted_at)
    is_same_upload = bool(sender) and sender == submission.lms
    return rejected.run_number > selected.run_number or (
        rejected.run_number == selected.run_number and not is_same_upload
    )


def _get_selection_reason(selected: SubmissionCandidate) -> str:
    return "it was chosen in review.csv" if selected.decision else SELECTION_RULE


def _build_file_result(
    submission: Submission,
    status: FileStatus,
    student_id: str | None,
    note: str,
    *,
    needs_review: bool = False,
) -> FileResult:
    source = str(submission.source)
    return FileResult(source, status, student_id, note, get_file_id(submission), needs_review)
