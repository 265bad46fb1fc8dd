"""Plot layout: axes, grid, series and legend as polylines and labels."""

import math
import textwrap
from collections.abc import Iterator
from copy import replace
from itertools import pairwise

from drillbook.generator.content.figures.axes import Axis, PlotArea, build_numeric_axis
from drillbook.generator.content.figures.label_placement import place_point_labels
from drillbook.generator.content.figures.model import Plot, Point, Series
from drillbook.generator.content.figures.shapes import (
    LINE_HEIGHT,
    FigureLayout,
    Polyline,
    TextLabel,
    build_rectangle,
    estimate_text_width,
)
from drillbook.generator.content.figures.styles import SeriesStyle, assign_series_styles

WIDTH, HEIGHT = 280.0, 160.0
# The height of a plot with equal scales on both axes, and the width limit for many categories.
SQUARE_SIZE, MAX_WIDTH = 180.0, 400.0
_GRID_COLOUR = "#dddddd"
_TICK_LENGTH = 3.0
_SWATCH_WIDTH = 22.0
_MAX_CATEGORY_LENGTH = 40


def lay_out_plot(plot: Plot) -> FigureLayout:
    """Return the polylines and labels of `plot` in page coordinates."""
    categories = _index_categories(plot)
    plot = replace(
        plot, series=tuple(_align_to_categories(series, categories) for series in plot.series)
    )
    styled_series = list(zip(plot.series, assign_series_styles(plot.series), strict=True))
    area = _build_plot_area(plot, categories)
    legend_paths, legend_labels = _draw_legend(styled_series, area)
    area = replace(
        area, top=max((label.position[1] + 12 for label in legend_labels), default=area.top)
    )

    lines = [
        style.draw_line(area.to_page_points(section))
        for series, style in styled_series
        if style.dash is not None
        for section in area.clip(series.points, series.is_infinite)
    ]
    markers = [
        (area.to_page(point), style)
        for series, style in styled_series
        if style.marker
        for point in series.points
        if area.contains(point)
    ]
    names = _collect_point_names(plot, area)
    leaders, name_labels = (
        place_point_labels(names, [position for position, _ in markers], lines, area)
        if names
        else ([], [])
    )
    axis_labels, height = _build_axis_labels(plot, area, bool(categories))
    paths = (
        *_draw_grid(area, bool(categories)),
        *_draw_bars(styled_series, area, bool(categories)),
        Polyline(((area.left, area.top), (area.left, area.bottom), (area.right, area.bottom))),
        *lines,
        *leaders,
        *(style.draw_marker(*position) for position, style in markers),
        *legend_paths,
    )
    labels = (*axis_labels, *name_labels, *legend_labels)
    return FigureLayout(
        max([area.right + 12, *(label.right + 2 for label in labels)]), height, paths, labels
    )


def _index_categories(plot: Plot) -> dict[str, int]:
    names = (name for series in plot.series if series.style == "bars" for name in series.names)
    return {name: index for index, name in enumerate(dict.fromkeys(names))}


def _align_to_categories(series: Series, categories: dict[str, int]) -> Series:
    """Return `series` with each named bar's x value replaced by its index in `categories`."""
    if series.style != "bars" or not series.names:
        return series
    named_points = zip(series.names, series.points, strict=False)
    return replace(
        series, points=tuple((categories[name], y) for name, (_, y) in named_points), names=()
    )


def _compute_bar_pitch(all_series: list[Series]) -> float:
    """Return the smallest distance between the x values of two bars."""
    xs = sorted({x for series in all_series for x, _ in series.points})
    return min((right - left for left, right in pairwise(xs)), default=1.0)


def _build_plot_area(plot: Plot, categories: dict[str, int]) -> PlotArea:
    points = [point for series in plot.series if not series.is_infinite for point in series.points]
    xs, ys = [x for x, _ in points], [y for _, y in points]
    bars = [series for series in plot.series if series.style == "bars"]
    if bars:
        half_pitch = _compute_bar_pitch(bars) / 2
        xs += [
            x + offset
            for series in bars
            for x, _ in series.points
            for offset in (-half_pitch, half_pitch)
        ]
        ys.append(0.0)
    is_scatter = not bars and any(series.style == "points" for series in plot.series)
    margin = (
        0.04
        if is_scatter
        and all(series.style == "points" or series.is_infinite for series in plot.series)
        else 0
    )
    y = build_numeric_axis(ys, plot.y_range, margin, is_count=bool(bars))
    width, height = WIDTH, HEIGHT
    if categories:
        x = Axis(-0.5, len(categories) - 0.5, tuple(enumerate(categories)))
        width = min(MAX_WIDTH, max(WIDTH, 14.0 * len(categories) * len(bars)))
    else:
        x = build_numeric_axis(xs, plot.x_range, margin)
        # Equal scales on both axes preserve distances and right angles.
        if not bars and (x.span == y.span or (is_scatter and 0.6 <= x.span / y.span <= 2)):
            width, height = SQUARE_SIZE * x.span / y.span, SQUARE_SIZE
    title_line_count = len(_wrap_text(plot.y_label, height))
    tick_label_width = max((estimate_text_width(text) for _, text in y.ticks), default=0.0)
    overhang = 0.0 if categories or not x.ticks else estimate_text_width(x.ticks[0][1]) / 2
    return PlotArea(
        x,
        y,
        max(title_line_count * LINE_HEIGHT + tick_label_width + 12, overhang),
        10.0,
        width,
        height,
    )


def _draw_grid(area: PlotArea, is_categorical: bool) -> Iterator[Polyline]:
    for value, _ in area.y.ticks:
        _, y = area.to_page((area.x.low, value))
        yield Polyline(((area.left - _TICK_LENGTH, y), (area.right, y)), *_get_grid_stroke(value))
    for value, _ in () if is_categorical else area.x.ticks:
        x, _ = area.to_page((value, area.y.low))
        yield Polyline(((x, area.top), (x, area.bottom + _TICK_LENGTH)), *_get_grid_stroke(value))


def _get_grid_stroke(value: float) -> tuple[str, float]:
    """Return the colour and width of the grid line at `value`, which is darker at zero."""
    return (_GRID_COLOUR, 0.4) if value else ("#888888", 0.5)


def _draw_bars(
    styled_series: list[tuple[Series, SeriesStyle]], area: PlotArea, is_categorical: bool
) -> Iterator[Polyline]:
    bars = [(series, style) for series, style in styled_series if series.style == "bars"]
    group_width = 0.72 if is_categorical else _compute_bar_pitch([series for series, _ in bars])

    def locate_corner(x: float, y: float) -> Point:
        return area.to_page(area.clamp((x, y)))

    for index, (series, style) in enumerate(bars):
        for x, y in series.points:
            left = x + group_width * (index / len(bars) - 0.5)
            outline = build_rectangle(
                *locate_corner(left, y), *locate_corner(left + group_width / len(bars), 0.0)
            )
            yield Polyline(outline, width=0.5, fill=style.fill)


def _collect_point_names(plot: Plot, area: PlotArea) -> dict[Point, str]:
    """Return the label text for each page position. Coincident points share one label."""
    names: dict[Point, list[str]] = {}
    for series in plot.series:
        for point, name in zip(series.points, series.names, strict=False):
            if name and area.contains(point):
                names.setdefault(area.to_page(point), []).append(name)
    return {position: ", ".join(point_names) for position, point_names in names.items()}


def _draw_legend(
    styled_series: list[tuple[Series, SeriesStyle]], area: PlotArea
) -> tuple[list[Polyline], list[TextLabel]]:
    """Return the legend's swatches and labels, in rows above the plot to cover no data."""
    paths, labels = [], []
    x, y = area.left, 7.0
    for text, style in dict.fromkeys(
        (series.label, style) for series, style in styled_series if series.label
    ):
        swatch_width = 10.0 if style.dash is None else _SWATCH_WIDTH
        width = swatch_width + 4 + estimate_text_width(text)
        if x > area.left and x + width > area.right + 18:
            x, y = area.left, y + LINE_HEIGHT + 1
        if style.dash is not None:
            paths.append(style.draw_line([(x, y), (x + swatch_width, y)]))
        if style.marker:
            paths.append(style.draw_marker(x + swatch_width / 2, y))
        elif style.fill:
            paths.append(
                Polyline(
                    build_rectangle(x, y - 4, x + swatch_width, y + 4), width=0.5, fill=style.fill
                )
            )
        labels.append(TextLabel((x + swatch_width + 4, y), text, "start"))
        x += width + 10
    return paths, labels


def _build_axis_labels(
    plot: Plot, area: PlotArea, is_categorical: bool
) -> tuple[list[TextLabel], float]:
    """Return the tick labels and axis titles, and the height of the whole figure."""
    labels, y = _build_x_tick_labels(area, is_categorical)
    for value, text in area.y.ticks:
        labels.append(TextLabel((area.left - 5, area.to_page((area.x.low, value))[1]), text, "end"))
    for row, text in enumerate(_wrap_text(plot.y_label, area.height)):
        labels.append(
            TextLabel((6 + row * LINE_HEIGHT, area.top + area.height / 2), text, is_rotated=True)
        )
    for text in _wrap_text(plot.x_label, area.width):
        labels.append(TextLabel((area.left + area.width / 2, y + 7), text))
        y += LINE_HEIGHT
    return labels, y + 3


def _build_x_tick_labels(area: PlotArea, is_categorical: bool) -> tuple[list[TextLabel], float]:
    """Return the x tick labels and their bottom edge.

    Labels that would overlap are wrapped, rotated or skipped.
    """
    ticks = [(area.to_page((value, area.y.low))[0], text) for value, text in area.x.ticks]
    available_width = ticks[1][0] - ticks[0][0] if len(ticks) > 1 else area.width
    top = area.bottom + 4
    wrapped = [(x, _wrap_text(text, available_width)) for x, text in ticks]
    max_width = max((estimate_text_width(row) for _, rows in wrapped for row in rows), default=1.0)
    line_count = max((len(rows) for _, rows in wrapped), default=0)
    if is_categorical and (max_width > available_width or line_count > 3):
        visible_ticks = [
            (x, _truncate_category(text))
            for x, text in ticks[:: math.ceil(LINE_HEIGHT / available_width)]
        ]
        rotated_labels = [
            TextLabel((x, top), text, "end", is_rotated=True) for x, text in visible_ticks
        ]
        return rotated_labels, top + max(estimate_text_width(text) for _, text in visible_ticks)
    horizontal_labels = [
        TextLabel((x, top + (row + 0.5) * LINE_HEIGHT), text)
        for x, rows in wrapped[
            :: 1 if is_categorical else math.ceil((max_width + 4) / available_width)
        ]
        for row, text in enumerate(rows)
    ]
    return horizontal_labels, top + line_count * LINE_HEIGHT


def _truncate_category(text: str) -> str:
    return text if len(text) <= _MAX_CATEGORY_LENGTH else text[: _MAX_CATEGORY_LENGTH - 1] + "…"


def _wrap_text(text: str, available_width: float) -> list[str]:
    width = estimate_text_width(text)
    if width <= available_width:
        return [text] if text else []
    return textwrap.wrap(
        text, max(1, int(0.95 * len(text) * available_width / width)), break_long_words=False
    )
