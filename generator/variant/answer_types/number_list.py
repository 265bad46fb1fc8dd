"""What the answer types that consist of several numbers share."""

import math
from collections.abc import Callable, Sequence
from copy import replace
from dataclasses import dataclass, field
from typing import Any

from drillbook.common.errors import FormulaError
from drillbook.generator.content.blocks import InlineContent, Math
from drillbook.generator.formula.arrays import (
    describe_array,
    find_dimensions,
    iter_entries,
    map_entries,
)
from drillbook.generator.formula.number_format import (
    convert_decimal_to_tex,
    format_decimal,
    format_number_tex,
)
from drillbook.generator.formula.sympy_export import format_exact
from drillbook.generator.formula.traced import TracedNumber, to_traced_number
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.accepted_range import AcceptedRange
from drillbook.generator.variant.answer_types import proportionality
from drillbook.generator.variant.answer_types.count import CountType
from drillbook.generator.variant.answer_types.number import (
    EXACT_SIGNIFICANT_FIGURES,
    MAX_RELATIVE_DISTANCE,
    MAX_RELATIVE_ROUNDING_ERROR,
    NumberType,
    estimate_range,
    format_range,
)
from drillbook.generator.variant.answer_types.protocol import AnswerType, KeyEntry
lazy from drillbook.generator.variant.evaluator import Evaluator
lazy from drillbook.generator.variant.parts import Part
lazy from drillbook.generator.variant.variant import Variant

MAX_ENTRY_COUNT = 100


@dataclass(frozen=True, slots=True)
class ArrayAnswer:
    """Numbers in row-major order, where None is an entry left empty.

    `written_figures` has the significant figures of each typed entry, and is empty for a computed
    answer. Only a matrix has a `row_count` above 1.
    """

    entries: tuple[float | None, ...]
    row_count: int = 1
    written_figures: tuple[int | None, ...] = field(default=(), compare=False)

    @property
    def shape(self) -> tuple[int, int]:
        return self.row_count, len(self.entries) // self.row_count

    @property
    def numbers(self) -> list[float]:
        """The entries that are not empty."""
        return [entry for entry in self.entries if entry is not None]

    def tolist(self) -> list[float | None] | list[list[float | None]]:
        """Return the entries, by row for a matrix. The name is numpy's."""
        rows = [list(row) for row in self.split_rows(self.entries)]
        return rows if self.row_count > 1 else rows[0]

    def get_figures(self, index: int) -> int | None:
        return self.written_figures[index] if self.written_figures else None

    def split_rows[T](self, items: Sequence[T]) -> list[Sequence[T]]:
        """Return `items`, which has one item for each entry, as rows."""
        column_count = self.shape[1]
        return [items[i * column_count : (i + 1) * column_count] for i in range(self.row_count)]


@dataclass(frozen=True, slots=True)
class ArrayKey:
    """An answer, and the accepted range of each of its entries."""

    answer: ArrayAnswer
    ranges: tuple[AcceptedRange, ...]


class NumberListType(AnswerType[ArrayAnswer]):
    """Base of vectors, matrices, and sequences and sets of numbers. It compares entries in order.

    `structure` is the right value of the part's step, which a response is fitted into for
    follow-through.
    """

    def __init__(self, structure: Value = None) -> None:
        self.structure = structure

    def format_rows_tex(self, rows: Sequence[Sequence[str]]) -> str:
        """Return the LaTeX for an answer whose entries have the LaTeX in `rows`."""
        return r"\left(" + r",\ ".join(rows[0]) + r"\right)"

    def format_rows_text(self, rows: Sequence[Sequence[str]]) -> str:
        """Return the text for an answer whose entries have the texts in `rows`."""
        texts = [f"[{', '.join(row)}]" for row in rows]
        return texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"

    def has_matching_entries(
        self, first_count: int, second_count: int, is_match: Callable[[int, int], bool]
    ) -> bool:
        """Return whether two answers are equal, given `is_match` on an entry index of each."""
        return first_count == second_count and all(is_match(i, i) for i in range(first_count))

    def list_numbers(self, value: Value) -> list[TracedNumber]:
        """Return the numbers of the step value `value`, in the order of the answer's entries."""
        return list(map(to_traced_number, iter_entries(value)))

    def to_answer(self, part: Part, value: Value) -> ArrayAnswer:
        dimensions = (0,) if value == [] and part.input_form == "list" else find_dimensions(value)
        if dimensions is None or (
            part.kind != "matrix" and min(dimensions[-2:]) > 1 < len(dimensions)
        ):
            raise part.build_error(
                f"is {describe_array(value)}, not a {part.kind.replace('_', ' ')}",
                "Give a list of numbers, or for a matrix a list of equal rows. Labels need "
                "`choices`.",
            )
        if (entry_count := math.prod(dimensions)) > MAX_ENTRY_COUNT:
            problem = f"has {entry_count} entries; the limit is {MAX_ENTRY_COUNT}"
            raise part.build_error(problem, "Ask for fewer.")
        entries = tuple(number.value for number in self.list_numbers(value))
        return ArrayAnswer(entries, dimensions[0] if part.kind == "matrix" else 1)

    def to_step_value(self, part: Part, answer: ArrayAnswer, significant_figures: int) -> Value:
        def convert_entry(index: int, is_count: bool) -> Value:
            entry, written_figures = answer.entries[index], answer.get_figures(index) or 0
            figures = written_figures if written_figures > 1 else significant_figures
            entry_type = CountType() if is_count else NumberType()
            return None if entry is None else entry_type.to_step_value(part, entry, figures)

        indexes = iter(range(len(answer.entries)))
        right_answer = self.to_answer(part, self.structure)
        if answer.shape == right_answer.shape and len(answer.entries) == len(
            list(iter_entries(self.structure))
        ):
            value: Value = map_entries(
                lambda entry: convert_entry(next(indexes), type(entry) is int), self.structure
            )
            return value
        are_counts = all(type(entry) is int for entry in right_answer.entries)
        rows = answer.split_rows([convert_entry(index, are_counts) for index in indexes])
        return rows if part.kind == "matrix" else rows[0]

    def list_right_values(self, variant: Variant, part: Part) -> tuple[Value, ...]:
        return variant.exact_evaluator.evaluate_reference(part.reference), *part.alternatives

    def list_right_answers(self, variant: Variant, part: Part) -> tuple[ArrayAnswer, ...]:
        return tuple(key.answer for key in self.list_keys(variant, part))

    def list_keys(self, variant: Variant, part: Part) -> tuple[ArrayKey, ...]:
        """Return the key of the right answer, then of each of the part's `alternatives`."""
        if part.letter not in variant.array_keys:
            variant.array_keys[part.letter] = tuple(
                self.build_key(variant, part, value)
                for value in self.list_right_values(variant, part)
            )
        return variant.array_keys[part.letter]

    def build_key(self, variant: Variant, part: Part, value: Value) -> ArrayKey:
        """Return the key for `value`, an exactly evaluated step value."""
        ranges = (_build_entry_range(variant, part, number) for number in self.list_numbers(value))
        return ArrayKey(self.to_answer(part, value), tuple(ranges))

    def accepts_answer(
        self, part: Part, key: ArrayKey, answer: ArrayAnswer, *, allow_coarse: bool = False
    ) -> bool:
        """Return whether `answer` matches `key`. `allow_coarse` admits too few figures."""
        numbers = answer.numbers
        if len(numbers) < len(answer.entries) or answer.row_count != key.answer.row_count:
            return False
        if part.spec.up_to == "scale":
            return proportionality.is_proportional(answer, key.ranges, allow_coarse=allow_coarse)

        def accepts_signed(sign: int) -> bool:
            def is_match(key_index: int, index: int) -> bool:
                entry_range, figures = key.ranges[key_index], answer.get_figures(index)
                return entry_range.accepts(sign * numbers[index], figures) or (
                    allow_coarse and entry_range.is_coarse(sign * numbers[index], figures)
                )

            return self.has_matching_entries(len(key.ranges), len(numbers), is_match)

        return accepts_signed(1) or (part.spec.up_to == "sign" and accepts_signed(-1))

    def is_right(
        self, variant: Variant, part: Part, answer: ArrayAnswer, significant_figures: int | None
    ) -> bool:
        return any(self.accepts_answer(part, key, answer) for key in self.list_keys(variant, part))

    def matches_expected(
        self,
        variant: Variant,
        part: Part,
        answer: ArrayAnswer,
        significant_figures: int | None,
        expected: ArrayAnswer,
        get_exact_evaluator: Callable[[], Evaluator],
    ) -> bool:
        figures = variant.rules.significant_figures
        slack = 2 * max((r.tolerance for r in self.list_keys(variant, part)[0].ranges), default=0)
        wide_ranges = tuple(
            AcceptedRange(x, MAX_RELATIVE_DISTANCE * abs(x) + slack, figures, is_strict=True)
            for x in expected.numbers
        )
        # Error propagation is slow, so distant answers are excluded first.
        if not self.accepts_answer(part, ArrayKey(expected, wide_ranges), answer):
            return False
        try:
            value = get_exact_evaluator().evaluate_reference(part.reference)
            key = self.build_key(variant, part, value)
        except FormulaError, KeyError:
            return False
        if _is_ill_conditioned(key, MAX_RELATIVE_DISTANCE):
            key = build_printed_key(expected, figures)
        return self.accepts_answer(part, key, answer)

    def can_distinguish(
        self, variant: Variant, part: Part, first: ArrayAnswer | None, second: ArrayAnswer
    ) -> bool:
        keys = self.list_keys(variant, part)
        keys = keys if first is None else (_estimate_key(keys[0], first),)
        return not any(
            self._can_coincide(key, _estimate_key(key, equivalent))
            for key in keys
            for equivalent in proportionality.list_equivalents(second, key.answer, part.spec.up_to)
        )

    def _can_coincide(self, first: ArrayKey, second: ArrayKey) -> bool:
        return first.answer.row_count == second.answer.row_count and self.has_matching_entries(
            len(first.ranges),
            len(second.ranges),
            lambda i, j: not first.ranges[i].is_distinct_from(second.ranges[j]),
        )

    def find_rejection_reason(self, variant: Variant, part: Part) -> str | None:
        key = self.list_keys(variant, part)[0]
        if not any(key.answer.entries):
            return None if part.spec.allows_trivial else f"the answer to ({part.letter}) is zero"
        if _is_ill_conditioned(key, MAX_RELATIVE_ROUNDING_ERROR):
            limit = f"{MAX_RELATIVE_ROUNDING_ERROR:.0%}"
            return f"rounding moves the answer to ({part.letter}) by over {limit}"
        return None

    def list_options(self, part: Part) -> tuple[InlineContent, ...]:
        return ()

    def describe_accepted(self, variant: Variant, part: Part) -> str:
        if part.spec.up_to == "scale":
            return "any non-zero multiple"
        descriptions = [
            " / ".join(map("; ".join, key.answer.split_rows(list(map(format_range, key.ranges)))))
            if any(entry_range.tolerance for entry_range in key.ranges)
            else "exactly these numbers"
            for key in self.list_keys(variant, part)
        ]
        return "; or ".join(descriptions) + "; or all signs reversed" * (part.spec.up_to == "sign")

    def to_json_value(self, part: Part, answer: ArrayAnswer) -> str:
        return self.format_text(answer, EXACT_SIGNIFICANT_FIGURES)

    def format_text(self, answer: ArrayAnswer, significant_figures: int) -> str:
        """Return `answer` as text with at most `significant_figures` in each entry."""
        return self.format_rows_text(_format_entries(answer, significant_figures))

    def format_input(self, variant: Variant, part: Part, answer: ArrayAnswer) -> str:
        if variant.rules.tolerance or part.spec.tolerance:
            return self.to_json_value(part, answer)
        rows = _format_entries(answer, variant.rules.significant_figures, pad=True)
        return self.format_rows_text(rows)

    def format_answer(self, variant: Variant, part: Part, answer: ArrayAnswer) -> InlineContent:
        return (Math(self.format_tex(answer, variant.rules.significant_figures)),)

    def format_tex(self, answer: ArrayAnswer, significant_figures: int) -> str:
        """Return `answer` as LaTeX with at most `significant_figures` in each entry."""
        rows = _format_entries(answer, significant_figures)
        return self.format_rows_tex([list(map(convert_decimal_to_tex, row)) for row in rows])

    def format_right_answers(self, variant: Variant, part: Part) -> list[InlineContent]:
        suffix = {"sign": " or its negative", "scale": " or any non-zero multiple"}
        return [
            (Math(self.format_rows_tex(rows)), *filter(None, [suffix.get(part.spec.up_to)]))
            for rows in self.list_right_rows(variant, part, format_number_tex)
        ]

    def list_right_rows[T](
        self, variant: Variant, part: Part, convert: Callable[[TracedNumber], T]
    ) -> list[list[Sequence[T]]]:
        """Return the rows of each right answer, with `convert` applied to each exact entry."""
        return [
            self.to_answer(part, value).split_rows(list(map(convert, self.list_numbers(value))))
            for value in self.list_right_values(variant, part)
        ]

    def list_key_entries(self, variant: Variant, part: Part) -> list[KeyEntry]:
        exact_rows = self.list_right_rows(variant, part, format_exact)
        return [
            KeyEntry(self.format_rows_text(rows), self.to_json_value(part, answer))
            for rows, answer in zip(exact_rows, self.list_right_answers(variant, part), strict=True)
        ]


def build_printed_key(answer: ArrayAnswer, significant_figures: int) -> ArrayKey:
    """Return a key that accepts only roundings of the entries of `answer` themselves."""
    ranges = (AcceptedRange(x, 0.0, significant_figures, type(x) is int) for x in answer.numbers)
    return ArrayKey(answer, tuple(ranges))


def _build_entry_range(variant: Variant, part: Part, number: TracedNumber) -> AcceptedRange:
    if type(number.value) is int and not (variant.rules.tolerance or part.spec.tolerance):
        return AcceptedRange(number.value, 0.0, variant.rules.significant_figures, is_strict=True)
    entry_range = variant.build_accepted_range(part, number)
    # An entry that cancels to zero keeps the rounding error of its terms.
    return entry_range if number else replace(entry_range, is_strict=True)


def _estimate_key(reference: ArrayKey, answer: ArrayAnswer) -> ArrayKey:
    """Return a key for `answer` whose ranges are scaled from those of `reference`."""
    if not reference.ranges:
        return build_printed_key(answer, EXACT_SIGNIFICANT_FIGURES)
    ranges = (
        estimate_range(reference.ranges[index % len(reference.ranges)], number)
        for index, number in enumerate(answer.numbers)
    )
    return ArrayKey(answer, tuple(ranges))


def _is_ill_conditioned(key: ArrayKey, max_relative_error: float) -> bool:
    """Return whether rounding moves an entry by over `max_relative_error` of the largest one."""
    max_error = max_relative_error * max(map(abs, key.answer.numbers), default=0)
    return any(r.error_bound > max_error and not r.is_strict for r in key.ranges)


def _format_entries(
    answer: ArrayAnswer, significant_figures: int, *, pad: bool = False
) -> list[Sequence[str]]:
    def format_entry(entry: Any) -> str:
        return "_" if entry is None else format_decimal(entry, significant_figures, pad=pad)

    return answer.split_rows(list(map(format_entry, answer.entries)))
