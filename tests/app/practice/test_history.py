import csv
import json
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.request import HTTPCookieProcessor, build_opener

import pytest
from click.testing import CliRunner
from support.practice import (
    CONFUSION_MATRIX,
    DRILLBOOK,
    SWAP_TRAP,
    complete_exercise,
    compute_metrics,
    get_token_query,
    open_tutor,
    start_server,
)
from support.specs import ROOT

from drillbook.cli import main
from drillbook.practice.catalog import ProblemFilter
from drillbook.practice.history import History
from drillbook.practice.progress import export_csv

VERSION_1 = ROOT / "tests" / "fixtures" / "history-v1.sql"


def run_command(history_path, *arguments, stdin=None):
    arguments = [*map(str, arguments), "--history", str(history_path)]
    return CliRunner().invoke(main, arguments, stdin, catch_exceptions=False)


def execute_sql(history_path, statements):
    with closing(sqlite3.connect(history_path)) as connection:
        connection.executescript(statements)


def read_recorded_events(history_path):
    return [
        event["typed"]
        for event in json.loads(run_command(history_path, "history", "--json").stdout)["events"]
    ]


def start_practice(history_path):
    command = [
        *DRILLBOOK,
        "practice",
        "--variant",
        f"{CONFUSION_MATRIX}@a",
        CONFUSION_MATRIX,
        "--history",
        str(history_path),
    ]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_a_version_1_history_still_opens(history_path, clock):
    execute_sql(history_path, VERSION_1.read_text(encoding="utf-8"))
    assert "1× " in run_command(history_path, "history").stdout
    with open_tutor(history_path, CONFUSION_MATRIX, clock=clock) as tutor:
        exercise = tutor.open_link(f"{CONFUSION_MATRIX}@begun")
        assert (exercise.triggered_traps, exercise.current_part.part.letter) == ((SWAP_TRAP,), "b")
        assert (
            tutor.submit_answer(exercise.id, "b", compute_metrics(exercise.variant)["b"])
            .get_part_state("b")
            .is_solved
        )
        assert (tutor.history.load_exam(1).score, tutor.history.load_exam(1).max_score) == (
            1,
            5,
        )


@pytest.mark.parametrize(
    ("corrupt", "message"),
    [
        (lambda path: path.write_bytes(b"notes " * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (lambda path: execute_sql(path, "DROP TABLE skills"), "damaged"),
        (lambda path: execute_sql(path, "PRAGMA user_version = 99"), "newer Drillbook"),
        (lambda path: execute_sql(path, "PRAGMA application_id = 0"), "not a Drillbook history"),
    ],
)
@pytest.mark.parametrize(
    "command", [("practice", CONFUSION_MATRIX), ("serve", CONFUSION_MATRIX, "--port", "0")]
)
def test_an_invalid_history_is_reported_and_not_modified(history_path, corrupt, message, command):
    History(history_path).close()
    corrupt(history_path)
    original_bytes = history_path.read_bytes()
    result = run_command(history_path, *command)
    assert result.exit_code == 1
    assert message in result.stderr and str(history_path) in result.stderr
    assert history_path.read_bytes() == original_bytes


def test_export_and_reset(tutor, history_path, tmp_path):
    exercise = tutor.submit_answer(tutor.start_next_exercise(ProblemFilter()).id, "a", "=1+1")
    complete_exercise(tutor, exercise, SWAP_TRAP)
    run_command(history_path, "history", "--export", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[0]["typed"], rows[0]["verdict"], rows[2]["traps"]) == ("'=1+1", "wrong", SWAP_TRAP)
    assert run_command(history_path, "history", "--reset", stdin="n\n").exit_code == 1
    assert len(read_recorded_events(history_path)) == len(rows)
    run_command(history_path, "history", "--reset", "--yes")
    assert read_recorded_events(history_path) == [] and not tutor.history.load_mistakes()
    assert len(read_recorded_events(tmp_path / "history-before-reset-1.sqlite3")) == len(rows)


def test_the_history_option_accepts_a_directory(tmp_path):
    run_command(tmp_path / "course", "practice", CONFUSION_MATRIX, stdin="0.123\n")
    assert read_recorded_events(tmp_path / "course" / "history.sqlite3") == ["0.123"]


def test_a_kill_loses_no_attempt_whose_verdict_was_shown(history_path):
    raw_answers = [f"0.0{number}" for number in range(1001, 1400)]
    with start_practice(history_path) as process:
        process.stdin.write("\n".join(raw_answers) + "\n")
        process.stdin.flush()
        printed_count = 0
        while printed_count < 20:
            line = process.stdout.readline()
            assert line
            printed_count += "✗" in line
        process.kill()
        printed_count += process.stdout.read().count("✗")
    stored_answers = read_recorded_events(history_path)
    assert (
        len(stored_answers) >= printed_count
        and stored_answers == raw_answers[: len(stored_answers)]
    )
    with closing(History(history_path)) as history:
        assert history.fetch_rows("PRAGMA integrity_check") == [("ok",)]
        assert history.load_skill(CONFUSION_MATRIX).answer_count == len(stored_answers)


def test_concurrent_front_ends_lose_no_events(history_path):
    terminal_answers = [f"0.0{number}" for number in range(101, 141)]
    browser_answers = [f"0.0{number}" for number in range(201, 241)]
    opener = build_opener(HTTPCookieProcessor())
    with (
        start_practice(history_path) as terminal,
        start_server(history_path, CONFUSION_MATRIX) as (server, base_url),
    ):
        assert terminal.stdout.readline()
        with ThreadPoolExecutor() as pool:
            pool.submit(terminal.communicate, "\n".join(terminal_answers))
            for raw_answer in browser_answers:
                url = f"{base_url}/problem/{CONFUSION_MATRIX}@a{get_token_query(history_path)}"
                opener.open(url, f"part=a&answer={raw_answer}".encode()).close()
        server.kill()
    assert sorted(read_recorded_events(history_path)) == terminal_answers + browser_answers
    with closing(History(history_path)) as history:
        assert history.load_skill(CONFUSION_MATRIX).answer_count == 80


def test_an_exported_time_is_plain_iso_8601(tutor):
    tutor.skip_part(tutor.open_link(f"{CONFUSION_MATRIX}@a").id, "a")
    assert export_csv(tutor.history).splitlines()[1].startswith(b"2027-01-15T08:00:00Z,")
