"""Code for XeLaTeX. It is escaped like any text, so no line can end a verbatim environment."""

import re

from drillbook.generator.content.code import (
    TOKEN_COLOURS,
    CodeBlock,
    HighlightedLine,
    TokenKind,
    highlight_code,
)
from drillbook.generator.renderers.latex.figures import format_colour
from drillbook.generator.renderers.latex.text import escape_text

# A page does not break within this many lines of either end of a block.
MIN_UNBROKEN_LINE_COUNT = 8
# A line that is too long wraps after a space, or after 16 other characters.
_CHUNK_PATTERN = re.compile(r"[^ ]{1,16} *| +")


def render_code(code: CodeBlock, *, is_inline: bool) -> str:
    r"""Return `code` as a `\dblisting`, or as a `\dblistingbox` if `is_inline`."""
    lines, source = highlight_code(code), ""
    for index, line in enumerate(lines):
        can_break = MIN_UNBROKEN_LINE_COUNT <= index <= len(lines) - MIN_UNBROKEN_LINE_COUNT
        source += f"\\dbline{{{0 if can_break else 10000}}}{{{_render_line(line)}}}%\n"
    command = "dblistingbox" if is_inline else "dblisting"
    return f"\\{command}{{{max(code.column_count, 1)}}}{{%\n{source}}}"


def _render_line(line: HighlightedLine) -> str:
    chunks = ((kind, chunk) for kind, text in line for chunk in _CHUNK_PATTERN.findall(text))
    return "".join(
        r"\dbwrap{}" * bool(index) + _render_chunk(*chunk) for index, chunk in enumerate(chunks)
    )


def _render_chunk(kind: TokenKind, text: str) -> str:
    source = escape_text(text).replace(" ", "~")
    if kind == "plain":
        return rf"\hbox{{{source}}}"
    return rf"\dbtoken{{{format_colour(TOKEN_COLOURS[kind])}}}{{{source}}}"
