"""Comparison of vectors and matrices up to a sign or a scale factor."""

import math
from collections.abc import Sequence
from dataclasses import replace

from drillbook.generator.formula.error_propagation import compute_half_ulp
from drillbook.generator.variant.accepted_range import (
    DOUBLE_ROUNDING_FACTOR,
    EPSILON_FACTOR,
    MIN_SIGNIFICANT_FIGURES,
    AcceptedRange,
)
lazy from drillbook.generator.variant.answer_types.number_list import ArrayAnswer

# Truncating an entry loses up to a whole unit in its last place.
TRUNCATION_FACTOR = 2


def is_proportional(
    answer: ArrayAnswer, ranges: Sequence[AcceptedRange], *, allow_coarse: bool
) -> bool:
    """Return whether one non-zero factor maps every entry of `answer` into its range in `ranges`.

    Each entry confines the factor to an interval, given the rounding of the typed entry.
    """
    numbers = answer.numbers
    if len(numbers) != len(ranges):
        return False
    if not any(numbers) or not any(entry_range.value for entry_range in ranges):
        return not any(numbers) and not any(entry_range.value for entry_range in ranges)
    for sign in (1, -1):
        low, high = 0.0, math.inf
        for index, (number, entry_range) in enumerate(zip(numbers, ranges, strict=True)):
            value, error = (
                entry_range.value * sign * math.copysign(1, number),
                entry_range.error_bound,
            )
            if not number:
                high = 0.0 if value else high
                continue
            margin = _estimate_typing_error(
                number, answer.get_figures(index), entry_range.significant_figures, allow_coarse
            )
            low = max(low, (value - error) / (abs(number) + margin))
            high = min(high, (value + error) / (abs(number) - margin))
        if 0 < high * EPSILON_FACTOR >= low:
            return True
    return False


def _estimate_typing_error(
    number: float, written_figures: int | None, required_figures: int, allow_coarse: bool
) -> float:
    """Return how far `number` may be from the value that the student rounded to it."""
    # A whole number, like the 1 of (1, 1.62), is chosen and not rounded.
    if written_figures is None or number == int(number):
        return DOUBLE_ROUNDING_FACTOR * compute_half_ulp(number, required_figures)
    if written_figures >= required_figures:
        return TRUNCATION_FACTOR * compute_half_ulp(number, required_figures)
    if written_figures < MIN_SIGNIFICANT_FIGURES and not allow_coarse:
        written_figures = MIN_SIGNIFICANT_FIGURES
    return DOUBLE_ROUNDING_FACTOR * compute_half_ulp(number, written_figures)


def list_equivalents(answer: ArrayAnswer, target: ArrayAnswer, up_to: str) -> list[ArrayAnswer]:
    """Return the multiples of `answer` that `up_to` allows and that can be nearest to `target`."""
    factors: list[float] = [1, -1] if up_to else [1]
    if up_to == "scale" and (norm := math.hypot(*answer.numbers)):
        factors = [sign * math.hypot(*target.numbers) / norm for sign in factors]
    return [
        replace(answer, entries=tuple(_scale_entry(x, factor) for x in answer.numbers))
        for factor in factors
    ]


def _scale_entry(entry: float, factor: float) -> float:
    # Rounding removes the floating-point error that would separate equal exact entries.
    return entry * factor if abs(factor) == 1 else float(f"{entry * factor:.12g}")
