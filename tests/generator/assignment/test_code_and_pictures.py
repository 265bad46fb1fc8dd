"""A question's code and pictures reach every document, page and export, from the key alone."""

import json
import shutil
from base64 import b64decode
from contextlib import closing
from io import BytesIO
from pathlib import Path
from textwrap import indent

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from PIL import Image
from pypdf import PdfReader
from support.canvas import read_canvas
from support.grading import Course
from support.moodle import read_moodle
from support.practice import create_client
from support.review import ReviewClient
from support.specs import run_command, run_failing_command

from drillbook.generator.assignment.key import read_key
from drillbook.generator.presentation.question import build_question
from drillbook.generator.spec.bank import Bank
from drillbook.grader.lms.autograder import run_autograder
from drillbook.grader.results.gradebook.store import read_grading_state
from drillbook.practice.catalog import ProblemCatalog
from drillbook.practice.history import History
from drillbook.practice.tutor import Tutor

FIXTURES = Path(__file__).parents[2] / "fixtures"
CODE = r"""if x:  # \end{verbatim} $$a$$ \(b\)
    print("{{ y }} {1:MC:=a~b} </pre> ``` 5% -- @preview/x")"""
OPTION = "while x:\n    f()"
SHEET = f"""
problems:
  - title: Loop
    ask: |
      What is printed, for \\(x = 1\\)?
      ```python
{indent(CODE, " " * 6)}
      ```
      ![The input](question.png)
    options:
      - |
        ```
{indent(OPTION, " " * 8)}
        ```
      - '![The other](option.jpg)'
    shuffle: false
    answer: A
    solution: '![The trace](solution.png)'
"""
# A picture is recognised by its width in pixels.
QUESTION, OPTION_PICTURE, SOLUTION = 20, 30, 40


@pytest.fixture
def sheet_path(tmp_path):
    for name, width in (("question.png", 20), ("option.jpg", 30), ("solution.png", 40)):
        Image.new("RGB", (width, 10), "red").save(tmp_path / name)
    (tmp_path / "sheet.yaml").write_text(SHEET)
    return tmp_path / "sheet.yaml"


def measure_widths(images):
    return {Image.open(BytesIO(data)).width for data in images}


def read_html(markup):
    """Return the texts of the code blocks in `markup`, and the widths of its embedded pictures."""
    page = BeautifulSoup(markup, "lxml")
    for line_break in page.select("br"):
        line_break.replace_with("\n")
    urls = [image["src"] for image in page.select("img[src^='data:']")]
    texts = {node.text.removesuffix("\n") for node in page.select("pre, code")}
    return texts, measure_widths(b64decode(url.partition(",")[2]) for url in urls)


def read_pdf(path):
    """Return the text of the PDF `path` without white space, and the widths of its pictures."""
    pages = PdfReader(path).pages
    text = "".join(page.extract_text() for page in pages).replace("\u200b", "")
    return "".join(text.split()), {image.image.width for page in pages for image in page.images}


@pytest.mark.parametrize("engine", ["typst", "latex"])
def test_pdfs_show_the_code_and_only_their_own_pictures(sheet_path, engine):
    output = sheet_path.with_name("out")
    run_command("sheet", sheet_path, "--format", "pdf,tex", "--engine", engine, "-o", output)
    handout = output / "handouts" / "copy-001"
    text, widths = read_pdf(handout / "sheet.pdf")
    assert "".join(CODE.split()) in text and "whilex:f()" in text
    assert widths == {QUESTION, OPTION_PICTURE}
    assert measure_widths(map(Path.read_bytes, handout.glob("picture-*"))) == widths
    assert SOLUTION in read_pdf(output / "private" / "solutions" / "copy-001.pdf")[1]


def test_code_longer_than_a_page_stays_within_the_margins(tmp_path):
    code = "".join(f"x{index} = 0\n" for index in range(90))
    path = tmp_path / "exam.yaml"
    path.write_text(json.dumps({"problems": [{"ask": f"```\n{code}```", "answer": 3}]}))
    run_command("exam", path, "--format", "pdf", "--engine", "typst", "-o", tmp_path / "out")
    for name in ("handouts/copy-001/sheet.pdf", "private/guides/copy-001.pdf"):
        texts = [page.extract_text() for page in PdfReader(tmp_path / "out" / name).pages]
        [first_text] = [text for text in texts if "x0" in text]
        assert "Question" in first_text and "x89" not in first_text and "x89" in texts[-1]


def test_documents_are_made_again_after_the_pictures_have_gone(sheet_path):
    course = Course(sheet_path.parent, sheet_path, "id\ns1\n")
    output = course.output_directory
    for path in [*course.directory.glob("*.png"), *course.directory.glob("*.jpg")]:
        path.unlink()
    roster = course.write("late.csv", "id\ns1\ns2\n")
    result = run_command("sheet", sheet_path, "--roster", roster, "--format", "html", "-o", output)
    assert "changed" not in result.output
    handout = output / "handouts" / "s2"
    for markup in (
        (handout / "sheet.html").read_text(),
        MarkdownIt().render((handout / "sheet.md").read_text()),
    ):
        texts, widths = read_html(markup)
        assert {CODE, OPTION} <= texts and widths == {QUESTION, OPTION_PICTURE}
    assert "no picture" in run_failing_command("sheet", sheet_path, "--replace", "-o", output)

    sheet_path.write_text(SHEET.replace("answer: A", "answer: B"))
    course.submit("s1", {"1a": "B"})
    course.submit("s2", {"1a": "A"})
    students = course.grade(course.directory / "in", "--spec", sheet_path, "--solutions", "show")
    assert [students[name]["1a"]["score"] for name in ("s1", "s2")] == [1, 0]
    sheet_path.unlink()
    texts, widths = read_html(course.read_text("feedback/s2.html"))
    assert {CODE, OPTION} <= texts and widths == {QUESTION, OPTION_PICTURE, SOLUTION}
    assert CODE in read_html(course.read_text("report.html"))[0]
    client = ReviewClient(course)
    link = client.get_page("/students").select_one("a[href*='/students/']")["href"]
    texts, widths = read_html(str(client.get_page(link)))
    assert CODE in texts and QUESTION in widths
    run_command("export", "feedback", output, "--workers", "1")
    text, widths = read_pdf(next(course.results.rglob("*s2*.pdf")))
    assert "whilex:f()" in text and widths == {QUESTION, OPTION_PICTURE, SOLUTION}


def test_quiz_exports_carry_the_code_and_the_files(sheet_path):
    moodle_path, canvas_path = sheet_path.with_name("m.xml"), sheet_path.with_name("c.zip")
    for name, path in (("moodle", moodle_path), ("canvas", canvas_path)):
        run_command("export", name, sheet_path, "--workers", "1", "-o", path)
    question = read_moodle(moodle_path)[0]
    assert len(question.gaps) == 1 and {CODE, OPTION} <= read_html(question.text)[0]
    files = {
        name: data for (field, name), data in question.files.items() if field == "questiontext"
    }
    assert measure_widths(files.values()) == {QUESTION, OPTION_PICTURE}
    assert all(f'"@@PLUGINFILE@@/{name}"' in question.text for name in files)
    assert r"\(b" not in question.text and r"\(x = 1\)" in question.text
    [quiz], images = read_canvas(canvas_path)
    item = quiz.groups[0].items[0]
    assert {CODE, OPTION} <= read_html(item.text)[0] and item.score_response(0) == 1
    shown = [data for name, data in images.items() if name in item.text]
    assert measure_widths(shown) == {QUESTION, OPTION_PICTURE}


def test_the_autograder_shows_a_solutions_picture(sheet_path):
    course = Course(sheet_path.parent, sheet_path, "id,email\ns2,bo@uni.example\n")
    run_command("export", "gradescope", course.output_directory, "-o", course.directory / "b.zip")
    shutil.unpack_archive(course.directory / "b.zip", course.directory / "source")
    course.submit("s2", {"1a": "B"}, "submission/a.txt")
    course.write("submission_metadata.json", json.dumps({"users": [{"email": "bo@uni.example"}]}))
    (course.directory / "results").mkdir()
    run_autograder(course.directory)
    tests = json.loads((course.directory / "results" / "results.json").read_text())["tests"]
    [output] = [test["output"] for test in tests if test.get("output_format") == "html"]
    assert read_html(output)[1] == {SOLUTION} and "    f()" in output


def test_the_tutor_and_the_terminal_show_them(sheet_path):
    with closing(History(sheet_path.with_name("history.db"))) as history:
        tutor = Tutor(ProblemCatalog(Bank(), [str(sheet_path)]), history, "test")
        client = create_client(tutor)
        response = client.post("/next", follow_redirects=True)
    texts, widths = read_html(response.text)
    assert {CODE, OPTION} <= texts and widths == {QUESTION, OPTION_PICTURE}
    assert "img-src 'self' data:" in response.headers["Content-Security-Policy"]
    spec = sheet_path.with_name("spec.yaml")
    spec.write_text(
        SHEET.replace("problems:\n  - title: Loop", "title: Loop\nparts:\n  -").replace(
            "shuffle: false", ""
        )
    )
    output = run_command("solve", spec).output
    assert indent(CODE, "│ ") in output and "[Picture: The input]" in output


def test_a_key_made_before_markup_was_read_still_takes_late_students(tmp_path, monkeypatch):
    sheet = "problems: [{ask: 'Is <b>this</b> \\(50%\\)?', answer: 3}]"
    with monkeypatch.context() as patch:
        patch.setattr(
            "drillbook.generator.spec.bank.attach_markup", lambda _, source, *rest: source
        )
        course = Course(tmp_path, sheet, "id\ns1\n")
    roster, output = course.write("late.csv", "id\ns1\ns2\n"), course.output_directory
    result = run_command("sheet", course.sheet, "--roster", roster, "-o", output)
    assert "changed" not in result.output
    assert "(50%)" in (output / "handouts" / "s2" / "sheet.md").read_text()
    assert "HTML" in run_failing_command("sheet", course.sheet, "--replace", "-o", output)


def test_a_stored_key_and_correction_keep_their_pictures():
    key = read_key(FIXTURES / "sheet-v4")
    [variant] = key.papers["copy-001"].build_variants(key.entries)
    text, code, picture = build_question(variant).body
    assert (text.content, code.text) == (("Rate 0.50.",), "if x:\n    f(0.50)")
    assert (picture.alt, picture.width_percent, picture.file.width) == ("A bar", 50, 15)
    assert measure_widths([picture.file.data]) == {20}
    corrected = read_grading_state(FIXTURES / "sheet-v4").corrections.specs[0]
    assert corrected["markup"] == key.entries[0].spec.source["markup"]
