"""Moving a run's files from the staging directory into place, without losing a staff edit.

Renaming takes no disk space, and the order is such that the next run completes an interrupted one.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence, Set
from pathlib import Path

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.files import write_file
from drillbook.common.manifest import list_files
from drillbook.generator.assignment.directory import LAYOUT, OutputDirectory
from drillbook.grader.results.gradebook.store import get_feedback_path
from drillbook.grader.results.model import StudentResult

OWNER_ONLY_MODE = 0o700


def read_review_bytes(directory: OutputDirectory) -> bytes:
    """Return the content of review.csv, which is empty if there is no such file."""
    path = directory.review_file
    return path.read_bytes() if path.exists() else b""


def list_review_copy_warnings(directory: OutputDirectory) -> list[str]:
    """Return a warning for each copy of review.csv beside it that is at least as recent."""
    path = directory.review_file
    return [
        f"{copy} is not read. To have its decisions count, save it as {path} and grade again."
        for copy in sorted(path.parent.glob("review*"))
        if path.exists() and copy != path and copy.stat().st_mtime >= path.stat().st_mtime
    ]


def save_review_backup(directory: OutputDirectory, content: bytes, run_number: int) -> str:
    """Save `content`, a review.csv with edits that cannot be merged, and return a warning."""
    suffix = "xlsx" if is_workbook(content) else "csv"
    digest = hashlib.sha256(content).hexdigest()[:8]
    path = directory.backups / f"review-{run_number}-{digest}.{suffix}"
    write_file(path, content, durable=True)
    return (
        f"{directory.review_file} differs in more than its decisions and added columns, "
        f"so a copy is kept as {path}."
    )


def is_workbook(content: bytes) -> bool:
    """Return whether `content` starts with the zip signature, as an xlsx file does."""
    return content.startswith(b"PK\x03\x04")


def commit_results(
    staging: OutputDirectory,
    directory: OutputDirectory,
    review_content: bytes,
    previous_results: Iterable[StudentResult],
    kept_pages: Set[Path],
) -> list[str]:
    """Move the files in `staging` into `directory`, and return warnings.

    `review_content` is review.csv as this run read it, and `kept_pages` are current but not staged.
    A stale outbox is removed before any mark changes. grading.json goes next, so no decision leaves
    review.csv unstored. marks.json goes last: changes are measured against it, so an interrupted
    run's changes are listed again by the next.
    """
    directory.results.mkdir(OWNER_ONLY_MODE, exist_ok=True)
    directory.results.chmod(OWNER_ONLY_MODE)
    directory.feedback.mkdir(exist_ok=True)
    staged_paths = [LAYOUT.results / path for path in list_files(staging.results)]
    generated_paths = [path for path in staged_paths if path != LAYOUT.review_file]
    # The first release wrote no manifest, so its pages are found from the previous results.
    checksums = {Path(name): values for name, values in directory.manifest.read().items()}
    old_pages = {path for path in checksums if path.parent == LAYOUT.feedback}
    old_pages |= {
        get_feedback_path(LAYOUT.root, result.student.id)
        for result in previous_results
        if result.feedback
    }
    outbox_paths = _list_stale_outbox(staging, checksums, kept_pages)
    obsolete_paths = sorted([*old_pages.difference(staged_paths, kept_pages), *outbox_paths])
    had_outbox = any((directory.root / path).exists() for path in outbox_paths)
    warnings = directory.manifest.preserve_edits(staging.root, generated_paths, obsolete_paths)
    if had_outbox:
        warnings.append(
            f"Feedback has changed since it was exported, so {directory.outbox} was emptied. "
            "Run `drillbook export feedback` again."
        )
    staging.grading_state_file.replace(directory.grading_state_file)
    for path in staged_paths:
        target = directory.root / path
        if path == LAYOUT.review_file and read_review_bytes(directory) != review_content:
            warnings.append(f"{target} was saved during this run. Grade again to take it in.")
            continue
        try:
            (staging.root / path).replace(target)
        except PermissionError:  # Windows refuses while a spreadsheet has the file open.
            if path == LAYOUT.changes_file:  # Once marks.json is replaced, no run can list them.
                problem = "The file is in use, so this run's changes cannot be listed."
                raise InputError(
                    problem, SourceLocation(str(target)), "Close it and grade again."
                ) from None
            warnings.append(f"{target} is in use, so it is out of date. Close it and grade again.")
    staging.marks_file.replace(directory.marks_file)
    return warnings


def _list_stale_outbox(
    staging: OutputDirectory, checksums: Mapping[Path, Sequence[str]], kept_pages: Set[Path]
) -> list[Path]:
    """Return every exported file if some student's exported page is not their new page.

    The mail-merge table and the zips hold all students' marks, so they go stale together.
    """

    def is_current(exported_page: Path) -> bool:
        page, exported_checksum = LAYOUT.feedback / exported_page.name, checksums[exported_page][-1]
        if page in kept_pages:
            return checksums[page][-1] == exported_checksum
        staged_page = staging.root / page
        return (
            staged_page.exists()
            and hashlib.sha256(staged_page.read_bytes()).hexdigest() == exported_checksum
        )

    paths = [path for path in checksums if path.parent == LAYOUT.outbox]
    return [] if all(is_current(path) for path in paths if path.suffix == ".html") else paths
