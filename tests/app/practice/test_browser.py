"""The real server, in headless Chromium."""

import json
import shutil
import time
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from support.practice import (
    CONFUSION_MATRIX,
    SWAP_TRAP,
    compute_metrics,
    get_token_query,
    start_server,
)
from support.specs import ROOT

from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.practice.exams import MockExamService

pytestmark = pytest.mark.needs("chromium")

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@pytest.fixture
def page(browser):
    """A page on which any script error or breach of the security policy fails the test."""
    page, errors = browser.new_context().new_page(), []
    page.on("pageerror", errors.append)
    page.on("console", lambda entry: "Security Policy" in entry.text and errors.append(entry.text))
    yield page
    page.context.close()
    assert not errors


def test_solving_by_keyboard_with_a_trap_and_finding_the_progress_later(page, tutor, history_path):
    with start_server(history_path, CONFUSION_MATRIX) as (_, url):
        page.goto(url + get_token_query(history_path))
        page.get_by_role("button", name="Start practising").click()
        expect(page.get_by_role("textbox", name="Find the accuracy.")).to_be_focused()
        exercise = tutor.load_exercise(tutor.history.get_latest_exercise_id())
        expected, title = (
            compute_metrics(exercise.variant),
            exercise.variant.spec.traps[SWAP_TRAP].title,
        )
        page.keyboard.type("1/4")
        expect(page.get_by_text("Read as 1/4 = 0.25")).to_be_visible()
        page.keyboard.type(" or 1/5\n")
        expect(page.get_by_role("status")).to_contain_text("did not count")
        page.keyboard.type(expected["a"] + "\n")
        expect(page.get_by_role("textbox", name="Find the precision.")).to_be_focused()
        page.keyboard.type(expected["c"] + "\n")
        expect(page.get_by_role("status")).to_contain_text(title)
        for letter in "bcd":
            expect(page.locator(f"#part-{letter} [type=text]")).to_be_focused()
            page.keyboard.type(expected[letter] + "\n")
        expect(page.locator(".ending")).to_contain_text("3 of 4 right first time")
        page.get_by_role("button", name="Worked solution for part d").click()
        expect(page.locator("#part-d .solution mfrac").first).to_be_visible()
        page.locator(".ending").get_by_role("button", name="Fresh variant").click()
        expect(page.locator("#part-a.current")).to_be_visible()
        assert exercise.link not in page.url
        page.get_by_role("link", name="Print").click()
        expect(page.get_by_role("heading", name="Practice sheet")).to_be_visible()
    with start_server(history_path, CONFUSION_MATRIX) as (_, url):
        page.goto(f"{url}/progress")
        expect(page.locator(".figures dd")).to_have_text(["1", "5", "1"])
        page.get_by_role("button", name=f"Drill: {title}").click()
        expect(page.get_by_text(f"Drilling: {title}")).to_be_visible()


def test_links_work_for_two_servers_once_each_printed_address_is_opened(
    page, history_path, tmp_path
):
    other_history_path = tmp_path / "other.sqlite3"
    with (
        start_server(history_path, CONFUSION_MATRIX) as (_, url),
        start_server(other_history_path, CONFUSION_MATRIX) as (_, other_url),
    ):
        assert page.goto(f"{url}/progress").status == 403
        redirect_file = tmp_path / "open.html"  # What --open gives to the browser.
        redirect_file.write_text(
            f'<meta http-equiv="refresh" content="0;url={url}/{get_token_query(history_path)}">'
        )
        page.goto(redirect_file.as_uri())
        expect(page.get_by_role("button", name="Start practising")).to_be_visible()
        assert page.goto(other_url).status == 403
        page.goto(other_url + get_token_query(other_history_path))
        assert [page.goto(f"{base_url}/progress").status for base_url in (url, other_url)] == [
            200,
            200,
        ]


def test_enter_reveals_step_after_step(page, tutor, history_path):
    exercise = tutor.open_link("bayes/diagnostic-test@steps")
    with start_server(history_path, CONFUSION_MATRIX) as (_, url):
        page.goto(f"{url}/problem/{exercise.link}{get_token_query(history_path)}")
        page.get_by_role("button", name="Show a step").press("Enter")
        expect(page.get_by_role("button", name="Next step")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("#part-a .step")).to_have_count(2)


def test_a_mock_exam_across_a_restart(page, tutor, history_path):
    with start_server(history_path, CONFUSION_MATRIX) as (_, url):
        page.goto(f"{url}/exam{get_token_query(history_path)}")
        page.get_by_label("Questions").fill("1")
        page.get_by_role("button", name="Start the clock").click()
        expect(page.get_by_role("timer")).to_contain_text("39:")
        expected = compute_metrics(MockExamService(tutor).list_questions(1)[0].exercise.variant)
        page.get_by_label("Find the accuracy.").fill(expected["a"])
        expect(page.locator("#saved")).to_have_text("Saved")
    page.keyboard.type("\n" + expected["c"])
    expect(page.locator("#saved")).to_have_text("Not saved yet")
    with start_server(history_path, CONFUSION_MATRIX, port=urlsplit(url).port):
        expect(page.locator("#saved")).to_have_text("Saved")
        page.reload()
        expect(page.get_by_label("Find the precision.")).to_have_value(expected["c"])
        expect(page.locator(".verdict")).to_have_count(0)
        page.get_by_role("button", name="Finish and hand in").click()
        expect(page.get_by_role("dialog")).to_contain_text("Parts with no answer: 2.")
        page.get_by_role("button", name="Hand in and mark").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("1 of 5 marks")
        expect(page.locator(".verdict.bad")).to_contain_text("A known mistake")

        page.get_by_role("link", name="Another mock exam").click()
        page.get_by_role("button", name="Start the clock").click()
        expect(page.get_by_role("timer")).to_be_visible()
        tutor.history.execute("UPDATE exams SET ends = started WHERE id = 2")
        page.get_by_label("Find the accuracy.").first.fill("0.5")
        expect(page.get_by_text("time ran out")).to_be_visible()


def test_choices_on_a_narrow_screen(page, tutor, history_path):
    page.set_viewport_size({"width": 340, "height": 640})
    exercise = tutor.open_link("naive-bayes/concepts@narrow")
    assert {"label", "set"} <= {state.part.kind for state in exercise.markable_parts}
    with start_server(history_path) as (_, url):
        for path in ("/", "/progress", "/exam", f"/problem/{exercise.link}"):
            page.goto(url + path + get_token_query(history_path))
            assert page.evaluate("document.documentElement.scrollWidth") == 340
        for letter, raw_answer in generate_answers(exercise.variant).items():
            for choice in raw_answer.split(", "):
                page.locator(f'#part-{letter} [value="{choice}"]').check()
            page.keyboard.press("Enter")
            expect(page.locator(f"#part-{letter} .verdict")).to_contain_text("Correct")


def test_a_matrix_is_typed_in_a_grid_with_a_typeset_preview(page, history_path, tmp_path):
    spec = tmp_path / "grid.yaml"
    spec.write_text("title: G\nparts: [{ask: Invert., answer: 'inverse([[5, 2], [2, 2]])'}]")
    with start_server(history_path, str(spec)) as (_, url):
        page.goto(f"{url}/{get_token_query(history_path)}")
        page.get_by_role("button").first.click()
        boxes = page.locator(".entry-grid input[type=text]")
        for index, text in enumerate(["1/3", "-0,333", "-1/3", "0.9"]):
            boxes.nth(index).fill(text)
        expect(page.locator(".reading mtd")).to_have_count(4)
        page.keyboard.press("Enter")
        expect(page.locator("#work")).to_contain_text("right, right; right, wrong")


MIXED_SPEC = """
title: Mixed
variables: {q: real}
question: The secret word is plum.
parts:
  - {ask: Find a third., answer: 1 / 3}
  - {ask: Halve $q$., answer: q / 2}
  - {ask: Invert., answer: "inverse([[5, 2], [2, 2]])"}
  - {ask: Name the fruit., answer: "'plum'", options: "{'fig': 'A fig', 'plum': 'A ripe plum'}"}
"""
MIXED_TEXTS = ["1/3", "q/2", "1/3", "-1/3", "-1/3", "5/6"]
WIDE_SPEC = """
title: Wide
question: |
  | temperature | precipitation | visibility | humidity | pressure | play |
  |---|---|---|---|---|---|
%s
  The last sentence.
parts: [{ask: Find a third., answer: 1 / 3}]
""" % ("  | moderate | intermittent | excellent | oppressive | falling | yes |\n" * 25)


def write_spec(tmp_path, text):
    (tmp_path / "own.yaml").write_text(text)
    return str(tmp_path / "own.yaml")


def start_exam(page, url, history_path):
    page.goto(f"{url}/exam{get_token_query(history_path)}")
    page.get_by_label("Questions").fill("1")
    page.get_by_role("button", name="Start the clock").click()
    expect(page.locator("#saved")).to_have_text("Saved")


def fill_mixed_answers(page):
    for index, text in enumerate(MIXED_TEXTS):
        page.get_by_role("textbox").nth(index).fill(text)
    page.get_by_label("A ripe plum").check()


def assert_mixed_answers(page):
    for index, text in enumerate(MIXED_TEXTS):
        expect(page.get_by_role("textbox").nth(index)).to_have_value(text)
    expect(page.get_by_label("A ripe plum")).to_be_checked()


def test_answers_typed_while_the_server_is_down_are_marked_after_the_deadline(
    page, tutor, history_path, tmp_path
):
    spec = write_spec(tmp_path, MIXED_SPEC)
    with start_server(history_path, spec) as (_, url):
        start_exam(page, url, history_path)
    fill_mixed_answers(page)
    page.get_by_role("button", name="Finish and hand in").click()
    page.get_by_role("button", name="Hand in and mark").click()
    expect(page.get_by_role("alert")).to_contain_text("Not handed in")
    page.clock.set_system_time(time.time() + 3600)
    expect(page.get_by_role("alert")).to_contain_text("Time is up")
    expect(page.locator("#exam input:enabled")).to_have_count(0)
    page.goto("about:blank")
    tutor.clock.now = time.time() + 3600
    MockExamService(tutor).submit(1)
    assert tutor.history.load_exam(1).score == 0
    with start_server(history_path, spec, port=urlsplit(url).port):
        page.goto(f"{url}/exam/1")
        expect(page.get_by_role("heading", level=1)).to_have_text("4 of 4 marks")
        expect(page.locator(".question")).to_contain_text("The secret word is plum.")
        expect(page.locator(".part").last).to_contain_text("Name the fruit.")
        expect(page.locator(".verdict").last).to_contain_text("A ripe plum")
        assert page.evaluate("localStorage.length") == 0


def test_drafts_reach_a_reloaded_page_and_a_second_tab(page, history_path, tmp_path):
    with start_server(history_path, write_spec(tmp_path, MIXED_SPEC)) as (_, url):
        start_exam(page, url, history_path)
        other_page = page.context.new_page()
        other_page.goto(page.url)
        page.context.route("**/save", lambda route: route.abort())
        fill_mixed_answers(page)
        page.reload()
        assert_mixed_answers(page)
        assert_mixed_answers(other_page)
        page.context.unroute("**/save")
        other_page.get_by_role("button", name="Clear choice").click()
        expect(page.get_by_label("A ripe plum")).not_to_be_checked()
        other_page.get_by_role("textbox").first.fill("1/3 or 1/4")
        expect(page.get_by_role("textbox").first).to_have_value("1/3 or 1/4")
        page.get_by_role("button", name="Finish and hand in").click()
        expect(page.get_by_role("dialog")).to_contain_text("Parts with no answer: 1.")
        page.get_by_role("button", name="Hand in and mark").click()
        expect(other_page.get_by_role("heading", level=1)).to_have_text("2 of 4 marks")
        page.get_by_role("link", name="Go through question 1").click()
        expect(page.locator("#part-a")).to_contain_text("Could not be read 1/3 or 1/4")
        expect(page.locator("#part-a")).not_to_contain_text("Not answered")


def test_version_1_drafts_are_restored(page, history_path, tmp_path):
    stored = (ROOT / "tests/fixtures/drafts-v1/mock-exam.json").read_text("utf-8")
    with start_server(history_path, write_spec(tmp_path, MIXED_SPEC)) as (_, url):
        start_exam(page, url, history_path)
        page.context.route("**/save", lambda route: route.abort())
        start_time = page.locator("#exam").get_attribute("data-started")
        items = json.loads(stored.replace("1799418206.235569", start_time))
        page.evaluate("items => { Object.assign(localStorage, items) }", items)
        page.reload()
        assert_mixed_answers(page)


def test_a_long_and_wide_question_can_be_read_whole(page, history_path, tmp_path):
    with start_server(history_path, write_spec(tmp_path, WIDE_SPEC)) as (_, url):
        page.set_viewport_size({"width": 1366, "height": 650})
        page.goto(f"{url}/problem/own@a{get_token_query(history_path)}")
        statement = page.locator(".statement")
        assert statement.evaluate("x => x.scrollHeight <= x.clientHeight && x.clientHeight > 650")
        page.evaluate("scrollTo(0, 9999)")
        expect(page.get_by_text("The last sentence.")).to_be_in_viewport(ratio=1)
        page.set_viewport_size({"width": 360, "height": 650})
        expect(page.get_by_text("Scroll sideways for more columns")).to_be_visible()
        page.evaluate("scrollTo(0, 0)")
        expect(page.get_by_role("columnheader", name="play")).to_be_in_viewport(ratio=0.95)


def test_enter_skip_sheet_and_reset_lose_no_work(page, history_path, tmp_path):
    spec = write_spec(tmp_path, "title: Third\nparts: [{ask: Find it., answer: 1 / 4 + 1 / 12}]")
    with start_server(history_path, spec) as (_, url):
        page.goto(f"{url}/progress{get_token_query(history_path)}")
        page.get_by_role("button", name="Reset…").click()
        page.get_by_role("button", name="Reset the history").click()
        expect(page.get_by_role("heading", name="A clean slate")).to_be_visible()
        reset_page, page = page, page.context.new_page()

        page.goto(f"{url}/problem/own@step")
        page.get_by_role("button", name="Show a step").press("Enter")
        expect(page.locator(".solution")).to_be_focused()
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Skip", exact=True).click()
        page.get_by_role("button", name="Answer part a").click()
        page.get_by_role("textbox").fill("1/3")
        page.keyboard.press("Enter")
        expect(page.locator(".ending")).to_be_focused()
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Print").click()
        assert "own@step" in unquote(page.url)

        page.get_by_role("button", name="Show solutions…").click()
        expect(page.get_by_role("dialog")).to_contain_text("can no longer have your answers")
        page.get_by_role("button", name="Show the solutions").click()
        expect(page.get_by_text("Worked solutions").first).to_be_visible()

        reset_page.reload()
        page.goto(f"{url}/problems")
        expect(page.locator(".entries li")).to_contain_text(["Finished: 0 of 1"])
