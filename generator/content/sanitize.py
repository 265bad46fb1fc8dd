"""Removal of control characters, so that text is safe on one line of any format."""

import re

# Control codes, direction overrides and code points that XML forbids.
_CONTROL_PATTERN = re.compile(
    "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_LINE_BREAK_PATTERN = re.compile("\r\n|[\t-\r\x85\u2028\u2029]")


def sanitize_text(text: str) -> str:
    """Return `text` with line breaks and tabs as spaces, and control characters removed."""
    if text.isprintable():
        return text
    return _CONTROL_PATTERN.sub("", _LINE_BREAK_PATTERN.sub(" ", text))
