"""The ways in which students write a known value, for the acceptance rule's tests of a fail."""

import math
from collections.abc import Iterable
from fractions import Fraction

from drillbook.generator.formula.number_format import format_decimal
from drillbook.grader.scans.model_inputs import ALPHABET

_FIGURE_COUNTS = (2, 3, 4, 5)
_MAX_DENOMINATOR = 10_000


def list_spellings(values: Iterable[object]) -> set[str]:
    """Return the decimal, percentage and fraction forms of the finite numbers among `values`."""
    spellings = set()
    for value in values:
        if not isinstance(value, int | float) or not math.isfinite(value):
            continue
        for figure_count in _FIGURE_COUNTS:
            spellings.add(format_decimal(value, figure_count))
            spellings.add(format_decimal(value, figure_count, pad=True))
            if 0 < value < 1:
                spellings.add(f"{format_decimal(100 * value, figure_count)}%")
        fraction = Fraction(value).limit_denominator(_MAX_DENOMINATOR)
        if math.isclose(fraction, value, rel_tol=1e-12):
            spellings.add(str(fraction))
    return {text for text in spellings if set(text) <= set(ALPHABET)}
