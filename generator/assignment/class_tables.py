"""versions.csv, and the answer tables that staff type a class's answers into."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from drillbook.common.errors import InputError
from drillbook.common.tabular.csv_writer import write_csv
from drillbook.common.tabular.reader import normalize_identifier, read_rows
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import Key
from drillbook.generator.assignment.paper_assignment import normalize_id
from drillbook.generator.assignment.part_id import get_part_sort_key


def has_typed_answers(table: Path) -> bool:
    """Return whether `table` has a value after its first three columns, or is unreadable."""
    try:
        return any(any(row.cells[3:]) for row in read_rows(table)[1:])
    except InputError:
        return True


def write_class_tables(
    key: Key, part_ids: Iterable[str], staging: OutputDirectory, existing_tables: Sequence[Path]
) -> None:
    """Write versions.csv, and an answer table for the students whom `existing_tables` lack."""
    header = ("student", "name", "sheet")
    rows = [
        (assignment.student.id, assignment.student.name, key.papers[assignment.paper_name].code)
        for assignment in key.assignments
    ]
    if key.version_count:
        version_rows = [
            (*row, assignment.paper_name)
            for row, assignment in zip(rows, key.assignments, strict=True)
        ]
        write_csv(staging.versions_file, [(*header, "version"), *version_rows])
    # An existing table may contain typed answers, so new students get a separate table.
    listed_ids = {
        student_id for table in existing_tables for student_id in _read_student_ids(table)
    }
    # A table saved from a spreadsheet has lost its ids' leading zeros.
    key_ids = {row[0] for row in rows}
    changed_ids = set(map(normalize_id, listed_ids - key_ids))
    covered_ids = listed_ids | {id_ for id_ in key_ids if normalize_id(id_) in changed_ids}
    used_names = {table.name for table in existing_tables}
    columns = sorted(part_ids, key=get_part_sort_key)
    if new_rows := [(*row, *[""] * len(columns)) for row in rows if row[0] not in covered_ids]:
        path = next(
            path for path in staging.iter_answer_table_paths() if path.name not in used_names
        )
        write_csv(path, [(*header, *columns), *new_rows])


def _read_student_ids(table: Path) -> list[str]:
    try:
        rows = read_rows(table)
    except InputError:  # `grade` reports the error. A build only has to leave the file unchanged.
        return []
    titles = [normalize_identifier(cell) for row in rows[:1] for cell in row.cells]
    id_index = titles.index("student") if "student" in titles else 0
    return [row.get_cell(id_index) for row in rows]
