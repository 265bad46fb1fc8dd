"""Validation of a YAML mapping against a table of field definitions."""

import math
from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from drillbook.common.errors import SourceLocation, SpecError, suggest_choice
from drillbook.generator.spec.yaml_reader import LocatedText, attach_location, get_location

type FieldType = Literal["text", "formula", "prose", "number", "flag", "mapping", "list", "any"]
BOOLEAN_VALUES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class FieldDefinition(Struct, frozen=True):
    """One allowed key of a mapping. Non-empty `choices` lists its allowed values."""

    field_type: FieldType
    description: str
    required: bool = False
    choices: tuple[str, ...] = ()


def as_text(tree: Any, subject: str, location: SourceLocation) -> LocatedText:
    """Return `tree` as located text, or raise `SpecError` about `subject`."""
    if not isinstance(tree, str):
        remedy = "Put it in double quotes if it starts with [ or {, or holds ': '."
        raise SpecError(
            f"{subject} must be text or a formula.", get_location(tree, location), remedy
        )
    return tree if isinstance(tree, LocatedText) else attach_location(tree, location)


def as_mapping(tree: Any, subject: str, location: SourceLocation) -> dict[str, Any]:
    """Return `tree` as a mapping (empty if blank), or raise `SpecError` about `subject`."""
    if tree in ("", None):
        return {}
    if not isinstance(tree, dict):
        remedy = "Write `name: value` lines, with a space after each colon."
        raise SpecError(f"{subject} must be a mapping.", get_location(tree, location), remedy)
    return tree


def as_number(tree: Any, subject: str, location: SourceLocation) -> float:
    """Return `tree` as a finite non-negative number, or raise `SpecError` about `subject`."""
    text = as_text(tree, subject, location)
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise SpecError(
            f"{subject} is '{text}'.", text.location, "Give a number, such as 2 or 0.5."
        )
    return number


class ValidatedMapping:
    """A mapping with no unknown or missing keys. Each getter checks the type of its value."""

    def __init__(
        self,
        tree: Any,
        fields: Mapping[str, FieldDefinition],
        subject: str,
        location: SourceLocation,
    ) -> None:
        self.location = get_location(tree, location)
        self.fields = fields
        self.values = as_mapping(tree, subject, location)
        for name, value in self.values.items():
            if name not in fields:
                is_split_at_comma = value == "" and not name.isidentifier()
                remedy = (
                    "Inside { }, quote text that has a comma."
                    if is_split_at_comma
                    else suggest_choice(name, fields)
                )
                raise SpecError(
                    f"{subject} has no key '{name}'.", get_location(name, self.location), remedy
                )
        for name, field in fields.items():
            if field.required and not self.values.get(name):
                raise SpecError(
                    f"{subject} needs `{name}`.", self.location, f"Add it. {field.description}"
                )

    def __contains__(self, name: str) -> bool:
        return bool(self.values.get(name, "") != "")

    def get_text(self, name: str, default: str = "") -> LocatedText:
        text = as_text(self.values.get(name) or default, f"`{name}`", self.location)
        choices = self.fields[name].choices
        if choices and name in self:
            if text.lower() not in choices:
                raise SpecError(
                    f"`{name}` is '{text}'.", text.location, suggest_choice(text, choices)
                )
            return attach_location(text.lower(), text.location)
        return text

    def get_number(self, name: str, default: float) -> float:
        return as_number(self.values[name], f"`{name}`", self.location) if name in self else default

    def get_flag(self, name: str, default: bool = False) -> bool:
        text = self.get_text(name, str(default))
        if text.lower() not in BOOLEAN_VALUES:
            raise SpecError(f"`{name}` is '{text}'.", text.location, "Write true or false.")
        return BOOLEAN_VALUES[text.lower()]

    def get_mapping(self, name: str) -> dict[str, Any]:
        return as_mapping(self.values.get(name), f"`{name}`", self.location)

    def get_list(self, name: str) -> list[Any]:
        value = self.values.get(name) or []
        if not isinstance(value, list):
            remedy = "Start each item with '- '."
            raise SpecError(f"`{name}` must be a list.", get_location(value, self.location), remedy)
        return value
