"""Copying of pages between PDFs without decoding their streams.

This parses only what the two engines and `PdfPageWriter` produce: one plain cross-reference table
and no object streams. A page takes microseconds to copy, and output is streamed.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import pairwise
from typing import BinaryIO

from msgspec import Struct

from drillbook.common.errors import BuildError

# String literals are matched too, so that their content is never mistaken for a reference.
_REFERENCE_PATTERN = re.compile(rb"\((?:\\.|[^\\)])*\)|\b(\d+) 0 R\b", re.DOTALL)
_STREAM_PATTERN = re.compile(rb">>\s*stream\r?\n")
_MEDIA_BOX_PATTERN = re.compile(rb"/MediaBox\s*\[([^\]]*)\]")
_KIDS_PATTERN = re.compile(rb"/Kids\s*\[([^\]]*)\]")
_ANNOTATIONS_PATTERN = re.compile(rb"/Annots\s*(?:(\d+) 0 R|(\[[^\]]*\]))")
_CONTENTS_PATTERN = re.compile(rb"/Contents\s*(?:(\d+ 0 R)|\[([^\]]*)\])")
# Entries that refer to other pages, and so would copy other candidates' papers.
_PAGE_LINK_PATTERN = re.compile(rb"/(?:Parent|Annots|B)\b\s*(?:\d+ 0 R|\[[^\]]*\])")


class PdfPage(Struct, frozen=True):
    """A page's dictionary without its opening `<<` and page links, and its size in points.

    `annotations` is the source's array of references to them. `overlay` is a content stream that
    is drawn over the page when it is written.
    """

    entries: bytes
    size: tuple[float, float]
    annotations: bytes = b""
    overlay: bytes = b""


class PdfObjectReader:
    """Random access to the objects and pages of the PDF in `pdf`."""

    def __init__(self, pdf: bytes) -> None:
        start = int(pdf[pdf.rindex(b"startxref") :].split()[1])
        table, keyword, trailer = pdf[start:].partition(b"trailer")
        if not keyword or not table.startswith(b"xref"):
            raise BuildError(
                "The PDF cannot be split into papers: the engine wrote no plain "
                f"cross-reference table at byte {start}.",
                remedy="Try the other --engine.",
            )
        rows = re.findall(rb"(\d{10}) \d{5} ([nf])", table)
        starts = sorted(
            (int(offset), number)
            for number, (offset, entry_type) in enumerate(rows)
            if entry_type == b"n"
        )
        self._pdf = pdf
        self._spans = {
            number: (offset, end) for (offset, number), (end, _) in pairwise([*starts, (start, 0)])
        }
        self._page_tree_number = _find_reference(
            b"/Pages", self.read_object(_find_reference(b"/Root", trailer))[0]
        )

    def read_object(self, number: int) -> tuple[bytes, bytes]:
        """Return object `number` as the part that may contain references, and any stream."""
        start, end = self._spans[number]
        body = self._pdf[
            self._pdf.index(b"obj", start) + len(b"obj") : self._pdf.rindex(b"endobj", start, end)
        ].strip()
        stream_start = stream.start() if (stream := _STREAM_PATTERN.search(body)) else len(body)
        return body[:stream_start], body[stream_start:]

    def iter_pages(self) -> Iterator[PdfPage]:
        return self._iter_subtree_pages(self._page_tree_number, b"")

    def iter_annotations(self, page: PdfPage) -> Iterator[bytes]:
        """Yield the dictionary of each annotation of `page`."""
        for number in _REFERENCE_PATTERN.findall(page.annotations):
            yield self.read_object(int(number))[0]

    def _iter_subtree_pages(self, number: int, inherited_box: bytes) -> Iterator[PdfPage]:
        node, _ = self.read_object(number)
        box = match[1] if (match := _MEDIA_BOX_PATTERN.search(node)) else inherited_box
        if kids := _KIDS_PATTERN.search(node):
            for kid in _REFERENCE_PATTERN.findall(kids[1]):
                yield from self._iter_subtree_pages(int(kid), box)
        else:
            entries = _MEDIA_BOX_PATTERN.sub(b"", _PAGE_LINK_PATTERN.sub(b"", node)).removeprefix(
                b"<<"
            )
            _, _, width, height = map(float, box.split())
            annotations = b""
            if match := _ANNOTATIONS_PATTERN.search(node):
                annotations = match[2] or self.read_object(int(match[1]))[0]
            yield PdfPage(entries, (width, height), annotations)


class PdfPageWriter:
    """Writes pages and only the objects that they use. Identical objects are written once."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._length = 0
        self._offsets: list[int] = []
        self._numbers_by_digest: dict[bytes, int] = {}
        self._group_numbers: list[int] = []
        self.page_count = 0
        self._write_bytes(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
        self._page_tree_number = self._allocate_number()

    def add_pages(self, source: PdfObjectReader, pages: Iterable[PdfPage]) -> None:
        """Append `pages`, copying the objects that they refer to from `source`."""
        copied_numbers: dict[int, int] = {}
        group_number = self._allocate_number()
        kids = [
            self._write_object(
                b"<</Parent %d 0 R/MediaBox[0 0 %g %g]" % (group_number, *page.size)
                + self._add_overlay(
                    self._copy_references(page.entries, source, copied_numbers), page.overlay
                )
            )
            for page in pages
        ]
        self._write_object(
            _format_page_tree_node(kids, len(kids), b"/Parent %d 0 R" % self._page_tree_number),
            group_number,
        )
        self._group_numbers.append(group_number)
        self.page_count += len(kids)

    def finish(self, title: str) -> None:
        """Write the page tree, the document's `title` and the cross-reference table."""
        self._write_object(
            _format_page_tree_node(self._group_numbers, self.page_count), self._page_tree_number
        )
        root = self._write_object(b"<</Type/Catalog/Pages %d 0 R>>" % self._page_tree_number)
        info = self._write_object(b"<</Title<feff%b>>>" % title.encode("utf-16-be").hex().encode())
        start, size = self._length, len(self._offsets) + 1
        self._write_bytes(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._write_bytes(b"".join(b"%010d 00000 n \n" % offset for offset in self._offsets))
        self._write_bytes(b"trailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\n" % (size, root, info))
        self._write_bytes(b"startxref\n%d\n%%%%EOF\n" % start)

    def _copy_references(
        self, text: bytes, source: PdfObjectReader, copied_numbers: dict[int, int]
    ) -> bytes:
        """Copy the objects that `text` refers to, and return `text` with their new numbers."""

        def copy_reference(match: re.Match[bytes]) -> bytes:
            if match[1] is None:
                return match[0]
            number = int(match[1])
            if number not in copied_numbers:
                head, stream = source.read_object(number)
                body = self._copy_references(head, source, copied_numbers) + stream
                digest = blake2b(body, digest_size=16).digest()
                if digest not in self._numbers_by_digest:
                    self._numbers_by_digest[digest] = self._write_object(body)
                copied_numbers[number] = self._numbers_by_digest[digest]
            return b"%d 0 R" % copied_numbers[number]

        return _REFERENCE_PATTERN.sub(copy_reference, text) if b" 0 R" in text else text

    def _add_overlay(self, entries: bytes, overlay: bytes) -> bytes:
        """Write `overlay`, and return a page's `entries` with it appended to the contents."""
        if not overlay:
            return entries
        # q and Q restore the graphics state that the page's own contents leave behind.
        first, last = self._write_stream(b"q\n"), self._write_stream(b"\nQ\n" + overlay)
        return _CONTENTS_PATTERN.sub(rb"/Contents[%d 0 R \1\2 %d 0 R]" % (first, last), entries)

    def _write_stream(self, content: bytes) -> int:
        data = zlib.compress(content, 1)
        head = b"<</Filter/FlateDecode/Length %d>>" % len(data)
        return self._write_object(b"%b\nstream\n%b\nendstream" % (head, data))

    def _allocate_number(self) -> int:
        self._offsets.append(0)
        return len(self._offsets)

    def _write_object(self, body: bytes, reserved_number: int | None = None) -> int:
        number = reserved_number or self._allocate_number()
        self._offsets[number - 1] = self._length
        self._write_bytes(b"%d 0 obj\n%b\nendobj\n" % (number, body))
        return number

    def _write_bytes(self, data: bytes) -> None:
        self._stream.write(data)
        self._length += len(data)


def _find_reference(key: bytes, dictionary: bytes) -> int:
    return int(re.findall(key + rb"\s*(\d+) 0 R", dictionary)[0])


def _format_page_tree_node(kids: list[int], page_count: int, parent: bytes = b"") -> bytes:
    references = b" ".join(b"%d 0 R" % kid for kid in kids)
    return b"<</Type/Pages%b/Count %d/Kids[%b]>>" % (parent, page_count, references)
