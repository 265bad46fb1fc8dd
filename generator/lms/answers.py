"""A part's right and wrong answers, in the forms that a quiz engine can compare."""

import math
from collections.abc import Container, Iterator, Set
from functools import lru_cache
from itertools import combinations
from typing import Literal, assert_never

from msgspec import Struct

from drillbook.common.errors import FormulaError
from drillbook.generator.content.blocks import InlineContent, has_code_or_picture
from drillbook.generator.formula.error_propagation import (
    compute_half_ulp,
    fits_in_figures,
    round_to_figures,
)
from drillbook.generator.presentation.question import DONT_KNOW, get_dont_know_letter
from drillbook.generator.spec.model import Trap
from drillbook.generator.variant.accepted_range import MIN_SIGNIFICANT_FIGURES, AcceptedRange
from drillbook.generator.variant.answer_types.number import TRAP_ERROR_FACTOR
from drillbook.generator.variant.answer_types.protocol import Answer
from drillbook.generator.variant.credit import compute_partial_credit
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

NONE_OF_THESE = "None of these"
# The options for a set differ in this many independent ways, so a guess is right once in 16.
SET_GROUP_COUNT = 4
SEPARATORS = (", ", ",", " ", "; ", ";", " > ", ">")


class ToleranceBand(Struct, frozen=True):
    """The numbers within `tolerance` of `value`, ends included."""

    value: float
    tolerance: float = 0.0

    @property
    def low(self) -> float:
        return self.value - self.tolerance

    @property
    def high(self) -> float:
        return self.value + self.tolerance

    def contains(self, number: float) -> bool:
        return abs(number - self.value) <= self.tolerance


class QuizOption(Struct, frozen=True):
    """`credit` is the fraction of the marks earned, and `traps` the mistakes that lead here."""

    line: InlineContent
    credit: float
    traps: tuple[Trap, ...] = ()


def get_field_type(part: Part) -> Literal["numerical", "choice", "short_text", "essay"]:
    """Return the type of quiz field in which `part` is answered."""
    match part.input_form:
        case "number":
            return "numerical"
        case "single_choice" | "multiple_choice" | "grid" | "list" | "formula":
            return "choice"
        case "ordering":
            return "short_text"
        case "prose":
            return "essay"
        case _:
            assert_never(part.input_form)


def list_right_bands(accepted_range: AcceptedRange) -> list[ToleranceBand]:
    """Return the band of `accepted_range`, then each accepted shorter rounding outside it."""
    if accepted_range.is_strict or not accepted_range.value:
        return [
            ToleranceBand(
                accepted_range.value, accepted_range.error_bound * accepted_range.is_strict
            )
        ]
    band = ToleranceBand(accepted_range.value, accepted_range.tolerance)
    bands = [band]
    for significant_figures in range(
        MIN_SIGNIFICANT_FIGURES, accepted_range.significant_figures + 1
    ):
        for number in _iter_outer_roundings(band, significant_figures):
            if accepted_range.accepts(number, significant_figures) and not any(
                existing.contains(number) for existing in bands
            ):
                bands.append(ToleranceBand(number))
    return bands


@lru_cache(maxsize=4096)
def find_coarse_values(accepted_range: AcceptedRange) -> Set[float]:
    """Return the roundings of the right value that have too few figures to be accepted."""
    return {
        number
        for significant_figures in range(1, accepted_range.significant_figures)
        for number in _iter_outer_roundings(
            ToleranceBand(accepted_range.value), significant_figures
        )
        if accepted_range.is_coarse(number, significant_figures)
        and not accepted_range.accepts(number, significant_figures)
    }


def _iter_outer_roundings(band: ToleranceBand, significant_figures: int) -> Iterator[float]:
    """Yield the nearest number with `significant_figures` at or beyond each bound of `band`."""
    for bound, round_outwards in ((band.low, math.floor), (band.high, math.ceil)):
        unit = 2 * compute_half_ulp(bound, significant_figures)
        yield (
            round_to_figures(round_outwards(bound / unit) * unit, significant_figures)
            if bound
            else 0.0
        )


def accepts_trap_value(variant: Variant) -> bool:
    """Return whether a quiz would accept a trap's value, as it cannot tell 0.60 from 0.600."""
    significant_figures = variant.rules.significant_figures
    rounded_trap_values = (
        (accepted_range, round_to_figures(value, significant_figures))
        for part in variant.parts
        if part.input_form == "number"
        for accepted_range in variant.list_accepted_ranges(part)
        for _, value in list_trap_values(variant, part)
    )
    return any(
        accepted_range.accepts(
            number,
            MIN_SIGNIFICANT_FIGURES
            if fits_in_figures(number, MIN_SIGNIFICANT_FIGURES)
            else significant_figures,
        )
        for accepted_range, number in rounded_trap_values
    )


def list_trap_values(variant: Variant, part: Part) -> list[tuple[Trap, float]]:
    return [
        (variant.get_trap(part, trap_id), value)
        for trap_id, value in variant.get_trap_answers(part).items()
        if isinstance(value, int | float) and math.isfinite(value)
    ]


def list_trap_bands(variant: Variant, part: Part) -> list[tuple[ToleranceBand, tuple[Trap, ...]]]:
    """Return disjoint bands in ascending order, each with the traps whose values it covers."""
    bands = [
        (_build_trap_band(variant, part, trap, value), trap)
        for trap, value in list_trap_values(variant, part)
    ]
    merged: list[tuple[ToleranceBand, tuple[Trap, ...]]] = []
    for band, trap in sorted(bands, key=lambda pair: pair[0].low):
        if not merged or band.low > merged[-1][0].high:
            merged.append((band, (trap,)))
            continue
        last_band, traps = merged.pop()
        if band.high > last_band.high:
            last_band = ToleranceBand(
                (last_band.low + band.high) / 2, (band.high - last_band.low) / 2
            )
        merged.append((last_band, (*traps, trap)))
    return merged


def _build_trap_band(variant: Variant, part: Part, trap: Trap, value: float) -> ToleranceBand:
    """Return the band around `value`: computed if `trap` earns credit, otherwise estimated."""
    if trap.credit:
        try:
            return list_right_bands(
                variant.get_accepted_range(
                    part, variant.exact_evaluator.copy_with_overrides([trap])
                )
            )[0]
        except FormulaError, KeyError:
            pass
    right_range = variant.get_accepted_range(part)
    if right_range.is_strict and (right_range.error_bound or value == int(value)):
        return ToleranceBand(value, right_range.error_bound)
    error_bound = (
        TRAP_ERROR_FACTOR * right_range.error_bound * abs(value / right_range.value)
        if right_range.value
        else 0.0
    )
    return ToleranceBand(
        value, AcceptedRange(value, error_bound, right_range.significant_figures).tolerance
    )


def compute_trap_credit(traps: tuple[Trap, ...]) -> float:
    return min((trap.credit for trap in traps), default=0.0)


def list_quiz_options(variant: Variant, part: Part) -> list[QuizOption]:
    """Return the single-choice options for a label, a set or a multiple-choice number."""
    if part.input_form == "multiple_choice":
        return _list_set_options(variant, part)
    option_lines = dict(zip(part.choices, part.option_lines, strict=False))
    right_names = (
        variant.list_right_letters(part) if part.is_numeric else variant.list_right_answers(part)
    )
    penalty = variant.rules.penalty if option_lines else 0
    if any(map(has_code_or_picture, option_lines.values())):
        option_lines = {}  # `build_instruction` lists them in the question.
    options = []
    for name in part.choices:
        line: InlineContent = (f"{name}: ", *option_lines[name]) if option_lines else (name,)
        traps = () if name in right_names else _find_traps(variant, part, name, {name})
        options.append(
            QuizOption(
                line, 1 if name in right_names else compute_trap_credit(traps) or -penalty, traps
            )
        )
    if len(options) < 2:  # Moodle refuses a list of one.
        options.append(QuizOption((NONE_OF_THESE,), 0))
    if get_dont_know_letter(variant, part):
        options.append(QuizOption((DONT_KNOW,), 0))
    return options


def _list_set_options(variant: Variant, part: Part) -> list[QuizOption]:
    """Return whole sets as options, because both systems give checkboxes partial credit.

    The names are split into groups, and every combination of groups is toggled. Starting from any
    of the results gives the same list, so the right one cannot be inferred.
    """
    names, right_set = list(part.choices), variant.answer(part)
    assert isinstance(right_set, frozenset)
    groups = [names[offset::SET_GROUP_COUNT] for offset in range(SET_GROUP_COUNT)]
    subsets = {
        right_set.symmetric_difference(name for group in toggled for name in group)
        for count in range(SET_GROUP_COUNT + 1)
        for toggled in combinations(groups, count)
    }
    accepted = variant.list_right_answers(part)
    other_answers = (*accepted, *variant.get_trap_answers(part).values())
    subsets.update(subset for subset in other_answers if isinstance(subset, frozenset))
    options = []
    for subset in sorted(
        subsets, key=lambda subset: (len(subset), sorted(map(names.index, subset)))
    ):
        traps = () if subset in accepted else _find_traps(variant, part, subset, subset - right_set)
        line = ", ".join(name for name in names if name in subset) or NONE_OF_THESE
        credit = compute_partial_credit(variant, part, subset, (trap.id for trap in traps))
        options.append(QuizOption((line,), 1 if subset in accepted else credit, traps))
    return options


def _find_traps(
    variant: Variant, part: Part, chosen: Answer, wrong_names: Container[str]
) -> tuple[Trap, ...]:
    """Return the traps that `mistakes` gives for `wrong_names`, and those that yield `chosen`."""
    trap_ids = [
        trap_id for name, trap_id in variant.get_choice_traps(part).items() if name in wrong_names
    ]
    for trap_id, answer in variant.get_trap_answers(part).items():
        option = (
            variant.find_option_letter(part, answer) if isinstance(answer, int | float) else answer
        )
        trap_ids += [trap_id] * (option == chosen)
    return tuple(variant.get_trap(part, trap_id) for trap_id in dict.fromkeys(trap_ids))


def list_uniform_spellings(order: Answer) -> list[str]:
    """Return `order` joined by each of `SEPARATORS`. The first is the form that is asked for."""
    assert isinstance(order, tuple)
    empty_separator = ("",) if all(len(name) == 1 for name in order) else ()
    spellings = (separator.join(order) or "none" for separator in (*SEPARATORS, *empty_separator))
    return list(dict.fromkeys(spellings))


def find_wrong_orders(variant: Variant, part: Part) -> dict[Answer, tuple[Trap, ...]]:
    orders = variant.get_trap_answers(part).values()
    return {order: _find_traps(variant, part, order, ()) for order in orders}
