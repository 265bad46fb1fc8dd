import numpy as np
import pytest
from PIL import Image, ImageDraw

from drillbook.grader.scans.strike_detection import has_continuous_stroke


@pytest.mark.parametrize(
    "line, expected",
    [
        (None, False),
        ((20, 20, 110, 20), True),
        ((20, 8, 110, 32), True),
        ((26, 30, 104, 12), True),
        ((0, 20, 30, 20), False),  # A minus sign that touches the first digit.
    ],
)
def test_faint_line_across_three_digits(line, expected):
    image = Image.new("L", (180, 42), 10)
    draw = ImageDraw.Draw(image)
    if line:
        draw.line(line, 90)
    for left in (20, 55, 90):
        draw.ellipse((left, 8, left + 20, 32), outline=220, width=2)
    assert has_continuous_stroke(np.asarray(image)) is expected


def test_single_digit_is_not_a_strike():
    image = Image.new("L", (180, 42))
    ImageDraw.Draw(image).line((20, 8, 32, 8, 24, 32), 220, 2)
    assert not has_continuous_stroke(np.asarray(image))
