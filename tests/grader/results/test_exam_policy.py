"""`shuffle`, `credit` and `partial_credit`, from the exam file to marks, guides and exports."""

import json
import re
import shutil
from itertools import combinations
from pathlib import Path

import pytest
from support.grading import Course, invoke_cli

from drillbook.generator.assignment.key import read_key
from drillbook.grader.lms.autograder import run_autograder
from drillbook.grader.results import mark_paper
from drillbook.grader.results.gradebook.store import read_grading_state

ROSTER = "id\n" + "".join(f"s{index}\n" for index in range(8))
STUDENT_IDS = ROSTER.split()[1:]
CHOICE_SHEET = """\
title: Quiz
problems:
  - title: Penalty
    ask: Which penalty gives zeros?
    options: [Ridge, Lasso, Dropout, Bagging, None of the above]
    answer: B
"""
SELECT_SHEET = """\
title: Quiz
shuffle: false
partial_credit: true
problems:
  - {title: Supervised, ask: Which need labels?, options: [SVM, CRF, PCA, LDA, ICA],
     answer: "A, B", marks: 6}
"""
TRAP_SHEET = """\
title: Quiz
sections:
  - title: Means
    problems:
      - title: Mean
        steps: {mean: (3 + 8) / 2}
        parts: [{ask: Find the mean of 3 and 8., answer: mean, marks: 4}]
        traps:
          summed: {title: Summed, why: It is not divided., mean: 3 + 8, credit: 0.25}
          halved-one: {title: Halved one, why: Brackets are missing., mean: 3 + 8 / 2}
"""


def find_letter(course, student_id, option):
    """Return the letter that the student's printed handout gives `option`."""
    handout = (course.output_directory / "handouts" / student_id / "sheet.md").read_text()
    return re.search(rf"\b([A-E])\W+{option}", handout)[1]


def submit_option(course, option):
    return [course.submit(id_, {"1a": find_letter(course, id_, option)}) for id_ in STUDENT_IDS]


def list_scores(students):
    return [student["score"] for student in students.values()]


def build_exam(directory, sheet, status=0):
    (directory / "exam.yaml").write_text(sheet)
    arguments = "--format", "md", "--seed", "1", "--workers", "1", "-o", directory / "out"
    return invoke_cli("exam", directory / "exam.yaml", *arguments, status=status)


def export_moodle(directory, sheet):
    (directory / "quiz.yaml").write_text(sheet)
    arguments = "--variants", "8", "--seed", "1", "--workers", "1", "-o", directory / "quiz.xml"
    invoke_cli("export", "moodle", directory / "quiz.yaml", *arguments)
    return (directory / "quiz.xml").read_text()


def test_marks_and_solutions_follow_each_papers_order(tmp_path):
    course = Course(tmp_path, CHOICE_SHEET, ROSTER)
    assert len({find_letter(course, id_, "Lasso") for id_ in STUDENT_IDS}) > 2
    assert {find_letter(course, id_, "None of") for id_ in STUDENT_IDS} == {"E"}
    assert list_scores(course.grade(*submit_option(course, "Lasso"))) == [1] * 8
    for id_ in STUDENT_IDS:
        [solution] = (course.output_directory / "private" / "solutions").glob(f"{id_}*")
        assert f"{find_letter(course, id_, 'Lasso')}: Lasso" in solution.read_text()


@pytest.mark.parametrize("correction", ["answer: A", "answer: B\n    alternatives: [A]"])
def test_a_corrections_letters_mean_the_files_order(tmp_path, correction):
    course = Course(tmp_path, CHOICE_SHEET, ROSTER)
    assert list_scores(course.grade(*submit_option(course, "Ridge"))) == [0] * 8
    corrected = course.write("new.yaml", CHOICE_SHEET.replace("answer: B", correction))
    assert list_scores(course.grade("--spec", corrected)) == [1] * 8


def test_a_correction_cannot_cite_a_letter_that_differs_between_papers(tmp_path):
    course = Course(tmp_path, CHOICE_SHEET, ROSTER)
    course.grade(*submit_option(course, "Ridge"))
    corrected = course.write("new.yaml", CHOICE_SHEET + "    solution: B is right.\n")
    assert "name the option by its text" in course.run_failing_grade("--spec", corrected)


def test_each_version_has_another_right_letter(tmp_path):
    build_exam(tmp_path, "versions: 4\n" + CHOICE_SHEET)
    key = read_key(tmp_path / "out")
    variants = [paper.build_variants(key.entries)[0] for paper in key.papers.values()]
    assert sorted(variant.answer(variant.parts[0]) for variant in variants) == list("ABCD")
    result = build_exam(tmp_path, "versions: 4\nshuffle: false\n" + CHOICE_SHEET, status=1)
    assert "another `shuffle`" in result.stderr


def test_a_key_that_predates_shuffling_keeps_the_files_order_for_late_students(tmp_path):
    course = Course(tmp_path, "shuffle: false\n" + CHOICE_SHEET, "id\ns0\n")
    key_file = course.output_directory / "private" / "key.json"
    stored = json.loads(key_file.read_text())
    del stored["entries"][0]["shuffle"]
    key_file.write_text(json.dumps(stored | {"format": 2}))
    course = Course(tmp_path, CHOICE_SHEET, ROSTER)
    assert {find_letter(course, id_, "Lasso") for id_ in STUDENT_IDS} == {"B"}


def test_moodle_variants_are_shuffled_with_their_answer(tmp_path):
    right_options = re.findall(r"[:~]=([A-E]): (\w+)", export_moodle(tmp_path, CHOICE_SHEET))
    assert {text for _, text in right_options} == {"Lasso"}
    assert len({letter for letter, _ in right_options}) > 2


def test_partial_credit_pays_for_knowledge_only(tmp_path):
    key = read_key(Course(tmp_path, SELECT_SHEET).output_directory)
    # Each of 2 right options earns 3 of the 6 marks, and each of 3 wrong ones loses 2.
    for letters in (subset for size in range(6) for subset in combinations("ABCDE", size)):
        expected = max(0, sum(3 if letter in "AB" else -2 for letter in letters))
        result = mark_paper(key, "s2", {"1a": ", ".join(letters) or "none"})
        assert result.score == pytest.approx(expected), letters


def test_partial_credit_is_in_the_guide_and_in_moodle(tmp_path):
    build_exam(tmp_path, "versions: 1\n" + SELECT_SHEET)
    [guide] = (tmp_path / "out" / "private" / "guides").iterdir()
    assert "3 for each right choice, −2 for each wrong one" in guide.read_text()
    quiz = export_moodle(tmp_path, SELECT_SHEET)
    assert "%67%A, B, C~" in quiz
    assert "%0%A, C, D~" in quiz


@pytest.mark.parametrize(
    ("sheet_credit", "section_credit", "expected"),
    [
        ("", "", [1, 0]),
        ("0.5", "", [2, 2]),
        ("0", "", [0, 0]),
        ("{halved-one: 0.75}", "", [1, 3]),
        ("0.5", "{summed: 0}", [0, 0]),
    ],
)
def test_the_nearest_credit_overrides_the_specs(tmp_path, sheet_credit, section_credit, expected):
    sheet = TRAP_SHEET.replace("title: Means", "title: Means\n    credit: " + section_credit)
    sheet = (f"credit: {sheet_credit}\n" + sheet).replace("    credit: \n", "")
    key = read_key(Course(tmp_path, sheet).output_directory)
    assert [mark_paper(key, "s2", {"1a": text}).score for text in ("11", "7")] == expected


def test_trap_credit_is_in_the_guide_and_in_moodle(tmp_path):
    build_exam(tmp_path, "versions: 1\ncredit: 0.75\n" + TRAP_SHEET)
    [guide] = (tmp_path / "out" / "private" / "guides").iterdir()
    assert "Halved one (give 3)" in guide.read_text()
    assert "%75%7" in export_moodle(tmp_path, "credit: 0.75\n" + TRAP_SHEET)


@pytest.mark.parametrize(
    ("before", "after", "answer", "expected"),
    [
        (TRAP_SHEET, "credit: {halved-one: 0.5}\n" + TRAP_SHEET, "7", 2),
        (SELECT_SHEET.replace("partial_credit: true\n", ""), SELECT_SHEET, "A", 3),
    ],
    ids=["credit", "partial_credit"],
)
def test_credit_can_be_given_as_a_correction(tmp_path, before, after, answer, expected):
    course = Course(tmp_path, before)
    assert course.grade(course.submit("s2", {"1a": answer}))["s2"]["score"] == 0
    assert course.grade("--spec", course.write("new.yaml", after))["s2"]["score"] == expected
    assert course.grade()["s2"]["score"] == expected
    state_file = course.output_directory / "private" / "grading.json"
    assert json.loads(state_file.read_text())["format"] > 1
    assert course.grade("--undo", "update")["s2"]["score"] == 0


@pytest.mark.parametrize(
    ("credit", "message"),
    [("1", "cannot earn full marks"), ("half", "Give a number"), ("{sumed: 0.5}", "summed")],
)
def test_an_invalid_credit_is_refused(tmp_path, credit, message):
    result = build_exam(tmp_path, f"credit: {credit}\n" + TRAP_SHEET, status=1)
    assert "exam.yaml:1" in result.stderr
    assert message in result.stderr


def test_one_credit_for_all_traps_does_not_pay_for_any_concept_answer(tmp_path):
    sheet = "credit: 0.5\nproblems: [bayes/concepts]"
    key = read_key(Course(tmp_path, sheet).output_directory)
    [variant] = key.papers["s2"].build_variants(key.entries)
    answers = {
        f"1{part.letter}": ", ".join(part.choices)
        if part.kind == "set"
        else next(name for name in part.choices if name != variant.answer(part))
        for part in variant.parts
        if part.kind != "set" or len(variant.answer(part)) < len(part.choices)
    }
    result = mark_paper(key, "s2", answers)
    assert any(part.traps for part in result.parts)
    assert result.score == 0


def test_a_stored_key_keeps_its_order_and_credit():
    key = read_key(Path(__file__).parents[2] / "fixtures" / "sheet-v3")
    [options] = key.papers["copy-001"].build_variants(key.entries)[0].parts
    assert options.option_lines == (("SVM",), ("CRF",), ("ICA",), ("PCA",))
    parts = mark_paper(key, "copy-001", {"1a": "A", "2a": "11"}).parts
    assert [part.score for part in parts] == [1, 0.25]


def test_the_autograder_gives_the_same_credit(tmp_path):
    sheet = TRAP_SHEET + "      - {ask: Pick, options: [SVM, CRF, PCA], answer: 'A, B', marks: 2}\n"
    roster = "id,email\ns2,bo@uni.example\n"
    course = Course(tmp_path, "credit: 0.75\npartial_credit: true\n" + sheet, roster)
    invoke_cli("export", "gradescope", course.output_directory, "-o", tmp_path / "bundle.zip")
    shutil.unpack_archive(tmp_path / "bundle.zip", tmp_path / "source")
    course.submit("s2", {"1a": "7", "2a": find_letter(course, "s2", "CRF")}, "submission/a.txt")
    course.write("submission_metadata.json", json.dumps({"users": [{"email": "bo@uni.example"}]}))
    (tmp_path / "results").mkdir()
    run_autograder(tmp_path)
    assert json.loads((tmp_path / "results" / "results.json").read_text())["score"] == 3 + 1


def test_a_stored_correction_keeps_its_credit():
    directory = Path(__file__).parents[2] / "fixtures" / "sheet-v3"
    corrections = read_grading_state(directory).corrections
    result = mark_paper(read_key(directory), "copy-001", {"2a": "11"}, corrections=corrections)
    assert result.score == 0.5
