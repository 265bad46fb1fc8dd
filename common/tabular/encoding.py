"""Decode an instructor's text file, refusing one whose encoding is ambiguous."""

import codecs
import re

from drillbook.common.errors import InputError, SourceLocation

_CODE_PAGES = ("cp1252", "cp1250", "cp1251")
_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# Text decoded as cp1252 that another Windows code page would spell differently: a character
# outside those that it shares with cp1250, or a word with no ASCII letter, as Cyrillic gives.
# cp1250 has ń for ñ and ă for ã, but not before these vowels.
_AMBIGUOUS_TEXT = re.compile(
    r"[^\x00-\x7fáâäçéëíîóôöúüßÁÂÄÇÉËÍÎÓÔÖÚÜàåÅñã\xa0°µ€§×–—‘’“”„…«»£]|(?<=\w)£|£(?=[^\W\d])"
    r"|ñ(?![aeiouáéíóú])|ã(?![oe])|(?<![^\W\d])[À-ÿ]{2,}(?![^\W\d])|[À-ÿ]{4}"
)
_MAX_EXCERPT_LENGTH = 40


def decode_strictly(data: bytes, file_name: str, encoding: str = "") -> str:
    """Return `data` decoded with `encoding`; by default as Unicode or unambiguous cp1252.

    Raises `InputError`, at a line of `file_name`, rather than return wrong characters.
    """
    if encoding:
        return _decode_as(data, file_name, encoding)
    if data.startswith(_UTF_16_MARKS):
        return _decode_as(data, file_name, "utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    match = _AMBIGUOUS_TEXT.search(text)
    if not match or "\0" in text:
        return text
    index = match.start()  # cp1252 has one byte for each character.
    before = re.split(rb'[\r\n,;\t"]', data[max(0, index - _MAX_EXCERPT_LENGTH) : index])[-1]
    after = re.split(rb'[\r\n,;\t"]', data[index : index + _MAX_EXCERPT_LENGTH])[0]
    readings = ", ".join(
        f"'{(before + after).decode(name, errors='replace')}' in {name}" for name in _CODE_PAGES
    )
    raise InputError(
        f"The file is not UTF-8, and its encoding is ambiguous: this line has {readings}.",
        SourceLocation(file_name, len(data[: index + 1].splitlines())),
        "Name it with --encoding (`encoding` in a sheet or exam file), or save it as CSV UTF-8.",
    )


def _decode_as(data: bytes, file_name: str, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise InputError(
            f"'{encoding}' is not a text encoding.",
            SourceLocation(file_name),
            f"Give one such as utf-8, {', '.join(_CODE_PAGES)}.",
        ) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"This line is not valid {encoding}.",
            SourceLocation(file_name, line),
            "Give another --encoding, or save the file as CSV UTF-8.",
        ) from None
