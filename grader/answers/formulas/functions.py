"""The functions that a formula may call, and their spellings."""

from collections.abc import Mapping
from functools import partial, reduce

from drillbook.generator.formula.symbolic_operations import SCALAR_SHAPE, infer_shape
from drillbook.generator.symbolic import Domain
from drillbook.generator.symbolic.tree import (
    ONE,
    TWO,
    ZERO,
    Expression,
    Number,
    Operation,
    apply_operator,
    list_nodes,
)
from drillbook.grader.answers.errors import build_unreadable_error

INVERTIBLE = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_ALIASES = {
    "sqrt": "√ root",
    "cbrt": "∛",
    "sigma": "σ",
    "sigmoid": "expit logistic sigm sig",
    "abs": "fabs absolute",
    "sign": "sgn",
    "step": "heaviside",
    "ceil": "ceiling",
    "csc": "cosec",
    "csch": "cosech",
    "max": "maximum",
    "min": "minimum",
    "relu": "ReLU ReLu",
    "binomial": "binom comb choose nchoosek",
    "power": "pow",
    "inverse": "inv",
    "trace": "tr",
    "dot": "matmul",
    **{f"a{name}": f"arc{name}" for name in INVERTIBLE},
}
_UNALIASED = (
    "ln log log1p exp sec cot sech coth floor factorial transpose det norm norm1 sum square "
    "softplus logit outer hadamard solve"
)
FUNCTION_NAMES = {name: name for name in (*_ALIASES, *INVERTIBLE, *_UNALIASED.split())} | {
    alias: name for name, aliases in _ALIASES.items() for alias in aliases.split()
}
_MAX_REPEATED_NODES = 40
_BINARY = ("binomial", "power", "dot", "outer", "hadamard", "solve")


def build_call(name: str, arguments: list[Expression], log_base: Expression | None) -> Expression:
    """Return the tree for a call. `log_base` is the base of `log`; None is the natural one."""
    if name in ("max", "min"):
        if len(arguments) < 2:
            raise build_unreadable_error(f"{name} takes at least 2 arguments, got 1.")
        return Operation(name, tuple(arguments))
    if name == "log" and len(arguments) == 2:
        log_base, arguments = arguments[1], arguments[:1]
    if name == "norm" and arguments[1:] in ([ONE], [TWO]):
        return apply_operator("norm1" if arguments[1] == ONE else "norm", arguments[0])
    if len(arguments) != (count := 2 if name in _BINARY else 1):
        raise build_unreadable_error(
            f"{name} takes {count} argument{'s' * (count - 1)}, got {len(arguments)}."
        )
    x = arguments[0]
    match name:
        case "log":
            natural = apply_operator("ln", x)
            if log_base is None:
                return natural
            return apply_operator("divide", natural, apply_operator("ln", log_base))
        case "log1p":
            return apply_operator("ln", apply_operator("add", ONE, x))
        case "softplus":
            return build_call("log1p", [apply_operator("exp", x)], None)
        case "logit":
            complement = apply_operator("add", ONE, apply_operator("negate", x))
            return apply_operator("ln", apply_operator("divide", x, complement))
        case "sigma":
            return apply_operator("sigmoid", x)
        case "relu":
            return apply_operator("max", ZERO, x)
        case "square":
            return apply_operator("power", x, TWO)
        case "cbrt":
            return apply_operator("power", x, apply_operator("divide", ONE, Number(3)))
        case "solve":
            return apply_operator("multiply", apply_operator("inverse", x), arguments[1])
        case "outer":
            return apply_operator("multiply", x, apply_operator("transpose", arguments[1]))
    return Operation(name, tuple(arguments))


def convert_to_entrywise(expression: Expression, variables: Mapping[str, Domain]) -> Expression:
    """Return the summand `expression` with its squares and products of vectors entry by entry."""
    if not isinstance(expression, Operation):
        return expression
    operands = [convert_to_entrywise(operand, variables) for operand in expression.operands]
    shapes = [find_shape(operand, variables) for operand in operands]
    arrays = set(shapes) - {SCALAR_SHAPE}
    if len(arrays) == 1 and (shape := arrays.pop()) and shape[1] == 1:
        if expression.operator == "power" and operands[1] == TWO and _is_small(operands[0]):
            return apply_operator("hadamard", operands[0], operands[0])
        if expression.operator == "multiply" and 1 < shapes.count(shape) <= len(shapes) < 8:
            return reduce(partial(apply_operator, "hadamard"), operands)
    return Operation(expression.operator, tuple(operands))


def find_shape(expression: Expression, variables: Mapping[str, Domain]) -> tuple[int, int] | None:
    """Return the rows and columns of `expression`, or None if its operands do not conform."""
    try:
        return infer_shape(expression, variables)
    except ValueError:
        return None


def _is_small(expression: Expression) -> bool:
    """Whether `expression` can be repeated, which doubles its size at each nested square."""
    return len(list_nodes(expression)) <= _MAX_REPEATED_NODES
