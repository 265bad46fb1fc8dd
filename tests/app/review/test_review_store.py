"""No decision is lost between browsers, review.csv, `grade` and a killed server."""

import os

import pytest
from support.grading import invoke_cli
from support.review import ReviewClient, create_graded_course, format_item_url

from drillbook.grader.results import batches
from drillbook.review.answer_queue import list_answer_queues
from drillbook.review.items import AnswerEvidence, ItemImage
from drillbook.review.session import compute_student_key

HELD = format_item_url("part-0-a", "007")


@pytest.fixture
def course(tmp_path):
    return create_graded_course(tmp_path)


def test_a_second_marker_is_refused_and_a_repeated_request_is_stored_once(course):
    first, second = (ReviewClient(course).read_form(HELD) for _ in range(2))
    assert [first(text="1/4"), first(text="1/4"), second(mark="0"), first(mark="0")] == [
        303,
        303,
        409,
        409,
    ]
    assert (course.output_directory / "private/journal.jsonl").read_text().count("\n") == 1
    assert course.grade()["007"]["1a"]["score"] == 1


def test_a_torn_line_or_a_failed_write_stores_nothing(course, monkeypatch):
    (course.output_directory / "private/journal.jsonl").write_text('{"format":1,"numb')
    post = ReviewClient(course).read_form(HELD)

    def fail_fsync(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail_fsync)
        assert post(mark="1") == 500
    assert course.grade()["007"]["1a"]["verdict"] == "review"
    assert post(mark="0.5") == 303
    assert course.grade()["007"]["1a"]["score"] == 0.5


def test_review_csv_and_the_page_merge_or_hold_the_part(course):
    client, written = ReviewClient(course), format_item_url("part-1-a", "s2")
    item_id = client.get_page(written).select_one("[name=rubric]")["value"]
    client.read_form(HELD)(mark="1")
    client.read_form(written)(rubric=item_id)
    course.decide("007", "1a", mark="0")
    course.decide("s2", "2a", comment="Good.")
    for _ in range(2):
        students = course.grade()
        assert students["007"]["1a"]["verdict"] == "review"
        assert (students["s2"]["2a"]["score"], students["s2"]["2a"]["comment"]) == (1.5, "Good.")
    assert "mark 1, against mark 0" in client.get_page(HELD).text
    course.decide("007", "1a", mark="0")
    assert course.grade()["007"]["1a"]["verdict"] == "wrong"


def test_a_decision_during_grade_is_kept_and_only_its_student_is_remarked(course, monkeypatch):
    client, mark_answers, marked_ids = ReviewClient(course), batches.mark_answers, []
    client.read_form(format_item_url("part-0-a", "s2"))(mark="1")

    def decide_and_mark(scheme, answers, questions):
        if not marked_ids:
            assert client.read_form(HELD)(mark="0.5") == 303
        marked_ids.append(answers.student.id)
        return mark_answers(scheme, answers, questions)

    monkeypatch.setattr(batches, "mark_answers", decide_and_mark)
    course.grade()
    assert course.grade()["007"]["1a"]["score"] == 0.5
    assert marked_ids == ["s2", "007"]


def test_files_are_settled(course):
    course.grade(course.submit("s2", {"1a": "1/4"}, "late.txt"), course.submit("x9", {"1a": "1"}))
    client = ReviewClient(course)
    for _ in range(2):
        is_unknown = "Unknown" in client.get_page("/next").h1.text
        assert client.read_form("/next")(choice="ignore" if is_unknown else "s2") == 303
    assert client.get_page("/next").h1.text.startswith("1a")
    assert course.grade()["s2"]["1b"]["score"] == 2


def test_an_image_and_a_suggested_reading_are_offered(course):
    evidence = AnswerEvidence(ItemImage(lambda: b"pixels"), "0.25")
    client = ReviewClient(course, lambda session: list_answer_queues(session, lambda *_: evidence))
    page = client.get_page(HELD)
    assert page.select_one("[checked]")["value"] == "read:0.25"
    assert client.client.get(page.select_one(".scan")["src"]).data == b"pixels"


def test_requests_are_guarded_and_names_can_be_hidden(course):
    client = ReviewClient(course)
    assert client.client.application.test_client().get("/").status_code == 403
    for headers in ({"Host": "example.test"}, {"Origin": "http://example.test"}):
        assert client.client.post("/publish", headers=headers).status_code == 403
    assert "Ada" in client.get_page(HELD).text
    client.client.post("/settings", data={"hide_names": "on"})
    assert "Ada" not in client.get_page(HELD).text


def test_a_real_student_is_attached_to_a_copy(course):
    course.output_directory = course.directory / "copies"
    course.results = course.output_directory / "results"
    invoke_cli(
        "sheet", course.sheet, "--copies", 2, "--format", "md", "-o", course.output_directory
    )
    client, fields = ReviewClient(course), {"1a": "1/4", "real_id": "u77", "real_name": "Di Ng"}
    urls = (f"/entry/{compute_student_key(name)}" for name in ("copy-002", "copy-001"))
    assert [client.read_form(url, "#entry")(**fields) for url in urls] == [303, 422]
    course.grade()
    row = course.read_rows("grades.csv")[1]
    assert [row[name] for name in ("student", "name", "1a", "paper")] == [
        "u77",
        "Di Ng",
        "1",
        "copy-002",
    ]
