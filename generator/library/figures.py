"""Plots and tree diagrams for a question or its solution."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from drillbook.generator.content.figures.model import Plot, Point, Series, Tree, TreeNode
from drillbook.generator.formula.functions import FunctionGroup

GROUP = FunctionGroup("Figures")
MAX_POINT_COUNT = 2000
MAX_SERIES_COUNT = 50
MAX_NAME_COUNT = 100
MAX_NODE_COUNT = 200
MAX_TREE_DEPTH = 10
MAX_COORDINATE = 1e100
GAUSSIAN_POINT_COUNT = 61
GAUSSIAN_MAX_Z_SCORE = 4


@GROUP.register("line", "xs", "ys", "label", "dashed", "marked")
def build_line(
    xs: Iterable[float],
    ys: Iterable[float],
    label: str = "",
    dashed: bool = False,
    marked: bool = False,
) -> Series:
    """A line through the points in order, for `plot`. It may be `dashed`, or `marked` at each
    point."""
    if dashed and marked:
        raise ValueError("line(): dashed and marked are both true. Set only one.")
    points = _zip_points(xs, ys)
    if len(points) < 2:
        raise ValueError(f"line(): xs and ys need at least two points, got {len(points)}.")
    return Series("dashed" if dashed else "marked-line" if marked else "line", points, str(label))


@GROUP.register("points", "xs", "ys", "label", "names")
def build_points(
    xs: Iterable[float], ys: Iterable[float], label: str = "", names: Iterable[str] = ()
) -> Series:
    """Separate points with one kind of marker, for `plot`. `names` gives each point a name."""
    points = _zip_points(xs, ys)
    texts = tuple(map(str, _to_list(names, "names", MAX_NAME_COUNT)))
    if texts and len(texts) != len(points):
        raise ValueError(f"There are {len(points)} points but {len(texts)} names. Give one each.")
    return Series("points", points, str(label), texts)


@GROUP.register("bars", "heights", "label")
def build_bars(heights: Mapping[Any, float], label: str = "") -> Series:
    """A bar for each category in a mapping of category to height, for `plot`. Several sets of
    bars stand side by side."""
    if not isinstance(heights, Mapping) or not heights:
        raise ValueError(
            "bars needs categories and their heights, such as {'yes': 3, 'no': 5}, got "
            f"{heights!r:.60}."
        )
    names = tuple(map(str, _to_list(heights.keys(), "categories", MAX_NAME_COUNT)))
    return Series("bars", _zip_points(range(len(names)), heights.values()), str(label), names)


@GROUP.register("boundary", "w1", "w2", "b", "label")
def build_boundary(w1: float, w2: float, bias: float, label: str = "") -> Series:
    """The line w1 x + w2 y + b = 0, for `plot`. It runs from edge to edge and does not affect
    the ranges of the axes."""
    w1, w2, bias = _to_float(w1, "w1"), _to_float(w2, "w2"), _to_float(bias, "b")
    norm = math.hypot(w1, w2)
    if abs(bias) >= norm * MAX_COORDINATE:
        raise ValueError("w1 and w2 are both 0, so there is no boundary to draw.")
    normal_x, normal_y, distance = w1 / norm, w2 / norm, -bias / norm
    x, y, step = normal_x * distance, normal_y * distance, max(1.0, abs(distance))
    points = (x, y), (x + normal_y * step, y - normal_x * step)
    return Series("line", points, str(label), is_infinite=True)


@GROUP.register("bell", "mean", "sd", "label")
def build_gaussian(mean: float, sd: float, label: str = "") -> Series:
    """The Gaussian density, out to four standard deviations from the mean, for `plot`."""
    mean, sd = _to_float(mean, "mean"), _to_float(sd, "sd")
    if sd <= 0:
        raise ValueError(f"sd must be more than 0, not {sd:g}.")
    z_scores = [
        GAUSSIAN_MAX_Z_SCORE * (2 * index / (GAUSSIAN_POINT_COUNT - 1) - 1)
        for index in range(GAUSSIAN_POINT_COUNT)
    ]
    peak = 1 / (sd * math.sqrt(2 * math.pi))
    densities = [peak * math.exp(-z * z / 2) for z in z_scores]
    return build_line([mean + z * sd for z in z_scores], densities, label)


@GROUP.register("plot", "series_list", "alt", "x", "y", "x_range", "y_range")
def build_plot(
    series_list: Iterable[Series],
    alt_text: str,
    x_label: str = "",
    y_label: str = "",
    x_range: Iterable[float] | None = None,
    y_range: Iterable[float] | None = None,
) -> Plot:
    """A figure of lines, points and bars on axes titled `x` and `y`. `alt` says what it shows to
    a reader who cannot see it, and a range left out is fitted to the data."""
    items = [series_list] if isinstance(series_list, Series) else series_list
    series = tuple(_to_list(items, "series", MAX_SERIES_COUNT))
    if not series or not all(isinstance(item, Series) for item in series):
        raise ValueError(
            "plot(): series_list must be a list made with line, points, bars, boundary or bell, "
            f"got {series_list!r:.60}."
        )
    if not isinstance(alt_text, str) or not alt_text.strip():
        raise ValueError(
            f"plot needs alt: a sentence that says what the figure shows, got {alt_text!r:.60}."
        )
    ranges = _to_range(x_range, "x_range"), _to_range(y_range, "y_range")
    return Plot(series, alt_text, str(x_label), str(y_label), *ranges)


@GROUP.register("tree_diagram", "tree", "alt")
def build_tree_diagram(tree: Any, alt_text: str = "") -> Tree:
    """A figure of a decision tree: a leaf's label, or `{'test': name, 'branches': {value:
    subtree}}`. `alt` defaults to the tree in words."""
    root = _build_node(tree, 0, iter(range(MAX_NODE_COUNT)))
    return Tree(root, str(alt_text) or f"A decision tree. {' '.join(_iter_rules(root, ()))}")


def _build_node(tree: Any, depth: int, node_budget: Iterator[int]) -> TreeNode:
    """Return the node for `tree`. Each node consumes one item of `node_budget`."""
    if depth > MAX_TREE_DEPTH or next(node_budget, None) is None:
        raise ValueError(
            f"tree_diagram(): tree can have {MAX_NODE_COUNT} nodes and {MAX_TREE_DEPTH} levels "
            f"at most, and exceeds that at level {depth}."
        )
    if isinstance(tree, str) or not (tree is None or isinstance(tree, Iterable)):
        return TreeNode(str(tree))
    fields = tree if isinstance(tree, Mapping) and "test" in tree else {}
    branches = fields.get("branches")
    if not isinstance(branches, Mapping) or not branches:
        raise ValueError(
            "A tree is a label, or {'test': name, 'branches': {value: subtree}}, got "
            f"{tree!r:.60}."
        )
    children = (
        (str(value), _build_node(child, depth + 1, node_budget))
        for value, child in branches.items()
    )
    return TreeNode(str(fields["test"]), tuple(children))


def _iter_rules(node: TreeNode, conditions: tuple[str, ...]) -> Iterator[str]:
    """Yield a sentence for each leaf under `node`, which is reached when `conditions` hold."""
    if not node.branches:
        yield (
            f"If {' and '.join(conditions)}: {node.label}."
            if conditions
            else f"Always {node.label}."
        )
    for value, child in node.branches:
        yield from _iter_rules(child, (*conditions, f"{node.label} is {value}"))


def _to_list(values: Any, name: str, max_length: int) -> list[Any]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise ValueError(f"{name} must be a list, not {values!r}.")
    items = list(values)
    if len(items) > max_length:
        raise ValueError(f"A figure can show {max_length:,} {name} at most, not {len(items):,}.")
    return items


def _to_float(value: Any, name: str) -> float:
    try:
        number = math.nan if isinstance(value, str) else float(value)
    except TypeError, ValueError, OverflowError:
        number = math.nan
    if not abs(number) < MAX_COORDINATE:
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    return number


def _zip_points(xs: Iterable[float], ys: Iterable[float]) -> tuple[Point, ...]:
    x_values = [_to_float(x, "Each x") for x in _to_list(xs, "x values", MAX_POINT_COUNT)]
    y_values = [_to_float(y, "Each y") for y in _to_list(ys, "y values", MAX_POINT_COUNT)]
    if len(x_values) != len(y_values):
        raise ValueError(f"There are {len(x_values)} x values but {len(y_values)} y values.")
    return tuple(zip(x_values, y_values, strict=True))


def _to_range(bounds: Iterable[float] | None, name: str) -> Point | None:
    if bounds is None:
        return None
    numbers = [
        _to_float(bound, f"Each end of {name}") for bound in _to_list(bounds, name, MAX_POINT_COUNT)
    ]
    if len(numbers) != 2 or numbers[0] >= numbers[1]:
        raise ValueError(
            f"{name} must be two numbers, the lower first, such as [0, 1], got {bounds!r:.60}."
        )
    return numbers[0], numbers[1]
