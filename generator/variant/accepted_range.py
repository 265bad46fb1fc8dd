"""The numbers that are accepted for a numeric answer."""

import math

from msgspec import Struct

from drillbook.generator.formula.error_propagation import compute_half_ulp, round_to_figures

MIN_SIGNIFICANT_FIGURES = 2
# Lets an exact half, which floats represent inexactly, round either way.
EPSILON_FACTOR = 1 + 1e-9
# Double rounding, 0.73846 to 0.7385 to 0.739, adds half a unit of the next decimal place.
DOUBLE_ROUNDING_FACTOR = 1.1
# No rounding or truncation to two figures or more bridges a gap of this share of the larger value.
WIDE_RELATIVE_GAP = 0.2


class AcceptedRange(Struct, frozen=True):
    """A `value` and the `error_bound` that rounding intermediate results can cause.

    If `is_strict`, as for counts and fixed tolerances, nothing beyond `error_bound` is accepted.
    """

    value: float
    error_bound: float
    significant_figures: int
    is_strict: bool = False

    @property
    def tolerance(self) -> float:
        """The absolute error accepted in an answer written to `significant_figures`."""
        final_rounding_error = (
            0
            if self.is_strict
            else DOUBLE_ROUNDING_FACTOR * compute_half_ulp(self.value, self.significant_figures)
        )
        return self.error_bound + final_rounding_error

    def accepts(self, number: float, written_figures: int | None = None) -> bool:
        """Return whether `number` is right. `written_figures` is None for an exact expression."""
        error = abs(number - self.value)
        if self.is_strict or not self.value or not number:
            max_error = self.error_bound if self.is_strict else 0.0
            return error <= max_error * EPSILON_FACTOR + 1e-12 * abs(self.value)
        figures = self.significant_figures
        half_ulp = min(compute_half_ulp(self.value, figures), compute_half_ulp(number, figures))
        if error <= self.error_bound + half_ulp:
            return True
        max_gap = WIDE_RELATIVE_GAP * max(abs(number), abs(self.value))
        if error > self.error_bound + max_gap and figures >= MIN_SIGNIFICANT_FIGURES:
            return False
        written_figures = discount_trailing_zeros(number, written_figures)
        precision = min(
            max(written_figures or self.significant_figures, MIN_SIGNIFICANT_FIGURES),
            self.significant_figures,
        )
        half_ulp = min(compute_half_ulp(self.value, precision), compute_half_ulp(number, precision))
        if error <= (self.error_bound + DOUBLE_ROUNDING_FACTOR * half_ulp) * EPSILON_FACTOR:
            return True
        if written_figures is None or not self._is_truncation(number, written_figures):
            return False
        # Truncating to the required precision is accepted too, and 0.69 for 0.697 as 0.7 is.
        return written_figures >= self.significant_figures or (
            written_figures == MIN_SIGNIFICANT_FIGURES
            and self.accepts(round_to_figures(self.value, 1), 1)
        )

    def _is_truncation(self, number: float, figures: int) -> bool:
        max_error = 2 * compute_half_ulp(number, figures)
        is_smaller = bool(self.value) and 0 < number / self.value < 1
        return is_smaller and abs(number - self.value) * EPSILON_FACTOR < max_error

    def is_coarse(self, number: float, written_figures: int | None) -> bool:
        """Return whether `number` is `value` rounded, or truncated at two figures or more."""
        written_figures = discount_trailing_zeros(number, written_figures)
        if written_figures is None or not number or (self.is_strict and not self.error_bound):
            return False
        half_ulp = min(
            compute_half_ulp(self.value, written_figures), compute_half_ulp(number, written_figures)
        )
        return abs(number - self.value) <= half_ulp * EPSILON_FACTOR or (
            written_figures >= MIN_SIGNIFICANT_FIGURES
            and self._is_truncation(number, written_figures)
        )

    def is_distinct_from(self, other: AcceptedRange) -> bool:
        """Return whether no valid rounding of this value is also a rounding of `other`."""
        lower, upper = (self, other) if self.value <= other.value else (other, self)
        gap_start, gap_end = lower.value + lower.tolerance, upper.value - upper.tolerance
        if gap_start >= gap_end or math.isclose(gap_start, gap_end):
            return False
        if self.is_strict:
            return True
        # A half may round either way, so both 3 and 4 could be 3.5 written coarsely.
        short_value = round_to_figures(other.value, MIN_SIGNIFICANT_FIGURES)
        if short_value == round_to_figures(short_value, 1) and self.is_coarse(short_value, 1):
            return False
        is_wide = gap_end - gap_start > WIDE_RELATIVE_GAP * max(-lower.value, upper.value)
        if is_wide and self.significant_figures >= MIN_SIGNIFICANT_FIGURES:
            return True
        is_distinct = round_to_figures(gap_start, MIN_SIGNIFICANT_FIGURES) < round_to_figures(
            gap_end, MIN_SIGNIFICANT_FIGURES
        )
        # A trap's 0.660 is 0.66, which is also 2/3 truncated.
        written_value = round_to_figures(other.value, self.significant_figures)
        return is_distinct and not (
            self.is_coarse(written_value, self.significant_figures)
            or self.accepts(written_value, self.significant_figures)
        )


def discount_trailing_zeros(number: float, written_figures: int | None) -> int | None:
    """Return `written_figures` without the trailing zeros of `number`, which spreadsheets strip."""
    if written_figures is None:
        return None
    digits = f"{abs(number):.14e}".partition("e")[0].replace(".", "").rstrip("0")
    return min(written_figures, len(digits) or 1)
