"""The working of a step whose value is a vector or a matrix."""

import re
from collections.abc import Sequence
from copy import replace

from drillbook.generator.content.blocks import Blocks, Equation
from drillbook.generator.formula.array_format import format_array_tex, list_rows
from drillbook.generator.formula.arrays import find_dimensions, iter_entries
from drillbook.generator.formula.number_format import (
    format_number_tex,
    format_working_segments,
    format_working_tex,
    is_short_decimal,
)
from drillbook.generator.formula.traced import TracedNumber, to_traced_number, unwrap_step_result
from drillbook.generator.formula.values import Value
from drillbook.generator.spec.model import Step
from drillbook.generator.variant.evaluator import Evaluator

# A matrix cannot wrap, so one whose working has more characters in a row is shown entry by entry.
MAX_ROW_WIDTH = 56
MAX_WORKED_ENTRY_COUNT = 9
_MARKUP_PATTERN = re.compile(r"\\(?:left|right|frac)|[{}^_ ]|(?<=\\[a-z])[a-z]*")


def is_shown_as_array(evaluator: Evaluator, step: Step, value: Value) -> bool:
    """Return whether `value` of `step` is a matrix, array arithmetic, or an answer of numbers."""
    if (dimensions := find_dimensions(value)) is None:
        return False
    is_answer = any(
        part.step == step.name and not (part.choices or part.options)
        for part in evaluator.spec.parts
    )
    return is_answer or (
        isinstance(value, list)
        and (len(dimensions) == 2 or evaluator.is_array_arithmetic(step.formula.array_sources))
    )


def build_array_working(
    leading_pieces: Sequence[str], value: Value, shown_inputs: Sequence[Value]
) -> Blocks:
    """Return the equations for `value`. `leading_pieces` has its symbol and rule, if any.

    An entry that only repeats one of `shown_inputs` does not repeat its working.
    """
    shown_ids = set(map(id, iter_entries(list(shown_inputs))))
    rows = [
        [_hide_working(x) if id(x) in shown_ids else to_traced_number(x) for x in row]
        for row in list_rows(value)
    ]
    worked_entries = [
        ((i, j) if len(row) > 1 else (i,), entry)
        for i, row in enumerate(rows, 1)
        for j, entry in enumerate(row, 1)
        if _format_entry_working(entry) != format_number_tex(entry)
    ]
    if not worked_entries and not leading_pieces:
        return ()
    is_exact = all(
        is_short_decimal(entry) or r"\frac" in format_number_tex(entry)
        for row in rows
        for entry in row
    )
    pieces = [("= " if is_exact else r"\approx ") + format_array_tex(rows)]
    entry_equations = []
    if max(sum(map(_estimate_width, row)) for row in rows) > MAX_ROW_WIDTH:
        entry_equations = [
            Equation((_format_entry_name(position), *format_working_segments(entry)))
            for position, entry in worked_entries[:MAX_WORKED_ENTRY_COUNT]
        ]
    elif worked_entries:
        pieces.insert(0, "= " + format_array_tex(rows, _format_entry_working))
    first, *rest = *leading_pieces, *pieces
    equation = Equation((first.removeprefix("= ").removeprefix(r"\approx "), *rest))
    return equation, *entry_equations


def _hide_working(entry: Value) -> TracedNumber:
    number = to_traced_number(entry)
    return replace(number, args=(number,)) if number.op == "step" else number


def _format_entry_working(entry: TracedNumber) -> str:
    return format_working_tex(entry) if unwrap_step_result(entry).args else format_number_tex(entry)


def _estimate_width(entry: TracedNumber) -> int:
    """Return about how many characters wide the working of `entry` is, with its column gap."""
    return 2 + len(_MARKUP_PATTERN.sub("", _format_entry_working(entry)))


def _format_entry_name(position: tuple[int, ...]) -> str:
    label = f"row {position[0]}, column {position[1]}" if position[1:] else f"entry {position[0]}"
    return rf"\text{{{label}}}"
