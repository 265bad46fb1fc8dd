"""Find a page's corner codes, and map the printed layout onto its scan."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import zxingcpp
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from drillbook.generator.papers.layout import PaperLayout, Rectangle
from drillbook.generator.papers.page_code import PageCode, parse_page_code
from drillbook.grader.scans.model_inputs import MARGIN_MM, GreyImage
from drillbook.grader.scans.regions import compute_bounds

type Points = NDArray[np.float64]
# A 3 by 3 projective transform from the layout's millimetres to the scan's pixels.
type Homography = NDArray[np.float64]

MIN_CODE_COUNT = 3
MAX_RESIDUAL_MM = 1.5
# Curled paper and uneven feeding move a box from where the corner codes put it.
_MAX_SHIFT_MM = 1.8
_MIN_OUTLINE_DARKNESS = 0.05
_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_CIRCLE_POINTS = _DIRECTIONS[::2]
_SQUARE_POINTS = _DIRECTIONS / np.abs(_DIRECTIONS).max(axis=1, keepdims=True)


def find_codes(image: Image.Image) -> dict[PageCode, Points]:
    """Return the four vertices of each corner code in `image`, clockwise from its top left."""
    codes: dict[PageCode, Points] = {}
    for barcode in zxingcpp.read_barcodes(
        np.asarray(image),
        zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode),
        try_rotate=False,
        try_downscale=False,
        try_invert=False,
    ):
        if code := parse_page_code(barcode.text):
            box = barcode.position
            vertices = box.top_left, box.top_right, box.bottom_right, box.bottom_left
            codes[code] = np.array([(point.x, point.y) for point in vertices], float)
    return codes


def find_remaining_codes(
    image: Image.Image, codes: dict[PageCode, Points]
) -> dict[PageCode, Points]:
    """Return `codes`, with those that enhancing `image` reveals if they are too few to align."""
    variants = _iter_enhanced_images(image)
    while len(codes) < MIN_CODE_COUNT and (variant := next(variants, None)):
        scale = np.divide(image.size, variant.size)
        codes = {code: points * scale for code, points in find_codes(variant).items()} | codes
    return codes


def _iter_enhanced_images(image: Image.Image) -> Iterator[Image.Image]:
    """Yield versions of `image` that suit noisy, blurred and coarse scans."""
    yield image.filter(ImageFilter.BoxBlur(1))
    sharpened = image.filter(ImageFilter.UnsharpMask(3, 150, 0))
    yield sharpened
    scale = 1.7 if max(image.size) < 2000 else 0.6
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    yield image.resize(size, Image.Resampling.BICUBIC)
    yield sharpened.resize(size, Image.Resampling.BICUBIC)


def fit_homography(layout: PaperLayout, codes: Mapping[PageCode, Points]) -> Homography | None:
    """Return the transform that fits `codes`, or None if they are too few or inconsistent."""
    if len(codes) < MIN_CODE_COUNT:
        return None
    unit_square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    printed = (layout.codes[code.corner] for code in codes)
    source = np.vstack([(r.x, r.y) + unit_square * (r.width, r.height) for r in printed])
    target = np.vstack(list(codes.values()))
    homography = solve_homography(source, target)
    projected = np.column_stack([target, np.ones(len(target))]) @ np.linalg.pinv(homography).T
    residual = np.abs(projected[:, :2] / projected[:, 2:] - source).max()
    return homography if residual <= MAX_RESIDUAL_MM else None


def solve_homography(source: Points, target: Points) -> Homography:
    """Return the least-squares projective transform from the `source` points to `target`."""
    rows = []
    for (x, y), (u, v) in zip(source, target, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return np.append(np.linalg.lstsq(np.array(rows), target.ravel())[0], 1).reshape(3, 3)


def measure_resolution(homography: Homography, layout: PaperLayout) -> float:
    """Return the scan's pixels per millimetre at the centre of the page."""
    weight = homography[2] @ (layout.page_width / 2, layout.page_height / 2, 1)
    return float(np.sqrt(abs(np.linalg.det(homography) / weight**3)))


def warp_page(
    image: Image.Image, homography: Homography, layout: PaperLayout, pixels_per_mm: float
) -> Image.Image:
    """Return the page of `layout`, cut from the scan `image` and made upright."""
    # Interpolation alone skips pixels of a finer scan, which breaks thin strokes.
    factor = max(1, int(measure_resolution(homography, layout) / pixels_per_mm + 0.1))
    matrix = np.diag([1, 1, factor]) @ homography @ np.diag([1, 1, pixels_per_mm])
    return (image.reduce(factor) if factor > 1 else image).transform(
        (round(layout.page_width * pixels_per_mm), round(layout.page_height * pixels_per_mm)),
        Image.Transform.PERSPECTIVE,
        (matrix / matrix[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BILINEAR,
        fillcolor=255,
    )


def crop_outlines(
    page: Image.Image, pixels_per_mm: float, outlines: Sequence[Rectangle], *, is_round: bool
) -> list[GreyImage] | None:
    """Return a crop with MARGIN_MM of each of the adjacent `outlines` on the upright `page`.

    Returns None if one is not visible: a covered or displaced box must not be read as blank.
    """
    crops = _crop_with_one_shift(page, pixels_per_mm, outlines, is_round)
    if crops or len(outlines) < 4:
        return crops
    # Curled paper moves the two ends of a long row or a grid by different amounts.
    middle = len(outlines) // 2
    first = crop_outlines(page, pixels_per_mm, outlines[:middle], is_round=is_round)
    second = first and crop_outlines(page, pixels_per_mm, outlines[middle:], is_round=is_round)
    return first + second if first and second else None


def _crop_with_one_shift(
    page: Image.Image, pixels_per_mm: float, outlines: Sequence[Rectangle], is_round: bool
) -> list[GreyImage] | None:
    region = compute_bounds(outlines, MARGIN_MM + _MAX_SHIFT_MM + 2 / pixels_per_mm)
    edges = region.x, region.y, region.x + region.width, region.y + region.height
    left, top, right, bottom = (round(edge * pixels_per_mm) for edge in edges)
    grey = np.asarray(page.crop((left, top, right, bottom)))
    paper_level = max(1.0, float(_select_quantile(grey[::3, ::3].ravel(), 0.8)))
    darkness, row_length = (1 - grey / np.float32(paper_level)).ravel(), grey.shape[1]
    rectangles = np.array([(item.x, item.y, item.width, item.height) for item in outlines])
    radii = rectangles[:, None, 2:] / 2

    def index_outlines(offset_mm: float) -> NDArray[np.intp]:
        directions = _CIRCLE_POINTS if is_round else _SQUARE_POINTS
        points = rectangles[:, None, :2] + radii + directions * (radii + offset_mm)
        pixels = (points * pixels_per_mm - (left, top)).astype(np.intp)
        indexes: NDArray[np.intp] = pixels[..., 1] * row_length + pixels[..., 0]
        return indexes

    on_outline, outside = index_outlines(0), index_outlines(0.6)
    max_shift = round(_MAX_SHIFT_MM * pixels_per_mm)
    steps = np.arange(-max_shift, max_shift + 1)
    shifts = (steps[:, None] * row_length + steps).reshape(-1, 1)
    stride = len(outlines) // 10 + 1
    scores = darkness.take(shifts + on_outline[::stride].ravel()).sum(axis=1)
    scores -= darkness.take(shifts + outside[::stride].ravel()).sum(axis=1)
    best_index = int(scores.argmax())
    neighbours = np.array([0, -1, 1, -row_length, row_length])[:, None, None]
    outline_darkness = darkness.take(on_outline + shifts[best_index] + neighbours).max(axis=0)
    if _select_quantile(outline_darkness, 0.25).min() < _MIN_OUTLINE_DARKNESS:
        return None
    shift_y, shift_x = (int(steps[index]) for index in divmod(best_index, len(steps)))
    crops = []
    for item in outlines:
        x = round((item.x - MARGIN_MM) * pixels_per_mm) - left + shift_x
        y = round((item.y - MARGIN_MM) * pixels_per_mm) - top + shift_y
        width = round((item.width + 2 * MARGIN_MM) * pixels_per_mm)
        height = round((item.height + 2 * MARGIN_MM) * pixels_per_mm)
        crops.append(grey[y : y + height, x : x + width])
    return crops


def _select_quantile[Value: np.generic](values: NDArray[Value], quantile: float) -> NDArray[Value]:
    """Return `quantile` along the last axis of `values`, without `np.quantile`'s overhead."""
    rank = int(values.shape[-1] * quantile)
    return np.partition(values, rank)[..., rank]
