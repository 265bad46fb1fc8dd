"""Decides from a formula's syntax whether a list that it yields is a vector or a matrix.

`+` joins two lists, except that it adds them if either results from array arithmetic.
"""

import ast
from collections.abc import Container, Mapping

from drillbook.generator.formula.functions import FormulaFunction

# Stands among the sources of an expression that is itself array arithmetic.
ARITHMETIC_SOURCE = ""


def find_array_sources(
    node: ast.expr, library: Mapping[str, FormulaFunction], local_names: Container[str]
) -> frozenset[str]:
    """Return the names that make `node` array arithmetic if one of their own formulas is.

    The result has ARITHMETIC_SOURCE if `node` is an operation that lists do not have, or a call
    that `library` says returns arrays. A function of the spec is named as `name()`.
    """
    match node:
        case ast.BinOp(left, ast.Add(), right) | ast.IfExp(_, left, right):
            return find_array_sources(left, library, local_names) | find_array_sources(
                right, library, local_names
            )
        case ast.Subscript(inner) | ast.Call(ast.Name("right" | "result"), [inner]):
            return find_array_sources(inner, library, local_names)
        case ast.BinOp() | ast.UnaryOp(ast.USub()):
            return frozenset({ARITHMETIC_SOURCE})
        case ast.Call(ast.Name(name)):
            returns_arrays = name in library and library[name].group.returns_arrays
            return frozenset({ARITHMETIC_SOURCE if returns_arrays else f"{name}()"})
        case ast.Name(name) if name not in local_names:
            return frozenset({name})
    return frozenset()
