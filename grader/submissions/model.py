"""The records that importing submissions produces, before marking."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec

from drillbook.common.errors import SourceLocation


class ReviewItem(msgspec.Struct, frozen=True):
    """An answer that is not a single piece of text, and so needs manual review."""

    cause: Literal["conflict", "several-lines", "not-text", "too-long", "no-letter", "dash"]
    message: str
    texts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ParsedResponse:
    """The content of one file, or of one student's table rows, before roster matching.

    A part is in `answers` or in `review_items`, or in neither if it is blank. `notes` is the text
    that belongs to no part.
    """

    source: SourceLocation
    answers: Mapping[str, str]
    review_items: Mapping[str, ReviewItem] = field(default_factory=dict)
    ids: tuple[str, ...] = ()
    name: str = ""
    email: str = ""
    account: str = ""  # The respondent's email address, as recorded by a form.
    sheet: str | None = None
    submitted_at: datetime | None = None
    notes: tuple[str, ...] = ()
    in_table: bool = False
    column_ids: tuple[str, ...] = ()  # The parts that head a table's columns, in order.
    error_message: str = ""  # Set if this row of an otherwise readable table is invalid.


class LmsIdentity(msgspec.Struct, frozen=True):
    """The sender of a submission, as recorded by the system that collected it.

    `id` is Canvas's user number, Moodle's participant number, Blackboard's user name or the email
    address that a form recorded. Moodle's feedback zip must reuse `directory_name`.
    """

    system: Literal["canvas", "moodle", "blackboard", "forms"]
    id: str
    name: str = ""
    directory_name: str = msgspec.field(default="", name="folder")
    late: bool | None = None
    submitted_at: datetime | None = msgspec.field(default=None, name="submitted")


class IdentityWarning(msgspec.Struct, frozen=True):
    """The reason that a submission has no student, or that its student needs confirmation."""

    cause: Literal["mismatch", "unknown-id", "ambiguous", "no-id", "unconfirmed"]
    message: str


class Submission(msgspec.Struct, frozen=True):
    """One student's answers from one source.

    `digest` covers the claimed identity, the time and the answers, so saving the file again or
    adding rows to its table does not change it. `identity_warning` is always set when `student_id`
    is None. `column_ids` is set only for a row of a table with a column for each part.
    """

    source: SourceLocation
    digest: str
    student_id: str | None
    answers: Mapping[str, str]
    review_items: Mapping[str, ReviewItem] = msgspec.field(default_factory=dict, name="held")
    raw_id: str | None = msgspec.field(default=None, name="typed_id")
    lms: LmsIdentity | None = None
    identity_warning: IdentityWarning | None = msgspec.field(default=None, name="doubt")
    sheet: str | None = None
    submitted_at: datetime | None = msgspec.field(default=None, name="submitted")
    late: bool | None = None
    notes: tuple[str, ...] = ()
    column_ids: tuple[str, ...] | msgspec.UnsetType = msgspec.field(
        default=msgspec.UNSET, name="columns"
    )


class RejectedFile(msgspec.Struct, frozen=True):
    """A file or row that produced no answers, with its student if known.

    `kind` is `unreadable` if it may contain a student's work, `blank` if no answer is filled in,
    and `skipped` if it is not an answer file.
    """

    source: SourceLocation
    kind: Literal["unreadable", "blank", "skipped"]
    message: str
    student_id: str | None = None
    lms: LmsIdentity | None = None


@dataclass(frozen=True, slots=True)
class ImportResult:
    """The result of an import. Every input file yields a submission or a rejected file.

    `checksums` cover the files on disk that were opened: a zip, not its entries.
    """

    submissions: tuple[Submission, ...]
    rejected_files: tuple[RejectedFile, ...]
    checksums: Mapping[Path, str]
