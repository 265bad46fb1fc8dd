"""What the report shows of each part: its question, key and commonest wrong answers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from drillbook.generator.assignment.key import Key
from drillbook.generator.content.blocks import Blocks, InlineContent
from drillbook.generator.presentation.model import Prompt
from drillbook.generator.presentation.question import build_question
from drillbook.generator.presentation.solution import format_right_answer
from drillbook.generator.spec.model import Spec
from drillbook.grader.results.model import StudentResult
from drillbook.grader.results.paper_marker import MarkingScheme, prepare_questions
from drillbook.grader.results.reports.key_evidence import KeyDoubt, find_key_doubts
from drillbook.grader.results.reports.similarity import PartKey
from drillbook.grader.results.reports.wrong_answers import (
    AnswerGroup,
    WrongAnswersByPart,
    group_wrong_answers,
)

MAX_GROUP_COUNT = 4


@dataclass(frozen=True, slots=True)
class AnswerGroupView:
    """`mistake` has the titles of the traps that explain the group's answer."""

    description: InlineContent
    mistake: str
    student_count: int


@dataclass(frozen=True, slots=True)
class PartDetails:
    """One part as it is on the paper `paper_name`, which is empty if the problem has no draws.

    Literal options are in the spec's order. `other_count` counts the wrong answers in no group.
    """

    paper_name: str
    body: Blocks
    prompt: Prompt
    key: InlineContent
    groups: tuple[AnswerGroupView, ...]
    other_count: int
    blank_count: int
    is_shuffled: bool
    doubt: KeyDoubt | None
    rival: AnswerGroupView | None


def build_part_details(
    key: Key,
    scheme: MarkingScheme,
    graded: Sequence[StudentResult],
    wrong_answers: WrongAnswersByPart,
) -> Mapping[PartKey, PartDetails]:
    """Return the details of each part that the `graded` students were asked."""
    doubts = find_key_doubts(graded, wrong_answers)
    paper_names = {assignment.student.id: assignment.paper_name for assignment in key.assignments}
    blank_counts = Counter(
        (part.entry_index, part.letter)
        for result in graded
        for part in result.parts
        if part.verdict == "blank"
    )
    details: dict[PartKey, PartDetails] = {}
    for result in graded:
        if all((part.entry_index, part.letter) in details for part in result.parts):
            continue
        paper_name = paper_names[result.student.id]
        for prepared in prepare_questions(scheme, key.papers[paper_name]):
            variant = replace(prepared.variant, option_orders={})
            question = build_question(replace(prepared.printed_variant, option_orders={}))
            entry = scheme.entries[prepared.entry_index]
            is_drawn = entry.spec.draw.keys() - entry.pins.keys() or variant.numeric_options
            for part, prompt in zip(variant.parts, question.parts, strict=True):
                if (part_key := (prepared.entry_index, part.letter)) in details:
                    continue
                answers, doubt = wrong_answers.get(part_key, {}), doubts.get(part_key)
                # On different papers, one student's number means nothing by itself.
                groups = [
                    group
                    for group in group_wrong_answers(answers, MAX_GROUP_COUNT)
                    if not is_drawn or group.traps or len(group.student_ids) > 1
                ]
                details[part_key] = PartDetails(
                    paper_name if is_drawn else "",
                    question.body,
                    prompt,
                    format_right_answer(variant, part),
                    tuple(_build_group_view(entry.spec, group) for group in groups),
                    len(answers) - sum(len(group.student_ids) for group in groups),
                    blank_counts[part_key],
                    part.letter in prepared.variant.option_orders,
                    doubt,
                    _build_group_view(entry.spec, doubt.rival) if doubt and doubt.rival else None,
                )
    return details


def _build_group_view(spec: Spec, group: AnswerGroup) -> AnswerGroupView:
    mistake = "; ".join(spec.traps[trap_id].title for trap_id in group.traps)
    return AnswerGroupView(group.description, mistake, len(group.student_ids))
