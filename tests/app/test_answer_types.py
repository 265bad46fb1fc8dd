"""Formulas, arrays, sequences and sets in answer files, Gradescope, the review page and Python."""

import json
from types import SimpleNamespace
from zipfile import ZipFile

import numpy as np
import pytest
import sympy
from support.review import ReviewClient, format_item_url
from support.specs import run_command, write_text_file

import drillbook
from drillbook.grader.lms.autograder import run_autograder

SPEC = """
    title: Mixed
    variables: {w: real}
    steps:
      gradient: diff((3 * w - 5)^2, w)
      C: "[[7, 2], [2, 4]]"
      inverted: inverse(C)
      lambdas: eigenvalues(C)
      v: eigenvector(C, lambdas[0])
      path: "['N', 'V', 'V']"
    parts:
      - {ask: A, answer: gradient}
      - {ask: B, answer: inverted}
      - {ask: C, answer: lambdas, kind: set}
      - {ask: D, answer: v, up_to: scale}
      - {ask: E, answer: path, kind: sequence, choices: [N, V]}
"""
RIGHT_ANSWERS = """
    student: s0
    1a: L = (3w - 5)^2
    dL/dw = 6(3w - 5)
    1b:
    0.1667 -0.0833
    -0.0833 0.2917
    1c: λ1 = 8
    λ2 = 3
    1d: any multiple of (2, 1)
    1e:
    1. N
    2. V
    3. V
"""


@pytest.fixture
def output_directory(tmp_path):
    roster = "id,name,email\ns0,A,a@uni.example\ns1,B,b@uni.example\n"
    spec, output = write_text_file(tmp_path / "mixed.yaml", SPEC), tmp_path / "out"
    roster_file = write_text_file(tmp_path / "roster.csv", roster)
    run_command("sheet", spec, "--roster", roster_file, "-o", output, "--format", "md")
    return output


def grade_answers(output_directory, text):
    path = write_text_file(output_directory.parent / "s0.txt", text)
    result = run_command("grade", output_directory, path, "--json")
    return [part["verdict"] for part in json.loads(result.stdout)["students"][0]["parts"]]


def test_answers_over_several_lines_are_right_and_withheld(output_directory):
    assert grade_answers(output_directory, RIGHT_ANSWERS) == ["correct"] * 5
    feedback = (output_directory / "results" / "feedback" / "s0.html").read_text("utf-8")
    assert "2917" not in feedback and "6(3w" not in feedback
    run_command("grade", output_directory, "--solutions", "show")
    assert "2917" in (output_directory / "results" / "feedback" / "s0.html").read_text("utf-8")


def test_review_page_offers_each_interpretation(output_directory):
    text = "student: s0\n1a: 36/2w - 30\n1c: det = 24\nλ1 = 8\nλ2 = 3\n"
    assert grade_answers(output_directory, text)[:3] == ["review", "blank", "review"]
    client = ReviewClient(SimpleNamespace(output_directory=output_directory))
    page = client.get_page(format_item_url("part-0-a", "s0"))
    values = [item["value"] for item in page.select("[name=choice]")]
    assert values[:2] == ["read:(36/2)*w - 30", "read:36/(2*w) - 30"]


def test_gradescope_autograder(output_directory, tmp_path):
    run_command("export", "gradescope", output_directory, "-o", tmp_path / "autograder.zip")
    with ZipFile(tmp_path / "autograder.zip") as archive:
        archive.extractall(tmp_path / "source")
    write_text_file(tmp_path / "submission" / "answers.txt", RIGHT_ANSWERS)
    metadata = {"users": [{"email": "a@uni.example"}]}
    write_text_file(tmp_path / "submission_metadata.json", json.dumps(metadata))
    (tmp_path / "results").mkdir()
    run_autograder(tmp_path)
    results = json.loads((tmp_path / "results" / "results.json").read_text("utf-8"))
    receipt, *tests = results["tests"]
    assert results["score"] == 5 and "1e: N, V, V" in receipt["output"]
    assert {test["visibility"] for test in tests} == {"after_published"}


def test_python_values_are_answers(tmp_path):
    variant = drillbook.solve(write_text_file(tmp_path / "mixed.yaml", SPEC), 1)
    inverse = np.linalg.inv([[7, 2], [2, 4]])
    values = [18 * sympy.Symbol("w") - 30, inverse, {3, 8}, list(np.array([2.0, 1])), list("NVV")]
    for answers in (values, map(variant.answer, variant.parts)):
        marks = drillbook.mark(variant, dict(zip("abcde", answers, strict=True)))
        assert [mark.verdict for mark in marks] == ["correct"] * 5
    assert np.allclose(variant.answer(variant.parts[1]).tolist(), inverse)
