"""Draw strokes and lines of glyphs. Ink is a mode-L image: 0 is paper and 255 full coverage."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from training.glyphs import DIGITS, Glyph, Writer, choose_item

INK_PIXELS_PER_MM = 10


@dataclass(frozen=True)
class Pen:
    """A writing instrument: stroke `width` in pixels, `darkness` and `grain` from 0 to 1."""

    width: float
    darkness: float
    grain: float


def sample_pen(rng: np.random.Generator) -> Pen:
    """Return a random pencil (three in ten) or pen."""
    if rng.random() < 0.3:
        return Pen(rng.uniform(3, 6.5), rng.uniform(0.3, 0.7), rng.uniform(0.15, 0.5))
    return Pen(rng.uniform(2.4, 6.5), rng.uniform(0.6, 1), rng.uniform(0, 0.25))


def apply_pen(rng: np.random.Generator, ink: Image.Image, pen: Pen) -> np.ndarray:
    """Return the share of light that `ink` absorbs, with the darkness and grain of `pen`."""
    texture = Image.fromarray(rng.integers(0, 256, (ink.height // 3, ink.width // 3), np.uint8))
    grain = np.asarray(texture.resize(ink.size, Image.Resampling.BILINEAR), np.float32)
    return np.asarray(ink, np.float32) * (pen.darkness / 255) * (1 - grain * (pen.grain / 255))


def draw_polyline(ink: Image.Image, points: np.ndarray, width: float) -> None:
    """Draw `points`, an array of (x, y) in pixels, with round caps."""
    draw, radius = ImageDraw.Draw(ink), max(0.5, (width - 1) / 2)
    if len(points) > 1:
        draw.line(points.ravel().tolist(), 255, max(2, round(width)))
    for x, y in points[:: max(1, len(points) // 12)].tolist() + points[-1:].tolist():
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), 255)


def draw_freehand(rng: np.random.Generator, ink: Image.Image, vertices, width: float) -> None:
    """Draw through `vertices`, bending each segment as a hand does."""
    vertices = np.asarray(vertices, float)
    starts, deltas = vertices[:-1, None], np.diff(vertices, axis=0)[:, None]
    position = np.linspace(0, 1, 7)[:, None]
    bends = rng.normal(0, 0.025, (len(deltas), 1, 1)) * deltas[..., ::-1] * (1, -1)
    points = starts + deltas * position + bends * np.sin(np.pi * position)
    draw_polyline(ink, points.reshape(-1, 2), width)


def add_ink(ink: Image.Image, addition: Image.Image, left: float, top: float) -> None:
    """Add `addition` to `ink` with its top left corner at (`left`, `top`)."""
    x, y = round(left), round(top)
    region = ink.crop((x, y, x + addition.width, y + addition.height))
    ink.paste(ImageChops.lighter(region, addition), (x, y))


def render_line(
    rng: np.random.Generator, writer: Writer, text: str, height: float, pen: Pen
) -> Image.Image:
    """Return `text` with digits `height` pixels high, cropped to its ink."""
    aspect, spacing = rng.uniform(0.7, 1.15), rng.uniform(-0.03, 0.32)
    if rng.random() < 0.12:
        spacing = rng.uniform(0.3, 0.7)
    is_continental = writer.source == "qmnist" and rng.random() < 0.25
    threshold, distortion = rng.uniform(50, 165), rng.uniform(0.02, 0.09)
    stroke_width = min(pen.width, max(2.4, height / 7))
    sample = writer.glyphs["0"][0]
    if isinstance(sample, np.ndarray) and rng.random() < 0.7:
        # Match the symbols to the bitmap digits: a stroke's width is twice area over perimeter.
        mask = np.pad(sample > threshold, 1)
        perimeter = 0.8 * (np.diff(mask, axis=0).sum() + np.diff(mask, axis=1).sum())
        stroke_width = np.clip(2 * mask.sum() / max(perimeter, 1) * height / len(sample), 2.4, 9)
    line = Image.new("L", (round(height * (2.2 * len(text) + 3)), round(height * 3)))
    x, baseline = height, 2 * height
    for character in text:
        if character == " ":
            x += height * rng.uniform(0.25, 0.6)
            continue
        glyph = choose_item(rng, writer.glyphs["x" if character == "×" else character])
        glyph_height, glyph_aspect, rise = _sample_geometry(rng, character, glyph)
        image = _render_glyph(
            rng,
            glyph,
            glyph_height * height,
            aspect * glyph_aspect,
            stroke_width * (rng.uniform(1.05, 1.6) if character == "." else 1),
            threshold,
            distortion,
        )
        if is_continental and character in "17" and isinstance(glyph, np.ndarray):
            image = _add_continental_stroke(rng, image, character, stroke_width)
        if writer.irregularity:
            image = _transform_glyph(rng, image, character, writer.irregularity)
            rise += rng.normal(0, 0.04 * writer.irregularity)
            x += height * rng.normal(0, 0.06 * writer.irregularity) * (character in DIGITS)
        gap = height * (spacing + rng.normal(0, 0.05))
        if character in ".,-":
            gap = max(gap, height * rng.uniform(0.04, 0.2))
            x += height * rng.uniform(0.04, 0.16)
        elif character == "/":
            x -= image.width * rng.uniform(0, 0.2)
            gap -= image.width * rng.uniform(0, 0.2)
        elif image.width < 0.3 * height:
            x += 0.08 * height
            gap += 0.08 * height
        baseline += height * rng.normal(0, 0.025)
        add_ink(line, image, x, baseline - rise * height - image.height / 2)
        x += image.width + gap
    slant, slope = rng.normal(0.02, 0.12), rng.normal(0, 0.02)
    left, top, right, bottom = line.getbbox()
    padding_x, padding_y = abs(slant) * (bottom - top) / 2 + 2, abs(slope) * (right - left) / 2 + 2
    line = line.crop((left - padding_x, top - padding_y, right + padding_x, bottom + padding_y))
    matrix = (1, slant, -slant * line.height / 2, slope, 1, -slope * line.width / 2)
    line = line.transform(line.size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    line = line.crop(line.getbbox())
    if height > 45 and rng.random() < 0.06:  # A felt-tip pen.
        line = line.crop((-1, -1, line.width + 1, line.height + 1)).filter(ImageFilter.MaxFilter(3))
    return line


def _transform_glyph(
    rng: np.random.Generator, image: Image.Image, character: str, irregularity: float
) -> Image.Image:
    """Return the glyph `image` resized, rotated and lightened in proportion to `irregularity`."""
    scales = np.exp(irregularity * (rng.uniform(-0.17, 0.13) + rng.uniform(-0.1, 0.25, 2) * (1, 0)))
    if character == ".":
        scales *= 1 + irregularity * rng.random()
    size = np.maximum(2, np.round(scales * image.size)).astype(int).tolist()
    image = image.resize(size, Image.Resampling.BILINEAR)
    image = image.rotate(rng.normal(0, 5 * irregularity), Image.Resampling.BILINEAR, expand=True)
    gain = 1 - 0.5 * irregularity * rng.random()
    image = Image.fromarray((np.asarray(image) * gain).astype(np.uint8))
    return image.crop(image.getbbox())


def _add_continental_stroke(
    rng: np.random.Generator, image: Image.Image, digit: str, stroke_width: float
) -> Image.Image:
    """Return a US `digit` with the upstroke of a continental 1, or the bar of a continental 7."""
    height = image.height
    image = image.crop((-height, 0, image.width + height, height))
    y = min(height - 1, round(stroke_width / 2 if digit == "1" else height * 0.55))
    x = np.average(np.arange(image.width), weights=np.asarray(image)[y] + 1e-6)
    if digit == "1":
        stroke = [(x, y), (x - height * rng.uniform(0.25, 0.55), height * rng.uniform(0.3, 0.65))]
    else:
        stroke = [(x + side * height * rng.uniform(0.15, 0.3), y - side) for side in (-1, 1)]
    draw_freehand(rng, image, stroke, stroke_width)
    return image.crop(image.getbbox())


def _sample_geometry(
    rng: np.random.Generator, character: str, glyph: Glyph
) -> tuple[float, float, float]:
    """Return a glyph's height, horizontal stretch and centre above the baseline (digit = 1)."""
    if character in DIGITS:
        return rng.uniform(0.86, 1.14), rng.uniform(0.88, 1.12), rng.normal(0.5, 0.035)
    if character == "/":
        return rng.uniform(1.05, 1.55), rng.uniform(0.5, 1.05), rng.normal(0.47, 0.06)
    if character == "+":
        return rng.uniform(0.45, 0.85), 1, rng.normal(0.5, 0.07)
    width, height = np.ptp(np.vstack(glyph), axis=0) + 1e-3
    if character == ".":
        rise = rng.uniform(0.3, 0.5) if rng.random() < 0.08 else rng.normal(0.07, 0.06)
        return height * min(1, rng.uniform(0.03, 0.14) / max(width, height)), 1, rise
    if character == ",":
        length = rng.uniform(0.27, 0.55)
        return height * length / max(width, height), 1, rng.normal(-0.04, 0.06)
    if character == "-":
        scale = rng.uniform(0.35, 0.8) / width
        scaled_height = min(height * scale, 0.13)
        return scaled_height, height * scale / scaled_height, rng.normal(0.5, 0.09)
    if character == "%":
        return rng.uniform(0.85, 1.25), min(1, 1.2 * height / width), rng.normal(0.5, 0.05)
    if character == "'":
        return height * 0.35 / max(width, height), 1, 1.0
    height = rng.uniform(0.5, 0.8) if character in "e×" else np.clip(height, 0.45, 1.3)
    return height, 1, height / 2 - (0.4 if character in "gjpqy" else 0)


def _render_glyph(
    rng: np.random.Generator,
    glyph: Glyph,
    height: float,
    aspect: float,
    stroke_width: float,
    threshold: float,
    distortion: float,
) -> Image.Image:
    """Return `glyph` at `height` pixels, with a random warp of relative size `distortion`."""
    if isinstance(glyph, np.ndarray):
        row_count, column_count = glyph.shape
        scale = height / max(row_count, 0.8 * column_count)
        size = (round((column_count + 6) * scale * aspect), round((row_count + 6) * scale))
        corners = np.array([(-3, -3), (-3, row_count + 3), (3, row_count + 3), (3, -3)], float)
        corners[2:, 0] += column_count
        corners += np.clip(rng.normal(0, distortion * 16, (4, 2)), -2.5, 2.5)
        source = Image.fromarray(glyph).crop((-6, -6, column_count + 6, row_count + 6))
        quad = (corners + 6).ravel().tolist()
        image = source.transform(size, Image.Transform.QUAD, quad, Image.Resampling.BILINEAR)
        threshold = min(threshold, 0.55 * np.median(glyph.max(axis=1)))
        coverage = (np.asarray(image, np.float32) - threshold) * 3 + 128
        image = Image.fromarray(coverage.clip(0, 255).astype(np.uint8))
        return image.crop(image.getbbox())
    points = np.vstack(glyph)
    extent = np.ptp(points, axis=0) + 1e-3
    points = (points - points.min(axis=0)) / extent
    # A smooth warp makes many shapes from the two samples that each UJI writer gave.
    phases = points @ rng.normal(0, 2.5, (2, 2)) + rng.uniform(0, 2 * np.pi, 2)
    points = (points + distortion * np.sin(phases)) * extent * (height / extent[1]) * (aspect, 1)
    points += stroke_width - points.min(axis=0)
    image = Image.new("L", tuple((points.max(axis=0) + stroke_width + 1).astype(int).tolist()))
    for stroke in np.split(points, np.cumsum([len(stroke) for stroke in glyph[:-1]], dtype=int)):
        draw_polyline(image, stroke, stroke_width)
    return image.crop(image.getbbox())
