"""The layout of an output directory. No other module spells out its paths."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from drillbook.common.files import create_temporary_directory, lock_directory
from drillbook.common.manifest import Manifest
from drillbook.common.tabular.roster import to_directory_name

ANSWER_FORM_NAME = "answers.txt"
HANDOUT_STEM = "sheet"
_GENERATED_PATH = re.compile(
    r"(?P<root>.*)/(private/((key|output|grading|marks|manifest|printed)\.json|(answer-key|versions)\.csv"
    r"|journal\.jsonl|\.(cache|token|journal-lock)"
    r"|(solutions|guides|layout|scans|replaced|edited)(/.*)?)"
    r"|results/((grades|review|submissions|changes|pages)\.csv|report\.html|(feedback|outbox)(/.*)?))"
)


@dataclass(frozen=True, slots=True)
class OutputDirectory:
    """The paths below `root`, which `sheet` or `exam` writes and `grade` adds to.

    Staging directories and archives have the same layout.
    """

    root: Path

    @property
    def handouts(self) -> Path:
        return self.root / "handouts"

    @property
    def combined_pdf(self) -> Path:
        return self.root / "print.pdf"

    @property
    def private(self) -> Path:
        return self.root / "private"

    @property
    def key_file(self) -> Path:
        return self.private / "key.json"

    @property
    def output_settings_file(self) -> Path:
        return self.private / "output.json"

    @property
    def print_record_file(self) -> Path:
        return self.private / "printed.json"

    @property
    def grading_state_file(self) -> Path:
        return self.private / "grading.json"

    @property
    def marks_file(self) -> Path:
        return self.private / "marks.json"

    @property
    def journal_file(self) -> Path:
        return self.private / "journal.jsonl"

    @property
    def journal_lock_file(self) -> Path:
        return self.private / ".journal-lock"

    @property
    def review_token_file(self) -> Path:
        return self.private / ".token"

    @property
    def cache_file(self) -> Path:
        return self.private / ".cache"

    @property
    def answer_key_file(self) -> Path:
        return self.private / "answer-key.csv"

    @property
    def versions_file(self) -> Path:
        return self.private / "versions.csv"

    @property
    def solutions(self) -> Path:
        return self.private / "solutions"

    @property
    def guides(self) -> Path:
        return self.private / "guides"

    @property
    def layouts(self) -> Path:
        return self.private / "layout"

    @property
    def earlier_layouts(self) -> Path:
        return self.layouts / "earlier"

    @property
    def scans(self) -> Path:
        return self.private / "scans"

    @property
    def scan_roster_file(self) -> Path:
        return self.scans / "roster.json"

    @property
    def backups(self) -> Path:
        return self.private / "edited"

    @property
    def archives(self) -> Path:
        return self.private / "replaced"

    @property
    def results(self) -> Path:
        return self.root / "results"

    @property
    def review_file(self) -> Path:
        return self.results / "review.csv"

    @property
    def grades_file(self) -> Path:
        return self.results / "grades.csv"

    @property
    def changes_file(self) -> Path:
        return self.results / "changes.csv"

    @property
    def pages_file(self) -> Path:
        return self.results / "pages.csv"

    @property
    def report_file(self) -> Path:
        return self.results / "report.html"

    @property
    def feedback(self) -> Path:
        return self.results / "feedback"

    @property
    def outbox(self) -> Path:
        return self.results / "outbox"

    @property
    def manifest(self) -> Manifest:
        return Manifest(self.root, LAYOUT.private / "manifest.json", LAYOUT.backups)

    def has_key(self) -> bool:
        return self.key_file.exists()

    def get_handout_directory(self, name: str) -> Path:
        """Return the directory of the handout for `name`, a student's id or "version-A"."""
        return self.handouts / to_directory_name(name)

    def get_layout_file(self, name: str) -> Path:
        """Return the path of the layout of the handout for `name`."""
        return self.layouts / f"{to_directory_name(name)}.json"

    def list_layout_files(self) -> list[Path]:
        """Return the layouts of the current handouts, then those of earlier printings."""
        return [*sorted(self.layouts.glob("*.json")), *sorted(self.earlier_layouts.glob("*.json"))]

    def get_scan_reading_file(self, page_id: str) -> Path:
        """Return the path of the reading of `page_id`, which is its file's id, "-" and a number."""
        return self.scans.joinpath(*f"{page_id}.json".split("-"))

    def get_scan_image_file(self, page_id: str) -> Path:
        return self.get_scan_reading_file(page_id).with_suffix(".jpg")

    def list_scan_reading_files(self, file_id: str = "*") -> list[Path]:
        """Return the stored readings of the pages of the scan file `file_id`, or of every file."""
        return list(self.scans.glob(f"{file_id}/[0-9]*.json"))

    def list_answer_tables(self) -> list[Path]:
        """Return the existing tables that staff type a class's answers into."""
        return sorted(self.private.glob("answers*.csv"))

    def iter_answer_table_paths(self) -> Iterator[Path]:
        """Yield answers.csv, answers-2.csv and so on without end, whether or not they exist."""
        return (self.private / f"answers{f'-{number}' * (number > 1)}.csv" for number in count(1))

    def lock(self) -> AbstractContextManager[None]:
        """Exclude other runs for the block's duration. Raises InputError if one is active."""
        return lock_directory(self.root, self.private / ".lock")

    def create_staging_directory(self) -> AbstractContextManager[Path]:
        """Provide an empty directory for the block's duration. The caller holds the lock."""
        return create_temporary_directory(self.private / ".draft")


# The same paths, relative to any output directory.
LAYOUT = OutputDirectory(Path())


def is_generated_file(path: Path) -> bool:
    """Return whether `path` is a private file or a result that Drillbook generates."""
    match = _GENERATED_PATH.fullmatch(path.as_posix())
    return match is not None and OutputDirectory(Path(match["root"])).has_key()
