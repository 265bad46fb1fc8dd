"""Three-way merging of decisions that were made in review.csv and in the browser concurrently."""

from copy import replace

from drillbook.grader.results.gradebook.store import ReviewDecision


def describe_decision(decision: ReviewDecision) -> str:
    """Return `decision` as a phrase, such as "mark 1.5, comment 'Vague.'"."""
    mark = f"{decision.mark:g}" if isinstance(decision.mark, int | float) else decision.mark
    phrases = [
        "marked by the rubric" if mark == "rubric" else mark and f"mark {mark}",
        decision.read_as and f"read as '{decision.read_as}'",
        decision.comment and f"comment '{decision.comment}'",
    ]
    return ", ".join(filter(None, phrases)) or "no decision"


def has_same_content(first: ReviewDecision, second: ReviewDecision) -> bool:
    """Return whether two decisions agree, regardless of when and where they were made."""
    return _get_outcome(first) == _get_outcome(second) and first.comment == second.comment


def merge_decisions(
    base: ReviewDecision, current: ReviewDecision, incoming: ReviewDecision
) -> ReviewDecision:
    """Return `incoming`, whose author saw `base`, merged with the `current` decision.

    If both changed the outcome, differently, the result has a `conflict` and decides nothing.
    """
    if has_same_content(base, current):
        return incoming
    comments = [text for text in (current.comment, incoming.comment) if text != base.comment]
    comment = " ".join(filter(None, dict.fromkeys(comments))) if comments else base.comment
    if _get_outcome(incoming) == _get_outcome(base):
        return replace(current, comment=comment)
    if _get_outcome(current) in (_get_outcome(base), _get_outcome(incoming)):
        return replace(incoming, comment=comment)
    conflict = (
        "review.csv and the review page disagree: "
        f"{current.conflict or describe_decision(current)}, against {describe_decision(incoming)}."
    )
    return ReviewDecision(
        incoming.subject,
        incoming.part,
        incoming.answer_hash,
        incoming.run_number,
        conflict=conflict,
        journal_number=max(current.journal_number, incoming.journal_number),
    )


def _get_outcome(decision: ReviewDecision) -> tuple[object, ...]:
    answer_hash = decision.answer_hash if decision.resolves_review else ""
    items = frozenset(decision.rubric_item_ids)
    return decision.mark, decision.read_as, items, decision.conflict, answer_hash
