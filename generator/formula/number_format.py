"""Formats traced numbers and their working as text and as LaTeX."""

import operator
from copy import replace
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from drillbook.generator.formula.error_propagation import fits_in_figures
from drillbook.generator.formula.traced import TracedNumber, unwrap_step_result, wrap_step_result

DISPLAY_FIGURES = 4
MAX_SHORT_DECIMAL_FIGURES = 6
MAX_DISPLAY_DENOMINATOR = 10**7
MAX_SIMPLE_DENOMINATOR = 1000
MAX_TERM_COUNT = 24
# Working is omitted beyond this many characters. Reusing a value can double it at each operation.
MAX_WORKING_LENGTH = 20_000
SELECTION_OPERATIONS = ("max", "min")
# Precedence levels, lowest first.
SUM, PRODUCT, FRACTION, ATOM = range(4)


class _WorkingTooLongError(Exception):
    """The LaTeX for a calculation exceeds MAX_WORKING_LENGTH."""


@lru_cache(maxsize=4096, typed=True)
def format_decimal(
    value: float, significant_figures: int = DISPLAY_FIGURES, *, pad: bool = False
) -> str:
    """Return `value` as 0.7059, or as 1.2e-9 if it is tiny or huge. `pad` keeps trailing zeros."""
    if isinstance(value, int) or not value:
        return str(int(value))
    number = Context(significant_figures, ROUND_HALF_UP).create_decimal(f"{value:.15g}")
    number = (
        number.quantize(Decimal(1).scaleb(number.adjusted() + 1 - significant_figures))
        if pad
        else number.normalize()
    )
    return f"{number:f}" if -5 < number.adjusted() < 9 else f"{number:e}".replace("+", "")


def format_decimal_tex(
    value: float, significant_figures: int = DISPLAY_FIGURES, *, pad: bool = False
) -> str:
    """Return the result of `format_decimal` as LaTeX."""
    return convert_decimal_to_tex(format_decimal(value, significant_figures, pad=pad))


def convert_decimal_to_tex(text: str) -> str:
    """Return the LaTeX for `text`, a result of `format_decimal`."""
    mantissa, _, exponent = text.partition("e")
    return rf"{mantissa} \times 10^{{{exponent}}}" if exponent else mantissa


def is_short_decimal(number: TracedNumber) -> bool:
    """Return whether `number` is an integer, or is exact in MAX_SHORT_DECIMAL_FIGURES figures."""
    if number.fraction is None:
        return False
    return isinstance(number.value, int) or fits_in_figures(number.value, MAX_SHORT_DECIMAL_FIGURES)


def _get_count_ratio(number: TracedNumber) -> tuple[int, int] | None:
    """Return the unreduced numerator and denominator, if `number` is a quotient of integers."""
    expression = unwrap_step_result(number)
    while expression.op in SELECTION_OPERATIONS:
        expression = unwrap_step_result(expression.args[0])
    if expression.op != "/":
        return None
    numerator, denominator = expression.args[0].value, expression.args[1].value
    if isinstance(numerator, int) and isinstance(denominator, int) and denominator > 0:
        return numerator, denominator
    return None


def _get_display_ratio(number: TracedNumber) -> tuple[int, int] | None:
    """Return the fraction to display for `number`, or None if a decimal is more readable."""
    counts, fraction = _get_count_ratio(number), number.fraction
    if counts and (0 <= counts[0] <= counts[1] or not is_short_decimal(number)):
        return counts
    if fraction is None or is_short_decimal(number) or number.prefers_decimal:
        return None
    is_simple = fraction.denominator <= MAX_SIMPLE_DENOMINATOR
    return (fraction.numerator, fraction.denominator) if is_simple else None


def _format_fraction_tex(numerator: int, denominator: int) -> str:
    return rf"{'-' if numerator < 0 else ''}\frac{{{abs(numerator)}}}{{{denominator}}}"


def _format_digits(number: TracedNumber) -> str:
    is_decimal_input = not number.args and number.prefers_decimal
    if is_decimal_input or is_short_decimal(number):
        digits = format_decimal(number.value, 12)
        is_padded = "e" not in digits and len(digits.partition(".")[2]) < number.min_decimal_places
        return f"{Decimal(digits):.{number.min_decimal_places}f}" if is_padded else digits
    return format_decimal(number.value, pad=True)


def format_number_text(number: TracedNumber) -> str:
    """Return `number` without its working, for a sentence or a table cell."""
    ratio = _get_display_ratio(number)
    return f"{ratio[0]}/{ratio[1]}" if ratio else _format_digits(number)


def format_number_tex(number: TracedNumber) -> str:
    """Return `number` without its working, as LaTeX."""
    if type(number.value) is int and not number.args and not number.min_decimal_places:
        return str(number.value)
    ratio = _get_display_ratio(number)
    return _format_fraction_tex(*ratio) if ratio else convert_decimal_to_tex(_format_digits(number))


def format_result_segments(number: TracedNumber) -> list[str]:
    """Return LaTeX for the exact fraction, if it is useful, and for the decimal.

    Each segment starts with its relation, = or ≈.
    """
    fraction = number.fraction
    segments = []
    if isinstance(fraction, Fraction) and 1 < fraction.denominator <= MAX_DISPLAY_DENOMINATOR:
        is_simple = fraction.denominator <= MAX_SIMPLE_DENOMINATOR and not is_short_decimal(number)
        if is_simple or not number.prefers_decimal:
            segments.append("= " + _format_fraction_tex(fraction.numerator, fraction.denominator))
    relation = "= " if is_short_decimal(number) or not number.value else r"\approx "
    return [*segments, relation + convert_decimal_to_tex(_format_digits(number))]


def format_working_segments(number: TracedNumber) -> list[str]:
    """Return LaTeX for the calculation, then its result: `= 3/5`, `· 1/5`, `= 3/25`, `= 0.12`."""
    expression = unwrap_step_result(number)
    segments = []
    if expression.args and (terms := _format_working_terms(expression)):
        segments = [f"= {terms[0]}", *terms[1:]]
        evaluated = _evaluate_candidates(expression)
        if evaluated is not expression and (terms := _format_working_terms(evaluated)):
            first, *rest = terms
            if [f"= {first}", *rest] != segments:
                segments += [f"= {first}", *rest]
    counts = _get_count_ratio(number)
    results = [f"= {_format_fraction_tex(*counts)}"] if counts else []
    for result in [*results, *format_result_segments(number)]:
        if segments[-1:] != [result]:
            segments.append(result)
    return segments


def _evaluate_candidates(node: TracedNumber, depth: int = 3) -> TracedNumber:
    """Return `node` with each candidate of a max or min as one number; itself if it has none."""
    if node.op in SELECTION_OPERATIONS:
        return replace(node, args=tuple(map(wrap_step_result, node.args)))
    if node.op == "step" or not depth or not node.args:
        return node
    args = tuple([_evaluate_candidates(arg, depth - 1) for arg in node.args])
    return (
        node if all(map(operator.is_, args, node.args, strict=True)) else replace(node, args=args)
    )


def format_working_tex(number: TracedNumber) -> str:
    """Return LaTeX for the calculation that produced `number`, without the result."""
    return " ".join(_format_working_terms(unwrap_step_result(number))) or format_number_tex(number)


def _format_working_terms(expression: TracedNumber) -> list[str]:
    """Return the terms of `expression`, or none if it is too long or too deep to print."""
    try:
        return _format_terms(expression)
    except _WorkingTooLongError, RecursionError:
        return []


def _format_terms(node: TracedNumber) -> list[str]:
    """Return the LaTeX for `node`, split before each outermost operator."""
    chain_ops = ("+", "-") if node.op in ("+", "-") else ("*",) if node.op == "*" else ()
    if not chain_ops:
        return [_format_node(node)[0]]
    terms = []
    while node.op in chain_ops:
        terms.append((node.op, node.args[1]))
        node = node.args[0]
    terms.reverse()
    first = _format_operand(node, PRODUCT if chain_ops == ("*",) else SUM, is_leading=True)
    if len(terms) > MAX_TERM_COUNT:
        dots = r"\cdots" if chain_ops == ("*",) else r"+ \cdots"
        return [first, *(_format_term(*term) for term in terms[:3]), dots, _format_term(*terms[-1])]
    return [first, *(_format_term(*term) for term in terms)]


def _format_term(op: str, operand: TracedNumber) -> str:
    if op == "*":
        return rf"\cdot {_format_operand(operand, PRODUCT)}"
    if op == "-":
        return f"- {_format_operand(operand, PRODUCT)}"
    term = _format_operand(operand, PRODUCT, is_leading=True)
    return term if term.startswith("-") else f"+ {term}"


def _format_operand(node: TracedNumber, min_precedence: int, *, is_leading: bool = False) -> str:
    """Return the LaTeX for `node`, in parentheses if its precedence or its sign needs them."""
    tex, precedence = _format_node(node)
    is_unambiguous = precedence >= min_precedence and (is_leading or not tex.startswith("-"))
    return tex if is_unambiguous else _add_parentheses(tex)


def _add_parentheses(tex: str) -> str:
    return rf"\left({tex}\right)" if r"\frac" in tex else f"({tex})"


def _format_node(node: TracedNumber) -> tuple[str, int]:
    """Return the LaTeX for `node` and its precedence."""
    if node.op in ("number", "step"):
        tex = format_number_tex(node)
        return tex, PRODUCT if r"\times" in tex else FRACTION if r"\frac" in tex else ATOM
    result = _format_operation(node)
    if len(result[0]) > MAX_WORKING_LENGTH:
        raise _WorkingTooLongError
    return result


def _format_operation(node: TracedNumber) -> tuple[str, int]:
    args = node.args
    match node.op:
        case "+" | "-":
            return " ".join(_format_terms(node)), SUM
        case "*":
            return " ".join(_format_terms(node)), PRODUCT
        case "/":
            return rf"\frac{{{_format_node(args[0])[0]}}}{{{_format_node(args[1])[0]}}}", FRACTION
        case "^" if args[1].value == 1:
            return _format_node(args[0])
        case "^":
            return f"{_format_operand(args[0], ATOM)}^{{{_format_node(args[1])[0]}}}", FRACTION
        case "neg":
            return f"-{_format_operand(args[0], PRODUCT)}", PRODUCT
        case "abs":
            return rf"\left|{_format_node(args[0])[0]}\right|", ATOM
        case "log":
            base = format_number_tex(args[1])
            return rf"\log_{{{base}}} {_format_operand(args[0], FRACTION)}", PRODUCT
        case "ln":
            return rf"\ln {_format_operand(args[0], FRACTION)}", PRODUCT
        case "exp":
            power = _format_node(args[0])[0]
            tex = rf"\exp{_add_parentheses(power)}" if r"\frac" in power else f"e^{{{power}}}"
            return tex, FRACTION
        case "sqrt":
            return rf"\sqrt{{{_format_node(args[0])[0]}}}", ATOM
        case "choose":
            return rf"\binom{{{_format_node(args[0])[0]}}}{{{_format_node(args[1])[0]}}}", ATOM
        case "factorial":
            return f"{_format_operand(args[0], ATOM)}!", FRACTION
        case "max" | "min":
            candidates = r",\ ".join(_format_node(arg)[0] for arg in args[1:])
            return rf"\{node.op}{_add_parentheses(candidates)}", ATOM
        case "sin" | "cos" | "tan" | "tanh" | "atan":
            name = node.op.replace("atan", "arctan")
            return rf"\{name}{_add_parentheses(_format_node(args[0])[0])}", ATOM
        case "pi":
            return r"\pi", ATOM
    raise ValueError(f"no notation for the operation {node.op!r}")
