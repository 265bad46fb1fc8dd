"""Read scan files into private/scans/, in worker processes. Stored pages are not read again."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from copy import replace
from dataclasses import dataclass
from functools import partial
from itertools import batched
from pathlib import Path

from PIL import Image
from pypdfium2 import PdfiumError
from threadpoolctl import threadpool_limits

from drillbook.common.errors import InputError
from drillbook.common.workers import ProgressReporter, map_in_processes
from drillbook.generator.assignment.directory import HANDOUT_STEM, OutputDirectory
from drillbook.generator.assignment.document_writer import format_version_name
from drillbook.generator.papers.layout import PaperLayout
from drillbook.grader.scans import files, store
from drillbook.grader.scans.page_reader import read_page_image
from drillbook.grader.submissions.model import RejectedFile
from drillbook.grader.submissions.scan_files import ScanFile
from drillbook.grader.submissions.sources import format_input_error

# PDFium keeps decoded images until a document is closed, so this bounds a worker's memory.
PAGES_PER_JOB = 8
# Each job parses its file's page tree, so a long file needs longer jobs to stay linear.
MAX_JOBS_PER_FILE = 300


@dataclass(frozen=True, slots=True)
class _PageRange:
    path: Path
    source: str
    file_id: str
    source_pages: tuple[int, ...]


def import_scans(
    directory: OutputDirectory,
    scan_files: Sequence[ScanFile],
    layouts: Mapping[str, PaperLayout],
    worker_count: int | None,
    progress: ProgressReporter,
) -> tuple[dict[str, ScanFile], list[RejectedFile]]:
    """Store every page of `scan_files`. Return the files read, by file id, and the rejected."""
    ranges: list[_PageRange] = []
    read_files: dict[str, ScanFile] = {}
    rejected_files = []
    for file in scan_files:
        try:
            with files.open_scan(file.path) as document:
                page_count = files.count_pages(document)
            file_id = _compute_file_id(file)
        except InputError as error:
            rejected_files.append(replace(file.rejection, message=format_input_error(error)))
            continue
        except OSError as error:
            message = f"Cannot read this: {error.strerror}."
            rejected_files.append(replace(file.rejection, message=message))
            continue
        if file_id in read_files:
            message = f"This is a copy of {read_files[file_id].rejection.source}."
            rejected_files.append(replace(file.rejection, kind="skipped", message=message))
            continue
        read_files[file_id] = file
        unread_pages = (
            number
            for number in range(1, page_count + 1)
            if not directory.get_scan_reading_file(store.format_page_id(file_id, number)).exists()
        )
        job_size = max(PAGES_PER_JOB, page_count // MAX_JOBS_PER_FILE)
        ranges += (
            _PageRange(file.path, file.rejection.source.file, file_id, numbers)
            for numbers in batched(unread_pages, job_size, strict=False)
        )
    outcomes = map_in_processes(partial(_read_range, directory, layouts), ranges, worker_count)
    for _ in progress("Reading scans", outcomes, len(ranges)):
        pass
    return read_files, rejected_files


def _compute_file_id(file: ScanFile) -> str:
    with file.path.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256")
    digest.update(os.fsencode(Path(file.rejection.source.file).name))
    return digest.hexdigest()[:16]


def _read_range(
    directory: OutputDirectory, layouts: Mapping[str, PaperLayout], job: _PageRange
) -> None:
    # The networks are too small to gain from threads, and every core has a worker.
    with threadpool_limits(1), files.open_scan(job.path) as document:
        for number in job.source_pages:
            page = store.ScannedPage(
                store.SCAN_FORMAT, job.file_id, job.source, number, "unreadable"
            )
            try:
                scan = files.render_page(document, number - 1)
                page, image = read_page_image(
                    scan, page, layouts, partial(_render_print, directory)
                )
            except InputError as error:
                page, image = replace(page, message=format_input_error(error)), b""
            store.write_page(directory, page, image)


def _render_print(
    directory: OutputDirectory, layout: PaperLayout, page_number: int, pixels_per_mm: float
) -> Image.Image | None:
    """The `PrintRenderer` for the handouts in `directory`."""
    handout = directory.get_handout_directory(layout.student or format_version_name(layout.version))
    try:
        return files.render_handout_page(
            handout / f"{HANDOUT_STEM}.pdf", page_number, pixels_per_mm
        )
    except OSError, PdfiumError:
        return None
