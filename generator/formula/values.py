"""The values that formulas compute with, and their conversions and comparisons."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from drillbook.common.errors import SpecError
from drillbook.generator.formula.arithmetic import RELATIVE_EPSILON
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.traced import TracedNumber, describe_value
lazy from drillbook.generator.content.display_values import (
    EmbeddedContent,
    MarkdownValue,
    TableValue,
    TexValue,
)
lazy from drillbook.generator.content.figures.model import Diagram, Plot, Series, Tree

type Scalar = str | bool | int | float | TracedNumber | None
type DisplayValue = (
    MarkdownValue | EmbeddedContent | TexValue | TableValue | Series | Plot | Tree | Diagram
)
# The sequence is a list at run time. Sequence is covariant, so a list[int] is a Value too.
type Value = Scalar | SymbolicValue | Sequence[Value] | Mapping[Any, Value] | Table | DisplayValue

NUMBER_TYPES = frozenset({int, float, bool, TracedNumber})
SCALAR_TYPES = NUMBER_TYPES | {str, type(None)}
UNTRACED_TYPES = frozenset({str, int, float, bool, Table, type(None)})
# "010" and "+1" are labels: parsing them as numbers would change how they are printed.
INTEGER_PATTERN = re.compile(r"-?(0|[1-9]\d{0,17})", re.ASCII)
DECIMAL_PATTERN = re.compile(r"-?((0|[1-9]\d{0,17})(\.\d+)?|\.\d+)([eE][-+]?\d{1,2})?", re.ASCII)
RATIO_PATTERN = re.compile(r"(-?\d{1,6})/([1-9]\d{0,5})", re.ASCII)


def parse_number_or_text(text: str) -> int | float | str:
    """Return the number that `text` spells, or `text` itself if it is a label."""
    if INTEGER_PATTERN.fullmatch(text):
        return int(text)
    return float(text) if DECIMAL_PATTERN.fullmatch(text) else str(text)


def from_yaml(tree: Any) -> Any:
    """Return a YAML `tree` of strings as values. Only numbers are parsed: `yes` stays a label."""
    if isinstance(tree, dict):
        return {parse_number_or_text(key): from_yaml(item) for key, item in tree.items()}
    if isinstance(tree, list):
        return [from_yaml(item) for item in tree]
    if isinstance(tree, str):
        ratio = RATIO_PATTERN.fullmatch(tree)
        return int(ratio[1]) / int(ratio[2]) if ratio else parse_number_or_text(tree)
    return tree


def to_json(value: Value) -> Any:
    """Return the stored form of a drawn `value`, or raise SpecError if it has none.

    Mappings are stored as pairs, because JSON objects have only string keys.
    """
    if isinstance(value, Table):
        return {"table": [[name, cells] for name, cells in value.cells.items()]}
    if isinstance(value, Mapping):
        return {"pairs": [[key, to_json(item)] for key, item in value.items()]}
    if isinstance(value, list):
        return [to_json(item) for item in value]
    if not isinstance(value, str | int | float | None):
        raise SpecError(
            f"A drawn value cannot be stored in a key: it is {describe_value(value)}.",
            remedy="Draw only numbers, labels, lists, mappings and tables; show them in prose.",
        )
    return value


def from_json(stored: Any) -> Any:
    """Return the value that `to_json` converted to `stored`."""
    if isinstance(stored, list):
        return [from_json(item) for item in stored]
    if not isinstance(stored, dict):
        return stored
    if "table" in stored:
        return Table(dict(stored["table"]))
    return {key: from_json(item) for key, item in stored["pairs"]}


def strip_trace(value: Any) -> Any:
    """Return `value` with traced numbers as ints or floats, and repeated steps as dicts."""
    value_type = type(value)
    if value_type is TracedNumber:
        return value.value
    if value_type is list or value_type is tuple:
        return [item if type(item) in UNTRACED_TYPES else strip_trace(item) for item in value]
    if value_type in UNTRACED_TYPES or not (value_type is dict or isinstance(value, Mapping)):
        return value
    return {key: strip_trace(item) for key, item in value.items()}


def to_key(value: Value) -> Any:
    """Return `value` as a mapping key or an index, the same in float and in exact evaluation.

    Raise TypeError for a list or a mapping.
    """
    if type(value) is str or type(value) is int:
        return value
    if type(value) is TracedNumber:
        value = value.value
    if type(value) is float:
        return int(value) if value.is_integer() else float(f"{value:.12g}")
    if isinstance(value, (list, dict)):
        raise TypeError(f"{describe_value(value)} cannot be an index")
    return value


def format_label(value: Value) -> str:
    """Return a scalar `value` as the text that a student would type."""
    if type(value) is str:
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "?" if value is None else str(to_key(value))


def format_text_fragment(value: Value) -> str:
    """Return `value` as part of a longer string, or raise TypeError if it is not a scalar."""
    if not isinstance(value, str | int | float | TracedNumber | None):
        raise TypeError(
            f"only a number or a label can be part of a text, got {describe_value(value)}. "
            "Show this with {{ }}"
        )
    return format_label(value)


def to_bool(value: Value) -> bool:
    """Return the truth value of `value`. The labels "no" and "false" are false in any case."""
    if type(value) is str:
        return len(value) > len("false") or value.lower() not in ("", "no", "false")
    return bool(value)


def list_items(value: Value) -> list[Value]:
    """Return what `for` iterates over: a list's items, a mapping's keys or a table's rows."""
    if type(value) is list:
        return value
    if type(value) is Table:
        return list(value.padded)
    if isinstance(value, (dict, Mapping)):
        return list(value)
    raise TypeError(f"expected a list, a mapping or a table, got {describe_value(value)}")


def list_values(value: Value) -> list[Value]:
    """Return what `sum` aggregates: a list's items, a mapping's values or a table's rows."""
    if type(value) is list:
        return value
    match value:
        case {}:  # Any mapping, tested more quickly than by `isinstance`.
            return list(value.values())
    return list_items(value)


def compare_values(a: Any, b: Any) -> int:
    """Return -1, 0 or 1 for two numbers or two strings, and raise TypeError for other values.

    Numbers that differ only by floating-point error are equal.
    """
    type_a, type_b = type(a), type(b)
    if type_a is type_b is int:
        return 1 if a > b else -1 if a < b else 0
    if type_a in NUMBER_TYPES and type_b in NUMBER_TYPES:
        if type_a is type_b is TracedNumber and a.fraction is not None and b.fraction is not None:
            a, b = a.fraction, b.fraction
        else:
            a = a.value if type_a is TracedNumber else a
            b = b.value if type_b is TracedNumber else b
            is_inexact = type(a) is float or type(b) is float
            if is_inexact and math.isclose(a, b, rel_tol=RELATIVE_EPSILON):
                return 0
    elif not (isinstance(a, str) and isinstance(b, str)):
        raise TypeError(f"cannot compare {describe_value(a)} with {describe_value(b)}")
    return 1 if a > b else -1 if a < b else 0


def is_equal(a: Value, b: Value) -> bool:
    """Return whether `a == b`, ignoring floating-point error in numbers and lists of them."""
    if type(a) is str:
        return bool(a == b)
    if type(a) in NUMBER_TYPES and type(b) in NUMBER_TYPES:
        return compare_values(a, b) == 0
    if type(a) is list and type(b) is list:
        return len(a) == len(b) and all(map(is_equal, a, b, strict=True))
    return bool(a == b)
