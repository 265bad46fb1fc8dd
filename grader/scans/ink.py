"""Measure handwriting where no reader looks: on pages without codes, and outside the boxes."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from drillbook.generator.papers.layout import PaperLayout, Rectangle
from drillbook.grader.scans.alignment import Homography, measure_resolution, warp_page

type InkMask = NDArray[np.bool_]

MASK_PIXELS_PER_MM = 2.5
# At the resolution of the mask, PDFium moves and drops thin strokes of text.
PRINT_PIXELS_PER_MM = 5
# A tick or a short underline covers about 2 mm².
MAX_STRAY_AREA_MM2 = 1.2
_MAX_BLANK_PAGE_AREA_MM2 = 4.0
_MIN_CONTRAST = 0.08
_MIN_PAPER_LEVEL = 80
_MAX_PRINT_LEVEL = 245
_MAX_SHIFT_PIXELS = 2
_STRIP_PIXELS = 100


def is_blank_page(image: Image.Image) -> bool:
    """Return whether the scan `image` has no ink, apart from dust and the shadows of its edges."""
    small = image.reduce(max(1, round(max(image.size) / 297 / MASK_PIXELS_PER_MM)))
    if np.asarray(small).max() < _MIN_PAPER_LEVEL:  # A failed exposure, not an empty sheet.
        return False
    mask = _find_ink(small)
    edge = round(10 * MASK_PIXELS_PER_MM)
    return _measure_area(mask[edge:-edge, edge:-edge]) <= _MAX_BLANK_PAGE_AREA_MM2


def find_page_ink(image: Image.Image, homography: Homography, layout: PaperLayout) -> InkMask:
    """Return the print and handwriting of the scan `image`, upright at MASK_PIXELS_PER_MM."""
    # Streaks follow the scanner's axes, so they are removed before the skew is.
    factor = max(1, round(measure_resolution(homography, layout) / MASK_PIXELS_PER_MM))
    levels = Image.fromarray(~_find_ink(image.reduce(factor)) * np.uint8(255))
    scaling = np.diag([1, 1, factor])
    mask: InkMask = (
        np.asarray(warp_page(levels, scaling @ homography, layout, MASK_PIXELS_PER_MM)) < 160
    )
    return mask


def find_print(printed: Image.Image | None, shape: tuple[int, ...]) -> InkMask:
    """Return a mask of `shape` that covers the print of `printed`, if there is one.

    `printed` is the unfilled page at PRINT_PIXELS_PER_MM.
    """
    page = Image.new("L", (shape[1] + 2, shape[0] + 2), 255)
    if printed:
        page.paste(printed.reduce(round(PRINT_PIXELS_PER_MM / MASK_PIXELS_PER_MM)), (1, 1))
    mask = np.asarray(page) < _MAX_PRINT_LEVEL
    mask = mask[:-2] | mask[1:-1] | mask[2:]
    dilated: InkMask = mask[:, :-2] | mask[:, 1:-1] | mask[:, 2:]
    return dilated


def measure_ink(mask: InkMask, area: Rectangle, margin: float) -> float:
    """Return the mm² of `mask` inside `area`, extended by `margin` millimetres."""
    return _measure_area(mask[_to_slices(area, margin)])


def measure_handwriting(
    mask: InkMask,
    print_mask: InkMask,
    region: Rectangle,
    excluded: Sequence[tuple[Rectangle, float]],
) -> float:
    """Return the mm² of `mask` in `region` that `print_mask` does not cover.

    `excluded` has the rectangles to leave out, each with a margin in millimetres.
    """
    mask, (rows, columns) = mask.copy(), _to_slices(region, 0)
    for rectangle, margin in excluded:
        mask[_to_slices(rectangle, margin)] = False
    paper = ~np.pad(print_mask, _MAX_SHIFT_PIXELS)
    offsets = list(product(range(2 * _MAX_SHIFT_PIXELS + 1), repeat=2))

    def subtract_print(left: int) -> InkMask:
        ink = mask[rows, left : min(left + _STRIP_PIXELS, columns.stop)]
        height, width = ink.shape
        shifted = (paper[rows.start + y :, left + x :][:height, :width] for y, x in offsets)
        return min((ink & item for item in shifted), key=np.count_nonzero)

    # Curled paper moves the print from where the corner codes put it, so each strip is registered.
    strips = map(subtract_print, range(columns.start, columns.stop, _STRIP_PIXELS))
    return _measure_area(np.hstack(list(strips)))


def _find_ink(image: Image.Image) -> InkMask:
    """Return the pixels of `image`, at MASK_PIXELS_PER_MM, that are darker than their surround."""
    background = np.asarray(image.filter(ImageFilter.BoxBlur(4)), np.float32)
    contrast = 1 - np.asarray(image) / np.maximum(background, 1)
    # Dirt on a scanner's glass leaves a streak along a whole column or row.
    contrast -= np.maximum(np.median(contrast[::8], axis=0), 0)
    contrast -= np.maximum(np.median(contrast[:, ::8], axis=1, keepdims=True), 0)
    mask: InkMask = contrast > _MIN_CONTRAST
    return mask


def _measure_area(mask: InkMask) -> float:
    """Return the mm² of the pixels of `mask` that have a neighbour, which dust does not."""
    centre = mask[1:, 1:-1]
    neighbours = mask[1:, :-2] | mask[:-1, :-2] | mask[:-1, 1:-1] | mask[:-1, 2:]
    return round(int((centre & neighbours).sum()) / MASK_PIXELS_PER_MM**2, 1)


def _to_slices(area: Rectangle, margin: float) -> tuple[slice, slice]:
    def to_slice(start: float, length: float) -> slice:
        edges = start - margin, start + length + margin
        return slice(*(max(0, round(edge * MASK_PIXELS_PER_MM)) for edge in edges))

    return to_slice(area.y, area.height), to_slice(area.x, area.width)
