"""A version 1 history in which every stored field has a non-default value.

The fixture and its exports were written by the release that introduced version 1.
"""

import json
import sqlite3
from contextlib import closing

import msgspec
import pytest
from support.practice import SWAP_TRAP, open_tutor
from support.specs import ROOT

from drillbook.practice.database import HistoryError
from drillbook.practice.exams import MockExamService
from drillbook.practice.progress import export_csv, export_json

FIXTURE_DIRECTORY = ROOT / "tests" / "fixtures" / "history-v1-full"


def restore_history(history_path, edit=""):
    with closing(sqlite3.connect(history_path)) as connection:
        connection.executescript((FIXTURE_DIRECTORY / "history.sql").read_text("utf-8") + edit)


def test_the_exports_equal_those_of_version_1(history_path):
    restore_history(history_path)
    with open_tutor(history_path) as tutor:
        expected_json = json.loads((FIXTURE_DIRECTORY / "export.json").read_bytes())
        assert json.loads(export_json(tutor.history)) == expected_json
        expected_csv = (FIXTURE_DIRECTORY / "export.csv").read_bytes()
        assert export_csv(tutor.history).splitlines() == expected_csv.splitlines()


def test_every_field_that_the_exports_omit_is_read(history_path):
    restore_history(history_path)
    with open_tutor(history_path) as tutor:
        exercise = tutor.history.load_exercise(1)
        variant = exercise.variant
        assert tuple(msgspec.to_builtins(variant.rules).values()) == (
            5,
            "1%",
            True,
            (2, 3, 4, 5),
            0.25,
            True,
            True,
        )
        assert variant.numeric_options == {"d": ("0.62222", "0.57143", "0.8")}
        assert [variant.parameters[name] for name in ("tp", "fp", "story")] == [12, 3, "fraud"]
        assert [variant.answer(part) for part in variant.parts[:2]] == [0.82, 0.8]
        assert (exercise.reason, exercise.triggered_traps) == ("From the sheet", (SWAP_TRAP,))
        assert exercise.events[1].note.startswith("82 looks like a percentage")
        assert exercise.events[-1].display_text == "B (0.57143)"
        assert tutor.history.get_fingerprint(1) == "57c2e559abf872c323001464"
        (question,) = MockExamService(tutor).list_questions(1)
        assert (question.exercise.exam_id, question.raw_answers["d"]) == (1, "B")
        assert [mark.score for mark in question.marks] == [2, 3, 4, 5]
        parameters = tutor.history.load_exercise(3).variant.parameters
        assert parameters["data"].get_column("plan")[:2] == ["basic", "premium"]
        assert list(parameters["query"])[:2] == ["plan", "billing"]


@pytest.mark.parametrize(
    ("edit", "expected_message"),
    [
        ("UPDATE events SET at = 'today' WHERE id = 4", "events.at"),
        ("UPDATE events SET at = 1e300 WHERE id = 4", "events.at"),
        ("UPDATE events SET verdict = 'right' WHERE id = 4", "events.verdict"),
        ("UPDATE events SET part = 'z' WHERE id = 4", "events.part"),
        ("UPDATE events SET traps = 'swap' WHERE id = 4", "events.traps"),
        ("UPDATE events SET traps = '[1]' WHERE id = 4", "events.traps"),
        ("UPDATE skills SET strength = 'high'", "skills.strength"),
        ("UPDATE mistakes SET falls = 1.5", "mistakes.falls"),
        ("UPDATE exams SET ends = ''", "exams.ends"),
        ("UPDATE exercises SET drawn = '{'", "exercises.drawn"),
        ("UPDATE exercises SET drawn = replace(drawn, 'figures', 'digits')", "rules.figures"),
        ("UPDATE exercises SET drawn = replace(drawn, '\"tp\"', '\"hits\"')", "drawn`: 'tp'"),
        ("UPDATE exercises SET drawn = replace(drawn, '\"table\"', '\"t\"')", "exercises.drawn"),
        ("UPDATE specs SET source = '[]'", "specs.source"),
        ("UPDATE specs SET source = replace(source, '\"steps\"', '\"stps\"')", "specs.source"),
        ("DELETE FROM specs", "exercises.spec"),
        ("ALTER TABLE skills RENAME COLUMN due TO next", "skills.due"),
    ],
)
def test_an_edited_value_gets_an_error_that_names_the_file_and_field(
    history_path, edit, expected_message
):
    restore_history(history_path, edit)
    with pytest.raises(HistoryError) as raised, open_tutor(history_path) as tutor:
        export_json(tutor.history)
        for exercise_id in (1, 2, 3):
            tutor.history.load_exercise(exercise_id)
    assert str(history_path) in str(raised.value) and expected_message in str(raised.value)
