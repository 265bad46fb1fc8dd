"""Tokenize a calculation, resolving the commas and spaces inside numbers."""

import re
from typing import NamedTuple

from drillbook.grader.answers.errors import (
    MAX_NESTING_DEPTH,
    AnswerSyntaxError,
    build_ambiguity_error,
    build_too_large_error,
    quote_excerpt,
)

BRACKETS = {"(": ")", "[": "]", "{": "}"}
_SPELLINGS = {
    "*": "* x ·",
    "/": "/ ÷",
    "^": "^ **",
    "sqrt": "sqrt √",
    "cbrt": "cbrt ∛",
    "pi": "pi π",
    "log2": "ld lb",
    "ln": "ln loge",
    "sigmoid": "sigmoid sigma σ",
    "C": "c ncr choose comb combin binom binomial",
    "P": "npr perm permut",
    "pow": "pow power",
    "factorial": "factorial fact",
    "ceil": "ceil ceiling",
}
TOKEN_KINDS = {name: kind for kind, names in _SPELLINGS.items() for name in names.split()} | {
    name: name
    for name in (
        "e",
        "exp",
        "log",
        "lg",
        "abs",
        "tanh",
        "floor",
        "max",
        "min",
        "relu",
        *"+-%‰!,_()[]{}",
    )
}
BINARY_FUNCTIONS = ("C", "P", "pow", "max", "min")

_EXPONENT = r"(?: ?ee? ?(?P<exponent>[-+]?[0-9]+)(?![0-9]|[.,][0-9]))?"
_GROUPED = (
    r"[1-9][0-9]{0,2}(?:"
    r"(?:,[0-9]{3}){2,}(?:\.[0-9]+)?|,[0-9]{3}\.[0-9]+"
    r"|(?:,[0-9]{2})+,[0-9]{3}(?:\.[0-9]+)?"  # As in India: 1,00,000
    r"|(?:\.[0-9]{3}){2,}(?:,[0-9]+)?|\.[0-9]{3},[0-9]+"
    r"|(?:['_][0-9]{3})+(?:[.,][0-9]+)?"
    r"|(?:(?<![0-9]{3})|(?= 000| [0-9]{3} ))(?: [0-9]{3})+(?:[.,][0-9]+)?"
    r")(?![0-9])"
    r"|0?[.,]000(?: [0-9]{3})+ [0-9](?![0-9.,/]| ?%)"
    r"|[0-9]*[.,][0-9]{3}(?: [0-9]{3})*(?: [0-9]{2,3}|(?<=000) [0-9])(?![0-9.,/]| ?%)"
)
_OTHER = r"|(?P<name>\*\*|[a-z]+|\S))"
_TOKEN = re.compile(
    rf" *(?:(?:(?P<grouped>{_GROUPED})|(?P<digits>[0-9]+(?:[.,][0-9]+)?|\.[0-9]+))"
    + _EXPONENT
    + _OTHER
)
_ARGUMENT_TOKEN = re.compile(rf" *(?:(?P<digits>[0-9]*\.?[0-9]+){_EXPONENT}{_OTHER}")
_THOUSANDS_OR_DECIMAL = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(?:math|np|numpy)\.log\(", "ln("),
        (r"\b(?:math|np|numpy)\.", ""),
        (r"log ?(2|10)(?=[({\[])|log([0-9]+)(?= +(?:of )?[0-9.({\[])", r"log_{\1\2}"),
        (r"log_ ?([0-9]+|e)(?![0-9]*[.,][0-9])", r"log_{\1}"),
        (r"(log_\{\w+\}) *of ", r"\1"),
        (r"log ?\((?!0,)([^(),]+|[^(),]*\([^(),]*\)), ?(?:base ?= ?)?(2|10|e)\)", r"log_{\2}(\1)"),
        (r"\|([^|]+)\|", r"abs(\1)"),
        (r"(?<=[0-9])\.(?=e[-+]?[0-9])", ""),
        (r"(\.[0-9]+)e[({]([-+]?[0-9]+)[)}]", r"\1e\2"),
        (r"(?:\{\})?[_^]\{?([0-9]+)\}? ?c_\{?([0-9]+)\}?", r" c(\1,\2)"),
        (r"(?<=[0-9])p(?=[0-9])", " npr "),
        (r"(?<=[0-9])x(?=[a-z])", "*"),
        (r"(?<![0-9.,])0·(?=[0-9]+(?![0-9]*[.,/]))", "0."),
        (r"([/^] ?-? ?[0-9]+)(?:th|rd|nd|st)s?\b", r"\1"),
        # A spaced slash between two unspaced fractions divides one by the other.
        (r"(?<![\w.,^/])([0-9.]+/[0-9.]+)(?: / | ?÷ ?)([0-9.]+/[0-9.]+)(?![\w.,^!])", r"(\1)/(\2)"),
    )
]
_RECURRING = re.compile(
    r"(?<![0-9.,])([0-9]*)[.,](?:([0-9]*)‾([0-9]+)‾(?:([0-9]*)‾([0-9])‾)?|\(([0-9]+)\)"
    r"|([0-9]*?)(?:(?<=[.,])|(?=([0-9])\8))([0-9])\9*\.* ?\(?(?:recurring|repeating)\)?)"
)


class AnswerToken(NamedTuple):
    kind: str
    digits: str = ""
    """A number's digits. A comma remains only if it could be a thousands separator."""
    exponent: int | None = None
    has_leading_space: bool = False
    """Whether a space comes before a name or a sign."""


END_TOKEN = AnswerToken("end")


def tokenize_calculation(text: str) -> list[AnswerToken]:
    """Return the tokens of `text`, ending in `END_TOKEN`, or raise `UnreadableAnswer`."""
    text = _RECURRING.sub(_convert_recurring_decimal, text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = _resolve_commas(text.rstrip())
    tokens: list[AnswerToken] = []
    patterns, offset = [_TOKEN], 0
    while match := patterns[-1].match(text, offset):
        offset, name = match.end(), match["name"]
        if name is None:
            exponent = int(match["exponent"]) if match["exponent"] else None
            tokens.append(AnswerToken("number", _normalize_digits(match), exponent))
            continue
        if name not in TOKEN_KINDS:
            raise AnswerSyntaxError(
                message=f"Give a numeric answer: {quote_excerpt(name)} "
                "is not a number or an operation."
            )
        if name in BRACKETS:
            in_call = bool(tokens) and tokens[-1].kind in BINARY_FUNCTIONS
            patterns.append(_ARGUMENT_TOKEN if in_call else _TOKEN)
            if len(patterns) > MAX_NESTING_DEPTH + 1:
                raise build_too_large_error("This is nested too deeply")
        elif name in ")]}" and len(patterns) > 1:
            patterns.pop()
        tokens.append(AnswerToken(TOKEN_KINDS[name], has_leading_space=match[0] != name))
    return [*tokens, END_TOKEN]


def _resolve_commas(text: str) -> str:
    """Resolve the comma of 1,234 from the decimal separator of the other numbers in `text`."""
    if "," not in text:
        return text
    has_point = re.search(r"[0-9]\.[0-9]", text) is not None
    has_decimal_comma = re.search(r"(?<![0-9.,])0,[0-9]", text) is not None
    if has_point == has_decimal_comma or re.search(r"[a-z] ?\([^()]*,[^()]*\)", text):
        return text
    replacement = "" if has_point else "."
    return re.sub(
        r"(?<![0-9.,])([1-9][0-9]{0,2}),([0-9]{3})(?![0-9.,])", rf"\1{replacement}\2", text
    )


def _normalize_digits(match: re.Match[str]) -> str:
    if digits := match["digits"]:
        is_ambiguous = _THOUSANDS_OR_DECIMAL.fullmatch(digits) and not match["exponent"]
        return digits if is_ambiguous else digits.replace(",", ".")
    digits = re.sub("[ '_]", "", match["grouped"])
    separators = re.findall("[.,]", digits)
    if not separators or separators.count(separators[-1]) > 1:
        return re.sub("[.,]", "", digits)
    integer_part, _, decimals = digits.rpartition(separators[-1])
    return f"{re.sub('[.,]', '', integer_part)}.{decimals}"


def _convert_recurring_decimal(match: re.Match[str]) -> str:
    integer_part, prefix = match[1] or "0", match[2] or match[7] or ""
    repetend = match[6] or match[9] or match[3] + (match[4] or "") + (match[5] or "")
    if match.string[match.end() : match.end() + 1].isdigit():
        raise build_ambiguity_error("It is not clear which digits recur. Give a fraction.")
    numerator = int(integer_part + prefix + repetend) - int(integer_part + prefix)
    return f"{{{numerator}/{'9' * len(repetend)}{'0' * len(prefix)}}}"
