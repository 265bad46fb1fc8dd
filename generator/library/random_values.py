"""Random values, for use under `draw`."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import Any

from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import (
    Value,
    list_items,
    to_key,
)

GROUP = FunctionGroup("Chance")
MAX_DRAWN_ROW_COUNT = 5000


@GROUP.register("between", "low", "high", "step")
def draw_uniform(random: Random, low: float, high: float, step: float = 1) -> float:
    """One of low, low + step, … up to high. `8..40` and `0.1..0.9 by 0.05` are short for it."""
    if high < low or step <= 0:
        raise ValueError(f"there is nothing from {low} to {high} in steps of {step}")
    value = low + step * random.randint(0, int((high - low) / step + 1e-9))
    return value if isinstance(value, int) else float(to_key(round(value, 10)))


@GROUP.register("pick", "items", "weights")
def pick_item(random: Random, items: Value, weights: list[float] | None = None) -> Value:
    """One item of a list, key of a mapping or row of a table, optionally by weight."""
    if not list_items(items):
        raise ValueError("pick(): items is empty, so there is nothing to pick from")
    return random.choices(list_items(items), weights)[0]


@GROUP.register("sample", "items", "size")
def sample_items(random: Random, items: Value, size: int) -> list[Value]:
    """That many different items, in random order."""
    return random.sample(list_items(items), size)


@GROUP.register("shuffled", "items")
def shuffle_items(random: Random, items: Any) -> Value:
    """A list, or a table's rows, in random order."""
    if isinstance(items, Table):
        return items.select_rows(random.sample(range(len(items)), len(items)))
    return sample_items(random, items, len(items))


@GROUP.register("chance", "probability")
def draw_bernoulli(random: Random, probability: float = 0.5) -> bool:
    """True with that probability."""
    return random.random() < probability


@GROUP.register("normal", "mean", "sd", "step")
def draw_normal(random: Random, mean: float, sd: float, step: float = 1) -> float:
    """A value from a normal distribution, rounded to a multiple of `step`."""
    return _multiply_step(round(random.gauss(mean, sd) / step), step)


def _multiply_step(step_count: int, step: float) -> float:
    return step_count * step if isinstance(step, int) else round(step_count * step, 10)


@GROUP.register("random_table", "story", "rows", "nominal", "numeric")
def draw_table(
    random: Random,
    story: dict[str, Any],
    row_count: int,
    nominal_count: int = 3,
    numeric_count: int = 0,
) -> Table:
    """A table in which the class depends on the attributes, with that many columns of each kind.

    The story gives `target`, `classes`, `nominal` (for each value of each attribute, its weight
    in each class) and `numeric` (for each attribute, `means` by class, `sd`, `step` and `least`).
    Classes are of similar size, and their means are multiples of `step`.
    """
    classes = story["classes"]
    if not len(classes) <= row_count <= MAX_DRAWN_ROW_COUNT:
        raise ValueError(
            f"random_table(): rows must be from {len(classes)} to {MAX_DRAWN_ROW_COUNT}, "
            f"got {row_count}"
        )
    min_class_size = max(1, row_count * 3 // (4 * len(classes)))
    class_ids = list(range(len(classes))) * min_class_size
    class_ids += [random.randrange(len(classes)) for _ in range(row_count - len(class_ids))]
    random.shuffle(class_ids)
    columns = {}
    for name, weights in _sample_attributes(random, story, "nominal", nominal_count):
        values, cumulative = list(weights), accumulate_class_weights(weights.values())
        columns[name] = [
            random.choices(values, cum_weights=cumulative[class_id])[0] for class_id in class_ids
        ]
    for name, distribution in _sample_attributes(random, story, "numeric", numeric_count):
        samples = [
            _draw_measurements(random, distribution, class_id, class_ids.count(class_id))
            for class_id in range(len(classes))
        ]
        columns[name] = [samples[class_id].pop() for class_id in class_ids]
    return Table({**columns, story["target"]: [classes[class_id] for class_id in class_ids]})


def accumulate_class_weights(weight_rows: Iterable[Sequence[float]]) -> list[list[float]]:
    """Return each class's cumulative weights, from one row of weights by class for each value."""
    return [list(accumulate(weights)) for weights in zip(*weight_rows, strict=True)]


def _sample_attributes(
    random: Random, story: dict[str, Any], kind: str, count: int
) -> list[tuple[str, Any]]:
    available = list(story.get(kind, {}).items())
    if count > len(available):
        raise ValueError(
            f"random_table(): {kind} is {count}, but the story has only {len(available)} {kind} "
            "attributes"
        )
    return [available[i] for i in sorted(random.sample(range(len(available)), count))]


def _draw_measurements(
    random: Random, distribution: dict[str, Any], class_id: int, count: int
) -> list[float]:
    step = distribution.get("step", 1)
    minimum = round(distribution.get("least", 0) / step)
    mean, sd = distribution["means"][class_id] / step, distribution["sd"] / step
    step_counts = [max(minimum, round(random.gauss(mean, sd))) for _ in range(count)]
    # A mean that is a multiple of `step` keeps the deviations easy to compute by hand.
    for i in range(-sum(step_counts) % count):
        step_counts[i] += 1
    return [_multiply_step(step_count, step) for step_count in step_counts]
