"""From the LMS's roster to the file that goes back, with no file edited but review.csv."""

import csv
import io
from zipfile import ZipFile

import pytest
from support.lms import fill_answer_form, generate_sheets, invoke_drillbook

GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (500),Week 4 (501),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Müller, Zoë",1001,00101,zmuller,Sec A,4.00,,80
"Sample, Pat",1002,00102,psample,Sec A,3.00,,60
"Sample, Pat",1003,00103,psample2,Sec B,2.00,,40
"Núñez, José",1004,00104,jnunez,Sec B,5.00,,100
"Away, Al",1005,00105,aaway,Sec B,,7.00,
"Vague, Val",1006,00106,vvague,Sec B,,,
"Student, Test",1099,,5f3a,Sec A,,,
"""
PARTICIPANTS = """\
\ufeff"First name","Last name","ID number","Email address",Groups
Zoë,Müller,00101,zoe@uni.example,
Pat,Sample,00102,pat@uni.example,
Pat,Sample,00103,pat2@uni.example,
José,Núñez,00104,jose@uni.example,
Al,Away,00105,al@uni.example,
Val,Vague,00106,val@uni.example,
"""
TIMESTAMP = '"Friday, 31 January 2031, 9:05 AM"'
WORKSHEET = f"""\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 41","Zoë Müller",zoe@uni.example,Submitted,,100.00,Yes,{TIMESTAMP},-,
"Participant 43","Pat Sample",pat2@uni.example,Submitted,,100.00,Yes,{TIMESTAMP},-,
"Participant 42","Pat Sample",pat@uni.example,Submitted,,100.00,Yes,{TIMESTAMP},-,
"Participant 44","José Núñez",jose@uni.example,"2 days late",20.00,100.00,Yes,{TIMESTAMP},\
{TIMESTAMP},"Redo
part (b), ""please\"\"."
"Participant 45","Al Away",al@uni.example,"No submission",,100.00,Yes,-,-,
"Participant 46","Val Vague",val@uni.example,Submitted,,100.00,Yes,{TIMESTAMP},-,
"""
# Out of 5, these earn 5, 4, 3, 5 at the second attempt, and 4 with one part to review.
WORK = {
    "00101": {},
    "00102": {"1a": "0.001"},
    "00103": {"1d": ""},
    "00104": {},
    "00106": {"1a": "0.5 or 0.6"},
}
FIRST_ATTEMPT = {"1a": "", "1b": "", "1d": ""}


def write_download(output_directory, name, files):
    with ZipFile(output_directory.parent / name, "w") as archive:
        for entry, text in files.items():
            archive.writestr(entry, text)
    return output_directory.parent / name


def read_table_rows(path):
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def record_decision(output_directory, raw_answer, column, decision):
    path = output_directory / "results" / "review.csv"
    header, *rows = read_table_rows(path)
    for row in rows:
        if raw_answer in row[header.index("typed")]:
            row[header.index(column)] = decision
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([header, *rows])
    invoke_drillbook("grade", output_directory)


def grade_class(directory, roster, names):
    """Grade two downloads with one name: before the deadline, and after José has resubmitted."""
    output_directory = generate_sheets(directory, roster)
    work = {
        student: fill_answer_form(output_directory, student, changed)
        for student, changed in WORK.items()
    }
    early = {names[student]: text for student, text in work.items() if student != "00104"}
    first = {names["first attempt"]: fill_answer_form(output_directory, "00104", FIRST_ATTEMPT)}
    invoke_drillbook(
        "grade",
        output_directory,
        write_download(output_directory, "submissions.zip", early | first),
    )
    resubmitted = early | {names["00104"]: work["00104"]}
    invoke_drillbook(
        "grade", output_directory, write_download(output_directory, "submissions.zip", resubmitted)
    )
    return output_directory


CANVAS_NAMES = {
    "00101": "müllerzoë_1001_7001_answers.txt",
    "00102": "samplepat_1002_7002_answers.txt",
    "00103": "samplepat_1003_7003_answers.txt",
    "first attempt": "núñezjosé_1004_7004_answers.txt",
    "00104": "núñezjosé_LATE_1004_7009_answers-1.txt",
    "00106": "vagueval_1006_7006_answers.txt",
}
MOODLE_NAMES = {
    "00101": "Zoë Müller_41_assignsubmission_file/answers.txt",
    "00102": "Pat Sample_42_assignsubmission_file/answers.txt",
    "00103": "Pat Sample_43_assignsubmission_file/answers.txt",
    "first attempt": "José Núñez_44_assignsubmission_file/answers.txt",
    "00104": "José Núñez_44_assignsubmission_file/answers.txt",
    "00106": "Val Vague_46_assignsubmission_file/answers.txt",
}


def export_grades(command, output_directory, text, *options, exit_code=0):
    (output_directory.parent / "lms.csv").write_text(text, encoding="utf-8")
    output = output_directory.parent / "upload"
    arguments = [
        command,
        output_directory,
        output_directory.parent / "lms.csv",
        "-o",
        output,
        *options,
    ]
    return invoke_drillbook("export", *arguments, exit_code=exit_code), output


def test_canvas_from_roster_to_upload(tmp_path):
    output_directory = grade_class(tmp_path, GRADEBOOK, CANVAS_NAMES)
    result, _ = export_grades("canvas-grades", output_directory, GRADEBOOK)
    assert "waiting on review.csv: 00104, 00106" in result.stderr
    record_decision(output_directory, CANVAS_NAMES["first attempt"], "read_as", "ignore")
    result, upload = export_grades("canvas-grades", output_directory, GRADEBOOK)
    assert read_table_rows(upload) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 4 (501)"],
        ["Müller, Zoë", "1001", "00101", "zmuller", "Sec A", "10.00"],
        ["Sample, Pat", "1002", "00102", "psample", "Sec A", "8.00"],
        ["Sample, Pat", "1003", "00103", "psample2", "Sec B", "6.00"],
        ["Núñez, José", "1004", "00104", "jnunez", "Sec B", "10.00"],
    ]
    assert "nothing handed in: 00105" in result.stderr
    assert "waiting on review.csv: 00106" in result.stderr
    assert "out of 5 are scaled to the LMS's 10" in result.stdout
    record_decision(output_directory, "0.5 or 0.6", "mark", "0.5")
    result, upload = export_grades("canvas-grades", output_directory, GRADEBOOK, "--zero-missing")
    assert "the LMS has a mark for them: 00105" in result.stderr
    assert "1005" not in [row[1] for row in read_table_rows(upload)]
    result, upload = export_grades(
        "canvas-grades", output_directory, GRADEBOOK.replace("7.00", ""), "--zero-missing"
    )
    assert [(row[1], row[-1]) for row in read_table_rows(upload)[-2:]] == [
        ("1005", "0.00"),
        ("1006", "9.00"),
    ]
    assert not result.stderr


def test_moodle_from_roster_to_upload(tmp_path):
    output_directory = grade_class(tmp_path, PARTICIPANTS, MOODLE_NAMES)
    result, upload = export_grades("moodle-grades", output_directory, WORKSHEET)
    assert [row[:2] for row in read_table_rows(upload)[1:]] == [
        ["Participant 41", "100.00"],
        ["Participant 43", "60.00"],
        ["Participant 42", "80.00"],
        ["Participant 44", "100.00"],
    ]
    assert "replace a grade that Moodle has: 00104 (José Núñez), 20.00 to 100.00" in result.stdout
    assert "waiting on review.csv: 00106" in result.stderr
    record_decision(output_directory, "0.5 or 0.6", "mark", "0")
    assert (
        read_table_rows(export_grades("moodle-grades", output_directory, WORKSHEET)[1])[-1][1]
        == "80.00"
    )
    with ZipFile(export_grades("moodle-feedback", output_directory, WORKSHEET)[1]) as archive:
        pages = {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}
        assert "Zoë Müller_41_assignsubmission_file/feedback.html" in archive.namelist()
    owners = {number: [s for s in WORK if s in page] for number, page in pages.items()}
    assert owners == {f"4{student[-1]}": [student] for student in WORK}


@pytest.fixture(scope="module")
def canvas_directory(tmp_path_factory):
    return grade_class(tmp_path_factory.mktemp("canvas"), GRADEBOOK, CANVAS_NAMES)


@pytest.fixture(scope="module")
def moodle_directory(tmp_path_factory):
    return grade_class(tmp_path_factory.mktemp("moodle"), PARTICIPANTS, MOODLE_NAMES)


def test_canvas_new_assignment_and_named_one(canvas_directory):
    renamed = GRADEBOOK.replace("Week 4 (", "Sheet four (")
    result, upload = export_grades("canvas-grades", canvas_directory, renamed)
    assert "a new assignment" in result.stdout
    assert [row[-1] for row in read_table_rows(upload)[:3]] == ["Week 4", "5", "5.00"]
    assert read_table_rows(upload)[1][0] == "Points Possible"
    for name in ("sheet four", "501"):
        _, upload = export_grades("canvas-grades", canvas_directory, renamed, "--assignment", name)
        assert [row[-1] for row in read_table_rows(upload)[:2]] == ["Sheet four (501)", "10.00"]


def test_canvas_gradebook_of_another_locale_with_an_excused_student(canvas_directory):
    gradebook = (
        "\ufeffLastName;FirstName;ID;Section;Notes;Week 4 (501)\n    Points Possible;;;;;2,50\n"
        "Müller;Zoë;1001;A;;EX\nSample;Pat;1002;A;;\n"
    )
    result, upload = export_grades("canvas-grades", canvas_directory, gradebook)
    assert upload.read_bytes() == (
        b"LastName,FirstName,ID,Section,Week 4 (501)\r\nSample,Pat,1002,A,2.00\r\n"
    )
    assert "excused in Canvas: 00101" in result.stderr
    assert "not in the LMS's file: 00103" in result.stderr


def test_moodle_worksheet_in_german_without_addresses(moodle_directory):
    worksheet = (
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Geändert,Online-Text\n"
        'Teilnehmer/in43,Pat Sample,ok,,"10,00",Ja,-,zoe@uni.example\n'
        'Teilnehmer/in42,Pat Sample,ok,,"10,00",Ja,-,\n'
        'Teilnehmer/in41,Zoë Müller,ok,,"10,00",Ja,-,\n'
    )
    _, upload = export_grades("moodle-grades", moodle_directory, worksheet)
    assert [row[1] for row in read_table_rows(upload)[1:]] == ["6.00", "8.00", "10.00"]


@pytest.mark.parametrize(
    ("cells", "grade", "reason"),
    [
        (",100.00,Yes,-", "0.00", ""),
        ("55.00,100.00,Yes,-", None, "the LMS has a mark for them: 00105"),
        (f",100.00,Yes,{TIMESTAMP}", None, "download the submissions again: 00105"),
    ],
    ids=["nothing", "marked by hand", "sent after the download"],
)
def test_moodle_zero_is_only_for_no_work_and_no_mark(moodle_directory, cells, grade, reason):
    worksheet = WORKSHEET.replace(",100.00,Yes,-", cells)
    result, upload = export_grades("moodle-grades", moodle_directory, worksheet, "--zero-missing")
    assert {row[0]: row[1] for row in read_table_rows(upload)}.get("Participant 45") == grade
    assert ("enter 0 by hand where it is missing: 00105 (Al Away)" in result.stdout) == bool(grade)
    assert reason in result.stderr if reason else "00105" not in result.stderr


@pytest.mark.parametrize(
    ("command", "text", "options", "message"),
    [
        ("canvas-grades", WORKSHEET, [], "not Canvas's gradebook"),
        ("canvas-grades", "", [], "not Canvas's gradebook"),
        ("canvas-grades", GRADEBOOK, ["--assignment", "Week 44"], "Did you mean 'Week 4'?"),
        ("canvas-grades", GRADEBOOK.replace("Week 3", "Week 4"), [], "Both"),
        ("canvas-grades", "Student,ID,Section\nOther,9,A\n", [], "No student here"),
        (
            "canvas-grades",
            GRADEBOOK.replace("Week 3", "Final Grade sheet"),
            ["--assignment", "500"],
            "imports no column",
        ),
        ("moodle-grades", GRADEBOOK, [], "not Moodle's grading worksheet"),
        ("moodle-feedback", WORKSHEET.replace("Participant ", "s"), [], "not Moodle's"),
        ("moodle-feedback", PARTICIPANTS, [], "not Moodle's grading worksheet"),
        (
            "moodle-grades",
            WORKSHEET.replace("Maximum grade", "Scale").replace("100.00", "Pass"),
            [],
            "grade type",
        ),
    ],
)
def test_the_wrong_file_is_refused(canvas_directory, command, text, options, message):
    (canvas_directory.parent / "upload").unlink(missing_ok=True)
    result, upload = export_grades(command, canvas_directory, text, *options, exit_code=1)
    assert message in result.stderr
    assert not upload.exists()


@pytest.mark.parametrize("command", ["moodle-grades", "moodle-feedback"])
def test_nobody_is_credited_with_a_namesakes_upload(tmp_path, command):
    output_directory = generate_sheets(tmp_path, PARTICIPANTS)
    senders = {"00101": "00101", "00103": "00102"}
    files = {
        MOODLE_NAMES[sender]: fill_answer_form(output_directory, author)
        for sender, author in senders.items()
    }
    invoke_drillbook(
        "grade", output_directory, write_download(output_directory, "submissions.zip", files)
    )
    result, _ = export_grades(command, output_directory, WORKSHEET)
    assert "for 1 student:" in result.stdout
    assert "another participant of that name, or another assignment: 00102" in result.stderr


def test_no_zero_is_exported_while_a_file_is_unidentified(tmp_path):
    output_directory = generate_sheets(tmp_path, GRADEBOOK)
    files = {"a.txt": fill_answer_form(output_directory, "00101"), "b.txt": "student: 999\n1a: 0.5"}
    invoke_drillbook(
        "grade", output_directory, write_download(output_directory, "files.zip", files)
    )
    result, upload = export_grades("canvas-grades", output_directory, GRADEBOOK, "--zero-missing")
    assert len(read_table_rows(upload)) == 2
    assert "unless a file of no known student is theirs" in result.stderr
