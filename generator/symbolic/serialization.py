"""Expression trees as JSON text, for the multiple-choice options that a key stores."""

import json
from fractions import Fraction
from typing import Any

from drillbook.generator.symbolic.tree import Expression, Number, Operation, Symbol


def encode_expression(expression: Expression) -> str:
    """Return `expression` in prefix notation, such as `["add","x",["number","1/2",1]]`."""
    return json.dumps(_convert_to_json(expression), separators=(",", ":"))


def decode_expression(text: str) -> Expression:
    """Return the expression that `encode_expression` gave `text` for."""
    return _convert_from_json(json.loads(text))


def _convert_to_json(expression: Expression) -> Any:
    if isinstance(expression, Number):
        return ["number", str(expression.value), expression.decimal_places]
    if isinstance(expression, Symbol):
        return expression.name
    return [expression.operator, *map(_convert_to_json, expression.operands)]


def _convert_from_json(node: Any) -> Expression:
    if isinstance(node, str):
        return Symbol(node)
    if node[0] == "number":
        value = Fraction(node[1])
        return Number(int(value) if value.is_integer() else value, node[2])
    return Operation(node[0], tuple(map(_convert_from_json, node[1:])))
