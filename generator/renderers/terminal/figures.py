"""Trees and plots drawn with Unicode characters."""

from collections.abc import Iterator
from itertools import cycle, pairwise

from drillbook.generator.content.figures.axes import PlotArea, build_numeric_axis
from drillbook.generator.content.figures.model import Plot, Point, Series, TreeNode
from drillbook.generator.content.sanitize import sanitize_text

ROW_COUNT, MAX_COLUMN_COUNT, MIN_COLUMN_COUNT = 13, 49, 16
_MARKERS = "●□▲◇■○"
_STROKES = "·*+~"


def draw_tree(node: TreeNode, prefix: str = "", indent: str = "") -> Iterator[str]:
    """Yield a line for `node`, after `prefix`, and one for each descendant, after `indent`."""
    yield prefix + sanitize_text(node.label)
    for index, (value, child) in enumerate(node.branches, 1):
        connector, continuation = ("└─ ", "   ") if index == len(node.branches) else ("├─ ", "│  ")
        yield from draw_tree(
            child, f"{indent}{connector}{sanitize_text(value)} → ", indent + continuation
        )


def draw_bars(plot: Plot, max_length: int) -> list[tuple[str, str, str]]:
    """Return each bar's category, series label and text, which is at most `max_length` long."""
    bars = [
        (name, series.label, y)
        for series in plot.series
        for name, (_, y) in zip(
            series.names or _format_x_values(series), series.points, strict=False
        )
    ]
    order = {name: index for index, name in enumerate(dict.fromkeys(bar[0] for bar in bars))}
    max_magnitude = max((abs(y) for _, _, y in bars), default=0) or 1
    return [
        (name, label, ("█" if y > 0 else "−") * round(abs(y) / max_magnitude * max_length))
        for name, label, y in sorted(bars, key=lambda bar: order[bar[0]])
    ]


def _format_x_values(series: Series) -> list[str]:
    return [f"{x:g}" for x, _ in series.points]


def draw_plot(plot: Plot, width: int) -> list[str]:
    """Return the lines of a character plot and its legend, or [] if `width` is too small."""
    data = [point for series in plot.series if not series.is_infinite for point in series.points]
    x = build_numeric_axis([x for x, _ in data], plot.x_range)
    y = build_numeric_axis([y for _, y in data], plot.y_range)
    low, high = f"{y.low:g}", f"{y.high:g}"
    margin = max(len(low), len(high))
    column_count = min(MAX_COLUMN_COUNT, width - margin - 2)
    if column_count < MIN_COLUMN_COUNT:
        return []
    area = PlotArea(x, y, 0, 0, column_count - 1, ROW_COUNT - 1)
    markers, strokes = cycle(_MARKERS), cycle(_STROKES)
    line_cells: dict[tuple[int, int], str] = {}
    marker_cells: dict[tuple[int, int], str] = {}
    legend = []
    for series in plot.series:
        has_markers = series.style in ("points", "marked-line", "bars")
        symbol = next(markers if has_markers else strokes)
        if series.style not in ("points", "bars"):
            line_cells |= {
                _to_cell(area, point): "·" if has_markers else symbol
                for point in _interpolate_points(series, area)
            }
        if has_markers:
            marker_cells |= {
                _to_cell(area, point): symbol for point in series.points if area.contains(point)
            }
        named_points = zip(series.names, series.points, strict=False)
        names = ", ".join(
            f"{name} ({point[0]:.3g}, {point[1]:.3g})" for name, point in named_points
        )
        if description := ": ".join(filter(None, (series.label, names))):
            legend.append(f"{symbol} {description}")
    cells = line_cells | marker_cells
    rows = [
        f"{({0: high, ROW_COUNT - 1: low}).get(row, ''):>{margin}} │"
        + "".join(cells.get((column, row), " ") for column in range(column_count)).rstrip()
        for row in range(ROW_COUNT)
    ]
    left, right = f"{x.low:g}", f"{x.high:g}"
    x_axis_rows = [
        f"{'':{margin}} └{'─' * column_count}",
        f"{'':{margin}}  {left}{right.rjust(column_count - len(left))}",
    ]
    title = plot.x_label and f"{'':{margin}}  {plot.x_label:^{column_count}}".rstrip()
    return [
        sanitize_text(text) for text in (plot.y_label, *rows, *x_axis_rows, title, *legend) if text
    ]


def _to_cell(area: PlotArea, point: Point) -> tuple[int, int]:
    column, row = area.to_page(point)
    return round(column), round(row)


def _interpolate_points(series: Series, area: PlotArea) -> Iterator[Point]:
    for section in area.clip(series.points, series.is_infinite):
        for start, end in pairwise(section):
            cell_ranges = zip(_to_cell(area, start), _to_cell(area, end), strict=True)
            step_count = max(1, *(abs(last - first) for first, last in cell_ranges))
            for t in (step / step_count for step in range(step_count + 1)):
                yield start[0] + t * (end[0] - start[0]), start[1] + t * (end[1] - start[1])
