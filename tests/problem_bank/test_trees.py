"""The decision-tree problems against scipy, scikit-learn and published figures."""

import math
from collections import Counter
from statistics import mode

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier
from support.bank import draw_variants, evaluate_step, list_answers, run_solve, solve_to_entries

LEVELS = [{}, {"level": "easy"}, {"level": "hard"}]


def build_table(**columns):
    """Return rows, header first, from `columns` of whitespace-separated cells."""
    return [list(columns), *zip(*(cells.split() for cells in columns.values()), strict=True)]


# Quinlan, "Induction of Decision Trees" (1986), table 1.
PLAY_TENNIS = build_table(
    outlook="sun sun cloud rain rain rain cloud sun sun rain sun cloud cloud rain",
    temperature="hot hot hot mild cool cool cool mild cool mild mild mild hot mild",
    humidity="high high high high low low low high low low low high low high",
    windy="FALSE TRUE FALSE FALSE FALSE TRUE TRUE FALSE FALSE FALSE TRUE TRUE FALSE TRUE",
    play="no no yes yes yes no yes no yes yes yes yes yes no",
)
EDGE_CASE_TABLE = build_table(
    colour="red red ? blue blue green ? red green",
    weight="1.5 2 7 8.5 ? 4 4.5 9 3",
    flag="1 0 1 0 1 1 0 0 1",
    kind="1 1 2 2 3 3 3 2 1",
)


def compute_entropy(values):
    return entropy(list(Counter(values).values()), base=2)


def compute_gain(cells, labels):
    return mutual_info_score(cells, labels) / math.log(2)


def compute_gini(labels):
    return sum(a != b for a in labels for b in labels) / len(labels) ** 2


def compute_error_rate(labels):
    return 1 - labels.count(mode(labels)) / len(labels)


def split_labels(data, name):
    pairs = list(zip(data.get_column(name), data.labels, strict=True))
    return {value: [label for cell, label in pairs if cell == value] for value, _ in pairs}


def compute_weighted_impurity(impurity, groups):
    return np.average(
        [impurity(group) for group in groups], weights=[len(group) for group in groups]
    )


def get_column(rows, name):
    return [row[rows[0].index(name)] for row in rows[1:]]


def get_part_values(entries, letters):
    return [entries[f"1{letter}"]["value"] for letter in letters]


@pytest.mark.parametrize("settings", [*LEVELS, {"base": "e"}])
def test_information_gain(settings):
    unit = math.log(2) if "base" in settings else 1
    for variant in draw_variants("trees/information-gain", **settings):
        data = evaluate_step(variant, "data")
        gains = {a: unit * compute_gain(data.get_column(a), data.labels) for a in data.attributes}
        *numbers, best = list_answers(variant)
        before = unit * compute_entropy(data.labels)
        left = [before - gain for gain in gains.values()]
        assert numbers == pytest.approx([before, *left, *gains.values()])
        assert best == max(gains, key=gains.get)


def test_play_tennis_gains(tmp_path):
    """Witten and Frank, Data Mining, section 4.3."""
    entries = solve_to_entries("trees/information-gain", tmp_path, PLAY_TENNIS)
    assert get_part_values(entries, "afghi") == pytest.approx(
        [0.940, 0.247, 0.029, 0.152, 0.048], abs=5e-4
    )
    assert get_part_values(entries, "j") == ["outlook"]


@pytest.mark.parametrize("prefix", ["D", ""])
def test_a_column_of_row_names_is_tested_only_on_request(tmp_path, prefix):
    rows = [[f"{prefix}{day}" if day else "day", *row] for day, row in enumerate(PLAY_TENNIS)]
    assert get_part_values(solve_to_entries("trees/information-gain", tmp_path, rows), "j") == [
        "outlook"
    ]
    assert get_part_values(solve_to_entries("trees/id3", tmp_path, rows), "ace") == [
        "outlook",
        "humidity",
        5,
    ]
    assert get_part_values(solve_to_entries("trees/one-rule", tmp_path, rows), "e") == ["outlook"]
    assert get_part_values(solve_to_entries("trees/gini", tmp_path, rows), "f") == ["outlook"]
    assert get_part_values(
        solve_to_entries("trees/information-gain", tmp_path, rows, ids="test"), "l"
    ) == ["day"]


def test_gain_with_three_classes_gaps_and_measurements(tmp_path):
    entries = solve_to_entries("trees/information-gain", tmp_path, EDGE_CASE_TABLE)
    labels, weights = get_column(EDGE_CASE_TABLE, "kind"), get_column(EDGE_CASE_TABLE, "weight")
    known = [([float(w)], kind) for w, kind in zip(weights, labels, strict=True) if w != "?"]
    stump = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(*zip(*known, strict=True))
    sides = [w if w == "?" else str(float(w) <= stump.tree_.threshold[0]) for w in weights]
    columns = [get_column(EDGE_CASE_TABLE, "colour"), sides, get_column(EDGE_CASE_TABLE, "flag")]
    assert get_part_values(entries, "efg") == pytest.approx(
        [compute_gain(cells, labels) for cells in columns]
    )


def test_tied_gains_are_both_right(tmp_path):
    rows = build_table(a="x x y y y z", b="q q p p p r", y="1 1 0 0 1 0")
    result = run_solve("trees/information-gain", tmp_path, rows)
    assert result.exit_code == 0
    assert "any of a, b is right" in result.stderr


def test_one_class_is_explained(tmp_path):
    result = run_solve("trees/information-gain", tmp_path, build_table(a="x y", y="no no"))
    assert result.exit_code != 0
    assert "nothing to split" in result.output


@pytest.mark.parametrize("settings", [*LEVELS, {"base": "e"}])
def test_entropy(settings):
    unit = math.log(2) if "base" in settings else 1
    for variant in draw_variants("trees/entropy", **settings):
        data = evaluate_step(variant, "data")
        by_branch = {
            v: unit * compute_entropy(labels)
            for v, labels in split_labels(data, data.columns[0]).items()
        }
        surprise = -unit * math.log2(min(Counter(data.labels).values()) / len(data))
        *numbers, purest = list_answers(variant)
        assert numbers == pytest.approx(
            [surprise, unit * compute_entropy(data.labels), *by_branch.values()]
        )
        assert purest == min(by_branch, key=by_branch.get)


@pytest.mark.parametrize("settings", [*LEVELS, {"base": "e"}])
def test_gain_ratio(settings):
    unit = math.log(2) if "base" in settings else 1
    for variant in draw_variants("trees/gain-ratio", **settings):
        data = evaluate_step(variant, "data")
        gains = {a: unit * compute_gain(data.get_column(a), data.labels) for a in data.attributes}
        splits = {a: unit * compute_entropy(data.get_column(a)) for a in data.attributes}
        ratios = {a: gains[a] / splits[a] for a in gains}
        *numbers, best = list_answers(variant)
        assert numbers == pytest.approx([*gains.values(), *splits.values(), *ratios.values()])
        assert best == max(ratios, key=ratios.get)
        assert gains["ID"] == pytest.approx(max(gains.values()))


@pytest.mark.parametrize("settings", [*LEVELS, {"measure": "error"}])
def test_gini(settings):
    impurity = compute_error_rate if "measure" in settings else compute_gini
    for variant in draw_variants("trees/gini", **settings):
        data = evaluate_step(variant, "data")
        left = {
            a: compute_weighted_impurity(impurity, split_labels(data, a).values())
            for a in data.attributes
        }
        *numbers, best, reduction = list_answers(variant)
        assert numbers == pytest.approx([impurity(data.labels), *left.values()])
        assert best == min(left, key=left.get)
        assert reduction == pytest.approx(impurity(data.labels) - left[best])


@pytest.mark.parametrize(
    "settings", [*LEVELS, {"measure": "entropy"}, {"point": "observed"}, {"candidates": "all"}]
)
def test_threshold_split(settings):
    impurity = compute_entropy if "measure" in settings else compute_gini
    for variant in draw_variants("trees/threshold-split", **settings):
        data = evaluate_step(variant, "data")
        xs, labels = zip(*sorted(zip(*data.cells.values(), strict=True)), strict=True)
        left = {
            xs[i - 1] if "point" in settings else (xs[i - 1] + xs[i]) / 2: round(
                compute_weighted_impurity(impurity, [labels[:i], labels[i:]]), 10
            )
            for i in range(1, len(xs))
            if "candidates" in settings or labels[i - 1] != labels[i]
        }
        best = min(left, key=left.get)
        expected = [len(left), min(left), left[min(left)], best, left[best]]
        assert list_answers(variant) == pytest.approx(expected)
        stump = DecisionTreeClassifier(criterion=settings.get("measure", "gini"), max_depth=1)
        tree = stump.fit([[x] for x in xs], labels).tree_
        assert left[best] == pytest.approx(tree.impurity[1:] @ tree.n_node_samples[1:] / len(xs))


def build_tree(rows, target):
    """Return a leaf's label, or the attribute, its gain, and each branch's size and subtree."""
    labels = [row[target] for row in rows]
    if len(set(labels)) == 1:
        return labels[0]
    gains = {a: compute_gain([row[a] for row in rows], labels) for a in rows[0] if a != target}
    test = max(gains, key=gains.get)
    branches = {row[test]: [other for other in rows if other[test] == row[test]] for row in rows}
    return (
        test,
        gains[test],
        {v: (len(subset), build_tree(subset, target)) for v, subset in branches.items()},
    )


def count_leaves(tree):
    return (
        sum(count_leaves(child) for _, child in tree[2].values()) if isinstance(tree, tuple) else 1
    )


@pytest.mark.parametrize("settings", [*LEVELS, {"base": "e"}])
def test_id3(settings):
    unit = math.log(2) if "base" in settings else 1
    for variant in draw_variants("trees/id3", **settings):
        data, query = evaluate_step(variant, "data"), evaluate_step(variant, "query")
        node = tree = build_tree(data.rows, data.target)
        mixed = [branch for branch in tree[2].values() if isinstance(branch[1], tuple)]
        _, second = max(mixed, key=lambda branch: branch[0])
        while isinstance(node, tuple):
            _, node = node[2][query[node[0]]]
        expected = [tree[0], unit * tree[1], second[0], unit * second[1], count_leaves(tree), node]
        assert list_answers(variant) == pytest.approx(expected)


@pytest.mark.parametrize("settings", [*LEVELS, {"method": "pessimistic"}])
def test_pruning(settings):
    for variant in draw_variants("trees/pruning", **settings):
        training, validation = (
            np.array(evaluate_step(variant, s)) for s in ("training", "validation")
        )
        n, penalty = training.sum(), evaluate_step(variant, "penalty")
        wrong = np.array([training.min(axis=1).sum(), training.sum(axis=0).min()])
        if "method" in settings:
            rates = (wrong + penalty * np.array([len(training), 1])) / n
        else:
            kept = validation[range(len(training)), training.argmax(axis=1)].sum()
            pruned = validation[:, training.sum(axis=0).argmax()].sum()
            rates = 1 - np.array([kept, pruned]) / validation.sum()
        reduction = (wrong[1] - wrong[0]) / n
        allowed = "yes" if reduction >= evaluate_step(variant, "least_drop") else "no"
        expected = [reduction, allowed, *rates, "yes" if rates[1] <= rates[0] else "no"]
        assert list_answers(variant) == pytest.approx(expected)


@pytest.mark.parametrize("settings", LEVELS)
def test_one_rule(settings):
    for variant in draw_variants("trees/one-rule", **settings):
        data = evaluate_step(variant, "data")
        errors = {
            a: compute_weighted_impurity(compute_error_rate, split_labels(data, a).values())
            for a in data.attributes
        }
        best = min(errors, key=errors.get)
        prediction = mode(split_labels(data, best)[evaluate_step(variant, "query")[best]])
        assert list_answers(variant) == pytest.approx([*errors.values(), best, prediction])


def test_play_tennis_tree(tmp_path):
    """Mitchell, Machine Learning, section 3.4: outlook, then humidity and wind."""
    query = "{outlook: rain, temperature: hot, humidity: high, windy: TRUE}"
    entries = solve_to_entries("trees/id3", tmp_path, PLAY_TENNIS, query=query)
    assert get_part_values(entries, "acef") == ["outlook", "humidity", 5, "no"]
    gains = [entries[f"lower_gain[{a}]"]["value"] for a in ("temperature", "humidity", "windy")]
    assert gains == pytest.approx([0.570, 0.970, 0.019], abs=1e-3)


def test_play_tennis_ratios_and_rules(tmp_path):
    """Witten and Frank, Data Mining, sections 4.1 and 4.3."""
    entries = solve_to_entries("trees/gain-ratio", tmp_path, PLAY_TENNIS)
    expected = [1.577, 1.557, 1, 0.985, 0.156, 0.019, 0.152, 0.049]
    assert get_part_values(entries, "efghijkl") == pytest.approx(expected, abs=5e-4)
    entries = solve_to_entries("trees/one-rule", tmp_path, PLAY_TENNIS)
    assert get_part_values(entries, "abcde") == pytest.approx(
        [4 / 14, 5 / 14, 4 / 14, 5 / 14, "outlook"]
    )


def test_a_ratio_of_zero_and_of_exactly_a_half(tmp_path):
    """University of Melbourne COMP90049 tutorial: the first six days."""
    entries = solve_to_entries("trees/gain-ratio", tmp_path, PLAY_TENNIS[:7])
    assert get_part_values(entries, "ijklm") == pytest.approx(
        [0.3707, 0.1422, 0, 0.5, "windy"], abs=5e-5
    )


def test_income_threshold(tmp_path):
    """Tan, Steinbach and Kumar, Introduction to Data Mining: the loan table."""
    rows = build_table(
        owner="yes no no yes no no yes no no no",
        income="125 100 70 120 95 60 220 85 75 90",
        default="no no no no yes no no yes no yes",
    )
    entries = solve_to_entries("trees/threshold-split", tmp_path, rows, candidates="all")
    assert get_part_values(entries, "abcde") == pytest.approx([9, 65, 0.4, 97.5, 0.3])
    assert entries["left[80]"]["exact"] == "12/35"


def test_gini_gain_of_a_binary_feature(tmp_path):
    """DTU 02450 exam, spring 2020, question 18."""
    rows = build_table(f1="1 1 1 1 1 0 0 1 1 0 0", y="0 0 0 0 0 0 0 0 1 1 1")
    assert solve_to_entries("trees/gini", tmp_path, rows)["reduction[f1]"]["exact"] == "50/847"


def test_classification_error_gain(tmp_path):
    """DTU 02450 exam, spring 2017, question 10."""
    counts = {(3, 0): 13, (3, 1): 2, (4, 0): 2, (4, 1): 10, (5, 0): 2, (5, 1): 3}
    rows = [(gears, gears > 3, gears > 4, z) for gears, z in Counter(counts).elements()]
    entries = solve_to_entries(
        "trees/gini", tmp_path, [("a", "b", "c", "z"), *rows], measure="error"
    )
    assert [entries[f"reduction[{a}]"]["exact"] for a in "abc"] == ["9/32", "9/32", "1/32"]


def test_pessimistic_pruning():
    """Tan, Steinbach and Kumar, Introduction to Data Mining: 10.5/30 against 11/30."""
    training = "[[8, 4], [3, 4], [4, 1], [5, 1]]"
    entries = solve_to_entries(
        "trees/pruning", training=training, method="pessimistic", penalty="0.5"
    )
    assert [entries[f"1{letter}"]["exact"] for letter in "cde"] == ["11/30", "7/20", "yes"]


def test_id3_fits_the_edge_case_table(tmp_path):
    names, *rows = EDGE_CASE_TABLE
    for *cells, kind in rows:
        query = ", ".join(f"{a}: {v}" for a, v in zip(names, cells, strict=False) if v != "?")
        entries = solve_to_entries("trees/id3", tmp_path, EDGE_CASE_TABLE, query=f"{{{query}}}")
        assert entries["prediction"]["exact"] == kind


def test_a_threshold_needs_numbers(tmp_path):
    result = run_solve("trees/threshold-split", tmp_path, PLAY_TENNIS)
    assert result.exit_code != 0
    assert "needs a numeric attribute" in result.output
