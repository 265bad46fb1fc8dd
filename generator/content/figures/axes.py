"""Axis ranges and ticks, clipping, and the mapping from data to page coordinates."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from drillbook.generator.content.figures.model import Point

MAX_STEP_COUNT = 8
_EPSILON = 1e-9


class Axis(Struct, frozen=True):
    """A range of data values. Each tick is a value and its label."""

    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]

    @property
    def span(self) -> float:
        return self.high - self.low

    def clamp(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def contains(self, value: float) -> bool:
        return -_EPSILON <= (value - self.low) / self.span <= 1 + _EPSILON


class PlotArea(Struct, frozen=True):
    """The rectangle that two axes span, in page coordinates."""

    x: Axis
    y: Axis
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def to_page(self, point: Point) -> Point:
        """Return the page coordinates of the data point `point`."""
        return self.to_page_points([point])[0]

    def to_page_points(self, points: Sequence[Point]) -> list[Point]:
        """Return the page coordinates of each of the data points `points`."""
        left, bottom, width, height = self.left, self.bottom, self.width, self.height
        x_low, x_span, y_low, y_span = self.x.low, self.x.span, self.y.low, self.y.span
        return [
            (left + (x - x_low) / x_span * width, bottom - (y - y_low) / y_span * height)
            for x, y in points
        ]

    def contains(self, point: Point) -> bool:
        return self.x.contains(point[0]) and self.y.contains(point[1])

    def clamp(self, point: Point) -> Point:
        return self.x.clamp(point[0]), self.y.clamp(point[1])

    def clip(self, points: Sequence[Point], is_infinite: bool = False) -> Iterator[list[Point]]:
        """Yield each contiguous section of the line through `points` that lies within the axes."""
        if not is_infinite and len(points) > 1:
            xs, ys = zip(*points, strict=True)
            if self.contains((min(xs), min(ys))) and self.contains((max(xs), max(ys))):
                yield list(points)
                return
        section: list[Point] = []
        for start, end in pairwise(points):
            segment = self._clip_segment(start, end, is_infinite)
            if section and (segment is None or segment[0] != section[-1]):
                yield section
                section = []
            if segment:
                section += segment[1:] if section else segment
        if section:
            yield section

    def _clip_segment(self, start: Point, end: Point, is_infinite: bool) -> list[Point] | None:
        """Return the segment's ends after Liang-Barsky clipping, or None if it is outside."""
        if not is_infinite and self.contains(start) and self.contains(end):
            return [start, end]
        t_min, t_max = (-math.inf, math.inf) if is_infinite and start != end else (0.0, 1.0)
        for axis, first, last in zip((self.x, self.y), start, end, strict=True):
            if first != last:
                crossings = [(edge - first) / (last - first) for edge in (axis.low, axis.high)]
                t_min, t_max = max(t_min, min(crossings)), min(t_max, max(crossings))
            elif not axis.contains(first):
                return None
        if t_min >= t_max:
            return None
        return [
            self.clamp((start[0] * (1 - t) + end[0] * t, start[1] * (1 - t) + end[1] * t))
            for t in (t_min, t_max)
        ]


def build_numeric_axis(
    values: Sequence[float], fixed_range: Point | None, margin: float = 0.0, is_count: bool = False
) -> Axis:
    """Return an axis with round-numbered ticks over `fixed_range`, or else over `values`.

    A fitted range is padded by the fraction `margin` and extended to the next tick. With
    `is_count`, integer values get only integer ticks.
    """
    low, high = fixed_range or (min(values, default=0.0), max(values, default=1.0))
    if math.isclose(low, high, abs_tol=1e-300):
        padding = abs(low) / 2 or 1.0
        low, high = (0.0, 1.0) if is_count and low == 0 else (low - padding, high + padding)
    step = _round_step((high - low) / MAX_STEP_COUNT)
    if (is_count or high - low > 2) and all(value == int(value) for value in values):
        step = max(step, 1.0)
    if fixed_range is None:
        padding = margin * (high - low)
        low = math.floor((low - padding) / step + _EPSILON) * step
        high = math.ceil((high + padding) / step - _EPSILON) * step
    first, last = math.ceil(low / step - _EPSILON), math.floor(high / step + _EPSILON)
    ticks = tuple(
        (index * step, _format_tick(index * step, step)) for index in range(first, last + 1)
    )
    return Axis(low, high, ticks)


def _round_step(min_step: float) -> float:
    """Return the smallest of 1, 2 or 5 times a power of ten that is at least `min_step`."""
    power = 10.0 ** math.floor(math.log10(min_step))
    return next(
        power * multiplier
        for multiplier in (1, 2, 5, 10)
        if power * multiplier >= min_step * (1 - _EPSILON)
    )


def _format_tick(value: float, step: float) -> str:
    decimals = max(0, -math.floor(math.log10(step) + _EPSILON))
    text = f"{value:.{decimals}f}" if 1e-5 < step < 1e6 else f"{value:.10g}"
    return text.replace("-", "−") if value else "0"
