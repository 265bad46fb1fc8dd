"""Apply the acceptance rule to the number boxes of one part, with its variant as the key."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, partial

from drillbook.common.errors import DrillbookError, UnreadableAnswer
from drillbook.generator.formula.number_format import format_decimal
from drillbook.generator.variant.answer_types.number_list import ArrayAnswer, NumberListType
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.answers import read_answer
from drillbook.grader.marking.marks import mark_variant
from drillbook.grader.marking.response import read_response
from drillbook.grader.scans.acceptance import BoxDecision, Outcome, decide_box
from drillbook.grader.scans.boxes import BoxReading
from drillbook.grader.scans.spellings import list_spellings

_EXACT_FIGURE_COUNT = 12


def decide_number(
    variant: Variant,
    part: Part,
    reading: BoxReading,
    accepted_answers: Mapping[str, str],
    likely_answers: Mapping[str, str],
) -> BoxDecision:
    """Return the decision on the box of `part`.

    Both mappings have the earlier parts' texts by letter. `likely_answers` includes held readings.
    """
    get_outcome = cache(partial(_compute_outcome, variant, part, accepted_answers))
    decision = decide_box(reading, get_outcome, ())
    if decision.status != "accepted" or get_outcome(decision.text).kind == "right":
        return decision  # Only a fail depends on the spellings, which are slow to derive.
    followed, *followed_traps = _list_follow_through_values(variant, part, likely_answers)
    right_spellings = list_spellings([*variant.list_right_answers(part), followed])
    trap_spellings = list_spellings([*variant.get_trap_answers(part).values(), *followed_traps])
    return decide_box(reading, get_outcome, right_spellings, trap_spellings)


def decide_entries(variant: Variant, part: Part, readings: Sequence[BoxReading]) -> BoxDecision:
    """Return the decision on the grid of `part`, which is held if any of its entries is."""
    answer, answer_type = variant.answer(part), part.answer_type
    assert isinstance(answer, ArrayAnswer) and isinstance(answer_type, NumberListType)
    if len(answer.entries) != len(readings):  # A correction has changed the shape.
        return BoxDecision("review", "", "malformed")
    right_texts = [format_decimal(value or 0, _EXACT_FIGURE_COUNT) for value in answer.entries]

    def join_entries(texts: Sequence[str]) -> str:
        return answer_type.format_rows_text(
            answer.split_rows([text.replace(",", ".") or "_" for text in texts])
        )

    def list_entry_spellings(answers: Sequence[object], index: int) -> set[str]:
        arrays = (item.entries for item in answers if isinstance(item, ArrayAnswer))
        return list_spellings(entries[index] for entries in arrays if index < len(entries))

    def decide_entry(index: int) -> BoxDecision:
        trap_spellings = list_entry_spellings([*variant.get_trap_answers(part).values()], index)

        @cache
        def get_outcome(text: str) -> Outcome:
            try:
                number = read_answer(text).number
                is_comma_decimal = number == read_answer(text.replace(",", ".")).number
            except UnreadableAnswer:
                return Outcome("review")
            if not is_comma_decimal:
                return Outcome("review")
            grid = join_entries([*right_texts[:index], text, *right_texts[index + 1 :]])
            if _compute_outcome(variant, part, {}, grid).kind == "right":
                return Outcome("right")
            return Outcome("trap" if text.replace(",", ".") in trap_spellings else "wrong", number)

        right_spellings = list_entry_spellings(variant.list_right_answers(part), index)
        return decide_box(readings[index], get_outcome, right_spellings, trap_spellings)

    decisions = list(map(decide_entry, range(len(readings))))
    statuses = {decision.status for decision in decisions}
    if statuses == {"blank"}:
        return decisions[0]
    text = join_entries([decision.text for decision in decisions])
    if statuses == {"accepted"}:
        return BoxDecision("accepted", text)
    reasons = (decision.reason for decision in decisions if decision.reason)
    return BoxDecision("review", text, next(reasons, "empty-entry"))


def _compute_outcome(
    variant: Variant, part: Part, earlier_answers: Mapping[str, str], text: str
) -> Outcome:
    try:
        marks = mark_variant(variant, {**earlier_answers, part.letter: text})
    except Exception:  # One student's values must not abort grading for the class.
        return Outcome("review")
    mark = marks[variant.parts.index(part)]
    verdict = mark.held_verdict or mark.verdict
    if verdict in ("review", "blank"):
        return Outcome("review")
    if verdict in ("correct", "follow_through"):
        return Outcome("right", (mark.verdict, mark.traps))
    if verdict == "wrong" and mark.score <= 0:
        return Outcome("wrong")
    return Outcome("trap", (mark.verdict, mark.score, mark.traps))


def _list_follow_through_values(
    variant: Variant, part: Part, earlier_answers: Mapping[str, str]
) -> list[object]:
    """Return the value of `part` from `earlier_answers`: first with no trap, then with each."""
    step_values = {}
    for earlier in variant.parts:
        text = earlier_answers.get(earlier.letter)
        if text and earlier.step_reference not in (None, part.step_reference):
            with suppress(UnreadableAnswer):
                if response := read_response(variant, earlier, text):
                    figure_count = variant.rules.significant_figures
                    step_values[earlier.reference] = response.to_step_value(earlier, figure_count)

    def evaluate_part(trap_ids: tuple[str, ...]) -> object:
        traps = [variant.get_trap(part, trap_id) for trap_id in trap_ids]
        with suppress(DrillbookError, ArithmeticError, KeyError):
            evaluator = variant.float_evaluator.copy_with_overrides(traps, step_values)
            return variant.evaluate_part(part, evaluator)
        return None

    trap_ids = variant.get_trap_answers(part) if step_values else ()
    return [evaluate_part(()), *(evaluate_part((trap_id,)) for trap_id in trap_ids)]
