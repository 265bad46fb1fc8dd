"""Alignment and widths of table columns."""

import re
from functools import lru_cache

from msgspec import Struct

from drillbook.generator.content.blocks import (
    Blocks,
    InlineContent,
    Math,
    Paragraph,
    StyledText,
    TableBlock,
)
from drillbook.generator.content.code import CodeBlock
from drillbook.generator.content.maths import FRAGMENT_CACHE_SIZE
from drillbook.generator.content.pictures import Picture

# All in characters. A table wider than the page wraps the columns that contain long text.
PAGE_WIDTH = 76
MIN_WRAPPED_WIDTH = 14
GUTTER_WIDTH = 3
POINTS_PER_CHARACTER = 5

_NUMBER_PATTERN = re.compile(r"[-−+]?[\d.,/ ]*%?|[?–—]")
_MARKUP_PATTERN = re.compile(r"\\(?:text|math[a-z]+|[dt]?frac|left|right)|(?<=\\)[A-Za-z]+|[{}^_]")


class ColumnLayout(Struct, frozen=True):
    """`width` is in characters, and is less than the length of `longest_text` if `is_wrapped`."""

    is_centred: bool
    width: int
    is_wrapped: bool
    longest_text: str


def is_table_heading(content: Blocks, index: int) -> bool:
    """Return whether `content[index]` is a paragraph to keep with a table, code or picture."""
    next_block = content[index + 1] if index + 1 < len(content) else None
    return isinstance(content[index], Paragraph) and isinstance(
        next_block, TableBlock | CodeBlock | Picture
    )


def pad_table(table: TableBlock) -> tuple[TableBlock, int]:
    """Return `table` with short rows padded with empty cells, and its column count."""
    column_count = max(1, len(table.header), *map(len, table.rows))
    header = table.header and table.header + ((),) * (column_count - len(table.header))
    rows = tuple(row + ((),) * (column_count - len(row)) for row in table.rows)
    return TableBlock(header, rows, table.row_labels), column_count


def is_column_centred(table: TableBlock, index: int) -> bool:
    """Return whether column `index` has only numbers and maths. Text is left-aligned."""
    if table.row_labels and index == 0:
        return False
    return all(
        not isinstance(inline, str) or _NUMBER_PATTERN.fullmatch(inline)
        for row in table.rows
        for inline in row[index]
    )


def lay_out_columns(table: TableBlock, column_count: int) -> list[ColumnLayout]:
    """Return the layout of each column of `table`, which must come from `pad_table`."""
    rows = (table.header, *table.rows) if table.header else table.rows
    texts = [[to_approximate_text(row[index]) for row in rows] for index in range(column_count)]
    longest_texts = [max(cells, key=len, default="") for cells in texts]
    natural_widths = list(map(len, longest_texts))
    widths = natural_widths
    if sum(natural_widths) + GUTTER_WIDTH * column_count > PAGE_WIDTH:
        min_widths = [
            max(MIN_WRAPPED_WIDTH, *map(len, " ".join(cells).split()), 0) for cells in texts
        ]
        widths = shrink_widths(natural_widths, min_widths, PAGE_WIDTH - GUTTER_WIDTH * column_count)
    return [
        ColumnLayout(
            is_column_centred(table, index),
            width,
            width < natural_widths[index],
            longest_texts[index],
        )
        for index, width in enumerate(widths)
    ]


def shrink_widths(
    natural_widths: list[int], min_widths: list[int], available_width: int
) -> list[int]:
    """Return widths that sum to at most `available_width`, if `min_widths` allow it.

    The widest columns shrink first.
    """
    widths = natural_widths
    for max_width in range(min(max(natural_widths), max(available_width, 1)), 0, -1):
        widths = [
            min(natural_width, max(max_width, min_width))
            for natural_width, min_width in zip(natural_widths, min_widths, strict=True)
        ]
        if sum(widths) <= available_width:
            break
    return widths


@lru_cache(maxsize=FRAGMENT_CACHE_SIZE)
def to_approximate_text(inlines: InlineContent) -> str:
    """Return text about as wide as `inlines` when rendered, with spaces only where it can wrap."""
    text = ""
    for inline in inlines:
        match inline:
            case str():
                text += inline
            case Math(tex):
                text += _MARKUP_PATTERN.sub("", tex).replace(" ", "_")
            case StyledText(_, content):
                text += to_approximate_text(content)
            case CodeBlock():
                text += "_" * (inline.column_count + GUTTER_WIDTH)
            case Picture():
                text += "_" * round(inline.compute_width(is_inline=True) / POINTS_PER_CHARACTER)
    return text
