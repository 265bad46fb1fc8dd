"""A student's own scanned pages in their feedback, with the marks beside the answers."""

import base64
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class LabelPosition:
    """The bottom right corner and maximum width of a part's label, in per cent of the page."""

    part_id: str
    right: float
    bottom: float
    max_width: float


@dataclass(frozen=True, slots=True)
class FeedbackScan:
    """The JPEG of a page. `part_ids` are the parts whose answer or working it can show."""

    image_file: Path
    size: tuple[float, float]
    page_number: int
    part_ids: tuple[str, ...]
    positions: tuple[LabelPosition, ...]


@dataclass(frozen=True, slots=True)
class PartLabel:
    """What the feedback says of one part, after withholding. `tone` is a CSS class."""

    text: str
    tone: str


@dataclass(frozen=True, slots=True)
class ScanView:
    """`image_url` is empty if the page is withheld. `size` is its width and height in mm."""

    page_number: int
    image_url: str
    size: tuple[float, float]
    labels: tuple[tuple[LabelPosition, PartLabel], ...] = ()


def build_scan_views(
    scans: Sequence[FeedbackScan], labels: Mapping[str, PartLabel], withheld_ids: Set[str]
) -> list[ScanView]:
    """Return `scans` with `labels`, by part id. A page with any of `withheld_ids` has no image."""
    views = []
    for scan in scans:
        if not withheld_ids.isdisjoint(scan.part_ids):
            views.append(ScanView(scan.page_number, "", scan.size))
        elif scan.image_file.exists():
            encoded = base64.b64encode(scan.image_file.read_bytes()).decode()
            placed = tuple((position, labels[position.part_id]) for position in scan.positions)
            url = f"data:image/jpeg;base64,{encoded}"
            views.append(ScanView(scan.page_number, url, scan.size, placed))
    return views
