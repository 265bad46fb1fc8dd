"""Count and rasterise the pages of a scan file. The file is only ever opened for reading."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageOps

from drillbook.common.errors import InputError
from drillbook.grader.submissions.sources import MAX_SCAN_BYTES

MAX_PAGE_COUNT = 10_000
MAX_PIXEL_COUNT = 64_000_000
# The longer side of a rasterised page: A4 at 200 dpi. A photograph has a background around it.
PDF_PAGE_PIXELS = 2340
MAX_IMAGE_PIXELS = 3600
_RESCAN_REMEDY = "Scan or copy it again."
_RESOLUTION_REMEDY = "Scan it again at 200 or 300 dpi."

type ScanDocument = pdfium.PdfDocument | Image.Image


@contextmanager
def open_scan(path: Path) -> Iterator[ScanDocument]:
    """Yield the document at `path`. Raises InputError if it is unusable or over a limit."""
    if (byte_count := path.stat().st_size) > MAX_SCAN_BYTES:
        problem = f"The file has {byte_count:,} bytes, over {MAX_SCAN_BYTES:,}."
        raise InputError(problem, remedy="Split it, or scan in smaller batches.")
    with path.open("rb") as stream:
        header = stream.read(1024)
    if header[4:8] == b"ftyp":
        remedy = "Export it as JPEG. On an iPhone, set Camera > Formats to Most Compatible."
        raise InputError("This is a HEIC photograph, which cannot be read.", remedy=remedy)
    document = _open_pdf(path) if b"%PDF-" in header else _open_image(path)
    try:
        yield document
    finally:
        document.close()


def count_pages(document: ScanDocument) -> int:
    """Return the number of pages. Raises InputError if the pages or pixels are over a limit."""
    if isinstance(document, Image.Image):
        _check_pixel_count(*document.size)
    if not isinstance(document, Image.Image):
        page_count = len(document)
    elif document.format != "TIFF":  # The further frames of a JPEG are previews.
        page_count = 1
    else:
        page_count = 1
        with _convert_image_errors():
            while page_count <= MAX_PAGE_COUNT and _select_frame(document, page_count):
                page_count += 1
    if page_count > MAX_PAGE_COUNT:
        raise InputError(f"The file has over {MAX_PAGE_COUNT:,} pages.", remedy="Split it.")
    return page_count


def render_page(document: ScanDocument, index: int) -> Image.Image:
    """Return the page at zero-based `index` in greyscale. Raises InputError if it is damaged."""
    if isinstance(document, Image.Image):
        with _convert_image_errors():
            return _render_frame(document, index)
    try:
        page = document[index]
        for item in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
            _check_pixel_count(*item.get_px_size())
        image = _extract_jpeg(page) or _rasterize_page(page, PDF_PAGE_PIXELS / max(page.get_size()))
        page.close()
    except pdfium.PdfiumError, ValueError:
        raise InputError("This page of the PDF is damaged.", remedy=_RESCAN_REMEDY) from None
    return image


def render_handout_page(path: Path, page_number: int, pixels_per_mm: float) -> Image.Image:
    """Return `page_number` (from 1) of the PDF at `path`, in greyscale.

    Raises OSError or `pypdfium2.PdfiumError` if there is no such page.
    """
    with pdfium.PdfDocument(path) as document:
        return _rasterize_page(document[page_number - 1], pixels_per_mm * 25.4 / 72)


def _rasterize_page(page: pdfium.PdfPage, scale: float) -> Image.Image:
    image: Image.Image = page.render(scale=scale, grayscale=True).to_pil().convert("L")
    return image


def _extract_jpeg(page: pdfium.PdfPage) -> Image.Image | None:
    """Return the JPEG of a `page` that shows nothing else. Rasterising takes four times as long."""
    items = [item for item in page.get_objects(max_depth=1) if not _is_ocr_text(item)]
    if len(items) != 1 or pdfium.raw.FPDFPage_GetAnnotCount(page):
        return None
    [item] = items
    if not isinstance(item, pdfium.PdfImage) or item.get_filters(skip_simple=True) != ["DCTDecode"]:
        return None
    a, b, c, d, _, _ = item.get_matrix().get()
    width, height = item.get_px_size()
    is_distorted = not math.isclose(
        math.hypot(a, b) * height, math.hypot(c, d) * width, rel_tol=0.1
    )
    overhangs = np.subtract(item.get_bounds(), page.get_bbox()) * (-1, -1, 1, 1)
    is_cropped = overhangs.max() > max(page.get_size()) / 50
    if a * d <= b * c or is_distorted or is_cropped:
        return None
    with suppress(InputError), _convert_image_errors():
        stream = io.BytesIO(item.get_data(decode_simple=True))
        document = Image.open(stream, formats=["JPEG"])
        image = _render_frame(document, 0)
        # The PDF may invert the levels of a CMYK or dark JPEG.
        sample = np.asarray(image.resize((9, 9), Image.Resampling.NEAREST))[2:-2, 2:-2]
        if document.mode != "CMYK" and np.median(sample) > 100:
            turn_count = round(math.atan2(b, a) / (math.pi / 2)) - page.get_rotation() // 90
            return image.rotate(90 * turn_count, expand=True)
    return None


def _is_ocr_text(item: pdfium.PdfObject) -> bool:
    mode = pdfium.raw.FPDFTextObj_GetTextRenderMode(item)
    return bool(mode == pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _open_pdf(path: Path) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            remedy = "Open it with its password, and save a copy without one."
            raise InputError("This PDF is encrypted.", remedy=remedy) from None
        raise InputError("This PDF is damaged.", remedy=_RESCAN_REMEDY) from None


def _open_image(path: Path) -> Image.Image:
    with _convert_image_errors():
        return Image.open(path, formats=("PNG", "JPEG", "TIFF"))


@contextmanager
def _convert_image_errors() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        problem = f"The image has over {MAX_PIXEL_COUNT:,} pixels."
        raise InputError(problem, remedy=_RESOLUTION_REMEDY) from None
    except Exception:  # Pillow's decoders raise many unrelated types on damaged files.
        problem = "This file is damaged, or is not a PDF, PNG, JPEG or TIFF."
        raise InputError(problem, remedy=_RESCAN_REMEDY) from None


def _select_frame(image: Image.Image, index: int) -> bool:
    try:
        image.seek(index)
    except EOFError:
        return False
    return True


def _check_pixel_count(width: int, height: int) -> None:
    if width * height > MAX_PIXEL_COUNT:
        problem = f"The image has {width * height:,} pixels, over {MAX_PIXEL_COUNT:,}."
        raise InputError(problem, remedy=_RESOLUTION_REMEDY)


def _render_frame(document: Image.Image, index: int) -> Image.Image:
    document.seek(index)
    _check_pixel_count(*document.size)
    document.draft("L", None)
    if document.mode.startswith("I;16"):  # `convert` would clip the levels instead of scaling.
        image = Image.fromarray((np.asarray(document) >> 8).astype(np.uint8))
    elif document.has_transparency_data:
        grey, alpha = document.convert("LA").split()
        image = Image.composite(grey, Image.new("L", grey.size, 255), alpha)
    else:
        image = document.convert("L")
    ImageOps.exif_transpose(image, in_place=True)
    factor = math.ceil(max(image.size) / MAX_IMAGE_PIXELS)
    return image.reduce(factor) if factor > 1 else image
