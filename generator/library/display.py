"""Formatting of values for questions and solutions."""

from typing import Any

from drillbook.generator.content.display_values import MarkdownValue, TableValue, TexValue
from drillbook.generator.formula.array_format import format_array_tex
from drillbook.generator.formula.arrays import describe_array, find_dimensions
from drillbook.generator.formula.context import EvaluationContext
from drillbook.generator.formula.functions import FunctionGroup
from drillbook.generator.formula.number_format import (
    format_decimal,
    format_decimal_tex,
    format_number_tex,
    format_working_tex,
)
from drillbook.generator.formula.traced import to_traced_number
from drillbook.generator.formula.values import (
    Value,
    format_text_fragment,
    list_items,
    list_values,
    to_bool,
    to_key,
)
from drillbook.generator.formula.written_precision import pad_number
from drillbook.generator.library.arithmetic import round_half_away

GROUP = FunctionGroup("Display", keeps_trace=True)


@GROUP.register("prose", "text")
def as_markdown(text: Value) -> MarkdownValue:
    """Text from a story or a pool, read as Markdown with maths. Other text is shown as it is."""
    return MarkdownValue(format_text_fragment(text))


@GROUP.register("tex", "text")
def as_tex(text: Value) -> TexValue:
    """Text read as LaTeX maths."""
    return TexValue(format_text_fragment(text))


@GROUP.register("decimal", "x", "figures")
def display_decimal(x: Value, significant_figures: Value = 4) -> TexValue:
    """A number as a decimal, to at most that many significant figures."""
    value = to_traced_number(x).value
    return TexValue(format_decimal_tex(value, min(to_key(significant_figures), 15)))


@GROUP.register("fixed", "x", "places")
def display_fixed(x: Value, decimal_places: Value) -> Any:
    """A number to exactly that many decimal places, with its trailing zeros: 0.20."""
    return pad_number(float(round_half_away(x, decimal_places)), to_key(decimal_places))


@GROUP.register("percent", "x")
def format_percent(x: Value) -> str:
    """0.035 as 3.5%."""
    return f"{format_decimal(to_traced_number(x).value * 100.0, 6)}%"


@GROUP.register("working", "x")
def display_working(x: Value) -> TexValue:
    """The calculation that gave `x`, with its numbers put in."""
    return TexValue(format_working_tex(to_traced_number(x)))


@GROUP.register("vector", "numbers")
def display_vector(numbers: Value) -> TexValue:
    """Numbers as (1, -2, 0.5)."""
    entries = r",\ ".join(format_number_tex(to_traced_number(x)) for x in list_values(numbers))
    return TexValue(rf"\left({entries}\right)")


@GROUP.register("matrix", "rows")
def display_matrix(rows: Value) -> TexValue:
    """A matrix in square brackets. A vector is shown as a column, and `[v]` as a row."""
    if find_dimensions(rows) is None:
        raise ValueError(f"matrix(): rows must be an array, got {describe_array(rows)}")
    return TexValue(format_array_tex(rows))


@GROUP.register("linear", "weights", "names", "bias")
def display_linear_combination(weights: Value, names: Value, bias: Value = 0) -> TexValue:
    """Weights, their variables' LaTeX names and a bias, as 2 x_1 - x_2 + 0.5."""
    terms = []
    for weight, name in [*zip(list_values(weights), list_items(names), strict=True), (bias, "")]:
        coefficient = format_number_tex(to_traced_number(weight))
        magnitude = coefficient.removeprefix("-")
        if magnitude != "0":
            sign = "+" if magnitude == coefficient else "-"
            terms.append(f"{sign} {'' if magnitude == '1' and name else magnitude} {name}")
    return TexValue(" ".join(terms).removeprefix("+ ") or "0")


@GROUP.register("join", "items", "separator", "last")
def join_labels(
    context: EvaluationContext, items: Value, separator: str = ", ", last_separator: str = ""
) -> str:
    """Labels as one text. `last` stands before the final one, as in `join(xs, last=' and ')`."""
    *leading, last = [format_text_fragment(item) for item in list_values(items)] or [""]
    if not leading:
        return last
    return context.join_texts(
        (context.join_texts(leading, separator), last), last_separator or separator
    )


@GROUP.register("capital", "text")
def to_sentence_case(text: Value) -> str:
    """The text with its first letter a capital."""
    label = format_text_fragment(text)
    return label[:1].upper() + label[1:]


@GROUP.register("grid", "header", "rows", "row_labels")
def display_table(header: Value, rows: Value, has_row_labels: Value = True) -> TableValue:
    """A table to show, from a header and a list of rows. Each row begins with its own label."""
    body = tuple(tuple(list_values(row)) for row in list_values(rows))
    header_cells = tuple(list_items(header))
    for row in body:
        if len(row) != len(header_cells):
            raise ValueError(
                "each row of a grid needs as many cells as its header: "
                f"expected {len(header_cells)}, got {len(row)}"
            )
    return TableValue(header_cells, body, to_bool(has_row_labels))
