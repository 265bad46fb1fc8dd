"""Naive Bayes on tables, against scikit-learn and published examples."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from support.bank import (
    draw_variants,
    evaluate_step,
    list_answers,
    load_bank_spec,
    run_solve,
    solve_to_entries,
)
from support.specs import ROOT

from drillbook.generator.formula.table import Table
from drillbook.generator.variant.data_file import DataFile, pin_data_file
from drillbook.generator.variant.sampler import draw_variant

CATEGORICAL, GAUSSIAN = "naive-bayes/categorical", "naive-bayes/gaussian"
SMOOTHING = "naive-bayes/smoothing"
WEEK4 = ROOT / "examples" / "week4"


def parse_rows(text):
    return [line.split(",") for line in text.split()]


def compute_expected_scores(
    data, query, alpha=0, priors="unsmoothed", numeric=(), variance="sample"
):
    """Return each class's score, from one model per attribute fitted to its known values."""
    labels = np.array(data.labels)
    classes = sorted(set(data.labels))
    sizes = np.array([(labels == c).sum() for c in classes]) + (priors == "smoothed")
    scores = sizes / sizes.sum()
    for name, value in query.items():
        present = [cell is not None for cell in data.get_column(name)]
        cells, y = [cell for cell in data.get_column(name) if cell is not None], labels[present]
        if name in numeric:
            model = GaussianNB(var_smoothing=0).fit(np.c_[cells], y)
            n = model.class_count_
            spread = model.var_[:, 0] * (n / (n - 1) if variance == "sample" else 1)
            scores = scores * norm.pdf(value, model.theta_[:, 0], np.sqrt(spread))
        else:
            codes = list(dict.fromkeys([*cells, value]))
            model = CategoricalNB(alpha=alpha, force_alpha=True, min_categories=len(codes))
            with np.errstate(divide="ignore"):
                model.fit([[codes.index(cell)] for cell in cells], y)
            scores = scores * np.exp(model.feature_log_prob_[0][:, codes.index(value)])
    return [scores[classes.index(c)] for c in data.classes]


def predict_class(data, scores):
    return data.classes[int(np.argmax(scores))]


@pytest.mark.parametrize(
    "settings",
    [{}, {"level": "easy"}, {"level": "hard", "alpha": 1}, {"alpha": 0.5, "priors": "smoothed"}],
    ids=lambda settings: "-".join(map(str, settings.values())) or "default",
)
def test_categorical_agrees_with_scikit_learn(settings):
    conventions = {name: value for name, value in settings.items() if name != "level"}
    for variant in draw_variants(CATEGORICAL, **settings):
        data, query = variant.parameters["data"], variant.parameters["query"]
        scores = compute_expected_scores(data, query, **conventions)
        expected = [*scores, scores[-1] / sum(scores), predict_class(data, scores)]
        if settings.get("level") == "easy":
            prior = data.labels.count(data.classes[0]) / len(data)
            joint = compute_expected_scores(data, dict(list(query.items())[:1]))[0]
            expected = [prior, joint / prior, *expected]
        assert list_answers(variant) == approx(expected)


@pytest.mark.parametrize(
    "settings",
    [{}, {"level": "easy", "variance": "mle"}, {"level": "hard", "alpha": 1, "priors": "smoothed"}],
    ids=lambda settings: "-".join(map(str, settings.values())) or "default",
)
def test_gaussian_agrees_with_scikit_learn(settings):
    conventions = {name: value for name, value in settings.items() if name != "level"}
    for variant in draw_variants(GAUSSIAN, **settings):
        data, query = variant.parameters["data"], variant.parameters["query"]
        numeric = [name for name, value in query.items() if not isinstance(value, str)]
        column = np.array(data.get_column(numeric[0]))
        samples = [column[np.array(data.labels) == c] for c in data.classes]
        means = [xs.mean() for xs in samples]
        sds = [xs.std(ddof=int(settings.get("variance") != "mle")) for xs in samples]
        densities = norm.pdf(query[numeric[0]], means, sds)
        scores = compute_expected_scores(data, query, numeric=numeric, **conventions)
        posterior = [scores[-1] / sum(scores)] * (settings.get("level") == "hard")
        expected = [*means, *sds, *densities, *scores, *posterior, predict_class(data, scores)]
        assert list_answers(variant) == approx(expected)


@pytest.mark.parametrize(
    "settings",
    [{}, {"level": "easy", "alpha": 0.5}, {"level": "hard", "priors": "smoothed"}],
    ids=lambda settings: "-".join(map(str, settings.values())) or "default",
)
def test_smoothing_agrees_with_scikit_learn(settings):
    alpha, priors = settings.get("alpha", 1), settings.get("priors", "unsmoothed")
    for variant in draw_variants(SMOOTHING, **settings):
        data, query = variant.parameters["data"], variant.parameters["query"]
        zeros = {
            c
            for c, s in zip(data.classes, compute_expected_scores(data, query), strict=True)
            if not s
        }
        asked = evaluate_step(variant, "rarest")
        joint = compute_expected_scores(data, {asked: query[asked]}, alpha)
        likelihoods = np.divide(joint, compute_expected_scores(data, {}))
        scores = compute_expected_scores(data, query, alpha, priors)
        first, *rest = list_answers(variant)
        assert first == zeros
        assert rest == approx([*likelihoods, *scores, predict_class(data, scores)])


def get_exact_values(result, *ids):
    return [result[name]["exact"] for name in ids]


def test_the_week_4_example_and_its_likelihood_trap(tmp_path):
    table = [line.split(",") for line in (WEEK4 / "loan_default.csv").read_text().splitlines()]
    query = "{home_owner: no, marital_status: married, income: very high}"
    result = solve_to_entries(CATEGORICAL, tmp_path, table, query=query)
    assert get_exact_values(result, "1a", "1b", "1c", "1d") == ["3/250", "9/125", "6/7", "no"]
    traps = {trap["id"]: trap["value"] for trap in result["1c"]["traps"]}
    assert traps["likelihood-for-posterior"] == approx(18 / 125)


PLAY_TENNIS = parse_rows("""
    outlook,temperature,humidity,windy,play
    sunny,hot,high,FALSE,no sunny,hot,high,TRUE,no overcast,hot,high,FALSE,yes
    rainy,mild,high,FALSE,yes rainy,cool,normal,FALSE,yes rainy,cool,normal,TRUE,no
    overcast,cool,normal,TRUE,yes sunny,mild,high,FALSE,no sunny,cool,normal,FALSE,yes
    rainy,mild,normal,FALSE,yes sunny,mild,normal,TRUE,yes overcast,mild,high,TRUE,yes
    overcast,hot,normal,FALSE,yes rainy,mild,high,TRUE,no""")


def test_play_tennis(tmp_path):
    """Witten and Frank, Data Mining: 0.0053 against 0.0206, so 79.5% for no."""
    query = "{outlook: sunny, temperature: cool, humidity: high, windy: TRUE}"
    result = solve_to_entries(CATEGORICAL, tmp_path, PLAY_TENNIS, query=query)
    ids = "score[yes]", "score[no]", "posterior[no]", "prediction"
    assert get_exact_values(result, *ids) == ["1/189", "18/875", "486/611", "no"]
    for priors, posterior in ("unsmoothed", "3025/4201"), ("smoothed", "1089/1481"):
        result = solve_to_entries(
            CATEGORICAL, tmp_path, PLAY_TENNIS, query=query, alpha=1, priors=priors
        )
        assert get_exact_values(result, "posterior[no]") == [posterior]


def test_three_classes_with_signed_labels(tmp_path):
    """A CMU 10-601 practice exam."""
    table = parse_rows("""x1,x2,x3,x4,y 1,1,0,1,+1 0,1,1,0,+1 1,0,1,1,0 0,1,1,1,0
        0,1,0,0,-1 1,0,0,1,-1 0,0,1,1,-1""")
    result = solve_to_entries(CATEGORICAL, tmp_path, table, query="{x1: 1, x2: 1, x3: 1, x4: 1}")
    assert get_exact_values(result, "1a", "1b", "1c", "prediction") == [
        "1/28",
        "1/14",
        "2/189",
        "0",
    ]


def test_a_query_on_some_of_the_columns(tmp_path):
    """DTU 02450, spring 2016, question 10: 0.7826."""
    rows = "011010 001000 100010 100110 100100 110110 101001 101111 011111 101101 011001"
    table = [["f1", "f2", "f3", "f4", "f5", "y"], *map(list, rows.split())]
    result = solve_to_entries(CATEGORICAL, tmp_path, table, query="{f1: 0, f2: 1, f3: 1}")
    assert get_exact_values(result, "1a", "1b", "1c") == ["2/99", "4/55", "18/23"]


def test_laplace_smoothing_with_missing_values_in_the_query(tmp_path):
    """A University of Melbourne COMP90049 tutorial."""
    table = parse_rows("""outl,temp,humi,wind,play s,h,n,F,N s,h,h,T,N o,h,h,F,Y
        r,m,h,F,Y r,c,n,F,Y r,c,n,T,N""")
    result = solve_to_entries(
        SMOOTHING, tmp_path, table, query="{outl: o, temp: m, humi: n, wind: T}"
    )
    assert get_exact_values(result, "score[N]", "score[Y]", "prediction") == ["1/200", "1/225", "N"]
    result = solve_to_entries(SMOOTHING, tmp_path, table, query="{outl: '?', temp: h, wind: F}")
    ids = "unsmoothed[N]", "unsmoothed[Y]", "score[N]", "score[Y]"
    assert get_exact_values(result, *ids) == ["1/9", "1/6", "1/10", "2/15"]


def get_values(result, *ids):
    return [result[name]["value"] for name in ids]


def build_loan_table(marital_statuses, defaults):
    owners = ["yes", "no", "no", "yes", "no", "no", "yes", "no", "no", "no"]
    incomes = 125, 100, 70, 120, 95, 60, 220, 85, 75, 90
    rows = zip(owners, marital_statuses, incomes, defaults, strict=True)
    return [["owner", "status", "income", "default"], *map(list, rows)]


def test_the_loan_example_with_a_numeric_income(tmp_path):
    """Tan, Steinbach and Kumar, Introduction to Data Mining: 0.0072 and 1.2e-9."""
    table = build_loan_table("smsmdmdsms", "nnnnynnyny")
    result = solve_to_entries(
        GAUSSIAN, tmp_path, table, query="{owner: no, status: d, income: 120}"
    )
    assert get_exact_values(result, "mean[n][income]", "var[n][income]", "var[y][income]") == [
        *("110", "2975", "25")
    ]
    ids = "density[n][income]", "density[y][income]", "likelihood[n]", "likelihood[y]"
    expected = [0.00719229536, 1.21517657e-9, 0.000587126152, 4.05058857e-10]
    assert get_values(result, *ids) == approx(expected, rel=1e-8, abs=0)
    result = solve_to_entries(
        GAUSSIAN, tmp_path, table, query="{owner: no, status: m, income: 120}"
    )
    assert get_values(result, "likelihood[n]", "score[y]", "prediction") == approx(
        [0.002348505, 0, "n"]
    )


@pytest.mark.parametrize(
    ("variance", "scores"),
    [("sample", [0.000619171381, 0.00107015504]), ("mle", [0.000551495837, 0.00119234518])],
)
def test_the_week_4_example_with_a_numeric_income(tmp_path, variance, scores):
    """University of Sydney COMP5318."""
    table = build_loan_table("smsmdmdsms", "yynnynnyny")
    table[5][0] = "yes"
    query = "{owner: no, status: m, income: 120}"
    result = solve_to_entries(GAUSSIAN, tmp_path, table, query=query, variance=variance)
    assert get_values(result, "score[y]", "score[n]", "prediction") == approx([*scores, "n"])


FLU = parse_rows("""headache,sore,temp,diagnosis
    0.8,0.4,39.5,flu 0,0.8,37.8,cold 0.4,0.4,37.8,flu 0.4,0,37.8,cold""")
FLU_QUERY = "{headache: 0.8, sore: 0.8, temp: 37.8}"


def test_a_factor_with_no_variance_can_be_skipped(tmp_path):
    """A University of Melbourne COMP90049 tutorial: 0.17 against 0.006."""
    result = solve_to_entries(
        GAUSSIAN, tmp_path, FLU, query=FLU_QUERY, variance="mle", zero_variance="skip"
    )
    assert get_values(result, "score[flu]", "score[cold]") == approx([0.172205387, 0.00670235982])


MIXED = parse_rows("""colour,member,floor,size,weight,rank,kind
    red,TRUE,1,1.5,20,a,1 blue,FALSE,2,2.5,?,b,1 red,TRUE,2,3.0,26,?,1 green,FALSE,1,2.0,31,a,1
    blue,TRUE,1,4.5,35,b,2 ?,FALSE,2,3.5,28,a,2 red,TRUE,1,?,41,a,2 blue,TRUE,2,5.5,30,b,2
    green,TRUE,2,-1.0,22,a,3 red,FALSE,1,2.5,38,b,3 red,TRUE,1,0.5,29,a,3""")


@pytest.mark.parametrize("alpha", [0, 1])
@pytest.mark.parametrize("problem", [CATEGORICAL, GAUSSIAN])
def test_a_wide_table_with_three_classes_and_gaps(tmp_path, problem, alpha):
    query = {"colour": "red", "member": "TRUE", "floor": 1, "rank": "a"}
    settings = {"alpha": alpha}
    if problem == GAUSSIAN:
        query |= {"size": 2.75, "weight": 30}
        settings["nominal"] = "floor"
    result = solve_to_entries(problem, tmp_path, MIXED, query=str(query).lower(), **settings)
    data = pin_data_file(load_bank_spec(problem), {}, DataFile(tmp_path / "data.csv"))["data"]
    scores = compute_expected_scores(data, query, alpha, numeric=["size", "weight"])
    assert get_values(result, "score[1]", "score[2]", "score[3]") == approx(scores)
    assert get_exact_values(result, "prediction") == [str(predict_class(data, scores))]


@pytest.mark.parametrize("problem", [CATEGORICAL, GAUSSIAN, SMOOTHING])
def test_a_query_is_drawn_for_a_table_that_comes_without_one(tmp_path, problem):
    table = [row[:2] + row[3 : 5 if problem == GAUSSIAN else 3] + row[5:] for row in MIXED]
    assert solve_to_entries(problem, tmp_path, table)["prediction"]["exact"] in "123"


def test_tied_scores_are_reported(tmp_path):
    table = parse_rows("x,y a,TRUE b,TRUE a,FALSE b,FALSE")
    result = run_solve(CATEGORICAL, tmp_path, table, query="{x: a}")
    assert result.exit_code == 0
    assert "tie" in result.stderr


@pytest.mark.parametrize(
    ("problem", "table", "query", "message"),
    [
        (GAUSSIAN, FLU, FLU_QUERY, "variance is zero for sore in class flu and temp in class cold"),
        (GAUSSIAN, parse_rows("x,y 1,p 2,p 3,q"), "{x: 2}", "variance is zero for x in class q"),
        (GAUSSIAN, parse_rows("x,y 1,p 2,p ?,q"), "{x: 2}", "only missing values"),
        (GAUSSIAN, MIXED, "{size: big}", "plain number for size"),
        (GAUSSIAN, MIXED, "{size: 2, colour: pink}", "Every class scores 0"),
        (GAUSSIAN, MIXED, "{size: 2000}", "too small"),
        (GAUSSIAN, PLAY_TENNIS, "{outlook: sunny}", "use naive-bayes/categorical"),
        (CATEGORICAL, parse_rows("u,v,y a,a,p b,b,q"), "{u: a, v: b}", "Every class scores 0"),
        (CATEGORICAL, PLAY_TENNIS, "{outlook: foggy}", "No row has outlook = foggy"),
        (CATEGORICAL, PLAY_TENNIS, "{outlok: sunny}", "outlook"),
        (CATEGORICAL, parse_rows("x,y a,p b,p"), "{x: a}", "at least two classes"),
        (CATEGORICAL, parse_rows("x,y a,p ?,q"), "{x: a}", "only missing values"),
    ],
)
def test_an_impossible_case_is_explained(tmp_path, problem, table, query, message):
    result = run_solve(problem, tmp_path, table, query=query)
    assert result.exit_code != 0
    assert message in " ".join(result.output.split())


def test_a_fraction_in_a_table_is_a_number(tmp_path):
    table = parse_rows("x,y 1/3,a 2/3,a 1/4,a 1,b 4/3,b 2,b")
    entries = solve_to_entries(GAUSSIAN, tmp_path, table, query="{x: 5/6}")
    assert (entries["mean[a][x]"]["exact"], entries["mean[b][x]"]["exact"]) == ("5/12", "13/9")


def test_a_large_table_is_not_solved_again_and_again():
    """With so many rows no query tells n from n - 1, so every draw is rejected."""
    rows = range(2000)
    data = Table({"x": [i % 37 + 9 * (i % 2) for i in rows], "y": ["ab"[i % 2] for i in rows]})
    drawn = draw_variant(load_bank_spec(GAUSSIAN), "1", {"data": data})
    assert 0 < sum(drawn.rejection_counts.values()) < 10
