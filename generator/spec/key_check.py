"""Checks on the answers and options that an author writes literally.

They apply to files, not to the specs in a key, which must open as they were printed.
"""

import ast
import re
import unicodedata
from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

from drillbook.common.errors import SourceLocation, SpecError
from drillbook.generator.spec.model import Spec
from drillbook.generator.spec.yaml_reader import get_location

_NUMBER = r"[-−]?(?:\d+\.?\d*|\.\d+)"
_RANGE_PATTERN = re.compile(
    rf"(?:between |from )?({_NUMBER})%? ?(?:-|–|—|−|\.\.\.?|to|(?<=\d )and) ?({_NUMBER})%?",
    re.IGNORECASE,
)
_PLUS_MINUS_PATTERN = re.compile(r"±|\+/-|(?:^|\d ?)\+-")
_CONJUNCTION_PATTERN = re.compile(r",? (?:or|and) ", re.IGNORECASE)
_NUMERIC_FUNCTIONS = frozenset({"sqrt", "exp", "ln", "log", "log2", "log10"})
ALTERNATIVES_REMEDY = (
    "Give one value in `answer` and the others in `alternatives: [...]`, or a `tolerance` for a "
    "range. If all are required, write a list, with `kind: set`."
)
TOLERANCE_REMEDY = (
    "Give the middle value in `answer` with a `tolerance`, or list separate values in "
    "`alternatives`. For a calculation, put it in brackets: (3 - 5)."
)


def check_answer_texts(source: Mapping[str, Any], location: SourceLocation) -> None:
    """Raise SpecError if an answer in `source` is prose that a formula would misread."""
    parts = source.get("parts")
    for part in parts if isinstance(parts, list) else ():
        if not isinstance(part, dict):
            continue
        choices, alternatives = (
            value if isinstance(value := part.get(name), list) else []
            for name in ("choices", "alternatives")
        )
        for text in (part.get("answer"), *alternatives):
            if isinstance(text, str) and text not in choices:
                labels = [*choices, *(ascii_uppercase if "options" in part else "")]
                _check_answer_text(" ".join(text.split()), labels, get_location(text, location))


def _check_answer_text(text: str, labels: list[Any], location: SourceLocation) -> None:
    operands = _CONJUNCTION_PATTERN.split(text)
    bounds = _RANGE_PATTERN.fullmatch(text)
    if len(operands) > 1 and (
        all(operand in labels for operand in operands) or _is_numeric_expression(operands[0])
    ):
        problem, remedy = "lists several answers", ALTERNATIVES_REMEDY
    elif bounds and float(bounds[1].replace("−", "-")) < float(bounds[2].replace("−", "-")):
        problem, remedy = "reads as a range", TOLERANCE_REMEDY
    elif _PLUS_MINUS_PATTERN.search(text) and not re.search("['\"]", text):
        problem, remedy = "has a plus-or-minus sign", TOLERANCE_REMEDY
    elif re.fullmatch(r"-?\d+,\d+", text):
        problem = "has a comma with no single meaning"
        remedy = "Write a number as 0.5 or 1000, a list as [1, 2], and others in `alternatives`."
    else:
        return
    raise SpecError(f"The answer `{text}` {problem}.", location, remedy)


def _is_numeric_expression(text: str) -> bool:
    """Return whether `text` is evidently a number or a list of them, and so not a condition."""
    try:
        node = ast.parse(text.removesuffix("%"), mode="eval").body
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return False
    match node:
        case ast.Constant(value=value):
            return not isinstance(value, bool)
        case ast.Call(func=ast.Name(id=name)):
            return name in _NUMERIC_FUNCTIONS
        case ast.BinOp() | ast.UnaryOp(op=ast.USub() | ast.UAdd()) | ast.Tuple():
            return True
        case _:
            return False


def check_distinct_options(spec: Spec) -> None:
    """Raise SpecError if a part of `spec` lists the same option twice."""
    for part in spec.source["parts"]:
        letters: dict[str, str] = {}
        options = part.get("options")
        for letter, option in zip(
            ascii_uppercase, options if isinstance(options, list) else (), strict=False
        ):
            text = unicodedata.normalize("NFC", option)
            # White space is significant in code.
            text = text.strip() if "`" in text or "~~~" in text else " ".join(text.split())
            if (first_letter := letters.setdefault(text.removesuffix("."), letter)) != letter:
                raise SpecError(
                    f"Options {first_letter} and {letter} are both '{text}'.",
                    get_location(option, spec.location),
                    "Reword or remove one, and check the letter in `answer`.",
                )
