"""Read rows of text from a CSV, TSV, ARFF or xlsx file, detecting its separator."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from msgspec import Struct
lazy from bs4 import UnicodeDammit

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.csv_writer import unescape_spreadsheet_text
from drillbook.common.tabular.encoding import decode_strictly
lazy from drillbook.common.tabular.arff import is_arff, parse_arff
lazy from drillbook.common.tabular.workbook import read_workbook

MAX_FILE_BYTES = 50_000_000
# In order of precedence for equal scores: commas are common inside cells.
SEPARATORS = "\t;,|"
SAMPLE_LINE_COUNT = 60
_SEPARATOR_LINE = re.compile(r'\s*?"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)
_MAX_SAMPLE_LENGTH = 1_000_000
_QUOTED_CELL = re.compile(r'(?<![^\n\t;,|]) *+"(?:[^"]|"")*+"(?= *+(?:[\n\t;,|]|\Z))')
_ZIP_SIGNATURE = b"PK\x03\x04"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"


class TabularRow(Struct, frozen=True):
    """The `cells` of one row, and the `line` of the file on which it starts."""

    line: int
    cells: tuple[str, ...]

    def get_cell(self, column: int | None) -> str:
        """Return the text at index `column`, or "" if it is None or beyond the last cell."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled_count(self) -> int:
        return sum(map(bool, self.cells))


def read_bytes(path: Path) -> bytes:
    """Return the content of `path`. Raises `InputError` if unreadable or over `MAX_FILE_BYTES`."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"Cannot read this file: {error.strerror}.", SourceLocation(str(path))
        ) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The file is over {MAX_FILE_BYTES:,} bytes.", SourceLocation(str(path)))
    return data


def decode_text(data: bytes, file_name: str, encoding: str | None = None) -> str:
    """Return `data` as text with line feeds as line endings. `file_name` is used in errors.

    An `encoding` of None accepts any text. Otherwise it is the argument of `decode_strictly`.
    """
    text: str | None
    if encoding is not None or not data:
        text = decode_strictly(data, file_name, encoding or "")
    else:
        text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(
            "This is not a text file.", SourceLocation(file_name), "Save it as UTF-8 text."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_rows(path: Path) -> tuple[TabularRow, ...]:
    """Return the non-empty rows of `path`, stripped; for a workbook, of the first sheet used."""
    return parse_rows(read_bytes(path), str(path))


def parse_rows(data: bytes, file_name: str) -> tuple[TabularRow, ...]:
    """Return the rows of `data` as `read_rows` does. The content determines the format."""
    return next(iter(parse_sheets(data, file_name).values()), ())


def parse_sheets(
    data: bytes, file_name: str, encoding: str | None = None
) -> dict[str, tuple[TabularRow, ...]]:
    """Return the rows of each visible, non-empty sheet by title. A CSV file's title is empty.

    `encoding` is as for `decode_text`.
    """
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        raise InputError(
            "This is an old-style or password-protected workbook.",
            SourceLocation(file_name),
            "Save it as .xlsx or .csv, without a password.",
        )
    if data.startswith(_ZIP_SIGNATURE):
        sheets = {
            title: _clean_rows(rows) for title, rows in read_workbook(data, file_name).items()
        }
    else:
        text = decode_text(data, file_name, encoding)
        parse = parse_arff if is_arff(text) else _parse_delimited
        sheets = {"": _clean_rows(parse(text, file_name))}
    return {title: rows for title, rows in sheets.items() if rows}


def normalize_identifier(text: str) -> str:
    """Return `text` in NFKC, case-folded and stripped, for comparing identifiers."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def _clean_rows(rows: Iterable[tuple[int, Sequence[str]]]) -> tuple[TabularRow, ...]:
    cleaned = (
        TabularRow(line, tuple(unescape_spreadsheet_text(cell.strip()) for cell in cells))
        for line, cells in rows
    )
    # A table copied from a web page or a chat may include a Markdown code fence.
    return tuple(row for row in cleaned if row.filled_count > row.get_cell(0).startswith("```"))


def _parse_delimited(text: str, file_name: str) -> Iterator[tuple[int, list[str]]]:
    # One oversized cell must not fail the whole table; the caller can reject that cell.
    csv.field_size_limit(MAX_FILE_BYTES)
    if declaration := _SEPARATOR_LINE.match(text):
        separator = declaration[1]
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    else:
        # Separators and line breaks inside a quoted cell are no evidence.
        masked = _QUOTED_CELL.sub('""', text[:_MAX_SAMPLE_LENGTH])
        sample = list(islice(filter(str.strip, io.StringIO(masked)), SAMPLE_LINE_COUNT))
        separator = max(SEPARATORS, key=lambda candidate: _score_separator(sample, candidate))
    # Spaces after a closing quote are common in files typed by hand, and strict mode refuses them.
    text = re.sub(rf'(?<=") +(?={re.escape(separator)} *"|\n|\Z)', "", text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            "A quotation mark in this row does not close at the end of its cell.",
            SourceLocation(file_name, line),
            "Close it or delete it.",
        ) from None


def _score_separator(lines: Sequence[str], separator: str) -> tuple[int, int]:
    """Return a sort key: most `lines` with an equal cell count, then fewest stray quotes."""
    rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    stray_quote_count = sum(cell.count('"') for cells in rows for cell in cells)
    return max(widths.values(), default=0), -stray_quote_count
