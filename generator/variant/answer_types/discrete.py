"""What the answer types that are compared by equality share."""

from collections.abc import Callable
from typing import Any

from drillbook.generator.content.blocks import InlineContent
from drillbook.generator.formula import interpolation
from drillbook.generator.formula.traced import describe_value
from drillbook.generator.formula.values import Value, format_label, strip_trace
from drillbook.generator.variant.answer_types.protocol import AnswerType, KeyEntry
lazy from drillbook.generator.variant.evaluator import Evaluator
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


class DiscreteType[A](AnswerType[A]):
    """Base of the types whose answers are made of the names in `Part.choices`."""

    def list_right_answers(self, variant: Variant, part: Part) -> tuple[A, ...]:
        values = (variant.exact_evaluator.evaluate_reference(part.reference), *part.alternatives)
        return tuple(dict.fromkeys(self.to_answer(part, strip_trace(value)) for value in values))

    def is_right(
        self, variant: Variant, part: Part, answer: A, significant_figures: int | None
    ) -> bool:
        return answer in self.list_right_answers(variant, part)

    def matches_expected(
        self,
        variant: Variant,
        part: Part,
        answer: A,
        significant_figures: int | None,
        expected: A,
        get_exact_evaluator: Callable[[], Evaluator],
    ) -> bool:
        return answer == expected

    def can_distinguish(self, variant: Variant, part: Part, first: A | None, second: A) -> bool:
        return second not in (self.list_right_answers(variant, part) if first is None else (first,))

    def find_rejection_reason(self, variant: Variant, part: Part) -> str | None:
        return None

    def list_options(self, part: Part) -> tuple[InlineContent, ...]:
        return tuple(map(interpolation.convert_value_to_inline, part.options))

    def describe_accepted(self, variant: Variant, part: Part) -> str:
        return ""

    def format_input(self, variant: Variant, part: Part, answer: A) -> str:
        return str(self.to_json_value(part, answer))

    def format_answer(self, variant: Variant, part: Part, answer: A) -> InlineContent:
        return (self.format_input(variant, part, answer),)

    def format_right_answers(self, variant: Variant, part: Part) -> list[InlineContent]:
        answers = self.list_right_answers(variant, part)
        return [self.format_answer(variant, part, answer) for answer in answers]

    def list_key_entries(self, variant: Variant, part: Part) -> list[KeyEntry]:
        answers: Any = (
            variant.list_right_answers(part) if part.alternatives else [variant.answer(part)]
        )
        texts = (self.format_input(variant, part, answer) for answer in answers)
        return [KeyEntry(text, text) for text in texts]


def find_choice_name(part: Part, value: Value) -> str:
    """Return the name in `part.choices` that stands for `value`, or raise `FormulaError`."""
    for name, choice in part.choices.items():
        if format_label(choice) == format_label(value):
            return name
    choices = ", ".join(map(format_label, part.choices.values()))
    raise part.build_error(
        f"is '{format_label(value)}'", f"It must be among the choices: {choices}."
    )


def list_choice_names(part: Part, value: Value) -> tuple[str, ...]:
    """Return the name of each item of the list `value`, or raise `FormulaError`."""
    if not isinstance(value, list):
        raise part.build_error(f"is {describe_value(value)}, not a list", "Remove `kind`.")
    return tuple(find_choice_name(part, item) for item in value)
