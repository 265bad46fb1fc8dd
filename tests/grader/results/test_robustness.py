"""Re-saved and oversized files, injected markup and formulas, and interrupted runs."""

import csv
import errno
import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from bs4 import BeautifulSoup
from support.grading import ROSTER, Course, invoke_cli

from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.grader.results import paper_marker, pipeline

# s2 miscounts 20/80 as 21/81, and follows through.
TABLE = 'student,1a,1b\n007,1/4,"0,75"\ns2,0.259,0.741\ns3,0.9,\n'
SCORES = [3, 2, 0]
SCRIPT = "<script>alert(1)</script>"


def rewrite_csv(text, separator, encoding, ending, title=""):
    stream = io.StringIO()
    header, *rows = csv.reader(io.StringIO(text))
    rows = [*[[title]] * bool(title), [cell.upper() for cell in header], [], *rows, ["", ""]]
    csv.writer(stream, delimiter=separator, lineterminator=ending).writerows(rows)
    return stream.getvalue().encode(encoding, "replace")


def list_scores(graded):
    return [student["score"] for student in graded.values()]


@pytest.mark.parametrize(
    "form",
    [
        (",", "utf-8-sig", "\r\n"),
        (";", "cp1252", "\r\n", "Week 4"),
        ("\t", "utf-16", "\r\n"),
        (",", "utf-8", "\r", "Week 4"),
    ],
)
def test_resaved_rosters_and_submissions_give_the_same_marks(tmp_path, form):
    course = Course(tmp_path, roster=rewrite_csv(ROSTER, *form))
    table = course.write("class.csv", rewrite_csv(TABLE.replace("007", "7"), *form))
    assert list_scores(course.grade(table)) == SCORES


def test_a_workbook_and_a_zip_of_answer_files_give_the_same_marks(tmp_path):
    header, *rows = csv.reader(io.StringIO(TABLE))
    workbook = openpyxl.Workbook()
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        workbook.active.append(header)
        for student, first, second in rows:
            workbook.active.append([student, first, second])
            archive.writestr(f"{student}.txt", f"1(a) {first}\r\nQ1 B: {second}".encode("utf-16"))
    workbook.save(tmp_path / "class.xlsx")
    for name in ("all.zip", "class.xlsx"):
        assert list_scores(Course(tmp_path / name[:3]).grade(tmp_path / name)) == SCORES


def test_oversized_inputs_need_review_and_the_rest_of_the_class_is_graded(tmp_path):
    bombs = ["9^9^9^9", "1e999999999", "99999999!", "(" * 10_000 + "1" + ")" * 10_000, "1" * 10**6]
    course = Course(
        tmp_path, roster=ROSTER + "".join(f"b{index},\n" for index in range(len(bombs)))
    )
    course.write(
        "in/class.csv",
        TABLE + "".join(f"b{index},{bomb},0.75\n" for index, bomb in enumerate(bombs)),
    )
    with zipfile.ZipFile(tmp_path / "in" / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big.csv", b"0" * 20_000_000)
        archive.writestr("../../escaped.txt", "student: s3\n1a: 1/4")
    graded = course.grade(tmp_path / "in")
    assert list_scores(graded) == SCORES + [2] * len(bombs)
    assert {graded[f"b{index}"]["1a"]["verdict"] for index in range(len(bombs))} == {"review"}
    in_zip = [
        row["status"] for row in course.read_rows("submissions.csv") if "bomb.zip" in row["file"]
    ]
    assert set(in_zip) == {"unreadable"}
    assert max(map(len, course.read_snapshot().values())) < 100_000


def test_an_exception_in_marking_sends_only_that_question_to_review(tmp_path, monkeypatch):
    def mark_or_raise(variant, raw_answers, original=paper_marker.mark_variant):
        if raw_answers.get("a") == "0.259":
            raise OverflowError
        return original(variant, raw_answers)

    course = Course(tmp_path)
    monkeypatch.setattr(paper_marker, "mark_variant", mark_or_raise)
    graded = course.grade(course.write("class.csv", TABLE))
    assert (graded["007"]["score"], graded["s2"]["1a"]["verdict"]) == (3, "review")


@pytest.fixture
def injection_course(tmp_path):
    course = Course(tmp_path, roster=f"id,name\n007,=1+1\ns2,{SCRIPT}\n")
    course.submit("007", {"1a": SCRIPT, "2a": "3/5"})
    course.submit("s2", {"1a": "@SUM(1)", "2a": "=1+1"})
    course.submit(SCRIPT, {"1a": "1"}, "in/=1+1.txt")
    course.grade(tmp_path / "in")
    course.decide("s2", "1a", mark="1", comment=SCRIPT)
    course.grade()
    return course


def test_names_and_answers_stay_text_in_every_output(injection_course):
    for path in injection_course.results.rglob("*.html"):
        page = BeautifulSoup(path.read_bytes(), "lxml")
        assert not page.select("script, link, [src]")
        assert SCRIPT in page.get_text()
    for path in injection_course.results.glob("*.csv"):
        cells = [cell for row in injection_course.read_rows(path.name) for cell in row.values()]
        assert not any(cell.startswith(("=", "@", "+")) or cell == "3/5" for cell in cells)


@pytest.mark.needs("soffice")
def test_a_spreadsheet_keeps_our_text_and_its_resaved_review_is_read(injection_course):
    def convert_files(file_type, *paths):
        profile = f"-env:UserInstallation={(injection_course.directory / 'profile').as_uri()}"
        import_filter = "--infilter=CSV:44,34,76,1,,1033,false,true"  # Dates too, as Excel does.
        command = [
            "soffice",
            profile,
            "--headless",
            import_filter,
            "--convert-to",
            file_type,
            *paths,
        ]
        subprocess.run(
            command, cwd=injection_course.directory, check=True, capture_output=True, timeout=120
        )

    before = injection_course.grade()
    convert_files(
        "xlsx",
        injection_course.results / "review.csv",
        injection_course.write("bare.csv", "3/5,=1+1\n"),
    )
    bare, review = (
        openpyxl.load_workbook(injection_course.directory / f"{name}.xlsx")
        for name in ("bare", "review")
    )
    assert [cell.data_type for cell in bare.active[1]] == ["d", "f"]
    cells = [cell for row in review.active for cell in row]
    assert {"'3/5", "'=1+1", "'007"} <= {cell.value for cell in cells}
    assert {cell.data_type for cell in cells} <= {"s", "n"}
    shutil.copy(injection_course.directory / "review.xlsx", injection_course.results / "review.csv")
    assert injection_course.grade() == before


@pytest.fixture
def graded(tmp_path):
    course = Course(tmp_path)
    course.grade(course.submit("s2", {"1a": "1/4"}))
    course.decide("s2", "2a", mark="2")
    course.submit("s3", {"1a": "1/4"})
    return course


@pytest.mark.parametrize("failing_name", ["s3.html", "marks.json", "review.csv", "report.html"])
def test_a_full_disk_preserves_the_previous_results(graded, monkeypatch, failing_name):
    def open_on_full_disk(path, mode="r", *arguments, original=io.open, **options):
        if failing_name in str(path) and mode[0] in "wx":
            raise OSError(errno.ENOSPC, "No space left on device")
        return original(path, mode, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr("io.open", open_on_full_disk)
        patch.setattr("builtins.open", open_on_full_disk)
        assert "No space left" in graded.run_failing_grade(graded.directory / "in")
    assert list_scores(graded.grade(graded.directory / "in")) == [None, 3, 1]


def test_a_killed_run_preserves_the_previous_results(graded):
    code = (
        "import os, sys; from drillbook.grader.results import pipeline\n"
        "pipeline.render_report_page = lambda *_: os._exit(9)\n"
        "pipeline.grade(sys.argv[1], sys.argv[2:])"
    )
    before = graded.read_snapshot()
    killed = subprocess.run(
        [sys.executable, "-c", code, graded.output_directory, graded.directory / "in"]
    )
    assert (killed.returncode, graded.read_snapshot()) == (9, before)
    assert list_scores(graded.grade(graded.directory / "in")) == [None, 3, 1]


@pytest.mark.parametrize("interrupted_name", ["marks.json", "s3.html", "grades.csv", "review.csv"])
def test_a_run_stopped_while_moving_files_is_finished_by_the_next(
    graded, monkeypatch, interrupted_name
):
    def replace_or_interrupt(path, target, original=Path.replace):
        if target.name == interrupted_name and ".draft" not in target.parts:
            raise KeyboardInterrupt
        return original(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", replace_or_interrupt)
        patch.setattr(Path, "rename", replace_or_interrupt)
        invoke_cli("grade", graded.output_directory, graded.directory / "in", status=1)
    assert list_scores(graded.grade()) == [None, 3, 1]
    assert (graded.results / "feedback" / "s3.html").exists()


def test_a_concurrent_run_in_one_output_directory_is_rejected(graded):
    with OutputDirectory(graded.output_directory).lock():
        assert "Another drillbook run" in graded.run_failing_grade()


def test_a_damaged_store_is_never_overwritten(graded):
    (graded.output_directory / "private" / "grading.json").write_text('{"format": 1, "rec')
    assert "damaged" in graded.run_failing_grade()
    (graded.output_directory / "private" / "grading.json").write_text('{"format": 99}')
    assert "newer Drillbook" in graded.run_failing_grade()


def test_the_output_is_the_same_for_any_number_of_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "BATCH_SIZE", 1)
    table = tmp_path / "class.csv"
    table.write_text(TABLE)
    outputs = []
    for workers in ("1", "3"):
        course = Course(tmp_path / workers, "problems: [evaluation/confusion-matrix]")
        outputs.append((course.grade(table, "--workers", workers), course.read_snapshot()))
    assert outputs[0] == outputs[1]
