"""Restores the trailing zeros of a variant's parameters, which are stored as plain numbers."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import Value
from drillbook.generator.formula.written_precision import (
    DecimalPlaces,
    collect_decimal_places,
    is_selection,
    pad_drawn_value,
    pad_known_numbers,
    pad_written_value,
)
from drillbook.generator.spec.model import PLAIN_STORY, Spec

# The pin that holds the other pins' numerals with trailing zeros, such as {"p": ["0.20"]}, and a
# table's by column. It is for display only, and no formula can name it.
NUMERALS_PIN = "written as"


def pad_parameter(spec: Spec, parameters: Mapping[str, Any], name: str, value: Value) -> Any:
    """Return `value`, that of the parameter `name`, shown with its written trailing zeros."""
    if numerals := parameters.get(NUMERALS_PIN, {}).get(name):
        if isinstance(value, Table):
            places = {column: collect_decimal_places(texts) for column, texts in numerals.items()}
            return Table(value.cells, places)
        return pad_known_numbers(value, collect_decimal_places(numerals))
    story = parameters.get("story", "")
    story = story if isinstance(story, str) else PLAIN_STORY
    places_in_spec = _collect_spec_places(spec, name, story)
    if name in spec.draw:
        return pad_known_numbers(pad_drawn_value(value, spec.draw[name].text), places_in_spec)
    if places_in_spec and (name not in parameters or parameters[name] is story):
        if name in spec.facts:
            return pad_written_value(value, spec.source["facts"][name])
        if name == "story":
            return pad_written_value(value, spec.source["stories"][story])
    return pad_known_numbers(value, places_in_spec)


def add_numerals(pins: dict[str, Any], numerals: Mapping[str, Any]) -> dict[str, Any]:
    """Return `pins` with the non-empty entries of `numerals` in NUMERALS_PIN."""
    entries = {name: texts for name, texts in numerals.items() if texts}
    return pins | {NUMERALS_PIN: entries | pins.get(NUMERALS_PIN, {})} if entries else pins


def remove_numerals(pins: Mapping[str, Any]) -> dict[str, Any]:
    """Return `pins` without NUMERALS_PIN, which must not affect what is drawn or matched."""
    return {name: value for name, value in pins.items() if name != NUMERALS_PIN}


@lru_cache(maxsize=4096)
def _collect_spec_places(spec: Spec, name: str, story: str) -> DecimalPlaces:
    """Return the places of the numbers that `spec` writes for `name`, or that it is drawn from."""
    formula = spec.draw.get(name)
    if formula and (".." in formula.text or not is_selection(formula.text)):
        return {}
    names = formula.dependencies if formula else {name}
    source = spec.source
    written = {**(source.get("facts") or {}), **(source.get("settings") or {})}
    written["story"] = (source.get("stories") or {}).get(story)
    return collect_decimal_places([written.get(source_name) for source_name in names])
