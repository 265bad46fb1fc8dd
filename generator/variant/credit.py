"""The share of a part's marks that a wrong answer earns: trap credit and select-all credit."""

from collections.abc import Iterable

from drillbook.generator.variant.answer_types.protocol import Answer
lazy from drillbook.generator.spec.model import Trap
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


def get_trap_credit(variant: Variant, part: Part, trap: Trap) -> float:
    """Return the credit of `trap` on `part`. The sheet's `credit` overrides the spec's.

    One number for all traps does not apply where it would pay for any choice at all.
    """
    credit = variant.rules.trap_credit
    if isinstance(credit, tuple):
        return dict(credit).get(trap.id, trap.credit)
    if isinstance(credit, int | float) and (
        trap.formulas or not credit or not _is_any_choice_a_trap(variant, part)
    ):
        return credit
    return trap.credit


def _is_any_choice_a_trap(variant: Variant, part: Part) -> bool:
    names = {*variant.get_choice_traps(part), *variant.list_right_answers(part)}
    return part.input_form == "multiple_choice" or names >= part.choices.keys()


def compute_partial_credit(
    variant: Variant, part: Part, answer: Answer, trap_ids: Iterable[str] = ()
) -> float:
    """Return the fraction of the marks earned by the wrong `answer`, diagnosed as `trap_ids`."""
    credit = min((variant.get_trap(part, trap_id).credit for trap_id in trap_ids), default=0.0)
    if part.input_form != "multiple_choice" or not isinstance(answer, frozenset):
        return credit
    if len(answer) in (0, len(part.choices)):
        return 0.0
    if not variant.rules.gives_partial_credit:
        return credit
    return max(
        credit,
        *(
            _compute_selection_credit(answer, right_set, len(part.choices))
            for right_set in variant.list_right_answers(part)
            if isinstance(right_set, frozenset)
        ),
    )


def _compute_selection_credit(
    selected: frozenset[str], right_set: frozenset[str], choice_count: int
) -> float:
    """Return the share of the right choices selected, minus the share of the wrong ones."""
    true_positive_rate = len(selected & right_set) / (len(right_set) or 1)
    false_positive_rate = len(selected - right_set) / (choice_count - len(right_set) or 1)
    return true_positive_rate - false_positive_rate


def describe_selection_credit(part: Part, right_set: frozenset[str]) -> str:
    """Return the rule of `partial_credit` in marks, for a marker. It reveals `len(right_set)`."""
    if not right_set:
        return ""
    rule = f"+{part.marks / len(right_set):.3g} for each right choice"
    if wrong_count := len(part.choices) - len(right_set):
        rule += f", −{part.marks / wrong_count:.3g} for each wrong one, at least 0"
    return rule
