"""Reading the files that one known student uploaded as one set of answers."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from drillbook.common.tabular.roster import Student
from drillbook.grader.results.gradebook.submission_selection import normalize_code
from drillbook.grader.submissions import ReviewItem, Submission, import_submissions


@dataclass(frozen=True, slots=True)
class Upload:
    """`warnings` call for another upload. `rejection_messages` explain the unusable files."""

    answers: dict[str, str]
    review_items: dict[str, ReviewItem]
    warnings: tuple[str, ...]
    rejection_messages: tuple[str, ...]


def read_upload(directory: Path, student: Student, sheet_code: str) -> Upload:
    """Return the merged answers of the files in `directory`. Conflicting ones need review."""
    imported = import_submissions([directory], [student])
    texts: dict[str, dict[str, None]] = {}
    review_items: dict[str, ReviewItem] = {}
    for submission in imported.submissions:
        review_items |= submission.review_items
        for part_id, text in submission.answers.items():
            texts.setdefault(part_id, {})[text] = None
    for part_id, versions in texts.items():
        if len(versions) > 1:
            review_items[part_id] = ReviewItem(
                "conflict", "Your files give different answers.", tuple(versions)
            )
    answers = {
        part_id: next(iter(versions))
        for part_id, versions in texts.items()
        if part_id not in review_items
    }
    warnings = (
        warning
        for submission in imported.submissions
        for warning in _iter_warnings(submission, student, sheet_code)
    )
    rejection_messages = (
        f"{rejected.source}: {rejected.message}".removeprefix(f"{directory}{os.sep}")
        for rejected in imported.rejected_files
        if rejected.source.file != str(directory)
    )
    return Upload(answers, review_items, tuple(dict.fromkeys(warnings)), tuple(rejection_messages))


def read_sheet_codes(directory: Path) -> set[str]:
    """Return the normalised sheet codes that the answer files in `directory` give."""
    submissions = import_submissions([directory], []).submissions
    return {normalize_code(submission.sheet) for submission in submissions if submission.sheet}


def _iter_warnings(submission: Submission, student: Student, sheet_code: str) -> Iterator[str]:
    if submission.sheet and normalize_code(submission.sheet) != normalize_code(sheet_code):
        yield (
            f"The file is for sheet {submission.sheet}, but yours is {sheet_code}. "
            "It is marked against your own sheet."
        )
    if submission.raw_id and submission.identity_warning:
        yield f"The file gives the id '{submission.raw_id}'. It is marked as {student.id}'s."
    for note in submission.notes[:1]:
        yield f"This text belongs to no part, and is not marked: '{note}'."
