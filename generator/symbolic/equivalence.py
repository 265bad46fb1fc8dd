"""Equivalence of expressions, decided by evaluation at seeded sample points."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import islice
from typing import Literal

from drillbook.common.errors import FormulaError
from drillbook.generator.symbolic import matrices
from drillbook.generator.symbolic.arithmetic import FLOAT_DIGITS
from drillbook.generator.symbolic.domains import Domain, Point, Spread, sample_points
from drillbook.generator.symbolic.evaluation import Evaluator, compile_expression, convert_point
from drillbook.generator.symbolic.matrices import AmbiguousShapeError, ShapeError, Value
from drillbook.generator.symbolic.rounding import extract_coefficients, fit_coefficients
from drillbook.generator.symbolic.tree import (
    ZERO,
    Expression,
    Number,
    Operation,
    get_rational,
    iter_symbol_names,
    list_nodes,
)

type UpTo = Literal["sign", "scale", "constant"]

WORK_BUDGET = 400_000
"""The work allowed for one answer, in evaluations of one scalar node in floating point."""

_SAMPLE_COUNT, _ARRAY_SAMPLE_COUNT, _WIDE_SAMPLE_COUNT = 16, 4, 48
_EXTREME_SAMPLE_COUNT, _LATTICE_SAMPLE_COUNT = 16, 128
_MAX_BATCHES = 12
_HIGH_DIGITS, _CONFIRMING_DIGITS = 120, 200
_FLOAT_TOLERANCE, _HIGH_TOLERANCE = 1e-13, 1e-100
_HIGH_PRECISION_COST = 25
_MAX_FITTED_FIGURES = 6
_MAX_FLOAT_LITERAL = 10**6
_PIECEWISE = frozenset(
    {"abs", "sign", "step", "max", "min", "floor", "ceil", "sqrt", "norm1", "asin", "acos", "atan"}
)
_DISCONTINUOUS = frozenset({"sign", "step", "floor", "ceil"})
_OPERATOR_COSTS = {
    "add": 1,
    "negate": 1,
    "multiply": 1,
    "divide": 1,
    "factorial": 30,
    "binomial": 90,
}


class Equivalence(Enum):
    """The result of a comparison. An `UNDECIDED` answer needs a person's review."""

    EQUIVALENT = "equivalent"
    DIFFERENT = "different"
    UNDECIDED = "undecided"


class _BudgetExceededError(Exception):
    """The comparison has used its share of `WORK_BUDGET`."""


@dataclass(slots=True)
class WorkBudget:
    """The work that remains, in the units of `WORK_BUDGET`."""

    remaining: float = WORK_BUDGET

    def charge_work(self, cost: float) -> None:
        self.remaining -= cost
        if self.remaining < 0:
            raise _BudgetExceededError


class _Program:
    """An expression, compiled on demand for each precision."""

    def __init__(self, expression: Expression, array_size: int) -> None:
        self.expression, self.has_arrays = expression, array_size > 0
        self.is_piecewise, self.is_float_safe, self.cost = False, True, 0
        self.operators: set[str] = set()
        self.has_variable_exponent = False
        for node in list_nodes(expression):
            if isinstance(node, Operation):
                is_array_power = array_size and node.operator == "power"
                exponent = get_rational(node.operands[1]) if is_array_power else None
                self.cost += _OPERATOR_COSTS.get(node.operator, 4) + 2 * min(
                    8, abs(int(exponent or 0))
                )
                self.operators.add(node.operator)
                self.has_variable_exponent |= node.operator == "power" and any(
                    iter_symbol_names(node.operands[1])
                )
                self.has_arrays |= node.operator == "identity"
                self.is_piecewise |= node.operator in _PIECEWISE or _is_root(node)
                continue
            self.cost += 1
            if isinstance(node, Number) and max(node.value.as_integer_ratio()) > _MAX_FLOAT_LITERAL:
                self.is_float_safe = False
        self.cost *= max(1, array_size)
        self._evaluators: dict[int, Evaluator] = {}

    def evaluate_points(self, points: Sequence[Point], digits: int) -> list[Value]:
        if digits not in self._evaluators:
            self._evaluators[digits] = compile_expression(
                self.expression, digits, has_arrays=self.has_arrays
            )
        if digits != FLOAT_DIGITS:
            points = [convert_point(point, digits) for point in points]
        return list(map(self._evaluators[digits], points))


def _is_root(node: Operation) -> bool:
    exponent = get_rational(node.operands[1]) if node.operator == "power" else None
    return exponent is not None and exponent.denominator > 1


def _remove_inverses(expression: Expression) -> Expression:
    """Return `expression` with each inverse replaced by its operand, which has the same shape."""
    if not isinstance(expression, Operation):
        return expression
    operator, operands = expression.operator, tuple(map(_remove_inverses, expression.operands))
    is_inverse = operator == "inverse" or (operator == "power" and get_rational(operands[1]) == -1)
    return operands[0] if is_inverse else Operation(operator, operands)


def _has_stable_difference(
    pairs: Sequence[tuple[Value, Value]], other_pairs: Sequence[tuple[Value, Value]]
) -> bool:
    """Whether a difference is the same at two precisions, which rounding error is not."""
    return any(
        a != b and 0.5 < float((c - d) / (a - b)) < 2
        for (a, b), (c, d) in zip(pairs, other_pairs, strict=True)
    )


@dataclass(slots=True)
class _Sample:
    """One point, or two that differ only in the varying variables, with the reference's values."""

    points: tuple[Point, ...]
    values: dict[int, list[Value]] = field(default_factory=dict)


class Reference:
    """An expected expression with its values cached. Build one for each key and reuse it.

    Under `up_to` "scale" or "constant", the factor or constant may depend on the variables that
    are not in `varying` (default: all vary). A decimal coefficient with at least `figures`
    significant figures may be the correct rounding of the exact one; None demands exactness.
    All work is charged to `shared_budget`, if given, and otherwise to a new budget for each task.
    Raises `FormulaError` if `expression` has no real value on the domains of `variables`.
    """

    def __init__(
        self,
        expression: Expression,
        variables: Mapping[str, Domain],
        *,
        up_to: UpTo | None = None,
        varying: Collection[str] | None = None,
        figures: int | None = 3,
        seed: str = "",
        shared_budget: WorkBudget | None = None,
    ) -> None:
        self.expression, self.variables = expression, dict(variables)
        self._up_to, self._figures, self._seed = up_to, figures, seed
        self._shared_budget = shared_budget
        self._varying = tuple(variables if varying is None else varying)
        shapes = [domain.shape for domain in variables.values() if domain.shape]
        self._array_size = max((max(shape) ** 2 for shape in shapes), default=0)
        self._program = _Program(expression, self._array_size)
        self._is_partial = False
        is_discrete = any(domain.kind == "integer" for domain in variables.values())
        count = _ARRAY_SAMPLE_COUNT if shapes and not is_discrete else _SAMPLE_COUNT
        count = count if variables else 1
        try:
            self._samples = self._draw_samples(count, "narrow") or self._wide_samples
        except ShapeError:
            raise FormulaError("The matrix shapes in this formula do not conform.") from None
        if len(self._samples) < min(count, _ARRAY_SAMPLE_COUNT):
            raise FormulaError(
                "This formula has no computable real value on most of its variables' domains.",
                remedy="Narrow the domains, for example to positive or probability.",
            )

    def copy_with_figures(self, figures: int | None) -> Reference:
        """Return a reference that shares these samples, and accepts rounding to `figures`."""
        result = copy(self)
        result._figures = figures
        return result

    def compare(self, *interpretations: Expression) -> Equivalence:
        """Return the result that all `interpretations` of one answer share, else `UNDECIDED`."""
        budget = self._shared_budget or WorkBudget()
        try:
            results = {
                self._compare_signs(interpretation, budget) for interpretation in interpretations
            }
        except _BudgetExceededError, AmbiguousShapeError:
            return Equivalence.UNDECIDED
        return results.pop() if len(results) == 1 else Equivalence.UNDECIDED

    @cached_property
    def _wide_samples(self) -> list[_Sample]:
        count = _SAMPLE_COUNT if self._array_size else _WIDE_SAMPLE_COUNT
        return self._draw_samples(count, "wide") if self.variables else []

    @cached_property
    def _extreme_samples(self) -> list[_Sample]:
        return self._draw_samples(_EXTREME_SAMPLE_COUNT, "extreme", batch_count=1)

    @cached_property
    def _lattice_samples(self) -> list[_Sample]:
        return self._draw_samples(_LATTICE_SAMPLE_COUNT, "lattice", batch_count=1)

    @cached_property
    def _zero(self) -> Reference:
        return Reference(ZERO, self.variables, figures=None, seed=self._seed)

    def _draw_samples(
        self, count: int, spread: Spread, batch_count: int = _MAX_BATCHES
    ) -> list[_Sample]:
        return list(islice(self._iter_defined_samples(count, spread, batch_count), count))

    def _iter_defined_samples(
        self, count: int, spread: Spread, batch_count: int
    ) -> Iterator[_Sample]:
        budget = self._shared_budget or WorkBudget(4 * WORK_BUDGET)
        for batch in range(batch_count):
            seed = f"{self._seed}/{spread != 'narrow'}/{batch}"
            points = sample_points(self.variables, count, seed, spread=spread)
            overflow_count = 0
            for index, point in enumerate(points):
                sample = _Sample((point,))
                if self._up_to in ("scale", "constant"):
                    partner = point | {name: points[index - 1][name] for name in self._varying}
                    sample.points = (point, partner)
                try:
                    budget.charge_work(self._program.cost)
                    try:
                        self._get_expected(sample, FLOAT_DIGITS)
                    except OverflowError:
                        budget.charge_work(self._program.cost * _HIGH_PRECISION_COST)
                        self._get_expected(sample, _HIGH_DIGITS)
                except ArithmeticError:
                    if (overflow_count := overflow_count + 1) == count:
                        return
                    continue
                except ValueError:
                    self._is_partial |= spread in ("narrow", "wide")
                    continue
                except _BudgetExceededError:
                    return
                yield sample

    def _get_expected(self, sample: _Sample, digits: int) -> list[Value]:
        if digits not in sample.values:
            sample.values[digits] = self._program.evaluate_points(sample.points, digits)
        return sample.values[digits]

    def _compare_signs(self, expression: Expression, budget: WorkBudget) -> Equivalence:
        result = self._compare_expression(expression, budget)
        if self._up_to == "sign" and result is not Equivalence.EQUIVALENT:
            negated = self._compare_expression(Operation("negate", (expression,)), budget)
            return result if negated is Equivalence.DIFFERENT else negated
        return result

    def _compare_expression(self, expression: Expression, budget: WorkBudget) -> Equivalence:
        program = _Program(expression, self._array_size)
        try:
            result = self._compare_exactly(program, budget)
            if result is Equivalence.DIFFERENT and self._figures is not None:
                return self._compare_rounded(expression, self._figures, budget)
        except AmbiguousShapeError:
            raise
        except ShapeError:
            return Equivalence.DIFFERENT
        if self._up_to == "scale" and result is Equivalence.EQUIVALENT:
            # Zero is proportional to everything, but is a multiple only of zero.
            is_zero = self._is_zero(expression, budget)
            return (
                result
                if is_zero == self._is_zero(self.expression, budget)
                else Equivalence.DIFFERENT
            )
        return result

    def _is_zero(self, expression: Expression, budget: WorkBudget) -> bool:
        norm = Operation("norm1", (expression,))
        return self._zero._compare_expression(norm, budget) is not Equivalence.DIFFERENT

    def _select_samples(self, program: _Program) -> list[_Sample]:
        """Add wide samples if either side has a branch, which may lie far from the origin."""
        if program.is_piecewise or self._program.is_piecewise:
            return self._samples + self._wide_samples
        return self._samples

    def _select_probes(self, program: _Program) -> list[_Sample]:
        """Return further samples, which can show a difference but at which a gap means nothing."""
        if self._array_size or not self.variables:
            return []
        probes = []
        # min(x, 5000) leaves x only far from the origin.
        if (program.operators ^ self._program.operators) & _PIECEWISE:
            probes += self._extreme_samples
        # For a negative a, (a^b)^c and a^(bc) are both real only at exponents such as 2 and 1/2.
        is_continuous = not (program.operators | self._program.operators) & _DISCONTINUOUS
        if self._is_partial and self._program.has_variable_exponent and is_continuous:
            probes += self._lattice_samples
        return probes

    def _compare_exactly(self, program: _Program, budget: WorkBudget) -> Equivalence:
        match_count = gap_count = 0
        for sample in (samples := self._select_samples(program)):
            try:
                if not self._is_equal_at(program, sample, budget):
                    return Equivalence.DIFFERENT
                match_count += 1
            except OverflowError:
                continue
            except ZeroDivisionError, ValueError:
                gap_count += 1
        if program.has_arrays and gap_count == len(samples):
            # A singular inverse hides a later `ShapeError`, as in (X X^T)^-1 X^T y.
            invertible = _Program(_remove_inverses(program.expression), self._array_size)
            with suppress(ArithmeticError, ValueError):
                self._compute_pairs(invertible, samples[0], FLOAT_DIGITS, budget)
        has_value = gap_count < len(samples) or program.has_arrays
        for sample in self._select_probes(program):
            with suppress(ArithmeticError, ValueError):
                if not self._is_equal_at(program, sample, budget):
                    return Equivalence.DIFFERENT
                has_value = True
        # ln(p - 1) has no value anywhere on the domain of ln(1 - p).
        if not has_value:
            return Equivalence.DIFFERENT
        # ln|x| differs from ln(x) only where the reference is undefined.
        adds_abs = "abs" in program.operators - self._program.operators
        has_gap = gap_count > 0 or (self._is_partial and adds_abs)
        # 2 ln(x) agrees with ln(x^2) where it is defined, but on only half of the domain.
        if has_gap or 2 * match_count < len(self._samples):
            return Equivalence.UNDECIDED
        return Equivalence.EQUIVALENT

    def _is_equal_at(self, program: _Program, sample: _Sample, budget: WorkBudget) -> bool:
        float_pairs: list[tuple[Value, Value]] = []
        if program.is_float_safe and self._program.is_float_safe:
            try:
                float_pairs = self._compute_pairs(program, sample, FLOAT_DIGITS, budget)
                for actual, expected in float_pairs:
                    # Also false for an infinity or a NaN.
                    if not abs(actual - expected) <= _FLOAT_TOLERANCE * abs(expected) < 1e290:
                        break
                else:
                    return True
            except ArithmeticError, ValueError:
                pass
        pairs = self._compute_pairs(program, sample, _HIGH_DIGITS, budget)
        if all(abs(a - b) <= _HIGH_TOLERANCE * abs(b) for a, b in pairs):
            return True
        if float_pairs and _has_stable_difference(pairs, float_pairs):
            return False
        confirming = self._compute_pairs(program, sample, _CONFIRMING_DIGITS, budget)
        return not _has_stable_difference(pairs, confirming)

    def _compute_pairs(
        self, program: _Program, sample: _Sample, digits: int, budget: WorkBudget
    ) -> list[tuple[Value, Value]]:
        weight = 1 if digits == FLOAT_DIGITS else _HIGH_PRECISION_COST
        budget.charge_work(program.cost * weight * len(sample.points))
        expected = self._get_expected(sample, digits)
        actual = program.evaluate_points(sample.points, digits)
        if len(actual) == 1 and not (program.has_arrays or self._program.has_arrays):
            return [(actual[0], expected[0])]
        return self._build_entry_pairs(actual, expected)

    def _build_entry_pairs(
        self, actual: list[Value], expected: list[Value]
    ) -> list[tuple[Value, Value]]:
        """Return pairs of numbers that are equal if the values are equivalent under `up_to`."""
        actual = [matrices.expand_identity(value, expected[0]) for value in actual]
        expected = [matrices.expand_identity(value, actual[0]) for value in expected]
        shape, expected_shape = matrices.get_shape(actual[0]), matrices.get_shape(expected[0])
        left = [entry for value in actual for entry in matrices.list_entries(value)]
        right = [entry for value in expected for entry in matrices.list_entries(value)]
        if shape != expected_shape:
            # A gradient may be laid out as a row, and 0 may stand for a zero vector.
            is_informal = shape == expected_shape[::-1] or not any(left + right)
            raise AmbiguousShapeError if is_informal else ShapeError
        pairs = list(zip(left, right, strict=True))
        if self._up_to == "constant":
            half = len(pairs) // 2
            return [(a - c, b - d) for (a, b), (c, d) in zip(pairs, pairs[half:], strict=False)]
        if self._up_to == "scale":
            actual_pivot, expected_pivot = max(pairs, key=lambda pair: abs(pair[1]))
            if expected_pivot:
                return [(a * expected_pivot, b * actual_pivot) for a, b in pairs]
        return pairs

    def _compare_rounded(
        self, expression: Expression, figures: int, budget: WorkBudget
    ) -> Equivalence:
        template, coefficients = extract_coefficients(expression)
        if not coefficients:
            return Equivalence.DIFFERENT
        program = _Program(template, self._array_size)
        usable: list[_Sample] = []
        has_gap = False

        def compute_pairs(sample: _Sample, values: dict[str, float]) -> list[tuple[Value, Value]]:
            points = tuple(point | values for point in sample.points)
            shifted = _Sample(points, sample.values)
            return self._compute_pairs(program, shifted, FLOAT_DIGITS, budget)

        def compute_residuals(values: dict[str, float]) -> list[float]:
            pairs = [pair for sample in usable for pair in compute_pairs(sample, values)]
            floor = 0.1 * sorted(abs(b) for _, b in pairs)[len(pairs) // 2] or 0.1
            return [(a - b) / max(abs(b), floor) for a, b in pairs]

        for sample in self._select_samples(program):
            try:
                compute_pairs(sample, {name: c.value for name, c in coefficients.items()})
                usable.append(sample)
            except OverflowError:
                continue
            except ZeroDivisionError, ValueError:
                has_gap = True
        if not usable:
            return Equivalence.DIFFERENT if has_gap else Equivalence.UNDECIDED
        try:
            offsets = fit_coefficients(coefficients, compute_residuals)
        except ArithmeticError, ValueError:
            return Equivalence.DIFFERENT
        if offsets is None or not all(-0.5001 < offset < 0.9999 for offset in offsets):
            return Equivalence.DIFFERENT
        # With no coefficient rounded, the difference that was found has another cause.
        if all(
            abs(offset) < 1e-6 and coefficient.figures < _MAX_FITTED_FIGURES
            for offset, coefficient in zip(offsets, coefficients.values(), strict=True)
        ):
            return Equivalence.DIFFERENT
        is_rounded = all(
            abs(offset) < 1e-6 or (offset < 0.5001 and coefficient.figures >= figures)
            for offset, coefficient in zip(offsets, coefficients.values(), strict=True)
        )
        # A truncated or too short decimal, as in 0.666x or 0.67x, is left to a person.
        if is_rounded and not has_gap and 2 * len(usable) >= len(self._samples):
            return Equivalence.EQUIVALENT
        return Equivalence.UNDECIDED
