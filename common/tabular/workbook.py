"""Read the cells of an xlsx workbook as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

lazy from openpyxl import load_workbook

from drillbook.common.errors import InputError, SourceLocation

MAX_EXTRACTED_BYTES = 100_000_000
MAX_CELL_COUNT = 5_000_000
# Real files have compression ratios in the tens; zip bombs reach about 1,000.
MAX_COMPRESSION_RATIO = 100
MAX_EXCESS_BYTES = 5_000_000
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|\\.')


@contextmanager
def open_office_file(
    data: bytes, file_name: str, suffix: str, max_bytes: int
) -> Iterator[io.BytesIO]:
    """Yield a stream on the zipped Office file `data`, if it extracts to at most `max_bytes`.

    Any exception in the body becomes an `InputError` that names `file_name` and `suffix`.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
        limit = min(max_bytes, MAX_COMPRESSION_RATIO * len(data) + MAX_EXCESS_BYTES)
        if sum(size for entry, size in sizes.items() if "/media/" not in entry) > limit:
            raise InputError(
                f"The file unpacks to over {limit:,} bytes.", SourceLocation(file_name)
            )
        with warnings.catch_warnings(action="ignore"):
            yield io.BytesIO(data)
    except InputError:
        raise
    except Exception as error:  # Office readers raise a dozen unrelated types on damaged files.
        raise InputError(
            f"This is not a readable {suffix} file.",
            SourceLocation(file_name),
            f"Save it again as {suffix}.",
        ) from error


def read_workbook(data: bytes, file_name: str) -> dict[str, list[tuple[int, list[str]]]]:
    """Return the (row number, cells) pairs of each visible sheet in `data`, by title."""
    sheets: dict[str, list[tuple[int, list[str]]]] = {}
    formulas: dict[tuple[str, int], list[str]] = {}
    with open_office_file(data, file_name, ".xlsx", MAX_EXTRACTED_BYTES) as stream:
        for title, line, cells in _iter_rows(stream, file_name, cached_values=False):
            texts = [_format_cell(cell.value, cell.number_format) for cell in cells]
            sheets.setdefault(title, []).append((line, texts))
            if any(cell.data_type == "f" for cell in cells):
                formulas[title, line] = texts
        # Replace each formula by its cached result. With none, keep the formula, not a blank.
        for title, line, cells in (
            _iter_rows(stream, file_name, cached_values=True) if formulas else ()
        ):
            for index, cell in enumerate(cells if (title, line) in formulas else ()):
                if cell.value is not None or cell.data_type == "str":
                    formulas[title, line][index] = _format_cell(cell.value, cell.number_format)
    for rows in sheets.values():
        for _, texts in rows:
            while texts and not texts[-1]:  # An empty cell exists if it is formatted.
                texts.pop()
    return sheets


def _iter_rows(
    stream: io.BytesIO, file_name: str, *, cached_values: bool
) -> Iterator[tuple[str, int, Any]]:
    cell_count = 0
    for sheet in load_workbook(stream, read_only=True, data_only=cached_values).worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some exporters declare dimensions that are too small.
        for line, cells in enumerate(sheet.iter_rows(), start=1):
            cell_count += len(cells) or 1
            if cell_count > MAX_CELL_COUNT:
                raise InputError(
                    f"The workbook has over {MAX_CELL_COUNT:,} cells.", SourceLocation(file_name)
                )
            if cells:
                yield sheet.title, line, cells


def _format_cell(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _format_number(value, _LITERAL_IN_FORMAT.sub("", number_format))
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case datetime():
            return value.isoformat(sep=" ", timespec="seconds")
        case date() | time():
            return value.isoformat()
        case _:
            return str(value)


def _format_number(value: float, number_format: str) -> str:
    digits = f"{value:.15g}"  # Spreadsheets keep 15 significant digits.
    if "%" in number_format:
        return f"{Decimal(digits).scaleb(2):f}%"
    if re.fullmatch("0+", number_format) and digits.isdigit():
        return digits.zfill(len(number_format))
    return digits
