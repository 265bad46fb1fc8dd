"""What staff add to review.csv besides decisions: columns, and title rows above the header."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from drillbook.common.errors import SourceLocation
from drillbook.common.tabular.csv_writer import CsvValue
from drillbook.common.tabular.reader import TabularRow, normalize_identifier, parse_rows
from drillbook.generator.assignment.key import Key
from drillbook.grader.results.gradebook.review_reader import (
    compute_tag,
    find_header,
    format_ref,
    is_resaved,
    parse_tag,
)
from drillbook.grader.results.gradebook.review_writer import HEADER
from drillbook.grader.results.gradebook.store import WHOLE_FILE
from drillbook.grader.submissions.identity import RosterIndex
from drillbook.grader.submissions.labels import parse_part_name
from drillbook.grader.submissions.model import ParsedResponse

# Every run rewrites these columns, and reads no decision from them.
GENERATED_COLUMNS = ("status", "typed", "why", "name")


@dataclass(frozen=True, slots=True)
class ReviewRow:
    """`tag` identifies the student and part, or the file. It is empty if the row names neither."""

    tag: str
    standard_cells: dict[str, str]
    added_cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ReviewTable:
    title_rows: tuple[tuple[str, ...], ...] = ()
    added_titles: tuple[str, ...] = ()
    rows: tuple[ReviewRow, ...] = ()


def parse_review_table(key: Key, content: bytes, file_name: str) -> ReviewTable:
    """Split the `content` of review.csv into Drillbook's columns and those that staff added."""
    rows = parse_rows(content, file_name)
    if not rows:
        return ReviewTable()
    header_index, titles = find_header(rows, file_name)
    header = rows[header_index]
    body = [row for row in rows[header_index + 1 :] if row.cells != header.cells]
    standard_columns = {title: titles.index(title) for title in HEADER if title in titles}
    added_columns = [
        index
        for index, title in enumerate(titles)
        if index not in standard_columns.values()
        and (title or any(row.get_cell(index) for row in body))
    ]
    roster_index = RosterIndex(assignment.student for assignment in key.assignments)

    def parse_row(row: TabularRow) -> ReviewRow:
        cells = {title: row.get_cell(standard_columns.get(title)) for title in HEADER}
        tag = _resolve_tag(cells, roster_index, SourceLocation(file_name, row.line))
        return ReviewRow(tag, cells, tuple(map(row.get_cell, added_columns)))

    return ReviewTable(
        tuple(row.cells for row in rows[:header_index]),
        tuple(map(header.get_cell, added_columns)),
        tuple(map(parse_row, body)),
    )


def merge_annotations(
    table: ReviewTable, new_rows: Sequence[Sequence[CsvValue]]
) -> Iterator[Sequence[CsvValue]]:
    """Yield `new_rows`, header first, with the title rows and added columns of the old `table`.

    An annotated row that is no longer generated is appended, so that its cells are not lost.
    """
    header, *body = new_rows
    tags = [parse_tag(str(row[HEADER.index("ref")])) for row in body]
    generated_tags = set(tags)
    added_cells: dict[str, tuple[str, ...]] = {}
    unmatched_rows = []
    for row in table.rows:
        if not any(row.added_cells):
            continue
        if row.tag in generated_tags:
            # A second row on one part stays separate, unless it only repeats the first.
            is_merged = added_cells.setdefault(row.tag, row.added_cells) == row.added_cells
            if is_merged:
                continue
        unmatched_rows.append(row)
    yield from table.title_rows
    yield (*header, *table.added_titles)
    empty_cells = ("",) * len(table.added_titles)
    for tag, cells in zip(tags, body, strict=True):
        yield (*cells, *added_cells.get(tag, empty_cells))
    yield from map(_format_unmatched_row, unmatched_rows)


def has_unread_edits(table: ReviewTable, old_rows: Iterable[Sequence[CsvValue]]) -> bool:
    """Return whether `table` has text that is neither a decision nor kept by `merge_annotations`.

    `old_rows` are the rows that the previous run generated.
    """
    generated_rows = (dict(zip(HEADER, row, strict=True)) for row in old_rows)
    rows_by_tag = {parse_tag(str(row["ref"])): row for row in generated_rows}
    for row in table.rows:
        if not row.tag and not any(row.added_cells) and any(row.standard_cells.values()):
            return True
        generated_row = rows_by_tag.get(row.tag, {})
        for title in GENERATED_COLUMNS:
            text = row.standard_cells[title]
            if text and not is_resaved(text, str(generated_row.get(title) or "")):
                return True
    return False


def _resolve_tag(cells: dict[str, str], roster_index: RosterIndex, location: SourceLocation) -> str:
    """Return the row's tag, from its student and part if possible: `ref` may have been copied."""
    if normalize_identifier(cells["part"]) != WHOLE_FILE and (
        part := parse_part_name(cells["part"])
    ):
        response = ParsedResponse(location, {}, ids=(cells["student"],), in_table=True)
        if student_id := roster_index.identify(response, None, ())[0]:
            return compute_tag(student_id, part)
    return parse_tag(cells["ref"])


def _format_unmatched_row(row: ReviewRow) -> Sequence[CsvValue]:
    """Return `row` without its decision, which is stored and must not be read again."""
    cells = {title: row.standard_cells[title] for title in ("student", "part")}
    if row.tag and normalize_identifier(cells["part"]) == WHOLE_FILE:
        cells["ref"] = format_ref(row.tag, WHOLE_FILE, "", None)
    return (*map(cells.get, HEADER), *row.added_cells)
