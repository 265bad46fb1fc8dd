"""Pictures of a script's answers, cut from the stored pages."""

from collections.abc import Sequence

from PIL import Image

from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.papers.layout import Rectangle
from drillbook.grader.scans.ink import MAX_STRAY_AREA_MM2
from drillbook.grader.scans.page_reader import encode_jpeg
from drillbook.grader.scans.regions import compute_bounds, compute_part_regions
from drillbook.grader.scans.scripts import Script
from drillbook.grader.scans.store import IMAGE_PIXELS_PER_MM, ScannedPage

# A page, and the region of it to show. None is the whole page.
type PageRegion = tuple[ScannedPage, Rectangle | None]

_CONTEXT_MM = 8
_REWRITE_WIDTH_MM = 35
_RUN_ON_HEIGHT_MM = 60
_GAP_PIXELS = 6


def list_part_regions(script: Script, part_id: str) -> list[PageRegion]:
    """Return the boxes and the working of `part_id` on every scan of them, then any extra sheets.

    The text of an unanswered part is included if the student has written near it.
    """
    layout = script.layout
    boxes = [(box.page, box) for box in layout.boxes if box.part == part_id]
    areas = [(area.page, area) for area in layout.working_areas if area.part == part_id]
    regions: list[PageRegion] = []
    for number in dict.fromkeys(number for number, _ in (*boxes, *areas)):
        rectangles = [item for page, item in (*boxes, *areas) if page == number]
        scans, region = script.list_scans(number), compute_part_regions(layout, number)[part_id]
        has_stray_ink = any(x.working_ink.get(part_id, 0) > MAX_STRAY_AREA_MM2 for x in scans)
        if has_stray_ink:
            rectangles.append(region)
        # Students are told to rewrite a crossed-out answer beside its box, and prose runs on.
        bounds = compute_bounds(rectangles, _CONTEXT_MM)
        left = min(bounds.x, max(0, rectangles[0].x - _REWRITE_WIDTH_MM))
        right = max(
            bounds.x + bounds.width, rectangles[0].x + rectangles[0].width + _REWRITE_WIDTH_MM
        )
        bottom = min(region.y + region.height, bounds.y + bounds.height + _RUN_ON_HEIGHT_MM)
        height = max(bounds.height, bottom - bounds.y)
        bounds = Rectangle(x=left, y=bounds.y, width=right - left, height=height)
        regions += ((page, bounds if page.kind == "aligned" else None) for page in scans)
    return regions + [(page, None) for page in script.list_extra_sheets()]


def list_identity_regions(script: Script) -> list[PageRegion]:
    """Return the name, id and id grid of `script`, or else its first page."""
    layout = script.layout
    for page in script.pages:
        fields = [item for item in layout.identity_boxes if item.page == page.page_number]
        grid = [item for item in layout.id_bubbles if item.page == page.page_number]
        if grid and page.kind == "aligned":
            return [(page, compute_bounds([*fields, *grid], _CONTEXT_MM))]
    return [(script.pages[0], None)]


def render_regions(directory: OutputDirectory, regions: Sequence[PageRegion]) -> bytes:
    """Return a JPEG of `regions`, one below another. A page without an image is left out."""
    crops = []
    for page, region in regions:
        if (path := directory.get_scan_image_file(page.id)).exists():
            with Image.open(path) as image:
                crops.append(image.crop(_to_pixel_box(region, image) if region else None))
    width = max((crop.width for crop in crops), default=1)
    height = max(1, sum(crop.height + _GAP_PIXELS for crop in crops) - _GAP_PIXELS)
    combined, top = Image.new("L", (width, height), 128), 0
    for crop in crops:
        combined.paste(crop, (0, top))
        top += crop.height + _GAP_PIXELS
    return encode_jpeg(combined, quality=90)


def _to_pixel_box(region: Rectangle, image: Image.Image) -> tuple[int, int, int, int]:
    edges = region.x, region.y, region.x + region.width, region.y + region.height
    left, top, right, bottom = (max(0, round(edge * IMAGE_PIXELS_PER_MM)) for edge in edges)
    return left, top, min(right, image.width), min(bottom, image.height)
