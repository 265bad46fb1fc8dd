"""Tables of logarithms, exponentials and roots, for an exam without calculators.

Their contents do not depend on the draw, so they reveal no answer.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache

from drillbook.generator.content.blocks import Blocks, InlineContent, Math, TableBlock
from drillbook.generator.formula.arrays import iter_entries
from drillbook.generator.formula.error_propagation import TABLE_DECIMAL_PLACES
from drillbook.generator.formula.interpolation import parse_markdown
from drillbook.generator.formula.traced import TracedNumber, iter_dependencies
from drillbook.generator.variant.variant import Variant


def build_value_tables(variants: Iterable[Variant], *, large_print: bool = False) -> Blocks:
    """Return one table for each function that an answer in `variants` depends on."""
    column_count = 5 if large_print else 10
    functions = {
        (node.op, node.args[1].value if node.op == "log" else 0)
        for variant in variants
        for part in variant.parts
        if part.step_reference
        for entry in iter_entries(variant.exact_evaluator.evaluate_reference(part.reference))
        if type(entry) is TracedNumber
        for node in iter_dependencies(entry)
        if node.op in ("log", "ln", "exp", "sqrt")
    }
    return tuple(
        block
        for operation, base in sorted(functions)
        for block in _build_function_section(operation, base, column_count)
    )


@cache
def _build_function_section(operation: str, base: float, column_count: int) -> Blocks:
    if operation == "exp":
        instructions = (
            "**Values of** $e^x$. Round $x$ to two decimal places, and use $e^{a+b} = e^a e^b$ "
            "and $e^{-x} = 1/e^x$."
        )
        integer_tables = (
            _build_integer_power_table(range(x, x + column_count))
            for x in range(1, 11, column_count)
        )
        return (
            *parse_markdown(instructions),
            _build_lookup_table("x", math.exp, 0.01, column_count),
            *integer_tables,
        )
    if operation == "sqrt":
        instructions = (
            r"**Values of** $\sqrt{n}$. For a ratio, use $\sqrt{a/b} = \sqrt{a}/\sqrt{b}$. "
            r"Round any other number to two significant figures and take out powers "
            r"of 10, as in $\sqrt{0.37} = \sqrt{37}/10$ and $\sqrt{2.4} = \sqrt{24}/\sqrt{10}$. "
            r"Take $\sqrt{2\pi} = 2.5066$."
        )
        return (*parse_markdown(instructions), _build_lookup_table("n", math.sqrt, 1, column_count))
    name = r"\ln" if operation == "ln" else rf"\log_{{{base:g}}}"
    instructions = (
        rf"**Values of** ${name} n$. For a ratio, use ${name} (a/b) = {name} a - {name} b$. "
        "Round any other number to two significant figures, as in "
        rf"${name} 0.37 = {name} 37 - 2 {name} 10$."
    )
    return (
        *parse_markdown(instructions),
        _build_lookup_table("n", lambda n: math.log(n, base or math.e), 1, column_count),
    )


def _build_integer_power_table(exponents: range) -> TableBlock:
    header: tuple[InlineContent, ...] = ((Math("x"),), *((str(x),) for x in exponents))
    row: tuple[InlineContent, ...] = ((Math("e^x"),), *((f"{math.exp(x):.5g}",) for x in exponents))
    return TableBlock(header, (row,), row_labels=True)


def _build_lookup_table(
    variable: str, function: Callable[[float], float], step: float, column_count: int
) -> TableBlock:
    """Return `function` at 100 multiples of `step`; the argument is row label plus column label."""

    def format_cell(index: int) -> str:
        return f"{function(index * step):.{TABLE_DECIMAL_PLACES}f}" if index or step < 1 else "–"

    header: tuple[InlineContent, ...] = (
        (Math(variable),),
        *((f"+{offset * step:g}",) for offset in range(column_count)),
    )
    rows = tuple(
        (
            (f"{row_start * step:g}",),
            *((format_cell(row_start + offset),) for offset in range(column_count)),
        )
        for row_start in range(0, 100, column_count)
    )
    return TableBlock(header, rows, row_labels=True)
