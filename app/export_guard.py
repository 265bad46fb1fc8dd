"""Deciding whether an export may write to a path.

An existing file is replaced only if its content identifies it as an earlier export, so the check
does not depend on how the path is spelled or on a list of everything worth keeping.
"""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile, ZipInfo, is_zipfile

import click

from drillbook.generator.assignment.directory import LAYOUT, OutputDirectory

STORED_FILE_NAMES = frozenset(
    path.name
    for path in (
        LAYOUT.key_file,
        LAYOUT.output_settings_file,
        LAYOUT.grading_state_file,
        LAYOUT.marks_file,
        LAYOUT.review_file,
        LAYOUT.grades_file,
        LAYOUT.changes_file,
        LAYOUT.answer_key_file,
    )
)
PREFIX_SIZE = 8192
_MOODLE_QUIZ = re.compile(
    r'<\?xml [^>]*>\n<quiz>\n<question type="category">\n<category><text>\$course\$/top/'
)
_MOODLE_MARKS = re.compile(r"[^\n]*\n[^,\n]*\d,\d+\.\d\d,\d{4}-\d\d-\d\dT[\d:]{8}\+00:00\r?\n")
_HISTORY_CSV = re.compile(r"at,problem,variant,exam,part,action,typed,verdict,traps,credit\r?\n")
_HISTORY_JSON = re.compile(r'\{\n "format": \d+,\n "events": \[')
_ZIP_MARKER = re.compile(r"imsmanifest\.xml|autograder\.json|.*_file/feedback\.html")


def check_export_path(output: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Raise `click.UsageError` unless `output` is a new path or an earlier export.

    `inputs` are the files that the export reads; none of them is replaced, whatever it holds.
    """
    # Unlike `output`, this also exists when the path goes through `missing_directory/..`.
    target = output.resolve()
    remedy = "Give the export another name."
    if target.exists():
        if any(path and path.exists() and target.samefile(path) for path in inputs):
            raise click.UsageError(f"That would overwrite the input file {output}. {remedy}")
        if not (target.is_file() and _is_earlier_export(target)):
            raise click.UsageError(
                f"That would overwrite {output}, which is not an earlier export. {remedy}"
            )
    for parent in target.parents:
        directory = OutputDirectory(parent.parent)
        if not directory.has_key():
            continue
        if parent == directory.handouts:
            raise click.UsageError(f"{output} is among the files that students receive. {remedy}")
        if (
            parent in (directory.private, directory.results)
            and target.name.lower() in STORED_FILE_NAMES
        ):
            raise click.UsageError(f"Drillbook stores its own {target.name} there. {remedy}")


def _is_earlier_export(path: Path) -> bool:
    """Return whether the file at `path` is empty or has the form that some export writes."""
    if is_zipfile(path):
        with ZipFile(path) as archive:
            entries = archive.infolist()
        # Exports carry no timestamps, unlike the archives that an LMS or a person makes.
        is_undated = all(entry.date_time == ZipInfo().date_time for entry in entries)
        return is_undated and any(_ZIP_MARKER.fullmatch(entry.filename) for entry in entries)
    with path.open("rb") as stream:
        prefix = stream.read(PREFIX_SIZE).decode("utf-8-sig", errors="replace")
    patterns = (_MOODLE_QUIZ, _MOODLE_MARKS, _HISTORY_CSV, _HISTORY_JSON)
    return (
        not prefix or any(pattern.match(prefix) for pattern in patterns) or _is_canvas_marks(prefix)
    )


def _is_canvas_marks(prefix: str) -> bool:
    """Return whether `prefix` starts a marks file rather than Canvas's own gradebook.

    The gradebook has both an assignment number and a Points Possible row; a marks file has one.
    """
    header = next(csv.reader(prefix.splitlines()[:1]))
    if "ID" not in header or header[-2:-1] != ["Section"]:
        return False
    if re.search(r"\(\d+\)$", header[-1]):
        return "Points Possible" not in prefix
    return "\nPoints Possible," in prefix
