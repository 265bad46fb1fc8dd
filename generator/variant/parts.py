"""The parts of one variant, expanded from the spec's `parts`."""

from collections.abc import Iterable, Iterator, Mapping
from copy import replace
from string import ascii_lowercase
from typing import Any, cast

from msgspec import Struct

from drillbook.common.errors import FormulaError, SpecError
from drillbook.generator.content.blocks import InlineContent
from drillbook.generator.formula.compiler import LocalVariables
from drillbook.generator.formula.template import Loop
from drillbook.generator.formula.traced import apply_operation, wrap_step_result
from drillbook.generator.formula.values import (
    Value,
    format_label,
    list_items,
    strip_trace,
    to_bool,
    to_key,
)
from drillbook.generator.spec.marking_rules import MarkingRules, distribute_marks
from drillbook.generator.spec.model import PartSpec
from drillbook.generator.variant.answer_types.number_list import NumberListType
from drillbook.generator.variant.answer_types.protocol import (
    Answer,
    AnswerKind,
    AnswerType,
    InputForm,
)
from drillbook.generator.variant.answer_types.registry import (
    get_answer_type,
    infer_answer_kind,
    select_answer_type,
)
from drillbook.generator.variant.array_check import check_array_part
from drillbook.generator.variant.evaluator import Evaluator, StepReference
from drillbook.generator.variant.implicit_count import is_implicit_count

MAX_PART_COUNT = 200
MAX_OPTION_COUNT = 25


class Part(Struct, frozen=True, eq=False):
    """One lettered part of a variant.

    `choices` maps each label or letter that a student can type to its step value, and `options`
    holds what the letters display. A number set as multiple choice keeps its numeric kind, and its
    `choices` are the printed numbers. `alternatives` holds the other right values. `step_reference`
    is None for a part marked by hand.
    """

    letter: str
    spec: PartSpec
    bindings: LocalVariables
    step_reference: StepReference | None
    answer_type: AnswerType[Any]
    marks: float
    choices: Mapping[str, Any]
    options: tuple[Value, ...] = ()
    alternatives: tuple[Value, ...] = ()

    @property
    def kind(self) -> AnswerKind:
        return self.answer_type.kind

    @property
    def input_form(self) -> InputForm:
        return self.answer_type.input_form

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "count")

    @property
    def has_entries(self) -> bool:
        """Whether the student types several numbers: an array, a sequence or a set of them."""
        return self.input_form in ("grid", "list")

    @property
    def shape(self) -> tuple[int, int] | None:
        """The rows and columns of a typed vector or matrix; else None. A vector is one row."""
        if self.input_form != "grid" or not isinstance(self.answer_type, NumberListType):
            return None
        return self.answer_type.to_answer(self, self.answer_type.structure).shape

    @property
    def option_lines(self) -> tuple[InlineContent, ...]:
        """What each letter stands for; empty if the part is not answered by letter."""
        return self.answer_type.list_options(self)

    @property
    def reference(self) -> StepReference:
        """`step_reference`, for a part that is known not to be marked by hand."""
        assert self.step_reference
        return self.step_reference

    def to_answer(self, value: Value) -> Answer:
        """Return the step value `value` in the form in which answers are compared."""
        answer: Answer = self.answer_type.to_answer(self, strip_trace(value))
        return answer

    def build_error(self, problem: str, remedy: str) -> FormulaError:
        return FormulaError(f"The answer to ({self.letter}) {problem}.", self.spec.location, remedy)


def index_to_letters(index: int) -> str:
    """Return the letters for a zero-based `index`: a to z, then aa, ab and so on."""
    quotient, remainder = divmod(index, len(ascii_lowercase))
    return (index_to_letters(quotient - 1) if quotient else "") + ascii_lowercase[remainder]


def assign_letters[T](values: Iterable[T]) -> dict[str, T]:
    """Return `values` keyed by A, B, C and so on."""
    return {index_to_letters(index).upper(): value for index, value in enumerate(values)}


def build_parts(evaluator: Evaluator, rules: MarkingRules) -> tuple[Part, ...]:
    """Return the parts whose `when` holds, with loops expanded and the marks set by `rules`."""
    parts: list[Part] = []
    for spec in evaluator.spec.parts:
        for bindings in _iter_bindings(evaluator, spec.loops, {}):
            if spec.when is None or to_bool(spec.when(evaluator, bindings)):
                parts.append(_build_part(evaluator, spec, bindings, index_to_letters(len(parts))))
            if len(parts) > MAX_PART_COUNT:
                raise SpecError(
                    f"`parts` expands to over {MAX_PART_COUNT} parts.", spec.location, "Ask fewer."
                )
    if not parts:
        raise FormulaError(
            "No part is asked.", evaluator.spec.location, "Check each `when` and `for`."
        )
    if rules.marks is None:
        return tuple(parts)
    marks = distribute_marks([part.marks for part in parts], rules.marks)
    return tuple(replace(part, marks=share) for part, share in zip(parts, marks, strict=True))


def _iter_bindings(
    evaluator: Evaluator, loops: tuple[Loop, ...], bindings: LocalVariables
) -> Iterator[LocalVariables]:
    if not loops:
        yield bindings
        return
    for value in loops[0].evaluate_items(evaluator, bindings):
        yield from _iter_bindings(evaluator, loops[1:], {**bindings, loops[0].name: value})


def _build_part(
    evaluator: Evaluator, spec: PartSpec, bindings: LocalVariables, letter: str
) -> Part:
    if spec.step is None:
        return Part(letter, spec, bindings, None, get_answer_type("text"), spec.marks, {})
    try:
        reference = StepReference(
            spec.step, tuple([to_key(index(evaluator, bindings)) for index in spec.indexes])
        )
        value = strip_trace(evaluator.evaluate_reference(reference))
        choices, options = _evaluate_choices(evaluator, spec, bindings, value)
    except KeyError as error:
        raise FormulaError(f"`{spec.step}` has no entry {error}.", spec.location) from None
    except TypeError as error:
        raise FormulaError(f"In this part, {error}.", spec.location) from None
    kind = cast(AnswerKind, spec.kind) or infer_answer_kind(value, has_choices=bool(choices))
    if (
        kind == "number"
        and not spec.kind
        and is_implicit_count(evaluator, spec, bindings, reference)
    ):
        kind = "count"
    answer_type = select_answer_type(kind, value, has_choices=bool(choices))
    part = Part(letter, spec, bindings, reference, answer_type, spec.marks, choices, options)
    part.to_answer(value)
    check_array_part(evaluator, part)
    alternatives = _evaluate_alternatives(evaluator, part)
    return replace(part, alternatives=alternatives) if alternatives else part


def _evaluate_alternatives(evaluator: Evaluator, part: Part) -> tuple[Value, ...]:
    """Return the values of the part's `alternatives`, each checked against the part's kind."""
    values = []
    for formula in part.spec.alternatives:
        value = formula(evaluator, part.bindings)
        expects_list = part.input_form in ("multiple_choice", "ordering", "list")
        if expects_list and not isinstance(strip_trace(value), list):
            value = [value]
        try:
            part.to_answer(value)
        except FormulaError, TypeError:
            raise FormulaError(
                f"`{formula.text}` in `alternatives` is not a possible answer to ({part.letter}).",
                formula.location,
                f"Give one {part.kind} in each item"
                + (f", from: {', '.join(part.choices)}." if part.choices else "."),
            ) from None
        values.append(wrap_step_result(value) if evaluator.exact else value)
    if part.is_numeric and part.spec.up_to == "sign":
        numbers = (evaluator.evaluate_reference(part.reference), *values)
        values += [wrap_step_result(apply_operation(evaluator.exact, "neg", x)) for x in numbers]
    return tuple(values)


def _evaluate_choices(
    evaluator: Evaluator, spec: PartSpec, bindings: LocalVariables, value: Value
) -> tuple[dict[str, Any], tuple[Value, ...]]:
    """Return the part's `choices` and `options`. A boolean `value` implies yes and no."""
    if spec.options:
        options = spec.options(evaluator, bindings)
        options_by_key = dict(
            options if isinstance(options, Mapping) else enumerate(list_items(options))
        )
        if len(options_by_key) > MAX_OPTION_COUNT:
            raise FormulaError(
                f"`options` has {len(options_by_key)} items; the limit is {MAX_OPTION_COUNT}.",
                spec.location,
            )
        return assign_letters(options_by_key), tuple(options_by_key.values())
    if spec.choices:
        choices = list_items(spec.choices(evaluator, bindings))
        return {format_label(choice): to_key(choice) for choice in choices}, ()
    return ({"yes": True, "no": False} if isinstance(value, bool) else {}), ()
