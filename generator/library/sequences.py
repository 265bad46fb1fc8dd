"""Functions on lists and mappings."""

from collections.abc import Mapping
from functools import cmp_to_key
from typing import Any

from drillbook.generator.formula.context import EvaluationContext
from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.table import Table
from drillbook.generator.formula.values import (
    Value,
    compare_values,
    is_equal,
    list_items,
    list_values,
    to_bool,
    to_key,
)

GROUP = FunctionGroup("Sequences", keeps_trace=True)
MAX_RANGE_LENGTH = 100_000


@GROUP.register("len", "items", charges_own_cost=True)
def get_length(items: Value) -> int:
    """The number of items, entries or rows."""
    return len(items if isinstance(items, (list, Table, dict, Mapping)) else list_items(items))


@GROUP.register("range", "bounds")
def build_range(*bounds: Value) -> list[int]:
    """`range(3)` is 0, 1, 2 and `range(1, 4)` is 1, 2, 3. A third number is the stride."""
    numbers = range(*map(to_key, bounds))
    if len(numbers) > MAX_RANGE_LENGTH:
        raise ValueError(
            f"a range may hold at most {MAX_RANGE_LENGTH:,} numbers, got {len(numbers):,}"
        )
    return list(numbers)


@GROUP.register("keys", "mapping")
def get_keys(mapping: Value) -> list[Value]:
    """A mapping's keys, or the indexes of a repeated step."""
    return list_items(mapping)


@GROUP.register("values", "mapping")
def get_values(mapping: Value) -> list[Value]:
    """A mapping's values, or those of a repeated step."""
    return list_values(mapping)


@GROUP.register("items", "collection")
def list_pairs(collection: Value) -> list[list[Value]]:
    """The [key, value] pairs of a mapping, or the [position, item] pairs of a list."""
    pairs = (
        collection.items() if isinstance(collection, Mapping) else enumerate(list_items(collection))
    )
    return [list(pair) for pair in pairs]


@GROUP.register("zip", "lists")
def zip_lists(*lists: Value) -> list[list[Value]]:
    """The lists' first items together, then their second, and so on."""
    columns = [list_values(items) for items in lists]
    if len({len(column) for column in columns}) > 1:
        lengths = " and ".join(str(len(column)) for column in columns)
        raise ValueError(f"lists of {lengths} items do not pair")
    return [list(row) for row in zip(*columns, strict=True)]


@GROUP.register("get", "mapping", "name", "default")
def get_entry(mapping: Any, key: Value, default: Value = None) -> Any:
    """The entry `name`, or `default` where there is none."""
    return mapping[to_key(key)] if to_key(key) in mapping else default


@GROUP.register("position", "items", "wanted")
def find_index(items: Value, target: Value) -> int:
    """Where `wanted` first stands in the list, counting from 0."""
    for index, item in enumerate(list_items(items)):
        if is_equal(item, target):
            return index
    raise ValueError(f"{target} is not in the list")


@GROUP.register("sorted", "items", "by", "descending")
def sort_items(items: Value, sort_keys: Value = None, descending: Value = False) -> list[Value]:
    """A list in order, or in the order of the parallel list `by`. Ties keep their order.

    A mapping gives its keys in the order of their values.
    """
    keys = list_values(items if sort_keys is None else sort_keys)
    to_comparable = cmp_to_key(compare_values)
    pairs = zip_lists(list_items(items), keys)
    pairs.sort(key=lambda pair: to_comparable(pair[1]), reverse=to_bool(descending))
    return [item for item, _ in pairs]


@GROUP.register("unique", "items")
def list_unique(items: Value) -> list[Value]:
    """The distinct values in order of first appearance, without missing ones."""
    return list(count_occurrences(items))


@GROUP.register("known", "items")
def drop_missing(items: Value) -> list[Any]:
    """The values that are not missing."""
    return [item for item in list_values(items) if item is not None]


@GROUP.register("without", "items", "unwanted")
def exclude_items(context: EvaluationContext, items: Value, *excluded: Value) -> list[Value]:
    """The list less the values named."""
    for _ in excluded[1:]:
        context.charge_size([items])
    return [item for item in list_items(items) if not any(is_equal(item, x) for x in excluded)]


@GROUP.register("flatten", "lists")
def flatten_lists(lists: Value) -> list[Value]:
    """The items of several lists, in one."""
    return [item for items in list_values(lists) for item in list_values(items)]


@GROUP.register("count", "items", "wanted")
def count_matches(context: EvaluationContext, items: Value, *targets: Value) -> int:
    """How many items equal `wanted`; with no `wanted`, how many are true."""
    if not targets:
        return sum(map(to_bool, list_values(items)))
    values = list_values(items)
    context.charge_cost(len(values) * (len(targets) - 1))
    return sum(map(values.count, map(to_key, targets)))


@GROUP.register("tally", "items", "among")
def count_occurrences(items: Value, categories: Value = None) -> dict[Any, int]:
    """How often each value occurs. `among` fixes the values counted and their order."""
    counts: dict[Any, int] = {}
    for item in list_values(items):
        if item is not None:
            key = item if type(item) is str else to_key(item)
            counts[key] = counts.get(key, 0) + 1
    if categories is None:
        return counts
    return {key: counts.get(key, 0) for key in map(to_key, list_items(categories))}


@GROUP.register("all", "conditions")
def is_all_true(conditions: Value) -> bool:
    """Whether every item is true."""
    return all(map(to_bool, list_values(conditions)))


@GROUP.register("any", "conditions")
def is_any_true(conditions: Value) -> bool:
    """Whether some item is true."""
    return any(map(to_bool, list_values(conditions)))
