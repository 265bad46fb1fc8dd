"""Variable domains, and seeded sample points in them."""

import math
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, assert_never

from drillbook.common.errors import SpecError
from drillbook.generator.symbolic.matrices import Matrix, Value

MAX_DIMENSION = 8
type Point = dict[str, Value]
type Spread = Literal["narrow", "wide", "extreme", "lattice"]
_MAGNITUDES = {"wide": (0.01, 1000.0), "extreme": (1e-30, 1e30)}
_INTEGER_BOUNDS = {"wide": (-40, 40), "extreme": (-(10**9), 10**9)}


@dataclass(frozen=True, slots=True)
class Domain:
    """The values of a variable. `shape` is (rows, columns) for an array; vectors are columns."""

    kind: Literal["real", "positive", "interval", "integer"] = "real"
    bounds: tuple[float, float] | None = None
    shape: tuple[int, int] | None = None


_NAMED_DOMAINS = {
    "real": Domain(),
    "positive": Domain("positive"),
    "probability": Domain("interval", (0, 1)),
    "binary": Domain("integer", (0, 1)),
    "integer": Domain("integer"),
}
_RANGE = re.compile(r"(-?[0-9]{1,9}(?:\.[0-9]+)?)\.\.(-?[0-9]{1,9}(?:\.[0-9]+)?)")
_ARRAY = re.compile(r"vector\(([0-9]{1,9})\)|matrix\(([0-9]{1,9}),([0-9]{1,9})\)")


def parse_domain(text: str) -> Domain:
    """Parse a domain such as `real`, `1..5` or `matrix(5, 3)`, or raise `SpecError`.

    A range holds integers, unless a bound has a decimal point.
    """
    compact = "".join(text.split())
    if compact in _NAMED_DOMAINS:
        return _NAMED_DOMAINS[compact]
    if bounds := _RANGE.fullmatch(compact):
        low, high = float(bounds[1]), float(bounds[2])
        if low >= high:
            raise SpecError(f"The lower bound of domain '{text}' must be below its upper bound.")
        return Domain("interval" if "." in bounds[1] + bounds[2] else "integer", (low, high))
    if array := _ARRAY.fullmatch(compact):
        shape = int(array[1] or array[2]), int(array[3] or 1)
        if min(shape) < 1 or not 2 <= max(shape) <= MAX_DIMENSION:
            raise SpecError(
                f"Domain '{text}' must have at least 2 entries, "
                f"and dimensions from 1 to {MAX_DIMENSION}."
            )
        return Domain(shape=shape)
    raise SpecError(
        f"Unknown domain '{text}'.",
        remedy=f"Use {', '.join(_NAMED_DOMAINS)}, a range such as 1..5, vector(3) or matrix(5, 3).",
    )


def sample_points(
    variables: Mapping[str, Domain], count: int, seed: str, *, spread: Spread = "narrow"
) -> Sequence[Point]:
    """Return a Latin hypercube sample, so each variable takes both signs and several magnitudes.

    Unbounded magnitudes reach 6 if `spread` is "narrow", 1,000 if "wide" and 1e30 if "extreme". A
    "lattice" has only multiples of 1/2 in such domains. Each variable has its own random stream.
    The points are cached, so they must not be modified.
    """
    return _draw_points(tuple(variables.items()), count, seed, spread)


@lru_cache(maxsize=256)
def _draw_points(
    variables: tuple[tuple[str, Domain], ...], count: int, seed: str, spread: Spread
) -> Sequence[Point]:
    points: list[Point] = [{} for _ in range(count)]
    for name, domain in variables:
        generator = random.Random(f"{seed}/{name}")
        for point, stratum in zip(points, generator.sample(range(count), count), strict=True):
            if domain.shape:
                point[name] = _sample_array(domain.shape, generator, spread != "narrow")
            else:
                point[name] = _compute_quantile(
                    domain, (stratum + generator.uniform(0.05, 0.95)) / count, spread
                )
    return points


def _sample_array(shape: tuple[int, int], generator: random.Random, wide: bool) -> Matrix:
    limit = 10 ** generator.uniform(-1, 1) if wide else 1.5
    rows, columns = map(range, shape)
    return Matrix([[generator.uniform(-limit, limit) for _ in columns] for _ in rows])


def _compute_quantile(domain: Domain, fraction: float, spread: Spread) -> float:
    if spread == "lattice" and domain.kind in ("real", "positive"):
        return math.ceil(2 * (3 * fraction if domain.kind == "positive" else 7 * fraction - 4)) / 2
    smallest, largest = _MAGNITUDES.get(spread, (0.2, 6.0))
    match domain.kind:
        case "real":
            signed = 2 * fraction - 1
            return math.copysign(smallest * (largest / smallest) ** abs(signed), signed)
        case "positive":
            return float(smallest * (largest / smallest) ** fraction)
        case "interval":
            low, high = domain.bounds or (0, 1)
            if spread == "extreme":
                margin = 1e-12 ** abs(2 * fraction - 1) / 2
                fraction = margin if fraction < 0.5 else 1 - margin
            return low + (high - low) * fraction
        case "integer":
            low, high = domain.bounds or _INTEGER_BOUNDS.get(spread, (-7, 8))
            return float(math.floor(low + (high - low + 1) * fraction))
        case _:
            assert_never(domain.kind)
