"""Reject text that resembles arithmetic but probably has another meaning."""

import math
import re

from drillbook.common.errors import UnreadableAnswer
from drillbook.grader.answers.errors import build_ambiguity_error, build_hedge_error

_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
)
_DAY, _YEAR = r"(?:[0-2]?[0-9]|3[01])", r"(?:19|20)[0-9]{2}"
_DATE = re.compile(
    rf"(?:[a-z]+day,? )?(?:{_YEAR}([-/.]){_DAY}\1{_DAY}|{_DAY}([-/.]){_DAY}\2{_YEAR}"
    rf"|{_DAY}/{_DAY}/[0-9]{{2}}|[0-9]{{2}}-[0-9]{{2}}-[0-9]{{2}}"
    rf"|{_DAY}(?:st|nd|rd|th)?[-/. ]*{_MONTH}\.?(?:[-/, ]+[0-9]{{2,4}})?"
    rf"|{_MONTH}[-/. ]+[0-9]{{1,4}}(?:st|nd|rd|th)?(?:[-/, ]+[0-9]{{2,4}})?)"
    r"(?:[ t][0-9]{1,2}:[0-9:.]+ ?(?:[ap]m|z|[-+][0-9:]+)?)?"
    r"|[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?: ?[ap]m)?| ?[ap]m)"
)
_CELL_ERROR = re.compile(r"#(?:div/0|value|ref|name|num|n/a|null|spill|error|##+)[!?]?|err:[0-9]+")
_NUMBER = r"[0-9]*[.,]?[0-9]+"
_RANGE = re.compile(rf"({_NUMBER}) ?(%?) ?- ?({_NUMBER}) ?(%?)")
_TWO_NUMBERS = re.compile(rf"[(\[]?-?{_NUMBER}(?:/[0-9]+|%)?,? +-?{_NUMBER}(?:/[0-9]+|%)?[)\]]?")
_PAIR = re.compile(r"(?<![0-9.,])(0?\.[0-9]+) ?/ ?(0?\.[0-9]+)[ ,;(]+[a-z][^=≈0-9]*$")
_ALTERNATIVES = re.compile(r"\b(?:depend(?:s|ing)|respectively|resp)\b")
_RATIO = re.compile(
    rf"(?:^|[=(≈~]|\b(?:odds|ratio|is|of)) ?{_NUMBER} ?: ?[0-9.]| {_NUMBER}(?::| : )[0-9.]"
)
_AMBIGUOUS_PATTERNS = [
    (re.compile(pattern), message)
    for pattern, message in (
        (
            r"-?[0-9]+[ -][0-9]+/[0-9]+ ?%?",
            "A whole number before a fraction can be read in several ways. Write 3/2 or 1.5.",
        ),
        (
            rf"-?{_NUMBER} ?(?:[*x·] ?10(?: ?-|e[-+]?)|exp ?[-+]?)[0-9]+"
            r"|(?:.*[^a-z0-9 .]|.*x|^) ?e-[0-9].*",
            "The power of ten is not clear. Write 1.2e-2 or 1.2*10^-2.",
        ),
        (
            r"-?[1-9][0-9]*·[0-9]+",
            "The raised dot could be a decimal point or a times sign. Use '.' or '*'.",
        ),
        (
            r"-?[0-9]*[.,][0-9]+\([0-9]+\)",
            "The digits in brackets could recur or be a factor. Give a fraction, or use '*'.",
        ),
        (
            rf"\([^()]*\) {_NUMBER}%?",
            "The number in brackets could be a factor or a label. Use '*', or leave it out.",
        ),
        (
            r"[(\[]-?[1-9][0-9]*,[0-9]+[)\]]",
            "This could be a pair of numbers or one decimal. Leave out the brackets.",
        ),
        (
            rf"sqrt +{_NUMBER}/{_NUMBER}",
            "It is not clear whether the division is under the root. Add brackets.",
        ),
        (
            rf"{_NUMBER}%? ?\+- ?{_NUMBER}%?",
            "'+-' could be a margin of error or a subtraction. Give one number.",
        ),
    )
]


def reject_spreadsheet_value_or_ratio(text: str) -> None:
    """Raise `UnreadableAnswer` if `text` is a spreadsheet's date or error value, or a ratio."""
    if _DATE.fullmatch(text):
        raise UnreadableAnswer(
            "spreadsheet-date",
            "This is a date or a time. A spreadsheet probably made it out of a fraction. "
            "Give a decimal, or put an apostrophe before the fraction.",
        )
    if _CELL_ERROR.fullmatch(text):
        raise UnreadableAnswer(
            "spreadsheet-error", "This is a spreadsheet's error message. Type the number itself."
        )
    if ":" in text and _RATIO.search(text):
        raise build_ambiguity_error(
            "A ratio a:b could mean a/b or a/(a+b). Give a fraction or a decimal."
        )


def reject_answer_pair(text: str) -> None:
    """Raise if `text` gives an answer for each of several cases, as "0.36/0.64 for yes/no"."""
    pair = _PAIR.search(text)
    if (pair and math.isclose(float(pair[1]) + float(pair[2]), 1)) or _ALTERNATIVES.search(text):
        raise build_hedge_error("This looks like an answer for each of several cases.")


def reject_ambiguous_notation(text: str) -> None:
    """Raise if the final calculation `text` has a second interpretation, such as a range."""
    for pattern, message in _AMBIGUOUS_PATTERNS:
        if pattern.fullmatch(text):
            raise build_ambiguity_error(message)
    if range_match := _RANGE.fullmatch(text):
        low, high = (float(range_match[group].replace(",", ".")) for group in (1, 3))
        # 1 - 29.4% is a complement, where 70-80% is a range.
        if low < high and not (low == 1 and range_match[4] and not range_match[2]):
            raise build_hedge_error("This looks like a range. If it is a subtraction, work it out.")


def reject_two_numbers(text: str) -> None:
    """Raise if `text` is two numbers with no operator between them."""
    if _TWO_NUMBERS.fullmatch(text):
        raise build_hedge_error("This gives two numbers.")
