import msgspec
import numpy as np
import pytest
from PIL import Image, ImageDraw
from support.scans import PEN, WRITER

from drillbook.grader.scans.acceptance import Outcome, decide_box
from drillbook.grader.scans.boxes import BoxReading, read_boxes
from training.boxes import compose_box
from training.pen import INK_PIXELS_PER_MM
from training.scanning import scan_box

UNDERTRAINED = pytest.mark.xfail(reason="the packaged weights had only short runs on a CPU")


def read_composed_boxes(text, content="number", size_mm=(48, 12), count=8):
    rng, readings = np.random.default_rng(0), []
    for _ in range(count):
        crop = scan_box(rng, compose_box(rng, WRITER, PEN, text, size_mm, content), PEN)
        readings += read_boxes([crop], crop.shape[1] / (size_mm[0] + 4))
    return readings


def get_status(reading, key):
    def get_outcome(text):
        return Outcome("right" if text.replace(",", ".") == key else "wrong")

    return decide_box(reading, get_outcome, [key]).status


def draw_empty_box():
    image = Image.new("L", (520, 160), 255)
    ImageDraw.Draw(image).rectangle((20, 20, 500, 140), outline=0, width=2)
    return image


@pytest.mark.parametrize(
    "text",
    [
        "0.706",
        "-3,25",
        "84.9%",
        pytest.param("12/17", marks=UNDERTRAINED),
        pytest.param("2.5e-3", marks=UNDERTRAINED),
    ],
)
def test_notations_are_read(text):
    texts = [reading.candidates[0][0].replace(",", ".") for reading in read_composed_boxes(text)]
    assert texts.count(text.replace(",", ".")) >= 6


@UNDERTRAINED
def test_matrix_entries_are_accepted():
    readings = read_composed_boxes("-0.25", size_mm=(22, 10))
    assert [get_status(reading, "-0.25") for reading in readings].count("accepted") >= 6


@pytest.mark.parametrize(
    "content",
    ["crossed-out", "rewritten", "scribble", "two-lines", "stacked-fraction", "sign-outside"],
)
def test_content_that_is_not_one_number_is_held(content):
    assert {get_status(r, "0.706") for r in read_composed_boxes("0.706", content)} == {"review"}


def test_empty_boxes_are_blank():
    statuses = [get_status(reading, "1") for reading in read_composed_boxes("1", "blank")]
    assert statuses.count("blank") >= 7


@pytest.mark.parametrize(
    "stroke, level", [((200, 50, 204, 110), 225), ((200, 80, 240, 82), 0), ((2, 60, 12, 100), 0)]
)
def test_faint_small_or_outside_ink_is_not_blank(stroke, level):
    empty, image = draw_empty_box(), draw_empty_box()
    ImageDraw.Draw(image).line(stroke, level, 4)
    readings = read_boxes([np.asarray(empty), np.asarray(image)], INK_PIXELS_PER_MM)
    assert [get_status(reading, "7") for reading in readings] == ["blank", "review"]


def test_reading_is_small_and_serialisable():
    [reading] = read_composed_boxes("0.706", count=1)
    encoded = msgspec.json.encode(reading)
    assert msgspec.json.decode(encoded, type=BoxReading) == reading and len(encoded) < 2000


def test_thin_line_through_a_number_is_held():
    rng = np.random.default_rng(0)
    for slope in (-0.15, -0.05, 0, 0.05, 0.15):
        ink = compose_box(rng, WRITER, PEN, "0.706")
        left, top, right, bottom = ink.getbbox()
        y, rise = (top + bottom) / 2, slope * (right - left) / 2
        ImageDraw.Draw(ink).line((left, y - rise, right, y + rise), 150, 2)
        crop = np.minimum(np.asarray(draw_empty_box()), 255 - np.asarray(ink))
        assert get_status(*read_boxes([crop], INK_PIXELS_PER_MM), "0.706") == "review"
