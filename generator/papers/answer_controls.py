"""The input that an HTML sheet shows for each part. Templates use the field names."""

from typing import Literal, assert_never

from msgspec import Struct

from drillbook.generator.papers.answer_fields import NONE_OPTION
from drillbook.generator.papers.model import PaperItem
from drillbook.generator.presentation.model import Prompt

type ControlType = Literal["radio", "checkbox", "grid", "number", "line", "textarea"]


class AnswerControl(Struct, frozen=True):
    """One part's input. `label` is `part_id` as printed: a one-part question has no letter.

    `options` are the values of radio buttons or checkboxes. `cell_labels` has a row of accessible
    names for each row of a grid.
    """

    part_id: str
    label: str
    type: ControlType
    options: tuple[str, ...] = ()
    cell_labels: tuple[tuple[str, ...], ...] = ()


def build_answer_control(part: Prompt, item: PaperItem) -> AnswerControl:
    """Return the input of `part`, which belongs to `item`."""
    part_id = f"{item.number}{part.letter}"
    names = part_id, str(item.number) if item.has_one_part else part_id
    if part.shape:
        return AnswerControl(*names, "grid", cell_labels=_build_cell_labels(*part.shape))
    match part.input_form:
        case "single_choice":
            return AnswerControl(*names, "radio", part.choices)
        case "multiple_choice":
            options = tuple(dict.fromkeys((*part.choices, NONE_OPTION)))
            return AnswerControl(*names, "checkbox", options)
        case "number":
            return AnswerControl(*names, "number")
        case "ordering" | "formula" | "grid" | "list":
            return AnswerControl(*names, "line")
        case "prose":
            return AnswerControl(*names, "textarea")
        case _:
            assert_never(part.input_form)


def _build_cell_labels(row_count: int, column_count: int) -> tuple[tuple[str, ...], ...]:
    is_vector = 1 in (row_count, column_count)
    return tuple(
        tuple(
            f"entry {row * column}" if is_vector else f"row {row}, column {column}"
            for column in range(1, column_count + 1)
        )
        for row in range(1, row_count + 1)
    )
