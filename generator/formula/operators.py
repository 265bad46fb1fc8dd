"""The formula language's operators, for each type of value."""

from typing import Any

from drillbook.common.errors import suggest_choice
from drillbook.generator.formula.arithmetic import OPERATIONS
from drillbook.generator.formula.arrays import apply_entrywise, is_collection
from drillbook.generator.formula.context import EvaluationContext
from drillbook.generator.formula.number_format import is_short_decimal
from drillbook.generator.formula.table import TABLE_PROPERTIES, Table
from drillbook.generator.formula.traced import (
    NATIVE_NUMBER_TYPES,
    TracedNumber,
    apply_operation,
    describe_value,
    to_traced_number,
    trace_operation,
)
from drillbook.generator.formula.values import (
    NUMBER_TYPES,
    SCALAR_TYPES,
    Value,
    compare_values,
    format_label,
    is_equal,
    list_items,
    to_bool,
    to_key,
)

# The results of `compare_values` for which each relation is true.
SATISFYING_ORDERS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


def add_values(context: EvaluationContext, a: Any, b: Any, array_sources: frozenset[str]) -> Any:
    """Return `a + b`, which concatenates two strings, or two lists that are not arrays.

    `array_sources` is the result of `find_array_sources` for the sum.
    """
    if type(a) is type(b) is str:
        return context.join_texts((a, b))
    if type(a) is type(b) is list and not context.is_array_arithmetic(array_sources):
        context.charge_size([a, b])
        return a + b
    return apply_arithmetic(context, "+", a, b)


def apply_unary(context: EvaluationContext, op: str, a: Any) -> Value:
    """Return `op` applied to a number, or to each entry of a vector or a matrix."""
    if type(a) not in NUMBER_TYPES and is_collection(a):
        entries: Value = apply_entrywise(context, op, a)
        return entries
    return apply_operation(context.exact, op, a)


def apply_arithmetic(context: EvaluationContext, op: str, a: Any, b: Any) -> Any:
    """Return `a op b`, entrywise if an operand is a vector or a matrix."""
    if context.exact:
        if type(a) in NUMBER_TYPES and type(b) in NUMBER_TYPES:
            left = a if type(a) is TracedNumber else to_traced_number(a)
            right = b if type(b) is TracedNumber else to_traced_number(b)
            result = trace_operation(op, (left, right))
            if result.extra_cost:
                context.charge_cost(result.extra_cost)
            return result
    elif type(a) in NATIVE_NUMBER_TYPES and type(b) in NATIVE_NUMBER_TYPES:
        return OPERATIONS[op].compute_float(a, b)
    return apply_entrywise(context, op, a, b)


def divide_and_floor(a: Value, b: Value) -> int:
    """Return `a // b`."""
    return int(_to_exact_number(a) // _to_exact_number(b))


def compute_remainder(a: Value, b: Value) -> Any:
    """Return `a % b`."""
    return to_key(float(_to_exact_number(a) % _to_exact_number(b)))


def _to_exact_number(value: Value) -> Any:
    number = to_traced_number(value)
    return number.fraction or number.value


def select_number(context: EvaluationContext, traced: Value, plain: float) -> Value:
    """Return the form of a constant that `context` computes with."""
    return traced if context.exact else plain


def wrap_if_deciding(operand: Value, is_or: bool) -> tuple[Value, ...]:
    """Return `(operand,)` if it is the result of an `or` or an `and`, and otherwise `()`."""
    return (operand,) if to_bool(operand) == is_or else ()


def list_loop_items(context: EvaluationContext, iterable: Value, item_cost: int) -> list[Value]:
    """Return the items that `for` takes from `iterable`, and charge `item_cost` for each."""
    items = iterable if type(iterable) is list else list_items(iterable)
    context.charge_cost(item_cost * len(items))
    return items


def charge_list(context: EvaluationContext, items: list[Any]) -> list[Any]:
    """Charge the size of the new list `items`, and return it."""
    context.charge_size(items)
    return items


def build_mapping(context: EvaluationContext, pairs: list[Any]) -> dict[Any, Value]:
    """Return the mapping of the [key, value] `pairs`, and charge its size."""
    return {to_key(key): value for key, value in charge_list(context, pairs)}


def evaluate_relation(context: EvaluationContext, relation: str, a: Value, b: Value) -> bool:
    """Return whether `a relation b` is true.

    An ordering of numbers that a student would round is recorded in `context`.
    """
    if relation in ("==", "!="):
        if type(a) not in SCALAR_TYPES:
            context.charge_size([a])
        return is_equal(a, b) == (relation == "==")
    if relation in ("in", "not in"):
        items = list_items(b)
        context.charge_cost(len(items))
        if type(a) not in SCALAR_TYPES:
            context.charge_size(items)
        is_member = a in items if type(a) is str else any(is_equal(a, item) for item in items)
        return is_member == (relation == "in")
    order = compare_values(a, b)
    if (type(a) is TracedNumber and not is_short_decimal(a)) or (
        type(b) is TracedNumber and not is_short_decimal(b)
    ):
        context.record_comparison(a, b)
    return order in SATISFYING_ORDERS[relation]


def get_item(container: Any, index: Value) -> Any:
    """Return `container[index]`. A table has a column for a name and a row for a number."""
    index = index if type(index) is str else to_key(index)
    if type(container) is Table:
        if type(index) is str:
            return container.padded.get_column(index)
        container = container.padded.rows
    if type(container) is list:
        if not isinstance(index, int) or not -len(container) <= index < len(container):
            raise LookupError(
                f"a list of {len(container)} has no item {format_label(index)}; they count from 0"
            )
        return container[index]
    match container:
        case {} as mapping:  # Any mapping, tested more quickly than by `isinstance`.
            try:
                return mapping[index]
            except KeyError:
                remedy = suggest_choice(format_label(index), map(format_label, mapping))
                raise LookupError(f"there is no entry '{format_label(index)}'. {remedy}") from None
    raise TypeError(f"{describe_value(container)} has no entries")


def get_field(container: Value, name: str) -> Any:
    """Return `container.name`: a mapping's entry, or a table's property or column.

    No other Python attribute is accessible.
    """
    if type(container) is Table and name in TABLE_PROPERTIES:
        return getattr(container.padded if name == "rows" else container, name)
    return get_item(container, name)


def get_slice(
    context: EvaluationContext, container: Value, start: Value, stop: Value, stride: Value
) -> Value:
    """Return `container[start:stop:stride]`, which for a table is a table of those rows."""
    span = slice(to_key(start), to_key(stop), to_key(stride))
    if type(container) is Table:
        context.charge_size([container])
        return container.select_rows(range(len(container))[span])
    items = list_items(container)
    selected = items[span]
    context.charge_cost(len(selected if items is container else items))
    return selected
