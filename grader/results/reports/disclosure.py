"""Which feedback on a question may be shown while other students have not yet submitted."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from typing import Literal

from drillbook.common.errors import FormulaError
from drillbook.generator.presentation.question import render_template
from drillbook.generator.variant.evaluator import Evaluator, StepReference
from drillbook.generator.variant.parts import Part
from drillbook.grader.results.model import PartResult
from drillbook.grader.results.paper_marker import PreparedQuestion
from drillbook.grader.results.reports.facts import FactKey, QuestionFacts, compute_trap_key


@dataclass(frozen=True, slots=True)
class Disclosure:
    """What is withheld from the feedback on one question.

    `shared_parts` has the letters of the parts whose answer is also on an outstanding paper.
    `withheld_solutions` adds those whose working shows such an answer. `withheld_traps` has the
    ids of the traps whose explanation settles a statement on an outstanding paper.
    """

    shared_parts: frozenset[str] = frozenset()
    withheld_solutions: frozenset[str] = frozenset()
    withheld_traps: frozenset[str] = frozenset()

    def is_revealed_by(self, result: PartResult) -> bool:
        """Return whether the raw answer in `result`, with its verdict, can reveal a shared answer.

        A trap's value can be another part's answer, as when precision and recall are swapped.
        """
        return result.letter in self.shared_parts or bool(self.shared_parts and result.traps)


@dataclass(frozen=True, slots=True)
class DisclosurePolicy:
    """`outstanding_keys` holds the fact keys of every paper that has not yet been submitted."""

    solutions: Literal["auto", "show", "withhold"]
    outstanding_keys: Set[FactKey]

    def decide_disclosure(self, prepared: PreparedQuestion) -> Disclosure:
        """Return what to withhold from a student who was asked `prepared`."""
        disclosure = Disclosure()
        if self.solutions != "show" and self.outstanding_keys:
            disclosure = _find_overlap(prepared, self.outstanding_keys)
        if self.solutions != "withhold":
            return disclosure
        letters = frozenset(part.letter for part in prepared.variant.parts)
        return Disclosure(disclosure.shared_parts, letters, disclosure.withheld_traps)


def _find_overlap(prepared: PreparedQuestion, outstanding_keys: Set[FactKey]) -> Disclosure:
    variant, facts = prepared.variant, QuestionFacts(prepared)
    shared_parts = frozenset(
        part.letter
        for part, prompt in zip(variant.parts, prepared.question.parts, strict=True)
        if not outstanding_keys.isdisjoint(facts.collect_part_keys(part, prompt))
    )
    _ = prepared.solutions  # Evaluates the steps that only the solutions' prose reads.
    shared_steps = {
        part.step_reference for part in variant.parts if part.letter in shared_parts
    } - {None}
    for reference in list(variant.exact_evaluator.inputs):
        try:
            if not outstanding_keys.isdisjoint(facts.collect_step_keys(reference)):
                shared_steps.add(reference)
        except FormulaError, KeyError:  # A step with no value on these numbers is never printed.
            continue
    withheld_solutions = set(shared_parts)
    explained_steps: set[StepReference] = set()
    for part in variant.parts if shared_steps else ():
        new_steps = (
            set(
                variant.exact_evaluator.list_dependencies(part.step_reference)
                if part.step_reference
                else ()
            )
            - explained_steps
        )
        explained_steps |= new_steps
        if part.letter not in shared_parts and not shared_steps.isdisjoint(
            _find_printed_references(variant.exact_evaluator, part, new_steps)
        ):
            withheld_solutions.add(part.letter)
    traps = frozenset(
        trap_id for trap_id in variant.spec.traps if compute_trap_key(trap_id) in outstanding_keys
    )
    return Disclosure(shared_parts, frozenset(withheld_solutions), traps)


def _find_printed_references(
    evaluator: Evaluator, part: Part, explained_steps: Iterable[StepReference]
) -> Iterator[StepReference]:
    """Yield the steps whose values the solution of `part` can print, in its working or prose."""
    with evaluator.record_reads() as pending:
        render_template(part.spec.solution, evaluator, part.bindings)
        for reference in explained_steps:
            step = evaluator.spec.steps[reference.step]
            for template in (step.say, step.then, step.symbol, step.rule):
                if template:
                    template.interpolate(evaluator, evaluator.get_bindings(reference))
            pending += [reference, *evaluator.inputs[reference]]
    visited: set[StepReference] = set()
    while pending:
        if (reference := pending.pop()) not in visited:
            visited.add(reference)
            yield reference
            if not evaluator.spec.steps[
                reference.step
            ].is_shown:  # It may only pass its inputs on, in a list.
                pending += evaluator.inputs[reference]
