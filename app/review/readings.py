"""Possible readings of an answer that could not be read. The key plays no role in them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.response import read_response
lazy from drillbook.generator.symbolic import format_text
lazy from drillbook.grader.marking.formulas import read_formula_answer

MAX_READING_COUNT = 5
MAX_FRAGMENT_COUNT = 20
_SEPARATOR = re.compile(r"\s+or\s+|[\n|]", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![\w.,])[-−]?(?:\d+(?:[.,]\d+)*|\.\d+)(?:/\d+)?%?(?!\w)")
_OPTION_LETTER = re.compile(r"\b[A-Z]\b")
_AMBIGUOUS_COMMA = re.compile(r"[-−]?\d{1,3},\d{3}%?")
_WORDS = re.compile(r"[^\W\d]+|[\s?!.,:;'’\"]")
_NEGATION = re.compile(r"\b(not|no|minus|negative|than|least|most|n[’']t)\b", re.IGNORECASE)


def list_readings(variant: Variant, part: Part, texts: Sequence[str]) -> list[str]:
    """Return the fragments of `texts` that are valid answers to `part`, one for each value."""
    readings: dict[str, str] = {}
    for text in texts:
        fragments: Iterable[str] = _iter_fragments(part, text)
        if _parse_reading(variant, part, text):
            fragments = _list_interpretations(variant, part, text)
        for fragment in list(fragments)[:MAX_FRAGMENT_COUNT]:
            if value := _parse_reading(variant, part, fragment):
                readings.setdefault(value, fragment.strip())
    return list(readings.values())[:MAX_READING_COUNT]


def is_safe_suggestion(reading: str, text: str) -> bool:
    """Return whether `text` is `reading` with only words around it, none of them a negation."""
    remainder = text.replace(reading, " ")
    return reading in text and not _WORDS.sub("", remainder) and not _NEGATION.search(remainder)


def _list_interpretations(variant: Variant, part: Part, text: str) -> list[str]:
    """Return each meaning of an ambiguous formula, or else the readable `text` itself."""
    if part.input_form != "formula":
        return [text]
    formulas = read_formula_answer(part, text, variant).interpretations
    return list(map(format_text, formulas)) if len(formulas) > 1 else [text]


def _iter_fragments(part: Part, text: str) -> Iterator[str]:
    if len(alternatives := _SEPARATOR.split(text)) > 1:
        yield from alternatives
    if part.input_form == "single_choice":
        yield from _OPTION_LETTER.findall(text)
    elif part.input_form == "number":
        for number in _NUMBER.findall(text):
            if _AMBIGUOUS_COMMA.fullmatch(number):
                yield from (number.replace(",", "."), number.replace(",", ""))
            else:
                yield number


def _parse_reading(variant: Variant, part: Part, text: str) -> str:
    """Return a canonical form of the value of `text`, or "" if it is blank or unreadable."""
    try:
        response = read_response(variant, part, text)
    except UnreadableAnswer:
        return ""
    if response is None:
        return ""
    return repr(response.answer) if part.is_numeric else response.display_text
