"""The answers that a student would type, worked correctly or with one trap."""

from drillbook.generator.variant.answer_types.protocol import Answer
from drillbook.generator.variant.variant import Variant


def generate_answers(variant: Variant, trap_id: str | None = None) -> dict[str, str]:
    """Return the text for each part's letter, at the sheet's precision, with `trap_id` applied."""
    raw_answers = {}
    for part in variant.parts:
        if part.step_reference is None:
            continue
        answer: Answer | None = variant.answer(part)
        evaluator = variant.trap_evaluators.get(trap_id or "")
        if evaluator and evaluator.is_affected(part.step_reference.step):
            answer = variant.evaluate_part(part, evaluator)
        for name, choice_trap_id in variant.get_choice_traps(part).items():
            if choice_trap_id == trap_id and not variant.is_right(part, name):
                answer = answer | {name} if isinstance(answer, frozenset) else name
        raw_answers[part.letter] = (
            "" if answer is None else part.answer_type.format_input(variant, part, answer)
        )
    return raw_answers
