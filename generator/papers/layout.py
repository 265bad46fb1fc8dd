"""private/layout/STUDENT.json: the positions of a printed paper's codes and answer boxes.

Lengths are millimetres from the page's top left, and pages count from 1.
"""

from pathlib import Path
from typing import Literal

import msgspec

from drillbook.common.stored import read_stored_file

LAYOUT_FORMAT = 1

type BoxKind = Literal["number", "bubble", "entry", "line", "ruled"]


class Rectangle(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    x: float
    y: float
    width: float
    height: float


class AnswerBox(Rectangle, frozen=True, kw_only=True):
    """A printed outline. A bubble has `option`, the text that filling it stands for.

    An entry of a vector or matrix has `index`, which is zero-based and row-major.
    """

    part: str
    page: int
    kind: BoxKind
    option: str | None = None
    index: int | None = None


class WorkingArea(Rectangle, frozen=True, kw_only=True):
    """The space under a part's text. It contains the part's boxes, except with an answer sheet."""

    part: str
    page: int


class IdBubble(Rectangle, frozen=True, kw_only=True):
    """The bubble for `digit` at the zero-based `column` of a student's id."""

    column: int
    digit: int
    page: int


class IdentityBox(Rectangle, frozen=True, kw_only=True):
    """A box in which the student writes their name or id."""

    kind: Literal["name", "id"]
    page: int


class PaperLayout(msgspec.Struct, frozen=True):
    """One printed copy. `codes` is indexed by `PageCode.corner`, and is the same on every page.

    `student` is "" for a version without a roster, whose photocopies all have the same codes.
    """

    format_version: int
    exam_id: str
    copy_id: str
    student: str
    version: str
    paper_code: str
    page_width: float
    page_height: float
    page_count: int
    codes: tuple[Rectangle, ...]
    boxes: tuple[AnswerBox, ...]
    working_areas: tuple[WorkingArea, ...]
    id_bubbles: tuple[IdBubble, ...]
    identity_boxes: tuple[IdentityBox, ...]


def read_layout(path: Path) -> PaperLayout:
    """Return the layout stored at `path`. Raises InputError, naming any damaged field."""
    return read_stored_file(path, PaperLayout, LAYOUT_FORMAT, version_field="format_version")
