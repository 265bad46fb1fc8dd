"""Tables whose rows are points: random ones, their row names and their classes."""

import math
from random import Random
from string import ascii_uppercase
from typing import Any

from drillbook.common.errors import suggest_choice
from drillbook.generator.formula.context import measure_size
from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import (
    format_label,
)

GROUP = FunctionGroup("Examples")
POSITIVE_LABELS = ("1", "+1", "+", "true", "t", "yes", "y", "positive", "pos")
NEGATIVE_LABELS = ("0", "-1", "-", "false", "f", "no", "n", "negative", "neg")
MAX_POINT_COUNT = 40
MAX_ATTEMPT_COUNT = 100


@GROUP.register("separable_table", "signs", "rows", "top")
def draw_separable_table(
    random: Random, signs: dict[str, int], row_count: int, max_coordinate: int
) -> Table:
    """Distinct points with coordinates from 0 to `top`, and a class `y` that a line separates.

    `signs` says whether each column raises (1) or lowers (-1) the chance that y is 1.
    """
    base = max_coordinate + 1
    point_ids = range(base ** len(signs))
    max_row_count = min(MAX_POINT_COUNT, len(point_ids) - 1)
    if not 1 <= row_count <= max_row_count:
        raise ValueError(
            f"separable_table(): rows must be from 1 to {max_row_count}, got {row_count}"
        )
    points = [
        [point_id // base**axis % base for axis in range(len(signs))]
        for point_id in random.sample(point_ids[1:], row_count)
    ]
    weights = [sign * random.uniform(1, 2) for sign in signs.values()]
    scores = [sum(w * x for w, x in zip(weights, point, strict=True)) for point in points]
    threshold = sum(scores) / row_count if row_count > 1 else sum(weights) * max_coordinate / 2
    columns = {name: [point[axis] for point in points] for axis, name in enumerate(signs)}
    return Table({**columns, "y": [int(score > threshold) for score in scores]})


@GROUP.register("scattered", "centres", "sd")
def draw_points(random: Random, centres: list[list[float]], sd: float) -> list[list[int]]:
    """A point near each centre, all different, with whole coordinates from 1 to 10."""
    if len(centres) > MAX_POINT_COUNT:
        raise ValueError(
            f"scattered(): centres must have at most {MAX_POINT_COUNT} points, got {len(centres)}"
        )
    points: list[list[int]] = []
    for centre in centres:
        for _ in range(MAX_ATTEMPT_COUNT):
            point = [round(random.gauss(mean, sd)) for mean in centre]
            if point not in points and all(1 <= coordinate <= 10 for coordinate in point):
                points.append(point)
                break
        else:
            raise ValueError(f"scattered(): no free point near {centre} with sd = {sd}; raise sd")
    return points


@GROUP.register("from_rows", "columns", "rows")
def build_table_from_rows(columns: list[str], rows: list[list[Any]]) -> Table:
    """A table from its column names and a list for each row."""
    for row in rows:
        if len(row) != len(columns):
            raise ValueError(
                f"each row needs one value for each column: expected {len(columns)}, got {len(row)}"
            )
    return Table(
        {format_label(name): [row[index] for row in rows] for index, name in enumerate(columns)}
    )


def _has_id_column(table: Table) -> bool:
    name = table.columns[0]
    cells = table.get_column(name)
    is_unique = None not in cells and len(set(cells)) == len(cells)
    is_text = len(cells) > 2 and all(isinstance(cell, str) for cell in cells)
    has_id_heading = name.casefold() in ("id", "name", "point", "row", "example")
    return len(table.columns) > 1 and is_unique and (is_text or has_id_heading)


@GROUP.register("row_names", "data")
def list_row_names(table: Table) -> list[str]:
    """A name for each row: from the first column if that holds ids, else A, B, C or numbers."""
    if _has_id_column(table):
        return [format_label(cell) for cell in table.get_column(table.columns[0])]
    uses_letters = len(table) <= len(ascii_uppercase)
    return [ascii_uppercase[i] if uses_letters else str(i + 1) for i in range(len(table))]


@GROUP.register("without_names", "data")
def drop_name_column(table: Table) -> Table:
    """The table less its first column, if that holds ids."""
    return Table(dict(list(table.cells.items())[1:])) if _has_id_column(table) else table


@GROUP.register("class_one", "data", "wanted")
def resolve_positive_label(table: Table, requested_label: Any = "auto") -> Any:
    """The label that counts as y = 1: `wanted`, or one such as 1, yes or TRUE, or the first."""
    classes = {format_label(label).casefold(): label for label in table.classes}
    if requested_label != "auto":
        requested = format_label(requested_label)
        if requested.casefold() not in classes:
            remedy = suggest_choice(requested, map(format_label, table.classes))
            raise ValueError(f"no row has the class '{requested}'. {remedy}")
        return classes[requested.casefold()]
    positive = [label for text, label in classes.items() if text in POSITIVE_LABELS]
    not_negative = [label for text, label in classes.items() if text not in NEGATIVE_LABELS]
    return [*positive, *not_negative, 1][0]


def compute_distance(point: list[float], centre: list[float], metric: str) -> float:
    """Return the Euclidean distance if `metric` is "euclidean", else the Manhattan distance."""
    differences = [abs(a - b) for a, b in zip(point, centre, strict=True)]
    # Rounding keeps floating-point error from breaking an exact tie.
    return float(f"{math.hypot(*differences) if metric == 'euclidean' else sum(differences):.12g}")


def _estimate_distance_cost(points: Any, centres: Any, metric: str = "") -> int:
    return len(points) * measure_size([centres])


@GROUP.register("nearest_centres", "spots", "centres", "metric", cost=_estimate_distance_cost)
def assign_nearest_centres(
    points: dict[Any, list[float]], centres: dict[Any, list[float]], metric: str = "euclidean"
) -> dict[Any, Any]:
    """For each named point, the name of its nearest centre. A tie goes to the first."""
    return {
        name: min(centres, key=lambda centre: compute_distance(point, centres[centre], metric))
        for name, point in points.items()
    }


@GROUP.register("closest_call", "spots", "centres", "metric", cost=_estimate_distance_cost)
def compute_assignment_margin(
    points: dict[Any, list[float]], centres: dict[Any, list[float]], metric: str = "euclidean"
) -> float:
    """The least by which any point is nearer to its nearest centre than to the next."""
    distances = (
        sorted(compute_distance(point, centre, metric) for centre in centres.values())
        for point in points.values()
    )
    return min(second - first for first, second, *_ in distances)


@GROUP.register("trend_table", "story", "deviations")
def draw_trend_table(random: Random, story: dict[str, Any], x_deviations: list[int]) -> Table:
    """Whole numbers near a line, with whole means. `deviations` are those of x from its mean.

    The story gives the two `columns`, and a range each for `centre` (the mean of x), `middle`
    (the mean of y) and `slope`.
    """
    x_mean, y_mean = (random.randint(*story[key]) for key in ("centre", "middle"))
    slope = random.uniform(*story["slope"])
    y_deviations = [round(slope * dx + random.gauss(0, 3.5)) for dx in x_deviations]
    for index in random.sample(range(len(y_deviations)), -sum(y_deviations) % len(y_deviations)):
        y_deviations[index] += 1
    rows = [[x_mean + dx, y_mean + dy] for dx, dy in zip(x_deviations, y_deviations, strict=True)]
    return build_table_from_rows(story["columns"], rows)
