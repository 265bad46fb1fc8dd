"""One student's submitted text, review items and decisions: the input to marking a paper."""

import hashlib
from collections.abc import Mapping, Sequence
from copy import replace
from dataclasses import dataclass, field

from drillbook.common.errors import SourceLocation
from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.key import Key, PaperAssignment, StoredPaper
from drillbook.generator.assignment.part_id import format_part_id
from drillbook.generator.variant.variant import Variant
from drillbook.grader.results.gradebook.store import SCAN_ORIGIN, ReviewDecision
from drillbook.grader.results.gradebook.submission_selection import SubmissionCandidate
from drillbook.grader.results.reports.scanned_pages import FeedbackScan
from drillbook.grader.submissions.model import ReviewItem
from drillbook.grader.submissions.response_builder import get_unlettered_answer


@dataclass(frozen=True, slots=True)
class StudentAnswers:
    """One student's answers, review items and decisions, each by part id.

    `new_decision_locations` has the rows of review.csv that this run read first: an invalid
    decision there is an error. `has_submission` is false if there are only decisions, in which case
    an empty part is not a blank answer. `identity` is the real student of an unnamed copy.
    `column_ids` are the columns of the answers' table. `scans` are the pages that the feedback
    gives back.
    """

    student: Student
    paper: StoredPaper
    answers: Mapping[str, str]
    review_items: Mapping[str, ReviewItem]
    decisions: Mapping[str, ReviewDecision] = field(default_factory=dict)
    new_decision_locations: Mapping[str, SourceLocation] = field(default_factory=dict)
    has_submission: bool = True
    identity: Student | None = None
    column_ids: Sequence[str] = ()
    is_scanned: bool = False
    scans: tuple[FeedbackScan, ...] = ()

    @property
    def draw_bytes(self) -> bytes:
        """The encoded variants, equal for students who were asked the same questions."""
        return bytes(self.paper.variants_json)


def collect_student_answers(
    key: Key,
    assignment: PaperAssignment,
    candidate: SubmissionCandidate | None,
    decisions: Mapping[str, ReviewDecision],
) -> StudentAnswers | None:
    """Return what to mark for one student, or None if there is no submission or entered part."""
    if candidate:
        submission, paper = candidate.submission, key.papers[candidate.paper]
        return StudentAnswers(
            assignment.student,
            paper,
            submission.answers,
            submission.review_items,
            decisions,
            column_ids=submission.column_ids or (),
            is_scanned=candidate.stored.origin == SCAN_ORIGIN,
        )
    if any(
        item.resolves_review and item.answer_hash == hash_text("") for item in decisions.values()
    ):
        paper = key.papers[assignment.paper_name]
        return StudentAnswers(assignment.student, paper, {}, {}, decisions, has_submission=False)
    return None


def get_raw_answer(
    answers: Mapping[str, str], review_items: Mapping[str, ReviewItem], part_id: str
) -> str:
    """Return the text submitted for `part_id`, with the texts of a review item joined."""
    return (
        " | ".join(review_items[part_id].texts)
        if part_id in review_items
        else answers.get(part_id, "")
    )


def hash_text(text: str) -> str:
    """Return 8 hex digits of the SHA-256 of `text`, with its whitespace normalized."""
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:8]


def resolve_review_items(
    student_answers: StudentAnswers, variants: Sequence[Variant]
) -> StudentAnswers:
    """Return `student_answers`, with the review items that `variants` disambiguate as answers.

    These are text labelled `1` for a one-part question 1, and an array written one row a line.
    """
    if not (items := student_answers.review_items):
        return student_answers
    texts = {}
    for number, variant in enumerate(variants, start=1):
        for part in variant.parts:
            if (item := items.get(part_id := format_part_id(number, part.letter))) is None:
                continue
            if len(variant.parts) == 1 and (text := get_unlettered_answer(item)) is not None:
                texts[part_id] = text
            elif item.cause == "several-lines" and part.answer_type.allows_line_breaks:
                texts[part_id] = item.texts[0]
    return replace(
        student_answers,
        answers={**student_answers.answers, **texts},
        review_items={part_id: item for part_id, item in items.items() if part_id not in texts},
    )
