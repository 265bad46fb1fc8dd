"""Tables of counts and of hypotheses."""

from collections import Counter
from itertools import pairwise, product
from random import Random
from typing import Any

from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import (
    format_label,
)
from drillbook.generator.library.tables import compute_crosstab, is_numeric_column, require_table

GROUP = FunctionGroup("Bayes")
WEIGHT_COLUMN = "count"
MAX_CATEGORY_COUNT = 12
MAX_SHARE_COUNT = 1000
CLASS_SIZES = ((100, 100), (50, 50), (50, 150), (150, 50))
# Dependence changes a probability by at least this much, so that rounding cannot hide it.
MIN_DEPENDENCE = 0.03


@GROUP.register("random_shares", "size", "whole", "step")
def draw_shares(random: Random, share_count: int, total: int, step: int = 1) -> list[int]:
    """That many positive multiples of `step`, which add up to `whole`."""
    if not 0 < share_count <= total // step <= MAX_SHARE_COUNT:
        raise ValueError(
            f"random_shares(): {total} cannot be cut into {share_count} shares in steps of {step}; "
            f"size must be from 1 to whole / step, which must be at most {MAX_SHARE_COUNT}"
        )
    boundaries = sorted(random.sample(range(step, total, step), share_count - 1))
    return [high - low for low, high in pairwise([0, *boundaries, total])]


@GROUP.register("random_counts", "name", "weights", "heads", "n")
def draw_count_table(
    random: Random, label_column: str, weights: dict[Any, Any], count_columns: Any, case_count: int
) -> Table:
    """A table of counts of `n` cases. `weights` gives each row's label and its cells' weights,
    `name` heads the labels, and `heads` the other columns. No count is 0."""
    cell_count = len(weights) * len(count_columns)
    if not cell_count <= case_count <= MAX_SHARE_COUNT:
        raise ValueError(
            f"random_counts(): n must be from {cell_count} to {MAX_SHARE_COUNT}, got {case_count}"
        )
    cells = list(product(weights, range(len(count_columns))))
    cell_weights = [weights[row][column] * random.uniform(0.6, 1.4) for row, column in cells]
    counts = Counter(cells + random.choices(cells, cell_weights, k=case_count - len(cells)))
    columns = {
        name: [counts[row, index] for row in weights] for index, name in enumerate(count_columns)
    }
    return Table({label_column: list(weights), **columns})


@GROUP.register("holds_counts", "data")
def is_count_table(table: Table) -> bool:
    """Whether a table is one of counts: a label for each row, then two or more numeric columns."""
    labels, *columns = require_table(table).cells.values()
    is_numeric = not any(isinstance(cell, str) for column in columns for cell in column)
    # Numbered cases with attributes coded 0 and 1 have the same shape.
    is_binary_coded = is_numeric_column(table, table.columns[0]) and all(
        set(column) <= {0, 1, None} for column in columns
    )
    has_unique_labels = len(set(labels)) == len(labels)
    return is_numeric and not is_binary_coded and len(columns) > 1 and has_unique_labels


@GROUP.register("contingency", "data", "attribute")
def build_contingency_table(table: Table, attribute: str) -> dict[Any, dict[str, int]]:
    """The counts by row and column: those that the table holds, less any totals, or else those
    of its rows by `attribute` and class."""
    if is_count_table(table):
        label_column, *count_columns = (name for name in table.columns if not _is_total(name))
        counts = {
            row[label_column]: {name: _to_count(row[name]) for name in count_columns}
            for row in table
            if not _is_total(row[label_column])
        }
    else:
        counts = {
            value: {f"{table.target} = {format_label(label)}": n for label, n in cells.items()}
            for value, cells in compute_crosstab(table, attribute).items()
        }
    for size in (len(counts), *map(len, counts.values())):
        if not 1 < size <= MAX_CATEGORY_COUNT:
            raise ValueError(
                f"each of the two variables needs 2 to {MAX_CATEGORY_COUNT} values, got {size}"
            )
    return counts


def _is_total(name: Any) -> bool:
    return format_label(name).casefold() in ("total", "totals", "sum")


def _to_count(cell: Any) -> int:
    if isinstance(cell, str) or cell is None or cell < 0 or cell != int(cell):
        raise ValueError(f"a count is a whole number, 0 or more, not {format_label(cell)}")
    return int(cell)


@GROUP.register("hypothesis_rows", "data")
def read_hypotheses(table: Table) -> dict[Any, dict[str, float]]:
    """For each hypothesis named in the first column, its probabilities by column: the prior, then
    one for each outcome. They may be written as fractions."""
    name_column, *probability_columns = require_table(table).columns
    rows = {row[name_column]: {name: row[name] for name in probability_columns} for row in table}
    cells = [cell for row in rows.values() for cell in row.values()]
    has_names = None not in rows and len(rows) == len(table) > 1
    is_numeric = all(type(cell) in (int, float) for cell in cells)
    if not has_names or len(probability_columns) < 2 or not is_numeric:
        raise ValueError(
            "the table needs a row for each of two or more hypotheses: its own name, its prior, "
            "and the probability of each outcome, in a column named after that outcome. It has "
            f"{len(table)} rows and the columns {table.columns}"
        )
    for cell in cells:
        if not 0 <= cell <= 1:
            raise ValueError(
                f"a probability is a number from 0 to 1, such as 0.2 or 1/3, got {cell}"
            )
    return rows


@GROUP.register("pair_counts", "data", "pair")
def count_attribute_pairs(
    table: Table, attributes: list[str]
) -> dict[Any, dict[Any, dict[Any, int]]]:
    """For each class, the counts by the values of two attributes. A column named 'count' says
    how many cases each row stands for. Rows with a missing value are left out."""
    if not isinstance(attributes, list) or len(set(attributes)) != 2:
        raise ValueError(
            f"two different attributes are needed, then the class; pair is {attributes!r}"
        )
    target = [name for name in table.columns if name != WEIGHT_COLUMN][-1]
    cases = zip(*map(table.get_column, [target, *attributes]), strict=True)
    counts: Counter[tuple[Any, ...]] = Counter()
    for case, weight in zip(cases, table.cells.get(WEIGHT_COLUMN, [1] * len(table)), strict=True):
        if None not in case:
            counts[case] += _to_count(weight)
    classes, xs, ys = ([*dict.fromkeys(case[index] for case in +counts)] for index in range(3))
    if not all(1 < len(values) <= MAX_CATEGORY_COUNT for values in (classes, xs, ys)):
        raise ValueError(
            f"the class and both attributes need 2 to {MAX_CATEGORY_COUNT} values each, got "
            f"{len(classes)}, {len(xs)} and {len(ys)}"
        )
    return {label: {x: {y: counts[label, x, y] for y in ys} for x in xs} for label in classes}


@GROUP.register("independent", "counts")
def is_independent(counts: dict[Any, dict[Any, int]]) -> bool:
    """Whether every cell's share of a table of counts is exactly its row's times its column's."""
    total = sum(sum(row.values()) for row in counts.values())
    return all(
        cell * total == sum(row.values()) * sum(other[column] for other in counts.values())
        for row in counts.values()
        for column, cell in row.items()
    )


@GROUP.register("random_pair", "story", "within", "overall")
def draw_pair_table(
    random: Random, story: dict[str, Any], independent_within: bool, independent_overall: bool
) -> Table:
    """A table for `pair_counts` of the story's two yes-or-no `features` and two `classes`. The
    features are independent `within` the classes, and `overall`, or clearly not, as asked."""
    counts = None
    while counts is None:
        counts = _try_pair_counts(random, independent_within, independent_overall)
    labels, xs, ys = zip(*product(story["classes"], ("yes", "no"), ("yes", "no")), strict=True)
    x, y = story["features"]
    return Table({x: [*xs], y: [*ys], WEIGHT_COLUMN: counts, story["target"]: [*labels]})


def _try_pair_counts(random: Random, within: bool, overall: bool) -> list[int] | None:
    """Draw the eight counts once. Return None unless they are positive integers with the
    requested independence `within` the classes and `overall`."""
    sizes = random.choice(CLASS_SIZES)
    rates = [sorted(random.choices(range(2, 9), k=2), reverse=True) for _ in range(2)]
    xs, ys = ([n * tenths // 10 for n, tenths in zip(sizes, rate, strict=True)] for rate in rates)
    expected = [x * y / n for n, x, y in zip(sizes, xs, ys, strict=True)]
    expected_overall = sum(xs) * sum(ys) / sum(sizes)
    joint = [e if within else round(e) + random.choice((-8, -5, 0, 0, 0, 5, 8)) for e in expected]
    if overall and not within:
        joint[1] = expected_overall - joint[0]
    class_deviations = [abs(xy - e) / n for n, xy, e in zip(sizes, joint, expected, strict=True)]
    overall_deviation = abs(sum(joint) - expected_overall) / sum(sizes)
    counts = [
        count
        for n, x, y, xy in zip(sizes, xs, ys, joint, strict=True)
        for count in (xy, x - xy, y - xy, n - x - y + xy)
    ]
    deviations = (*class_deviations, overall_deviation)
    is_unambiguous = all(deviation == 0 or deviation >= MIN_DEPENDENCE for deviation in deviations)
    matches_request = (not any(class_deviations), not overall_deviation) == (within, overall)
    are_counts = all(count > 0 and count == int(count) for count in counts)
    return list(map(int, counts)) if is_unambiguous and matches_request and are_counts else None
