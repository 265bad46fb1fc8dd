"""The text problems against scikit-learn, separate calculations and published examples."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics import accuracy_score, cohen_kappa_score
from sklearn.metrics.pairwise import cosine_similarity
from support.bank import draw_variants, list_answers, run_solve, solve_to_entries

LEVELS = pytest.mark.parametrize("level", ["standard", "easy", "hard"])


@pytest.mark.parametrize("entries", ["counts", "binary"])
@LEVELS
def test_bag_of_words_agrees_with_scikit_learn(level, entries):
    counter = CountVectorizer(token_pattern=r"\w+", binary=entries == "binary")
    for variant in draw_variants("text/bag-of-words", level=level, entries=entries):
        bags = counter.fit_transform(variant.parameters["data"].labels).toarray()
        cosines = cosine_similarity(bags)[0, 1:]
        expected = [bags.shape[1], bags[0] @ bags[1], np.linalg.norm(bags[0])]
        expected += [cosines[0], f"D{cosines.argmax() + 2}"]
        asked = {"easy": 3, "standard": 4, "hard": 5}[level]
        assert list_answers(variant) == pytest.approx(expected[:asked])


def build_count_matrix(variant):
    """Return the document-term counts, the two documents' row indexes and the term's index."""
    (_, terms), *documents = variant.parameters["data"].cells.items()
    names, counts = zip(*documents, strict=True)
    pair = [names.index(name) for name in variant.parameters["pair"]]
    return np.array(counts), pair, terms.index(variant.parameters["term"])


@pytest.mark.parametrize("tf_form", ["raw", "log"])
def test_smoothed_tf_idf_agrees_with_scikit_learn(tf_form):
    for variant in draw_variants("text/tf-idf", tf_form=tf_form, idf_form="smoothed", base="e"):
        counts, pair, term = build_count_matrix(variant)
        model = TfidfTransformer(norm=None, sublinear_tf=tf_form == "log")
        weights = model.fit_transform(counts).toarray()[pair]
        expected = [model.idf_[term], weights[0, term], np.linalg.norm(weights[0])]
        assert list_answers(variant) == pytest.approx([*expected, cosine_similarity(weights)[0, 1]])


@pytest.mark.parametrize(
    "settings",
    [{}, {"level": "easy"}, {"level": "hard"}, {"base": 2}, {"idf_for": "first"}],
    ids=str,
)
def test_plain_tf_idf_agrees_with_scikit_learn(settings):
    for variant in draw_variants("text/tf-idf", **settings):
        counts, pair, term = build_count_matrix(variant)
        # scikit-learn's unsmoothed idf is ln(N / df) + 1.
        idf = TfidfTransformer(smooth_idf=False).fit(counts).idf_ - 1
        idf /= np.log(settings.get("base", 10))
        weights = [counts[pair[0]] * idf, counts[pair[1]] * (1 if "idf_for" in settings else idf)]
        expected = [idf[term], weights[0][term]]
        if settings.get("level") != "easy":
            expected += [np.linalg.norm(weights[0]), cosine_similarity(weights)[0, 1]]
        assert list_answers(variant) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("pair", "printed"), [("[SaS, PaP]", 0.94), ("[SaS, WH]", 0.79), ("[PaP, WH]", 0.69)]
)
def test_the_three_novels_of_manning_raghavan_and_schuetze(tmp_path, pair, printed):
    table = [["term", "SaS", "PaP", "WH"], ["affection", 115, 58, 20], ["jealous", 10, 7, 11]]
    table += [["gossip", 2, 0, 6], ["wuthering", 0, 0, 38]]
    entries = solve_to_entries(
        "text/tf-idf", tmp_path, table, pair=pair, tf_form="log", idf_form="unused"
    )
    assert round(entries["cosine"]["value"], 2) == printed


def test_the_lnc_ltc_score_of_manning_raghavan_and_schuetze(tmp_path):
    table = [["term", "query", "doc", "df"], ["auto", 0, 1, 5000], ["best", 1, 0, 50000]]
    table += [["car", 1, 1, 10000], ["insurance", 1, 2, 1000]]
    pins = {"pair": "[query, doc]", "collection": 1000000, "tf_form": "log", "idf_for": "first"}
    entries = solve_to_entries("text/tf-idf", tmp_path, table, **pins)
    # Printed as 0.8.
    assert entries["cosine"]["value"] == pytest.approx(0.80141621736911642)


def test_tf_idf_counts_the_words_of_texts(tmp_path):
    table = [["text", "class"], ["Red, red wine", 1], ["white wine", 0], ["red rose", 1]]
    entries = solve_to_entries("text/tf-idf", tmp_path, table, term="red", pair="[D1, D3]")
    assert entries["weight[D1][red]"]["value"] == pytest.approx(2 * np.log10(3 / 2))


@pytest.mark.parametrize("chance_from", ["each", "pooled"])
@LEVELS
def test_kappa_agrees_with_scikit_learn(level, chance_from):
    for variant in draw_variants("text/cohen-kappa", level=level, chance_from=chance_from):
        data = variant.parameters["data"]
        items = [(row["A"], b) for row in data for b in data.columns[1:] for _ in range(row[b])]
        if chance_from == "pooled":
            # Counting each item both ways round gives both annotators the pooled frequencies.
            items += [(b, a) for a, b in items]
        first, second = np.array(items).T
        chance = np.equal.outer(first, second).mean()
        expected = [accuracy_score(first, second), chance, cohen_kappa_score(first, second)]
        assert list_answers(variant) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("counts", "chance_from", "kappa"),
    [
        # Wikipedia's grant proposals: 0.40.
        ((20, 5, 10, 15), "each", "2/5"),
        # Manning, Raghavan and Schütze's relevance judges: 0.776.
        ((300, 20, 10, 70), "pooled", "277/357"),
    ],
)
def test_published_kappas(tmp_path, counts, chance_from, kappa):
    table = [["A", "B_yes", "B_no"], ["yes", *counts[:2]], ["no", *counts[2:]]]
    entries = solve_to_entries("text/cohen-kappa", tmp_path, table, chance_from=chance_from)
    assert entries["kappa"]["exact"] == kappa


def test_kappa_matches_columns_to_rows_by_label(tmp_path):
    table = [["A", "not relevant", "relevant"], ["relevant", 5, 20], ["not relevant", 15, 10]]
    assert solve_to_entries("text/cohen-kappa", tmp_path, table)["kappa"]["exact"] == "2/5"


def test_kappa_from_each_items_labels(tmp_path):
    first, second = [1, 1, 2, 2, 3, 3, 1], [1, 2, 2, 2, 3, 1, 4]
    table = [["item", "A", "B"], *zip(range(7), first, second, strict=True), [7, "?", 1]]
    entries = solve_to_entries("text/cohen-kappa", tmp_path, table)
    assert entries["kappa"]["value"] == pytest.approx(cohen_kappa_score(first, second))


@pytest.mark.parametrize("end_marker", ["used", "omitted"])
@pytest.mark.parametrize(("order", "alpha"), [(2, 0), (2, 1), (1, 0), (3, 0), (3, 0.5)])
def test_n_gram_model_agrees_with_counts_from_scikit_learn(order, alpha, end_marker):
    grams = CountVectorizer(token_pattern=r"\S+", ngram_range=(order, order)).build_analyzer()

    def split_ngrams(sentence):
        padded = "^ " * (order - 1) + sentence + " $" * (end_marker == "used")
        return [gram.rpartition(" ")[::2] for gram in grams(padded)]

    smoothing = {"level": "hard"} if alpha == 1 else {"alpha": alpha}
    for variant in draw_variants("text/n-gram", order=order, end_marker=end_marker, **smoothing):
        seen = [
            gram
            for sentence in variant.parameters["data"].labels
            for gram in split_ngrams(sentence)
        ]
        histories, words = zip(*seen, strict=True)
        factors = [
            (seen.count(gram) + alpha) / (histories.count(gram[0]) + alpha * len(set(words)))
            for gram in split_ngrams(variant.parameters["query"])
        ]
        perplexity = np.exp(-np.log(factors).mean())
        expected = [factors[variant.parameters["asked"]], np.prod(factors), perplexity]
        assert list_answers(variant) == pytest.approx(expected)


SAM = [["sentence"], ["<s> I am Sam </s>"], ["Sam I am"], ["I do not like green eggs and ham"]]


def test_the_bigrams_of_jurafsky_and_martin(tmp_path):
    entries = solve_to_entries("text/n-gram", tmp_path, SAM, query="I am Sam")
    assert [entries[f"factor[{i}]"]["exact"] for i in range(4)] == ["2/3", "2/3", "1/2", "1/2"]
    assert entries["perplexity"]["value"] == pytest.approx(9 ** (1 / 4))


@pytest.mark.parametrize(
    ("problem", "table", "pins", "message"),
    [
        ("n-gram", SAM, {"query": "Sam am"}, 'never has "sam am"'),
        ("n-gram", SAM, {"query": "I am Bob", "alpha": 1}, "no probability: bob"),
        ("n-gram", SAM, {"order": 9}, "from 1 to 5"),
        ("bag-of-words", [["text"], ["only one"]], {}, "two or more texts"),
        ("tf-idf", [["text"], ["only one"]], {}, "Two documents"),
        ("tf-idf", [["text"], ["red wine"], ["wine red"]], {}, "0/0"),
        ("tf-idf", [["term", "a", "b", "df"], ["x", 1, 2, 50], ["y", 1, 2, 9]], {}, "collection"),
        ("cohen-kappa", [["A", "yes", "no"], ["yes", 9, 0], ["no", 0, 0]], {}, "0/0"),
        ("cohen-kappa", [["A", "yes", "no"], ["hot", 9, 1], ["cold", 2, 3]], {}, "same labels"),
    ],
)
def test_impossible_data_is_explained(tmp_path, problem, table, pins, message):
    result = run_solve(f"text/{problem}", tmp_path, table, **pins)
    assert result.exit_code != 0
    assert message in " ".join(result.output.split())
