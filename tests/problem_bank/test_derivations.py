"""The derivations against numerical derivatives, scipy's densities and scikit-learn."""

from itertools import islice

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special, stats
from sklearn.linear_model import Ridge
from support.bank import VARIANT_COUNT, draw_variants, list_numpy_answers

import drillbook

LEVELS = ["standard", "easy", "hard"]
FAMILY_STORIES = ["seeds", "calls", "buses", "scales"]


def estimate_derivative(function, x, step=1e-6):
    return (function(x + step) - function(x - step)) / (2 * step)


def evaluate_formula(formula, **values):
    """Evaluate the key's text with Python's own arithmetic."""
    functions = {"exp": np.exp, "ln": np.log, "log": np.log, "tanh": np.tanh}
    return eval(str(formula).replace("^", "**"), {"sigmoid": special.expit, **functions, **values})


@pytest.mark.parametrize("level", LEVELS)
def test_log_loss_gradient(level):
    for variant in draw_variants("derivations/log-loss-gradient", level=level):
        parameters = variant.parameters

        def compute_losses(w, parameters=parameters):
            p = special.expit(w * np.array(parameters["xs"]) + parameters["b"])
            return -stats.bernoulli.logpmf(parameters["ys"], p)

        def compute_total(w, parameters=parameters):
            return compute_losses(w).sum() + parameters["penalty"] * w**2

        *terms, gradient, slope, updated = list_numpy_answers(variant)
        w = parameters["start"] + 0.1
        for term in terms:
            assert evaluate_formula(term, w=w) == approx(estimate_derivative(compute_losses, w)[0])
        assert evaluate_formula(gradient, w=w) == approx(estimate_derivative(compute_total, w))
        expected = estimate_derivative(compute_total, parameters["start"])
        assert [slope, updated] == approx(
            [expected, parameters["start"] - parameters["eta"] * expected]
        )


@pytest.mark.parametrize("level", LEVELS)
def test_softmax_gradient(level):
    for variant in draw_variants("derivations/softmax-gradient", level=level):
        parameters = variant.parameters

        def compute_loss(w, parameters=parameters):
            scores = (w * parameters["x"] + parameters["biases"]) / parameters["temperature"]
            return -special.log_softmax(scores)[parameters["actual"] - 1]

        *formulas, slope = list_numpy_answers(variant)
        w = np.array(parameters["start"], float)
        assert slope == approx(optimize.approx_fprime(w, compute_loss), abs=1e-5)
        w += [0.1, -0.05, 0.2]
        expected = optimize.approx_fprime(w, compute_loss)
        assert [evaluate_formula(f, w_1=w[0], w_2=w[1], w_3=w[2]) for f in formulas] == approx(
            [expected[parameters[name] - 1] for name in ("actual", "other")], abs=1e-5
        )


@pytest.mark.parametrize(
    "level, activation", [("easy", np.square), ("standard", special.expit), ("hard", np.tanh)]
)
def test_chain_rule(level, activation):
    for variant in draw_variants("derivations/chain-rule", level=level):
        x, y, b, w, v = map(variant.parameters.get, ["x", "y", "b", "w_start", "v_start"])

        def compute_loss(weights, x=x, y=y, b=b):
            return (weights[1] * activation(weights[0] * x + b) - y) ** 2

        w_slope, v_slope = optimize.approx_fprime([w, v], compute_loss)
        *formulas, slope = list_numpy_answers(variant)
        assert [*(evaluate_formula(f, w=w, v=v) for f in formulas), slope] == approx(
            [v_slope, w_slope, w_slope], rel=1e-4
        )


def compute_log_likelihood(theta, story, xs, noise):
    match story:
        case "seeds":
            return stats.bernoulli.logpmf(xs, theta).sum()
        case "calls":
            return stats.poisson.logpmf(xs, theta).sum()
        case "buses":
            return stats.expon.logpdf(xs, scale=1 / theta).sum()
    return stats.norm.logpdf(xs, theta, noise**0.5).sum()


def draw_family_variants(problem, story):
    variants = draw_variants(problem, level="hard", story=story)
    return islice(variants, max(1, VARIANT_COUNT // len(FAMILY_STORIES)))


def find_maximum(function, story):
    bounds = (1e-4, 1 - 1e-4 if story == "seeds" else 40)
    options = {"xatol": 1e-7}
    return optimize.minimize_scalar(lambda x: -function(x), bounds=bounds, options=options).x


def assert_log_density(function, formula, derivative):
    change = evaluate_formula(formula, theta=0.7) - evaluate_formula(formula, theta=0.2)
    assert change == approx(function(0.7) - function(0.2))
    assert evaluate_formula(derivative, theta=0.37) == approx(estimate_derivative(function, 0.37))


@pytest.mark.parametrize("story", FAMILY_STORIES)
def test_maximum_likelihood(story):
    for variant in draw_family_variants("derivations/maximum-likelihood", story):
        xs, noise = variant.parameters["xs"], variant.parameters["noise"]

        def compute_objective(theta, xs=xs, noise=noise):
            return compute_log_likelihood(theta, story, xs, noise)

        formula, derivative, estimate, estimator, information = list_numpy_answers(variant)
        assert_log_density(compute_objective, formula, derivative)
        assert estimate == approx(find_maximum(compute_objective, story), rel=1e-4)
        extended = find_maximum(lambda t, xs=xs: compute_objective(t, [*xs, 1]), story)
        assert evaluate_formula(estimator, x=1) == approx(extended, rel=1e-4)
        curvature = estimate_derivative(
            lambda theta: estimate_derivative(compute_objective, theta, 1e-4), estimate, 1e-4
        )
        assert information == approx(-curvature, rel=1e-3)


@pytest.mark.parametrize("story", FAMILY_STORIES)
def test_map_estimate(story):
    for variant in draw_family_variants("derivations/map-estimate", story):
        xs, noise, a, b = map(variant.parameters.get, ["xs", "noise", "a", "b"])
        family, arguments = {
            "seeds": (stats.beta, (a, b)),
            "scales": (stats.norm, (a, b**0.5)),
        }.get(story, (stats.gamma, (a, 0, 1 / b)))

        def compute_objective(theta, xs=xs, noise=noise, family=family, arguments=arguments):
            log_prior = family.logpdf(theta, *arguments)
            return compute_log_likelihood(theta, story, xs, noise) + log_prior

        formula, derivative, mode, mean = list_numpy_answers(variant)
        assert_log_density(compute_objective, formula, derivative)
        assert mode == approx(find_maximum(compute_objective, story), rel=1e-4)
        thetas = np.linspace(0.001, 0.999 if story == "seeds" else 4 * mode, 80)
        weights = special.softmax([compute_objective(theta) for theta in thetas])
        assert mean == approx(weights @ thetas, rel=2e-3)


@pytest.mark.parametrize("level", LEVELS)
def test_ridge(level):
    for variant in draw_variants("derivations/ridge", level=level):
        design, targets, scale, penalty = map(
            variant.parameters.get, ["design", "targets", "scale", "penalty"]
        )
        alpha = penalty / scale
        *_, system, weights = list_numpy_answers(variant)
        assert system == approx(np.transpose(design) @ design + alpha * np.eye(2))
        assert weights == approx(Ridge(alpha, fit_intercept=False).fit(design, targets).coef_)
        raw_answers = {
            "a": f"{2 * scale} X^T X w - {2 * scale} X^T y + {2 * penalty} w",
            "b": f"{scale} ({scale} X^T X + {penalty} I)^-1 X^T y",
        }
        marks = drillbook.mark(variant, raw_answers)
        assert [mark.verdict for mark in marks[:2]] == ["correct", "correct"]


@pytest.mark.parametrize(
    "settings, root_count",
    [({"level": "hard"}, 2), ({"level": "easy"}, 1), ({"variances": "equal"}, 1)],
)
def test_gaussian_boundary(settings, root_count):
    for variant in draw_variants("derivations/gaussian-boundary", **settings):
        means, sds, prior, query = map(variant.parameters.get, ["means", "sds", "prior", "query"])

        def compute_log_odds(x, means=means, sds=sds, prior=prior):
            first, second = stats.norm.logpdf(x, means, sds)
            return first - second + special.logit(prior)

        formula, roots, odds, *posteriors = list_numpy_answers(variant)
        assert evaluate_formula(formula, x=1.3) == approx(compute_log_odds(1.3))
        assert [compute_log_odds(root) for root in set(roots)] == approx([0] * root_count, abs=1e-8)
        assert odds == approx(compute_log_odds(query))
        assert posteriors == approx([special.expit(odds)] * len(posteriors))
