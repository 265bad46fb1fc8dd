"""The corrections that `grade` stored, which also apply to the answer key, solutions and guides."""

import hashlib
from copy import replace
from pathlib import Path
from typing import Any

import msgspec

from drillbook.common.errors import SourceLocation
from drillbook.common.stored import make_damage_error
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.key import Key, encode_json
from drillbook.generator.assignment.plan import PlanEntry
from drillbook.generator.spec.loader import compile_spec
from drillbook.generator.spec.marking_rules import MarkingRules


class Corrections(msgspec.Struct, frozen=True):
    """Changes to the marking, by entry index in the key.

    `dropped` has (entry index, letter) pairs; the letter "" drops every part. `rules` has the key's
    rules at the time of the correction, and those that replace them.
    """

    specs: dict[int, dict[str, Any]] = msgspec.field(default_factory=dict)
    tolerance: str = ""
    dropped: tuple[tuple[int, str], ...] = ()
    rules: dict[int, tuple[MarkingRules, MarkingRules]] = msgspec.field(default_factory=dict)

    def is_dropped(self, entry_index: int, letter: str) -> bool:
        return (entry_index, letter) in self.dropped or (entry_index, "") in self.dropped


class _CorrectionsView(msgspec.Struct, frozen=True):
    """The one field of grading.json that the generator reads. The grader validates the rest."""

    corrections: Corrections


def read_corrections(output_directory: Path) -> Corrections:
    """Return the stored corrections, which are empty if nothing has been graded."""
    path = OutputDirectory(output_directory).grading_state_file
    if not path.exists():
        return Corrections()
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=_CorrectionsView).corrections
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise make_damage_error(path, str(error)) from None


def get_active_rules(corrections: Corrections, key: Key) -> dict[int, MarkingRules]:
    """Return the corrected rules by entry index, except where a later build changed the key's."""
    return {
        index: corrections.rules[index][1]
        for index, entry in enumerate(key.entries)
        if index in corrections.rules and corrections.rules[index][0] == entry.rules
    }


def apply_corrections(key: Key, corrections: Corrections) -> tuple[PlanEntry, ...]:
    """Return the key's entries with the corrected specs, rules and tolerance."""
    active_rules = get_active_rules(corrections, key)

    def correct_entry(index: int, entry: PlanEntry) -> PlanEntry:
        if source := corrections.specs.get(index):
            location = SourceLocation(f"the corrected {entry.spec.id}")
            entry = replace(entry, spec=compile_spec(entry.spec.id, source, location))
        rules = active_rules.get(index, entry.rules)
        tolerance = corrections.tolerance or rules.tolerance
        return replace(entry, rules=replace(rules, tolerance=tolerance))

    return tuple(correct_entry(index, entry) for index, entry in enumerate(key.entries))


def compute_checksum(corrections: Corrections, key: Key) -> str:
    """Return the SHA-256 of the active corrections, or "" if there are none."""
    rules = sorted(get_active_rules(corrections, key).items())
    fields = sorted(corrections.specs.items()), corrections.tolerance, corrections.dropped, rules
    return hashlib.sha256(encode_json(fields)).hexdigest() if any(fields) else ""
