"""Upper estimates of widths in Computer Modern, in em, which save Typst from measuring."""

from functools import lru_cache
from xml.etree.ElementTree import Element

from drillbook.generator.content import maths
from drillbook.generator.content.blocks import InlineContent, TableBlock
from drillbook.generator.renderers.table_layout import to_approximate_text

_WIDTHS = {
    character: width
    for characters, width in (
        (".,:;'|!il", 0.28),
        (" -fj", 0.34),
        ("()[]Irst", 0.4),
        ("cez", 0.45),
        ("0123456789/ago", 0.5),
        ("bdhknpquvxy", 0.56),
        ("ABCDEFGHJKLNOPQRSTUVXYZw+−=<>", 0.79),
        ("m%", 0.84),
    )
    for character in characters
}
_DEFAULT_WIDTH = 1.05
_BOLD_SCALE = 1.17
# Maths, code and pictures in a cell are known only by their approximate text.
_MIXED_CONTENT_SCALE = 1.4
_CELL_PADDING = 1
_OPERATOR_SPACING = 0.45
_MATHS_LETTER_WIDTH = 0.8
_SCRIPT_SCALE = 0.75
_TO_ZEROS = str.maketrans("123456789", "0" * 9)


def estimate_table_width(table: TableBlock) -> float:
    """Return the width of `table`, which must come from `pad_table`, if no cell wraps."""
    widths = [[_estimate_cell_width(cell) * _BOLD_SCALE for cell in table.header]]
    widths += (list(map(_estimate_cell_width, row)) for row in table.rows)
    columns = [max(column) for column in zip(*filter(None, widths), strict=True)]
    label_excess = sum(columns[:1]) * (_BOLD_SCALE - 1) if table.row_labels else 0
    return sum(columns) + label_excess + _CELL_PADDING * len(columns)


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def _estimate_cell_width(content: InlineContent) -> float:
    is_plain = all(isinstance(inline, str) for inline in content)
    width = _estimate_text_width(to_approximate_text(content))
    return width if is_plain else width * _MIXED_CONTENT_SCALE


def _estimate_text_width(text: str) -> float:
    return sum(_WIDTHS.get(character, _DEFAULT_WIDTH) for character in text)


def estimate_maths_width(tex: str) -> float:
    """Return the width of the LaTeX `tex` in display size."""
    # Digits are equally wide. A length such as that of \\hspace{9em} must keep its value.
    return _estimate_tex_width(tex if "space" in tex or "kern" in tex else tex.translate(_TO_ZEROS))


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def _estimate_tex_width(tex: str) -> float:
    return _estimate_node_width(maths.parse_maths(tex, True))


def _estimate_node_width(node: Element) -> float:
    widths = list(map(_estimate_node_width, node))
    match node.tag:
        case "mfrac":
            return max(widths) + 0.25
        case "msub" | "msup" | "msubsup":
            return widths[0] + _SCRIPT_SCALE * max(widths[1:]) + 0.1
        case "munder" | "mover" | "munderover":
            return max(widths) + _OPERATOR_SPACING
        case "msqrt" | "mroot" | "menclose" | "mtd":
            return sum(widths) + 1.1
        case "mspace":
            length = node.get("width", "")
            return max(float(length[:-2]), 0) if length.endswith("em") else 0
        case "mo" if node.text and node.text not in "()[],.|/\u2061\u2062\u2063":
            return 0.8 * len(node.text) + _OPERATOR_SPACING
        case "mi" if node.text and len(node.text) == 1:
            return _MATHS_LETTER_WIDTH
    text = (node.text or "").replace("\xa0", " ").strip("\u2061\u2062\u2063")
    return sum(widths) + _estimate_text_width(text)
