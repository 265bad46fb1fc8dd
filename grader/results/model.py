"""The results of grading a class, as stored in marks.json."""

from pathlib import Path
from typing import Literal

import msgspec

from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.part_id import parse_part_id
from drillbook.grader.marking.marks import Verdict
from drillbook.grader.submissions.model import LmsIdentity

type StudentStatus = Literal["graded", "missing", "unreadable", "wrong sheet"]
type FileStatus = Literal[
    "graded",
    "duplicate",
    "replaced",
    "ignored",
    "unknown id",
    "wrong sheet",
    "unreadable",
    "blank",
    "skipped",
]
type PageStatus = Literal[
    "identified",
    "blank",
    "duplicate",
    "missing",
    "another exam",
    "unreadable",
    "unplaced",
    "ignored",
]


class PartResult(msgspec.Struct, frozen=True):
    """One student's result on one part.

    `display_text` is the parsed form of `raw_answer`, and `note` is a remark that reveals no
    answer. `entry_index` is the problem's index in the key. `by_hand` means that the instructor set
    the score, and `stale` that their decision no longer applies. A dropped part scores 0 of 0.
    """

    id: str
    raw_answer: str = msgspec.field(name="typed")
    verdict: Verdict
    score: float
    max: float
    entry_index: int = msgspec.field(name="entry")
    traps: tuple[str, ...] = ()
    display_text: str = msgspec.field(default="", name="shown")
    note: str = ""
    comment: str = ""
    by_hand: bool = False
    stale: bool = False
    dropped: bool = False

    @property
    def needs_review(self) -> bool:
        return self.verdict == "review" and not self.dropped

    @property
    def letter(self) -> str:
        return parse_part_id(self.id)[1]

    @property
    def question_number(self) -> int:
        return parse_part_id(self.id)[0]


class StudentResult(msgspec.Struct, frozen=True):
    """One student's total and parts.

    `score` and `feedback` are None unless `status` is "graded": a missing submission is not a zero.
    A `provisional` score depends on a pending row of review.csv. `lms` is the sender's identity
    according to an LMS.
    """

    student: Student
    status: StudentStatus
    score: float | None
    max: float
    provisional: bool = False
    parts: tuple[PartResult, ...] = ()
    feedback: Path | None = None
    lms: LmsIdentity | None = None
    late: bool | None = None
    note: str = ""


class FileResult(msgspec.Struct, frozen=True):
    """The outcome for one file, or for one student's row of a table.

    `file_id` identifies it in review.csv, and `needs_review` means that it has a pending row there.
    """

    source: str
    status: FileStatus
    student_id: str | None = None
    note: str = ""
    file_id: str = msgspec.field(default="", name="mark")
    needs_review: bool = msgspec.field(default=False, name="unsettled")


class ScoreChange(msgspec.Struct, frozen=True):
    """A student's totals in the previous run and this one. `parts` describes each changed part."""

    student: Student
    before: float
    max_before: float
    after: float | None
    max_after: float
    parts: tuple[str, ...]


class Results(msgspec.Struct, frozen=True):
    """Every student in the key's order, and every file imported by any run.

    `corrections` describes the active corrections. `withheld_page_count` counts the feedback pages
    that omit a worked solution. `unreadable` names this run's unreadable files, and `nothing_read`
    means that it had no other files with answers.
    """

    title: str
    course: str
    students: tuple[StudentResult, ...]
    files: tuple[FileResult, ...]
    changes: tuple[ScoreChange, ...] = ()
    corrections: tuple[str, ...] = ()
    withheld_page_count: int = msgspec.field(default=0, name="withheld")
    warnings: tuple[str, ...] = ()
    unreadable: frozenset[str] = frozenset()
    nothing_read: bool = False

    @property
    def graded(self) -> tuple[StudentResult, ...]:
        return tuple(result for result in self.students if result.status == "graded")

    @property
    def review_row_count(self) -> int:
        """The number of rows of review.csv that need a decision."""
        part_count = sum(part.needs_review for result in self.students for part in result.parts)
        return part_count + sum(file.needs_review for file in self.files)


class PageResult(msgspec.Struct, frozen=True):
    """The outcome for page `source_page` of the scan file `source`, or for a missing page.

    `page_number` is the number printed on it.
    """

    source: str
    source_page: int | None
    status: PageStatus
    student_id: str | None
    page_number: int | None
    note: str = ""


class ScannedResults(Results, frozen=True):
    """The results of a class with scans. marks.json omits `pages`: each run derives them again."""

    pages: tuple[PageResult, ...] = ()


def attach_pages(results: Results, pages: tuple[PageResult, ...]) -> Results:
    """Return `results` with `pages`, if there are any."""
    return ScannedResults(**msgspec.structs.asdict(results), pages=pages) if pages else results


def get_pages(results: Results) -> tuple[PageResult, ...]:
    """Return the scanned and missing pages of `results`."""
    return results.pages if isinstance(results, ScannedResults) else ()


def format_score(score: float) -> str:
    """Return `score` to at most four decimal places, without trailing zeros or a negative zero."""
    return f"{round(score, 4) + 0.0:.10g}"
