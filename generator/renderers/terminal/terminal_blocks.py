"""The terminal renderer: plain Unicode text."""

from collections.abc import Iterable
from itertools import zip_longest

from wcwidth import ljust, rjust, wcswidth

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
    has_code_or_picture,
    split_paragraph,
)
from drillbook.generator.content.code import CodeBlock
from drillbook.generator.content.figures.model import Diagram, Plot, Tree
from drillbook.generator.content.pictures import Picture
from drillbook.generator.content.sanitize import sanitize_text
from drillbook.generator.renderers import table_layout
from drillbook.generator.renderers.terminal.figures import draw_bars, draw_plot, draw_tree
from drillbook.generator.renderers.terminal.maths import to_unicode_maths

_GUTTER = "  "


def escape_text(text: str) -> str:
    """Return `text` without the control characters that a terminal would interpret."""
    return sanitize_text(text)


def render_line(content: InlineContent) -> str:
    """Return `content` as one line of text, without styles."""
    text = ""
    for inline in content:
        match inline:
            case str():
                text += escape_text(inline)
            case Math(tex):
                text += to_unicode_maths(tex)
            case StyledText(_, inner):
                text += render_line(inner)
            case CodeBlock():
                text += " ⏎ ".join(inline.lines)
            case Picture(_, alt):
                text += f"[Picture: {escape_text(alt)}]" if alt else "[Picture]"
    return text


def render_blocks(content: Blocks, width: int = 80) -> str:
    """Return `content` wrapped to `width` columns, without splitting a word or number."""
    return "\n\n".join("\n".join(_render_block(block, width)) for block in content)


def _render_block(block: Block, width: int) -> list[str]:
    match block:
        case Paragraph(content) if has_code_or_picture(content):
            return [x for part in split_paragraph(content) for x in _render_block(part, width)]
        case CodeBlock():
            return [f"│ {line}".rstrip() for line in block.lines]
        case Picture():
            return _wrap_text(f"{render_line((block,))} (see it on paper or in a browser)", width)
        case Paragraph(content):
            return _wrap_text(render_line(content), width)
        case Equation():
            return _render_equation(block, width)
        case ListBlock(items, is_numbered):
            lines = []
            for number, item in enumerate(items, 1):
                bullet = f"{number}. " if is_numbered else "• "
                lines += _indent_lines(
                    render_blocks(item, width - len(bullet)).split("\n"), bullet, len(bullet)
                )
            return lines
        case TableBlock():
            return _render_table(block, width)
        case Tree(root):
            return list(draw_tree(root))
    caption = _wrap_text(f"Figure: {escape_text(block.alt)}", width)
    if isinstance(block, Diagram):
        return [*caption, *_render_diagram(block, width)]
    return [*caption, *_render_plot(block, width)]


def _measure_width(text: str) -> int:
    return len(text) if text.isascii() else int(wcswidth(text))


def _fill_lines(words: Iterable[str], width: int) -> list[str]:
    """Return `words` joined into lines of at most `width` columns. A word may contain spaces."""
    lines: list[str] = []
    line_width = 0
    for word in words:
        word_width = _measure_width(word)
        if lines and line_width + 1 + word_width <= width:
            lines[-1] += " " + word
            line_width += 1 + word_width
        else:
            lines.append(word)
            line_width = word_width
    return lines


def _wrap_text(text: str, width: int) -> list[str]:
    """Wrap at spaces only. `wcwidth.wrap` is many times slower, and keeps repeated spaces."""
    return (
        [text]
        if _measure_width(text) <= width
        else _fill_lines(filter(None, text.split(" ")), width)
    )


def _indent_lines(lines: list[str], first_prefix: str, indent: int) -> list[str]:
    return [
        ((" " * indent if index else first_prefix) + text).rstrip()
        for index, text in enumerate(lines)
    ]


def _render_equation(equation: Equation, width: int) -> list[str]:
    parts = [
        part
        for piece in maths.iter_pieces(equation)
        for part in _wrap_text(to_unicode_maths(piece), width - 4)
    ]
    return _indent_lines(_fill_lines(parts, width - 4), "  ", 4)


def _render_plot(plot: Plot, width: int) -> list[str]:
    if all(series.style == "bars" for series in plot.series):
        rows = tuple(tuple((cell,) for cell in row) for row in draw_bars(plot, width // 3))
        return _render_table(TableBlock((), rows, row_labels=True), width) if rows else []
    return [part for text in draw_plot(plot, width) for part in _wrap_text(text, width)]


def _render_diagram(diagram: Diagram, width: int) -> list[str]:
    """Return the nodes as a table, with highlighted ones in brackets, and then the edges."""
    texts = [" ".join(node.lines) for node in diagram.nodes]
    cells = {
        (node.row, node.column): f"[{text}]" if node.is_highlighted else text
        for node, text in zip(diagram.nodes, texts, strict=True)
    }
    columns = sorted({column for _, column in cells})
    rows = tuple(
        tuple((cells.get((row, column), ""),) for column in columns)
        for row in sorted({row for row, _ in cells})
    )
    edges = "; ".join(f"{texts[edge.source]} → {texts[edge.target]}" for edge in diagram.edges)
    return [
        *_render_table(TableBlock((), rows), width),
        *(_wrap_text(escape_text(edges), width) if edges else []),
    ]


def _render_table(table: TableBlock, width: int) -> list[str]:
    table, column_count = table_layout.pad_table(table)
    rows = [list(map(render_line, row)) for row in (table.header, *table.rows) if row]
    if not rows:
        return []
    columns = list(zip(*rows, strict=True))
    natural_widths = [max(map(_measure_width, column)) for column in columns]
    widths = natural_widths
    if sum(natural_widths) > (available_width := width - len(_GUTTER) * (column_count - 1)):
        min_widths = [max(map(_measure_width, " ".join(column).split(" "))) for column in columns]
        widths = table_layout.shrink_widths(natural_widths, min_widths, available_width)
    justifiers = [
        rjust if table_layout.is_column_centred(table, index) else ljust
        for index in range(column_count)
    ]
    lines: list[str] = []
    for group in _group_columns(widths, width):
        lines += [""] if lines else []
        for row_index, row in enumerate(rows):
            for texts in zip_longest(*(_wrap_text(row[i], widths[i]) for i in group), fillvalue=""):
                padded_cells = (
                    justifiers[i](text, widths[i]) for i, text in zip(group, texts, strict=True)
                )
                lines.append(_GUTTER.join(padded_cells).rstrip())
            if table.header and row_index == 0:
                lines.append(_GUTTER.join("─" * widths[i] for i in group))
    return lines


def _group_columns(widths: list[int], available_width: int) -> list[list[int]]:
    """Split the column indexes into groups that fit `available_width`, each with column 0."""
    groups = [[0]]
    for index in range(1, len(widths)):
        group_width = sum(widths[i] + len(_GUTTER) for i in groups[-1])
        if len(groups[-1]) > 1 and group_width + widths[index] > available_width:
            groups.append([0])
        groups[-1].append(index)
    return groups
