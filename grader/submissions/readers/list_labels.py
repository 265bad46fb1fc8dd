"""Insert the list item labels that Word and HTML display but do not store as text."""

import re
from collections import defaultdict
from string import ascii_lowercase
lazy from xml.etree.ElementTree import Element

lazy from bs4 import BeautifulSoup

from drillbook.grader.submissions.labels import match_part_label

_HTML_FORMATS = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter"}
_CSS_TYPE = re.compile(r"list-style(?:-type)?:\s*([a-z-]+)")
_CSS_FORMATS = {
    "decimal": "decimal",
    "lower-alpha": "lowerLetter",
    "lower-latin": "lowerLetter",
    "upper-alpha": "upperLetter",
    "upper-latin": "upperLetter",
}
_INTEGER = re.compile(r"[0-9]{1,6}")
_PLACEHOLDER = re.compile(r"%([1-9])")
MAX_LEVEL_COUNT = 9
MAX_TEMPLATE_LENGTH = 40


def insert_html_labels(page: BeautifulSoup) -> None:
    """Put each `ol` item's label in front of its text, in place."""
    for ordered_list in page.find_all("ol"):
        number_format = _HTML_FORMATS.get(str(ordered_list.get("type", "1")), "")
        if css_type := _CSS_TYPE.search(str(ordered_list.get("style", ""))):
            number_format = _CSS_FORMATS.get(css_type[1], "")
        if ordered_list.has_attr("reversed"):
            continue
        number = _parse_integer(str(ordered_list.get("start")), 1)
        for item in ordered_list.find_all("li", recursive=False):
            number = _parse_integer(str(item.get("value")), number)
            if label := _format_number(number, number_format):
                item.insert(0, _format_prefix(f"{label}.", item.get_text()))
            number += 1


def insert_word_labels(document: Element, numbering: Element) -> None:
    """Put each list item's label, as `numbering` defines it, in front of its text, in place."""
    definitions = {
        _get_attribute(definition, "abstractNumId"): definition
        for definition in numbering.iterfind("{*}abstractNum")
    }
    instances = {_get_attribute(num, "numId"): num for num in numbering.iterfind("{*}num")}
    # Lists that share a definition share its counters, unless one overrides the start.
    counters: defaultdict[str, dict[int, int]] = defaultdict(dict)
    levels_by_list: dict[str, dict[int, Element]] = {}
    for paragraph in document.findall(".//{*}p"):
        list_id = _get_value(paragraph, "{*}pPr/{*}numPr/{*}numId")
        if (instance := instances.get(list_id)) is None:
            continue
        definition_id = _get_value(instance, "{*}abstractNumId")
        counter = counters[definition_id]
        if list_id not in levels_by_list:
            levels = definitions.get(definition_id, instance).findall("{*}lvl")[:MAX_LEVEL_COUNT]
            levels += instance.findall("{*}lvlOverride/{*}lvl")
            levels_by_list[list_id] = {_get_level_index(level): level for level in levels}
            for override in instance.iterfind("{*}lvlOverride[{*}startOverride]"):
                start = _parse_integer(_get_value(override, "{*}startOverride"), 1)
                counter[_get_level_index(override)] = start - 1
        index = _parse_integer(_get_value(paragraph, "{*}pPr/{*}numPr/{*}ilvl"), 0)
        if label := _increment_counter(counter, levels_by_list[list_id], index):
            text_element = Element("t")
            text_element.text = _format_prefix(label, "".join(paragraph.itertext()))
            paragraph.insert(0, text_element)


def _format_prefix(label: str, item_text: str) -> str:
    """Return the text to insert before `item_text`. An explicit label overrides a letter."""
    if not re.fullmatch(r"\W*[A-Za-z]\W*", label):
        return f"{label} "
    # In brackets, a letter is a label even with nothing after it on its line.
    return "" if match_part_label(item_text.strip()) else f"({label.strip('().[] ')}) "


def _increment_counter(counter: dict[int, int], levels: dict[int, Element], index: int) -> str:
    """Count an item at level `index`. Returns its label, empty for a bullet or Roman numeral."""
    if index not in levels:
        return ""
    for deeper_index in [other for other in counter if other > index]:
        del counter[deeper_index]
    start = _parse_integer(_get_value(levels[index], "{*}start"), 1)
    counter[index] = counter.get(index, start - 1) + 1
    template = _get_value(levels[index], "{*}lvlText")[:MAX_TEMPLATE_LENGTH]
    numbers = {
        str(other + 1): _format_number(number, _get_value(levels[other], "{*}numFmt"))
        for other, number in counter.items()
        if other in levels
    }
    placeholders = _PLACEHOLDER.findall(template)
    if not placeholders or not all(map(numbers.get, placeholders)):
        return ""
    return _PLACEHOLDER.sub(lambda match: numbers[match[1]], template)


def _format_number(number: int, number_format: str) -> str:
    if number_format == "decimal":
        return str(number)
    if number_format in ("lowerLetter", "upperLetter") and 1 <= number <= len(ascii_lowercase):
        letter = ascii_lowercase[number - 1]
        return letter.upper() if number_format == "upperLetter" else letter
    return ""


def _parse_integer(text: str, default: int) -> int:
    return int(text) if _INTEGER.fullmatch(text) else default


def _get_attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _get_value(element: Element, path: str) -> str:
    child = element.find(path)
    return "" if child is None else _get_attribute(child, "val")


def _get_level_index(element: Element) -> int:
    return _parse_integer(_get_attribute(element, "ilvl"), 0)
