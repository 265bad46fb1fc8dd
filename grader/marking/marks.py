"""The verdict and the marks for each part of one variant."""

from collections.abc import Mapping
from dataclasses import replace

from drillbook.common.errors import UnreadableAnswer
from drillbook.generator.formula.error_propagation import compute_half_ulp
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.credit import compute_partial_credit
from drillbook.generator.variant.entry_references import map_entry_values
from drillbook.generator.variant.evaluator import StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking import follow_through, wording
from drillbook.grader.marking.diagnosis import StudentValues, TrapClassifier, TrapIds
from drillbook.grader.marking.entries import apply_entry_marks
from drillbook.grader.marking.model import VERDICT_CREDIT, Mark, Verdict
from drillbook.grader.marking.response import PartResponse, read_response
from drillbook.grader.marking.shared_slip import find_shared_slip
lazy from drillbook.grader.marking import formulas

__all__ = ["VERDICT_CREDIT", "Mark", "Verdict", "mark_variant"]

BY_HAND_NOTE = "This part is marked by hand."


def mark_variant(variant: Variant, raw_answers: Mapping[str, str]) -> tuple[Mark, ...]:
    """Return a mark for every part of `variant`, given `raw_answers` by part letter."""
    marks: dict[Part, Mark] = {}
    responses: dict[Part, PartResponse] = {}
    for part in variant.parts:
        marks[part], response = _mark_against_key(variant, part, raw_answers.get(part.letter, ""))
        if response:
            responses[part] = response
    if all(marks[part].verdict == "correct" for part in responses):
        return tuple(marks.values())
    variant.share_exact_values()
    for part, mark in _ResponseMarker(variant, responses).mark_responses(marks).items():
        score = _compute_score(variant, part, mark, responses[part])
        marks[part] = mark if score == mark.score else replace(mark, score=score)
    if any(part.has_entries for part in responses):
        marks = apply_entry_marks(variant, responses, marks)
    return tuple(marks.values())


def _mark_against_key(variant: Variant, part: Part, text: str) -> tuple[Mark, PartResponse | None]:
    """Return the mark that `text` earns with no regard to other parts, and its response, if any.

    A `wrong` with no note is still to be diagnosed.
    """
    letter, max_score = part.letter, part.marks
    if part.input_form == "prose":
        # Answers on paper are not typed in, so an empty cell does not mean a blank.
        return Mark(letter, text, "review", 0.0, max_score, note=BY_HAND_NOTE), None
    try:
        response = read_response(variant, part, text)
    except UnreadableAnswer as error:
        is_wrong = error.cause in ("unevaluated-derivative", "wrong-size")
        mark = Mark(
            letter, text, "wrong" if is_wrong else "review", 0, max_score, note=error.message
        )
        return replace(mark, score=_compute_score(variant, part, mark, None)), None
    if response is None:
        return Mark(letter, text, "blank", 0.0, max_score), None
    verdict: Verdict = "wrong"
    if not (note := wording.describe_unevaluated_answer(variant, part, response)):
        if response.is_right(variant, part):
            verdict = "correct"
            if part.input_form == "formula":
                copy = formulas.find_copy_verdict(variant, part, response.answer)
                verdict, note = copy or (verdict, note)
        elif (rescaled := wording.rescale_percentage(variant, part, response)) is not response:
            verdict, response = "correct", rescaled
    score = max_score * (verdict == "correct") or 0.0
    return Mark(letter, text, verdict, score, max_score, response.display_text, note=note), response


class _ResponseMarker:
    """Assigns verdicts to one student's `responses`, in the order of the parts.

    `known_traps` were named by an earlier pass over the same responses.
    """

    def __init__(
        self, variant: Variant, responses: dict[Part, PartResponse], known_traps: TrapIds = ()
    ) -> None:
        self.known_traps = known_traps
        self.variant = variant
        self.responses = responses
        self.classifier = TrapClassifier(variant, responses)
        self.deviating_parts: list[Part] = []
        self.charged_traps: TrapIds = ()
        self.sources: dict[Part, list[Part]] = {}
        self.unstable_parts: set[Part] = set()

    def mark_responses(self, key_marks: Mapping[Part, Mark]) -> dict[Part, Mark]:
        """Return `key_marks` diagnosed, for the parts that have a response. Scores are not set."""
        marks = {part: key_marks[part] for part in self.responses}
        student_values: dict[StepReference, Value] = {}
        unrecorded_parts: list[Part] = []
        for part, mark in marks.items():
            if mark.verdict == "wrong" and not mark.note:
                for earlier_part in unrecorded_parts:
                    self._record_value(earlier_part, marks[earlier_part], student_values)
                unrecorded_parts.clear()
                earlier_values = {
                    reference: value
                    for reference, value in student_values.items()
                    if self.deviating_parts and reference != part.step_reference
                }
                marks[part] = self._assign_verdict(part, mark, earlier_values)
            unrecorded_parts.append(part)
        if not self.known_traps and any(
            mark.verdict == "wrong"
            and follow_through.find_ill_conditioned_trap(self.classifier, part, self.charged_traps)
            for part, mark in marks.items()
        ):
            # A trap named in a later part first shows in this one, which must take the charge.
            second_pass = _ResponseMarker(self.variant, self.responses, self.charged_traps)
            return second_pass.mark_responses(key_marks)
        marks |= self._mark_trap_pair(marks)
        if slip := find_shared_slip(self.classifier, marks):
            note = follow_through.SHARED_SLIP_NOTE.format(letter=slip.origin.letter)
            for part in slip.parts:
                self.sources[part] = [slip.origin]
                marks[part] = replace(
                    marks[part], verdict="follow_through", note=note, traps=(), student_values={}
                )
        return follow_through.apply_evidence_rules(
            self.classifier, marks, self.sources, slip, self.unstable_parts
        )

    def _record_value(
        self, part: Part, mark: Mark, student_values: dict[StepReference, Value]
    ) -> None:
        """Add the response to `part` to `student_values`, and note whether it deviates."""
        variant, response = self.variant, self.responses[part]
        figures = variant.rules.significant_figures
        is_exact = mark.verdict == "correct" and response.answer == variant.answer(part)
        # The 27 of an exact 27.0 is not a value rounded to two figures.
        value = (
            part.answer_type.to_step_value(part, response.answer, figures)
            if is_exact
            else response.to_step_value(part, figures)
        )
        student_values |= {part.reference: value, **map_entry_values(variant, part, value)}
        if mark.verdict != "correct" or not (is_exact or self._is_plain_rounding(part)):
            self.deviating_parts.append(part)

    def _is_plain_rounding(self, part: Part) -> bool:
        """Return whether the right response to `part` leads to the key's later answers."""
        response, figures = self.responses[part], self.variant.rules.significant_figures
        if part.alternatives or part.has_entries:
            return False
        if part.kind != "number" or not isinstance(response.answer, int | float):
            return True
        right_value = self.variant.get_number(part).value
        return abs(response.answer - right_value) <= compute_half_ulp(right_value, figures)

    def _assign_verdict(self, part: Part, mark: Mark, student_values: StudentValues) -> Mark:
        """Return the `mark` of a wrong response with the first verdict that applies."""
        variant, classifier, response = self.variant, self.classifier, self.responses[part]
        if followed := self._mark_follow_through(part, mark, student_values):
            return followed
        if part.input_form == "formula" and (
            note := formulas.find_hold_note(variant, part, response.answer, student_values)
        ):
            return replace(mark, verdict="review", note=note)
        number = None if response.letter else response.answer
        traps, used_values = classifier.find_single_trap(part, student_values)
        traps = traps or follow_through.find_ill_conditioned_trap(
            classifier, part, self.known_traps
        )
        is_coarse = isinstance(number, int | float) and any(
            accepted_range.is_coarse(number, response.significant_figures)
            for accepted_range in variant.list_accepted_ranges(part)
        )
        if is_coarse and not self._is_trap_corroborated(part, traps):
            figures = variant.rules.significant_figures
            note = f"The value is right, but give at least {figures} significant figures."
            return replace(mark, verdict="imprecise", note=note)
        if traps:
            self.charged_traps += follow_through.list_single_charge_traps(classifier, traps)
            return replace(mark, verdict="trap", traps=traps, student_values=used_values)
        if held := follow_through.mark_rounded_tie(classifier, part, mark, student_values):
            return held
        if sources := follow_through.find_unstable_sources(
            classifier, part, student_values, self.deviating_parts
        ):
            self.sources[part] = sources
            self.unstable_parts.add(part)
            note = (
                f"This can follow from your own answer to {follow_through.format_letters(sources)}."
            )
            return replace(mark, verdict="follow_through", note=note)
        if note := wording.describe_key_doubt(variant, part, response):
            return replace(mark, verdict="review", note=note)
        note = wording.describe_percent_error(variant, part, response)
        return replace(mark, verdict="wrong", note=note)

    def _is_trap_corroborated(self, part: Part, traps: TrapIds) -> bool:
        """Return whether `traps` also explain a wrong answer to a part other than `part`."""
        return bool(traps) and any(
            self.classifier.matches_derivation(other, traps, {})
            and not self.classifier.is_right(other)
            for other in self.responses
            if other is not part
        )

    def _mark_follow_through(self, part: Part, mark: Mark, values: StudentValues) -> Mark | None:
        """Return `mark` as follow-through, before the test for evidence, or None."""
        traps, used_values = follow_through.find_repeated_traps(
            self.classifier, part, self.charged_traps, values
        )
        if traps:
            if used_values:
                self.sources[part] = follow_through.find_sources(
                    self.classifier, part, used_values, self.deviating_parts, traps
                )
            note = follow_through.REPEATED_TRAP_NOTE
            return replace(
                mark, verdict="follow_through", note=note, traps=traps, student_values=used_values
            )
        sources = follow_through.find_sources(self.classifier, part, values, self.deviating_parts)
        if not sources:
            return None
        self.sources[part] = sources
        letters = follow_through.format_letters(sources)
        note = f"This follows correctly from your own answer to {letters}."
        return replace(mark, verdict="follow_through", note=note, student_values=values)

    def _mark_trap_pair(self, marks: Mapping[Part, Mark]) -> dict[Part, Mark]:
        """Return new marks for the wrong parts that two traps explain together."""
        pair, explained = self.classifier.find_trap_pair(
            [
                part
                for part, mark in marks.items()
                if part.is_numeric and mark.verdict == "wrong" and not mark.note
            ]
        )
        results: dict[Part, Mark] = {}
        if not pair:
            return results
        charged_traps = set[str]()
        for part, mark in marks.items():
            if part in explained:
                is_repeated = charged_traps.issuperset(pair)
                results[part] = mark = replace(
                    mark,
                    verdict="follow_through" if is_repeated else "trap",
                    traps=pair,
                    note=follow_through.REPEATED_TRAP_NOTE * is_repeated,
                )
            charged_traps.update(
                follow_through.list_single_charge_traps(self.classifier, mark.traps)
            )
        return results


def _compute_score(
    variant: Variant, part: Part, mark: Mark, response: PartResponse | None
) -> float:
    credit = VERDICT_CREDIT.get(mark.verdict, 0.0)
    if response and mark.verdict in ("trap", "wrong"):
        credit = compute_partial_credit(variant, part, response.answer, mark.traps)
    is_lettered_choice = part.input_form == "single_choice" and (
        part.is_numeric or bool(part.options)
    )
    if is_lettered_choice and mark.verdict in ("trap", "wrong") and not credit:
        credit = -variant.rules.penalty
    return credit * part.marks or 0.0
