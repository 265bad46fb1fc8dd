"""Parse part and problem labels such as `1a`, `Q1 (a)` and `Question 2`."""

import re
from dataclasses import dataclass

_WORD = r"(?:question|problem|exercise|part|task|ex|qn|q|p)[._]?\s?"
_PART = re.compile(
    rf"(?P<open>[(\[])?(?P<word>{_WORD})?(?P<number>\d{{1,3}})"
    r"(?P<gap>[.,)_-]?\s{0,2}(?:part\s?)?)(?P<inner>[(\[])?"
    r"(?P<letters>[a-d][a-z]|[a-z])(?![^\W_])(?P<close>[)\]]{0,2})",
    re.IGNORECASE,
)
_DELIMITER = re.compile(r"\.?\s*(?::=?|：|=>?|->|→)|\.(?=\s|$)|\t")
_PROBLEM = re.compile(
    rf"(?:{_WORD}(?P<named>\d{{1,3}})[.:)]?|(?P<bare>\d{{1,2}})[.:)])(?:\s+(?P<rest>.*))?",
    re.IGNORECASE,
)
_LETTER = re.compile(r"(?:part\s)?\(?([a-z])(?:\):?|:|\.(?=\s))\s*(.*)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class LabelMatch:
    """A `label` and the text after it. `is_delimited` is false if only a space separates them."""

    label: str
    remainder: str
    is_delimited: bool = True


def parse_part_name(text: str) -> str | None:
    """Return the part that all of `text` names, or None.

    >>> [parse_part_name(text) for text in ("1(a)", "Q1 a)", "Question 1 part A", "1")]
    ['1a', '1a', '1a', None]
    """
    match = _PART.fullmatch(" ".join(text.split()).rstrip(".:= "))
    return _format_part_name(match) if match else None


def match_part_label(text: str) -> LabelMatch | None:
    """Return the part label at the start of `text`, a line or a column title, or None."""
    match = _PART.match(text)
    if not match:
        return None
    part, remainder = _format_part_name(match), text[match.end() :]
    delimiter = _DELIMITER.match(remainder)
    # Answers and sentences can resemble labels: 1e-5, 3 x 10^2, 2x = 6, "1. A spam filter".
    is_algebra = match["letters"].lower() == "x" and not remainder.startswith(":")
    if delimiter and not is_algebra:
        return LabelMatch(part, remainder[delimiter.end() :].strip())
    if match["close"]:
        return LabelMatch(part, remainder.strip(), is_delimited=False)
    is_compact = match["gap"] in ("", ".") and len(match["letters"]) == 1 and not is_algebra
    is_spaced = remainder[:1].isspace() and not re.match(
        r"\s*[A-Za-z]{3}", remainder if match["gap"] else ""
    )
    if (
        (not remainder and not is_algebra)
        or (remainder[:1].isspace() and is_compact)
        or (match["word"] and is_spaced)
    ):
        return LabelMatch(part, remainder.strip(), is_delimited=False)
    return None


def match_problem_label(text: str) -> LabelMatch | None:
    """Return the problem number that starts `text` (`Question 2`, `2. Naive Bayes`), or None."""
    match = _PROBLEM.fullmatch(text)
    if not match:
        return None
    return LabelMatch(str(int(match["named"] or match["bare"])), match["rest"] or "")


def match_letter_label(text: str) -> LabelMatch | None:
    """Return the part letter that starts `text` (`(b) 0.4`), or None."""
    match = _LETTER.fullmatch(text)
    return LabelMatch(match[1].lower(), match[2]) if match else None


def parse_problem_number(text: str) -> str | None:
    """Return the problem number that all of `text` names, or None."""
    match = match_problem_label(f"{text}:" if text.isdecimal() else text)
    return match.label if match and not match.remainder else None


def _format_part_name(match: re.Match[str]) -> str:
    return f"{int(match['number'])}{match['letters'].lower()}"
