from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.figures import FIGURES

from drillbook.generator.content.figures.axes import PlotArea, build_numeric_axis
from drillbook.generator.content.figures.layout import lay_out_figure
from drillbook.generator.content.figures.shapes import FONT_SIZE, estimate_text_width
from drillbook.generator.content.figures.styles import assign_series_styles
from drillbook.generator.library.figures import (
    build_bars,
    build_boundary,
    build_gaussian,
    build_line,
    build_plot,
    build_points,
    build_tree_diagram,
)
from drillbook.generator.renderers.svg import render_svg
from drillbook.generator.renderers.terminal import terminal_blocks

PLOT_AREA = PlotArea(build_numeric_axis([], (0, 4)), build_numeric_axis([], (0, 4)), 0, 0, 100, 100)
words = st.text("abW ", min_size=1, max_size=14)
trees = st.recursive(
    words,
    lambda subtrees: st.fixed_dictionaries(
        {"test": words, "branches": st.dictionaries(words, subtrees, min_size=1, max_size=4)}
    ),
    max_leaves=12,
)


def compute_bounding_box(label):
    length, (x, y) = estimate_text_width(label.text), label.position
    anchor_offset = length * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    if label.is_rotated:
        return x - FONT_SIZE / 2, y + anchor_offset - length, x + FONT_SIZE / 2, y + anchor_offset
    return x - anchor_offset, y - FONT_SIZE / 2, x - anchor_offset + length, y + FONT_SIZE / 2


def assert_no_overlap_or_overflow(figure):
    layout = lay_out_figure(figure)
    boxes = [compute_bounding_box(label) for label in layout.labels]
    for a, b in combinations(boxes, 2):
        assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1])
    corners = [corner for box in boxes for corner in (box[:2], box[2:])]
    for x, y in corners + [point for path in layout.paths for point in path.points]:
        assert 0 <= x <= layout.width
        assert 0 <= y <= layout.height


@pytest.mark.parametrize("name", FIGURES)
def test_labels_do_not_overlap_and_nothing_overflows(name):
    assert_no_overlap_or_overflow(FIGURES[name])


@given(trees)
def test_any_tree_has_no_overlap_or_overflow(tree):
    assert_no_overlap_or_overflow(build_tree_diagram(tree))


@given(st.lists(st.tuples(*[st.floats(-1e12, 1e12)] * 2), min_size=2, max_size=5))
def test_any_numbers_can_be_plotted(pairs):
    xs, ys = zip(*pairs, strict=True)
    for series in (
        [build_points(xs, ys), build_boundary(1, 2, 3)],
        [build_line(xs, ys)],
        [build_bars(dict(enumerate(ys)))],
    ):
        assert_no_overlap_or_overflow(build_plot(series, "Numbers."))
        assert terminal_blocks.render_blocks((build_plot(series, "Numbers."),)).startswith(
            "Figure: Numbers.\n"
        )


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ([0, 1], "0 0.2 0.4 0.6 0.8 1.0"),
        ([-1, 2], "−1 0 1 2"),
        ([3, 97], "0 20 40 60 80 100"),
        ([0.012, 0.048], "0.010 0.015 0.020 0.025 0.030 0.035 0.040 0.045 0.050"),
    ],
)
def test_ticks_are_round(values, ticks):
    assert [text for _, text in build_numeric_axis(values, None).ticks] == ticks.split()


def test_a_line_that_leaves_and_reenters_is_clipped_to_two_sections():
    assert list(PLOT_AREA.clip([(0, 0), (2, 8), (4, 0)])) == [[(0, 0), (1, 4)], [(3, 4), (4, 0)]]


@pytest.mark.parametrize(
    ("weights", "ends"),
    [((1, 1, -2), [(0, 2), (2, 0)]), ((2, 0, -6), [(3, 0), (3, 4)]), ((0, 1, -9), [])],
)
def test_a_boundary_extends_from_edge_to_edge(weights, ends):
    drawn = [
        point
        for section in PLOT_AREA.clip(build_boundary(*weights).points, True)
        for point in section
    ]
    assert sorted((round(x, 9), round(y, 9)) for x, y in drawn) == ends


def test_a_boundary_does_not_change_the_axis_ranges():
    data = build_points([1, 2], [3, 4])
    assert lay_out_figure(build_plot([data, build_boundary(1, 1, -500)], "a")) == lay_out_figure(
        build_plot([data], "a")
    )


def test_series_differ_without_colour():
    series = [build_gaussian(0, 1, label) for label in "abcd"] + [build_points([0], [0])] * 4
    appearances = {
        (style.dash, style.marker, style.fill == style.colour)
        for style in assign_series_styles(series)
    }
    assert len(appearances) == 8


def test_bars_are_grouped_by_name_and_drawn_to_scale():
    rectangles = [path.points for path in lay_out_figure(FIGURES["grouped"]).paths if path.fill][:4]
    heights = [corners[2][1] - corners[0][1] for corners in sorted(rectangles)]
    assert [height / heights[0] for height in heights] == pytest.approx([1, 6.5, 9, 3.5])


def test_svg_has_alt_text_and_escapes_labels():
    image = fromstring(render_svg(build_tree_diagram("<a&b>\x00", alt_text='"x" < y')))
    assert (image.get("role"), image.get("aria-label")) == ("img", '"x" < y')
    assert "".join(image.itertext()) == "<a&b>"
