"""The text of the QR codes in the corners of an exam's pages."""

import re
from base64 import b32encode
from hashlib import sha256
from typing import NamedTuple

EXAM_ID_LENGTH = 8
COPY_ID_LENGTH = 12
_PREFIX = "DB1:"
_PATTERN = re.compile(
    rf"{_PREFIX}([A-Z2-7]{{{EXAM_ID_LENGTH}}})([A-Z2-7]{{{COPY_ID_LENGTH}}})([0-9]{{4}})([0-3])"
)


class PageCode(NamedTuple):
    """`page` counts from 1. `corner` is 0 to 3: top left, top right, bottom left, bottom right."""

    exam_id: str
    copy_id: str
    page: int
    corner: int


def format_page_code(code: PageCode) -> str:
    """Return `code` as 29 characters of the QR alphanumeric set."""
    return f"{_PREFIX}{code.exam_id}{code.copy_id}{code.page:04}{code.corner}"


def parse_page_code(text: str) -> PageCode | None:
    """Return the code that `text` spells, or None if it is any other text."""
    match = _PATTERN.fullmatch(text)
    return PageCode(match[1], match[2], int(match[3]), int(match[4])) if match else None


def compute_identifier(data: bytes, length: int) -> str:
    """Return the first `length` base32 characters of the hash of `data`."""
    return b32encode(sha256(data).digest()).decode()[:length]
