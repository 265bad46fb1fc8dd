"""Reading `credit`, the marks that a sheet file gives for traps."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from drillbook.common.errors import SourceLocation, SpecError, suggest_choice
from drillbook.generator.assignment.plan import PlanEntry
from drillbook.generator.spec.marking_rules import TrapCredit
from drillbook.generator.spec.model import Spec
from drillbook.generator.spec.validation import ValidatedMapping, as_number
from drillbook.generator.spec.yaml_reader import get_location


def read_trap_credit(record: ValidatedMapping, spec: Spec) -> TrapCredit | msgspec.UnsetType:
    """Return the `credit` of `record`: one fraction, or those of the traps that `spec` has."""
    if "credit" not in record:
        return msgspec.UNSET
    tree = record.values["credit"]
    if not isinstance(tree, dict):
        return _read_fraction(tree, "`credit`", record.location)
    credits = {
        str(trap_id): _read_fraction(value, f"`credit` of '{trap_id}'", record.location)
        for trap_id, value in tree.items()
    }
    return tuple(sorted(item for item in credits.items() if item[0] in spec.traps)) or msgspec.UNSET


def _read_fraction(tree: Any, subject: str, location: SourceLocation) -> float:
    credit = as_number(tree, subject, location)
    if credit >= 1:
        raise SpecError(
            f"{subject} is {credit:g}, but a trap cannot earn full marks.",
            get_location(tree, location),
            "Give the share of a part's marks, below 1. For a right answer, use `alternatives`.",
        )
    return credit


def check_credited_traps(
    values: Mapping[str, Any], entries: Iterable[PlanEntry], location: SourceLocation
) -> None:
    """Raise SpecError if the `credit` in `values` names a trap that none of `entries` has."""
    if not isinstance(credit := values.get("credit"), dict):
        return
    trap_ids = {trap_id for entry in entries for trap_id in entry.spec.traps}
    for trap_id in credit:
        if trap_id not in trap_ids:
            raise SpecError(
                f"`credit` names '{trap_id}', which is not a trap of the problems that it covers.",
                get_location(trap_id, location),
                suggest_choice(trap_id, sorted(trap_ids)),
            )
