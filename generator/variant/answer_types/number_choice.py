"""A number or count set as multiple choice. `Part.choices` holds the numbers as printed."""

from collections.abc import Callable

from drillbook.generator.content.blocks import InlineContent, Math
from drillbook.generator.formula.number_format import convert_decimal_to_tex
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.answer_types.label import describe_letter_input
from drillbook.generator.variant.answer_types.number import NumberType
from drillbook.generator.variant.answer_types.protocol import AnswerType, InputForm, KeyEntry
lazy from drillbook.generator.variant.evaluator import Evaluator
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


class NumberChoiceType(NumberType):
    """Answers are the options' numbers. `typed_type` is the part's type when it has no options."""

    input_form: InputForm = "single_choice"

    def __init__(self, typed_type: AnswerType[float]) -> None:
        self.kind = typed_type.kind
        self._typed_type = typed_type

    def to_step_value(self, part: Part, answer: float, significant_figures: int) -> Value:
        return self._typed_type.to_step_value(part, answer, significant_figures)

    def matches_expected(
        self,
        variant: Variant,
        part: Part,
        answer: float,
        significant_figures: int | None,
        expected: float,
        get_exact_evaluator: Callable[[], Evaluator],
    ) -> bool:
        letter = variant.find_option_letter(part, expected)
        return letter is not None and float(part.choices[letter]) == answer

    def has_right_option(self, variant: Variant, part: Part) -> bool:
        return bool(variant.list_right_letters(part))

    def find_rejection_reason(self, variant: Variant, part: Part) -> str | None:
        return self._typed_type.find_rejection_reason(variant, part)

    def list_options(self, part: Part) -> tuple[InlineContent, ...]:
        return tuple((Math(convert_decimal_to_tex(text)),) for text in part.choices.values())

    def describe_input(self, variant: Variant, part: Part) -> str:
        return describe_letter_input(variant, part)

    def describe_accepted(self, variant: Variant, part: Part) -> str:
        return ""

    def format_input(self, variant: Variant, part: Part, answer: float) -> str:
        return variant.find_option_letter(part, answer) or ""

    def format_answer(self, variant: Variant, part: Part, answer: float) -> InlineContent:
        letter = variant.find_option_letter(part, answer)
        return (f"{letter}: ", *super().format_answer(variant, part, answer)) if letter else ()

    def format_right_answers(self, variant: Variant, part: Part) -> list[InlineContent]:
        # After a correction, no printed option may be right.
        letters = (
            variant.find_option_letter(part, number.value) for number in variant.list_numbers(part)
        )
        lines = zip(letters, super().format_right_answers(variant, part), strict=True)
        return [(f"{letter}: ", *line) if letter else line for letter, line in lines]

    def list_key_entries(self, variant: Variant, part: Part) -> list[KeyEntry]:
        return [
            entry._replace(
                value=variant.find_option_letter(part, float(entry.value)) or entry.value
            )
            for entry in super().list_key_entries(variant, part)
        ]
