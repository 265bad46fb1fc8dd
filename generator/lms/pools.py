"""Each problem's pool of variants for a quiz, drawn in parallel."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from random import Random

from drillbook.common.workers import map_in_processes
from drillbook.generator.assignment.key import encode_json
from drillbook.generator.assignment.paper_sampler import (
    compute_entry_names,
    compute_namespace,
    draw_entry_variant,
)
from drillbook.generator.assignment.plan import ALL_PARTS, Plan, PlanEntry
from drillbook.generator.lms.answers import accepts_trap_value
from drillbook.generator.spec.key_check import check_distinct_options
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.variant import Variant
lazy from drillbook.generator.variant.formula_distractors import generate_formula_options

# Small, because the last batch leaves the other workers idle.
BATCH_SIZE = 20
MAX_DRAW_ATTEMPTS = 6
MIN_FORMULA_OPTION_COUNT = 6


@dataclass(frozen=True, slots=True)
class VariantPool:
    """One problem's variants. `title` is unique in an export, and `seed` is secret."""

    entry: PlanEntry
    title: str
    seed: str
    size: int

    def draw(self, number: int) -> Variant:
        """Return variant `number`, redrawn while a quiz would accept one of its trap values.

        With pinned data every draw may have that defect, and then the last one is returned.
        """
        for attempt in range(MAX_DRAW_ATTEMPTS):
            variant = draw_entry_variant(self.entry, f"{self.seed} {number}" + "'" * attempt)
            if not accepts_trap_value(variant):
                break
        # Neither Moodle nor Canvas can compare formulas.
        options = {
            part.letter: generate_formula_options(
                variant,
                part,
                max(self.entry.option_count, MIN_FORMULA_OPTION_COUNT),
                Random(f"{self.seed} {number} {part.letter}"),
            )
            for part in variant.parts
            if part.input_form == "formula"
        }
        return (
            replace(variant, numeric_options={**variant.numeric_options, **options})
            if options
            else variant
        )

    def format_variant_number(self, number: int) -> str:
        """Return `number` zero-padded, so that question names sort in order."""
        return f"v{number:0{len(str(self.size))}}"


def build_pools(
    plan: Plan, size: int, seed: str | None = None, *, multiple_choice: bool = False
) -> list[VariantPool]:
    """Return a pool of `size` for each entry of `plan`. Without `seed`, a secret one is made."""
    seed = secrets.token_hex(16) if seed is None else seed
    title_counts: Counter[str] = Counter()
    pools, namespace = [], compute_namespace(plan)
    for entry, name in zip(plan.entries, compute_entry_names(plan.entries), strict=True):
        check_distinct_options(entry.spec)
        title = str(entry.spec.title)
        title_counts[title] += 1
        title += f" ({title_counts[title]})" * (title_counts[title] > 1)
        entry = replace(entry, multiple_choice=(ALL_PARTS,)) if multiple_choice else entry
        pools.append(VariantPool(entry, title, encode_json([seed, namespace, name]).decode(), size))
    return pools


def list_export_warnings(plan: Plan, pools: list[VariantPool]) -> list[str]:
    """Return warnings about pinned data, and about settings of `plan` that a quiz ignores."""
    warnings = [
        f"With the values pinned in {entry.spec.id}, {warning}."
        for pool in pools
        if (entry := pool.entry).pins
        for warning in draw_variant(entry.spec, f"{pool.seed} 1", entry.pins, entry.rules).warnings
    ]
    if any(group.pick_count < len(group.entry_indexes) for group in plan.groups):
        warnings.append("A quiz cannot `pick` among problems, so all of them are exported.")
    if any(entry.rules.uses_tables for entry in plan.entries):
        warnings.append("The `tables` of logarithms and roots are not exported. Allow calculators.")
    return warnings


def map_pool_variants[T](
    convert: Callable[[VariantPool, int, Variant], T], pools: list[VariantPool], workers: int | None
) -> Iterator[tuple[VariantPool, Iterator[T]]]:
    """Yield each pool with `convert` applied to its variants. Exhaust each before the next."""
    jobs = [
        (index, range(start, min(start + BATCH_SIZE, pool.size + 1)))
        for index, pool in enumerate(pools)
        for start in range(1, pool.size + 1, BATCH_SIZE)
    ]
    # A job holds a pool's index, because unpickling a pool compiles its spec again.
    process_batch = partial(_process_batch, convert, pools)
    results = chain.from_iterable(map_in_processes(process_batch, jobs, workers))
    for pool in pools:
        yield pool, islice(results, pool.size)


def _process_batch[T](
    convert: Callable[[VariantPool, int, Variant], T],
    pools: list[VariantPool],
    job: tuple[int, range],
) -> list[T]:
    pool, numbers = pools[job[0]], job[1]
    return [convert(pool, number, pool.draw(number)) for number in numbers]
