"""Item analysis: each part's facility and discrimination, and the paper's reliability."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from drillbook.grader.results.model import PartResult, StudentResult

MIN_STUDENT_COUNT = 5
BIN_COUNT = 10


@dataclass(frozen=True, slots=True)
class PartStatistics:
    """Statistics of one part, excluding answers that need review.

    `facility` is the mean fraction of the marks earned, and `discrimination` the correlation with
    the score on the rest of the paper.
    """

    part: PartResult
    marked_count: int
    review_count: int
    facility: float | None
    discrimination: float | None


@dataclass(frozen=True, slots=True)
class Reliability:
    """Cronbach's alpha, and the standard error of measurement of a total."""

    alpha: float
    standard_error: float
    student_count: int
    item_count: int


def compute_histogram(students: Sequence[StudentResult]) -> list[int]:
    """Return the student count in each tenth of the marks. Bins are half-open, except the last."""
    fractions = ((result.score or 0) / result.max for result in students if result.max)
    counts = Counter(
        min(max(int(fraction * BIN_COUNT + 1e-9), 0), BIN_COUNT - 1) for fraction in fractions
    )
    return [counts[index] for index in range(BIN_COUNT)]


def compute_part_statistics(students: Sequence[StudentResult]) -> list[PartStatistics]:
    """Return statistics by entry and letter: with `pick`, a part id can denote several parts."""
    rows_by_part: defaultdict[tuple[int, int, str], list[tuple[PartResult, float]]] = defaultdict(
        list
    )
    for result in students:
        total = sum(part.score for part in result.parts)  # `result.score` is clamped at zero.
        for part in result.parts:
            if part.max:
                rest_score = round(total - part.score, 5)
                rows_by_part[part.entry_index, len(part.letter), part.letter].append(
                    (part, rest_score)
                )
    part_statistics = []
    for _, rows in sorted(rows_by_part.items()):
        fractions = [part.score / part.max for part, _ in rows if not part.needs_review]
        rest_scores = [rest_score for part, rest_score in rows if not part.needs_review]
        has_variance = (
            len(fractions) >= MIN_STUDENT_COUNT
            and len(set(fractions)) > 1
            and len(set(rest_scores)) > 1
        )
        facility = statistics.fmean(fractions) if fractions else None
        discrimination = statistics.correlation(fractions, rest_scores) if has_variance else None
        review_count = len(rows) - len(fractions)
        part_statistics.append(
            PartStatistics(rows[0][0], len(fractions), review_count, facility, discrimination)
        )
    return part_statistics


def compute_reliability(students: Sequence[StudentResult]) -> Reliability | None:
    """Return Cronbach's alpha for `students`, or None if there is too little data.

    The items are parts, or questions if the papers' parts differ. A part that needs review for most
    students is excluded, and so is any student with another part that needs review.
    """
    review_counts = Counter(
        part.id for result in students for part in result.parts if part.needs_review
    )
    papers = [
        [part for part in result.parts if part.max and 2 * review_counts[part.id] <= len(students)]
        for result in students
    ]
    papers = [parts for parts in papers if not any(part.needs_review for part in parts)]
    has_same_parts = len({tuple(part.id for part in parts) for parts in papers}) == 1
    columns: defaultdict[str, list[float]] = defaultdict(lambda: [0.0] * len(papers))
    for row_index, parts in enumerate(papers):
        for part in parts:
            columns[part.id if has_same_parts else str(part.question_number)][row_index] += (
                part.score
            )
    totals = [round(sum(part.score for part in parts), 6) for parts in papers]
    if len(papers) < MIN_STUDENT_COUNT or len(columns) < 2 or len(set(totals)) < 2:
        return None
    total_variance, item_count = _compute_variance(totals), len(columns)
    alpha = (
        item_count
        / (item_count - 1)
        * (1 - sum(map(_compute_variance, columns.values())) / total_variance)
    )
    return Reliability(
        alpha, (total_variance * min(max(1 - alpha, 0), 1)) ** 0.5, len(papers), item_count
    )


def _compute_variance(values: Sequence[float]) -> float:
    return statistics.covariance(values, values)  # `variance` works in fractions, and is slow.
