"""The real server in headless Chromium, by keyboard alone."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from support.grading import Course
from support.review import MARKUP, create_graded_course, start_review_server

pytestmark = pytest.mark.needs("chromium")
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page, errors = browser.new_page(), []
        page.on("pageerror", errors.append)
        yield page
        assert not errors


def send_keys(page, text, expected, selector="[role=status]"):
    page.wait_for_timeout(350)  # A quicker second Enter counts as a double press.
    for character in text:
        page.keyboard.press("Tab" if character == "\t" else character)
    expect(page.locator(selector)).to_contain_text(expected)


def open_link(page, name):
    page.get_by_role("link", name=name, exact=True).press("Enter")


def test_marking_a_class_across_a_restart(page, tmp_path):
    course = create_graded_course(tmp_path)
    with start_review_server(course) as (process, url):
        page.goto(url)
        send_keys(page, "\n", "0.25 or 0.5", ".response")
        send_keys(page, "\n", "Nothing is chosen", "#alert")
        send_keys(page, "1/4\n", "1a read as 1/4: 1 / 1")
        send_keys(page, "\n\n", "1a read as 0.25: 1 / 1")
        expect(page.locator(".response")).to_have_text(MARKUP)
        send_keys(page, "12\n", "2a 2 / 2")
        page.keyboard.press("Control+z")
        expect(page.locator("[role=status]")).to_contain_text("undid")
        send_keys(page, "1cSay more.\n", "2a 1.5 / 2")
        send_keys(page, "nVague\t-0.5\n", "added")
        send_keys(page, "eNames a cause\t1\n", "is now")
        process.kill()
        process.wait()
        send_keys(page, "123\n", "Not saved", "#alert")
    with start_review_server(course, urlsplit(url).port):
        send_keys(page, "\n", "2a 1 / 2, for 2 identical answers")
        open_link(page, "Students")
        expect(page.get_by_role("textbox")).to_be_focused()
        send_keys(page, "s3\n", "Cy Roe", "h1")
        page.get_by_label("Mark for 1b").focus()
        send_keys(page, "0.5\tCopied from the board.\n", "1b changed from 2 / 2")
        open_link(page, "Progress")
        expect(page.get_by_role("button", name="Regrade and publish")).to_be_focused()
        send_keys(page, "\n", "Published", "h1")
    scores = {row["name"]: (row["status"], row["score"]) for row in course.read_rows("grades.csv")}
    assert scores == {
        "Ada Łoś": ("graded", "4"), "Bo Li": ("graded", "4"), "Cy Roe": ("graded", "2.5"),
    }  # fmt: skip
    feedback = course.read_text("feedback/s3.html")
    assert all(text in feedback for text in (">2.5<small>", "Names a cause", "Vague", "the board."))
    assert "2 of 3" in course.read_text("report.html").partition("Vague")[2]


def test_fast_entry_returns_to_an_answer_of_the_wrong_form(page, tmp_path):
    course = Course(tmp_path)
    with start_review_server(course) as (_, url):
        page.goto(url.replace("/?", "/entry?"))
        send_keys(page, "s2\n", "Bo Li", "h1")
        expect(page.get_by_label("1a")).to_be_focused()
        page.keyboard.type("yes\n")
        expect(page.get_by_label("1a")).to_have_attribute("aria-invalid", "true")
        send_keys(page, "1/4\n3/4\n1.5\n\n", "script typed, with 2 answers")
    assert course.grade()["s2"]["score"] == 4.5
