"""A whole number, which must be exact."""

from drillbook.generator.formula.traced import to_traced_number
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.answer_types.number import NumberType
from drillbook.generator.variant.answer_types.protocol import AnswerKind
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


class CountType(NumberType):
    kind: AnswerKind = "count"

    def to_step_value(self, part: Part, answer: float, significant_figures: int) -> Value:
        if answer == int(answer):
            return to_traced_number(int(answer))
        return super().to_step_value(part, answer, significant_figures)

    def find_rejection_reason(self, variant: Variant, part: Part) -> str | None:
        return None
