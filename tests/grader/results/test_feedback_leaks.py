"""Feedback answers nothing on the paper of a student who has not handed in."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from support.grading import Course, invoke_cli

from drillbook.generator.assignment.key import read_key
from drillbook.grader.marking.answer_generator import generate_answers

ROSTER = "id,name\n00123,Pat Sample\n00124,Kim Tester\n"
TABLE = """\
temp,humidity,play
29,85,no
27,90,no
28,86,yes
21,96,yes
20,80,yes
18,70,no
17,65,yes
22,95,no
"""
EXAM = """\
title: Test
problems:
  - {use: evaluation/confusion-matrix, set: {tp: 12, fp: 3, fn: 15}}
  - evaluation/concepts
  - {use: naive-bayes/gaussian, data: table.csv}
"""
# Everyone has the same `rate`, and an `extra` of their own.
RATE_EXAM = """\
problems:
  - title: Rates
    draw: {hits: 1..9, extra: 100..900}
    set: {hits: 7}
    question: There are {{ hits }} hits in 16 tries, and {{ extra }} more.
    steps:
      rate: {symbol: r, formula: hits / 16}
      total: {symbol: t, formula: rate + extra}
      double: {symbol: d, formula: 2 * extra}
      triple: {symbol: e, formula: 3 * extra, then: "The rate was {{ rate }}."}
    parts:
      - {ask: Find the rate., answer: rate}
      - {ask: Find the total., answer: total}
      - {ask: Double the extra., answer: double}
      - {ask: Triple the extra., answer: triple}
"""


class Exam(Course):
    def __init__(self, directory: Path, source, roster=ROSTER):
        self.directory, self.output_directory = directory, directory / "out"
        self.results = self.output_directory / "results"
        self.write("table.csv", TABLE)
        inputs = self.write("exam.yaml", source), "--roster", self.write("roster.csv", roster)
        invoke_cli("exam", *inputs, "--format", "md", "--seed", "6", "-o", self.output_directory)

    def get_variants(self, student_id):
        key = read_key(self.output_directory)
        assignment = next(
            assignment for assignment in key.assignments if assignment.student.id == student_id
        )
        return key.papers[assignment.paper_name].build_variants(key.entries)

    def read_page(self, student_id="00123"):
        return BeautifulSoup(self.read_text(f"feedback/{student_id}.html"), "lxml")

    def list_solved_parts(self, student_id="00123"):
        return [part["id"] for part in self.read_page(student_id).select(".part:has(details)")]


def test_shared_numbers_and_statements_are_withheld_until_everyone_has_submitted(tmp_path):
    exam = Exam(tmp_path, EXAM)
    exam.grade(exam.write("answers.csv", "student,1a\n00123,1\n"))
    solved = set(exam.list_solved_parts())
    # Precision, recall and F1; the means and deviations; the densities, whose working has both.
    assert solved.isdisjoint(["1b", "1c", "1d", "3a", "3b", "3c", "3d", "3e", "3f"])
    assert "1a" in solved  # The accuracy depends on tn, which is drawn.
    own, other = (exam.get_variants(student_id)[1] for student_id in ("00123", "00124"))
    outstanding_subjects = set(other.parameters["order"][:10])
    for letter, indexes in {"a": [0], "b": [1], "c": range(2, 6), "d": range(6, 10)}.items():
        subjects = {own.parameters["order"][index] for index in indexes}
        assert (f"2{letter}" in solved) == subjects.isdisjoint(outstanding_subjects)
    exam.grade(exam.submit("00124", {"1a": "1"}))
    assert len(exam.list_solved_parts()) == len(exam.read_page().select(".part"))


def test_working_or_prose_that_quotes_a_shared_answer_is_withheld(tmp_path):
    exam = Exam(tmp_path, RATE_EXAM)
    exam.grade(exam.submit("00123", {"1a": "0.4375", "1b": "5"}))
    assert exam.list_solved_parts() == ["1c"]
    page = exam.read_page()
    assert "0.43" not in page.main.text and "Correct" in page.find(id="1a").text
    exam.grade("--solutions", "show")
    assert "0.4375" in exam.read_page().main.text


def test_an_equal_value_from_other_inputs_is_not_withheld(tmp_path):
    source = """\
problems:
  - title: Halves
    draw: {count: 100..900}
    question: Of {{ 2 * count }} rows, {{ count }} are positive.
    steps: {share: {symbol: p, formula: count / (2 * count)}}
    parts: [{ask: Find the share., answer: share}]
"""
    exam = Exam(tmp_path, source)
    exam.grade(exam.submit("00123", {"1a": "0.5"}))
    assert exam.list_solved_parts() == ["1a"]


def test_a_verdict_on_a_shared_statement_is_the_same_for_either_answer(tmp_path):
    exam = Exam(tmp_path, "versions: 1\nproblems: [evaluation/concepts]")
    pages = set()
    for answer in ("true", "false"):
        student = exam.grade(exam.submit("00123", {"1a": answer}))["00123"]
        assert student["1a"]["verdict"] in ("correct", "wrong", "trap")
        page = exam.read_page()
        page.select_one(".total").decompose()
        pages.add(str(page))
    assert len(pages) == 1 and exam.list_solved_parts() == []


def test_a_trap_is_not_explained_while_a_statement_on_it_is_outstanding(tmp_path):
    source = "problems: [evaluation/confusion-matrix, {use: evaluation/concepts, level: hard}]"
    exam = Exam(tmp_path, source)  # The hard level shows all twelve subjects.
    recall = generate_answers(exam.get_variants("00123")[0])["c"]
    assert exam.grade(exam.submit("00123", {"1b": recall}))["00123"]["1b"]["verdict"] == "trap"
    assert "swap" not in exam.read_page().main.text
    exam.grade(exam.submit("00124", {"1a": "1"}))
    assert "swap" in exam.read_page().main.text


def test_questions_written_in_place_with_shuffled_options_are_withheld(tmp_path):
    source = """\
problems:
  - {title: Bootstrap, ask: Find the chance., answer: (1 - 1/5)^5}
  - {title: Essay, ask: Say why., solution: Because of selection bias.}
  - title: Kernels
    draw: {names: "shuffled(['linear', 'radial', 'cubic', 'sigmoid', 'quartic'])"}
    steps: {best: "'radial'"}
    parts: [{ask: "Which kernel is local?", answer: best, options: "{n: n for n in names}"}]
"""
    exam = Exam(tmp_path, source)
    exam.grade(exam.submit("00123", {"1a": "0.1", "3a": "A"}))
    assert exam.list_solved_parts() == []
    assert "Result not released" in exam.read_page().find(id="3a").text


def test_only_the_version_of_the_absent_student_is_withheld(tmp_path):
    roster = "id\ns1\ns2\ns3\ns4\n"
    source = "versions: 2\nproblems: [evaluation/confusion-matrix]"
    exam = Exam(tmp_path, source, roster=roster)
    papers = {
        assignment.student.id: assignment.paper_name
        for assignment in read_key(exam.output_directory).assignments
    }
    exam.grade(*(exam.submit(student_id, {"1a": "1"}) for student_id in ("s1", "s2", "s3")))
    for student_id in ("s1", "s2", "s3"):
        expected_count = 0 if papers[student_id] == papers["s4"] else 4
        assert len(exam.list_solved_parts(student_id)) == expected_count


@pytest.mark.parametrize("state", ["hand mark only", "unreadable"])
def test_a_paper_whose_answers_are_not_entered_is_outstanding(tmp_path, state):
    exam = Exam(tmp_path, RATE_EXAM + "  - {title: Essay, ask: Say why., marks: 2}\n")
    exam.grade(exam.submit("00123", {"1a": "1"}))
    if state == "unreadable":
        exam.grade(exam.submit("00123", {"1a": "1"}), exam.write("00124.pdf", b"%PDF-1.4\0"))
    else:
        exam.decide("00124", "2a", mark="1")
        exam.grade()
        assert exam.list_solved_parts("00124") == []
    assert exam.list_solved_parts() == ["1c"]
