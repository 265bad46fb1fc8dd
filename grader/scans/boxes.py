"""Read number boxes. Reading never sees the key: `acceptance` applies that afterwards."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from drillbook.grader.scans import ctc
from drillbook.grader.scans.model_inputs import (
    ALPHABET,
    BOX_CLASSES,
    BOX_INPUT_HEIGHT,
    BOX_INPUT_WIDTH,
    MARGIN_MM,
    GreyImage,
    prepare_box,
)
from drillbook.grader.scans.networks import apply_class_weights, run_box_network
from drillbook.grader.scans.strike_detection import has_continuous_stroke

# The factor on the odds of "cancelled", by whether one stroke spans the writing.
_CANCELLED_WEIGHTS = {True: 100.0, False: 0.3}
_BORDER_HALF_WIDTH_MM = 0.7  # With blur and misalignment.
_MAX_PAPER_DARKNESS = 12  # Of 255.
_BORDER_CLEARANCE_MM = 1.0
_MIN_INK_CONTRAST = 10
_MIN_SIDE_INK_CONTRAST = 64


@dataclass(frozen=True, slots=True)
class BoxReading:
    """What one box holds. It is serialisable, and enough to apply any key without the image.

    Attributes:
        class_probabilities: The probability of each of BOX_CLASSES.
        candidates: (text, probability) if the box holds a number, most probable first.
        ink_area_mm2: The area of the ink inside and beside the box, measured without the network.
        frames: The network's CTC output, from `ctc.encode_frames`.
    """

    class_probabilities: dict[str, float]
    candidates: tuple[tuple[str, float], ...]
    ink_area_mm2: float
    frames: bytes

    def compute_probability(self, *texts: str) -> float:
        """Return the exact total probability of the distinct `texts`, if the box holds a number."""
        return ctc.compute_text_probability(ctc.decode_frames(self.frames), *texts)


def read_boxes(crops: Iterable[GreyImage], pixels_per_mm: float) -> list[BoxReading]:
    """Return a reading of each of `crops`: a printed box and MARGIN_MM around it, paper bright."""
    return [_read_box(crop, pixels_per_mm) for crop in crops]


def _read_box(crop: GreyImage, pixels_per_mm: float) -> BoxReading:
    image = prepare_box(crop)
    height_mm, width_mm = (length / pixels_per_mm for length in crop.shape)
    if _is_clean_paper(image, width_mm, height_mm):
        probabilities = {name: float(name == "blank") for name in BOX_CLASSES}
        blank_frames = np.eye(1, len(ALPHABET) + 1, dtype=np.float32)
        return BoxReading(probabilities, (("", 1.0),), 0.0, ctc.encode_frames(blank_frames))
    # Batches of boxes overflow the processor's cache, and run no faster.
    [classes], [frames] = run_box_network(image[None])
    has_stroke = has_continuous_stroke(
        image[_get_inset_slices(width_mm, height_mm, _BORDER_HALF_WIDTH_MM)],
    )
    probabilities = dict(zip(BOX_CLASSES, classes.tolist(), strict=True))
    if probabilities["number"] > probabilities["blank"]:
        probabilities = apply_class_weights(
            probabilities, {"cancelled": _CANCELLED_WEIGHTS[has_stroke]}
        )
    encoded_frames = ctc.encode_frames(frames)
    candidates = ctc.search_texts(ctc.decode_frames(encoded_frames))
    return BoxReading(
        {name: round(p, 6) for name, p in probabilities.items()},
        tuple((text, round(p, 6)) for text, p in candidates if p >= 1e-5) or (candidates[0],),
        _measure_ink_area(image, width_mm, height_mm)
        + _measure_side_ink_area(image, width_mm, height_mm),
        encoded_frames,
    )


def _get_inset_slices(width_mm: float, height_mm: float, inset_mm: float) -> tuple[slice, slice]:
    """Return the rows and columns of a network input that are `inset_mm` inside the border."""
    scale_x, scale_y = _get_input_scales(width_mm, height_mm)
    inset = MARGIN_MM + inset_mm
    return (
        slice(round(inset * scale_y), round((height_mm - inset) * scale_y)),
        slice(round(inset * scale_x), round((width_mm - inset) * scale_x)),
    )


def _get_input_scales(width_mm: float, height_mm: float) -> tuple[float, float]:
    """Return the horizontal and vertical pixels per millimetre of a crop's network input."""
    scale_y = BOX_INPUT_HEIGHT / height_mm
    return min(scale_y, BOX_INPUT_WIDTH / width_mm), scale_y


def _is_clean_paper(image: GreyImage, width_mm: float, height_mm: float) -> bool:
    """Return whether the network input `image` shows nothing but the box's printed border."""
    inside = _get_inset_slices(width_mm, height_mm, _BORDER_HALF_WIDTH_MM)
    if image[inside].max() > _MAX_PAPER_DARKNESS:
        return False
    margin = image.copy()
    margin[_get_inset_slices(width_mm, height_mm, -_BORDER_HALF_WIDTH_MM)] = 0
    return bool(margin.max() <= _MAX_PAPER_DARKNESS)


def _measure_side_ink_area(image: GreyImage, width_mm: float, height_mm: float) -> float:
    """Return the mm² of ink in the left and right margins of the network input `image`."""
    scale_x, scale_y = _get_input_scales(width_mm, height_mm)
    rows, columns = _get_inset_slices(width_mm, height_mm, -_BORDER_HALF_WIDTH_MM)
    sides = np.hstack([image[rows, : columns.start], image[rows, columns.stop :]]).astype(np.int16)
    # A bracket or the border of a neighbouring box spans a whole column.
    sides -= np.partition(sides, len(sides) // 2, axis=0)[len(sides) // 2]
    return round(float((sides > _MIN_SIDE_INK_CONTRAST).sum()) / (scale_x * scale_y), 2)


def _measure_ink_area(image: GreyImage, width_mm: float, height_mm: float) -> float:
    """Return the mm² of ink inside the border of the network input `image`.

    This is a second test for a blank, so that ink unlike the training data cannot be lost.
    """
    scale_x, scale_y = _get_input_scales(width_mm, height_mm)
    interior = image[_get_inset_slices(width_mm, height_mm, _BORDER_CLEARANCE_MM)].astype(
        np.float32
    )
    # Rules and streaks span a whole row, or are measured as ink: a 1 can span a whole column.
    interior -= np.median(interior, axis=1, keepdims=True)
    # Strokes are darker than both sides 1 mm away, along a row or a column. Shadows are not.
    smooth = (interior[1:, 1:] + interior[:-1, 1:] + interior[1:, :-1] + interior[:-1, :-1]) / 4
    padded = np.pad(smooth, 4, mode="edge")
    horizontal = np.maximum(padded[4:-4, :-8], padded[4:-4, 8:])
    vertical = np.maximum(padded[:-8, 4:-4], padded[8:, 4:-4])
    contrast = smooth - np.minimum(horizontal, vertical)
    threshold = max(_MIN_INK_CONTRAST, 8 * float(np.median(np.abs(contrast))))
    is_ink = contrast > threshold
    return round(float(is_ink.sum()) / (scale_x * scale_y), 2)
