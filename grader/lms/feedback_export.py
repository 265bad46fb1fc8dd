"""`export feedback`: pages, PDFs, a mail-merge table and LMS zips, for final marks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from copy import replace
from pathlib import Path

from drillbook.common.archives import create_zip, make_zip_entry
from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.files import merge_directory, write_file
from drillbook.common.manifest import list_files
from drillbook.common.tabular.csv_writer import CsvValue, write_csv
from drillbook.generator.assignment.directory import LAYOUT, OutputDirectory
from drillbook.generator.assignment.key import read_key
from drillbook.grader.lms.grade_export import AWAITING_REVIEW, MISSING, GradeExportResult
from drillbook.grader.lms.moodle_grades import write_moodle_feedback
from drillbook.grader.results.feedback_pdfs import write_feedback_pdfs
from drillbook.grader.results.gradebook import store
from drillbook.grader.results.gradebook.submission_selection import (
    SubmissionSelection,
    select_submissions,
)
from drillbook.grader.results.model import Results, StudentResult, format_score
from drillbook.grader.submissions.model import Submission
lazy from drillbook.grader.results.scan_submissions import merge_identities
lazy from drillbook.grader.results.scanned_class import load_scanned_class

MAIL_MERGE_NAME, CANVAS_ZIP_NAME, MOODLE_ZIP_NAME = "mail-merge.csv", "canvas.zip", "moodle.zip"


def export_feedback(
    output_directory: Path,
    worksheet: Path | None = None,
    *,
    include_drafts: bool = False,
    worker_count: int | None = None,
) -> tuple[GradeExportResult, list[str]]:
    """Replace the outbox of `output_directory`, and return the outcome and any warnings.

    With Moodle's `worksheet`, it also gets Moodle's zip. Raises InputError if no mark is final.
    """
    directory, key = OutputDirectory(output_directory), read_key(output_directory)
    with directory.lock(), directory.create_staging_directory() as staging_root:
        staging = OutputDirectory(staging_root)
        results = store.read_latest_results(output_directory)
        state = store.read_grading_state(output_directory, key)
        selection = select_submissions(key, state)
        final_results, excluded_ids = _select_final_results(results, output_directory)
        identities, targets, scans = state.identities, {}, None
        if directory.scans.exists():
            scans = load_scanned_class(directory, key, state.decisions)
            identities = merge_identities(identities, scans)
        for student_id, result in final_results.items():
            assert result.feedback
            write_file(page := staging.outbox / result.feedback.name, result.feedback.read_bytes())
            student = identities.get(student_id, result.student)
            targets[student_id] = replace(result, student=student), page.with_suffix(".pdf")
        pdf_paths = {student_id: path for student_id, (_, path) in targets.items()}
        write_feedback_pdfs(directory, key, state, selection, scans, targets, worker_count)
        write_csv(staging.outbox / MAIL_MERGE_NAME, _iter_mail_merge_rows(targets, directory))
        remarks = [f"{MAIL_MERGE_NAME} lists each student's address, score and files."]
        remarks += _write_canvas_zip(selection, pdf_paths, staging.outbox / CANVAS_ZIP_NAME)
        if worksheet:
            moodle = write_moodle_feedback(
                results,
                worksheet,
                staging.outbox / MOODLE_ZIP_NAME,
                include_drafts=include_drafts,
                pdf_paths=pdf_paths,
            )
            remarks += [f"{MOODLE_ZIP_NAME} is for Moodle's feedback upload.", *moodle.remarks]
            for reason, ids in moodle.excluded_ids.items():
                if omitted_ids := [student_id for student_id in ids if student_id in targets]:
                    remarks.append(f"Not in {MOODLE_ZIP_NAME}, {reason}: {', '.join(omitted_ids)}")
        warnings = _commit_outbox(staging, directory)
    return GradeExportResult(len(targets), excluded_ids, tuple(remarks)), warnings


def _select_final_results(
    results: Results, output_directory: Path
) -> tuple[dict[str, StudentResult], dict[str, list[str]]]:
    """Return the final results by student id, and the ids of the other students by reason."""
    final_results, excluded_ids = {}, defaultdict(list)
    for result in results.students:
        if result.status == "graded" and not result.provisional:
            final_results[result.student.id] = result
        else:
            reasons = {"graded": AWAITING_REVIEW, "missing": MISSING}
            reason = reasons.get(result.status, f"their file was not marked ({result.status})")
            excluded_ids[reason].append(result.student.id)
    if not final_results:
        raise InputError(
            "No student has a final mark.",
            SourceLocation(str(output_directory)),
            "Settle what is held with `drillbook review`, then export again.",
        )
    return final_results, excluded_ids


def _iter_mail_merge_rows(
    targets: Mapping[str, tuple[StudentResult, Path]], directory: OutputDirectory
) -> Iterator[tuple[CsvValue, ...]]:
    yield "email", "name", "student", "score", "max", "pdf", "html"
    outbox = directory.outbox.absolute()  # Mail programs need absolute attachment paths.
    for result, staged_path in targets.values():
        student, path = result.student, outbox / staged_path.name
        email = student.email or (student.id if "@" in student.id else "")
        scores = format_score(result.score or 0), format_score(result.max)
        yield email, student.name, student.id, *scores, str(path), str(path.with_suffix(".html"))


def _write_canvas_zip(
    selection: SubmissionSelection, pdf_paths: Mapping[str, Path], path: Path
) -> list[str]:
    """Write the zip if any of `pdf_paths` is for an upload to Canvas, and return remarks."""
    submissions = {name: candidate.submission for name, candidate in selection.selected.items()}
    sender_counts = Counter(item.lms.id for item in submissions.values() if item.lms)
    entry_names = {
        student_id: entry_name
        for student_id in pdf_paths
        if (submission := submissions.get(student_id))
        # A class table, or a file that staff reassigned, must not go back to its uploader.
        and submission.lms
        and sender_counts[submission.lms.id] == 1
        and submission.student_id == student_id
        and (not submission.identity_warning or submission.identity_warning.cause == "mismatch")
        and (entry_name := _build_canvas_entry_name(submission))
    }
    if not entry_names:
        return []
    with create_zip(path) as archive:
        for student_id, entry_name in entry_names.items():
            archive.writestr(make_zip_entry(entry_name), pdf_paths[student_id].read_bytes())
    remarks = [f"{path.name} is for Canvas's Re-Upload Submissions."]
    if omitted_ids := [student_id for student_id in pdf_paths if student_id not in entry_names]:
        remarks.append(f"Not in {path.name}, with no uploaded file: {', '.join(omitted_ids)}")
    return remarks


def _build_canvas_entry_name(submission: Submission) -> str:
    """Return the PDF's name in the zip, or "" unless `submission` is a file uploaded to Canvas.

    Canvas takes the first two numbers between underscores as the user and the uploaded file.
    """
    lms = submission.lms
    if lms is None or lms.system != "canvas":
        return ""
    pattern = rf"{re.escape(lms.name)}_(?i:late_)?{lms.id}_(\d+)_"
    match = re.search(pattern, submission.source.file)
    name = "".join(filter(str.isalpha, lms.name)) or "student"
    return f"{name}_{lms.id}_{match[1]}_feedback.pdf" if match else ""


def _commit_outbox(staging: OutputDirectory, directory: OutputDirectory) -> list[str]:
    """Move the staged outbox into place, removing the earlier export's other files."""
    paths = [LAYOUT.outbox / path for path in list_files(staging.outbox)]
    old_paths = {
        path for path in map(Path, directory.manifest.read()) if path.parent == LAYOUT.outbox
    }
    warnings = directory.manifest.preserve_edits(
        staging.root, paths, sorted(old_paths.difference(paths))
    )
    merge_directory(staging.results, directory.results)
    return warnings
