"""Conversion between expression trees and sympy, by constructors only. Importing loads sympy."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy

from drillbook.common.errors import FormulaError
from drillbook.generator.symbolic.construction import split_sign
from drillbook.generator.symbolic.domains import Domain
from drillbook.generator.symbolic.tree import (
    EULER,
    IDENTITY,
    ONE,
    PI,
    Expression,
    Number,
    Operation,
    Symbol,
    apply_operator,
)

_MAX_EXPONENT = 1000
_MAX_BITS = 100_000
_SAME_NAMES = (
    "exp sin cos tan sec csc cot asin acos atan sinh cosh tanh sech csch coth asinh acosh atanh "
    "sign floor factorial binomial"
)
_FUNCTIONS = {name: getattr(sympy, name) for name in _SAME_NAMES.split()} | {
    "ln": sympy.log,
    "abs": sympy.Abs,
    "ceil": sympy.ceiling,
    "max": sympy.Max,
    "min": sympy.Min,
}
_OPERATORS = {function: name for name, function in _FUNCTIONS.items()} | {
    sympy.Transpose: "transpose",
    sympy.Trace: "trace",
    sympy.Determinant: "det",
    sympy.HadamardProduct: "hadamard",
}
_IDENTITY_PLACEHOLDER = sympy.Dummy("I")


def create_symbol(name: str, domain: Domain) -> Any:
    """Return the sympy symbol for a variable, with the assumptions that `domain` implies."""
    if domain.shape:
        return sympy.MatrixSymbol(name, *domain.shape)
    assumptions = {"integer" if domain.kind == "integer" else "real": True}
    if domain.kind == "positive":
        assumptions["positive"] = True
    elif domain.bounds and domain.bounds[0] >= 0:
        includes_zero = domain.kind == "integer" and domain.bounds[0] == 0
        assumptions["nonnegative" if includes_zero else "positive"] = True
    return sympy.Symbol(name, **assumptions)


def convert_to_sympy(expression: Expression, variables: Mapping[str, Domain]) -> Any:
    """Return the sympy expression, or raise `FormulaError`. An inner product becomes a `Trace`."""
    if isinstance(expression, Number):
        return sympy.Rational(*expression.value.as_integer_ratio())
    if isinstance(expression, Symbol):
        return create_symbol(expression.name, variables[expression.name])
    operands = [convert_to_sympy(operand, variables) for operand in expression.operands]
    try:
        return _CONSTRUCTORS[expression.operator](*operands)
    except (TypeError, ValueError, AttributeError, NotImplementedError) as error:
        raise FormulaError(
            f"'{expression.operator}' has no symbolic form for these operands."
        ) from error


def _is_matrix(value: Any) -> bool:
    return isinstance(value, sympy.MatrixExpr)


def _add_terms(*terms: Any) -> Any:
    matrix = next(filter(_is_matrix, terms), None)
    if matrix is None:
        return sympy.Add(*terms)

    def expand_scalar(term: Any) -> Any:
        if term.has(_IDENTITY_PLACEHOLDER):
            return term.xreplace({_IDENTITY_PLACEHOLDER: 1}) * sympy.Identity(matrix.rows)
        return term * sympy.OneMatrix(*matrix.shape)

    return reduce(lambda a, b: a + b, (t if _is_matrix(t) else expand_scalar(t) for t in terms))


def _multiply_pair(left: Any, right: Any) -> Any:
    product = left * right
    if not _is_matrix(product):
        return product
    product = product.xreplace({_IDENTITY_PLACEHOLDER: sympy.S.One})
    return sympy.Trace(product) if product.shape == (1, 1) else product


def _compute_dot(left: Any, right: Any) -> Any:
    are_vectors = _is_matrix(left) and _is_matrix(right) and left.cols == right.cols == 1
    return _multiply_pair(left.T if are_vectors else left, right)


def _compute_power(base: Any, exponent: Any) -> Any:
    # sympy evaluates powers of rationals eagerly, including the coefficient of a product.
    if exponent.is_Rational:
        bits = max((max(abs(n.p), n.q).bit_length() for n in base.atoms(sympy.Rational)), default=1)
        if abs(exponent) > _MAX_EXPONENT or abs(exponent) * bits > _MAX_BITS:
            raise FormulaError("A power in this formula is too large for symbolic work.")
    return base**exponent


def _build_bounded_call(function: Callable[..., Any]) -> Callable[..., Any]:
    def build_call(*operands: Any) -> Any:
        if any(x.is_Rational and abs(x) > 1000 for x in operands):
            raise FormulaError("A factorial in this formula is too large for symbolic work.")
        return function(*operands)

    return build_call


def _apply_entrywise(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, *rest: x.applyfunc(function) if _is_matrix(x) else function(x, *rest)


def _sum_entries(value: Any) -> Any:
    return sympy.Trace(sympy.OneMatrix(*value.shape).T * value) if _is_matrix(value) else value


_CONSTRUCTORS: dict[str, Callable[..., Any]] = {
    **{name: _apply_entrywise(function) for name, function in _FUNCTIONS.items()},
    "factorial": _build_bounded_call(sympy.factorial),
    "binomial": _build_bounded_call(sympy.binomial),
    "e": lambda: sympy.E,
    "pi": lambda: sympy.pi,
    "infinity": lambda: sympy.oo,
    "identity": lambda: _IDENTITY_PLACEHOLDER,
    "add": _add_terms,
    "negate": lambda x: -x,
    "multiply": lambda *factors: reduce(_multiply_pair, factors),
    "divide": lambda left, right: left / right,
    "power": _compute_power,
    "dot": _compute_dot,
    "hadamard": lambda a, b: sympy.hadamard_product(a, b) if _is_matrix(a) else a * b,
    "sqrt": _apply_entrywise(sympy.sqrt),
    "sigmoid": _apply_entrywise(lambda x: 1 / (1 + sympy.exp(-x))),
    "step": lambda x: sympy.Heaviside(x, 0),
    "transpose": lambda x: x.T if _is_matrix(x) else x,
    "inverse": lambda x: sympy.Inverse(x) if _is_matrix(x) else 1 / x,
    "det": lambda x: sympy.Determinant(x) if _is_matrix(x) else x,
    "trace": lambda x: sympy.Trace(x) if _is_matrix(x) else x,
    "sum": _sum_entries,
    "norm": lambda x: sympy.sqrt(sympy.Trace(x.T * x)) if _is_matrix(x) else sympy.Abs(x),
    "norm1": lambda x: _sum_entries(_apply_entrywise(sympy.Abs)(x)),
}


def convert_from_sympy(value: Any) -> Expression:
    """Return the tree for a sympy expression, or raise `FormulaError` if it has none."""
    if isinstance(value, sympy.Identity) or value == _IDENTITY_PLACEHOLDER:
        return IDENTITY
    if isinstance(value, sympy.ZeroMatrix):
        return Number(0)
    if isinstance(value, sympy.Trace) and isinstance(value.arg, sympy.MatMul):
        ones, *factors = value.arg.args
        if isinstance(ones, sympy.OneMatrix):
            product = apply_operator("multiply", *map(convert_from_sympy, factors))
            return apply_operator("sum", product)
    if isinstance(value, sympy.Trace) and value.arg.shape == (1, 1):
        return convert_from_sympy(value.arg)
    if isinstance(value, sympy.Symbol | sympy.MatrixSymbol):
        return Symbol(value.name)
    if value in (sympy.E, sympy.pi):
        return PI if value == sympy.pi else EULER
    if value.is_Rational or value.is_Float:
        ratio = Fraction(value.p, value.q) if value.is_Rational else Fraction(str(value))
        size: Expression = Number(abs(ratio.numerator))
        if ratio.denominator > 1:
            size = apply_operator("divide", size, Number(ratio.denominator))
        return apply_operator("negate", size) if ratio < 0 else size
    if isinstance(value, sympy.Inverse):
        return apply_operator("inverse", convert_from_sympy(value.arg))
    if isinstance(value, sympy.MatPow):
        return apply_operator("power", *map(convert_from_sympy, value.args))
    if isinstance(value, sympy.Add):
        terms = value.args if _is_matrix(value) else value.as_ordered_terms()
        converted = list(map(convert_from_sympy, terms))
        if len(converted) == 2:  # Xw - y reads better than -y + Xw.
            converted.sort(key=lambda term: split_sign(term)[0])
        return apply_operator("add", *converted)
    if isinstance(value, sympy.Mul | sympy.Pow):
        return _convert_product(value)
    if isinstance(value, sympy.Heaviside):
        return apply_operator("step", convert_from_sympy(value.args[0]))
    if type(value).__name__ == "ElementwiseApplyFunction":
        return _substitute_entries(value)
    if isinstance(value, sympy.HadamardProduct):
        return _build_hadamard(list(map(convert_from_sympy, value.args)))
    if type(value) in _OPERATORS:
        return Operation(_OPERATORS[type(value)], tuple(map(convert_from_sympy, value.args)))
    raise FormulaError(f"The result contains {type(value).__name__}, which a formula cannot hold.")


def _build_hadamard(factors: list[Expression]) -> Expression:
    return reduce(lambda left, right: apply_operator("hadamard", left, right), factors)


def _convert_product(value: Any) -> Expression:
    numerator: list[Expression] = []
    denominator: list[Expression] = []
    is_negative = False
    for factor in value.args if isinstance(value, sympy.Mul) else [value]:
        if factor.is_Rational:
            is_negative ^= factor.p < 0
            numerator += [Number(abs(factor.p))] if abs(factor.p) != 1 else []
            denominator += [Number(factor.q)] if factor.q != 1 else []
        elif isinstance(factor, sympy.Pow):
            is_reciprocal = factor.exp.is_Rational and factor.exp.p < 0
            power = _convert_power(factor.base, -factor.exp if is_reciprocal else factor.exp)
            (denominator if is_reciprocal else numerator).append(power)
        else:
            numerator.append(convert_from_sympy(factor))
    result = apply_operator("multiply", *numerator or [ONE])
    if denominator:
        result = apply_operator("divide", result, apply_operator("multiply", *denominator))
    return apply_operator("negate", result) if is_negative else result


def _convert_power(base: Any, exponent: Any) -> Expression:
    if exponent == 1:
        return convert_from_sympy(base)
    if exponent == sympy.S.Half:
        return apply_operator("sqrt", convert_from_sympy(base))
    return apply_operator("power", convert_from_sympy(base), convert_from_sympy(exponent))


def _substitute_entries(value: Any) -> Expression:
    """Convert a function applied to each entry, making its products and powers entrywise."""
    (parameter,) = value.function.variables
    array = convert_from_sympy(value.expr)

    def rewrite_node(node: Expression) -> Expression:
        if not isinstance(node, Operation):
            return array if node == Symbol(parameter.name) else node
        operands = tuple(map(rewrite_node, node.operands))
        match node.operator, operands:
            case "multiply", _:
                return _build_hadamard(list(operands))
            case "power", (base, Number(int(count))) if 1 < count <= 8:
                return _build_hadamard([base] * count)
        return Operation(node.operator, operands)

    return rewrite_node(convert_from_sympy(value.function.expr))
