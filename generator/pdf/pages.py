"""Splitting a batch into one PDF per document, and joining papers for printing."""

from collections.abc import Iterable, Sequence
from copy import replace
from io import BytesIO
from itertools import chain, groupby, repeat
from pathlib import Path

from msgspec import Struct

from drillbook.common.errors import BuildError
from drillbook.common.files import open_atomic
from drillbook.generator.pdf.objects import PdfObjectReader, PdfPage, PdfPageWriter

# In a batch, a page narrower than this many points separates two documents.
MAX_DIVIDER_WIDTH = 20


class CompiledDocument(Struct, frozen=True):
    """The `pages` of one document in the batch `source`."""

    source: PdfObjectReader
    pages: Sequence[PdfPage]


def split_batch(batch: bytes, document_count: int) -> list[CompiledDocument]:
    """Return the documents in the PDF `batch`. Raises BuildError unless `document_count` are."""
    source = PdfObjectReader(batch)
    page_groups = groupby(source.iter_pages(), key=lambda page: page.size[0] < MAX_DIVIDER_WIDTH)
    documents = [list(pages) for is_divider, pages in page_groups if not is_divider]
    if len(documents) != document_count:
        raise BuildError(
            f"The templates produced {len(documents)} documents; expected {document_count}.",
            remedy="Let each template extend the built-in one of its name.",
        )
    return [CompiledDocument(source, pages) for pages in documents]


def write_document(document: CompiledDocument, title: str, overlays: Iterable[bytes] = ()) -> bytes:
    """Return a PDF with only the objects that `document` uses, and an overlay on each page."""
    stream = BytesIO()
    writer = PdfPageWriter(stream)
    pages = zip(document.pages, chain(overlays, repeat(b"")), strict=False)
    writer.add_pages(document.source, (replace(page, overlay=overlay) for page, overlay in pages))
    writer.finish(title)
    return stream.getvalue()


def join_papers(paper_paths: Iterable[Path], output_path: Path, title: str) -> int:
    """Write the papers to `output_path` for duplex printing, and return its page count.

    `paper_paths` must be PDFs from `write_document`. Only one is in memory at a time. A paper with
    an odd page count is followed by a blank page.
    """
    with open_atomic(output_path) as stream:
        writer = PdfPageWriter(stream)
        for path in paper_paths:
            source = PdfObjectReader(path.read_bytes())
            pages = list(source.iter_pages())
            if len(pages) % 2:
                pages.append(PdfPage(b"/Type/Page/Resources<<>>>>", pages[-1].size))
            writer.add_pages(source, pages)
        writer.finish(title)
    return writer.page_count
