"""The evaluation problems against scikit-learn, published cases and instructors' own tables."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import KFold, LeaveOneOut, StratifiedKFold
from support.bank import draw_variants, evaluate_step, list_answers, run_solve, solve_to_entries


def to_approximate(expected):
    return [
        value if isinstance(value, str) else pytest.approx(value, rel=1e-9) for value in expected
    ]


def build_labels(tp, fp, fn, tn):
    """Return true and predicted label arrays with these four counts."""
    return np.repeat([1, 0, 1, 0], [tp, fp, fn, tn]), np.repeat([1, 1, 0, 0], [tp, fp, fn, tn])


def get_parameters(variant, *names):
    return [variant.parameters[name] for name in names]


def parse_rows(text):
    return [line.split(",") for line in text.split()]


def get_exact_values(entries, *names):
    return [entries[name]["exact"] for name in names]


@pytest.mark.parametrize("settings", [{}, {"rows": "predicted"}], ids=str)
def test_confusion_matrix(settings):
    for variant in draw_variants("evaluation/confusion-matrix", **settings):
        y, predicted = build_labels(*get_parameters(variant, "tp", "fp", "fn", "tn"))
        scores = metrics.precision_recall_fscore_support(y, predicted, average="binary")[:3]
        assert list_answers(variant) == to_approximate(
            [metrics.accuracy_score(y, predicted), *scores]
        )


def compute_predictions(variant, threshold):
    data = variant.parameters["data"]
    scores = np.array(data.get_column("score"))
    y = np.array(data.labels) == evaluate_step(variant, "story")["positive"]
    return y, scores > threshold if variant.parameters["rule"] == "above" else scores >= threshold


THRESHOLD_SETTINGS = [{}, {"rule": "above", "level": "hard"}, {"level": "easy"}]


@pytest.mark.parametrize("settings", THRESHOLD_SETTINGS, ids=str)
def test_from_predictions(settings):
    for variant in draw_variants("evaluation/from-predictions", **settings):
        first, second = (
            compute_predictions(variant, t) for t in get_parameters(variant, "threshold", "second")
        )
        tn, fp, fn, tp = metrics.confusion_matrix(*first).ravel()
        expected = [tp, fp, fn, tn, metrics.precision_score(*first)]
        if settings.get("level") == "easy":
            expected += [metrics.recall_score(*first)]
        else:
            expected += [metrics.precision_score(*second), metrics.recall_score(*second)]
        assert list_answers(variant) == to_approximate(expected)


@pytest.mark.parametrize("settings", THRESHOLD_SETTINGS, ids=str)
def test_roc(settings):
    for variant in draw_variants("evaluation/roc", **settings):
        y, predicted = compute_predictions(variant, variant.parameters["threshold"])
        auc = metrics.roc_auc_score(y, variant.parameters["data"].get_column("score"))
        assert list_answers(variant) == to_approximate(
            [predicted[y].mean(), predicted[~y].mean(), auc]
        )


def test_imbalance():
    for variant in draw_variants("evaluation/imbalance"):
        y, predicted = build_labels(*get_parameters(variant, "tp", "fp", "fn", "tn"))
        majority = DummyClassifier(strategy="most_frequent").fit(y, y).predict(y)
        price = np.where(y, variant.parameters["miss_cost"], 1)
        costs = {
            "model": price[predicted != y].sum(),
            "baseline": price[majority != y].sum(),
        }
        accuracies = [np.mean(majority == y), np.mean(predicted == y)]
        balanced = metrics.balanced_accuracy_score(y, predicted)
        expected = [*accuracies, balanced, costs["model"], min(costs, key=costs.get)]
        assert list_answers(variant) == to_approximate(expected)


@pytest.mark.parametrize(
    "settings", [{}, {"rows": "predicted", "macro": "F1 of means", "level": "hard"}], ids=str
)
def test_multiclass(settings):
    for variant in draw_variants("evaluation/multiclass", **settings):
        names, *columns = variant.parameters["data"].cells.values()
        matrix = np.array(columns) if settings else np.array(columns).T
        y, predicted = (
            np.repeat(axis.ravel(), matrix.ravel()) for axis in np.indices(matrix.shape)
        )
        p, r, f1, _ = metrics.precision_recall_fscore_support(y, predicted)
        micro = metrics.precision_score(y, predicted, average="micro")
        macro_f1 = 2 / (1 / p.mean() + 1 / r.mean()) if settings else f1.mean()
        focus = names.index(variant.parameters["focus"])
        assert list_answers(variant) == to_approximate(
            [p[focus], r[focus], p.mean(), micro, macro_f1]
        )


@pytest.mark.parametrize("settings", [{}, {"average": "pooled", "level": "hard"}], ids=str)
def test_cross_validation(settings):
    for variant in draw_variants("evaluation/cross-validation", **settings):
        n, k, positives, candidates = get_parameters(variant, "n", "k", "positives", "candidates")
        hits, flagged = map(np.array, get_parameters(variant, "hits", "flagged"))
        y = np.arange(n) < positives
        splits = list(StratifiedKFold(k).split(y, y))
        train, test = splits[0]
        assert hits.max() <= y[test].sum()
        score = np.average(hits / flagged, weights=flagged if settings else None)
        searches = [candidates * len(splits) + 1, candidates * LeaveOneOut().get_n_splits(y) + 1]
        expected = [len(train), y[test].sum(), score, *searches]
        if settings:
            inner = KFold(variant.parameters["inner"])
            expected.append(sum(candidates * len(list(inner.split(t))) + 1 for t, _ in splits))
            expected.append(sum(candidates * (t != 0).sum() + 1 for t, _ in splits if 0 in t))
        assert list_answers(variant) == to_approximate(expected)


@pytest.mark.parametrize("settings", [{}, {"measure": "accuracy", "level": "hard"}], ids=str)
def test_model_selection(settings):
    for variant in draw_variants("evaluation/model-selection", **settings):
        names, _, *folds, test = variant.parameters["data"].cells.values()
        means = np.mean(folds, axis=0)
        best = means.argmax() if settings else means.argmin()
        probed = means[names.index(variant.parameters["probe"])]
        assert list_answers(variant) == to_approximate([probed, str(names[best]), test[best]])


def test_overfitting():
    for variant in draw_variants("evaluation/overfitting"):
        # The rows are drawn from the simplest model to the most flexible.
        names, training, validation = variant.parameters["data"].cells.values()
        best, probe = np.argmin(validation), names.index(variant.parameters["probe"])
        fit = "underfit" if probe < best else "overfit"
        remedy = "B" if variant.parameters["biased"] else "A"
        gap = validation[probe] - training[probe]
        assert list_answers(variant) == to_approximate([str(names[best]), gap, fit, remedy])


def test_confusion_matrix_with_no_true_positives():
    entries = solve_to_entries("evaluation/confusion-matrix", tp=0, fp=3, fn=4, tn=5)
    assert get_exact_values(entries, "1a", "1b", "1c", "1d") == ["5/12", "0", "0", "0"]


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ({"tp": 0, "fp": 0}, "precision is 0/0"),
        ({"tp": 0, "fn": 0}, "recall is 0/0"),
        ({"tp": 2.5}, "whole number"),
        ({"fp": -1}, "0 or more"),
    ],
)
def test_impossible_counts_are_explained(counts, message):
    result = run_solve("evaluation/confusion-matrix", **counts)
    assert result.exit_code and message in " ".join(result.output.split())


def test_sydney_comp5318_confusion_matrix():
    entries = solve_to_entries("evaluation/confusion-matrix", tp=12, fp=3, fn=5, tn=30)
    assert get_exact_values(entries, "1a", "1b", "1c", "1d") == ["21/25", "4/5", "12/17", "3/4"]


@pytest.mark.parametrize(
    ("macro", "f1"), [("mean of F1s", "111796/182105"), ("F1 of means", "194032968/315031247")]
)
def test_jurafsky_and_martin_macro_and_micro(tmp_path, macro, f1):
    table = parse_rows("""predicted,gold_urgent,gold_normal,gold_spam
        urgent,8,10,1 normal,5,60,50 spam,3,30,200""")
    entries = solve_to_entries(
        "evaluation/multiclass", tmp_path, table, rows="predicted", macro=macro
    )
    precisions = (f"precision[{name}]" for name in ("urgent", "normal", "spam"))
    assert get_exact_values(entries, *precisions) == ["8/19", "12/23", "200/233"]
    assert get_exact_values(entries, "1c", "1d", "1e") == ["61132/101821", "268/367", f1]


def test_melbourne_comp90049_four_classes(tmp_path):
    table = parse_rows("predicted,a,b,c,d a,10,2,3,1 b,2,5,3,1 c,1,3,7,1 d,3,0,3,5")
    entries = solve_to_entries(
        "evaluation/multiclass", tmp_path, table, rows="predicted", focus="d"
    )
    assert get_exact_values(entries, "1a", "1b", "f1[d]", "1d") == ["5/11", "5/8", "10/19", "27/50"]


def test_sydney_comp5318_roc_with_ties(tmp_path):
    table = parse_rows("score,label .95,1 .93,1 .87,0 .85,0 .85,0 .85,1 .76,0 .53,1 .43,0 .25,1")
    entries = solve_to_entries("evaluation/roc", tmp_path, table)
    traps = {trap["id"]: trap["value"] for trap in entries["1c"]["traps"]}
    assert entries["1c"]["exact"] == "14/25"
    assert [traps["ties-as-losses"], traps["ties-as-wins"]] == to_approximate([13 / 25, 3 / 5])


@pytest.mark.parametrize(("k", "inner", "models"), [(5, 5, "80"), (10, 2, "70"), (2, 10, "62")])
def test_dtu_02450_nested_models(k, inner, models):
    entries = solve_to_entries(
        "evaluation/cross-validation", level="hard", k=k, inner=inner, candidates=3
    )
    assert entries["nested"]["exact"] == models


def test_dtu_02450_models_that_one_row_trains():
    entries = solve_to_entries(
        "evaluation/cross-validation", level="hard", n=333, k=3, candidates=4
    )
    assert entries["uses"]["exact"] == "1770"


@pytest.mark.parametrize(
    ("table", "settings"),
    [
        ("id,p,sick 1,9,TRUE 2,7,FALSE 3,7,TRUE 4,-2,FALSE", {}),
        ("score,age,y 9,50,+1 7,60,-1 7,20,+1 -2,30,-1", {}),
        ("score,pet 9,Cat 7,dog 7,cat -2,fish", {"positive": "cat"}),
    ],
)
def test_own_scores(tmp_path, table, settings):
    assert (
        solve_to_entries("evaluation/roc", tmp_path, parse_rows(table), **settings)["auc"]["exact"]
        == "7/8"
    )
    entries = solve_to_entries(
        "evaluation/from-predictions", tmp_path, parse_rows(table), threshold=7, **settings
    )
    assert get_exact_values(entries, "1a", "1b", "1c", "1d") == ["2", "1", "0", "1"]


@pytest.mark.parametrize(
    "table",
    [
        "actual,cat,dog cat,2,1 dog,0,1",
        "actual,predicted_dog,predicted_cat cat,1,2 dog,1,0",
        "guess,truth cat,cat cat,cat dog,cat dog,dog",
    ],
)
def test_own_matrix_or_list_of_cases(tmp_path, table):
    entries = solve_to_entries("evaluation/multiclass", tmp_path, parse_rows(table), focus="cat")
    assert get_exact_values(entries, "1a", "1b") == ["1", "2/3"]


def test_own_validation_results(tmp_path):
    table = parse_rows(
        "features,train,f1,f2,test few,.3,.3,.4,.31 some,.1,.2,.3,.33 all,0,.3,.3,.2"
    )
    assert get_exact_values(
        solve_to_entries("evaluation/model-selection", tmp_path, table), "1b", "1c"
    ) == [
        "some",
        "33/100",
    ]
    table = parse_rows("k,train,valid 1,0,.3 5,.1,.2 25,.3,.35")
    entries = solve_to_entries("evaluation/overfitting", tmp_path, table, probe=1)
    assert get_exact_values(entries, "1a", "1b", "1c") == ["5", "3/10", "overfit"]


@pytest.mark.parametrize(
    ("problem", "table", "message"),
    [
        ("roc", "score,pet 1,cat 2,dog", "Set positive to one of cat or dog"),
        ("roc", "score,y 1,1 2,1", "both positive and negative"),
        ("roc", "score,y 1,1 ?,0 3,0", "case 2 has no score"),
        ("from-predictions", "guess,y yes,yes no,no", "numeric scores"),
        ("multiclass", "predicted,a,b a,3,1 b,2,5", "set rows to predicted"),
        ("multiclass", "actual,a,b a,3,0 b,2,0", "b is never predicted"),
        ("multiclass", "actual,a,b a,?,3 b,2,1", "must be a count"),
        ("multiclass", "actual,a,b,c a,3,1,1 b,2,1,1", "square matrix"),
        ("multiclass", "actual,a,b,total a,3,1,4 b,2,1,3 total,5,2,7", "totals"),
        ("multiclass", "actual,predicted a,a b,b a,b", "predicted and then the actual"),
        ("model-selection", "k,fold1,fold2,test 1,.1,.2,.2 3,.1,.1,.3", "headings do not fit"),
        ("model-selection", "k,train,cv,accuracy 1,.9,.8,.8 3,.8,.7,.6", "headings do not fit"),
        ("overfitting", "k,valid,train 1,.3,.1 3,.2,.15", "training error before"),
        ("model-selection", "k,test 1,.2 3,.1", "a score for each fold"),
        ("overfitting", "k,valid 1,.2 3,.1", "three columns"),
        ("overfitting", "k,train,valid 1,.1,.2 3,?,.1", "three columns"),
    ],
)
def test_unusable_table_is_explained(tmp_path, problem, table, message):
    result = run_solve(f"evaluation/{problem}", tmp_path, parse_rows(table))
    assert result.exit_code and message in " ".join(result.output.split())
