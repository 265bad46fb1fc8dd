"""Read HTML files, such as the text entries that an LMS exports."""

import re

lazy from bs4 import BeautifulSoup
lazy from bs4.element import NavigableString, PageElement, Tag

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.reader import decode_text
from drillbook.grader.submissions.readers.lines import read_lines
from drillbook.grader.submissions.readers.list_labels import insert_html_labels
from drillbook.grader.submissions.readers.markup import (
    MAX_MARKUP_DEPTH,
    build_depth_error,
    format_table,
    join_scripts,
    wrap_script,
)
from drillbook.grader.submissions.response_builder import NON_TEXT_PLACEHOLDER, ResponseBuilder

MAX_HTML_TAG_COUNT = 10_000
_HTML_BLOCKS = {"p", "div", "br", "li", "pre", "blockquote", "dt", "dd", "hr", "section"}
_HTML_HIDDEN = {"script", "style", "title", "template"}
_HTML_OBJECTS = {"img", "math", "svg", "object", "iframe", "video", "s", "strike", "del"}


def read_html(data: bytes, file_name: str) -> list[ResponseBuilder]:
    """Return the one response in the HTML file `data`."""
    return read_lines(extract_html_text(decode_text(data, file_name), file_name), file_name)


def extract_html_text(markup: str, file_name: str) -> str:
    """Return the visible text of `markup`, keeping superscripts, subscripts and equations."""
    if markup.count("<") > MAX_HTML_TAG_COUNT:
        raise InputError(
            f"The page has over {MAX_HTML_TAG_COUNT:,} tags.", SourceLocation(file_name)
        )
    page = BeautifulSoup(f"<html>{markup}", "lxml")
    insert_html_labels(page)
    return join_scripts(_convert_node(page, file_name, 0))


def _convert_node(node: PageElement, file_name: str, depth: int) -> str:
    if depth > MAX_MARKUP_DEPTH:
        raise build_depth_error(file_name)
    if not isinstance(node, Tag):
        return str(node) if type(node) is NavigableString else ""  # Not a comment or doctype.
    # Canvas follows each equation's picture with a copy for screen readers.
    if node.name in _HTML_HIDDEN or "hidden-readable" in node.get_attribute_list("class"):
        return ""
    if node.name == "img" and (latex := node.get("data-equation-content")):
        return str(latex)
    style = str(node.get("style", ""))
    if node.name in _HTML_OBJECTS or "line-through" in style:
        return NON_TEXT_PLACEHOLDER
    if node.name == "table":
        groups = [node, *node.find_all(["thead", "tbody", "tfoot"], recursive=False)]
        rows = [row for group in groups for row in group.find_all("tr", recursive=False)]
        cells = [row.find_all(["td", "th"], recursive=False) for row in rows]
        return format_table(
            [[_convert_node(cell, file_name, depth + 1) for cell in row] for row in cells]
        )
    text = "".join(_convert_node(child, file_name, depth + 1) for child in node.children)
    if node.name == "sup" or re.search(r"vertical-align:\s*super", style):
        return wrap_script("^", text)
    if node.name == "sub" or re.search(r"vertical-align:\s*sub", style):
        return wrap_script("_", text)
    if re.fullmatch(r"h\d", node.name):
        return f"\n## {text.strip()}\n"
    return f"\n{text}\n" if node.name in _HTML_BLOCKS else text
