"""Corrections change the marks on the same draws, and changes.csv lists who is affected."""

import json

import pytest
from support.grading import SHEET, Course, invoke_cli

from drillbook.generator.assignment.key import read_key

SPEC = """\
title: Double
draw: {n: 11..99}
question: Take {{ n }}.
steps: {twice: 3 * n}
parts: [{ask: Double it., answer: twice}]
"""


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.submit("s2", {"1a": "0.25", "1b": "0.77"})
    course.submit("s3", {"1a": "0.25", "1b": "0.75"})
    course.grade(course.directory / "in")
    return course


def read_changes(course):
    return [
        (row["student"], row["before"], row["after"]) for row in course.read_rows("changes.csv")
    ]


def test_a_tolerance_persists_until_undone(course):
    assert course.grade("--tolerance", "0.05")["s2"]["score"] == 3
    assert read_changes(course) == [("s2", "1", "3")]
    assert course.grade()["s2"]["score"] == 3
    assert course.grade("--undo", "tolerance")["s2"]["score"] == 1
    assert read_changes(course) == [("s2", "3", "1")]


def test_a_dropped_part_is_excluded_from_the_total_and_the_review(course):
    graded = course.grade("--drop", "1b", "--drop", "2")
    totals = [
        (student["score"], student["max"], student["provisional"]) for student in graded.values()
    ]
    assert totals == [(None, 1, False), (1, 1, False), (1, 1, False)]
    assert course.read_rows("review.csv") == []
    assert "1b is dropped" in course.read_text("report.html")
    assert course.grade("--undo", "1b")["s3"]["max"] == 3
    assert course.grade("--undo", "all")["s3"]["max"] == 5


def test_a_corrected_bank_problem_is_marked_on_the_same_draws(tmp_path, monkeypatch):
    (tmp_path / "bank" / "sums").mkdir(parents=True)
    (tmp_path / "bank" / "sums" / "double.yaml").write_text(SPEC)
    monkeypatch.setenv("DRILLBOOK_BANK", str(tmp_path / "bank"))
    course = Course(tmp_path, "problems: [sums/double]")
    key = (course.output_directory / "private" / "key.json").read_bytes()
    sheet = (course.output_directory / "handouts" / "s2" / "sheet.md").read_text(encoding="utf-8")
    drawn_number = int("".join(filter(str.isdigit, sheet.partition("Take")[2].partition(".")[0])))
    spec = course.write("bank/sums/double.yaml", SPEC.replace("3 * n", "2 * n"))
    assert course.grade(course.submit("s2", {"1a": 2 * drawn_number}))["s2"]["score"] == 0
    assert course.grade("--update")["s2"]["score"] == 1
    spec.unlink()
    assert course.grade()["s2"]["score"] == 1
    assert course.grade("--undo", "update")["s2"]["score"] == 0
    assert (course.output_directory / "private" / "key.json").read_bytes() == key


def test_a_corrected_sheet_file_changes_the_scores(course):
    corrected = course.write("new.yaml", SHEET.replace("1 - p", "1.02 - p"))
    course.grade("--spec", corrected)
    assert read_changes(course) == [("s2", "1", "3"), ("s3", "3", "1")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("blue: 41..90", "blue: 41..90, green: 1..5", "draws 'green'"),
        ("      - {ask: Find the chance of red., answer: p}\n", "", "other parts"),
        ("chance of red.", "chance of blue.", "other parts"),
        ("1 - p", "1 / (p - p)", "zero"),
    ],
)
def test_an_incompatible_correction_changes_nothing(course, old, new, message):
    assert message in course.run_failing_grade(
        "--spec", course.write("new.yaml", SHEET.replace(old, new))
    )


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--drop", "1z", "parts are: a, b"),
        ("--drop", "9a", "numbered 1 to 2"),
        ("--drop", "urn:z", "parts are: a, b"),
        ("--undo", "1a", "no correction"),
        ("--tolerance", "loose", "0.01 or as 1%"),
    ],
)
def test_bad_corrections_are_refused(course, option, value, message):
    assert message in course.run_failing_grade(option, value)


def test_a_number_that_is_different_problems_on_different_papers_cannot_be_dropped(tmp_path):
    pool = "[{title: One, ask: Why?}, {title: Two, ask: How?}]"
    course = Course(tmp_path, f"problems: [{{pick: 1, from: {pool}}}]")
    course.grade(course.submit("s2", {"1a": "So."}))
    assert "one:a or two:a" in course.run_failing_grade("--drop", "1a")


CHOICE = """\
problems:
  - {title: Third, ask: Find a third of 2., answer: 2 / 3, multiple_choice: true, penalty: 0.5}
"""


@pytest.fixture
def choice_course(tmp_path):
    """A one-part paper where s2 gave a wrong letter, and s3's answer is read as a wrong letter."""
    course = Course(tmp_path, CHOICE)
    key = read_key(course.output_directory)
    wrong_letters = {}
    for student in ("s2", "s3"):
        (variant,) = key.papers[student].build_variants(key.entries)
        wrong_letters[student] = "B" if variant.find_right_letter(variant.parts[0]) == "A" else "A"
    course.grade(course.submit("s2", {"1a": wrong_letters["s2"]}), course.submit("s3", {"1a": "F"}))
    assert course.read_rows("review.csv")[0]["why"] == "This is not among the choices: A, B, C, D."
    course.decide("s3", "1a", read_as=wrong_letters["s3"])
    assert course.grade()["s3"]["1a"]["score"] == -0.5
    return course


def test_every_letter_needs_review_when_no_option_is_correct(choice_course):
    graded = choice_course.grade(
        "--spec", choice_course.write("new.yaml", CHOICE.replace("2 / 3", "77"))
    )
    for student in ("s2", "s3"):
        assert (graded[student]["1a"]["verdict"], graded[student]["1a"]["score"]) == ("review", 0)
    choice_course.decide("s3", "1a", mark="1")
    assert choice_course.grade("--solutions", "show")["s3"]["score"] == 1
    assert "Answer:</b> <math" in choice_course.read_text("feedback/s3.html")


def test_a_total_is_clamped_at_zero(choice_course):
    assert choice_course.grade()["s2"]["score"] == 0
    row = choice_course.read_rows("grades.csv")[1]
    assert (row["score"], row["percent"], row["1a"]) == ("0", "0", "-0.5")
    assert '"total">0<' in choice_course.read_text("feedback/s2.html")
    assert "never below zero" in choice_course.read_text("feedback/s2.html")


def test_a_corrected_penalty_is_applied(choice_course):
    graded = choice_course.grade(
        "--spec", choice_course.write("new.yaml", CHOICE.replace("0.5", "0.25"))
    )
    assert graded["s2"]["1a"]["score"] == -0.25


def test_a_sheet_file_corrects_marks_and_tolerance_until_undone(course):
    corrected = SHEET.replace("    set:", "    marks: [3, 4]\n    tolerance: 0.05\n    set:")
    output = invoke_cli(
        "grade", course.output_directory, "--spec", course.write("new.yaml", corrected)
    ).output
    assert "s2 (1/5 to 7/9)" in output and "nothing to update" not in output
    assert course.grade()["s2"]["score"] == 7
    assert course.grade("--undo", "update")["s2"]["score"] == 1


def test_marks_from_a_rebuild_override_an_earlier_correction(course):
    def write_sheet(marks):
        return course.write("new.yaml", SHEET.replace("    set:", f"    marks: {marks}\n    set:"))

    assert course.grade("--spec", write_sheet(6))["s3"]["score"] == 6
    invoke_cli("sheet", write_sheet(9), "-o", course.output_directory)
    assert course.grade()["s3"]["score"] == 9


@pytest.mark.parametrize("part", ["2a", "1b"])
def test_a_manual_mark_needs_review_when_the_parts_maximum_changes(course, part):
    course.decide("s2", part, mark="2")
    course.grade()
    old = (course.results / "review.csv").read_bytes()
    corrected = course.write("new.yaml", SHEET.replace("marks: 2", "marks: 3"))
    student = course.grade("--spec", corrected)["s2"]
    assert (student[part]["verdict"], student["max"]) == ("review", 7)
    assert "when the part was out of 2" in course.read_rows("review.csv")[0]["why"]
    (course.results / "review.csv").write_bytes(old)
    assert course.grade()["s2"][part]["verdict"] == "review"
    course.decide("s2", part, mark="2")
    assert course.grade()["s2"][part]["score"] == 2


def test_a_sheet_file_does_not_update_built_in_specs(tmp_path):
    sheet = "problems: [{use: evaluation/confusion-matrix, marks: 4}]"
    course = Course(tmp_path, sheet)
    key_path = course.output_directory / "private" / "key.json"
    key = json.loads(key_path.read_bytes())
    key["entries"][0]["spec"]["title"] = "An older title"
    key_path.write_text(json.dumps(key))
    corrected = course.write("new.yaml", sheet.replace("4", "8"))
    result = invoke_cli(
        "grade", course.output_directory, course.submit("s2", {"1a": "2"}), "--spec", corrected
    )
    assert "Corrections in force: `marks` is corrected." in result.output
    assert (
        "confusion-matrix is corrected"
        in invoke_cli("grade", course.output_directory, "--update").output
    )
