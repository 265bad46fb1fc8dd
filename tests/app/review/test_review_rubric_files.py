"""`rubric` in a sheet file, and the stored formats of marking in a browser."""

import shutil

import pytest
from support.grading import invoke_cli
from support.specs import ROOT

from drillbook.grader.results import grade
from drillbook.review.session import ReviewSession


def build_exam(directory, part, status=0):
    (directory / "exam.yaml").write_text(f"problems:\n  - {{marks: 4, parts: [{part}]}}\n")
    options = "--copies", 1, "--format", "md", "-o", directory / "out"
    return invoke_cli("exam", directory / "exam.yaml", *options, status=status)


def test_the_guide_prints_the_rubric_scaled_to_the_exam(tmp_path):
    items = "[{text: Names it, marks: 1.5}, {text: Vague, marks: -0.5}]"
    build_exam(tmp_path, f"{{ask: Why., kind: text, marks: 2, rubric: {items}}}")
    guide = next((tmp_path / "out/private/guides").glob("*.md")).read_text(encoding="utf-8")
    assert "+3</strong> Names it" in guide and "−1</strong> Vague" in guide


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ("{text: A, marks: 3}", "out of 2"),
        ("{text: A}", "needs `marks`"),
        ("{text: A, marks: 1}, {text: A, marks: 2}", "Two rubric items"),
    ],
)
def test_an_invalid_rubric_is_located(tmp_path, items, expected):
    part = f"{{ask: Why., kind: text, marks: 2, rubric: [{items}]}}"
    message = build_exam(tmp_path, part, status=1).stderr
    assert "exam.yaml:2" in message and expected in message


@pytest.mark.parametrize("is_journal_only", [False, True])
def test_the_stored_journal_and_state_give_the_same_marks(tmp_path, is_journal_only):
    """Never regenerate the fixture: journal.jsonl is format 1, and grading.json format 3."""
    directory = shutil.copytree(ROOT / "tests/fixtures/reviewed-v3", tmp_path / "out")
    (directory / "private" / ("grading.json" if is_journal_only else "journal.jsonl")).unlink()
    assert [result.score for result in grade(directory).students] == [2.25, None]
    assert ReviewSession(directory).get_student("copy-001").name == "Di Ng"
