"""The rules that depend on how a question and its key are written."""

import re
from collections.abc import Iterator
from copy import replace

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.content.blocks import (
    Blocks,
    Equation,
    InlineContent,
    ListBlock,
    Math,
    Paragraph,
    StyledText,
)
from drillbook.generator.formula.number_format import format_decimal
from drillbook.generator.presentation.question import render_template
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.answers import Reading, read_answer
from drillbook.grader.answers.forms import is_closed_form, is_copy_of
from drillbook.grader.marking.response import PartResponse

_PERCENTAGE_PATTERN = re.compile(r"percentage|per ?cent\b|(?<!\d)(?<!\d )%", re.IGNORECASE)
_ROUNDED_KEY_PATTERN = re.compile(r"-?(?=[0.]*[1-9]\.?\d)\d*\.(\d+)")
_RELATION_PATTERN = re.compile(r"=|≈|\\approx")
_ARITHMETIC_PATTERN = re.compile(
    r"(?:\b(?:log|ln|sqrt|exp|sigmoid|tanh|factorial|choose|C(?=\()|[ex]\b)"
    r"|[-+*/×·÷^√!π()_ .\d₀-₉²³])+"
)
_OPERATOR_PATTERN = re.compile(r"[-+*/×·÷^√!(\\²³]|log|ln")


def describe_unevaluated_answer(variant: Variant, part: Part, response: PartResponse) -> str:
    """Return why the arithmetic that `response` leaves undone earns nothing; empty if it can."""
    if not response.entry_readings and (response.reading is None or response.reading.evaluated):
        return ""
    readings = filter(None, (response.reading, *response.entry_readings))
    notes = (_describe_unevaluated_number(variant, part, reading) for reading in readings)
    return next(filter(None, notes), "")


def _describe_unevaluated_number(variant: Variant, part: Part, reading: Reading) -> str:
    if reading.evaluated:
        return ""
    requires_evaluation = part.spec.requires_evaluation or variant.rules.requires_evaluation
    if requires_evaluation and not is_closed_form(reading):
        return "This question asks for the value worked out, not the calculation."
    evaluator = variant.exact_evaluator
    blocks = render_template(part.spec.ask, evaluator, part.bindings)
    for text in _iter_expressions(blocks + render_template(variant.spec.question, evaluator, {})):
        if _OPERATOR_PATTERN.search(text) and re.search(r"\d", text):
            try:
                if is_copy_of(reading, read_answer(text)):
                    return "This only repeats the question. Give the value worked out."
            except UnreadableAnswer:
                continue
    return ""


def rescale_percentage(variant: Variant, part: Part, response: PartResponse) -> PartResponse:
    """Return the wrong `response` in the key's unit, if `part` asks for a percentage."""
    number = _find_rescaled_number(variant, part, response)
    if number is None or not _is_percentage_asked(variant, part):
        return response
    # A key of 0.5 may mean 50% or 0.5%.
    is_ambiguous = response.is_percent and abs(number) <= 1
    return response if is_ambiguous else replace(response, answer=number)


def describe_key_doubt(variant: Variant, part: Part, response: PartResponse) -> str:
    """Return why a person must judge the wrong `response`, which may be right; else empty."""
    answer = response.answer
    if part.choices or not isinstance(answer, int | float):
        return ""
    number = _find_rescaled_number(variant, part, response)
    if (
        number is not None
        and response.is_percent
        and (abs(number) > 1 or _is_percentage_asked(variant, part))
    ):
        return "The question does not make clear whether its answer takes a % sign."
    key = _ROUNDED_KEY_PATTERN.fullmatch(variant.spec.steps[part.reference.step].formula.text)
    if key and not variant.get_accepted_range(part).is_strict:
        scaled_answer = answer * 100 if response.is_percent and abs(float(key[0])) > 1 else answer
        if abs(scaled_answer - float(key[0])) <= 0.5 * 10.0 ** -len(key[1]):
            return "This has more decimal places than the key, which may be rounded."
    return ""


def describe_percent_error(variant: Variant, part: Part, response: PartResponse) -> str:
    """Return a note if `response` is wrong only by a missing or extra % sign; else empty."""
    number = _find_rescaled_number(variant, part, response)
    if number is None or part.kind != "number" or not 0 < variant.get_number(part).value <= 1:
        return ""
    if response.is_percent:
        return "With the % sign this is 100 times too small. Give a decimal or a percentage."
    text = format_decimal(number * 100, 12)
    return f"{text} looks like a percentage without its % sign, so it is 100 times too large."


def _find_rescaled_number(variant: Variant, part: Part, response: PartResponse) -> float | None:
    """Return `response` with its % sign removed or added, if that makes it right; else None."""
    answer = response.answer
    if part.choices or not isinstance(answer, int | float) or not answer:
        return None
    right_value = variant.get_accepted_range(part).value
    if not response.is_percent and abs(right_value) > 1:
        return None
    number = float(f"{answer * 100 if response.is_percent else answer / 100:.12g}")
    if abs(number - right_value) > abs(right_value):
        return None
    return number if variant.is_right(part, number, response.significant_figures) else None


def _is_percentage_asked(variant: Variant, part: Part) -> bool:
    text = part.spec.ask.interpolate(variant.exact_evaluator, part.bindings).source
    return bool(_PERCENTAGE_PATTERN.search(text))


def _iter_expressions(blocks: Blocks) -> Iterator[str]:
    """Yield each side of each equation in `blocks`, and each run of arithmetic in their text."""
    for block in blocks:
        if isinstance(block, Paragraph):
            yield from _iter_inline_expressions(block.content)
        elif isinstance(block, Equation):
            yield from _RELATION_PATTERN.split(" ".join(block.pieces))
        elif isinstance(block, ListBlock):
            for item in block.items:
                yield from _iter_expressions(item)


def _iter_inline_expressions(content: InlineContent) -> Iterator[str]:
    text = ""
    for inline in content:
        if isinstance(inline, StyledText):
            yield from _iter_inline_expressions(inline.content)
        elif isinstance(inline, Math):
            yield from _RELATION_PATTERN.split(inline.tex)
            text += inline.tex  # An interpolated number is maths, even amid plain arithmetic.
        elif isinstance(inline, str):
            text += inline
    yield from (run.strip().rstrip(". ") for run in _ARITHMETIC_PATTERN.findall(text))
