"""The queue of unknown, duplicate and unreadable files."""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from drillbook.common.errors import InputError, SourceLocation
from drillbook.generator.assignment.part_id import get_part_sort_key
from drillbook.grader.results.gradebook.store import WHOLE_FILE, ReviewDecision
from drillbook.grader.results.gradebook.submission_selection import (
    IGNORE,
    get_file_id,
    normalize_code,
)
from drillbook.grader.results.model import FileResult
from drillbook.grader.results.student_answers import get_raw_answer
from drillbook.grader.submissions.identity import RosterIndex
from drillbook.grader.submissions.model import ParsedResponse, Submission
from drillbook.review.items import ItemChoice, ItemForm, QueueItem, hash_values
from drillbook.review.session import Proposal, ReviewSession
lazy from drillbook.review import scan_queues


def list_file_queues(session: ReviewSession) -> list[FileQueue]:
    """Return the queue of files, unless it is empty."""
    queue = FileQueue(session)
    return [queue] if queue.keys else []


class FileQueue:
    """A `ReviewQueue` whose keys are file ids."""

    id = "files"
    title = "Files"

    def __init__(self, session: ReviewSession) -> None:
        self._session = session
        self._files: dict[str, FileResult] = {}
        self._pending_keys: set[str] = set()
        for file in session.selection.files:
            has_no_work = file.student_id not in session.selection.selected
            if file.needs_review or (file.status == "unreadable" and has_no_work):
                self._files[file.file_id] = file
                self._pending_keys.add(file.file_id)
            elif file.status != "replaced" and session.state.has_decisions(file.file_id):
                self._files.setdefault(file.file_id, file)

    @property
    def keys(self) -> Sequence[str]:
        return list(self._files)

    @property
    def pending_keys(self) -> Set[str]:
        return self._pending_keys

    def compute_version(self, key: str) -> str:
        file = self._files[key]
        return hash_values(self._get_decision(key).read_as, file.status, file.student_id)

    def build_item(self, key: str) -> QueueItem:
        file, submission = self._files[key], self._submissions.get(key)
        selected = self._session.selection.selected.get(file.student_id or "")
        rival = (
            selected.submission if selected and get_file_id(selected.submission) != key else None
        )
        choices = [
            (ItemChoice(value, label, self._describe_effect(key, value)), is_suggested)
            for value, label, is_suggested in self._iter_choices(file, submission)
        ]
        suggestion = next((choice for choice, is_suggested in choices if is_suggested), None)
        decision = self._get_decision(key)
        is_settled = decision.is_active and key not in self._pending_keys
        image = None
        if self._session.has_scans and submission:
            image = scan_queues.find_identity_image(self._session, submission.digest)
        return QueueItem(
            file.status.capitalize() if file.status != "graded" else "Marked file",
            f"{decision.conflict} {file.note}".strip(),
            file.student_id,
            image,
            suggestion=suggestion,
            alternatives=tuple(choice for choice, _ in choices if choice is not suggestion),
            rejection=ItemChoice(IGNORE, "Ignore the file", self._describe_effect(key, IGNORE)),
            text_label="Or type a student’s id or a sheet code" if submission else "",
            current_decision=self._describe_effect(key, decision.read_as) if is_settled else "",
            template="review/file.html",
            details={
                "file": file,
                "rival": rival,
                "rows": _compare_answers([item for item in (submission, rival) if item]),
                "is_readable": submission is not None,
            },
        )

    def build_proposal(self, key: str, form: ItemForm) -> Proposal:
        if self._session.has_scans and (
            proposal := scan_queues.build_identity_proposal(
                self._session, self._files[key], form.text.strip()
            )
        ):
            return proposal
        file, target = self._files[key], self._parse_target(key, form.text.strip() or form.choice)
        decisions = [ReviewDecision(key, WHOLE_FILE, read_as=target)]
        student_id = target if target in self._session.assignments else file.student_id
        if target != IGNORE:  # Two chosen files of one student would tie.
            decisions += (
                ReviewDecision(other.file_id, WHOLE_FILE)
                for other in self._files.values()
                if other.student_id == student_id
                and other.file_id != key
                and self._get_decision(other.file_id).read_as not in ("", IGNORE)
            )
        summary = f"{file.source}: {self._describe_effect(key, target)}"
        return Proposal(summary, tuple(map(self._session.build_decision_change, decisions)))

    @cached_property
    def _submissions(self) -> dict[str, Submission]:
        stored_submissions = self._session.state.build_state().submissions
        return {get_file_id(item.submission): item.submission for item in stored_submissions}

    def _get_decision(self, file_id: str) -> ReviewDecision:
        return self._session.state.get_decision(file_id, WHOLE_FILE)

    def _find_paper_name(self, code: str) -> str | None:
        """Return the name of the paper that has `code` as its code or version."""
        key, normalized_code = self._session.key, normalize_code(code)
        if key.version_count and normalized_code in key.papers:
            return normalized_code
        names = (
            name
            for name, paper in key.papers.items()
            if paper.code.replace("-", "") == normalized_code
        )
        return next(names, None)

    def _iter_choices(
        self, file: FileResult, submission: Submission | None
    ) -> Iterator[tuple[str, str, bool]]:
        """Yield each choice's value and label, and whether Enter may accept it unselected."""
        if submission is None:
            return
        session, paper_name = self._session, self._find_paper_name(submission.sheet or "")
        if file.status == "wrong sheet" and paper_name:
            code = session.key.papers[paper_name].code
            yield code, f"Mark it against sheet {code}", False
        if file.student_id:
            yield file.student_id, f"Count it for {file.student_id}", file.status == "graded"
        if not session.key.version_count and paper_name and paper_name != file.student_id:
            is_only_candidate = not file.student_id and paper_name not in session.selection.selected
            yield paper_name, f"Count it for {paper_name}, who had this sheet", is_only_candidate

    def _parse_target(self, key: str, text: str) -> str:
        """Return `text` as a student id, a paper code or `IGNORE`, or raise InputError."""
        session = self._session
        if not text:
            raise InputError("Nothing is chosen.", remedy="Choose with ↓, or press Delete.")
        if text.lower() == IGNORE:
            return IGNORE
        if key not in self._submissions:
            raise InputError("This file cannot be read.", remedy="Type its answers, or ignore it.")
        if text in session.assignments:
            return text
        roster_index = RosterIndex(item.student for item in session.assignments.values())
        response = ParsedResponse(SourceLocation(""), {}, ids=(text,), in_table=True)
        student_id, warning = roster_index.identify(response, None, ())
        if student_id:
            return student_id
        if paper_name := self._find_paper_name(text):
            if self._submissions[key].student_id:
                return session.key.papers[paper_name].code
            if not session.key.version_count:
                return paper_name
        raise InputError(warning.message if warning else f"No student has the id '{text[:40]}'.")

    def _describe_effect(self, key: str, target: str) -> str:
        if target == IGNORE:
            return "not marked"
        if target not in self._session.assignments:
            return f"marked against sheet {target}"
        selected = self._session.selection.selected.get(target)
        if selected and get_file_id(selected.submission) != key:
            return f"marked for {target}, in place of {selected.submission.source}"
        return f"marked for {target}"


def _compare_answers(submissions: Sequence[Submission]) -> list[tuple[str, list[str]]]:
    """Return each part that any of `submissions` answers, with the answer in each."""
    part_ids = {part for item in submissions for part in (*item.answers, *item.review_items)}
    return [
        (part, [get_raw_answer(item.answers, item.review_items, part) for item in submissions])
        for part in sorted(part_ids, key=get_part_sort_key)
    ]
