"""Changes to the marking after printing. The key and its draws are never modified."""

import re
from collections.abc import Iterator, Sequence
from copy import replace
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from drillbook.common.errors import InputError, SourceLocation, SpecError, suggest_choice
from drillbook.generator.assignment.corrections import (
    Corrections,
    apply_corrections,
    get_active_rules,
)
from drillbook.generator.assignment.entry_matcher import match_entries
from drillbook.generator.assignment.key import Key, encode_json
from drillbook.generator.assignment.part_id import format_part_id
from drillbook.generator.assignment.plan import PlanEntry
from drillbook.generator.assignment.sheet_file import read_plan
from drillbook.generator.spec.bank import BUILT_IN_BANK_DIRECTORY, Bank, is_sheet_file
from drillbook.generator.spec.marking_rules import MarkingRules, parse_tolerance
from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.hand_arithmetic import ARITHMETIC_SETTING
from drillbook.grader.results.gradebook.compatibility import check_corrected_entries
from drillbook.grader.submissions.labels import parse_part_name

MAX_SEARCHED_PAPER_COUNT = 200
# The YAML key of each correctable field of MarkingRules. The others affect drawing or printing.
CORRECTABLE_RULES = {
    "marks": "marks",
    "penalty": "penalty",
    "tolerance": "tolerance",
    "requires_evaluation": "evaluated",
    "trap_credit": "credit",
    "gives_partial_credit": "partial_credit",
}


@dataclass(frozen=True, slots=True)
class Amendment:
    """The corrections requested in one run.

    `update` reloads the specs from `bank`, and `specs` from those files. `drop` names parts (2b),
    questions (2), or parts of a problem (bayes/diagnostic-test:b). `undo` names such drops,
    "update", "tolerance" or "all".
    """

    update: bool = False
    specs: Sequence[Path] = ()
    tolerance: str = ""
    drop: Sequence[str] = ()
    undo: Sequence[str] = ()
    bank: Bank | None = None


def apply_amendment(
    old: Corrections, amendment: Amendment, key: Key, warnings: list[str]
) -> Corrections:
    """Return the corrections `old` with `amendment` applied, appending to `warnings`.

    Raises InputError or SpecError if `amendment` does not fit `key`.
    """
    active_rules = get_active_rules(old, key)
    new = replace(old, rules={index: old.rules[index] for index in active_rules})
    for selector in amendment.undo:
        new = _undo_correction(new, selector.strip().lower(), key)
    if amendment.tolerance:
        parse_tolerance(amendment.tolerance)
        new = replace(new, tolerance=amendment.tolerance.strip())
    dropped = {
        *new.dropped,
        *(part for selector in amendment.drop for part in _resolve_parts(selector, key)),
    }
    new = replace(new, dropped=tuple(sorted(dropped)))
    return (
        _apply_spec_updates(new, amendment, key, warnings)
        if amendment.update or amendment.specs
        else new
    )


def describe_corrections(corrections: Corrections, key: Key) -> tuple[str, ...]:
    """Return one phrase for each active correction, such as "2b is dropped"."""
    spec_ids = dict.fromkeys(key.entries[index].spec.id for index in sorted(corrections.specs))
    lines = [f"{spec_id} is corrected" for spec_id in spec_ids]
    rule_keys = dict.fromkeys(
        yaml_key
        for index, rules in get_active_rules(corrections, key).items()
        for name, yaml_key in CORRECTABLE_RULES.items()
        if getattr(rules, name) != getattr(key.entries[index].rules, name)
    )
    lines += (f"`{name}` is corrected" for name in rule_keys)
    if corrections.tolerance:
        lines.append(f"the tolerance is {corrections.tolerance}")
    for index, letter in corrections.dropped:
        numbers = [
            number
            for number, entry_indexes in _iter_question_entries(key)
            if entry_indexes == (index,)
        ]
        name = (
            format_part_id(numbers[0], letter)
            if numbers
            else f"{key.entries[index].spec.id}:{letter}"
        )
        lines.append(f"{name.rstrip(':')} is dropped")
    return tuple(lines)


def _undo_correction(corrections: Corrections, selector: str, key: Key) -> Corrections:
    if selector == "all":
        return Corrections()
    if selector == "update":
        return replace(corrections, specs={}, rules={})
    if selector == "tolerance":
        return replace(corrections, tolerance="")
    selected_parts = _resolve_parts(selector, key) if re.search(r"[\d/:-]", selector) else []
    remaining_parts = [
        part for part in corrections.dropped if not {part, (part[0], "")} & set(selected_parts)
    ]
    if len(remaining_parts) == len(corrections.dropped):
        description = "; ".join(describe_corrections(corrections, key)) or "nothing"
        remedy = f"Give update, tolerance, all or a dropped part. In force: {description}."
        raise InputError(f"There is no correction '{selector}' to undo.", remedy=remedy)
    return replace(corrections, dropped=tuple(remaining_parts))


def _iter_question_entries(key: Key) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Yield each question's number and the indexes of the entries that can have that number."""
    slots = (
        group.entry_indexes[slot : len(group.entry_indexes) - group.pick_count + slot + 1]
        for group in key.groups
        for slot in range(group.pick_count)
    )
    return enumerate(slots, start=1)


def _resolve_parts(selector: str, key: Key) -> list[tuple[int, str]]:
    """Return the (entry index, letter) pairs that `selector` names. "" means every letter."""
    if match := re.fullmatch(r"(\d{1,4})([a-z]*)", parse_part_name(selector) or selector.strip()):
        questions, letter = dict(_iter_question_entries(key)), match[2]
        entry_indexes = questions.get(int(match[1]), ())
        if not entry_indexes:
            remedy = f"The questions are numbered 1 to {len(questions)}."
            raise InputError(f"There is no question {match[1]}.", remedy=remedy)
        if len(entry_indexes) > 1:
            names = (
                f"{key.entries[index].spec.id}:{letter}".rstrip(":") for index in entry_indexes
            )
            raise InputError(
                f"Question {match[1]} is not the same problem on every paper.",
                remedy=f"Name the problem: {' or '.join(names)}.",
            )
    else:
        spec_id, _, letter = selector.strip().partition(":")
        entry_indexes = tuple(
            index for index, entry in enumerate(key.entries) if entry.spec.id == spec_id
        )
        if not entry_indexes:
            suggestion = suggest_choice(spec_id, (entry.spec.id for entry in key.entries))
            remedy = f"Write a part as 2b. {suggestion}"
            raise InputError(f"'{selector}' is neither a part nor a problem here.", remedy=remedy)
    if letter and letter not in (letters := _list_part_letters(key, entry_indexes, letter)):
        remedy = f"That question's parts are: {', '.join(letters)}."
        raise InputError(f"There is no part {selector}.", remedy=remedy)
    return [(index, letter) for index in entry_indexes]


def _list_part_letters(key: Key, entry_indexes: Sequence[int], requested_letter: str) -> list[str]:
    """Return the letters of the entries' parts, which can vary between variants.

    The search stops at the first paper that has `requested_letter`.
    """
    letters: dict[str, None] = {}
    for paper in islice(key.papers.values(), MAX_SEARCHED_PAPER_COUNT):
        for stored_variant, variant in zip(
            paper.decode_variants(), paper.build_variants(key.entries), strict=True
        ):
            if stored_variant.entry_index in entry_indexes:
                letters |= dict.fromkeys(part.letter for part in variant.parts)
        if requested_letter in letters:
            break
    return list(letters)


def _apply_spec_updates(
    old: Corrections, amendment: Amendment, key: Key, warnings: list[str]
) -> Corrections:
    """Return `old` with the specs and rules loaded for `amendment.specs` and `amendment.update`."""
    printed_sources = [(entry.spec.id, entry.spec.source) for entry in key.entries]
    printed_sources += [(key.entries[index].spec.id, source) for index, source in old.specs.items()]
    bank = replace(amendment.bank or Bank(), load_printed_sources=lambda: printed_sources[::-1])
    new_specs: dict[int, Spec] = {}
    rules = old.rules
    for path in amendment.specs:
        entries = read_plan([str(path)], bank).entries
        if not is_sheet_file(path):
            new_specs |= _match_specs_by_id([entry.spec for entry in entries], path, key)
            continue
        matches = match_entries(key.entries, entries)
        matched_specs = {old_index: entries[index].spec for old_index, index in matches.items()}
        # An upgrade may have changed the built-in problems, and only --update takes those.
        new_specs |= {
            entry_index: spec
            for entry_index, spec in matched_specs.items()
            if not _is_built_in(spec)
        }
        if len(entries) == len(key.entries):
            rules = _collect_corrected_rules(
                [entries[index] for _, index in sorted(matches.items())], key
            )
        else:
            warnings.append(
                f"{path} does not list all of the papers' problems, so its marks, "
                "credit, penalty and tolerance are not taken. To remove a question, use --drop."
            )
    if amendment.update:
        for entry_index, entry in enumerate(key.entries):
            if entry_index not in new_specs and entry.spec.id in bank.files:
                new_specs[entry_index] = bank.load_spec(entry.spec.id)
            elif entry_index not in new_specs:
                warnings.append(
                    f"{entry.spec.id} is not in the bank, so it is not updated. "
                    "Name its spec or sheet file with --spec."
                )
    specs = dict(old.specs)
    for entry_index, spec in new_specs.items():
        printed_spec = key.entries[entry_index].spec
        # The arithmetic setting affects only drawing, and earlier papers have its default.
        if missing_names := sorted(
            {*spec.draw, *spec.settings}
            - {*printed_spec.draw, *printed_spec.settings, ARITHMETIC_SETTING}
        ):
            raise SpecError(
                f"The new {spec.id} draws '{missing_names[0]}', which the papers do not have.",
                spec.location,
                "A correction can change formulas, traps, marks and wording, but not the draws.",
            )
        specs.pop(entry_index, None)
        if encode_json(spec.source) != encode_json(printed_spec.source):
            specs[entry_index] = dict(spec.source)
    if rules == old.rules and encode_json(sorted(specs.items())) == encode_json(
        sorted(old.specs.items())
    ):
        warnings.append(
            "No formula, trap, mark, penalty or tolerance has changed, so there is nothing to "
            "update. The values, options and precision stay as they were printed, and a built-in "
            "problem changes only with --update."
        )
    new = replace(old, specs=specs, rules=rules)
    check_corrected_entries(key, apply_corrections(key, new), new_specs.keys() & specs.keys())
    return new


def _is_built_in(spec: Spec) -> bool:
    return Path(spec.location.file).is_relative_to(BUILT_IN_BANK_DIRECTORY)


def _collect_corrected_rules(
    entries: Sequence[PlanEntry], key: Key
) -> dict[int, tuple[MarkingRules, MarkingRules]]:
    """Return the (printed, corrected) rules by index, for the `entries` that differ from `key`."""
    rules = {}
    for index, (printed_entry, entry) in enumerate(zip(key.entries, entries, strict=True)):
        new_rules = replace(
            printed_entry.rules, **{name: getattr(entry.rules, name) for name in CORRECTABLE_RULES}
        )
        if new_rules != printed_entry.rules:
            rules[index] = printed_entry.rules, new_rules
    return rules


def _match_specs_by_id(specs: Sequence[Spec], path: Path, key: Key) -> dict[int, Spec]:
    """Return `specs` by the index of the entry in `key` with the same id or last id component."""
    spec_ids = [entry.spec.id for entry in key.entries]
    matched_specs: dict[int, Spec] = {}
    for spec in specs:
        indexes = [index for index, spec_id in enumerate(spec_ids) if spec_id == spec.id] or [
            index for index, spec_id in enumerate(spec_ids) if spec_id.rpartition("/")[2] == spec.id
        ]
        # Questions written in a sheet file can share a title, and therefore an id.
        if len({encode_json(key.entries[index].spec.source) for index in indexes}) != 1:
            remedy = f"Give the sheet file, or a spec named as one of: {', '.join(spec_ids)}."
            problem = f"'{spec.id}' is not one problem of this key."
            raise InputError(problem, SourceLocation(str(path)), remedy)
        matched_specs |= dict.fromkeys(indexes, spec)
    return matched_specs
