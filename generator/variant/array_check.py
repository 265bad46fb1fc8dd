"""Checks on the parts whose answer has several numbers, or that have `up_to`."""

import re

from drillbook.common.errors import SpecError
from drillbook.generator.formula.arrays import find_dimensions
from drillbook.generator.variant.evaluator import Evaluator
lazy from drillbook.generator.variant.parts import Part

_SUM_OF_NAMES_PATTERN = re.compile(r"(\w+) ?\+ ?(\w+)")


def check_array_part(evaluator: Evaluator, part: Part) -> None:
    """Raise SpecError if `up_to` does not suit `part`, or if its sum of arrays joins them."""
    up_to, location = part.spec.up_to, part.spec.location
    if part.input_form == "grid" and part.choices:
        problem = f"({part.letter}) is a {part.kind}, so it cannot have `choices` or `options`."
        raise SpecError(problem, location, "For labels in order, write `kind: sequence`.")
    allowed = ("sign", "scale") if part.input_form == "grid" else ("sign",) * part.is_numeric
    if up_to and up_to not in allowed and part.kind != "formula":
        raise SpecError(
            f"`up_to: {up_to}` does not apply to ({part.letter}), a {part.kind.replace('_', ' ')}.",
            location,
            "A number takes `sign`, an array also `scale`, and a formula also `constant`.",
        )
    formula = evaluator.spec.steps[part.reference.step].formula
    names = _SUM_OF_NAMES_PATTERN.fullmatch(formula.text) if part.input_form == "grid" else None
    if (
        names
        and formula.dependencies >= set(names.groups())
        and not evaluator.is_array_arithmetic(formula.array_sources)
        and len({find_dimensions(evaluator.get_value(name)) for name in names.groups()}) == 1
    ):
        raise SpecError(
            f"`{formula.text}` joins two lists of equal length, and does not add them.",
            formula.location,
            f"To add them, write array({names[1]}) + {names[2]}. To join them, write "
            f"flatten([{names[1]}, {names[2]}]).",
        )
