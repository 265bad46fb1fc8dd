"""Calculus and algebra on formulas that contain `variables`."""

from drillbook.generator.formula.context import EvaluationBudgetError, EvaluationContext
from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.traced import apply_operation, describe_value
from drillbook.generator.formula.values import Value
lazy from drillbook.generator.formula import substitution, symbolic_operations
lazy from drillbook.generator.symbolic import algebra, construction, printing, tractability, tree

GROUP = FunctionGroup("Formulas", keeps_trace=True)
# Fixed costs, so that a spec with no fair draw is refused after a few hundred operations.
DERIVATIVE_COST = 5_000
ALGEBRA_COST = 30_000


def _get_variable_name(variable: Value) -> str:
    if isinstance(variable, SymbolicValue) and isinstance(variable.expression, tree.Symbol):
        return variable.expression.name
    raise TypeError(f"variable must be a name from `variables`, got {describe_value(variable)}")


def _run_method(
    context: EvaluationContext, method: algebra.Method, *operands: Value
) -> list[SymbolicValue]:
    """Return the results for `operands`: a formula, then any variable, then any limits."""
    context.charge_cost(DERIVATIVE_COST if method == "diff" else ALGEBRA_COST)
    name = _get_variable_name(operands[1]) if operands[1:] else ""
    values = list(map(symbolic_operations.to_symbolic_value, operands))
    variables = frozenset().union(*(value.variables for value in values))
    limits = tuple(value.expression for value in values[2:])
    if context.has_fixed_values and not tractability.is_tractable(
        values[0].expression, may_expand=method != "diff"
    ):
        raise EvaluationBudgetError
    max_call_count = (
        algebra.MAX_FOLLOW_THROUGH_CALL_COUNT
        if context.has_fixed_values
        else algebra.MAX_CALL_COUNT
    )
    results = algebra.run_algebra(
        method, values[0].expression, variables, name, limits, max_call_count
    )
    if results is None:
        raise EvaluationBudgetError
    return [SymbolicValue(symbolic_operations.check_size(x), variables) for x in results]


def _format_latex(value: Value) -> str:
    return printing.format_latex(symbolic_operations.to_symbolic_value(value).expression)


def _add_working(result: SymbolicValue, working: str) -> SymbolicValue:
    return SymbolicValue(result.expression, result.variables, working)


def _evaluate_if_constant(value: SymbolicValue) -> Value:
    is_constant = not any(tree.iter_symbol_names(value.expression))
    return substitution.substitute_variables(value, {}) if is_constant else value


@GROUP.register("diff", "formula", "variable")
def differentiate_formula(context: EvaluationContext, formula: Value, variable: Value) -> Value:
    """The derivative. For a vector or matrix `variable`, the gradient, in that variable's shape."""
    (result,) = _run_method(context, "diff", formula, variable)
    operator = rf"\frac{{\partial}}{{\partial {_format_latex(variable)}}}"
    return _add_working(result, operator + printing.add_latex_brackets(_format_latex(formula)))


@GROUP.register("integrate", "formula", "variable", "low", "high")
def compute_integral(
    context: EvaluationContext,
    formula: Value,
    variable: Value,
    low: Value = None,
    high: Value = None,
) -> Value:
    """An antiderivative, or the integral from `low` to `high`, which may be '-inf' and 'inf'.

    A definite integral with no variable left is a number.
    """
    if (low is None) != (high is None):
        raise ValueError("integrate() takes both low and high, or neither")
    infinities = {"inf": algebra.INFINITY, "-inf": construction.build_negation(algebra.INFINITY)}
    limits = [
        SymbolicValue(infinities[str(limit)]) if limit in ("inf", "-inf") else limit
        for limit in (low, high)
        if limit is not None
    ]
    (result,) = _run_method(context, "integrate", formula, variable, *limits)
    scripts = "_{{{}}}^{{{}}}".format(*map(_format_latex, limits)) if limits else ""
    integrand = printing.add_latex_brackets(_format_latex(formula))
    result = _add_working(result, rf"\int{scripts} {integrand}\,d {_format_latex(variable)}")
    return _evaluate_if_constant(result) if limits else result


@GROUP.register("solve", "formula", "variable")
def solve_equation(context: EvaluationContext, formula: Value, variable: Value) -> Value:
    """The value of `variable`, in its domain, at which `formula` is zero; a list if several.

    A solution with no variable left is a number, and numbers come in ascending order.
    """
    if isinstance(formula, bool):
        raise TypeError("solve() finds zeros, so write `left - right` for `left == right`")
    roots = list(map(_evaluate_if_constant, _run_method(context, "solve", formula, variable)))
    if not roots:
        raise ValueError(f"solve() finds no solution in the domain of {variable!r}")
    return roots if len(roots) > 1 else roots[0]


@GROUP.register("substitute", "formula", "values")
def substitute_values(context: EvaluationContext, formula: Value, /, **values: Value) -> Value:
    """`formula` with values for its variables, as in `substitute(gradient, w=2, b=bias)`.

    With no variable left, it is a number with its working. A value may be a formula, or a list
    for a vector or matrix.
    """
    for name in values:
        if not context.is_variable(name):
            raise ValueError(f"substitute(): '{name}' is not a name from `variables`")
    if not isinstance(formula, SymbolicValue):
        return formula
    context.charge_cost(DERIVATIVE_COST)
    return substitution.substitute_variables(formula, values)


def _rewrite_formula(context: EvaluationContext, method: algebra.Method, formula: Value) -> Value:
    if context.has_fixed_values:  # Follow-through needs only the value.
        return symbolic_operations.to_symbolic_value(formula)
    (result,) = _run_method(context, method, formula)
    working = formula.working if isinstance(formula, SymbolicValue) else ""
    return _add_working(result, working or _format_latex(formula))


@GROUP.register("expand", "formula")
def expand_formula(context: EvaluationContext, formula: Value) -> Value:
    """`formula` with its brackets multiplied out."""
    return _rewrite_formula(context, "expand", formula)


@GROUP.register("factor", "formula")
def compute_factorization(context: EvaluationContext, formula: Value) -> Value:
    """`formula` as a product of factors, over one denominator."""
    return _rewrite_formula(context, "factor", formula)


@GROUP.register("simplify", "formula")
def simplify_formula(context: EvaluationContext, formula: Value) -> Value:
    """`formula` in a shorter form. It is slow, and changes only what the solution prints."""
    return _rewrite_formula(context, "simplify", formula)


@GROUP.register("sin", "x")
def compute_sin(context: EvaluationContext, x: Value) -> Value:
    """The sine of an angle in radians."""
    return apply_operation(context.exact, "sin", x)


@GROUP.register("cos", "x")
def compute_cos(context: EvaluationContext, x: Value) -> Value:
    """The cosine of an angle in radians."""
    return apply_operation(context.exact, "cos", x)


@GROUP.register("tan", "x")
def compute_tan(context: EvaluationContext, x: Value) -> Value:
    """The tangent of an angle in radians."""
    return apply_operation(context.exact, "tan", x)


@GROUP.register("tanh", "x")
def compute_tanh(context: EvaluationContext, x: Value) -> Value:
    """The hyperbolic tangent."""
    return apply_operation(context.exact, "tanh", x)
