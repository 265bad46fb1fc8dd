"""The interface between a compiled formula and the evaluator that runs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any

from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import NUMBER_TYPES, Value

type LocalVariables = Mapping[str, Value]
type CompiledExpression = Callable[[EvaluationContext, LocalVariables], Value]

# One unit is about one cell or list item accessed. The bank's heaviest problem uses under 1%.
MAX_EVALUATION_COST = 5_000_000
ITERATION_COST = 10
# A row of a table costs one unit more for each so many columns.
COLUMNS_PER_COST_UNIT = 16
# Comparing or hashing a text is not charged, so its length is limited.
MAX_TEXT_LENGTH = 200_000


class EvaluationBudgetError(Exception):
    """An evaluation's cost exceeded MAX_EVALUATION_COST."""


class LazyMapping(Mapping[Any, Value]):
    """A mapping whose values are evaluated on demand."""

    __slots__ = ()

    @abstractmethod
    def count_known_entries(self) -> int:
        """Return the number of entries at every depth, as far as they have been listed."""


def measure_size(values: Sequence[Value]) -> int:
    """Return the recursive size of `values` in cost units, counting no further than the budget."""
    size = 0
    pending: list[Collection[Any]] = [values]
    for collection in pending:
        size += len(collection)
        for value in collection:
            value_type = type(value)
            if value_type in NUMBER_TYPES:
                continue
            if value_type is str:
                size += len(value) >> 2
            elif value_type is list:
                pending.append(value)
            elif value_type is dict:
                pending.append(value.values())
            elif value_type is Table:
                size += len(value) * (1 + len(value.cells) // COLUMNS_PER_COST_UNIT)
            elif value is not None and isinstance(value, LazyMapping):
                size += value.count_known_entries()
        if size > MAX_EVALUATION_COST:
            break
    return size


class EvaluationContext(ABC):
    """`exact` selects traced numbers instead of floats. `random` is set only during a draw."""

    __slots__ = ("exact", "has_fixed_values", "random", "total_cost")

    def __init__(self, exact: bool, random: Random | None = None) -> None:
        self.exact = exact
        self.random = random
        self.total_cost = 0
        self.has_fixed_values = False  # Whether a student's answers replace some steps.

    def charge_cost(self, cost: int) -> None:
        """Add `cost` to the total, and raise EvaluationBudgetError if that exceeds the limit."""
        self.total_cost += cost
        if self.total_cost > MAX_EVALUATION_COST:
            raise EvaluationBudgetError

    def charge_size(self, values: Sequence[Value]) -> None:
        """Charge the recursive size of `values`, which bounds growth by repeated doubling."""
        self.total_cost += measure_size(values)
        if self.total_cost > MAX_EVALUATION_COST:
            raise EvaluationBudgetError

    def join_texts(self, texts: Sequence[str], separator: str = "") -> str:
        """Return `separator.join(texts)`, and charge its length, which MAX_TEXT_LENGTH limits."""
        length = sum(map(len, texts)) + len(separator) * (len(texts) - 1)
        if length > MAX_TEXT_LENGTH:
            raise EvaluationBudgetError
        self.charge_cost(len(texts) + (length >> 2))
        return separator.join(texts)

    @abstractmethod
    def get_value(self, name: str) -> Value:
        """Return the value of the setting, fact, drawn parameter or step `name`."""

    @abstractmethod
    def get_entry(self, name: str, indexes: tuple[Value, ...]) -> Value:
        """Return the repeated step `name`, subscripted with each of `indexes` in turn."""

    def is_variable(self, name: str) -> bool:
        """Return whether `name` is one of the spec's `variables`."""
        return False

    @abstractmethod
    def call_function(self, name: str, arguments: list[Value]) -> Value:
        """Return the result of the spec's function `name` for `arguments`."""

    @abstractmethod
    def is_array_arithmetic(self, array_sources: frozenset[str]) -> bool:
        """Return whether a list from an expression with `array_sources` is a vector or matrix."""

    @abstractmethod
    def get_base_evaluator(self) -> EvaluationContext:
        """Return the same evaluation without trap overrides."""

    @abstractmethod
    def record_comparison(self, winner: Value, runner_up: Value) -> None:
        """Record that two numbers were compared, so that the sampler can reject a near tie."""

    @abstractmethod
    def record_tie(self, winners: list[Value]) -> None:
        """Record that each of `winners` is a right answer to the step being evaluated."""
