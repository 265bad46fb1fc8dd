"""How often each rubric item was awarded."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from drillbook.generator.spec.rubric import RubricItem
from drillbook.grader.results.paper_marker import MarkedQuestion


@dataclass(frozen=True, slots=True)
class RubricAward:
    """Whether one answer that was marked by its rubric was given `item`."""

    entry_index: int
    part_id: str
    item: RubricItem
    is_awarded: bool


@dataclass(frozen=True, slots=True)
class RubricUse:
    """`awarded_count` of the `marked_count` answers that were marked by the rubric got `item`."""

    part_id: str
    item: RubricItem
    awarded_count: int
    marked_count: int


def collect_rubric_awards(questions: Iterable[MarkedQuestion]) -> tuple[RubricAward, ...]:
    """Return every item of each counted part of `questions` that was marked by its rubric."""
    return tuple(
        RubricAward(
            part.entry_index, part.id, item, item.id in question.awarded_item_ids[part.letter]
        )
        for question in questions
        for part in question.parts
        if part.letter in question.awarded_item_ids and not part.dropped
        for item in question.rubrics[part.letter]
    )


def count_rubric_use(awards: Iterable[RubricAward]) -> list[RubricUse]:
    """Return the use of each item in `awards`, in the order of the key."""
    marked_counts, awarded_counts = Counter[tuple[int, str, RubricItem]](), Counter[object]()
    for award in awards:
        key = award.entry_index, award.part_id, award.item
        marked_counts[key] += 1
        awarded_counts[key] += award.is_awarded
    keys = sorted(marked_counts, key=lambda key: key[:2])
    return [RubricUse(*key[1:], awarded_counts[key], marked_counts[key]) for key in keys]
