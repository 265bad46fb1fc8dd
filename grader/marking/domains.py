"""Whether a student's value is possible for its step, by the declared and the inferred domain."""

from collections import Counter
from collections.abc import Mapping

from drillbook.generator.formula.traced import TracedNumber, iter_dependencies, to_traced_number
from drillbook.generator.formula.values import Value
from drillbook.generator.spec.step_domain import NAMED_DOMAINS, StepDomain
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

_REAL, _NON_NEGATIVE, _PROBABILITY = (
    NAMED_DOMAINS[name] for name in ("real", "non-negative", "probability")
)
# A sum with more terms is not searched for the numerator of a proportion.
MAX_TERM_COUNT = 200


def list_traced_numbers(value: Value) -> list[TracedNumber]:
    """Return the numbers in `value`, which may be a number, a list or a mapping of them."""
    if isinstance(value, TracedNumber | int | float):
        return [] if isinstance(value, bool) else [to_traced_number(value)]
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list):
        return [number for item in value for number in list_traced_numbers(item)]
    return []


def is_possible_value(variant: Variant, part: Part, value: Value) -> bool:
    """Return whether each number in the student's `value` is in the domain of `part`'s step."""
    numbers = list_traced_numbers(value)
    if domain := variant.spec.steps[part.reference.step].domain:
        return all(number.value in domain for number in numbers)
    if (
        part.kind == "count"
        and variant.answer(part)
        and any(number.value % 1 for number in numbers)
    ):
        return False
    right_numbers = list_traced_numbers(variant.exact_evaluator.evaluate_reference(part.reference))
    return all(
        number.value in infer_domain(right_number)
        for number, right_number in zip(numbers, right_numbers, strict=False)
    )


def infer_domain(number: TracedNumber) -> StepDomain:
    """Return the values that the calculation of `number` can give for inputs of the same signs."""
    if not number.args:
        return _REAL  # A lookup, or the 0 of max(0, x), has no recorded calculation.
    domains: dict[object, StepDomain] = {}
    for node in iter_dependencies(number):
        domains[node.node_id] = _infer_node_domain(
            node, [domains[arg.node_id] for arg in node.args]
        )
    return domains[number.node_id]


def _infer_node_domain(node: TracedNumber, operands: list[StepDomain]) -> StepDomain:
    if not operands:
        return _NON_NEGATIVE if node.value >= 0 else _REAL
    if node.op == "step":
        return operands[0]
    if node.op in ("abs", "sqrt", "exp") or (node.op == "^" and node.args[1].value % 2 == 0):
        return _NON_NEGATIVE
    if node.op == "-" and node.args[0].value == 1 and operands[1] == _PROBABILITY:
        return _PROBABILITY
    if node.op not in ("+", "*", "/", "^") or any(operand.minimum < 0 for operand in operands):
        return _REAL
    if node.op == "*" and operands == [_PROBABILITY, _PROBABILITY]:
        return _PROBABILITY
    if node.op == "/" and _count_terms(node.args[0]) < _count_terms(node.args[1]):
        return _PROBABILITY
    return _NON_NEGATIVE


def _count_terms(number: TracedNumber) -> Counter[float]:
    """Return the multiset of the values that `number` is the sum of."""
    terms: list[float] = []
    pending = [number]
    while pending:
        node = pending.pop()
        if node.op in ("+", "step") and len(terms) + len(pending) < MAX_TERM_COUNT:
            pending += node.args
        else:
            terms.append(node.value)
    return Counter(terms)
