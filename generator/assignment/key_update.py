"""Creating a key for a plan, or updating an existing one without changing its questions."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from drillbook.common.errors import InputError, SourceLocation
from drillbook.generator.assignment.corrections import read_corrections
from drillbook.generator.assignment.directory import OutputDirectory
from drillbook.generator.assignment.entry_matcher import has_moved_question
from drillbook.generator.assignment.key import Key, read_key
from drillbook.generator.assignment.paper_sampler import compute_entry_names, compute_namespace
from drillbook.generator.assignment.plan import PickGroup, Plan, PlanEntry
from drillbook.generator.spec.key_check import check_distinct_options

REPLACE_REMEDY = (
    "Use another directory, or --replace, which keeps the old key, handouts and results."
)


def create_key(plan: Plan, seed: str | None) -> Key:
    """Return a key with no papers. The default `seed` is random, because the bank is public."""
    for entry in plan.entries:
        check_distinct_options(entry.spec)
    front_matter, seed = plan.front_matter, secrets.token_hex(16) if seed is None else seed
    heading = front_matter.title, front_matter.course, front_matter.kind, plan.version_count
    return Key(seed, *heading, plan.entries, plan.groups, (), {}, compute_namespace(plan))


def update_key(output_directory: Path, plan: Plan, seed: str | None) -> tuple[Key, list[str]]:
    """Return the stored key with the headings and marking rules of `plan`, and warnings.

    Raises InputError if `seed` or `plan` would draw other questions.
    """
    key = read_key(output_directory)
    location = SourceLocation(str(OutputDirectory(output_directory).key_file))
    if seed is not None and seed != key.seed:
        raise InputError(
            f"The key was made with another seed, not --seed '{seed}'.", location, REPLACE_REMEDY
        )
    # Otherwise an exam would repeat a practice sheet's numbers.
    if key.kind != plan.front_matter.kind:
        raise InputError(f"The key was made by `drillbook {key.kind}`.", location, REPLACE_REMEDY)
    if _get_draw_inputs(key.entries, key.groups, key.version_count) != _get_draw_inputs(
        plan.entries, plan.groups, plan.version_count
    ) or has_moved_question(key.entries, plan.entries):
        raise InputError("The key is for other questions.", location, REPLACE_REMEDY)
    pairs = list(zip(key.entries, plan.entries, strict=True))
    if any({old.shuffles_options, new.shuffles_options} == {True, False} for old, new in pairs):
        raise InputError("The key was made with another `shuffle`.", location, REPLACE_REMEDY)
    corrected_sources = read_corrections(output_directory).specs
    changed_ids = {
        old.spec.id
        for index, (old, new) in enumerate(pairs)
        if new.spec.source not in (old.spec.source, corrected_sources.get(index))
    }
    warnings = [
        f"{problem_id} has changed since the key was made; the key's copy is used. To correct its "
        "formulas, give `grade` --update, or --spec and its file. To draw it afresh, use --replace."
        for problem_id in sorted(changed_ids)
    ]
    entries = tuple(replace(old, rules=new.rules) for old, new in pairs)
    front_matter = plan.front_matter
    updated = replace(key, title=front_matter.title, course=front_matter.course, entries=entries)
    return updated, warnings


def _get_draw_inputs(
    entries: Sequence[PlanEntry], groups: Sequence[PickGroup], version_count: int
) -> object:
    """Return everything besides the seed that determines the draws, for comparison."""
    forms = [
        (
            entry.multiple_choice,
            entry.option_count,
            entry.rules.significant_figures,
            entry.rules.uses_tables,
        )
        for entry in entries
    ]
    return compute_entry_names(entries), forms, tuple(groups), version_count
