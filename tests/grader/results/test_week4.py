"""The course's worked examples, from the sheet to the feedback."""

import pytest
from bs4 import BeautifulSoup
from support.grading import SHEET, WEEK4, WEEK4_ANSWERS, Course

from drillbook.common.errors import InputError
from drillbook.generator.assignment.key import read_key
from drillbook.grader.results import grade, mark_paper, read_latest_results

TRAP_ANSWERS = WEEK4_ANSWERS | {"1c": "18/125", "2c": "0.8"}


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path, WEEK4)


def extract_part_text(page, part_id):
    return BeautifulSoup(page, "lxml").find(id=part_id).get_text(" ", strip=True)


def test_every_form_of_recall_is_correct(course):
    forms = {"007": "0.706", "s2": "70.6%", "s3": "12/17"}
    graded = course.grade(
        *(
            course.submit(student_id, WEEK4_ANSWERS | {"2c": text})
            for student_id, text in forms.items()
        )
    )
    for student, raw_answer in forms.items():
        expected = {"id": "2c", "typed": raw_answer, "verdict": "correct", "score": 1, "max": 1}
        assert graded[student]["2c"] == expected | {"traps": []}
        assert graded[student]["score"] == graded[student]["max"]


def test_mistakes_are_named_and_explained_with_the_students_numbers(course):
    student = course.grade(
        *(course.submit(student_id, TRAP_ANSWERS) for student_id in ("007", "s2", "s3"))
    )["s2"]
    assert student["2c"]["traps"] == ["precision-recall-swap"]
    assert student["1c"]["traps"] == ["likelihood-for-posterior"]
    text = extract_part_text(course.read_text("feedback/s2.html"), "1c")
    assert "3 5 · 3 5 · 2 5 = 18 125" in text.replace("⋅", "·")
    assert "drillbook practice --trap likelihood-for-posterior" in text


def test_a_wrong_score_carried_into_the_posterior_follows_through(course):
    answers = WEEK4_ANSWERS | {"1a": "0.028", "1c": "0.72"}  # 0.072 / (0.028 + 0.072)
    student = course.grade(course.submit("s2", answers))["s2"]
    assert (student["1a"]["score"], student["1c"]["verdict"]) == (0, "follow_through")
    assert student["1c"]["score"] == student["1c"]["max"]


def test_solutions_are_withheld_while_a_paper_with_the_same_numbers_is_outstanding(course):
    course.grade(course.submit("s2", TRAP_ANSWERS))
    assert "0.857" not in course.read_text("feedback/s2.html")
    course.grade(course.submit("007", TRAP_ANSWERS), course.submit("s3", TRAP_ANSWERS))
    assert "0.857" in extract_part_text(course.read_text("feedback/s2.html"), "1c")


def test_solutions_for_unshared_numbers_are_shown(tmp_path):
    course = Course(tmp_path, "problems: [evaluation/confusion-matrix]")
    course.grade(course.submit("s2", {"1a": "0.1"}))
    assert "Worked solution" in extract_part_text(course.read_text("feedback/s2.html"), "1a")


def test_withholding_hides_every_worked_number_and_persists(course):
    files = [
        course.submit(student_id, {"1c": "0.144", "2c": "0.8"})
        for student_id in ("007", "s2", "s3")
    ]
    course.grade(*files, "--solutions", "withhold")
    course.grade()
    page = course.read_text("feedback/s2.html")
    assert "Likelihood given for the posterior" in page
    assert not BeautifulSoup(page, "lxml").select(".part mfrac")
    assert not any(answer in page for answer in ("0.857", "0.012", "0.072", "0.706"))
    course.grade("--solutions", "show")
    assert "0.857" in course.read_text("feedback/s2.html")


def test_python_api(course):
    with pytest.raises(InputError, match="Nothing has been graded"):
        read_latest_results(course.output_directory)
    results = grade(course.output_directory, [course.submit("s2", TRAP_ANSWERS)])
    assert read_latest_results(course.output_directory).students == results.students
    missing, graded, _ = results.students
    assert (missing.status, missing.score, missing.feedback) == ("missing", None, None)
    assert (graded.score, graded.max, graded.feedback.is_file()) == (9, 12, True)
    key = read_key(course.output_directory)
    assert mark_paper(key, "S2", TRAP_ANSWERS).parts == graded.parts


def test_only_a_trap_of_the_built_in_bank_gets_a_command(tmp_path):
    traps = "{precision-recall-swap: {p: 1 - red / 50}, homemade: {p: red, title: Mine, why: So.}}"
    course = Course(tmp_path, SHEET.replace("    set:", f"    traps: {traps}\n    set:"))
    course.grade(course.submit("s2", {"1a": "20"}), course.submit("s3", {"1a": "0.6"}))
    assert "Mine" in course.read_text("feedback/s2.html")
    assert "drillbook practice" not in course.read_text("feedback/s2.html")
    assert "drillbook practice --trap precision-recall-swap" in course.read_text("feedback/s3.html")
