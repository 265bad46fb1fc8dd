"""Specs and stored keys contain formulas, so the public signatures must never change."""

import json
from pathlib import Path

import pytest
from support.specs import compile_spec_text

from drillbook.common.errors import SpecError
from drillbook.generator.formula.values import strip_trace
from drillbook.generator.library import load_functions
from drillbook.generator.variant.variant import Variant

SIGNATURES = Path(__file__).with_name("signatures.txt").read_text(encoding="utf-8").splitlines()


def evaluate_formula(formula):
    steps = f"steps: {{x: {json.dumps(formula)}}}"
    spec = compile_spec_text(f"title: T\n{steps}\nparts: [{{ask: A, answer: x}}]")
    return strip_trace(Variant(spec, {}).exact_evaluator.get_value("x"))


def test_public_signatures_are_unchanged():
    assert sorted(function.usage for function in load_functions().values()) == SIGNATURES


@pytest.mark.parametrize(
    "formula, expected",
    [
        ("join(['a', 'b', 'c'], last=' and ')", "a, b and c"),
        ("round(places=1, x=0.25)", 0.3),
        ("position(wanted='b', items=['a', 'b'])", 1),
        ("ngrams(text='a b', order=2, ended=false)", [["<s>", "a"], ["a", "b"]]),
    ],
)
def test_keyword_arguments_use_the_public_names(formula, expected):
    assert evaluate_formula(formula) == expected


@pytest.mark.parametrize(
    "formula, message",
    [
        ("join_labels(['a'])", "Unknown function 'join_labels'"),
        ("require_table(1)", "Unknown function 'require_table'"),
        ("join(['a'], last_separator='b')", r"Write join\(items, separator=', ', last=''\)"),
        ("round(1, 20)", r"round\(\): places must be from 0 to 15, got 20"),
    ],
)
def test_errors_use_the_public_names_and_python_names_are_rejected(formula, message):
    with pytest.raises(SpecError, match=message):
        evaluate_formula(formula)
