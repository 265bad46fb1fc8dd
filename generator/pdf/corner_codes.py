"""The QR codes in a page's corners, as PDF drawing operators.

They are added after compilation, so they cost the engines nothing and no template can move them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

lazy import segno

from drillbook.generator.papers.layout import PaperLayout, Rectangle
from drillbook.generator.papers.page_code import (
    COPY_ID_LENGTH,
    EXAM_ID_LENGTH,
    PageCode,
    format_page_code,
)

POINTS_PER_MM = 72 / 25.4
CODE_SIZE_MM = 15.0
CODE_MARGIN_MM = 7.0
_MODULE_COUNT = 25
_BASE_CODE = PageCode("A" * EXAM_ID_LENGTH, "A" * COPY_ID_LENGTH, 0, 0)


def list_code_rectangles(page_width: float, page_height: float) -> tuple[Rectangle, ...]:
    """Return the codes' positions on a page of the given size in millimetres, by corner."""
    far_margin = CODE_MARGIN_MM + CODE_SIZE_MM
    return tuple(
        Rectangle(x=round(x, 2), y=round(y, 2), width=CODE_SIZE_MM, height=CODE_SIZE_MM)
        for y in (CODE_MARGIN_MM, page_height - far_margin)
        for x in (CODE_MARGIN_MM, page_width - far_margin)
    )


def iter_code_overlays(layout: PaperLayout) -> Iterator[bytes]:
    """Yield, for each page of `layout`, the content stream that draws its four codes."""
    # With a fixed mask, a symbol is affine over GF(2) in its data bits, and the ids share no
    # character pair with the page and corner. So a copy needs one encoding instead of four a page.
    copy_code = _BASE_CODE._replace(exam_id=layout.exam_id, copy_id=layout.copy_id)
    copy_rows = [
        row ^ base_row
        for row, base_row in zip(_encode_rows(copy_code), _encode_rows(_BASE_CODE), strict=True)
    ]
    scale = CODE_SIZE_MM * POINTS_PER_MM / _MODULE_COUNT
    for page in range(1, layout.page_count + 1):
        operators = []
        for corner, rectangle in enumerate(layout.codes):
            left = rectangle.x * POINTS_PER_MM
            top = (layout.page_height - rectangle.y) * POINTS_PER_MM
            page_rows = _encode_rows(_BASE_CODE._replace(page=page, corner=corner))
            operators.append(b"q 0 g %.4f 0 0 %.4f %.2f %.2f cm\n" % (scale, -scale, left, top))
            operators += [
                _draw_row(index, copy_row ^ page_row)
                for index, (copy_row, page_row) in enumerate(zip(copy_rows, page_rows, strict=True))
            ]
            operators.append(b"f Q\n")
        yield b"".join(operators)


@lru_cache(maxsize=1024)
def _encode_rows(code: PageCode) -> tuple[int, ...]:
    """Return the rows of the symbol for `code`, each with its leftmost module in the top bit."""
    symbol = segno.make_qr(
        format_page_code(code), error="q", version=2, mode="alphanumeric", mask=2
    )
    return tuple(int("".join(map(str, row)), 2) for row in symbol.matrix)


@lru_cache(maxsize=4096)
def _draw_row(index: int, modules: int) -> bytes:
    runs = re.finditer("1+", f"{modules:0{_MODULE_COUNT}b}")
    return b"".join([b"%d %d %d 1 re\n" % (run.start(), index, len(run[0])) for run in runs])
