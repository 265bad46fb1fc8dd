"""Applying the decisions of review.csv and the review page to automatic marks."""

from collections.abc import Sequence
from copy import replace

from drillbook.common.errors import InputError
from drillbook.generator.spec.rubric import RubricItem
from drillbook.grader.marking.follow_through import HELD_FOLLOW_THROUGH_NOTE
from drillbook.grader.results.gradebook.rubrics import (
    compute_rubric_score,
)
from drillbook.grader.results.gradebook.store import ReviewDecision
from drillbook.grader.results.model import PartResult, format_score
from drillbook.grader.results.student_answers import StudentAnswers, get_raw_answer, hash_text

STALE_NOTE = "The answer has changed since it was reviewed."
REWEIGHTED_NOTE = "The part's marks have changed since it was reviewed."
CONFLICT_NOTE = "Two markers' decisions differ."
RUBRIC_NOTE = "A rubric item has been reworded or removed since this was reviewed."
ACCEPTED_NOTE = "A marker accepted this as follow-through from your earlier answers."
REFUSED_NOTE = "A marker did not give this full credit as follow-through."
# review.csv shows a third of a mark as 0.3333.
SCORE_TOLERANCE = 1e-4


def get_current_decision(student_answers: StudentAnswers, part_id: str) -> ReviewDecision | None:
    """Return the decision on `part_id`, unless the answer has changed since it was made."""
    decision = student_answers.decisions.get(part_id)
    raw_answer = get_raw_answer(student_answers.answers, student_answers.review_items, part_id)
    return decision if decision and decision.answer_hash == hash_text(raw_answer) else None


def is_resolved(student_answers: StudentAnswers, part_id: str) -> bool:
    """Return whether a current decision gives `part_id` a mark or a reading."""
    decision = get_current_decision(student_answers, part_id)
    return decision is not None and decision.resolves_review


def apply_decision(
    student_answers: StudentAnswers,
    part: PartResult,
    rubric: Sequence[RubricItem],
    deleted_item_ids: set[str],
) -> PartResult:
    """Return `part` with the instructor's mark and comment, or set to review if they are stale."""
    decision = get_current_decision(student_answers, part.id)
    if decision is None:
        stale_decision = student_answers.decisions.get(part.id)
        return (
            _invalidate_decision(part, STALE_NOTE)
            if stale_decision and stale_decision.resolves_review
            else part
        )
    if decision.conflict:
        return _invalidate_decision(part, CONFLICT_NOTE)
    part = replace(part, comment=decision.comment)
    if decision.mark is None or decision.mark == "auto":
        return part
    if decision.mark == "rubric":
        items = [item for item in rubric if item.id in decision.rubric_item_ids]
        if set(decision.rubric_item_ids) - {item.id for item in items} - deleted_item_ids:
            return _invalidate_decision(part, RUBRIC_NOTE)
        score = compute_rubric_score(items, part.max)
    else:
        score = decision.mark
    if score and abs((decision.out_of or part.max) - part.max) > SCORE_TOLERANCE:
        return _invalidate_decision(part, REWEIGHTED_NOTE)
    if abs(score) > part.max + SCORE_TOLERANCE:
        if part.id in student_answers.new_decision_locations:
            problem = f"The mark is {format_score(score)}, but the part is out of {part.max:g}."
            raise InputError(problem, student_answers.new_decision_locations[part.id], "Lower it.")
        return _invalidate_decision(part, REWEIGHTED_NOTE)
    part = replace(part, score=float(score), by_hand=True)
    if part.needs_review and part.note.endswith(HELD_FOLLOW_THROUGH_NOTE):
        if score > part.max - SCORE_TOLERANCE:
            return replace(part, verdict="follow_through", score=part.max, note=ACCEPTED_NOTE)
        return replace(part, verdict="wrong", note=REFUSED_NOTE)
    if score > part.max - SCORE_TOLERANCE:
        return replace(part, verdict="correct", score=part.max, traps=(), note="")
    if part.verdict in ("review", "correct", "follow_through"):
        return replace(part, verdict="wrong", note="")
    return part


def _invalidate_decision(part: PartResult, reason: str) -> PartResult:
    note = f"{reason} {part.note}" if part.verdict == "review" else reason
    return replace(part, verdict="review", score=0.0, traps=(), note=note, comment="", stale=True)
