"""Scanned papers in `drillbook review`: answers' images, unplaced pages, ids and the audit."""

from collections.abc import Sequence, Set
from functools import partial

from drillbook.common.errors import InputError, UnreadableAnswer
from drillbook.common.tabular.reader import normalize_identifier
from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.paper_archive import is_unnamed_copy
from drillbook.grader.marking.response import read_response
from drillbook.grader.results import scan_audit
from drillbook.grader.results.gradebook.journal import IdentityChange
from drillbook.grader.results.gradebook.store import WHOLE_FILE, ReviewDecision
from drillbook.grader.results.gradebook.submission_selection import IGNORE
from drillbook.grader.results.model import FileResult
from drillbook.grader.results.scan_submissions import merge_identities
from drillbook.grader.results.scanned_class import describe_unplaced_page, format_placement
from drillbook.grader.results.student_answers import hash_text
from drillbook.grader.scans import images
from drillbook.grader.scans.scripts import Placement
from drillbook.grader.scans.store import read_scan_roster
from drillbook.review.items import (
    AnswerEvidence,
    ItemChoice,
    ItemForm,
    ItemImage,
    QueueItem,
    ReviewQueue,
    hash_values,
)
from drillbook.review.part_decisions import clean_text, describe_effect, find_part_index
from drillbook.review.session import Proposal, ReviewSession


def list_page_queues(session: ReviewSession) -> list[ReviewQueue]:
    """Return the queue of unplaced pages, unless it is empty."""
    return [queue] if (queue := PageQueue(session)).keys else []


def list_audit_queues(session: ReviewSession) -> list[ReviewQueue]:
    """Return the queue of sampled readings, unless it is empty."""
    return [queue] if (queue := AuditQueue(session)).keys else []


def find_scan_evidence(session: ReviewSession, student_id: str, part_id: str) -> AnswerEvidence:
    """The `EvidenceProvider` for scripts. A held reading is the text of its review item."""
    candidate = session.selection.selected.get(student_id)
    script = session.get_scans().scripts.get(candidate.submission.digest) if candidate else None
    if script is None:
        return AnswerEvidence()
    return AnswerEvidence(_build_image(session, images.list_part_regions(script, part_id)))


def find_identity_image(session: ReviewSession, digest: str) -> ItemImage | None:
    """Return the picture of the name and id on the submission with `digest`, if it is a scan."""
    script = session.get_scans().scripts.get(digest)
    return _build_image(session, images.list_identity_regions(script)) if script else None


def _build_image(session: ReviewSession, regions: Sequence[images.PageRegion]) -> ItemImage | None:
    render = partial(images.render_regions, session.directory, regions)
    return ItemImage(render, "image/jpeg") if regions else None


class PageQueue:
    """A `ReviewQueue` whose keys are the ids of pages that belong to no script."""

    id = "pages"
    title = "Unplaced pages"

    def __init__(self, session: ReviewSession) -> None:
        self._session, scans = session, session.get_scans()
        unplaced_ids = {page.id for page in scans.list_unplaced_pages()}
        self._pages = {
            page.id: page
            for page in scans.pages
            if page.id in unplaced_ids or session.state.has_decisions(page.id)
        }

    @property
    def keys(self) -> Sequence[str]:
        return list(self._pages)

    @property
    def pending_keys(self) -> Set[str]:
        return {key for key in self._pages if not self._get_target(key)}

    def compute_version(self, key: str) -> str:
        return hash_values(self._get_target(key))

    def build_item(self, key: str) -> QueueItem:
        page, session = self._pages[key], self._session
        gaps = (
            format_placement(Placement(result.student_id, result.page_number or 0))
            for result in session.get_scans().list_page_results(session.selection)
            if result.status == "missing"
            and result.student_id
            and page.page_number in (0, result.page_number)
        )
        target = self._get_target(key)
        return QueueItem(
            page.label,
            f"{describe_unplaced_page(page)} Scan it again, or say whose it is.",
            image=_build_image(session, [(page, None)]),
            alternatives=tuple(ItemChoice(gap, _describe_target(gap), "missing") for gap in gaps),
            rejection=ItemChoice(IGNORE, "Ignore the page", "not marked"),
            text_label="Or type the student’s id and the page number (none for an extra sheet)",
            current_decision=_describe_target(target) if target else "",
        )

    def build_proposal(self, key: str, form: ItemForm) -> Proposal:
        target = self._parse_target(key, clean_text(form.text, "student") or form.choice)
        change = self._session.build_decision_change(
            ReviewDecision(key, WHOLE_FILE, read_as=target)
        )
        return Proposal(f"{self._pages[key].label}: {_describe_target(target)}", (change,))

    def _get_target(self, key: str) -> str:
        return self._session.state.get_decision(key, WHOLE_FILE).read_as

    def _parse_target(self, key: str, text: str) -> str:
        if not text:
            raise InputError("Nothing is chosen.", remedy="Choose with ↓, or press Delete.")
        if text.lower() == IGNORE:
            return IGNORE
        student_ids = {normalize_identifier(name): name for name in self._session.assignments}
        name, _, number = text.rpartition(" ")
        if normalize_identifier(text) in student_ids or not (
            number.isdecimal() and len(number) <= 4
        ):
            name, number = text, "0"
        if (student_id := student_ids.get(normalize_identifier(name))) is None:
            raise InputError(f"No student has the id '{name[:40]}'.", remedy="Write it as s4101 3.")
        return format_placement(Placement(student_id, self._pages[key].page_number or int(number)))


def _describe_target(target: str) -> str:
    student_id, _, number = target.rpartition(" ")
    if not student_id:
        return "ignored"
    return f"page {number} of {student_id}" if int(number) else f"an extra sheet of {student_id}"


def build_identity_proposal(session: ReviewSession, file: FileResult, text: str) -> Proposal | None:
    """Return the change that makes `text` the real id of an unnamed copy, if `file` is one.

    Raises InputError if the id is not on the roster given to `grade`, or has another copy.
    """
    assignment = session.assignments.get(file.student_id or "")
    if not text or not assignment or not is_unnamed_copy(assignment.student):
        return None
    if text in session.assignments or text.lower() == IGNORE:
        return None
    copy_id, real_id = assignment.student.id, normalize_identifier(clean_text(text, "id"))
    roster = {normalize_identifier(x.id): x for x in read_scan_roster(session.directory)}
    if roster and real_id not in roster:
        raise InputError(f"The id '{text[:40]}' is not on the roster.")
    identities = merge_identities(session.state.identities, session.get_scans())
    for other_id, other in identities.items():
        if other_id != copy_id and normalize_identifier(other.id) == real_id:
            remedy = "Check the id, or correct that paper first."
            raise InputError(f"The id '{text[:40]}' already belongs to {other_id}.", remedy=remedy)
    identity = roster.get(real_id, Student(text, ""))
    changes = (
        IdentityChange(copy_id, session.state.identities.get(copy_id), identity),
        session.build_decision_change(ReviewDecision(file.file_id, WHOLE_FILE, read_as=copy_id)),
    )
    return Proposal(f"{copy_id} belongs to {identity.id}", changes)


class AuditQueue:
    """A `ReviewQueue` of accepted readings, which changes a mark only where one is corrected."""

    id = "audit"
    title = "Audit of accepted readings (optional)"

    def __init__(self, session: ReviewSession) -> None:
        self._session = session
        self._readings = {reading.subject: reading for reading in session.get_audit_sample()}

    @property
    def keys(self) -> Sequence[str]:
        return list(self._readings)

    @property
    def pending_keys(self) -> Set[str]:
        return {key for key in self._readings if not self._get_outcome(key)}

    def compute_version(self, key: str) -> str:
        return hash_values(self._readings[key].text, self._get_outcome(key))

    def build_item(self, key: str) -> QueueItem:
        reading = self._readings[key]
        return QueueItem(
            f"{reading.part_id} · Is this what the student wrote?",
            "",
            reading.student_id,
            find_scan_evidence(self._session, reading.student_id, reading.part_id).image,
            ItemChoice(scan_audit.CONFIRMED, f"It says {reading.text}", "no change"),
            text_label="Or type what it says",
            current_decision=self._get_outcome(key),
        )

    def build_proposal(self, key: str, form: ItemForm) -> Proposal:
        session, reading = self._session, self._readings[key]
        text = clean_text(form.text, "reading") or reading.text
        question = session.mark_one_question(reading.student_id, reading.part_id)
        part = question.variant.parts[find_part_index(question, reading.part_id)]
        try:
            actual, accepted = (
                (response := read_response(question.variant, part, item)) and response.answer
                for item in (text, reading.text)
            )
        except UnreadableAnswer as error:
            raise InputError(f"'{text}' cannot be marked. {error.message}") from None
        outcome = scan_audit.CONFIRMED if actual == accepted else scan_audit.MISREAD
        decisions, summary = [ReviewDecision(key, WHOLE_FILE, read_as=outcome)], outcome
        if outcome == scan_audit.MISREAD or self._get_outcome(key) == scan_audit.MISREAD:
            correction = ReviewDecision(
                reading.student_id, reading.part_id, hash_text(reading.text), read_as=text
            )
            decisions.append(correction)
            summary += f", read as {text}: {describe_effect(session, question, correction)}"
        changes = tuple(map(session.build_decision_change, decisions))
        return Proposal(f"audit of {reading.part_id}: {summary}", changes)

    def _get_outcome(self, key: str) -> str:
        return self._session.state.get_decision(key, WHOLE_FILE).read_as
