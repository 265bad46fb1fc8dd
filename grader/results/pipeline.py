"""`grade`: from an output directory and submissions to stored results and reports."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import replace
from functools import partial
from itertools import batched, chain
from pathlib import Path
from typing import Literal
lazy from tempfile import TemporaryDirectory

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.files import write_file
from drillbook.common.tabular.csv_writer import write_csv
from drillbook.common.tabular.roster import Student
from drillbook.common.workers import ProgressReporter, ignore_progress, map_in_processes
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.document_update import update_answer_documents
from drillbook.generator.assignment.key import Key, PaperAssignment, encode_json, read_key
from drillbook.grader.results.batches import mark_batch, summarize_outstanding_papers
from drillbook.grader.results.gradebook import commit, store
from drillbook.grader.results.gradebook.corrections import (
    Amendment,
    apply_amendment,
    describe_corrections,
)
from drillbook.grader.results.gradebook.journal_replay import apply_journal
from drillbook.grader.results.gradebook.review_annotations import (
    ReviewTable,
    has_unread_edits,
    merge_annotations,
    parse_review_table,
)
from drillbook.grader.results.gradebook.review_reader import (
    DecisionLocations,
    apply_review_edits,
    record_part_maximums,
)
from drillbook.grader.results.gradebook.review_writer import build_review_rows
from drillbook.grader.results.gradebook.store import GradingState, ReviewDecision
from drillbook.grader.results.gradebook.submission_merge import (
    clear_rejections,
    find_edited_tables,
    list_changed_file_warnings,
    merge_submissions,
)
from drillbook.grader.results.gradebook.submission_selection import (
    SubmissionSelection,
    select_submissions,
)
from drillbook.grader.results.marking_cache import MarkingCache
from drillbook.grader.results.model import (
    FileResult,
    PageResult,
    Results,
    StudentResult,
    StudentStatus,
    attach_pages,
)
from drillbook.grader.results.paper_marker import MarkingScheme, build_marking_scheme
from drillbook.grader.results.reports import tables
from drillbook.grader.results.reports.disclosure import DisclosurePolicy
from drillbook.grader.results.reports.feedback import build_practice_commands
from drillbook.grader.results.reports.report import ClassComparison, render_report_page
from drillbook.grader.results.reports.rubric_use import count_rubric_use
from drillbook.grader.results.reports.similarity import PartKey, find_similarity_matches
from drillbook.grader.results.reports.wrong_answers import WrongAnswer
from drillbook.grader.results.scan_audit import count_audits
from drillbook.grader.results.student_answers import StudentAnswers, collect_student_answers
from drillbook.grader.submissions import import_submissions
from drillbook.grader.submissions.model import ImportResult
from drillbook.grader.submissions.scan_files import split_scan_files
from drillbook.grader.submissions.sources import ScanExtraction
lazy from drillbook.grader.results import scan_submissions
lazy from drillbook.grader.results.scanned_class import ScannedClass, load_scanned_class
lazy from drillbook.grader.scans.store import write_scan_roster

# Papers per worker job. A class that fits in one batch is marked in-process.
BATCH_SIZE = 50
# Deciding a script marks each box several times.
SCRIPT_BATCH_SIZE = 10


def grade(
    folder: Path | str,
    submissions: Iterable[Path | str] = (),
    *,
    amendment: Amendment | None = None,
    solutions: Literal["auto", "show", "withhold"] | None = None,
    roster: Sequence[Student] = (),
    workers: int | None = None,
    progress: ProgressReporter = ignore_progress,
) -> Results:
    """Import `submissions`, apply the journal and review.csv, and return the class's results.

    `folder` is an output directory of `sheet` or `exam`. Submissions from earlier runs are kept,
    and `amendment` and `solutions` persist for later runs, as does `roster`, against which the ids
    on scans of unnamed copies are checked. The key is never written.
    """
    root, paths = Path(folder), [Path(path) for path in submissions]
    directory = OutputDirectory(root)
    for path in paths:
        if not path.exists():
            raise InputError("There is no such file or folder.", SourceLocation(str(path)))
    if not directory.key_file.is_file():
        read_key(root)  # Raises the specific error, before locking creates a directory.
    with directory.lock(), directory.create_staging_directory() as staging_root:
        staging = OutputDirectory(staging_root)
        key = read_key(root)
        state = store.read_grading_state(root, key)
        previous = store.read_latest_results(root) if directory.marks_file.exists() else None
        previous_students = previous.students if previous else ()
        previous_review_rows = build_review_rows(previous, state) if previous else []
        has_stored_work = directory.journal_file.exists() or directory.scans.exists()
        _check_can_grade(key, root, bool(paths or state.run_number) or has_stored_work)
        warnings: list[str] = []
        corrections = apply_amendment(state.corrections, amendment or Amendment(), key, warnings)
        state = replace(
            state,
            run_number=state.run_number + 1,
            corrections=corrections,
            solutions=solutions or state.solutions,
        )
        state = apply_journal(state, key, directory)
        review_bytes, review_name = commit.read_review_bytes(directory), str(directory.review_file)
        state, new_locations = apply_review_edits(state, key, review_bytes, review_name)
        review_table = parse_review_table(key, review_bytes, review_name)
        paths += find_edited_tables(state, root)
        imported, scan_names, usable_scan_count = _import_files(
            paths, key, directory, staging_root, workers, progress
        )
        state = clear_rejections(state, map(Path, scan_names), root)
        if roster:
            write_scan_roster(directory, roster)
        state = merge_submissions(state, imported, root)
        warnings += list_changed_file_warnings(state, root)
        warnings += commit.list_review_copy_warnings(directory)
        staging.feedback.mkdir(parents=True)
        scheme = build_marking_scheme(key, corrections, state.rubric_edits)
        pool, cache = _BatchPool(workers, progress), MarkingCache(directory, staging)
        scans, identities = None, state.identities
        if directory.scans.exists():
            scans = load_scanned_class(directory, key, state.decisions)
            state = _decide_scans(key, scheme, state, scans, pool, cache)
            identities = scan_submissions.merge_identities(state.identities, scans)
        selection = select_submissions(key, state)
        answers = iter_student_answers(key, state, identities, selection, new_locations)
        if scans:
            answers = scan_submissions.attach_feedback_scans(answers, selection, scans, directory)
        results, comparison = _mark_class(
            key, scheme, state, selection, answers, staging_root, pool, cache
        )
        pages = scans.list_page_results(selection) if scans else ()
        changes = tables.compute_changes(previous_students, results.students)
        results = replace(results, changes=tuple(changes))
        state = record_part_maximums(state, results)
        _write_results(
            staging, key, scheme, state, results, comparison, review_table, identities, pages
        )
        if commit.is_workbook(review_bytes) or has_unread_edits(review_table, previous_review_rows):
            warnings.append(commit.save_review_backup(directory, review_bytes, state.run_number))
        cache.write()
        warnings += commit.commit_results(
            staging, directory, review_bytes, previous_students, cache.kept_pages
        )
        warnings += update_answer_documents(root, staging_root, key, corrections, workers, progress)
    unreadable = frozenset(
        str(file.source) for file in imported.rejected_files if file.kind == "unreadable"
    )
    nothing_read = bool(unreadable or scan_names) and not (
        imported.submissions or usable_scan_count
    )
    results = replace(
        results, warnings=tuple(warnings), unreadable=unreadable, nothing_read=nothing_read
    )
    return attach_pages(store.attach_feedback_paths(results, root), pages)


def _import_files(
    paths: Sequence[Path],
    key: Key,
    directory: OutputDirectory,
    staging_root: Path,
    worker_count: int | None,
    progress: ProgressReporter,
) -> tuple[ImportResult, set[str], int]:
    """Import the typed files at `paths`, and store the pages of the scans.

    Also returns the names of the scan files that were read, and how many have this exam's pages.
    """
    students = (assignment.student for assignment in key.assignments)
    if not directory.layouts.exists():
        return import_submissions(paths, students), set(), 0
    with TemporaryDirectory(dir=staging_root) as extraction_directory:
        extraction = ScanExtraction(Path(extraction_directory))
        imported = import_submissions(paths, students, extraction)
        imported, scan_files = split_scan_files(imported, extraction, set(paths), directory)
        if not scan_files:
            return imported, set(), 0
        usable_count, rejected_scans = scan_submissions.read_scan_files(
            directory, scan_files, worker_count, progress
        )
    names = {file.rejection.source.file for file in scan_files}
    names -= {file.source.file for file in rejected_scans}
    imported = replace(imported, rejected_files=(*imported.rejected_files, *rejected_scans))
    return imported, names, usable_count


def _check_can_grade(key: Key, output_directory: Path, has_submissions: bool) -> None:
    if not key.assignments:
        remedy = "Run the command that made it again, with --roster. The papers stay the same."
        raise InputError(
            "This folder's key has no students.", SourceLocation(str(output_directory)), remedy
        )
    if not has_submissions:
        remedy = "Name the submissions after the folder: files, folders or zips."
        raise InputError(
            "There is nothing to grade yet.", SourceLocation(str(output_directory)), remedy
        )


class _BatchPool:
    """Runs jobs in worker processes, `BATCH_SIZE` at a time, and reports progress."""

    def __init__(self, workers: int | None, progress: ProgressReporter) -> None:
        self.workers = workers
        self.progress = progress

    def map[Job, Result](
        self,
        label: str,
        process_batch: Callable[[Sequence[Job]], list[Result]],
        jobs: Sequence[Job],
        batch_size: int | None = None,
    ) -> list[Result]:
        batches = list(batched(jobs, batch_size or BATCH_SIZE, strict=False))
        batch_results = map_in_processes(process_batch, batches, self.workers)
        return list(chain.from_iterable(self.progress(label, batch_results, len(batches))))


def _encode_key_context(key: Key, state: GradingState) -> bytes:
    """Return everything, besides a paper's draws, that its right answers depend on."""
    entries = [(dict(entry.spec.source), entry.rules) for entry in key.entries]
    return encode_json([key.title, key.course, entries, state.corrections])


def _decide_scans(
    key: Key,
    scheme: MarkingScheme,
    state: GradingState,
    scans: ScannedClass,
    pool: _BatchPool,
    cache: MarkingCache,
) -> GradingState:
    """Return `state` with the acceptance rule applied to `scans`, under the corrected key."""
    decide_batch = partial(scan_submissions.decide_scripts, scheme)
    decide = partial(pool.map, "Checking readings", decide_batch, batch_size=SCRIPT_BATCH_SIZE)
    decide_cached = partial(cache.map_scripts, _encode_key_context(key, state), decide)
    return scan_submissions.replace_scan_submissions(state, key, scans, decide_cached)


def _mark_class(
    key: Key,
    scheme: MarkingScheme,
    state: GradingState,
    selection: SubmissionSelection,
    student_answers: Iterable[StudentAnswers],
    staging_directory: Path,
    pool: _BatchPool,
    cache: MarkingCache,
) -> tuple[Results, ClassComparison]:
    """Mark every student, stage their feedback pages, and compare their answers."""
    files: defaultdict[str | None, list[FileResult]] = defaultdict(list)
    for file in selection.files:
        files[file.student_id].append(file)
    sorted_answers = sorted(student_answers, key=lambda answers: answers.draw_bytes)
    paper_names = {assignment.student.id: assignment.paper_name for assignment in key.assignments}
    paper_names |= {
        student_id: candidate.paper for student_id, candidate in selection.selected.items()
    }
    outstanding_names = list_outstanding_paper_names(key, selection)
    stored_papers = [key.papers[name] for name in outstanding_names]
    key_context = _encode_key_context(key, state)
    summarize = partial(pool.map, "Checking", partial(summarize_outstanding_papers, scheme))
    summaries = cache.map_outstanding(key_context, stored_papers, summarize)
    outstanding = dict(zip(outstanding_names, summaries, strict=True))
    outstanding_keys = frozenset(chain.from_iterable(summary.fact_keys for summary in summaries))
    policy = DisclosurePolicy(state.solutions, outstanding_keys)
    practice_commands = build_practice_commands(scheme)
    mark_jobs = partial(mark_batch, scheme, policy, practice_commands, staging_directory)
    jobs = [
        (answers, any(file.needs_review for file in files[answers.student.id]))
        for answers in sorted_answers
    ]
    disclosure_context = state.solutions, sorted(outstanding_keys), sorted(practice_commands)
    context = key_context, state.rubric_edits, disclosure_context
    papers = cache.map_marked(context, jobs, partial(pool.map, "Marking", mark_jobs))
    marked = {paper.result.student.id: paper for paper in papers}

    def build_result(assignment: PaperAssignment) -> StudentResult:
        student_id = assignment.student.id
        if student_id not in marked:
            max_score = outstanding[assignment.paper_name].max
            return _build_ungraded_result(assignment, max_score, files[student_id])
        result = marked[student_id].result
        notes = filter(None, [result.note, *_iter_file_notes(files[student_id])])
        result = replace(result, note=" ".join(notes))
        candidate = selection.selected.get(student_id)
        if candidate is None:
            return result
        return replace(result, lms=candidate.submission.lms, late=candidate.submission.late)

    correct_values = {name: summary.correct_values for name, summary in outstanding.items()}
    correct_values |= {
        paper_names[student_id]: paper.correct_values for student_id, paper in marked.items()
    }
    student_values = (
        (student_id, paper_names[student_id], paper.unexplained_values)
        for student_id, paper in marked.items()
    )
    results = Results(
        key.title,
        key.course,
        tuple(map(build_result, key.assignments)),
        selection.files,
        corrections=describe_corrections(state.corrections, key),
        withheld_page_count=sum(paper.has_withheld_solutions for paper in marked.values()),
    )
    wrong_answers: defaultdict[PartKey, dict[str, WrongAnswer]] = defaultdict(dict)
    for student_id, paper in marked.items():
        for part_key, wrong_answer in paper.wrong_answers.items():
            wrong_answers[part_key][student_id] = wrong_answer
    matches = find_similarity_matches(correct_values, student_values)
    return results, ClassComparison(
        matches,
        wrong_answers,
        count_rubric_use(award for paper in papers for award in paper.rubric_awards),
    )


def list_outstanding_paper_names(key: Key, selection: SubmissionSelection) -> list[str]:
    """Return the names of the papers that at least one student has yet to submit."""
    names = []
    for assignment in key.assignments:
        candidate = selection.selected.get(assignment.student.id)
        # A manual mark alone, or a file with an identity warning, does not prove a submission.
        if candidate is None or candidate.warning:
            names.append(candidate.paper if candidate else assignment.paper_name)
    return list(dict.fromkeys(names))


def iter_student_answers(
    key: Key,
    state: GradingState,
    identities: Mapping[str, Student],
    selection: SubmissionSelection,
    new_locations: DecisionLocations,
) -> Iterator[StudentAnswers]:
    """Yield the answers of each student who has a submission or a manually entered part."""
    decisions: defaultdict[str, dict[str, ReviewDecision]] = defaultdict(dict)
    for (subject, part_id), index in state.index_active_decisions().items():
        decisions[subject][part_id] = state.decisions[index]
    for assignment in key.assignments:
        student = assignment.student
        student_decisions = decisions.get(student.id, {})
        locations = {
            part_id: new_locations[student.id, part_id]
            for part_id in student_decisions
            if (student.id, part_id) in new_locations
        }
        candidate, identity = selection.selected.get(student.id), identities.get(student.id)
        if answers := collect_student_answers(key, assignment, candidate, student_decisions):
            yield replace(answers, new_decision_locations=locations, identity=identity)


def _build_ungraded_result(
    assignment: PaperAssignment, max_score: float, files: Sequence[FileResult]
) -> StudentResult:
    statuses: tuple[StudentStatus, ...] = ("wrong sheet", "unreadable")
    file_statuses = {file.status for file in files}
    status: StudentStatus = next(
        iter([name for name in statuses if name in file_statuses]), "missing"
    )
    notes = (f"{file.source}: {file.note}" for file in files if file.status != "skipped")
    return StudentResult(assignment.student, status, None, max_score, note=" ".join(notes))


def _iter_file_notes(files: Sequence[FileResult]) -> Iterator[str]:
    for file in files:
        if file.status == "graded":
            yield file.note
        elif file.status in ("unreadable", "wrong sheet"):
            yield f"Not marked: {file.source} ({file.status})."


def _write_results(
    staging: OutputDirectory,
    key: Key,
    scheme: MarkingScheme,
    state: GradingState,
    results: Results,
    comparison: ClassComparison,
    review_table: ReviewTable,
    identities: Mapping[str, Student],
    pages: tuple[PageResult, ...],
) -> None:
    store.write_store(staging.root, state, results)
    write_csv(staging.grades_file, tables.iter_grade_rows(results, identities))
    write_csv(staging.results / "submissions.csv", tables.iter_file_rows(results))
    review_rows = merge_annotations(review_table, build_review_rows(results, state))
    write_csv(staging.review_file, review_rows)
    if results.changes:  # Otherwise the previous list stays, since staff may still need it.
        write_csv(staging.changes_file, tables.iter_change_rows(results))
    if pages:
        write_csv(staging.pages_file, tables.iter_page_rows(pages))
    results, audit = attach_pages(results, pages), count_audits(state.decisions)
    write_file(staging.report_file, render_report_page(key, scheme, results, comparison, audit))
