"""journal.jsonl: what staff did in `drillbook review`, one JSON line an action.

The file is only appended to, so storing an action costs one fsync whatever the size of the class.
`grade` copies the entries into grading.json, and the journal remains as the history.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import msgspec
lazy from filelock import FileLock

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.files import write_file
from drillbook.common.stored import RESTORE_REMEDY, decode_strictly
from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.grader.results.gradebook.store import ReviewDecision, RubricEdit

JOURNAL_FORMAT = 1


class DecisionChange(msgspec.Struct, frozen=True, tag="decision"):
    """`before` is the decision that the marker saw, which is empty if there was none."""

    before: ReviewDecision
    after: ReviewDecision


class RubricChange(msgspec.Struct, frozen=True, tag="rubric"):
    """A new item's `before` is the same item, deleted."""

    before: RubricEdit
    after: RubricEdit


class ScriptChange(msgspec.Struct, frozen=True, tag="script"):
    """A student's answers by part id, as staff typed them from paper. None means not typed."""

    student_id: str
    run_number: int
    before: dict[str, str] | None
    after: dict[str, str] | None


class IdentityChange(msgspec.Struct, frozen=True, tag="identity"):
    """The real student who wrote the unnamed copy `student_id`."""

    student_id: str
    before: Student | None
    after: Student | None


type JournalChange = DecisionChange | RubricChange | ScriptChange | IdentityChange


class JournalEntry(msgspec.Struct, frozen=True):
    """One action, whose `changes` apply together. `number` increases from line to line.

    `action_id` makes a repeated request idempotent. `page` is the path of the page that shows the
    action, and `undoes` the number of the entry that this one reverts, or 0.
    """

    format: int
    number: int
    action_id: str
    time: datetime
    marker_id: str
    marker_name: str
    page: str
    summary: str
    changes: tuple[JournalChange, ...]
    undoes: int = 0


class _EntryHeader(msgspec.Struct, frozen=True):
    format: int


class Journal:
    """A reader and writer that remembers how much of the journal of `directory` it has read."""

    def __init__(self, directory: OutputDirectory) -> None:
        self.path = directory.journal_file
        self._lock_path = directory.journal_lock_file
        self._offset = 0
        self._line_count = 0

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Exclude other processes from the journal. It is held only for one read and append."""
        with FileLock(self._lock_path, fallback_to_soft=False):
            yield

    def is_replaced(self) -> bool:
        """Return whether the file is now shorter than what has been read from it."""
        return self._offset > (self.path.stat().st_size if self.path.exists() else 0)

    def read_new_entries(self) -> list[JournalEntry]:
        """Return the entries since the last call. Raises InputError for a damaged line.

        An incomplete last line is from a writer that was killed before it reported success.
        """
        if not self.path.exists():
            return []
        with self.path.open("rb") as stream:
            stream.seek(self._offset)
            *lines, incomplete_line = stream.read().split(b"\n")
        entries = [
            self._decode_entry(line, line_number)
            for line_number, line in enumerate(lines, self._line_count + 1)
            if line.strip()
        ]
        self._offset += sum(map(len, lines)) + len(lines)
        self._line_count += len(lines)
        if _is_json(incomplete_line):  # Only the line break is missing, as after a text editor.
            entries.append(self._decode_entry(incomplete_line, self._line_count + 1))
            self._offset += len(incomplete_line)
        return entries

    def append_entry(self, entry: JournalEntry) -> None:
        """Store `entry` durably, or not at all. The caller holds the lock and has read every entry.

        The entry is returned by the next `read_new_entries`.
        """
        if not self.path.exists():
            write_file(self.path, b"", durable=True)
        with self.path.open("r+b", buffering=0) as stream:
            stream.truncate(self._offset)
            stream.seek(max(self._offset - 1, 0))
            separator = b"" if stream.read(1) in (b"", b"\n") else b"\n"
            remaining = memoryview(separator + msgspec.json.encode(entry) + b"\n")
            try:
                while remaining:
                    remaining = remaining[stream.write(remaining) :]
                os.fsync(stream.fileno())
            except OSError:
                stream.truncate(self._offset)
                raise

    def _decode_entry(self, line: bytes, line_number: int) -> JournalEntry:
        location = SourceLocation(str(self.path), line_number)
        try:
            file_format = msgspec.json.decode(line, type=_EntryHeader).format
            if file_format > JOURNAL_FORMAT:
                problem = (
                    f"A newer Drillbook wrote this line: `format` is {file_format}, "
                    f"over {JOURNAL_FORMAT}."
                )
                raise InputError(problem, location, "Upgrade Drillbook.")
            return decode_strictly(line, JournalEntry)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise InputError(f"The line is damaged: {error}.", location, RESTORE_REMEDY) from None


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line)
    except msgspec.DecodeError, UnicodeDecodeError:
        return False
    return True
