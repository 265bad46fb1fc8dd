import re
import socket

import pytest
from click.testing import CliRunner
from support.practice import (
    CONFUSION_MATRIX,
    compute_metrics,
    create_client,
    open_tutor,
    start_server,
)

from drillbook.cli import main
from drillbook.generator.renderers import html
from drillbook.practice.exams import MockExamService

LINK = f"{CONFUSION_MATRIX}@a"
PAGE = f"/problem/{LINK}"


@pytest.fixture
def client(tutor):
    return create_client(tutor)


def post_action(client, **fields):
    return client.post(PAGE, data=fields, follow_redirects=True)


def find_answers(page, exercise):
    return [
        letter
        for letter in exercise.parts
        if html.render_line(exercise.get_solution(letter).answer) in page.text
    ]


def start_exam(client, tutor):
    url = client.post("/exam", data={"questions": 1, "minutes": 10}).location
    return url, MockExamService(tutor).list_questions(1)[0].exercise


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8642"},
        {"Host": "localhost:80@other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_cross_origin_requests_are_refused(client, tutor, headers):
    assert client.get(PAGE, headers=headers).status_code == 403
    assert client.post("/next", headers=headers).status_code == 403
    assert tutor.history.get_latest_exercise_id() == 0


def test_a_link_followed_from_another_site_opens(client):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.get(PAGE, headers=headers).status_code == 200
    assert client.post("/reset", headers=headers).status_code == 403


def test_pages_load_only_same_origin_resources(client):
    for url in ("/", PAGE, "/progress", "/problems", "/exam", "/sheet", f"/sheet?q={LINK}"):
        page = client.get(url)
        assert page.status_code == 200
        assert "default-src 'none'; script-src 'self';" in page.headers["Content-Security-Policy"]
        for source in re.findall(r'<(?:script|link|img)[^>]* (?:src|href)="([^"]*)"', page.text):
            with client.get(source) as response:
                assert source.startswith("/") and response.status_code == 200


def test_no_answer_is_sent_before_it_is_asked_for(client, tutor):
    exercise = tutor.open_link(LINK)
    expected = compute_metrics(exercise.variant)
    assert find_answers(client.get(PAGE), exercise) == []
    assert find_answers(client.get(f"/sheet?q={LINK}"), exercise) == []
    assert find_answers(post_action(client, part="d", action="solution"), exercise) == []
    assert find_answers(post_action(client, part="a", action="solution"), exercise) == ["a"]
    page = post_action(client, part="b", answer=expected["c"])
    assert "A known mistake" in page.text and "leads to your" not in page.text
    assert find_answers(page, exercise) == ["a"]


def test_a_sheet_is_made_from_its_form(client):
    assert 'name="questions"' in client.get("/sheet").text
    page = client.post("/sheet", data={"questions": 3}, follow_redirects=True)
    assert page.text.count("Check your answers:") == 3


def test_printed_solutions_close_every_part_without_mastery(client, tutor):
    page = client.post("/sheet/solutions", data={"q": LINK}, follow_redirects=True)
    assert find_answers(page, tutor.open_link(LINK)) == list("abcd")
    raw_answer = compute_metrics(tutor.open_link(LINK).variant)["a"]
    assert "already finished" in post_action(client, part="a", answer=raw_answer).text
    assert tutor.history.load_skill(CONFUSION_MATRIX).strength == 0


def test_a_raw_answer_is_html_escaped(client):
    page = post_action(client, part="a", answer='"><script>alert(1)</script>').text
    assert "<script>alert" not in page and "did not count" in page


@pytest.mark.parametrize(
    ("url", "fields", "status"),
    [
        (PAGE, {}, 400),
        (PAGE, {"part": "zz", "answer": "1"}, 404),
        (PAGE, {"part": "a", "action": "dance"}, 400),
        (PAGE, {"part": "a", "answer": "1" * 2_000_000}, 413),
        ("/next", {"only": "cookery"}, 404),
        ("/next", {"level": "extreme"}, 400),
        ("/next", {"trap": "none-such"}, 404),
        ("/exam", {"questions": "0", "minutes": "5"}, 400),
        ("/exam/7/save", {}, 404),
        (f"/read/{10**30}/a", {}, 404),
        ("/sheet/solutions", {}, 400),
    ],
)
def test_a_bad_request_gets_an_error_page(client, url, fields, status):
    response = client.post(url, data=fields)
    assert response.status_code == status and 'id="error"' in response.text


def test_a_running_exam_withholds_feedback_and_its_variants(client, tutor):
    url, exercise = start_exam(client, tutor)
    expected = compute_metrics(exercise.variant)["a"]
    client.post(f"{url}/save", data={f"answer-{exercise.id}-a": expected})
    code = exercise.link.partition("@")[2]
    for page in map(
        client.get, (url, "/", "/progress", "/problems", "/history.json", "/history.csv")
    ):
        assert code not in page.text and "Correct" not in page.text
        assert find_answers(page, exercise) == []
    preview = client.post(f"/read/{exercise.id}/a", data={"answer": "1/4"})
    assert preview.json == {"readable": True, "text": "Read as 1/4 = 0.25"}
    assert client.get(f"/problem/{exercise.link}").status_code == 409
    assert client.post("/sheet/solutions", data={"q": exercise.link}).status_code == 409


def test_the_exam_clock_is_the_servers_and_survives_a_restart(client, tutor, history_path, clock):
    url, exercise = start_exam(client, tutor)
    fields = {
        f"answer-{exercise.id}-{letter}": raw_answer
        for letter, raw_answer in compute_metrics(exercise.variant).items()
    }
    client.post(f"{url}/save", data=dict([*fields.items()][:2]))
    clock.now += 240
    with open_tutor(history_path, CONFUSION_MATRIX, clock=clock) as restarted:
        client = create_client(restarted)
        page = client.get("/exam", follow_redirects=True).text
        assert ">6:00<" in page and f'value="{compute_metrics(exercise.variant)["a"]}"' in page
        assert client.post("/exam", data={"questions": 2, "minutes": 99}).location == url
        clock.now += 400
        assert client.post(f"{url}/save", data=fields).status_code == 409
        page = client.post(url, data=fields | {"hand_in": "yes"}, follow_redirects=True).text
        assert "2 of 5 marks" in page and "time ran out" in page
        assert restarted.history.load_skill(CONFUSION_MATRIX).answer_count == 2


def test_the_server_listens_on_loopback_and_explains_a_port_in_use(history_path):
    with start_server(history_path, CONFUSION_MATRIX) as (_, url):
        assert url.startswith("http://127.0.0.1:")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = str(listener.getsockname()[1])
        result = CliRunner().invoke(
            main, ["serve", CONFUSION_MATRIX, "--port", port, "--history", str(history_path)]
        )
    assert result.exit_code == 1 and f"Port {port} is in use" in result.stderr
