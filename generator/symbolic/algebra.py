"""sympy's algebra on expression trees, under a limit on work. Importing loads sympy."""

import inspect
import sys
import warnings
from collections.abc import Callable
from functools import lru_cache
from types import FrameType
from typing import Any, Literal

import sympy

from drillbook.common.errors import FormulaError
from drillbook.generator.symbolic.construction import (
    convert_to_decimals,
    has_decimal,
    rebuild_expression,
)
from drillbook.generator.symbolic.differentiation import differentiate_expression
from drillbook.generator.symbolic.domains import Domain
from drillbook.generator.symbolic.sympy_conversion import (
    convert_from_sympy,
    convert_to_sympy,
    create_symbol,
)
from drillbook.generator.symbolic.tree import Expression, Operation

MAX_CALL_COUNT = 1_500_000
"""The Python calls allowed for one operation. A count, unlike a timeout, ignores machine load."""
MAX_FOLLOW_THROUGH_CALL_COUNT = 200_000
"""The same for an operation on a student's formula."""

INFINITY = Operation("infinity")
type Method = Literal["diff", "integrate", "solve", "expand", "simplify", "factor"]


class _CallLimitError(BaseException):
    """Not an `Exception`, because sympy catches those and tries another algorithm."""


@lru_cache(maxsize=4096)
def run_algebra(
    method: Method,
    expression: Expression,
    variables: frozenset[tuple[str, Domain]],
    name: str,
    limits: tuple[Expression, ...],
    max_call_count: int,
) -> tuple[Expression, ...] | None:
    """Return the results of `method`, or None if it needs over `max_call_count` calls.

    `name` is the variable of diff, integrate or solve, and `limits` those of a definite integral.
    Only solve can have no result or several. Raises `ValueError` if there is no closed form.
    """
    try:
        # sympy's matrix derivatives use its own deprecated features.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            results = _limit_calls(
                lambda: _compute_results(method, expression, dict(sorted(variables)), name, limits),
                max_call_count,
            )
    except _CallLimitError:
        return None
    except FormulaError as error:
        raise ValueError(f"{method}(): {error}") from None
    except NotImplementedError, sympy.PolynomialError, sympy.PoleError, sympy.PrecisionExhausted:
        raise ValueError(f"{method}() finds no closed form; write the result as a step") from None
    convert = convert_to_decimals if has_decimal(expression) else rebuild_expression
    return tuple(map(convert, results))


def _limit_calls[T](compute: Callable[[], T], remaining: int) -> T:
    def count_call(frame: FrameType, *_: Any) -> None:
        nonlocal remaining
        remaining -= 1
        # An error in a generator that is being closed is ignored, and would end the counting.
        if remaining < 0 and not frame.f_code.co_flags & inspect.CO_GENERATOR:
            raise _CallLimitError

    previous = sys.gettrace()
    sys.settrace(count_call)
    try:
        return compute()
    finally:
        sys.settrace(previous)


def _compute_results(
    method: Method,
    expression: Expression,
    variables: dict[str, Domain],
    name: str,
    limits: tuple[Expression, ...],
) -> list[Expression]:
    if method == "diff":
        return [differentiate_expression(expression, name, variables)]
    value = convert_to_sympy(expression, variables)
    if not name:
        # simplify would turn 50 ln(2) into the logarithm of a 16-digit number.
        logarithms = sorted((x for x in value.atoms(sympy.log) if x.is_number), key=str)
        masks = {logarithm: sympy.Dummy(real=True) for logarithm in logarithms}
        result = getattr(sympy, method)(value.xreplace(masks))
        return [convert_from_sympy(result.xreplace({mask: x for x, mask in masks.items()}))]
    domain = variables[name]
    if domain.shape or isinstance(value, sympy.MatrixExpr):
        raise ValueError(f"{method}() takes no vectors or matrices; write the result as a step")
    symbol = create_symbol(name, domain)
    if method == "integrate":
        bounds = [convert_to_sympy(limit, variables) for limit in limits]
        return [convert_from_sympy(sympy.integrate(value, (symbol, *bounds)))]
    roots = [root for root in sympy.solve(value, symbol) if _is_possible_root(root, domain)]
    if all(root.is_number for root in roots):
        roots.sort(key=float)
    return list(map(convert_from_sympy, roots))


def _is_possible_root(root: Any, domain: Domain) -> bool:
    if not root.is_number:
        return True
    return bool(
        root.is_real and (not domain.bounds or domain.bounds[0] <= root <= domain.bounds[1])
    )
