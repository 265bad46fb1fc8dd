"""Normalize Unicode, Markdown and LaTeX in an answer to plain text."""

import re
import unicodedata

from drillbook.grader.answers.errors import (
    MAX_TEXT_LENGTH,
    build_too_large_error,
    build_unreadable_error,
)
from drillbook.grader.answers.latex import convert_latex

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\u2066\u2069\ufe0f\ufeff"
_BLANK = re.compile(rf"[\s_＿{_INVISIBLE}]*")
_HOMOGLYPHS = {
    _INVISIBLE + "✓✔✅∎": "",
    "−–—‐‑‒―➖": "-",
    "×✕✖⨯∗⋆⨉\u2062": "*",
    "⋅∙•・": "·",
    "⁄∕": "/",
    "➗": "÷",
    "➕": "+",
    "≃≅≒≐∼⁓∝": "≈",
    "→⇒⟶⟹➔➜➡∴": "→",
    "‘’′´": "'",
    "“”„«»": '"',
    "ᴇ⏨": "E",
    "ˆ": "^",
    "。٫": ".",
    "、،": ",",
    "٪": "%",
    "【": "[",
    "】": "]",
    "\r\u2028\u2029": "\n",
}
_HOMOGLYPH_TABLE = str.maketrans({old: new for group, new in _HOMOGLYPHS.items() for old in group})

_SUPERSCRIPT_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_VULGAR_FRACTION = re.compile(
    rf"(?:(?<![\w.,/^])([0-9]+) ?)?([¼-¾⅐-⅞]|[{_SUPERSCRIPT_DIGITS}]+/[₀-₉]+)"
)
_SUPERSCRIPT = re.compile(rf"[⁺⁻]?[{_SUPERSCRIPT_DIGITS}]+(?:[.·˙][{_SUPERSCRIPT_DIGITS}]+)?")
_SUBSCRIPT = re.compile("[₀-₉ₑ]+")
_CIRCLED = re.compile("[①-⒛]")
_OVERLINED = re.compile("(?:[0-9][\u0304\u0305\u0307])+")
_EMPHASIS = re.compile(
    r"(?<![\w)\]}*%!])(?<![\d)\]}%!] )(\*{1,3})([^\s*].*?)(?<![\s*])\1(?![\w(*])"
)
_FILL_IN_UNDERSCORES = re.compile(r"(?<!\S)_+(?!\{)|(?<!_)_+(?!\S)|(?<!_)__+")
_SPACES = re.compile(r"[^\S\n]+")


def is_blank(text: str) -> bool:
    """Return whether `text` has only whitespace, invisible characters and underscores."""
    return _BLANK.fullmatch(text) is not None


def normalize_text(text: str) -> str:
    """Return `text` without formatting, keeping letter case and line breaks.

    Raises `UnreadableAnswer` if it is blank, struck out or longer than `MAX_TEXT_LENGTH`.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise build_too_large_error(f"At over {MAX_TEXT_LENGTH} characters, this is too long")
    if is_blank(text):
        raise build_unreadable_error("No answer was given.")
    if not text.isascii():
        text = _normalize_unicode(text)
    if text.count("~~") > 1:
        raise build_unreadable_error("Part of this is struck out. Delete what you do not mean.")
    text = convert_latex(text.replace("`", "").replace("$", ""))
    if "*" in text:
        text = _EMPHASIS.sub(r"\2", text)
    if "_" in text:
        if re.search(r"[0-9][.,] ?_+(?![\w{])", text) and not re.search(r"[.,][0-9]", text):
            raise build_unreadable_error("The digits after the decimal point are not filled in.")
        text = _FILL_IN_UNDERSCORES.sub(" ", text)
    return _SPACES.sub(" ", text).strip()


def _normalize_unicode(text: str) -> str:
    # NFKC alone would turn 0.2² into 0.22 and 1½ into 11/2, so convert these first.
    text = _VULGAR_FRACTION.sub(_expand_vulgar_fraction, text.translate(_HOMOGLYPH_TABLE))
    text = _SUPERSCRIPT.sub(lambda match: "^{" + re.sub("[·˙]", ".", match[0]) + "}", text)
    text = _SUBSCRIPT.sub(r"_{\g<0>}", text)
    text = _CIRCLED.sub(lambda match: f"{unicodedata.numeric(match[0]):.0f}) ", text)
    text = _OVERLINED.sub(lambda match: rf"\overline{{{match[0][::2]}}}", text)
    text = unicodedata.normalize("NFKC", text).translate(_HOMOGLYPH_TABLE)
    return re.sub(r"(?![0-9])\d", lambda match: str(int(match[0])), text)


def _expand_vulgar_fraction(match: re.Match[str]) -> str:
    integer_part, fraction = (
        match[1],
        unicodedata.normalize("NFKC", match[2]).translate(_HOMOGLYPH_TABLE),
    )
    if not integer_part:
        return f"{{{fraction}}}"
    numerator, denominator = map(int, fraction.split("/"))
    return f"{{{int(integer_part) * denominator + numerator}/{denominator}}}"
