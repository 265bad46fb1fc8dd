"""Importing of files, tables and LMS downloads, and matching them to the roster."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from drillbook.common.tabular.roster import Student
from drillbook.grader.submissions import import_submissions, sources
from drillbook.grader.submissions.readers import registry

CLASS = [
    Student("00123", "Pat Sample", "pat@example.edu", ("login:psample", "canvas:1001")),
    Student("00456", "José Núñez", "jose@example.edu", ("canvas:1002", "moodle:42")),
    Student("ab700", "Lee Wu", "lee1@example.edu", ("canvas:1003", "moodle:43")),
    Student("ab800", "Lee Wu", "lee2@example.edu", ("canvas:1004", "moodle:44")),
]
PLAIN_CLASS = [Student(student.id, student.name) for student in CLASS]
BOTH = {"1a": "3/5", "1b": "yes"}


def build_zip(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


@pytest.fixture
def import_files(tmp_path):
    def write_and_import(files, students=CLASS):
        for name, content in files.items():
            path = tmp_path / "in" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_submissions([tmp_path / "in"], students)

    return write_and_import


def list_identities(result):
    return [
        (item.student_id, item.identity_warning and item.identity_warning.cause)
        for item in result.submissions
    ]


def get_rejected_kinds(result):
    return {item.source.file.rpartition("/in/")[2]: item.kind for item in result.rejected_files}


@pytest.mark.parametrize(
    ("name", "heading", "expected"),
    [
        ("a.txt", "student: 123", ("00123", None)),
        ("a.txt", "Student ID: AB700", ("ab700", None)),
        ("a.txt", "student: psample", ("00123", None)),
        ("a.txt", "name: nunez, jose", ("00456", None)),
        ("a.txt", "name: Lee Wu", (None, "ambiguous")),
        ("a.txt", "name: Lee Wu\nid: ab800", ("ab800", None)),
        ("a.txt", "name: Pat Sample\nid: 00456", ("00456", "mismatch")),
        ("a.txt", "student: 00123\nstudent: 00456", (None, "mismatch")),
        ("a.txt", "student: 1001", (None, "unknown-id")),
        ("a.txt", "", (None, "no-id")),
        ("00123/answers.txt", "", ("00123", None)),
        ("week4_ab700.txt", "", ("ab700", None)),
        ("00123/answers.txt", "student: 00456", ("00456", "mismatch")),
        ("00123/answers.txt", "student: 99", ("00123", "unknown-id")),
        ("123/answers.txt", "", ("00123", None)),
    ],
)
def test_student_is_identified(import_files, name, heading, expected):
    assert list_identities(import_files({name: f"{heading}\n1a: 3"})) == [expected]


def test_an_unpadded_id_resolves_only_if_unique(import_files):
    students = [Student("7", "A"), Student("007", "B"), Student("08", "C"), Student("008", "D")]
    result = import_files({"t.csv": "student,name,1a\n7,,1\n007,,1\n8,,1\n8,D,1\n7,A,1"}, students)
    assert [student for student, _ in list_identities(result)] == [None, "007", None, "008", "7"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.csv", "Week 4\n\nstudent;name;sheet;Q1 (a);1B\n'00123;Pat Sample;K7;'3/5;yes"),
        ("t.csv", "student,part,answer\n00123,1a,3/5\n00123,1(b),yes"),
        ("t.csv", "student,problem,part,answer\n00123,1,a,3/5\n00123,1,b,yes"),
        ("t.txt", "student\t1a\t1b\n00123\t3/5\tyes"),
        ("t.csv", "student,00123\n1a,3/5\n1b,yes"),
        ("00123.csv", "part,answer\n1a,3/5\n1b,yes"),
    ],
)
def test_tables(import_files, name, text):
    (submission,) = import_files({name: text}).submissions
    assert (submission.student_id, submission.answers) == ("00123", BOTH)


def test_an_invalid_row_does_not_affect_other_rows(import_files):
    rows = ["student,1a,1b", "00123,0,5,", f"00456,{'9' * 1_000_000},no", "ab700,,", "ab800,1,2"]
    result = import_files({"t.csv": "\n".join(rows)})
    oversized, valid = result.submissions
    assert (oversized.answers, oversized.review_items["1a"].cause) == ({"1b": "no"}, "too-long")
    assert (valid.source.line, valid.answers) == (5, {"1a": "1", "1b": "2"})
    assert [(item.student_id, item.kind) for item in result.rejected_files] == [
        ("00123", "unreadable"),
        ("ab700", "blank"),
    ]


def test_google_forms_keeps_both_responses_and_trusts_the_account(import_files):
    result = import_files(
        {
            "f.csv": "Timestamp,Username,Your student ID,1a. Find P,1a. Find P [Score],1(b) C?\n"
            "2030/01/31 9:05:00 AM MST,pat@example.edu,00123,3/5,1 / 1,yes\n"
            "2030/01/31 1:05:00 PM MST,pat@example.edu,00456,1/5,0 / 1,no\n"
        }
    )
    assert list_identities(result) == [("00123", None), ("00123", "mismatch")]
    assert result.submissions[0].answers == BOTH
    assert [item.submitted_at.hour for item in result.submissions] == [9, 13]


def test_microsoft_forms_counter_is_not_a_student_id(import_files):
    workbook, stream, time = openpyxl.Workbook(), io.BytesIO(), datetime(2030, 1, 2, 9, 5)
    titles = "ID,Start time,Completion time,Email,Name,Student number,1a P?,Points - 1a P?,1b C?"
    workbook.active.append(titles.split(","))
    workbook.active.append([456, time, time, "anonymous", None, 123, "3/5", 1, "yes"])
    workbook.create_sheet("Notes", 0).append(["Exported today"])
    workbook.save(stream)
    result = import_files({"f.xlsx": stream.getvalue()})
    assert get_rejected_kinds(result) == {"f.xlsx[Notes]": "blank"}
    (submission,) = result.submissions
    assert (submission.student_id, submission.identity_warning, submission.answers) == (
        "00123",
        None,
        BOTH,
    )
    assert submission.submitted_at == time


@pytest.mark.parametrize(
    ("later", "first"), [("13/2/30", datetime(2030, 2, 1)), ("3/2/30", None), ("", None)]
)
def test_day_and_month_are_not_guessed(import_files, later, first):
    result = import_files({"f.csv": f"Timestamp,id,1a\n1/2/30,00123,1\n{later},00456,1"})
    assert result.submissions[0].submitted_at == first


def test_canvas_download(import_files):
    files = {
        "samplepat_LATE_1001_7001_answers-1.txt": "student: 00123\n1a: 1",
        "núñezjosé_1002_text.html": "<p>1a: 2</p>",
        "wulee_1003_7003_answers.txt": "student: ab800\n1a: 3",
        "wulee_1004_7004_work.zip": build_zip(
            {"Pat Sample_1_assignsubmission_file/a.txt": "1a: 4"}
        ),
        "wulee_1004_7005_scan.pdf": "%PDF",
        "samplepat_1099_7006_a.txt": "student: 00123\n1a: 5",
    }
    result = import_files({"submissions.zip": build_zip(files)})
    assert list_identities(result) == [
        ("00123", None),
        ("00456", None),
        ("ab700", "mismatch"),
        ("ab800", None),
        ("00123", "unconfirmed"),
    ]
    assert [item.late for item in result.submissions[:2]] == [True, False]
    assert [(item.student_id, item.kind) for item in result.rejected_files] == [
        ("ab800", "unreadable")
    ]
    by_name = list_identities(import_files({}, PLAIN_CLASS))[:4]
    assert by_name == [("00123", None), ("00456", None), ("ab800", None), (None, "ambiguous")]


def test_moodle_download(import_files):
    files = {
        "José Núñez_42_assignsubmission_onlinetext/onlinetext.html": "<p>1a: 1</p>",
        "Lee Wu_44_assignsubmission_file_/answers.txt": "1a: 2",
        "Pat Sample_91_assignsubmission_file_answers.txt": "1a: 3",
        "Lee Wu_92_assignsubmission_file/answers.txt": "1a: 4",
    }
    result = import_files({"ML-Week 4-7.zip": build_zip(files)})
    assert [item.student_id for item in result.submissions] == ["00456", "ab800", "00123", None]
    assert [item.lms.directory_name for item in result.submissions[1:3]] == [
        "Lee Wu_44_assignsubmission_file_",
        "Pat Sample_91_assignsubmission_file",
    ]


def test_blackboard_download(import_files):
    receipt = "Name: X\n\nSubmission Field:\n{}\n\nComments:\nNone.\n"
    files = {
        "Week_4_psample_attempt_2030-01-31-09-05-00_my answers.txt": "1a: 1",
        "Week_4_psample_attempt_2030-01-31-09-05-00.txt": receipt.format(
            "There is no student submission text data for this assignment."
        ),
        "Week_4_jose_attempt_2030-01-31-10-00-00.txt": receipt.format("<p>1a: 2</p>"),
    }
    result = import_files({"gradebook.zip": build_zip(files)})
    assert list_identities(result) == [("00123", None), ("00456", None)]
    assert result.submissions[0].submitted_at == datetime(2030, 1, 31, 9, 5)
    assert list(get_rejected_kinds(result).values()) == ["skipped"]


def test_generated_files_are_skipped(import_files):
    result = import_files(
        {
            "handouts/00123/answers.txt": "student: 00123\n1a: 3",
            "handouts/00123/sheet.html": "<p>1a: Find P.</p>",
            "handouts/00123/sheet.pdf": "%PDF",
            "handouts/00456/answers.txt": "student: 00456\n# 1. Bayes\n1a:",
            "private/key.json": "{}",
            "results/grades.csv": "student,1a\n00123,1",
            ".DS_Store": "",
        }
    )
    assert list_identities(result) == [("00123", None)]
    kinds = get_rejected_kinds(result)
    assert kinds.pop("handouts/00456/answers.txt") == "blank"
    assert list(kinds.values()) == ["skipped"] * 5


def test_a_digest_depends_on_content_not_on_the_file(import_files):
    files = {"a.csv": "id,1a\n00123,1\n00456,1", "b.csv": "id;1a\r\n00456;1\r\n00123;2"}
    pat, jose, jose_again, pat_changed = (item.digest for item in import_files(files).submissions)
    assert jose == jose_again
    assert len({pat, jose, pat_changed}) == 3


def test_invalid_zip_entries_are_rejected_and_others_are_read(import_files, tmp_path):
    nested = build_zip({"a.txt": "1a: 1"})
    for _ in range(3):
        nested = build_zip({"z.zip": nested})
    files = {
        "../escape.txt": "1a: 1",
        "/root.txt": "1a: 1",
        "big.txt": "0" * 5_000_001,
        "bomb.zip": build_zip({f"{index}.txt": "0" * 4_000_000 for index in range(2)}),
        "broken.zip": "PK",
        "00123.txt": "1a: 1",
    }
    result = import_files({"class.zip": build_zip(files), "deep.zip": nested})
    assert list_identities(result) == [("00123", None)]
    causes = [
        "outside",
        "outside",
        "over 5,000,000",
        "too much",
        "too much",
        "damaged",
        "nested",
    ]
    assert all(
        cause in item.message for cause, item in zip(causes, result.rejected_files, strict=True)
    )
    assert len([path for path in tmp_path.rglob("*") if path.is_file()]) == 2


def test_highly_compressed_entries_do_not_block_other_students(import_files):
    files = {f"wulee_1003_700{index}_a.txt": "0" * 4_000_000 for index in range(3)}
    result = import_files({"class.zip": build_zip(files | {"samplepat_1001_7009_a.txt": "1a: 1"})})
    assert list_identities(result) == [("00123", None)]
    assert [item.student_id for item in result.rejected_files] == ["ab700"] * 3


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_ZIP_ENTRY_COUNT", "files"), ("MAX_EXTRACTED_BYTES", "too much")]
)
def test_limits_on_a_whole_zip(import_files, monkeypatch, limit, cause):
    monkeypatch.setattr(sources, limit, 1)
    (rejected_file,) = import_files(
        {"a.zip": build_zip({"a.txt": "1a: 1", "b.txt": "1a: 1"})}
    ).rejected_files
    assert cause in rejected_file.message


def test_a_parser_exception_rejects_only_its_file(import_files, monkeypatch):
    monkeypatch.setitem(registry.READERS, ".json", registry.SubmissionReader(lambda *_: 1 / 0))
    result = import_files({"00123.json": "{}", "00456.txt": "1a: 1"})
    assert (list_identities(result), get_rejected_kinds(result)) == (
        [("00456", None)],
        {"00123.json": "unreadable"},
    )


def test_links_and_absent_paths_are_reported(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    result = import_submissions([tmp_path, tmp_path / "absent.txt"], CLASS)
    assert [item.kind for item in result.rejected_files] == ["unreadable"] * 2


def test_no_entry_of_a_multi_entry_zip_bomb_is_parsed(import_files):
    result = import_files(
        {"a.zip": build_zip({f"{index}.csv": "0\n" * 2_000_000 for index in range(3)})}
    )
    assert ["too much" in item.message for item in result.rejected_files] == [True] * 3
