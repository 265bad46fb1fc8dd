"""Converts interpolated Markdown to content.

Values are substituted after the Markdown is parsed, so they are never read as markup.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from drillbook.common.errors import SpecError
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
from drillbook.generator.content.display_values import (
    EmbeddedContent,
    MarkdownValue,
    ParsedProse,
    TableValue,
    TexValue,
)
from drillbook.generator.content.figures.model import Diagram, Plot, Tree
from drillbook.generator.content.pictures import Picture
from drillbook.generator.formula.array_format import format_array_tex, is_number_matrix
from drillbook.generator.formula.number_format import format_number_tex, format_number_text
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.template import (
    PLACEHOLDER_END,
    PLACEHOLDER_START,
    InterpolatedText,
)
from drillbook.generator.formula.traced import TracedNumber, describe_value, to_traced_number
from drillbook.generator.formula.values import Value, format_label
lazy from drillbook.generator.symbolic import format_latex

PLACEHOLDER_PATTERN = re.compile(f"{PLACEHOLDER_START}([0-9]+){PLACEHOLDER_END}")
# Equal values of these types are displayed alike, which is not so of 1, 1.0 and True.
_CACHE_KEY_TYPES = frozenset({str, int})
BLOCK_VALUE_TYPES = (Table, TableValue, Plot, Tree, Diagram)


@cache
def _get_parser() -> MarkdownIt:
    parser = MarkdownIt("zero").enable(
        ["backticks", "emphasis", "escape", "list", "newline", "table"]
    )
    # Without allow_space and allow_digits off, "$5 and $6" would be maths.
    return parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)


@lru_cache(maxsize=4096)
def parse_markdown(markdown: str) -> Blocks:
    """Return the blocks of `markdown`, which may contain lists, tables and $maths$."""
    if isinstance(markdown, ParsedProse):
        return markdown.blocks
    return _convert_blocks(SyntaxTreeNode(_get_parser().parse(markdown)))


def _convert_blocks(parent: SyntaxTreeNode) -> Blocks:
    return tuple(map(_convert_block, parent.children))


def _convert_block(node: SyntaxTreeNode) -> Block:
    if node.type.startswith("math_block"):
        return Equation((node.content.strip(),))
    if node.type in ("bullet_list", "ordered_list"):
        return ListBlock(tuple(map(_convert_blocks, node.children)), node.type == "ordered_list")
    if node.type == "table":
        header, *rows = (
            tuple(map(_convert_inline, row.children))
            for group in node.children
            for row in group.children
        )
        return TableBlock(header, tuple(rows), row_labels=not header[0])
    return Paragraph(_convert_inline(node))


def _convert_inline(parent: SyntaxTreeNode) -> InlineContent:
    content: list[Inline] = []
    for node in parent.children:
        if node.type == "inline":
            content += _convert_inline(node)
        elif node.type in ("em", "strong"):
            content.append(
                StyledText("emphasis" if node.type == "em" else "strong", _convert_inline(node))
            )
        elif node.type == "code_inline":
            content.append(StyledText("code", (node.content,)))
        elif node.type.startswith("math_inline"):
            content.append(Math(node.content))
        elif text := " " if node.type.endswith("break") else node.content:
            content.append(text)
    return tuple(content)


def interpolate_blocks(text: InterpolatedText) -> Blocks:
    """Return `text` as blocks, with its values substituted. Raise SpecError for invalid maths."""
    try:
        if _CACHE_KEY_TYPES.issuperset(map(type, text.values)):
            return _fill_blocks_cached(text.source, text.values)
        return _fill_blocks(text.source, text.values)
    except SpecError as error:
        raise SpecError(error.problem, text.location, error.remedy) from None


def interpolate_tex(text: InterpolatedText) -> str:
    """Return the LaTeX for a `text` that is all maths, such as a step's symbol."""
    try:
        if _CACHE_KEY_TYPES.issuperset(map(type, text.values)):
            return _fill_tex_cached(text.source, text.values)
        return _fill_tex(text.source, text.values)
    except SpecError as error:
        raise SpecError(error.problem, text.location, error.remedy) from None


def interpolate_plain_text(text: InterpolatedText) -> str:
    """Return `text` as one line for a message, with its values substituted."""

    def format_placeholder(match: re.Match[str]) -> str:
        content = convert_value_to_inline(text.values[int(match[1])])
        return "".join(node.tex if isinstance(node, Math) else str(node) for node in content)

    return " ".join(PLACEHOLDER_PATTERN.sub(format_placeholder, text.source).split())


def _fill_blocks(source: str, values: tuple[Value, ...]) -> Blocks:
    return tuple(_substitute_blocks(parse_markdown(source), values))


def _fill_tex(source: str, values: tuple[Value, ...]) -> str:
    return _substitute_tex(source.strip().strip("$"), values)


# Most prose varies only in a story's words and in small counts, so it recurs between variants.
_fill_blocks_cached = lru_cache(maxsize=4096)(_fill_blocks)
_fill_tex_cached = lru_cache(maxsize=4096)(_fill_tex)


def _substitute_blocks(blocks: Blocks, values: Sequence[Value]) -> Iterator[Block]:
    def substitute_row(row: tuple[InlineContent, ...]) -> tuple[InlineContent, ...]:
        return tuple(_substitute_inline(cell, values) for cell in row)

    for block in blocks:
        match block:
            case Paragraph((str() as text,)) if placeholder := PLACEHOLDER_PATTERN.fullmatch(text):
                yield from convert_value_to_blocks(values[int(placeholder[1])])
            case Paragraph(content):
                yield Paragraph(_substitute_inline(content, values))
            case Equation(segments):
                yield Equation(tuple(_substitute_tex(segment, values) for segment in segments))
            case ListBlock(items, numbered):
                yield ListBlock(
                    tuple(tuple(_substitute_blocks(item, values)) for item in items), numbered
                )
            case TableBlock(header, rows, row_labels):
                yield TableBlock(
                    substitute_row(header), tuple(map(substitute_row, rows)), row_labels
                )


def _substitute_inline(content: InlineContent, values: Sequence[Value]) -> InlineContent:
    result: list[Inline] = []
    for inline in content:
        if isinstance(inline, Math):
            result.append(Math(_substitute_tex(inline.tex, values)))
        elif isinstance(inline, StyledText):
            result.append(StyledText(inline.style, _substitute_inline(inline.content, values)))
        else:
            for segment in _split_placeholders(inline):
                nodes = (
                    convert_value_to_inline(values[segment])
                    if isinstance(segment, int)
                    else (segment,)
                )
                for node in nodes:
                    if isinstance(node, str) and result and isinstance(result[-1], str):
                        result[-1] += node
                    elif node:
                        result.append(node)
    return tuple(result)


def _substitute_tex(tex: str, values: Sequence[Value]) -> str:
    result = ""
    for segment in _split_placeholders(tex):
        if isinstance(segment, int):
            # The space terminates a command directly before the placeholder, as in \le{{ t }}.
            result += " " * result[-1:].isalpha() + convert_value_to_tex(values[segment])
        else:
            result += segment
    maths.validate_maths(result)
    return result


@lru_cache(maxsize=4096)
def _split_placeholders(text: str) -> tuple[str | int, ...]:
    """Return the literal segments of `text`, alternating with its placeholders' value indexes."""
    segments = PLACEHOLDER_PATTERN.split(text)
    return tuple(int(segment) if index % 2 else segment for index, segment in enumerate(segments))


def convert_value_to_blocks(value: Value) -> Blocks:
    """Return the blocks for a `value` that is a paragraph of its own."""
    if isinstance(value, Table):
        rows = tuple(zip(*value.padded.cells.values(), strict=True))
        value = TableValue(tuple(value.cells), rows, False)
    if isinstance(value, TableValue):
        header, *body = (
            tuple(map(convert_value_to_inline, row)) for row in (value.header, *value.rows)
        )
        return (TableBlock(header, tuple(body), value.row_labels),)
    if isinstance(value, Plot | Tree | Diagram):
        return (value,)
    if isinstance(value, MarkdownValue):
        return parse_markdown(value.markdown)
    if isinstance(value, EmbeddedContent) and isinstance(
        value.node, CodeBlock | Picture | Equation
    ):
        return (value.node,)
    content = convert_value_to_inline(value)
    return (Paragraph(content),) if any(content) else ()


def convert_value_to_inline(value: Value) -> InlineContent:
    """Return `value` for a sentence or a table cell. Raise SpecError for a table or a figure."""
    if type(value) is str:
        return (value,)
    if type(value) is int:
        return (str(value).replace("-", "−"),)
    if type(value) in (float, TracedNumber):
        number = to_traced_number(value)
        text = format_number_text(number)
        return (Math(format_number_tex(number)) if "e" in text else text.replace("-", "−"),)
    if isinstance(value, SymbolicValue):
        return (Math(format_latex(value.expression)),)
    if isinstance(value, TexValue):
        return (Math(value.tex),)
    if isinstance(value, MarkdownValue):
        return _flatten_markdown(value.markdown)
    if isinstance(value, EmbeddedContent):
        node = value.node
        return (Math(" ".join(node.pieces)) if isinstance(node, Equation) else node,)
    if is_number_matrix(value):
        return (Math(format_array_tex(value)),)
    if isinstance(value, list):
        return _join_inline([convert_value_to_inline(item) for item in value], ", ")
    if isinstance(value, Mapping):
        entries = [
            (f"{format_label(key)} = ", *convert_value_to_inline(item))
            for key, item in value.items()
        ]
        return _join_inline(entries, ", ")
    if isinstance(value, BLOCK_VALUE_TYPES):
        problem = f"A table or figure is inside a line: {describe_value(value)}."
        raise SpecError(problem, remedy="Put blank lines round it.")
    return (format_label(value),)


def _flatten_markdown(markdown: str) -> InlineContent:
    """Return `markdown` for an option or a sentence, where a leading "- " or "1. " is text."""
    contents: list[InlineContent] = []
    for block in parse_markdown(markdown):
        match block:
            case Paragraph(content):
                contents.append(content)
            case Equation(pieces):
                contents.append((Math(" ".join(pieces)),))
            case CodeBlock() | Picture():
                contents.append((block,))
            case _:
                return _convert_inline(SyntaxTreeNode(_get_parser().parseInline(str(markdown))))
    return _join_inline(contents, " ")


def _join_inline(contents: list[InlineContent], separator: str) -> InlineContent:
    return tuple(inline for content in contents for inline in (separator, *content))[1:]


def convert_value_to_tex(value: Value) -> str:
    """Return the LaTeX for a `value` inside maths."""
    if type(value) is str:
        return maths.to_tex_text(value)
    if type(value) in (int, float, TracedNumber):
        return format_number_tex(to_traced_number(value))
    if isinstance(value, list) and not is_number_matrix(value):
        return r",\ ".join(map(convert_value_to_tex, value))
    return "".join(
        node.tex
        if isinstance(node, Math)
        else maths.to_tex_text(node if isinstance(node, str) else "")
        for node in convert_value_to_inline(value)
    )
