"""Work that the student returns to: late drafts, skipped parts, sheets, levels and drills."""

import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from support.practice import (
    CONFUSION_MATRIX,
    SWAP_TRAP,
    complete_exercise,
    compute_metrics,
    create_client,
    open_tutor,
)
from support.specs import ROOT, write_text_file

from drillbook.cli import main
from drillbook.practice.catalog import ProblemFilter
from drillbook.practice.database import SCHEMA_VERSION, Draft, PrintedSheet
from drillbook.practice.exams import MockExamService
from drillbook.practice.exercise import InvalidStateError
from drillbook.practice.progress import export_json, format_local_time

LINK = f"{CONFUSION_MATRIX}@a"
LEVELS_SPEC = """
    title: Levels
    settings: {level: [standard, easy, hard]}
    draw: {n: 3..900}
    parts: [{ask: "Double {{ n }}, at level {{ level }}.", answer: 2 * n}]
"""


@pytest.fixture
def client(tutor):
    return create_client(tutor)


def start_exam(tutor):
    """Return the service, the exam, and its right answers keyed as `save_drafts` expects."""
    exams = MockExamService(tutor)
    exam = exams.start(ProblemFilter(), 1, 10)
    exercise = exams.list_questions(exam.id)[0].exercise
    answers = compute_metrics(exercise.variant)
    return exams, exam, {(exercise.id, letter): answers[letter] for letter in answers}


def test_late_delivery_gives_the_same_history_as_prompt_delivery(tmp_path, clock):
    exports, start_time = [], clock.now
    for is_late in (False, True):
        clock.now = start_time
        with open_tutor(tmp_path / f"{is_late}.db", CONFUSION_MATRIX, clock=clock) as tutor:
            tutor.submit_answer(tutor.open_link(LINK).id, "a", "0.0123")
            exams, exam, answers = start_exam(tutor)
            _, precision_key, recall_key, _ = answers
            exams.save_drafts(exam.id, {precision_key: answers[recall_key]})
            typed_times = dict.fromkeys(answers, clock.now + 60)
            clock.now += 3600 if is_late else 61
            exams.get_running_exam()
            assert exams.save_drafts(exam.id, answers, typed_times)
            clock.now += 3600
            exams.get_running_exam()
            assert tutor.history.load_exam(exam.id).score == 5
            exports.append(export_json(tutor.history))
    assert exports[0] == exports[1]


def test_a_draft_that_is_older_or_typed_after_the_end_changes_nothing(tutor, clock):
    exams, exam, answers = start_exam(tutor)
    key = next(iter(answers))
    exams.save_drafts(exam.id, {key: answers[key]}, {key: clock.now + 20})
    exams.save_drafts(exam.id, {key: "0.0123"}, {key: clock.now + 10})
    clock.now += 30
    exams.submit(exam.id)
    for typed_at in (clock.now + 1, float("nan")):
        assert not exams.save_drafts(exam.id, answers, dict.fromkeys(answers, typed_at))
    assert tutor.history.load_exam(exam.id).score == 1


def test_drafts_of_another_history_are_refused(client, tutor):
    start_exam(tutor)
    response = client.post("/exam/1/save", data={"started": 5, "answer-1-a": "1"})
    assert response.status_code == 404 and not tutor.history.load_drafts(1)


def test_every_form_post_redirects(client):
    page = f"/problem/{LINK}"
    for url, fields in [
        ("/next", {}),
        (page, {"part": "a", "answer": "0.3 or 0.4"}),
        (page, {"part": "d", "action": "skip"}),
        ("/sheet", {"questions": 1}),
        ("/sheet/solutions", {"q": LINK}),
        ("/exam", {"questions": 1, "minutes": 5}),
        ("/exam/1", {"hand_in": "yes"}),
        ("/reset", {}),
    ]:
        response = client.post(url, data=fields)
        assert (response.status_code, client.get(response.location).status_code) == (303, 200)


def test_a_skipped_part_can_be_answered_later_and_finishes_the_problem_once(tutor):
    exercise = tutor.open_link(LINK)
    for letter in "abcd":
        tutor.skip_part(exercise.id, letter)
    tutor.resume_part(exercise.id, "b")
    exercise = tutor.submit_answer(exercise.id, "b", compute_metrics(exercise.variant)["b"])
    assert exercise.get_part_state("b").is_solved and exercise.is_finished
    skill = tutor.history.load_skill(CONFUSION_MATRIX)
    assert (skill.finished_count, skill.strength) == (1, 0)
    tutor.reveal_solution(exercise.id, "a", all_steps=True)
    for letter in "ab":
        with pytest.raises(InvalidStateError):
            tutor.resume_part(exercise.id, letter)


def test_sheets_are_listed_and_their_solutions_are_no_failed_attempt(client):
    sheet_url = client.post("/sheet", data={"questions": 2}).location
    assert sheet_url.replace("&", "&amp;") in client.get("/sheet").text
    assert client.get(f"/sheet/solutions?q={LINK}").location.startswith("/sheet?")
    client.post("/sheet/solutions", data={"q": LINK})
    page = client.get(f"/problem/{LINK}").text
    assert "No answer was checked" in page and "0 of 4" not in page


def test_past_and_unfinished_problems_are_listed(client, tutor, history_path):
    tutor.skip_part(tutor.open_link(LINK).id, "a")
    complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter()))
    terminal_text = CliRunner().invoke(main, ["history", "--history", str(history_path)]).stdout
    for text in (client.get("/problems").text, terminal_text):
        assert text.index("Finished: 4 of 4") < text.index("Unfinished: 1 of 4") and LINK in text
    for _ in range(19):
        tutor.start_next_exercise(ProblemFilter())
    assert LINK not in client.get("/problems").text and LINK in client.get("/problems?page=2").text


def test_the_level_is_remembered_by_both_front_ends(history_path, tmp_path):
    spec = str(write_text_file(tmp_path / "own.yaml", LEVELS_SPEC))
    with open_tutor(history_path, spec) as tutor:
        client = create_client(tutor)
        client.post("/next", data={"level": "hard"})
        assert "level hard" in client.post("/next", follow_redirects=True).text
        for url in ("/", "/exam", "/sheet"):
            assert '<option value="hard" selected>' in client.get(url).text
        arguments = ["practice", spec, "--history", str(history_path)]
        assert "at level hard" in CliRunner().invoke(main, arguments).stdout
        CliRunner().invoke(main, [*arguments, "--level", "standard"])
        assert "level standard" in client.post("/next", follow_redirects=True).text


def test_a_drill_says_when_the_next_one_counts(client, tutor, clock, history_path):
    complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter()), SWAP_TRAP)
    for _ in range(3):
        complete_exercise(tutor, tutor.start_next_exercise(ProblemFilter(trap=SWAP_TRAP)))
    expected = f"The next one counts from {format_local_time(clock.now + 600)}."
    assert expected in client.get("/progress").text
    assert expected in client.post("/next", data={"trap": SWAP_TRAP}, follow_redirects=True).text
    for command in (["history"], ["practice", CONFUSION_MATRIX, "--trap", SWAP_TRAP]):
        text = CliRunner().invoke(main, [*command, "--history", str(history_path)]).stdout
        assert "The next one counts" in " ".join(text.split())
    clock.now += 600
    assert "The next one counts now." in client.get("/progress").text


def restore_fixture(history_path, name):
    with closing(sqlite3.connect(history_path)) as connection:
        connection.executescript((ROOT / "tests" / "fixtures" / name).read_text("utf-8"))


def test_version_1_is_migrated_with_its_drafts(history_path):
    restore_fixture(history_path, "history-v1-full/history.sql")
    with open_tutor(history_path, CONFUSION_MATRIX) as tutor:
        history = tutor.history
        assert history.fetch_rows("PRAGMA user_version") == [(SCHEMA_VERSION,)]
        assert history.load_drafts(history.list_exam_exercise_ids(1)[0])["d"] == Draft("B", 0)
        assert (history.list_sheets(), history.get_level()) == ([], "")


def test_every_field_that_version_2_adds_is_read(history_path):
    restore_fixture(history_path, "history-v2.sql")
    with open_tutor(history_path, CONFUSION_MATRIX) as tutor:
        history = tutor.history
        assert history.list_sheets() == [PrintedSheet(1_800_000_000, ["own@a", "own@b"])]
        assert history.get_level() == "hard"
        assert history.load_drafts(2) == {"a": Draft("1 or 2", 1_800_000_005)}
        assert [event.action for event in history.list_events(1)] == ["skip", "resume"]
        assert history.load_exercise(2).parts["a"].unreadable_answer.raw_answer == "1 or 2"
