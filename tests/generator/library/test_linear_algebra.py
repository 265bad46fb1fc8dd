"""Linear algebra against numpy and hand calculation, and the display of numbers and arrays."""

import json

import numpy
import pytest
from support.specs import compile_spec_text

from drillbook.common.errors import FormulaError
from drillbook.generator.formula.values import strip_trace
from drillbook.generator.presentation.export import export_text
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.variant import Variant

MATRIX = [[4, 1, 2], [1, 3, 0], [2, 0, 6]]
EIGENVECTOR = numpy.linalg.eigh(MATRIX)[1][:, -1]


def build_variant(formula):
    steps = f"steps: {{h: A @ u, x: {json.dumps(formula)}}}"
    facts = f"facts: {{A: {MATRIX}, u: [1, 2, 3]}}"
    return Variant(
        compile_spec_text(f"title: T\n{facts}\n{steps}\nparts: [{{ask: A, answer: 1}}]"), {}
    )


@pytest.mark.parametrize(
    "formula, expected",
    [
        ("inverse(A)", numpy.linalg.inv(MATRIX)),
        ("det(A)", numpy.linalg.det(MATRIX)),
        ("eigenvalues(A)", numpy.linalg.eigvalsh(MATRIX)[::-1]),
        ("unit(eigenvector(A, eigenvalues(A)[0]))", EIGENVECTOR * numpy.sign(EIGENVECTOR[0])),
        ("transpose(outer(u, [1, 2])) @ A", numpy.outer([1, 2], [1, 2, 3]) @ MATRIX),
        ("A - u + 2 * identity(3)", numpy.array(MATRIX) - [1, 2, 3] + 2 * numpy.eye(3)),
        ("h + u", [13, 9, 23]),
        ("array(u) + u", [2, 4, 6]),
        ("u + u", [1, 2, 3, 1, 2, 3]),
        ("[norm([3, 4]), norm([3, 4], 'manhattan'), u @ u, trace(A)]", [5, 7, 14, 13]),
        ("roots(3, -5, -2)", [-1 / 3, 2]),
        ("roots(1, -2, 1) + 0", [1]),
        ("len(roots(1, 0, 1))", 0),
    ],
)
def test_value_in_exact_and_float_evaluation(formula, expected):
    variant = build_variant(formula)
    for evaluator in (variant.exact_evaluator, variant.float_evaluator):
        numpy.testing.assert_allclose(strip_trace(evaluator.get_value("x")), expected)


@pytest.mark.parametrize(
    "formula, message",
    [
        ("A @ [1, 2]", "a 3 by 3 matrix by a vector of length 2"),
        ("A ^ 2", "ambiguous"),
        ("inverse([[1, 2], [2, 4]])", "singular"),
        ("eigenvalues([[0, 1], [-1, 0]])", "complex"),
        ("eigenvector(identity(2), 1)", "no unique direction"),
    ],
)
def test_an_undefined_result_names_its_cause(formula, message):
    with pytest.raises(FormulaError, match=message):
        build_variant(formula).exact_evaluator.get_value("x")


@pytest.mark.parametrize(
    "definition, expression, expected",
    [
        ("draw: {p: 0.20..0.20}", "p", "0.20"),
        ("draw: {p: 'pick([1.500])'}", "p", "1.500"),
        ("facts: {p: {rate: [0.50, 3.0]}}", "p.rate", "0.50, 3.0"),
        ("steps: {p: 0.250}", "p", "0.250"),
        ("facts: {p: 0.199}", "fixed(p, 2)", "0.20"),
        ("facts: {p: [[1, 2], [3, 4]]}", "p", "[1, 2; 3, 4]"),
    ],
)
def test_a_question_prints_values_as_written(definition, expression, expected):
    question = f"question: It is {{{{ {expression} }}}} here."
    spec = compile_spec_text(f"title: T\n{definition}\n{question}\nparts: [{{ask: A, answer: 7}}]")
    assert f"It is {expected} here." in export_text(draw_variant(spec, "1").variant, 80)
