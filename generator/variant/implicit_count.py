"""Recognition of a count whose formula divides, such as n(n - 1)/2, and so gives a real number."""

import re

from drillbook.generator.formula.compiler import LocalVariables
from drillbook.generator.formula.traced import TracedNumber, iter_dependencies
from drillbook.generator.spec.model import PartSpec
from drillbook.generator.variant.evaluator import Evaluator, StepReference

_COUNT_PATTERN = re.compile(r"how many|number of", re.IGNORECASE)
_MEASURE_PATTERN = re.compile(r"average|mean|expect|bits|nats|times|\bper\b", re.IGNORECASE)


def is_whole_result(number: TracedNumber) -> bool:
    """Return whether `number` is whole, and is computed from integers with nothing to round."""
    return not number.value % 1 and all(
        node.fraction is not None and node.fraction.denominator <= (2 if node.args else 1)
        for node in iter_dependencies(number)
    )


def is_implicit_count(
    evaluator: Evaluator, spec: PartSpec, bindings: LocalVariables, reference: StepReference
) -> bool:
    """Return whether the part's answer is whole, and is a constant or is asked for as a count."""
    number = evaluator.evaluate_reference(reference)
    if spec.tolerance or not (isinstance(number, TracedNumber) and is_whole_result(number)):
        return False
    formula = evaluator.spec.steps[reference.step].formula
    if not formula.dependencies and not bindings:
        return "." not in formula.text
    text = spec.ask.interpolate(evaluator, bindings).source
    return bool(_COUNT_PATTERN.search(text)) and not _MEASURE_PATTERN.search(text)
