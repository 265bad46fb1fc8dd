"""Detection of a run of cells in a class table that answer the parts of neighbouring columns.

Each cell gets a weight: the approximate log-likelihood ratio of "it was typed `offset` columns away
from its part" to "it is a wrong answer to its own part". A run with enough weight is a shift.
"""

import math
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from typing import Literal

from drillbook.common.errors import DrillbookError
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.response import PartResponse, read_response

OFFSETS = (1, -1, 2, -2)
MIN_RUN_WEIGHT = 9.0
_VALUE_MATCH_WEIGHT = 5.0
_COMMON_VALUE_MATCH_WEIGHT = 2.5  # Honest wrong answers often hit a small integer or a half.
_BLANK_TARGET_WEIGHT = 4.0
_FORM_MISMATCH_WEIGHT = 3.0
_EXPLAINED_MATCH_WEIGHT = 1.0
_RIGHT_VALUE_WEIGHT = -4.0
_RIGHT_CHOICE_WEIGHT = -2.5
_WRONG_CHOICE_WEIGHT = -1.0
_WRONG_VALUE_WEIGHT = -0.3

type _Fit = Literal["right", "common", "wrong", "unreadable", "blank"]
_RIGHT_FITS = ("right", "common")


@dataclass(frozen=True, slots=True)
class TableCell:
    """The `text` in the column of `part_id`. `part` is None if this paper lacks that part."""

    part_id: str
    text: str
    variant: Variant | None = None
    part: Part | None = None


@dataclass(frozen=True, slots=True)
class RowShift:
    """The parts that a shift may affect, and a cell that holds the answer to `target_id`."""

    part_ids: tuple[str, ...]
    example_id: str
    target_id: str


def find_row_shifts(
    cells: Sequence[TableCell], list_explained_ids: Callable[[], Set[str]]
) -> list[RowShift]:
    """Return the shifted runs of `cells`, which are in column order.

    `list_explained_ids` gives the parts that a trap or follow-through explains. It is slow, so it
    is called only for a row that would otherwise be flagged.
    """
    row = _Row(cells)
    offsets = [offset for offset in OFFSETS if row.find_shifts(offset, frozenset())]
    explained_ids = list_explained_ids() if offsets else frozenset()
    return [shift for offset in offsets for shift in row.find_shifts(offset, explained_ids)]


class _Row:
    def __init__(self, cells: Sequence[TableCell]) -> None:
        self._cells = cells
        self._fits: dict[tuple[int, int], _Fit] = {}
        self._responses: dict[tuple[str, object], PartResponse | None] = {}

    def find_shifts(self, offset: int, explained_ids: Set[str]) -> list[RowShift]:
        """Return the runs in which each cell answers the part `offset` columns to its right."""
        cells = self._cells
        weights = [self._compute_weight(i, i + offset, explained_ids) for i in range(len(cells))]
        shifts, total, start = [], 0.0, 0
        for index, weight in enumerate(weights):
            if total <= 0:
                total, start = 0.0, index
            total += weight
            if total < MIN_RUN_WEIGHT:
                continue
            example = max(range(start, index + 1), key=weights.__getitem__)
            # The run's true ends are unknown, so extend it to cells that are surely in place.
            first, end = start, index + 1
            while first and weights[first - 1] > _RIGHT_VALUE_WEIGHT:
                first -= 1
            while end < len(cells) and weights[end] > _RIGHT_VALUE_WEIGHT:
                end += 1
            part_ids = tuple(cell.part_id for cell in cells[first:end])
            shifts.append(
                RowShift(part_ids, cells[example].part_id, cells[example + offset].part_id)
            )
            total = 0.0
        return shifts

    def _compute_weight(self, index: int, target_index: int, explained_ids: Set[str]) -> float:
        cell = self._cells[index]
        if not cell.text:
            return 0.0
        own_fit, has_target = self._get_fit(index, index), 0 <= target_index < len(self._cells)
        is_choice = bool(cell.part and cell.part.input_form == "single_choice")
        if own_fit in _RIGHT_FITS:
            if not is_choice and own_fit == "right":
                return _RIGHT_VALUE_WEIGHT
            is_also_right = has_target and self._get_fit(index, target_index) in _RIGHT_FITS
            return 0.0 if is_also_right else _RIGHT_CHOICE_WEIGHT
        if not has_target or (part := (target := self._cells[target_index]).part) is None:
            return 0.0
        target_fit = self._get_fit(index, target_index)
        is_misplaced = own_fit == "unreadable" and target_fit not in ("unreadable", "blank")
        form_weight = _FORM_MISMATCH_WEIGHT * is_misplaced
        if target_fit not in _RIGHT_FITS:
            return form_weight or (_WRONG_CHOICE_WEIGHT if is_choice else _WRONG_VALUE_WEIGHT)
        if part.input_form == "single_choice":
            return form_weight + math.log(0.75 * len(part.choices))
        # A student who repeats a neighbouring right answer has not been mistyped.
        if self._get_fit(target_index, target_index) in _RIGHT_FITS:
            return form_weight
        if cell.part_id in explained_ids:
            return _EXPLAINED_MATCH_WEIGHT
        if target_fit == "common":
            return form_weight + _COMMON_VALUE_MATCH_WEIGHT
        return form_weight + _VALUE_MATCH_WEIGHT + _BLANK_TARGET_WEIGHT * (not target.text)

    def _get_fit(self, index: int, target_index: int) -> _Fit:
        if (key := (index, target_index)) not in self._fits:
            self._fits[key] = self._compute_fit(self._cells[index].text, self._cells[target_index])
        return self._fits[key]

    def _read_response(self, variant: Variant, part: Part, text: str) -> PartResponse | None:
        # A number reads the same for all parts of one kind.
        key = text, part.kind if part.input_form == "number" else part
        if key not in self._responses:
            self._responses[key] = read_response(variant, part, text)
        return self._responses[key]

    def _compute_fit(self, text: str, cell: TableCell) -> _Fit:
        """Return how `text` fits the part of `cell`. "common" is right, but easily so by chance."""
        variant, part = cell.variant, cell.part
        if variant is None or part is None or part.input_form == "prose":
            return "blank"
        try:
            if (response := self._read_response(variant, part, text)) is None:
                return "blank"
            answer, figures = response.answer, response.significant_figures
            if not part.answer_type.is_right(variant, part, answer, figures):
                return "wrong"
        except DrillbookError, ArithmeticError, ValueError:
            return "unreadable"
        is_common_number = (
            isinstance(answer, float) and abs(answer) < 10 and (2 * answer).is_integer()
        )
        return "common" if is_common_number or isinstance(answer, frozenset) else "right"
