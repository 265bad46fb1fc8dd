"""The ranking measures against scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import average_precision_score, dcg_score, ndcg_score
from support.bank import draw_variants, list_answers


@pytest.mark.parametrize(
    "settings", [{}, {"level": "easy"}, {"level": "hard", "gain": "exponential"}]
)
def test_ranking(settings):
    for variant in draw_variants("evaluation/ranking", **settings):
        grades, missed, k = map(variant.parameters.get, ["grades", "missed", "k"])
        all_grades = np.array([*grades, *missed])
        gains = 2**all_grades - 1 if "gain" in settings else all_grades
        scores = -np.arange(len(gains))
        is_relevant = np.array(grades) > 0
        recall = is_relevant.sum() / np.count_nonzero(all_grades)
        expected = [
            is_relevant[:k].mean(),
            recall * average_precision_score(is_relevant, scores[: len(grades)]),
            dcg_score([gains], [scores], k=k),
            ndcg_score([gains], [scores], k=k),
        ]
        assert list_answers(variant) == approx(expected[: 2 if "easy" in settings.values() else 4])
