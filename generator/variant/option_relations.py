"""Relations between two numeric options that a student can see without reading the question."""

import math
from collections.abc import Callable, Mapping

# Covers the rounding of both options to three significant figures.
RELATIVE_TOLERANCE = 0.006

# Each function returns two numbers that are equal if the relation holds.
RELATIONS: Mapping[str, Callable[[float, float], tuple[float, float]]] = {
    "sum to 1": lambda first, second: (first + second, 1),
    "are reciprocals": lambda first, second: (first * second, 1),
    "differ by a factor of 2": lambda first, second: (2 * first, second),
    "differ by a factor of 10": lambda first, second: (10 * first, second),
    "differ in sign": lambda first, second: (-first, second),
    "are a number and its square": lambda first, second: (first * first, second),
    "differ by 1": lambda first, second: (second - first, 1),
}


def has_relation(relation: str, first: float, second: float) -> bool:
    """Return whether the `relation` named in `RELATIONS` holds, in either order."""
    compute_sides = RELATIONS[relation]
    return math.isclose(*compute_sides(first, second), rel_tol=RELATIVE_TOLERANCE) or math.isclose(
        *compute_sides(second, first), rel_tol=RELATIVE_TOLERANCE
    )
