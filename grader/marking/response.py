"""Parsing of a student's text for one part, according to the part's input form."""

from typing import assert_never

from msgspec import Struct

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.formula.values import Value
from drillbook.generator.presentation.question import DONT_KNOW, get_dont_know_letter
from drillbook.generator.variant.accepted_range import discount_trailing_zeros
from drillbook.generator.variant.answer_types.protocol import Answer
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.answers import (
    Reading,
    is_blank,
    read_answer,
    read_label,
    read_set,
)
lazy from drillbook.grader.marking import formulas
lazy from drillbook.grader.marking.list_response import read_entries, read_ordered_labels


class PartResponse(Struct, frozen=True):
    """A parsed answer. `letter` is the option chosen for a number set as multiple choice."""

    answer: Answer
    display_text: str
    significant_figures: int | None = None
    reading: Reading | None = None
    letter: str | None = None
    entry_readings: tuple[Reading | None, ...] = ()

    @property
    def is_percent(self) -> bool:
        return self.reading is not None and self.reading.percent

    def is_right(self, variant: Variant, part: Part) -> bool:
        if self.letter:
            return self.letter in variant.list_right_letters(part)
        return variant.is_right(part, self.answer, self.significant_figures)

    def to_step_value(self, part: Part, default_figures: int) -> Value:
        """Return the answer as a value of the part's step, for follow-through."""
        written_figures = (
            self.significant_figures
            if self.significant_figures and self.significant_figures > 1
            else default_figures
        )
        return part.answer_type.to_step_value(part, self.answer, written_figures)


def read_response(variant: Variant, part: Part, raw_answer: str) -> PartResponse | None:
    """Return `raw_answer` parsed, or None if blank. Raises `UnreadableAnswer` if ambiguous."""
    if is_blank(raw_answer):
        return None
    match part.input_form:
        case "number":
            reading = read_answer(raw_answer, count=part.kind == "count")
            figures = discount_trailing_zeros(reading.number, reading.figures)
            return PartResponse(reading.number, reading.shown, figures, reading)
        case "single_choice":
            return _read_choice(variant, part, raw_answer)
        case "multiple_choice" | "ordering":
            answer = (
                read_set(raw_answer, list(part.choices))
                if part.input_form == "multiple_choice"
                else read_ordered_labels(variant, part, raw_answer)
            )
            return PartResponse(answer, part.answer_type.format_input(variant, part, answer))
        case "grid" | "list":
            if (entries := read_entries(variant, part, raw_answer)) is None:
                return None
            return PartResponse(
                entries.answer, entries.display_text, entry_readings=entries.readings
            )
        case "formula":
            formula = formulas.read_formula_answer(part, raw_answer, variant)
            return PartResponse(formula, str(formula))
        case "prose":
            return PartResponse(raw_answer, raw_answer)
        case _:
            assert_never(part.input_form)


def _read_choice(variant: Variant, part: Part, raw_answer: str) -> PartResponse | None:
    """Return the option that `raw_answer` names, or None if it is "I don't know"."""
    names = list(part.choices)
    dont_know_letter = get_dont_know_letter(variant, part)
    try:
        name = read_label(
            raw_answer, [*names, dont_know_letter, DONT_KNOW] if dont_know_letter else names
        )
    except UnreadableAnswer as error:
        name = _find_option_by_value(variant, part, raw_answer, error)
    if name not in names:
        return None
    if not part.is_numeric:
        return PartResponse(name, name)
    text = part.choices[name]
    return PartResponse(
        float(text), f"{name} ({text})", variant.rules.significant_figures, letter=name
    )


def _find_option_by_value(
    variant: Variant, part: Part, raw_answer: str, error: UnreadableAnswer
) -> str:
    """Return the letter of the option whose number is `raw_answer`, or raise `error`."""
    if part.is_numeric:
        try:
            number = read_answer(raw_answer).number
        except UnreadableAnswer:
            raise error from None
        if letter := variant.find_option_letter(part, number):
            return letter
    raise error
