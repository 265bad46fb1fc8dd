"""JSON Schemas for editors, generated from the tables that validate specs and sheet files."""

from collections.abc import Mapping
from typing import Any

from drillbook.generator.assignment import fields as sheet_fields
from drillbook.generator.spec import fields
from drillbook.generator.spec.validation import FieldDefinition

type Schema = dict[str, Any]

DIALECT = "http://json-schema.org/draft-07/schema#"
# Drillbook reads every scalar as text, but an editor sees 8 as a number and yes as true.
SCALAR_SCHEMA: Schema = {"type": ["string", "number", "boolean"]}
FIELD_TYPE_SCHEMAS: Mapping[str, Schema] = {
    "text": SCALAR_SCHEMA,
    "formula": SCALAR_SCHEMA,
    "prose": SCALAR_SCHEMA,
    "number": {"type": "number", "minimum": 0},
    "flag": {"type": ["boolean", "string"]},
    "mapping": {"type": ["object", "null"]},
    "list": {"type": "array"},
    "any": {},
}


def build_spec_schema() -> Schema:
    """Return the JSON Schema of a spec file."""
    schema = _build_spec_object_schema()
    # Required keys may be inherited through `like`.
    requirement = {"anyOf": [{"required": schema.pop("required")}, {"required": ["like"]}]}
    return {"$schema": DIALECT, "title": "Drillbook problem", **schema, **requirement}


def build_sheet_schema() -> Schema:
    """Return the JSON Schema of a sheet or exam file."""
    entry = {"$ref": "#/definitions/entry"}
    problems = {"items": entry}
    pick = _build_object_schema(
        sheet_fields.PICK, {"from": {"anyOf": [SCALAR_SCHEMA, {"type": "array", **problems}]}}
    )
    inline_spec = _build_spec_object_schema()
    inline_spec["properties"] |= _build_object_schema({**fields.PART_FIELDS, **sheet_fields.ENTRY})[
        "properties"
    ]
    del inline_spec["required"]
    inline_spec["anyOf"] = [{"required": ["parts"]}, {"required": ["ask"]}]
    section = _build_object_schema(sheet_fields.SECTION, {"problems": problems})
    return {
        "$schema": DIALECT,
        "title": "Drillbook sheet or exam",
        "definitions": {
            "entry": {
                "anyOf": [SCALAR_SCHEMA, _build_object_schema(sheet_fields.USE), pick, inline_spec]
            }
        },
        **_build_object_schema(
            sheet_fields.SHEET, {"problems": problems, "sections": {"items": section}}
        ),
    }


def _build_spec_object_schema() -> Schema:
    # A trap's text may come from the catalogue; its other keys name the steps that it replaces.
    trap = {
        **_build_object_schema(fields.TRAP_FIELDS),
        "type": ["object", "null"],
        "required": [],
        "additionalProperties": SCALAR_SCHEMA,
    }
    overrides = {
        "draw": _build_mapping_schema(SCALAR_SCHEMA),
        "fair": _build_mapping_schema(SCALAR_SCHEMA),
        "functions": _build_mapping_schema(
            {"anyOf": [SCALAR_SCHEMA, _build_object_schema(fields.FUNCTION_FIELDS)]}
        ),
        "steps": _build_mapping_schema(
            {"anyOf": [SCALAR_SCHEMA, _build_object_schema(fields.STEP_FIELDS)]}
        ),
        "needs": {"items": _build_object_schema(fields.NEED_FIELDS)},
        "parts": {"items": _build_object_schema(fields.PART_FIELDS)},
        "traps": {
            "type": ["object", "array"],
            "items": SCALAR_SCHEMA,
            **_build_mapping_schema(trap),
        },
    }
    return _build_object_schema(fields.SPEC_FIELDS, overrides)


def _build_mapping_schema(value: Schema) -> Schema:
    return {"additionalProperties": value}


def _build_object_schema(
    definitions: Mapping[str, FieldDefinition], overrides: Mapping[str, Schema] | None = None
) -> Schema:
    """Return the schema of a mapping with `definitions`, with `overrides` merged in by key."""
    properties = {
        name: {
            "description": field.description,
            **(
                {"enum": list(field.choices)}
                if field.choices
                else FIELD_TYPE_SCHEMAS[field.field_type]
            ),
            **(overrides or {}).get(name, {}),
        }
        for name, field in definitions.items()
    }
    return {
        "type": "object",
        "properties": properties,
        "required": [name for name, field in definitions.items() if field.required],
        "additionalProperties": False,
    }
