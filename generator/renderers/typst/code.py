"""Code for Typst. Each token is a string literal, so no line can end a raw block."""

from drillbook.generator.content.code import TOKEN_COLOURS, CodeBlock, highlight_code
from drillbook.generator.renderers.typst.maths import quote_string

# A block with more lines than this may break across pages.
MAX_UNBROKEN_LINE_COUNT = 16


def render_code(code: CodeBlock, *, is_inline: bool) -> str:
    """Return `code` as a call of `dblisting`, or of `dblistingbox` if `is_inline`."""
    lines = [
        "".join(
            f"({_quote_code(text)}, {quote_string(TOKEN_COLOURS.get(kind, '#000'))}), "
            for kind, text in line
        )
        for line in highlight_code(code)
    ]
    arguments = f"{max(code.column_count, 1)}, {''.join(f'({line}), ' for line in lines)}"
    if is_inline:
        return f"#dblistingbox({arguments});"
    return f"#dblisting({arguments}breakable: {str(len(lines) > MAX_UNBROKEN_LINE_COUNT).lower()})"


def _quote_code(text: str) -> str:
    # A string that starts with @ could be mistaken for a package import.
    return quote_string(text).replace("@", r"\u{40}")
