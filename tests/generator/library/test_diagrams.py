"""The `diagram` function, its layout and its terminal form."""

import pytest

from drillbook.generator.content.figures.layout import lay_out_figure
from drillbook.generator.library.diagrams import build_diagram
from drillbook.generator.renderers.terminal.terminal_blocks import render_blocks

NODES = {"A": [0, 0], "B": [1, 0], "C": [0.5, 1, "wet", 0.25]}
NETWORK = build_diagram(NODES, [["A", "C"], ["A", "B"]], "A network.", ["A", "C"])


def list_boxes(layout):
    return sorted(
        (path.points[0], path.points[2]) for path in layout.paths if len(path.points) == 4
    )


def test_an_arrow_ends_on_the_border_of_its_target():
    layout = lay_out_figure(NETWORK)
    _, ((c_left, c_top), (c_right, _)), ((b_left, b_top), (_, b_bottom)) = list_boxes(layout)
    to_c, to_b = (path.points[0] for path in layout.paths if len(path.points) == 3)
    assert to_b == pytest.approx((b_left, (b_top + b_bottom) / 2))
    assert to_c[1] == pytest.approx(c_top)
    assert c_left < to_c[0] < c_right


def test_boxes_without_edges_are_adjacent():
    layout = lay_out_figure(build_diagram({"A": [0, 0], "B": [1, 0]}, [], "A grid."))
    (_, (right, _)), ((left, _), _) = list_boxes(layout)
    assert left == pytest.approx(right)


def test_the_terminal_shows_nodes_highlights_and_edges():
    text = " ".join(render_blocks((NETWORK,)).split())
    assert text.startswith("Figure: A network.")
    assert "[A] B" in text
    assert "[wet 0.25]" in text
    assert text.endswith("A → wet 0.25; A → B")


@pytest.mark.parametrize(
    "arguments, message",
    [
        (({}, [], "x"), "nodes must map"),
        (({"A": [0]}, [], "x"), "the node 'A' needs"),
        (({"A": [0, -1]}, [], "x"), "each from 0 to 20"),
        (({"A": [0, 0], "B": [0, 0]}, [], "x"), "the same"),
        ((NODES, [["A", "Z"]], "x"), "an edge must be"),
        ((NODES, [["A", "A"]], "x"), "an edge must be"),
        ((NODES, [], " "), "alt must describe"),
        ((NODES, [], "x", ["Z"]), "highlighted must list"),
    ],
)
def test_invalid_arguments_are_rejected(arguments, message):
    with pytest.raises(ValueError, match=message):
        build_diagram(*arguments)
