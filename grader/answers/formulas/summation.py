"""Rewriting of a sum over an index, given the declared variables."""

import re
from collections.abc import Mapping

from drillbook.generator.symbolic import Domain
from drillbook.generator.symbolic.names import GREEK_NAMES, split_name
from drillbook.grader.answers import lists
from drillbook.grader.answers.errors import MAX_TEXT_LENGTH, build_unreadable_error

_MAX_SUM_COUNT = 4
_MAX_TERM_COUNT = 12
_SUM = re.compile(
    r"(?:(?<![A-Za-z])sum|[∑Σ])(?: ?_ ?(?:(?P<index>[a-z])|[{(] ?(?P<bound_index>[a-z]) ?= ?"
    r"(?P<first>[01]) ?[})]))?(?: ?\^ ?[{(]?(?P<last>[0-9]+|[A-Za-z])[})]?)?"
)
_INDEXED = re.compile(r"([^\W\d_]+) ?(?:_ ?([a-z])|\[([a-z])\])")


def rewrite_sums(text: str, variables: Mapping[str, Domain]) -> str:
    """Return `text` with each indexed sum written term by term, or as `sum(...)` of vectors.

    A sum that matches neither the declared subscripts nor the declared vectors is left as it is.
    """
    matches = [
        match
        for match in _SUM.finditer(text)
        if match[0] != "Σ" or not any(split_name(name)[0] == "Sigma" for name in variables)
    ]
    for match in reversed(matches[:_MAX_SUM_COUNT]):
        end = _find_term_end(text, match.end())
        body = text[match.end() : end]
        if replacement := _expand_sum(match, body, variables):
            text = f"{text[: match.start()]}({replacement}){text[end:]}"
        if len(text) > MAX_TEXT_LENGTH:
            raise build_unreadable_error("This sum has too many terms.")
    return text


def _find_term_end(text: str, start: int) -> int:
    """Return the offset of the first operator after `start` that ends the summand."""
    depth, is_call = 0, text[start : start + 1] == "(" and text[:start].endswith("sum")
    for offset in range(start, len(text)):
        character = text[offset]
        if text.count("|", start, offset) % 2 and text.count("|", start) % 2 == 0:
            continue
        depth += (character in lists.OPENING_BRACKETS) - (character in lists.CLOSING_BRACKETS)
        if is_call and not depth:
            return offset + 1
        if depth < 0 or (not depth and character in "=,≈"):
            return offset
        if not depth and character in "+-" and text[start:offset].strip()[-1:] not in "^*/":
            return offset
    return len(text)


def _expand_sum(match: re.Match[str], body: str, variables: Mapping[str, Domain]) -> str | None:
    uses = [(m[1], m[2] or m[3]) for m in _INDEXED.finditer(body)]
    index = match["index"] or match["bound_index"] or next((x for _, x in uses if x in "ijk"), "")
    words = [word for word, subscript in uses if subscript == index]
    if not words:
        return None
    subscripts_by_base: dict[str, set[str]] = {}
    for base, *subscripts in map(split_name, variables):
        subscripts_by_base.setdefault(base, set()).update(filter(str.isdigit, subscripts))
    bases = {_find_base(word, subscripts_by_base) for word in words}
    pattern = re.compile(rf" ?(?:_ ?{index}|\[{index}\])")
    last = int(match["last"]) if (match["last"] or "").isdigit() else None
    shapes = {variables[base].shape if base in variables else None for base in bases}
    if len(shapes) == 1 and (shape := shapes.pop()) and shape[1] == 1:
        is_complete = match["first"] != "0" and last in (None, shape[0])
        return f"sum({pattern.sub(' ', body)})" if is_complete else None
    declared = {frozenset(map(int, subscripts_by_base.get(base, ()))) for base in bases}
    if len(declared) > 1 or not 2 <= len(values := declared.pop()) <= _MAX_TERM_COUNT:
        return None
    first = int(match["first"] or min(values))
    last = max(values) if last is None else last
    if not {first, last} <= values or last - first >= _MAX_TERM_COUNT:
        return None
    return "+".join(f"({pattern.sub(f'_{value} ', body)})" for value in range(first, last + 1))


def _find_base(word: str, bases: Mapping[str, object]) -> str:
    """Return the longest of `bases` that ends `word`, or an empty string."""
    word = word[:-1] + GREEK_NAMES.get(word[-1], word[-1])
    return max((base for base in bases if word.endswith(base)), key=len, default="")
