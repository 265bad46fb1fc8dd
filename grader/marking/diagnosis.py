"""Identification of the trap, if any, that explains a student's wrong responses."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from drillbook.generator.formula.values import Value, strip_trace
from drillbook.generator.variant.accepted_range import AcceptedRange
from drillbook.generator.variant.evaluator import Evaluator, StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.response import PartResponse

type TrapIds = tuple[str, ...]
type StudentValues = Mapping[StepReference, Value]


class TrapClassifier:
    """Matches one student's `responses` against the derivations of `variant` and its traps."""

    def __init__(self, variant: Variant, responses: Mapping[Part, PartResponse]) -> None:
        self.variant = variant
        self.responses = responses
        self._evaluators: dict[tuple[TrapIds, frozenset[StepReference], bool], Evaluator] = {}

    def get_evaluator(
        self, traps: TrapIds, student_values: StudentValues, *, exact: bool
    ) -> Evaluator:
        """Return a cached evaluator with `traps` applied and `student_values` substituted."""
        variant = self.variant
        if len(traps) == 1 and not student_values and not exact:
            return variant.trap_evaluators[traps[0]]
        # `student_values` only grows, part by part, so its keys identify it.
        cache_key = traps, frozenset(student_values), exact
        if cache_key not in self._evaluators:
            base = variant.exact_evaluator if exact else variant.float_evaluator
            values = (
                student_values
                if exact
                else {reference: strip_trace(value) for reference, value in student_values.items()}
            )
            self._evaluators[cache_key] = base.copy_with_overrides(
                [variant.spec.traps[trap_id] for trap_id in traps], values
            )
        return self._evaluators[cache_key]

    def is_right(self, part: Part) -> bool:
        return self.responses[part].is_right(self.variant, part)

    def matches_derivation(self, part: Part, traps: TrapIds, student_values: StudentValues) -> bool:
        """Return whether the response to `part` results from `traps` and `student_values`."""
        variant, response = self.variant, self.responses[part]
        expected = variant.evaluate_part(
            part, self.get_evaluator(traps, student_values, exact=False)
        )
        return expected is not None and part.answer_type.matches_expected(
            variant,
            part,
            response.answer,
            response.significant_figures,
            expected,
            lambda: self.get_evaluator(traps, student_values, exact=True),
        )

    def find_single_trap(
        self, part: Part, student_values: StudentValues
    ) -> tuple[TrapIds, StudentValues]:
        """Return the trap that explains the response to `part`, and the student values it used."""
        if not (part.is_numeric or part.has_entries or part.kind == "formula"):
            return self._classify_choice(part), {}
        for overrides in ({}, student_values) if student_values else ({},):
            matches = [
                trap.id
                for trap in self.variant.traps
                if self.matches_derivation(part, (trap.id,), overrides)
                and (overrides or not self._is_refuted(part, trap.id))
            ]
            if matches:
                return self._select_best_supported(matches), overrides
        return (), {}

    def _is_refuted(self, part: Part, trap_id: str) -> bool:
        """Return whether a right source of `part` rules out a match that needs rounding error."""
        variant, response = self.variant, self.responses[part]
        expected = variant.evaluate_part(part, variant.trap_evaluators[trap_id])
        if part.input_form != "number" or not isinstance(expected, float):
            return False
        assert isinstance(response.answer, int | float)
        figures = variant.rules.significant_figures
        if AcceptedRange(expected, 0.0, figures).accepts(
            response.answer, response.significant_figures
        ):
            return False
        dependencies = variant.exact_evaluator.list_dependencies(part.reference)[:-1]
        return any(
            source.reference in dependencies
            and trap_id in variant.get_trap_answers(source)
            and self.is_right(source)
            for source in self.responses
        )

    def find_trap_pair(self, unexplained: Sequence[Part]) -> tuple[TrapIds, list[Part]]:
        """Return the only pair of traps that explains parts of `unexplained`, and those parts.

        A guess can match some pair by chance, so the pair must explain two distinct answers.
        """
        matches = []
        for first, second in combinations(self.variant.traps if len(unexplained) > 1 else (), 2):
            if first.formulas.keys().isdisjoint(second.formulas):
                trap_ids = (first.id, second.id)
                parts = [
                    part for part in unexplained if self.matches_derivation(part, trap_ids, {})
                ]
                if len({self.responses[part].answer for part in parts}) > 1:
                    matches.append((trap_ids, parts))
        return matches[0] if len(matches) == 1 else ((), [])

    def _classify_choice(self, part: Part) -> TrapIds:
        """Return the traps behind a wrong choice.

        Any error can give a wrong label, so a trap must also agree with all earlier responses.
        """
        answer = self.responses[part].answer
        if choice_traps := self.variant.get_choice_traps(part):
            chosen = [answer] if isinstance(answer, str) else answer
            right_answer = self.variant.answer(part)
            assert isinstance(chosen, list | frozenset | tuple)
            assert isinstance(right_answer, str | frozenset | tuple)
            wrong_names = [
                name
                for name in choice_traps
                if name in chosen and name not in _as_set(right_answer)
            ]
            return tuple(dict.fromkeys(choice_traps[name] for name in wrong_names))
        earlier_parts = list(self.responses)[: list(self.responses).index(part)]
        matches = [
            trap.id
            for trap in self.variant.traps
            if self.matches_derivation(part, (trap.id,), {})
            and all(self._is_consistent_with_trap(other, trap.id) for other in earlier_parts)
            and not self._is_numeric_evidence_missing(trap.id)
        ]
        return self._select_best_supported(matches)

    def _is_consistent_with_trap(self, part: Part, trap_id: str) -> bool:
        if trap_id in self.variant.get_trap_answers(part):
            return self.matches_derivation(part, (trap_id,), {})
        return self.is_right(part)

    def _is_numeric_evidence_missing(self, trap_id: str) -> bool:
        """Return whether the trap changes numeric parts, yet no numeric response matches it."""
        variant = self.variant
        affected_parts = [
            part
            for part in variant.parts
            if part.is_numeric and trap_id in variant.get_trap_answers(part)
        ]
        return bool(affected_parts) and not any(
            part in self.responses and self.matches_derivation(part, (trap_id,), {})
            for part in affected_parts
        )

    def _select_best_supported(self, trap_ids: list[str]) -> TrapIds:
        """Return the one of `trap_ids` that agrees with most responses, or most exactly."""
        if len(trap_ids) < 2:
            return tuple(trap_ids)
        support = {
            trap_id: sum(self._is_consistent_with_trap(part, trap_id) for part in self.responses)
            for trap_id in trap_ids
        }
        best = [trap_id for trap_id in trap_ids if support[trap_id] == max(support.values())]
        if len(best) > 1:
            best = [trap_id for trap_id in best if self._matches_exactly(trap_id)]
        return tuple(best) if len(best) == 1 else ()

    def _matches_exactly(self, trap_id: str) -> bool:
        """Return whether each number that the trap changes is its value, with no rounding error."""
        figures = self.variant.rules.significant_figures
        matches = [
            isinstance(response.answer, int | float)
            and AcceptedRange(expected, 0.0, figures).accepts(response.answer)
            for part, response in self.responses.items()
            if isinstance(expected := self.variant.get_trap_answers(part).get(trap_id), int | float)
        ]
        return bool(matches) and all(matches)


def _as_set(answer: str | frozenset[str] | tuple[str, ...]) -> frozenset[str]:
    return frozenset([answer] if isinstance(answer, str) else answer)
