"""Majority votes, bootstrap samples and boosting."""

from itertools import combinations
from random import Random
from typing import Any

from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import (
    format_label,
)

GROUP = FunctionGroup("Ensembles")
MAX_VOTER_COUNT = 9
MAX_BOOTSTRAP_ROW_COUNT = 100


@GROUP.register("majorities", "voters")
def list_majorities(voter_count: int) -> list[list[int]]:
    """Every group of more than half of the voters, who are numbered from 1. The smallest come
    first."""
    if voter_count > MAX_VOTER_COUNT:
        raise ValueError(
            f"majorities(): voters must be at most {MAX_VOTER_COUNT}, got {voter_count}"
        )
    voters = range(1, voter_count + 1)
    sizes = range(voter_count // 2 + 1, voter_count + 1)
    return [list(group) for size in sizes for group in combinations(voters, size)]


@GROUP.register("bootstrap", "rows", "row", "held")
def draw_bootstrap_sample(
    random: Random, row_count: int, row_number: int, is_included: bool
) -> list[int]:
    """A sorted bootstrap sample of the row numbers 1 to `rows`, in which `row` is `held` or not."""
    if not (2 <= row_count <= MAX_BOOTSTRAP_ROW_COUNT and 1 <= row_number <= row_count):
        raise ValueError(
            f"bootstrap(): rows must be from 2 to {MAX_BOOTSTRAP_ROW_COUNT} and row from 1 to "
            f"rows, got rows = {row_count} and row = {row_number}"
        )
    while True:
        sample = sorted(random.choices(range(1, row_count + 1), k=row_count))
        if (row_number in sample) == is_included:
            return sample


@GROUP.register("misclassified", "data", "column")
def find_misclassified_rows(table: Table, column: str) -> list[int]:
    """The numbers, from 1, of the rows in which a column of predictions differs from the class."""
    pairs = zip(table.get_column(column), table.labels, strict=True)
    return [number for number, (predicted, actual) in enumerate(pairs, 1) if predicted != actual]


@GROUP.register("stump_predictions", "data", "stumps")
def predict_with_stumps(table: Table, stumps: Any) -> Table:
    """The predictions h1, h2, … of `stumps`, and then the true class. The stump [column, value,
    class] names that class below a numeric value, or at a nominal one, and else the other class."""
    if not isinstance(stumps, list) or any(type(s) is not list or len(s) != 3 for s in stumps):
        raise ValueError(f"stumps must list [column, value, class] for each round, got {stumps!r}")
    classes = {format_label(label).casefold(): label for label in table.classes}
    columns = {}
    for number, (column, value, class_name) in enumerate(stumps, 1):
        if len(classes) != 2 or format_label(class_name).casefold() not in classes:
            raise ValueError(
                f"the table needs two classes, and stump {number} must name one; it names "
                f"'{format_label(class_name)}' and the classes are {table.classes}"
            )
        stump_class = classes[format_label(class_name).casefold()]
        other_class = next(label for label in table.classes if label != stump_class)
        results = _evaluate_stump(table, format_label(column), value)
        if len(set(results)) == 1:
            raise ValueError(f"stump {number} does not split the rows. Check its value, {value!r}")
        columns[f"h{number}"] = [stump_class if result else other_class for result in results]
    return Table({**columns, "class": table.labels})


def _evaluate_stump(table: Table, column: str, value: Any) -> list[bool]:
    """Return whether each cell of `column` equals a nominal `value` or is below a numeric one."""
    cells = table.get_column(column)
    if None in cells:
        raise ValueError(
            f"a stump cannot test a missing value, as in row {cells.index(None) + 1} of "
            f"'{column}'. Fill it in or delete the row"
        )
    if str in map(type, cells):
        return [format_label(cell).casefold() == format_label(value).casefold() for cell in cells]
    if not isinstance(value, int | float):
        raise ValueError(
            f"a stump on the numeric column '{column}' needs a number, not '{format_label(value)}'"
        )
    return [cell < value for cell in cells]


@GROUP.register(
    "first_alike",
    "rows",
    "mistakes",
    cost=lambda row_count, error_lists: row_count * (1 + len(error_lists)),
)
def find_equivalent_rows(row_count: int, error_lists: list[list[int]]) -> dict[int, int]:
    """For each row number, the first row that is in just the same lists of `mistakes`. Boosting
    gives such rows the same weight."""
    error_sets = list(map(set, error_lists))
    first_by_pattern: dict[tuple[bool, ...], int] = {}
    return {
        row: first_by_pattern.setdefault(tuple(row in errors for errors in error_sets), row)
        for row in range(1, row_count + 1)
    }


@GROUP.register(
    "random_predictions",
    "classes",
    "rows",
    "learners",
    cost=lambda classes, row_count, learner_count: (
        max(1, learner_count) * (1 + row_count // 16) * row_count
    ),
)
def draw_predictions(
    random: Random, classes: list[Any], row_count: int, learner_count: int
) -> Table:
    """The predictions h1, h2, … of weak learners for two classes, and then the true class. Each
    errs on under half of the rows, and seldom where the one before it did."""
    class_ids = random.sample([row % 2 for row in range(row_count)], row_count)
    max_errors = (row_count - 1) // 2
    columns = {}
    errors: list[int] = []
    for learner in range(1, learner_count + 1):
        correct_rows = [row for row in range(row_count) if row not in errors]
        repeated_errors = errors[:1] if len(errors) > 2 and random.random() < 0.5 else []
        count = random.randint(min(2, max_errors), max_errors)
        if not errors:
            # This count alone determines the updated weight of a misclassified row. Low counts fit
            # every table and are seldom rejected, so they are drawn less often.
            count = max(count, random.randint(1, max_errors))
        errors = repeated_errors + random.sample(correct_rows, count - len(repeated_errors))
        columns[f"h{learner}"] = [
            classes[class_id ^ (row in errors)] for row, class_id in enumerate(class_ids)
        ]
    return Table({**columns, "class": [classes[class_id] for class_id in class_ids]})
