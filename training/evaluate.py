"""Measure the packaged readers on composed crops, and print the counts.

python -m training.evaluate DATA_DIRECTORY validation --count 20000

Tune on the validation split only. Run the test split once, for the figures that are reported.
"""

import argparse
import multiprocessing
from collections import Counter
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np

from drillbook.grader.scans.acceptance import Outcome, decide_box
from drillbook.grader.scans.boxes import BoxReading, read_boxes
from drillbook.grader.scans.bubbles import decide_bubbles, read_bubbles
from drillbook.grader.scans.model_inputs import MARGIN_MM
from training.boxes import CLASS_BY_CONTENT, compose_box, sample_number
from training.bubbles import compose_bubble
from training.glyphs import DIGITS, choose_item, load_library
from training.pen import sample_pen
from training.scanning import scan_box, scan_bubble

CHUNK_SIZE = 100
_STATE_BY_MARK = {
    "empty": "empty",
    "stray-dot": "empty",
    "erased": "empty",
    "fill": "marked",
    "tick": "marked",
    "cross": "marked",
    "crossed-out": "cancelled",
}


def parse_number(text: str) -> Fraction | None:
    """Return the value of `text`, with a comma as a decimal point, or None if it is malformed."""
    if len(text.partition("e")[2]) > 3:
        return None
    try:
        return Fraction(text.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
    except (ValueError, ZeroDivisionError):  # fmt: skip
        return None


def mark_reading(reading: BoxReading, key: str, trap: str | None = None) -> str:
    """Return "right", "trap", "wrong", "blank" or "review" for `reading`, with no tolerance."""

    def get_outcome(text: str) -> Outcome:
        value = parse_number(text)
        if value is None:
            return Outcome("review")
        if value == parse_number(key):
            return Outcome("right")
        return Outcome("trap" if trap and value == parse_number(trap) else "wrong")

    trap_spellings = [trap.replace(",", ".")] if trap else []
    decision = decide_box(reading, get_outcome, [key.replace(",", ".")], trap_spellings)
    return get_outcome(decision.text).kind if decision.status == "accepted" else decision.status


def count_boxes(data_directory: Path, split: str, seed: int) -> Counter:
    """Return counts by (group, result) for CHUNK_SIZE numbers and as many other boxes.

    Each number is marked four times: as the key, as a trap, against an unrelated key, and
    against a key that differs in one digit.
    """
    rng, counts = np.random.default_rng([1, seed, split == "test"]), Counter()
    library = load_library(data_directory, split)
    other_contents = [*list(CLASS_BY_CONTENT)[1:], *["crossed-out"] * 12]
    for content in ["number"] * CHUNK_SIZE + rng.choice(other_contents, CHUNK_SIZE).tolist():
        size_mm, max_length = choose_item(rng, (((48, 12), 9), ((48, 12), 9), ((22, 10), 6)))
        writer, pen = library.sample_writer(rng), sample_pen(rng)
        text = sample_number(rng, max_length)
        while parse_number(text) is None:
            text = sample_number(rng, max_length)
        crop = scan_box(rng, compose_box(rng, writer, pen, text, size_mm, content), pen)
        [reading] = read_boxes([crop], crop.shape[1] / (size_mm[0] + 2 * MARGIN_MM))
        if content != "number":
            counts[f"content {content}", mark_reading(reading, text)] += 1
            continue
        is_exact = reading.candidates[0][0].replace(",", ".") == text.replace(",", ".")
        counts[f"top reading, {writer.source}", "exact" if is_exact else "inexact"] += 1
        index = choose_item(rng, [i for i, character in enumerate(text) if character in DIGITS])
        near_key = text[:index] + choose_item(rng, DIGITS.replace(text[index], ""))
        near_key += text[index + 1 :]
        other_key = sample_number(rng)
        result = mark_reading(reading, text)
        counts["right answer", result] += 1
        counts[f"right answer, {writer.source}", result] += 1
        if parse_number(other_key) != parse_number(text):
            counts["trap answer", mark_reading(reading, other_key, text)] += 1
            counts["wrong answer", mark_reading(reading, other_key)] += 1
        if parse_number(near_key) != parse_number(text):
            counts["one-digit near miss", mark_reading(reading, near_key)] += 1
    return counts


def count_bubbles(split: str, seed: int) -> Counter:
    """Return counts by (group, result) for five pages of ten four-option questions.

    One student uses one pen and one kind of mark. One question in ten has a correction, one in
    twenty a stray dot, and one in fifty a mark that follows no convention.
    """
    rng, counts = np.random.default_rng([2, seed, split == "test"]), Counter()
    for _ in range(5):
        pen, answer = sample_pen(rng), choose_item(rng, ("fill", "fill", "fill", "tick", "cross"))
        marks = []
        for _ in range(10):
            correction = choose_item(rng, ("crossed-out", "crossed-out", "erased"))
            irregular = ("circled", "stroke", "partial-fill", "struck-fill", "scribbled-out")
            marks += [
                answer,
                correction if rng.random() < 0.1 else "empty",
                "stray-dot" if rng.random() < 0.05 else "empty",
                choose_item(rng, irregular) if rng.random() < 0.02 else "empty",
            ]
        readings = []
        for mark in marks:
            crop = scan_bubble(rng, compose_bubble(rng, pen, mark), pen)
            readings += read_bubbles([crop], len(crop) / (4.5 + 2 * MARGIN_MM))
        for mark, state in zip(marks, decide_bubbles(readings), strict=True):
            counts[f"bubble {mark}", state] += 1
            result = "correct" if state == _STATE_BY_MARK.get(mark) else "incorrect"
            counts["all bubbles", state if state == "uncertain" else result] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_directory", type=Path)
    parser.add_argument("split", choices=("validation", "test"))
    parser.add_argument("--count", type=int, default=20000, help="how many numbers to compose")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    seeds = range(options.count // CHUNK_SIZE)
    with multiprocessing.Pool(options.workers) as pool:
        chunks = pool.map(partial(count_boxes, options.data_directory, options.split), seeds)
        chunks += pool.map(partial(count_bubbles, options.split), seeds)
    counts = sum(chunks, Counter())
    for group in sorted({group for group, _ in counts}):
        results = {result: n for (name, result), n in sorted(counts.items()) if name == group}
        total = sum(results.values())
        shares = ", ".join(f"{result} {n} ({n / total:.2%})" for result, n in results.items())
        print(f"{group} [{total}]: {shares}")


if __name__ == "__main__":
    main()
