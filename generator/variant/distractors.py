"""Options for a numeric part that is set as multiple choice.

The distractors are the right answers of sibling variants. They have the same distribution as the
right value, so its size, rank and form do not identify it. A trap's value has another distribution,
so it is offered in the layout that reveals least, and only as often as a bound on that allows.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from random import Random

from drillbook.generator.formula.error_propagation import (
    compute_half_ulp,
    fits_in_figures,
    round_to_figures,
)
from drillbook.generator.variant.accepted_range import EPSILON_FACTOR, AcceptedRange
from drillbook.generator.variant.number_sample import NumberSample
from drillbook.generator.variant.option_relations import RELATIONS, has_relation
from drillbook.generator.variant.siblings import AnswerDistribution, VariantSamples

DEFAULT_OPTION_COUNT = 4
# The probability, above chance, of a right guess that the offered traps may give on average.
# The adversary's limit is 0.08. The rest allows for the pool's sampling error.
MAX_TRAP_ADVANTAGE = 0.055
# An answer with this many occurrences in a pool is common.
MIN_COMMON_VALUE_COUNT = 3
ATTEMPTS_PER_PHASE = 60
MAX_DECIMAL_PLACES = 7
# A cell over this multiple of the answer is another quantity, such as a row's number.
MAX_CELL_RATIO = 3
# If the answer is a table's cell on this share of papers, choosing a printed number pays.
MIN_CELL_SHARE = 0.3


def generate_numeric_options(
    sample: NumberSample,
    count: int,
    random: Random,
    siblings: Iterable[NumberSample],
    distribution: AnswerDistribution,
) -> tuple[str, ...]:
    """Return `count` shuffled options in one format: the right value of `sample`, and distractors.

    `siblings` is the same part in other draws with the same story and pins, and is consumed only as
    far as needed. Where the draws give too few distinct values, traps and generated values supply
    the rest.
    """
    options, siblings = _OptionSet(sample, count, is_narrow=distribution.is_narrow), iter(siblings)
    if len(distribution.value_counts) > 1:
        if sample.lookup_cells and _is_often_a_cell(distribution):
            _add_adjacent_cells(options, sample.lookup_cells, random)
        else:
            _add_trap(options, sample, random, siblings, distribution)
            _add_common_values(options, distribution, random)
            while options.missing_count and (sibling := next(siblings, None)):
                options.add_if_distinct(sibling.value)
    trap_values = [value for value in sample.trap_values.values() if options.is_unrelated(value)]
    _fill_random_ranks(options, random.sample(trap_values, len(trap_values)), random)
    random.shuffle(options.values)
    return _format_options(options.values, options.right_range.significant_figures)


def select_part_samples(siblings: Iterable[VariantSamples], letter: str) -> Iterator[NumberSample]:
    """Yield the sample of the part `letter` from each of `siblings` in which it is numeric."""
    return (sibling[letter] for sibling in siblings if letter in sibling)


class _OptionSet:
    """The values chosen so far for `count` options, the right one first.

    Options differ at two figures, unless the answers' distribution `is_narrow`: that rule would
    leave only its extremes as distractors. They always differ by more than rounding can explain.
    """

    def __init__(self, sample: NumberSample, count: int, *, is_narrow: bool) -> None:
        self._is_narrow = is_narrow
        self.right_range = sample.right_ranges[0]
        self.values = [sample.value]
        self.count = count
        self._sample = sample

    @property
    def missing_count(self) -> int:
        return self.count - len(self.values)

    def is_distinct(self, value: float) -> bool:
        """Return whether `value` is neither right nor confusable with an option or a trap."""
        trap_values = self._sample.trap_values.values()
        others = [*self.values, *(trap for trap in trap_values if trap != value)]
        if self._is_narrow:
            right_ranges = self._sample.right_ranges
            min_gap = 2 * max(right.tolerance for right in right_ranges) * EPSILON_FACTOR
            others += [right.value for right in right_ranges]
            return all(abs(value - other) > min_gap for other in others)
        option = self._to_range(value)
        # If 3 cannot be listed beside the answer 3.33, the reverse would identify 3 as the answer.
        if not all(option.is_distinct_from(self._to_range(other)) for other in self.values):
            return False
        return all(right.is_distinct_from(option) for right in self._sample.right_ranges) and all(
            self._to_range(other).is_distinct_from(option) for other in others
        )

    def is_unrelated(self, value: float) -> bool:
        """Return whether `value` is not the answer's complement, double or the like."""
        return not any(has_relation(name, self.right_range.value, value) for name in RELATIONS)

    def add_if_distinct(self, value: float) -> bool:
        if is_distinct := self.is_distinct(value):
            self.values.append(value)
        return is_distinct

    def add_all_if_distinct(self, values: Sequence[float]) -> bool:
        """Add all of `values` and return True, or add none."""
        previous_count = len(self.values)
        if not (is_added := all(map(self.add_if_distinct, values))):
            del self.values[previous_count:]
        return is_added

    def _to_range(self, value: float) -> AcceptedRange:
        right = self.right_range
        return AcceptedRange(value, 0.0, right.significant_figures, isinstance(right.value, int))


def _is_often_a_cell(distribution: AnswerDistribution) -> bool:
    cell_count = sum(bool(sample.lookup_cells) for sample in distribution.samples)
    return cell_count >= MIN_CELL_SHARE * len(distribution.samples)


def _add_adjacent_cells(options: _OptionSet, cells: Sequence[float], random: Random) -> None:
    """Add the `cells` nearest to the answer, a uniformly random number of them below it.

    Among siblings' answers, the answer would be the only option that the question prints.
    """
    right_value, count = options.right_range.value, options.count
    below = [cell for cell in reversed(cells) if cell < right_value]
    above = [cell for cell in cells if right_value < cell <= MAX_CELL_RATIO * abs(right_value)]
    for candidates, limit in ((below, random.randint(1, count)), (above, count), (below, count)):
        for cell in candidates:
            if len(options.values) < limit:
                options.add_if_distinct(cell)


def _add_trap(
    options: _OptionSet,
    sample: NumberSample,
    random: Random,
    siblings: Iterator[NumberSample],
    distribution: AnswerDistribution,
) -> None:
    """Add at most one trap value of `sample`, with the other options that its layout needs."""
    if not sample.trap_values:
        return
    layouts = distribution.get_trap_layouts(options.count)
    rates = {
        trap_id: MAX_TRAP_ADVANTAGE / max(layouts[trap_id][1], MAX_TRAP_ADVANTAGE)
        for trap_id, value in sample.trap_values.items()
        if trap_id in layouts and options.is_distinct(value)
    }
    if not rates:
        return
    (trap_id,) = random.choices(list(rates), [rate**2 for rate in rates.values()])
    if random.random() > rates[trap_id]:
        return
    trap_value = sample.trap_values[trap_id]
    match layouts[trap_id][0]:
        case "siblings":
            options.values.append(trap_value)
        case "pairs":
            options.values.append(trap_value)
            while options.missing_count > 1 and (sibling := next(siblings, None)):
                if trap_id in sibling.trap_values:
                    options.add_all_if_distinct([sibling.value, sibling.trap_values[trap_id]])
            if options.missing_count > 1:
                del options.values[1:]
        case "progression":
            _add_progression(options, trap_value, random, distribution)


def _add_progression(
    options: _OptionSet, trap_value: float, random: Random, distribution: AnswerDistribution
) -> None:
    """Fill `options` with a geometric progression in which `trap_value` follows the answer."""
    right_value = options.right_range.value
    if right_value * trap_value <= 0:
        return
    first_exponent = -random.randrange(options.count - 1)
    terms = [
        trap_value if exponent == 1 else right_value * (trap_value / right_value) ** exponent
        for exponent in range(first_exponent, first_exponent + options.count)
        if exponent
    ]
    if isinstance(right_value, int):
        terms = [term if term == trap_value else round(term) for term in terms]
    is_probability = all(0 <= value <= 1 for value in [*distribution.value_counts, trap_value])
    if not is_probability or max(terms) < 1:
        options.add_all_if_distinct(terms)


def _add_common_values(
    options: _OptionSet, distribution: AnswerDistribution, random: Random
) -> None:
    """Add each common answer with the probability that siblings' answers alone fall short by.

    Options cannot repeat, so a common answer would be a distractor too seldom, and right too often
    when listed.
    """
    slot_count = options.missing_count
    for value, value_count in distribution.value_counts.most_common(options.count):
        if value_count < MIN_COMMON_VALUE_COUNT or not options.missing_count:
            return
        share = value_count / len(distribution.samples)
        fair_probability = min(1, slot_count * share / (1 - share))
        if random.random() * (1 - share) ** slot_count > 1 - fair_probability:
            options.add_if_distinct(value)


def _fill_random_ranks(options: _OptionSet, trap_values: Sequence[float], random: Random) -> None:
    """Add the missing values, a uniformly random number of them below the answer."""
    missing_count = options.missing_count
    below_count = random.randint(0, missing_count)
    right_value = options.right_range.value
    for side in [-1] * below_count + [1] * (missing_count - below_count):
        on_side = (value for value in trap_values if (value - right_value) * side > 0)
        if not any(map(options.add_if_distinct, on_side)):
            options.values.append(_generate_distractor(options, side, random))


def _generate_distractor(options: _OptionSet, side: int, random: Random) -> float:
    """Return a value on `side` of the options, with the answer's precision and sign.

    It is a step beyond the outermost option, so that the answer is not the centre of the others.
    """
    right_range = options.right_range
    value = right_range.value
    significant_figures = next(
        (
            count
            for count in range(2, right_range.significant_figures + 1)
            if fits_in_figures(value, count)
        ),
        15,
    )
    magnitude = max(abs(value), 2 * right_range.tolerance) or 1
    attempt = 0
    while True:
        attempt += 1
        direction = side if attempt <= ATTEMPTS_PER_PHASE else random.choice((-1, 1))
        origin = max(options.values, key=lambda option: option * direction)
        spread = random.uniform(0.03, 0.3) * max(1, attempt / ATTEMPTS_PER_PHASE - 1)
        if isinstance(value, int):
            step = random.randint(1, int(magnitude * spread) + 1 + attempt // 4)
            candidate: float = round(origin) + direction * step
        else:
            candidate = round_to_figures(
                origin + direction * magnitude * spread, significant_figures
            )
        is_plausible = candidate * value > 0 and (candidate < 1 or not 0 < value < 1)
        if (is_plausible or not value or attempt > 2 * ATTEMPTS_PER_PHASE) and options.is_distinct(
            candidate
        ):
            return candidate


def _format_options(values: list[float], significant_figures: int) -> tuple[str, ...]:
    """Return `values` with equal decimal places, or all in scientific notation."""
    if all(value == int(value) for value in values):
        return tuple(str(int(value)) for value in values)
    smallest = min(abs(value) for value in values if value)
    decimal_places = max(1, round(-math.log10(2 * compute_half_ulp(smallest, significant_figures))))
    if decimal_places <= MAX_DECIMAL_PLACES:
        # Float formatting rounds 0.2075 to 0.207, where a student rounds half up.
        decimals, unit = (
            (Decimal(f"{value:.15g}") for value in values),
            Decimal(1).scaleb(-decimal_places),
        )
        return tuple(
            f"{decimal.quantize(unit, ROUND_HALF_UP, Context(400)):f}" for decimal in decimals
        )
    scientific = (f"{value:.{significant_figures - 1}e}".partition("e") for value in values)
    return tuple(f"{digits}e{int(exponent)}" for digits, _, exponent in scientific)
