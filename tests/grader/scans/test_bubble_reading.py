import numpy as np
import pytest

from drillbook.grader.scans.bubbles import BubbleReading, decide_bubbles, read_bubbles
from drillbook.grader.scans.model_inputs import BUBBLE_CLASSES
from training.bubbles import compose_bubble
from training.pen import Pen
from training.scanning import scan_bubble


def create_reading(name, darkness):
    return BubbleReading(dict.fromkeys(BUBBLE_CLASSES, 0.0) | {name: 1.0}, darkness)


@pytest.mark.parametrize(
    "mark, expected",
    [
        ("empty", "empty"),
        ("stray-dot", "empty"),
        ("fill", "marked"),
        ("tick", "marked"),
        ("cross", "marked"),
        ("crossed-out", "cancelled"),
        ("circled", "uncertain"),
    ],
)
def test_marks_are_classified(mark, expected):
    rng, pen, readings = np.random.default_rng(0), Pen(4, 0.8, 0.1), []
    for _ in range(10):
        crop = scan_bubble(rng, compose_bubble(rng, pen, mark), pen)
        readings += read_bubbles([crop], len(crop) / 8.5)
    states = decide_bubbles(readings)
    assert states.count(expected) >= 8 and set(states) <= {expected, "uncertain"}


@pytest.mark.parametrize(
    "page, expected",
    [
        ([("fill", 0.3), ("fill", 0.3)], "marked"),
        ([("fill", 0.3), ("fill", 0.9)], "uncertain"),
        ([("erased", 0.15), ("fill", 0.7)], "empty"),
        ([("erased", 0.15), ("fill", 0.3)], "uncertain"),
        ([("erased", 0.15), ("empty", 0.0)], "uncertain"),
        ([("cross", 0.2), ("cross", 0.2), ("cancelled", 0.8)], "marked"),
        ([("cross", 0.2), ("fill", 0.8)], "uncertain"),
    ],
)
def test_state_depends_on_the_other_bubbles_of_the_page(page, expected):
    assert decide_bubbles([create_reading(*bubble) for bubble in page])[0] == expected


@pytest.mark.parametrize(
    "probabilities, darkness, fill_darknesses, expected",
    [
        ({"empty": 0.6, "erased": 0.4}, 0.0, [], "empty"),
        ({"empty": 0.6, "erased": 0.4}, 0.1, [], "uncertain"),
        ({"fill": 0.6, "erased": 0.4}, 0.28, [0.3, 0.3, 0.3], "marked"),
        ({"fill": 0.6, "erased": 0.4}, 0.28, [0.45, 0.45, 0.45], "uncertain"),
        ({"fill": 0.6, "erased": 0.4}, 0.28, [], "uncertain"),
        ({"fill": 0.7, "other": 0.3}, 0.8, [], "marked"),
        ({"fill": 0.3, "other": 0.7}, 0.8, [], "uncertain"),
        ({"fill": 0.7, "cancelled": 0.3}, 0.8, [0.8, 0.8, 0.8], "uncertain"),
    ],
)
def test_ambiguous_reading(probabilities, darkness, fill_darknesses, expected):
    reading = BubbleReading(dict.fromkeys(BUBBLE_CLASSES, 0.0) | probabilities, darkness)
    fills = [create_reading("fill", value) for value in fill_darknesses]
    assert decide_bubbles([reading, *fills])[0] == expected
