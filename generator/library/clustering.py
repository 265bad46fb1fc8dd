"""Agglomerative clustering, dendrograms and density neighbourhoods."""

import math
from collections.abc import Callable, Mapping
from itertools import combinations
from statistics import fmean
from typing import Any

from drillbook.common.errors import suggest_choice
from drillbook.generator.content.figures.model import Plot, Point
from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.library.figures import build_bars, build_line, build_plot
from drillbook.generator.library.point_tables import MAX_POINT_COUNT, compute_distance

GROUP = FunctionGroup("Clustering")
LINKAGES: Mapping[str, Callable[[list[float]], float]] = {
    "single": min,
    "complete": max,
    "average": fmean,
}


def _check_point_count(function_name: str, point_count: int) -> None:
    if not 2 <= point_count <= MAX_POINT_COUNT:
        raise ValueError(f"{function_name}() takes 2 to {MAX_POINT_COUNT} items, got {point_count}")


@GROUP.register("distance_matrix", "names", "distances")
def build_distance_matrix(names: list[str], distances: list[float]) -> dict[str, dict[str, float]]:
    """The symmetric distances, read as `[name][name]`, from their upper triangle row by row."""
    _check_point_count("distance_matrix", len(names))
    pairs = list(combinations(names, 2))
    if len(distances) != len(pairs):
        raise ValueError(
            f"distance_matrix(): {len(names)} names need {len(pairs)} distances, "
            f"got {len(distances)}"
        )
    matrix: dict[str, dict[str, float]] = {name: dict.fromkeys(names, 0) for name in names}
    for (first, second), distance in zip(pairs, distances, strict=True):
        matrix[first][second] = matrix[second][first] = distance
    return matrix


@GROUP.register("agglomerate", "distances", "linkage")
def list_merges(distances: dict[str, dict[str, float]], linkage: str) -> list[dict[str, Any]]:
    """The merges under 'single', 'complete' or 'average' linkage, for a `distance_matrix`.

    Each has the `left` and `right` lists of names, its `height`, and `is_unique`, which is false
    if another pair of clusters was as near.
    """
    _check_point_count("agglomerate", len(distances))
    if linkage not in LINKAGES:
        remedy = suggest_choice(str(linkage), LINKAGES)
        raise ValueError(f"agglomerate(): unknown linkage '{linkage}'. {remedy}")
    clusters = [[name] for name in distances]
    merges = []
    while len(clusters) > 1:
        (height, left, right), *others = sorted(
            (LINKAGES[linkage]([distances[a][b] for a in first for b in second]), first, second)
            for first, second in combinations(sorted(clusters), 2)
        )
        is_unique = not others or not math.isclose(height, others[0][0])
        merges.append({"left": left, "right": right, "height": height, "is_unique": is_unique})
        clusters = [cluster for cluster in clusters if cluster not in (left, right)]
        clusters.append(sorted(left + right))
    return merges


@GROUP.register("dendrogram", "merges")
def build_dendrogram(merges: list[dict[str, Any]]) -> Plot:
    """A figure of the merges from `agglomerate`, each at its height."""
    _check_point_count("dendrogram", len(merges) + 1)
    merges_by_cluster = {frozenset(merge["left"] + merge["right"]): merge for merge in merges}
    leaves: list[str] = []

    def trace_outline(cluster: list[str]) -> list[Point]:
        """Return one polyline over the subtree of `cluster` that starts and ends at its root."""
        if len(cluster) == 1:
            leaves.append(cluster[0])
            return [(len(leaves) - 1, 0)]
        merge = merges_by_cluster[frozenset(cluster)]
        left, right = trace_outline(merge["left"]), trace_outline(merge["right"])
        left_corner, right_corner = (left[0][0], merge["height"]), (right[0][0], merge["height"])
        root = (left[0][0] + right[0][0]) / 2, merge["height"]
        return [root, left_corner, *left, left_corner, right_corner, *right, right_corner, root]

    xs, ys = zip(*trace_outline(merges[-1]["left"] + merges[-1]["right"]), strict=True)
    descriptions = (
        f"{', '.join(merge['left'])} joins {', '.join(merge['right'])} "
        f"at {float(merge['height']):.4g}."
        for merge in merges
    )
    alt_text = f"A dendrogram of {', '.join(leaves)}, from left to right. {' '.join(descriptions)}"
    # Bars of height 0 put the leaves' names on the x axis.
    series = [build_line(xs, ys), build_bars(dict.fromkeys(leaves, 0))]
    return build_plot(series, alt_text, y_label="height", y_range=[0, 1.1 * max(ys) or 1])


@GROUP.register("neighbourhoods", "spots", "radius", "metric")
def find_neighbourhoods(
    points: dict[Any, list[float]], radius: float, metric: str = "euclidean"
) -> dict[Any, list[Any]]:
    """For each named point, the names of those at most `radius` from it, including itself."""
    _check_point_count("neighbourhoods", len(points))
    return {
        name: [
            other for other in points if compute_distance(point, points[other], metric) <= radius
        ]
        for name, point in points.items()
    }
