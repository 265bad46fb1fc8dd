"""sheet.html in headless Chromium, from a file: URL with no network."""

import json
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from support.grading import invoke_cli
from support.papers import write_template
from support.specs import ROOT

from drillbook.common.tabular.roster import Student
from drillbook.grader.lms.upload import read_upload

pytestmark = pytest.mark.needs("chromium")

SHEET = """\
title: Quiz </script> "1"
problems:
  - title: Every input
    variables: {x: real}
    draw: {a: 2..9}
    set: {a: 3}
    question: Let $a = {{ a }}$.
    steps:
      p: {symbol: p, formula: a / 4}
      f: {symbol: f, formula: a * x ** 2}
      M: {symbol: M, formula: "[[a, 1], [a / 2, 7]]"}
      v: {symbol: v, formula: "[a, 2 * a, 5]"}
    parts:
      - {ask: Find $a/4$., answer: p}
      - {ask: Is it odd?, answer: "'odd'", choices: [even, odd]}
      - {ask: Which are primes?, answer: "['two', 'five']", kind: set, choices: [two, four, five]}
      - {ask: Order them., answer: "['low', 'mid', 'top']", kind: order, choices: [top, low, mid]}
      - {ask: Tag them., answer: "['N', 'V', 'N']", kind: sequence, choices: [N, V]}
      - {ask: Write the term., answer: f}
      - {ask: Give the matrix., answer: M}
      - {ask: Give the vector., answer: v}
  - {title: Essay, ask: Say why., marks: 2}
"""
ESSAY = 'Because:\n1a: 9\nstudent: s2\n# "Łoś" <b>'


def generate_sheets(directory, *options, sheet=SHEET, roster="id,name\n007,Ada Łoś\ns2,Bo Li\n"):
    (directory / "sheet.yaml").write_text(sheet, encoding="utf-8")
    if roster:
        (directory / "roster.csv").write_text(roster, encoding="utf-8")
        options += ("--roster", directory / "roster.csv")
    options += ("--format", "html", "--seed", "secret-seed", "--workers", "1")
    invoke_cli("sheet", directory / "sheet.yaml", *options, "-o", directory / "out")
    return {path.parent.name: path for path in directory.glob("out/handouts/*/sheet.html")}


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium


@contextmanager
def open_browser(chromium, directory):
    with chromium.launch_persistent_context(
        directory / "profile",
        executable_path=shutil.which("chromium"),
        args=["--disable-gpu", "--disable-background-networking"],
        offline=True,
        viewport={"width": 360, "height": 640},
    ) as context:
        errors = []
        context.on("weberror", errors.append)
        yield context
        assert not errors


def open_page(context, path):
    page = context.new_page()
    page.goto(path.as_uri())
    return page


def download_answers(page, directory):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download answers").press("Enter")
    download.value.save_as(path := directory / "in" / download.value.suggested_filename)
    return path


def test_draft_survives_a_restart_and_its_download_is_graded(chromium, tmp_path):
    sheets = generate_sheets(tmp_path)
    assert not any(text in sheets["007"].read_text() for text in ("secret-seed", "0.75"))
    with open_browser(chromium, tmp_path) as context:
        page = open_page(context, sheets["007"])
        keys = ["3/4", " ", "Enter", "ArrowRight"]  # 1a, then choose, clear and choose again.
        for key in ("Tab", *keys[0], "Tab", keys[1], "Tab", keys[2]):
            page.keyboard.press(key)
        expect(page.get_by_role("status")).to_contain_text("1 of 9 answered")
        for key in (keys[3], "Tab", "Tab", " ", "Tab", "Tab", " ", "Tab", "Tab"):
            page.keyboard.press(key)
        for text in ("low, mid, top", "N V N", "3x^2", "3", "1", "1,5", "7", "3", "6", "5", ESSAY):
            page.keyboard.press("Tab")
            page.keyboard.insert_text(text)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    with open_browser(chromium, tmp_path) as context:
        expect(open_page(context, sheets["s2"]).get_by_role("status")).to_contain_text("0 of 9")
        page = open_page(context, sheets["007"])
        path = download_answers(page, tmp_path)
        expect(page.get_by_role("status")).to_have_text(
            f"9 of 9 answered. Now hand in {path.name}."
        )
        open_page(context, sheets["007"]).get_by_label("Answer 1a").fill("0.7")
        expect(page.get_by_label("Answer 1a")).to_have_value("0.7")
        expect(page.get_by_role("status")).to_contain_text("download again")
        page.get_by_role("checkbox", name="none").check()
        expect(page.get_by_role("checkbox", name="two")).not_to_be_checked()
        page.emulate_media(media="print")
        assert page.locator("input:visible, textarea:visible, button:visible").count() == 0
        expect(page.locator("output:visible").first).to_have_text("0.7")
    output = invoke_cli("grade", tmp_path / "out", path, "--json").stdout
    ada = json.loads(output)["students"][0]
    assert [part["verdict"] for part in ada["parts"]] == ["correct"] * 8 + ["review"]
    assert ada["parts"][-1]["typed"] == ESSAY
    upload = read_upload(
        path.parent, Student("007", "Ada Łoś"), json.loads(path.read_text())["sheet"]
    )
    assert (len(upload.answers), upload.warnings) == (8, ())


def test_version_1_draft_is_restored(chromium, tmp_path):
    stored = (ROOT / "tests/fixtures/drafts-v1/sheet.json").read_text("utf-8")
    with open_browser(chromium, tmp_path) as context:
        page = open_page(context, generate_sheets(tmp_path)["007"])
        code = page.locator(".download-bar").get_attribute("data-code")
        items = json.loads(stored.replace("CC4H-3C", code))
        page.evaluate("items => { Object.assign(localStorage, items) }", items)
        page.reload()
        answers = json.loads(download_answers(page, tmp_path).read_bytes())["answers"]
    assert list(answers.values()) == [
        "3/4", "odd", "two, five", "low, mid, top", "N V N", "3x^2", "[[3; 1], [1,5; 7]]",
        "[3; 6; 5]", ESSAY,
    ]  # fmt: skip


def test_version_without_storage_asks_for_an_id_and_still_downloads(chromium, tmp_path):
    sheet = generate_sheets(tmp_path, sheet=f"versions: 2\n{SHEET}", roster="")["version-B"]
    with open_browser(chromium, tmp_path) as context:
        context.add_init_script("Storage.prototype.setItem = () => { throw new Error('quota') }")
        page = open_page(context, sheet)
        page.get_by_role("button", name="Download answers").click()
        expect(page.get_by_role("status")).to_contain_text("no part is answered")
        page.get_by_label("Answer 1h, entry 2").fill("6")
        expect(page.get_by_role("status")).to_contain_text("keeps no draft")
        page.get_by_role("button", name="Download answers").click()
        expect(page.get_by_label("Student id")).to_be_focused()
        page.keyboard.type("s9")
        content = json.loads(download_answers(page, tmp_path).read_text())
    assert content["student"] == "s9"
    assert [text for text in content["answers"].values() if text].pop().count("_") == 2


@pytest.mark.parametrize(("block", "has_inputs"), [("scripts", True), ("part", False)])
def test_template_override(chromium, tmp_path, block, has_inputs):
    text = f'{{% extends "html/sheet.html" %}}{{% block {block} %}}Mine{{% endblock %}}'
    templates = write_template(tmp_path / "templates", "html/sheet.html", text)
    sheet = generate_sheets(tmp_path, "--templates", templates)["007"]
    with open_browser(chromium, tmp_path) as context:
        page = open_page(context, sheet)
        expect(page.locator("body")).to_contain_text("Mine")
        expect(page.locator(".download-bar")).to_be_visible(visible=has_inputs)
        expect(page.get_by_text("submit answers.txt")).to_be_visible(visible=not has_inputs)
