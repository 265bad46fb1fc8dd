"""Texts that a student may have meant by a formula whose literal meaning is clear but wrong."""

import re

from drillbook.grader.answers import lists

_SLASH = re.compile("[/:]")
_OPERATOR = re.compile(r"(?<=[\w)\]}!|]) ?[-+*·]")
_DETACHED_ARGUMENT = re.compile(r"(ln|log|sqrt|exp) ?(\([^()]*\) ?/ ?(?:\w+|\([^()]*\)))")
_BARE_RADICAND = re.compile(r"(?:sqrt|√) ?([\w.]+ ?/ ?(?:[\w.]+|\([^()]*\)))")
_OPEN_RADICAND = re.compile(r"(?:sqrt|√) ?(?=\w)(.+)")
_CARET_ACCENT = re.compile(r"(?<=[^\W\d])\^(?= ?[-+])")
_BARE_EXPONENT = re.compile(r"\^(-?\w+[-+*]\w+|-?[0-9]+[^\W\d]\w*)")


def list_regroupings(text: str) -> list[str]:
    """Return `text` with brackets where they are often left out, as in `1/1+e^-z`.

    A caret that may be an accent, as in `y^-y`, is tried as one too.
    """
    results = [_DETACHED_ARGUMENT.sub(r"\1(\2)", text), _BARE_EXPONENT.sub(r"^(\1)", text)]
    results += [pattern.sub(r"sqrt(\1)", text) for pattern in (_BARE_RADICAND, _OPEN_RADICAND)]
    results.append(_CARET_ACCENT.sub("_hat", text))
    sides = lists.split_outside_brackets(text, _SLASH)
    if len(sides) == 2:
        numerator, denominator = sides
        if len(lists.split_outside_brackets(denominator, _OPERATOR)) > 1:
            results += [f"{numerator}/({denominator})", f"({numerator})/({denominator})"]
        elif " / " in text or ":" in text:
            results.append(f"({numerator})/({denominator})")
    return [result for result in results if result != text]
