"""Decisions in review.csv, including re-saved, outdated and invalid copies of the file."""

import csv
import io
import shutil

import pytest
from bs4 import BeautifulSoup
from support.grading import Course, invoke_cli

from drillbook.grader.results import grade

HEDGED_ANSWERS = {"1a": "0.4 or 0.3", "1b": "0.6", "2a": "Because."}


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.grade(course.submit("007", HEDGED_ANSWERS))
    return course


def resolve_reviews(course):
    course.decide("007", "1a", read_as="0.40")
    course.decide("007", "1b", mark="2")  # Nothing ties 0.40 and its complement to this paper.
    course.decide("007", "2a", mark="1.5", comment="Très bien; 好")
    return course.grade()["007"]


def test_parts_that_need_review_make_a_total_provisional_until_resolved(course):
    assert [row["part"] for row in course.read_rows("review.csv")] == ["1a", "2a"]
    assert course.read_rows("grades.csv")[0]["status"] == "provisional"
    assert "Provisional" in course.read_text("feedback/007.html")
    student = resolve_reviews(course)
    assert (student["1a"]["verdict"], student["1b"]["verdict"]) == ("wrong", "follow_through")
    assert (student["score"], student["provisional"]) == (3.5, False)
    assert "Très bien; 好" in course.read_text("feedback/007.html")
    assert {row["status"] for row in course.read_rows("review.csv")} == {"done"}


def test_any_mark_can_be_overridden_and_the_override_withdrawn(course):
    course.decide("7", "Q1 (b)", mark="2")
    assert course.grade()["007"]["1b"]["score"] == 2
    course.decide("007", "1b", mark="")
    assert course.grade()["007"]["1b"]["score"] == 0


def test_a_student_with_no_file_can_be_marked_by_hand(course):
    course.decide("s2", "2a", mark="2")
    course.decide("s2", "1a", read_as="1/4")
    assert course.grade()["s2"]["score"] == 3


@pytest.mark.parametrize("separator", [";", "\t"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_decisions_survive_resaving_in_a_spreadsheet(course, separator, encoding):
    resolved = resolve_reviews(course)
    course.decide("007", "1b", mark="0,5")
    resaved = {"'007": "7", "1.5": "1,5", "0.40": "0,4"}
    rows = csv.reader(io.StringIO(course.read_text("review.csv")))
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(
        [resaved.get(cell, cell) for cell in reversed(row)] for row in rows
    )
    (course.results / "review.csv").write_bytes(stream.getvalue().encode(encoding, "replace"))
    student = course.grade()["007"]
    assert (student["1a"], student["2a"]) == (resolved["1a"], resolved["2a"])
    assert student["1b"]["score"] == 0.5


def test_decisions_survive_an_old_copy_and_deleted_results(course):
    old = (course.results / "review.csv").read_bytes()
    resolved = resolve_reviews(course)
    (course.results / "review.csv").write_bytes(old)
    assert course.grade()["007"] == resolved
    shutil.rmtree(course.results)
    assert course.grade()["007"] == resolved


def test_a_decision_is_flagged_and_not_applied_once_the_answer_changes(course):
    course.decide("007", "1a", mark="0.5")
    course.decide("007", "1b", mark="1")
    edited = (course.results / "review.csv").read_bytes()
    student = course.grade(course.submit("007", HEDGED_ANSWERS | {"1a": "1/4", "1b": "0.1"}))["007"]
    assert (student["1a"]["verdict"], student["1b"]["verdict"]) == ("review", "review")
    row = course.read_rows("review.csv")[0]
    assert row["status"] == "changed"
    assert "0.4 or 0.3" in row["why"] and "0.5" in row["why"]
    (course.results / "review.csv").write_bytes(edited)
    assert course.grade()["007"] == student
    course.decide("007", "1a", mark="auto")
    course.decide("007", "1b", mark="1")
    student = course.grade()["007"]
    assert (student["1a"]["score"], student["1b"]["score"]) == (1, 1)


@pytest.mark.parametrize(
    ("student", "part", "cells", "message"),
    [
        ("007", "1a", {"mark": "half"}, "review.csv:2: The mark is 'half'"),
        ("007", "1a", {"mark": "nan"}, "The mark is 'nan'"),
        ("007", "2a", {"mark": "3"}, "review.csv:3: The mark is 3, but the part is out of 2"),
        ("007", "1a", {"read_as": "1 or 2"}, "cannot be marked"),
        ("007", "7z", {"mark": "1"}, "no part 7z"),
        ("s9", "1a", {"mark": "1"}, "not on the roster"),
        ("7", "2a", {"mark": "2"}, "has a different decision for '007', part '2a'"),
    ],
)
def test_an_invalid_row_is_rejected_and_the_file_is_unchanged(
    course, student, part, cells, message
):
    course.decide("007", "2a", mark="1")
    course.decide(student, part, **cells)
    assert message in course.run_failing_grade()


def test_a_decimal_comma_that_splits_a_cell_is_refused(course):
    text = course.read_text("review.csv").replace("1a,,", "1a,0,5,")
    (course.results / "review.csv").write_text(text, encoding="utf-8")
    assert "not under their columns" in course.run_failing_grade()


def test_a_file_saved_during_a_run_is_not_overwritten(course):
    def save_during_run(label, steps, length):
        course.decide("007", "2a", mark="2")
        return steps

    assert (
        "saved during this run"
        in grade(course.output_directory, progress=save_during_run).warnings[0]
    )
    assert course.grade()["007"]["2a"]["score"] == 2


def test_a_partial_manual_mark_is_not_labelled_wrong(course):
    resolve_reviews(course)
    part = BeautifulSoup(course.read_text("feedback/007.html"), "lxml").find(id="2a").get_text()
    assert "Partly right" in part and "Not right" not in part


def test_a_change_with_an_equal_total_names_the_part(course):
    course.decide("007", "2a", mark="0")
    assert (
        "007 (2a from held to 0; still 0 in all)"
        in invoke_cli("grade", course.output_directory).output
    )


def test_a_review_saved_as_a_workbook_gives_a_warning(course):
    course.write("out/results/review.xlsx", b"PK")
    assert "review.xlsx is not read" in invoke_cli("grade", course.output_directory).stderr
