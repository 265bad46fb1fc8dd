"""No export replaces anything but an earlier export, and none is readable by other accounts."""

import os
import stat
from pathlib import Path
from zipfile import ZipFile

import pytest
from support.lms import fill_answer_form, generate_sheets, invoke_drillbook

GRADEBOOK = """\
Student,ID,SIS User ID,Section,Week 4 (77)
    Points Possible,,,,10.00
"Lee, Ann",4711,s1,A,
"""
WORKSHEET = """\
Identifier,Full name,ID number,Status,Grade,Maximum grade,Grade can be changed,\
Last modified (submission),Last modified (grade)
Participant 41,Ann Lee,s1,Submitted,,10.00,Yes,-,-
"""
QUIZ_OPTIONS = "bayes/diagnostic-test --variants 1 -o"
COMMANDS = [
    f"export moodle {QUIZ_OPTIONS}",
    f"export canvas {QUIZ_OPTIONS}",
    "export gradescope week4 -o",
    "export canvas-grades week4 gradebook.csv -o",
    "export canvas-grades week4 roster.csv -o",
    "export moodle-grades week4 worksheet.csv -o",
    "export moodle-feedback week4 worksheet.csv -o",
    "history --history history.db --export",
]
PROTECTED_PATHS = [
    "week4/private/key.json",
    "week4/results/review.csv",
    "week4/results/grades.csv",
    "week4/results/../private/key.json",
    "missing/../week4/private/key.json",
    "symlink.json",
    "hardlink.json",
    "week4/handouts/s1/answers.txt",
    "week4/handouts/new.csv",
    "week4/results/key.json",
    "roster.csv",
    "gradebook.csv",
    "worksheet.csv",
    "sheet.yaml",
    "history.db",
    "submissions.zip",
    "teachers-quiz.xml",
]


@pytest.fixture(scope="module")
def course_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("course")
    output_directory = generate_sheets(
        directory, "Student,ID,SIS User ID,Section\nAnn Lee,4711,s1,A\n"
    )
    with ZipFile(directory / "submissions.zip", "w") as archive:
        archive.writestr("s1.txt", fill_answer_form(output_directory, "s1"))
    invoke_drillbook("grade", output_directory, directory / "submissions.zip")
    invoke_drillbook("history", "--history", directory / "history.db")
    (directory / "gradebook.csv").write_text(GRADEBOOK)
    (directory / "worksheet.csv").write_text(WORKSHEET)
    (directory / "teachers-quiz.xml").write_text('<?xml version="1.0"?>\n<quiz>\n</quiz>\n')
    (directory / "symlink.json").symlink_to(output_directory / "private" / "key.json")
    (directory / "hardlink.json").hardlink_to(output_directory / "private" / "key.json")
    return directory


@pytest.fixture(autouse=True)
def enter_course_directory(course_directory, monkeypatch):
    monkeypatch.chdir(course_directory)


def read_all_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", COMMANDS)
def test_no_export_replaces_a_file_that_is_not_an_export(command):
    before = read_all_files()
    stored_files = [path for path in before if path.suffix == ".json"]
    for path in (*PROTECTED_PATHS, *stored_files):
        invoke_drillbook(*command.split(), path, exit_code=2)
    assert read_all_files() == before


@pytest.mark.parametrize("suffix", [".csv", ".json"])
@pytest.mark.parametrize("command", COMMANDS)
def test_an_export_is_owner_only_and_can_be_repeated(command, suffix, tmp_path):
    output = tmp_path / f"export{suffix}"
    for _ in range(2):
        invoke_drillbook(*command.split(), output)
        assert os.name == "nt" or stat.S_IMODE(output.stat().st_mode) == 0o600
        output.chmod(0o644)


def test_new_and_templates_keep_existing_files(tmp_path):
    invoke_drillbook("templates", "-o", tmp_path)
    paths = [tmp_path / "spec.yaml", *(path for path in tmp_path.rglob("*") if path.is_file())]
    for path in paths:
        path.write_text("edited")
    invoke_drillbook("new", tmp_path / "missing" / ".." / "spec.yaml", exit_code=1)
    invoke_drillbook("templates", "-o", tmp_path / "missing" / "..")
    assert {path.read_text() for path in paths} == {"edited"}
