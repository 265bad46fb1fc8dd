"""The `Renderer` protocol, and the lookup of a renderer by format name."""

from typing import Literal, Protocol

from drillbook.generator.content.blocks import Blocks, InlineContent
lazy from drillbook.generator.renderers import html, markdown
lazy from drillbook.generator.renderers.latex import latex_blocks
lazy from drillbook.generator.renderers.terminal import terminal_blocks
lazy from drillbook.generator.renderers.typst import typst_blocks

type RendererName = Literal["html", "markdown", "latex", "typst", "terminal"]


class Renderer(Protocol):
    """A module that converts content to one output format.

    Every `str` in the content is literal text, and must never be interpreted as markup. Invalid
    maths raises `SpecError`.
    """

    def escape_text(self, text: str, /) -> str:
        """Return `text` as one line, escaped so that the format displays it literally."""

    def render_line(self, content: InlineContent, /) -> str:
        """Return `content` as markup that can be placed within a paragraph."""

    def render_blocks(self, content: Blocks, /) -> str:
        """Return `content` as block-level markup, without a preamble or an enclosing page."""


def get_renderer(name: RendererName) -> Renderer:
    """Return the renderer for the format `name`. Only that renderer is imported."""
    match name:
        case "html":
            return html
        case "markdown":
            return markdown
        case "latex":
            return latex_blocks
        case "typst":
            return typst_blocks
        case "terminal":
            return terminal_blocks
