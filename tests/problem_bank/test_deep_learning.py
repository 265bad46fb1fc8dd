"""Convolution, attention, recurrence and optimisers against scipy, numpy and scikit-learn."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy.signal import correlate2d
from scipy.special import softmax
from sklearn.neural_network._stochastic_optimizers import SGDOptimizer
from support.bank import assert_answers_equal, draw_variants

every_level = pytest.mark.parametrize("level", ["easy", "standard", "hard"])


@every_level
def test_convolution(level):
    for variant in draw_variants("neural/convolution", level=level):
        parameters, stride = variant.parameters, variant.parameters["stride"]
        padded = np.pad(parameters["image"], parameters["padding"])
        feature = correlate2d(padded, parameters["kernel"], "valid")[::stride, ::stride]
        feature += parameters["bias"]
        pooled = sliding_window_view(feature.clip(0), (2, 2)).max(axis=(2, 3))
        assert_answers_equal(variant, [feature, feature.clip(0) if level == "easy" else pooled])


def apply_window(image, size, stride, channel_count):
    """Return an array with the shape that sliding a window over `image` gives."""
    windows = sliding_window_view(image, (size, size), axis=(0, 1))[::stride, ::stride]
    return np.zeros((*windows.shape[:2], channel_count))


@every_level
def test_cnn_shapes(level):
    for variant in draw_variants("neural/cnn-shapes", level=level):
        image, parameter_count = np.zeros(variant.parameters["shape"]), 0
        for filter_count, size, stride, padding in variant.parameters["layers"]:
            parameter_count += filter_count * image[:size, :size].size + filter_count
            padded = np.pad(image, [(padding, padding), (padding, padding), (0, 0)])
            image = apply_window(padded, size, stride, filter_count)
        pooled, class_count = (
            apply_window(image, 2, 2, image.shape[2]),
            variant.parameters["classes"],
        )
        assert_answers_equal(
            variant,
            [image.shape, parameter_count, pooled.size, pooled.size * class_count + class_count],
        )


@every_level
def test_attention(level):
    for variant in draw_variants("neural/attention", level=level):
        query, keys, values = (np.array(variant.parameters[name]) for name in "qKV")
        scores = keys @ query / np.sqrt(query.size)
        weights = softmax(np.where(np.arange(scores.size) > 2, -np.inf, scores))
        if level == "easy":
            assert_answers_equal(variant, [scores, variant.parameters["given"] @ values])
        else:
            assert_answers_equal(variant, [scores[:3], weights[:3], weights @ values])


@every_level
def test_rnn_step(level):
    for variant in draw_variants("neural/rnn-step", level=level):
        weights, u, b, v = (np.array(variant.parameters[name]) for name in "Wubv")
        states = [variant.parameters["h0"]]
        for x in variant.parameters["inputs"]:
            total = weights @ states[-1] + u * x + b
            states.append(total.clip(0) if level == "easy" else np.tanh(total))
        assert_answers_equal(variant, [*states[1:], v @ states[-1]])


@every_level
def test_optimiser_step(level):
    for variant in draw_variants("neural/optimiser-step", level=level):
        parameters, eta = variant.parameters, variant.parameters["eta"]
        gradients, weight = (
            np.array(parameters["gradients"]),
            np.array([parameters["start"]], float),
        )
        optimiser = SGDOptimizer([weight], eta, momentum=parameters["beta1"], nesterov=False)
        for gradient in gradients:
            optimiser.update_params([weight], [gradient])
        expected = [-optimiser.velocities[0][0] / eta, weight[0]]
        if level != "easy":
            # A bias-corrected moment is a mean with exponentially decaying weights.
            ages = np.arange(gradients.size)[::-1]
            first = np.average(gradients, weights=parameters["beta1"] ** ages)
            second = np.average(gradients**2, weights=parameters["beta2"] ** ages)
            expected += [first, second, -eta * first / np.sqrt(second)]
        assert_answers_equal(variant, expected)
