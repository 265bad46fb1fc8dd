"""Arithmetic, rounding, and selection of a maximum or minimum."""

import math
from collections.abc import Mapping
from decimal import Decimal
from functools import cmp_to_key
from typing import Any

from drillbook.generator.formula.arrays import apply_charged_operation
from drillbook.generator.formula.context import EvaluationContext
from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.operators import apply_unary
from drillbook.generator.formula.traced import (
    TracedNumber,
    apply_operation,
    to_traced_number,
    wrap_step_result,
)
from drillbook.generator.formula.values import (
    NUMBER_TYPES,
    Value,
    compare_values,
    list_values,
    parse_number_or_text,
    to_key,
)

GROUP = FunctionGroup("Arithmetic", keeps_trace=True)
MAX_DECIMAL_PLACES = 15
MAX_SHOWN_CANDIDATE_COUNT = 8


def _reduce_values(context: EvaluationContext, op: str, values: Value, identity: int) -> Value:
    result, *rest = list_values(values) or [identity]
    context.charge_cost(4 * len(rest))
    for operand in rest:
        result = apply_charged_operation(context, op, result, operand)
    return result


@GROUP.register("sum", "values", charges_own_cost=True)
def compute_sum(context: EvaluationContext, values: Value) -> Value:
    """The sum of a list, a mapping's values or a repeated step, shown term by term."""
    return _reduce_values(context, "+", values, 0)


@GROUP.register("total", "values", charges_own_cost=True)
def compute_total(context: EvaluationContext, values: Value) -> Any:
    """The sum, shown in the working as one number."""
    numbers: list[Any] = list_values(values)
    if all(type(number) is int for number in numbers):
        context.charge_cost(len(numbers))
        return sum(numbers)
    return wrap_step_result(compute_sum(context, numbers))


@GROUP.register("prod", "values", charges_own_cost=True)
def compute_product(context: EvaluationContext, values: Value) -> Value:
    """The product, shown factor by factor."""
    return _reduce_values(context, "*", values, 1)


@GROUP.register("result", "x")
def hide_working(x: Value) -> Any:
    """`x`, shown in the working as one number and not as the calculation that gave it."""
    return wrap_step_result(x)


@GROUP.register("log", "x", "base", charges_own_cost=True)
def compute_log(context: EvaluationContext, x: Value, base: Value) -> Value:
    """The logarithm in a base, which is a number or 'e'."""
    return compute_ln(context, x) if base == "e" else apply_operation(context.exact, "log", x, base)


@GROUP.register("ln", "x", charges_own_cost=True)
def compute_ln(context: EvaluationContext, x: Value) -> Value:
    """The natural logarithm."""
    return apply_unary(context, "ln", x)


@GROUP.register("log2", "x", charges_own_cost=True)
def compute_log2(context: EvaluationContext, x: Value) -> Value:
    """The logarithm in base 2."""
    return compute_log(context, x, 2)


@GROUP.register("log10", "x", charges_own_cost=True)
def compute_log10(context: EvaluationContext, x: Value) -> Value:
    """The logarithm in base 10."""
    return compute_log(context, x, 10)


@GROUP.register("exp", "x", charges_own_cost=True)
def compute_exp(context: EvaluationContext, x: Value) -> Value:
    """e to the power `x`."""
    return apply_unary(context, "exp", x)


@GROUP.register("sqrt", "x", charges_own_cost=True)
def compute_sqrt(context: EvaluationContext, x: Value) -> Value:
    """The square root."""
    return apply_unary(context, "sqrt", x)


@GROUP.register("abs", "x", charges_own_cost=True)
def compute_abs(context: EvaluationContext, x: Value) -> Value:
    """The absolute value."""
    return apply_unary(context, "abs", x)


@GROUP.register("choose", "n", "k")
def compute_binomial(context: EvaluationContext, n: Value, k: Value) -> Value:
    """The number of ways to choose `k` of `n`."""
    result = apply_operation(context.exact, "choose", n, k)
    if type(k) in NUMBER_TYPES:
        context.charge_cost(int(to_traced_number(k).value))
    return result


@GROUP.register("factorial", "n")
def compute_factorial(context: EvaluationContext, n: Value) -> Value:
    """n!"""
    return apply_operation(context.exact, "factorial", n)


@GROUP.register("floor", "x", charges_own_cost=True)
def round_down(x: Value) -> int:
    """The largest whole number not above `x`."""
    return int(math.floor(to_key(to_traced_number(x))))  # noqa: RUF046


@GROUP.register("ceil", "x", charges_own_cost=True)
def round_up(x: Value) -> int:
    """The smallest whole number not below `x`."""
    return -round_down(-to_traced_number(x).value)


@GROUP.register("round", "x", "places", charges_own_cost=True)
def round_half_away(x: Value, decimal_places: Value = 0) -> float:
    """`x` to that many decimal places, with halves going away from zero."""
    places = to_key(decimal_places)
    if not 0 <= places <= MAX_DECIMAL_PLACES:
        raise ValueError(f"round(): places must be from 0 to {MAX_DECIMAL_PLACES}, got {places}")
    numerator, denominator = Decimal(str(to_key(to_traced_number(x)))).as_integer_ratio()
    scale: int = 10**places
    units = (2 * abs(numerator) * scale + denominator) // (2 * denominator)
    units = -units if numerator < 0 else units
    return units if scale == 1 else float(units / scale)


@GROUP.register("number", "text")
def parse_number(label: Value) -> Value:
    """The number that a label such as '+1' stands for."""
    value = parse_number_or_text(label.removeprefix("+")) if isinstance(label, str) else label
    to_traced_number(value)  # Raises TypeError for anything but a number.
    return value


def _list_candidates(arguments: tuple[Value, ...]) -> list[Value]:
    candidates = list_values(arguments[0]) if len(arguments) == 1 else list(arguments)
    if not candidates:
        raise ValueError("values is empty, so there is nothing to choose from")
    return candidates


def _trace_selection(
    context: EvaluationContext, op: str, selected: Value, candidates: list[Value]
) -> Any:
    """Return `selected`, with working that lists `candidates` if they are a few numbers."""
    if not (
        context.exact
        and 1 < len(candidates) <= MAX_SHOWN_CANDIDATE_COUNT
        and all(type(candidate) in (int, float, TracedNumber) for candidate in candidates)
    ):
        return wrap_step_result(selected)
    number = to_traced_number(selected)
    operands = (number, *map(to_traced_number, candidates))
    return TracedNumber(number.value, number.fraction, op, operands, number.prefers_decimal)


@GROUP.register("max", "values")
def find_maximum(context: EvaluationContext, *values: Value) -> Any:
    """The largest of a list, a mapping's values or several numbers. Up to 8 are shown."""
    candidates = _list_candidates(values)
    selected = max(candidates, key=cmp_to_key(compare_values))
    return _trace_selection(context, "max", selected, candidates)


@GROUP.register("min", "values")
def find_minimum(context: EvaluationContext, *values: Value) -> Any:
    """The smallest of a list, a mapping's values or several numbers. Up to 8 are shown."""
    candidates = _list_candidates(values)
    selected = min(candidates, key=cmp_to_key(compare_values))
    return _trace_selection(context, "min", selected, candidates)


def _find_best_key(
    context: EvaluationContext, values: Value, ties: str, *, maximize: bool
) -> Value:
    """Return the key or index of the extreme value, and record the runner-up and any tie."""
    scores = _list_candidates((values,))
    keys = list(values) if isinstance(values, Mapping) else list(range(len(scores)))
    sort_key = cmp_to_key(compare_values)
    ranking = sorted(range(len(scores)), key=lambda i: sort_key(scores[i]), reverse=maximize)
    best_score = scores[ranking[0]]
    winners = [i for i in ranking if compare_values(scores[i], best_score) == 0]
    runner_up_rank = len(winners) if ties == "first" else 1
    if runner_up_rank < len(ranking):
        context.record_comparison(best_score, scores[ranking[runner_up_rank]])
    if len(winners) > 1 and ties != "first":
        context.record_tie([keys[i] for i in winners])
    return keys[ranking[0]]


@GROUP.register("argmax", "values", "ties")
def find_argmax(context: EvaluationContext, values: Value, ties: str = "any") -> Value:
    """The key, or position, of the largest value.

    A draw with a near tie is rejected, and on pinned data any tied key is a right answer.
    With `ties='first'` an exact tie is allowed and goes to the first.
    """
    return _find_best_key(context, values, ties, maximize=True)


@GROUP.register("argmin", "values", "ties")
def find_argmin(context: EvaluationContext, values: Value, ties: str = "any") -> Value:
    """The key, or position, of the smallest value. Ties are treated as in `argmax`."""
    return _find_best_key(context, values, ties, maximize=False)
