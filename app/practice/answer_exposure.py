"""Tests of whether a step, a template or displayed text exposes the answer to a part."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from drillbook.generator.content.blocks import (
    Block,
    Blocks,
    Equation,
    Inline,
    ListBlock,
    Math,
    Paragraph,
    StyledText,
    TableBlock,
)
from drillbook.generator.content.code import CodeBlock
from drillbook.generator.formula.compiler import LocalVariables
from drillbook.generator.formula.template import Template
from drillbook.generator.formula.traced import TracedNumber, to_traced_number
from drillbook.generator.formula.values import Value, strip_trace
from drillbook.generator.presentation.question import render_template
from drillbook.generator.variant.evaluator import Evaluator, StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

# Displayed decimals have four significant figures.
RELATIVE_TOLERANCE = 6e-4
# A number with fewer significant figures, such as 2 or 0.5, often equals an answer by coincidence.
MIN_DISTINCTIVE_FIGURES = 3
_NUMBER_PATTERN = re.compile(
    r"\\[dt]?frac\{(?P<tex_numerator>\d+)\}\{(?P<tex_denominator>\d+)\}"
    r"|(?<![\d.])(?P<numerator>\d+)/(?P<denominator>\d+)(?!\.?\d)"
    r"|(?P<mantissa>\d+(?:\.\d+)?)(?:(?:e| \\times 10\^\{)(?P<exponent>-?\d{1,3}))?"
    r"(?P<percent>\\?%)?"
)


@dataclass(frozen=True, slots=True)
class RenderedText:
    """The `blocks` of a template, and the step values that rendering it read."""

    blocks: Blocks
    reads: frozenset[StepReference] = frozenset()


def render_with_reads(
    template: Template | None, evaluator: Evaluator, bindings: LocalVariables
) -> RenderedText:
    """Return `template` rendered under `bindings`, with the step values that it reads."""
    with evaluator.record_reads() as reads:
        return RenderedText(render_template(template, evaluator, bindings), frozenset(reads))


def list_displayed_numbers(blocks: Blocks) -> list[float]:
    """Return the magnitude of each decimal, percentage and simple fraction in `blocks`."""
    numbers = []
    for match in _NUMBER_PATTERN.finditer(" ; ".join(_iter_texts(blocks))):
        if match["mantissa"]:
            number = float(f"{match['mantissa']}e{match['exponent'] or 0}")
            numbers.append(number / 100 if match["percent"] else number)
            continue
        numerator = float(match["tex_numerator"] or match["numerator"])
        denominator = float(match["tex_denominator"] or match["denominator"])
        numbers += [numerator, denominator, numerator / (denominator or 1)]
    return numbers


class AnswerExposure:
    """The ways in which the answer to `part`, which is not marked by hand, can be exposed."""

    def __init__(self, variant: Variant, part: Part) -> None:
        self._evaluator = evaluator = variant.exact_evaluator
        self._reference = part.reference
        answer = evaluator.evaluate_reference(part.reference)
        is_numeric = part.is_numeric or part.has_entries
        self._numbers = list(_iter_numbers(answer)) if is_numeric else []
        self._origin_ids = _collect_origin_ids(answer)
        self._aliases = {part.reference}
        self.dependencies = evaluator.list_dependencies(part.reference)
        for reference in reversed(self.dependencies):
            if reference in self._aliases:
                self._aliases.update(self._iter_copied_inputs(reference))
        # The steps whose value is the answer or has an entry of it, in the order of the working.
        self.carriers = list(filter(self._is_carrier, self.dependencies))

    def is_exposed_by(self, text: RenderedText, *, is_strict: bool = False) -> bool:
        """Return whether `text` reads the answer or a value derived from it, or displays it.

        With `is_strict`, a match that may be a coincidence counts too.
        """
        return self.is_displayed(list_displayed_numbers(text.blocks), is_strict=is_strict) or any(
            self._is_carrier(read) or self._reference in self._evaluator.list_dependencies(read)
            for read in text.reads
        )

    def is_displayed(self, displayed_numbers: list[float], *, is_strict: bool = False) -> bool:
        """Return whether `displayed_numbers` include the answer.

        It needs every entry, of which one is distinctive. With `is_strict`, either is enough.
        """
        magnitudes = [abs(number.value) for number in self._numbers]
        matches = [value for value in magnitudes if contains_number(displayed_numbers, value)]
        is_complete = bool(matches) and len(matches) == len(magnitudes)
        is_distinctive = any(map(_is_distinctive, matches))
        return is_complete or is_distinctive if is_strict else is_complete and is_distinctive

    def is_among(self, references: Iterable[StepReference]) -> bool:
        """Return whether the values of `references` include the whole answer, under any name."""
        origin_ids: set[int] = set()
        for reference in references:
            if reference in self._aliases:
                return True
            origin_ids |= _collect_origin_ids(self._evaluator.evaluate_reference(reference))
        return bool(self._origin_ids) and self._origin_ids <= origin_ids

    def _is_carrier(self, reference: StepReference) -> bool:
        return reference in self._aliases or not self._origin_ids.isdisjoint(
            _collect_origin_ids(self._evaluator.evaluate_reference(reference))
        )

    def _iter_copied_inputs(self, reference: StepReference) -> Iterator[StepReference]:
        """Yield the inputs whose value the step `reference` returns without any calculation."""
        value = self._evaluator.evaluate_reference(reference)
        if _collect_origin_ids(value) or isinstance(value, bool):
            return
        for source in self._evaluator.inputs.get(reference, ()):
            source_value = self._evaluator.evaluate_reference(source)
            if type(source_value) is type(value) and (
                strip_trace(source_value) == strip_trace(value)
            ):
                yield source


def contains_number(numbers: Iterable[float], expected: float) -> bool:
    """Return whether one of `numbers` equals `expected` to the displayed precision."""
    return any(abs(number - expected) <= RELATIVE_TOLERANCE * expected for number in numbers)


def _is_distinctive(value: float) -> bool:
    return float(f"{value:.{MIN_DISTINCTIVE_FIGURES - 1}g}") != float(f"{value:.12g}")


def _iter_numbers(value: Value) -> Iterator[TracedNumber]:
    if type(value) in (int, float, TracedNumber):
        yield to_traced_number(value)
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _iter_numbers(item)


def _collect_origin_ids(value: Value) -> set[int]:
    """Return the id of the calculation behind each number in `value`. Copies share that id."""
    origin_ids = set()
    for number in _iter_numbers(value):
        while number.op in ("step", "max", "min") and number.args[0].args:
            number = number.args[0]
        if number.args:
            origin_ids.add(id(number))
    return origin_ids


def _iter_texts(nodes: Iterable[Block | Inline]) -> Iterator[str]:
    for node in nodes:
        match node:
            case str(text) | Math(text) | CodeBlock(text):
                yield text
            case Paragraph(content) | StyledText(_, content):
                yield from _iter_texts(content)
            case Equation(pieces):
                yield from pieces
            case ListBlock(items):
                yield from _iter_texts(block for item in items for block in item)
            case TableBlock(header, rows):
                yield from _iter_texts(x for row in (header, *rows) for cell in row for x in cell)
