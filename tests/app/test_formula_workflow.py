"""A formula part from an exam file to feedback, quiz packages and the tutor."""

import csv
import re
from xml.etree.ElementTree import parse

import pytest
from support.specs import invoke_cli, run_command, write_text_file

from drillbook.generator.assignment.key import read_key

EXAM = """
    title: Calculus
    problems:
      - title: Square
        variables: {w: real}
        steps: {gradient: 'diff((3 * w - 5)^2, w)'}
        parts: [{ask: 'Differentiate $(3w - 5)^2$.', answer: gradient}]
        traps:
          inner: {gradient: 2 * (3 * w - 5), title: No inner factor, why: Use the chain rule.}
      - {ask: Differentiate $x^2$., variables: {x: real}, answer: 2*x, multiple_choice: true}
"""


@pytest.fixture
def exam_file(tmp_path):
    return write_text_file(tmp_path / "exam.yaml", EXAM)


def build_and_grade(exam_file, answers):
    """Return the output directory after `answers`, one for each student who has submitted."""
    directory = exam_file.parent
    roster = write_text_file(directory / "roster.csv", "id,name\ns0,A\ns1,B\ns2,C\n")
    output = directory / "out"
    run_command("exam", exam_file, "--roster", roster, "-o", output, "--format", "md", "--seed", 1)
    key = read_key(output)
    for assignment, text in zip(key.assignments, answers, strict=False):
        variant = key.papers[assignment.paper_name].build_variants(key.entries)[1]
        letter = variant.answer(variant.parts[0])
        student_id = assignment.student.id
        write_text_file(
            directory / "in" / f"{student_id}.txt", f"id: {student_id}\n1a: {text}\n2a: {letter}\n"
        )
    invoke_cli("grade", output, directory / "in")
    return output


def read_feedback(output, student_id):
    return next((output / "results").rglob(f"{student_id}*.html")).read_text("utf-8")


def test_marks_feedback_and_review(exam_file):
    output = build_and_grade(exam_file, ["6(3w − 5)", "6w-10", "18x - 30"])
    assert "2 / 2" in " ".join(re.sub("<[^>]*>", " ", read_feedback(output, "s0")).split())
    assert "No inner factor" in read_feedback(output, "s1")
    with (output / "results" / "review.csv").open(encoding="utf-8-sig") as stream:
        (row,) = csv.DictReader(stream)
    assert "'x' is not a variable" in str(row.values())
    assert "18*w - 30" in (output / "private" / "answer-key.csv").read_text("utf-8")


def test_formula_is_withheld_while_another_paper_has_it(exam_file):
    feedback = read_feedback(build_and_grade(exam_file, ["18w - 30"]), "s0")
    assert not re.search(r"18\W?w|<mn>18</mn>", feedback)


def test_moodle_gets_multiple_choice_with_the_trap(exam_file):
    path = exam_file.with_name("quiz.xml")
    run_command("export", "moodle", exam_file, "--variants", 1, "-o", path)
    text = parse(path).findtext("question[@type='cloze']/questiontext/text")
    assert "MULTICHOICE" in text and "No inner factor" in text


def test_correction_that_leaves_no_right_option_holds_the_answer(exam_file):
    output = build_and_grade(exam_file, ["18w - 30"])
    write_text_file(exam_file, EXAM.replace("answer: 2*x", "answer: x^7 + 11"))
    run_command("grade", output, "--spec", exam_file)
    assert "2a" in (output / "results" / "review.csv").read_text("utf-8-sig")
