"""Expression trees as LaTeX, and as plain text that the formula reader reads back."""

from fractions import Fraction

from drillbook.generator.symbolic.names import ACCENTS, GREEK_LETTERS, split_name
from drillbook.generator.symbolic.tree import Expression, Number, Operation, Symbol

_SUM, _PRODUCT, _QUOTIENT, _POWER, _ATOM = range(5)
_PRECEDENCE = {
    **dict.fromkeys(("add", "negate"), _SUM),
    **dict.fromkeys(("multiply", "dot", "hadamard"), _PRODUCT),
    "divide": _QUOTIENT,
    **dict.fromkeys(("power", "transpose", "inverse", "factorial"), _POWER),
}
_TEXT_CONSTANTS = {"e": "exp(1)", "pi": "pi", "identity": "I"}
_LATEX_TEMPLATES = {
    "e": "e",
    "pi": r"\pi",
    "identity": "I",
    "divide": r"\frac{%s}{%s}",
    "binomial": r"\binom{%s}{%s}",
    "sqrt": r"\sqrt{%s}",
    "abs": r"\left|%s\right|",
    "norm": r"\left\|%s\right\|",
    "norm1": r"\left\|%s\right\|_1",
    "infinity": r"\infty",
}
_LATEX_FUNCTIONS = {"sigmoid": r"\sigma", "trace": r"\operatorname{tr}"} | {
    name: f"\\{name}"
    for name in ("ln", "exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "max", "min", "det")
}
_LATEX_SUFFIXES = {"transpose": r"^{\top}", "inverse": "^{-1}", "factorial": "!"}
_LATEX_INFIXES = {"dot": r" \cdot ", "hadamard": r" \odot "}


def format_text(expression: Expression) -> str:
    """Return plain text with explicit operators, which has exactly one interpretation."""
    match expression:
        case Number():
            return _format_number(expression)
        case Symbol(name):
            return name
        case Operation("add", terms):
            return _join_terms([_format_text_operand(t, _get_term_precedence(t)) for t in terms])
        case Operation("negate", (operand,)):
            return "-" + _format_text_operand(operand, _PRODUCT)
        case Operation("multiply", factors):
            return "*".join(_format_text_operand(factor, _POWER) for factor in factors)
        case Operation("divide", (left, right)):
            numerator = _format_text_operand(left, _PRODUCT)
            if (
                isinstance(left, Operation)
                and left.operator == "power"
                and isinstance(right, Number)
            ):
                numerator = f"({numerator})"
            return f"{numerator}/{_format_text_operand(right, _POWER)}"
        case Operation("power", (Operation("e"), exponent)):
            return f"exp({format_text(exponent)})"
        case Operation("power", operands):
            return "^".join(_format_text_operand(operand, _ATOM) for operand in operands)
        case Operation("transpose", (operand,)):
            return _format_text_operand(operand, _ATOM) + "^T"
    if not expression.operands:
        return _TEXT_CONSTANTS[expression.operator]
    arguments = ", ".join(map(format_text, expression.operands))
    return f"{_get_function_name(expression.operator)}({arguments})"


def format_latex(expression: Expression) -> str:
    """Return LaTeX for maths mode that shows how the expression is grouped."""
    match expression:
        case Number():
            return _format_number(expression)
        case Symbol(name):
            return _format_latex_name(name)
        case Operation("divide", (Operation("ln", (x,)), Operation("ln", (Number() as base,)))):
            return rf"\log_{{{_format_number(base)}}}{add_latex_brackets(format_latex(x))}"
        case Operation("add"):
            return " ".join(format_latex_terms(expression))
        case Operation("exp", (exponent,)) if r"\frac" not in (text := format_latex(exponent)):
            return f"e^{{{text}}}"
        case Operation("negate", (operand,)):
            return "-" + _format_latex_operand(operand, _PRODUCT)
        case Operation("multiply", factors):
            first, *rest = (_format_latex_operand(factor, _QUOTIENT) for factor in factors)
            return first + "".join(
                rf" \cdot {x}" if x[0].isdigit() or x.startswith(r"\frac") else f" {x}"
                for x in rest
            )
        case Operation("power", (Operation("exp") as base, exponent)):
            return f"{add_latex_brackets(format_latex(base))}^{{{format_latex(exponent)}}}"
        case Operation("power", (base, exponent)):
            return f"{_format_latex_operand(base, _ATOM)}^{{{format_latex(exponent)}}}"
    name, operands = expression.operator, expression.operands
    if name in _LATEX_SUFFIXES:
        return _format_latex_operand(operands[0], _ATOM) + _LATEX_SUFFIXES[name]
    if name in _LATEX_INFIXES:
        return _LATEX_INFIXES[name].join(_format_latex_operand(x, _QUOTIENT) for x in operands)
    arguments = tuple(map(format_latex, operands))
    if name in _LATEX_TEMPLATES:
        return _LATEX_TEMPLATES[name] % arguments
    function = _LATEX_FUNCTIONS.get(name, rf"\operatorname{{{_get_function_name(name)}}}")
    return function + add_latex_brackets(", ".join(arguments))


def format_latex_terms(expression: Expression) -> list[str]:
    """Return the LaTeX of `expression`, split before each outermost + or - so that it can wrap."""
    if not isinstance(expression, Operation) or expression.operator != "add":
        return [format_latex(expression)]
    first, *rest = (_format_latex_operand(t, _get_term_precedence(t)) for t in expression.operands)
    return [first, *(f"- {term[1:]}" if term[0] == "-" else f"+ {term}" for term in rest)]


def add_latex_brackets(text: str) -> str:
    """Return `text` in round brackets, which stretch only around a fraction."""
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"


def _get_function_name(operator: str) -> str:
    """Spell inverse functions with `arc`, because asin(x) may be a*sin(x)."""
    return f"arc{operator[1:]}" if operator.startswith(("asin", "acos", "atan")) else operator


def _format_number(number: Number) -> str:
    places = number.decimal_places
    if not places:
        return str(number.value) if Fraction(number.value).is_integer() else f"({number.value})"
    whole, fraction = divmod(int(number.value * 10**places), 10**places)
    return f"{whole}.{fraction:0{places}}"


def _get_precedence(expression: Expression) -> int:
    return (
        _PRECEDENCE.get(expression.operator, _ATOM) if isinstance(expression, Operation) else _ATOM
    )


def _get_term_precedence(term: Expression) -> int:
    return _SUM if isinstance(term, Operation) and term.operator == "negate" else _PRODUCT


def _join_terms(terms: list[str]) -> str:
    return terms[0] + "".join(f" - {t[1:]}" if t[0] == "-" else f" + {t}" for t in terms[1:])


def _format_text_operand(operand: Expression, min_precedence: int) -> str:
    text = format_text(operand)
    return text if _get_precedence(operand) >= min_precedence else f"({text})"


def _format_latex_operand(operand: Expression, min_precedence: int) -> str:
    text = format_latex(operand)
    return text if _get_precedence(operand) >= min_precedence else add_latex_brackets(text)


def _format_latex_name(name: str) -> str:
    base, *suffixes = split_name(name)
    text = _format_latex_word(base)
    if suffixes and suffixes[0] in ACCENTS:
        text = rf"\{suffixes.pop(0)}{{{text}}}"
    return f"{text}_{{{','.join(map(_format_latex_word, suffixes))}}}" if suffixes else text


def _format_latex_word(word: str) -> str:
    if word in GREEK_LETTERS:
        return f"\\{word}"
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"
