"""Where a spec holds prose."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from drillbook.generator.spec import fields
from drillbook.generator.spec.validation import FieldDefinition

# A template has tags. Constant prose has none, and an option is also confined to one item.
type ProseRole = Literal["template", "constant", "option"]
type ProseMapper = Callable[[str, ProseRole], str]

_CONSTANT_FIELDS = ("why", "avoid", "text")


def map_prose(source: Mapping[str, Any], convert: ProseMapper) -> dict[str, Any]:
    """Return a copy of the spec `source` with `convert` applied to each piece of prose.

    A value of the wrong type is left for the loader to report.
    """

    def map_fields(tree: Any, definitions: Mapping[str, FieldDefinition]) -> Any:
        if not isinstance(tree, dict):
            return tree
        return {
            name: map_field(name, value, definitions[name]) if name in definitions else value
            for name, value in tree.items()
        }

    def map_field(name: str, value: Any, definition: FieldDefinition) -> Any:
        match name, value:
            case _, str() if definition.field_type == "prose":
                return convert(value, "constant" if name in _CONSTANT_FIELDS else "template")
            case "options", list():
                return [convert(x, "option") if isinstance(x, str) else x for x in value]
            case "parts" | "rubric", list():
                item_fields = fields.PART_FIELDS if name == "parts" else fields.RUBRIC_ITEM_FIELDS
                return [map_fields(item, item_fields) for item in value]
            case "steps" | "traps", dict():
                item_fields = fields.STEP_FIELDS if name == "steps" else fields.TRAP_FIELDS
                return {key: map_fields(item, item_fields) for key, item in value.items()}
        return value

    mapped: dict[str, Any] = map_fields(dict(source), fields.SPEC_FIELDS)
    return mapped
