"""Diagram layout: boxes in rows and columns, joined by straight arrows."""

import math
from collections.abc import Iterator

from drillbook.generator.content.figures.model import Diagram, DiagramEdge, Point
from drillbook.generator.content.figures.shapes import (
    BACKGROUND_COLOUR,
    FOREGROUND_COLOUR,
    LINE_HEIGHT,
    FigureLayout,
    Polyline,
    TextLabel,
    build_rectangle,
    estimate_text_width,
)

_MARGIN = 2.0
_PADDING = 6.0
_MIN_CELL_SIZE = 36.0
_COLUMN_GAP, _ROW_GAP = 44.0, 28.0
_ARROWHEAD_LENGTH, _ARROWHEAD_HALF_WIDTH = 6.0, 2.2
_HIGHLIGHT_FILL = "#dcebf6"
_LINE_WIDTH, _HIGHLIGHT_LINE_WIDTH = 0.6, 1.5


def lay_out_diagram(diagram: Diagram) -> FigureLayout:
    """Return the boxes, arrows and labels of `diagram` in page coordinates.

    All boxes have one size. Without edges they are adjacent, as the cells of a grid.
    """
    nodes = diagram.nodes
    width = max(estimate_text_width(line) for node in nodes for line in node.lines) + 2 * _PADDING
    height = max(len(node.lines) for node in nodes) * LINE_HEIGHT + _PADDING
    if diagram.edges:
        x_stride, y_stride = width + _COLUMN_GAP, height + _ROW_GAP
    else:
        x_stride = width = max(width, _MIN_CELL_SIZE)
        y_stride = height = max(height, _MIN_CELL_SIZE)
    centres = [
        (_MARGIN + width / 2 + node.column * x_stride, _MARGIN + height / 2 + node.row * y_stride)
        for node in nodes
    ]
    paths = [path for edge in diagram.edges for path in _draw_edge(edge, centres, (width, height))]
    labels: list[TextLabel] = []
    for node, (x, y) in zip(nodes, centres, strict=True):
        box = build_rectangle(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        paths.append(
            Polyline(box, width=_HIGHLIGHT_LINE_WIDTH, fill=_HIGHLIGHT_FILL)
            if node.is_highlighted
            else Polyline(box, width=_LINE_WIDTH, fill=BACKGROUND_COLOUR)
        )
        top = y - (len(node.lines) - 1) * LINE_HEIGHT / 2
        labels += [
            TextLabel((x, top + index * LINE_HEIGHT), line)
            for index, line in enumerate(node.lines)
            if line
        ]
    # Highlighted boxes come last, so that an adjacent box does not cover their thicker border.
    paths.sort(key=lambda path: path.fill == _HIGHLIGHT_FILL)
    return FigureLayout(
        max(x for x, _ in centres) + width / 2 + _MARGIN,
        max(y for _, y in centres) + height / 2 + _MARGIN,
        tuple(paths),
        tuple(labels),
    )


def _draw_edge(edge: DiagramEdge, centres: list[Point], box_size: Point) -> Iterator[Polyline]:
    """Yield the shaft and the arrowhead of `edge`, between the borders of its two boxes."""
    (source_x, source_y), (target_x, target_y) = centres[edge.source], centres[edge.target]
    distance = math.hypot(target_x - source_x, target_y - source_y)
    dx, dy = (target_x - source_x) / distance, (target_y - source_y) / distance
    inset = min(size / 2 / abs(step) for size, step in zip(box_size, (dx, dy), strict=True) if step)
    tip = target_x - inset * dx, target_y - inset * dy
    base_x, base_y = tip[0] - _ARROWHEAD_LENGTH * dx, tip[1] - _ARROWHEAD_LENGTH * dy
    offset_x, offset_y = -_ARROWHEAD_HALF_WIDTH * dy, _ARROWHEAD_HALF_WIDTH * dx
    yield Polyline(
        ((source_x + inset * dx, source_y + inset * dy), (base_x, base_y)),
        width=_HIGHLIGHT_LINE_WIDTH if edge.is_highlighted else _LINE_WIDTH,
    )
    yield Polyline(
        (tip, (base_x + offset_x, base_y + offset_y), (base_x - offset_x, base_y - offset_y)),
        fill=FOREGROUND_COLOUR,
    )
