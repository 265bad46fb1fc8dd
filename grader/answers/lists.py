"""Splitting of typed lists, shared by the array, sequence and set readers."""

import re
from collections.abc import Callable

from drillbook.common.errors import UnreadableAnswer
from drillbook.grader.answers.errors import (
    MAX_NESTING_DEPTH,
    MAX_TEXT_LENGTH,
    build_too_large_error,
    build_unreadable_error,
    quote_excerpt,
)
from drillbook.grader.answers.numeric_parser import Reading, read_answer

OPENING_BRACKETS, CLOSING_BRACKETS = "([{⟨", ")]}⟩"
_LABEL = re.compile(
    r"\s*(?:[^\W\d]|∇)(?:[^=:≈,;\[\n()]|\([^()]*\)){0,60}?(?::?=|≈|:|\b(?:is|are)\b:?)\s*"
)
_HEDGE = re.compile(r"\b(?:or|not|maybe|perhaps|either)\b|\?", re.IGNORECASE)
_SPACED_OPERATOR = re.compile(r" ?([*/^·÷]) ?| ([-+]) |(?<=√) |(?<=sqrt) | (?=sqrt|√|%)")
_COMMA = re.compile(",")
_COMMA_AND_SPACE = re.compile(r",\s")
_SEMICOLON = re.compile(";")
_SPACE = re.compile(r"\s+")
# A decimal comma, a thousands separator, and the space in `1 1/2` or `3 -2`.
_INNER_SEPARATORS = (
    re.compile(r"(?<![0-9.])[0-9]+,[0-9]+(?![0-9]|\.[0-9])"),
    re.compile(r"(?<=[0-9])[, ](?=[0-9]{3}(?![0-9]))"),
    re.compile(r"(?<=[0-9)}]) (?=[0-9]+/[0-9]|[-+])"),
)


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT_LENGTH:
        raise build_too_large_error(f"At over {MAX_TEXT_LENGTH} characters, this is too long")


def remove_label(text: str) -> str:
    """Remove leading labels such as `w =` or `The path is`, and closing punctuation."""
    while (label := _LABEL.match(text)) and not _HEDGE.search(label[0]):
        text = text[label.end() :]
    return text.strip().removesuffix(".").strip()


def compute_depths(text: str) -> list[int]:
    """Return the bracket depth of each character. Brackets count as inside themselves."""
    depths, depth = [], 0
    for character in text:
        depth += character in OPENING_BRACKETS
        depths.append(depth)
        depth -= character in CLOSING_BRACKETS
        if depth < 0:
            break
    if depth:
        raise build_unreadable_error("The brackets do not match.")
    return depths


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    """Return the stripped pieces between the matches of `separator` outside all brackets."""
    depths, pieces, start = compute_depths(text), [], 0
    for match in separator.finditer(text):
        if not depths[match.start()]:
            pieces.append(text[start : match.start()].strip())
            start = match.end()
    return [*pieces, text[start:].strip()]


def find_groups(text: str) -> list[tuple[int, int]]:
    """Return the span of each outermost pair of brackets."""
    depths = compute_depths(text)
    starts = [
        i for i, character in enumerate(text) if depths[i] == 1 and character in OPENING_BRACKETS
    ]
    ends = [
        i + 1
        for i, character in enumerate(text)
        if depths[i] == 1 and character in CLOSING_BRACKETS
    ]
    return list(zip(starts, ends, strict=True))


def find_array_groups(text: str) -> list[tuple[int, int]]:
    """Return the span of each outermost pair of brackets that holds several entries."""
    return [
        (start, end)
        for start, end in find_groups(text)
        if re.search(r"[,;\n]|[0-9)}] -?[0-9.]", text[start:end])
    ]


def remove_brackets(text: str) -> str:
    """Remove every pair of brackets that encloses all of `text`."""
    text = text.strip()
    for _ in range(MAX_NESTING_DEPTH):
        if text[:1] not in OPENING_BRACKETS or find_groups(text) != [(0, len(text))]:
            return text
        text = text[1:-1].strip()
    raise build_too_large_error("This is nested too deeply")


def list_splittings(text: str) -> list[list[str]]:
    """Return each plausible division of one row into entries, the conventional one first.

    The others take a comma between digits as a decimal comma.
    """
    text = text.strip()
    if len(entries := split_outside_brackets(text, _SEMICOLON)) > 1:
        return [entries]
    joined = _SPACED_OPERATOR.sub(lambda match: match[1] or match[2] or "", text)
    by_space = split_outside_brackets(joined, _SPACE)
    by_comma = split_outside_brackets(text.removesuffix(","), _COMMA)
    if len(by_comma) == 1:
        return [split_outside_brackets(joined.removesuffix(","), _SPACE)]
    splittings = [by_comma]
    if re.search("[0-9],[0-9]", text) and "." not in text:
        by_spaced_comma = split_outside_brackets(text, _COMMA_AND_SPACE)
        entries = by_spaced_comma if len(by_spaced_comma) > 1 else by_space
        if all(len(split_outside_brackets(entry, _COMMA)) <= 2 for entry in entries):
            splittings.append(entries)
    return splittings


def count_inner_separators(text: str) -> int:
    """Return an upper bound on the commas and spaces in `text` that may be inside an entry."""
    return sum(len(pattern.findall(text)) for pattern in _INNER_SEPARATORS)


def select_splitting[T](candidates: list[T], fits: Callable[[T], bool]) -> T:
    """Return the one candidate that `fits` the expected shape, or the only candidate."""
    fitting = [candidate for candidate in candidates if fits(candidate)] or candidates
    if any(candidate != fitting[0] for candidate in fitting):
        raise UnreadableAnswer(
            "ambiguous",
            "A comma here may separate entries or mark decimals. "
            "Use decimal points, and commas between entries.",
        )
    return fitting[0]


def read_entry(text: str) -> Reading:
    """Read one entry with the number reader. The error names the entry."""
    try:
        # The number reader drops units, but a letter in an entry is a parameter, as in (2t, t).
        if re.search(r"(?<![A-Za-z])(?![eE](?![A-Za-z]))[A-Za-z](?![A-Za-z])", text):
            raise build_unreadable_error("It contains a variable. Give a number.")
        return read_answer(text)
    except UnreadableAnswer as error:
        raise UnreadableAnswer(
            error.cause, f"Entry {quote_excerpt(text)}: {error.message}"
        ) from None
