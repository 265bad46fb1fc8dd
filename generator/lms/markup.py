"""HTML for an LMS, which keeps no stylesheet and may remove SVG and MathML."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from drillbook.generator.content.blocks import Block, Blocks, InlineContent
from drillbook.generator.content.code import TOKEN_COLOURS
from drillbook.generator.content.figures.model import Figure
from drillbook.generator.content.maths import FRAGMENT_CACHE_SIZE
from drillbook.generator.content.pictures import iter_picture_files
from drillbook.generator.content.sanitize import sanitize_text
from drillbook.generator.papers.templates import BUILT_IN_DIRECTORY
from drillbook.generator.renderers import html
from drillbook.generator.renderers.svg import render_svg
from drillbook.generator.renderers.terminal import maths as maths_unicode

# Enough for the prose of every story of one problem.
BLOCK_CACHE_SIZE = 4096
# Only attributes and properties that Canvas's sanitiser allows.
_INLINE_STYLES = {
    '<div class="grid"><table>': '<div style="overflow-x:auto;margin:1em 0"><table border="1"'
    ' rules="all" cellpadding="5" style="border-collapse:collapse;text-align:center">',
    '<div class="equation">': '<div style="margin:0.5em 1.5em;line-height:2.5;overflow-x:auto">',
    '<td class="number">': "<td>",
    ' class="number">': ">",
    ' class="listing">': ">",
    ' class="figure">': ">",
    ' class="picture"': ' style="max-width:100%;vertical-align:top"',
}
# Moodle's filters, which would turn (n) into a smiley or link a glossary term, skip "nolink".
_CODE_STYLES = {
    ' class="code">': ' class="nolink" style="display:block;padding:0.5em;color:#1d2430;'
    'background-color:#f4f6f9;white-space:pre;overflow-x:auto">',
    **{f' class="token-{kind}">': f' style="color:{rgb}">' for kind, rgb in TOKEN_COLOURS.items()},
}
_CODE_PATTERN = re.compile(r'<(pre|code) class="code">.*?</\1>', re.DOTALL)
_PICTURE_PATTERN = re.compile(r'<img class="picture" src="[^"]*" alt="([^"]*)"[^>]*>')
# Control codes, which no text holds once it is escaped, stand for the delimiters until the end.
_OPEN, _CLOSE = "\x01", "\x02"
_MATHS_OR_DELIMITER_PATTERN = re.compile(rf"({_OPEN}[^{_CLOSE}]*{_CLOSE})|\\(?=[(\[])|\$(?=\$)")


@lru_cache(maxsize=FRAGMENT_CACHE_SIZE)
def render_mathjax(tex: str, display: bool) -> str:
    """Return `tex` between placeholders for MathJax's delimiters."""
    return _OPEN + "\\displaystyle " * display + html.escape_text(tex) + _CLOSE


def render_plain_maths(tex: str, display: bool) -> str:
    """Return `tex` as Unicode text, for fields in which nothing typesets maths."""
    return html.escape_text(maths_unicode.to_unicode_maths(tex)) + " " * display


@lru_cache(maxsize=FRAGMENT_CACHE_SIZE)
def render_equation_image(tex: str, display: bool) -> str:
    """Return `tex` as Canvas's editor writes it. Its server URL-decodes the address twice."""
    tex = "\\displaystyle " * display + tex
    return (
        f'<img class="equation_image" src="/equation_images/{quote(quote(tex, safe=""))}?scale=1"'
        f' alt="LaTeX: {html.escape_text(tex)}" data-equation-content="{html.escape_text(tex)}">'
    )


@dataclass(frozen=True, slots=True)
class LmsHtmlRenderer:
    """Renders HTML, and collects in `images` the files that it links under `image_base_url`."""

    render_maths: html.MathsRenderer
    image_base_url: str = ""
    images: dict[str, bytes] = field(default_factory=dict)

    def render_blocks(self, content: Blocks) -> str:
        rendered = [
            _render_block(block, self.render_maths, self.image_base_url) for block in content
        ]
        for _, images in rendered:
            self.images.update(images)
        return "\n".join(markup for markup, _ in rendered)

    def render_line(self, content: InlineContent) -> str:
        return _insert_delimiters(html.render_line(content, self.render_maths))


@lru_cache(maxsize=BLOCK_CACHE_SIZE)
def _render_block(
    block: Block, render_maths: html.MathsRenderer, image_base_url: str
) -> tuple[str, dict[str, bytes]]:
    """Return the HTML and image files of `block`. Cached, as most blocks recur across variants."""
    images = {}

    def render_figure(figure: Figure) -> str:
        image_bytes = render_svg(figure).encode()
        name = f"figure-{hashlib.sha256(image_bytes).hexdigest()[:16]}.svg"
        images[name] = image_bytes
        alt = html.escape_text(figure.alt).replace("\\", "&#92;").replace("$", "&#36;")
        return f'<img src="{image_base_url}/{name}" alt="{alt}" style="max-width:100%">'

    markup = html.render_blocks((block,), render_maths, render_figure)
    if ' class="code">' in markup:
        markup = _CODE_PATTERN.sub(_apply_code_styles, markup)
    if ' class="picture"' in markup:
        markup = _PICTURE_PATTERN.sub(_escape_alt if image_base_url else r"[Picture: \1]", markup)
        for file in iter_picture_files(block):
            images[file.name] = file.data
            markup = markup.replace(file.data_url, f"{image_base_url}/{file.name}")
    for styled_by_class, styled_inline in _INLINE_STYLES.items() if "class=" in markup else ():
        markup = markup.replace(styled_by_class, styled_inline)
    return _insert_delimiters(markup), images


def _apply_code_styles(match: re.Match[str]) -> str:
    """Return the matched code with inline styles, on one line because a cloze gap needs that."""
    markup = match[0].replace("\n", "<br>")
    for styled_by_class, styled_inline in _CODE_STYLES.items():
        markup = markup.replace(styled_by_class, styled_inline)
    return markup


def _escape_alt(match: re.Match[str]) -> str:
    """Return the matched attribute with no character that `_insert_delimiters` would wrap."""
    return match[0].replace("\\", "&#92;").replace("$", "&#36;")


def _insert_delimiters(markup: str) -> str:
    """Return `markup` with MathJax's delimiters, and literal ones split by a `span` element."""
    if "\\(" in markup or "\\[" in markup or "$$" in markup:
        markup = _MATHS_OR_DELIMITER_PATTERN.sub(
            lambda match: match[1] or f"<span>{match[0]}</span>", markup
        )
    return markup.replace(_OPEN, "\\(").replace(_CLOSE, "\\)")


@cache
def load_macros(name: str) -> Any:
    """Return the macros of the template `name` in templates/lms. Arguments are XML-escaped."""
    environment = Environment(
        loader=FileSystemLoader(BUILT_IN_DIRECTORY / "lms"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = sanitize_text
    return environment.get_template(name).module
