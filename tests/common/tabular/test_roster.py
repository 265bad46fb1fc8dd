"""Reading of rosters, and directory names for student ids."""

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from drillbook.common.errors import InputError
from drillbook.common.tabular.roster import Student, read_roster, to_directory_name

PAT = Student("00123", "Pat Sample")
EXPORTS = {
    "plain": ("id,name\n00123,Pat Sample\n", [PAT]),
    "synonyms": ("Class list\n\nSurname;First name;Student No.\nSample;Pat;00123\n", [PAT]),
    "no header": ("00123,Pat Sample\n", [PAT]),
    "ids only": ("00123\nab7\n", [Student("00123", ""), Student("ab7", "")]),
    "user names only": ("ada\nbob\n", [Student("ada", ""), Student("bob", "")]),
    "titled ids": ("Week 4 class\nstudent\n00123\n", [Student("00123", "")]),
    "canvas gradebook": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (501)\n"
        ",,,,,Manual Posting\n    Points Possible,,,,,10.00\n"
        '"Sample, Pat",1001,00123,psample,A,8.50\n"Student, Test",1009,,9f2c,A,\n',
        [Student("00123", "Sample, Pat", "", ("login:psample", "canvas:1001"))],
    ),
    "canvas without SIS columns": (
        'Student,ID,Section\n    Points Possible,,\n"Sample, Pat",1001,A\n',
        [Student("1001", "Sample, Pat", "", ("canvas:1001",))],
    ),
    "canvas analytics": (
        "Student Name,Student ID,Student SIS ID,Email,Section Name\n"
        "Pat Sample,1001,00123,pat@example.edu,A\n",
        [Student("00123", "Pat Sample", "pat@example.edu", ("canvas:1001",))],
    ),
    "moodle participants": (
        '\ufeff"First name","Last name","Email address",Groups\nPat,Sample,pat@example.edu,\n',
        [Student("pat@example.edu", "Pat Sample", "pat@example.edu")],
    ),
    "moodle grades": (
        "First name,Last name,ID number,Institution,Department,Email address,Quiz: A (Real)\n"
        "Pat,Sample,00123,,,pat@example.edu,-\nLee,Wu,,,,lee@example.edu,-\n",
        [
            Student("00123", "Pat Sample", "pat@example.edu"),
            Student("lee@example.edu", "Lee Wu", "lee@example.edu"),
        ],
    ),
    "moodle worksheet": (
        "Identifier,Full name,Email address,Status,Grade\n"
        "Participant 42,Pat Sample,pat@example.edu,No submission,\n",
        [Student("pat@example.edu", "Pat Sample", "pat@example.edu", ("moodle:42",))],
    ),
    "a plain column called identifier": ("Identifier,Name\n00123,Pat Sample\n", [PAT]),
    "gradescope": (
        "First Name,Last Name,SID,Email,Role\nPat,Sample,00123,pat@example.edu,Student\n"
        "Al,Ng,,al@example.edu,TA\nBo,Li,9,bo@example.edu,Instructor\n",
        [Student("00123", "Pat Sample", "pat@example.edu")],
    ),
}


def parse_roster(tmp_path, text):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    return list(read_roster(tmp_path / "r.csv"))


@pytest.mark.parametrize(("text", "students"), EXPORTS.values(), ids=EXPORTS)
def test_exports(tmp_path, text, students):
    assert parse_roster(tmp_path, text) == students


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\nab1,Pat\nAB1,Lee\n", r"r.csv:3: The id 'AB1' repeats 'ab1' on line 2"),
        ("id,name\n,Pat\n", r"r.csv:2: 'Pat' has no id"),
        ("id,name\n1,Sample, Pat\n", r"r.csv:2: .*more cells"),
        ("id,name\n1.23E+11,Pat\n", "rounded"),
        (f"id,name\n{'1' * 201},Pat\n", "over 200 characters"),
        ("name,group\nPat,A\n", "None of the columns"),
        ("matrikel,wer\n1,Pat\n", "No header names the ids"),
        ("id,name\n", "no students"),
        ("", "no students"),
    ],
)
def test_invalid_rosters_are_rejected(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        parse_roster(tmp_path, text)


def test_the_roster_need_not_be_the_first_sheet(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Exported today"])
    sheet = workbook.create_sheet("Class")
    sheet.append(["id", "name"])
    sheet.append(["00123", "Pat Sample"])
    workbook.save(tmp_path / "r.xlsx")
    assert read_roster(tmp_path / "r.xlsx") == (PAT,)


@pytest.mark.parametrize("student_id", ["00123", "ab-1", "pat.sample+ml@example.edu"])
def test_a_safe_id_is_its_own_directory_name(student_id):
    assert to_directory_name(student_id) == student_id


def test_unsafe_ids_get_distinct_directory_names():
    ids = ["a/b", "a_b", "a\\b", "a b", "..", "CON", "nul.txt", "a.", "-rf", "李", "王", "x" * 200]
    names = [to_directory_name(student) for student in ids]
    assert len({name.lower() for name in names}) == len(ids)
    assert [name for name in names if name in ids] == ["a_b"]


@given(st.text())
def test_a_directory_name_is_one_safe_path_component(student_id):
    name = to_directory_name(student_id)
    assert 0 < len(name) <= 80 and name.isascii() and name[0] not in ".-"
    assert not set(name) & set('/\\:*?"<>| \n\0')
