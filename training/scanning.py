"""Simulate the printing, scanning and alignment of one crop."""

import io
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from drillbook.grader.scans.model_inputs import MARGIN_MM
from training.boxes import MARGIN
from training.bubbles import CLASS_BY_MARK, compose_bubble
from training.glyphs import choose_item
from training.pen import INK_PIXELS_PER_MM, Pen, add_ink, apply_pen


def scan_box(rng: np.random.Generator, ink: Image.Image, pen: Pen) -> np.ndarray:
    """Return the greyscale crop of a printed box that holds `ink`, from `compose_box`."""
    printed = Image.new("L", ink.size)
    draw = ImageDraw.Draw(printed)
    width, height = ink.width - 2 * MARGIN, ink.height - 2 * MARGIN
    level, thickness = int(rng.uniform(70, 255)), int(rng.integers(1, 6))
    corner_radius = choose_item(rng, (0, 0, 0, 6, 12))
    offsets = [(0, 0)]
    if rng.random() < 0.3:  # The neighbouring entries of a matrix.
        gap = choose_item(rng, (0, 10, 15, 20, 30))
        neighbours = ((width + gap, 0), (-width - gap, 0), (0, height + gap), (0, -height - gap))
        offsets += [offset for offset in neighbours if rng.random() < 0.6]
    for x, y in offsets:
        left, top = MARGIN + x - thickness // 2, MARGIN + y - thickness // 2
        bounds = (left, top, left + width + thickness - 1, top + height + thickness - 1)
        draw.rounded_rectangle(bounds, corner_radius, outline=level, width=thickness)
    if rng.random() < 0.1:  # Ruled paper.
        rule_level = int(rng.uniform(20, 80))
        for y in range(rng.integers(80), ink.height, rng.integers(60, 100)):
            draw.line((0, y, ink.width, y), rule_level, 2)
    if rng.random() < 0.2:  # Printed text that misalignment brings into the crop.
        depth = rng.uniform(2, 9)
        position, anchor = choose_item(
            rng,
            (
                ((depth, rng.uniform(40, ink.height - 40)), "rm"),
                ((ink.width - depth, ink.height / 2), "lm"),
                ((rng.uniform(0, width), depth + 3), "lb"),
                ((rng.uniform(0, width), ink.height - depth), "lt"),
            ),
        )
        label = choose_item(rng, ("Answer:", "(a)", "[2 marks]", "entropy", "1b"))
        draw.text(position, label, 255, _load_font(34), anchor)
    return simulate_scan(rng, printed, ink, pen)


def scan_bubble(
    rng: np.random.Generator, ink: Image.Image, pen: Pen, diameter_mm: float = 4.5
) -> np.ndarray:
    """Return the greyscale crop of a printed bubble that holds `ink`, from `compose_bubble`."""
    size = round((diameter_mm + 2 * MARGIN_MM) * INK_PIXELS_PER_MM)
    centre, radius = size / 2, diameter_mm * INK_PIXELS_PER_MM / 2
    printed, marks = Image.new("L", (size, size)), Image.new("L", (size, size))
    draw = ImageDraw.Draw(printed)
    level, thickness = int(rng.uniform(90, 255)), int(rng.integers(1, 5))
    pitch_x, pitch_y = 2 * radius + rng.uniform(10, 35, 2)
    offsets = [(0, -pitch_y), (0, pitch_y)]
    if rng.random() < 0.4:  # An id grid.
        offsets += [(x, y) for x in (-pitch_x, pitch_x) for y in (-pitch_y, 0, pitch_y)]
    else:
        side, anchor = choose_item(rng, ((1, "lm"), (1, "lm"), (-1, "rm")))
        position = (centre + side * (radius + rng.uniform(5, 22)), centre)
        label = choose_item(rng, (*"ABCDEFGH0123456789", "(a)", "True"))
        font = _load_font(int(rng.integers(26, 42)))
        draw.text(position, label, 255, font, anchor, stroke_width=int(rng.integers(2)))
    for x, y in [(0, 0)] + [offset for offset in offsets if rng.random() < 0.7]:
        outer = radius + thickness / 2
        bounds = (centre + x - outer, centre + y - outer, centre + x + outer, centre + y + outer)
        draw.ellipse(bounds, outline=level, width=thickness)
        if (x, y) == (0, 0):
            mark = ink
        elif rng.random() < 0.2:
            kind = choose_item(rng, (*CLASS_BY_MARK, *["fill", "tick", "cross", "crossed-out"] * 3))
            mark = compose_bubble(rng, pen, kind, diameter_mm)
        else:
            continue
        add_ink(marks, mark, centre + x - mark.width / 2, centre + y - mark.height / 2)
    return simulate_scan(rng, printed, marks, pen)


def simulate_scan(
    rng: np.random.Generator, printed: Image.Image, ink: Image.Image, pen: Pen
) -> np.ndarray:
    """Return `printed` and `ink` as scanned at 100 to 300 dpi, and misaligned."""
    reflectance = (255 - np.asarray(printed, np.float32)) * (1 - apply_pen(rng, ink, pen))
    image = Image.fromarray(reflectance.astype(np.uint8))
    draw = ImageDraw.Draw(image)
    for _ in range(rng.poisson(0.5)):  # Dust, smaller than a decimal point.
        x, y = rng.uniform(0, image.width), rng.uniform(0, image.height)
        draw.rectangle((x, y, x + rng.integers(2), y + rng.integers(2)), int(rng.uniform(60, 200)))
    shift = np.clip(rng.normal(0, 2, 2), -5, 5)
    image = image.rotate(
        rng.normal(0, 0.25), Image.Resampling.BILINEAR, translate=tuple(shift), fillcolor=255
    )
    image = image.filter(ImageFilter.GaussianBlur(rng.triangular(0.2, 0.5, 1.8)))
    dpi = choose_item(rng, (100, 150, 150, 200, 200, 200, 300))
    size = tuple(round(length * dpi / 25.4 / INK_PIXELS_PER_MM) for length in image.size)
    grey = np.array(image.resize(size, Image.Resampling.HAMMING), np.float32)
    if rng.random() < 0.08:  # A streak from dirt on the scanner's glass.
        lines = grey if rng.random() < 0.3 else grey.T
        start = rng.integers(len(lines))
        lines[start : start + rng.integers(1, 3)] *= rng.uniform(0.4, 0.9)
    if dpi >= 200 and rng.random() < 0.1:  # A bilevel scan whose threshold retains the ink.
        threshold = 255 * (1 - min(0.45, 0.4 * pen.darkness))
        noisy = grey + 4 * rng.standard_normal(grey.shape, np.float32)
        return np.where(noisy > min(threshold, 228), 255, 0).astype(np.uint8)
    grey = 255 * (grey / 255) ** rng.uniform(0.8, 1.4)
    if rng.random() < 0.3:  # The edge of a shadow.
        x = np.linspace(-1, 1, size[0], dtype=np.float32)
        y = np.linspace(-1, 1, size[1], dtype=np.float32)[:, None] * size[1] / size[0]
        distance = (x * rng.normal() + y * rng.normal() + rng.normal(0, 0.5)) * size[0] / dpi
        grey *= 1 - rng.uniform(0.03, 0.2) * (1 + np.tanh(distance * rng.uniform(1, 6)))
    grey = grey * rng.uniform(0.65, 1) + rng.uniform(0, 25)
    grey += max(0, rng.uniform(-1, 7)) * rng.standard_normal(grey.shape, np.float32)
    image = Image.fromarray(grey.clip(0, 255).astype(np.uint8))
    if rng.random() < 0.6:
        buffer = io.BytesIO()
        image.save(buffer, "JPEG", quality=int(rng.integers(25, 90)))
        image = Image.open(buffer)
    return np.asarray(image)


@cache
def _load_font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.load_default(size)
