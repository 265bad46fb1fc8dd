"""Detection of one slip in a value that no part asks for, from the several answers that it spoils.

The value is solved for from the first wrong answer. The other answers then confirm or refute it.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from copy import replace
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from drillbook.common.errors import SpecError
from drillbook.generator.formula.traced import TracedNumber, to_traced_number
from drillbook.generator.variant.accepted_range import AcceptedRange
from drillbook.generator.variant.answer_types.number_list import ArrayAnswer, NumberListType
from drillbook.generator.variant.evaluator import Evaluator, StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking import slips
from drillbook.grader.marking.diagnosis import TrapClassifier
from drillbook.grader.marking.model import Mark
from drillbook.grader.marking.response import PartResponse

MAX_ITERATION_COUNT = 16
INITIAL_RELATIVE_STEP = 0.02
MAX_ANCHOR_COUNT = 2
# Values are tried from the first wrong answer backwards, up to this many.
MAX_CANDIDATE_COUNT = 60
# A prediction that is less certain than this share of its value confirms nothing.
MAX_RELATIVE_UNCERTAINTY = 0.1
MIN_CONFIRMATION_COUNT = 2
_UNEXPLAINED_VERDICTS = ("wrong", "imprecise", "trap")


@dataclass(frozen=True, slots=True)
class SharedSlip:
    """A slip that first shows in `origin`, and explains the wrong answers to `parts`.

    `confirmation_count` counts the distinct wrong numbers that it predicts. `is_recognized` means
    that the inferred value is a miscount, a dropped factor or a miscopy of the right one.
    """

    origin: Part
    parts: tuple[Part, ...]
    confirmation_count: int
    is_recognized: bool

    @property
    def is_evidence(self) -> bool:
        """Whether the slip alone shows work on this variant's numbers."""
        return self.is_recognized and self.confirmation_count >= MIN_CONFIRMATION_COUNT

    @property
    def is_confirmed(self) -> bool:
        """Whether separate mistakes are unlikely to give the same answers."""
        return self.confirmation_count + self.is_recognized >= MIN_CONFIRMATION_COUNT


@dataclass(frozen=True, eq=False)
class _Observation:
    """One typed number of `part`, with the calculation and the range of its right value."""

    part: Part
    number: TracedNumber
    right_range: AcceptedRange
    answer: float
    written_figures: int | None

    @cached_property
    def calculation(self) -> slips.Calculation:
        return slips.Calculation(self.number)

    @cached_property
    def is_right(self) -> bool:
        return self.right_range.accepts(self.answer, self.written_figures)

    def build_range(self, value: float, extra_error: float = 0.0) -> AcceptedRange:
        """Return the range around `value`, with the right answer's relative rounding error."""
        right = self.right_range
        error = right.error_bound * (abs(value / right.value) if right.value else 1)
        return AcceptedRange(value, error + extra_error, right.significant_figures)


def find_shared_slip(classifier: TrapClassifier, marks: Mapping[Part, Mark]) -> SharedSlip | None:
    """Return the slip that explains several of the provisional `marks`, or None."""
    wrong_parts = [part for part, mark in marks.items() if mark.verdict in _UNEXPLAINED_VERDICTS]
    if len(wrong_parts) < 2 or all(marks[part].verdict != "wrong" for part in wrong_parts):
        return None
    if not any(map(_is_observable, wrong_parts)):
        return None
    return _SlipSearch(classifier, marks, wrong_parts).find_slip()


def _is_observable(part: Part) -> bool:
    """Return whether each typed number of `part` has one right value with its own calculation."""
    return part.input_form in ("number", "grid") and not (part.alternatives or part.spec.up_to)


class _SlipSearch:
    """The search over the values that several of `wrong_parts` depend on."""

    def __init__(
        self, classifier: TrapClassifier, marks: Mapping[Part, Mark], wrong_parts: Sequence[Part]
    ) -> None:
        self._variant, self._responses = classifier.variant, classifier.responses
        self._marks = marks
        self._wrong_parts = wrong_parts
        self._evaluator = _build_evaluator(self._variant, list(marks))
        self._observations = [
            observation
            for part, mark in marks.items()
            if _is_observable(part) and (mark.verdict == "correct" or part in wrong_parts)
            for observation in _iter_observations(
                self._variant, self._evaluator, part, self._responses[part]
            )
        ]

    def find_slip(self) -> SharedSlip | None:
        """Return the best confirmed slip that gives one of the first wrong answers."""
        errors = [item for item in self._observations if not item.is_right]
        anchors = {item.part: item for item in reversed(errors)}
        for anchor in list(reversed(anchors.values()))[:MAX_ANCHOR_COUNT]:
            others = [item for item in errors if item.part is not anchor.part]
            nodes = [
                node
                for node in reversed(anchor.calculation.nodes[:-1])
                if (node.op == "step" or not node.args)
                and (
                    any(node in item.calculation for item in others)
                    or node.node_id in self._choice_inputs
                )
            ]
            if candidates := [
                slip
                for node in nodes[:MAX_CANDIDATE_COUNT]
                for slip in self._iter_slips(node, anchor)
            ]:
                return max(
                    candidates,
                    key=lambda slip: (len(slip.parts), slip.confirmation_count, slip.is_recognized),
                )
        return None

    @cached_property
    def _choice_inputs(self) -> dict[object, StepReference]:
        """The numeric steps, by node id, of the wrong parts that are no observations."""
        evaluator = self._evaluator
        return {
            value.node_id: reference
            for part in self._wrong_parts
            if not _is_observable(part)
            for reference in self._variant.exact_evaluator.list_dependencies(part.reference)[:-1]
            if isinstance(value := evaluator.evaluate_reference(reference), TracedNumber)
        }

    def _iter_slips(self, node: TracedNumber, anchor: _Observation) -> Iterator[SharedSlip]:
        """Yield each slip in `node` that gives `anchor`, and that no other number refutes."""
        users = [item for item in self._observations if item is not anchor]
        users = [item for item in users if node in item.calculation]
        if any(item.number is node for item in users):
            return
        for value, uncertainty in _iter_solutions(node, anchor):
            if (explained := _list_explained(node, value, uncertainty, users)) is None:
                continue
            parts = {anchor.part} | {
                part
                for part in {item.part for item in explained}
                if all(
                    item.is_right or item in explained
                    for item in self._observations
                    if item.part is part
                )
            }
            remaining = [part for part in self._wrong_parts if part not in parts]
            # A choice often matches by chance, so it counts only if no error is left over.
            can_explain_all = node.node_id in self._choice_inputs and not any(
                map(_is_observable, remaining)
            )
            if len(parts) == 1 and not can_explain_all:
                continue
            figures = self._variant.rules.significant_figures
            slip_value = _find_slip_value(node, value, uncertainty, figures)
            if can_explain_all and slip_value is not None:
                # The classifier caches evaluators by step, so each value needs its own.
                classifier = TrapClassifier(self._variant, self._responses)
                values = {self._choice_inputs[node.node_id]: slip_value}
                if all(classifier.matches_derivation(part, (), values) for part in remaining):
                    parts.update(remaining)
            origin, *later_parts = (part for part in self._wrong_parts if part in parts)
            confirmations = {abs(item.answer) for item in explained} - {abs(anchor.answer)}
            if any(_is_trivial(item, node) for item in explained) or all(
                self._marks[part].verdict == "trap" for part in later_parts
            ):
                confirmations.clear()  # Copying, or the traps, would explain these answers as well.
            is_recognized = slip_value is not None
            if later_parts and (confirmations or is_recognized):
                yield SharedSlip(origin, tuple(later_parts), len(confirmations), is_recognized)


def _build_evaluator(variant: Variant, parts: Sequence[Part]) -> Evaluator:
    """Return an exact evaluator in which equal counts of different steps are different nodes."""
    evaluator = variant.exact_evaluator
    copies = {
        reference: replace(to_traced_number(value))
        for part in parts
        for reference in evaluator.list_dependencies(part.reference)
        if type(value := evaluator.evaluate_reference(reference)) in (int, float)
    }
    if not copies:
        return evaluator
    separated = evaluator.copy_with_overrides((), copies)
    try:
        for part in parts:
            separated.evaluate_reference(part.reference)
    except SpecError, KeyError:  # A formula needs a plain integer, or exceeds the work budget.
        return evaluator
    return separated


def _iter_observations(
    variant: Variant, evaluator: Evaluator, part: Part, response: PartResponse
) -> Iterator[_Observation]:
    answer, answer_type = response.answer, part.answer_type
    if isinstance(answer, int | float):
        number, right_range = variant.get_number(part, evaluator), variant.get_accepted_range(part)
        yield _Observation(part, number, right_range, answer, response.significant_figures)
    elif isinstance(answer, ArrayAnswer) and isinstance(answer_type, NumberListType):
        key = answer_type.list_keys(variant, part)[0]
        if key.answer.shape == answer.shape and None not in answer.entries:
            numbers = answer_type.list_numbers(evaluator.evaluate_reference(part.reference))
            for index, entry in enumerate(answer.numbers):
                figures = answer.get_figures(index)
                yield _Observation(part, numbers[index], key.ranges[index], entry, figures)


def _list_explained(
    node: TracedNumber, value: float, uncertainty: float, users: Sequence[_Observation]
) -> list[_Observation] | None:
    """Return the wrong `users` that `value` in `node` predicts closely; None if one refutes it."""
    explained = []
    for item in users:
        predicted = item.calculation.compute_result([node], value)
        error = abs(item.calculation.compute_result([node], value + uncertainty) - predicted)
        if not math.isfinite(error) or not item.build_range(predicted, error).accepts(
            item.answer, item.written_figures
        ):
            return None
        if not item.is_right and error <= MAX_RELATIVE_UNCERTAINTY * abs(predicted):
            explained.append(item)
    return explained


def _is_trivial(item: _Observation, node: TracedNumber) -> bool:
    """Return whether `item` is 0, 1, a copy of an input, or the result with `node` at 0."""
    if abs(item.answer) in (0, 1) or slips.is_copied_input(item.answer, item.number):
        return True
    remainder = item.calculation.compute_result([node], 0)
    return math.isfinite(remainder) and item.build_range(remainder).accepts(
        item.answer, item.written_figures
    )


def _find_slip_value(
    node: TracedNumber, value: float, uncertainty: float, figures: int
) -> float | None:
    """Return a value of `node` after one slip that is within `uncertainty` of `value`, or None."""
    slip_values = chain(
        slips.iter_slip_values(node),
        slips.iter_miscopied_values(node.value, figures),
        slips.iter_other_slip_values(node, figures),
    )
    return next((item for item in slip_values if abs(item - value) <= uncertainty), None)


def _iter_solutions(node: TracedNumber, anchor: _Observation) -> Iterator[tuple[float, float]]:
    """Yield each value of `node` that gives the answer of `anchor`, with its uncertainty."""
    offset = INITIAL_RELATIVE_STEP * (abs(node.value) or 1)
    starts = [node.value + offset, node.value - offset]
    above, below = (
        anchor.calculation.compute_result([node], start) - anchor.number.value for start in starts
    )
    # At a turning point, such as a mean in a sum of squares, each side has a solution.
    for start in starts if above * below > 0 else starts[:1]:
        if solution := _solve_node(node, anchor, start):
            yield solution


def _solve_node(
    node: TracedNumber, anchor: _Observation, value: float
) -> tuple[float, float] | None:
    """Return one solution by the secant method from the right value and `value`, or None."""
    tolerance = anchor.build_range(anchor.answer).tolerance
    previous, previous_residual = node.value, anchor.number.value - anchor.answer
    for _ in range(MAX_ITERATION_COUNT):
        residual = anchor.calculation.compute_result([node], value) - anchor.answer
        if not math.isfinite(residual):
            value = (value + previous) / 2
            continue
        if residual == previous_residual or value == previous:
            return None
        slope = (residual - previous_residual) / (value - previous)
        if abs(residual) <= tolerance / 100 + 1e-12:
            return value, abs(tolerance / slope)
        previous, previous_residual = value, residual
        value -= residual / slope
        # A step across zero often crosses a pole, as with a denominator.
        if value * previous < 0 and abs(previous) > abs(node.value) / 50:
            value = previous / 4
    return None
