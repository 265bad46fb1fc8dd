"""The LaTeX renderer, for XeLaTeX. Its output needs the preamble in latex/content.tex."""

from collections.abc import Iterator
from functools import lru_cache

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
from drillbook.generator.renderers import table_layout
from drillbook.generator.renderers.latex.code import render_code
from drillbook.generator.renderers.latex.figures import render_figure
from drillbook.generator.renderers.latex.text import escape_text, render_formula

__all__ = ["escape_text", "render_blocks", "render_line"]

# A table with more lines than this is split into chunks, between which the page may break.
MAX_UNBROKEN_LINE_COUNT = 24

_COMMANDS = {"emphasis": "emph", "strong": "textbf", "code": "texttt"}
type _TableRow = tuple[InlineContent, ...]


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def render_line(content: InlineContent) -> str:
    """Return `content` as inline LaTeX."""
    source = ""
    for inline in content:
        match inline:
            case StyledText("code", (str(text),)):
                source += rf"\texttt{{{escape_text(text).replace('  ', ' ~')}}}"
            case str():
                source += escape_text(inline)
            case Math(tex):
                source += rf"\({render_formula(tex)}\)"
            case StyledText(style, inner):
                source += rf"\{_COMMANDS[style]}{{{render_line(inner)}}}"
            case CodeBlock():
                source += render_code(inline, is_inline=True)
            case Picture():
                source += rf"\dbhang{{{_render_picture(inline, is_inline=True)}}}"
    return source


def render_blocks(content: Blocks) -> str:
    """Return `content` as LaTeX paragraphs."""
    return "\n\n".join(
        _render_block(block) + r"\par\nopagebreak" * table_layout.is_table_heading(content, index)
        for index, block in enumerate(content)
    )


def _render_block(block: Block) -> str:
    match block:
        case Paragraph(content):
            return render_line(content)
        case Equation():
            pieces = "".join(
                rf"\dbpiece{{{render_formula(piece)}}}" for piece in maths.iter_pieces(block)
            )
            return rf"\dbequation{{{pieces}}}"
        case ListBlock(items, is_numbered):
            environment = "enumerate" if is_numbered else "itemize"
            entries = "".join(f"\\item {render_blocks(item)}\n" for item in items)
            return entries and f"\\begin{{{environment}}}\n{entries}\\end{{{environment}}}"
        case TableBlock():
            return _render_table(block)
        case CodeBlock():
            return render_code(block, is_inline=False)
        case Picture():
            return rf"\dbcentred{{{_render_picture(block, is_inline=False)}}}"
    return rf"\dbcentred{{{render_figure(block)}}}"


def _render_picture(picture: Picture, *, is_inline: bool) -> str:
    return rf"\dbpicture{{{picture.compute_width(is_inline=is_inline):.1f}}}{{{picture.file.name}}}"


def _render_table(table: TableBlock) -> str:
    table, column_count = table_layout.pad_table(table)
    layout = table_layout.lay_out_columns(table, column_count)
    head = " & ".join(rf"\bfseries {render_line(cell)}" for cell in table.header)
    head = head and head + " \\\\ \\midrule\n"
    column_specs = "".join(map(_format_column_spec, layout))
    opening = f"\\dbcentred{{\\begin{{tabular}}{{{column_specs}}}\\toprule\n{head}"
    return "\n".join(
        opening
        + "".join(_render_row(row, table.row_labels) for row in rows)
        + r"\bottomrule\end{tabular}}"
        for rows in _split_rows(table.rows, layout)
    )


def _format_column_spec(column: table_layout.ColumnLayout) -> str:
    if not column.is_wrapped:
        return "c" if column.is_centred else "l"
    width_fraction = column.width / table_layout.PAGE_WIDTH
    align = "centering" if column.is_centred else "raggedright"
    return rf">{{\{align}\arraybackslash}}p{{{width_fraction:.3f}\linewidth}}"


def _render_row(row: _TableRow, has_label: bool) -> str:
    cells = " & ".join(map(render_line, row))
    # Without extra space, fractions in adjacent rows would touch.
    gap = r"\addlinespace[2pt]" if "frac" in cells else ""
    label = r"\bfseries " if has_label else ""
    return f"{label}{cells} \\\\{gap}\n"


def _split_rows(
    rows: tuple[_TableRow, ...], layout: list[table_layout.ColumnLayout]
) -> Iterator[list[_TableRow]]:
    """Yield `rows` in chunks of about equal height that each fit on a page."""
    wrapped_columns = [
        (index, column.width) for index, column in enumerate(layout) if column.is_wrapped
    ]
    heights = [
        1
        + max(
            (
                len(table_layout.to_approximate_text(row[index])) // width
                for index, width in wrapped_columns
            ),
            default=0,
        )
        for row in rows
    ]
    total_height = sum(heights)
    target_height = total_height / (1 + total_height // (MAX_UNBROKEN_LINE_COUNT + 1))
    chunk: list[_TableRow] = []
    chunk_height = 0
    for row, height in zip(rows, heights, strict=True):
        if chunk and chunk_height + height >= target_height + 1:
            yield chunk
            chunk, chunk_height = [], 0
        chunk.append(row)
        chunk_height += height
    yield chunk
