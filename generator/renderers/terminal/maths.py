"""Conversion of LaTeX maths to one line of Unicode text, with only the necessary brackets."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from drillbook.generator.content import maths
from drillbook.generator.content.sanitize import sanitize_text

_SUPERSCRIPTS = dict(zip("0123456789+−()niT⊤′″*∗", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵀᵀ′″**", strict=True))
_SUBSCRIPTS = dict(
    zip("0123456789+−=aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_ACCENTS = {
    "ˆ": "\u0302",
    "¯": "\u0304",
    "˜": "\u0303",
    "˙": "\u0307",
    "→": "\u20d7",
    "\u20d7": "\u20d7",
    "\u0332": "\u0305",
}
_SCRIPTS = {
    "msub": "_", "msup": "^", "msubsup": "_^", "munder": "_", "mover": "^", "munderover": "_^",
}  # fmt: skip
# Replaces characters with more widely supported equivalents, and deletes invisible ones.
_CHARACTER_REPLACEMENTS = str.maketrans("⋅∣\xa0∗", "·| *", "\u2061\u2062\u2063\ufe00\ufe01")
_FUNCTIONS = frozenset({
    "log", "ln", "lg", "exp", "sin", "cos", "tan", "tanh", "max", "min", "arg", "argmax", "argmin",
    "lim", "det", "sign", "sgn",
})  # fmt: skip
# Before a bracket, these letters denote a function and not a factor.
_FUNCTION_LETTERS = frozenset("PpHf")

type _TermKind = Literal[
    "atom", "group", "fraction", "function", "word", "product", "phrase",
    "root", "operator", "sign", "postfix", "bar", "comma", "open", "close", "gap", "space",
]  # fmt: skip
_ATOMIC_KINDS = ("atom", "group", "function", "word")
_FACTOR_KINDS = (*_ATOMIC_KINDS, "fraction", "product", "phrase", "root")
_KINDS_BEFORE_UNARY = ("operator", "sign", "comma", "open", "space")


class _TextTerm(NamedTuple):
    text: str
    kind: _TermKind


_EMPTY_TERM = _TextTerm("", "space")


@lru_cache(maxsize=maths.FRAGMENT_CACHE_SIZE)
def to_unicode_maths(tex: str) -> str:
    """Return `tex` as one line of plain text. Raises `SpecError` if it is invalid."""
    return sanitize_text(_convert_row(maths.parse_maths(tex, True)).text).strip()


def _convert_row(nodes: Iterable[Element]) -> _TextTerm:
    """Return `nodes` as one term, with each bracketed sequence merged into a group."""
    stack: list[list[_TextTerm]] = [[]]
    for term in (term for node in nodes for term in _iter_terms(node)):
        if term.kind == "open":
            stack.append([term])
        elif term.kind == "close" and len(stack) > 1:
            opening, *inner_terms = stack.pop()
            stack[-1].append(
                _TextTerm(opening.text + _join_terms(inner_terms).text + term.text, "group")
            )
        else:
            stack[-1].append(term)
    return _join_terms([term for level in stack for term in level])


def _join_terms(terms: list[_TextTerm]) -> _TextTerm:
    if len(terms) < 2:
        return terms[0] if terms else _TextTerm("", "atom")
    resolved = list(_resolve_ambiguous_terms(terms))
    text = ""
    for previous, term in pairwise([_EMPTY_TERM, *resolved]):
        if term.kind == "operator" or _needs_space(previous, term):
            text = text.rstrip() + " "
        text += term.text.lstrip() if text.endswith(" ") else term.text
        if term.kind in ("operator", "comma"):
            text += " "
    return _TextTerm(
        text.rstrip() if resolved[-1].kind == "operator" else text, _classify_terms(resolved, text)
    )


def _resolve_ambiguous_terms(terms: list[_TextTerm]) -> Iterator[_TextTerm]:
    """Yield `terms` with unary signs identified, and fractions bracketed where ambiguous."""
    previous, is_bar_open = _EMPTY_TERM, False
    for index, term in enumerate(terms):
        # Whether the previous term ends a value, as `x` and `|x|` do.
        follows_value = (
            not is_bar_open if previous.kind == "bar" else previous.kind not in _KINDS_BEFORE_UNARY
        )
        if term.kind == "operator" and term.text in "−+±∓" and not follows_value:
            term = _TextTerm(term.text, "sign")
        elif term.kind == "fraction":
            following = next(
                (other for other in terms[index + 1 :] if other.kind != "gap"), _EMPTY_TERM
            )
            precedes_value = following.kind in (*_FACTOR_KINDS, "postfix") or (
                following.kind == "bar" and not is_bar_open
            )
            if follows_value or precedes_value or previous.text in ("/", "÷"):
                term = _TextTerm(_format_operand(term), "group")
        yield term
        is_bar_open ^= term.kind == "bar"
        previous = previous if term.kind == "gap" else term


def _needs_space(previous: _TextTerm, term: _TextTerm) -> bool:
    if previous.kind == "function":
        return term.kind in (*_FACTOR_KINDS, "sign") and term.kind != "group"
    if term.kind == "function":
        return previous.kind in (*_FACTOR_KINDS, "postfix", "bar")
    if previous.kind == "root":
        return term.kind in _FACTOR_KINDS
    has_adjacent_digits = previous.text[-1:].isdecimal() and term.text[:1].isdecimal()
    return has_adjacent_digits or (
        previous.kind == "word" and term.kind == "atom" and term.text[:1].isalnum()
    )


def _classify_terms(terms: list[_TextTerm], text: str) -> _TermKind:
    first, last = terms[0], terms[-1]
    is_function_name = first.kind in ("function", "word") or first.text in _FUNCTION_LETTERS
    if len(terms) == 2 and is_function_name and last.kind == "group":
        return "atom"
    if [term for term in terms if term.kind == "bar"] == [first, last]:
        return "atom"
    if all(character in "0123456789,." for character in text):
        return "atom"
    product_kinds = ("atom", "group", "word", "sign", "postfix")
    return (
        "product"
        if all(part.kind in product_kinds and part.text != "/" for part in terms)
        else "phrase"
    )


def _format_operand(term: _TextTerm) -> str:
    return term.text if term.kind in _ATOMIC_KINDS else f"({term.text.strip()})"


def _iter_terms(node: Element) -> Iterator[_TextTerm]:
    match node.tag:
        case "mn" | "mi":
            name = _normalize_characters(node)
            yield _TextTerm(
                name, "function" if name in _FUNCTIONS else "word" if name[1:].isalpha() else "atom"
            )
        case "mtext":
            text = "".join(node.itertext()).translate(_CHARACTER_REPLACEMENTS)
            kind: _TermKind = "phrase" if " " in text or "-" in text else "word"
            yield _TextTerm(text, "gap" if text.isspace() else kind)
        case "mo":
            if symbol := _normalize_characters(node):
                yield _TextTerm(symbol, _classify_operator(symbol, node))
        case "mspace":
            # math-core inserts a space of 0.1667em next to function names automatically.
            if (width := node.get("width", "0")) not in ("0", "0.1667em"):
                yield _TextTerm(" ", "gap" if width.startswith("0.") else "space")
        case "mfrac":
            yield _convert_fraction(node)
        case "msqrt":
            yield _TextTerm("√" + _format_operand(_convert_row(node)), "root")
        case "mroot":
            yield _TextTerm(
                f"{_format_operand(_convert_row(node[:1]))}^(1/{_format_operand(_convert_row(node[1:]))})",
                "phrase",
            )
        case "mtable":
            yield _TextTerm("; ".join(map(_format_table_row, node)), "phrase")
        case "mrow" if not len(node):
            yield _TextTerm("", "atom")
        case "mphantom":
            pass
        case tag if tag in _SCRIPTS:
            yield from _convert_scripts(node)
        case _:
            for child in node:
                yield from _iter_terms(child)


def _format_table_row(row: Element) -> str:
    """Return `row` as text. Commas separate matrix entries, but not aligned columns."""
    is_aligned = any("align" in cell.get("style", "") for cell in row)
    return (" " if is_aligned else ", ").join(
        filter(None, (_convert_row(cell).text.strip() for cell in row))
    )


def _normalize_characters(node: Element) -> str:
    """Return the text of `node`, with bold and script letters replaced by plain ones."""
    text = (node.text or "").translate(_CHARACTER_REPLACEMENTS)
    return "".join(unicodedata.normalize("NFKC", c) if c > "\uffff" else c for c in text)


def _classify_operator(symbol: str, node: Element) -> _TermKind:
    if symbol in "([{⟨⌊⌈":
        return "open"
    if symbol in ")]}⟩⌋⌉":
        return "close"
    if symbol in "∑∏∫":
        return "function"
    if symbol in ",;":
        # `1{,}000` has no space on its right, and no comma in a script has any on either side.
        return "sign" if node.get("rspace") == "0" and "lspace" not in node.attrib else "comma"
    if node.text in ("|", "‖"):
        return "bar"
    if symbol in "!′…&⊤":
        return "postfix"
    return "sign" if symbol in "/.¬∇∂\\" else "operator"


def _convert_fraction(node: Element) -> _TextTerm:
    numerator, denominator = _convert_row(node[:1]), _convert_row(node[1:])
    if node.get("linethickness") == "0":
        return _TextTerm(f"{numerator.text} choose {denominator.text}", "phrase")
    numerator_text = numerator.text if numerator.kind == "product" else _format_operand(numerator)
    denominator_text = (
        denominator.text if denominator.kind == "root" else _format_operand(denominator)
    )
    return _TextTerm(f"{numerator_text}/{denominator_text}", "fraction")


def _convert_scripts(node: Element) -> Iterator[_TextTerm]:
    base = _convert_row(node[:1])
    if node.get("accent") or node.get("accentunder"):
        accent = _ACCENTS.get(node[1].text or "", "") if node.get("accent") else ""
        yield _TextTerm("".join(c + accent for c in base.text), base.kind)
        return
    scripts, ends_unbracketed = "", False
    for marker, child in zip(_SCRIPTS[node.tag], node[1:], strict=True):
        script = _convert_row([child])
        script_characters = _SUPERSCRIPTS if marker == "^" else _SUBSCRIPTS
        compact_text = script.text.replace(" ", "")
        if all(c in script_characters for c in compact_text) and not (
            compact_text.isalpha() and len(compact_text) > 2
        ):
            scripts += "".join(script_characters[c] for c in compact_text)
        else:
            is_unbracketed = (
                script.kind in _ATOMIC_KINDS
                and (compact_text.isalnum() or len(compact_text) == 1)
                and (marker == "_" or not len(child))
            )
            scripts, ends_unbracketed = (
                scripts + marker + (script.text if is_unbracketed else f"({script.text})"),
                is_unbracketed,
            )
    if base.kind in ("close", "bar", "postfix", "sign", "operator"):
        # In `(a + b)^2` the script belongs to the closing bracket alone.
        yield _TextTerm(base.text + scripts, base.kind)
    else:
        kind: _TermKind = (
            "function" if base.kind == "function" else "word" if ends_unbracketed else "atom"
        )
        yield _TextTerm(_format_operand(base) + scripts, kind)
