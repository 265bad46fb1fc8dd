"""Labels or lettered options in order, each at most once."""

from drillbook.generator.formula.values import Value
from drillbook.generator.variant.answer_types.discrete import DiscreteType, list_choice_names
from drillbook.generator.variant.answer_types.protocol import AnswerKind, InputForm
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


class OrderType(DiscreteType[tuple[str, ...]]):
    kind: AnswerKind = "order"
    input_form: InputForm = "ordering"

    def to_answer(self, part: Part, value: Value) -> tuple[str, ...]:
        return list_choice_names(part, value)

    def to_step_value(self, part: Part, answer: tuple[str, ...], significant_figures: int) -> Value:
        return [part.choices[name] for name in answer]

    def describe_input(self, variant: Variant, part: Part) -> str:
        names = "letters" if part.options else ", ".join(part.choices)
        return f"{names} in order, with commas between"

    def to_json_value(self, part: Part, answer: tuple[str, ...]) -> str:
        return ", ".join(answer) or "none"
