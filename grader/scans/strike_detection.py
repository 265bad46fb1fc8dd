"""Find a line through a number without the network, which can miss a thin one."""

import numpy as np

from drillbook.grader.scans.model_inputs import GreyImage

_MIN_ASPECT_RATIO = 1.15  # A single digit is narrower, and may be one unbroken stroke.
_MIN_RELATIVE_DARKNESS = 0.08
_END_SHARE = 0.1  # A line may stop this share of the writing's width short of each end.


def has_continuous_stroke(interior: GreyImage) -> bool:
    """Return whether an unbroken stroke, no steeper than 1 in 2, spans the writing in `interior`.

    `interior` is the inside of a box, ink bright. Digits that all touch can also give True.
    """
    width = interior.shape[1] // 2 * 2
    columns = (interior[:, 0:width:2].astype(np.float32) + interior[:, 1:width:2]).T
    # Subtract the paper's level: in a shadow, the lowest within 1 mm exceeds that of the column.
    padded = np.pad(columns, ((1, 1), (3, 3)), mode="edge")
    lowest = np.minimum(np.minimum(padded[:-2], padded[2:]), padded[1:-1])
    lowest = np.minimum(np.minimum(lowest[:, :-6], lowest[:, 6:]), lowest[:, 3:-3])
    paper_rank = len(interior) // 4
    columns -= np.maximum(lowest, np.partition(columns, paper_rank, axis=1)[:, paper_rank, None])
    peaks = columns.max(axis=1)
    if peaks.max() <= 0:
        return False
    is_dark = columns >= peaks.max() / 2
    inked, inked_rows = np.flatnonzero(is_dark.any(axis=1)), np.flatnonzero(is_dark.any(axis=0))
    length = inked[-1] + 1 - inked[0]
    if 2 * length < _MIN_ASPECT_RATIO * (inked_rows[-1] + 1 - inked_rows[0]):
        return False
    end_length = round(_END_SHARE * length)
    is_ink = columns > _MIN_RELATIVE_DARKNESS * peaks.max()
    # Each integer is a bit mask of rows. A stroke moves at most one row from a column to the next.
    reachable = -1
    for packed in np.packbits(is_ink[inked[0] + end_length : inked[-1] + 1 - end_length], axis=1):
        reachable = (reachable | reachable << 1 | reachable >> 1) & int.from_bytes(packed.tobytes())
    return reachable != 0
