"""Rejection sampling of a fair variant from a seed."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from drillbook.common.errors import FormulaError, SpecError
from drillbook.generator.formula.context import MAX_EVALUATION_COST
from drillbook.generator.formula.interpolation import interpolate_plain_text
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import strip_trace, to_bool
from drillbook.generator.spec.marking_rules import MarkingRules
from drillbook.generator.spec.model import PLAIN_STORY, Spec
from drillbook.generator.variant.evaluator import Evaluator
from drillbook.generator.variant.fairness import (
    find_unmet_condition,
    iter_rejection_reasons,
    iter_repeated_options,
    iter_trap_collisions,
)
from drillbook.generator.variant.hand_arithmetic import (
    ARITHMETIC_SETTING,
    BY_HAND,
    find_calculator_need,
)
from drillbook.generator.variant.variant import Variant

MAX_DRAW_COUNT = 3000
MAX_PINNED_DRAW_COUNT = 100
# After this many fair draws that need a calculator, the first of them is used.
MAX_CALCULATOR_DRAW_COUNT = 150
# Each draw re-solves a pinned table, and redrawing rarely makes a large one fair.
MAX_SOLVED_CELL_COUNT = 10_000


@dataclass(frozen=True, slots=True)
class DrawResult:
    """A variant, the number of rejected draws by reason, and warnings about pinned values."""

    variant: Variant
    rejection_counts: Mapping[str, int]
    warnings: tuple[str, ...] = ()


def draw_variant(
    spec: Spec, seed: str, pins: Mapping[str, Any] | None = None, rules: MarkingRules | None = None
) -> DrawResult:
    """Return a fair variant of `spec`. The same arguments give the same result in any process.

    Values in `pins` are never rejected: the remaining draws are made as fair as they allow. With
    tables in `rules`, a spec that has numbers for work by hand draws those. Raises `SpecError` if
    no draw is fair.
    """
    pins, rules, random = pins or {}, rules or MarkingRules(), Random(seed)
    fixed_parameters = {name: choices[0] for name, choices in spec.settings.items()}
    if spec.stories:
        fixed_parameters["story"] = _choose_story(spec, pins, random)
    if rules.uses_tables and BY_HAND in spec.settings.get(ARITHMETIC_SETTING, ()):
        fixed_parameters[ARITHMETIC_SETTING] = BY_HAND
    fixed_parameters |= pins
    is_by_hand = fixed_parameters.get(ARITHMETIC_SETTING) == BY_HAND
    pinned_names = pins.keys() & spec.draw.keys()
    expected_balance = random.random() < 0.5
    rejection_counts: Counter[str] = Counter()
    if pinned_names == spec.draw.keys():
        return _select_pinned_variant([Variant(spec, fixed_parameters, rules)], rejection_counts)
    candidates: list[Variant] = []
    calculator_variants: list[Variant] = []
    last_error, error_count, total_cost, solved_count = None, 0, 0, 0
    cell_count = sum(len(pin) * len(pin.columns) for pin in pins.values() if isinstance(pin, Table))
    for _ in range(_get_attempt_limit(spec, pins)):
        parameters = dict(fixed_parameters)
        variant, evaluator = (
            Variant(spec, parameters, rules),
            Evaluator(spec, parameters, exact=False, random=random),
        )
        try:
            for name, formula in spec.draw.items():
                if name not in pins:
                    parameters[name] = strip_trace(formula(evaluator, {}))
            if pinned_names:
                candidates.append(variant)
            rejection_reason = find_unmet_condition(variant, expected_balance)
            if rejection_reason is None:
                if pinned_names:
                    candidates.insert(0, variant)
                rejection_reason = next(iter_rejection_reasons(variant), None)
                solved_count += 1
            if is_by_hand and rejection_reason is None:
                rejection_reason = find_calculator_need(variant)
                calculator_variants.append(variant)
        except FormulaError as error:
            rejection_reason, last_error, error_count = str(error), error, error_count + 1
        if rejection_reason is None:
            return DrawResult(variant, rejection_counts)
        rejection_counts[rejection_reason] += 1
        total_cost += (
            evaluator.total_cost
            + variant.float_evaluator.total_cost
            + variant.exact_evaluator.total_cost
        )
        if total_cost > 2 * MAX_EVALUATION_COST or (
            solved_count > 2 and solved_count * cell_count > MAX_SOLVED_CELL_COUNT
        ):
            break
        if len(calculator_variants) == MAX_CALCULATOR_DRAW_COUNT:
            break
    if calculator_variants:
        return DrawResult(calculator_variants[0], rejection_counts)
    if candidates:
        return _select_pinned_variant(candidates, rejection_counts)
    if last_error and (pinned_names or error_count > rejection_counts.total() / 10):
        raise (_find_unmet_need(variant) if pinned_names else None) or last_error
    reasons = "; ".join(f"{reason} ({count})" for reason, count in rejection_counts.most_common(3))
    raise SpecError(
        f"None of {rejection_counts.total():,} draws of {spec.id} was fair. "
        f"Rejected by: {reasons}.",
        spec.location,
        "`balance` must be a condition that holds only sometimes, such as `a > b`."
        if rejection_counts.most_common(1)[0][0] == "balance"
        else "Widen the ranges, relax that condition, or give the trap a `when`.",
    )


def _find_unmet_need(partial_variant: Variant) -> FormulaError | None:
    """Return the error of the first `needs` entry that fails, skipping any that cannot be run."""
    spec, evaluator = partial_variant.spec, partial_variant.exact_evaluator
    for condition, message in spec.needs:
        with suppress(SpecError):
            if not to_bool(condition(evaluator, {})):
                return FormulaError(
                    f"{spec.id}: {interpolate_plain_text(message.interpolate(evaluator, {}))}"
                )
    return None


def _get_attempt_limit(spec: Spec, pins: Mapping[str, Any]) -> int:
    free_names = spec.draw.keys() - pins.keys()
    if len(free_names) == len(spec.draw):
        return MAX_DRAW_COUNT
    # Redrawing cannot help if no step depends on the unpinned draws.
    return MAX_PINNED_DRAW_COUNT if spec.find_dependents(free_names) - free_names else 1


def _choose_story(spec: Spec, pins: Mapping[str, Any], random: Random) -> str:
    """Return a random story's name, or the plain story if `data` is pinned."""
    story_names = [name for name in spec.stories if name != PLAIN_STORY]
    if PLAIN_STORY in spec.stories and ("data" in pins or not story_names):
        return PLAIN_STORY
    return random.choice(story_names)


def _select_pinned_variant(
    candidates: list[Variant], rejection_counts: Mapping[str, int]
) -> DrawResult:
    """Return the first of `candidates` that can be solved, or raise the first one's error."""
    errors = []
    for variant in candidates:
        try:
            # Copy to drop cached evaluators, so that the working equals that of a stored variant.
            return DrawResult(replace(variant), rejection_counts, _collect_warnings(variant))
        except FormulaError as error:
            errors.append(error)
    raise errors[0]


def _collect_warnings(variant: Variant) -> tuple[str, ...]:
    """Return the ties and trap collisions of a pinned `variant`. Raises if it is unsolvable."""
    for condition, message in variant.spec.needs:
        if not to_bool(condition(variant.exact_evaluator, {})):
            text = interpolate_plain_text(message.interpolate(variant.exact_evaluator, {}))
            raise FormulaError(f"{variant.spec.id}: {text}")
    for part in variant.parts:
        if part.is_numeric:
            variant.get_accepted_range(part)
    if reason := next(iter_repeated_options(variant), None):
        raise FormulaError(
            f"{variant.spec.id}: {reason}.", variant.spec.location, "Make each option different."
        )
    ties = [
        f"({part.letter}) is a tie, so any of {', '.join(map(str, accepted))} is right"
        for part in variant.parts
        if part.kind == "label" and len(accepted := variant.list_right_answers(part)) > 1
    ]
    return (*ties, *iter_trap_collisions(variant))
