"""A written answer, which is marked by hand and has no step."""

from drillbook.generator.content.blocks import InlineContent
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.answer_types.discrete import DiscreteType
from drillbook.generator.variant.answer_types.protocol import AnswerKind, InputForm, KeyEntry
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


class TextType(DiscreteType[str]):
    kind: AnswerKind = "text"
    input_form: InputForm = "prose"

    def to_answer(self, part: Part, value: Value) -> str:
        return str(value)

    def to_step_value(self, part: Part, answer: str, significant_figures: int) -> Value:
        return answer

    def list_right_answers(self, variant: Variant, part: Part) -> tuple[str, ...]:
        return ()

    def describe_input(self, variant: Variant, part: Part) -> str:
        return ""

    def to_json_value(self, part: Part, answer: str) -> str:
        return answer

    def format_right_answers(self, variant: Variant, part: Part) -> list[InlineContent]:
        return [("Marked by hand",)]

    def list_key_entries(self, variant: Variant, part: Part) -> list[KeyEntry]:
        return []
