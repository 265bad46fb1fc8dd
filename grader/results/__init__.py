"""Grading a class: marks, review, feedback and the report."""

from drillbook.generator.assignment.corrections import Corrections
from drillbook.grader.results.gradebook.corrections import Amendment
from drillbook.grader.results.gradebook.store import read_latest_results, read_stored_corrections
from drillbook.grader.results.model import (
    FileResult,
    PartResult,
    Results,
    ScoreChange,
    StudentResult,
)
from drillbook.grader.results.paper_marker import mark_paper
from drillbook.grader.results.pipeline import grade
from drillbook.grader.results.reports.tables import serialize_results

__all__ = [
    "Amendment",
    "Corrections",
    "FileResult",
    "PartResult",
    "Results",
    "ScoreChange",
    "StudentResult",
    "grade",
    "mark_paper",
    "read_latest_results",
    "read_stored_corrections",
    "serialize_results",
]
