"""Variants of the bank's problems, for comparing with independent calculations."""

import csv
import json
import os
from functools import cache

import numpy as np
from click.testing import CliRunner
from pytest import approx

from drillbook.cli import main
from drillbook.generator.formula.values import strip_trace
from drillbook.generator.spec.bank import Bank
from drillbook.generator.variant.answer_types.number_list import ArrayAnswer
from drillbook.generator.variant.sampler import draw_variant

# Raise it for a thorough run: DRILLBOOK_VARIANTS=1000 pytest tests/bank
VARIANT_COUNT = int(os.environ.get("DRILLBOOK_VARIANTS", 12))


@cache
def load_bank_spec(problem):
    return Bank().load_spec(problem)


def draw_variants(problem, **settings):
    return (
        draw_variant(load_bank_spec(problem), f"test {seed}", settings).variant
        for seed in range(VARIANT_COUNT)
    )


def list_answers(variant):
    """Return each part's answer in order: a number, label, frozenset or tuple."""
    return [variant.answer(part) for part in variant.parts]


def list_numpy_answers(variant):
    """Return `list_answers(variant)`, with each vector, matrix or set of numbers as an ndarray."""
    return [
        np.reshape(answer.numbers, answer.shape if answer.row_count > 1 else -1)
        if isinstance(answer, ArrayAnswer)
        else answer
        for answer in list_answers(variant)
    ]


def assert_answers_equal(variant, expected):
    """Assert that the parts' answers are `expected`: numbers, arrays or sequences of labels."""
    for answer, value in zip(list_answers(variant), map(np.asarray, expected), strict=True):
        if isinstance(answer, ArrayAnswer):
            assert answer.shape == np.atleast_2d(value).shape
            assert answer.numbers == approx(list(value.flat))
        elif value.dtype.kind == "U":
            assert list(answer) == list(value)
        else:
            assert answer == approx(value.item())


def evaluate_step(variant, name):
    """Return the value of step `name` as plain Python; a repeated step is a dict."""
    return strip_trace(variant.exact_evaluator.get_value(name))


def run_solve(problem, directory=None, table=None, **settings):
    """Run `solve --json`. `table`, header first, is saved in `directory`; settings are YAML."""
    arguments = ["solve", problem, "--json", "--seed", "1"]
    if table:
        with (directory / "data.csv").open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows(table)
        arguments += ["--data", str(directory / "data.csv")]
    for name, value in settings.items():
        arguments += ["--set", f"{name}={value}"]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def solve_to_entries(problem, directory=None, table=None, **settings):
    """Return the steps and parts that `solve --json` prints, keyed by id."""
    result = run_solve(problem, directory, table, **settings)
    assert result.exit_code == 0, result.output
    output = json.loads(result.stdout)
    return {entry["id"]: entry for entry in output["steps"] + output["parts"]}
