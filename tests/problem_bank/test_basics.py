"""Nearest neighbours, k-means and least squares against scipy and scikit-learn."""

from string import ascii_uppercase

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import cdist
from scipy.stats import linregress
from sklearn.neighbors import KNeighborsClassifier
from support.bank import (
    draw_variants,
    evaluate_step,
    list_answers,
    load_bank_spec,
    run_solve,
    solve_to_entries,
)

from drillbook.generator.variant.sampler import draw_variant

LEVELS = [{}, {"level": "easy"}, {"level": "hard"}]
METRICS = {"euclidean": "euclidean", "manhattan": "cityblock"}


def get_point_names(indexes):
    return {ascii_uppercase[index] for index in indexes}


@pytest.mark.parametrize("settings", [*LEVELS, {"metric": "manhattan"}])
def test_k_nearest_neighbours(settings):
    for variant in draw_variants("basics/k-nearest-neighbours", **settings):
        parameters, metric = variant.parameters, METRICS[variant.parameters["metric"]]
        *columns, y = parameters["data"].cells.values()
        x, query = np.transpose(columns), [list(parameters["query"].values())]
        nearest_model, k_model = (
            KNeighborsClassifier(k, metric=metric).fit(x, y) for k in (1, parameters["k"])
        )
        actual = list_answers(variant)
        assert actual[:2] == approx(cdist(query, x[:2], metric)[0])
        nearest = get_point_names(k_model.kneighbors(query)[1][0])
        assert actual[2:] == [nearest, nearest_model.predict(query)[0], k_model.predict(query)[0]]


def test_the_two_values_of_k_agree_in_under_half_of_the_draws():
    spec = load_bank_spec("basics/k-nearest-neighbours")
    answers = [list_answers(draw_variant(spec, f"agree {seed}").variant) for seed in range(150)]
    assert 0.25 < np.mean([closest == vote for *_, closest, vote in answers]) < 0.5


def test_neighbours_in_a_mixed_table_with_ids_and_ties(tmp_path):
    table = [
        ["name", "size", "colour", "age", "class"],
        ["ann", 2, "red", "?", 3],
        ["bob", 1, "blue", 5, 1],
        ["cy", 0, "red", 6, 2],
        ["di", 5, "blue", 7, 1],
    ]
    entries = solve_to_entries(
        "basics/k-nearest-neighbours", tmp_path, table, query="{size: 1, colour: Red}", k=2
    )
    assert [entries[f"1{letter}"]["exact"] for letter in "abcde"] == [
        "1",
        "1",
        "ann, bob",
        "3",
        "3",
    ]


@pytest.mark.parametrize("settings", [*LEVELS, {"metric": "manhattan"}])
def test_k_means(settings):
    for variant in draw_variants("basics/k-means", **settings):
        parameters, metric = variant.parameters, METRICS[variant.parameters["metric"]]
        x = np.transpose(list(parameters["data"].cells.values()))
        distances = cdist(x, parameters["centres"], metric)
        assignments = distances.round(9).argmin(1)
        clusters = [np.flatnonzero(assignments == c) for c in range(len(parameters["centres"]))]
        means = np.array([x[cluster].mean(0) for cluster in clusters])
        first, *rest = list_answers(variant)
        assert first == approx(distances[ascii_uppercase.index(evaluate_step(variant, "probe")), 0])
        assert rest[: len(clusters) - 1] == [get_point_names(cluster) for cluster in clusters[:-1]]
        expected = list(means[:2].flat)
        if parameters["level"] != "easy":
            reassignments = cdist(x, means, metric).round(9).argmin(1)
            expected.append("yes" if any(reassignments != assignments) else "no")
        assert rest[len(clusters) - 1 :] == approx(expected)


def test_k_means_in_one_dimension_keeps_an_empty_clusters_centre(tmp_path):
    table = [["x"], [1], [2], [3], [10]]
    entries = solve_to_entries("basics/k-means", tmp_path, table, centres="[[1], [3], [50]]")
    assert [entries[f"new[{c}][x]"]["exact"] for c in (1, 2, 3)] == ["3/2", "13/2", "50"]


@pytest.mark.parametrize("settings", [*LEVELS, {"error": "mean", "level": "hard"}])
def test_least_squares(settings):
    for variant in draw_variants("basics/least-squares", **settings):
        x, y = map(np.array, variant.parameters["data"].cells.values())
        fit = linregress(x, y)
        squares = (y - fit.intercept - fit.slope * x) ** 2
        forecast = fit.intercept + fit.slope * variant.parameters["query"]
        error = squares.mean() if "error" in settings else squares.sum()
        part_count = {"easy": 3, "hard": 5}.get(settings.get("level"), 4)
        assert list_answers(variant) == approx(
            [fit.slope, fit.intercept, forecast, error, fit.rvalue**2][:part_count]
        )


def test_least_squares_on_a_chosen_column_skips_its_gaps(tmp_path):
    table = [["a", "b", "y"], [7, 1, 2], [5, "?", 9], [3, 2, 3], [1, 4, 8]]
    entries = solve_to_entries("basics/least-squares", tmp_path, table, predictor="b", query=3)
    fit = linregress([1, 2, 4], [2, 3, 8])
    assert [entries["1a"]["value"], entries["1b"]["value"]] == approx([fit.slope, fit.intercept])


@pytest.mark.parametrize(
    ("problem", "table", "settings", "message"),
    [
        ("k-nearest-neighbours", [["x", "c"], [1, "a"], [2, "b"]], {"k": 3}, "from 1 to 2"),
        ("k-nearest-neighbours", [["x", "c"], [1, "a"], ["?", "b"]], {}, "no distance"),
        (
            "k-nearest-neighbours",
            [["x", "c"], [1, "a"], [2, "b"]],
            {"query": "{x: big}"},
            "a number",
        ),
        ("k-means", [["x", "y"], ["?", 1], [2, 2], [3, 5]], {}, "no missing number"),
        ("k-means", [["x", "y"], [1, 1], [2, 2]], {"centres": "[[1], [2]]"}, "x and y"),
        ("least-squares", [["x", "y"], [1, 1], [1, 2]], {}, "two different values"),
        ("least-squares", [["x", "y"], [1, "a"], [2, "b"]], {}, "must hold numbers"),
    ],
)
def test_impossible_cases_are_explained(tmp_path, problem, table, settings, message):
    result = run_solve(f"basics/{problem}", tmp_path, table, **settings)
    assert result.exit_code != 0
    assert message in " ".join(result.output.split())
