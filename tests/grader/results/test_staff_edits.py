"""`grade` loses nothing that staff put under results/, even if it is interrupted."""

import os
import shutil
import stat
from contextlib import suppress
from itertools import count
from pathlib import Path

import openpyxl
import pytest
from support.grading import Course, invoke_cli
from support.specs import ROOT

from drillbook.grader.results import grade

OLD_DIRECTORY = ROOT / "tests" / "fixtures" / "graded-v1-all-fields"


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.submit("007", {"1a": "0.4 or 0.3", "1b": "0.6"})
    course.submit("s2", {"1a": "1/4"})
    course.submit("nobody", {"1a": "1/4"})
    course.grade(tmp_path / "in")
    return course


def add_column(course, title):
    """Add a first column to review.csv whose cells name their row. Returns the cells."""
    header, *lines = course.read_text("review.csv").splitlines()
    cells = [f"on {row['student']} {row['part']}" for row in course.read_rows("review.csv")]
    lines = [f"{title},{header}", *map("{},{}".format, cells, lines, strict=True)]
    course.write("out/results/review.csv", "\n".join(lines))
    return cells


def list_backups(directory):
    return sorted(path for path in (directory / "private" / "edited").rglob("*") if path.is_file())


@pytest.mark.parametrize("title", ["remark", "Second marker", ""])
def test_an_added_column_stays_with_its_rows_when_they_are_resolved_or_removed(course, title):
    cells = add_column(course, title)
    course.decide("s2", "2a", mark="2")
    course.decide("", "file", read_as="ignore")
    course.submit("007", {"1a": "1/4", "1b": "0.6"})  # Nothing is held in 1a any more.
    for arguments in ([course.directory / "in"], ["--drop", "2a"], ["--undo", "all"]):
        students = course.grade(*arguments)
        rows = course.read_rows("review.csv")
        assert sorted(row[title] for row in rows) == sorted(cells)
        assert all(row[title] == f"on {row['student']} {row['part']}" for row in rows)
    assert students["s2"]["score"] == 3
    assert not list_backups(course.output_directory)


def test_a_title_row_and_rows_with_only_a_remark_survive(course):
    add_column(course, "remark")
    added_lines = "\nAsk the tutor\nSeen twice,s2,2a\nNot held,s2,1a\n"
    course.write(
        "out/results/review.csv", f"Moderated\n{course.read_text('review.csv')}{added_lines}"
    )
    for _ in range(2):
        course.grade()
        text = course.read_text("review.csv")
        assert text.startswith("Moderated")
        for remark in ("Ask the tutor", "Seen twice", "Not held", "on s2 2a"):
            assert text.count(remark) == 1


@pytest.mark.parametrize("column", ["why", "status", "typed", "name"])
def test_a_remark_typed_over_a_generated_cell_is_backed_up(course, column):
    course.decide("s2", "2a", mark="1", **{column: "Ask Kim"})
    assert "a copy is kept" in invoke_cli("grade", course.output_directory).stderr
    [backup] = list_backups(course.output_directory)
    assert b"Ask Kim" in backup.read_bytes()


def test_a_review_saved_in_place_as_a_workbook_is_backed_up(course):
    workbook = openpyxl.Workbook()
    workbook.active.append(["student", "part", "mark"])
    workbook.create_sheet("Notes").append(["Ask Kim"])
    workbook.save(course.results / "review.csv")
    course.grade()
    [backup] = list_backups(course.output_directory)
    assert openpyxl.load_workbook(backup)["Notes"]["A1"].value == "Ask Kim"


def test_added_files_and_directories_survive(course):
    names = ["feedback/007-annotated.pdf", "feedback/s3.html", "feedback/scans/1.png", "a/b.txt"]
    paths = [course.write(f"out/results/{name}", name) for name in names]
    (course.results / "feedback" / "empty").mkdir()
    course.decide("s2", "2a", mark="1")
    course.grade()
    assert [path.read_text() for path in paths] == names
    assert (course.results / "feedback" / "empty").is_dir()
    assert not list_backups(course.output_directory)


@pytest.mark.parametrize(
    "name", ["grades.csv", "submissions.csv", "changes.csv", "report.html", "feedback/s2.html"]
)
def test_each_edit_of_an_output_is_backed_up_and_reported(course, name):
    course.decide("s2", "2a", mark="0")
    course.grade()
    for mark in ("1", "2"):
        course.write(f"out/results/{name}", f"Edit {mark}")
        course.decide("s2", "2a", mark=mark)
        assert f"results/{name}" in invoke_cli("grade", course.output_directory).stderr
        assert not course.read_text(name).startswith("Edit")
    assert [path.read_text() for path in list_backups(course.output_directory)] == [
        "Edit 1",
        "Edit 2",
    ]


@pytest.mark.parametrize("is_edited", [False, True])
def test_the_page_of_a_student_who_is_no_longer_graded_is_removed(course, is_edited):
    course.decide("", "file", read_as="s3")
    course.grade()
    if is_edited:
        course.write("out/results/feedback/s3.html", "Edit")
    course.decide("s3", "file", read_as="ignore")
    course.grade()
    assert not (course.results / "feedback" / "s3.html").exists()
    assert len(list_backups(course.output_directory)) == is_edited


def test_an_edit_in_a_directory_without_a_manifest_is_backed_up(tmp_path):
    directory = shutil.copytree(OLD_DIRECTORY, tmp_path / "old")
    (directory / "results" / "grades.csv").write_text("Edit")
    assert any("results/grades.csv" in warning for warning in grade(directory).warnings)
    assert b"Edit" in [path.read_bytes() for path in list_backups(directory)]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_results_are_owner_only_in_a_new_directory_and_an_old_one(course):
    assert stat.S_IMODE(course.results.stat().st_mode) == 0o700
    course.results.chmod(0o755)
    course.grade()
    assert stat.S_IMODE(course.results.stat().st_mode) == 0o700


def test_a_run_interrupted_at_any_rename_loses_no_change_decision_or_edit(course, monkeypatch):
    cells = add_column(course, "remark")
    course.decide("s2", "2a", mark="2")
    course.write("out/results/grades.csv", "Edit")
    original = shutil.copytree(course.output_directory, course.directory / "original")
    for rename_limit in count():
        shutil.rmtree(course.output_directory)
        shutil.copytree(original, course.output_directory)
        call_numbers = count()

        def rename_file(source, target, limit=rename_limit, call_numbers=call_numbers):
            if next(call_numbers) == limit:
                raise KeyboardInterrupt
            os.replace(source, target)  # noqa: PTH105

        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(Path, "replace", rename_file)
            patch.setattr(Path, "rename", rename_file)
            grade(course.output_directory)
            break
        [change] = grade(course.output_directory).changes
        assert (change.student.id, change.before, change.after) == ("s2", 1, 3)
        assert [row["after"] for row in course.read_rows("changes.csv")] == ["3"]
        assert sorted(row["remark"] for row in course.read_rows("review.csv")) == sorted(cells)
        backups = [
            path for path in list_backups(course.output_directory) if "results" in path.parts
        ]
        assert [path.read_text() for path in backups] == ["Edit"]
    assert rename_limit > 10


@pytest.mark.parametrize("date", ["07-Jun", "6/7/2027", "07/06/27", "2027-06-07", "Jun-07"])
def test_a_read_as_that_a_spreadsheet_made_a_date_is_refused(course, date):
    course.decide("007", "1a", read_as=date)
    assert "review.csv:" in course.run_failing_grade()
