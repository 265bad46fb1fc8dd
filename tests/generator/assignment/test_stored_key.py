"""key.json and output.json: released formats open whole, and damage is named.

The v1 fixtures were written by version 0.1.0. Never regenerate a fixture.
"""

import json
import shutil
from functools import reduce
from operator import getitem

import pytest
from support.specs import (
    ROOT,
    read_directory_files,
    run_command,
    run_failing_command,
    write_text_file,
)

from drillbook.common.errors import InputError
from drillbook.generator.assignment.directory import LAYOUT, OutputDirectory
from drillbook.generator.assignment.key import read_key, write_key

FIXTURES = ROOT / "tests" / "fixtures"
DELETE = object()


def copy_fixture(name, tmp_path):
    return shutil.copytree(FIXTURES / name, tmp_path / "out")


def edit_json(path, field_path, value):
    document = json.loads(path.read_bytes())
    *parents, name = (int(s) if len(s) == 1 and s.isdigit() else s for s in field_path.split("."))
    parent = reduce(getitem, parents, document)
    if value is DELETE:
        del parent[name]
    else:
        parent[name] = value
    path.write_text(json.dumps(document))


@pytest.mark.parametrize("name", ["exam-v1", "sheet-v1", "sheet-v2", "sheet-v3", "sheet-v4"])
def test_a_key_is_encoded_again_byte_for_byte(tmp_path, name):
    write_key(tmp_path, read_key(FIXTURES / name))
    assert (
        OutputDirectory(tmp_path).key_file.read_bytes()
        == OutputDirectory(FIXTURES / name).key_file.read_bytes()
    )


def test_a_rerun_keeps_a_released_exams_key_answers_and_output_settings(tmp_path):
    output_directory = copy_fixture("exam-v1", tmp_path)
    stored_path = json.loads((output_directory / LAYOUT.output_settings_file).read_bytes())[
        "templates"
    ]
    assert "no longer exists" in run_failing_command(
        "exam", output_directory / "exam.yaml", "-o", output_directory
    )
    templates = tmp_path / "templates"
    templates.mkdir()
    before = read_directory_files(output_directory)
    run_command(
        "exam", output_directory / "exam.yaml", "--templates", templates, "-o", output_directory
    )
    before[LAYOUT.output_settings_file.as_posix()] = before[
        LAYOUT.output_settings_file.as_posix()
    ].replace(json.dumps(stored_path).encode(), json.dumps(str(templates.resolve())).encode())
    assert read_directory_files(output_directory).items() >= before.items()
    assert (output_directory / "handouts/00123/sheet.html").exists()


@pytest.mark.parametrize("name", ["sheet-v1", "sheet-v2"])
def test_a_late_student_gets_the_numbers_that_the_keys_own_release_gave(tmp_path, name):
    output_directory = copy_fixture(name, tmp_path)
    roster = write_text_file(tmp_path / "late.csv", "id,name\n10126,Alex Late\n")
    run_command(
        "sheet",
        FIXTURES / "sheet-v1/sheet.yaml",
        "--roster",
        roster,
        "--format",
        "md",
        "-o",
        output_directory,
    )
    expected = (output_directory / "late-answer-key.csv").read_bytes()
    assert (output_directory / "private/answer-key.csv").read_bytes() == expected


@pytest.mark.parametrize(
    "field_path, value, expected",
    [
        ("seats.1.paper", "C", "$.seats[1].paper"),
        ("seats.1.student.id", "00123", "$.seats[1].student.id"),
        ("seats.0.student.email", DELETE, "`email` - at `$.seats[0].student`"),
        ("entries.3.rules.figures", DELETE, "`figures` - at `$.entries[3].rules`"),
        ("entries.3.rules.precision", 5, "unknown field `precision`"),
        ("entries.3.rules.figures", "5", "$.entries[3].rules.figures"),
        ("entries.3.rules.figures", 0, "$.entries[3].rules.figures"),
        ("entries.3.rules.tolerance", "wide", "$.entries[3].rules.tolerance"),
        ("entries.3.pins.tp", {}, "$.entries[3].pins.tp"),
        ("entries.3", DELETE, "$.groups[1].entries"),
        ("groups.0.pick", 9, "$.groups[0].pick"),
        ("versions", 3, "$.papers"),
        ("format", 2, "`namespace`"),
        ("note", "x", "unknown field `note`"),
        ("seed", "other", "`seed`"),
        ("papers.A.draws", "x", "$.papers.A.draws"),
        ("papers.A.draws.0.entry", 9, "$.papers.A.draws[0].entry"),
        ("papers.A.draws.0.listed", DELETE, "`listed` - at `$.papers.A.draws[0]`"),
        ("papers.A.draws.0.givens.prior", DELETE, "`prior` - at `$.papers.A.draws[0].givens`"),
        ("papers.A.draws.0.givens.prior", 0.5, "`givens`"),
        ("papers.A.draws.1.givens.data", {"table": 1}, "$.papers.A.draws[1].givens.data"),
    ],
)
def test_a_damaged_key_is_refused_with_its_file_and_field(tmp_path, field_path, value, expected):
    output_directory = copy_fixture("exam-v1", tmp_path)
    edit_json(OutputDirectory(output_directory).key_file, field_path, value)
    with pytest.raises(InputError) as caught:
        read_key(output_directory)
    assert str(OutputDirectory(output_directory).key_file) in str(caught.value) and expected in str(
        caught.value
    )


def test_grade_names_a_dangling_paper(tmp_path):
    output_directory = copy_fixture("sheet-v1", tmp_path)
    edit_json(OutputDirectory(output_directory).key_file, "seats.1.paper", "00142")
    message = run_failing_command(
        "grade",
        output_directory,
        write_text_file(tmp_path / "answers.csv", "student,1a\n00123,0.5\n"),
    )
    assert "key.json" in message and "'00142' - at `$.seats[1].paper`" in message


def test_an_indented_key_with_a_byte_order_mark_opens(tmp_path):
    output_directory = copy_fixture("exam-v1", tmp_path)
    text = json.dumps(json.loads(OutputDirectory(output_directory).key_file.read_bytes()), indent=2)
    OutputDirectory(output_directory).key_file.write_text(text, encoding="utf-8-sig")
    original = read_key(FIXTURES / "exam-v1")
    assert (
        read_key(output_directory).papers["A"].decode_variants()
        == original.papers["A"].decode_variants()
    )


@pytest.mark.parametrize(
    "field_path, value, expected",
    [
        ("formats", "md", "$.formats"),
        ("formats.0", "doc", "$.formats[0]"),
        ("templates", DELETE, "`templates`"),
        ("engine", "typst", "`engine`"),
    ],
)
def test_damaged_output_settings_are_refused(tmp_path, field_path, value, expected):
    output_directory = copy_fixture("sheet-v1", tmp_path)
    edit_json(output_directory / LAYOUT.output_settings_file, field_path, value)
    message = run_failing_command("sheet", output_directory / "sheet.yaml", "-o", output_directory)
    assert "output.json" in message and expected in message
