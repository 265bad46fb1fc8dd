"""Detection of an expression that is exact apart from rounded decimal coefficients."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median

from drillbook.generator.symbolic import matrices
from drillbook.generator.symbolic.matrices import Matrix
from drillbook.generator.symbolic.tree import Expression, Number, Symbol, replace_leaves

MIN_FIGURES = 2
_MAX_COEFFICIENTS = 8
_MAX_RESIDUAL = 1e-11
_ITERATION_COUNT = 10
_DAMPING = 1e-7
_STEP = 1e-3


@dataclass(frozen=True, slots=True)
class Coefficient:
    """A decimal literal, with the size of its last digit as `unit`."""

    value: float
    unit: float
    figures: int


def extract_coefficients(expression: Expression) -> tuple[Expression, dict[str, Coefficient]]:
    """Replace each decimal of at least `MIN_FIGURES` figures by a symbol; return both."""
    coefficients: dict[str, Coefficient] = {}

    def replace_leaf(leaf: Number | Symbol) -> Expression:
        if isinstance(leaf, Symbol) or not leaf.decimal_places:
            return leaf
        figures = len(str(int(leaf.value * 10**leaf.decimal_places)))
        if figures < MIN_FIGURES:
            return leaf
        name = f"#{len(coefficients)}"
        coefficients[name] = Coefficient(float(leaf.value), 10.0**-leaf.decimal_places, figures)
        return Symbol(name)

    return replace_leaves(expression, replace_leaf), coefficients


def fit_coefficients(
    coefficients: Mapping[str, Coefficient],
    compute_residuals: Callable[[dict[str, float]], list[float]],
) -> list[float] | None:
    """Return the offsets, in last digits, that make every relative residual vanish, or None.

    One set of offsets must serve all sample points (Gauss-Newton), so a small extra term or a
    different function never fits, as it would under a tolerance on values.
    """

    def evaluate_offsets(offsets: list[float]) -> list[float]:
        pairs = zip(coefficients.items(), offsets, strict=True)
        return compute_residuals({name: c.value + c.unit * offset for (name, c), offset in pairs})

    if len(coefficients) > _MAX_COEFFICIENTS:
        return None
    free, initial = list(range(len(coefficients))), [0.0] * len(coefficients)
    figures = min(coefficient.figures for coefficient in coefficients.values())
    # Cancellation, as in 100.5x - 100.0x, must not widen the tolerance.
    if median(map(abs, evaluate_offsets(initial))) > 3 * 10.0 ** (1 - figures):
        return None
    offsets = _solve_offsets(evaluate_offsets, initial, free)
    # Redundant coefficients, as in a(bx + c), have many solutions: seek one within half a digit.
    while offsets and len(free) > 1:
        _, worst = max((abs(offsets[index]), index) for index in free)
        if abs(offsets[worst]) <= 0.5:
            break
        free.remove(worst)
        clamped = [*offsets[:worst], math.copysign(0.5, offsets[worst]), *offsets[worst + 1 :]]
        if (refitted := _solve_offsets(evaluate_offsets, clamped, free)) is None:
            break
        offsets = refitted
    return offsets


def _solve_offsets(
    evaluate_offsets: Callable[[list[float]], list[float]], initial: list[float], free: list[int]
) -> list[float] | None:
    """Vary the offsets at the indices `free` until the residuals vanish, or return None."""
    offsets, residuals = list(initial), evaluate_offsets(initial)
    for _ in range(_ITERATION_COUNT):
        columns = []
        for index in free:
            shifted = evaluate_offsets([x + _STEP * (i == index) for i, x in enumerate(offsets)])
            columns.append([(a - b) / _STEP for a, b in zip(shifted, residuals, strict=True)])
        normal = [[math.sumprod(a, b) for b in columns] for a in columns]
        ridge = 1e-12 * max(map(max, normal)) or 1.0
        for index, row in enumerate(normal):
            row[index] += ridge + _DAMPING * row[index]
        gradient = [math.sumprod(column, residuals) for column in columns]
        for index, inverse_row in zip(
            free, matrices.invert_value(Matrix(normal)).rows, strict=True
        ):
            offsets[index] -= math.sumprod(inverse_row, gradient)
        previous, residuals = math.hypot(*residuals), evaluate_offsets(offsets)
        if max(map(abs, residuals)) < _MAX_RESIDUAL:
            return offsets
        if math.hypot(*residuals) > 0.9 * previous:
            break
    return None
