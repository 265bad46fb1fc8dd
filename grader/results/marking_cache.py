"""Results of the last run by a hash of their inputs, so that a regrade repeats only what changed.

The cache can be deleted at any time. It is ignored if the program's files have changed.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from fractions import Fraction
from pathlib import Path

import msgspec

from drillbook import common, generator, grader, templates
from drillbook.common.files import write_file
from drillbook.generator.assignment.directory import LAYOUT, OutputDirectory
from drillbook.grader.results.batches import MarkedPaper, OutstandingPaper
from drillbook.grader.results.gradebook.store import get_feedback_path
from drillbook.grader.results.student_answers import StudentAnswers
from drillbook.grader.submissions.scan_files import ScriptAnswers

type MarkingJob = tuple[StudentAnswers, bool]


class _StoredCache(msgspec.Struct, frozen=True):
    """`marked` has each paper with the checksum of its feedback page."""

    outstanding: dict[bytes, OutstandingPaper] = msgspec.field(default_factory=dict)
    marked: dict[bytes, tuple[MarkedPaper, bytes]] = msgspec.field(default_factory=dict)
    scripts: dict[bytes, ScriptAnswers] = msgspec.field(default_factory=dict)


class _RecordUnpickler(pickle.Unpickler):
    """Builds only Drillbook's own records, so that a cache from elsewhere cannot run code."""

    def find_class(self, module_name: str, name: str) -> type:
        value = vars(sys.modules[module_name])[name]
        if value is Fraction or (
            isinstance(value, type)
            and value.__module__.startswith("drillbook.")
            and (is_dataclass(value) or issubclass(value, msgspec.Struct))
        ):
            return value
        raise pickle.UnpicklingError(f"{module_name}.{name} is not a record.")


class MarkingCache:
    """Reads the cache and pages in `directory`, and new pages in `staging`.

    `kept_pages` are the pages, relative to `directory`, that are current and so are not staged.
    """

    def __init__(self, directory: OutputDirectory, staging: OutputDirectory) -> None:
        self._directory, self._staging = directory, staging
        self.kept_pages: set[Path] = set()
        self._program_hash, self._new = _hash_program(), _StoredCache()
        try:
            with directory.cache_file.open("rb") as stream:
                self._old: _StoredCache = _RecordUnpickler(stream).load()
        except Exception:  # It is missing, damaged, or from a version with other classes.
            self._old = _StoredCache()

    def map_outstanding[Paper](
        self,
        context: object,
        papers: Sequence[Paper],
        summarize: Callable[[Sequence[Paper]], list[OutstandingPaper]],
    ) -> list[OutstandingPaper]:
        """Return `summarize(papers)`, which depends on nothing else but `context`."""
        return self._map_jobs(
            context, papers, summarize, self._old.outstanding, self._new.outstanding
        )

    def map_scripts[Job](
        self,
        context: object,
        decide: Callable[[Sequence[Job]], list[ScriptAnswers]],
        jobs: Sequence[Job],
    ) -> list[ScriptAnswers]:
        """Return `decide(jobs)`, which depends on nothing else but `context`."""
        return self._map_jobs(context, jobs, decide, self._old.scripts, self._new.scripts)

    def map_marked(
        self,
        context: object,
        jobs: Sequence[MarkingJob],
        mark: Callable[[Sequence[MarkingJob]], list[MarkedPaper]],
    ) -> list[MarkedPaper]:
        """Return `mark(jobs)`, which stages a page for each job, and depends only on `context`."""
        hashes, recorded_checksums = self._hash_jobs(context, jobs), self._directory.manifest.read()
        missing = {
            key: job
            for key, job in zip(hashes, jobs, strict=True)
            if not self._keep_cached_page(key, recorded_checksums)
        }
        for key, paper in zip(missing, mark(list(missing.values())), strict=True):
            page = get_feedback_path(self._staging.root, paper.result.student.id).read_bytes()
            self._new.marked[key] = paper, hashlib.sha256(page).digest()
        return [self._new.marked[key][0] for key in hashes]

    def write(self) -> None:
        """Replace the stored cache with the entries that this run used."""
        write_file(self._directory.cache_file, pickle.dumps(self._new))

    def _map_jobs[Job, Result](
        self,
        context: object,
        jobs: Sequence[Job],
        compute: Callable[[Sequence[Job]], list[Result]],
        old: dict[bytes, Result],
        new: dict[bytes, Result],
    ) -> list[Result]:
        hashes = self._hash_jobs(context, jobs)
        new |= {key: old[key] for key in old.keys() & hashes}
        missing = {key: job for key, job in zip(hashes, jobs, strict=True) if key not in new}
        new.update(zip(missing, compute(list(missing.values())), strict=True))
        return [new[key] for key in hashes]

    def _hash_jobs(self, context: object, jobs: Sequence[object]) -> list[bytes]:
        prefix = hashlib.sha256(self._program_hash + _encode_value(context)).digest()
        return [hashlib.sha256(prefix + _encode_value(job)).digest() for job in jobs]

    def _keep_cached_page(
        self, key: bytes, recorded_checksums: Mapping[str, Sequence[str]]
    ) -> bool:
        """Keep the page cached under `key`. Return False if it is missing, edited or unrecorded."""
        if key not in self._old.marked:
            return False
        paper, checksum = self._old.marked[key]
        page = get_feedback_path(LAYOUT.root, paper.result.student.id)
        path = self._directory.root / page
        if (
            checksum.hex() not in recorded_checksums.get(page.as_posix(), ())[-1:]
            or not path.is_file()
            or hashlib.sha256(path.read_bytes()).digest() != checksum
        ):
            return False
        self.kept_pages.add(page)
        self._new.marked[key] = paper, checksum
        return True


def _encode_value(value: object) -> bytes:
    def encode_other(item: object) -> object:
        return str(item) if isinstance(item, str) else repr(item)

    return msgspec.msgpack.encode(value, enc_hook=encode_other)


def _hash_program() -> bytes:
    """Return a hash of the size and modification time of every source file and template."""
    roots = (Path(package.__path__[0]) for package in (common, generator, grader, templates))
    paths = sorted(
        parent / name
        for root in roots
        for parent, _, names in root.walk()
        if parent.name != "__pycache__"
        for name in names
    )
    statuses = [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, paths)]
    return hashlib.sha256(_encode_value(statuses)).digest()
