"""Identify, align and read one scanned page."""

import io
from collections.abc import Callable, Mapping, Sequence
from copy import replace
from functools import cache
from itertools import islice

from PIL import Image

from drillbook.generator.papers.layout import AnswerBox, PaperLayout, Rectangle
from drillbook.grader.scans import alignment, ink
from drillbook.grader.scans.boxes import read_boxes
from drillbook.grader.scans.bubbles import BubbleState, decide_bubbles, read_bubbles
from drillbook.grader.scans.regions import compute_part_regions, group_boxes
from drillbook.grader.scans.store import IMAGE_PIXELS_PER_MM, FieldReading, ScannedPage

# Takes a layout, a page number and pixels per millimetre. Returns the unfilled page, if it exists.
type PrintRenderer = Callable[[PaperLayout, int, float], Image.Image | None]

# The margins around a part's own boxes, and around the others, in which ink is not working.
_OWN_BOX_MARGIN_MM, _OTHER_BOX_MARGIN_MM = 0.8, 2.5
_LINE_INSET_MM = 1.5
_MAX_ANSWERED_BLANK_PROBABILITY = 0.1
_JPEG_QUALITY = 55
_MAX_UNALIGNED_PIXELS = 1800
_CODES_REMEDY = "Scan it with its corners in view. If the printer cut them off, read it in review."
_SEVERAL_PAGES_MESSAGE = "It shows several pages. Scan them one at a time."


def read_page_image(
    image: Image.Image,
    page: ScannedPage,
    layouts: Mapping[str, PaperLayout],
    render_print: PrintRenderer,
) -> tuple[ScannedPage, bytes]:
    """Return `page` completed from its scan `image`, and a JPEG of it for people to see."""
    codes = alignment.find_codes(image)
    if not codes and ink.is_blank_page(image):
        return replace(page, kind="blank"), _encode_unaligned(image.reduce(3))
    codes = alignment.find_remaining_codes(image, codes)
    identities = {(code.copy_id, code.page) for code in codes}
    if len(identities) != 1:
        message = _SEVERAL_PAGES_MESSAGE if codes else "No corner code can be read."
        return replace(page, message=message), _encode_unaligned(image)
    [(copy_id, page_number)] = identities
    layout = layouts.get(copy_id)
    if layout is None or not 1 <= page_number <= layout.page_count:
        is_same_title = next(iter(codes)).exam_id in {item.exam_id for item in layouts.values()}
        message = "It has this exam's title, but was printed from another key." * is_same_title
        return replace(page, kind="another-exam", message=message), b""
    page = replace(page, copy_id=copy_id, page_number=page_number)
    homography = alignment.fit_homography(layout, codes)
    if homography is None:
        message = (
            f"Only {len(codes)} of its corner codes can be read. {_CODES_REMEDY}"
            if len(codes) < alignment.MIN_CODE_COUNT
            else "It is too distorted to align."
        )
        return replace(page, kind="unaligned", message=message), _encode_unaligned(image)
    return _read_aligned_page(image, homography, page, layout, render_print)


def encode_jpeg(image: Image.Image, quality: int = _JPEG_QUALITY) -> bytes:
    """Return `image` as a JPEG file."""
    stream = io.BytesIO()
    image.save(stream, "JPEG", quality=quality)
    return stream.getvalue()


def _read_aligned_page(
    image: Image.Image,
    homography: alignment.Homography,
    page: ScannedPage,
    layout: PaperLayout,
    render_print: PrintRenderer,
) -> tuple[ScannedPage, bytes]:
    upright = alignment.warp_page(image, homography, layout, IMAGE_PIXELS_PER_MM)
    groups = group_boxes(layout, page.page_number)
    get_mask = cache(lambda: ink.find_page_ink(image, homography, layout))
    fields = _read_fields(upright, groups, get_mask)
    # Handwriting outside the boxes matters only to a part that may have no answer in them.
    answered_ids = _find_answered_parts(fields) | {
        x.part for x in layout.boxes if x.kind == "ruled"
    }
    regions = compute_part_regions(layout, page.page_number)
    working_ink = {}
    if unanswered_ids := [part_id for part_id in regions if part_id not in answered_ids]:
        printed = render_print(layout, page.page_number, ink.PRINT_PIXELS_PER_MM)
        print_mask = ink.find_print(printed, get_mask().shape)
        for part_id in unanswered_ids:
            excluded = [
                (box, _OWN_BOX_MARGIN_MM if box.part == part_id else _OTHER_BOX_MARGIN_MM)
                for boxes in groups.values()
                for box in boxes
            ]
            working_ink[part_id] = ink.measure_handwriting(
                get_mask(), print_mask, regions[part_id], excluded
            )
    id_bubbles = [bubble for bubble in layout.id_bubbles if bubble.page == page.page_number]
    id_grid = _read_id_grid(upright, id_bubbles) if id_bubbles else None
    page = replace(page, kind="aligned", fields=fields, working_ink=working_ink, id_grid=id_grid)
    return page, encode_jpeg(upright)


def _read_fields(
    upright: Image.Image,
    groups: Mapping[str, Sequence[AnswerBox]],
    get_mask: Callable[[], ink.InkMask],
) -> dict[str, FieldReading]:
    """Return the reading of each of `groups`. Each network runs once for the whole page."""
    scale, kinds = IMAGE_PIXELS_PER_MM, {name: boxes[0].kind for name, boxes in groups.items()}
    crops = {
        part_id: alignment.crop_outlines(upright, scale, boxes, is_round=kinds[part_id] == "bubble")
        for part_id, boxes in groups.items()
        if kinds[part_id] != "ruled"
    }
    box_crops, bubble_crops = (
        [crop for name, items in crops.items() if kinds[name] in selected for crop in items or ()]
        for selected in (("number", "entry"), ("bubble",))
    )
    box_readings = iter(read_boxes(box_crops, scale))
    bubble_readings = iter(read_bubbles(bubble_crops, scale))

    def build_reading(part_id: str, boxes: Sequence[AnswerBox]) -> FieldReading:
        if kinds[part_id] == "ruled":
            return FieldReading()
        if crops[part_id] is None:
            return FieldReading(is_visible=False)
        if kinds[part_id] == "line":
            return FieldReading(ink_area=ink.measure_ink(get_mask(), boxes[0], -_LINE_INSET_MM))
        if kinds[part_id] == "bubble":
            return FieldReading(bubbles=tuple(islice(bubble_readings, len(boxes))))
        return FieldReading(boxes=tuple(islice(box_readings, len(boxes))))

    return {part_id: build_reading(part_id, boxes) for part_id, boxes in groups.items()}


def _read_id_grid(upright: Image.Image, bubbles: Sequence[Rectangle]) -> FieldReading:
    crops = alignment.crop_outlines(upright, IMAGE_PIXELS_PER_MM, bubbles, is_round=True)
    if crops is None:
        return FieldReading(is_visible=False)
    return FieldReading(bubbles=tuple(read_bubbles(crops, IMAGE_PIXELS_PER_MM)))


def _find_answered_parts(fields: Mapping[str, FieldReading]) -> set[str]:
    """Return the ids of those of `fields` that are certainly not blank."""
    states = decide_field_bubbles(fields)
    return {
        part_id
        for part_id, field in fields.items()
        if field.ink_area
        or "marked" in states[part_id]
        or any(
            box.class_probabilities["blank"] <= _MAX_ANSWERED_BLANK_PROBABILITY
            for box in field.boxes
        )
    }


def decide_field_bubbles(fields: Mapping[str, FieldReading]) -> dict[str, list[BubbleState]]:
    """Return the states of the bubbles in `fields`, which are those of one page, by part id."""
    states = iter(decide_bubbles([item for field in fields.values() for item in field.bubbles]))
    return {part_id: list(islice(states, len(field.bubbles))) for part_id, field in fields.items()}


def _encode_unaligned(image: Image.Image) -> bytes:
    image.thumbnail((_MAX_UNALIGNED_PIXELS, _MAX_UNALIGNED_PIXELS))
    return encode_jpeg(image)
