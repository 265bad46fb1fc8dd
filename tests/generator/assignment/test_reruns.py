"""Running `sheet` or `exam` again loses nothing, repeats no numbers and invents no students."""

import csv
import errno
import os
import shutil
from itertools import combinations, count

import pytest
from support.specs import (
    invoke_cli,
    read_directory_files,
    run_command,
    run_failing_command,
    write_text_file,
)

from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import read_key
from drillbook.generator.assignment.sheet_file import read_plan
from drillbook.generator.lms.pools import build_pools
from drillbook.generator.spec.bank import Bank

EXAM = "title: Test\nproblems: [bayes/diagnostic-test]\n"
ROSTER = "id,name,email\n00123,Pat Sample,pat@example.edu\nab124,Kim Tester,kim@example.edu\n"


def build_papers(
    output_directory, *options, roster=ROSTER, text=EXAM, kind="exam", command=run_command
):
    if roster:
        options = (
            *options,
            "--roster",
            write_text_file(output_directory.with_suffix(".csv"), roster),
        )
    path = write_text_file(output_directory.with_suffix(".yaml"), text)
    return command(kind, path, *options, "--format", "md", "--workers", 1, "-o", output_directory)


def list_ids(output_directory):
    return [assignment.student.id for assignment in read_key(output_directory).assignments]


@pytest.fixture
def output_directory(tmp_path):
    build_papers(tmp_path / "out", "--seed", "s")
    return tmp_path / "out"


@pytest.mark.parametrize("removed", ["private/key.json", "private"])
def test_papers_without_a_key_are_refused_and_replace_archives_them(
    output_directory, tmp_path, removed
):
    (output_directory / removed).rename(tmp_path / "backup")
    before = read_directory_files(output_directory)
    assert "key is missing" in build_papers(output_directory, command=run_failing_command)
    assert read_directory_files(output_directory) == before
    build_papers(output_directory, "--replace")
    second = {
        name: data
        for name, data in read_directory_files(output_directory).items()
        if "replaced" not in name
    }
    build_papers(output_directory, "--replace")
    assert read_directory_files(output_directory / "private/replaced/1") == before
    assert read_directory_files(output_directory / "private/replaced/2") == second


def test_edited_outputs_are_kept_and_added_files_stay(output_directory):
    edited = "private/answer-key.csv", "handouts/00123/sheet.md", "private/guides/ab124.md"
    unmoved = "handouts/00123/notes.txt", "private/guides/notes.md", "handouts/00123/answers.txt"
    for name in (*edited, *unmoved):
        write_text_file(output_directory / name, f"staff text in {name}")
    write_text_file(
        output_directory / "private/answers.csv", "room,student,1a\nB2,123,0.5\nB3,ab124,\n"
    )
    before = read_directory_files(output_directory)
    output = build_papers(output_directory, text=EXAM.replace("Test", "New title")).output
    assert read_directory_files(output_directory / "private/edited/1") == {
        name: before[name] for name in edited
    }
    assert all(name in output for name in edited)
    assert all(
        read_directory_files(output_directory)[name] == before[name]
        for name in (*unmoved, "private/answers.csv")
    )
    assert not (output_directory / "private/answers-2.csv").exists()


@pytest.mark.parametrize("function_name", ["replace", "rename"])
def test_a_full_disk_at_any_point_of_replace_leaves_a_key(
    output_directory, monkeypatch, function_name
):
    original, before = getattr(os, function_name), read_directory_files(output_directory)
    for failing_index in count():
        target = shutil.copytree(
            output_directory, output_directory.with_name(f"run{failing_index}")
        )
        call_indexes = count()

        def fail_once(*arguments, indexes=call_indexes, failing_index=failing_index):
            if next(indexes) == failing_index:
                raise OSError(errno.ENOSPC, "No space left on device")
            return original(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(os, function_name, fail_once)
            result = build_papers(target, "--replace", command=invoke_cli)
        is_old_key = read_key(target).seed == "s"
        assert (
            read_directory_files(target if is_old_key else target / "private/replaced/1") == before
        )
        if result.exit_code == 0:
            break
    assert failing_index > 3


@pytest.mark.parametrize("prefix", ["", "versions: 2\n"])
def test_one_seed_gives_other_numbers_for_another_sheet(tmp_path, prefix):
    def draw_answers(name, text, kind):
        build_papers(tmp_path / name, "--seed", "ML101", text=prefix + text, kind=kind)
        with (tmp_path / name / "private/answer-key.csv").open() as stream:
            rows = [row for row in csv.DictReader(stream) if "diagnostic" in row["problem"]]
        return {(row["student"], row["exact"]) for row in rows}

    papers = [
        (EXAM, "sheet"),
        (EXAM, "exam"),
        (EXAM.replace("Test", "Resit"), "exam"),
        (EXAM + "date: 1 June\n", "exam"),
        (EXAM.replace("[", "[evaluation/confusion-matrix, "), "exam"),
    ]
    answers = [draw_answers(str(index), *paper) for index, paper in enumerate(papers)]
    assert all(first.isdisjoint(second) for first, second in combinations(answers, 2))
    assert draw_answers("again", EXAM, "sheet") == answers[0]


def test_an_exam_does_not_reuse_a_practice_sheets_key(tmp_path):
    build_papers(tmp_path / "out", kind="sheet")
    assert "made by `drillbook sheet`" in build_papers(
        tmp_path / "out", command=run_failing_command
    )


def test_one_seed_gives_other_quiz_pools_for_another_sheet(tmp_path):
    def draw_parameters(title):
        path = write_text_file(tmp_path / "quiz.yaml", EXAM.replace("Test", title))
        [pool] = build_pools(read_plan([str(path)], Bank()), 3, "ML101")
        return [pool.draw(number).parameters for number in (1, 2, 3)]

    practice = draw_parameters("Practice")
    assert draw_parameters("Practice") == practice
    assert not any(parameters in practice for parameters in draw_parameters("Graded"))


@pytest.mark.parametrize(
    "roster",
    [
        "id,name\n123,Pat Sample\nAB124,Kim Tester\n",
        "id,name\n123.0,Pat Sample\n",
        'id,name\n"123,00","Sample, Pat"\n',
        "123\n",
        "id,name,email\np-9,Pat Sample,PAT@example.edu\n",
        "email,name\npat@example.edu,Pat Sample\n",
    ],
)
def test_a_resaved_roster_adds_no_student(output_directory, roster):
    before = read_key(output_directory)
    assert "is 00123" in build_papers(output_directory, roster=roster).output
    assert list_ids(output_directory) == ["00123", "ab124"]
    assert read_key(output_directory).papers == before.papers
    assert sorted(path.name for path in (output_directory / "handouts").iterdir()) == [
        "00123",
        "ab124",
    ]


def test_work_under_a_students_new_id_is_graded(output_directory, tmp_path):
    build_papers(output_directory, roster="id,name,email\np-9,Pat Sample,pat@example.edu\n")
    run_command(
        "grade", output_directory, write_text_file(tmp_path / "work.csv", "student,1a\np-9,0.5\n")
    )
    assert [path.stem for path in (output_directory / "results/feedback").glob("00123*")] == [
        "00123"
    ]


@pytest.mark.parametrize(
    "row, expected",
    [
        ("123,Someone Else,", "leading zeros"),
        ("9,Someone Else,pat@example.edu", "email address"),
        ("12300000,Pat Sample,", "same name"),
        ("1.23E+07,Pat Sample,", "rounded"),
        ("1E+07,,", "rounded"),
    ],
)
def test_an_ambiguous_match_is_refused(output_directory, row, expected):
    before = read_directory_files(output_directory)
    assert expected in build_papers(
        output_directory, roster=f"id,name,email\n{row}\n", command=run_failing_command
    )
    assert read_directory_files(output_directory) == before


def test_students_listed_together_are_different_students(output_directory):
    build_papers(output_directory, roster=ROSTER + "123,Pat Sample,\n")
    assert list_ids(output_directory) == ["00123", "ab124", "123"]


@pytest.mark.parametrize("prefix", ["", "versions: 2\n"])
def test_a_roster_replaces_preview_copies_which_stay_gradable(tmp_path, prefix):
    output_directory, text = tmp_path / "out", prefix + EXAM
    build_papers(output_directory, "--copies", 3, roster=None, text=text)
    preview_key = OutputDirectory(output_directory).key_file.read_bytes()
    build_papers(output_directory, text=text)
    assert list_ids(output_directory) == ["00123", "ab124"]
    assert not any(
        "copy-" in name for name in read_directory_files(output_directory) if "replaced" not in name
    )
    assert "copy-" not in (output_directory / "private/answers.csv").read_text()
    archive = output_directory / "private/replaced/1"
    assert OutputDirectory(archive).key_file.read_bytes() == preview_key
    assert (archive / "handouts/copy-003/sheet.md").exists()
    run_command(
        "grade", archive, write_text_file(tmp_path / "work.csv", "student,1a\ncopy-002,0.5\n")
    )


@pytest.mark.parametrize(
    "name, text",
    [
        ("handouts/copy-001/answers.txt", "student: copy-001\n1a: 0.5\n"),
        ("private/answers.csv", "student,name,sheet,1a\ncopy-001,,,0.5\n"),
    ],
)
def test_a_preview_copy_with_work_stays(tmp_path, name, text):
    output_directory = tmp_path / "out"
    build_papers(output_directory, roster=None)
    path = write_text_file(output_directory / name, text)
    assert "work has been entered" in build_papers(output_directory).output
    assert list_ids(output_directory) == ["copy-001", "00123", "ab124"]
    assert path.read_text() == text
