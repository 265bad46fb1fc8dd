"""Drillbook: exam problems with exact answers, and a grader that names the mistake.

Each public name is imported when first used, so that the command line starts quickly.
"""

lazy from drillbook.api import generate, mark, solve
lazy from drillbook.common.errors import DrillbookError, UnreadableAnswer
lazy from drillbook.grader.answers import read_answer
lazy from drillbook.grader.results import grade

__all__ = [
    "DrillbookError",
    "UnreadableAnswer",
    "generate",
    "grade",
    "mark",
    "read_answer",
    "solve",
]
