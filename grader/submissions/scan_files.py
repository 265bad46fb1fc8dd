"""Select the scans among the files that hold no typed answers."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from copy import replace
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
lazy from filecmp import cmp as compare_files

from drillbook.generator.assignment.directory import (
    ANSWER_FORM_NAME,
    HANDOUT_STEM,
    OutputDirectory,
    is_generated_file,
)
from drillbook.grader.submissions.model import ImportResult, RejectedFile, ReviewItem
from drillbook.grader.submissions.readers.registry import get_suffix
from drillbook.grader.submissions.sources import SCAN_SUFFIXES, ScanExtraction

_UNFILLED_MESSAGE = "This is the paper as it was printed, not a scan of it."
_HANDOUT_NAMES = (f"{HANDOUT_STEM}.pdf", "exam.pdf")


@dataclass(frozen=True, slots=True)
class ScanFile:
    """A file to read as scanned pages. `rejection` is its outcome if that fails."""

    path: Path
    rejection: RejectedFile


@dataclass(frozen=True, slots=True)
class ScriptAnswers:
    """The accepted and the held answers of a scanned script, by part id. A blank is in neither."""

    answers: Mapping[str, str]
    review_items: Mapping[str, ReviewItem]


def split_scan_files(
    imported: ImportResult,
    extraction: ScanExtraction,
    named_paths: Collection[Path],
    directory: OutputDirectory,
) -> tuple[ImportResult, list[ScanFile]]:
    """Return `imported` without its scans, and the scans, including those in `extraction`.

    A link is followed only if it is one of `named_paths`.
    """
    rejected_files, scan_files = [], []
    extracted_paths = {name: iter(paths) for name, paths in extraction.paths.items()}
    get_printed_files = cache(partial(_index_printed_files, directory))
    for file in imported.rejected_files:
        if file.source.file in extracted_paths:
            path = next(extracted_paths[file.source.file], None) if file.kind != "skipped" else None
        else:
            path = _find_scan_on_disk(file, named_paths, directory)
        if path is None:
            rejected_files.append(file)
        elif any(
            compare_files(path, printed, shallow=False)
            for printed in get_printed_files().get(path.stat().st_size, ())
        ):  # It has valid codes, and would be graded as a script with no answers.
            rejected_files.append(replace(file, kind="blank", message=_UNFILLED_MESSAGE))
        else:
            scan_files.append(ScanFile(path, replace(file, kind="unreadable")))
    return replace(imported, rejected_files=tuple(rejected_files)), scan_files


def _index_printed_files(directory: OutputDirectory) -> Mapping[int, list[Path]]:
    """Return the PDFs of the unfilled papers in `directory`, by their size in bytes."""
    paths = defaultdict(list)
    for path in directory.combined_pdf, *directory.handouts.glob(f"*/{HANDOUT_STEM}.pdf"):
        if path.is_file():
            paths[path.stat().st_size].append(path)
    return paths


def _find_scan_on_disk(
    file: RejectedFile, named_paths: Collection[Path], directory: OutputDirectory
) -> Path | None:
    """Return the path of `file`, unless it is no scan or is one of the unfilled papers."""
    path = Path(file.source.file)
    if get_suffix(path.name) not in SCAN_SUFFIXES or not path.is_file():
        return None
    real_path = path.resolve()
    if path.is_symlink() and path not in named_paths:
        return None
    if is_generated_file(real_path) or real_path == directory.combined_pdf.resolve():
        return None
    if path.name in _HANDOUT_NAMES:
        is_in_handouts = real_path.is_relative_to(directory.handouts.resolve())
        return None if is_in_handouts or path.with_name(ANSWER_FORM_NAME).exists() else path
    return path if file.kind == "unreadable" else None
