import shutil
import subprocess

import pytest
from support.grading import ROSTER, SHEET, Course, invoke_cli

from drillbook.common.tabular.roster import Student
from drillbook.grader.lms.upload import read_upload


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    directory = tmp_path_factory.mktemp("handout")
    (directory / "sheet.yaml").write_text(SHEET)
    (directory / "roster.csv").write_text(ROSTER, encoding="utf-8")
    options = ["--roster", directory / "roster.csv", "--seed", "1", "--engine", "typst"]
    formats = ["--format", "html,md,pdf", "--workers", "1"]
    invoke_cli("sheet", directory / "sheet.yaml", *options, *formats, "-o", directory / "out")
    return directory / "out" / "handouts" / "s2"


@pytest.mark.parametrize("name", ["sheet.html", "sheet.md", "answers.txt"])
@pytest.mark.parametrize(
    "pattern", ["s2/{}", "s2/my (1) {}", "Bo Li_42_assignsubmission_file/{}", "libo_9_777_{}"]
)
def test_untouched_handout_is_not_work(handout, tmp_path, name, pattern):
    course = Course(tmp_path)
    course.write(f"in/{pattern.format(name)}", (handout / name).read_bytes())
    course.submit("s3", {"1a": "1/4"})
    student = course.grade(tmp_path / "in")["s2"]
    assert student["status"] == "missing" or (student["status"], name) == ("unreadable", "sheet.md")
    assert student["score"] is None
    assert "Download answers" in course.read_rows("grades.csv")[1]["note"]


def test_handout_beside_answers_holds_nothing(handout, tmp_path):
    course = Course(tmp_path, SHEET.rpartition("  - {title: Essay")[0])
    shutil.copytree(handout, tmp_path / "in" / "s2")
    course.submit("s2", {"1a": "1/4", "1b": "3/4"}, "in/s2/answers.txt")
    student = course.grade(tmp_path / "in")["s2"]
    assert (student["score"], student["provisional"]) == (3, False)


def test_autograder_explains_each_handout_file(handout, tmp_path):
    upload = read_upload(shutil.copytree(handout, tmp_path / "upload"), Student("s2", ""), "X")
    assert not upload.answers and not upload.review_items
    assert ["Hand in answers.txt" in text for text in upload.rejection_messages] == [True] * 4


@pytest.mark.needs("pdftotext")
def test_every_format_says_how_to_hand_in(handout):
    pdf_text = subprocess.check_output(["pdftotext", handout / "sheet.pdf", "-"], text=True)
    for text in (pdf_text, *((handout / f"sheet.{end}").read_text() for end in ("md", "html"))):
        assert "To hand in, submit answers.txt" in " ".join(text.split())
