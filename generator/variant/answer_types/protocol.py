"""What a kind of answer must provide to be drawn, printed and marked."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from drillbook.generator.content.blocks import InlineContent
from drillbook.generator.formula.values import Value
lazy from drillbook.generator.variant.answer_types.formula import FormulaAnswer
lazy from drillbook.generator.variant.answer_types.number_list import ArrayAnswer
lazy from drillbook.generator.variant.evaluator import Evaluator
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant

type AnswerKind = Literal[
    "number",
    "count",
    "label",
    "set",
    "order",
    "formula",
    "text",
    "vector",
    "matrix",
    "sequence",
    "number_set",
]
# How an answer is entered. Readers, papers, the tutor and quizzes switch on this, not on the kind.
type InputForm = Literal[
    "number", "single_choice", "multiple_choice", "ordering", "formula", "prose", "grid", "list"
]
type Answer = float | str | frozenset[str] | tuple[str, ...] | ArrayAnswer | FormulaAnswer


class KeyEntry(NamedTuple):
    """One right answer as answer-key.csv lists it: exactly, and as a student would give it."""

    exact: str
    value: float | str


class AnswerType[A](Protocol):
    """The behaviour of one kind of answer, whose comparable form is `A`."""

    @property
    def kind(self) -> AnswerKind: ...

    @property
    def input_form(self) -> InputForm: ...

    @property
    def allows_line_breaks(self) -> bool:
        """Whether one answer may be written over several lines."""
        return False

    def has_right_option(self, variant: Variant, part: Part) -> bool:
        """Return False if a correction has left no printed option of `part` right."""
        return True

    def to_answer(self, part: Part, value: Value) -> A:
        """Return a step's untraced `value` in comparable form, or raise `FormulaError`."""

    def to_step_value(self, part: Part, answer: A, significant_figures: int) -> Value:
        """Return a student's `answer` as the value of the part's step, for follow-through."""

    def list_right_answers(self, variant: Variant, part: Part) -> tuple[A, ...]:
        """Return every right answer, ties and `alternatives` included."""

    def is_right(
        self, variant: Variant, part: Part, answer: A, significant_figures: int | None
    ) -> bool:
        """Return whether `answer`, written with `significant_figures`, earns full marks."""

    def matches_expected(
        self,
        variant: Variant,
        part: Part,
        answer: A,
        significant_figures: int | None,
        expected: A,
        get_exact_evaluator: Callable[[], Evaluator],
    ) -> bool:
        """Return whether `answer` is `expected`, the result of a trap or of follow-through.

        `expected` was evaluated in floats. `get_exact_evaluator` repeats that evaluation exactly,
        which is slow.
        """

    def can_distinguish(self, variant: Variant, part: Part, first: A | None, second: A) -> bool:
        """Return whether a marker can tell two answers apart. None stands for the right one."""

    def find_rejection_reason(self, variant: Variant, part: Part) -> str | None:
        """Return why this part makes the draw unfair, or None if it does not."""

    def list_options(self, part: Part) -> tuple[InlineContent, ...]:
        """Return what each letter stands for; empty if the part is not answered by letter."""

    def describe_input(self, variant: Variant, part: Part) -> str:
        """Return what the student is told to write, such as "one letter"; may be empty."""

    def describe_accepted(self, variant: Variant, part: Part) -> str:
        """Return the accepted range for a marker's guide; empty if the answer is exact."""

    def to_json_value(self, part: Part, answer: A) -> float | str:
        """Return `answer` as a JSON or CSV value."""

    def format_input(self, variant: Variant, part: Part, answer: A) -> str:
        """Return the text that a student would type for `answer`."""

    def format_answer(self, variant: Variant, part: Part, answer: A) -> InlineContent:
        """Return `answer` typeset for a marker; empty if no student could give it."""

    def format_right_answers(self, variant: Variant, part: Part) -> list[InlineContent]:
        """Return each right answer typeset for a worked solution."""

    def list_key_entries(self, variant: Variant, part: Part) -> list[KeyEntry]:
        """Return each right answer for the answer key."""
