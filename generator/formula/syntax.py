"""Parses formulas, which are Python expressions with `^` for a power and `1..9` for a range."""

import ast
import re

from drillbook.common.errors import SourceLocation, SpecError

MAX_FORMULA_LENGTH = 2000
# `lambda` is a common variable, but a keyword to Python's parser.
LAMBDA_IDENTIFIER = "ƛ"
_NUMBER = r"\d+(?:\.\d+)?"
SYNTACTIC_SUGAR = re.compile(
    rf"""(?P<text>(?P<f_prefix>\bf)?(?:'[^']*'|"[^"]*"))|(?P<power>\^)"""
    r"|(?P<lambda>\blambda\b(?![\w\s,]*:))"
    rf"|(?<![\w.)\]])(?P<low>-?{_NUMBER})\.\.(?P<high>-?{_NUMBER})(?:\s+by\s+(?P<by>{_NUMBER}))?"
)
SYNTAX_ERROR_REMEDIES = (
    (r"[²³−–×·÷√≤≥≠]", "Type it in plain signs: x^2, -, *, /, sqrt(x), <=, >=, !=."),
    (r"\d to \d", "Write a range as 0..3."),
    (r"\d ?%\s*($|[-+*/)])", "Write 10% as 0.1."),
    (r" = ", "Write == to compare. A step's formula needs no name in front."),
    (
        "",
        "Check its brackets and quotes, and write products with *. Inside YAML's { }, put "
        "a formula that has a comma or a bracket in double quotes.",
    ),
)


def parse_formula(text: str, location: SourceLocation) -> ast.expr:
    """Return the syntax tree of `text`, with `^` and ranges expanded, or raise SpecError."""
    if len(text) > MAX_FORMULA_LENGTH:
        raise SpecError(
            f"The formula `{text[:40]}…` has {len(text)} characters; the limit is "
            f"{MAX_FORMULA_LENGTH} characters.",
            location,
            "Split it into steps.",
        )
    try:
        return ast.parse(f"({SYNTACTIC_SUGAR.sub(_expand_sugar, text)}\n)", mode="eval").body
    except SyntaxError, ValueError, RecursionError, MemoryError:
        code = re.sub(r"'[^']*'", "", text)
        remedy = next(hint for pattern, hint in SYNTAX_ERROR_REMEDIES if re.search(pattern, code))
        raise SpecError(f"Cannot read the formula `{text}`.", location, remedy) from None


def _expand_sugar(match: re.Match[str]) -> str:
    if match["f_prefix"]:
        return re.sub(
            r"(?<!\{)\{[^{}]*\}",
            lambda field: SYNTACTIC_SUGAR.sub(_expand_sugar, field[0]),
            match[0],
        )
    if match["lambda"]:
        return LAMBDA_IDENTIFIER
    if not match["low"]:
        return match["text"] or "**"
    decimal_places = max(len(match[bound].partition(".")[2]) for bound in ("low", "high"))
    return f"between({match['low']}, {match['high']}, {match['by'] or 10**-decimal_places})"


def restore_name(identifier: str) -> str:
    """Return the name in the formula's text for an `identifier` in its syntax tree."""
    return "lambda" if identifier == LAMBDA_IDENTIFIER else identifier
