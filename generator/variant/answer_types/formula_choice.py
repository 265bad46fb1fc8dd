"""A formula set as multiple choice. `Part.choices` holds each letter's formula."""

from collections.abc import Sequence
from copy import replace
from string import ascii_uppercase

from drillbook.generator.content.blocks import InlineContent
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.values import Value
from drillbook.generator.symbolic import Equivalence
from drillbook.generator.symbolic.serialization import decode_expression
from drillbook.generator.variant.answer_types.formula import (
    FormulaAnswer,
    FormulaType,
    compare_formula,
    get_formula_options,
)
from drillbook.generator.variant.answer_types.label import LabelType
from drillbook.generator.variant.answer_types.protocol import AnswerKind
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant

# What a formula that no option shows is compared as. After a correction, it may be the right one.
NO_LETTER = ""


class FormulaChoiceType(LabelType):
    """Answers are the options' letters."""

    kind: AnswerKind = "formula"

    def to_answer(self, part: Part, value: Value) -> str:
        return find_formula_letter(part, FormulaType().to_answer(part, value))

    def format_answer(self, variant: Variant, part: Part, answer: str) -> InlineContent:
        return super().format_answer(variant, part, answer) if answer else ()

    def format_right_answers(self, variant: Variant, part: Part) -> list[InlineContent]:
        lines = list(filter(None, super().format_right_answers(variant, part)))
        return lines or FormulaType().format_right_answers(variant, part)


def find_formula_letter(part: Part, answer: FormulaAnswer) -> str:
    """Return the letter of the option that is equivalent to `answer`, or `NO_LETTER`."""
    for letter, option in part.choices.items():
        candidate = FormulaAnswer((option.expression,))
        if compare_formula(part, answer, (candidate,), None) is Equivalence.EQUIVALENT:
            return letter
    return NO_LETTER


def attach_formula_options(part: Part, stored_options: Sequence[str]) -> Part:
    """Return `part` as a choice among `stored_options`, which `encode_expression` wrote."""
    variables = frozenset(get_formula_options(part).variables)
    options = tuple(SymbolicValue(decode_expression(text), variables) for text in stored_options)
    choices = dict(zip(ascii_uppercase, options, strict=False))
    return replace(part, answer_type=FormulaChoiceType(), choices=choices, options=options)
