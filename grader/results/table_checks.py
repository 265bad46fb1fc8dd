"""The parts of a class table's row that are held because of how the table was typed."""

import re
from collections.abc import Callable, Sequence

from drillbook.generator.assignment.part_id import format_part_id
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.model import Mark
from drillbook.grader.results.row_shift import TableCell, find_row_shifts
from drillbook.grader.results.student_answers import (
    StudentAnswers,
)

_MARK = re.compile(r"(?P<mark>\d+(?:[.,]\d+)?)(?: ?(?:/|out of|of) ?\d+(?:[.,]\d+)?)?(?: marks?)?")


def check_table_row(
    student_answers: StudentAnswers,
    variants: Sequence[Variant],
    get_marks: Callable[[int], Sequence[Mark]],
) -> dict[str, str]:
    """Return the reason for holding each part, by part id; empty if the answers are no table's.

    `get_marks` gives the automatic marks of a question number.
    """
    column_ids, answers = student_answers.column_ids, student_answers.answers
    if not column_ids:
        return {}

    def list_explained_ids() -> set[str]:
        return {
            format_part_id(number, mark.letter)
            for number in range(1, len(variants) + 1)
            for mark in get_marks(number)
            if mark.verdict in ("trap", "follow_through")
        }

    cells = {
        part_id: TableCell(part_id, answers.get(part_id, ""), variant, part)
        for number, variant in enumerate(variants, start=1)
        for part in variant.parts
        for part_id in [format_part_id(number, part.letter)]
    }
    holds = {}
    for part_id, cell in cells.items():
        assert cell.part
        if cell.part.input_form == "prose":
            if _is_mark(cell.text, cell.part.marks):
                holds[part_id] = (
                    f"The table has '{cell.text}', which looks like a mark, but a table holds only "
                    "answers. To award it, enter it as this part's mark."
                )
        elif part_id not in column_ids:
            holds[part_id] = (
                f"The table has no column for {part_id}. Add it and grade the table again, "
                f"or use --drop {part_id}."
            )
    row = [cells.get(name) or TableCell(name, answers.get(name, "")) for name in column_ids]
    for shift in find_row_shifts(row, list_explained_ids):
        reason = (
            f"The table's row may have shifted: the cell for {shift.example_id} fits "
            f"{shift.target_id}. Check it against the script, and grade the table again."
        )
        holds = dict.fromkeys(shift.part_ids, reason) | holds
    return holds


def _is_mark(text: str, max_mark: float) -> bool:
    match = _MARK.fullmatch(text)
    return match is not None and float(match["mark"].replace(",", ".")) <= max_mark
