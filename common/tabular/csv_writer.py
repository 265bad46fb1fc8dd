"""Write CSV files whose text a spreadsheet neither converts nor evaluates."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from drillbook.common.files import write_file

type CsvValue = str | int | float | None

# Twelve digits or more would be shown, and saved, as 1.23E+11.
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,10})(\.[0-9]+)?(e[-+][0-9]+)?")
_FORMULA_PREFIXES = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# Text that a spreadsheet may convert to a date, time, currency, percentage or Boolean.
_CONVERTIBLE = re.compile(
    rf"true|false|(?=.*\d)(?:\s[ap]$|[\d\s.,:/%$€£¥()+-]|{_MONTH}|(?<=\d)[et](?=[-+\d])|[ap]m)++",
    re.IGNORECASE,
)
_MAX_CONVERTIBLE_LENGTH = 400
_NEEDS_QUOTES = re.compile(r'[,;\t"\r\n]')


def escape_spreadsheet_text(text: str) -> str:
    """Return `text`, prefixed with an apostrophe if a spreadsheet would convert or evaluate it."""
    return f"'{text}" if _needs_escape(text) else text


def unescape_spreadsheet_text(text: str) -> str:
    """Invert `escape_spreadsheet_text`. Other apostrophes are kept, as in the name 't Hart."""
    return text[1:] if text.startswith("'") and _needs_escape(text[1:]) else text


def encode_csv(rows: Iterable[Iterable[CsvValue]], *, for_upload: bool = False) -> bytes:
    """Return `rows` as UTF-8 CSV, with a byte order mark for Excel unless it is all ASCII.

    With `for_upload`, only formulas are escaped, since the importing program must match ids and
    dates exactly.
    """
    text = "".join(
        ",".join(_format_cell(cell, for_upload) for cell in row) + "\r\n" for row in rows
    )
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


def write_csv(
    path: Path,
    rows: Iterable[Iterable[CsvValue]],
    *,
    for_upload: bool = False,
    durable: bool = False,
) -> None:
    """Write `rows`, including the header, to `path` atomically. `durable` syncs it to disk."""
    write_file(path, encode_csv(rows, for_upload=for_upload), durable=durable)


@lru_cache(maxsize=1024)
def _format_text_cell(text: str, for_upload: bool) -> str:
    """Return `text` escaped and quoted. Cached, since ids and labels recur down a column."""
    if not for_upload or (text != "-" and _is_formula(text)):
        text = escape_spreadsheet_text(text)
    # The csv module would not quote `a;=1+1`, and many spreadsheets split at semicolons too.
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _format_cell(cell: CsvValue, for_upload: bool) -> str:
    if isinstance(cell, str):
        return _format_text_cell(cell, for_upload)
    return "" if cell is None else str(cell)


def _is_formula(text: str) -> bool:
    return text.lstrip(" ").startswith(_FORMULA_PREFIXES)


def _needs_escape(text: str) -> bool:
    if _PLAIN_NUMBER.fullmatch(text):
        return False
    convertible = len(text) <= _MAX_CONVERTIBLE_LENGTH and _CONVERTIBLE.fullmatch(text.strip())
    return text.startswith("'") or _is_formula(text) or bool(convertible)
