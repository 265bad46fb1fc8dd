"""Whether sympy can be given a student's formula.

sympy expands powers and evaluates constants in loops that make no Python calls, so a limit on calls
does not stop it.
"""

from math import comb, prod

from drillbook.generator.symbolic.evaluation import evaluate_expression
from drillbook.generator.symbolic.matrices import ShapeError
from drillbook.generator.symbolic.tree import (
    IDENTITY,
    Expression,
    Operation,
    Symbol,
    get_rational,
    list_nodes,
)

MAX_NODE_COUNT = 400
MAX_TOWER_HEIGHT = 3
MAX_CONSTANT = 1e30
MAX_TERM_COUNT = 500


def is_tractable(expression: Expression, *, may_expand: bool) -> bool:
    """Return whether `expression` is small, also when multiplied out if `may_expand`."""
    return (
        len(list_nodes(expression)) <= MAX_NODE_COUNT
        and _compute_tower_height(expression) <= MAX_TOWER_HEIGHT
        and _has_small_constants(expression)
        and not (may_expand and max(_estimate_expansion(expression)) > MAX_TERM_COUNT)
    )


def _compute_tower_height(expression: Expression) -> int:
    match expression:
        case Operation("power", (base, exponent)) if get_rational(exponent) is None:
            return max(_compute_tower_height(base), 1 + _compute_tower_height(exponent))
        case Operation(operator, operands):
            return max(map(_compute_tower_height, operands), default=0) + (operator == "exp")
    return 0


def _is_constant(expression: Expression) -> bool:
    return not any(isinstance(x, Symbol) or x == IDENTITY for x in list_nodes(expression))


def _has_small_constants(expression: Expression) -> bool:
    try:
        constants = filter(_is_constant, reversed(list_nodes(expression)))
        return all(abs(evaluate_expression(node, {})) <= MAX_CONSTANT for node in constants)
    except ArithmeticError, ValueError, ShapeError:
        return False


def _estimate_expansion(expression: Expression) -> tuple[int, int]:
    """Return the term count and the degree when multiplied out, capped above `MAX_TERM_COUNT`."""
    if not isinstance(expression, Operation) or not expression.operands:
        return 1, int(isinstance(expression, Symbol))
    counts, degrees = zip(*map(_estimate_expansion, expression.operands), strict=True)
    count, degree = prod(counts), sum(degrees)
    if expression.operator == "add":
        count, degree = sum(counts), max(degrees)
    elif expression.operator == "power" and _is_constant(expression.operands[1]):
        power = min(int(abs(evaluate_expression(expression.operands[1], {}))), MAX_TERM_COUNT + 1)
        count, degree = max(counts[0], comb(power + counts[0] - 1, power)), degree * max(1, power)
    return min(count, MAX_TERM_COUNT + 1), min(degree, MAX_TERM_COUNT + 1)
