"""The format-independent document model: text, maths, code, pictures, lists and tables.

A plain `str` is always literal text: every renderer escapes it.
"""

from itertools import groupby
from typing import Literal

from msgspec import Struct

from drillbook.generator.content.code import CodeBlock
from drillbook.generator.content.figures.model import Figure
from drillbook.generator.content.pictures import Picture


class Math(Struct, frozen=True, cache_hash=True):
    """Inline maths in LaTeX notation, without the dollar signs."""

    tex: str


class StyledText(Struct, frozen=True, cache_hash=True):
    """Inline content in italics, bold or monospace."""

    style: Literal["emphasis", "strong", "code"]
    content: InlineContent


# Code and pictures are inline only in an option or a table cell.
type Inline = str | Math | StyledText | CodeBlock | Picture
type InlineContent = tuple[Inline, ...]


class Paragraph(Struct, frozen=True, cache_hash=True):
    content: InlineContent


class Equation(Struct, frozen=True, cache_hash=True):
    """Display maths that may wrap between its pieces, such as `P`, `= 4/5`, `= 0.8`.

    Each piece is valid LaTeX by itself. All but the first begin with a relation or an operator.
    """

    pieces: tuple[str, ...]


class ListBlock(Struct, frozen=True, cache_hash=True):
    """A bulleted or numbered list, whose items may each contain several blocks."""

    items: tuple[Blocks, ...]
    numbered: bool = False


class TableBlock(Struct, frozen=True, cache_hash=True):
    """A table. With `row_labels`, the first cell of each row is a header cell too."""

    header: tuple[InlineContent, ...]
    rows: tuple[tuple[InlineContent, ...], ...]
    row_labels: bool = False


type Block = Paragraph | Equation | ListBlock | TableBlock | Figure | CodeBlock | Picture
type Blocks = tuple[Block, ...]


def prepend_label(label: str, content: Blocks) -> Blocks:
    """Return `content` with `label` in bold before its first line."""
    bold: InlineContent = (StyledText("strong", (label,)), " ")
    if content and isinstance(content[0], Paragraph):
        return (Paragraph((*bold, *content[0].content)), *content[1:])
    return (Paragraph(bold), *content)


def split_paragraph(content: InlineContent) -> Blocks:
    """Return `content` as paragraphs, with its code and pictures as blocks between them."""
    blocks: list[Block] = []
    for is_block, inlines in groupby(content, lambda node: isinstance(node, CodeBlock | Picture)):
        run = tuple(inlines)
        if is_block:
            blocks += (node for node in run if isinstance(node, CodeBlock | Picture))
        elif run != (" ",):
            blocks.append(Paragraph(run))
    return tuple(blocks)


def has_code_or_picture(content: InlineContent) -> bool:
    return any(isinstance(inline, CodeBlock | Picture) for inline in content)
