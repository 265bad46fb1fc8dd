"""The Markdown renderer, for GitHub's dialect, with maths between dollar signs."""

import re
from base64 import b64encode
from functools import lru_cache
from itertools import groupby
from textwrap import indent

from drillbook.generator.content import maths
from drillbook.generator.content.blocks import (
    Block,
    Blocks,
    Equation,
    Inline,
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
from drillbook.generator.renderers.svg import render_svg

_MARKUP_PATTERN = re.compile(r"[\\`*_\[\]<>|$&~#]|^[-+=]|(?<=^\d)[.)](?!\d)|(?<=\d\d)[.)](?= |$)")
_STYLE_MARKUP = {"emphasis": ("*", "em"), "strong": ("**", "strong")}
# GitHub applies Markdown's escapes before it parses maths, so these become named commands.
_SYMBOL_COMMANDS = {
    r"\,": r"\thinspace ", r"\{": r"\lbrace ", r"\}": r"\rbrace ", r"\|": r"\Vert ",
    "|": r"\vert ", "<": r"\lt ", ">": r"\gt ", "*": r"\ast ",
}  # fmt: skip
_TEXT_OR_SYMBOL_PATTERN = re.compile(
    r"\\(?:text[a-z]*|operatorname\*)\{(?:\\.|\{\}|[^{}\\])*\}|\\.|[|<>*]"
)
_NEEDS_BACKTICKS_PATTERN = re.compile(r"\\[^A-Za-z ]|[<*\[`]")


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def escape_text(text: str) -> str:
    """Return `text` with Markdown syntax escaped."""
    text = sanitize_text(text)
    stripped = text.lstrip(" ")
    # Four leading spaces would start a code block.
    return " " * (stripped != text) + _MARKUP_PATTERN.sub(r"\\\g<0>", stripped)


def render_line(content: InlineContent) -> str:
    """Return `content` as inline Markdown, except that a code block is on lines of its own."""
    source = ""
    for index, inline in enumerate(content):
        match inline:
            case str():
                source += escape_text(inline)
            case Math(tex):
                tex = _render_formula(tex)
                adjacent = source[-1:] + _get_next_character(content, index)
                needs_backticks = _NEEDS_BACKTICKS_PATTERN.search(tex) or any(
                    character.isalnum() or character == "$" for character in adjacent
                )
                source += tex and (f"$`{tex}`$" if needs_backticks else f"${tex}$")
            case StyledText():
                source += _render_styled(inline)
            case CodeBlock():
                source += f"\n{_render_block(inline)}\n"
            case Picture():
                source += _render_block(inline)
    return source


def render_blocks(content: Blocks) -> str:
    """Return `content` as Markdown, with each figure embedded as an SVG data URL."""
    return "\n\n".join(map(_render_block, content))


def _get_next_character(content: InlineContent, index: int) -> str:
    next_inline = content[index + 1] if index + 1 < len(content) else ""
    return next_inline[:1] if isinstance(next_inline, str) else "$"


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def _render_formula(tex: str) -> str:
    maths.validate_maths(tex)
    return _TEXT_OR_SYMBOL_PATTERN.sub(
        lambda match: _SYMBOL_COMMANDS.get(match[0], match[0]), sanitize_text(tex)
    ).strip()


def _render_styled(styled: StyledText) -> str:
    inner = render_line(styled.content)
    if styled.style == "code":
        is_plain = len(styled.content) == 1 and isinstance(styled.content[0], str)
        text = table_layout.to_approximate_text(styled.content)
        return (
            f"`{sanitize_text(text)}`"
            if is_plain and text and text == text.strip() and "`" not in text and r"\|" not in text
            else f"<code>{inner}</code>"
        )
    delimiter, tag = _STYLE_MARKUP[styled.style]
    # Asterisks next to a space or punctuation are not always parsed as emphasis.
    if inner[:1].isalnum() and inner[-1:].isalnum():
        return f"{delimiter}{inner}{delimiter}"
    return f"<{tag}>{inner}</{tag}>"


def _render_block(block: Block) -> str:
    match block:
        case Paragraph(content):
            return render_line(content)
        case Equation(pieces):
            tex = " ".join(map(_render_formula, pieces))
            return f"```math\n{tex}\n```" if _NEEDS_BACKTICKS_PATTERN.search(tex) else f"$${tex}$$"
        case ListBlock(items, is_numbered):
            entries = []
            for number, item in enumerate(items, 1):
                bullet = f"{number}. " if is_numbered else "- "
                entries.append(bullet + indent(render_blocks(item), " " * len(bullet)).lstrip())
            return "\n".join(entries)
        case TableBlock():
            return _render_table(block)
        case CodeBlock(text, language):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return "\n".join([fence + language, *block.lines, fence])
        case Picture(file, alt):
            return f"![{escape_text(alt)}]({file.data_url})"
    image = b64encode(render_svg(block).encode()).decode()
    return f"![{escape_text(block.alt)}](data:image/svg+xml;base64,{image})"


def _render_table(table: TableBlock) -> str:
    table, column_count = table_layout.pad_table(table)
    delimiter_row = [
        ":-:" if table_layout.is_column_centred(table, index) else ":--"
        for index in range(column_count)
    ]
    body = [
        [
            _render_cell(
                (StyledText("strong", cell),)
                if table.row_labels and not index and any(cell)
                else cell
            )
            for index, cell in enumerate(row)
        ]
        for row in table.rows
    ]
    head = list(map(_render_cell, table.header)) or [""] * column_count
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, delimiter_row, *body))


def _render_cell(content: InlineContent) -> str:
    """Return `content` with `|` escaped, since it ends a cell even within code or maths."""
    source = "".join(
        "".join(map(_render_code_in_cell, run)) if is_code else render_line(tuple(run))
        for is_code, run in groupby(content, lambda inline: isinstance(inline, CodeBlock))
    )
    return re.sub(r"(?<!\\)\|", r"\\|", source)


def _render_code_in_cell(code: Inline) -> str:
    assert isinstance(code, CodeBlock)
    lines = (escape_text(line.replace(" ", "\xa0")) for line in code.lines)
    return f"<code>{'<br>'.join(lines)}</code>"
