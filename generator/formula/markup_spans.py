"""Finds the code, pictures, maths and tags in the text of a piece of prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

type SpanKind = Literal[
    "fence", "open_fence", "code", "inline_maths", "display_maths", "picture", "other"
]

LINE_PREFIX_REGEX = r"[ \t]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)*+"
# Inline markup ends with its paragraph.
_SOFT_BREAK = r"\n(?![ \t]*(?:\n|```|~~~))"
_SPAN_PATTERN = re.compile(
    rf"^(?P<prefix>{LINE_PREFIX_REGEX})"
    r"(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+(?=[^~\n]*$))(?P<info>.*)"
    r"|\{\{(?!\{)(?s:.{1,2000}?)\}\}|\{%(?s:.{1,2000}?)%\}"
    rf"|\\\((?P<inline_maths>(?:\\[^()]|[^\\\n`]|{_SOFT_BREAK})++)\\\)"
    r"|\\\[(?P<display_maths>(?:\\[^][]|[^\\`])++)\\\]"
    r"|\\[^\w\s([]"
    rf"|(?<!`)(?P<ticks>`++)(?P<code>(?:.|{_SOFT_BREAK})+?)(?<!`)(?P=ticks)(?!`)"
    r"|\$\$(?:\\.|[^$\\`])++\$\$"
    rf"|(?<!\d)\$(?!\s)(?:\\[\s\S]|[^$\\`\n]|{_SOFT_BREAK})++(?<!\s)\$(?!\d)"
    r"|!\[(?P<alt>(?:[^][]|\[[^][]*+\]){0,1000}+)\]"
    r"\((?P<picture>(?:[^()\n]|\([^()\n]*+\)){0,1000}+)\)(?:\{(?![{%])(?P<attributes>[^{}\n]*+)\})?",
    re.MULTILINE,
)
# Markdown also reads these as escapes: \[CLS\], \[0, 1\], \(see above\).
_ESCAPED_BRACKETS_PATTERN = re.compile(r"(?! )[-A-Za-z\d ,.]*[A-Za-z\d.]")
_ESCAPED_PARENTHESES_PATTERN = re.compile(r"(?=.*[a-z]{3})(?=.*\S \S)[A-Za-z\d ,.']+")
_FILE_SUFFIX_PATTERN = re.compile(r"\.[A-Za-z]{3,4}\b")


@dataclass(frozen=True, slots=True)
class MarkupSpan:
    """`text[start:end]` is markup of `kind`. "other" is a tag, an escape or `$` maths.

    `body` is the code, the LaTeX or a picture's description. `argument` is a fence's info string
    or a picture's target, and `attributes` is what follows a picture in braces.
    """

    kind: SpanKind
    start: int
    end: int
    body: str = ""
    argument: str = ""
    attributes: str = ""


def iter_spans(text: str) -> Iterator[MarkupSpan]:
    """Yield the spans of `text` in order. They do not overlap, or follow an unclosed fence."""
    offset = 0
    while match := _SPAN_PATTERN.search(text, offset):
        span = _read_fence(match) if match["fence"] else _read_inline_span(match)
        yield span
        offset = len(text) if span.kind == "open_fence" else span.end


def get_line_bounds(text: str, start: int, end: int) -> tuple[int, int]:
    """Return the offsets of the start and the end of the lines that `text[start:end]` is in."""
    line_end = text.find("\n", end)
    return text.rfind("\n", 0, start) + 1, len(text) if line_end < 0 else line_end


def _read_fence(opening: re.Match[str]) -> MarkupSpan:
    text, fence, info = opening.string, opening["fence"], opening["info"].strip()
    start, indent = opening.start("fence"), len(opening["prefix"])
    closing_pattern = re.compile(rf"^[ \t]{{0,{indent + 3}}}{fence}{fence[0]}*[ \t]*$", re.M)
    if not (closing := closing_pattern.search(text, opening.end())):
        is_decoration = fence[0] == "~" and not info
        return MarkupSpan("other" if is_decoration else "open_fence", start, opening.end())
    body = text[opening.end() + 1 : closing.start()].removesuffix("\n")
    return MarkupSpan(
        "fence", start, closing.end(), re.sub(rf"(?m)^ {{,{indent}}}", "", body), info
    )


def _read_inline_span(match: re.Match[str]) -> MarkupSpan:
    text, (start, end) = match.string, match.span()
    if (tex := match["inline_maths"]) and not _ESCAPED_PARENTHESES_PATTERN.fullmatch(tex):
        return MarkupSpan("inline_maths", start, end, tex)
    if tex := match["display_maths"]:
        line_start, line_end = get_line_bounds(text, start, end)
        is_alone = text[line_start:line_end].strip() == match[0]
        if is_alone or not _ESCAPED_BRACKETS_PATTERN.fullmatch(tex):
            return MarkupSpan("display_maths", start, end, tex)
    if code := match["code"]:
        code = code.replace("\n", " ")
        is_padded = code[0] == code[-1] == " " and code.strip()
        return MarkupSpan("code", start, end, code[1:-1] if is_padded else code)
    if (target := match["picture"]) is not None:
        is_factorial = text[start - 1 : start].isalnum() or text[start - 1 : start] == ")"
        if not is_factorial or _FILE_SUFFIX_PATTERN.search(target):
            return MarkupSpan(
                "picture", start, end, match["alt"], target, match["attributes"] or ""
            )
    return MarkupSpan("other", start, end)
