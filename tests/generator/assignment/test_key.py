"""What `sheet` stores, and what a rerun may and may not change."""

import csv
import json
import os
import re

import pytest
from support.specs import (
    WEEK4,
    read_directory_files,
    run_command,
    run_failing_command,
    run_subprocess,
    write_text_file,
)

SELECTORS = "naive-bayes/categorical", "evaluation/confusion-matrix"
ROSTER = "id,name\n007,Ada Lovelace\n12,Alan Turing\n"


def build_sheet(
    output_directory, *options, selectors=SELECTORS, roster=ROSTER, command=run_command
):
    path = write_text_file(output_directory.with_suffix(".csv"), roster)
    return command(
        "sheet",
        *selectors,
        "--roster",
        path,
        "--format",
        "md,html",
        "-o",
        output_directory,
        *options,
    )


def read_answer_key(output_directory):
    with (output_directory / "private" / "answer-key.csv").open(encoding="utf-8-sig") as stream:
        rows = csv.DictReader(stream)
        return [{name: cell.lstrip("'") for name, cell in row.items()} for row in rows]


def test_the_week_4_examples(tmp_path):
    run_command("sheet", WEEK4, "--format", "md", "-o", tmp_path)
    exact = [row["exact"] for row in read_answer_key(tmp_path)]
    assert exact == ["3/250", "9/125", "6/7", "no", "21/25", "4/5", "12/17", "3/4"]
    solutions = next(tmp_path.glob("private/solutions/*.md")).read_text("utf-8")
    assert r"\frac{3}{5} \cdot \frac{1}{5} \cdot \frac{1}{5} \cdot \frac{5}{10}" in solutions


def test_one_seed_gives_the_same_files_in_any_process_with_any_workers(tmp_path):
    for n in (1, 2):
        arguments = "--copies", 27, "--seed", "s", "--workers", n, "--engine", "typst"
        environment = os.environ | {"PYTHONHASHSEED": str(n)}
        result = run_subprocess(
            "sheet", *SELECTORS, *arguments, "-o", tmp_path / str(n), env=environment
        )
        assert result.returncode == 0, result.stderr
    assert read_directory_files(tmp_path / "1") == read_directory_files(tmp_path / "2")
    assert (
        len({row["exact"] for row in read_answer_key(tmp_path / "1") if row["part"] == "2d"}) > 20
    )


def test_adding_a_student_does_not_change_other_papers(tmp_path):
    def read_exact_values(name, **options):
        build_sheet(tmp_path / name, "--seed", "s", **options)
        rows = read_answer_key(tmp_path / name)
        return [r["exact"] for r in rows if r["student"] == "12" and r["problem"] == SELECTORS[1]]

    first = read_exact_values("first")
    assert len(first) == 4
    assert read_exact_values("more", roster="id,name\n1,New\n12,Alan Turing\n") == first


def test_a_rerun_keeps_the_random_seed_and_typed_answers(tmp_path):
    output_directory = tmp_path / "out"
    build_sheet(output_directory)
    assert len(json.loads((output_directory / "private" / "key.json").read_bytes())["seed"]) >= 32
    write_text_file(output_directory / "handouts" / "12" / "answers.txt", "1a: 0.5")
    before = read_directory_files(output_directory)
    build_sheet(output_directory)
    assert read_directory_files(output_directory) == before
    build_sheet(output_directory, roster="id,name\n99,Late Comer\n")
    after = read_directory_files(output_directory)
    changed = {name for name in before if after[name] != before[name]}
    assert changed == {"private/key.json", "private/answer-key.csv", "private/manifest.json"}
    assert "handouts/99/sheet.md" in after
    build_sheet(tmp_path / "other")
    assert read_answer_key(tmp_path / "other") != read_answer_key(output_directory)[:16]


def test_only_replace_changes_the_questions_and_it_keeps_the_old_ones(tmp_path):
    output_directory = tmp_path / "out"
    build_sheet(output_directory, "--seed", "s")
    before = read_directory_files(output_directory)
    assert "another seed" in build_sheet(
        output_directory, "--seed", "t", command=run_failing_command
    )
    assert "other questions" in build_sheet(
        output_directory, selectors=SELECTORS[:1], command=run_failing_command
    )
    assert read_directory_files(output_directory) == before
    build_sheet(output_directory, "--replace", selectors=SELECTORS[:1])
    assert read_directory_files(output_directory / "private" / "replaced" / "1") == before


def test_an_edited_spec_does_not_change_stored_questions(tmp_path):
    output_directory, spec = tmp_path / "out", tmp_path / "mine.yaml"
    run_command("new", spec)
    build_sheet(output_directory, selectors=[spec])
    before = read_directory_files(output_directory)
    write_text_file(
        spec, spec.read_text("utf-8").replace("12..60", "100..200").replace("Two are", "Two get")
    )
    assert (
        "has changed since the key was made"
        in build_sheet(output_directory, selectors=[spec]).output
    )
    assert read_directory_files(output_directory) == before


def test_handouts_reveal_no_answer_and_no_seed(tmp_path):
    output_directory, seed = tmp_path / "out", "a-secret-seed"
    build_sheet(output_directory, "--seed", seed)
    for row in read_answer_key(output_directory):
        handouts = b"".join(
            read_directory_files(output_directory / "handouts" / row["student"]).values()
        ).decode()
        solutions = (output_directory / "private" / "solutions" / f"{row['student']}.md").read_text(
            "utf-8"
        )
        assert seed not in handouts
        if "/" in row["exact"]:
            fraction = r"\frac{{{}}}{{{}}}".format(*row["exact"].split("/"))
            assert fraction in solutions and fraction not in handouts
            visible = re.sub(r"<style>.*?</style>", "", handouts, flags=re.DOTALL)
            assert f"{float(row['value']):#.3g}" not in visible


@pytest.mark.parametrize(
    "text, message", [('{"format": 1, "se', "damaged"), ('{"format": 99}', "newer Drillbook")]
)
def test_an_unreadable_key_is_not_modified(tmp_path, text, message):
    key = write_text_file(tmp_path / "out" / "private" / "key.json", text)
    assert message in build_sheet(tmp_path / "out", command=run_failing_command)
    assert key.read_text() == text
