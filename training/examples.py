"""Sample labelled network inputs for training."""

import numpy as np
from PIL import ImageFilter

from drillbook.grader.scans import model_inputs
from training.allographs import sample_varied_writer
from training.boxes import CLASS_BY_CONTENT, compose_box, sample_number, sample_symbols
from training.bubbles import CLASS_BY_MARK, compose_bubble
from training.glyphs import DIGITS, GlyphLibrary, choose_item
from training.pen import add_ink, sample_pen
from training.scanning import scan_box, scan_bubble

MAX_TEXT_LENGTH = 12
_CONTENTS = (
    *CLASS_BY_CONTENT,
    *["number"] * 44,
    *["crossed-out", "struck-through"] * 4,
    "working",
    "blank",
)
_MARKS = (*CLASS_BY_MARK, *["empty", "fill", "crossed-out"] * 3, "tick", "cross")


def sample_box_example(rng: np.random.Generator, library: GlyphLibrary, input_width: int) -> tuple:
    """Return (input, index in BOX_CLASSES, CTC classes of the text padded with zeros).

    The box is shortened to fit `input_width` pixels, if that is less than BOX_INPUT_WIDTH.
    """
    size_mm = choose_item(rng, ((48, 12), (48, 12), (22, 10), rng.uniform((16, 9), (60, 14))))
    if input_width < model_inputs.BOX_INPUT_WIDTH:
        margins = 2 * model_inputs.MARGIN_MM
        max_width = input_width * (size_mm[1] + margins) / model_inputs.BOX_INPUT_HEIGHT - margins
        size_mm = (min(size_mm[0], max_width), size_mm[1])
    content, pen = choose_item(rng, _CONTENTS), sample_pen(rng)
    max_length = min(MAX_TEXT_LENGTH, round(size_mm[0] / 3.6))
    sample_text = sample_symbols if content == "number" and rng.random() < 0.04 else sample_number
    text = sample_text(rng, max_length)
    if rng.random() < 0.15:  # Runs of one digit, as in 0.001 or 1100, are rare in uniform draws.
        digit = choose_item(rng, "0011" + DIGITS)
        text = "".join(digit if c in DIGITS and rng.random() < 0.6 else c for c in text)
    writer = sample_varied_writer(rng, library, text)
    ink = compose_box(rng, writer, pen, text, size_mm, content)
    if content != "blank" and rng.random() < 0.05:  # The residue of an erased answer.
        erased = compose_box(rng, writer, pen, sample_number(rng, max_length), size_mm)
        gain = rng.uniform(0.04, 0.16)
        add_ink(ink, erased.filter(ImageFilter.BoxBlur(1)).point(lambda x: x * gain), 0, 0)
    target = np.zeros(MAX_TEXT_LENGTH, np.uint8)
    if content == "number":
        target[: len(text)] = [model_inputs.ALPHABET.index(character) + 1 for character in text]
    class_index = model_inputs.BOX_CLASSES.index(CLASS_BY_CONTENT[content])
    return model_inputs.prepare_box(scan_box(rng, ink, pen))[:, :input_width], class_index, target


def sample_bubble_example(rng: np.random.Generator) -> tuple:
    """Return (input, index in BUBBLE_CLASSES)."""
    mark, pen, diameter_mm = choose_item(rng, _MARKS), sample_pen(rng), rng.uniform(3.8, 5.2)
    crop = scan_bubble(rng, compose_bubble(rng, pen, mark, diameter_mm), pen, diameter_mm)
    return model_inputs.prepare_bubble(crop), model_inputs.BUBBLE_CLASSES.index(CLASS_BY_MARK[mark])
