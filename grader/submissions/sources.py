"""Traverse directories and zips for submission files. Only a zip's scans are put on disk."""

import hashlib
import io
import os
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO

lazy from bs4 import UnicodeDammit

from drillbook.common.errors import InputError
from drillbook.common.files import open_atomic
from drillbook.common.tabular.reader import MAX_FILE_BYTES, read_bytes
from drillbook.common.tabular.workbook import MAX_COMPRESSION_RATIO, MAX_EXCESS_BYTES
from drillbook.generator.assignment.directory import LAYOUT, OutputDirectory, is_generated_file
from drillbook.grader.submissions.readers.registry import (
    READERS,
    check_readable,
    get_suffix,
)

MAX_ZIP_DEPTH = 3
MAX_ZIP_ENTRY_COUNT = 100_000
MAX_EXTRACTED_BYTES = 500_000_000
MAX_SCAN_BYTES = 2_000_000_000
SCAN_SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".heic", ".heif")

_SYSTEM_FILE = re.compile(r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini", re.IGNORECASE)
_UTF8_NAME_FLAG = 0x800
_GENERATED_FILE_MESSAGE = "This is Drillbook's own key, solutions or results."


@dataclass(frozen=True, slots=True)
class SubmissionFile:
    """A file's `data`, or its `skip_reason`, or the `error_message` from reading it.

    `path_components` are the names of the enclosing directories and zips, then the file's own.
    """

    name: str
    path_components: tuple[str, ...]
    data: bytes = b""
    skip_reason: str = ""
    error_message: str = ""


@dataclass(slots=True)
class ScanExtraction:
    """The scans that were copied from zips into `directory`: `paths` by `SubmissionFile.name`.

    A zip can hold several entries with one name.
    """

    directory: Path
    paths: dict[str, list[Path]] = field(default_factory=dict)
    file_count: int = 0

    def copy_entry(self, name: str, stream: IO[bytes]) -> None:
        """Write `stream` to a numbered file, since the entry's `name` is not trusted."""
        self.file_count += 1
        with open_atomic(path := self.directory / str(self.file_count)) as output:
            shutil.copyfileobj(stream, output)
        self.paths.setdefault(name, []).append(path)


@dataclass(slots=True)
class _ExtractionBudget:
    """The remaining extraction limits, shared by a zip and the zips nested in it."""

    remaining_bytes: int
    remaining_entry_count: int
    remaining_excess_bytes: int
    scans: ScanExtraction | None
    remaining_scan_bytes: int = MAX_SCAN_BYTES


@dataclass(slots=True)
class _TraversalState:
    real_paths: set[str]
    checksums: dict[Path, str]
    scans: ScanExtraction | None


def iter_submission_files(
    paths: Iterable[Path], checksums: dict[Path, str], scans: ScanExtraction | None = None
) -> Iterator[SubmissionFile]:
    """Yield each file under `paths` once, in argument order and then by name.

    The checksum of each file on disk that is opened is added to `checksums`, and each scan in a zip
    to `scans`.
    """
    state = _TraversalState(set(), checksums, scans)
    for path in paths:
        absolute_path = Path(os.path.normpath(path.absolute()))
        path_components = (
            (absolute_path.name,)
            if path.is_dir()
            else (absolute_path.parent.name, absolute_path.name)
        )
        yield from _iter_path(path, tuple(map(_replace_surrogates, path_components)), state)


def compute_checksum(path: Path) -> str:
    """Return a truncated SHA-256 of the file at `path`, or "" if it cannot be read."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()[:16]
    except OSError:
        return ""


def format_input_error(error: InputError) -> str:
    """Return the problem and remedy of `error`, without its location."""
    return f"{error.problem} {error.remedy}".strip()


def _replace_surrogates(name: str) -> str:
    """Replace the non-UTF-8 bytes of the file name `name`, which reports could not encode."""
    return name.encode(errors="replace").decode()


def _iter_path(
    path: Path, path_components: tuple[str, ...], state: _TraversalState
) -> Iterator[SubmissionFile]:
    if (real_path := os.path.realpath(path)) in state.real_paths:
        return
    state.real_paths.add(real_path)
    source = SubmissionFile(_replace_surrogates(str(path)), path_components)
    try:
        size = path.stat().st_size
        if is_generated_file(Path(real_path)):
            yield replace(source, skip_reason=_GENERATED_FILE_MESSAGE)
        elif path.is_dir():
            yield from _iter_directory(path, source, state)
        elif skip_reason := _get_skip_reason(path_components):
            yield replace(source, skip_reason=skip_reason)
        elif not path.is_file():
            yield replace(source, error_message="This is not an ordinary file.")
        elif get_suffix(path.name) == ".zip":
            state.checksums[Path(source.name)] = compute_checksum(path)
            budget = _ExtractionBudget(
                MAX_EXTRACTED_BYTES, MAX_ZIP_ENTRY_COUNT, MAX_EXCESS_BYTES, state.scans
            )
            yield from _iter_archive(path, source, budget, 1)
        else:
            check_readable(source.name, size)
            state.checksums[Path(source.name)] = compute_checksum(path)
            yield replace(source, data=read_bytes(path))
    except OSError as error:
        yield replace(source, error_message=f"Cannot read this: {error.strerror}.")
    except InputError as error:
        yield replace(source, error_message=format_input_error(error))


def _iter_directory(
    path: Path, directory: SubmissionFile, state: _TraversalState
) -> Iterator[SubmissionFile]:
    children = sorted(path.iterdir())
    if not children:
        yield replace(directory, skip_reason="The folder is empty.")
    has_key = OutputDirectory(path).has_key()
    for child in children:
        source = SubmissionFile(
            _replace_surrogates(str(child)),
            (*directory.path_components, _replace_surrogates(child.name)),
        )
        if has_key and child.name in (LAYOUT.private.name, LAYOUT.results.name):
            yield replace(
                source,
                skip_reason=f"{_GENERATED_FILE_MESSAGE} To read a file in it, name the file.",
            )
        elif child.is_symlink():
            yield replace(source, error_message="Links are not followed. Name the file itself.")
        elif child.name.startswith(".") and child.is_dir():
            yield replace(source, skip_reason="This is a hidden folder.")
        else:
            yield from _iter_path(child, source.path_components, state)


def _get_skip_reason(path_components: tuple[str, ...]) -> str:
    if _SYSTEM_FILE.fullmatch(path_components[-1]) or "__MACOSX" in path_components:
        return "This is a system or editor's file."
    is_in_handout = LAYOUT.handouts.name in path_components[:-2]
    if is_in_handout and get_suffix(path_components[-1]) in (".svg", ".tex", ".typ"):
        return "This is part of a handout."
    return ""


def _iter_archive(
    file: Path | io.BytesIO, parent: SubmissionFile, budget: _ExtractionBudget, depth: int
) -> Iterator[SubmissionFile]:
    try:
        archive = zipfile.ZipFile(file)
    except zipfile.BadZipFile, ValueError, NotImplementedError:
        yield replace(parent, error_message="This zip is damaged. Download it again.")
        return
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        if error_message := _charge_budget(entries, budget, depth):
            yield replace(parent, error_message=error_message)
            return
        for entry in entries:
            source = _extract_entry(archive, entry, parent, budget)
            if source.error_message or source.skip_reason or get_suffix(source.name) != ".zip":
                yield source
            else:
                stream = io.BytesIO(source.data)
                yield from _iter_archive(stream, replace(source, data=b""), budget, depth + 1)


def _charge_budget(entries: list[zipfile.ZipInfo], budget: _ExtractionBudget, depth: int) -> str:
    """Deduct `entries` from `budget` and return "", or return the reason to reject the zip."""
    if depth > MAX_ZIP_DEPTH:
        return f"Zips are nested over {MAX_ZIP_DEPTH} deep. Unpack this one yourself."
    if not entries:
        return "The zip is empty."
    readable_entries = [
        entry for entry in entries if entry.file_size <= _get_max_entry_bytes(entry.filename)
    ]
    byte_count = sum(entry.file_size for entry in readable_entries)
    if byte_count > budget.remaining_bytes:
        return (
            f"The zip unpacks to too much: {byte_count:,} bytes. "
            "If you trust it, unpack it yourself."
        )
    if len(entries) > budget.remaining_entry_count:
        return f"The zip holds over {MAX_ZIP_ENTRY_COUNT:,} files."
    if sum(map(_compute_excess_bytes, readable_entries)) > budget.remaining_excess_bytes:
        budget.remaining_excess_bytes = 0  # Parsing even part of a zip bomb is slow.
    budget.remaining_bytes -= byte_count
    budget.remaining_entry_count -= len(entries)
    return ""


def _compute_excess_bytes(entry: zipfile.ZipInfo) -> int:
    """Return the size of `entry` beyond `MAX_COMPRESSION_RATIO`, which is 0 for a normal file.

    Only this excess is charged, so one student's zip bomb does not block the other files.
    """
    return max(0, entry.file_size - MAX_COMPRESSION_RATIO * entry.compress_size)


def _get_max_entry_bytes(name: str) -> int:
    if (suffix := get_suffix(name)) == ".zip":
        return MAX_FILE_BYTES
    return READERS[suffix].max_bytes if suffix in READERS else 0


def _extract_entry(
    archive: zipfile.ZipFile,
    entry: zipfile.ZipInfo,
    parent: SubmissionFile,
    budget: _ExtractionBudget,
) -> SubmissionFile:
    name = _decode_entry_name(entry)
    components = name.split("/")
    source = SubmissionFile(f"{parent.name}/{name}", (*parent.path_components, *components))
    if ".." in components or re.match("/|[A-Za-z]:/", name):
        return SubmissionFile(
            source.name,
            (*parent.path_components, ""),
            error_message="Its path leads outside the zip.",
        )
    if skip_reason := _get_skip_reason(source.path_components):
        return replace(source, skip_reason=skip_reason)
    scans = budget.scans if get_suffix(name) in SCAN_SUFFIXES else None
    try:
        if scans:
            if entry.file_size > budget.remaining_scan_bytes:
                message = f"The zip has over {MAX_SCAN_BYTES:,} bytes of scans. Unpack it yourself."
                return replace(source, error_message=message)
        elif get_suffix(name) != ".zip":
            check_readable(source.name, entry.file_size)
        elif entry.file_size > MAX_FILE_BYTES:
            return replace(source, error_message=f"The zip is over {MAX_FILE_BYTES:,} bytes.")
        # Only these two methods can stop decompressing at the entry's declared size.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return replace(
                source, error_message="It is packed by an unusual method. Unpack it yourself."
            )
        if (excess_bytes := _compute_excess_bytes(entry)) > budget.remaining_excess_bytes:
            message = f"It unpacks to too much: {entry.file_size:,} bytes."
            return replace(source, error_message=f"{message} If you trust it, unpack it yourself.")
        budget.remaining_excess_bytes -= excess_bytes
        with archive.open(entry) as stream:
            if scans:
                budget.remaining_scan_bytes -= entry.file_size
                scans.copy_entry(source.name, stream)
                check_readable(source.name, entry.file_size)  # Raises, as for a scan on disk.
            return replace(source, data=stream.read(entry.file_size + 1))
    except InputError as error:
        return replace(source, error_message=format_input_error(error))
    except Exception:  # zipfile and zlib raise many unrelated types on damaged entries.
        return replace(source, error_message="It is damaged, or protected by a password.")


def _decode_entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    # zipfile replaces `filename` if the entry has a Unicode path field.
    if entry.flag_bits & _UTF8_NAME_FLAG or entry.filename != entry.orig_filename:
        return name
    # zipfile assumed cp437, but macOS writes UTF-8 without setting the flag.
    return str(UnicodeDammit(name.encode("cp437"), ["utf-8", "cp437"]).unicode_markup)
