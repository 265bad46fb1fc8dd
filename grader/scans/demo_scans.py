"""Simulated scans for `drillbook demo`, written with one packaged glyph for each character."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

import msgspec
import numpy as np
from PIL import Image, ImageDraw

from drillbook.generator.assignment.directory import HANDOUT_STEM, OutputDirectory
from drillbook.generator.papers.layout import AnswerBox, Rectangle, read_layout
from drillbook.grader.scans import page_simulation
from drillbook.grader.scans.files import render_handout_page
from drillbook.grader.scans.model_inputs import FloatArray
from drillbook.grader.scans.page_simulation import PAGE_PIXELS_PER_MM, Device
from drillbook.grader.scans.regions import group_boxes
from drillbook.grader.scans.scripts import list_required_pages

# Polylines by character, in hundredths of a digit's height, with the baseline at y = 0.
type Glyphs = Mapping[str, Sequence[Sequence[tuple[int, int]]]]

# An answer with this prefix is written and then crossed out.
CROSSED_OUT = "~"
_NOTICE = "SIMULATED: a program wrote these answers, not a student."
_DIGIT_HEIGHT_MM = 5
_PEN_PIXELS, _PEN_LEVEL = 4, 210


def iter_script_scans(
    rng: np.random.Generator,
    directory: OutputDirectory,
    student_id: str,
    answers: Mapping[str, str],
    device: Device,
) -> Iterator[bytes]:
    """Yield a labelled JPEG from `device` of each page with `answers`, which are by part id."""
    glyph_file = files("drillbook.templates") / "starters" / "demo-glyphs.json"
    glyphs: Glyphs = msgspec.json.decode(glyph_file.read_bytes())
    layout = read_layout(directory.get_layout_file(student_id))
    handout = directory.get_handout_directory(student_id) / f"{HANDOUT_STEM}.pdf"
    for number in sorted(list_required_pages(layout)):
        page = render_handout_page(handout, number, PAGE_PIXELS_PER_MM)
        ImageDraw.Draw(page).text((page.width / 2, 60), _NOTICE, 0, anchor="mm", font_size=45)
        for part_id, boxes in group_boxes(layout, number).items():
            for outline, absorption in _iter_inks(rng, glyphs, boxes, answers[part_id]):
                page_simulation.add_ink(page, outline, absorption)
        yield page_simulation.simulate_scan(rng, page, device)


def _iter_inks(
    rng: np.random.Generator, glyphs: Glyphs, boxes: Sequence[AnswerBox], text: str
) -> Iterator[tuple[Rectangle, FloatArray]]:
    is_bubble = boxes[0].kind == "bubble"
    for box in page_simulation.select_bubbles(boxes, text) if is_bubble else boxes:
        size = round(box.width * PAGE_PIXELS_PER_MM), round(box.height * PAGE_PIXELS_PER_MM)
        draw = ImageDraw.Draw(ink := Image.new("L", size))
        if is_bubble:
            turns = np.linspace(0, 1, 60)
            spiral = (1 + 1j + 0.85 * turns * np.exp(35j * turns)) * ink.width / 2
            draw.line([(z.real, z.imag) for z in spiral.tolist()], _PEN_LEVEL, _PEN_PIXELS + 1)
        else:
            _draw_text(rng, draw, glyphs, text, ink.width)
        yield box, np.asarray(ink, np.float32) / np.float32(255)


def _draw_text(
    rng: np.random.Generator, draw: ImageDraw.ImageDraw, glyphs: Glyphs, text: str, width: int
) -> None:
    """Write `text` from the top left, in lines of at most `width` pixels."""
    height = _DIGIT_HEIGHT_MM * PAGE_PIXELS_PER_MM
    left = x = 0.6 * height
    baseline = 1.5 * height
    for word in text.removeprefix(CROSSED_OUT).lower().split():
        if x > left and x + 0.7 * height * len(word) > width:
            x, baseline = left, baseline + 1.6 * height
        for character in word:
            scale, y = rng.normal(height / 100, height / 2000, 2), rng.normal(baseline, 1.5)
            strokes = [np.array(stroke) * scale + (x, y) for stroke in glyphs[character]]
            for stroke in strokes:
                draw.line(stroke.ravel().tolist(), _PEN_LEVEL, _PEN_PIXELS, "curve")
                draw.circle(stroke[0].tolist(), _PEN_PIXELS / 2, _PEN_LEVEL)
            x = np.vstack(strokes)[:, 0].max() + 0.22 * height
        x += 0.6 * height
    for y in (0.3, 0.6) if text.startswith(CROSSED_OUT) else ():
        line = left / 2, baseline - y * height, x - 0.5 * height, baseline - (y + 0.1) * height
        draw.line(line, _PEN_LEVEL, _PEN_PIXELS)
