"""The scanned pages of an output directory, with staff's decisions on them applied."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import Key
from drillbook.grader.results.gradebook.store import WHOLE_FILE, ReviewDecision
from drillbook.grader.results.gradebook.submission_selection import IGNORE, SubmissionSelection
from drillbook.grader.results.model import PageResult, PageStatus
from drillbook.grader.scans import store
from drillbook.grader.scans.scripts import Placement, Script, assemble_scripts


@dataclass(frozen=True, slots=True)
class ScannedClass:
    """Every stored page. `scripts` is by the digest of the script's submission."""

    pages: tuple[store.ScannedPage, ...]
    scripts: Mapping[str, Script]
    ignored_ids: frozenset[str]

    @property
    def page_ids(self) -> set[str]:
        return {page.id for page in self.pages}

    def list_page_results(self, selection: SubmissionSelection) -> tuple[PageResult, ...]:
        """Return every scanned page, then the missing ones, with their students in `selection`."""
        student_ids = {digest: script.student_id for digest, script in self.scripts.items()}
        student_ids |= {item.submission.digest: name for name, item in selection.selected.items()}
        return tuple(self._iter_page_results(student_ids))

    def _iter_page_results(self, student_ids: Mapping[str, str | None]) -> Iterator[PageResult]:
        placed: dict[str, PageResult] = {}
        for digest, script in self.scripts.items():
            for page in script.pages:
                first = script.list_scans(page.page_number)[0]
                is_duplicate = bool(page.page_number) and first is not page
                placed[page.id] = PageResult(
                    page.source,
                    page.source_page,
                    "duplicate" if is_duplicate else "identified",
                    student_ids.get(digest),
                    page.page_number or None,
                    f"The same page as {first.label}." if is_duplicate else page.message,
                )
        for page in self.pages:
            yield placed.get(page.id) or self._build_unplaced_result(page)
        for digest, script in self.scripts.items():
            for number in script.list_missing_pages():
                yield PageResult("", None, "missing", student_ids.get(digest), number)

    def list_unplaced_pages(self) -> list[store.ScannedPage]:
        """Return the pages that may hold work for this exam, but belong to no script."""
        placed_ids = {page.id for script in self.scripts.values() for page in script.pages}
        return [
            page
            for page in self.pages
            if page.id not in placed_ids and page.kind not in ("blank", "another-exam")
        ]

    def _build_unplaced_result(self, page: store.ScannedPage) -> PageResult:
        statuses: dict[str, PageStatus] = {
            "blank": "blank",
            "another-exam": "another exam",
            "unreadable": "unreadable",
        }
        status = "ignored" if page.id in self.ignored_ids else statuses.get(page.kind, "unplaced")
        note = describe_unplaced_page(page) if status == "unplaced" else page.message
        return PageResult(
            page.source, page.source_page, status, None, page.page_number or None, note
        )


def describe_unplaced_page(page: store.ScannedPage) -> str:
    """Return why `page` belongs to no script."""
    return "Its codes name no student of this key." if page.copy_id else page.message


def format_placement(placement: Placement) -> str:
    """Return `placement` as the `read_as` of a decision on a page."""
    return f"{placement.student_id} {placement.page_number}"


def load_scanned_class(
    directory: OutputDirectory, key: Key, decisions: Iterable[ReviewDecision]
) -> ScannedClass:
    """Return the pages stored in `directory`, grouped according to `decisions`, oldest first."""
    pages = store.read_pages(directory)
    targets = {item.subject: item.read_as for item in decisions if item.part == WHOLE_FILE}
    ignored_ids = frozenset(page.id for page in pages if targets.get(page.id) == IGNORE)
    placements = {}
    for page in pages:
        student_id, _, number = targets.get(page.id, "").rpartition(" ")
        if student_id and number.isdecimal():
            placements[page.id] = Placement(student_id, int(number))
    scripts = assemble_scripts(
        key,
        store.read_layouts(directory),
        [page for page in pages if page.id not in ignored_ids],
        placements,
        store.read_scan_roster(directory),
    )
    by_digest = {hashlib.sha256(script.name.encode()).hexdigest(): script for script in scripts}
    return ScannedClass(tuple(pages), by_digest, ignored_ids)
