"""Escaping of literal text and validated maths for XeLaTeX."""

import re
import unicodedata
from functools import lru_cache

from drillbook.generator.content import maths
from drillbook.generator.content.sanitize import sanitize_text

# TeX's fonts lack these characters, and would drop them silently.
_SYMBOLS = {
    "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "≡": r"\equiv", "∼": r"\sim",
    "∝": r"\propto", "∈": r"\in", "∉": r"\notin", "⊂": r"\subset", "⊆": r"\subseteq",
    "∪": r"\cup", "∩": r"\cap", "∧": r"\wedge", "∨": r"\vee", "¬": r"\neg", "∅": r"\emptyset",
    "→": r"\to", "←": r"\gets", "↔": r"\leftrightarrow", "⇒": r"\Rightarrow", "∞": r"\infty",
    "⇔": r"\Leftrightarrow", "∑": r"\sum", "∏": r"\prod", "√": r"\surd", "∂": r"\partial",
    "∇": r"\nabla", "−": "-", "×": r"\times", "⋅": r"\cdot", "·": r"\cdot", "±": r"\pm",
    "∣": r"\mid", "‖": r"\Vert", "⟨": r"\langle", "⟩": r"\rangle", "′": "{}'", "ℓ": r"\ell",
    "ℝ": r"\mathbb{R}", "✓": r"\checkmark", "∀": r"\forall", "∃": r"\exists", "ᵀ": r"{}^\top",
    **{symbol: "{}_" + unicodedata.normalize("NFKC", symbol) for symbol in "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ"},
    **{symbol: "{}^" + unicodedata.normalize("NFKC", symbol) for symbol in "⁰¹²³⁴⁵⁶⁷⁸⁹⁺ⁿ"},
    "⁻": "{}^-",
}  # fmt: skip
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
_ESCAPES = {
    **{special: "\\" + special for special in "&%$#_{}"},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    '"': r"\textquotedbl{}", "`": r"\textasciigrave{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", "\xa0": "~",
    # After \item or \\, these would be parsed as optional arguments.
    "[": "{[}", "]": "{]}", "*": "{*}",
    # The kern prevents a pair from forming a dash or quotation mark ligature.
    "-": r"-\kern0pt{}", ",": r",\kern0pt{}", "'": r"'\kern0pt{}",
}  # fmt: skip
# A single Greek letter is a maths symbol. A Greek word uses the text font.
_SYMBOL_REGEX = f"[{''.join(_SYMBOLS)}]|(?<![Ͱ-Ͽ])[{_GREEK}](?![Ͱ-Ͽ])"
_TEXT_ESCAPE_PATTERN = re.compile(r"""[&%$#_{}\\~^"`<>|\xa0\[\]*]|([-,'])(?=\1)|""" + _SYMBOL_REGEX)
_MATRIX_PATTERN = re.compile(r"\\begin\{(?:[pbBvV]?matrix|array)\}")
_MATHS_ESCAPE_PATTERN = re.compile(f"({_SYMBOL_REGEX})|(?:(?!{_SYMBOL_REGEX})[^ -~])+")


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def escape_text(text: str) -> str:
    """Return `text` escaped for LaTeX's text mode."""
    return _TEXT_ESCAPE_PATTERN.sub(
        lambda match: _ESCAPES.get(match[0]) or _render_symbol(match[0]), sanitize_text(text)
    )


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def render_formula(tex: str) -> str:
    """Return `tex` for maths mode, without delimiters. Raises `SpecError` if it is invalid."""
    maths.validate_maths(tex)
    tex = sanitize_text(tex)
    if _MATRIX_PATTERN.search(tex):
        # Local to the formula. By default, fractions in adjacent rows touch.
        stretch = 2.2 if r"\dfrac" in tex else 1.5 if "frac" in tex else 1.2
        tex = rf"\def\arraystretch{{{stretch}}}{tex}"
    if tex.isascii():
        return tex or "{}"
    return _MATHS_ESCAPE_PATTERN.sub(
        lambda match: _render_symbol(match[0]) if match[1] else rf"\text{{{match[0]}}}", tex
    )


def _render_symbol(character: str) -> str:
    if character in _SYMBOLS:
        return rf"\ensuremath{{{_SYMBOLS[character]}}}"
    name = unicodedata.name(character).split()[-1].lower().replace("lamda", "lambda")
    return rf"\ensuremath{{\{name.title() if character.isupper() else name}}}"
