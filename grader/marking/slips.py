"""The values that a calculation gives after one slip that no trap lists."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from drillbook.generator.formula.arithmetic import OPERATIONS
from drillbook.generator.formula.traced import TracedNumber, iter_dependencies

# The search is quadratic, and among more candidates a guess would too often match one.
MAX_NODE_COUNT = 250
MAX_MISCOUNT = 2
_OPPOSITE_OPERATIONS = {"+": "-", "-": "+", "*": "/", "/": "*"}


class Calculation:
    """The expression graph of `number`, which can be recomputed with some nodes replaced."""

    def __init__(self, number: TracedNumber) -> None:
        self.nodes = list(iter_dependencies(number))
        self._indexes = {node.node_id: index for index, node in enumerate(self.nodes)}
        self._operand_indexes = [
            [self._indexes[arg.node_id] for arg in node.args] for node in self.nodes
        ]
        self._values = [node.value for node in self.nodes]
        self._dependent_indexes: dict[tuple[int, ...], list[int]] = {}

    def __contains__(self, node: TracedNumber) -> bool:
        return node.node_id in self._indexes

    def compute_result(self, nodes: Sequence[TracedNumber], value: float) -> float:
        """Return the result with each of `nodes` set to `value`, or NaN if it has none."""
        values, indexes = self._values.copy(), tuple(self._indexes[node.node_id] for node in nodes)
        for index in indexes:
            values[index] = value
        try:
            for index in self._list_dependent_indexes(indexes):
                operands = [values[operand] for operand in self._operand_indexes[index]]
                values[index] = _compute_operation(self.nodes[index].op, operands)
        except ArithmeticError, ValueError, TypeError:
            return math.nan
        return values[-1]

    def _list_dependent_indexes(self, indexes: tuple[int, ...]) -> list[int]:
        if indexes not in self._dependent_indexes:
            changed, dependents = set(indexes), []
            for index in range(min(indexes) + 1, len(self.nodes)):
                if index not in changed and not changed.isdisjoint(self._operand_indexes[index]):
                    changed.add(index)
                    dependents.append(index)
            self._dependent_indexes[indexes] = dependents
        return self._dependent_indexes[indexes]


def _compute_operation(op: str, operands: Sequence[float]) -> float:
    if op in ("max", "min"):
        return (max if op == "max" else min)(operands[1:])
    result: float = OPERATIONS[op].compute_float(*operands)
    return result


def iter_slip_values(number: TracedNumber) -> Iterator[float]:
    """Yield `number` recomputed with one count off by one, or with one factor or term dropped.

    These are few enough for a match to be evidence of work on this variant.
    """
    calculation = Calculation(number)
    if len(calculation.nodes) > MAX_NODE_COUNT:
        return
    nodes_by_count: defaultdict[float, list[TracedNumber]] = defaultdict(list)
    for node in calculation.nodes:
        if isinstance(node.value, int) and node.op != "step":
            nodes_by_count[node.value].append(node)
        if node.op in _OPPOSITE_OPERATIONS:
            for value in _iter_binary_slips(node):
                yield calculation.compute_result([node], value)
    for count, nodes in nodes_by_count.items():
        for offset in (-1, 1):
            yield calculation.compute_result(nodes, count + offset)


def _iter_binary_slips(node: TracedNumber) -> Iterator[float]:
    left, right = (arg.value for arg in node.args)
    if node.value != left:
        yield left
    if node.op in "+*" and node.value != right:
        yield right
    # Equal counts can share a node, so each use is also miscounted alone.
    for offset in (-1, 1):
        for index, operand in enumerate((left, right)):
            if isinstance(operand, int):
                yield _replace_operand(node, {index: operand + offset})


def iter_other_slip_values(number: TracedNumber, significant_figures: int) -> Iterator[float]:
    """Yield `number` after one miscopied operand, wrong operator or omitted function.

    A guess often matches one of so many, so a match only makes a value worth a marker's attention.
    """
    calculation = Calculation(number)
    if len(calculation.nodes) > MAX_NODE_COUNT:
        return
    for node in calculation.nodes:
        if node.args and node.op != "step":
            for value in _iter_operation_slips(node, significant_figures):
                yield calculation.compute_result([node], value)
        elif node is not number:
            for value in iter_miscopied_values(node.value, significant_figures):
                yield calculation.compute_result([node], value)


def _iter_operation_slips(node: TracedNumber, significant_figures: int) -> Iterator[float]:
    operands = [arg.value for arg in node.args]
    yield operands[0]
    if node.op in _OPPOSITE_OPERATIONS:
        yield _replace_operand(node, {0: operands[1], 1: operands[0]})
        with suppress(ArithmeticError):
            yield _compute_operation(_OPPOSITE_OPERATIONS[node.op], operands)
    for index, arg in enumerate(node.args):
        if not arg.args or arg.op == "step":
            for value in iter_miscopied_values(arg.value, significant_figures):
                yield _replace_operand(node, {index: value})


def _replace_operand(node: TracedNumber, replacements: Mapping[int, float]) -> float:
    operands = [replacements.get(index, arg.value) for index, arg in enumerate(node.args)]
    try:
        return _compute_operation(node.op, operands)
    except ArithmeticError, ValueError, TypeError:
        return math.nan


def iter_miscopied_values(value: float, significant_figures: int) -> Iterator[float]:
    """Yield `value` miscounted, or with a wrong digit, digit order, sign or decimal point."""
    mantissa, _, exponent = f"{abs(value):.{significant_figures - 1}e}".partition("e")
    digits = mantissa.replace(".", "")
    length = max(len(digits.rstrip("0")), min(int(exponent) + 1, len(digits)), 1)
    texts = {
        f"{digits[:index]}{digit}{digits[index + 1 :]}"
        for index in range(length)
        for digit in "0123456789"
    } | {
        f"{digits[:index]}{digits[index + 1]}{digits[index]}{digits[index + 2 :]}"
        for index in range(length - 1)
    }
    for text in sorted(texts - {digits}):
        yield math.copysign(float(f"{text[0]}.{text[1:]}e{exponent}"), value)
    yield from (-value, value * 10, value / 10)
    if isinstance(value, int):
        yield from range(value - MAX_MISCOUNT, value)
        yield from range(value + 1, value + MAX_MISCOUNT + 1)


def is_copied_input(answer: float, number: TracedNumber) -> bool:
    """Return whether `answer` is, apart from its sign, an input to the calculation of `number`."""
    return any(
        abs(node.value) == abs(answer) for node in iter_dependencies(number) if not node.args
    )


def is_miscopied(number: float, right_number: float, significant_figures: int) -> bool:
    """Return whether one digit, a transposition, the sign or the point separates the numbers."""
    digits, right_digits = (
        f"{abs(value):.{significant_figures - 1}e}".partition("e")[0]
        for value in (number, right_number)
    )
    difference_count = sum(map(str.__ne__, digits, right_digits, strict=True))
    if not difference_count:
        return True
    is_same_scale = bool(right_number) and 0.1 < number / right_number < 10
    return is_same_scale and (difference_count == 1 or sorted(digits) == sorted(right_digits))
