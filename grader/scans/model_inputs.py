"""The inputs and output classes of the two networks, shared by training and inference."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

type GreyImage = NDArray[np.uint8]
type FloatArray = NDArray[np.float32]

# Every crop extends this far beyond the printed outline, on all four sides.
MARGIN_MM = 2.0

# CTC class 0 is the blank; class i is ALPHABET[i - 1].
ALPHABET = "0123456789.,-+/%e"
BOX_CLASSES = ("number", "blank", "cancelled", "not-a-number", "outside-box")
BUBBLE_CLASSES = ("empty", "fill", "tick", "cross", "cancelled", "erased", "other")

BOX_INPUT_HEIGHT = 64
BOX_INPUT_WIDTH = 208
BUBBLE_INPUT_SIZE = 40

# (vertical, horizontal) stride of each 2-D convolution, and dilation of each 1-D residual block.
BOX_STRIDES = ((2, 2), (2, 2), (1, 1), (2, 1), (2, 1))
BOX_DILATIONS = (1, 2, 4, 8)
BUBBLE_STRIDES = ((2, 2), (2, 2), (1, 1), (2, 2), (1, 1))


def prepare_box(crop: GreyImage) -> GreyImage:
    """Return the network input for a number box's `crop`: ink bright, padded on the right."""
    height, width = crop.shape
    scaled_width = min(BOX_INPUT_WIDTH, round(width * BOX_INPUT_HEIGHT / height))
    ink = _extract_ink(crop, scaled_width, BOX_INPUT_HEIGHT)
    return np.pad(ink, ((0, 0), (0, BOX_INPUT_WIDTH - scaled_width)))


def prepare_bubble(crop: GreyImage) -> GreyImage:
    """Return the network input for a bubble's `crop`: ink bright, square."""
    return _extract_ink(crop, BUBBLE_INPUT_SIZE, BUBBLE_INPUT_SIZE)


def _extract_ink(crop: GreyImage, width: int, height: int) -> GreyImage:
    """Resize `crop` and invert it, so that the paper's level maps to 0 and black to 255."""
    grey = np.asarray(Image.fromarray(crop).resize((width, height), Image.Resampling.HAMMING))
    rank = grey.size * 9 // 10
    paper_level = max(1.0, float(np.partition(grey.ravel(), rank)[rank]))
    ink: GreyImage = np.clip(255.5 - grey * np.float32(255 / paper_level), 0, 255).astype(np.uint8)
    return ink
