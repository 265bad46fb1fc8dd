"""Parsing of the current request's form fields."""

import re
from itertools import batched
from typing import Literal, assert_never

from flask import abort, request

from drillbook.generator.presentation.model import Prompt
from drillbook.practice.catalog import ProblemFilter
from drillbook.practice.options import LEVELS

EMPTY_CELL = "_"


def read_problem_filter() -> ProblemFilter:
    """Return the filter in the request's `only`, `trap` and `level` values."""
    values = request.values
    only = tuple(dict.fromkeys(values.getlist("only")))
    if (level := values.get("level", "")) not in ("", *LEVELS):
        abort(400, f"`level` must be one of {', '.join(LEVELS)}, got {level!r:.60}.")
    return ProblemFilter(only, values.get("trap", ""), level)


def read_raw_answer(field: str) -> str:
    """Return the text, option or checkboxes of `field` as one answer."""
    values = request.form.getlist(field)
    if (column_count := request.form.get(f"columns-{field}", 0, type=int)) > 0:
        return _join_grid_cells(values, column_count)
    return ", ".join(filter(None, values)).strip()


def _join_grid_cells(cells: list[str], column_count: int) -> str:
    """Return the boxes of a grid as one answer. Semicolons leave commas free to mark decimals."""
    texts = [cell.strip() or EMPTY_CELL for cell in cells]
    rows = [f"[{'; '.join(row)}]" for row in batched(texts, column_count, strict=False)]
    if set(texts) <= {EMPTY_CELL}:
        return ""
    return rows[0] if len(rows) == 1 else f"[{', '.join(rows)}]"


def split_grid_cells(raw_answer: str) -> list[str]:
    """Return the text of each box of the grid that `read_raw_answer` read as `raw_answer`."""
    cells = re.split(r"; |\], \[", raw_answer.strip("[]"))
    return ["" if cell == EMPTY_CELL else cell for cell in cells]


def read_positive_integer(field: str, maximum: int) -> int:
    """Return `field` as an integer from 1 to `maximum`, or abort with status 400."""
    number = request.form.get(field, type=int)
    if number is None or not 1 <= number <= maximum:
        text = request.form.get(field, "")
        abort(400, f"`{field}` must be an integer from 1 to {maximum}, got {text!r:.60}.")
    return number


def get_input_type(prompt: Prompt) -> Literal["radio", "checkbox", "text"]:
    """Return the type of the HTML input in which `prompt` is answered."""
    match prompt.input_form:
        case "single_choice":
            return "radio"
        case "multiple_choice":
            return "checkbox"
        case "number" | "ordering" | "formula" | "prose" | "grid" | "list":
            return "text"
        case _:
            assert_never(prompt.input_form)
