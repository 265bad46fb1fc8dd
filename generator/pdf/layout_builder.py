"""A paper's layout, from the positions at which the engine set its fields.

The templates cover each field with a link to `drillbook:MARKER`. Both engines write a link's
rectangle to the PDF, so no query or second run is needed. The links are not copied to handouts.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, product
from typing import Literal, TypedDict

import msgspec

from drillbook.generator.papers.answer_fields import (
    ID_COLUMN_COUNT,
    AnswerField,
    list_answer_fields,
)
from drillbook.generator.papers.layout import (
    LAYOUT_FORMAT,
    AnswerBox,
    IdBubble,
    IdentityBox,
    PaperLayout,
    WorkingArea,
)
from drillbook.generator.papers.model import Paper
from drillbook.generator.papers.page_code import COPY_ID_LENGTH, EXAM_ID_LENGTH, compute_identifier
from drillbook.generator.pdf.corner_codes import POINTS_PER_MM, list_code_rectangles
from drillbook.generator.pdf.pages import CompiledDocument

_MARKER_PATTERN = re.compile(rb"/URI\s*\(drillbook:([\w.-]+)\)")
_RECTANGLE_PATTERN = re.compile(rb"/Rect\s*\[([^\]]*)\]")
_IDENTITY_KINDS: tuple[Literal["name", "id"], ...] = ("name", "id")


class UnscannablePaperError(Exception):
    """The compiled paper lacks something that scanning needs. The message names it."""


class _Position(TypedDict):
    page: int
    x: float
    y: float
    width: float
    height: float


def build_layout(paper: Paper, document: CompiledDocument) -> PaperLayout:
    """Return the layout of `paper`, compiled as `document`, or raise `UnscannablePaperError`."""
    positions = _read_positions(document)
    if "corners" not in positions:
        raise UnscannablePaperError("the `document` template leaves no room for the corner codes")
    if len(page_sizes := {page.size for page in document.pages}) > 1:
        raise UnscannablePaperError("the pages differ in size")
    width, height = (round(side / POINTS_PER_MM, 2) for side in page_sizes.pop())
    fields = list_answer_fields(paper)
    boxes = tuple(box for field in fields for box in _iter_boxes(field, positions))
    for box in boxes:
        if not (0 <= box.x <= width - box.width and 0 <= box.y <= height - box.height):
            raise UnscannablePaperError(f"the answer field of {box.part} runs off the page")
    front, candidate = paper.front, paper.candidate
    # Both ids hash only what is printed on the paper, so they reveal nothing more of the seed.
    exam_text = "\n".join((front.course, front.title, front.date))
    layout = PaperLayout(
        format_version=LAYOUT_FORMAT,
        exam_id=compute_identifier(exam_text.encode(), EXAM_ID_LENGTH),
        copy_id="",
        student=str(candidate.id),
        version=candidate.version,
        paper_code=candidate.code,
        page_width=width,
        page_height=height,
        page_count=len(document.pages),
        codes=list_code_rectangles(width, height),
        boxes=boxes,
        working_areas=tuple(
            WorkingArea(part=field.part_id, **position)
            for field in fields
            for position in positions[f"working.{field.part_id}"]
        ),
        id_bubbles=tuple(
            IdBubble(column=column, digit=digit, **position)
            for column, digit in product(range(ID_COLUMN_COUNT), range(10))
            for position in positions[f"digit.{column}.{digit}"]
        ),
        identity_boxes=tuple(
            IdentityBox(kind=kind, **position)
            for kind in _IDENTITY_KINDS
            for position in positions[kind]
        ),
    )
    # The id covers the geometry, so a page is never read with the layout of another printing.
    copy_id = compute_identifier(msgspec.json.encode(layout), COPY_ID_LENGTH)
    return msgspec.structs.replace(layout, copy_id=copy_id)


def _iter_boxes(
    field: AnswerField, positions: Mapping[str, Sequence[_Position]]
) -> Iterator[AnswerBox]:
    for index in chain.from_iterable(field.rows):
        matches = positions[f"answer.{field.part_id}.{index}"]
        if len(matches) != 1:
            problem = "print more than one" if matches else "do not print the built-in"
            raise UnscannablePaperError(f"the templates {problem} answer field for each part")
        yield AnswerBox(
            part=field.part_id,
            kind=field.kind,
            option=str(field.options[index]) if field.options else None,
            index=index if field.kind == "entry" else None,
            **matches[0],
        )


def _read_positions(document: CompiledDocument) -> defaultdict[str, list[_Position]]:
    """Return the position of each occurrence of each marker in `document`."""
    positions: defaultdict[str, list[_Position]] = defaultdict(list)
    for page_number, page in enumerate(document.pages, 1):
        for annotation in document.source.iter_annotations(page):
            marker = _MARKER_PATTERN.search(annotation)
            rectangle = _RECTANGLE_PATTERN.search(annotation)
            if marker and rectangle:
                left, bottom, right, top = map(float, rectangle[1].split())
                lengths = left, page.size[1] - top, right - left, top - bottom
                x, y, width, height = (round(length / POINTS_PER_MM, 2) for length in lengths)
                positions[marker[1].decode()].append(
                    _Position(page=page_number, x=x, y=y, width=width, height=height)
                )
    return positions
