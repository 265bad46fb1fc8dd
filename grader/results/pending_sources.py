"""Holding a fail on a scanned script while an answer that it may follow from is unread."""

from collections.abc import Sequence, Set

from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.follow_through import format_letters
from drillbook.grader.marking.marks import Mark


def mark_dependents_for_review(
    variant: Variant, marks: Sequence[Mark], unread_letters: Set[str]
) -> tuple[Mark, ...]:
    """Return `marks`, with each fail held if it is related to an earlier, unread part."""
    results = list(marks)
    for index, (part, mark) in enumerate(zip(variant.parts, marks, strict=True)):
        if mark.verdict not in ("wrong", "trap"):
            continue
        if sources := [
            source
            for source in variant.parts[:index]
            if source.letter in unread_letters and _can_follow_from(variant, part, source)
        ]:
            note = f"This is marked once the answer to {format_letters(sources)} has been read."
            results[index] = Mark(
                part.letter, mark.typed, "review", 0, mark.max, mark.display_text, note=note
            )
    return tuple(results)


def _can_follow_from(variant: Variant, part: Part, source: Part) -> bool:
    """Return whether `part` shares a step or a trap with `source`: a trap is charged only once."""
    if part.step_reference is None or source.step_reference is None:
        return False
    if source.has_entries or variant.get_trap_answers(part).keys() & variant.get_trap_answers(
        source
    ):
        return True
    variant.evaluate_part(part, variant.exact_evaluator)
    return source.reference in variant.exact_evaluator.list_dependencies(part.reference)
