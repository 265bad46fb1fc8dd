"""A vector, matrix, sequence or set of numbers that is set as multiple choice."""

import json
from collections.abc import Sequence
from copy import replace
from string import ascii_uppercase

from drillbook.generator.content.blocks import InlineContent
from drillbook.generator.content.display_values import TexValue
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.answer_types.label import LabelType
from drillbook.generator.variant.answer_types.number_list import (
    ArrayAnswer,
    NumberListType,
    build_printed_key,
)
from drillbook.generator.variant.answer_types.protocol import Answer
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant

# Options show this many figures more than an answer needs, so none lies on a range's edge.
EXTRA_OPTION_FIGURES = 1


class ListChoiceType(LabelType):
    """Answers are the options' letters, and "" for a value that no option shows.

    `typed_part` is the part without options. `Part.choices` holds each option as a step value.
    """

    def __init__(self, typed_part: Part, significant_figures: int) -> None:
        self.typed_part = typed_part
        self.significant_figures = significant_figures

    def to_answer(self, part: Part, value: Value) -> str:
        answer = self.typed_part.to_answer(value)
        letters = (
            name for name, option in part.choices.items() if self._matches_option(option, answer)
        )
        return next(letters, "")

    def _matches_option(self, option: Value, answer: Answer) -> bool:
        part, answer_type = self.typed_part, self.typed_part.answer_type
        printed = answer_type.to_answer(part, option)
        if not isinstance(answer_type, NumberListType):
            return bool(printed == answer)
        assert isinstance(answer, ArrayAnswer)
        key = build_printed_key(answer, self.significant_figures)
        return answer_type.accepts_answer(part, key, printed)

    def to_step_value(self, part: Part, answer: str, significant_figures: int) -> Value:
        typed_part = self.typed_part
        typed_answer = typed_part.to_answer(part.choices[answer])
        return typed_part.answer_type.to_step_value(typed_part, typed_answer, significant_figures)

    def format_answer(self, variant: Variant, part: Part, answer: str) -> InlineContent:
        return super().format_answer(variant, part, answer) if answer else ()

    def format_right_answers(self, variant: Variant, part: Part) -> list[InlineContent]:
        # After a correction, no printed option may be right.
        lines = list(filter(None, super().format_right_answers(variant, part)))
        return lines or self.typed_part.answer_type.format_right_answers(variant, self.typed_part)


def is_list_part(part: Part) -> bool:
    """Return whether `part` is typed as several numbers, or as a sequence of labels."""
    return part.has_entries or part.kind == "sequence"


def attach_list_options(
    part: Part, stored_options: Sequence[str], significant_figures: int
) -> Part:
    """Return `part` as a choice among `stored_options`, each the JSON of a step value."""
    values, answer_type = list(map(json.loads, stored_options)), part.answer_type
    figures = significant_figures + EXTRA_OPTION_FIGURES
    options = tuple(
        TexValue(answer_type.format_tex(answer_type.to_answer(part, value), figures))
        if isinstance(answer_type, NumberListType)
        else [dict(zip(part.choices.values(), part.options, strict=False)).get(x, x) for x in value]
        for value in values
    )
    return replace(
        part,
        answer_type=ListChoiceType(part, significant_figures),
        choices=dict(zip(ascii_uppercase, values, strict=False)),
        options=options,
    )
