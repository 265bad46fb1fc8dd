"""The Bayes problems against separate calculations and published examples."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import precision_score
from sklearn.naive_bayes import CategoricalNB, MultinomialNB
from support.bank import draw_variants, list_answers, run_solve, solve_to_entries

LEVELS = pytest.mark.parametrize("level", ["standard", "easy", "hard"])


@pytest.mark.parametrize("given", ["rates", "counts"])
@LEVELS
def test_diagnostic_test_agrees_with_a_population(level, given):
    truth, first, second = np.indices((2, 2, 2)).reshape(3, -1).astype(bool)
    for variant in draw_variants("bayes/diagnostic-test", level=level, given=given):
        parameters = variant.parameters
        rate = np.where(truth, parameters["sensitivity"], parameters["false_alarm"])
        weights = np.where(truth, parameters["prior"], 1 - parameters["prior"])
        weights = weights * np.where(first, rate, 1 - rate) * np.where(second, rate, 1 - rate)
        joint = weights[truth & first].sum()
        positive, negative, twice = (
            precision_score(truth, is_flagged, sample_weight=weights)
            for is_flagged in (first, ~first, first & second)
        )
        both = [weights[first].sum(), positive]
        expected = {"easy": [joint, *both], "standard": both, "hard": [*both, negative, twice]}
        assert list_answers(variant) == pytest.approx(expected[level])


@pytest.mark.parametrize("given", ["rates", "counts"])
@pytest.mark.parametrize(
    ("rates", "posterior"),
    [
        # Mitchell, Machine Learning: the cancer test, printed as 0.21.
        ({"prior": 0.008, "sensitivity": 0.98, "false_alarm": 0.03}, "49/235"),
        # A DTU 02450 exam: 0.25.
        ({"prior": 0.01, "sensitivity": 0.97, "false_alarm": 0.03}, "97/394"),
        # A University of Melbourne COMP90049 tutorial: 0.075.
        ({"prior": 0.01, "sensitivity": 0.8, "specificity": 0.9}, "8/107"),
    ],
)
def test_published_diagnostic_tests(rates, posterior, given):
    assert (
        solve_to_entries("bayes/diagnostic-test", given=given, **rates)["posterior"]["exact"]
        == posterior
    )


def test_a_percentage_given_as_a_probability_is_refused():
    result = run_solve("bayes/diagnostic-test", prior=8)
    assert result.exit_code != 0
    assert "0.08 for 8%" in result.output


@LEVELS
def test_contingency_table_agrees_with_a_list_of_cases(level):
    for variant in draw_variants("bayes/contingency-table", level=level):
        parameters = variant.parameters
        first, *heads = parameters["data"].columns
        cases = [
            (r[first], head) for r in parameters["data"] for head in heads for _ in range(r[head])
        ]
        a, b = (np.array(cases) == [parameters["row"], parameters["column"]]).T
        expected = [(a & b).mean(), a.mean(), a[b].mean(), b[a].mean(), (a | b).mean()]
        asked = {"easy": 3, "standard": 4, "hard": 5}[level]
        assert list_answers(variant) == pytest.approx(expected[:asked])


def test_contingency_table_counts_cases_and_skips_missing_values(tmp_path):
    cases = [["windy", "grade"], ["TRUE", 1], ["TRUE", 2], ["TRUE", 3], ["FALSE", 1], ["?", 1]]
    pins = {"row": "TRUE", "column": "grade = 1"}
    entries = solve_to_entries("bayes/contingency-table", tmp_path, cases, **pins)
    assert [entries[s]["exact"] for s in ("joint", "a_given_b", "b_given_a")] == [
        "1/4",
        "1/2",
        "1/3",
    ]


def test_numbered_cases_are_not_taken_for_counts(tmp_path):
    cases = [["id", "smokes", "ill"], [1, 1, 1], [2, 1, 0], [3, 0, 0], [4, 0, 0]]
    entries = solve_to_entries("bayes/contingency-table", tmp_path, cases, row=1, column="ill = 0")
    assert entries["a_given_b"]["exact"] == "1/3"


def test_contingency_table_does_not_count_its_margins(tmp_path):
    counts = [["age", "yes", "no", "Total"], ["old", 1, 2, 3], ["young", 3, 4, 7]]
    table = [*counts, ["Total", 4, 6, 10]]
    entries = solve_to_entries("bayes/contingency-table", tmp_path, table, row="old", column="no")
    assert entries["joint"]["exact"] == "1/5"


def fit_hypothesis_model(variant):
    names, priors, *rates = variant.parameters["data"].cells.values()
    outcomes = variant.parameters["data"].columns[2:]
    observed = np.array(
        [
            [observation == outcome for outcome in outcomes]
            for observation in variant.parameters["observed"]
        ]
    )
    rates = np.array(rates).T
    model = MultinomialNB(alpha=1e-12, class_prior=priors).fit(rates, range(len(names)))
    return names, model, rates, observed


@LEVELS
def test_mle_and_map_agree_with_scikit_learn(level):
    for variant in draw_variants("bayes/mle-vs-map", level=level):
        names, model, rates, observed = fit_hypothesis_model(variant)
        observed_counts = [observed.sum(axis=0)]
        flat = MultinomialNB(alpha=1e-12).fit(rates, range(len(names)))
        ml, best = names[flat.predict(observed_counts)[0]], names[model.predict(observed_counts)[0]]
        evidence = np.exp(model.predict_joint_log_proba(observed_counts)).sum()
        posteriors = [fit.predict_proba(observed_counts).max() for fit in (model, flat)]
        expected = [ml, evidence, best, *posteriors]
        assert list_answers(variant) == pytest.approx(expected)


def test_mitchells_cancer_test_has_different_ml_and_map_hypotheses(tmp_path):
    table = [["h", "prior", "positive"], ["cancer", 0.008, 0.98], ["healthy", 0.992, 0.03]]
    entries = solve_to_entries("bayes/mle-vs-map", tmp_path, table, observed="positive")
    assert (entries["ml"]["exact"], entries["map"]["exact"]) == ("cancer", "healthy")
    # Printed as 0.0078 and 0.0298.
    assert entries["score[cancer]"]["exact"] == "49/6250"
    assert entries["score[healthy]"]["exact"] == "93/3125"


@LEVELS
def test_sequential_updates_agree_with_one_update_on_all_the_data(level):
    for variant in draw_variants("bayes/sequential-update", level=level):
        names, model, rates, observed = fit_hypothesis_model(variant)
        beliefs = model.predict_proba(observed.cumsum(axis=0))
        expected = [
            *beliefs[:, names.index(variant.parameters["focus"])],
            names[beliefs[-1].argmax()],
        ]
        expected += [beliefs[-1] @ rates[:, 0]] * (level == "hard")
        assert list_answers(variant) == pytest.approx(expected)


def test_sequential_update_takes_thirds_numbered_outcomes_and_impossible_ones(tmp_path):
    table = [["die", "prior", 1, 5], [4, "1/3", "1/4", 0], [6, "1/3", "1/6", "1/6"]]
    table.append([8, "1/3", "1/8", "1/8"])
    entries = solve_to_entries(
        "bayes/sequential-update", tmp_path, table, observed="[1, 5]", focus=6
    )
    assert (entries["belief[1][6]"]["exact"], entries["belief[2][6]"]["exact"]) == ("4/13", "16/25")


@pytest.mark.parametrize(("variance", "ddof"), [("mle", 0), ("sample", 1)])
@LEVELS
def test_gaussian_fit_agrees_with_scipy(level, variance, ddof):
    for variant in draw_variants("bayes/gaussian-mle", level=level, variance=variance):
        xs = variant.parameters["data"].labels
        mean, sd = stats.norm.fit(xs)
        fitted = stats.norm(mean, np.std(xs, ddof=1) if ddof else sd)
        expected = [mean, fitted.var(), fitted.std()]
        expected += [fitted.pdf(variant.parameters["x"]), fitted.logpdf(xs).sum()]
        asked = {"easy": 3, "standard": 4, "hard": 5}[level]
        assert list_answers(variant) == pytest.approx(expected[:asked])


def test_independence_agrees_with_scipys_expected_counts():
    def compare_with_expected(counts):
        expected = stats.contingency.expected_freq(counts)
        verdict = "yes" if np.allclose(counts, expected) else "no"
        return [counts[0, 0] / counts.sum(), expected[0, 0] / counts.sum(), verdict]

    for variant in draw_variants("bayes/conditional-independence"):
        data = variant.parameters["data"]
        counts = np.reshape(data.cells["count"], (2, 2, 2))
        joint, product, _ = compare_with_expected(
            counts[data.classes.index(variant.parameters["group"])]
        )
        within = "no" if any("no" in compare_with_expected(matrix) for matrix in counts) else "yes"
        expected = [joint, product, within, *compare_with_expected(counts.sum(axis=0))]
        assert list_answers(variant) == pytest.approx(expected)


def test_the_inputs_of_exclusive_or_are_independent_only_overall(tmp_path):
    table = [["p", "q", "xor"], [0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]
    entries = solve_to_entries("bayes/conditional-independence", tmp_path, table)
    assert (entries["conditional"]["exact"], entries["overall"]["exact"]) == ("no", "yes")


@pytest.mark.parametrize("class_prior", ["counted", "omitted"])
@LEVELS
def test_parameter_counts_agree_with_the_tables_that_are_stored(level, class_prior):
    for variant in draw_variants("bayes/parameter-count", level=level, class_prior=class_prior):
        parameters = variant.parameters
        sizes, classes = list(parameters["sizes"].values()), parameters["classes"]
        model = CategoricalNB(min_categories=sizes)
        model.fit(np.zeros((classes, len(sizes))), range(classes))
        prior = model.class_log_prior_[1:].size if class_prior == "counted" else 0
        naive = prior + sum(table[:, 1:].size for table in model.feature_log_prob_)
        joint = np.empty((classes, *sizes)).reshape(classes, -1)
        gaussians = np.empty((classes, parameters["measured"], 2))
        expected = [joint[0].size, prior + joint[:, 1:].size, naive]
        expected += [parameters["examples"] / joint[0].size, naive + gaussians.size]
        asked = {"easy": 3, "standard": 4, "hard": 5}[level]
        assert list_answers(variant) == pytest.approx(expected[:asked])


def test_parameters_are_counted_from_a_table(tmp_path):
    table = [["id", "a", "b", "class"], [1, "x", 1, "p"], [2, "y", 2, "q"], [3, "z", "?", "r"]]
    table.append([4, "x", 1, "r"])
    entries = solve_to_entries("bayes/parameter-count", tmp_path, table)
    assert (entries["full"]["exact"], entries["naive"]["exact"]) == ("17", "11")


COINS = [["coin", "prior", "heads", "tails"], ["fair", 0.5, 0.5, 0.5], ["bent", 0.5, 0.9, 0.1]]


@pytest.mark.parametrize(
    ("problem", "table", "pins", "message"),
    [
        ("gaussian-mle", [["x"], [3], [3]], {}, "the variance is 0"),
        ("gaussian-mle", [["x"], [3], ["tall"]], {}, "this row has 'tall'"),
        ("mle-vs-map", [*COINS, ["odd", 0.5, 0.2, 0.8]], {}, "add up to 1.5"),
        ("mle-vs-map", [*COINS, ["odd", 0, 20, 80]], {}, "from 0 to 1"),
        ("mle-vs-map", [["x", "class"], ["a", "b"], ["c", "d"]], {}, "its prior"),
        ("sequential-update", COINS, {"observed": "[edge]"}, "heads, tails"),
        (
            "sequential-update",
            [["h", "p", "x"], ["a", 1, 0], ["b", 0, 1]],
            {"observed": "x"},
            "0/0",
        ),
        ("contingency-table", [["a", "x", "y"], ["p", 1, -2], ["q", 3, 4]], {}, "whole number"),
        ("conditional-independence", [["a", "class"], ["p", "x"]], {}, "two different attributes"),
    ],
)
def test_impossible_data_is_explained(tmp_path, problem, table, pins, message):
    result = run_solve(f"bayes/{problem}", tmp_path, table, **pins)
    assert result.exit_code != 0
    assert message in " ".join(result.output.split())
