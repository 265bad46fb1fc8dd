"""private/scans/: the reading and the image of every scanned page. No key has touched them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec

from drillbook.common.files import write_file
from drillbook.common.stored import read_stored_file
from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.papers.layout import PaperLayout, read_layout
from drillbook.grader.scans.boxes import BoxReading
from drillbook.grader.scans.bubbles import BubbleReading

SCAN_FORMAT = 1
# The resolution of the stored image of an aligned page.
IMAGE_PIXELS_PER_MM = 5

type PageKind = Literal["aligned", "unaligned", "blank", "another-exam", "unreadable"]


class FieldReading(msgspec.Struct, frozen=True):
    """One part's outlines on a page, in the layout's order.

    `is_visible` is false if they were not found. `ink_area` is the mm² of ink in a `line` box.
    """

    is_visible: bool = msgspec.field(default=True, name="visible")
    boxes: tuple[BoxReading, ...] = ()
    bubbles: tuple[BubbleReading, ...] = ()
    ink_area: float = 0.0


class ScannedPage(msgspec.Struct, frozen=True):
    """Page `source_page` (from 1) of the file `source`, whose name and content give `file_id`.

    An "aligned" or "unaligned" page is `page_number` of the printed copy `copy_id`. Only an aligned
    one has `fields` and `working_ink`, both by part id, and `id_grid`. `working_ink` is the mm² of
    handwriting around a part's boxes, and omits parts that have an answer in them.
    """

    format: int
    file_id: str
    source: str
    source_page: int
    kind: PageKind
    message: str = ""
    copy_id: str = ""
    page_number: int = 0
    fields: dict[str, FieldReading] = msgspec.field(default_factory=dict)
    working_ink: dict[str, float] = msgspec.field(default_factory=dict)
    id_grid: FieldReading | None = None

    @property
    def id(self) -> str:
        return format_page_id(self.file_id, self.source_page)

    @property
    def label(self) -> str:
        return f"{self.source}, page {self.source_page}"


class _StoredRoster(msgspec.Struct, frozen=True):
    format: int
    students: tuple[Student, ...]


def format_page_id(file_id: str, source_page: int) -> str:
    """Return the name of a page's files, which is also the subject of decisions on it."""
    return f"{file_id}-{source_page:05}"


def write_page(directory: OutputDirectory, page: ScannedPage, image: bytes) -> None:
    """Store `page` and its JPEG `image`, if any. The reading goes last and marks it complete."""
    if image:
        write_file(directory.get_scan_image_file(page.id), image)
    write_file(directory.get_scan_reading_file(page.id), msgspec.json.encode(page) + b"\n")


def read_page(path: Path) -> ScannedPage:
    """Return the page stored at `path`. Raises InputError if it is damaged."""
    remedy = "Delete it, and grade the scans again."
    return read_stored_file(path, ScannedPage, SCAN_FORMAT, remedy=remedy)


def read_pages(directory: OutputDirectory) -> list[ScannedPage]:
    """Return every stored page, by file name and then in scan order."""
    pages = map(read_page, directory.list_scan_reading_files())
    return sorted(pages, key=lambda page: (page.source, page.id))


def read_layouts(directory: OutputDirectory) -> dict[str, PaperLayout]:
    """Return the layout of every copy that was printed, by its `copy_id`."""
    return {layout.copy_id: layout for layout in map(read_layout, directory.list_layout_files())}


def write_scan_roster(directory: OutputDirectory, students: Iterable[Student]) -> None:
    """Store the `students` against whom the ids on unnamed copies are checked."""
    content = msgspec.json.encode(_StoredRoster(SCAN_FORMAT, tuple(students)))
    write_file(directory.scan_roster_file, content + b"\n")


def read_scan_roster(directory: OutputDirectory) -> tuple[Student, ...]:
    """Return the students from `write_scan_roster`, or none."""
    path, remedy = directory.scan_roster_file, "Grade again with --roster."
    if not path.exists():
        return ()
    return read_stored_file(path, _StoredRoster, SCAN_FORMAT, remedy=remedy).students
