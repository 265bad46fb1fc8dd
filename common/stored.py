"""Decoding the versioned JSON files that Drillbook stores, such as key.json."""

from codecs import BOM_UTF8
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, Literal

import msgspec

from drillbook.common.errors import InputError, SourceLocation

RESTORE_REMEDY = "Undo the edit, or restore the file from a copy."


class _Header(msgspec.Struct, frozen=True):
    format: int = 1
    format_version: int = 1


def read_stored_file[T](
    path: Path,
    schema: type[T],
    max_format: int,
    *,
    optional_fields: Collection[str] = (),
    remedy: str = RESTORE_REMEDY,
    version_field: Literal["format", "format_version"] = "format",
) -> T:
    """Decode `path` as `schema`, or raise an InputError that names the file and the field.

    The top-level `version_field` must be from 1 to `max_format`. Unknown fields are refused, as are
    missing ones, even with a default, except the JSON names in `optional_fields`.
    """
    data = path.read_bytes().removeprefix(BOM_UTF8)
    try:
        file_format = getattr(msgspec.json.decode(data, type=_Header), version_field)
        if file_format > max_format:
            problem = (
                "A newer Drillbook wrote this file: "
                f"`{version_field}` is {file_format}, over {max_format}."
            )
            raise InputError(problem, SourceLocation(str(path)), "Upgrade Drillbook.")
        if file_format < 1:
            raise msgspec.ValidationError(f"Expected `int` >= 1 - at `$.{version_field}`")
        return decode_strictly(data, schema, optional_fields)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise make_damage_error(path, str(error), remedy) from None


def make_damage_error(path: Path, detail: str, remedy: str = RESTORE_REMEDY) -> InputError:
    """Return the error for the stored file `path`. `detail` names the field by its JSON path."""
    return InputError(f"The file is damaged: {detail}.", SourceLocation(str(path)), remedy)


def decode_strictly[T](data: bytes, schema: type[T], optional_fields: Collection[str] = ()) -> T:
    """Decode `data` as `schema`. An unknown or missing field raises msgspec.ValidationError."""
    value = msgspec.json.decode(data, type=schema)
    # msgspec accepts unknown fields, and missing ones with a default: compare with a re-encoding.
    encoded = msgspec.json.encode(value)
    if encoded != data.strip():
        actual, expected = msgspec.json.decode(data), msgspec.json.decode(encoded)
        if mismatch := next(_iter_mismatches(actual, expected, "$", optional_fields), None):
            raise msgspec.ValidationError(mismatch)
    return value


def _iter_mismatches(
    actual: Any, expected: Any, json_path: str, optional_fields: Collection[str]
) -> Iterator[str]:
    if actual == expected:
        return
    if isinstance(actual, dict) and isinstance(expected, dict):
        for name in actual:
            if name not in expected:
                yield f"Object contains unknown field `{name}` - at `{json_path}`"
        for name, value in expected.items():
            if name in actual:
                field_path = f"{json_path}.{name}"
                yield from _iter_mismatches(actual[name], value, field_path, optional_fields)
            elif name not in optional_fields:
                yield f"Object missing required field `{name}` - at `{json_path}`"
    elif isinstance(actual, list) and isinstance(expected, list):
        for index, (item, value) in enumerate(zip(actual, expected, strict=False)):
            yield from _iter_mismatches(item, value, f"{json_path}[{index}]", optional_fields)
