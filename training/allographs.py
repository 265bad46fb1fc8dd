"""Vary a training writer beyond the data sets: other character shapes, and thinner strokes.

The data sets are mostly American, and their strokes are thicker than a ballpoint's.
"""

from functools import cache

import numpy as np
from PIL import Image, ImageFilter

from training.glyphs import DIGITS, Glyph, GlyphLibrary, Writer, choose_item

# Control points "x,y" of splines, with y from 0 (top) to 10 (baseline). "|" starts a new spline.
_TEMPLATES = {
    "0": (
        "3.5,0 1,1.5 0,5.5 1.2,9.3 3.2,10 5.4,7.8 6,3.8 4.8,0.6 2.6,0.2",
        "3,0 0.6,2.5 0.2,7 2.6,10 5.4,8 5.8,3 4,0.8",
        "4,0.4 1.6,0.8 0,5 1.6,9.6 4.6,9 6,4.6 4.6,0.6 2.4,0.4 1,2.4",
        "2.6,1 0.4,4 0.6,8.4 3,10 5.6,7 5.4,2 3.2,0 2.4,1.6 4,2.6 6.6,1.6",
    ),
    "1": (
        "0,4.5 2.2,2.4 4,0|4,0 3.9,5 3.7,10",
        "0,7.5 2.4,4 4.4,0|4.4,0 4.6,5 4.8,10",
        "0,9 1.8,4.6 3.2,0|3.2,0 4,5 5,10",
        "0,5.5 2.6,3.8 4.6,0|4.6,0 4,5 3.8,10",
        "0,2.4 1.2,1.3 2.2,0|2.2,0 2.1,5 2,10",
        "0,3 1.6,1.6 3,0|3,0 3,5 2.9,10|0.2,10 3,9.9 5.6,9.9",
        "0,4 2,2.4 3.6,0|3.6,0 3.3,5 3.3,9.2 4.4,9.8",
        "0.6,0 0.4,5 0,10",
    ),
    "2": (
        "0.5,2.4 1.6,0.4 4,0.2 5.2,2.4 3.4,6.2 0,10|0,10 3,9.7 6.2,9.8",
        "0.6,2 2.6,0 4.8,1.4 4.4,5.6 2,9.6 0.2,9.4 0.6,7.6 2.8,7.8 4.6,9.6 6.6,9.6",
        "0.4,0.8 2.6,0.1 5,0.6|5,0.6 3,5.2 0.2,9.8|0.2,9.8 3,9.4 6.4,9.8",
        "2,3.6 0.6,2.6 1.6,0.4 4.2,0.3 5,3 2.8,7 0,10|0,10 1.8,8.8 4.2,10 6.4,8.8",
    ),
    "3": (
        "0.6,1.4 2.8,0 5,1.4 4.2,3.8 2.2,4.7|2.2,4.7 4.8,5.4 5.6,7.8 3.2,10 0,8.8",
        "0.4,0.2 3,0.1 5.4,0|5.4,0 3.8,2.2 2,4.2|2,4.2 4.8,4.6 5.6,7.6 3,10 0,9",
        "1,0.6 3.6,0 4.6,1.6 2,4.2|2,4.2 4.6,5 4.6,8 0.6,10",
    ),
    "4": (
        "2.2,0 1.2,3.4 0,6.4|0,6.4 3,6.3 6.4,6.2|4.4,3 4.2,6.6 4,10",
        "4.4,0 2.2,3.4 0,6.8|0,6.8 3,6.7 6.4,6.7|4.4,0 4.4,5 4.3,10",
        "0.6,0 0.2,3.6 1.2,5.2 3.4,5 5,4|5.2,0 5,5 4.8,10",
        "3.4,0 1.4,3.6 0.2,6.2 2.2,6.8 6,6.2|4.2,4.8 3.9,7.4 3.6,10",
        "2.4,0 1,3.4 0,6.2|0,6.2 2.8,6.2 4.8,4.2|4.8,4.2 4.3,7 4,10",
        "0.8,0 0.6,2.6 0.4,5|0.4,5 3,5 6,4.9|4.6,0.4 4.6,5 4.6,10",
    ),
    "5": (
        "1.4,0.2 1,2.2 0.7,4.4|0.7,4.4 3.2,3.8 5.4,6 4.4,9.2 2,10 0,8.8|1.4,0.2 3.6,0.1 6,0",
        "1.4,0.8 1,2.8 1,4.6|1,4.6 3.6,4.6 4.8,7.2 3,9.8 0,9.4|2.2,0.8 4.6,0.3 7.2,0",
        "5.8,0 3.4,0.2 1.4,0.6|1.4,0.6 1,3.4 3.8,4.8 5,7.6 3,10 0,9.2",
        "1.6,0 1.2,2.4 1,4.6|1,4.6 3.8,4.4 5,7.4 2.6,10 0.4,9.2|1.4,1.2 3.8,0.8 6.2,0.5",
    ),
    "6": (
        "4.6,0 1.8,2 0.1,6.4 1.6,9.7 4.4,9.4 5.4,6.6 3.4,5 0.4,6.8",
        "3.4,0 1,4 0.4,8 2.6,10 5.2,8.2 4.6,5.8 2.4,6.8 1.8,9.6",
        "5.2,1.2 3.6,0 1,2 0,6.4 1.8,10 5,9 5.2,5.6 2.6,5 0.2,6.4",
    ),
    "7": (
        "0,0.3 3,0.2 5.8,0|5.8,0 4,5 2.4,10|1.4,5.3 4,5.1 6.6,4.9",
        "0,2 0.1,1 0.2,0.2|0.2,0.2 3,0.3 5.6,0|5.6,0 4.2,5 3,10|1.6,5.4 4.2,5.2 6.6,5",
        "0,1 1.4,0 3.4,0.7 5.4,0|5.4,0 4.2,5 3.4,10|1,5.8 4,5.2 7,4.6",
        "0,0.6 2.6,0 4.6,0.6 4,5 2.8,10|2.8,10 2.2,7.4 1.4,5.8|1.4,5.8 4,5.4 6.6,5.2",
        "0,0.2 3,0.1 6,0|6,0 3.8,5 2,10",
        "0.2,2.6 0.3,1.4 0.4,0.2|0.4,0.2 3,0.1 5.6,0|5.6,0 4.8,5 4,10",
    ),
    "8": (
        "4.8,1.2 2.8,0 0.8,1.8 2.8,4.6 5.2,7.6 3,10 0.4,8.2 2.6,4.8 5,1.8 4,0.3",
        "3,0 1,2 3,4.4 5,2.2 3,0|3,4.4 0.4,7 2.8,10 5.6,7.4 3,4.4",
        "4,0.4 1.8,0.2 1,2.4 3.4,5.4 4.2,8.6 2,10 0.6,8 3,4.2 6,0.8",
    ),
    "9": (
        "5,1 2.8,0 0.4,2 1,4.6 3.6,4.4 5.2,1|5.2,1 5.3,5.6 4.2,9.2 2,10 0,8.6",
        "5,0.8 2.6,0 0.2,2.4 1.6,4.6 4,3.6 5.2,0.8|5.2,0.8 4.8,5.4 4.4,10",
        "4.8,3.4 2.4,4.8 0.4,3 2,0.2 4.6,0.6 5.4,3.6 4,7.8 1.4,10",
        "4.4,0.2 1.8,0.6 0.4,3 2.2,4.4 4.8,2|4.8,2 5,6 4,9.6 1.8,10 0,9.6",
    ),
    ",": ("2,0 1.6,5 0,10", "4,0 2.4,5 0,10", "1,0 3,1.4 2.8,5.6 0,10", "0.6,0 0.5,5 0,10"),
    "-": ("0,0.3 5,0.1 10,0", "0,0 5,0.4 10,0.2"),
    "/": ("6,0 3,5 0,10", "5,0 2.9,5 0,10", "8,0 3.7,5 0,10"),
    "+": ("0,5 5,5 10,4.8|5,0 5,5 4.8,10",),
    "%": (
        "2,0.4 0.4,2 1.8,3.6 3.2,2 2,0.4|8,0 4.6,5 1,10|7,6.4 5.6,8 7,9.8 8.6,8 7,6.4",
        "1.4,1 0.8,1.8 1.6,2.4 2,1.6 1.4,1|7,0 4,5 1,10|6.4,7.6 5.8,8.4 6.6,9 7,8.2 6.4,7.6",
        "2,0.6 0.4,2 1.6,3.6 3,2 2,0.6|2,0.6 4.6,1 7,0|7,0 4.4,5 2,10|7,6.6 5.6,8 7,10 8.4,8 7,6.6",
    ),
    "e": (
        "0.4,5.6 4.6,5 7.4,2.6 5,0 1.2,2 0.2,6.4 3.4,10 8,8.6",
        "0,7.4 4.4,5.4 6.6,1.8 4.6,0 2,3.4 2.4,8.4 5.4,10 9,8",
    ),
}
_SPLINE_SAMPLE_COUNT = 5
# (row, column) offsets of a pixel's neighbours, clockwise from above.
_NEIGHBOURS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


def sample_varied_writer(rng: np.random.Generator, library: GlyphLibrary, text: str) -> Writer:
    """Return a writer of `library` whose glyphs for the characters of `text` may be replaced."""
    writer = library.sample_writer(rng)
    glyphs = dict(writer.glyphs)
    is_mixed, is_thinned = rng.random(2) < (0.2, 0.5)
    template_share = choose_item(rng, (0, 0, 0, 0.15, 0.3, 1))
    for character in sorted(set(text)):
        count = text.count(character)
        is_regional = character in "179" and template_share > 0
        share = max(template_share, 0.6 * is_regional) if character in DIGITS else 0.3
        if character in _TEMPLATES and rng.random() < share:
            template = choose_item(rng, _TEMPLATES[character])
            glyphs[character] = [_sample_template(rng, template) for _ in range(count)]
        elif character in DIGITS:
            table = library.sample_writer(rng).glyphs if is_mixed else glyphs
            samples = [choose_item(rng, table[character]) for _ in range(count)]
            glyphs[character] = [
                _draw_skeleton(rng, glyph)
                if is_thinned and isinstance(glyph, np.ndarray)
                else glyph
                for glyph in samples
            ]
    return Writer(writer.source, glyphs, irregularity=max(0, rng.uniform(-0.6, 1)))


def _sample_template(rng: np.random.Generator, template: str) -> Glyph:
    """Return Catmull-Rom splines through the control points of `template`, each displaced."""
    splines = [spline.split() for spline in template.split("|")]
    deviation = rng.uniform(0.15, 0.48)
    # Splines that share a control point stay joined.
    points = {
        name: np.array(name.split(","), float) + rng.normal(0, deviation, 2)
        for spline in splines
        for name in spline
    }
    t = np.linspace(0, 1, _SPLINE_SAMPLE_COUNT)[:, None, None]
    strokes = []
    for spline in splines:
        controls = np.array([points[name] for name in spline])
        tangents = np.gradient(controls, axis=0)
        curve = (1 - t) ** 2 * ((1 + 2 * t) * controls[:-1] + t * tangents[:-1])
        curve += t**2 * ((3 - 2 * t) * controls[1:] + (t - 1) * tangents[1:])
        strokes.append(curve.transpose(1, 0, 2).reshape(-1, 2) / 10)
    return strokes


def _draw_skeleton(rng: np.random.Generator, bitmap: np.ndarray) -> np.ndarray:
    """Return `bitmap` at twice the size, redrawn along its skeleton (Zhang and Suen, 1984)."""
    size = (2 * bitmap.shape[1], 2 * bitmap.shape[0])
    enlarged = np.asarray(Image.fromarray(bitmap).resize(size, Image.Resampling.BICUBIC))
    mask = np.pad(enlarged > 0.55 * np.median(bitmap.max(axis=1)), 3)
    pixels, indexes = mask.reshape(-1), np.flatnonzero(mask)
    offsets = np.array(_NEIGHBOURS) @ (mask.shape[1], 1)
    for is_removable in _create_thinning_tables() * 4:
        codes = pixels[indexes[:, None] + offsets] @ (1 << np.arange(8))
        pixels[indexes[is_removable[codes]]] = False
        indexes = indexes[pixels[indexes]]
    if len(indexes) < len(bitmap) or pixels.sum() > 8 * len(mask):
        return bitmap
    radius = rng.uniform(1, 1.6)
    image = Image.fromarray(mask * np.uint8(255)).filter(ImageFilter.GaussianBlur(radius))
    return (np.asarray(image)[2:-2, 2:-2] * (2.5 * radius)).clip(0, 255).astype(np.uint8)


@cache
def _create_thinning_tables() -> tuple[np.ndarray, np.ndarray]:
    """Return, for both passes, whether a pixel is removed, by the bit mask of its neighbours."""
    bits = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
    is_boundary = (bits.sum(axis=1) >= 3) & (bits.sum(axis=1) <= 6)
    is_boundary &= (~bits & np.roll(bits, -1, axis=1)).sum(axis=1) == 1
    up, right, down, left = bits[:, ::2].T
    return is_boundary & ~(right & down & (up | left)), is_boundary & ~(up & left & (right | down))
