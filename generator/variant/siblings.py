"""Other draws of a variant's problem: fresh ones for a paper, and a pool that all papers share.

Options take their values from fresh siblings only. A value from a shared pool would be wrong on
every paper that lists it, so students could eliminate it by comparing papers. The pool supplies
statistics: which answers are common, and how much each trap would reveal.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import combinations
from typing import Any

from drillbook.common.errors import SpecError
from drillbook.generator.spec.marking_rules import MarkingRules
from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.number_sample import NumberSample, build_number_samples
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.variant import Variant
lazy from drillbook.generator.variant.trap_layouts import TrapLayout, rank_trap_layouts

MAX_SIBLING_COUNT = 12
POOL_SIZE = 36
MIN_NARROW_PAIR_SHARE = 0.14

# The samples of one variant, by part letter.
type VariantSamples = Mapping[str, NumberSample]


class AnswerDistribution:
    """The `samples` of one part in a pool, and their statistics."""

    def __init__(self) -> None:
        self.samples: list[NumberSample] = []
        self.value_counts: Counter[float] = Counter()
        self._layouts: dict[int, Mapping[str, tuple[TrapLayout, float]]] = {}

    def add_sample(self, sample: NumberSample) -> None:
        self.samples.append(sample)
        self.value_counts[float(f"{sample.value:.12g}")] += 1

    @cached_property
    def is_narrow(self) -> bool:
        """Whether different answers often agree to two figures, as 0.197 and 0.202 do."""
        ranges = [sample.right_ranges[0] for sample in self.samples]
        close_count = sum(
            not math.isclose(first.value, second.value) and not first.is_distinct_from(second)
            for first, second in combinations(ranges, 2)
        )
        return close_count > MIN_NARROW_PAIR_SHARE * math.comb(len(ranges), 2)

    def get_trap_layouts(self, option_count: int) -> Mapping[str, tuple[TrapLayout, float]]:
        """Return each trap's least revealing layout, and a guesser's advantage with it."""
        if option_count not in self._layouts:
            has_repeats = len(self.value_counts) < len(self.samples) - 1
            self._layouts[option_count] = rank_trap_layouts(
                self.samples, option_count, allows_generated_values=not has_repeats
            )
        return self._layouts[option_count]


# The distribution of each part's answer, by part letter.
type Pool = defaultdict[str, AnswerDistribution]


def build_pool(members: Iterable[VariantSamples]) -> Pool:
    """Return the pool of `members`. A part that none of them has gets an empty distribution."""
    pool = defaultdict[str, AnswerDistribution](AnswerDistribution)
    for member in members:
        for letter, sample in member.items():
            pool[letter].add_sample(sample)
    return pool


def draw_pool(spec: Spec, pins: Mapping[str, Any], rules: MarkingRules) -> Pool:
    """Return the pool of `spec` with `pins`. It has no seed, so every process gets the same one."""
    return build_pool(_iter_draws(spec, "pool", pins, rules, POOL_SIZE))


def iter_siblings(variant: Variant, seed: str, pins: Mapping[str, Any]) -> Iterator[VariantSamples]:
    """Yield other draws with the story and `pins` of `variant`; none if every draw is pinned."""
    spec = variant.spec
    fixed = {name: value for name, value in variant.parameters.items() if name not in spec.draw}
    return _iter_draws(spec, f"{seed} sibling", {**fixed, **pins}, variant.rules, MAX_SIBLING_COUNT)


def _iter_draws(
    spec: Spec, seed: str, pins: Mapping[str, Any], rules: MarkingRules, count: int
) -> Iterator[VariantSamples]:
    if spec.draw.keys() <= pins.keys():
        return
    with suppress(SpecError):  # Fair draws are rare, and the paper itself has one.
        for index in range(count):
            yield build_number_samples(draw_variant(spec, f"{seed} {index}", pins, rules).variant)
