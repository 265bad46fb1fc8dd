"""Domains, evaluation and conversion to and from sympy."""

import subprocess
import sys

import pytest

from drillbook.common.errors import FormulaError, SpecError
from drillbook.generator.symbolic import Equivalence, Reference, parse_domain
from drillbook.generator.symbolic.differentiation import differentiate_expression
from drillbook.generator.symbolic.domains import sample_points
from drillbook.generator.symbolic.evaluation import evaluate_expression
from drillbook.generator.symbolic.matrices import Matrix, list_entries
from drillbook.generator.symbolic.sympy_conversion import (
    convert_from_sympy,
    convert_to_sympy,
)
from drillbook.grader.answers.formulas import FormulaReader

DOMAINS = {"x": "real", "p": "probability", "y": "binary", "c": "positive", "n": "1..5"}
ARRAY_DOMAINS = {"X": "matrix(4, 2)", "t": "vector(4)", "w": "vector(2)", "A": "matrix(2, 2)"}
VARIABLES = {name: parse_domain(text) for name, text in (DOMAINS | ARRAY_DOMAINS).items()}


def parse_formula(text):
    (expression,) = FormulaReader(VARIABLES).read_formula(text)
    return expression


@pytest.mark.parametrize("text", ["complex", "5..1", "vector(1)", "matrix(9, 2)", ""])
def test_invalid_domain_is_rejected(text):
    with pytest.raises(SpecError, match="omain"):
        parse_domain(text)


def test_sample_points_cover_their_domains():
    points = sample_points(VARIABLES, 16, "seed")
    assert {point["n"] for point in points} == {1, 2, 3, 4, 5}
    assert {point["y"] for point in points} == {0, 1}
    assert sum(point["x"] < 0 for point in points) == 8
    assert all(0 < point["p"] < 1 and point["c"] > 0 for point in points)


def test_matrix_inverse_and_determinant():
    point = {"A": Matrix([[1, 2], [3, 4]])}
    inverse = evaluate_expression(parse_formula("A^-1"), point)
    assert list(map(float, list_entries(inverse))) == pytest.approx([-2, 1, 1.5, -0.5])
    assert float(evaluate_expression(parse_formula("det(A)"), point)) == pytest.approx(-2)


@pytest.mark.parametrize(
    ("function", "variable", "derivative"),
    [
        ("-y ln(p) - (1-y) ln(1-p)", "p", "(p-y)/(p(1-p))"),
        ("sigmoid(x)", "x", "sigmoid(x)(1-sigmoid(x))"),
        ("max(0, x)", "x", "step(x)"),
        ("sqrt(1+x^2)", "x", "x/sqrt(1+x^2)"),
        ("||Xw-t||^2 + c||w||^2", "w", "2X^T(Xw-t) + 2cw"),
        ("||w||", "w", "w/||w||"),
        ("ln(1+exp(-c t^T X w))", "w", "-c sigmoid(-c t^T X w) X^T t"),
        ("w^T A w", "A", "w w^T"),
        ("c||w||^2", "c", "w^T w"),
        ("sigmoid(c w^T w)", "c", "sigmoid(c w^T w) sigmoid(-c w^T w) w^T w"),
        ("w^T A w", "w", "(A+A^T)w"),
        ("w^T (A + cI) w", "w", "(A+A^T)w + 2cw"),
    ],
)
def test_derivative(function, variable, derivative):
    result = differentiate_expression(parse_formula(function), variable, VARIABLES)
    reference = Reference(result, VARIABLES)
    assert reference.compare(parse_formula(derivative)) is Equivalence.EQUIVALENT


@pytest.mark.parametrize("text", ["(X^T X + cI)^-1 X^T t", "sigmoid(Xw) - t", "||w||_1", "n!/c"])
def test_sympy_round_trip(text):
    expression = parse_formula(text)
    converted = convert_from_sympy(convert_to_sympy(expression, VARIABLES))
    assert Reference(expression, VARIABLES).compare(converted) is Equivalence.EQUIVALENT


@pytest.mark.parametrize("text", ["9^9^9^9", "(10^9)!", "X + w"])
def test_unconvertible_formula_is_rejected(text):
    with pytest.raises(FormulaError):
        convert_to_sympy(parse_formula(text), VARIABLES)


@pytest.mark.parametrize("text", ["ln(-c)", "1/(x-x)", "Xt"])
def test_key_without_a_value_is_rejected(text):
    with pytest.raises(FormulaError):
        Reference(parse_formula(text), VARIABLES)


def test_reader_does_not_import_sympy():
    code = "import sys, drillbook.grader.answers.formulas; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("text", ["Xw", "ln(det(A)) + w^T A w"])
def test_underivable_gradient_is_rejected(text):
    with pytest.raises(FormulaError, match="gradient"):
        differentiate_expression(parse_formula(text), "w" if text == "Xw" else "A", VARIABLES)
