"""Validating a decision on one part, and describing what it would earn."""

import re

from drillbook.common.errors import InputError
from drillbook.grader.marking.explanation import VERDICT_LABELS
from drillbook.grader.results.gradebook.store import ReviewDecision
from drillbook.grader.results.model import PartResult, format_score
from drillbook.grader.results.paper_marker import MarkedQuestion
from drillbook.grader.results.staff_decisions import SCORE_TOLERANCE
from drillbook.grader.submissions.response_builder import MAX_ANSWER_LENGTH
from drillbook.review.items import hash_values
from drillbook.review.session import ReviewSession

_MARK = re.compile(r"[-+]?(\d{1,9}([.,]\d*)?|[.,]\d+)")


def parse_mark(text: str, max_score: float) -> float:
    """Return `text` as a number from −`max_score` to `max_score`, or raise InputError."""
    if not _MARK.fullmatch(number := text.strip().replace("−", "-")):
        raise InputError(f"The mark is '{text[:40]}'.", remedy="Give a number such as 0.5.")
    mark = float(number.replace(",", "."))
    if abs(mark) > max_score + SCORE_TOLERANCE:
        problem = f"The mark is {number}, but the part is out of {format_score(max_score)}."
        raise InputError(problem, remedy="Correct it.")
    return mark


def clean_text(text: str, field_name: str) -> str:
    """Return `text` on one line. Raises InputError, naming `field_name`, if it is too long."""
    if len(text) > MAX_ANSWER_LENGTH:
        problem = f"The {field_name} has {len(text):,} characters, over {MAX_ANSWER_LENGTH:,}."
        raise InputError(problem, remedy="Shorten it.")
    return " ".join(text.split())


def find_part_index(question: MarkedQuestion, part_id: str) -> int:
    """Return the index of `part_id` among the parts of `question`."""
    return [part.id for part in question.parts].index(part_id)


def compute_part_version(session: ReviewSession, student_id: str, result: PartResult) -> str:
    """Return a hash of the answer in `result` and of the decision on it."""
    decision = session.state.get_decision(student_id, result.id)
    content = decision.mark, decision.read_as, decision.comment, decision.rubric_item_ids
    return hash_values(
        student_id, result.raw_answer.split(), result.max, content, decision.conflict
    )


def describe_result(result: PartResult) -> str:
    """Return the score and verdict of `result`, such as "1 / 2, rounded too coarsely"."""
    if result.dropped:
        return "not counted"
    if result.needs_review:
        return "held"
    score = f"{format_score(result.score)} / {format_score(result.max)}"
    return score if result.by_hand else f"{score}, {VERDICT_LABELS[result.verdict].lower()}"


def describe_effect(
    session: ReviewSession, current: MarkedQuestion, decision: ReviewDecision
) -> str:
    """Return what `decision` would earn, and how the other parts of `current` would change."""
    trial = session.mark_one_question(decision.subject, decision.part, decision)
    phrases = [describe_result(trial.parts[find_part_index(trial, decision.part)])]
    phrases += (
        f"{after.id} becomes {describe_result(after)}"
        for before, after in zip(current.parts, trial.parts, strict=True)
        if after.id != decision.part and describe_result(before) != describe_result(after)
    )
    return "; ".join(phrases)
