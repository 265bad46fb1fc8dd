"""The region of a printed page that belongs to each part."""

from collections.abc import Sequence

from drillbook.generator.papers.layout import AnswerBox, PaperLayout, Rectangle

# A scan has shadows along the paper's edges.
_EDGE_MM = 8
# Writing just outside a part's rectangles still belongs to it.
_OVERLAP_MM = 4


def compute_bounds(rectangles: Sequence[Rectangle], margin: float = 0) -> Rectangle:
    """Return the smallest rectangle that contains `rectangles`, extended by `margin`."""
    left, top = min(r.x for r in rectangles) - margin, min(r.y for r in rectangles) - margin
    right = max(r.x + r.width for r in rectangles) + margin
    bottom = max(r.y + r.height for r in rectangles) + margin
    return Rectangle(x=left, y=top, width=right - left, height=bottom - top)


def group_boxes(layout: PaperLayout, page_number: int) -> dict[str, list[AnswerBox]]:
    """Return the boxes on page `page_number` of `layout`, by part id."""
    groups: dict[str, list[AnswerBox]] = {}
    for box in layout.boxes:
        if box.page == page_number:
            groups.setdefault(box.part, []).append(box)
    return groups


def compute_part_regions(layout: PaperLayout, page_number: int) -> dict[str, Rectangle]:
    """Return where a student may have answered each part of page `page_number`, by part id.

    That is the part's text, options and working area, or its cell on an answer sheet.
    """
    fields = {
        part_id: compute_bounds(boxes)
        for part_id, boxes in group_boxes(layout, page_number).items()
    }
    areas = {area.part: area for area in layout.working_areas if area.page == page_number}
    rectangles = list((fields | areas).values())
    page_top, page_bottom = layout.codes[0].y + layout.codes[0].height, layout.codes[2].y
    page_right = layout.page_width - _EDGE_MM

    def compute_region(part_id: str, own: Rectangle) -> Rectangle:
        own_bottom = own.y + own.height
        is_last = all(other.y < own_bottom for other in rectangles)
        bottom = page_bottom if is_last else own_bottom + _OVERLAP_MM
        if part_id in areas:
            edges = (other.y + other.height for other in rectangles if other.y < own.y)
            left, top, right = float(_EDGE_MM), min(max(edges, default=page_top), own.y), page_right
        else:
            row = [x for x in rectangles if x.y < own_bottom and own.y < x.y + x.height]
            left = own.x - _OVERLAP_MM if any(other.x < own.x for other in row) else _EDGE_MM
            right = min((other.x for other in row if other.x > own.x), default=page_right)
            top = own.y - _OVERLAP_MM
        return Rectangle(x=left, y=top, width=right - left, height=bottom - top)

    return {part_id: compute_region(part_id, own) for part_id, own in (fields | areas).items()}
