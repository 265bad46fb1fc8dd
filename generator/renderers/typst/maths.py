"""Conversion of LaTeX maths to Typst maths, through MathML."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from drillbook.generator.content import maths

_ACCENTS = {
    "ˆ": "hat", "\u0302": "hat", "¯": "macron", "˜": "tilde", "\u0303": "tilde", "˙": "dot",
    "¨": "dot.double", "ˇ": "caron", "˘": "breve", "´": "acute", "`": "grave", "→": "arrow",
    "\u20d7": "arrow", "\u0332": "overline", "‾": "overline", "⏞": "overbrace",
}  # fmt: skip
_UNDER_ACCENTS = {"\u0332": "underline", "_": "underline", "⏟": "underbrace"}
_TEXT_STYLES = {"b": "bold", "i": "italic", "code": "mono"}
_SCRIPTS = {
    "msub": "b", "msup": "t", "msubsup": "bt", "munder": "b", "mover": "t", "munderover": "bt",
}  # fmt: skip
_FENCES = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉\u2063")
_INVISIBLE_CHARACTERS = dict.fromkeys(map(ord, "\u2061\u2062\u2063\ufe00\ufe01"))
_LENGTH_PATTERN = re.compile(r"-?[\d.]+(em|pt|cm|mm|in)")
_EMPTY = '""'


@maths.cache_by_shape
def to_typst_maths(tex: str, display: bool) -> str:
    """Return `tex` as Typst maths without delimiters, in display size if `display`."""
    return _render_row(maths.parse_maths(tex, display))


def quote_string(text: str) -> str:
    """Return `text` as a Typst string literal."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _render_row(nodes: Iterable[Element]) -> str:
    # Some spaces are significant in Typst, so add one only between two identifiers.
    row = ""
    for node in nodes:
        source = _render_node(node)
        row += " " + source if row[-1:].isalnum() and source[:1].isalnum() else source
    return row or _EMPTY


def _render_node(node: Element) -> str:
    match node.tag:
        case "mn":
            number = node.text or ""
            return number if number.replace(".", "", 1).isdigit() else quote_string(number)
        case "mo":
            return _render_operator(node)
        case "mi":
            name = (node.text or "").translate(_INVISIBLE_CHARACTERS)
            if len(name) != 1:
                return quote_string(name)
            return (
                f"upright({_render_symbol(name)})"
                if node.get("mathvariant")
                else _render_symbol(name)
            )
        case "mtext":
            literal = quote_string("".join(node.itertext()).replace("\xa0", " "))
            style = _TEXT_STYLES.get(node[0].tag) if len(node) else None
            return f"{style}({literal})" if style else literal
        case "mspace":
            return _render_space(node.get("width") or node.get("style", ""))
        case "mfrac":
            numerator, denominator = _render_argument(node[0]), _render_argument(node[1])
            if node.get("linethickness") == "0":
                return f"vec(delim:#none,{numerator},{denominator})"
            return _apply_display_style(node, f"frac({numerator},{denominator})")
        case "msqrt":
            return f"sqrt({_render_row(node)})"
        case "mroot":
            return f"root({_render_argument(node[1])},{_render_argument(node[0])})"
        case "mtable":
            return _render_table(node)
        case "mphantom":
            return f"#hide(${_render_row(node)}$);"
        case "menclose":
            return (
                f"{'dbboxed' if node.get('notation') == 'box' else 'cancel'}({_render_row(node)})"
            )
        case tag if tag in _SCRIPTS:
            return _render_scripts(node)
    return _apply_display_style(
        node, f"lr({_render_row(node)})" if _is_fenced(node) else _render_row(node)
    )


def _render_argument(node: Element) -> str:
    return _render_node(node) or _EMPTY


def _render_symbol(characters: str) -> str:
    return " ".join(c if c.isalnum() else "\\" + c for c in characters if not c.isspace())


def _render_space(length: str) -> str:
    match = _LENGTH_PATTERN.search(length)
    return f"dbspace(#{match[0]})" if match else ""


def _render_operator(node: Element) -> str:
    operator = (node.text or "").translate(_INVISIBLE_CHARACTERS)
    if not operator:
        return _render_space(node.get("lspace", ""))
    if len(operator) > 1 and operator.isalpha():
        return f"op({quote_string(operator)})"
    symbol = _render_symbol(operator)
    if size := _LENGTH_PATTERN.fullmatch(node.get("minsize", "")):
        return f"stretch({symbol},size:#{size[0]})"
    if node.get("stretchy") == "false" and operator in ("|", "‖"):
        maths_class = {"prefix": "opening", "postfix": "closing"}.get(
            node.get("form", ""), "normal"
        )
        return f'class("{maths_class}",{symbol})'
    if node.get("rspace") == "0" and operator not in _FENCES:
        return f'class("normal",{symbol})'
    return symbol


def _is_fenced(node: Element) -> bool:
    return len(node) > 1 and all(
        end.tag == "mo" and end.text in _FENCES and end.get("stretchy") != "false"
        and "minsize" not in end.attrib
        for end in (node[0], node[-1])
    )  # fmt: skip


def _apply_display_style(node: Element, body: str) -> str:
    match node.get("displaystyle"):
        case "true":
            return f"display({body})"
        case "false":
            return f"inline({body})"
    return body


def _render_scripts(node: Element) -> str:
    base, *scripts = node
    body = _render_argument(base)
    accents = _ACCENTS if node.get("accent") else _UNDER_ACCENTS if node.get("accentunder") else {}
    if accent := accents.get(scripts[0].text or ""):
        return f"{accent}({body})"
    if node.tag == "msup" and (primes := scripts[0].text) in ("′", "″", "‴"):
        return f"attach({body},tr:primes(#{'′″‴'.index(primes) + 1}))"
    if not node.tag.startswith("ms") and base.text not in ("∑", "∏"):
        body = f"limits({body})"
    attachments = zip(_SCRIPTS[node.tag], scripts, strict=True)
    arguments = ",".join(f"{side}:{_render_argument(script)}" for side, script in attachments)
    return f"attach({body},{arguments})"


def _render_table(node: Element) -> str:
    styles = "".join(cell.get("style", "") for cell in node[0]) if len(node) else ""
    if "right;" in styles and node.get("displaystyle") == "true":
        lines = ";".join("&".join(f"display({_render_row(cell)})" for cell in row) for row in node)
        return f"mat(delim:#none,row-gap:#0.6em,{lines})"
    layout = (
        "align:#left,column-gap:#1em," if "text-align: left" in styles else "column-gap:#0.9em,"
    )
    rows = ";".join(",".join(_render_row(cell) for cell in row) for row in node)
    matrix = f"mat(delim:#none,row-gap:#0.4em,{layout}{rows})"
    # Within a line, Typst would set the entries at the size of a subscript, as smallmatrix needs.
    return matrix if node.get("scriptlevel") == "1" else f"display({matrix})"
