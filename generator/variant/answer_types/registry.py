"""The answer type of each kind."""

from functools import cache
from typing import Any, assert_never

from drillbook.generator.formula.arrays import find_dimensions, is_collection, iter_entries
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.answer_types.array import MatrixType, VectorType
from drillbook.generator.variant.answer_types.count import CountType
from drillbook.generator.variant.answer_types.label import LabelType
from drillbook.generator.variant.answer_types.label_set import LabelSetType
from drillbook.generator.variant.answer_types.number import NumberType
from drillbook.generator.variant.answer_types.number_list import NumberListType
from drillbook.generator.variant.answer_types.number_set import NumberSetType
from drillbook.generator.variant.answer_types.order import OrderType
from drillbook.generator.variant.answer_types.protocol import AnswerKind, AnswerType
from drillbook.generator.variant.answer_types.sequence import LabelSequenceType, NumberSequenceType
from drillbook.generator.variant.answer_types.text import TextType
lazy from drillbook.generator.variant.answer_types.formula import FormulaType


@cache
def get_answer_type(kind: AnswerKind) -> AnswerType[Any]:
    """Return the type that handles answers of `kind`."""
    match kind:
        case "number":
            return NumberType()
        case "count":
            return CountType()
        case "label":
            return LabelType()
        case "set":
            return LabelSetType()
        case "order":
            return OrderType()
        case "formula":
            return FormulaType()
        case "text":
            return TextType()
        case "vector":
            return VectorType()
        case "matrix":
            return MatrixType()
        case "sequence":
            return LabelSequenceType()
        case "number_set":
            return NumberSetType()
        case _:
            assert_never(kind)


def select_answer_type(kind: AnswerKind, value: Value, *, has_choices: bool) -> AnswerType[Any]:
    """Return the type of a part of `kind` whose step has the untraced `value`.

    A set or a sequence holds numbers unless the part `has_choices`.
    """
    if not has_choices and kind in ("set", "sequence"):
        return NumberSetType(value) if kind == "set" else NumberSequenceType(value)
    answer_type = get_answer_type(kind)
    return type(answer_type)(value) if isinstance(answer_type, NumberListType) else answer_type


def infer_answer_kind(value: Value, *, has_choices: bool) -> AnswerKind:
    """Return the kind of a part that declares none, from its step's untraced `value`."""
    if has_choices:
        return "set" if isinstance(value, list) else "label"
    # A list of formulas is refused by the formula type, which says what to do.
    if isinstance(value, SymbolicValue) or (
        isinstance(value, list) and any(isinstance(x, SymbolicValue) for x in iter_entries(value))
    ):
        return "formula"
    if is_collection(value):
        return "matrix" if len(find_dimensions(value) or ()) == 2 else "vector"
    return "count" if isinstance(value, int) else "number"
