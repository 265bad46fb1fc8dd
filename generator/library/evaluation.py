"""Classifier scores, confusion matrices and validation results."""

from collections import Counter
from itertools import groupby, pairwise
from random import Random
from typing import Any

from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import (
    format_label,
)

GROUP = FunctionGroup("Evaluation")
POSITIVE_CLASS_NAMES = ("1", "+1", "+", "yes", "y", "true", "t", "positive", "pos", "p")


@GROUP.register("mentions", "headings", "text")
def contains_text(headings: list[str], text: str) -> bool:
    """Whether some heading holds that text, in any letter case."""
    return any(
        format_label(text).casefold() in format_label(heading).casefold() for heading in headings
    )


@GROUP.register("positive_class", "data", "name")
def find_positive_class(table: Table, name: Any = None) -> Any:
    """The class called `name`, in any letter case; with no name, the one called 1, yes, true,
    positive or the like. It is `none` if the table has no such class."""
    classes = {format_label(label).casefold(): label for label in table.classes}
    candidates = POSITIVE_CLASS_NAMES if name is None else [format_label(name).casefold()]
    return next((classes[candidate] for candidate in candidates if candidate in classes), None)


@GROUP.register("score_column", "data")
def find_score_column(table: Table) -> str:
    """The attribute called score, or else the last one that holds numbers."""
    candidates = [name for name in table.attributes if name.casefold() == "score"]
    numeric_columns = [
        name for name in candidates or table.attributes if str not in map(type, table.cells[name])
    ]
    if not numeric_columns:
        raise ValueError(
            "the table needs a column of numeric scores, and then the true class; its columns "
            f"are {table.columns}"
        )
    column = numeric_columns[-1]
    if None in table.cells[column]:
        row_number = table.cells[column].index(None) + 1
        raise ValueError(f"case {row_number} has no {column}. Fill it in or delete the row")
    return column


@GROUP.register("outcomes_at", "scores", "actual", "threshold", "rule")
def classify_at_threshold(
    scores: list[float], actual: list[bool], threshold: float, rule: str
) -> list[str]:
    """TP, FP, FN or TN for each case. A case is predicted positive if its score is 'at least' or
    'above' the threshold, as `rule` says."""
    predictions = (score > threshold if rule == "above" else score >= threshold for score in scores)
    return [
        ("T" if predicted == is_positive else "F") + ("P" if predicted else "N")
        for predicted, is_positive in zip(predictions, actual, strict=True)
    ]


@GROUP.register("roc_counts", "scores", "actual", "ties")
def compute_roc_counts(
    scores: list[float], actual: list[bool], ties: str = "together"
) -> list[list[Any]]:
    """[score, FP, TP] as each score is admitted in turn, from the highest down. Tied cases enter
    'together', or wrongly 'positives first' or 'negatives first'."""
    priority = {"together": 0, "positives first": 1, "negatives first": -1}[ties]
    ranked = sorted(
        zip(scores, actual, strict=True), key=lambda case: (-case[0], -priority * case[1])
    )
    predicted_positive: Counter[bool] = Counter()
    counts = []
    for (score, _), cases in groupby(ranked, key=lambda case: (case[0], priority * case[1])):
        predicted_positive.update(is_positive for _, is_positive in cases)
        counts.append([score, predicted_positive[False], predicted_positive[True]])
    return counts


@GROUP.register("roc_strips", "counts")
def compute_roc_trapezoids(counts: list[list[Any]]) -> list[list[int]]:
    """The area under `roc_counts` as strips of [FP gained, TP on the left, TP on the right].
    Neighbouring rectangles of one height are joined."""
    trapezoids: list[list[int]] = []
    for (_, left_fp, left_tp), (_, right_fp, right_tp) in pairwise([[None, 0, 0], *counts]):
        if trapezoids and trapezoids[-1][1:] == [left_tp, right_tp]:
            trapezoids[-1][0] += right_fp - left_fp
        elif right_fp > left_fp:
            trapezoids.append([right_fp - left_fp, left_tp, right_tp])
    return trapezoids


@GROUP.register("confusion_counts", "data", "rows")
def read_confusion_matrix(table: Table, row_axis: str) -> dict[Any, dict[Any, int]]:
    """A confusion matrix, read as `[actual][predicted]`. The table has a column of class names
    and then a column of counts for each class, and its `rows` are 'actual' or 'predicted'. Or it
    lists the cases, with the predicted and then the actual class in its last two columns."""
    label_column, *headings = table.columns
    classes = table.cells[label_column]
    if len(headings) != len(classes) or len(set(classes)) != len(classes):
        return _count_predictions(table)
    if format_label(classes[-1]).casefold() in ("total", "totals", "sum"):
        raise ValueError(
            "leave the row and the column of totals out of the matrix; the last row is "
            f"'{classes[-1]}'"
        )
    heading = label_column.casefold()
    declared_axis = "predicted" if heading.startswith("pred") else row_axis
    declared_axis = "actual" if heading.startswith(("actual", "true", "gold")) else declared_axis
    if declared_axis != row_axis:
        raise ValueError(
            f"the table's first column is '{label_column}', so set rows to {declared_axis}"
        )
    columns = [table.cells[name] for name in _order_headings(headings, classes)]
    for count in (count for column in columns for count in column):
        if type(count) is not int or count < 0:
            raise ValueError(
                "each cell of a confusion matrix must be a count, with 0 for none, got "
                f"{format_label(count)}"
            )
    rows = zip(*columns, strict=True) if row_axis == "actual" else columns
    return {
        label: dict(zip(classes, row, strict=True))
        for label, row in zip(classes, rows, strict=True)
    }


def _order_headings(headings: list[str], classes: list[Any]) -> list[str]:
    """Return `headings` in the order of `classes` if each ends in one, as 'gold_spam' does, and
    otherwise unchanged."""

    def normalize_name(name: Any) -> str:
        return " " + format_label(name).casefold().replace("_", " ")

    def find_heading(label: Any) -> str:
        matches = (
            name for name in headings if normalize_name(name).endswith(normalize_name(label))
        )
        return min(matches, key=len, default="")

    ordered = [find_heading(label) for label in classes]
    return ordered if set(ordered) == set(headings) else headings


def _count_predictions(table: Table) -> dict[Any, dict[Any, int]]:
    """Return the confusion matrix of a `table` that has a row for each case."""
    # Numbers in three or more columns are a matrix of the wrong shape, not a list of cases.
    lists_cases = len(table.columns) == 2 or (table.attributes and str in map(type, table.labels))
    if not lists_cases or contains_text([table.target], "pred"):
        raise ValueError(
            "the table must be a square matrix of counts after a column of class names, or list "
            f"the cases with the predicted and then the actual class. It has {len(table)} rows "
            f"and the columns {table.columns}"
        )
    predictions = table.cells[table.attributes[-1]]
    for prediction in predictions:
        if prediction not in table.classes:
            raise ValueError(
                f"the prediction '{format_label(prediction)}' is no case's actual class"
            )
    counts = Counter(zip(table.labels, predictions, strict=True))
    return {
        actual: {predicted: counts[actual, predicted] for predicted in table.classes}
        for actual in table.classes
    }


@GROUP.register("random_scores", "story", "positives", "negatives", "ties", "noise")
def draw_scores(
    random: Random,
    story: dict[str, Any],
    positive_count: int,
    negative_count: int,
    tie_count: int = 0,
    noise: float = 0.8,
) -> Table:
    """A table of score and class, highest score first, in which the story's `positive` class tends
    to score above its `negative` one. That many scores are shared by a case of each class.
    More `noise` mixes the classes more."""
    percentages = [score for score in range(5, 98) if score % 10]
    if max(positive_count - tie_count, negative_count - tie_count, tie_count) > len(percentages):
        raise ValueError(
            f"random_scores(): there are only {len(percentages)} different scores, got positives = "
            f"{positive_count}, negatives = {negative_count} and ties = {tie_count}"
        )
    # Each group lists the cases that share one score, as True for a positive case.
    groups = [[True]] * (positive_count - tie_count) + [[False]] * (negative_count - tie_count)
    groups += [random.sample([True, False], 2) for _ in range(tie_count)]
    groups.sort(key=lambda group: random.gauss(-sum(group) / len(group), noise))
    scores = sorted(random.sample(percentages, len(groups)), reverse=True)
    cases = [
        (score, is_positive)
        for score, group in zip(scores, groups, strict=True)
        for is_positive in group
    ]
    return Table(
        {
            "score": [score / 100 for score, _ in cases],
            "class": [story["positive" if is_positive else "negative"] for _, is_positive in cases],
        }
    )


@GROUP.register(
    "random_confusion", "classes", "rows", cost=lambda classes, row_axis: len(classes) ** 2
)
def draw_confusion_matrix(random: Random, classes: list[Any], row_axis: str) -> Table:
    """A table for `confusion_counts`, with one large class and one kind of error that is common."""
    class_ids = range(len(classes))
    majority, confused_actual, confused_predicted = random.sample(class_ids, 3)
    max_error_count = random.randint(2, 20)
    counts = [
        [
            random.randint(8, 24) if actual == predicted else random.randint(0, max_error_count)
            for predicted in class_ids
        ]
        for actual in class_ids
    ]
    counts[majority][majority] += random.randint(25, 60)
    counts[confused_actual][confused_predicted] += random.randint(6, 20)
    columns = list(zip(*counts, strict=True)) if row_axis == "actual" else counts
    cells = {
        format_label(label): list(column) for label, column in zip(classes, columns, strict=True)
    }
    return Table({row_axis: classes, **cells})


@GROUP.register("random_errors", "values", "best")
def draw_error_rates(random: Random, values: list[Any], best_index: int) -> dict[str, list[float]]:
    """Error rates for `values` that run from the simplest model to the most flexible. The
    `training` errors fall throughout, and the `validation` errors are lowest at position `best`."""
    training = [random.randint(1, 20)]
    for index in reversed(range(len(values) - 1)):
        training.insert(
            0, training[0] + random.randint(*((4, 7) if index < best_index else (1, 2)))
        )
    gaps = [random.randint(1, 8)]
    for index in range(1, len(values)):
        gaps.append(gaps[-1] + random.randint(*((1, 2) if index <= best_index else (4, 6))))
    return {
        "training": [error / 100 for error in training],
        "validation": [(error + gap) / 100 for error, gap in zip(training, gaps, strict=True)],
    }


@GROUP.register(
    "random_search",
    "story",
    "size",
    "folds",
    cost=lambda story, value_count, fold_count: value_count * fold_count,
)
def draw_search_results(
    random: Random, story: dict[str, Any], value_count: int, fold_count: int
) -> Table:
    """Error rates for `size` of a story's `values`: in training, on each fold and on a test set.
    Training, the folds' mean and the test set each favour a different value."""
    start = random.randint(0, len(story["values"]) - value_count)
    values = story["values"][start : start + value_count]
    best_index = random.randrange(value_count - 1)
    neighbors = [i for i in (best_index - 1, best_index + 1) if 0 <= i < value_count - 1]
    best_test_index = random.choice(neighbors)
    errors = draw_error_rates(random, values, best_index)
    means = [round(error * 100) + 4 for error in errors["validation"]]
    test_errors = [mean + random.randint(1, 3) for mean in means]
    test_errors[best_index] += 1
    other_errors = test_errors[:best_test_index] + test_errors[best_test_index + 1 :]
    test_errors[best_test_index] = min(other_errors) - random.randint(1, 2)
    columns = {story["knob"]: values, "training": errors["training"]}
    for fold in range(1, fold_count + 1):
        columns[f"fold {fold}"] = [(mean + random.randint(-3, 3)) / 100 for mean in means]
    return Table({**columns, "test": [error / 100 for error in test_errors]})
