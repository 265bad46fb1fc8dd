"""Small changes to an expression that resemble a student's slips."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from drillbook.generator.symbolic.construction import (
    build_negation,
    build_number,
    build_operation,
)
from drillbook.generator.symbolic.tree import (
    ONE,
    TWO,
    Expression,
    Number,
    Operation,
    Symbol,
    iter_symbol_names,
    list_nodes,
)

_CONFUSED_FUNCTIONS = {
    "sin": "cos", "cos": "sin", "tanh": "sigmoid", "sigmoid": "tanh", "max": "min", "min": "max",
    "transpose": "inverse", "inverse": "transpose", "trace": "det", "det": "trace",
}  # fmt: skip


class Mutation(NamedTuple):
    """The replacement of the subexpression `old` by `new`."""

    old: Expression
    new: Expression

    def apply(self, expression: Expression) -> Expression:
        """Return `expression` with the first occurrence of `old` replaced, if it has one."""
        if expression == self.old:
            return self.new
        if isinstance(expression, Operation):
            for index, operand in enumerate(expression.operands):
                if (changed := self.apply(operand)) != operand:
                    before, after = expression.operands[:index], expression.operands[index + 1 :]
                    with suppress(ZeroDivisionError):
                        return build_operation(expression.operator, *before, changed, *after)
        return expression


def list_mutations(expression: Expression) -> list[Mutation]:
    """Return the mutations of `expression`. Some lengthen it, some shorten it, most do neither."""
    symbols = [Symbol(name) for name in dict.fromkeys(iter_symbol_names(expression))]
    mutations = [
        Mutation(node, replacement)
        for node in list_nodes(expression)
        for replacement in _iter_replacements(node, symbols)
    ]
    scaled = [
        build_negation(expression),
        _build_double(expression),
        _build_half(expression),
    ]
    if len(mutations) < 6:
        scaled += [build_operation("add", expression, build_number(n)) for n in (1, -1)]
    return list(dict.fromkeys([*mutations, *(Mutation(expression, new) for new in scaled)]))


def _build_double(expression: Expression) -> Expression:
    """Put a factor of 2 where a person would: in the numerator, or on the first term."""
    match expression:
        case Operation("divide" | "negate" | "add" as operator, (first, *rest)):
            return build_operation(operator, _build_double(first), *rest)
    return build_operation("multiply", TWO, expression)


def _build_half(expression: Expression) -> Expression:
    match expression:
        case Operation("divide", (left, right)):
            return build_operation("divide", left, build_operation("multiply", TWO, right))
        case Operation("negate" | "add" as operator, (first, *rest)):
            return build_operation(operator, _build_half(first), *rest)
        case Operation("multiply", (Number(int(value), 0), *rest)) if value % 2 == 0:
            return build_operation("multiply", Number(value // 2), *rest)
    return build_operation("divide", expression, TWO)


def _iter_replacements(node: Expression, symbols: list[Symbol]) -> Iterator[Expression]:
    match node:
        case Number(value, places):
            unit = Fraction(1, 10**places)
            for other in (
                value + unit,
                value - unit,
                value + 2 * unit,
                value * 2,
                value - 2 * unit,
            ):
                if other > 0:
                    yield build_number(other, prefers_decimal=True)
        case Symbol():
            yield from (symbol for symbol in symbols if symbol != node)
        case Operation("add", terms):
            for index, term in enumerate(terms):
                before, after = terms[:index], terms[index + 1 :]
                yield build_operation("add", *before, build_negation(term), *after)
        case Operation("multiply", factors):
            for index, factor in enumerate(factors):
                before, after = factors[:index], factors[index + 1 :]
                yield build_operation("multiply", *before, *after)
                if isinstance(factor, Operation) and factor.operator == "inverse":
                    yield build_operation("multiply", *before, *after, factor)
        case Operation("divide", (Operation("ln") as logarithm, Operation("ln", (Number(),)))):
            yield logarithm
        case Operation("divide", (left, right)):
            yield build_operation("divide", right, left)
            yield build_operation("divide", left, build_operation("power", right, TWO))
            if left != ONE:
                yield build_operation("multiply", left, right)
        case Operation("exp", (argument,)):
            yield build_operation("exp", build_negation(argument))
        case Operation("negate" | "sqrt", (operand,)):
            yield operand
        case Operation(name, operands) if name in _CONFUSED_FUNCTIONS:
            yield Operation(_CONFUSED_FUNCTIONS[name], operands)
            if name in ("transpose", "inverse"):
                yield operands[0]
