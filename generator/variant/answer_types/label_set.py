"""Any subset of the labels or lettered options."""

from drillbook.generator.formula.values import Value
from drillbook.generator.variant.answer_types.discrete import DiscreteType, list_choice_names
from drillbook.generator.variant.answer_types.protocol import AnswerKind, InputForm
from drillbook.generator.variant.credit import describe_selection_credit
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


class LabelSetType(DiscreteType[frozenset[str]]):
    kind: AnswerKind = "set"
    input_form: InputForm = "multiple_choice"

    def to_answer(self, part: Part, value: Value) -> frozenset[str]:
        return frozenset(list_choice_names(part, value))

    def to_step_value(self, part: Part, answer: frozenset[str], significant_figures: int) -> Value:
        return [value for name, value in part.choices.items() if name in answer]

    def describe_input(self, variant: Variant, part: Part) -> str:
        names = "all letters that apply" if part.options else f"any of {', '.join(part.choices)}"
        rule = "; right choices earn marks and wrong ones lose them"
        return f"{names}, or none" + rule * bool(variant.rules.gives_partial_credit)

    def describe_accepted(self, variant: Variant, part: Part) -> str:
        if not variant.rules.gives_partial_credit:
            return ""
        rules = (
            describe_selection_credit(part, right_set)
            for right_set in self.list_right_answers(variant, part)
        )
        return "; or ".join(dict.fromkeys(filter(None, rules)))

    def to_json_value(self, part: Part, answer: frozenset[str]) -> str:
        return ", ".join(name for name in part.choices if name in answer) or "none"
