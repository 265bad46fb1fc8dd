"""The figure model: plots in data coordinates, trees and diagrams."""

from typing import Literal

from msgspec import Struct

type Point = tuple[float, float]


class Series(Struct, frozen=True):
    """One curve or group of marks. `names` label the points, or the bars' categories.

    Bars without names are centred on their x values and adjacent, as in a histogram. With
    `is_infinite`, the line through the two points extends to the edges of the plot, and does not
    affect the axis ranges.
    """

    style: Literal["line", "dashed", "marked-line", "points", "bars"]
    points: tuple[Point, ...]
    label: str = ""
    names: tuple[str, ...] = ()
    is_infinite: bool = False


class Plot(Struct, frozen=True):
    """Series on shared axes. A range of None is fitted to the data. Lines are clipped to range."""

    series: tuple[Series, ...]
    alt: str
    x_label: str = ""
    y_label: str = ""
    x_range: Point | None = None
    y_range: Point | None = None


class TreeNode(Struct, frozen=True):
    """A decision node with its labelled branches, or a leaf if `branches` is empty."""

    label: str
    branches: tuple[tuple[str, TreeNode], ...] = ()


class Tree(Struct, frozen=True):
    """A tree diagram. `alt` is its text alternative for screen readers."""

    root: TreeNode
    alt: str


class DiagramNode(Struct, frozen=True):
    """A box with `lines` of text. `column` and `row` count from 0 at the top left."""

    lines: tuple[str, ...]
    column: float
    row: float
    is_highlighted: bool = False


class DiagramEdge(Struct, frozen=True):
    """An arrow. `source` and `target` are indexes into the diagram's nodes."""

    source: int
    target: int
    is_highlighted: bool = False


class Diagram(Struct, frozen=True):
    """Boxes at given positions, joined by arrows. `alt` is its text alternative."""

    nodes: tuple[DiagramNode, ...]
    edges: tuple[DiagramEdge, ...]
    alt: str


type Figure = Plot | Tree | Diagram
