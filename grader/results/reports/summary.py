"""The terminal output of a run of `grade`."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from drillbook.common.messages import format_count
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.grader.results.model import PageResult, Results, ScoreChange, format_score, get_pages

MAX_LISTED_COUNT = 5
MIN_BLANK_COUNT = 3


def iter_warnings(results: Results) -> Iterator[str]:
    """Yield the run's warnings, then those about unanswered parts and files that need attention."""
    yield from results.warnings
    if unanswered := _find_unanswered_parts(results):
        part_ids = _format_truncated_list(unanswered)
        yield f"Nobody answered {part_ids}. Check the labels in the submissions."
    # An unreadable file from an earlier run is reported only until its student has a mark.
    graded_ids = {result.student.id for result in results.graded}
    flagged_files = [
        file
        for file in results.files
        if file.needs_review
        or file.source in results.unreadable
        or (file.status == "unreadable" and file.student_id and file.student_id not in graded_ids)
    ]
    # This run's files come last.
    for file in flagged_files[-2 * MAX_LISTED_COUNT :]:
        yield _replace_control_characters(f"{file.source}: {file.status}. {file.note}")
    if (omitted_count := len(flagged_files) - 2 * MAX_LISTED_COUNT) > 0:
        yield f"{omitted_count:,} more like these are in submissions.csv."


def iter_lines(results: Results, output_directory: Path) -> Iterator[str]:
    """Yield the lines of the summary of `results`, with paths below `output_directory`."""
    yield from map(_replace_control_characters, _iter_raw_lines(results, output_directory))


def _iter_raw_lines(results: Results, output_directory: Path) -> Iterator[str]:
    graded, directory = results.graded, OutputDirectory(output_directory)
    fractions = [(result.score or 0) / result.max for result in graded if result.max]
    mean = f", with a mean of {fmean(fractions):.0%}" if fractions else ""
    yield f"Graded {len(graded):,} of {format_count(len(results.students), 'student')}{mean}."
    for status in ("missing", "unreadable", "wrong sheet"):
        if student_ids := [
            result.student.id for result in results.students if result.status == status
        ]:
            yield f"{status.capitalize()}, so no mark: {_format_truncated_list(student_ids)}."
    status_counts = Counter(file.status for file in results.files if file.status != "graded")
    if status_counts:
        counts = ", ".join(f"{count:,} {status}" for status, count in status_counts.most_common())
        yield f"Files and rows not marked: {counts}. See {directory.results / 'submissions.csv'}."
    yield from _iter_page_lines(get_pages(results), directory)
    if results.corrections:
        yield f"Corrections in force: {'; '.join(results.corrections)}."
    if results.changes:
        changes = [_format_change(change) for change in results.changes]
        yield f"Marks changed: {_format_truncated_list(changes)}. See {directory.changes_file}."
    if results.review_row_count:
        provisional = format_count(sum(result.provisional for result in graded), "total")
        rows = format_count(results.review_row_count, "row")
        yield (
            f"To review: {rows} in {directory.review_file} "
            f"({provisional} provisional). "
            f"Then run: drillbook grade {shlex.quote(str(output_directory))}"
        )
        yield f"Or settle them in a browser: drillbook review {shlex.quote(str(output_directory))}"
    if results.withheld_page_count:
        pages = format_count(results.withheld_page_count, "feedback page")
        yield (
            f"Worked solutions are held back from {pages}. "
            "When no more work is due, release them with --solutions show."
        )
    yield f"grades.csv, report.html and feedback/ are in {directory.results}"


def _iter_page_lines(pages: Sequence[PageResult], directory: OutputDirectory) -> Iterator[str]:
    if not pages:
        return
    counts = Counter(page.status for page in pages).most_common()
    listed_counts = ", ".join(f"{count:,} {status}" for status, count in counts)
    yield f"Scanned pages: {listed_counts}. See {directory.pages_file}."
    for status in ("missing", "duplicate"):
        if names := [
            f"{page.student_id or 'unknown student'} page {page.page_number}"
            for page in pages
            if page.status == status
        ]:
            yield f"{status.capitalize()} pages: {_format_truncated_list(names)}."
    if names := [
        f"{page.source} page {page.source_page}"
        for page in pages
        if page.status in ("unreadable", "unplaced")
    ]:
        yield (
            f"Scan again, or settle with drillbook review {shlex.quote(str(directory.root))}: "
            f"{_format_truncated_list(names)}."
        )


def _find_unanswered_parts(results: Results) -> list[str]:
    """Return the ids of parts that nobody answered: a sign of a missing or mistitled column."""
    parts = [part for result in results.graded for part in result.parts if not part.dropped]
    answered_ids = {part.id for part in parts if part.verdict != "blank"}
    blank_counts = Counter(part.id for part in parts if part.id not in answered_ids)
    return [part_id for part_id, count in blank_counts.items() if count >= MIN_BLANK_COUNT]


def _format_change(change: ScoreChange) -> str:
    before, after = format_score(change.before), "no mark"
    if change.after is not None:
        after = format_score(change.after)
        if change.max_before != change.max_after:
            before += f"/{format_score(change.max_before)}"
            after += f"/{format_score(change.max_after)}"
    if before == after:
        return f"{change.student.id} ({_format_truncated_list(change.parts)}; still {after} in all)"
    return f"{change.student.id} ({before} to {after})"


def _format_truncated_list(items: Sequence[str]) -> str:
    suffix = f" and {len(items) - MAX_LISTED_COUNT:,} more" if len(items) > MAX_LISTED_COUNT else ""
    return ", ".join(items[:MAX_LISTED_COUNT]) + suffix


def _replace_control_characters(text: str) -> str:
    """Return `text` with spaces for unprintable characters, which could control the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
