"""Convert the text cells of an instructor's table to numbers or labels."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.data_table import MISSING_MARKERS, MISSING_NUMBER_MARKERS, DataTable
from drillbook.common.tabular.quantities import Quantity, parse_quantity
from drillbook.generator.formula.values import parse_number_or_text
from drillbook.generator.formula.written_precision import list_padded_numerals

# A column with more distinct numbers than this holds measurements, not codes for categories.
MAX_CODE_COUNT = 4
_BOUND = re.compile(r"[<>≤≥]=? ?[\d.]+|\d+ ?(?:\+|(?:or )?more)|more|\d+ ?[-–] ?\d+", re.I)
_DECIMALS = re.compile(r"[.,](\d{1,12})\D*$")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)", re.IGNORECASE)
_PADDED_CODE = re.compile(r"0\d+|\+\d+|\d{19,}")
# A unit that is not also the suffix of a label, as in 2WD and 4WD.
_SCALE_UNIT = re.compile(r"[km]|.*\W.*", re.IGNORECASE)


class DataColumn(NamedTuple):
    """The `values` of a column, with None if missing, and the `unit` removed from its numbers.

    `numerals` are the numbers that the file writes with trailing zeros.
    """

    values: list[Any]
    unit: str = ""
    numerals: Sequence[str] = ()


def parse_column(table: DataTable, index: int, *, allow_mixed: bool = False) -> DataColumn:
    """Return the column of `table` at `index` as numbers, or as labels in their first spelling.

    Raises `InputError` at a cell that does not fit a numeric column, unless `allow_mixed`.
    """
    cells = table.get_column(index)
    texts = [cell for cell in cells if cell.lower() not in MISSING_NUMBER_MARKERS]
    quantities = {text: quantity for text in texts if (quantity := parse_quantity(text))}
    is_plain = all(text in quantities and not quantities[text].unit for text in texts)
    if _is_label_column(texts, quantities) or (allow_mixed and not is_plain):
        return DataColumn(_parse_labels(cells))
    units = Counter(quantities[text].unit for text in texts if text in quantities)
    unit = units.most_common(1)[0][0]
    comma_roles = {quantity.comma for quantity in quantities.values()} - {"", "ambiguous"}
    values: list[Any] = []
    for row, text in zip(table.rows, cells, strict=True):
        location, quantity = SourceLocation(table.file_name, row.line), quantities.get(text)
        if text.lower() in MISSING_NUMBER_MARKERS:
            values.append(None)
        elif not quantity or (quantity.unit.lower() != unit.lower() and text != "0"):
            raise InputError(
                f"The column '{table.header.cells[index]}' holds numbers"
                f"{f' in {unit}' * bool(unit)}, but this row has '{text}'.",
                location,
                "Write it like the others, or as ? if it is missing. For a column of labels, "
                "start each with a letter.",
            )
        elif quantity.comma == "ambiguous" and comma_roles != {"decimals"}:
            if comma_roles != {"thousands"}:
                remedy = f"Write {text.replace(',', '')} or {text.replace(',', '.')}."
                raise InputError(
                    f"The comma in {text} could mark thousands or decimals.", location, remedy
                )
            values.append((parse_quantity(text.replace(",", "")) or quantity).number)
        else:
            values.append(quantity.number)
    return DataColumn(values, unit, () if unit == "%" else _list_numerals(cells, values))


def _list_numerals(cells: Sequence[str], values: Sequence[Any]) -> list[str]:
    """Return the `values` whose `cells` have trailing zeros, written with a decimal point."""
    if all(type(value) is not float or value.is_integer() for value in values):
        return []  # pandas writes a column of whole numbers as 1.0, 2.0 if one is missing.
    numerals = [
        f"{value:.{len(match[1])}f}"
        for text, value in zip(cells, values, strict=True)
        if type(value) is float and (match := _DECIMALS.search(text))
    ]
    return list_padded_numerals(numerals)


def _is_label_column(texts: Sequence[str], quantities: dict[str, Quantity]) -> bool:
    """Return whether `texts` are labels. `quantities` holds those that parse as numbers."""
    counts = Counter(texts)
    words = [text for text in counts if text not in quantities or _BOUND.fullmatch(text)]
    if 2 * sum(counts[word] for word in words) > len(texts) or not texts:
        return True
    if all(map(_ORDINAL.fullmatch, counts.keys() - words)):
        return True
    numbers = [quantity for text, quantity in quantities.items() if text not in words]
    if len(numbers) > MAX_CODE_COUNT or any(isinstance(item.number, float) for item in numbers):
        return all(_PADDED_CODE.fullmatch(text) and text[0] != "+" for text in counts)
    has_repeats = len(counts) < len(texts)
    if words:  # As in 2, 4, more.
        return all(_BOUND.fullmatch(word) or (counts[word] > 1 and has_repeats) for word in words)
    if all(item.unit and not _SCALE_UNIT.fullmatch(item.unit) for item in numbers):
        return has_repeats
    return any(map(_PADDED_CODE.fullmatch, counts))


def _parse_labels(cells: Sequence[str]) -> list[Any]:
    spellings: dict[str, Any] = {}
    return [
        None
        if text in MISSING_MARKERS
        else spellings.setdefault(text.casefold().removesuffix("."), parse_number_or_text(text))
        for text in cells
    ]
