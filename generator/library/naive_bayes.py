"""Training data, queries and figures for Naive Bayes."""

from math import sqrt
from random import Random
from typing import Any

from drillbook.common.errors import suggest_choice
from drillbook.generator.content.figures.model import Plot
from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import (
    format_label,
)
from drillbook.generator.library.figures import build_gaussian, build_line, build_plot
from drillbook.generator.library.sequences import drop_missing
from drillbook.generator.library.tables import compute_crosstab, group_rows, is_numeric_column

GROUP = FunctionGroup("Naive Bayes")
# Further from the mean, a density depends too much on how σ was rounded.
MAX_QUERY_Z_SCORE = 2.5
CURVE_COST = 200


@GROUP.register("numeric_attributes", "data", "nominal")
def list_numeric_attributes(table: Table, nominal_names: Any = "") -> list[str]:
    """The attributes that hold numbers, less those that `nominal` names."""
    names = (
        nominal_names if isinstance(nominal_names, list) else format_label(nominal_names).split(",")
    )
    attributes = {name.casefold(): name for name in table.attributes}
    for name in filter(None, (format_label(name).strip() for name in names)):
        if name.casefold() not in map(str.casefold, table.attributes):
            remedy = suggest_choice(name, table.attributes)
            raise ValueError(f"the table has no attribute '{name}'. {remedy}")
        attributes.pop(name.casefold(), None)
    return [name for name in attributes.values() if is_numeric_column(table, name)]


@GROUP.register("random_query", "data", "numeric")
def draw_query(random: Random, table: Table, numeric_names: Any = ()) -> dict[str, Any]:
    """A new row with no zero count, where the table allows one.

    An attribute listed in `numeric` gets a value from the middle half of its column, if
    possible one that is near every class's mean and equal to none.
    """
    query = {}
    class_tables = group_rows(table, table.target).values() if numeric_names else ()
    for name in table.attributes:
        if name in numeric_names:
            cells = sorted(drop_missing(table.get_column(name)))
            candidates = cells[len(cells) // 4 : len(cells) - len(cells) // 4]
            intervals = [
                _compute_query_interval(drop_missing(rows.get_column(name)))
                for rows in class_tables
            ]
            candidates = [
                x
                for x in candidates
                if all(0 < abs(x - mean) < radius for mean, radius in intervals)
            ] or candidates
        else:
            counts = compute_crosstab(table, name)
            candidates = [value for value in counts if all(counts[value].values())] or list(counts)
        if candidates:
            query[name] = random.choice(candidates)
    return query


def _compute_query_interval(xs: list[float]) -> tuple[float, float]:
    """Return the mean of `xs`, and the maximum distance of a query value from it."""
    count = max(len(xs), 1)
    mean = sum(xs) / count
    return mean, MAX_QUERY_Z_SCORE * sqrt(sum((x - mean) ** 2 for x in xs) / count)


@GROUP.register(
    "class_curves",
    "gaussians",
    "attribute",
    "x",
    cost=lambda gaussians, attribute, x: CURVE_COST * len(gaussians),
)
def plot_class_densities(gaussians: dict[str, list[float]], attribute: str, x: float) -> Plot:
    """A figure of a bell curve for each name's [mean, sd], with a vertical line at `x`."""
    curves = [build_gaussian(mean, sd, name) for name, (mean, sd) in gaussians.items()]
    max_density = max(density for curve in curves for _, density in curve.points)
    marker = build_line([x, x], [0, max_density], f"{attribute} = {x:g}", dashed=True)
    peaks = "; ".join(f"for {name} at {mean:.4g}" for name, (mean, _) in gaussians.items())
    alt_text = f"Bell curves of {attribute}, with a vertical line at {x:g}. They peak {peaks}."
    return build_plot([*curves, marker], alt_text, attribute, "density")


@GROUP.register("query_with_zero", "data")
def draw_zero_count_query(random: Random, table: Table) -> dict[str, Any]:
    """A new row that is typical of one class, but for a rare value never seen with that class.

    Smoothing then often lets that class win, so the zero does not give the prediction away.
    """
    crosstabs = {name: compute_crosstab(table, name) for name in table.attributes}
    zeros = [
        (sum(counts.values()), name, value, label)
        for name, crosstab in crosstabs.items()
        for value, counts in crosstab.items()
        for label, count in counts.items()
        if not count
    ]
    if not zeros:
        return draw_query(random, table)
    min_frequency = min(zero[0] for zero in zeros)
    _, name, value, label = random.choice([zero for zero in zeros if zero[0] == min_frequency])
    query = {
        attribute: _find_most_predictive_value(crosstab, label)
        for attribute, crosstab in crosstabs.items()
        if crosstab
    }
    return query | {name: value}


def _find_most_predictive_value(crosstab: dict[Any, dict[Any, int]], label: Any) -> Any:
    """Return the value that maximises P(`label` | value), preferring values seen in every class."""
    values = [value for value in crosstab if all(crosstab[value].values())] or list(crosstab)
    return max(values, key=lambda value: crosstab[value][label] / sum(crosstab[value].values()))


@GROUP.register("with_missing", "data", "size")
def insert_missing_values(random: Random, table: Table, attribute_count: int) -> Table:
    """The table with one value missing from each of that many attributes."""
    cells = {name: list(column) for name, column in table.cells.items()}
    for name in random.sample(table.attributes, attribute_count):
        cells[name][random.randrange(len(table))] = None
    return Table(cells)


@GROUP.register("random_gaussians", "story", "size")
def draw_gaussians(random: Random, story: dict[str, Any], attribute_count: int) -> Table:
    """A table of attribute, mean, standard deviation and class, for `size` attributes.

    The story gives `classes` and `gaussians` (for each attribute, `means` by class and `sds`).
    """
    rows = [
        (
            name,
            gaussian["means"][class_id] + min(gaussian["sds"]) * random.randint(-1, 1),
            sd,
            label,
        )
        for name, gaussian in random.sample(list(story["gaussians"].items()), attribute_count)
        for class_id, label in enumerate(story["classes"])
        for sd in [random.choice(gaussian["sds"])]
    ]
    header = "attribute", "mean", "standard deviation", "class"
    return Table({name: [row[index] for row in rows] for index, name in enumerate(header)})
