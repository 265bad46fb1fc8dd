"""Drawing one paper's questions."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import tee
from random import Random

import msgspec

from drillbook.common.errors import SpecError
from drillbook.generator.assignment.key import (
    Key,
    StoredPaper,
    StoredVariant,
    compute_paper_code,
    encode_json,
    serialize_values,
)
from drillbook.generator.assignment.plan import ALL_PARTS, Plan, PlanEntry
from drillbook.generator.spec.fields import MARKUP_KEY
from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.answer_types.list_choice import is_list_part
from drillbook.generator.variant.distractors import generate_numeric_options, select_part_samples
from drillbook.generator.variant.hand_arithmetic import find_calculator_need
from drillbook.generator.variant.list_distractors import generate_list_options
from drillbook.generator.variant.number_sample import build_number_sample
from drillbook.generator.variant.option_order import draw_option_orders
from drillbook.generator.variant.sampler import DrawResult, draw_variant
from drillbook.generator.variant.siblings import Pool, draw_pool, iter_siblings
from drillbook.generator.variant.variant import Variant
from drillbook.generator.variant.written_numbers import remove_numerals
lazy from drillbook.generator.variant.formula_distractors import generate_formula_options


def draw_entry_variant(entry: PlanEntry, seed: str) -> Variant:
    """Return the variant of `entry` for `seed`, with its options drawn and shuffled."""
    return _shuffle_options(entry, _draw_entry(entry, seed).variant, seed)


def _shuffle_options(entry: PlanEntry, variant: Variant, seed: str, rotation: int = 0) -> Variant:
    if not entry.shuffles_options:
        return variant
    return replace(variant, option_orders=draw_option_orders(variant, seed, rotation))


def _draw_entry(entry: PlanEntry, seed: str) -> DrawResult:
    try:
        result = draw_variant(entry.spec, seed, entry.pins, entry.rules)
    except SpecError as error:
        raise SpecError(error.problem, error.place or entry.location, error.remedy) from None
    if not entry.multiple_choice:
        return result
    variant = result.variant
    parts = {
        part.letter: part
        for part in variant.parts
        if part.is_numeric or part.kind == "formula" or is_list_part(part)
    }
    letters = parts if entry.multiple_choice == (ALL_PARTS,) else entry.multiple_choice
    if unknown := [letter for letter in letters if letter not in parts]:
        raise SpecError(
            f"{entry.spec.id} has no numeric part ({unknown[0]}) to set as multiple choice.",
            entry.location,
            f"Its numeric and formula parts are: {', '.join(parts) or 'none'}.",
        )
    options_by_letter = {}
    sibling_iterators = tee(iter_siblings(variant, seed, entry.pins), len(letters))
    for letter, siblings in zip(letters, sibling_iterators, strict=True):
        part, random = parts[letter], Random(seed + letter)
        if part.is_numeric:
            identity = encode_json([serialize_values(entry.pins), entry.rules])
            options_by_letter[letter] = generate_numeric_options(
                build_number_sample(variant, part),
                entry.option_count,
                random,
                select_part_samples(siblings, letter),
                _get_pool(_PoolRequest(entry.spec, identity, entry))[letter],
            )
        else:
            generate = generate_list_options if is_list_part(part) else generate_formula_options
            options_by_letter[letter] = generate(variant, part, entry.option_count, random)
    return replace(result, variant=replace(variant, numeric_options=options_by_letter))


@dataclass(frozen=True, slots=True)
class _PoolRequest:
    """A hashable form of `entry`. `identity` encodes its pins and rules."""

    spec: Spec
    identity: bytes
    entry: PlanEntry = field(compare=False)


@lru_cache(maxsize=256)
def _get_pool(request: _PoolRequest) -> Pool:
    return draw_pool(request.spec, request.entry.pins, request.entry.rules)


def compute_entry_names(entries: Sequence[PlanEntry]) -> tuple[str, ...]:
    """Return a name for each of `entries` that is stable when others are added or removed."""
    occurrence_counts: Counter[bytes] = Counter()
    names = []
    for entry in entries:
        identity = encode_json(
            [entry.spec.id, sorted(serialize_values(remove_numerals(entry.pins)).items())]
        )
        occurrence_counts[identity] += 1
        names.append(f"{hashlib.sha256(identity).hexdigest()} {occurrence_counts[identity]}")
    return tuple(names)


def _remove_markup(entry: PlanEntry) -> dict[str, object]:
    """Return the source of `entry` without its pictures, whose encoding varies between machines."""
    return {name: tree for name, tree in entry.spec.source.items() if name != MARKUP_KEY}


def compute_namespace(plan: Plan) -> str:
    """Return a digest that identifies `plan`, so that one seed differs between plans."""
    front_matter, entries = plan.front_matter, plan.entries
    identity = [
        [
            front_matter.kind,
            front_matter.title,
            front_matter.course,
            front_matter.date,
            plan.version_count,
        ],
        [heading.title for heading in plan.headings],
        [[group.entry_indexes, group.pick_count] for group in plan.groups],
        compute_entry_names(entries),
        [[_remove_markup(entry), entry.multiple_choice, entry.option_count] for entry in entries],
    ]
    return hashlib.sha256(encode_json(identity)).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class DrawnPaper:
    """One paper, in its stored form and as variants. `warnings` concern the drawn values."""

    stored_paper: StoredPaper
    variants: tuple[Variant, ...]
    warnings: tuple[str, ...] = ()


def load_or_draw_paper(key: Key, paper_name: str) -> DrawnPaper:
    """Return the paper `paper_name` from `key`, or draw it if the key lacks it."""
    if stored_paper := key.papers.get(paper_name):
        return DrawnPaper(stored_paper, stored_paper.build_variants(key.entries))
    names = compute_entry_names(key.entries)
    stored_variants, variants, warnings = [], [], []
    # Versions rotate one order, so that a few of them cannot share a right letter by chance.
    is_version = paper_name in key.version_names
    rotation = key.version_names.index(paper_name) if is_version else 0
    for group in key.groups:
        entry_indexes: Sequence[int] = group.entry_indexes
        if group.pick_count < len(entry_indexes):
            random = Random(
                encode_json([key.draw_seed, paper_name, [names[index] for index in entry_indexes]])
            )
            entry_indexes = sorted(random.sample(entry_indexes, group.pick_count))
        for entry_index in entry_indexes:
            entry = key.entries[entry_index]
            result = _draw_entry(
                entry, encode_json([key.draw_seed, paper_name, names[entry_index]]).decode()
            )
            order_seed = encode_json(
                [key.draw_seed, "" if is_version else paper_name, names[entry_index]]
            ).decode()
            variant = _shuffle_options(entry, result.variant, order_seed, rotation)
            orders = {letter: tuple(order) for letter, order in variant.option_orders.items()}
            options_by_letter = {
                letter: tuple(texts) for letter, texts in variant.numeric_options.items()
            }
            stored_variants.append(
                StoredVariant(
                    entry_index, serialize_values(variant.parameters), options_by_letter, orders
                )
            )
            variants.append(variant)
            warnings += [
                f"With the values pinned in {entry.spec.id}, {text}." for text in result.warnings
            ]
            if entry.rules.uses_tables and (need := find_calculator_need(variant)):
                warnings.append(
                    f"{entry.spec.id} needs a calculator on some papers: {need}. "
                    "Try an easier `level`, `set` simpler numbers, or use another problem."
                )
    variants_json = encode_json(stored_variants)
    stored_paper = StoredPaper(
        compute_paper_code(key, paper_name, variants_json), msgspec.Raw(variants_json)
    )
    return DrawnPaper(stored_paper, tuple(variants), tuple(warnings))
