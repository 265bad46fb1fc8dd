import itertools
from collections import Counter

import numpy as np
import pytest

from drillbook.grader.scans import ctc
from drillbook.grader.scans.model_inputs import ALPHABET


def create_frames(seed, frame_count=5):
    """Return random frames over the blank, "0" and "1"."""
    frames = np.zeros((frame_count, len(ALPHABET) + 1), np.float32)
    frames[:, :3] = np.random.default_rng(seed).dirichlet([2, 2, 2], frame_count)
    return frames


def enumerate_texts(frames):
    """Return each text's probability by summing over every alignment."""
    probabilities = Counter()
    for path in itertools.product(range(3), repeat=len(frames)):
        text = "".join("01"[label - 1] for label, _ in itertools.groupby(path) if label)
        probabilities[text] += np.prod(frames[range(len(frames)), path], dtype=float)
    return probabilities


@pytest.mark.parametrize("seed", range(3))
def test_text_probability_equals_the_sum_over_alignments(seed):
    frames = create_frames(seed)
    for text, expected in enumerate_texts(frames).items():
        assert ctc.compute_text_probability(frames, text) == pytest.approx(expected, rel=1e-5)


def test_probability_of_several_texts_is_their_sum():
    frames, texts = create_frames(0), ("", "1", "00", "0110", "ln 2")
    expected = sum(map(enumerate_texts(frames).__getitem__, texts))
    assert ctc.compute_text_probability(frames, *texts) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("text", ["0000", "ln 2", "7"])
def test_impossible_text_has_probability_zero(text):
    assert ctc.compute_text_probability(create_frames(0), text) == 0


@pytest.mark.parametrize("seed", range(3))
def test_beam_search_is_exact_when_every_prefix_fits_the_beam(seed):
    frames = create_frames(seed, frame_count=3)
    expected, candidates = enumerate_texts(frames), ctc.search_texts(frames)
    assert dict(candidates) == pytest.approx(expected, rel=1e-5)
    assert [text for text, _ in candidates] == [text for text, _ in expected.most_common()]


def test_encoding_preserves_probabilities():
    frames = create_frames(0, frame_count=52)
    assert ctc.decode_frames(ctc.encode_frames(frames)) == pytest.approx(frames, 0.07, 1e-6)
