"""Tree layout: subtrees are packed as closely as their outlines allow, with parents centred."""

from itertools import zip_longest

from msgspec import Struct

from drillbook.generator.content.figures.model import Point, Tree, TreeNode
from drillbook.generator.content.figures.shapes import (
    BACKGROUND_COLOUR,
    FigureLayout,
    Polyline,
    TextLabel,
    build_rectangle,
    estimate_text_width,
)

_LEVEL_HEIGHT = 54.0
_HALF_HEIGHT = 8.5
_SIBLING_GAP = 10.0
_MARGIN = 2.0
_DECISION_FILL = "#dcebf6"


class _Subtree(Struct, frozen=True):
    """`outline` is the left and right extent at each depth. x values are relative to the root."""

    label: str
    edge_label: str
    children: tuple[tuple[float, _Subtree], ...]
    outline: tuple[Point, ...]


def lay_out_tree(tree: Tree) -> FigureLayout:
    """Return the boxes, edges and labels of `tree` in page coordinates."""
    root = _lay_out_subtree(tree.root, "")
    left = min(left for left, _ in root.outline) - _MARGIN
    right = max(right for _, right in root.outline) + _MARGIN
    paths: list[Polyline] = []
    labels: list[TextLabel] = []
    _draw_subtree(root, -left, _MARGIN + _HALF_HEIGHT, paths, labels)
    height = (len(root.outline) - 1) * _LEVEL_HEIGHT + 2 * (_HALF_HEIGHT + _MARGIN)
    return FigureLayout(right - left, height, tuple(paths), tuple(labels))


def _compute_half_width(label: str) -> float:
    return estimate_text_width(label) / 2 + 7


def _lay_out_subtree(node: TreeNode, edge_label: str) -> _Subtree:
    children: list[tuple[float, _Subtree]] = []
    child_outline: list[Point] = []
    for value, branch in node.branches:
        child = _lay_out_subtree(branch, value)
        adjacent_extents = zip(child_outline, child.outline, strict=False)
        x = max(
            (occupied[1] + _SIBLING_GAP - extent[0] for occupied, extent in adjacent_extents),
            default=0.0,
        )
        shifted = [(left + x, right + x) for left, right in child.outline]
        child_outline = [
            ((old or new)[0], (new or old)[1]) for old, new in zip_longest(child_outline, shifted)
        ]
        children.append((x, child))
    centre = children[-1][0] / 2 if children else 0.0
    # Snap to a child that is almost directly below, to avoid a small step in the edge.
    centre = (
        next((x for x, _ in children if abs(x - centre) < 2 * _SIBLING_GAP), centre)
        if children[2:]
        else centre
    )
    half_width = max(_compute_half_width(node.label), estimate_text_width(edge_label) / 2)
    outline = (
        (-half_width, half_width),
        *((left - centre, right - centre) for left, right in child_outline),
    )
    return _Subtree(
        node.label, edge_label, tuple((x - centre, child) for x, child in children), outline
    )


def _draw_subtree(
    tree: _Subtree, x: float, y: float, paths: list[Polyline], labels: list[TextLabel]
) -> None:
    """Append the shapes of `tree`, with its root centred on (x, y), to `paths` and `labels`."""
    half_width = _compute_half_width(tree.label)
    box = build_rectangle(x - half_width, y - _HALF_HEIGHT, x + half_width, y + _HALF_HEIGHT)
    paths.append(
        Polyline(box, fill=_DECISION_FILL)
        if tree.children
        else Polyline(box, width=1.1, fill=BACKGROUND_COLOUR)
    )
    labels.append(TextLabel((x, y), tree.label))
    fork_y, child_top = y + _HALF_HEIGHT + 9, y + _LEVEL_HEIGHT - _HALF_HEIGHT
    label_y = (fork_y + child_top) / 2
    for offset, child in tree.children:
        # Each edge descends vertically to its child, with a gap for its label, so none can cross.
        child_x, gap = x + offset, 6.5 if child.edge_label else 0.0
        paths.append(
            Polyline(
                ((x, y + _HALF_HEIGHT), (x, fork_y), (child_x, fork_y), (child_x, label_y - gap))
            )
        )
        paths.append(Polyline(((child_x, label_y + gap), (child_x, child_top))))
        labels.append(TextLabel((child_x, label_y), child.edge_label))
        _draw_subtree(child, child_x, y + _LEVEL_HEIGHT, paths, labels)
