"""Labels or numbers in order, with repeats allowed. The length is part of the answer."""

from drillbook.generator.variant.answer_types.number_list import NumberListType
from drillbook.generator.variant.answer_types.order import OrderType
from drillbook.generator.variant.answer_types.protocol import AnswerKind, InputForm
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


class LabelSequenceType(OrderType):
    kind: AnswerKind = "sequence"
    allows_line_breaks = True

    def describe_input(self, variant: Variant, part: Part) -> str:
        names = "letters" if part.options else ", ".join(part.choices)
        return f"a sequence of {names}, with commas between; repeats are allowed"


class NumberSequenceType(NumberListType):
    kind: AnswerKind = "sequence"
    input_form: InputForm = "list"
    allows_line_breaks = True

    def describe_input(self, variant: Variant, part: Part) -> str:
        return "numbers in order, with commas between"
