import math
from statistics import NormalDist

import pytest

from drillbook.generator.library.figures import (
    build_bars,
    build_boundary,
    build_gaussian,
    build_line,
    build_plot,
    build_points,
    build_tree_diagram,
)

POINT_SERIES = build_points([0], [0])


def test_bell_is_the_gaussian_density():
    xs, ys = zip(*build_gaussian(73, 6.2).points, strict=True)
    assert ys == pytest.approx([NormalDist(73, 6.2).pdf(x) for x in xs])


def test_default_alt_text_lists_the_rules_of_the_tree():
    windy = {"test": "Wind", "branches": {"strong": "no", "weak": "yes"}}
    assert build_tree_diagram({"test": "Sky", "branches": {"sun": "yes", "rain": windy}}).alt == (
        "A decision tree. If Sky is sun: yes. If Sky is rain and Wind is strong: no."
        " If Sky is rain and Wind is weak: yes."
    )


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (build_line, ([1, 2], [1]), "2 x values but 1 y"),
        (build_line, ([1], [1]), "at least two"),
        (build_line, (3, [1]), "must be a list"),
        (build_line, ([1, "a"], [1, 2]), "not 'a'"),
        (build_line, ([1, 2], [1, math.inf]), "finite"),
        (build_line, (range(2001), range(2001)), "2,000 x values at most"),
        (build_points, ([1, 2], [1, 2], "", ["A"]), "2 points but 1 names"),
        (build_bars, ([1, 2],), "categories and their heights"),
        (build_boundary, (0, 0, 1), "no boundary"),
        (build_boundary, (0, 0, 0), "no boundary"),
        (build_gaussian, (0, 0), "more than 0"),
        (build_plot, ([1], "alt"), "made with line"),
        (build_plot, ([POINT_SERIES], " "), "needs alt"),
        (build_plot, ([POINT_SERIES], "alt", "", "", [1, 0]), "lower first"),
        (build_tree_diagram, ({"test": "a"},), "A tree is a label"),
        (
            build_tree_diagram,
            ({"test": "a", "branches": dict.fromkeys(range(200), "b")},),
            "200 nodes",
        ),
    ],
)
def test_invalid_arguments_are_rejected_with_a_reason(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
