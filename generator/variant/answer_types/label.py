"""One choice among labels or lettered options."""

from drillbook.common.messages import format_count
from drillbook.generator.content.blocks import InlineContent
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.answer_types.discrete import DiscreteType, find_choice_name
from drillbook.generator.variant.answer_types.protocol import AnswerKind, InputForm
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant


class LabelType(DiscreteType[str]):
    kind: AnswerKind = "label"
    input_form: InputForm = "single_choice"

    def to_answer(self, part: Part, value: Value) -> str:
        return find_choice_name(part, value)

    def to_step_value(self, part: Part, answer: str, significant_figures: int) -> Value:
        value: Value = part.choices[answer]
        return value

    def list_right_answers(self, variant: Variant, part: Part) -> tuple[str, ...]:
        answers = super().list_right_answers(variant, part)
        tied_values = variant.exact_evaluator.ties.get(part.reference, ())
        tied_names = [name for name, choice in part.choices.items() if choice in tied_values]
        return (
            tuple(dict.fromkeys([*tied_names, *answers])) if answers[0] in tied_names else answers
        )

    def has_right_option(self, variant: Variant, part: Part) -> bool:
        # A formula or a list that no option shows has the empty letter.
        return any(self.list_right_answers(variant, part))

    def describe_input(self, variant: Variant, part: Part) -> str:
        if part.options:
            return describe_letter_input(variant, part)
        *other_names, last_name = part.choices
        return f"{', '.join(other_names)} or {last_name}" if other_names else last_name

    def to_json_value(self, part: Part, answer: str) -> str:
        return answer

    def format_answer(self, variant: Variant, part: Part, answer: str) -> InlineContent:
        options = dict(zip(part.choices, self.list_options(part), strict=False))
        return (f"{answer}: ", *options[answer]) if options else (answer,)


def describe_letter_input(variant: Variant, part: Part) -> str:
    """Return the instruction for a part answered by one letter, with any penalty."""
    penalty = variant.rules.penalty * part.marks
    return "one letter" + f"; a wrong one loses {format_count(penalty, 'mark')}" * bool(penalty)
