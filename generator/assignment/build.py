"""Building an output directory of handouts, solutions and a key from a plan and a roster."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from copy import replace
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from drillbook.common.errors import InputError, SourceLocation, SpecError, suggest_choice
from drillbook.common.files import (
    merge_directory,
)
from drillbook.common.manifest import list_files
from drillbook.common.tabular.csv_writer import CsvValue, write_csv
from drillbook.common.tabular.reader import normalize_identifier
from drillbook.common.tabular.roster import Student
from drillbook.common.workers import ProgressReporter, ignore_progress, map_in_processes
from drillbook.generator.assignment import key_update, paper_archive
from drillbook.generator.assignment.class_tables import write_class_tables
from drillbook.generator.assignment.corrections import (
    Corrections,
    compute_checksum,
    read_corrections,
)
from drillbook.generator.assignment.directory import ANSWER_FORM_NAME, HANDOUT_STEM, OutputDirectory
from drillbook.generator.assignment.document_writer import (
    ANSWER_KEY_HEADER,
    PrintBatchResult,
    PrintJob,
    format_version_name,
    write_batch,
)
from drillbook.generator.assignment.key import (
    Key,
    PaperAssignment,
    StoredPaper,
    write_key,
)
from drillbook.generator.assignment.output_settings import (
    resolve_output_settings,
    write_output_settings,
)
from drillbook.generator.assignment.paper_assignment import assign_papers
from drillbook.generator.assignment.plan import Plan
from drillbook.generator.assignment.print_record import make_print_record, write_print_record
from drillbook.generator.papers.model import Candidate, PdfEngine
lazy from drillbook.generator.pdf.pages import join_papers

MAX_STUDENT_COUNT = 50_000
# Fixed, because a PDF's bytes depend on its batch and must not depend on the number of workers.
# Small, because the last batch leaves the other workers idle. LaTeX's amortise its start-up time.
BATCH_SIZE = 10
LATEX_BATCH_SIZE = 50
# Starting workers costs more than it saves for up to this many jobs.
MAX_UNSPLIT_JOB_COUNT = 25


@dataclass(frozen=True, slots=True)
class BuildResult:
    """The outcome of a build. `handouts` is the number of handouts written.

    `new_paper_count` counts the papers drawn in this run, and `archive_directory` holds a replaced
    key.
    """

    key: Key
    handouts: int
    new_paper_count: int
    engine: PdfEngine | None
    warnings: tuple[str, ...]
    archive_directory: Path | None


def make_unnamed_students(copy_count: int) -> list[Student]:
    """Return `copy_count` placeholder students: copy-001, copy-002 and so on."""
    return [Student(f"copy-{number:03}", "") for number in range(1, copy_count + 1)]


def build_assignment(
    plan: Plan,
    output_directory: Path,
    students: Sequence[Student] = (),
    *,
    seed: str | None = None,
    formats: Sequence[str] = (),
    engine: PdfEngine | None = None,
    template_directory: Path | None = None,
    replace_key: bool = False,
    worker_count: int | None = None,
    progress: ProgressReporter = ignore_progress,
) -> BuildResult:
    """Draw the papers that the key lacks, and write every paper to `output_directory`.

    Files are staged until all are complete, and the key is committed first. The build is
    idempotent, so repeating it also completes an interrupted one.
    """
    settings = resolve_output_settings(
        output_directory,
        plan.front_matter.kind,
        formats,
        engine,
        template_directory,
        ignore_stored=replace_key,
    )
    directory = OutputDirectory(output_directory)
    with directory.lock(), directory.create_staging_directory() as staging_path:
        directory.private.chmod(0o700)
        key, warnings, archived_paths = _prepare_key(plan, directory, students, seed, replace_key)
        _validate_students(key, plan)
        staging = OutputDirectory(staging_path)
        settings = replace(settings, directory=staging)
        jobs = list_print_jobs(key, plan)
        batches = split_into_batches(jobs, settings.engine)
        corrections = Corrections() if replace_key else read_corrections(output_directory)
        key_plan = replace(plan, entries=key.entries)
        write_jobs = partial(write_batch, key, key_plan, settings, corrections)
        results = map_in_processes(write_jobs, batches, worker_count)
        tracked_results = progress("Printing", results, len(batches))
        papers, part_ids = _collect_batches(tracked_results, staging.answer_key_file, warnings)
        new_paper_count, key = len(papers) - len(key.papers), replace(key, papers=papers)
        handouts = [staging.get_handout_directory(job.name) for job in jobs if job.with_handout]
        if settings.engine:
            pdf_paths = (handout / f"{HANDOUT_STEM}.pdf" for handout in handouts)
            join_papers(pdf_paths, staging.combined_pdf, key.title)
        write_output_settings(settings)
        tables = [] if archived_paths else directory.list_answer_tables()
        write_class_tables(key, part_ids, staging, tables)
        write_key(staging_path, key)
        if settings.engine and not replace_key:
            paper_archive.keep_earlier_layouts(directory, staging, (job.name for job in jobs))
        archive = _commit_build(staging, directory, archived_paths, replace_key, warnings)
        record = make_print_record(plan, settings.engine, compute_checksum(corrections, key))
        write_print_record(output_directory, record)
    return BuildResult(
        key,
        len(handouts),
        new_paper_count,
        settings.engine,
        tuple(dict.fromkeys(warnings)),
        archive,
    )


def _prepare_key(
    plan: Plan,
    directory: OutputDirectory,
    students: Sequence[Student],
    seed: str | None,
    replace_key: bool,
) -> tuple[Key, list[str], list[Path]]:
    """Return the key to print from, warnings, and the paths that must move to an archive."""
    warnings, archived_paths = list[str](), list[Path]()
    has_key = directory.has_key()
    paper_file = paper_archive.find_paper_file(directory)
    if has_key and not replace_key:
        key, warnings = key_update.update_key(directory.root, plan, seed)
    elif paper_file and not replace_key:
        raise InputError(
            f"The key is missing, but this directory holds papers made from it ({paper_file}).",
            SourceLocation(str(directory.key_file)),
            "Restore the key from a copy. To draw new papers, use another directory, or "
            "--replace, which keeps the old ones.",
        )
    else:
        key = key_update.create_key(plan, seed)
        if has_key or paper_file:
            archived_paths = paper_archive.list_archivable_paths(directory)
    has_roster = not {*students} <= {*make_unnamed_students(len(students))}
    if has_roster and paper_archive.has_only_unnamed_copies(key):
        if paper_archive.has_student_work(directory, key):
            warnings.append(
                "The unnamed copies made earlier stay in the class, because work has been entered "
                "for them. To start from the roster alone, use --replace."
            )
        else:
            warnings.append("The roster takes the place of the unnamed copies made earlier.")
            archived_paths = paper_archive.list_unnamed_copy_paths(directory)
            key = replace(key, assignments=(), papers=key.papers if key.version_count else {})
    students = students or make_unnamed_students(0 if key.assignments or key.version_count else 1)
    key, roster_warnings = assign_papers(key, students)
    return key, warnings + roster_warnings, archived_paths


def _commit_build(
    staging: OutputDirectory,
    directory: OutputDirectory,
    archived_paths: Sequence[Path],
    replace_key: bool,
    warnings: list[str],
) -> Path | None:
    """Move the staged files into the output directory. Return the archive directory, if any.

    Appends to `warnings`. Every write precedes the key's rename, so a full disk leaves the old key
    intact.
    """
    # Answers may have been typed into a form or a table, so those are never replaced.
    excluded = {staging.key_file, staging.output_settings_file, *staging.list_answer_tables()}
    paths = [
        path
        for path in list_files(staging.root)
        if path.name != ANSWER_FORM_NAME and staging.root / path not in excluded
    ]
    if replace_key and archived_paths:
        staging.manifest.create(paths)
    else:
        warnings += directory.manifest.preserve_edits(staging.root, paths)
    archiver = paper_archive.archive_paths(directory, archived_paths)
    with archiver if archived_paths else nullcontext() as archive:
        staging.key_file.replace(directory.key_file)
    merge_directory(staging.root, directory.root, preserved_names=[ANSWER_FORM_NAME])
    return archive


def _validate_students(key: Key, plan: Plan) -> None:
    if len(key.assignments) > MAX_STUDENT_COUNT:
        raise InputError(
            f"The class has {len(key.assignments):,} students; the limit is {MAX_STUDENT_COUNT:,}.",
            remedy="Split it.",
        )
    student_ids = {normalize_identifier(assignment.student.id) for assignment in key.assignments}
    for student_id in sorted(plan.large_print_ids):
        if normalize_identifier(student_id) not in student_ids:
            remedy = f"Give an id from the roster. {suggest_choice(student_id, student_ids)}"
            raise SpecError(
                f"`large_print` names '{student_id}', who is not in the class.", remedy=remedy
            )


def _collect_batches(
    batches: Iterable[PrintBatchResult], answer_key_path: Path, warnings: list[str]
) -> tuple[dict[str, StoredPaper], set[str]]:
    """Stream the answer key to disk as `batches` arrive. Return the papers and all part ids."""
    papers: dict[str, StoredPaper] = {}
    part_ids: set[str] = set()
    names_by_total: dict[float, str] = {}

    def iter_rows() -> Iterator[Sequence[CsvValue]]:
        yield ANSWER_KEY_HEADER
        for batch in batches:
            names_by_total.update(
                {round(total, 6): name for name, total in batch.total_marks.items()}
            )
            _check_totals(names_by_total)
            papers.update(batch.papers)
            warnings.extend(batch.warnings)
            part_ids.update(str(row[1]) for row in batch.answer_rows)
            yield from batch.answer_rows

    write_csv(answer_key_path, iter_rows())
    return papers, part_ids


def _check_totals(names_by_total: dict[float, str]) -> None:
    if len(names_by_total) > 1:
        first, second, *_ = (
            f"{name}'s is out of {total:g}" for total, name in names_by_total.items()
        )
        remedy = "Give each `pick`, or each problem whose parts vary, its `marks`."
        raise SpecError(f"The papers' totals differ: {first}, but {second}.", remedy=remedy)


def list_print_jobs(key: Key, plan: Plan) -> list[PrintJob]:
    """Return a job for each student, then one for each version.

    Students with the same version share its solutions. With no roster, each version gets a handout.
    """
    large_print_ids = set(map(normalize_identifier, plan.large_print_ids))

    def make_student_job(assignment: PaperAssignment) -> PrintJob:
        student, version = assignment.student, assignment.paper_name if key.version_count else ""
        candidate = Candidate(
            "",
            student.id,
            student.name,
            version,
            normalize_identifier(student.id) in large_print_ids,
        )
        return PrintJob(
            student.id, assignment.paper_name, candidate, with_solutions=not key.version_count
        )

    def make_version_job(version: str) -> PrintJob:
        candidate = Candidate("", version=version)
        return PrintJob(
            format_version_name(version), version, candidate, with_handout=not key.assignments
        )

    return [*map(make_student_job, key.assignments), *map(make_version_job, key.version_names)]


def split_into_batches(
    jobs: Sequence[PrintJob], engine: PdfEngine | None
) -> list[tuple[PrintJob, ...]]:
    """Return `jobs` in batches of nearly equal length, at most the size that suits `engine`."""
    max_size = LATEX_BATCH_SIZE if engine == "latex" else BATCH_SIZE
    batch_count = -(-len(jobs) // max_size) if len(jobs) > MAX_UNSPLIT_JOB_COUNT else 1
    offsets = (index * len(jobs) // batch_count for index in range(batch_count + 1))
    return [tuple(jobs[start:end]) for start, end in pairwise(offsets) if start < end]
