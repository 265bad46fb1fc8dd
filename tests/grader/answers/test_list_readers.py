"""Typed vectors, matrices, sequences and sets of numbers."""

import contextlib
import math
import random
from functools import partial
from pathlib import Path

import pytest

from drillbook.common.errors import UnreadableAnswer
from drillbook.grader.answers.arrays import read_grid, read_matrix, read_vector
from drillbook.grader.answers.numeric_parser import Reading
from drillbook.grader.answers.sequences import (
    read_label_sequence,
    read_number_sequence,
    read_number_set,
)

READERS = {
    "vector": read_vector,
    "numbers": read_number_sequence,
    "set": read_number_set,
    "direction": partial(read_vector, up_to="scale"),
}


def load_cases():
    header = None
    for line in Path(__file__).with_name("lists.txt").read_text("utf-8").splitlines():
        if line.startswith("  "):
            yield *header, line.strip().replace("⏎", "\n")
        elif " :: " in line:
            header = line.split(" :: ")


def read_list(reader, text):
    kind, *arguments = reader.split()
    if kind == "labels":
        return read_label_sequence(text, arguments)
    sizes = tuple(map(int, arguments))
    return read_matrix(text, sizes) if kind == "matrix" else READERS[kind](text, *sizes)


def round_values(value):
    if isinstance(value, list | tuple):
        return [round_values(item) for item in value]
    number = value.number if isinstance(value, Reading) else value
    return round(number, 10) if isinstance(number, float) else number


CASES = list(load_cases())


@pytest.mark.parametrize(("reader", "expected", "answer"), CASES)
def test_answer_value(reader, expected, answer):
    try:
        actual = round_values(read_list(reader, answer))
    except UnreadableAnswer as error:
        actual = error.cause
    assert actual == (
        round_values(eval(expected, {"math": math})) if expected.startswith("[") else expected
    )


def test_grid_keeps_empty_entries():
    assert round_values(read_grid([["1/2", " "], ["0,25", "-3"]])) == [[0.5, None], [0.25, -3]]


def test_mutated_answers_raise_only_unreadable_answer():
    generator = random.Random(1)
    readable_count = 0
    for _ in range(3000):
        reader, _, answer = generator.choice(CASES)
        donor = generator.choice(CASES)[2]
        start, offset = generator.randrange(len(answer) + 1), generator.randrange(len(donor))
        text = (
            answer[:start] + donor[offset : offset + 2] + answer[start + generator.randrange(3) :]
        )
        with contextlib.suppress(UnreadableAnswer):
            read_list(reader, text)
            readable_count += 1
    assert readable_count > 200
