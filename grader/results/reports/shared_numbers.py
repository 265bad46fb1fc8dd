"""Students with different papers who gave the same unexplained numbers. It is not proof."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from drillbook.grader.results.reports.similarity import (
    MAX_REPORTED_PROBABILITY,
    MIN_MATCH_PROBABILITY,
    PartKey,
    compute_match_probability,
    count_significant_figures,
    find_overlapping_names,
    round_significant,
)
from drillbook.grader.results.reports.wrong_answers import WrongAnswersByPart

type PartValue = tuple[PartKey, float]

# A constant such as 1/3 or ln 2 is as easily guessed as a number with one figure.
COMMON_CONSTANTS = frozenset({0.25, 0.75, 0.33, 0.333, 0.67, 0.667, 0.693, 0.707, 1.41, 2.72, 3.14})


@dataclass(frozen=True, slots=True)
class SharedNumbers:
    """`probability` is that of any two students in the class sharing so much by coincidence."""

    student_ids: tuple[str, ...]
    values: tuple[PartValue, ...]
    probability: float


def find_shared_numbers(
    wrong_answers: WrongAnswersByPart, student_count: int
) -> list[SharedNumbers]:
    """Return groups less probable than `MAX_REPORTED_PROBABILITY`, least probable first."""
    keys_by_student: defaultdict[str, dict[PartValue, object]] = defaultdict(dict)
    ids_by_value: defaultdict[PartValue, set[str]] = defaultdict(set)
    for part_key, answers in wrong_answers.items():
        for student_id, wrong in answers.items():
            if isinstance(wrong.answer, int | float) and not (wrong.traps or wrong.choice_count):
                value = part_key, round_significant(wrong.answer, 3)
                keys_by_student[student_id][value] = wrong.key
                ids_by_value[value].add(student_id)
    groups: dict[tuple[PartValue, ...], SharedNumbers | None] = {}
    for student_id, keys in keys_by_student.items():
        shared_sets = [ids_by_value[value] for value in keys if len(ids_by_value[value]) > 1]
        for other_id in find_overlapping_names(shared_sets, student_id):
            values = _list_shared_values(keys, keys_by_student[other_id])
            if len(values) > 1 and values not in groups:
                groups[values] = _build_group(values, keys, ids_by_value, student_count)
    return _drop_repeated_groups(sorted(filter(None, groups.values()), key=_get_sort_key))


def _list_shared_values(
    keys: Mapping[PartValue, object], other_keys: Mapping[PartValue, object]
) -> tuple[PartValue, ...]:
    """Return the values that two students gave for different keys, each number once."""
    part_keys = {
        number: part_key
        for part_key, number in sorted(keys.keys() & other_keys.keys(), reverse=True)
        if number and keys[part_key, number] != other_keys[part_key, number]
    }
    return tuple(sorted((part_key, number) for number, part_key in part_keys.items()))


def _build_group(
    values: tuple[PartValue, ...],
    wrong_values: Collection[PartValue],
    ids_by_value: Mapping[PartValue, set[str]],
    student_count: int,
) -> SharedNumbers | None:
    """Return the students who gave all of `values`, or None if that could be coincidence."""
    student_ids = set.intersection(*(ids_by_value[value] for value in values))
    probabilities = {}
    for part_key, number in wrong_values:
        figures = 1 if number in COMMON_CONSTANTS else count_significant_figures(number)
        frequency = len(ids_by_value[part_key, number] - student_ids) / student_count
        probabilities[part_key] = max(MIN_MATCH_PROBABILITY[figures], frequency)
    part_keys = [part_key for part_key, _ in values]
    # The first student defines the values, and each of the others has to match them.
    match_probability = min(compute_match_probability(part_keys, probabilities), 1)
    log_probability = math.log(math.comb(student_count, len(student_ids))) + (
        len(student_ids) - 1
    ) * math.log(match_probability or math.ulp(0))
    if log_probability >= math.log(MAX_REPORTED_PROBABILITY):
        return None
    return SharedNumbers(tuple(sorted(student_ids)), values, math.exp(log_probability))


def _get_sort_key(group: SharedNumbers) -> tuple[float, tuple[str, ...]]:
    return group.probability, group.student_ids


def _drop_repeated_groups(groups: Sequence[SharedNumbers]) -> list[SharedNumbers]:
    """Return those of `groups` that name a student whom no earlier one names."""
    kept_groups, named_ids = [], set[str]()
    for group in groups:
        if not named_ids.issuperset(group.student_ids):
            kept_groups.append(group)
            named_ids.update(group.student_ids)
    return kept_groups
