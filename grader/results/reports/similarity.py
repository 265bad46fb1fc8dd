"""Wrong answers that are correct for another paper. A match is not proof of copying."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from drillbook.generator.variant.variant import Variant
from drillbook.grader.answers import read_answer
from drillbook.grader.results.paper_marker import MarkedQuestion

# The entry's index in the key, and the part's letter.
type PartKey = tuple[int, str]
type PartValues = Mapping[PartKey, float]

# The minimum probability that a wrong answer equals a given value, by its significant figures.
MIN_MATCH_PROBABILITY = {1: 0.2, 2: 0.04, 3: 0.005}
MAX_REPORTED_PROBABILITY = 0.01
# These bound the search for each student, so that total time is linear in class size.
MAX_SEARCHED_ANSWER_COUNT = 6
MAX_SEARCHED_PAPER_COUNT = 500
MAX_CANDIDATE_COUNT = 20


@dataclass(frozen=True, slots=True)
class SimilarityMatch:
    """`probability` is that of the student matching some other paper this well by coincidence."""

    student_id: str
    papers: tuple[str, ...]
    part_keys: tuple[PartKey, ...]
    probability: float


def collect_correct_values(questions: Iterable[tuple[int, Variant]]) -> PartValues:
    """Return the free-entry numeric answers of `questions`, each an entry index and a variant."""
    return {
        (entry_index, part.letter): float(variant.get_number(part).value)
        for entry_index, variant in questions
        for part in variant.parts
        if part.input_form == "number"
    }


def collect_unexplained_values(questions: Iterable[MarkedQuestion]) -> PartValues:
    """Return the wrong numeric answers that no trap or follow-through explains.

    Answers that the instructor gave marks for are excluded.
    """
    return {
        (result.entry_index, part.letter): float(read_answer(mark.typed).number)
        for question in questions
        for part, mark, result in zip(
            question.variant.parts, question.marks, question.parts, strict=True
        )
        if mark.verdict == "wrong" and not mark.note and part.input_form == "number"
        if result.score <= 0 and not result.dropped
    }


def find_similarity_matches(
    correct_values: Mapping[str, PartValues], students: Iterable[tuple[str, str, PartValues]]
) -> list[SimilarityMatch]:
    """Return the matches less probable than `MAX_REPORTED_PROBABILITY`, least probable first.

    `correct_values` is by paper name. Each of `students` is a student id, the name of their paper
    and their unexplained values.
    """
    papers_by_value: defaultdict[tuple[PartKey, float], set[str]] = defaultdict(set)
    paper_counts: Counter[PartKey] = Counter()
    for paper, values in correct_values.items():
        paper_counts.update(values.keys())
        for part_key, value in values.items():
            for significant_figures in (2, 3):
                papers_by_value[part_key, round_significant(value, significant_figures)].add(paper)
    similarity_matches = []
    for student_id, own_paper, values in students:
        # A number written twice is one piece of evidence.
        distinct_values = {
            round_significant(value, 3): part_key for part_key, value in values.items() if value
        }
        matching_papers = {
            part_key: papers_by_value.get((part_key, value), set())
            for value, part_key in distinct_values.items()
        }
        probabilities = {
            part_key: max(
                MIN_MATCH_PROBABILITY[count_significant_figures(value)],
                (len(matching_papers[part_key]) - 1) / paper_counts[part_key],
            )
            for value, part_key in distinct_values.items()
        }
        papers_by_parts: defaultdict[tuple[PartKey, ...], list[str]] = defaultdict(list)
        for paper in find_overlapping_names(list(matching_papers.values()), own_paper):
            papers_by_parts[
                tuple(
                    part_key for part_key in matching_papers if paper in matching_papers[part_key]
                )
            ].append(paper)
        if papers_by_parts:
            part_keys = min(
                papers_by_parts,
                key=lambda part_keys: compute_match_probability(part_keys, probabilities),
            )
            probability = compute_match_probability(part_keys, probabilities) * (
                len(correct_values) - 1
            )
            if probability < MAX_REPORTED_PROBABILITY:
                similarity_matches.append(
                    SimilarityMatch(
                        student_id, tuple(papers_by_parts[part_keys]), part_keys, probability
                    )
                )
    return sorted(similarity_matches, key=lambda match: match.probability)


def find_overlapping_names(name_sets: Sequence[set[str]], own_name: str) -> list[str]:
    """Return the other names in two or more of the smallest `name_sets`, most frequent first."""
    searchable_sets = (names for names in name_sets if 0 < len(names) <= MAX_SEARCHED_PAPER_COUNT)
    pairs = combinations(sorted(searchable_sets, key=len)[:MAX_SEARCHED_ANSWER_COUNT], 2)
    votes = Counter(name for first, second in pairs for name in first & second if name != own_name)
    return sorted(votes, key=lambda name: (-votes[name], name))[:MAX_CANDIDATE_COUNT]


def compute_match_probability(
    part_keys: Sequence[PartKey], probabilities: Mapping[PartKey, float]
) -> float:
    """Return the probability that one given paper matches any `len(part_keys)` wrong answers."""
    return math.comb(len(probabilities), len(part_keys)) * math.prod(
        probabilities[part_key] for part_key in part_keys
    )


def round_significant(value: float, significant_figures: int) -> float:
    # The factor rounds halves away from zero, as in hand calculation.
    return float(f"{value * (1 + 1e-12):.{significant_figures}g}")


def count_significant_figures(value: float) -> int:
    return next(
        (
            significant_figures
            for significant_figures in (1, 2)
            if round_significant(value, significant_figures) == value
        ),
        3,
    )
