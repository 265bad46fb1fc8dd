"""The feedback PDFs of a graded class, made from the stored state by marking it again."""

from collections.abc import Mapping, Sequence
from copy import replace
from functools import partial
from itertools import batched, chain
from pathlib import Path

from drillbook.common.errors import InputError
from drillbook.common.files import write_file
from drillbook.common.workers import map_in_processes
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import Key
from drillbook.grader.results import paper_marker
from drillbook.grader.results.batches import summarize_outstanding_papers
from drillbook.grader.results.gradebook.store import GradingState
from drillbook.grader.results.gradebook.submission_selection import SubmissionSelection
from drillbook.grader.results.model import StudentResult
from drillbook.grader.results.paper_marker import MarkingScheme
from drillbook.grader.results.pipeline import iter_student_answers, list_outstanding_paper_names
from drillbook.grader.results.reports.disclosure import DisclosurePolicy
from drillbook.grader.results.reports.feedback import build_feedback_values, build_practice_commands
from drillbook.grader.results.reports.feedback_pdf import render_feedback_pdf
from drillbook.grader.results.student_answers import StudentAnswers
lazy from drillbook.grader.results.scan_submissions import attach_feedback_scans
lazy from drillbook.grader.results.scanned_class import ScannedClass

BATCH_SIZE = 10

type _PdfJob = tuple[StudentAnswers, StudentResult, Path]


def write_feedback_pdfs(
    directory: OutputDirectory,
    key: Key,
    state: GradingState,
    selection: SubmissionSelection,
    scans: ScannedClass | None,
    targets: Mapping[str, tuple[StudentResult, Path]],
    worker_count: int | None,
) -> None:
    """Write a PDF for each of `targets`: the published result and a path, by student id.

    Raises InputError if marking no longer gives a published result.
    """
    scheme = paper_marker.build_marking_scheme(key, state.corrections, state.rubric_edits)
    papers = [key.papers[name] for name in list_outstanding_paper_names(key, selection)]
    summaries = summarize_outstanding_papers(scheme, papers)
    fact_keys = frozenset(chain.from_iterable(summary.fact_keys for summary in summaries))
    policy = DisclosurePolicy(state.solutions, fact_keys)
    student_answers = iter_student_answers(key, state, {}, selection, {})
    if scans:
        student_answers = attach_feedback_scans(student_answers, selection, scans, directory)
    jobs = [
        (answers, *targets[answers.student.id])
        for answers in student_answers
        if answers.student.id in targets
    ]
    write_batch = partial(_write_batch, scheme, policy, build_practice_commands(scheme))
    list(map_in_processes(write_batch, list(batched(jobs, BATCH_SIZE, strict=False)), worker_count))


def _write_batch(
    scheme: MarkingScheme,
    policy: DisclosurePolicy,
    practice_commands: Mapping[str, str],
    jobs: Sequence[_PdfJob],
) -> None:
    for answers, published, path in jobs:
        questions = paper_marker.mark_answers(scheme, answers)
        result = paper_marker.compute_total(answers, questions)
        if result.provisional or _list_scores(result) != _list_scores(published):
            raise InputError(
                f"The stored marks of {answers.student.id} are out of date.",
                remedy="Run `drillbook grade` on the directory, then export again.",
            )
        disclosures = [policy.decide_disclosure(question.prepared) for question in questions]
        result = replace(result, student=published.student)
        values = build_feedback_values(
            scheme, result, questions, disclosures, practice_commands, answers.scans
        )
        write_file(path, render_feedback_pdf(values))


def _list_scores(result: StudentResult) -> list[tuple[float, float]]:
    return [(part.score, part.max) for part in result.parts]
