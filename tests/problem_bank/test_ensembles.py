"""The ensemble problems against scipy, scikit-learn, separate calculations and published cases."""

from itertools import product
from statistics import mode

import numpy as np
import pytest
from scipy import special, stats
from sklearn.linear_model import LogisticRegression
from support.bank import draw_variants, evaluate_step, list_answers, run_solve, solve_to_entries


def to_approximate(expected):
    return [
        value if isinstance(value, str) else pytest.approx(value, rel=1e-9) for value in expected
    ]


def get_parameters(variant, *names):
    return [variant.parameters[name] for name in names]


def get_exact_values(entries, *names):
    return [entries[name]["exact"] for name in names]


@pytest.mark.parametrize("level", ["standard", "easy", "hard"])
def test_majority_vote(level):
    for variant in draw_variants("ensembles/majority-vote", level=level):
        size, error, errors = get_parameters(variant, "size", "error", "errors")
        wrong = stats.binom(size, error)
        outcomes = [votes for votes in product((0, 1), repeat=3) if sum(votes) > 1]
        mixed = sum(stats.bernoulli.pmf(votes, errors).prod() for votes in outcomes)
        helps = "yes" if mixed < min(errors) else "no"
        expected = [wrong.pmf((size + 1) / 2), wrong.sf(size / 2), mixed, helps]
        assert list_answers(variant) == to_approximate(expected)


@pytest.mark.parametrize("level", ["standard", "hard"])
def test_bagging(level):
    for variant in draw_variants("ensembles/bagging", level=level):
        n, row, samples, votes, tree = get_parameters(
            variant, "n", "row", "samples", "votes", "tree"
        )
        copies = stats.binom(variant.parameters["draws"], 1 / n)
        fraction = 1 - len(set(samples[tree - 1])) / n
        out_of_bag_votes = [
            vote for vote, sample in zip(votes, samples, strict=True) if row not in sample
        ]
        expected = [copies.pmf(0), n * copies.sf(0), fraction, mode(votes), mode(out_of_bag_votes)]
        if level == "hard":
            sampled_feature_count, features = get_parameters(variant, "tried", "features")
            expected.append(1 - stats.hypergeom.pmf(0, features, 1, sampled_feature_count) ** 3)
        assert list_answers(variant) == to_approximate(expected)


def test_bootstrap_sample_as_large_as_the_data():
    assert solve_to_entries("ensembles/bagging", n=5, draws=5)["1a"]["exact"] == "1024/3125"


@pytest.mark.parametrize("settings", [{}, {"level": "hard", "alpha": "ln"}], ids=str)
def test_adaboost(settings):
    for variant in draw_variants("ensembles/adaboost", **settings):
        *learners, y = map(np.array, variant.parameters["data"].cells.values())
        weights, errors, votes, history = np.full(len(y), 1 / len(y)), [], [], []
        for predicted in learners:
            errors.append(weights[predicted != y].sum())
            votes.append(special.logit(1 - errors[-1]) / (1 if settings else 2))
            # In either convention, the mistakes end up with half of the weight.
            weights = weights / 2 / np.where(predicted != y, errors[-1], 1 - errors[-1])
            history.append([weights[predicted != y][0], weights[predicted == y][0]])
        query = np.array(variant.parameters["query"])
        predicted_class = max(query, key=lambda name: np.dot(votes, query == name))
        assert list_answers(variant) == to_approximate(
            [errors[0], votes[0], *history[0], *errors[1:], predicted_class]
        )


@pytest.mark.parametrize("level", ["standard", "hard"])
def test_stacking(level):
    for variant in draw_variants("ensembles/stacking", level=level):
        weights, bias, outputs, k = get_parameters(variant, "weights", "bias", "outputs", "k")
        story, meta = evaluate_step(variant, "story"), LogisticRegression()
        meta.coef_, meta.intercept_ = np.array([weights]), np.array([bias])
        meta.classes_ = np.array([story["negative"], story["positive"]])
        z, p = meta.decision_function([outputs])[0], meta.predict_proba([outputs])[0, 1]
        fits = len(list(product(outputs, [*range(k), "all"])))
        assert list_answers(variant) == to_approximate([z, p, meta.predict([outputs])[0], fits])


@pytest.mark.parametrize("settings", [{}, {"variance": "sample", "level": "hard"}], ids=str)
def test_bias_variance(settings):
    for variant in draw_variants("ensembles/bias-variance", **settings):
        predictions, truth, noise = get_parameters(variant, "predictions", "truth", "noise")
        squared_error = np.mean((np.array(predictions) - truth) ** 2)
        bias2 = squared_error - np.var(predictions)
        variance = np.var(predictions, ddof=1 if settings else 0)
        total = (bias2 + variance if settings else squared_error) + noise**2
        larger = "bias" if bias2 > variance else "variance"
        assert list_answers(variant) == to_approximate(
            [bias2, variance, total, total - 0.9 * variance, larger]
        )


def test_melbourne_comp90049_majority_vote():
    entries = solve_to_entries(
        "ensembles/majority-vote", size=3, error=0.4, errors="[0.1, 0.2, 0.2]"
    )
    assert get_exact_values(entries, "1b", "1c") == ["44/125", "9/125"]


def test_ut_dallas_cs6375_two_rounds(tmp_path):
    ys = [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
    table = [[1 if x < 2.5 else -1, 1 if x < 8.5 else -1, y] for x, y in enumerate(ys)]
    entries = solve_to_entries("ensembles/adaboost", tmp_path, [["h1", "h2", "y"], *table])
    assert get_exact_values(entries, "1a", "1c", "1d", "1e") == ["3/10", "1/6", "1/14", "3/14"]
    assert get_exact_values(entries, *(f"weight[2][{row}]" for row in (1, 4, 7))) == [
        "1/22",
        "1/6",
        "7/66",
    ]
    values = [entries[name]["value"] for name in ("vote[1]", "z[1]", "vote[2]", "z[2]")]
    assert values == pytest.approx([0.42364893, 0.91651514, 0.64964149, 0.82065181])


def test_ut_dallas_cs6375_from_its_stumps(tmp_path):
    table = [["x", "y"], *enumerate([1, 1, 1, -1, -1, -1, 1, 1, 1, -1])]
    entries = solve_to_entries(
        "ensembles/adaboost", tmp_path, table, stumps="[[x, 2.5, 1], [x, 8.5, 1]]"
    )
    assert get_exact_values(entries, "1a", "1c", "1d", "1e") == ["3/10", "1/6", "1/14", "3/14"]


WEATHER = [
    row.split(",") for row in ["sky,t,go", "sun,1,yes", "sun,2,yes", "rain,3,no", "sun,?,no"]
]


def test_stump_on_a_nominal_column(tmp_path):
    entries = solve_to_entries("ensembles/adaboost", tmp_path, WEATHER, stumps="[[sky, Rain, no]]")
    assert get_exact_values(entries, "1a", "1c", "1d") == ["1/4", "1/2", "1/6"]


@pytest.mark.parametrize(
    ("stumps", "message"),
    [
        ("[sky, rain, no]", "[column, value, class] for each round"),
        ("[[skye, rain, no]]", "no column 'skye'"),
        ("[[sky, snow, no]]", "does not split"),
        ("[[sky, rain, maybe]]", "must name one"),
        ("[[sky, rain, yes]]", "below 0.5"),
        ("[[t, 2.5, yes]]", "missing value"),
    ],
)
def test_unusable_stump_is_explained(tmp_path, stumps, message):
    result = run_solve("ensembles/adaboost", tmp_path, WEATHER, stumps=stumps)
    assert result.exit_code and message in " ".join(result.output.split())


@pytest.mark.parametrize(
    ("rows", "wrong", "expected"),
    [
        pytest.param(7, 1, ["1/7", "1/2", "1/12"], id="DTU 02450, 7 rows"),
        pytest.param(32, 2, ["1/16", "1/4", "1/60"], id="DTU 02450, 32 rows"),
        pytest.param(6, 2, ["1/3", "1/4", "1/8"], id="CMU 10-601"),
    ],
)
def test_published_single_rounds(tmp_path, rows, wrong, expected):
    table = [["h", "y"], *([row % 2 ^ (row < wrong), row % 2] for row in range(rows))]
    assert (
        get_exact_values(solve_to_entries("ensembles/adaboost", tmp_path, table), "1a", "1c", "1d")
        == expected
    )


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("h,y a,a b,b", "above 0 and below 0.5"),
        ("h,y a,b b,a a,a", "above 0 and below 0.5"),
        ("h,k,y a,a,a b,b,b a,a,b", "above 0 and below 0.5"),
        ("h,y a,a b,b b,c", "same two labels"),
        ("x,y 0.5,a 1.5,b 2.5,a", "a column of predictions"),
    ],
)
def test_unusable_boosting_table_is_explained(tmp_path, table, message):
    result = run_solve("ensembles/adaboost", tmp_path, [row.split(",") for row in table.split()])
    assert result.exit_code and message in " ".join(result.output.split())
