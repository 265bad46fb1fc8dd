"""Decision trees: impurity, thresholds, induction and classification."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import (
    format_label,
    to_key,
)
from drillbook.generator.library.point_tables import drop_name_column
from drillbook.generator.library.tables import require_table, select_columns

GROUP = FunctionGroup("Trees")
MISSING_BRANCH = "?"
ROOT_NAME = "root"
# A column with no more distinct numbers than this is categorical, not continuous.
MAX_CATEGORY_CODE_COUNT = 4
MAX_TREE_DEPTH = 30
# Gains that agree to this many places differ only by floating-point error.
GAIN_DECIMAL_PLACES = 10
# Rounding by hand changes a gain by about 0.003, so this margin makes the best one unambiguous.
MIN_GAIN_MARGIN = 0.02


def compute_impurity(class_counts: Collection[int], measure: str) -> float:
    """Return the 'entropy', 'gini' or 'error' of `class_counts`, as `measure` says."""
    total = sum(class_counts)
    probabilities = [count / total for count in class_counts if count]
    if measure == "entropy":
        return -sum(p * math.log2(p) for p in probabilities)
    if measure == "gini":
        return 1 - sum(p * p for p in probabilities)
    if measure == "error":
        return 1 - max(probabilities)
    raise ValueError(f"the measure is 'entropy', 'gini' or 'error', not '{measure}'")


def _compute_weighted_impurity(branches: Collection[Collection[int]], measure: str) -> float:
    weighted_sum = sum(sum(counts) * compute_impurity(counts, measure) for counts in branches)
    return round(weighted_sum / sum(map(sum, branches)), GAIN_DECIMAL_PLACES)


def compute_split_impurity(cells: Sequence[Any], labels: Sequence[Any], measure: str) -> float:
    """Return the weighted mean impurity of `labels` after a split on the values in `cells`."""
    branches = defaultdict(list)
    for (value, _), count in Counter(zip(cells, labels, strict=True)).items():
        branches[value].append(count)
    return _compute_weighted_impurity(branches.values(), measure)


def _is_row_numbering(cells: Sequence[Any]) -> bool:
    return list(cells) == list(range(1, len(cells) + 1))


def _is_continuous(cells: Sequence[Any]) -> bool:
    values = set(cells) - {None}
    if len(values) <= MAX_CATEGORY_CODE_COUNT or any(isinstance(value, str) for value in values):
        return False
    return not _is_row_numbering(cells)


def _find_best_threshold(cells: Sequence[Any], labels: Sequence[Any], measure: str) -> Any:
    rows = [row for row in zip(cells, labels, strict=True) if row[0] is not None]
    rows.sort(key=lambda row: row[0])
    below: Counter[Any] = Counter()
    above = Counter(label for _, label in rows)
    candidates = []
    for (low, label), (high, _) in pairwise(rows):
        below[label] += 1
        above[label] -= 1
        if low < high:
            impurity = _compute_weighted_impurity([below.values(), above.values()], measure)
            candidates.append((impurity, (low + high) / 2))
    return to_key(min(candidates)[1]) if candidates else None


def _to_branch(value: Any, threshold: float | None) -> Any:
    if value is None:
        return MISSING_BRANCH
    if threshold is None:
        return value
    if isinstance(value, str):
        raise ValueError(f"'{value}' is given for a numeric attribute, so it must be a number")
    return f"{'≤' if value <= threshold else '>'} {format_label(threshold)}"


@GROUP.register("without_ids", "data")
def drop_id_column(table: Table) -> Table:
    """The table less its first column, if that only names or numbers the rows and is not the
    only attribute. In a table of four rows or fewer, every column is kept."""
    if len(require_table(table)) <= MAX_CATEGORY_CODE_COUNT or len(table.attributes) < 2:
        return table
    first, *others = table.columns
    if _is_row_numbering(table.cells[first]):
        return select_columns(table, others)
    return drop_name_column(table)


@GROUP.register("measurements", "data")
def list_continuous_attributes(table: Table) -> list[str]:
    """The attributes that hold over four different numbers, and do not just number the rows."""
    return [name for name in require_table(table).attributes if _is_continuous(table.cells[name])]


@GROUP.register("best_cuts", "data", "columns", "measure")
def find_best_thresholds(
    table: Table, columns: list[str], measure: str = "entropy"
) -> dict[str, Any]:
    """For each numeric column named, the midpoint that leaves the least impurity.

    `measure` is 'entropy', 'gini' or 'error'. The lowest midpoint wins a tie.
    """
    return {
        name: _find_best_threshold(table.get_column(name), table.labels, measure)
        for name in columns
    }


@GROUP.register("branched", "data", "cuts")
def apply_thresholds(table: Table, thresholds: dict[str, Any]) -> Table:
    """The table with each value replaced by its branch: '≤ 2.5' or '> 2.5' in the columns that
    `cuts` gives a threshold for, and '?' where it is missing."""
    return Table(
        {
            name: [_to_branch(cell, thresholds.get(name)) for cell in cells]
            for name, cells in table.cells.items()
        }
    )


@GROUP.register("branch_of", "row", "column", "cuts")
def get_branch(row: dict[str, Any], column: str, thresholds: dict[str, Any]) -> Any:
    """The branch that a row takes at a test of that column, named as in `branched`."""
    return _to_branch(row.get(column), thresholds.get(column))


@GROUP.register("branches", "data", "column", "cuts")
def split_rows(table: Table, column: str, thresholds: dict[str, Any]) -> dict[Any, Table]:
    """The rows that take each branch at a test of that column, named as in `branched`."""
    indexes_by_branch = defaultdict(list)
    for index, cell in enumerate(table.get_column(column)):
        indexes_by_branch[_to_branch(cell, thresholds.get(column))].append(index)
    return {branch: table.select_rows(indexes) for branch, indexes in indexes_by_branch.items()}


@GROUP.register("either_side", "data", "column", "threshold")
def count_split_classes(table: Table, column: str, threshold: float) -> list[dict[Any, int]]:
    """The class counts at or below the threshold, and those above it, without missing values."""
    below, above = dict.fromkeys(table.classes, 0), dict.fromkeys(table.classes, 0)
    for value, label in zip(table.get_column(column), table.labels, strict=True):
        if value is not None:
            (below if to_key(value) <= to_key(threshold) else above)[label] += 1
    return [below, above]


@GROUP.register("varying", "data")
def list_varying_attributes(table: Table) -> list[str]:
    """The attributes on which the rows differ, so that a test would separate them."""
    return [name for name in table.attributes if len(set(table.cells[name])) > 1]


@GROUP.register("id3", "data", "numeric")
def build_id3_tree(table: Table, numeric_names: list[str]) -> Any:
    """The tree that information gain grows, in the form that `tree_diagram` takes.

    Each test also has its `name` (the way to it), the `majority` class and the `cuts` of the
    `numeric` columns there, and `clear`, which is false if another attribute gains nearly as much.
    Ties go to the leftmost attribute and to the class that `data` has first.
    """

    def build_subtree(rows: Table, path: tuple[str, ...]) -> Any:
        if len(path) > MAX_TREE_DEPTH:
            raise ValueError(
                f"the tree of {len(table)} rows is over {MAX_TREE_DEPTH} tests deep. Use fewer rows"
            )
        majority = max(table.classes, key=rows.labels.count)
        if len(rows.classes) == 1 or not list_varying_attributes(rows):
            return majority
        thresholds = find_best_thresholds(rows, numeric_names)
        columns = apply_thresholds(rows, thresholds).cells
        impurities = {
            name: compute_split_impurity(columns[name], rows.labels, "entropy")
            for name in list_varying_attributes(rows)
        }
        best = min(impurities, key=impurities.__getitem__)
        return {
            "test": best,
            "branches": {
                value: build_subtree(subset, (*path, _format_condition(best, value, thresholds)))
                for value, subset in split_rows(rows, best, thresholds).items()
            },
            "name": ", ".join(path) or ROOT_NAME,
            "majority": majority,
            "cuts": thresholds,
            "clear": all(
                impurity >= impurities[best] + MIN_GAIN_MARGIN
                for name, impurity in impurities.items()
                if name != best
            ),
        }

    return build_subtree(table, ())


def _format_condition(attribute: str, branch: Any, thresholds: dict[str, Any]) -> str:
    is_comparison = thresholds.get(attribute) is not None and branch != MISSING_BRANCH
    return f"{attribute} {branch}" if is_comparison else f"{attribute} = {format_label(branch)}"


def _iter_subtrees(tree: Any) -> Iterator[Any]:
    yield tree
    if isinstance(tree, dict):
        for child in tree["branches"].values():
            yield from _iter_subtrees(child)


@GROUP.register("tree_tests", "tree")
def index_internal_nodes(tree: Any) -> dict[str, Any]:
    """The tests of a tree from `id3`, by name, each before those below it. The first is 'root'."""
    return {node["name"]: node for node in _iter_subtrees(tree) if isinstance(node, dict)}


@GROUP.register("tree_leaves", "tree")
def list_leaves(tree: Any) -> list[Any]:
    """The class at each leaf, from left to right."""
    return [node for node in _iter_subtrees(tree) if not isinstance(node, dict)]


@GROUP.register("tree_walk", "tree", "row")
def classify_row(tree: Any, row: dict[str, Any]) -> dict[str, Any]:
    """A row's `way` down a tree from `id3`, and its `outcome`. If a test has no branch for it,
    `stranded` is true and the outcome is the majority class there."""
    path = []
    while isinstance(tree, dict):
        branch = get_branch(row, tree["test"], tree["cuts"])
        path.append(_format_condition(tree["test"], branch, tree["cuts"]))
        if branch not in tree["branches"]:
            return {"way": path, "outcome": tree["majority"], "stranded": True}
        tree = tree["branches"][branch]
    return {"way": path, "outcome": tree, "stranded": False}
