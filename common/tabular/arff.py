"""Read the attribute names and rows of a Weka ARFF file."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drillbook.common.errors import InputError, SourceLocation

# A sparse row is short in the file but not in memory.
MAX_CELL_COUNT = 5_000_000
_QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
_START = re.compile(r"(?:\s|%[^\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%][^\s,{{}}]*")


class _ArffAttribute(NamedTuple):
    name: str
    labels: tuple[str, ...]  # Empty unless the attribute is nominal.


def is_arff(text: str) -> bool:
    """Return whether `text` starts with an ARFF declaration, after any comments."""
    return _START.match(text) is not None


def parse_arff(text: str, file_name: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and cells of the header, then of each row. Missing values are `?`."""
    lines = (
        (number, line)
        for number, line in enumerate(map(str.strip, text.split("\n")), start=1)
        if line and not line.startswith("%")
    )
    attributes: list[_ArffAttribute] = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            yield number, [attribute.name for attribute in attributes]
            break
        if not line.lower().startswith("@relation"):
            attributes.append(_parse_attribute(line, SourceLocation(file_name, number)))
    for row_count, (number, line) in enumerate(lines, start=1):
        location = SourceLocation(file_name, number)
        if row_count * len(attributes) > MAX_CELL_COUNT:
            raise InputError(f"The ARFF file has over {MAX_CELL_COUNT:,} values.", location)
        yield number, _parse_row(line, attributes, location)


def _parse_attribute(line: str, location: SourceLocation) -> _ArffAttribute:
    match = _ATTRIBUTE.fullmatch(line)
    if not match or match[2].lower().startswith("relational"):
        raise InputError(
            "This ARFF line is not a nominal, numeric, string or date attribute.",
            location,
            "Write @attribute NAME TYPE, and put @data before the rows.",
        )
    tokens = _split_tokens(match[2])
    labels = tuple(map(_strip_quotes, tokens[1:-1])) if tokens[:1] == ["{"] else ()
    return _ArffAttribute(_strip_quotes(match[1]), labels)


def _parse_row(
    line: str, attributes: Sequence[_ArffAttribute], location: SourceLocation
) -> list[str]:
    tokens = _split_tokens(line)
    if "{" in tokens[1:]:
        raise InputError("This ARFF row has a weight.", location, "Delete it, or repeat the row.")
    if tokens[:1] == ["{"]:
        values = dict(zip(tokens[1:-1:2], tokens[2:-1:2], strict=False))
        is_paired = len(tokens) == 2 * len(values) + 2
        tokens = [
            values.pop(str(index), attribute.labels[0] if attribute.labels else "0")
            for index, attribute in enumerate(attributes)
        ]
        if values or not is_paired:
            raise InputError("This sparse ARFF row is not of the form {INDEX VALUE, …}.", location)
    if len(tokens) != len(attributes):
        raise InputError(
            f"This ARFF row has {len(tokens)} values for {len(attributes)} attributes.",
            location,
            "Write ? for a missing value, and quote a value that has a space.",
        )
    cells = [_strip_quotes(token) for token in tokens]
    for cell, attribute in zip(cells, attributes, strict=True):
        if attribute.labels and cell != "?" and cell not in attribute.labels:
            raise InputError(
                f"'{cell}' is not a declared value of '{attribute.name}'.",
                location,
                "Correct it, or add it to the @attribute line.",
            )
    return cells


def _split_tokens(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if not token.startswith("%")]


def _strip_quotes(token: str) -> str:
    if not re.fullmatch(_QUOTED, token):
        return token
    return re.sub(r"\\(.)", lambda match: " " if match[1] in "nrt" else match[1], token[1:-1])
