"""Eigenvalues of matrices with more than two rows, from the characteristic polynomial."""

from fractions import Fraction
from typing import Any

lazy import sympy

from drillbook.generator.formula.arithmetic import count_bits
from drillbook.generator.formula.arrays import multiply_matrices
from drillbook.generator.formula.context import EvaluationContext
from drillbook.generator.formula.traced import (
    TracedNumber,
    apply_operation,
    to_traced_number,
    wrap_step_result,
)

# Isolating the roots takes about as long as this many cost units for each squared row count.
ROOT_ISOLATION_COST = 500
ROOT_DIGIT_COUNT = 30


def find_real_eigenvalues(context: EvaluationContext, rows: list[list[Any]]) -> list[Any]:
    """Return the real eigenvalues of the square matrix `rows`, descending and with repeats."""
    fractions = [
        [Fraction(number.fraction or number.value) for number in map(to_traced_number, row)]
        for row in rows
    ]
    bit_count = max(count_bits(entry) for row in fractions for entry in row)
    context.charge_cost(ROOT_ISOLATION_COST * len(rows) ** 2 * (1 + bit_count // 64) ** 2)
    characteristic = sympy.Matrix(fractions).charpoly()
    roots = sympy.Poly(characteristic.all_coeffs(), characteristic.gen).real_roots()[::-1]
    if not context.exact:
        return [float(root.evalf(ROOT_DIGIT_COUNT)) for root in roots]
    coefficients = _compute_characteristic_coefficients(context, rows)
    return [_trace_root(root, coefficients, is_repeated=roots.count(root) > 1) for root in roots]


def _compute_characteristic_coefficients(
    context: EvaluationContext, rows: list[list[Any]]
) -> list[Any]:
    """Return the traced coefficients of det(x I - rows), highest first, by Faddeev-LeVerrier."""
    coefficients, product = [1], rows
    for degree in range(1, len(rows) + 1):
        trace: Any = 0
        for index, row in enumerate(product):
            trace = apply_operation(True, "+", trace, row[index])
        coefficient: Any = apply_operation(True, "/", trace, -degree)
        coefficients.append(coefficient)
        shifted = [
            [apply_operation(True, "+", x, coefficient) if i == j else x for j, x in enumerate(row)]
            for i, row in enumerate(product)
        ]
        product = multiply_matrices(context, rows, shifted)
    return coefficients


def _trace_root(root: Any, coefficients: list[Any], *, is_repeated: bool) -> Any:
    """Return the sympy number `root` as a traced number that depends on `coefficients`.

    It is traced as one Newton step from itself, which has the root's derivatives with respect to
    the coefficients. A repeated root has no such derivatives.
    """
    value = float(root.evalf(ROOT_DIGIT_COUNT))
    fraction = Fraction(root.p, root.q) if root.is_Rational else None
    source: Any = to_traced_number(value)
    if not is_repeated:
        residual: Any = 0
        slope = 0.0
        for coefficient in coefficients:
            slope = slope * value + to_traced_number(residual).value
            residual = apply_operation(
                True, "+", apply_operation(True, "*", residual, source), coefficient
            )
        source = apply_operation(True, "-", source, apply_operation(True, "/", residual, slope))
    return TracedNumber(value, fraction, "step", (wrap_step_result(source),))
