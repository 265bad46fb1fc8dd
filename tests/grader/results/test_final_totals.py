"""A total is final, and reaches an LMS, only when the student's work has been entered."""

import pytest
from support.grading import Course, invoke_cli

EXAM = """\
title: Test
problems:
  - {ask: Give a half., answer: 1/2}
  - {ask: Explain why., marks: 4}
  - {ask: Give a third., answer: 1/3}
"""
ROSTER = "id,name\n00123,Pat Sample\n00124,Kim Tester\n"


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path, EXAM, ROSTER)
    course.grade(course.write("answers.csv", "student,1a,3a\n00123,0.5,1/3\n"))
    course.decide("00123", "2a", mark="3")
    return course


def get_total(course, *arguments):
    student = course.grade(*arguments)["00124"]
    return student["score"], student["provisional"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("other.csv", "student,1a\n00123,0.5\n"),
        ("empty-row.csv", "student,1a,2a,3a\n00124,,,\n"),
        ("00124.txt", "student: 00124\n1a:\n3a:\n"),
        ("00124.pdf", b"%PDF-1.7\0"),
    ],
)
def test_a_hand_mark_without_answers_is_provisional(course, name, content):
    course.decide("00124", "2a", mark="4")
    assert get_total(course, course.write(name, content), course.directory / "answers.csv") == (
        4,
        True,
    )
    assert course.read_rows("grades.csv")[1]["status"] == "provisional"
    pending = [row for row in course.read_rows("review.csv") if row["student"] == "'00124"]
    assert [row["part"] for row in pending if row["status"] == "to do"] == ["1a", "3a"]


def test_a_read_as_without_answers_is_provisional(course):
    course.decide("00124", "2a", mark="0")
    course.decide("00124", "1a", read_as="1/2")
    assert get_total(course) == (1, True)


def test_entering_the_answers_keeps_the_hand_mark_and_makes_the_total_final(course):
    course.decide("00124", "2a", mark="4")
    course.grade()
    assert get_total(course, course.submit("00124", {"1a": "0.5"})) == (5, False)


@pytest.mark.parametrize("mark", ["0", "auto"])
def test_deciding_every_part_makes_the_total_final(course, mark):
    course.decide("00124", "2a", mark="4")
    course.grade()
    course.decide("00124", "1a", read_as="1/2")
    course.decide("00124", "3a", mark=mark)
    assert get_total(course) == (5, False)


def test_ignoring_the_only_submission_makes_the_total_provisional(course):
    course.grade(course.submit("00124", {"1a": "0.5"}))
    course.grade(course.submit("00124", {"1a": "0.4"}, "second.txt"))
    course.decide("00124", "2a", mark="4")
    for name in ("00124.txt", "second.txt"):
        course.decide("00124", "file", file=name, read_as="ignore")
    assert get_total(course) == (4, True)


@pytest.mark.parametrize("options", [(), ("--zero-missing",)])
def test_a_provisional_total_is_not_exported(course, options):
    course.decide("00124", "2a", mark="4")
    course.grade()
    gradebook = course.write(
        "gradebook.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,Test (77)\n"
        "Points Possible,,,,,6\n"
        '"Sample, Pat",1,00123,pat,A,\n"Tester, Kim",2,00124,kim,A,\n',
    )
    output_path = course.directory / "upload.csv"
    invoke_cli(
        "export", "canvas-grades", course.output_directory, gradebook, *options, "-o", output_path
    )
    lines = output_path.read_text(encoding="utf-8-sig").splitlines()
    assert next(line for line in lines if "Pat" in line).endswith(",5.00")
    assert all(line.endswith(",") for line in lines if "Kim" in line)
