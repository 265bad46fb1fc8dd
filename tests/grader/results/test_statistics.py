"""The report's statistics against numpy and scipy, and its similarity matches."""

from copy import replace
from random import Random

import numpy as np
import pytest
from scipy.stats import pearsonr
from support.grading import Course

from drillbook.common.tabular.roster import Student
from drillbook.generator.assignment.key import read_key
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.results import PartResult, StudentResult
from drillbook.grader.results.reports.similarity import find_similarity_matches
from drillbook.grader.results.reports.statistics import (
    compute_histogram,
    compute_part_statistics,
    compute_reliability,
)

PART_MAXIMUMS = np.array([1, 2, 2, 5])
_random = np.random.default_rng(1)
SCORES = np.round(2 * (_random.random((60, 1)) + _random.random((60, 4))) / 2) / 2 * PART_MAXIMUMS


def build_student_result(row):
    parts = tuple(
        PartResult(f"1{letter}", "", "wrong", float(score), float(max_score), 0)
        for letter, score, max_score in zip("abcd", row, PART_MAXIMUMS, strict=True)
    )
    return StudentResult(Student("s", ""), "graded", float(sum(row)), 10, parts=parts)


def compute_alpha(scores):
    covariance, item_count = np.cov(scores.T), scores.shape[1]
    return item_count / (item_count - 1) * (1 - np.trace(covariance) / covariance.sum())


def test_statistics_agree_with_numpy_and_scipy():
    students, totals = list(map(build_student_result, SCORES)), SCORES.sum(axis=1)
    assert compute_histogram(students) == list(np.histogram(totals, bins=10, range=(0, 10))[0])
    for column, max_score, actual in zip(
        SCORES.T, PART_MAXIMUMS, compute_part_statistics(students), strict=True
    ):
        assert actual.facility == pytest.approx(column.mean() / max_score)
        assert actual.discrimination == pytest.approx(pearsonr(column, totals - column)[0])
    actual = compute_reliability(students)
    assert actual.alpha == pytest.approx(compute_alpha(SCORES))
    assert actual.standard_error == pytest.approx(
        totals.std(ddof=1) * (1 - compute_alpha(SCORES)) ** 0.5
    )


def test_a_part_that_needs_review_is_excluded():
    def mark_last_part_for_review(result):
        last = replace(result.parts[-1], verdict="review", score=0)
        return replace(result, parts=(*result.parts[:-1], last))

    students = [mark_last_part_for_review(build_student_result(row)) for row in SCORES]
    assert compute_reliability(students).alpha == pytest.approx(compute_alpha(SCORES[:, :3]))
    assert compute_part_statistics(students)[-1].facility is None


def test_a_class_with_zero_variance_has_no_correlations():
    students = [build_student_result(PART_MAXIMUMS)] * 10
    assert compute_reliability(students) is None
    assert {result.discrimination for result in compute_part_statistics(students)} == {None}


def test_random_answers_rarely_give_similarity_matches():
    random = Random(1)

    def draw_values():
        return {(0, letter): random.randrange(100, 1000) / 1000 for letter in "abcd"}

    correct_values = {str(index): draw_values() for index in range(500)}
    assert (
        len(
            find_similarity_matches(
                correct_values, [(paper, paper, draw_values()) for paper in correct_values]
            )
        )
        <= 2
    )


def test_copied_answers_give_a_similarity_match_only_in_the_report(tmp_path):
    course = Course(tmp_path, "problems: [evaluation/confusion-matrix, bayes/diagnostic-test]")
    key = read_key(course.output_directory)
    answers = {
        f"{number}{letter}": text
        for number, variant in enumerate(key.papers["s3"].build_variants(key.entries), start=1)
        for letter, text in generate_answers(variant).items()
    }
    course.grade(course.submit("s3", answers))
    assert "leads, not findings" not in course.read_text("report.html")
    course.grade(course.submit("s2", answers))
    match_table = (
        course.read_text("report.html").partition("leads, not findings")[2].partition("</table>")[0]
    )
    assert "s2 <bdi>Bo Li</bdi></td><td>s3</td>" in match_table and "1 in" in match_table
    assert "s3" not in course.read_text("feedback/s2.html")
    for part in answers:
        course.decide("s2", part, mark="0.5")
    course.grade()
    assert "leads, not findings" not in course.read_text("report.html")
