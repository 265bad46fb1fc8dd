"""Placement of point labels so that they avoid markers, lines and each other."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from drillbook.generator.content.figures.axes import PlotArea
from drillbook.generator.content.figures.model import Point
from drillbook.generator.content.figures.shapes import (
    FONT_SIZE,
    Polyline,
    TextLabel,
    estimate_text_width,
)

# Collisions are detected on a grid of square cells with this side length.
_CELL_SIZE = 2.0
_MARKER_RADIUS = 3.0
_DIRECTIONS = ((1, -1), (1, 1), (-1, -1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1))
_DISTANCES = (3.5, 7.0, 15.0, 26.0)
# A label further than this from its point is joined to it by a leader line.
_MAX_DISTANCE_WITHOUT_LEADER = 8.0
type _GridCell = tuple[int, int]


def place_point_labels(
    names: dict[Point, str], markers: Sequence[Point], lines: Sequence[Polyline], area: PlotArea
) -> tuple[list[Polyline], list[TextLabel]]:
    """Return the leader lines and labels for `names`, which is keyed by page coordinates.

    Placement is greedy: each label takes the nearest free position, or else the one that overlaps
    least with `markers`, `lines` and earlier labels.
    """
    cell_costs = dict.fromkeys((cell for path in lines for cell in _iter_path_cells(path)), 1)
    for x, y in markers:
        cell_costs.update(
            dict.fromkeys(_list_covered_cells(x, y, _MARKER_RADIUS, _MARKER_RADIUS), 5)
        )
    leaders, labels = [], []
    for (x, y), name in names.items():
        half_width, half_height = estimate_text_width(name) / 2, FONT_SIZE / 2 - 0.5
        candidates = []
        for distance, dx, dy in (
            (radius, *direction) for radius in _DISTANCES for direction in _DIRECTIONS
        ):
            centre = x + dx * (distance + half_width), y + dy * (distance + half_height)
            cost = distance / 2 + sum(
                cell_costs.get(cell, 0)
                for cell in _list_covered_cells(*centre, half_width, half_height)
            )
            if not (
                area.left + half_width <= centre[0] <= area.right - half_width
                and area.top - half_height <= centre[1] <= area.bottom - half_height
            ):
                cost += 1000
            candidates.append((cost, distance, centre, (x + dx * distance, y + dy * distance)))
            if min(candidates)[0] <= distance / 2:
                break
        _, distance, centre, corner = min(candidates)
        cell_costs.update(
            dict.fromkeys(_list_covered_cells(*centre, half_width + 1, half_height + 1), 10)
        )
        labels.append(TextLabel(centre, name))
        if distance > _MAX_DISTANCE_WITHOUT_LEADER:
            leaders.append(Polyline(((x, y), corner), width=0.3))
    return leaders, labels


def _list_covered_cells(
    x: float, y: float, half_width: float, half_height: float
) -> list[_GridCell]:
    columns = range(round((x - half_width) / _CELL_SIZE), round((x + half_width) / _CELL_SIZE))
    rows = range(round((y - half_height) / _CELL_SIZE), round((y + half_height) / _CELL_SIZE))
    return [(column, row) for column in columns for row in rows]


def _iter_path_cells(path: Polyline) -> Iterator[_GridCell]:
    for (x, y), (next_x, next_y) in pairwise(path.points):
        step_count = 1 + int(math.hypot(next_x - x, next_y - y) / _CELL_SIZE)
        for step in range(step_count):
            t = step / step_count
            yield int((x + t * (next_x - x)) / _CELL_SIZE), int((y + t * (next_y - y)) / _CELL_SIZE)
