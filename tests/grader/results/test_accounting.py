"""Every file and every student is accounted for."""

import zipfile

import pytest
from support.grading import SHEET, Course, invoke_cli

from drillbook.generator.assignment.key import read_key

CORRECT_ANSWERS = {"1a": "1/4", "1b": "0.75"}
WRONG_ANSWERS = {"1a": "0.9", "1b": "0.6"}
NUMERIC_SHEET = SHEET[: SHEET.index("  - {title: Essay")]
RANDOMIZED_SHEET = NUMERIC_SHEET.replace("    set: {red: 20, blue: 60}\n", "")


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path, NUMERIC_SHEET)


def read_statuses(course):
    rows = course.read_rows("submissions.csv")
    return {row["file"].rpartition("/")[2] or row["student"]: row["status"] for row in rows}


def test_each_file_and_student_has_a_status_and_missing_students_have_no_score(course):
    course.submit("007", CORRECT_ANSWERS)
    course.submit("stranger", CORRECT_ANSWERS)
    course.write("in/s2.docx", b"not a document")
    course.write("in/.DS_Store", b"\0")
    graded = course.grade(course.directory / "in")
    assert read_statuses(course) == {
        "007.txt": "graded",
        "stranger.txt": "unknown id",
        "s2.docx": "unreadable",
        ".DS_Store": "skipped",
        "s3": "missing",
    }
    totals = [(student["status"], student["score"], student["max"]) for student in graded.values()]
    assert totals == [
        ("graded", 3, 3), ("unreadable", None, 3), ("missing", None, 3),
    ]  # fmt: skip
    assert [row["score"] for row in course.read_rows("grades.csv")] == ["3", "", ""]
    assert all(name in course.read_text("report.html") for name in read_statuses(course))


def test_late_submissions_are_merged_even_under_the_same_file_name(course):
    key = (course.output_directory / "private" / "key.json").read_bytes()
    course.grade(course.write("download.csv", "student,1a,1b\n007,1/4,3/4\n"))
    course.grade(course.write("download.csv", "student,1a,1b\ns2,1/4,3/4\n"))
    (course.directory / "download.csv").unlink()
    assert [student["score"] for student in course.grade().values()] == [3, 3, None]
    assert (course.output_directory / "private" / "key.json").read_bytes() == key


def test_grading_is_idempotent(course):
    path = course.submit("s2", CORRECT_ANSWERS)
    course.grade(path)
    first = {
        name: course.read_text(name) for name in ("grades.csv", "submissions.csv", "report.html")
    }
    course.grade(path)
    assert {name: course.read_text(name) for name in first} == first


def test_an_edited_file_replaces_its_previous_content(course):
    course.grade(course.submit("s22", WRONG_ANSWERS, "a.txt"), course.write("s3.docx", b"?"))
    course.grade(course.submit("s2", WRONG_ANSWERS, "a.txt"))
    student = course.grade(course.submit("s2", CORRECT_ANSWERS, "a.txt"))["s2"]
    assert (student["score"], student["provisional"]) == (3, False)
    assert course.read_rows("review.csv") == []
    assert [(row["before"], row["after"]) for row in course.read_rows("changes.csv")] == [
        ("0", "3")
    ]


def test_two_files_for_one_student_are_not_merged_and_need_review(course):
    course.grade(course.submit("s2", {"1a": "1/4"}, "first.txt"))
    student = course.grade(course.submit("s2", {"1b": "3/4"}, "second.txt"))["s2"]
    assert (student["score"], student["1a"]["verdict"], student["provisional"]) == (
        2,
        "blank",
        True,
    )
    assert "the latest counts" in course.read_text("submissions.csv")
    assert course.grade(course.directory / "first.txt")["s2"]["score"] == 2
    course.decide("s2", "file", file="first.txt", read_as="s2")
    student = course.grade()["s2"]
    assert (student["score"], student["provisional"]) == (1, False)
    assert read_statuses(course)["second.txt"] == "duplicate"
    student = course.grade(course.submit("s2", CORRECT_ANSWERS, "third.txt"))["s2"]
    assert (student["score"], student["provisional"]) == (1, True)
    course.decide("s2", "file", file="third.txt", read_as="Ignore")
    assert not course.grade()["s2"]["provisional"]


def test_a_copy_of_the_same_answers_needs_no_decision(course):
    graded = course.grade(
        course.submit("s2", CORRECT_ANSWERS, "a.txt"), course.submit("s2", CORRECT_ANSWERS, "b.txt")
    )
    assert not graded["s2"]["provisional"]
    assert {read_statuses(course)["a.txt"], read_statuses(course)["b.txt"]} == {
        "graded",
        "duplicate",
    }


def test_the_later_response_to_a_signed_in_form_counts(tmp_path):
    course = Course(tmp_path, NUMERIC_SHEET, "id,name,email\ns2,Bo,bo@example.edu\n")
    form = (
        "Timestamp,Email Address,1a. Red,1b. Blue\n"
        "2030-03-02 09:00:00,bo@example.edu,1/4,3/4\n"
        "2030-03-01 09:00:00,bo@example.edu,0.9,0.6\n"
    )
    student = course.grade(course.write("form.csv", form))["s2"]
    assert (student["score"], student["provisional"]) == (3, False)


def test_a_file_with_an_unknown_id_can_be_assigned_to_a_student(course):
    course.grade(course.submit("s33", CORRECT_ANSWERS))
    course.decide("", "file", read_as="s9")
    assert "review.csv:2: The student 's9' is not on the roster" in course.run_failing_grade()
    course.decide("", "file", read_as="S3")
    assert course.grade()["s3"]["score"] == 3


def test_a_submission_with_another_papers_code_needs_review(tmp_path):
    course = Course(tmp_path, RANDOMIZED_SHEET)
    key = read_key(course.output_directory)
    other = key.papers["s3"]
    red, blue = map(other.build_variants(key.entries)[0].parameters.get, ("red", "blue"))
    path = course.submit("s2", {"sheet": other.code, "1a": f"{red}/{red + blue}"})
    student = course.grade(path)["s2"]
    assert (student["status"], student["score"]) == ("wrong sheet", None)
    course.decide("s2", "file", read_as=other.code.lower())
    assert course.grade()["s2"]["score"] == 1
    course.decide("s2", "file", read_as="s2")
    assert course.grade()["s2"]["score"] == 0


def test_a_mislabelled_answer_does_not_become_a_blank(course):
    student = course.grade(course.submit("s2", {"1a": "1/4", "1c": "3/4"}))["s2"]
    assert (student["1b"]["verdict"], student["provisional"]) == ("review", True)


def test_bad_arguments_are_errors(course):
    assert "nothing to grade" in course.run_failing_grade()
    assert "no such file" in course.run_failing_grade(course.directory / "typo.csv")
    assert "no key here" in invoke_cli("grade", course.directory / "typo", status=1).stderr
    assert not (course.directory / "typo").exists()
    assert (
        "unreadable"
        in invoke_cli(
            "grade", course.output_directory, course.write("s2.pdf", "?"), status=1
        ).stderr
    )


def test_a_submission_for_an_unassigned_version_needs_review(tmp_path):
    course = Course(tmp_path, f"versions: 2\n{RANDOMIZED_SHEET}")
    key = read_key(course.output_directory)
    other = "B" if key.assignments[1].paper_name == "A" else "A"
    red, blue = map(
        key.papers[other].build_variants(key.entries)[0].parameters.get, ("red", "blue")
    )
    table = course.write("class.csv", f"student,version,1a\ns2,{other},{red}/{red + blue}\n")
    assert course.grade(table)["s2"]["status"] == "wrong sheet"
    course.decide("s2", "file", read_as=f"Version {other}")
    assert course.grade()["s2"]["score"] == 1


def test_a_column_missing_for_the_whole_class_is_held(course):
    table = course.write("class.csv", "student,1a,second\n007,1,2\ns2,1,2\ns3,1,2\n")
    assert {student["1b"]["verdict"] for student in course.grade(table).values()} == {"review"}


def test_a_column_empty_for_the_whole_class_gives_a_warning(course):
    table = course.write("class.csv", "student,1a,1b\n007,1,\ns2,1,\ns3,1,\n")
    assert "Nobody answered 1b" in invoke_cli("grade", course.output_directory, table).stderr


def test_the_private_answer_table_is_reimported_when_edited(course):
    table = course.write("out/private/answers.csv", "student,1a,1b\ns2,1/4,0.1\n")
    assert course.grade(table)["s2"]["score"] == 1
    table.write_text("student,1a,1b\ns2,1/4,3/4\ns3,1/4,\n")
    assert [student["score"] for student in course.grade().values()] == [None, 3, 1]


@pytest.mark.parametrize("name", ["s2.txt", "all.zip"])
def test_any_other_changed_file_gives_a_warning_until_reimported(course, name):
    path = course.directory / name

    def write_answers(text):
        path.write_text(text)
        if name == "all.zip":
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr("s2.txt", text)

    write_answers("1a: 0.9")
    assert not invoke_cli("grade", course.output_directory, path).stderr
    write_answers("1a: 1/4")
    assert (
        f"{path} has changed since it was read"
        in invoke_cli("grade", course.output_directory).stderr
    )
    assert course.grade()["s2"]["score"] == 0
    assert course.grade(path)["s2"]["score"] == 1
    assert not invoke_cli("grade", course.output_directory).stderr


@pytest.mark.parametrize("empty_row", ["s2,,\n", ""])
def test_answers_removed_from_a_students_row_need_review(course, empty_row):
    course.grade(course.write("class.csv", "student,1a,1b\ns2,1/4,3/4\ns3,,\n"))
    graded = course.grade(course.write("class.csv", f"student,1a,1b\n{empty_row}s3,1/4,3/4\n"))
    assert (graded["s2"]["provisional"], graded["s3"]["provisional"]) == (True, False)
    course.decide("s2", "file", read_as="ignore")
    assert [student["score"] for student in course.grade().values()] == [None, None, 3]


def test_solutions_and_results_are_never_read_as_answers(course):
    course.grade(course.submit("s2", CORRECT_ANSWERS))
    generated_paths = [
        course.results / "grades.csv",
        course.results / "review.csv",
        course.output_directory / "private",
    ]
    assert [student["score"] for student in course.grade(*generated_paths).values()] == [
        None,
        3,
        None,
    ]
    assert course.read_rows("review.csv") == []


def test_a_copy_of_another_students_file_needs_review(course):
    course.grade(
        course.submit("s2", CORRECT_ANSWERS), course.submit("s2", CORRECT_ANSWERS, "in/s3.txt")
    )
    assert "filed under s3" in course.read_text("review.csv")
    course.decide("s2", "file", file="s3.txt", read_as="s3")
    graded = course.grade()
    assert [
        (graded[student_id]["score"], graded[student_id]["provisional"])
        for student_id in ("s2", "s3")
    ] == [(3, False)] * 2


def test_a_later_response_that_omits_parts_needs_review_once(tmp_path):
    course = Course(tmp_path, NUMERIC_SHEET, "id,name,email\ns2,Bo,bo@example.edu\n")
    form = (
        "Timestamp,Email Address,1a. Red,1b. Blue\n"
        "2030-03-01 09:00:00,bo@example.edu,1/4,3/4\n"
        "2030-03-02 09:00:00,bo@example.edu,0.25,\n"
    )
    assert course.grade(course.write("form.csv", form))["s2"]["provisional"]
    assert "Only this one answers 1b" in course.read_text("review.csv")
    course.decide("s2", "file", file="form.csv:2", read_as="s2")
    student = course.grade(course.write("form (1).csv", form))["s2"]
    assert (student["score"], student["provisional"]) == (3, False)


def test_a_long_table_may_give_each_answer_a_time(course):
    table = "Timestamp,student,part,answer\n2030-03-01 09:00,s2,1a,1/4\n2030-03-01 09:05,s2,1b,3/4"
    assert course.grade(course.write("long.csv", table))["s2"]["score"] == 3


def test_a_long_table_with_ids_only_on_first_rows_gives_no_partial_total(course):
    table = "student,part,answer\ns2,1a,1/4\n,1b,3/4\ns3,1a,1/4\ns3,1b,3/4\n"
    graded = course.grade(course.write("long.csv", table))
    assert (graded["s2"]["status"], graded["s3"]["score"]) == ("unreadable", 3)
    assert "Line 3 names no student" in course.read_text("grades.csv")


def test_an_unreadable_later_attempt_makes_the_total_provisional_until_ignored(course):
    course.grade(course.submit("s2", WRONG_ANSWERS))
    course.write("late/s2.pdf", b"%PDF-1.7")
    late = course.submit("s3", CORRECT_ANSWERS, "late/s3.txt").parent
    assert course.grade(late)["s2"]["provisional"]
    course.decide("s2", "file", read_as="s2")
    assert "cannot be read" in course.run_failing_grade()
    course.decide("s2", "file", read_as="ignore")
    assert not course.grade()["s2"]["provisional"]
    assert not course.grade(late)["s2"]["provisional"]
    assert read_statuses(course)["s2.pdf"] == "ignored"


def test_an_unreadable_file_that_was_later_transcribed_needs_no_review(course):
    course.write("in/s2.pdf", b"%PDF-1.7")
    course.grade(course.submit("s3", CORRECT_ANSWERS).parent)
    student = course.grade(course.submit("s2", CORRECT_ANSWERS).parent)["s2"]
    assert (student["score"], student["provisional"]) == (3, False)


@pytest.mark.parametrize(("hour", "provisional"), [("09", False), ("10", False), ("11", True)])
def test_lms_timestamps_decide_whether_an_unreadable_file_is_later(course, hour, provisional):
    course.submit("s2", CORRECT_ANSWERS, "in/Quiz_s2_attempt_2026-03-02-10-00-00_answers.txt")
    course.write(f"in/Quiz_s2_attempt_2026-03-02-{hour}-00-00_working.pdf", b"%PDF-1.7")
    assert course.grade(course.directory / "in")["s2"]["provisional"] == provisional


def test_an_attachment_uploaded_with_the_answers_needs_no_review(course):
    course.submit("s2", CORRECT_ANSWERS, "in/Bo Li_17_assignsubmission_file/answers.txt")
    course.write("in/Bo Li_17_assignsubmission_file/working.pdf", b"%PDF-1.7")
    for _ in range(2):
        assert not course.grade(course.directory / "in")["s2"]["provisional"]
