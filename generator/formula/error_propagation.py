"""First-order propagation of the rounding errors in a calculation done by hand."""

import math
from functools import lru_cache

from drillbook.generator.formula.arithmetic import OPERATIONS
from drillbook.generator.formula.traced import TracedNumber, iter_dependencies

# These operations introduce no rounding error of their own.
LOSSLESS_OPERATIONS = frozenset({"step", "neg", "abs", "max", "min"})
# Many rounding errors seldom share one sign. Twice their root sum of squares is 3.5 standard
# deviations of independent errors, each uniform within half a unit in the last place.
COVERAGE_FACTOR = 2.0
# Allows for the higher-order terms that the derivatives omit.
NONLINEARITY_FACTOR = 1.05
TABLE_DECIMAL_PLACES = 4


@lru_cache(maxsize=4096)
def compute_half_ulp(value: float, significant_figures: int) -> float:
    """Return half a unit in the last place of `value` written to `significant_figures`."""
    if not value:
        return 0.0
    return 0.5 * 10.0 ** (math.floor(math.log10(abs(value)) + 1e-12) + 1 - significant_figures)


def round_to_figures(value: float, significant_figures: int) -> float:
    """Return `value` rounded to `significant_figures`."""
    return float(f"{value:.{significant_figures}g}")


@lru_cache(maxsize=4096)
def fits_in_figures(value: float, significant_figures: int) -> bool:
    """Return whether rounding to `significant_figures` leaves `value` unchanged."""
    return round_to_figures(value, significant_figures) == value


def estimate_rounding_error(
    number: TracedNumber, significant_figures: int, uses_lookup_tables: bool = False
) -> float:
    """Return the absolute error from rounding intermediate values to `significant_figures`.

    The rounding of `number` itself is excluded. Each inexact value contributes half a unit in
    its last place times the result's derivative with respect to it. Unlike interval arithmetic,
    this accounts for a/(a+b) using one `a` twice. With `uses_lookup_tables`, each logarithm,
    exponential and root also contributes the error of reading it from a table.
    """
    while number.op in LOSSLESS_OPERATIONS:
        number = number.args[0]
    # The result's derivative with respect to each inexact node, and those nodes in post-order.
    derivatives: dict[object, float] = {}
    inexact_nodes = []
    for node in iter_dependencies(number):
        args = node.args
        if (
            (args and (args[0].node_id in derivatives or args[-1].node_id in derivatives))
            or node.input_error
            or not fits_in_figures(node.value, significant_figures)
            or (uses_lookup_tables and _estimate_lookup_error(node))
        ):
            derivatives[node.node_id] = 0.0
            inexact_nodes.append(node)
    derivatives[number.node_id] = 1.0
    # Equal values round identically, so their errors are correlated and add linearly.
    errors: dict[float, float] = {}
    for node in reversed(inexact_nodes):
        derivative, magnitude = derivatives[node.node_id], abs(node.value)
        if node.input_error or (node is not number and node.op not in LOSSLESS_OPERATIONS):
            error = node.input_error or compute_half_ulp(node.value, significant_figures)
            errors[magnitude] = errors.get(magnitude, 0.0) + abs(derivative) * error
        if uses_lookup_tables:
            error = _estimate_lookup_error(node)
            errors[magnitude] = errors.get(magnitude, 0.0) + abs(derivative) * error
        for index, partial in enumerate(_compute_partial_derivatives(node)):
            if (node_id := node.args[index].node_id) in derivatives:
                derivatives[node_id] += derivative * partial
    worst_case = sum(errors.values())
    return NONLINEARITY_FACTOR * min(worst_case, COVERAGE_FACTOR * math.hypot(*errors.values()))


def _estimate_lookup_error(node: TracedNumber) -> float:
    """Return the error from reading `node` in the paper's tables, following their instructions."""
    if node.op not in ("log", "ln", "exp", "sqrt") or node.fraction is not None:
        return 0.0
    argument, entry_error = node.args[0], 0.5 * 10.0**-TABLE_DECIMAL_PLACES
    if node.op == "exp":
        return node.value * (0.005 + 3 * entry_error)
    ratio = argument.fraction
    is_listed = ratio is not None and max(ratio.numerator, ratio.denominator) < 100
    argument_error = 0.0 if is_listed and node.op != "sqrt" else compute_half_ulp(argument.value, 2)
    entry_weight = 2 + abs(math.log10(argument.value)) if node.op != "sqrt" else node.value
    return abs(_compute_partial_derivatives(node)[0]) * argument_error + entry_weight * entry_error


def _compute_partial_derivatives(node: TracedNumber) -> tuple[float, ...]:
    args = node.args
    if not args:
        return ()
    differentiate = OPERATIONS[node.op].partial_derivatives
    try:
        if len(args) == 2:
            return differentiate(node.value, args[0].value, args[1].value)
        return differentiate(node.value, args[0].value)
    except ArithmeticError:  # A root or power of zero, which rounding leaves at zero.
        return ()
