"""Source code in prose, and its syntax highlighting."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
lazy from pygments import token as token_types
lazy from pygments.lexers import get_lexer_by_name
lazy from pygments.util import ClassNotFound

from drillbook.generator.content.sanitize import sanitize_text

TAB_WIDTH = 4

type TokenKind = Literal["plain", "keyword", "string", "comment", "number", "function"]
type HighlightedLine = tuple[tuple[TokenKind, str], ...]

# Each has a contrast of at least 4.5 on white, so it is legible in a greyscale print.
TOKEN_COLOURS: dict[TokenKind, str] = {
    "keyword": "#1a45a0",
    "string": "#1c6b40",
    "comment": "#596273",
    "number": "#8a4500",
    "function": "#6a2c91",
}


class CodeBlock(Struct, frozen=True, cache_hash=True):
    """Literal `text` whose lines and indentation are kept. `language` is a Pygments alias or ""."""

    text: str
    language: str = ""

    @property
    def lines(self) -> list[str]:
        """The lines of `text`, with tabs expanded and control characters removed."""
        return [sanitize_text(line.expandtabs(TAB_WIDTH)) for line in self.text.split("\n")]

    @property
    def column_count(self) -> int:
        return max(map(len, self.lines))


@lru_cache(maxsize=256)
def highlight_code(code: CodeBlock) -> tuple[HighlightedLine, ...]:
    """Return each of `code.lines` as (kind, text) tokens. An unknown language is all "plain"."""
    lines: list[list[tuple[TokenKind, str]]] = [[]]
    for kind, text in _tokenize_source("\n".join(code.lines) + "\n", code.language):
        for index, fragment in enumerate(text.split("\n")):
            if index:
                lines.append([])
            if lines[-1] and lines[-1][-1][0] == kind:
                lines[-1][-1] = kind, lines[-1][-1][1] + fragment
            elif fragment:
                lines[-1].append((kind, fragment))
    return tuple(map(tuple, lines[:-1]))


def _tokenize_source(source: str, language: str) -> list[tuple[TokenKind, str]]:
    """Return tokens whose texts concatenate to `source`."""
    if not language:
        return [("plain", source)]
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return [("plain", source)]
    kinds: tuple[tuple[token_types._TokenType, TokenKind], ...] = (
        (token_types.Keyword, "keyword"),
        (token_types.Operator.Word, "keyword"),
        (token_types.Name.Tag, "keyword"),
        (token_types.String, "string"),
        (token_types.Comment, "comment"),
        (token_types.Generic.Prompt, "comment"),
        (token_types.Number, "number"),
        (token_types.Name.Builtin, "function"),
        (token_types.Name.Function, "function"),
        (token_types.Name.Class, "function"),
    )
    tokens: list[tuple[TokenKind, str]] = [
        (next((kind for parent, kind in kinds if token_type in parent), "plain"), text)
        for token_type, text in lexer.get_tokens(source)
    ]
    # Some lexers, such as "raw", drop or rewrite text.
    return tokens if "".join(text for _, text in tokens) == source else [("plain", source)]
