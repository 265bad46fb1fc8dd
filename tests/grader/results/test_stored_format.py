"""An output directory of format 1 must open in every later release. Never regenerate the fixture.

It is an exam in two versions, with a multiple-choice part, a free-text part and a 1% tolerance.
Its review.csv has two edits that no run has read yet.
"""

import shutil

import pytest
from support.specs import ROOT

from drillbook.grader.results import grade, read_latest_results

FIXTURE = ROOT / "tests" / "fixtures" / "graded-v1"


@pytest.fixture
def output_directory(tmp_path):
    return shutil.copytree(FIXTURE, tmp_path / "graded")


def collect_scores(results):
    return {result.student.id: (result.score, result.provisional) for result in results.graded}


def test_stored_marks_open(output_directory):
    assert collect_scores(read_latest_results(output_directory)) == {
        "001": (7.5, False), "002": (2, False), "005": (3, True), "006": (2, True),
    }  # fmt: skip


def test_regrading_applies_stored_decisions_and_late_submissions(output_directory):
    results = grade(output_directory, [output_directory / "late.txt"])
    assert collect_scores(results) == {
        "001": (8, False), "002": (3, False), "003": (2, True), "005": (4.5, False),
        "006": (2, True),
    }  # fmt: skip
    assert [part.traps for part in results.students[1].parts[:3]] == [
        ("error-for-accuracy",), ("precision-recall-swap",), ("precision-recall-swap",),
    ]  # fmt: skip
    assert results.students[0].parts[-1].comment == "Give an example."
    assert results.corrections == ("the tolerance is 1%",)
    assert [change.student.id for change in results.changes] == ["001", "002", "005"]


def test_feedback_reveals_no_numbers_while_a_version_is_outstanding(output_directory):
    grade(output_directory)
    pages = output_directory / "results" / "feedback"
    assert "<mfrac>" not in (pages / "002.html").read_text(encoding="utf-8")
    assert "Worked solution" in (pages / "005.html").read_text(encoding="utf-8")
