"""Decode connectionist temporal classification (CTC) frames: probabilities by (frame, class)."""

import zlib

import numpy as np

from drillbook.grader.scans.model_inputs import ALPHABET, FloatArray

BEAM_WIDTH = 16
_MIN_CLASS_PROBABILITY = 1e-4
_MIN_PATH_PROBABILITY = 1e-5
_LEVELS_PER_NAT = 16


def encode_frames(frames: FloatArray) -> bytes:
    """Return `frames` as one byte of negative log probability for each class, compressed."""
    levels = -np.log(np.maximum(frames, 1e-30)) * _LEVELS_PER_NAT
    return zlib.compress(levels.round().clip(0, 255).astype(np.uint8).tobytes())


def decode_frames(encoded: bytes) -> FloatArray:
    """Invert `encode_frames`, to within 7% of each probability above 1e-6."""
    levels = np.frombuffer(zlib.decompress(encoded), np.uint8).reshape(-1, len(ALPHABET) + 1)
    odds = np.exp(levels / -_LEVELS_PER_NAT).astype(np.float32)
    frames: FloatArray = odds / odds.sum(axis=1, keepdims=True)
    return frames


def search_texts(frames: FloatArray) -> list[tuple[str, float]]:
    """Return up to BEAM_WIDTH (text, probability), most probable first, by prefix beam search.

    Each probability is a lower bound, because it omits the alignments that were pruned.
    """
    # For each prefix: the probability of its alignments that end in a blank, and in a character.
    beam = {"": [1.0, 0.0]}
    characters_by_frame: list[list[tuple[str, float]]] = [[] for _ in frames]
    for frame_index, index in np.argwhere(frames[:, 1:] >= _MIN_CLASS_PROBABILITY).tolist():
        characters_by_frame[frame_index].append(
            (ALPHABET[index], frames.item(frame_index, index + 1))
        )
    for blank_probability, characters in zip(
        frames[:, 0].tolist(), characters_by_frame, strict=True
    ):
        extended = {
            prefix: [(after_blank + after_character) * blank_probability, 0.0]
            for prefix, (after_blank, after_character) in beam.items()
        }
        for character, probability in characters:
            for prefix, (after_blank, after_character) in beam.items():
                if prefix.endswith(character):
                    extended[prefix][1] += after_character * probability
                    path_probability = after_blank * probability
                else:
                    path_probability = (after_blank + after_character) * probability
                if path_probability >= _MIN_PATH_PROBABILITY:
                    extended.setdefault(prefix + character, [0.0, 0.0])[1] += path_probability
        if len(extended) > BEAM_WIDTH:
            extended = dict(sorted(extended.items(), key=lambda item: -sum(item[1]))[:BEAM_WIDTH])
        beam = extended
    texts = [(text, sum(parts)) for text, parts in beam.items() if sum(parts) > 0]
    return sorted(texts, key=lambda item: -item[1])


def compute_text_probability(frames: FloatArray, *texts: str) -> float:
    """Return the total probability of the distinct `texts`, over all alignments.

    A text that is not spelt in ALPHABET has probability 0.
    """
    texts = tuple(text for text in texts if set(text) <= set(ALPHABET))
    if not texts:
        return 0.0
    # The forward algorithm over the states blank, text[0], blank, text[1], ..., blank, with one
    # column for each text. Two leading rows of zeros precede the first state.
    lengths = np.array([len(text) for text in texts])
    states = np.zeros((2 * lengths.max() + 3, len(texts)), int)
    for column, text in enumerate(texts):
        states[3 : 2 * len(text) + 3 : 2, column] = [ALPHABET.index(item) + 1 for item in text]
    can_skip_blank = states[2:] != states[:-2]
    forward = np.zeros(states.shape)
    forward[2] = 1
    for emissions in frames[:, states[2:]]:
        forward[2:] = (forward[2:] + forward[1:-1] + forward[:-2] * can_skip_blank) * emissions
    return float(forward[2 * lengths + [[1], [2]], range(len(texts))].sum())
