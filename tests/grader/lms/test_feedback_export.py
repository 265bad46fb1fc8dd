import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest
from support.grading import SHEET, Course, invoke_cli

pytestmark = pytest.mark.needs("pdftotext")

ROSTER = "id,name,email\n007,Ada Łoś,ada@uni.example\ns2,Bo Li,bo@uni.example\ns3,Cy Roe,\n"
MARKUP = 'Why #panic("x") $ ] \\ // \U0010fffd <b>'


def export_feedback(course, *options, status=0):
    arguments = "export", "feedback", course.output_directory, "--workers", 1, *options
    return invoke_cli(*arguments, status=status)


def read_pdf_text(path):
    return " ".join(subprocess.check_output(["pdftotext", path, "-"], text=True).split())


def list_outbox(course):
    return sorted(path.name for path in (course.results / "outbox").iterdir())


def test_only_final_students_are_sent_with_the_same_withholding(tmp_path):
    course = Course(tmp_path, SHEET, ROSTER)
    course.submit(
        "007", {"1a": "1/4", "1b": "0.9", "2a": MARKUP}, "in/łośada_LATE_11_701_a_2_b.txt"
    )
    course.submit("s2", {"1a": "1/4"}, "in/libo_12_702_answers.txt")
    course.grade(tmp_path / "in")
    assert "No student has a final mark" in export_feedback(course, status=1).stderr
    course.decide("007", "2a", mark="1.5", comment=MARKUP)
    course.grade()
    assert "waiting on review.csv: s2" in export_feedback(course).stderr
    assert list_outbox(course) == ["007.html", "007.pdf", "canvas.zip", "mail-merge.csv"]
    (row,) = course.read_rows("outbox/mail-merge.csv")
    assert (row["email"], row["score"], row["max"]) == ("ada@uni.example", "2.5", "5")
    text = read_pdf_text(row["pdf"])
    printed_markup = '#panic("x") $ ] \\ // U+10FFFD <b>'
    assert "2.5 / 5" in text and text.count(printed_markup) == 1  # The comment, not the answer.
    assert "not been released" in text and "1/4" not in text and "0.75" not in text
    with ZipFile(course.results / "outbox" / "canvas.zip") as archive:
        assert archive.namelist() == ["łośada_11_701_feedback.pdf"]
        assert archive.read(archive.namelist()[0]) == Path(row["pdf"]).read_bytes()

    course.grade("--solutions", "show")
    export_feedback(course)
    text = read_pdf_text(row["pdf"])
    assert "0.75" in text and text.count(printed_markup) == 2

    course.decide("007", "2a", mark="", comment="")
    course.decide("s2", "2a", mark="0")
    course.grade()
    export_feedback(course)
    assert list_outbox(course) == ["canvas.zip", "mail-merge.csv", "s2.html", "s2.pdf"]


def test_regrade_empties_the_outbox_only_if_it_is_stale(tmp_path):
    course = Course(tmp_path, SHEET.rpartition("  - {title: Essay")[0], ROSTER)
    course.grade(course.submit("s2", {"1a": "1/4"}, "in/libo_12_702_answers.txt"))
    export_feedback(course)
    exported_names = list_outbox(course)
    course.grade(course.submit("s3", {"1a": "1/4"}))
    assert list_outbox(course) == exported_names
    (course.results / "outbox" / "s2.html").unlink()
    (course.results / "outbox" / "mail-merge.csv").write_text("edited")
    course.decide("s2", "1a", mark="0")
    assert "export feedback" in invoke_cli("grade", course.output_directory).stderr
    assert list_outbox(course) == []
    (backup,) = course.output_directory.rglob("mail-merge.csv")
    assert backup.read_text() == "edited"
    assert "export feedback" not in invoke_cli("grade", course.output_directory).stderr


def test_reassigned_file_does_not_go_back_to_its_uploader(tmp_path):
    course = Course(tmp_path, SHEET.rpartition("  - {title: Essay")[0], ROSTER)
    course.grade(course.submit("s3", {"1a": "1/4"}, "in/libo_12_702_answers.txt"))
    course.decide("s2", "file", read_as="s3")
    course.grade()
    export_feedback(course)
    assert list_outbox(course) == ["mail-merge.csv", "s3.html", "s3.pdf"]


def test_moodle_zip_has_the_page_and_the_pdf(tmp_path):
    course = Course(tmp_path, SHEET.rpartition("  - {title: Essay")[0], ROSTER)
    course.grade(
        course.submit("s2", {"1a": "1/4"}, "in/Bo Li_42_assignsubmission_file/a.txt").parent
    )
    worksheet = course.write(
        "worksheet.csv",
        "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments\n"
        "Participant 42,Bo Li,bo@uni.example,Submitted for grading,,3.00,Yes,-,-,\n",
    )
    export_feedback(course, "--worksheet", worksheet)
    with ZipFile(course.results / "outbox" / "moodle.zip") as archive:
        prefix = "Bo Li_42_assignsubmission_file/feedback"
        assert archive.namelist() == [f"{prefix}.html", f"{prefix}.pdf"]
