"""Read Word documents, keeping superscripts, subscripts and equations."""

import re
import zipfile
lazy from xml.etree.ElementTree import Element, fromstring

from drillbook.common.tabular.workbook import open_office_file
from drillbook.grader.submissions.readers.lines import read_lines
from drillbook.grader.submissions.readers.list_labels import insert_word_labels
from drillbook.grader.submissions.readers.markup import (
    MAX_MARKUP_DEPTH,
    build_depth_error,
    format_table,
    join_scripts,
    wrap_script,
)
from drillbook.grader.submissions.response_builder import NON_TEXT_PLACEHOLDER, ResponseBuilder

MAX_WORD_MARKUP_BYTES = 5_000_000
WORD_NUMBERING = "word/numbering.xml"
_WORD_SYMBOLS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WORD_DELETED = {"del", "moveFrom", "instrText"}
_WORD_OBJECTS = {"drawing", "pict", "object", "sym", "AlternateContent", "altChunk", "contentPart"}
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar"}
_SCRIPT_BASE = re.compile(r"[\w.,]*|\([^()]*\)|\\(?:hat|tilde|bar)\{\w+\}")
_PLAIN_MATHS = {"oMath", "r", "t", "e", "num", "den", "sub", "sup", "deg", "fName"}


def read_docx(data: bytes, file_name: str) -> list[ResponseBuilder]:
    """Return the one response in the .docx file `data`."""
    return read_lines(extract_docx_text(data, file_name), file_name)


def extract_docx_text(data: bytes, file_name: str) -> str:
    """Return the text of the .docx file `data`, with equations as LaTeX.

    This parses the XML directly, because python-docx omits equations from a paragraph's text.
    """
    with open_office_file(data, file_name, ".docx", MAX_WORD_MARKUP_BYTES) as stream:
        with zipfile.ZipFile(stream) as archive:
            document_path = min(
                filter(re.compile(r"word/document\d*\.xml").fullmatch, archive.namelist())
            )
            with archive.open(document_path) as entry:
                document = fromstring(entry.read(MAX_WORD_MARKUP_BYTES))
            if WORD_NUMBERING in archive.namelist():
                with archive.open(WORD_NUMBERING) as entry:
                    insert_word_labels(document, fromstring(entry.read(MAX_WORD_MARKUP_BYTES)))
        level = [document]
        for _ in range(MAX_MARKUP_DEPTH):
            level = [child for element in level for child in element]
        if level:
            raise build_depth_error(file_name)
        return join_scripts(_convert_element(document))


def _get_local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _get_property(element: Element, path: str, default: str = "") -> str:
    """Return the value of the property at `path`: "on" if it has none, `default` if absent."""
    child = element.find("/".join(f"{{*}}{component}" for component in path.split("/")))
    if child is None:
        return default
    return next((value for key, value in child.items() if key.endswith("}val")), "on")


def _is_enabled(element: Element, path: str) -> bool:
    return _get_property(element, path) in ("on", "1", "true")


def _convert_element(element: Element) -> str:
    tag = _get_local_name(element)
    if tag.endswith("Pr") or tag in _WORD_DELETED:
        return ""
    if tag in _WORD_OBJECTS:
        return NON_TEXT_PLACEHOLDER
    if tag == "t":
        return element.text or ""
    if tag == "tbl":
        rows = element.iterfind("{*}tr")
        return format_table(
            [
                [_convert_element(cell) for cell in row if "Pr" not in _get_local_name(cell)]
                for row in rows
            ]
        )
    if tag == "oMathPara":
        return "\n".join(filter(None, map(_convert_element, element)))
    if "/math}" in element.tag and tag not in _PLAIN_MATHS:
        return _convert_equation(element)
    text = _WORD_SYMBOLS.get(tag, "") + "".join(map(_convert_element, element))
    if tag == "r":
        return _apply_run_formatting(element, text)
    if tag == "p" and _get_property(element, "pPr/pStyle").startswith(("Heading", "Title")):
        return f"## {text}\n"
    return f"{text}\n" if tag == "p" else text


def _apply_run_formatting(run: Element, text: str) -> str:
    if _is_enabled(run, "rPr/vanish"):
        return ""
    if text.strip() and (_is_enabled(run, "rPr/strike") or _is_enabled(run, "rPr/dstrike")):
        return NON_TEXT_PLACEHOLDER
    sign = {"superscript": "^", "subscript": "_"}.get(_get_property(run, "rPr/vertAlign"))
    return wrap_script(sign, text) if sign else text


def _is_cases(delimiters: Element) -> bool:
    """Return whether `delimiters` are a lone opening brace, as before the cases of a function."""
    opening, closing = (_get_property(delimiters, f"dPr/{end}Chr", "(") for end in ("beg", "end"))
    return (opening, closing) == ("{", "")


def _convert_equation(element: Element) -> str:
    """Return the equation `element` as LaTeX, or a placeholder if it has no plain-text form."""
    children = [(_get_local_name(child), _convert_element(child)) for child in element]
    get_child = dict(children).get
    inner = get_child("e", "")
    match _get_local_name(element):
        case "f" if _get_property(element, "fPr/type") != "noBar":
            return rf"\frac{{{get_child('num', '')}}}{{{get_child('den', '')}}}"
        case "f":
            return rf"\binom{{{get_child('num', '')}}}{{{get_child('den', '')}}}"
        case "nary" if _get_property(element, "naryPr/chr") == "∑":
            limits = wrap_script("_", get_child("sub", "")) + wrap_script("^", get_child("sup", ""))
            return f"(∑{limits} {inner})"
        case "sSup" | "sSub" | "sSubSup":
            base = inner if _SCRIPT_BASE.fullmatch(inner) else f"({inner})"
            return (
                base
                + wrap_script("_", get_child("sub", ""))
                + wrap_script("^", get_child("sup", ""))
            )
        case "rad":
            degree = f"[{get_child('deg')}]" if get_child("deg") else ""
            return rf"\sqrt{degree}{{{inner}}}"
        case "d" if _is_cases(element):
            return inner.replace("\n", "; ")
        case "d":
            items = _get_property(element, "dPr/sepChr", "|").join(
                text for tag, text in children if tag == "e"
            )
            opening = _get_property(element, "dPr/begChr", "(")
            return opening + items + _get_property(element, "dPr/endChr", ")")
        case "func":
            return f" {get_child('fName', '')}({inner})"
        case "acc" if accent := _ACCENTS.get(_get_property(element, "accPr/chr", "\u0302")):
            return rf"\{accent}{{{inner}}}"
        case "acc" if _get_property(element, "accPr/chr") == "\u20d7":
            return inner
        case "bar" if _get_property(element, "barPr/pos") == "top":
            return rf"\bar{{{inner}}}"
        case "mr":
            return " & ".join(text for tag, text in children if tag == "e")
        case "m":
            body = r" \\ ".join(text for tag, text in children if tag == "mr")
            return rf"\begin{{matrix}}{body}\end{{matrix}}"
        case "eqArr":
            return "\n".join(text.replace("&", " ") for tag, text in children if tag == "e")
        case "box" | "borderBox":
            return inner
        case _:
            return NON_TEXT_PLACEHOLDER
