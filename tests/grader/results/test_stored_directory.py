"""A directory with a manifest, a print record and a class table's columns must open whole.

Never regenerate the fixture. Its answers are 15 (2 marks) and 5 (3 marks); s2 gave 15 and 7.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest
from support.specs import ROOT

from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.print_record import read_print_record, write_print_record
from drillbook.grader.lms.bundle import read_settings
from drillbook.grader.results import grade, read_latest_results
from drillbook.grader.results.gradebook.store import read_grading_state, write_store

FIXTURE = ROOT / "tests" / "fixtures" / "directory-v3"


@pytest.fixture
def output_directory(tmp_path):
    return shutil.copytree(FIXTURE, tmp_path / "out")


def load_json(path):
    return json.loads(path.read_bytes())


def test_stored_files_encode_to_the_same_json(tmp_path):
    write_print_record(tmp_path, read_print_record(FIXTURE))
    write_store(tmp_path, read_grading_state(FIXTURE), read_latest_results(FIXTURE))
    for name in ("private/printed.json", "private/grading.json"):
        assert load_json(tmp_path / name) == load_json(FIXTURE / name)
    settings = json.loads(msgspec.json.encode(read_settings(FIXTURE)))
    assert settings == load_json(FIXTURE / "autograder.json")


def test_manifest_tells_a_generated_file_from_an_edited_one(output_directory, tmp_path):
    generated_path, edited_path = Path("private/versions.csv"), Path("private/answer-key.csv")
    (output_directory / edited_path).write_text("edited")
    manifest = OutputDirectory(output_directory).manifest
    (warning,) = manifest.preserve_edits(tmp_path, [], [generated_path, edited_path])
    assert warning.startswith("Edited since")
    (backup_path,) = output_directory.glob("private/**/*.csv")
    assert backup_path == output_directory / "private/edited/1" / edited_path


def test_regrading_keeps_the_columns_and_the_marks(output_directory):
    results = grade(output_directory)
    assert {result.student.id: result.score for result in results.graded} == {"s1": 5, "s2": 2}
    submissions = read_grading_state(output_directory).submissions
    assert [stored.submission.column_ids for stored in submissions] == [("1a", "2a")] * 2
