"""Moving papers to private/replaced/N/, an output directory that can still be graded."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from drillbook.common.errors import InputError
from drillbook.common.files import write_file
from drillbook.common.tabular.roster import Student, to_directory_name
from drillbook.generator.assignment.class_tables import has_typed_answers
from drillbook.generator.assignment.directory import (
    ANSWER_FORM_NAME,
    HANDOUT_STEM,
    LAYOUT,
    OutputDirectory,
)
from drillbook.generator.assignment.key import Key
from drillbook.generator.papers.layout import read_layout
from drillbook.generator.papers.model import UNNAMED_COPY_ID

_EMPTY_FORM_LINE = re.compile(rb"\s*(#.*|(student|sheet):.*|\w+:)?\s*")


def find_paper_file(directory: OutputDirectory) -> Path | None:
    """Return the path of any file that was generated from a key, or None."""
    patterns = (
        LAYOUT.handouts / "*" / f"{HANDOUT_STEM}.*",
        LAYOUT.handouts / "*" / ANSWER_FORM_NAME,
        LAYOUT.combined_pdf,
        LAYOUT.private / "answer*.csv",  # The answer key and the answer tables.
        LAYOUT.solutions / "*",
        LAYOUT.guides / "*",
        LAYOUT.grading_state_file,
        LAYOUT.journal_file,
        LAYOUT.grades_file,
    )
    paths = (path for pattern in patterns for path in directory.root.glob(pattern.as_posix()))
    return next(paths, None)


def list_archivable_paths(directory: OutputDirectory) -> list[Path]:
    """Return everything generated from the key or added beside it, and last the key itself."""
    private = sorted(set(directory.private.glob("[!.]*")) - {directory.archives})
    paths = [directory.handouts, directory.results, directory.combined_pdf, *private]
    return sorted(filter(Path.exists, paths), key=lambda path: path == directory.key_file)


def has_only_unnamed_copies(key: Key) -> bool:
    """Return whether `key` has students, all of them from `--copies`."""
    students = [assignment.student for assignment in key.assignments]
    return bool(students) and all(map(is_unnamed_copy, students))


def is_unnamed_copy(student: Student) -> bool:
    """Return whether `student` is a placeholder from `--copies`."""
    return bool(UNNAMED_COPY_ID.fullmatch(student.id)) and not student.name


def has_student_work(directory: OutputDirectory, key: Key) -> bool:
    """Return whether marking has begun, or an answer was typed into a form or an answer table."""
    forms = (
        directory.get_handout_directory(assignment.student.id) / ANSWER_FORM_NAME
        for assignment in key.assignments
    )
    lines = (line for form in forms if form.exists() for line in form.read_bytes().splitlines())
    return (
        directory.grading_state_file.exists()
        or directory.journal_file.exists()
        or any(map(has_typed_answers, directory.list_answer_tables()))
        or not all(map(_EMPTY_FORM_LINE.fullmatch, lines))
    )


def list_unnamed_copy_paths(directory: OutputDirectory) -> list[Path]:
    """Return the documents and layouts of unnamed copies, and all answer tables."""
    parents = directory.handouts, directory.solutions, directory.guides, directory.layouts
    paths = (path for parent in parents for path in parent.glob("copy-*"))
    copy_paths = [path for path in paths if UNNAMED_COPY_ID.fullmatch(path.stem)]
    return [*copy_paths, *directory.list_answer_tables()]


def keep_earlier_layouts(
    directory: OutputDirectory, staging: OutputDirectory, names: Iterable[str]
) -> None:
    """Move the layout of each of `names` to `earlier_layouts` unless `staging` has the same one.

    Papers printed before this build can then still be scanned. A damaged layout is left to the
    manifest, which backs it up as an edit.
    """
    for name in names:
        path, staged_path = directory.get_layout_file(name), staging.get_layout_file(name)
        if path.exists() and not (
            staged_path.exists() and staged_path.read_bytes() == path.read_bytes()
        ):
            with suppress(InputError):
                copy_id = to_directory_name(read_layout(path).copy_id)
                directory.earlier_layouts.mkdir(exist_ok=True)
                path.replace(directory.earlier_layouts / f"{copy_id}.json")


@contextmanager
def archive_paths(directory: OutputDirectory, paths: Sequence[Path]) -> Iterator[Path]:
    """Move `paths` to an archive, whose path is yielded. If the block fails, they are moved back.

    The archive always gets the key: a copy, unless the key is among `paths`.
    """
    relative_paths = [path.relative_to(directory.root) for path in paths]
    # An archive with no key may be an interrupted run's, which this one completes.
    archive = next(
        candidate
        for number in count(1)
        if not (candidate := OutputDirectory(directory.archives / str(number))).has_key()
        and not any((candidate.root / path).exists() for path in relative_paths)
    )
    with ExitStack() as rollback:
        for path in relative_paths:
            (archive.root / path).parent.mkdir(parents=True, exist_ok=True)
            (directory.root / path).rename(archive.root / path)
            rollback.callback((archive.root / path).rename, directory.root / path)
        if directory.has_key():
            write_file(archive.key_file, directory.key_file.read_bytes(), durable=True)
            rollback.callback(archive.key_file.unlink)
        yield archive.root
        rollback.pop_all()
