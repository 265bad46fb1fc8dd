"""Reading a typed vector or matrix. The number reader reads each entry."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from drillbook.common.errors import UnreadableAnswer
from drillbook.grader.answers import lists
from drillbook.grader.answers.array_notation import EMPTY_ENTRY, normalize_array
from drillbook.grader.answers.errors import (
    build_ambiguity_error,
    build_hedge_error,
    build_unreadable_error,
)
from drillbook.grader.answers.normalize import is_blank
from drillbook.grader.answers.numeric_parser import Reading

type Entry = Reading | None
"""None is an entry left empty."""
type _Grid = list[list[str]]

_TRANSPOSE = re.compile(
    r" ?(?:\^ ?[{(]? ?(?:top|intercal|[Tt⊤]) ?[})]?|\.T|\.?'|T|⊤|transposed?)(?![a-z])"
)
_ROW_BREAK = re.compile(r";\s*|\n\s*")
_ALTERNATIVE = re.compile(r",? ?\bor\b ?")
_MIN_COSINE = 0.99999
_EQUALS = re.compile("[=≈]")


@dataclass(frozen=True, slots=True)
class _Candidate:
    rows: _Grid

    @property
    def shape(self) -> tuple[int, int] | None:
        """None if the rows differ in length."""
        widths = {len(row) for row in self.rows}
        return (len(self.rows), widths.pop()) if len(widths) == 1 else None


def read_vector(text: str, length: int, up_to: str = "") -> tuple[Entry, ...]:
    """Read a row or column of `length` entries, or raise `UnreadableAnswer`.

    `up_to` is the part's, and allows `±` or "any multiple of".
    """
    rows = _read_array(text, {(1, length), (length, 1)}, f"a vector of {length} entries", up_to)
    return tuple(entry for row in rows for entry in row)


def read_matrix(
    text: str, shape: tuple[int, int], up_to: str = ""
) -> tuple[tuple[Entry, ...], ...]:
    """Read a matrix of `shape` (rows, columns), or raise `UnreadableAnswer`."""
    row_count, column_count = shape
    if 1 in shape:
        entries = read_vector(text, row_count * column_count, up_to)
        return (entries,) if row_count == 1 else tuple((entry,) for entry in entries)
    return _read_array(text, {shape}, f"a {row_count} by {column_count} matrix", up_to)


def read_grid(cells: Sequence[Sequence[str]]) -> tuple[tuple[Entry, ...], ...]:
    """Read a grid of boxes, one text for each entry."""
    return tuple(
        tuple(None if is_blank(cell) else lists.read_entry(cell) for cell in row) for row in cells
    )


def _read_array(
    text: str, shapes: set[tuple[int, int]], description: str, up_to: str
) -> tuple[tuple[Entry, ...], ...]:
    text = normalize_array(text, min(shapes), up_to)
    first, *others = (_read_chain(x, shapes, description) for x in _ALTERNATIVE.split(text, 2))
    if not all(_is_multiple(first, other, up_to) for other in others):
        raise build_hedge_error("This offers an alternative.")
    return first


def _is_multiple(
    first: tuple[tuple[Entry, ...], ...], second: tuple[tuple[Entry, ...], ...], up_to: str
) -> bool:
    """Return whether two arrays are one answer under `up_to`, to within rounding."""
    left, right = ([x.number if x else 0 for row in rows for x in row] for rows in (first, second))
    sizes = math.hypot(*left), math.hypot(*right)
    if not all(sizes) or (up_to == "sign" and not math.isclose(*sizes, rel_tol=0.01)):
        return False
    cosine = math.sumprod([x / sizes[0] for x in left], [x / sizes[1] for x in right])
    return abs(cosine) > _MIN_COSINE


def _read_chain(
    text: str, shapes: set[tuple[int, int]], description: str
) -> tuple[tuple[Entry, ...], ...]:
    members = lists.split_outside_brackets(lists.remove_label(text), _EQUALS)
    result = _read_member(members[-1], shapes, description)
    for member in members[-4:-1]:
        try:
            earlier = _read_member(member, shapes, description)
        except UnreadableAnswer:
            continue
        if not _has_close_entries(earlier, result):
            raise UnreadableAnswer(
                "inconsistent", "The two sides of an equals sign differ. Give just the result."
            )
    return result


def _has_close_entries(*arrays: tuple[tuple[Entry, ...], ...]) -> bool:
    first, second = ([entry for row in array for entry in row] for array in arrays)
    return all(
        a is None or b is None or abs(a.number - b.number) <= 0.05 * abs(a.number) + 0.005
        for a, b in zip(first, second, strict=True)
    )


def _read_member(
    text: str, shapes: set[tuple[int, int]], description: str
) -> tuple[tuple[Entry, ...], ...]:
    body, template, is_transposed = _split_factor(text)
    grids = _list_grids(body)
    candidates = [_Candidate(grid) for grid in grids]
    accepted = {shape[::-1] for shape in shapes} if is_transposed else shapes
    if not any(candidate.shape in accepted for candidate in candidates):
        if (shape := candidates[0].shape) is None:
            raise build_unreadable_error("The rows have different numbers of entries.")
        is_clear = _is_miscounted(body, candidates, min(shapes))
        raise UnreadableAnswer(
            "wrong-size" if is_clear else "wrong-shape",
            f"Expected {description}, got {shape[0]} by {shape[1]} entries.",
        )
    rows = lists.select_splitting(candidates, lambda candidate: candidate.shape in accepted).rows
    if is_transposed:
        rows = [list(column) for column in zip(*rows, strict=True)]
    return tuple(tuple(_read_scaled_entry(cell, template) for cell in row) for row in rows)


def _is_miscounted(text: str, candidates: list[_Candidate], shape: tuple[int, int]) -> bool:
    """Return whether `text` is a list of numbers with no reading that could fill `shape`."""
    entry_count, rows = math.prod(shape), candidates[0].rows
    groups = lists.find_array_groups(text)
    is_list = groups == [(0, len(text))] or (", " in text and not groups)
    if not is_list or re.search("[0-9] ?[-+] |[0-9]-", text):
        return False
    grids = [[cell for row in candidate.rows for cell in row] for candidate in candidates]
    if any(len(cells) in (1, entry_count) or "" in cells for cells in grids):
        return False
    # One row or column may be the answer, and the others working.
    if entry_count in (len(rows), len(rows[0])):
        return False
    row_break_count = text.count("/") if min(shape) > 1 and len(rows) == 1 else 0
    if -row_break_count <= len(grids[0]) - entry_count <= lists.count_inner_separators(text):
        return False
    try:
        return all(list(map(lists.read_entry, grids[0])))
    except UnreadableAnswer:
        return False


def _read_scaled_entry(cell: str, template: tuple[str, str]) -> Entry:
    if cell in ("", EMPTY_ENTRY):
        return None
    entry = lists.read_entry(cell)
    prefix, suffix = template
    return lists.read_entry(f"{prefix or '1*'}({cell}){suffix}") if prefix or suffix else entry


def _split_factor(text: str) -> tuple[str, tuple[str, str], bool]:
    """Return the array, the text to put around each entry, and whether it is transposed."""
    groups = lists.find_array_groups(text)
    if len(groups) != 1:
        return text, ("", ""), False
    start, end = groups[0]
    prefix, suffix = text[:start].strip(), text[end:]
    transpose = _TRANSPOSE.match(suffix)
    suffix = suffix[transpose.end() if transpose else 0 :].strip()
    if re.search("[,;\n]", prefix + suffix):
        return text, ("", ""), False
    if prefix:
        factor = "-1" if prefix == "-" else prefix.rstrip("*· ")
        _check_factor(factor)
        prefix = f"1*({factor})*"
    if suffix:
        if suffix[0] not in "/*·":
            raise build_unreadable_error("The text after the closing bracket cannot be read.")
        _check_factor(suffix[1:].strip())
        if suffix[0] == "/" and len(lists.split_outside_brackets(suffix, re.compile("[/*]"))) > 2:
            raise build_ambiguity_error("The divisor is not clear. Put it in brackets.")
        suffix = f"{suffix[0]}({suffix[1:]})"
    return text[start:end], (prefix, suffix), transpose is not None


def _check_factor(factor: str) -> None:
    if len(lists.split_outside_brackets(factor, re.compile(r"(?<=[^eE^])[-+]"))) > 1:
        raise build_ambiguity_error(
            "Only a factor may stand outside the brackets. Work out each entry."
        )
    lists.read_entry(factor)


def _list_grids(text: str) -> list[_Grid]:
    body = lists.remove_brackets(text)
    groups = lists.find_groups(body)
    gaps = [
        body[a:b] for (_, a), (b, _) in zip([(0, 0), *groups], [*groups, (None, 0)], strict=True)
    ]
    is_nested = len(groups) > 1 and not "".join(gaps).strip(",; \n")
    if is_nested and all(body[start] != "{" or "," in body[start:end] for start, end in groups):
        if all(body[start] == "(" for start, _ in groups) and not any(gaps):
            raise build_ambiguity_error(
                "These brackets may be rows or a product. Put commas between rows."
            )
        rows = [body[start + 1 : end - 1] for start, end in groups]
    else:
        rows = lists.split_outside_brackets(body.rstrip(";"), _ROW_BREAK)
        rows = [lists.remove_brackets(row.strip("| ")) if len(rows) > 1 else row for row in rows]
    splittings = [lists.list_splittings(row) for row in rows]
    # Where a bare comma separates rows, no comma marks decimals.
    indices = (0,) if is_nested and "," in "".join(gaps) else (0, -1)
    return [[options[index] for options in splittings] for index in indices]
