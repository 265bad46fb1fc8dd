"""Colours, dashes, markers and fills that keep series distinguishable in greyscale."""

import math
from collections.abc import Sequence
from itertools import cycle

from msgspec import Struct

from drillbook.generator.content.figures.model import Point, Series
from drillbook.generator.content.figures.shapes import (
    BACKGROUND_COLOUR,
    FOREGROUND_COLOUR,
    Polyline,
)

# From Okabe and Ito's palette for colour-blind readers.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
# Consecutive fills differ strongly in lightness.
_BAR_FILLS = ("#5b9fd0", "#fbe0bd", "#17405c", BACKGROUND_COLOUR, "#b5542a", "#b9cfc0")
_SOLID: tuple[float, ...] = ()
_DASHES = ((5.0, 3.0), (1.2, 2.2), (7.0, 2.0, 1.2, 2.0), (11.0, 3.0), (5, 2, 1.2, 2, 1.2, 2))


def _build_polygon(corner_count: int, radius: float, rotation: float = 0.0) -> tuple[Point, ...]:
    angles = [2 * math.pi * (corner + rotation) / corner_count for corner in range(corner_count)]
    return tuple((radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles)


_CIRCLE, _SQUARE = _build_polygon(16, 2.7), _build_polygon(4, 3.6, 0.5)
_TRIANGLE, _DIAMOND = _build_polygon(3, 3.6), _build_polygon(4, 3.6)
# Pairs of an outline and whether it is filled.
_MARKERS = (
    (_CIRCLE, True), (_SQUARE, False), (_TRIANGLE, True), (_DIAMOND, False),
    (_SQUARE, True), (_CIRCLE, False), (_DIAMOND, True), (_TRIANGLE, False),
)  # fmt: skip


class SeriesStyle(Struct, frozen=True):
    """How one series is drawn. `dash` is None for no line, and `marker` is empty for no marker."""

    colour: str
    dash: tuple[float, ...] | None = None
    marker: tuple[Point, ...] = ()
    fill: str = ""

    def draw_line(self, points: Sequence[Point]) -> Polyline:
        return Polyline(tuple(points), self.colour, 1.3, self.dash or ())

    def draw_marker(self, x: float, y: float) -> Polyline:
        outline = tuple((x + dx, y + dy) for dx, dy in self.marker)
        return Polyline(outline, self.colour, 0.9, fill=self.fill)


def assign_series_styles(all_series: Sequence[Series]) -> list[SeriesStyle]:
    """Return a style for each of `all_series`. Lines with equal `style` and `label` share one."""
    colours, bar_fills = cycle(_COLOURS), cycle(_BAR_FILLS)
    markers, dashes = cycle(_MARKERS), cycle(_DASHES)
    line_styles: dict[tuple[str, str, bool], SeriesStyle] = {}
    styles = []
    for series in all_series:
        if series.style == "bars":
            series_style = SeriesStyle(FOREGROUND_COLOUR, fill=next(bar_fills))
        elif series.style in ("points", "marked-line"):
            colour, (outline, is_filled) = next(colours), next(markers)
            dash = _SOLID if series.style == "marked-line" else None
            series_style = SeriesStyle(
                colour, dash, outline, colour if is_filled else BACKGROUND_COLOUR
            )
        elif (key := (series.style, series.label, series.is_infinite)) in line_styles:
            series_style = line_styles[key]
        else:
            is_solid_used = any(style == "line" and label for style, label, _ in line_styles)
            is_dashed = series.style == "dashed" or (is_solid_used and series.label)
            is_reference_line = series.is_infinite or (
                series.style == "dashed" and not series.label
            )
            colour = FOREGROUND_COLOUR if is_reference_line else next(colours)
            series_style = line_styles[key] = SeriesStyle(
                colour, next(dashes) if is_dashed else _SOLID
            )
        styles.append(series_style)
    return styles
