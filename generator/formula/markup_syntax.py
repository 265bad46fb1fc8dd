"""The arguments of a code fence and of a picture. Errors have no location."""

import re
from typing import NamedTuple
lazy from urllib.parse import unquote

from drillbook.common.errors import SpecError
from drillbook.generator.formula.markup_spans import MarkupSpan

VERBATIM_FLAG = "verbatim"
BLOCK_SCALAR_REMEDY = (
    "Start the text with `|`, which keeps line breaks, and put each fence on a line of its own."
)
_DIAGRAM_LANGUAGES = frozenset({"mermaid", "plantuml", "tikz", "vega", "vega-lite"})
_LANGUAGE_PATTERN = re.compile(r"[\w+#.-]*")
_TARGET_PATTERN = re.compile(r"""<?(.*?)>?(?: +(?:"[^"]*"|'[^']*'))?""")
_WIDTH_PATTERN = re.compile(r""" *width *= *["']?(100|[1-9]\d?)%["']? *""")


class FenceInfo(NamedTuple):
    """What follows an opening fence. In a block that `is_verbatim`, no tag is evaluated."""

    language: str
    is_verbatim: bool


def parse_fence_info(info: str) -> FenceInfo:
    """Return the meaning of `info`, such as "python verbatim", or raise SpecError."""
    words = info.lower().split()
    language, *others = [word for word in words if word != VERBATIM_FLAG] or [""]
    if others or not _LANGUAGE_PATTERN.fullmatch(language):
        raise SpecError(
            f"The code fence is followed by '{info[:40]}', which is not a language.",
            remedy=f"Write it as ```python. {BLOCK_SCALAR_REMEDY}",
        )
    if language in _DIAGRAM_LANGUAGES:
        raise SpecError(
            f"A {language} diagram is not drawn.",
            remedy="Export it as SVG and write ![description](file.svg), or show it as ```text.",
        )
    return FenceInfo(language, VERBATIM_FLAG in words)


def is_maths_span(span: MarkupSpan) -> bool:
    """Return whether the body of `span` is LaTeX, which includes GitHub's `math` fence."""
    return span.kind.endswith("maths") or (span.kind == "fence" and span.argument == "math")


def parse_picture_span(span: MarkupSpan) -> tuple[str, int | None]:
    """Return the file name of the picture `span`, and its width in per cent if it has one."""
    target = _TARGET_PATTERN.fullmatch(span.argument.strip())
    assert target
    if re.match(r"[A-Za-z][\w+.-]+:|//", target[1]):
        raise SpecError(
            f"The picture '{target[1][:60]}' is an address, and nothing is fetched.",
            remedy="Save it beside this file, and give its file name.",
        )
    if "{{" in target[1]:
        raise SpecError(
            f"The picture's file name '{target[1]}' contains a formula.",
            remedy="Write each picture out, and choose between them with {% if %}.",
        )
    width = _WIDTH_PATTERN.fullmatch(span.attributes)
    if span.attributes and not width:
        raise SpecError(
            f"A picture cannot have {{{span.attributes}}}.",
            remedy="Give its size as a percentage of the text's width: {width=60%}.",
        )
    return unquote(target[1]).replace("\\", "/"), int(width[1]) if width else None
