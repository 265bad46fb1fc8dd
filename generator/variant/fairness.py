"""The conditions under which a drawn variant is rejected as unfair."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

from drillbook.common.errors import FormulaError
from drillbook.generator.formula.error_propagation import (
    compute_half_ulp,
    estimate_rounding_error,
    round_to_figures,
)
from drillbook.generator.formula.traced import to_traced_number
from drillbook.generator.formula.values import to_bool
from drillbook.generator.spec.marking_rules import MarkingRules
from drillbook.generator.variant.answer_types.protocol import Answer
from drillbook.generator.variant.option_order import list_literal_options
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

MAX_NEAR_TIE_RELATIVE_GAP = 0.3


def find_unmet_condition(variant: Variant, expected_balance: bool) -> str | None:
    """Return the first `fair`, `needs` or `balance` condition that fails, or None.

    These are cheap, so the sampler checks them first.
    """
    spec, evaluator = variant.spec, variant.float_evaluator
    for description, formula in spec.fair.items():
        if not to_bool(formula(evaluator, {})):
            return f"fair: {description}"
    for formula, _ in spec.needs:
        if not to_bool(formula(evaluator, {})):
            return f"needs: {formula.text}"
    if spec.balance and to_bool(spec.balance(evaluator, {})) != expected_balance:
        return "balance"
    return None


def iter_rejection_reasons(variant: Variant) -> Iterator[str]:
    """Yield each defect: a trivial or ill-conditioned answer, a near tie or a trap collision."""
    for part in variant.parts:
        if reason := part.answer_type.find_rejection_reason(variant, part):
            yield reason
    yield from iter_repeated_options(variant)
    if any(
        _is_near_tie(selected, runner_up, variant.rules)
        for selected, runner_up in variant.exact_evaluator.decisions
    ):
        yield "a decision is a tie or nearly one"
    yield from iter_trap_collisions(variant)


def iter_repeated_options(variant: Variant) -> Iterator[str]:
    """Yield a message for each part whose `options` formula gives the same option twice."""
    for part in variant.parts:
        if part.options and not list_literal_options(variant.spec, part):
            lines = part.option_lines
            if len(set(lines)) < len(lines):
                yield f"({part.letter}) has identical options"


def _is_near_tie(first: object, second: object, rules: MarkingRules) -> bool:
    """Return whether rounding could reverse the comparison of `first` and `second`."""
    if isinstance(first, str):
        return first == second
    left, right = to_traced_number(first), to_traced_number(second)
    gap = abs(left.value - right.value)
    if gap > MAX_NEAR_TIE_RELATIVE_GAP * max(abs(left.value), abs(right.value)):
        return False
    if isinstance(left.value, int) and isinstance(right.value, int):
        return not gap
    significant_figures = rules.significant_figures
    return gap <= sum(
        estimate_rounding_error(number, significant_figures, rules.uses_tables)
        + compute_half_ulp(number.value, significant_figures)
        for number in (left, right)
    )


def iter_trap_collisions(variant: Variant) -> Iterator[str]:
    """Yield a message for each trap that no part distinguishes from the answer or another trap.

    One distinguishing part is enough, so a trap's answers are evaluated only as they are needed.
    """
    parts = [part for part in variant.parts if part.step_reference]
    evaluators = variant.trap_evaluators
    reached_parts = {
        trap_id: [part for part in parts if evaluator.is_affected(part.reference.step)]
        for trap_id, evaluator in evaluators.items()
    }

    @cache
    def get_outcome(trap_id: str, part: Part) -> Answer | None:
        return variant.evaluate_part(part, evaluators[trap_id])

    @cache
    def is_detected(trap_id: str, part: Part) -> bool:
        outcome = get_outcome(trap_id, part)
        return outcome is not None and part.answer_type.can_distinguish(
            variant, part, None, outcome
        )

    def is_distinguished(first_id: str, second_id: str) -> bool:
        first_parts, second_parts = reached_parts[first_id], reached_parts[second_id]
        # A part that only one of the traps reaches needs no comparison between them.
        for part in first_parts:
            if part not in second_parts and is_detected(first_id, part):
                return True
        for part in second_parts:
            if part not in first_parts and is_detected(second_id, part):
                return True
        for part in first_parts:
            if is_detected(first_id, part) or is_detected(second_id, part):
                first, second = get_outcome(first_id, part), get_outcome(second_id, part)
                if (
                    first is None
                    or second is None
                    or part.answer_type.can_distinguish(variant, part, first, second)
                ):
                    return True
        return False

    detected_ids = []
    for trap_id in evaluators:
        for part in reached_parts[trap_id]:
            if is_detected(trap_id, part):
                detected_ids.append(trap_id)
                break
            # The later parts would follow through from this accepted answer, for full marks.
            if _is_accepted_short_rounding(variant, part, get_outcome(trap_id, part)):
                yield f"trap {trap_id} cannot be told from the right answer"
                break
        else:
            yield f"trap {trap_id} {_describe_undetectable_trap(variant, trap_id, parts)}"
    for first_id, second_id in combinations(detected_ids, 2):
        if not is_distinguished(first_id, second_id):
            yield f"traps {first_id} and {second_id} cannot be told apart"


def _is_accepted_short_rounding(variant: Variant, part: Part, outcome: Answer | None) -> bool:
    """Return whether `outcome` is outside the tolerance, yet accepted: 0.140 is 0.14 for 0.1378."""
    if not part.is_numeric or not isinstance(outcome, float | int):
        return False
    accepted_range = variant.get_accepted_range(part)
    figures = accepted_range.significant_figures
    number = round_to_figures(outcome, figures)
    is_outside = abs(number - accepted_range.value) > accepted_range.tolerance
    return is_outside and accepted_range.accepts(number, figures)


def _describe_undetectable_trap(variant: Variant, trap_id: str, parts: list[Part]) -> str:
    evaluator = variant.trap_evaluators[trap_id]
    for part in parts:
        try:
            part.to_answer(evaluator.evaluate_reference(part.reference))
        except FormulaError as error:
            return f"gives no answer, since {error.problem.removesuffix('.')}"
        except KeyError:
            continue
    return "cannot be told from the right answer"
