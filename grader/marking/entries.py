"""A verdict and an equal share of the marks for each entry of a vector or a matrix."""

from collections.abc import Mapping
from dataclasses import replace

from drillbook.common.errors import FormulaError
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.answer_types.number_list import (
    ArrayAnswer,
    ArrayKey,
    NumberListType,
)
from drillbook.generator.variant.entry_references import find_entry_references, map_entry_values
from drillbook.generator.variant.evaluator import StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.domains import is_possible_value
from drillbook.grader.marking.model import VERDICT_CREDIT, Mark, Verdict
from drillbook.grader.marking.response import PartResponse

ENTRY_VERDICT_WORDS: Mapping[Verdict, str] = {
    "correct": "right",
    "follow_through": "follows through",
    "imprecise": "too few figures",
    "wrong": "wrong",
    "blank": "empty",
}


def apply_entry_marks(
    variant: Variant, responses: Mapping[Part, PartResponse], marks: Mapping[Part, Mark]
) -> dict[Part, Mark]:
    """Return the scored `marks`, with credit for the right entries of answers that are wrong."""
    results = dict(marks)
    student_values: dict[StepReference, Value] = {}
    for part, response in responses.items():
        mark, answer = marks[part], response.answer
        value = response.to_step_value(part, variant.rules.significant_figures)
        own_values = map_entry_values(variant, part, value)
        is_possible = is_possible_value(variant, part, value)
        # A note on a wrong answer is a refusal, such as of arithmetic left undone.
        if isinstance(answer, ArrayAnswer) and mark.verdict in ("wrong", "trap") and not mark.note:
            has_right_part = any(
                marks[other].verdict == "correct" and not other.choices for other in responses
            )
            known_values = student_values | (own_values if is_possible else {})
            results[part] = _mark_entries(variant, part, answer, mark, known_values, has_right_part)
        if is_possible:
            student_values |= {part.reference: value, **own_values}
    return results


def list_right_entries(variant: Variant, part: Part, response: PartResponse) -> list[float]:
    """Return the exact value of each entry, other than 0 and 1, that `response` has right."""
    answer, answer_type = response.answer, part.answer_type
    assert isinstance(answer, ArrayAnswer) and isinstance(answer_type, NumberListType)
    key = answer_type.list_keys(variant, part)[0]
    if key.answer.shape != answer.shape or len(set(answer.numbers)) < 2:
        return []
    pairs = zip(key.answer.numbers, _list_verdicts(key, answer), strict=True)
    return [entry for entry, verdict in pairs if verdict == "correct" and entry not in (0, 1)]


def count_separate_errors(variant: Variant, part: Part, response: PartResponse) -> int:
    """Return the number of distinct wrong entries that do not follow from the response's others."""
    answer, answer_type = response.answer, part.answer_type
    assert isinstance(answer, ArrayAnswer) and isinstance(answer_type, NumberListType)
    key = answer_type.list_keys(variant, part)[0]
    if key.answer.shape != answer.shape or part.spec.up_to:
        return 1
    verdicts = _list_verdicts(key, answer)
    value = response.to_step_value(part, variant.rules.significant_figures)
    own_values = map_entry_values(variant, part, value)
    followed_indexes = _find_followed_entries(variant, part, answer, verdicts, own_values)
    return len(
        {
            entry
            for index, entry in enumerate(answer.entries)
            if verdicts[index] == "wrong" and index not in followed_indexes
        }
    )


def _mark_entries(
    variant: Variant,
    part: Part,
    answer: ArrayAnswer,
    mark: Mark,
    student_values: Mapping[StepReference, Value],
    has_right_part: bool,
) -> Mark:
    answer_type = part.answer_type
    assert isinstance(answer_type, NumberListType)
    keys = answer_type.list_keys(variant, part)
    if mark.verdict == "wrong" and any(
        answer_type.accepts_answer(part, key, answer, allow_coarse=True) for key in keys
    ):
        note = f"Give at least {variant.rules.significant_figures} significant figures."
        mark = replace(mark, verdict="imprecise", note=note, score=part.marks / 2)
    keys = tuple(key for key in keys if key.answer.shape == answer.shape)
    if part.input_form != "grid" or part.spec.up_to or not keys:
        return mark
    key = max(keys, key=lambda key: _list_verdicts(key, answer).count("correct"))
    verdicts = _list_verdicts(key, answer)
    # Zeros and ones can be guessed, as can one number written throughout.
    indexes = [index for index, entry in enumerate(key.answer.entries) if entry not in (0, 1)]
    has_evidence = any(verdicts[index] == "correct" for index in indexes)
    is_constant = len(answer.numbers) > 1 and len(set(answer.numbers)) == 1
    if (has_evidence or has_right_part) and not is_constant:
        for index in _find_followed_entries(variant, part, answer, verdicts, student_values):
            verdicts[index] = "follow_through"
    credits = [VERDICT_CREDIT.get(verdict, 0.0) for verdict in verdicts]
    is_earned = mark.verdict == "imprecise" or (
        not is_constant and any(credits[index] for index in indexes)
    )
    rows = answer.split_rows([ENTRY_VERDICT_WORDS[verdict] for verdict in verdicts])
    heading = "Row by row" if len(rows) > 1 else "Entry by entry"
    sentences = [f"{heading}: {'; '.join(map(', '.join, rows))}.", mark.note]
    if any(credits) and not is_earned:
        sentences.append("Entries that could be guessed earn no marks alone.")
    if min(credits) == 1 and is_earned:
        mark = replace(mark, verdict="follow_through", traps=())
    score = part.marks * sum(credits) / len(credits) * is_earned
    return replace(mark, note=" ".join(filter(None, sentences)), score=max(mark.score, score))


def _list_verdicts(key: ArrayKey, answer: ArrayAnswer) -> list[Verdict]:
    def get_entry_verdict(index: int) -> Verdict:
        entry, figures = answer.entries[index], answer.get_figures(index)
        if entry is None:
            return "blank"
        if key.ranges[index].accepts(entry, figures):
            return "correct"
        return "imprecise" if key.ranges[index].is_coarse(entry, figures) else "wrong"

    return list(map(get_entry_verdict, range(len(answer.entries))))


def _find_followed_entries(
    variant: Variant,
    part: Part,
    answer: ArrayAnswer,
    verdicts: list[Verdict],
    student_values: Mapping[StepReference, Value],
) -> list[int]:
    """Return the indexes of the wrong entries that follow from the student's other values."""
    answer_type, references = part.answer_type, find_entry_references(variant, part)
    assert isinstance(answer_type, NumberListType)
    indexes = []
    for index, verdict in enumerate(verdicts):
        if verdict not in ("wrong", "imprecise") or not student_values:
            continue
        excluded = (part.reference, references.get(index))
        values = {ref: value for ref, value in student_values.items() if ref not in excluded}
        evaluator = variant.exact_evaluator.copy_with_overrides((), values)
        try:
            key = answer_type.build_key(variant, part, evaluator.evaluate_reference(part.reference))
        except FormulaError, KeyError:
            continue
        if key.answer.shape == answer.shape and _list_verdicts(key, answer)[index] == "correct":
            entry_range = key.ranges[index]
            if entry_range.value and entry_range.error_bound < abs(entry_range.value) / 4:
                indexes.append(index)
    return indexes
