"""A class's wrong answers to a part, grouped in ways that hold across different papers."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.content.blocks import InlineContent
from drillbook.generator.variant.option_order import list_literal_options
from drillbook.generator.variant.parts import Part, index_to_letters
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.marks import Mark
from drillbook.grader.marking.response import read_response
from drillbook.grader.results.paper_marker import MarkedQuestion
from drillbook.grader.results.reports.similarity import PartKey

# Two numbers within this relative distance are one value, differently rounded.
RELATIVE_TOLERANCE = 0.015
MIN_RELATION_COUNT = 3


@dataclass(frozen=True, slots=True)
class WrongAnswer:
    """One student's wrong `answer`, and the `key` of their paper.

    Each is a number, or else text that does not depend on the paper's order of options.
    `choice_count` is 0 for an answer that is typed freely.
    """

    answer: float | InlineContent
    key: float | InlineContent
    traps: tuple[str, ...] = ()
    choice_count: int = 0


@dataclass(frozen=True, slots=True)
class AnswerGroup:
    """Students who gave the same value, made the same trap, or differ from their keys alike."""

    kind: Literal["value", "trap", "relation"]
    description: InlineContent
    student_ids: frozenset[str]
    traps: tuple[str, ...] = ()


type WrongAnswersByPart = Mapping[PartKey, Mapping[str, WrongAnswer]]


def collect_wrong_answers(questions: Iterable[MarkedQuestion]) -> dict[PartKey, WrongAnswer]:
    """Return the automatically marked wrong answers in one student's `questions`."""
    return {
        (result.entry_index, part.letter): wrong_answer
        for question in questions
        for part, mark, result in zip(
            question.variant.parts, question.marks, question.parts, strict=True
        )
        if mark.verdict == result.verdict and mark.verdict in ("trap", "wrong") and result.max
        if (wrong_answer := _build_wrong_answer(question.variant, part, mark))
    }


def _build_wrong_answer(variant: Variant, part: Part, mark: Mark) -> WrongAnswer | None:
    try:
        response = read_response(variant, part, mark.typed)
    except UnreadableAnswer:
        # An unevaluated derivative or an array of the wrong size is wrong without having a value.
        return None
    if response is None:
        return None
    answer, key = response.answer, variant.answer(part)
    choice_count = len(part.choices) if part.input_form == "single_choice" else 0
    if isinstance(answer, int | float) and isinstance(key, int | float):
        return WrongAnswer(float(answer), float(key), mark.traps, choice_count)
    if part.options:
        answer_line, key_line = (_describe_options(variant, part, item) for item in (answer, key))
        return WrongAnswer(answer_line, key_line, mark.traps, choice_count)
    key_text = part.answer_type.format_input(variant, part, key)
    return WrongAnswer((mark.display_text,), (key_text,), mark.traps, choice_count)


def _describe_options(variant: Variant, part: Part, answer: object) -> InlineContent:
    """Return the text of the options in `answer`. Literal options get the spec's letters."""
    lines = dict(zip(part.choices, part.option_lines, strict=True))
    if list_literal_options(variant.spec, part):
        lines = {
            name: (f"{index_to_letters(part.choices[name]).upper()}: ", *line)
            for name, line in lines.items()
        }
    if isinstance(answer, frozenset):
        selected = sorted((lines[name] for name in answer), key=repr)
    else:
        selected = [
            lines[name] for name in (answer if isinstance(answer, tuple) else [str(answer)])
        ]
    return tuple(inline for line in selected for inline in ("; ", *line))[1:] or ("none",)


def has_varying_key(answers: Mapping[str, WrongAnswer]) -> bool:
    return len({wrong.key for wrong in answers.values()}) > 1


def group_wrong_answers(answers: Mapping[str, WrongAnswer], limit: int) -> list[AnswerGroup]:
    """Return up to `limit` disjoint groups of `answers`, given by student id, largest first."""
    remaining, is_varying = dict(answers), has_varying_key(answers)
    groups: list[AnswerGroup] = []
    while remaining and len(groups) < limit:
        candidates = _iter_candidate_groups(remaining, is_varying=is_varying)
        groups.append(max(candidates, key=lambda group: len(group.student_ids)))
        for student_id in groups[-1].student_ids:
            del remaining[student_id]
    return groups


def _iter_candidate_groups(
    answers: Mapping[str, WrongAnswer], *, is_varying: bool
) -> Iterator[AnswerGroup]:
    """Yield overlapping groups of `answers`. The clearer kinds come first, to win ties."""
    ids_by_traps = defaultdict[tuple[str, ...], set[str]](set)
    ids_by_line = defaultdict[InlineContent, set[str]](set)
    numbers: dict[str, tuple[float, float]] = {}
    for student_id, wrong in answers.items():
        if wrong.traps and is_varying:
            ids_by_traps[wrong.traps].add(student_id)
        if isinstance(wrong.answer, tuple):
            ids_by_line[wrong.answer].add(student_id)
        elif not isinstance(wrong.key, tuple):
            numbers[student_id] = wrong.answer, wrong.key

    def build_group(
        kind: Literal["value", "relation"], description: InlineContent, student_ids: Iterable[str]
    ) -> AnswerGroup:
        members = frozenset(student_ids)
        traps = {answers[student_id].traps for student_id in members}
        return AnswerGroup(kind, description, members, traps.pop() if len(traps) == 1 else ())

    for traps, student_ids in ids_by_traps.items():
        yield AnswerGroup("trap", (), frozenset(student_ids), traps)
    for line, student_ids in ids_by_line.items():
        yield build_group("value", line, student_ids)
    if numbers:
        value, members = _find_cluster(numbers, lambda answer, key: answer)
        yield build_group("value", (f"{value:.6g}" if value % 1 else f"{value:.15g}",), members)
    for description, members in _iter_relations(numbers) if is_varying else ():
        if len(members) >= MIN_RELATION_COUNT:
            yield build_group("relation", (description,), members)


def _iter_relations(numbers: Mapping[str, tuple[float, float]]) -> Iterator[tuple[str, list[str]]]:
    """Yield relations between answer and key, each with the students whose `numbers` fit it."""
    ratio, members = _find_cluster(numbers, lambda answer, key: answer / key if key else math.nan)
    yield f"{ratio:.3g} × the key", members
    difference, members = _find_cluster(numbers, lambda answer, key: answer - key)
    yield f"the key {'−' if difference < 0 else '+'} {abs(difference):.3g}", members
    functions: dict[str, Callable[[float], float]] = {
        "1 − the key": lambda key: 1 - key,
        "1 / the key": lambda key: 1 / key if key else math.nan,
        "the key squared": lambda key: key * key,
        "the square root of the key": lambda key: math.sqrt(key) if key > 0 else math.nan,
    }
    for description, function in functions.items():
        yield (
            description,
            [
                student_id
                for student_id, (answer, key) in numbers.items()
                if math.isclose(answer, function(key), rel_tol=RELATIVE_TOLERANCE)
            ],
        )
    # With a few versions, those who agree share a key, whatever the relation.
    numbers_by_key = defaultdict[float, dict[str, tuple[float, float]]](dict)
    for student_id, pair in numbers.items():
        numbers_by_key[pair[1]][student_id] = pair
    clusters = (
        _find_cluster(pairs, lambda answer, key: answer)[1] for pairs in numbers_by_key.values()
    )
    yield (
        "one value for each set of numbers",
        [student_id for cluster in clusters if len(cluster) > 1 for student_id in cluster],
    )


def _find_cluster(
    numbers: Mapping[str, tuple[float, float]], transform: Callable[[float, float], float]
) -> tuple[float, list[str]]:
    """Return the median and the students of the densest cluster of `transform(answer, key)`."""
    items = sorted(
        (value, student_id)
        for student_id, pair in numbers.items()
        if not math.isnan(value := transform(*pair))
    )
    values = [value for value, _ in items]
    spans = (
        # Whole numbers are counts, which are not rounded.
        range(
            start, bisect_right(values, value + RELATIVE_TOLERANCE * abs(value) * (value % 1 > 0))
        )
        for start, value in enumerate(values)
    )
    span = max(spans, key=len, default=range(0))
    return values[span[len(span) // 2]] if span else math.nan, [items[index][1] for index in span]
