"""Formula values that specify how they are displayed when interpolated into text."""

from typing import Any, Self

from msgspec import Struct

from drillbook.generator.content.blocks import Blocks, Equation, Inline


class ParsedProse(str):
    """Markdown together with its `blocks`, which can hold pictures that the text only names."""

    blocks: Blocks

    def __new__(cls, text: str, blocks: Blocks = ()) -> Self:
        prose = super().__new__(cls, text)
        prose.blocks = blocks
        return prose

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ParsedProse) and self.blocks == other.blocks

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.blocks)


class EmbeddedContent(Struct, frozen=True):
    """Code, maths or a picture that is substituted into Markdown after it is parsed."""

    node: Inline | Equation


class MarkdownValue(Struct, frozen=True):
    """Text to be parsed as Markdown instead of escaped."""

    markdown: str


class TexValue(Struct, frozen=True):
    """LaTeX maths to be inserted without escaping."""

    tex: str


class TableValue(Struct, frozen=True):
    """A table whose cells are formula values that have not been formatted yet."""

    header: tuple[Any, ...]
    rows: tuple[tuple[Any, ...], ...]
    row_labels: bool
