"""The reasons for which an answer that follows from earlier ones earns no automatic credit."""

import math
from enum import Enum

from drillbook.generator.formula.error_propagation import round_to_figures
from drillbook.generator.formula.traced import iter_dependencies
from drillbook.generator.variant.evaluator import Evaluator
from drillbook.generator.variant.parts import Part
from drillbook.grader.marking.diagnosis import TrapClassifier
from drillbook.grader.marking.domains import is_possible_value, list_traced_numbers
from drillbook.grader.marking.model import Mark
lazy from drillbook.grader.marking import formulas

# An answer within this share of a number is a copy of it.
COPY_TOLERANCE = 1e-3


class Defect(Enum):
    """Each value is a clause for the feedback. Only `TRIVIAL` is excused by a certain slip."""

    IMPOSSIBLE = "that is not a possible value"
    TIE = "those values give a tie"
    DEGENERATE = "those values leave nothing to calculate"
    TRIVIAL = "those values make this step trivial"
    UNSTABLE = "rounding those values changes it too much to be sure"
    UNCONFIRMED = "two separate mistakes could give the same answers"


def find_defect(
    classifier: TrapClassifier, part: Part, mark: Mark, sources: list[Part]
) -> Defect | None:
    """Return why `sources` carry nothing forward to `part`, or None if they do."""
    variant, responses = classifier.variant, classifier.responses
    figures = variant.rules.significant_figures
    if not all(
        is_possible_value(variant, source, responses[source].to_step_value(source, figures))
        for source in sources
    ):
        return Defect.IMPOSSIBLE
    numbers = [response.answer for other, response in responses.items() if other.is_numeric]
    if len(numbers) > 1 and len(set(numbers)) == 1:
        return Defect.DEGENERATE
    if not mark.student_values:
        return None
    evaluator = classifier.get_evaluator(mark.traps, mark.student_values, exact=True)
    if _is_decided_by_tie(evaluator, part):
        return Defect.TIE
    if any(
        source.input_form == "formula"
        and formulas.is_trivial_formula(variant, source, responses[source].answer)
        for source in sources
    ):
        return Defect.DEGENERATE
    return _find_numeric_defect(
        classifier, part, mark, [source for source in sources if not source.choices]
    )


def _is_decided_by_tie(evaluator: Evaluator, part: Part) -> bool:
    """Return whether the step of `part` is a tie or, for a list of choices, reads one.

    Each item of such a list, as in a Viterbi path, can come from its own `argmax` step.
    """
    if part.input_form in ("ordering", "multiple_choice"):
        return not evaluator.ties.keys().isdisjoint(evaluator.list_dependencies(part.reference))
    return part.step_reference in evaluator.ties


def _find_numeric_defect(
    classifier: TrapClassifier, part: Part, mark: Mark, sources: list[Part]
) -> Defect | None:
    """Return a defect if the response to `part` needs no calculation from the typed `sources`."""
    variant, values = classifier.variant, mark.student_values
    right_numbers, student_numbers = (
        {number.value for number in list_traced_numbers(items)}
        for items in (
            [variant.exact_evaluator.evaluate_reference(source.reference) for source in sources],
            [values.get(source.reference) for source in sources],
        )
    )
    if len(student_numbers) == 1 and len(right_numbers) > 1:
        return Defect.DEGENERATE
    answer = classifier.responses[part].answer
    if not student_numbers or part.choices or not isinstance(answer, int | float):
        return None
    if (
        student_numbers <= {0, 1}
        and not right_numbers <= {0, 1}
        and (0 in student_numbers or _is_copied_operand(classifier, part, mark, answer))
    ):
        return Defect.DEGENERATE
    if round_to_figures(answer, variant.rules.significant_figures) in (0, 1):
        return Defect.TRIVIAL
    right_answer = variant.get_number(part).value
    if answer in student_numbers and not any(
        math.isclose(right_answer, number) for number in right_numbers
    ):
        return Defect.TRIVIAL
    # A negligible source leaves the same answer as 0, often a number that the question prints.
    zeros = {source.reference: 0 for source in sources if source.is_numeric}
    evaluator = variant.exact_evaluator.copy_with_overrides((), {**values, **zeros})
    expected = variant.evaluate_part(part, evaluator) if zeros else None
    if isinstance(expected, int | float) and math.isclose(answer, expected, rel_tol=COPY_TOLERANCE):
        return Defect.TRIVIAL
    return None


def _is_copied_operand(classifier: TrapClassifier, part: Part, mark: Mark, answer: float) -> bool:
    """Return whether `answer` is an input of its own calculation, as after a factor of 1."""
    evaluator = classifier.get_evaluator(mark.traps, mark.student_values, exact=True)
    number = classifier.variant.get_number(part, evaluator)
    return any(
        math.isclose(abs(node.value), abs(number.value), rel_tol=COPY_TOLERANCE)
        or abs(node.value) == abs(answer)
        for node in iter_dependencies(number)
        if not node.args or (node.op == "step" and node is not number)
    )
