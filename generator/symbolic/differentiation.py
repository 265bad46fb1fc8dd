"""Symbolic derivatives with respect to scalars, vectors and matrices. Importing loads sympy."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import sympy

from drillbook.common.errors import FormulaError
from drillbook.generator.symbolic.domains import Domain, sample_points
from drillbook.generator.symbolic.evaluation import evaluate_expression
from drillbook.generator.symbolic.matrices import (
    ShapeError,
    add_values,
    get_shape,
    list_entries,
    multiply_values,
)
from drillbook.generator.symbolic.sympy_conversion import (
    convert_from_sympy,
    convert_to_sympy,
    create_symbol,
)
from drillbook.generator.symbolic.tree import Expression

_STEP = 1e-7
_TOLERANCE = 1e-5
_CHECK_COUNT = 8


def differentiate_expression(
    expression: Expression, name: str, variables: Mapping[str, Domain]
) -> Expression:
    """Return the derivative with respect to `name`, or raise `FormulaError`.

    For an array variable, `expression` must be scalar and the gradient has the variable's shape.
    """
    function, symbol = convert_to_sympy(expression, variables), create_symbol(name, variables[name])
    if not variables[name].shape:
        terms = (term.as_coeff_Mul() for term in sympy.Add.make_args(function))
        derivatives = (factor * _differentiate_term(rest, symbol) for factor, rest in terms)
        return convert_from_sympy(sympy.Add(*derivatives))
    try:
        gradient = convert_from_sympy(_apply_chain_rule(function, symbol))
        if _matches_finite_differences(expression, gradient, name, variables):
            return gradient
    except TypeError, ValueError, AttributeError, NotImplementedError, ShapeError:
        pass
    raise FormulaError(
        f"The gradient with respect to '{name}' cannot be derived.",
        remedy="Write it out as a step.",
    )


@lru_cache(maxsize=1024)
def _differentiate_term(term: Any, symbol: Any) -> Any:
    """Variants of a problem differ mostly in their coefficients, so they share these results."""
    return term.diff(symbol)


def _apply_chain_rule(function: Any, symbol: Any) -> Any:
    """sympy differentiates a trace correctly, but silently gives 0 for a function of one."""
    traces = sorted(function.atoms(sympy.Trace), key=str)
    placeholders = {trace: sympy.Dummy(real=True) for trace in traces}
    originals = {placeholder: trace for trace, placeholder in placeholders.items()}
    outer = function.xreplace(placeholders)
    gradient = sympy.ZeroMatrix(*symbol.shape)
    for trace, placeholder in placeholders.items():
        if trace.has(symbol):
            inner = trace.diff(symbol).doit()
            gradient = gradient + outer.diff(placeholder) * inner
    return gradient.xreplace(originals)


def _matches_finite_differences(
    expression: Expression, gradient: Expression, name: str, variables: Mapping[str, Domain]
) -> bool:
    points = sample_points(variables, _CHECK_COUNT, "gradient")
    match_count = 0
    for index, point in enumerate(points):
        direction = points[index - 1][name]
        shifted = [
            point | {name: add_values(point[name], multiply_values(step, direction))}
            for step in (_STEP, -_STEP)
        ]
        try:
            after, before = (
                evaluate_expression(expression, shifted_point) for shifted_point in shifted
            )
            value = evaluate_expression(gradient, point)
        except ArithmeticError, ValueError:
            continue
        if get_shape(value) != direction.shape and value != 0:
            return False
        slope = sum(
            a * b for a, b in zip(list_entries(value), list_entries(direction), strict=False)
        )
        if abs((after - before) / (2 * _STEP) - slope) > _TOLERANCE * (abs(slope) + abs(after)):
            return False
        match_count += 1
    return match_count > 0
