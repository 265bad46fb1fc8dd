"""The bubbles and boxes that an exam prints for each part. Lengths are millimetres.

Templates use the field names, so they are public.
"""

from fractions import Fraction
from itertools import batched

from msgspec import Struct

from drillbook.generator.papers.layout import BoxKind
from drillbook.generator.papers.model import Paper, PaperItem
from drillbook.generator.presentation.model import Prompt

MAX_WORKING_SPACE_CM = 16.0  # The most that fits on a page under the text of a part.
ID_COLUMN_COUNT = 10
# Filled for an empty selection, so that it differs from no answer.
NONE_OPTION = "none"

# The handwriting reader is trained on boxes of 16 to 60 by 9 to 14, and bubbles of 3.8 to 5.2.
_NUMBER_SIZE, _LARGE_NUMBER_SIZE = (48.0, 12.0), (60.0, 14.0)
_ENTRY_SIZE, _LARGE_ENTRY_SIZE = (22.0, 10.0), (28.0, 13.0)
_BUBBLE_DIAMETER, _LARGE_BUBBLE_DIAMETER = 4.5, 5.2
_LINE_SIZE = (120.0, 16.0)
_RULED_WIDTH = 165.0
_RULE_SPACING, _LARGE_RULE_SPACING = 8, 12
_ENTRY_GAP = 3
_MAX_GRID_WIDTH = 152
_MAX_GRID_LENGTH = 8
_SHEET_COLUMN_COUNT, _LARGE_SHEET_COLUMN_COUNT = 3, 2
_SHEET_WIDTH = 165


class AnswerField(Struct, frozen=True):
    """The outlines for one part, each `width` by `height`.

    `label` is `part_id` as printed: a one-part question has no letter. `rows` holds the outlines'
    indexes. A bubble's index selects from `options`. `rule_count` is the number of writing lines.
    """

    part_id: str
    label: str
    kind: BoxKind
    width: float
    height: float
    rows: tuple[tuple[int, ...], ...] = ((0,),)
    options: tuple[str, ...] = ()
    rule_count: int = 0


def compute_working_space(part: Prompt, item: PaperItem) -> float:
    """Return the centimetres between `part` and its field: `item.space`, or else by its marks."""
    if item.space is not None:
        return min(item.space, MAX_WORKING_SPACE_CM)
    if part.input_form == "prose":
        return min(1 + part.marks, MAX_WORKING_SPACE_CM)
    if part.options or part.input_form == "single_choice":
        return 0.5
    return min(0.2 + 0.6 * part.marks, 7)


def get_bubble_diameter(paper: Paper) -> float:
    return _LARGE_BUBBLE_DIAMETER if paper.candidate.large_print else _BUBBLE_DIAMETER


def build_answer_field(part: Prompt, item: PaperItem, paper: Paper) -> AnswerField:
    """Return the field of `part`, which belongs to `item` of `paper`."""
    is_large = paper.candidate.large_print
    part_id = f"{item.number}{part.letter}"
    names = part_id, str(item.number) if item.has_one_part else part_id
    width, height = _LARGE_NUMBER_SIZE if is_large else _NUMBER_SIZE
    if part.shape:
        row_count, column_count = part.shape
        if max(part.shape) > _MAX_GRID_LENGTH and min(part.shape) == 1:
            column_count = _MAX_GRID_LENGTH
        indexes = range(row_count * part.shape[1])
        width, height = _LARGE_ENTRY_SIZE if is_large else _ENTRY_SIZE
        width = min(width, _MAX_GRID_WIDTH // column_count - _ENTRY_GAP)
        rows = tuple(batched(indexes, column_count, strict=False))
        return AnswerField(*names, "entry", width, height, rows)
    if part.choices and part.input_form in ("single_choice", "multiple_choice"):
        options = part.choices
        if part.input_form == "multiple_choice" and NONE_OPTION not in options:
            options += (NONE_OPTION,)
        diameter = get_bubble_diameter(paper)
        rows = (tuple(range(len(options))),)
        return AnswerField(*names, "bubble", diameter, diameter, rows, options)
    if part.input_form == "prose":
        spacing = _LARGE_RULE_SPACING if is_large else _RULE_SPACING
        count = max(int(10 * compute_working_space(part, item) // spacing), 2)
        return AnswerField(*names, "ruled", _RULED_WIDTH, count * spacing, rule_count=count)
    if part.input_form == "number":
        return AnswerField(*names, "number", width, height)
    return AnswerField(*names, "line", *_LINE_SIZE)


def list_answer_fields(paper: Paper) -> list[AnswerField]:
    """Return the field of every part of `paper`, in order."""
    return [
        build_answer_field(part, item, paper)
        for item in paper.items
        for part in item.question.parts
    ]


def build_answer_sheet_rows(paper: Paper) -> list[list[tuple[AnswerField, Fraction]]]:
    """Return the fields of `paper` in rows, each with its fraction of the line's width."""
    column_count = _LARGE_SHEET_COLUMN_COUNT if paper.candidate.large_print else _SHEET_COLUMN_COUNT
    rows: list[list[tuple[AnswerField, Fraction]]] = []
    for field in list_answer_fields(paper):
        span = min(int(_estimate_width(field) * column_count / _SHEET_WIDTH) + 1, column_count)
        fraction = Fraction(span, column_count)
        if not rows or sum(other for _, other in rows[-1]) + fraction > 1:
            rows.append([])
        rows[-1].append((field, fraction))
    return rows


def _estimate_width(field: AnswerField) -> float:
    """Return the width of `field` with its labels. A row of bubbles wraps if this is too small."""
    label_width = sum(3 + 0.4 * field.width * len(option) for option in field.options)
    return len(field.rows[0]) * (field.width + _ENTRY_GAP) + label_width
