"""A spec with its parameters: the right answers, and the answers that each trap produces."""

from collections.abc import Mapping, Sequence
from copy import replace
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from drillbook.common.errors import FormulaError, SpecError
from drillbook.generator.formula.error_propagation import estimate_rounding_error
from drillbook.generator.formula.traced import TracedNumber, to_traced_number
from drillbook.generator.formula.values import format_label, list_items, strip_trace, to_bool
from drillbook.generator.spec.marking_rules import MarkingRules, parse_tolerance
from drillbook.generator.spec.model import Spec, Trap
from drillbook.generator.variant.accepted_range import AcceptedRange
from drillbook.generator.variant.answer_types.list_choice import attach_list_options, is_list_part
from drillbook.generator.variant.answer_types.number_choice import NumberChoiceType
from drillbook.generator.variant.answer_types.number_list import ArrayKey
from drillbook.generator.variant.answer_types.protocol import Answer
from drillbook.generator.variant.credit import get_trap_credit
from drillbook.generator.variant.evaluator import Evaluator
from drillbook.generator.variant.implicit_count import is_whole_result
from drillbook.generator.variant.option_order import reorder_options
from drillbook.generator.variant.parts import Part, assign_letters, build_parts
lazy from drillbook.generator.variant.answer_types.formula_choice import attach_formula_options


@dataclass(frozen=True, eq=False)
class Variant:
    """One instance of a problem. All else is derived from the fields, so a key stores only those.

    `parameters` holds the story, the settings and the drawn values. `numeric_options` holds, by
    part letter, the options of each number or formula that is set as multiple choice.
    `option_orders` holds, for each shuffled part, the spec's index of each printed option.
    """

    spec: Spec
    parameters: Mapping[str, Any]
    rules: MarkingRules = field(default_factory=MarkingRules)
    numeric_options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    option_orders: Mapping[str, Sequence[int]] = field(default_factory=dict)

    @cached_property
    def exact_evaluator(self) -> Evaluator:
        return Evaluator(self.spec, self.parameters, exact=True)

    @cached_property
    def float_evaluator(self) -> Evaluator:
        """A faster evaluator in floats, for screening draws and evaluating traps."""
        return Evaluator(self.spec, self.parameters, exact=False)

    def share_exact_values(self) -> None:
        """Start `float_evaluator`, if it is still unused, from the steps evaluated exactly.

        This saves evaluating a stored variant twice, but values may differ in their last bit, so it
        is not for drawing or printing.
        """
        if "float_evaluator" not in vars(self):
            vars(self)["float_evaluator"] = self.exact_evaluator.copy_in_floats()

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return tuple(
            _attach_options(part, self.numeric_options[part.letter], self.rules)
            if part.letter in self.numeric_options
            else reorder_options(part, self.option_orders.get(part.letter, ()))
            for part in build_parts(self.exact_evaluator, self.rules)
        )

    @cached_property
    def traps(self) -> tuple[Trap, ...]:
        """The traps that replace formulas and whose `when` holds for these parameters."""
        return tuple(
            trap
            for trap in self.spec.traps.values()
            if trap.formulas and (trap.when is None or to_bool(trap.when(self.float_evaluator, {})))
        )

    def get_number(self, part: Part, evaluator: Evaluator | None = None) -> TracedNumber:
        """Return a numeric part's exact value under `evaluator`, by default the right one."""
        evaluator = evaluator or self.exact_evaluator
        return to_traced_number(evaluator.evaluate_reference(part.reference))

    def answer(self, part: Part) -> Answer:
        """Return the right answer to `part`, which must not be marked by hand."""
        return part.to_answer(self.exact_evaluator.evaluate_reference(part.reference))

    def list_right_answers(self, part: Part) -> tuple[Answer, ...]:
        """Return the right answers to `part`, including ties and `alternatives`."""
        return part.answer_type.list_right_answers(self, part)

    def list_numbers(self, part: Part) -> tuple[TracedNumber, ...]:
        """Return a numeric part's exact answer, followed by its distinct `alternatives`."""
        numbers: dict[float, TracedNumber] = {}
        for number in (self.get_number(part), *map(to_traced_number, part.alternatives)):
            numbers.setdefault(number.value, number)
        return tuple(numbers.values())

    def list_accepted_ranges(self, part: Part) -> tuple[AcceptedRange, ...]:
        """Return the accepted range of each of `list_numbers(part)`."""
        if not part.alternatives:
            return (self.get_accepted_range(part),)
        alternatives = self.list_numbers(part)[1:]
        return self.get_accepted_range(part), *(
            self.build_accepted_range(part, number) for number in alternatives
        )

    def list_right_letters(self, part: Part) -> tuple[str, ...]:
        """Return the right options of a numeric multiple-choice part; a correction may leave 0."""
        letters = (
            self.find_option_letter(part, number.value) for number in self.list_numbers(part)
        )
        return tuple(dict.fromkeys(filter(None, letters)))

    def get_accepted_range(self, part: Part, evaluator: Evaluator | None = None) -> AcceptedRange:
        """Return a numeric part's accepted range under `evaluator`, by default the right one."""
        if evaluator is None and part.letter in self._accepted_ranges:
            return self._accepted_ranges[part.letter]
        accepted_range = self.build_accepted_range(part, self.get_number(part, evaluator))
        if evaluator is None:
            self._accepted_ranges[part.letter] = accepted_range
        return accepted_range

    def build_accepted_range(self, part: Part, number: TracedNumber) -> AcceptedRange:
        """Return the range in which `part` accepts `number`."""
        significant_figures = self.rules.significant_figures
        if number.fraction and not number.value:
            raise FormulaError(
                f"The answer to ({part.letter}) is below 1e-308, too small to type.",
                part.spec.location,
                "Use fewer factors, or a problem on log scores.",
            )
        tolerance = parse_tolerance(self.rules.tolerance) or part.spec.tolerance
        if part.kind == "count" and (isinstance(number.value, int) or is_whole_result(number)):
            return AcceptedRange(number.value, 0.0, significant_figures, is_strict=True)
        if tolerance:
            return AcceptedRange(
                number.value,
                tolerance.to_absolute(number.value),
                significant_figures,
                is_strict=True,
            )
        return AcceptedRange(
            number.value,
            estimate_rounding_error(number, significant_figures, self.rules.uses_tables),
            significant_figures,
        )

    def evaluate_part(self, part: Part, evaluator: Evaluator) -> Answer | None:
        """Return the answer to `part` under `evaluator`; None if it is unaffected or fails."""
        if part.step_reference is None or not evaluator.is_affected(part.step_reference.step):
            return None
        try:
            return part.to_answer(evaluator.evaluate_reference(part.step_reference))
        except FormulaError, KeyError:
            return None
        except SpecError:
            # Working from a student's own answer may exceed the work budget.
            if evaluator.has_fixed_values:
                return None
            raise

    def get_trap(self, part: Part, trap_id: str) -> Trap:
        """Return the trap `trap_id`, with the credit that `rules` give it on `part`."""
        trap = self.spec.traps[trap_id]
        credit = get_trap_credit(self, part, trap)
        return trap if credit == trap.credit else replace(trap, credit=credit)

    def get_trap_answers(self, part: Part) -> dict[str, Answer]:
        """Return the wrong answer to `part` by trap id, for the traps that produce one."""
        if part.letter not in self._trap_answers:
            outcomes = {
                name: self.evaluate_part(part, evaluator)
                for name, evaluator in self.trap_evaluators.items()
            }
            self._trap_answers[part.letter] = {
                trap_id: outcome
                for trap_id, outcome in outcomes.items()
                if outcome is not None and not self.is_right(part, outcome)
            }
        return self._trap_answers[part.letter]

    def is_right(self, part: Part, answer: Answer, significant_figures: int | None = None) -> bool:
        """Return whether `answer`, written with `significant_figures`, is right for `part`."""
        return part.answer_type.is_right(self, part, answer, significant_figures)

    def find_option_letter(self, part: Part, number: float) -> str | None:
        """Return the letter of the numeric option that shows `number`, or None."""
        printed = AcceptedRange(number, 0.0, self.rules.significant_figures)
        return next(
            (letter for letter, text in part.choices.items() if printed.accepts(float(text))), None
        )

    def find_right_letter(self, part: Part) -> str | None:
        return self.find_option_letter(part, self.get_number(part).value)

    def get_choice_traps(self, part: Part) -> dict[str, str]:
        """Return the trap id of each wrong choice that the part's `mistakes` lists."""
        if part.spec.mistakes is None:
            return {}
        mistakes = strip_trace(part.spec.mistakes(self.exact_evaluator, part.bindings))
        if not isinstance(mistakes, dict):
            raise FormulaError(
                f"`mistakes` must be a mapping, got `{part.spec.mistakes.text}`.",
                part.spec.mistakes.location,
            )
        by_label = {
            format_label(choice): trap_id for choice, trap_id in mistakes.items() if trap_id
        }
        for trap_id in by_label.values():
            if format_label(trap_id) not in self.spec.traps:
                location = part.spec.mistakes.location
                raise FormulaError(
                    f"'{trap_id}' in `mistakes` is not a trap.", location, "List it under `traps`."
                )
        choices = {name: format_label(choice) for name, choice in part.choices.items()}
        if part.alternatives:
            right_answers = self.list_right_answers(part)
            choices = {name: choices[name] for name in choices if name not in right_answers}
        return {name: by_label[choice] for name, choice in choices.items() if choice in by_label}

    def get_recalled_facts(self, part: Part) -> frozenset[str]:
        """Return the names in the part's `recalls`, which are stable across variants."""
        recalls = part.spec.recalls
        facts = list_items(recalls(self.exact_evaluator, part.bindings)) if recalls else ()
        return frozenset(map(format_label, facts))

    def list_trap_ids(self, part: Part) -> tuple[str, ...]:
        """Return the ids of the traps that produce a wrong answer to `part`."""
        return tuple(
            dict.fromkeys([*self.get_trap_answers(part), *self.get_choice_traps(part).values()])
        )

    @cached_property
    def trap_evaluators(self) -> dict[str, Evaluator]:
        return {trap.id: self.float_evaluator.copy_with_overrides([trap]) for trap in self.traps}

    @cached_property
    def array_keys(self) -> dict[str, tuple[ArrayKey, ...]]:
        """The cache of `NumberListType.list_keys`, by part letter."""
        return {}

    @cached_property
    def _accepted_ranges(self) -> dict[str, AcceptedRange]:
        return {}

    @cached_property
    def _trap_answers(self) -> dict[str, dict[str, Answer]]:
        return {}


def _attach_options(part: Part, options: Sequence[str], rules: MarkingRules) -> Part:
    """Return the number or formula `part` as a choice among the stored `options`."""
    if is_list_part(part):
        return attach_list_options(part, options, rules.significant_figures)
    if part.kind == "formula":
        return attach_formula_options(part, options)
    return replace(
        part, choices=assign_letters(options), answer_type=NumberChoiceType(part.answer_type)
    )
