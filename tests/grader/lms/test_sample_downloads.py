"""Worksheets that Moodle 4.5.6 wrote for invented students, and Canvas's file names."""

import csv
import os
import shutil
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import pytest
from support.lms import fill_answer_form, generate_sheets, invoke_drillbook

from drillbook.common.tabular.roster import read_roster
from drillbook.grader.submissions.lms_filenames import parse_lms_identity

SAMPLES = Path(__file__).with_name("samples")
WORKSHEETS = sorted(path.name for path in SAMPLES.glob("worksheet-*.csv"))
DOWNLOAD_TIME = "2027-01-08T10:44:19+00:00"


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def grade_worksheet(directory, name):
    """Use the worksheet as the roster, and grade correct work from everyone who uploaded any."""
    worksheet = Path(shutil.copy(SAMPLES / name, directory))
    os.utime(worksheet, (datetime.fromisoformat(DOWNLOAD_TIME).timestamp(),) * 2)
    output_directory = generate_sheets(directory, worksheet.read_text(encoding="utf-8"))
    with ZipFile(directory / "submissions.zip", "w") as archive:
        for identifier, full_name, email, status, *_ in read_csv(worksheet)[1:]:
            if not status.startswith("No submission"):
                entry = f"{full_name}_{identifier[-2:]}_assignsubmission_file/answers.txt"
                archive.writestr(entry, fill_answer_form(output_directory, email))
    invoke_drillbook("grade", output_directory, directory / "submissions.zip")
    return output_directory, worksheet


@pytest.mark.parametrize("name", WORKSHEETS)
def test_marks_file_has_the_form_that_imported(tmp_path, name):
    output_directory, worksheet = grade_worksheet(tmp_path, name)
    invoke_drillbook(
        "export", "moodle-grades", output_directory, worksheet, "-o", tmp_path / "marks.csv"
    )
    german_header, (_, mark, timestamp), *_ = read_csv(SAMPLES / "marks-that-imported.csv")
    header = german_header if "german" in name else ["Identifier", "Grade", "Last modified (grade)"]
    submitted = [row[0] for row in read_csv(worksheet) if row[3].startswith("Submitted")]
    expected = [header, *([identifier, mark, timestamp] for identifier in submitted)]
    lines = (tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()
    assert lines == [",".join(row) for row in expected]


@pytest.mark.parametrize("status", ["Draft (not submitted)", "Entwurf (nicht abgegeben)"])
def test_a_draft_is_returned_only_on_request(tmp_path, status):
    output_directory, worksheet = grade_worksheet(tmp_path, "worksheet-with-draft.csv")
    text = worksheet.read_text(encoding="utf-8").replace("Draft (not submitted)", status)
    worksheet.write_text(text, encoding="utf-8")
    for options in ([], ["--include-drafts"]):
        arguments = (output_directory, worksheet, *options, "-o")
        marks = invoke_drillbook("export", "moodle-grades", *arguments, tmp_path / "marks.csv")
        feedback = invoke_drillbook(
            "export", "moodle-feedback", *arguments, tmp_path / "feedback.zip"
        )
        assert ("Participant 41" in (tmp_path / "marks.csv").read_text()) == bool(options)
        with ZipFile(tmp_path / "feedback.zip") as archive:
            assert any("_41_" in name for name in archive.namelist()) == bool(options)
        for result in (marks, feedback):
            assert ("--include-drafts: ann@example.com" in result.stderr) != bool(options)


def test_a_locked_grade_is_listed(tmp_path):
    output_directory, worksheet = grade_worksheet(tmp_path, "worksheet-german.csv")
    text = worksheet.read_text(encoding="utf-8").replace(",Ja,", ",Nein,", 1)
    worksheet.write_text(text, encoding="utf-8")
    marks = tmp_path / "marks.csv"
    result = invoke_drillbook("export", "moodle-grades", output_directory, worksheet, "-o", marks)
    assert "enter it there: ann@example.com" in result.stderr
    assert [row[0] for row in read_csv(marks)[1:]] == ["Teilnehmer/in45", "Teilnehmer/in48"]


def test_german_worksheet_as_roster():
    student = read_roster(SAMPLES / "worksheet-german-no-decimals.csv")[1]
    assert (student.id, student.name) == ("bo@example.com", "Bo Müller")
    assert student.get_alias("moodle") == "45"


def test_canvas_names_with_combining_marks_are_graded(tmp_path):
    gradebook = SAMPLES / "canvas-gradebook.csv"
    parts = "[{ask: A, answer: 1/5}, {ask: B, answer: 1/2}]"
    sheet = f"title: Week 4\nproblems: [{{title: T, parts: {parts}}}]"
    output_directory = generate_sheets(tmp_path, gradebook.read_text(encoding="utf-8"), sheet)
    invoke_drillbook("grade", output_directory, SAMPLES / "canvas-names.zip")
    invoke_drillbook(
        "export", "canvas-grades", output_directory, gradebook, "-o", tmp_path / "marks.csv"
    )
    assert [row[1] for row in read_csv(tmp_path / "marks.csv")[1:]] == ["4711", "4712", "4713"]


@pytest.mark.parametrize(
    ("file_name", "expected"),
    [
        ("van_dijkjan_4714_98765_answers.txt", ("4714", False)),
        ("van_dijkjan_LATE_4714_98765_hw_1_2027_a.txt", ("4714", True)),
        ("van_dijkjan_late_4714_text.html", ("4714", True)),
        ("mu\u0308llerzoe\u0308_4715_98765_answers.txt", ("4715", False)),
        ("anon_ab12c_4714_98765_answers.txt", None),
    ],
)
def test_canvas_file_names(file_name, expected):
    identity = parse_lms_identity((file_name,))
    assert (identity and (identity.id, identity.late)) == expected
