"""How much a trap's value among the options reveals, from a guesser simulated on a pool."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from drillbook.generator.variant.number_sample import NumberSample

# The other options beside the answer and its trap value:
# "siblings": other draws' answers.
# "pairs": other draws' answers, each with its own value of the same trap.
# "progression": the geometric progression that the answer and the trap value are adjacent terms of.
type TrapLayout = Literal["siblings", "pairs", "progression"]
# Has a row for each simulated paper, and a column for each option. Column 0 is the answer.
type OptionMatrix = NDArray[np.float64]

TRIALS_PER_SAMPLE = 24
MIN_SAMPLE_COUNT = 6
# Options nearer than this fraction of their size would not be printed together.
MIN_RELATIVE_GAP = 0.02
MAX_SIMPLE_DENOMINATOR = 40


def rank_trap_layouts(
    samples: Sequence[NumberSample], option_count: int, *, allows_generated_values: bool
) -> dict[str, tuple[TrapLayout, float]]:
    """Return, by trap id, the layout with the lowest advantage over chance, and that advantage.

    A trap that too few of `samples` have is left out. Without `allows_generated_values`, as for a
    part whose right answers recur, no layout is a progression.
    """
    answers = np.array([sample.value for sample in samples], float)
    indexes = _draw_index_rows(samples, option_count - 1)
    best: dict[str, tuple[TrapLayout, float]] = {}
    for trap_id in dict.fromkeys(name for sample in samples for name in sample.trap_values):
        traps = np.array([sample.trap_values.get(trap_id, np.nan) for sample in samples], float)
        with np.errstate(all="ignore"):
            advantages = {
                layout: _estimate_advantage(options, answers, traps)
                for layout, rows in _iter_layouts(answers[indexes], traps[indexes])
                if layout != "progression" or allows_generated_values
                if len(options := _select_printable(rows)) >= MIN_SAMPLE_COUNT * TRIALS_PER_SAMPLE
            }
        if advantages:
            best[trap_id] = min(advantages.items(), key=lambda item: item[1])
    return best


def _draw_index_rows(samples: Sequence[NumberSample], width: int) -> NDArray[np.intp]:
    """Return rows of `width` indexes: a sample, then others, of its story if that has enough."""
    random, rows = Random(0), []
    for index, sample in enumerate(samples):
        others = [other for other in range(len(samples)) if other != index]
        same_story = [other for other in others if samples[other].story == sample.story]
        candidates = same_story if len(same_story) > width else others
        if len(candidates) >= width - 1:
            rows += [
                [index, *random.sample(candidates, width - 1)] for _ in range(TRIALS_PER_SAMPLE)
            ]
    return np.array(rows, np.intp).reshape(-1, width)


def _iter_layouts(
    answers: OptionMatrix, traps: OptionMatrix
) -> Iterator[tuple[TrapLayout, OptionMatrix]]:
    """Yield each layout's options, from the `answers` and `traps` of a paper and its siblings."""
    row_count, option_count = len(answers), answers.shape[1] + 1
    yield "siblings", np.column_stack([answers, traps[:, 0]])
    pairs = np.stack([answers, traps], axis=2).reshape(row_count, 2 * answers.shape[1])
    yield "pairs", pairs[:, :option_count]
    # The answer is any term but the last, and the trap value is the next.
    answer_indexes = np.arange(row_count)[:, None] % (option_count - 1)
    exponents = (np.arange(option_count) + answer_indexes) % option_count - answer_indexes
    ratios = traps[:, :1] / answers[:, :1]
    yield "progression", answers[:, :1] * np.where(ratios > 0, ratios, np.nan) ** exponents


def _select_printable(options: OptionMatrix) -> OptionMatrix:
    """Return the rows of `options` whose values are finite and distinct."""
    ascending = np.sort(options, axis=1)
    is_distinct = np.diff(ascending) > MIN_RELATIVE_GAP * np.abs(ascending[:, 1:])
    selected: OptionMatrix = options[is_distinct.all(axis=1) & np.isfinite(options).all(axis=1)]
    return selected


def _estimate_advantage(
    options: OptionMatrix, answers: NDArray[np.float64], traps: NDArray[np.float64]
) -> float:
    """Return the best guessing rule's hit rate on `options`, less chance. Ties are shared."""
    hit_rates = []
    for costs in _iter_rule_costs(options, answers, traps):
        is_chosen = costs <= costs.min(axis=1, keepdims=True) + 1e-9
        hit_rates.append(float(np.mean(is_chosen[:, 0] / np.maximum(is_chosen.sum(axis=1), 1))))
    return max(hit_rates) - 1 / int(options.shape[1])


def _iter_rule_costs(
    options: OptionMatrix, answers: NDArray[np.float64], traps: NDArray[np.float64]
) -> Iterator[OptionMatrix]:
    """Yield a cost for each option under each guessing rule, which chooses the lowest cost.

    The guesser has seen `answers` and `traps`, the values on other papers.
    """
    ranks = options.argsort(axis=1).argsort(axis=1)
    for rank in range(options.shape[1]):
        yield (ranks != rank).astype(float)
    distances = np.abs(options - np.median(answers))
    yield (distance_ranks := distances.argsort(axis=1).argsort(axis=1).astype(float))
    yield -distance_ranks
    yield (denominators := _find_denominators(options))
    yield -denominators
    first, second = options[:, :, None], options[:, None, :]
    for gaps in (first - second, second - first):
        yield np.where(gaps > 0, gaps, np.inf).min(axis=2) / np.ptp(options, axis=1)[:, None]
    yield np.where(np.isclose(first**2, second), 0.0, 1.0).min(axis=2)
    yield np.where(np.isclose(second**2, first), 0.0, 1.0).min(axis=2)
    # A relation such as a fixed ratio or a sum of 1 identifies the answer and its trap value.
    for relate in (np.divide, np.subtract, np.add, np.multiply):
        usual = relate(traps, answers)
        if len(usual := usual[np.isfinite(usual)]):
            errors = np.abs(relate(second, first) - np.median(usual)) / (np.abs(usual).max() or 1)
            is_excluded = np.eye(options.shape[1], dtype=bool) | np.isnan(errors)
            yield np.where(is_excluded, np.inf, errors).min(axis=2) + 1e-6 * distance_ranks


def _find_denominators(options: OptionMatrix) -> OptionMatrix:
    """Return the lowest denominator of a fraction that rounds to each option, up to a limit."""
    values, inverse = np.unique(options, return_inverse=True)
    denominators = np.arange(1, MAX_SIMPLE_DENOMINATOR + 1)
    scaled = values[:, None] * denominators
    fits = np.abs(scaled - scaled.round()) <= 5e-4 * denominators
    fits[:, -1] = True
    result: OptionMatrix = fits.argmax(axis=1)[inverse].astype(float)
    return result
