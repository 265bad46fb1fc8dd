"""Evidence that a student worked this paper, and did not copy a sheet that fits any paper."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property

from drillbook.common.errors import FormulaError
from drillbook.generator.formula.error_propagation import (
    compute_half_ulp,
    fits_in_figures,
    round_to_figures,
)
from drillbook.generator.formula.traced import TracedNumber, iter_dependencies
from drillbook.generator.variant.accepted_range import MIN_SIGNIFICANT_FIGURES, AcceptedRange
from drillbook.generator.variant.evaluator import Evaluator
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.table_cells import has_numeric_cell
from drillbook.grader.marking.diagnosis import TrapClassifier
from drillbook.grader.marking.domains import list_traced_numbers
from drillbook.grader.marking.entries import count_separate_errors, list_right_entries
from drillbook.grader.marking.model import Mark
from drillbook.grader.marking.shared_slip import SharedSlip
from drillbook.grader.marking.slips import (
    is_copied_input,
    is_miscopied,
    iter_other_slip_values,
    iter_slip_values,
)

# Answers are evidence if the estimated probability of guessing them all is at most this.
MAX_GUESS_PROBABILITY = 1 / 15
IRRATIONAL_GUESS_PROBABILITY = 1 / 100
COPIED_CELL_PROBABILITY = 1 / 4
# A whole number up to this may be a constant of the method, such as a number of classes.
MAX_STRUCTURAL_INTEGER = 4
# Agreement among printed options is evidence from this many parts.
MIN_AGREEING_OPTION_COUNT = 2
# A slip seldom moves a value by more than this multiple of its size, or of 1 if that is larger.
MAX_SLIP_DISTANCE = 3
# The answers of most papers lie in an interval of about this share of their size.
ANSWER_SPREAD = 0.1
# Each separate error beyond this count weakens the evidence by this factor.
FREE_MISMATCH_COUNT = 2
MISMATCH_FACTOR = 10
# Among several errors, the probability that some slip matches one of them by chance.
CHANCE_SLIP_PROBABILITY = 1 / 3
MAX_ARRAY_MISMATCH_COUNT = 3
# The probability that two papers share the few numbers that one followed value needs.
SHARED_NUMBER_PROBABILITY = 1 / 8
# A followed value within this share of one of its sources hardly depends on the other numbers.
COPY_TOLERANCE = 0.05
_LITERAL_PATTERN = re.compile(r"(?<![\w.])\d*\.?\d+")


class WorkEvidence:
    """The evidence in one student's provisional `marks` on one problem. Each test runs lazily."""

    def __init__(
        self, classifier: TrapClassifier, marks: Mapping[Part, Mark], slip: SharedSlip | None
    ) -> None:
        self._slip = slip
        self._slip_values: dict[Part, float | None] = {}
        self._classifier = classifier
        self._variant = classifier.variant
        self._marks = marks

    @cached_property
    def is_sufficient(self) -> bool:
        """Whether the right, trap and followed answers show work on this variant's numbers."""
        agreeing_option_count = sum(
            bool(self._classifier.responses[part].letter)
            for part, mark in self._marks.items()
            if mark.verdict in ("correct", "follow_through")
        )
        return (
            agreeing_option_count >= MIN_AGREEING_OPTION_COUNT
            or (self._slip is not None and self._slip.is_evidence)
            or self._is_unlikely(self._guess_probability)
            or self._is_unlikely(self._guess_probability * self._followed_probability)
        )

    def has_explained_sources(self, sources: list[Part]) -> bool:
        """Return whether slips explain all `sources`, at values unlikely to be guesses."""
        if (probability := self._estimate_slip_probability(sources)) is None:
            return False
        return self._is_unlikely(probability * self._guess_probability * self._followed_probability)

    def has_unguessable_slips(self, sources: list[Part]) -> bool:
        """Return whether slips explain all `sources`, with no help from other evidence."""
        probability = self._estimate_slip_probability(sources)
        if probability is None or not self._is_unlikely(probability):
            return False
        # Dropping a factor can leave a number that the question prints.
        return not any(
            isinstance(answer := self._classifier.responses[source].answer, int | float)
            and is_copied_input(answer, self._variant.get_number(source))
            for source in sources
        )

    def _estimate_slip_probability(self, sources: list[Part]) -> float | None:
        """Return the probability of guessing the slips that give `sources`, or None."""
        probabilities = {}
        for source in sources:
            if (value := self._find_slip_value(source)) is None:
                return None
            answer = self._classifier.responses[source].answer
            assert isinstance(answer, int | float)
            probabilities[answer] = max(
                self._estimate_shortcut_probability(source, value),
                CHANCE_SLIP_PROBABILITY * self._has_several_errors,
                *map(estimate_guess_probability, (value, answer)),
            )
        return math.prod(probabilities.values())

    def is_plausible_slip(self, part: Part) -> bool:
        """Return whether any one slip, a miscopied digit included, can give the response."""
        answer = self._classifier.responses[part].answer
        if not isinstance(answer, int | float):
            return False
        number, figures = self._variant.get_number(part), self._variant.rules.significant_figures
        return (
            is_miscopied(answer, number.value, figures)
            or self._find_slip_value(part) is not None
            or self._find_match(part, iter_other_slip_values(number, figures)) is not None
        )

    def is_near_right(self, part: Part) -> bool:
        """Return whether the response to `part` is of the size that a slip gives, or no number."""
        answer = self._classifier.responses[part].answer
        if not isinstance(answer, int | float):
            return True
        right_value = self._variant.get_number(part).value
        return abs(answer - right_value) <= MAX_SLIP_DISTANCE * max(1, abs(right_value))

    def _is_unlikely(self, probability: float) -> bool:
        """Return whether matches of this `probability` are evidence, given the other answers."""
        return (
            probability <= MAX_GUESS_PROBABILITY
            and probability * self._mismatch_factor <= MAX_GUESS_PROBABILITY
        )

    @cached_property
    def _mismatch_factor(self) -> float:
        """The correction for multiple comparisons: among many guesses, one matches by chance."""
        return math.pow(MISMATCH_FACTOR, max(0, self._mismatch_count - FREE_MISMATCH_COUNT))

    @cached_property
    def _mismatch_count(self) -> int:
        """The number of separate errors in the typed answers."""
        return sum(
            self._count_errors(part)
            for part, mark in self._marks.items()
            if mark.verdict == "wrong" and not part.choices
        )

    def _count_errors(self, part: Part) -> int:
        if part.input_form != "grid":
            return 1
        count = count_separate_errors(self._variant, part, self._classifier.responses[part])
        return max(1, min(count, MAX_ARRAY_MISMATCH_COUNT))

    @property
    def _has_several_errors(self) -> bool:
        """Whether the answers may be those of a similar paper, with a match by chance."""
        return self._mismatch_count >= FREE_MISMATCH_COUNT

    @property
    def _has_many_errors(self) -> bool:
        return self._mismatch_count > FREE_MISMATCH_COUNT

    def _find_slip_value(self, part: Part) -> float | None:
        """Return the result of a miscount or a dropped factor that the response rounds, or None."""
        if part.input_form != "number":
            return None
        if part not in self._slip_values:
            values = iter_slip_values(self._variant.get_number(part))
            self._slip_values[part] = self._find_match(part, values)
        return self._slip_values[part]

    def _find_match(self, part: Part, values: Iterable[float]) -> float | None:
        """Return the first of `values` that the numeric response to `part` rounds, or None."""
        answer = self._classifier.responses[part].answer
        assert isinstance(answer, int | float)
        right_range = self._variant.get_accepted_range(part)
        relative_error = right_range.error_bound / abs(right_range.value or 1)
        figures = right_range.significant_figures
        for value in values:
            # Two figures would match one of so many candidates by chance.
            if abs(value - answer) <= abs(answer) and AcceptedRange(
                value, relative_error * abs(value), figures
            ).accepts(answer, figures):
                return value
        return None

    @cached_property
    def _guess_probability(self) -> float:
        """The estimated probability of guessing every typed answer that is right or a trap's."""
        probabilities: dict[object, float] = {}
        spec = self._variant.spec
        varying_names = spec.find_dependents(spec.draw or spec.steps)
        for part, mark in self._marks.items():
            is_matched = mark.verdict == "correct" or (mark.traps and not mark.student_values)
            if is_matched and not part.choices and part.reference.step in varying_names:
                probabilities |= self._iter_guess_probabilities(part, mark)
            elif part.input_form == "grid" and part.reference.step in varying_names:
                probabilities |= {
                    abs(entry): estimate_guess_probability(entry)
                    for entry in list_right_entries(
                        self._variant, part, self._classifier.responses[part]
                    )
                }
            if self._is_unlikely(math.prod(probabilities.values())):
                break  # Further matches cannot change a verdict.
        return math.prod(probabilities.values())

    @cached_property
    def _followed_probability(self) -> float:
        """The estimated probability of guessing the followed values that need this variant."""
        probability, inputs = 1.0, set[float]()
        for part, mark in self._marks.items():
            is_followed = mark.verdict == "follow_through" and mark.student_values
            if not is_followed or part.choices:
                continue
            if part_inputs := self._collect_variant_numbers(part, mark):
                inputs |= part_inputs
                evaluator = self._classifier.get_evaluator(
                    mark.traps, mark.student_values, exact=False
                )
                expected = self._variant.evaluate_part(part, evaluator)
                probability *= max(
                    IRRATIONAL_GUESS_PROBABILITY,
                    self._estimate_shortcut_probability(part, expected),
                    SHARED_NUMBER_PROBABILITY * self._has_many_errors,
                )
        if not self._has_several_errors:
            return probability
        # The answers may be those of another paper that has the same few numbers.
        return max(probability, math.prod(map(estimate_guess_probability, inputs)))

    def _estimate_shortcut_probability(self, part: Part, expected: object) -> float:
        """Return the probability that a copied cell or a two-figure guess matches `expected`.

        It is 0 if the response to `part` is neither.
        """
        answer = self._classifier.responses[part].answer
        if not isinstance(answer, int | float) or not isinstance(expected, int | float):
            return 0
        if answer % 1 and has_numeric_cell(self._variant, answer):
            return COPIED_CELL_PROBABILITY
        if (
            not answer
            or not fits_in_figures(answer, MIN_SIGNIFICANT_FIGURES)
            or answer == round_to_figures(expected, MIN_SIGNIFICANT_FIGURES + 1)
        ):
            return 0
        width = 2 * compute_half_ulp(answer, MIN_SIGNIFICANT_FIGURES)
        return min(0.5, width / (ANSWER_SPREAD * abs(answer)))

    def _iter_guess_probabilities(self, part: Part, mark: Mark) -> Iterator[tuple[object, float]]:
        """Yield each value in the response to `part`, with the probability of guessing it."""
        response = self._classifier.responses[part]
        numbers = list_traced_numbers(
            response.to_step_value(part, self._variant.rules.significant_figures)
        )
        if not numbers:  # A typed formula is not one of a few possibilities.
            yield response.answer, IRRATIONAL_GUESS_PROBABILITY
            return
        evaluator = (
            self._classifier.get_evaluator(mark.traps, {}, exact=False)
            if mark.traps
            else self._variant.exact_evaluator
        )
        expected_numbers = list_traced_numbers(evaluator.evaluate_reference(part.reference))
        for number, expected in zip(numbers, expected_numbers, strict=False):
            values = number.value, expected.value
            probability = self._estimate_shortcut_probability(part, expected.value)
            probability = max(probability, *map(estimate_guess_probability, values))
            if self._has_many_errors or (mark.traps and self._has_several_errors):
                probability = max(probability, self._estimate_range_probability(part))
                probability *= len(self._variant.get_trap_answers(part)) if mark.traps else 1
            yield abs(number.value), min(probability, 1)

    def _estimate_range_probability(self, part: Part) -> float:
        """Return the probability that another paper's answer is in the range of a number."""
        if part.kind != "number" or not (right := self._variant.get_accepted_range(part)).value:
            return 0
        return 2 * right.tolerance / (ANSWER_SPREAD * abs(right.value))

    def _collect_variant_numbers(self, part: Part, mark: Mark) -> set[float]:
        """Return the inputs of the followed value of `part` that papers do not share."""
        evaluator = self._classifier.get_evaluator(mark.traps, mark.student_values, exact=True)
        try:
            numbers = list_traced_numbers(evaluator.evaluate_reference(part.reference))
        except FormulaError, KeyError:
            return set()
        spec = self._variant.spec
        names = self._collect_input_names(part, mark)
        if spec.draw and names.isdisjoint(spec.draw):
            return set()
        student_numbers = {
            number.value for number in list_traced_numbers(list(mark.student_values.values()))
        }
        if numbers and all(
            any(
                math.isclose(abs(number.value), abs(source), rel_tol=COPY_TOLERANCE)
                for source in student_numbers
            )
            for number in numbers
        ):
            return set()
        if not numbers:  # A formula, which is no easier to guess than an irrational.
            return {math.pi}
        return {
            node.value
            for number in numbers
            for node in iter_dependencies(number)
            if not node.args and node.value not in (0, 1) and node.value not in student_numbers
            if self._is_variant_number(node, names, evaluator)
        }

    def _collect_input_names(self, part: Part, mark: Mark) -> set[str]:
        """Return the names that the step of `part` reads, except through the student's values."""
        spec = self._variant.spec
        replaced_steps = {reference.step for reference in mark.student_values}
        evaluator = self._classifier.get_evaluator(mark.traps, mark.student_values, exact=True)
        # A repeated step may be replaced at some indexes, and computed at others.
        replaced_steps -= {
            reference.step
            for reference in evaluator.list_dependencies(part.reference)
            if reference not in mark.student_values
        }
        names, pending = set[str](), [part.reference.step]
        while pending:
            if (name := pending.pop()) not in names and name not in replaced_steps:
                names.add(name)
                pending += spec.dependencies.get(name, ())
        return names

    def _is_variant_number(self, leaf: TracedNumber, names: set[str], evaluator: Evaluator) -> bool:
        """Return whether `leaf` comes from a parameter in `names`, and not from a formula."""
        spec = self._variant.spec
        if any(evaluator.parameters.get(name) == leaf.value for name in names & spec.draw.keys()):
            return True
        if leaf.op == "pi" or (leaf.value % 1 == 0 and abs(leaf.value) <= MAX_STRUCTURAL_INTEGER):
            return False
        formulas = [
            *(spec.steps[name].formula for name in names & spec.steps.keys()),
            *(function.formula for function in spec.functions.values()),
        ]
        # With no draw, the literals are the problem's own numbers.
        return not spec.draw or all(
            float(literal) != abs(leaf.value)
            for formula in formulas
            for literal in _LITERAL_PATTERN.findall(formula.text)
        )


def estimate_guess_probability(value: float) -> float:
    """Return 1/max(|p|, q, 2) if `value` is a simple fraction p/q, and otherwise 1/100."""
    fraction = Fraction(value).limit_denominator(100)
    if not math.isclose(fraction, value, rel_tol=1e-9):
        return IRRATIONAL_GUESS_PROBABILITY
    return 1 / max(abs(fraction.numerator), fraction.denominator, 2)
