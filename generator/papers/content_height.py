"""Whether a part's code and pictures make it too tall to keep on one page."""

from collections.abc import Iterable

from drillbook.generator.content.blocks import Block, Inline, ListBlock, TableBlock
from drillbook.generator.content.code import CodeBlock
from drillbook.generator.content.pictures import Picture

# In points, at the usual type size. Large print is nearly twice as tall.
CODE_LINE_HEIGHT = 12
MAX_UNBROKEN_HEIGHT = 300


def is_tall(content: Iterable[Block], *lines: Iterable[Inline]) -> bool:
    """Return whether the code and pictures in `content` and `lines` exceed MAX_UNBROKEN_HEIGHT."""
    height = _estimate_height(content, is_inline=False)
    height += sum(_estimate_height(line, is_inline=True) for line in lines)
    return height > MAX_UNBROKEN_HEIGHT


def _estimate_height(nodes: Iterable[Block | Inline], *, is_inline: bool) -> float:
    height = 0.0
    for node in nodes:
        match node:
            case CodeBlock(text):
                height += CODE_LINE_HEIGHT * (text.count("\n") + 1)
            case Picture(file):
                height += node.compute_width(is_inline=is_inline) * file.height / file.width
            case ListBlock(items):
                height += sum(_estimate_height(item, is_inline=False) for item in items)
            case TableBlock(_, rows):
                height += sum(_estimate_height(x, is_inline=True) for row in rows for x in row)
    return height
