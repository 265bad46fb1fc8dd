"""The Typst renderer. Its output needs the definitions in typst/content.typ."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from drillbook.generator.content import maths
from drillbook.generator.content.blocks import (
    Block,
    Blocks,
    Equation,
    InlineContent,
    ListBlock,
    Math,
    Paragraph,
    StyledText,
    TableBlock,
)
from drillbook.generator.content.code import CodeBlock
from drillbook.generator.content.pictures import Picture
from drillbook.generator.content.sanitize import sanitize_text
from drillbook.generator.renderers import table_layout
from drillbook.generator.renderers.typst.code import render_code
from drillbook.generator.renderers.typst.figures import render_figure
from drillbook.generator.renderers.typst.maths import quote_string, to_typst_maths
from drillbook.generator.renderers.typst.widths import estimate_maths_width, estimate_table_width

__all__ = ["escape_text", "quote_string", "render_blocks", "render_line"]

# A table with more rows than this may break across pages.
MAX_UNBROKEN_ROW_COUNT = 24
# Measuring is slow, so narrower maths is assumed to fit the line. The narrowest line for working
# is a column of solutions, and for a question's equation it is a part in large print.
MAX_WORKING_WIDTH_EM = 22
MAX_DISPLAY_WIDTH_EM = 15

# Typst source, and its estimated width in em.
type _MathsPiece = tuple[str, float]

_RELATION_PREFIXES = ("{}=", r"{}\approx")
# Without this, Typst lets an inline matrix overlap the lines above and below.
_TALL_MATHS = '#text(top-edge: "bounds", bottom-edge: "bounds", box(%s));'
_FUNCTIONS = {"emphasis": "emph", "strong": "strong", "code": "dbcode"}
_MARKUP_PATTERN = re.compile(r"""[\\#$*_`<>@\[\]~/=+\-"]|(?<=\d)\.(?!\d)|\.(?=\.)|^[.(;]""")


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def escape_text(text: str) -> str:
    """Return `text` escaped for markup mode. In code mode, use `quote_string`."""
    return _MARKUP_PATTERN.sub(r"\\\g<0>", sanitize_text(text))


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def render_line(content: InlineContent) -> str:
    """Return `content` as inline Typst markup."""
    source = ""
    for inline in content:
        match inline:
            case str():
                source += escape_text(inline)
            case Math(tex):
                formula = f"${to_typst_maths(tex, False)}$"
                source += _TALL_MATHS % formula if r"\begin" in tex else formula
            case StyledText("code", (str(text),)) if "  " in text:
                source += f"#dbcode({quote_string(sanitize_text(text))});"
            case CodeBlock():
                source += render_code(inline, is_inline=True)
            case Picture():
                source += f"#dbhang({_render_picture(inline, is_inline=True)});"
            case StyledText(style, inner):
                source += f"#{_FUNCTIONS[style]}[{render_line(inner)}];"
    return source


def render_blocks(content: Blocks) -> str:
    """Return `content` as Typst markup."""
    return "\n\n".join(
        f"#block(sticky: true, width: 100%)[{_render_block(block)}]"
        if table_layout.is_table_heading(content, index)
        else _render_block(block)
        for index, block in enumerate(content)
    )


def _render_block(block: Block) -> str:
    match block:
        case Paragraph(content):
            return render_line(content)
        case Equation():
            return f"#dbequation({', '.join(_render_pieces(block))})"
        case ListBlock(items, is_numbered):
            entries = ", ".join(f"[{render_blocks(item)}]" for item in items)
            return f"#{'enum' if is_numbered else 'list'}({entries})"
        case TableBlock():
            return _render_table(block)
        case CodeBlock():
            return render_code(block, is_inline=False)
        case Picture():
            picture = _render_picture(block, is_inline=False)
            return f"#block(width: 100%, breakable: false, align(center, {picture}))"
    return render_figure(block)


def _render_picture(picture: Picture, *, is_inline: bool) -> str:
    width = picture.compute_width(is_inline=is_inline)
    return f'dbpicture({width:.1f}pt, "{picture.file.name}")'


def _render_pieces(equation: Equation) -> Iterator[str]:
    """Yield the pieces of `equation`, merging short adjacent ones to save Typst a layout each."""
    sides: list[list[_MathsPiece]] = []
    for tex in maths.iter_pieces(equation):
        if not sides or tex.startswith(_RELATION_PREFIXES):
            sides.append([])
        sides[-1].append((to_typst_maths(tex, True), estimate_maths_width(tex)))
    # Merging each side's terms first makes a line break before a relation where it can.
    groups = _merge_pieces(chain.from_iterable(map(_merge_pieces, sides)))
    max_width = MAX_WORKING_WIDTH_EM if len(equation.pieces) > 1 else MAX_DISPLAY_WIDTH_EM
    for source, width in groups:
        piece = f"$display({source})$"
        yield piece if width < max_width else f"dbfit({piece})"


def _merge_pieces(pieces: Iterable[_MathsPiece]) -> list[_MathsPiece]:
    """Return `pieces` with adjacent ones joined, up to MAX_WORKING_WIDTH_EM."""
    groups: list[_MathsPiece] = []
    for source, width in pieces:
        if groups and groups[-1][1] + width < MAX_WORKING_WIDTH_EM:
            previous_source, previous_width = groups.pop()
            source, width = previous_source + _drop_empty_operand(source), previous_width + width
        groups.append((source, width))
    return groups


def _drop_empty_operand(source: str) -> str:
    """Return `source` without the empty string that precedes its leading operator."""
    return source[2:] if source.startswith('""\\') else source


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def _render_cell(content: InlineContent) -> str:
    """Return `content` as an argument. Typst joins a column of strings into one run of text."""
    if not all(isinstance(inline, str) for inline in content):
        return f"[{render_line(content)}]"
    words = sanitize_text(table_layout.to_approximate_text(content)).split(" ")
    text = " ".join(filter(None, words))
    # A zero-width space keeps the line of an empty cell.
    return quote_string(text) if text else r'"\u{200b}"'


def _render_table(table: TableBlock) -> str:
    table, column_count = table_layout.pad_table(table)
    layout = table_layout.lay_out_columns(table, column_count)
    alignments = "".join("center, " if column.is_centred else "left, " for column in layout)
    width_fractions = "".join(
        f"{column.width / table_layout.PAGE_WIDTH:.3f}, " if column.is_wrapped else "auto, "
        for column in layout
    )
    head = "".join(f"{_render_cell(cell)}, " for cell in table.header)
    label_format = "strong({}), " if table.row_labels else "{}, "
    body = "\n".join(
        label_format.format(label) + "".join(f"{cell}, " for cell in cells)
        for label, *cells in (map(_render_cell, row) for row in table.rows)
    )
    is_breakable = len(table.rows) > MAX_UNBROKEN_ROW_COUNT or any(
        column.is_wrapped for column in layout
    )
    options = (
        f"at-most: {estimate_table_width(table):.1f}em, breakable: {str(is_breakable).lower()}"
    )
    return f"#dbtable(({width_fractions}), ({alignments}), ({head}), {options},\n{body})"
