"""The HTML renderer. Its output needs no script, and its stylesheet is html/content.css."""

import html
from collections.abc import Callable
from functools import lru_cache
from itertools import repeat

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
from drillbook.generator.content.code import CodeBlock, highlight_code
from drillbook.generator.content.figures.model import Figure
from drillbook.generator.content.maths import FRAGMENT_CACHE_SIZE, iter_pieces, to_mathml
from drillbook.generator.content.pictures import Picture
from drillbook.generator.content.sanitize import sanitize_text
from drillbook.generator.renderers import table_layout
from drillbook.generator.renderers.markup_cache import cache_short_markup
from drillbook.generator.renderers.svg import render_svg

# Takes LaTeX and whether it is display maths, and returns inline HTML.
type MathsRenderer = Callable[[str, bool], str]
type FigureRenderer = Callable[[Figure], str]

PIXELS_PER_POINT = 1.6
_TAGS = {"emphasis": "em", "strong": "strong", "code": "code"}


@lru_cache(maxsize=FRAGMENT_CACHE_SIZE)
def escape_text(text: str) -> str:
    """Return `text` escaped for an element's content or a quoted attribute."""
    return html.escape(sanitize_text(text))


@cache_short_markup
def render_line(content: InlineContent, render_maths: MathsRenderer = to_mathml) -> str:
    """Return `content` as inline HTML, using `render_maths` for each formula."""
    markup = ""
    for inline in content:
        match inline:
            case str():
                markup += escape_text(inline)
            case Math(tex):
                markup += render_maths(tex, False)
            case StyledText(style, inner):
                markup += f"<{_TAGS[style]}>{render_line(inner, render_maths)}</{_TAGS[style]}>"
            case CodeBlock():
                markup += f'<code class="code">{_render_code(inline)}</code>'
            case Picture():
                markup += _render_picture(inline, is_inline=True)
    return markup


def render_blocks(
    content: Blocks,
    render_maths: MathsRenderer = to_mathml,
    render_figure: FigureRenderer = render_svg,
) -> str:
    """Return `content` as HTML. By default, maths is MathML and figures are inline SVG."""
    return "\n".join(_render_block(block, render_maths, render_figure) for block in content)


def _render_block(block: Block, render_maths: MathsRenderer, render_figure: FigureRenderer) -> str:
    match block:
        case Paragraph(content):
            return f"<p>{render_line(content, render_maths)}</p>"
        case Equation():
            spans = "".join(
                f"<span>{render_maths(piece, True)}</span>" for piece in iter_pieces(block)
            )
            return f'<div class="equation">{spans}</div>'
        case ListBlock(items, is_numbered):
            tag = "ol" if is_numbered else "ul"
            entries = "".join(
                f"<li>{render_blocks(item, render_maths, render_figure)}</li>" for item in items
            )
            return f'<{tag} class="listing">{entries}</{tag}>'
        case TableBlock():
            return _render_table(block, render_maths)
        case CodeBlock():
            return f'<pre class="code"><code>{_render_code(block)}</code></pre>'
        case Picture():
            return f'<figure class="figure">{_render_picture(block, is_inline=False)}</figure>'
    return f'<figure class="figure">{render_figure(block)}</figure>'


def _render_code(code: CodeBlock) -> str:
    return "\n".join(
        "".join(
            escape_text(text)
            if kind == "plain"
            else f'<span class="token-{kind}">{escape_text(text)}</span>'
            for kind, text in line
        )
        for line in highlight_code(code)
    )


def _render_picture(picture: Picture, *, is_inline: bool) -> str:
    width = picture.compute_width(is_inline=is_inline) * PIXELS_PER_POINT
    return (
        f'<img class="picture" src="{picture.file.data_url}" alt="{escape_text(picture.alt)}"'
        f' width="{width:.0f}">'
    )


@cache_short_markup
def _render_cell(
    content: InlineContent, class_attribute: str, scope: str, render_maths: MathsRenderer
) -> str:
    markup = render_line(content, render_maths)
    if scope and any(content):
        return f'<th scope="{scope}"{class_attribute}>{markup}</th>'
    return f"<td{class_attribute}>{markup}</td>"


def _render_table(table: TableBlock, render_maths: MathsRenderer) -> str:
    table, column_count = table_layout.pad_table(table)
    class_attributes = [
        ' class="number"' if table_layout.is_column_centred(table, index) else ""
        for index in range(column_count)
    ]

    def render_row(row: tuple[InlineContent, ...], scopes: list[str]) -> str:
        return "".join(map(_render_cell, row, class_attributes, scopes, repeat(render_maths)))

    head = render_row(table.header, ["col"] * column_count)
    scopes = ["row" if table.row_labels else ""] + [""] * (column_count - 1)
    body = "\n".join([f"<tr>{render_row(row, scopes)}</tr>" for row in table.rows])
    head = head and f"<thead><tr>{head}</tr></thead>"
    return f'<div class="grid"><table>{head}\n<tbody>{body}</tbody></table></div>'
