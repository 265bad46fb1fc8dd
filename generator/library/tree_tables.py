"""Random training tables and queries for decision trees, for use under `draw`."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.library.random_values import accumulate_class_weights
from drillbook.generator.library.trees import (
    GAIN_DECIMAL_PLACES,
    MIN_GAIN_MARGIN,
    classify_row,
    compute_impurity,
    compute_split_impurity,
)

GROUP = FunctionGroup("Tree tables")
MAX_ROW_COUNT = 200
# A minority class's size, as a multiple of an even share. Impurity is nearly constant close to
# an even mix, so the table's impurity could be guessed there.
MIN_MINORITY_FACTOR = 0.3
MAX_MINORITY_FACTOR = 0.8
FREQUENCY_FACTORS = (1, 1, 2, 4)
MAX_COLUMN_ATTEMPT_COUNT = 200
QUERY_CANDIDATE_COUNT = 20
MAIN_RUN_WEIGHT = 8


def _scale_weights(random: Random, weight_rows: Iterable[list[float]]) -> Iterator[list[float]]:
    """Yield each of `weight_rows` multiplied by its own random factor."""
    for row in weight_rows:
        factor = random.choice(FREQUENCY_FACTORS)
        yield [factor * weight for weight in row]


def _sample_attributes(
    random: Random, story: dict[str, Any], row_count: int, attribute_count: int
) -> list[Any]:
    min_row_count = 2 * len(story["classes"])
    if not min_row_count <= row_count <= MAX_ROW_COUNT:
        raise ValueError(
            f"rows must be from {min_row_count} (two a class) to {MAX_ROW_COUNT}, got {row_count}"
        )
    if not 0 < attribute_count <= len(story["nominal"]):
        raise ValueError(
            f"attributes must be from 1 to {len(story['nominal'])}, the number of the story's "
            f"nominal attributes, got {attribute_count}"
        )
    return random.sample(list(story["nominal"].items()), attribute_count)


@GROUP.register("table_to_split", "story", "rows", "attributes", "measure", "least", "best")
def draw_split_table(
    random: Random,
    story: dict[str, Any],
    row_count: int,
    attribute_count: int,
    measure: str = "entropy",
    min_gain: float = 0.05,
    min_best_gain: float = 0.2,
) -> Table:
    """A table of nominal attributes from a story as for `random_table`, with one clear best split.

    It aims for unequal classes, a gain of `best` or more from one imperfect attribute, and
    different gains of `least` or more from the rest. A story or size that allows no such table
    gets an ordinary one.
    """
    attributes = _sample_attributes(random, story, row_count, attribute_count)
    classes = story["classes"]
    class_order = random.sample(range(len(classes)), len(classes))
    even_size = row_count / len(classes)
    max_minority_size = math.floor(MAX_MINORITY_FACTOR * even_size)
    min_minority_size = math.ceil(MIN_MINORITY_FACTOR * even_size)
    class_ids = class_order[1:] * random.randint(min_minority_size, max_minority_size)
    class_ids += class_order[:1] * (row_count - len(class_ids))
    random.shuffle(class_ids)
    impurity = compute_impurity(Counter(class_ids).values(), measure)
    columns: dict[str, list[Any]] = {}
    gains: list[float] = []
    for name, weights in attributes:
        low, ceiling = (min_gain, gains[0]) if gains else (min_best_gain, impurity)
        high = ceiling - MIN_GAIN_MARGIN
        # Unequal frequencies of the values spread the branch sizes and the split information.
        cumulative_weights = accumulate_class_weights(_scale_weights(random, weights.values()))
        for _ in range(MAX_COLUMN_ATTEMPT_COUNT):
            samples = [
                random.choices(list(weights), cum_weights=cumulative, k=row_count)
                for cumulative in cumulative_weights
            ]
            columns[name] = cells = [samples[class_id][i] for i, class_id in enumerate(class_ids)]
            split_impurity = compute_split_impurity(cells, class_ids, measure)
            gain = round(impurity - split_impurity, GAIN_DECIMAL_PLACES - 2)
            if low <= gain <= high and gain not in gains and len(set(cells)) == len(weights):
                break
        gains.append(gain)
    shuffled = {name: columns[name] for name in random.sample(list(columns), len(columns))}
    return Table({**shuffled, story["target"]: [classes[class_id] for class_id in class_ids]})


@GROUP.register("consistent_table", "story", "rows", "attributes")
def draw_consistent_table(
    random: Random, story: dict[str, Any], row_count: int, attribute_count: int
) -> Table:
    """A table of nominal attributes from a story as for `random_table`, in which the attributes
    decide the class, so that a small tree fits it exactly."""
    attributes = _sample_attributes(random, story, row_count, attribute_count)
    classes = story["classes"]
    factors = [random.uniform(0.5, 1.5) for _ in attributes]
    columns = {}
    row_scores = [[0.0] * len(classes) for _ in range(row_count)]
    for (name, weights), factor in zip(attributes, factors, strict=True):
        population = list(weights) * math.ceil(row_count / len(weights))
        columns[name] = random.sample(population, row_count)
        totals = [sum(class_weights) for class_weights in zip(*weights.values(), strict=True)]
        for scores, value in zip(row_scores, columns[name], strict=True):
            for class_id, total in enumerate(totals):
                scores[class_id] += factor * weights[value][class_id] / total
    labels = [classes[scores.index(max(scores))] for scores in row_scores]
    return Table({**columns, story["target"]: labels})


@GROUP.register("alternating_table", "story", "rows", "changes")
def draw_alternating_table(
    random: Random, story: dict[str, Any], row_count: int, change_count: int
) -> Table:
    """A shuffled table of one numeric attribute. In order of size, its class changes that often.

    The story gives `attribute`, `target`, two `classes` and a `range` of `low`, `high` and `step`.
    One change, from the first class to the second, tends to have the longest runs beside it.
    """
    bounds, classes = story["range"], story["classes"]
    population = range(bounds["low"], bounds["high"] + 1, bounds["step"])
    values = sorted(random.sample(population, row_count))
    if not 0 < change_count < row_count:
        raise ValueError(
            f"changes must be from 1 to {row_count - 1} for {row_count} rows, got {change_count}"
        )
    # A run is a sequence of adjacent values of one class. With runs of random length, the best
    # threshold is nearly always the first or the last.
    runs = range(change_count + 1)
    main_run = random.choice([*range(change_count), *range(1, change_count - 1)])
    weights = [
        random.choice(FREQUENCY_FACTORS) ** 2
        * (MAIN_RUN_WEIGHT if run in (main_run, main_run + 1) else 1)
        for run in runs
    ]
    extra_rows = random.choices(runs, weights, k=row_count - change_count - 1)
    run_by_value = dict(zip(values, sorted([*runs, *extra_rows]), strict=True))
    random.shuffle(values)
    labels = [classes[(run_by_value[value] - main_run) % 2] for value in values]
    return Table({story["attribute"]: values, story["target"]: labels})


@GROUP.register("new_row", "data", "tree")
def draw_tree_query(random: Random, table: Table, tree: Any) -> dict[str, Any]:
    """A row to classify with a tree from `id3`. Where it can, it reaches a leaf, is not in the
    table, and takes more than one test."""
    training_rows = set(zip(*(table.cells[name] for name in table.attributes), strict=True))

    def rank_candidate(row: dict[str, Any]) -> tuple[bool, ...]:
        result = classify_row(tree, row)
        is_new = tuple(row.values()) not in training_rows
        return not result["stranded"], is_new, len(result["way"]) > 1

    candidates = (
        {name: random.choice(table.cells[name]) for name in table.attributes}
        for _ in range(QUERY_CANDIDATE_COUNT)
    )
    return max(candidates, key=rank_candidate)
