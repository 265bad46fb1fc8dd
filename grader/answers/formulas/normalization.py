"""Reduction of the Unicode and LaTeX that only formulas use, ahead of the shared normalisation."""

import re
import unicodedata
from collections.abc import Mapping

from drillbook.generator.symbolic import Domain
from drillbook.generator.symbolic.names import ACCENTS, GREEK_LETTERS, split_name
from drillbook.grader.answers.errors import MAX_TEXT_LENGTH
from drillbook.grader.answers.formulas.piecewise import flatten_cases_environment
from drillbook.grader.answers.normalize import normalize_text

_SYMBOLS = {
    **GREEK_LETTERS,
    **dict.fromkeys(("|", "Vert", "lVert", "rVert"), "||"),
    **dict.fromkeys(("top", "intercal"), "T"),
    **dict.fromkeys(("odot", "circ"), "⊙"),
    **dict.fromkeys(("leftarrow", "gets", "coloneqq", "equiv"), "="),
    **dict.fromkeys(("le", "leq", "leqslant"), "≤"),
    **dict.fromkeys(("ge", "geq", "geqslant"), "≥"),
    **dict.fromkeys(("limits", "nolimits", "middle", "Biggl", "Biggr"), ""),
    "triangleq": "=",
    "prime": "'",
    "mathds": "\\mathbb",
    "varepsilon": "ε",
    "varphi": "φ",
    "vartheta": "θ",
    "partial": "∂",
    "nabla": "∇",
    "cdot": "·",
    "langle": "⟨",
    "rangle": "⟩",
    "vec": "",
    "\\": " ",
    "lfloor": " floor(",
    "rfloor": ")",
    "lceil": " ceil(",
    "rceil": ")",
}
_COMMAND = re.compile(r"\\([A-Za-z]+|[|\\])")
_ACCENT = re.compile(r"\\(?:wide)?(hat|bar|overline|tilde) ?(?:\{ ?(\w)(_?\w*) ?\}|(\w))")
_COMBINING = {"\u0302": "hat", "\u0304": "bar", "\u0305": "bar", "\u0303": "tilde"}
_ACCENTED = re.compile(rf"([^\W\d]) ?([{''.join(_COMBINING)}])")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱᵃᵇᶜᵈᵉᶠᵍʰʲᵏˡᵐᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀᵝᶿᴺ]+")
_SUBSCRIPT = re.compile("[₀-₉ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼᵣᵤᵥ]+")
_CHARACTERS = str.maketrans(
    {"‖": "||", "∥": "||", "∣": "|", "⊤": "T", "∘": "⊙", "←": "=", "≡": "=", "≔": "="}
    | {"⌊": " floor(", "⌋": ")", "⌈": " ceil(", "⌉": ")", "\u2061": " ", "\u20d7": ""}
    | {"〖": "{", "〗": "}", "▒": " ", "├": "", "┤": "", "ß": "β", "ɛ": "ε", "ƞ": "η", "₊": "_+"}
    | {"〈": "⟨", "〉": "⟩", "⟵": "=", "≜": "=", "⩽": "≤", "⩾": "≥"}
)
_POSITIVE_PART = re.compile(r"(?<=[)\]])[_^](?:\{\+\}|\+(?![\w(]))")
_BRACED_SUBSCRIPT = re.compile(r"_ ?[{(] ?([\w, ]+?) ?[})]")
# MATLAB's A\b, which no LaTeX command resembles.
_LEFT_DIVISION = re.compile(r"(?<=[A-Z)]) ?\\ ?(?=\(|(?<! )[A-Za-z](?![A-Za-z]))")
_TEXT_SUBSCRIPT = re.compile(r"_\\(?:text|mathrm|rm)(?=\{)")
_MODULE = re.compile(
    r"\b(?:np|numpy|[Mm]ath|torch|sympy|sp|scipy|jnp|tf|F(?=\.[a-z]{3}))\.(?:(?:linalg|special|math|nn)\.)?"
)
_ACCENT_CALL = re.compile(rf"\b({'|'.join(ACCENTS)})\((\w)\)")
_OPERAND = r"(\w+|\([^()]*\))"
_NOTATIONS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r" (?:times|multiplied by) ", "*"),
        (r" (?:over|divided by) ", " / "),
        (r"[ -]squared\b", "^{2}"),
        (r"[ -]cubed\b", "^{3}"),
        (r"(?<=[\w)])[ _]transposed?\b(?! ?\()|\.t\(\)|\.'", "^T"),
        (r"\^'", "'"),
        (r"(?<=[^\W\d])\[([1-9])\]", r"_\1 "),
        (r"\^[{(]- ?T[})]|\^-T", "^T^{-1}"),
        (r"(?<![0-9])\.\*", "⊙"),
        (r"\.(?=[/^])", ""),
        (r"(?<=[^\W\d])(\^(?:[0-9]|\{[^{}]*\}))(_\w)", r"\2\1"),
        (r"\b(?:eye|identity)\(\w+\)", " I "),
        (rf"(?<!\w){_OPERAND} ?(?:choose|¦) ?{_OPERAND}", r" binom(\1, \2)"),
        (r"(?<![-=])<([^<>,=]+,[^<>,=]+)>", r"⟨\1⟩"),
        (r"^(?:[a-h]\)|Q[0-9]+[a-h]?[.)]) ", ""),
    )
)
# Each applies only if no variable's name starts with its letter, in either case.
_LETTER_NOTATIONS = tuple(
    (letter, re.compile(pattern), replacement)
    for letter, pattern, replacement in (
        ("x", r"(?<=[\w)\]}]) x (?=[\w(\[{])", "*"),
        ("i", r"I_\w ?", "I "),
        ("c", r"(?<![A-Za-z])C(?=\([^(),]+,)", "binom"),
        ("c", r"(?<!\w)([A-Za-z])C([a-z])(?!\w)", r"binom(\1, \2)"),
        *((letter, rf"^\({letter}\) ", "") for letter in "abcd"),
    )
)


def normalize_formula(text: str) -> str:
    """Return `text` as plain typing, with braces as brackets and accents as subscripts."""
    if len(text) <= MAX_TEXT_LENGTH:
        if not text.isascii():
            text = _replace_unicode(text)
        if "\\" in text:
            if "\\)" not in text:
                text = _LEFT_DIVISION.sub("⧵", text)
            text = flatten_cases_environment(_TEXT_SUBSCRIPT.sub("_", text))
            text = _COMMAND.sub(lambda m: _SYMBOLS.get(m[1], m[0]), text)
            text = _ACCENT.sub(_replace_accent, text)
        # A power operator must not be taken for Markdown emphasis.
        if not (text.startswith("**") and text.endswith("**")):
            text = text.replace("**", "^")
        text = _POSITIVE_PART.sub("⊕", text) if "+" in text else text
    text = normalize_text(text)
    if "_" in text:
        text = _BRACED_SUBSCRIPT.sub(lambda m: "_" + re.sub("[, ]", "", m[1]) + " ", text)
    return _ACCENT_CALL.sub(r"\2_\1", _MODULE.sub("", text))


def rewrite_notation(text: str, variables: Mapping[str, Domain]) -> str:
    """Return normalised `text` with operator words and MATLAB's operators rewritten."""
    for pattern, replacement in _NOTATIONS:
        text = pattern.sub(replacement, text)
    for base, *suffixes in map(split_name, variables):
        if suffixes == ["hat"]:
            text = re.sub(rf"{base}\^(?= [-+*/] |\)|$)", f"{base}_hat", text)
    names = "|".join(map(re.escape, variables))
    for name, domain in variables.items():
        # For a matrix X, `XtX` is X^T X, unless t may be a variable or a subscript.
        is_matrix = name.isupper() and domain.shape and min(domain.shape) > 1
        if is_matrix and not re.search(r"(?<![A-Za-z])t", names):
            text = re.sub(rf"(?<![a-z_]){name}t(?={names}|\W|$)", f"{name}^T ", text)
    letters = {split_name(name)[0].lower() for name in variables}
    for letter, pattern, replacement in _LETTER_NOTATIONS:
        if letter not in letters:
            text = pattern.sub(replacement, text)
    return text


def _replace_accent(match: re.Match[str]) -> str:
    accent = match[1].replace("overline", "bar")
    return f"{match[2] or match[4]}_{accent}{match[3] or ''}"


def _replace_unicode(text: str) -> str:
    text = unicodedata.normalize("NFD", text.translate(_CHARACTERS))
    text = _ACCENTED.sub(lambda m: f"{m[1]}_{_COMBINING[m[2]]}", text)
    text = _SUPERSCRIPT.sub(lambda m: f"^{{{unicodedata.normalize('NFKC', m[0])}}}", text)
    return _SUBSCRIPT.sub(lambda m: f"_{{{unicodedata.normalize('NFKC', m[0])}}}", text)
