"""Links the entries of a part's answer to the steps that computed them."""

from drillbook.generator.formula.arrays import is_collection, iter_entries
from drillbook.generator.formula.traced import TracedNumber
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.evaluator import StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant


def find_entry_references(variant: Variant, part: Part) -> dict[int, StepReference]:
    """Return, by entry index, the step value that an entry of the answer to `part` only repeats.

    For `answer: delta`, where `delta` is a repeated step, these are the cells of `delta`.
    """
    if part.kind not in ("vector", "matrix", "sequence"):
        return {}
    evaluator = variant.exact_evaluator
    entries = list(iter_entries(evaluator.evaluate_reference(part.reference)))
    inputs = [
        (reference, entry)
        for reference in dict.fromkeys(evaluator.inputs[part.reference])
        if not is_collection(entry := evaluator.evaluate_reference(reference))
    ]
    if [id(entry) for entry in entries] == [id(entry) for _, entry in inputs]:
        return {index: reference for index, (reference, _) in enumerate(inputs)}
    # Equal literals are one object, so out of order only a computed number identifies its step.
    references = {id(x): reference for reference, x in inputs if type(x) is TracedNumber and x.args}
    return {index: references[id(x)] for index, x in enumerate(entries) if id(x) in references}


def map_entry_values(variant: Variant, part: Part, value: Value) -> dict[StepReference, Value]:
    """Return each entry of `value`, a student's answer to `part`, by the step that it repeats."""
    references = find_entry_references(variant, part)
    if not references:
        return {}
    entries = list(iter_entries(value))
    right_value = variant.exact_evaluator.evaluate_reference(part.reference)
    if len(entries) != len(list(iter_entries(right_value))):
        return {}
    return {ref: entries[index] for index, ref in references.items() if entries[index] is not None}
