"""Diagrams of boxes and arrows, such as a network, a trellis or a grid world."""

from collections.abc import Mapping, Sequence
from typing import Any

from drillbook.generator.content.figures.model import Diagram, DiagramEdge, DiagramNode
from drillbook.generator.formula.values import format_text_fragment
from drillbook.generator.library.figures import GROUP, MAX_NODE_COUNT

MAX_COORDINATE = 20
MAX_EDGE_COUNT = 500


@GROUP.register("diagram", "nodes", "edges", "alt", "highlighted")
def build_diagram(
    nodes: Mapping[Any, list[Any]],
    edges: list[list[Any]],
    alt_text: str,
    highlighted: Sequence[Any] = (),
) -> Diagram:
    """A figure of boxes and arrows. `nodes` maps each name to [column, row], counted from 0 at the
    top left, followed by any lines of text to show in place of the name. An edge is [from, to].
    The `highlighted` nodes are shaded, and the edges between them bold. With no edges, the boxes
    form a grid."""
    if not isinstance(nodes, Mapping) or not 0 < len(nodes) <= MAX_NODE_COUNT:
        raise ValueError(
            f"diagram(): nodes must map 1 to {MAX_NODE_COUNT} names to [column, row], "
            f"got {nodes!r:.60}"
        )
    if not isinstance(alt_text, str) or not alt_text.strip():
        raise ValueError(f"diagram(): alt must describe the figure, got {alt_text!r:.60}")
    names = list(nodes)
    if not isinstance(highlighted, list | tuple) or any(name not in names for name in highlighted):
        raise ValueError(f"diagram(): highlighted must list node names, got {highlighted!r:.60}")
    boxes = tuple(_build_node(name, nodes[name], name in highlighted) for name in names)
    if len({(box.column, box.row) for box in boxes}) < len(boxes):
        raise ValueError("diagram(): two nodes have the same [column, row]")
    if not isinstance(edges, list) or len(edges) > MAX_EDGE_COUNT:
        raise ValueError(
            f"diagram(): edges must be a list of at most {MAX_EDGE_COUNT}, got {edges!r:.60}"
        )
    return Diagram(boxes, tuple(_build_edge(edge, names, highlighted) for edge in edges), alt_text)


def _build_node(name: Any, fields: Any, is_highlighted: bool) -> DiagramNode:
    match fields:
        case [int() | float() as column, int() | float() as row, *lines] if (
            0 <= column <= MAX_COORDINATE and 0 <= row <= MAX_COORDINATE
        ):
            texts = tuple(map(format_text_fragment, lines or [name]))
            return DiagramNode(texts, column, row, is_highlighted)
    raise ValueError(
        f"diagram(): the node {name!r} needs [column, row], each from 0 to {MAX_COORDINATE}, "
        f"got {fields!r:.60}"
    )


def _build_edge(edge: Any, names: list[Any], highlighted: Sequence[Any]) -> DiagramEdge:
    match edge:
        case [source, target] if source != target and source in names and target in names:
            is_highlighted = source in highlighted and target in highlighted
            return DiagramEdge(names.index(source), names.index(target), is_highlighted)
    raise ValueError(
        f"diagram(): an edge must be [from, to], with two different node names, got {edge!r:.60}"
    )
