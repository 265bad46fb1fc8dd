"""Merging one run's files into the grading state. No submission is ever deleted."""

import os
import shlex
from collections.abc import Iterable
from copy import replace
from pathlib import Path

from drillbook.common.messages import format_count
from drillbook.generator.assignment.directory import LAYOUT
from drillbook.grader.results.gradebook.store import (
    GradingState,
    StoredRejectedFile,
    StoredSubmission,
)
from drillbook.grader.results.gradebook.submission_selection import compute_rejected_file_id
from drillbook.grader.submissions.model import ImportResult, Submission
from drillbook.grader.submissions.sources import compute_checksum

MAX_LISTED_FILE_COUNT = 10


def find_edited_tables(state: GradingState, output_directory: Path) -> list[Path]:
    """Return the changed files in the private directory, which only staff can write to."""
    prefix = f"{LAYOUT.private.as_posix()}/"
    origins = (origin for origin in state.checksums if origin.startswith(prefix))
    return _find_changed_files(state, output_directory, origins)


def list_changed_file_warnings(state: GradingState, output_directory: Path) -> list[str]:
    """Return warnings for the files that have changed since they were imported.

    They are not reimported automatically: one may now hold another assignment's answers, or a
    student may have edited it after seeing the solutions.
    """
    paths = list(map(str, _find_changed_files(state, output_directory, state.checksums)))
    warnings = [
        f"{path} has changed since it was read, and the marks are for what it held before. "
        "To take the change in, run: "
        f"{shlex.join(['drillbook', 'grade', str(output_directory), path])}"
        for path in paths[:MAX_LISTED_FILE_COUNT]
    ]
    if remaining_count := len(paths[MAX_LISTED_FILE_COUNT:]):
        warnings.append(f"The same is true of {format_count(remaining_count, 'more file')}.")
    return warnings


def _find_changed_files(
    state: GradingState, output_directory: Path, origins: Iterable[str]
) -> list[Path]:
    paths = {origin: Path(os.path.normpath(output_directory / origin)) for origin in origins}
    return [
        path
        for origin, path in paths.items()
        if compute_checksum(path) not in ("", state.checksums[origin])
    ]


def _get_origin(file: str | Path, output_directory: Path) -> str:
    try:
        return Path(os.path.relpath(file, output_directory)).as_posix()
    except ValueError:  # On Windows, `file` is on another drive.
        return str(Path(file).absolute())


def clear_rejections(
    state: GradingState, files: Iterable[Path], output_directory: Path
) -> GradingState:
    """Return `state` without the earlier rejections of `files`, which are being read again."""
    origins = {_get_origin(file, output_directory) for file in files}
    kept = (old for old in state.rejected_files if old.origin not in origins)
    return replace(state, rejected_files=tuple(kept))


def merge_submissions(
    state: GradingState, imported: ImportResult, output_directory: Path
) -> GradingState:
    """Return `state` with the `imported` files added, and superseded submissions flagged.

    A submission that is imported again keeps the number of the run that first read it.
    """
    file_names = {item.source.file for item in imported.submissions}
    file_names |= {item.source.file for item in imported.rejected_files}
    origins = {name: _get_origin(name, output_directory) for name in file_names}
    first_runs = {(old.origin, old.submission.digest): old.run_number for old in state.submissions}
    # A timestamped form response has the same digest in every download, under any file name.
    timestamped_runs = {
        old.submission.digest: old.run_number
        for old in state.submissions
        if old.submission.submitted_at
    }
    new_submissions = []
    for submission in imported.submissions:
        origin = origins[submission.source.file]
        run_number = first_runs.get(
            (origin, submission.digest), timestamped_runs.get(submission.digest, state.run_number)
        )
        new_submissions.append(StoredSubmission(submission, origin, run_number))
    new_rejections = [
        StoredRejectedFile(item, origins[item.source.file], state.run_number)
        for item in imported.rejected_files
    ]
    rejection_runs = {compute_rejected_file_id(old): old.run_number for old in state.rejected_files}
    new_rejections = [
        replace(new, run_number=rejection_runs.get(compute_rejected_file_id(new), new.run_number))
        for new in new_rejections
    ]
    new_digests = {(new.origin, new.submission.digest) for new in new_submissions}
    new_students = {(new.origin, new.submission.student_id) for new in new_submissions}
    new_answers = {
        (new.origin, _sort_answers(new.submission))
        for new in new_submissions
        if new.run_number == state.run_number
    }

    def is_replaced(old: StoredSubmission) -> bool:
        """Return whether a new submission replaces `old`. The same file name is not enough."""
        submission = old.submission
        if submission.student_id and (old.origin, submission.student_id) in new_students:
            return True
        return (
            bool(submission.identity_warning)
            and (old.origin, _sort_answers(submission)) in new_answers
        )

    # An origin that names one of its previous students is an edited file, not a new one.
    current_ids = new_students | {
        (new.origin, new.rejected_file.student_id) for new in new_rejections
    }
    previous_ids = {(old.origin, old.submission.student_id) for old in state.submissions}
    previous_ids |= {(old.origin, old.rejected_file.student_id) for old in state.rejected_files}
    edited_origins = {origin for origin, student_id in current_ids & previous_ids if student_id}
    old_submissions = [
        replace(
            old,
            replaced=old.replaced or is_replaced(old),
            removed=old.removed or old.origin in edited_origins,
        )
        for old in state.submissions
        if (old.origin, old.submission.digest) not in new_digests
    ]
    # A zip that could not be opened, or a directory that was empty, may now contain files.
    reread_origins = set(origins.values())
    reread_origins |= {
        parent.as_posix() for origin in reread_origins for parent in Path(origin).parents
    }
    old_rejections = [old for old in state.rejected_files if old.origin not in reread_origins]
    submissions = sorted([*old_submissions, *new_submissions], key=lambda item: item.run_number)
    checksums = {
        _get_origin(file, output_directory): checksum
        for file, checksum in imported.checksums.items()
    }
    return replace(
        state,
        submissions=tuple(submissions),
        rejected_files=(*old_rejections, *new_rejections),
        checksums=state.checksums | checksums,
    )


def _sort_answers(submission: Submission) -> tuple[tuple[str, str], ...]:
    return tuple(sorted(submission.answers.items()))
