"""A real number, accepted within the error that rounding can cause."""

from collections.abc import Callable
from copy import replace

from drillbook.common.errors import FormulaError
from drillbook.generator.content.blocks import InlineContent, Math
from drillbook.generator.formula.error_propagation import compute_half_ulp
from drillbook.generator.formula.number_format import (
    convert_decimal_to_tex,
    format_decimal,
    format_result_segments,
)
from drillbook.generator.formula.sympy_export import format_exact
from drillbook.generator.formula.traced import describe_value, to_traced_number
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.accepted_range import MIN_SIGNIFICANT_FIGURES, AcceptedRange
from drillbook.generator.variant.answer_types.protocol import (
    AnswerKind,
    AnswerType,
    InputForm,
    KeyEntry,
)
lazy from drillbook.generator.variant.evaluator import Evaluator
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant

# Beyond this fraction of the answer, marks would depend more on rounding than on method.
MAX_RELATIVE_ROUNDING_ERROR = 0.1
# A trap's rounding error is estimated as the right answer's, scaled by this safety factor.
TRAP_ERROR_FACTOR = 1.3
# No rounding of a value is further from it than this share, beyond the right answer's tolerance.
MAX_RELATIVE_DISTANCE = 0.25
EXACT_SIGNIFICANT_FIGURES = 12


class NumberType(AnswerType[float]):
    kind: AnswerKind = "number"
    input_form: InputForm = "number"

    def to_answer(self, part: Part, value: Value) -> float:
        if not isinstance(value, int | float):
            raise part.build_error(
                f"is {describe_value(value)}, not a number", "Give it `choices`."
            )
        return value

    def to_step_value(self, part: Part, answer: float, significant_figures: int) -> Value:
        # The student may have carried more digits than they wrote down.
        return replace(
            to_traced_number(float(answer)),
            input_error=compute_half_ulp(answer, significant_figures),
        )

    def list_right_answers(self, variant: Variant, part: Part) -> tuple[float, ...]:
        return tuple(number.value for number in variant.list_numbers(part))

    def is_right(
        self, variant: Variant, part: Part, answer: float, significant_figures: int | None
    ) -> bool:
        # Most right answers are plain roundings, which need no error propagation.
        if self.kind == "number" and not (variant.rules.tolerance or part.spec.tolerance):
            rounded_once = AcceptedRange(
                variant.get_number(part).value, 0.0, variant.rules.significant_figures
            )
            if rounded_once.accepts(answer, significant_figures):
                return True
        if not part.alternatives:
            return variant.get_accepted_range(part).accepts(answer, significant_figures)
        ranges = variant.list_accepted_ranges(part)
        return any(accepted_range.accepts(answer, significant_figures) for accepted_range in ranges)

    def matches_expected(
        self,
        variant: Variant,
        part: Part,
        answer: float,
        significant_figures: int | None,
        expected: float,
        get_exact_evaluator: Callable[[], Evaluator],
    ) -> bool:
        right_range = variant.get_accepted_range(part)
        if (
            abs(answer - expected)
            > MAX_RELATIVE_DISTANCE * abs(expected) + 2 * right_range.tolerance
        ):
            return False
        if AcceptedRange(
            expected, 0.0, right_range.significant_figures, right_range.is_strict
        ).accepts(answer, significant_figures):
            return True
        try:
            accepted_range = variant.get_accepted_range(part, get_exact_evaluator())
        except FormulaError, KeyError:
            return False
        max_error = MAX_RELATIVE_DISTANCE * abs(accepted_range.value)
        is_ill_conditioned = not accepted_range.is_strict and accepted_range.error_bound > max_error
        return not is_ill_conditioned and accepted_range.accepts(answer, significant_figures)

    def can_distinguish(
        self, variant: Variant, part: Part, first: float | None, second: float
    ) -> bool:
        right_range = variant.get_accepted_range(part)
        ranges = (
            variant.list_accepted_ranges(part)
            if first is None
            else (estimate_range(right_range, first),)
        )
        second_range = estimate_range(right_range, second)
        return all(accepted_range.is_distinct_from(second_range) for accepted_range in ranges)

    def find_rejection_reason(self, variant: Variant, part: Part) -> str | None:
        right_range = variant.get_accepted_range(part)
        if right_range.value in (0, 1):
            return None if part.spec.allows_trivial else f"the answer to ({part.letter}) is 0 or 1"
        if (
            not right_range.is_strict
            and right_range.error_bound > MAX_RELATIVE_ROUNDING_ERROR * abs(right_range.value)
        ):
            limit = f"{MAX_RELATIVE_ROUNDING_ERROR:.0%}"
            return f"rounding moves the answer to ({part.letter}) by over {limit}"
        return None

    def list_options(self, part: Part) -> tuple[InlineContent, ...]:
        return ()

    def describe_input(self, variant: Variant, part: Part) -> str:
        return (
            "one number, worked out"
            if part.spec.requires_evaluation or variant.rules.requires_evaluation
            else ""
        )

    def describe_accepted(self, variant: Variant, part: Part) -> str:
        return "; or ".join(map(format_range, variant.list_accepted_ranges(part)))

    def to_json_value(self, part: Part, answer: float) -> float:
        return float(answer)

    def format_input(self, variant: Variant, part: Part, answer: float) -> str:
        if variant.get_accepted_range(part).is_strict:
            return format_decimal(answer, EXACT_SIGNIFICANT_FIGURES)
        return format_decimal(answer, variant.rules.significant_figures, pad=True)

    def format_answer(self, variant: Variant, part: Part, answer: float) -> InlineContent:
        return (
            Math(convert_decimal_to_tex(format_decimal(answer, variant.rules.significant_figures))),
        )

    def format_right_answers(self, variant: Variant, part: Part) -> list[InlineContent]:
        numbers = variant.list_numbers(part)
        return [
            (Math(" ".join(format_result_segments(number)).removeprefix("= ")),)
            for number in numbers
        ]

    def list_key_entries(self, variant: Variant, part: Part) -> list[KeyEntry]:
        return [
            KeyEntry(format_exact(number), number.value) for number in variant.list_numbers(part)
        ]


def estimate_range(right_range: AcceptedRange, value: float) -> AcceptedRange:
    """Return an estimate of the range around a trap's `value`, scaled from the `right` answer's."""
    scale = (
        1
        if right_range.is_strict or not right_range.value
        else TRAP_ERROR_FACTOR * abs(value / right_range.value)
    )
    return AcceptedRange(
        value,
        right_range.error_bound * scale,
        right_range.significant_figures,
        right_range.is_strict,
    )


def format_range(accepted_range: AcceptedRange) -> str:
    """Return `accepted_range` in words, for a marker."""
    value, tolerance = accepted_range.value, accepted_range.tolerance
    if not tolerance:
        return f"exactly {format_decimal(value, EXACT_SIGNIFICANT_FIGURES)}"
    low, high = (
        format_decimal(value + side * tolerance, accepted_range.significant_figures + 1)
        for side in (-1, 1)
    )
    short_text = format_decimal(value, MIN_SIGNIFICANT_FIGURES)
    is_outside = not accepted_range.is_strict and abs(float(short_text) - value) > tolerance
    return f"{low} to {high}" + f", or {short_text}" * is_outside
