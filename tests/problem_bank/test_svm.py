"""The SVM problems against scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC
from support.bank import draw_variants, list_numpy_answers

pytestmark = pytest.mark.parametrize("level", ["standard", "easy", "hard"])


def test_margin(level):
    for variant in draw_variants("svm/margin", level=level):
        rows = np.array(variant.parameters["labelled"])
        model = SVC(kernel="linear", C=1e6, tol=1e-8).fit(rows[:, :2], rows[:, 2])
        support, w, *numbers = list_numpy_answers(variant)
        assert support == {"ABCDEF"[index] for index in model.support_}
        assert w == approx(model.coef_[0], abs=1e-4)
        expected = [
            model.intercept_[0],
            2 / np.linalg.norm(model.coef_),
            model.decision_function([variant.parameters["query"]])[0],
            abs(model.dual_coef_[0, 0]),
        ]
        assert numbers == approx(expected[: 4 if level == "hard" else 3], abs=1e-3)


def test_hinge_loss(level):
    for variant in draw_variants("svm/hinge-loss", level=level):
        w, rows, b, c = (np.array(variant.parameters[n]) for n in ("w", "labelled", "b", "C"))
        xs, ys = rows[:, :2], rows[:, 2]

        def compute_objective(w, xs=xs, ys=ys, b=b, c=c):
            return w @ w / 2 + c * len(ys) * hinge_loss(ys, xs @ w + b)

        margins, slacks, errors, objective, *gradients = list_numpy_answers(variant)
        scores = xs @ w + b
        assert margins == approx(ys * scores)
        assert slacks == approx(np.clip(1 - ys * scores, 0, None))
        assert errors == {str(index + 1) for index in np.flatnonzero(np.sign(scores) != ys)}
        assert objective == approx(compute_objective(w))
        for gradient in gradients:
            assert gradient == approx(approx_fprime(w, compute_objective), abs=1e-4)


def test_kernel(level):
    for variant in draw_variants("svm/kernel", level=level):
        xs, c, shares, b, query, gamma = map(
            variant.parameters.get, ["xs", "c", "shares", "b", "query", "gamma"]
        )
        kernel = polynomial_kernel([*xs, query], xs, degree=2, gamma=1, coef0=c)
        gram, *answers = list_numpy_answers(variant)
        assert gram == approx(kernel[:-1])
        if level != "easy":
            features = answers.pop(0)
            for (u, v), expected in zip(xs, kernel[0], strict=True):
                other = [u * u, v * v, 2**0.5 * u * v, (2 * c) ** 0.5 * u, (2 * c) ** 0.5 * v, c]
                assert np.dot(features, other) == approx(expected, abs=1e-9)
        score = kernel[-1] @ [sum(shares), *np.negative(shares)] + b
        radial = [rbf_kernel(xs, gamma=gamma)[0, 1]] if level == "hard" else []
        assert answers == approx([score, *radial])
