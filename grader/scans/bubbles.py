"""Read bubbles, then decide their states relative to the other bubbles of the same page."""

import itertools
import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from drillbook.grader.scans.model_inputs import (
    BUBBLE_CLASSES,
    BUBBLE_INPUT_SIZE,
    MARGIN_MM,
    GreyImage,
    prepare_bubble,
)
from drillbook.grader.scans.networks import apply_class_weights, run_bubble_network

type BubbleState = Literal["empty", "marked", "cancelled", "uncertain"]

MIN_STATE_PROBABILITY = 0.8
# A fill below this share of the darkness of the page's median fill may be a poor erasure.
MIN_FILL_DARKNESS_RATIO = 0.55
# An erasure above this share of the darkness of the page's median fill may be a light fill.
MAX_ERASURE_DARKNESS_RATIO = 0.35
# From this share, a shaded bubble is more probably one more light fill than an erasure.
MIN_TYPICAL_FILL_DARKNESS_RATIO = 0.8
_MIN_TYPICAL_FILL_COUNT = 3
# An erasure below this darkness is empty on any page.
MAX_PAPER_DARKNESS = 0.05
# Irregular marks are as frequent as fills in training, and far rarer on a real page.
RARE_CLASS_WEIGHT = 0.25
_BATCH_SIZE = 16


@dataclass(frozen=True, slots=True)
class BubbleReading:
    """What one bubble holds. It is serialisable.

    Attributes:
        class_probabilities: The probability of each of BUBBLE_CLASSES.
        darkness: The mean darkness inside the outline, from 0 (paper) to 1 (black).
    """

    class_probabilities: dict[str, float]
    darkness: float


def read_bubbles(crops: Iterable[GreyImage], pixels_per_mm: float) -> list[BubbleReading]:
    """Return a reading of each of `crops`: a bubble and MARGIN_MM around it, paper bright."""
    offsets = (np.arange(BUBBLE_INPUT_SIZE) + 0.5) / BUBBLE_INPUT_SIZE - 0.5
    distances = np.hypot(offsets, offsets[:, None])
    readings = []
    for batch in itertools.batched(crops, _BATCH_SIZE, strict=False):
        images = np.stack([prepare_bubble(crop) for crop in batch])
        for crop, image, classes in zip(batch, images, run_bubble_network(images), strict=True):
            radius = 0.5 - MARGIN_MM * pixels_per_mm / len(crop)
            darkness = float(image[distances < 0.65 * radius].mean()) / 255
            probabilities = (round(probability, 6) for probability in classes.tolist())
            readings.append(
                BubbleReading(
                    dict(zip(BUBBLE_CLASSES, probabilities, strict=True)), round(darkness, 3)
                )
            )
    return readings


def decide_bubbles(readings: Sequence[BubbleReading]) -> list[BubbleState]:
    """Return the state of each of `readings`, which are the bubbles of one page.

    A fill, tick or cross is "marked", and a fill under a large X is "cancelled".
    """
    fills = [r.darkness for r in readings if r.class_probabilities["fill"] > 0.5]
    fill_darkness = statistics.median(fills or [0.0])
    cross_count = sum(r.class_probabilities["cross"] > 0.5 for r in readings)

    def decide_state(reading: BubbleReading) -> BubbleState:
        is_typical_fill = (
            len(fills) >= _MIN_TYPICAL_FILL_COUNT
            and reading.darkness >= MIN_TYPICAL_FILL_DARKNESS_RATIO * fill_darkness
        )
        rare_classes = ("other", "erased") if is_typical_fill else ("other",)
        classes = apply_class_weights(
            reading.class_probabilities, dict.fromkeys(rare_classes, RARE_CLASS_WEIGHT)
        )
        empty, marked = classes["empty"], classes["tick"]
        if reading.darkness < max(MAX_PAPER_DARKNESS, MAX_ERASURE_DARKNESS_RATIO * fill_darkness):
            empty += classes["erased"]
        if reading.darkness >= MIN_FILL_DARKNESS_RATIO * fill_darkness:
            marked += classes["fill"]
        # A student who answers with fills may use a cross to eliminate an option.
        if cross_count > len(fills):
            marked += classes["cross"]
        if empty >= MIN_STATE_PROBABILITY:
            return "empty"
        if marked >= MIN_STATE_PROBABILITY:
            return "marked"
        return "cancelled" if classes["cancelled"] >= MIN_STATE_PROBABILITY else "uncertain"

    return [decide_state(reading) for reading in readings]
