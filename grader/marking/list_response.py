"""Parsing of a student's vector, matrix, sequence or set of numbers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.formula.number_format import DISPLAY_FIGURES, format_decimal
from drillbook.generator.variant.accepted_range import discount_trailing_zeros
from drillbook.generator.variant.answer_types.number_list import ArrayAnswer, NumberListType
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.answers import read_order
from drillbook.grader.answers.arrays import Entry, read_matrix
from drillbook.grader.answers.errors import build_ambiguity_error
from drillbook.grader.answers.lists import count_inner_separators
from drillbook.grader.answers.sequences import (
    read_label_sequence,
    read_number_sequence,
    read_number_set,
)

MAX_DISPLAY_FIGURES = 12
_OMISSION = re.compile(r"[?…]|\.\.|\\[lc]?dots|\betc\b")


@dataclass(frozen=True, slots=True)
class TypedEntries:
    """A parsed answer. `readings` has each entry as it was typed, in row-major order."""

    answer: ArrayAnswer
    display_text: str
    readings: tuple[Entry, ...]


def read_ordered_labels(variant: Variant, part: Part, raw_answer: str) -> tuple[str, ...]:
    """Return the names in `raw_answer`. They may repeat in a sequence, or if the key's do."""
    names = list(part.choices)
    if part.kind == "order" and all(
        isinstance(order, tuple) and len(set(order)) == len(order)
        for order in variant.list_right_answers(part)
    ):
        return read_order(raw_answer, names)
    right_answer = variant.answer(part)
    assert isinstance(right_answer, tuple)
    try:
        labels = read_label_sequence(raw_answer, names)
    except UnreadableAnswer:
        with suppress(UnreadableAnswer):  # This reader also takes "none" and numbered lists.
            labels = read_order(raw_answer, names)
            if len(labels) >= len(right_answer) or not _OMISSION.search(raw_answer):
                return labels
        raise
    _check_line_breaks(raw_answer, len(labels), len(right_answer))
    return labels


def _check_line_breaks(raw_answer: str, item_count: int, expected_count: int) -> None:
    """Raise `UnreadableAnswer` if some lines of `raw_answer` may be working, and not items."""
    if "\n" in raw_answer.strip() and item_count > expected_count:
        raise build_ambiguity_error("This has several lines. Give the answer alone, on one line.")


def _check_separators(raw_answer: str, item_count: int, right_answer: ArrayAnswer) -> None:
    """Raise `UnreadableAnswer` if the surplus items may be pieces of numbers, as in `0,5,1,5`."""
    surplus_count = item_count - len(right_answer.entries)
    has_long_entry = any(x and (x % 1 or abs(x) >= 1000) for x in right_answer.entries)
    if has_long_entry and 0 < surplus_count <= count_inner_separators(raw_answer):
        raise build_ambiguity_error(
            "A comma or a space here may be inside a number. "
            "Use decimal points, and a comma and a space between numbers."
        )


def read_entries(variant: Variant, part: Part, raw_answer: str) -> TypedEntries | None:
    """Return the numbers in `raw_answer`, or None if every entry is empty.

    Raises `UnreadableAnswer` if it is ambiguous, or has the shape of no right or trap answer.
    """
    right_answer, answer_type = variant.answer(part), part.answer_type
    assert isinstance(right_answer, ArrayAnswer) and isinstance(answer_type, NumberListType)
    rows: Sequence[Sequence[Entry]]
    if part.input_form == "grid":
        rows = _read_rows(variant, part, raw_answer, right_answer.shape)
    else:
        read_numbers = read_number_set if part.kind == "number_set" else read_number_sequence
        rows = [read_numbers(raw_answer, len(right_answer.entries))]
        _check_line_breaks(raw_answer, len(rows[0]), len(right_answer.entries))
        _check_separators(raw_answer, len(rows[0]), right_answer)
    readings = [reading for row in rows for reading in row]
    if readings and not any(readings):
        return None
    answer = ArrayAnswer(
        tuple(reading.number if reading else None for reading in readings),
        len(rows) if part.kind == "matrix" else 1,
        tuple(discount_trailing_zeros(x.number, x.figures) if x else None for x in readings),
    )
    return TypedEntries(
        answer,
        answer_type.format_rows_text(answer.split_rows(list(map(_format_reading, readings)))),
        tuple(readings),
    )


def _read_rows(
    variant: Variant, part: Part, raw_answer: str, shape: tuple[int, int]
) -> Sequence[Sequence[Entry]]:
    try:
        return read_matrix(raw_answer, shape, part.spec.up_to)
    except UnreadableAnswer as error:
        if error.cause in ("wrong-shape", "wrong-size"):
            for other in (
                *variant.list_right_answers(part),
                *variant.get_trap_answers(part).values(),
            ):
                if isinstance(other, ArrayAnswer) and other.shape != shape:
                    with suppress(UnreadableAnswer):
                        return read_matrix(raw_answer, other.shape, part.spec.up_to)
        raise


def _format_reading(reading: Entry) -> str:
    if reading is None:
        return "_"
    figures = min(max(reading.figures or 0, DISPLAY_FIGURES), MAX_DISPLAY_FIGURES)
    is_integer = reading.number == int(reading.number)
    return format_decimal(reading.number, MAX_DISPLAY_FIGURES if is_integer else figures)
