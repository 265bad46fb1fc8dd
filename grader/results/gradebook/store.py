"""grading.json and marks.json: the state kept between runs, from which all reports are rebuilt."""

from collections.abc import Iterator
from copy import replace
from pathlib import Path
from typing import Literal

import msgspec

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.files import write_file
from drillbook.common.stored import make_damage_error, read_stored_file
from drillbook.common.tabular.roster import Student, to_directory_name
from drillbook.generator.assignment.corrections import Corrections
from drillbook.generator.assignment.directory import LAYOUT, OutputDirectory
from drillbook.generator.assignment.key import Key, read_key
from drillbook.generator.spec.fields import MARKUP_KEY
from drillbook.grader.results.gradebook.validation import (
    FieldError,
    iter_results_errors,
    iter_state_errors,
)
from drillbook.grader.results.model import Results
from drillbook.grader.submissions.model import RejectedFile, Submission

FORMAT_VERSION = 1
# grading.json is format 2 if a correction has `credit` or `partial_credit`, and 3 with a journal
# or a table's columns.
# It is 4 if a corrected spec has `markup`.
MAX_STATE_FORMAT = 4
# The JSON names of the fields of format 3. Lower formats are written without them.
JOURNAL_FIELDS = ("journal", "rubric_edits", "identities", "rubric_items", "conflict")
# The JSON names of fields that the first files of this format lack.
OPTIONAL_FIELDS = ("columns", "gone", "out_of", "rules", "checksums", "unreadable", "nothing_read")
# The `part` of a decision that applies to a whole submission.
WHOLE_FILE = "file"
# The `origin` of a submission that is derived from scanned pages.
SCAN_ORIGIN = LAYOUT.scans.as_posix()


class StoredSubmission(msgspec.Struct, frozen=True):
    """An imported submission.

    `origin` is the file's path relative to the output directory, and `run_number` the run that
    first read it. `replaced` means that the file has since been read with other answers, and
    `removed` that it has been edited and no longer has this student's answers.
    """

    submission: Submission
    origin: str
    run_number: int = msgspec.field(name="run")
    replaced: bool = False
    removed: bool = msgspec.field(default=False, name="gone")


class StoredRejectedFile(msgspec.Struct, frozen=True):
    """A file with no usable answers. `origin` and `run_number` are as in `StoredSubmission`."""

    rejected_file: RejectedFile = msgspec.field(name="set_aside")
    origin: str
    run_number: int = msgspec.field(default=0, name="run")


class ReviewDecision(msgspec.Struct, frozen=True):
    """A decision from review.csv or the journal. An empty decision withdraws the previous one.

    `subject` is a student id, or a file id if `part` is `WHOLE_FILE`. `answer_hash` identifies the
    answer that the instructor reviewed, and `out_of` is the part's maximum at that time. The mark
    "rubric" is the sum of `rubric_item_ids`. `conflict` describes two decisions that disagreed, and
    `journal_number` is the journal's entry, or 0 for review.csv.
    """

    subject: str
    part: str
    answer_hash: str = msgspec.field(default="", name="answer")
    run_number: int = msgspec.field(default=0, name="run")
    mark: float | Literal["auto", "rubric"] | None = None
    read_as: str = ""
    comment: str = ""
    out_of: float | None = None
    rubric_item_ids: tuple[str, ...] = msgspec.field(default=(), name="rubric_items")
    conflict: str = ""
    journal_number: int = msgspec.field(default=0, name="journal")

    @property
    def is_active(self) -> bool:
        return self.resolves_review or bool(self.comment or self.conflict)

    @property
    def resolves_review(self) -> bool:
        return self.mark is not None or bool(self.read_as)


class RubricEdit(msgspec.Struct, frozen=True):
    """A rubric item as staff last left it. `out_of` is the part's maximum at that time."""

    entry_index: int = msgspec.field(name="entry")
    part_index: int = msgspec.field(name="part")
    item_id: str = msgspec.field(name="item")
    text: str
    marks: float
    out_of: float
    is_deleted: bool = msgspec.field(default=False, name="deleted")

    @property
    def target(self) -> tuple[int, int, str]:
        return self.entry_index, self.part_index, self.item_id


class GradingState(msgspec.Struct, frozen=True):
    """The content of grading.json: every input from students and staff.

    `decisions` is append-only, and the last one on a subject and part is active. `checksums` maps
    each origin to the checksum of its file when it was last read. `journal_number` is the last
    journal entry that is included, and `identities` has the real student of each unnamed copy.
    """

    format: int = FORMAT_VERSION
    run_number: int = msgspec.field(default=0, name="run")
    submissions: tuple[StoredSubmission, ...] = msgspec.field(default=(), name="received")
    rejected_files: tuple[StoredRejectedFile, ...] = msgspec.field(default=(), name="unused")
    decisions: tuple[ReviewDecision, ...] = ()
    corrections: Corrections = msgspec.field(default_factory=Corrections)
    solutions: Literal["auto", "show", "withhold"] = "auto"
    checksums: dict[str, str] = msgspec.field(default_factory=dict)
    journal_number: int = msgspec.field(default=0, name="journal")
    rubric_edits: tuple[RubricEdit, ...] = ()
    identities: dict[str, Student] = msgspec.field(default_factory=dict)

    def index_active_decisions(self) -> dict[tuple[str, str], int]:
        """Return the index of the last decision by (subject, part), omitting empty decisions."""
        last_indexes = {
            (decision.subject, decision.part): index
            for index, decision in enumerate(self.decisions)
        }
        return {
            target: index
            for target, index in last_indexes.items()
            if self.decisions[index].is_active
        }


class _StoredResults(msgspec.Struct, frozen=True):
    format: int
    results: Results


def get_feedback_path(output_directory: Path, student_id: str) -> Path:
    """Return the path of the feedback page of `student_id` in `output_directory`."""
    return OutputDirectory(output_directory).feedback / f"{to_directory_name(student_id)}.html"


def read_grading_state(output_directory: Path, key: Key | None = None) -> GradingState:
    """Return the content of grading.json, or an empty state if there is no such file.

    Raises InputError if it is invalid for `key`, which defaults to the key in `output_directory`.
    """
    path = OutputDirectory(output_directory).grading_state_file
    if not path.exists():
        return GradingState()
    remedy = "Undo the edit, or restore it from a copy: it holds the submissions and decisions."
    optional_fields = OPTIONAL_FIELDS + JOURNAL_FIELDS
    state = read_stored_file(
        path, GradingState, MAX_STATE_FORMAT, optional_fields=optional_fields, remedy=remedy
    )
    _raise_first_error(iter_state_errors(state, key or read_key(output_directory)), path, remedy)
    return state


def read_stored_corrections(output_directory: Path) -> Corrections:
    """Return the corrections stored in `output_directory`, to pass to `mark_paper`."""
    return read_grading_state(output_directory).corrections


def read_latest_results(output_directory: Path) -> Results:
    """Return the last run's results. Raises InputError if marks.json is missing or invalid."""
    path, remedy = (
        OutputDirectory(output_directory).marks_file,
        "Run `drillbook grade` on the folder.",
    )
    if not path.exists():
        raise InputError(
            "Nothing has been graded here.", SourceLocation(str(output_directory)), remedy
        )
    remedy = "Undo the edit, or delete the file and run `drillbook grade`, which writes it again."
    stored = read_stored_file(
        path, _StoredResults, FORMAT_VERSION, optional_fields=OPTIONAL_FIELDS, remedy=remedy
    )
    _raise_first_error(iter_results_errors(stored.results), path, remedy)
    return attach_feedback_paths(stored.results, output_directory)


def attach_feedback_paths(results: Results, output_directory: Path) -> Results:
    """Return `results` with feedback paths, which are not stored so that the directory can move."""
    students = (
        replace(result, feedback=get_feedback_path(output_directory, result.student.id))
        if result.status == "graded"
        else result
        for result in results.students
    )
    return replace(results, students=tuple(students))


def write_store(output_directory: Path, state: GradingState, results: Results) -> None:
    """Write `state` to grading.json and `results` to marks.json, and flush both to disk."""
    for path, value in (
        (LAYOUT.grading_state_file, _serialize_state(state)),
        (LAYOUT.marks_file, _StoredResults(FORMAT_VERSION, results)),
    ):
        write_file(
            output_directory / path, msgspec.json.encode(value, enc_hook=str) + b"\n", durable=True
        )


def _serialize_state(state: GradingState) -> object:
    """Return `state` for encoding, in the lowest format that can hold it."""
    if any(MARKUP_KEY in source for source in state.corrections.specs.values()):
        return replace(state, format=4)
    if state.journal_number:
        return replace(state, format=3)

    def remove_journal_fields(value: msgspec.Struct) -> dict[str, object]:
        fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        return {name: item for name, item in fields if name not in JOURNAL_FIELDS}

    decisions = list(map(remove_journal_fields, state.decisions))
    return remove_journal_fields(state) | {
        "format": _select_state_format(state),
        "decisions": decisions,
    }


def _select_state_format(state: GradingState) -> int:
    """Return the format of grading.json for a `state` with no journal entries."""
    if any(stored.submission.column_ids for stored in state.submissions):
        return 3
    corrected_rules = (rules for pair in state.corrections.rules.values() for rules in pair)
    return 2 if any(rules.has_credit_policy for rules in corrected_rules) else FORMAT_VERSION


def _raise_first_error(errors: Iterator[FieldError], path: Path, remedy: str) -> None:
    for problem, json_path in errors:
        raise make_damage_error(path, f"{problem} - at `{json_path}`", remedy)
