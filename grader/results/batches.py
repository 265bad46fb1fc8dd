"""Jobs for worker processes. Each builds one paper's variants at a time, to bound memory."""

from collections.abc import Mapping, Sequence
from copy import replace
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from drillbook.generator.assignment.key import StoredPaper
from drillbook.grader.results.gradebook.store import get_feedback_path
from drillbook.grader.results.model import StudentResult
from drillbook.grader.results.paper_marker import (
    MarkingScheme,
    compute_total,
    mark_answers,
    prepare_questions,
)
from drillbook.grader.results.reports.disclosure import DisclosurePolicy
from drillbook.grader.results.reports.facts import FactKey, QuestionFacts
from drillbook.grader.results.reports.feedback import build_feedback_values, render_feedback_page
from drillbook.grader.results.reports.rubric_use import RubricAward, collect_rubric_awards
from drillbook.grader.results.reports.similarity import (
    PartKey,
    PartValues,
    collect_correct_values,
    collect_unexplained_values,
)
from drillbook.grader.results.reports.wrong_answers import WrongAnswer, collect_wrong_answers
from drillbook.grader.results.student_answers import StudentAnswers


@dataclass(frozen=True, slots=True)
class OutstandingPaper:
    """A summary of a paper that at least one student has not yet submitted."""

    max: float
    fact_keys: frozenset[FactKey]
    correct_values: PartValues


@dataclass(frozen=True, slots=True)
class MarkedPaper:
    """A student's result, with the values that the report compares across the class."""

    result: StudentResult
    has_withheld_solutions: bool
    correct_values: PartValues
    unexplained_values: PartValues
    wrong_answers: Mapping[PartKey, WrongAnswer]
    rubric_awards: tuple[RubricAward, ...]


def summarize_outstanding_papers(
    scheme: MarkingScheme, stored_papers: Sequence[StoredPaper]
) -> list[OutstandingPaper]:
    """Return the maximum score, fact keys and correct values of each of `stored_papers`."""
    outstanding_papers = []
    for stored_paper in stored_papers:
        prepared_questions = prepare_questions(scheme, stored_paper)
        indexed_variants = [
            (prepared.entry_index, prepared.variant) for prepared in prepared_questions
        ]
        max_score = sum(
            part.marks
            for entry_index, variant in indexed_variants
            for part in variant.parts
            if not scheme.is_dropped(entry_index, part.letter)
        )
        fact_keys = frozenset(
            key
            for prepared in prepared_questions
            for key in QuestionFacts(prepared).collect_asked_keys()
        )
        outstanding_papers.append(
            OutstandingPaper(
                round(float(max_score), 6), fact_keys, collect_correct_values(indexed_variants)
            )
        )
    return outstanding_papers


def mark_batch(
    scheme: MarkingScheme,
    policy: DisclosurePolicy,
    practice_commands: Mapping[str, str],
    staging_directory: Path,
    jobs: Sequence[tuple[StudentAnswers, bool]],
) -> list[MarkedPaper]:
    """Mark each job, write its feedback page in `staging_directory`, and return the results.

    A job is a student's answers and whether one of their files needs review, which makes the total
    provisional. Consecutive jobs with the same variants share their prepared questions.
    """
    marked_papers = []
    for _, group in groupby(jobs, key=lambda job: job[0].draw_bytes):
        paper_jobs = list(group)
        prepared_questions = prepare_questions(scheme, paper_jobs[0][0].paper)
        disclosures = [policy.decide_disclosure(prepared) for prepared in prepared_questions]
        has_withheld_solutions = any(disclosure.withheld_solutions for disclosure in disclosures)
        correct_values = collect_correct_values(
            [(prepared.entry_index, prepared.variant) for prepared in prepared_questions]
        )
        for student_answers, has_pending_file in paper_jobs:
            questions = mark_answers(scheme, student_answers, prepared_questions)
            result = compute_total(student_answers, questions)
            result = replace(result, provisional=result.provisional or has_pending_file)
            values = build_feedback_values(
                scheme,
                replace(result, student=student_answers.identity or result.student),
                questions,
                disclosures,
                practice_commands,
                student_answers.scans,
            )
            get_feedback_path(staging_directory, student_answers.student.id).write_bytes(
                render_feedback_page(values).encode()
            )
            marked_papers.append(
                MarkedPaper(
                    result,
                    has_withheld_solutions,
                    correct_values,
                    collect_unexplained_values(questions),
                    collect_wrong_answers(questions),
                    collect_rubric_awards(questions),
                )
            )
    return marked_papers
