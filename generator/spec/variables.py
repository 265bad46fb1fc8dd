"""A spec's `variables`, and the keys of a part that govern a formula answer."""

import re
from dataclasses import dataclass
from typing import cast

from drillbook.common.errors import SpecError, suggest_choice
from drillbook.generator.spec.validation import ValidatedMapping, as_text
from drillbook.generator.spec.yaml_reader import get_location
from drillbook.generator.symbolic import Domain, UpTo, parse_domain
from drillbook.generator.symbolic.names import split_name

MAX_VARIABLE_COUNT = 30
MAX_LOG_BASE = 100
_NAME_PATTERN = re.compile(r"[A-Za-z][A-Za-z0-9]{0,19}(_[A-Za-z0-9]{1,20}){0,3}")


@dataclass(frozen=True, slots=True)
class FormulaOptions:
    """How a part's formula is read and compared.

    Under `up_to`, the factor or constant may depend on the variables that are not in `varying`.
    `log_base` is the base of a student's bare `log`; None is the natural logarithm.
    """

    variables: tuple[tuple[str, Domain], ...]
    up_to: UpTo | None = None
    varying: tuple[str, ...] | None = None
    log_base: int | None = None


def read_variables(spec: ValidatedMapping) -> dict[str, Domain]:
    """Return the domain of each of the spec's `variables`, or raise `SpecError`."""
    variables: dict[str, Domain] = {}
    for name, tree in spec.get_mapping("variables").items():
        location = get_location(name, spec.location)
        if not _NAME_PATTERN.fullmatch(name):
            remedy = "Use Latin letters, digits and subscripts: x, w_1, y_hat, or eta for η."
            raise SpecError(f"'{name}' cannot be a variable's name.", location, remedy)
        for other in variables:
            if split_name(other) == split_name(name):
                problem = f"The variables '{other}' and '{name}' are typed alike."
                raise SpecError(problem, location, "Rename one.")
        if len(variables) == MAX_VARIABLE_COUNT:
            problem = f"`variables` has over {MAX_VARIABLE_COUNT} names."
            raise SpecError(problem, location, "Use a vector, or split the problem.")
        text = str(as_text(tree, f"The domain of '{name}'", location))
        if text.count("(") > text.count(")"):
            remedy = 'Inside { }, quote a domain that has a comma: "matrix(5, 3)".'
            raise SpecError(f"The domain '{text}' is incomplete.", location, remedy)
        try:
            variables[str(name)] = parse_domain(text)
        except SpecError as error:
            raise SpecError(error.problem, location, error.remedy) from None
    return variables


def read_formula_options(part: ValidatedMapping, variables: dict[str, Domain]) -> FormulaOptions:
    """Return the options that `part` sets, or raise `SpecError`."""
    varying = tuple(
        str(as_text(item, "An item of `varying`", part.location))
        for item in part.get_list("varying")
    )
    for name in varying:
        if name not in variables:
            problem = f"'{name}' in `varying` is not a variable."
            raise SpecError(problem, part.location, suggest_choice(name, variables))
    log_base = part.get_text("log_base", "e")
    if log_base != "e" and log_base not in map(str, range(2, MAX_LOG_BASE + 1)):
        remedy = f"Give e, or a whole number from 2 to {MAX_LOG_BASE}."
        raise SpecError(f"`log_base` is '{log_base}'.", log_base.location, remedy)
    return FormulaOptions(
        tuple(variables.items()),
        cast(UpTo | None, str(part.get_text("up_to")) or None),
        varying or None,
        None if log_base == "e" else int(log_base),
    )
