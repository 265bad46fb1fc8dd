"""report.html: each part's details, doubtful keys, and numbers shared between papers."""

import re
from collections import defaultdict
from random import Random

import pytest
from support.grading import Course

from drillbook.generator.assignment.key import read_key
from drillbook.grader.results.reports.shared_numbers import find_shared_numbers
from drillbook.grader.results.reports.wrong_answers import WrongAnswer, group_wrong_answers

STUDENT_COUNT = 35
ROSTER = "id\n" + "".join(f"s{index}\n" for index in range(STUDENT_COUNT))
# Question 1 is under test. The other four rank the students: s0 is the weakest.
ANCHORS = "".join(f"  - {{ask: Copy {number}., answer: {number}}}\n" for number in range(2, 6))
NUMBER = "{title: Bits, ask: Find the entropy., answer: 1.25}"
CHOICE = "{title: Zeros, ask: Which one?, options: [Ridge, Lasso, Bagging, x <b>], answer: A}"
DRAWN = """\
{title: Sum, draw: {x: 11..99, y: 101..999}, question: 'x is {{ x }} and y is {{ y }}.',
    parts: [{ask: Find it., answer: x / y}, {ask: Find another., answer: y / (x + 1)}]}"""


def grade_class(directory, problem, write_answer):
    """Return the report as text. `write_answer(index, variant)` gives question 1's answers."""
    course = Course(directory, f"problems:\n  - {problem}\n{ANCHORS}", ROSTER)
    key, rows = read_key(course.output_directory), ["student,2a,3a,4a,5a,1a,1b"]
    for index in range(STUDENT_COUNT):
        variant = key.papers[f"s{index}"].build_variants(key.entries)[0]
        anchors = [str(number if index >= 7 * (number - 1) else 9) for number in range(2, 6)]
        rows.append(",".join([f"s{index}", *anchors, write_answer(index, variant)]))
    if problem != DRAWN:
        rows[0] = rows[0].removesuffix(",1b")
    course.grade(course.write("answers.csv", "\n".join(rows)))
    return " ".join(re.sub(r"<[^>]*>", " ", course.read_text("report.html")).split())


def find_letter(variant, file_index):
    return next(name for name, index in variant.parts[0].choices.items() if index == file_index)


def test_a_unanimous_answer_against_the_key_is_flagged_and_shown(tmp_path):
    report = grade_class(tmp_path, NUMBER, lambda index, _: "1.52" if index % 2 else "1.5219")
    assert "1a · Bits. 0 of 35 answers match the key. 35 agree on: 1.52" in report
    assert "Find the entropy. Key:" in report
    assert report.count("check the key") == 1
    assert not re.search(r"Bits 35 0% \S+ hard", report)


@pytest.mark.parametrize(
    "write_answer",
    [
        lambda index, _: "2.5" if index == 34 else "1.25",
        lambda index, _: "1.25" if index >= 31 else f"{2 + index / 7:.3g}",
        lambda index, _: "1.25" if index >= 25 else "2.5",
    ],
    ids=["the best student slips", "hard", "a popular mistake"],
)
def test_a_sound_key_is_not_flagged(tmp_path, write_answer):
    assert "check the key" not in grade_class(tmp_path, NUMBER, write_answer)


@pytest.mark.parametrize("is_key_right", [True, False])
def test_who_chose_an_option_decides_whether_the_key_is_flagged(tmp_path, is_key_right):
    def write_answer(index, variant):
        chooses_key = index >= 25 if is_key_right else index < 10
        return find_letter(variant, 3 if index == 12 else 0 if chooses_key else 1)

    report = grade_class(tmp_path, CHOICE, write_answer)
    assert ("check the key" not in report) == is_key_right
    assert "Key: A: Ridge Wrong answers: 24 gave B: Lasso 1 gave D: x &lt;b&gt;" in report


def test_a_wrong_formula_is_flagged_although_every_student_has_other_numbers(tmp_path):
    def write_answer(index, variant):
        x, y = variant.parameters["x"], variant.parameters["y"]
        return f"{2 * x / y:.3g},{y / (x + 1):.3g}"

    report = grade_class(tmp_path, DRAWN, write_answer)
    assert "35 agree on: 2 × the key" in report
    assert report.count("check the key") == 1


def test_students_who_share_unexplained_numbers_are_listed(tmp_path):
    def write_answer(index, variant):
        x, y = variant.parameters["x"], variant.parameters["y"]
        return "4.17,0.382" if index in (3, 8, 20) else f"{x / y:.3g},{y / (x + 1):.3g}"

    report = grade_class(tmp_path, DRAWN, write_answer)
    assert "in this class s20 ; s3 ; s8 1a: 4.17; 1b: 0.382 about 1 in" in report


def test_shared_numbers_need_different_keys():
    answers = {
        (0, letter): {id_: WrongAnswer(value, 7.0) for id_ in "pqr"}
        for letter, value in zip("abc", (4.17, 0.382, 91.3), strict=True)
    }
    assert find_shared_numbers(answers, 35) == []


@pytest.mark.parametrize("figures", [1, 2, 3])
def test_independent_guesses_are_rarely_listed(figures):
    random, class_count = Random(figures), 0
    for _ in range(100):
        answers = defaultdict(dict)
        for student_id in map(str, range(STUDENT_COUNT)):
            for entry_index in random.sample(range(20), 8):
                guess = float(f"{random.uniform(0.1, 1):.{figures}g}")
                answers[entry_index, "a"][student_id] = WrongAnswer(guess, random.random())
        class_count += bool(find_shared_numbers(answers, STUDENT_COUNT))
    assert class_count <= 2


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda key: 1 - key, "1 − the key"),
        (lambda key: -key, "-1 × the key"),
        (lambda key: key - 3, "the key − 3"),
        (lambda key: 1 / key, "1 / the key"),
    ],
)
def test_answers_to_different_keys_are_grouped_by_their_relation(function, expected):
    answers = {str(key): WrongAnswer(function(key), key) for key in (0.125, 0.25, 0.375, 0.875)}
    [group] = group_wrong_answers(answers, 4)
    assert group.description == (expected,)


@pytest.mark.parametrize(
    "problem, answer",
    [
        ("{ask: Differentiate., variables: {w: real}, answer: 2*w}", "d/dw (w^2)"),
        ("{ask: Give the vector., answer: '[2, 3]'}", "[2 3 4]"),
    ],
)
def test_wrong_answer_with_no_value_is_graded(tmp_path, problem, answer):
    course = Course(tmp_path, f"problems:\n  - {problem}\n", "id\ns0\n")
    course.grade(course.write("answers.csv", f"student,1a\ns0,{answer}"))
    assert "s0,,graded,0,1," in course.read_text("grades.csv")
