"""The primitives of a figure layout. Lengths are in points, and y increases downwards."""

from functools import lru_cache
from typing import Literal
from unicodedata import east_asian_width

from msgspec import Struct

from drillbook.generator.content.figures.model import Point

FONT_SIZE = 9.0
LINE_HEIGHT = 11.0
FOREGROUND_COLOUR = "#222222"
BACKGROUND_COLOUR = "#ffffff"
FIGURE_CACHE_SIZE = 128

type Anchor = Literal["start", "middle", "end"]


class Polyline(Struct, frozen=True):
    """Line segments through `points`. With a `fill` colour, it is a closed polygon."""

    points: tuple[Point, ...]
    stroke: str = FOREGROUND_COLOUR
    width: float = 0.6
    dash: tuple[float, ...] = ()
    fill: str = ""


class TextLabel(Struct, frozen=True):
    """One line of literal text, vertically centred on `position`.

    With `is_rotated`, it reads from bottom to top.
    """

    position: Point
    text: str
    anchor: Anchor = "middle"
    is_rotated: bool = False

    @property
    def right(self) -> float:
        fraction = {"start": 1.0, "middle": 0.5, "end": 0.0}[self.anchor]
        return self.position[0] + (
            FONT_SIZE / 2 if self.is_rotated else fraction * estimate_text_width(self.text)
        )

    @property
    def baseline(self) -> Point:
        offset = FONT_SIZE / 3
        x, y = self.position
        return (x + offset, y) if self.is_rotated else (x, y + offset)


class FigureLayout(Struct, frozen=True):
    """A figure ready to render. `paths` are drawn in order, and then `labels` over them."""

    width: float
    height: float
    paths: tuple[Polyline, ...]
    labels: tuple[TextLabel, ...]


def build_rectangle(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    """Return the rectangle's corners, clockwise from the top left."""
    return (left, top), (right, top), (right, bottom), (left, bottom)


@lru_cache(maxsize=4096)
def estimate_text_width(text: str) -> float:
    """Return the width of `text` in points, overestimated because each format has its own font."""
    return FONT_SIZE * sum(map(_estimate_em_width, text))


def _estimate_em_width(character: str) -> float:
    if character in " .,:;'|!ijl":
        return 0.32
    if character in "mwMW@%" or east_asian_width(character) in "WF":
        return 1.0
    return 0.75 if character.isupper() or character in "<>=+−≤≥&#" else 0.55
