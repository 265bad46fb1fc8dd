"""Keeps the trailing zeros with which a spec writes its numbers, for display only."""

import re
from collections.abc import Iterator, Mapping
from copy import replace
from functools import lru_cache
from typing import Any

from drillbook.generator.formula.arrays import map_entries
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.traced import to_traced_number
from drillbook.generator.formula.values import Value

# The decimal places of each number that is written with a trailing zero.
type DecimalPlaces = Mapping[float, int]

_DECIMAL_PATTERN = re.compile(r"-?\d*\.(\d+)")
_LITERAL_PATTERN = re.compile(r"(?<![\w.])\d+\.(\d+)(?![\w.])")
_RANGE_PATTERN = re.compile(r"\d+(?:\.(\d+))?\.\.-?\d+(?:\.(\d+))?(?:\s+by\s+[\d.]+)?")
_BOUNDS_PATTERN = re.compile(r"(-?\d+(?:\.\d+)?)\.\.(-?\d+(?:\.\d+)?)")
# Any other call, and any arithmetic, yields numbers that were not written.
_COMPUTATION_PATTERN = re.compile(
    r"\b(?!(?:pick|sample|shuffled|sorted|range|len|table)\b)\w+\(|[*/^+]|[\w)\]] ?- ?[\w(]"
)


def pad_number(number: Any, decimal_places: int) -> Any:
    """Return a float `number` as a traced number that is shown to at least `decimal_places`."""
    if type(number) is not float or not decimal_places:
        return number
    return replace(to_traced_number(number), min_decimal_places=decimal_places)


def find_literal_places(formula_text: str, number: float) -> int:
    """Return the decimal places of `number` in `formula_text`, or 0 if it has no trailing zero."""
    places = [len(m[1]) for m in _LITERAL_PATTERN.finditer(formula_text) if float(m[0]) == number]
    return min(places) if places and min(places) > len(repr(number).partition(".")[2]) else 0


def pad_drawn_value(value: Value, formula_text: str) -> Value:
    """Return the drawn `value` with the decimal places of the ranges in `formula_text`."""
    places = _find_drawn_places(formula_text)
    if places and isinstance(value, Table):
        columns = value.cells.items()
        return Table(
            value.cells, {x: _find_column_places(cells, formula_text) for x, cells in columns}
        )
    return map_entries(lambda entry: pad_number(entry, places), value) if places else value


def is_selection(formula_text: str) -> bool:
    """Return whether `formula_text` only chooses among numbers, and computes none."""
    return not _COMPUTATION_PATTERN.search(_RANGE_PATTERN.sub("0", formula_text))


def _find_column_places(cells: list[Any], formula_text: str) -> DecimalPlaces:
    """Return the places of a column of the table that `formula_text` draws.

    They are those of the coarsest range that holds the whole column, or else of each literal.
    """
    numbers = {cell for cell in cells if type(cell) is float}
    range_places = []
    for bounds in _BOUNDS_PATTERN.findall(formula_text):
        places = max(len(bound.partition(".")[2]) for bound in bounds)
        low, high = map(float, bounds)
        if places and all(low <= x <= high and round(x, places) == x for x in numbers):
            range_places.append(places)
    return {
        number: find_literal_places(formula_text, number) or min(range_places, default=0)
        for number in numbers
    }


@lru_cache(maxsize=1024)
def _find_drawn_places(formula_text: str) -> int:
    if not is_selection(formula_text):
        return 0
    remainder = _RANGE_PATTERN.sub("0", formula_text)
    range_places = [max(map(len, bounds)) for bounds in _RANGE_PATTERN.findall(formula_text)]
    literal_places = map(len, _LITERAL_PATTERN.findall(remainder))
    return min(filter(None, (*range_places, *literal_places)), default=0)


def pad_written_value(value: Any, tree: Any) -> Any:
    """Return `value` with the trailing zeros of `tree`, the YAML strings it was read from."""
    if isinstance(tree, dict) and isinstance(value, dict) and len(tree) == len(value):
        items = map(pad_written_value, value.values(), tree.values(), strict=True)
        return dict(zip(value, items, strict=True))
    if isinstance(tree, list):
        return list(map(pad_written_value, value, tree, strict=True))
    match = _DECIMAL_PATTERN.fullmatch(tree) if type(value) is float else None
    return pad_number(value, len(match[1])) if match and tree.endswith("0") else value


def collect_decimal_places(tree: Any) -> DecimalPlaces:
    """Return the places of each number that `tree`, of YAML strings, always pads with zeros."""
    numerals: dict[float, str] = {}
    for text in sorted(_iter_decimals(tree), key=lambda text: len(text.partition(".")[2])):
        numerals.setdefault(float(text), text)
    return {x: len(text.partition(".")[2]) for x, text in numerals.items() if text.endswith("0")}


def list_padded_numerals(tree: Any) -> list[str]:
    """Return the numerals from which `collect_decimal_places` gives what it does for `tree`."""
    return [f"{number:.{places}f}" for number, places in collect_decimal_places(tree).items()]


def pad_known_numbers(value: Value, places: DecimalPlaces) -> Value:
    """Return `value` with each number that is in `places` shown to that many decimal places."""
    if not places:
        return value
    if isinstance(value, Table):
        return Table(value.cells, {**dict.fromkeys(value.cells, places), **value.decimal_places})
    padded: Value = map_entries(
        lambda entry: pad_number(entry, places.get(entry, 0)) if type(entry) is float else entry,
        value,
    )
    return padded


def _iter_decimals(tree: Any) -> Iterator[str]:
    if isinstance(tree, dict | list):
        for child in tree.values() if isinstance(tree, dict) else tree:
            yield from _iter_decimals(child)
    elif isinstance(tree, str) and _DECIMAL_PATTERN.fullmatch(tree):
        yield tree
