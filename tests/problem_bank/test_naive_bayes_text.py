"""Naive Bayes on texts and with log scores, against scikit-learn, scipy and published examples."""

import math
import re

import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from support.bank import draw_variants, evaluate_step, list_answers, run_solve, solve_to_entries

from drillbook.generator.library.labelled_texts import mark_negation

MULTINOMIAL, BERNOULLI = "naive-bayes/multinomial", "naive-bayes/bernoulli"
SPAM, LOG_SCORES = "naive-bayes/spam-counts", "naive-bayes/log-scores"
SENSE, NEGATION = "text/word-sense", "text/sentiment-negation"


def parametrize_settings(*all_settings):
    names = ["-".join(map(str, settings.values())) or "default" for settings in all_settings]
    return pytest.mark.parametrize("settings", all_settings, ids=names)


class ReferenceModel:
    """A scikit-learn model of a variant's texts, read in the order of the variant's classes."""

    def __init__(self, variant, settings, kind=MultinomialNB, prepare=str):
        data, query = variant.parameters["data"], prepare(variant.parameters["query"])
        self.classes = data.classes
        labels = [self.classes.index(c) for c in data.labels]
        sizes = np.bincount(labels) + (settings.get("priors") == "smoothed")
        self.priors = sizes / sizes.sum()
        vectoriser = CountVectorizer()
        counts = vectoriser.fit_transform(map(prepare, data.get_column(data.columns[0])))
        alpha = settings.get("alpha", 1)
        self.model = kind(alpha=alpha, class_prior=self.priors).fit(counts, labels)
        self.vocabulary = vectoriser.vocabulary_
        self.scores = np.exp(self.model.predict_joint_log_proba(vectoriser.transform([query]))[0])
        if settings.get("unseen") == "smooth":
            unknown_words = sum(word not in self.vocabulary for word in query.split())
            totals = self.model.feature_count_.sum(axis=1) + alpha * len(self.vocabulary)
            self.scores *= (alpha / totals) ** unknown_words
        self.winner = self.classes[self.scores.argmax()]
        hard = settings.get("level") == "hard"
        self.posterior_if_hard = [self.scores[-1] / self.scores.sum()] * hard

    def get_likelihoods(self, word):
        return np.exp(self.model.feature_log_prob_[:, self.vocabulary[word]])


@parametrize_settings(
    {}, {"level": "easy", "alpha": 0.5}, {"level": "hard", "unseen": "smooth", "priors": "smoothed"}
)
def test_multinomial_agrees_with_scikit_learn(settings):
    for variant in draw_variants(MULTINOMIAL, **settings):
        fit = ReferenceModel(variant, settings)
        estimates = [
            len(fit.vocabulary),
            fit.priors[0],
            *fit.get_likelihoods(evaluate_step(variant, "asked")),
        ]
        expected = [*estimates, *fit.scores, *fit.posterior_if_hard, fit.winner]
        assert list_answers(variant) == approx(expected)


@parametrize_settings({}, {"level": "easy", "alpha": 2}, {"level": "hard", "priors": "smoothed"})
def test_bernoulli_agrees_with_scikit_learn(settings):
    for variant in draw_variants(BERNOULLI, **settings):
        fit = ReferenceModel(variant, settings, BernoulliNB)
        estimates = fit.get_likelihoods(evaluate_step(variant, "asked"))
        expected = [*estimates, *fit.scores, *fit.posterior_if_hard, fit.winner]
        assert list_answers(variant) == approx(expected)


@parametrize_settings(
    {}, {"level": "easy", "priors": "smoothed"}, {"level": "hard", "unseen": "smooth"}
)
def test_word_sense_agrees_with_scikit_learn(settings):
    for variant in draw_variants(SENSE, **settings):
        fit = ReferenceModel(variant, settings)
        labels = variant.parameters["data"].labels
        baseline = DummyClassifier().fit(labels, labels).score(labels, labels)
        estimate = fit.get_likelihoods(evaluate_step(variant, "asked"))[0]
        assert list_answers(variant) == approx([baseline, estimate, *fit.scores, fit.winner])


@parametrize_settings({}, {"level": "easy", "scope": "word"}, {"level": "hard", "alpha": 0.5})
def test_negation_agrees_with_scikit_learn(settings):
    governed = r"(?<=not )\w+" if settings.get("scope") == "word" else r"(?<=not )[\w ]+"

    def mark_negation(text):
        return re.sub(governed, lambda match: re.sub(r"(\w+)", r"NOT_\1", match[0]), text)

    for variant in draw_variants(NEGATION, **settings):
        plain, fit = (
            ReferenceModel(variant, settings),
            ReferenceModel(variant, settings, prepare=mark_negation),
        )
        before, after = ([*m.scores, m.scores[0] / m.scores.sum()] for m in (plain, fit))
        expected = [*before, len(fit.vocabulary), *after]
        assert list_answers(variant) == approx(expected)
        rows = zip(*variant.parameters["data"].cells.values(), strict=True)
        meant = {sentiment for text, sentiment in rows if variant.parameters["query"] in text}
        assert meant == {fit.winner} != {plain.winner}


@parametrize_settings({}, {"level": "easy", "alpha": 2}, {"level": "hard", "priors": "smoothed"})
def test_spam_counts_agrees_with_scikit_learn(settings):
    for variant in draw_variants(SPAM, **settings):
        data, query, documents = (variant.parameters[n] for n in ("data", "query", "documents"))
        classes = data.columns[1:]
        counts = np.array([data.get_column(c) for c in classes])
        times = [query.split().count(word) for word in data.get_column("word")]
        sizes = np.array([documents[c] for c in classes]) + (settings.get("priors") == "smoothed")
        priors = sizes / sizes.sum()
        unsmoothed = priors * ((counts / counts.sum(axis=1, keepdims=True)) ** times).prod(axis=1)
        model = MultinomialNB(alpha=settings.get("alpha", 1), class_prior=priors)
        scores = np.exp(model.fit(counts, [0, 1]).predict_joint_log_proba([times])[0])
        assert any(unsmoothed > 0)
        expected = [priors[0], *unsmoothed, *scores, classes[scores.argmax()]]
        assert list_answers(variant) == approx(expected)


@parametrize_settings({}, {"level": "easy", "base": 10}, {"level": "hard", "base": 2})
def test_log_scores_agree_with_scipy(settings):
    unit = math.log(settings.get("base", math.e))
    for variant in draw_variants(LOG_SCORES, **settings):
        data, query, priors = (variant.parameters[n] for n in ("data", "query", "priors"))
        logs = {c: {} for c in data.classes}
        for name, mean, sd, c in zip(*data.cells.values(), strict=True):
            logs[c][name] = norm.logpdf(query[name], mean, sd) / unit
        scores = {c: math.log(priors[c]) / unit + sum(logs[c].values()) for c in logs}
        first = [logs[c][next(iter(query))] for c in logs]
        assert list_answers(variant) == approx(
            [*first, *scores.values(), max(scores, key=scores.get)]
        )


def get_exact_values(result, *ids):
    return [result[name]["exact"] for name in ids]


CHINA = [
    ["text", "class"],
    ["Chinese Beijing Chinese", "china"],
    ["Chinese Chinese Shanghai", "china"],
    ["Chinese Macao", "china"],
    ["Tokyo Japan Chinese", "other"],
]


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (MULTINOMIAL, ["81/268912", "8/59049", "china"]),
        (BERNOULLI, ["81/15625", "16/729", "other"]),
    ],
)
@pytest.mark.parametrize("numbered", [False, True])
def test_the_two_models_disagree_on_a_textbook_example(tmp_path, problem, expected, numbered):
    """Manning, Raghavan and Schütze, chapter 13: 0.0003 and 0.0001, then 0.005 and 0.022."""
    table = [[f"doc{i}", *row] for i, row in enumerate(CHINA)] if numbered else CHINA
    result = solve_to_entries(problem, tmp_path, table, query="Chinese Chinese Chinese Tokyo Japan")
    assert get_exact_values(result, "score[china]", "score[other]", "prediction") == expected


def test_bernoulli_with_three_classes_and_no_smoothing(tmp_path):
    """A CMU 10-601 practice exam, with each feature that is 1 written as a word."""
    texts = "a b d", "b c", "a c d", "b c d", "b", "a d", "c d"
    table = [["text", "y"], *zip(texts, ["+1", "+1", "0", "0", "-1", "-1", "-1"], strict=True)]
    result = solve_to_entries(BERNOULLI, tmp_path, table, query="a b c d", alpha=0)
    assert get_exact_values(result, "score[+1]", "score[0]", "score[-1]") == [
        "1/28",
        "1/14",
        "2/189",
    ]


MESSAGES = [
    ["word", "normal", "spam"],
    ["Dear", 8, 2],
    ["Friend", 5, 1],
    ["Lunch", 3, 0],
    ["Money", 1, 4],
]
DOCUMENTS = "{normal: 8, spam: 4}"
LUNCH = "Lunch Money Money Money Money"


@pytest.mark.parametrize(
    ("query", "alpha", "expected"),
    [
        ("Dear Friend", 0, ["80/867", "2/147", "normal"]),
        (LUNCH, 0, ["2/1419857", "0", "normal"]),
        (LUNCH, 1, ["128/12252303", "625/483153", "spam"]),
    ],
)
def test_the_spam_example(tmp_path, query, alpha, expected):
    """StatQuest: 0.09 against 0.01; 0.000002 against 0; and smoothed, 0.00001 against 0.00122."""
    result = solve_to_entries(
        SPAM, tmp_path, MESSAGES, documents=DOCUMENTS, query=query, alpha=alpha
    )
    assert get_exact_values(result, "score[normal]", "score[spam]", "prediction") == expected
    assert (result["unsmoothed[spam]"]["exact"] == "0") == (query == LUNCH)


def test_the_spam_example_with_priors_from_the_smoothed_word_counts(tmp_path):
    """StatQuest's other figure, 0.00133, weighs the classes by their 21 and 11 smoothed words."""
    result = solve_to_entries(
        SPAM, tmp_path, MESSAGES, documents="{normal: 21, spam: 11}", query=LUNCH
    )
    assert result["score[spam]"]["exact"] == "625/468512"


POPCORN = [
    ["attribute", "mean", "sd", "class"],
    ["popcorn", 24, 4, "loves"],
    ["soda", 500, 100, "loves"],
    ["candy", 100, 5, "loves"],
]


def test_the_log_score_of_minus_124(tmp_path):
    """StatQuest: −0.69 − 2.8 − 5.5 − 115. The rival class's figures here are made up."""
    table = [*POPCORN, *([name, 30, 20, "rival"] for name in ("popcorn", "soda", "candy"))]
    query = "{popcorn: 20, soda: 500, candy: 25}"
    result = solve_to_entries(
        LOG_SCORES, tmp_path, table, query=query, priors="{loves: 1/2, rival: 1/2}"
    )
    ids = "log_prior[loves]", "log_factor[loves][candy]", "log_score[loves]"
    expected = [-0.6931471806, -115.0283764, -124.0508652]
    assert [result[name]["value"] for name in ids] == approx(expected, rel=1e-9)


def test_a_log_score_is_found_where_the_density_underflows(tmp_path):
    result = solve_to_entries(
        LOG_SCORES, tmp_path, POPCORN, query="{candy: 600}", priors="{loves: 1}"
    )
    assert result["log_score[loves]"]["value"] == approx(norm.logpdf(600, 100, 5))


@pytest.mark.parametrize(
    ("text", "scope", "expected"),
    [
        ("I didn't like it, but", "clause", "i didn't NOT_like NOT_it but"),
        ("Never very good. Dull", "word", "never NOT_very good dull"),
        (["not", "good"], "clause", "not good"),
    ],
)
def test_negation_marking(text, scope, expected):
    assert mark_negation(text, scope) == expected.split()


@pytest.mark.parametrize(
    ("problem", "table", "settings", "message"),
    [
        (MULTINOMIAL, CHINA, {"query": "Paris"}, "No word of the query"),
        (MULTINOMIAL, CHINA, {"query": "Macao Tokyo", "alpha": 0}, "Every class scores 0"),
        (MULTINOMIAL, CHINA[:4], {"query": "Macao"}, "at least two classes"),
        (BERNOULLI, CHINA, {"query": "Macao Tokyo", "alpha": 0}, "Every class scores 0"),
        (NEGATION, CHINA, {}, "no text has a negation"),
        (SPAM, CHINA, {"query": "Macao"}, "a column of counts"),
        (SPAM, [*MESSAGES, ["dear", 1, 1]], {"query": "dear"}, "no word twice"),
        (SPAM, MESSAGES, {"query": "dear", "documents": "{ham: 8, spam: 4}"}, "Set documents"),
        (LOG_SCORES, [*POPCORN, ["nuts", 3, 0, "loves"]], {}, "must be above 0"),
        (LOG_SCORES, POPCORN, {"query": "{nuts: 3}"}, "exactly one row"),
        (LOG_SCORES, CHINA, {}, "four columns"),
    ],
)
def test_an_impossible_case_is_explained(tmp_path, problem, table, settings, message):
    result = run_solve(problem, tmp_path, table, **settings)
    assert result.exit_code != 0
    assert message in " ".join(result.output.split())
