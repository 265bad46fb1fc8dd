"""The forward passes of the box and bubble networks, in numpy. training/train.py defines both."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np

from drillbook.grader.scans.model_inputs import (
    BOX_DILATIONS,
    BOX_STRIDES,
    BUBBLE_STRIDES,
    FloatArray,
    GreyImage,
)

type Weights = Mapping[str, FloatArray]


@cache
def load_weights(network_name: str) -> Weights:
    """Return the packaged weights of `network_name`, which is "boxes" or "bubbles"."""
    resource = files("drillbook.grader.scans") / "weights" / f"{network_name}.npz"
    with resource.open("rb") as stream, np.load(stream) as archive:
        return {name: archive[name].astype(np.float32) for name in archive.files}


def run_box_network(images: GreyImage) -> tuple[FloatArray, FloatArray]:
    """Return probabilities by (image, box class) and by (image, frame, CTC class)."""
    weights = load_weights("boxes")
    features = _encode_images(weights, images, BOX_STRIDES).transpose(0, 2, 1, 3)
    features = features.reshape(len(images), 1, features.shape[1], -1)
    features = _apply_convolution(weights, "projection", features)
    for index, dilation in enumerate(BOX_DILATIONS):
        features += _apply_convolution(weights, f"context.{index}", features, dilation=dilation)
    frames = features[:, 0]
    return (
        _classify_features(weights, "classes", frames.max(axis=1)),
        _classify_features(weights, "characters", frames),
    )


def run_bubble_network(images: GreyImage) -> FloatArray:
    """Return probabilities by (image, bubble class)."""
    weights = load_weights("bubbles")
    features = _encode_images(weights, images, BUBBLE_STRIDES)
    return _classify_features(weights, "classes", features.reshape(len(images), -1))


def apply_class_weights(
    probabilities: Mapping[str, float], class_weights: Mapping[str, float]
) -> dict[str, float]:
    """Return `probabilities` multiplied by `class_weights` (default 1) and normalised."""
    odds = {name: value * class_weights.get(name, 1) for name, value in probabilities.items()}
    total = sum(odds.values())
    return {name: value / total for name, value in odds.items()}


def _encode_images(
    weights: Weights, images: GreyImage, strides: tuple[tuple[int, int], ...]
) -> FloatArray:
    features = images[..., None].astype(np.float32) / np.float32(255)
    for index, stride in enumerate(strides):
        features = _apply_convolution(weights, f"encoder.{index}", features, stride)
    return features


def _apply_convolution(
    weights: Weights,
    layer_name: str,
    features: FloatArray,
    stride: tuple[int, int] = (1, 1),
    dilation: int = 1,
) -> FloatArray:
    """Apply a convolution and ReLU to `features`, indexed by (image, row, column, channel)."""
    kernel = weights[f"{layer_name}.weight"]
    height, width, _, output_count = kernel.shape
    count, row_count, column_count, input_count = features.shape
    top, left = height // 2, width // 2 * dilation
    # np.pad and sliding_window_view would cost as much as the multiplication of a small layer.
    padded = np.zeros(
        (count, row_count + 2 * top, column_count + 2 * left, input_count), np.float32
    )
    padded[:, top : top + row_count, left : left + column_count] = features
    image_step, row_step, column_step, channel_step = padded.strides
    shape = (count, -(-row_count // stride[0]), -(-column_count // stride[1]))
    steps = (image_step, row_step * stride[0], column_step * stride[1])
    windows = np.ndarray(
        (*shape, height, width, input_count),
        np.float32,
        padded,
        strides=(*steps, row_step, column_step * dilation, channel_step),
    )
    matrix = kernel.reshape(-1, output_count)
    if input_count == 1:  # Copying whole rows is faster than copying windows of a few pixels.
        patches = windows.transpose(3, 4, 5, 0, 1, 2).reshape(len(matrix), -1).T
    else:
        patches = windows.reshape(-1, len(matrix))
    output: FloatArray = patches @ matrix
    output += weights[f"{layer_name}.bias"]
    np.maximum(output, 0, out=output)
    return output.reshape(*shape, output_count)


def _classify_features(weights: Weights, layer_name: str, features: FloatArray) -> FloatArray:
    """Apply a linear layer and a softmax to the last axis of `features`."""
    logits = features @ weights[f"{layer_name}.weight"] + weights[f"{layer_name}.bias"]
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    probabilities: FloatArray = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities
