"""The intermediate representation of a checked formula, and its compilation to bytecode.

This is the only module that calls `compile` and `eval`. It passes them a syntax tree that it has
built itself, in which a spec's names and strings are constants and every identifier is generated.
The code has no builtins, so it can call only what `Call` and `ContextCall` nodes refer to.
"""

import ast
from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal, assert_never

from msgspec import Struct

from drillbook.generator.formula.context import CompiledExpression

type Node = (
    Constant
    | Register
    | Call
    | ContextCall
    | Lookup
    | Display
    | Conditional
    | ShortCircuit
    | Comprehension
)


class Constant(Struct, frozen=True):
    value: object


class Register(Struct, frozen=True):
    """A local variable of the generated function."""

    index: int


class Call(Struct, frozen=True):
    function: Callable[..., object]
    arguments: tuple[Node, ...]


class ContextCall(Struct, frozen=True):
    """A call of a method of the EvaluationContext that `context` evaluates to."""

    context: Node
    method: Literal["get_value", "get_entry", "call_function", "get_base_evaluator", "join_texts"]
    arguments: tuple[Node, ...] = ()


class Lookup(Struct, frozen=True):
    """Python's `container[key]`."""

    container: Node
    key: str | int


class Display(Struct, frozen=True):
    """A list or a tuple of `items`."""

    items: tuple[Node, ...]
    is_tuple: bool = False


class Conditional(Struct, frozen=True):
    condition: Node
    then: Node
    otherwise: Node


class ShortCircuit(Struct, frozen=True):
    """Python's `or` or `and` on two or more `operands`."""

    is_or: bool
    operands: tuple[Node, ...]


class Clause(Struct, frozen=True):
    """One `for` of a comprehension. Each item is unpacked unless there is one of `targets`."""

    targets: tuple[Register, ...]
    iterable: Node
    conditions: tuple[Node, ...] = ()


class Comprehension(Struct, frozen=True):
    element: Node
    clauses: tuple[Clause, ...]


# The generated function's parameters. The registers after them are loop variables.
CONTEXT, BINDINGS = PARAMETERS = Register(0), Register(1)

_LITERAL_TYPES = frozenset({str, int, float, bool, type(None)})
_POSITION: dict[str, Any] = {"lineno": 1, "col_offset": 0}


class Program:
    """A function of CONTEXT and BINDINGS that evaluates `body`, compiled on first use."""

    def __init__(self, body: Node) -> None:
        self.body = body

    @cached_property
    def function(self) -> CompiledExpression:
        """Raises SyntaxError if `body` nests more comprehensions than Python's compiler allows."""
        builder = _SyntaxTreeBuilder()
        parameters = [ast.arg(f"r{register.index}", **_POSITION) for register in PARAMETERS]
        body = builder.build_expression(self.body)
        tree = ast.Expression(ast.Lambda(ast.arguments(args=parameters), body, **_POSITION))
        code = compile(tree, "<formula>", "eval", dont_inherit=True)
        function: CompiledExpression = eval(code, builder.namespace)
        return function


class _SyntaxTreeBuilder:
    """Builds Python's syntax tree for a node. `namespace` collects the objects that it uses."""

    def __init__(self) -> None:
        self.namespace: dict[str, object] = {"__builtins__": {}}

    def build_expression(self, node: Node) -> ast.expr:
        build = self.build_expression
        match node:
            case Constant():
                return self._build_constant(node.value)
            case Register():
                return ast.Name(f"r{node.index}", **_POSITION)
            case Call():
                function = self._build_constant(node.function)
                return ast.Call(function, [build(x) for x in node.arguments], **_POSITION)
            case ContextCall():
                method = ast.Attribute(build(node.context), node.method, **_POSITION)
                return ast.Call(method, [build(x) for x in node.arguments], **_POSITION)
            case Lookup():
                key = self._build_constant(node.key)
                return ast.Subscript(build(node.container), key, **_POSITION)
            case Display():
                node_type = ast.Tuple if node.is_tuple else ast.List
                return node_type([build(item) for item in node.items], **_POSITION)
            case Conditional():
                branches = build(node.then), build(node.otherwise)
                return ast.IfExp(build(node.condition), *branches, **_POSITION)
            case ShortCircuit():
                operator = ast.Or() if node.is_or else ast.And()
                return ast.BoolOp(operator, [build(x) for x in node.operands], **_POSITION)
            case Comprehension():
                clauses = [self._build_clause(clause) for clause in node.clauses]
                return ast.ListComp(build(node.element), clauses, **_POSITION)
            case _:
                assert_never(node)

    def _build_constant(self, value: Any) -> ast.expr:
        if type(value) in _LITERAL_TYPES:
            return ast.Constant(value, **_POSITION)
        identifier = f"g{len(self.namespace)}"
        self.namespace[identifier] = value
        return ast.Name(identifier, **_POSITION)

    def _build_clause(self, clause: Clause) -> ast.comprehension:
        names: list[ast.expr] = [
            ast.Name(f"r{register.index}", ast.Store(), **_POSITION) for register in clause.targets
        ]
        return ast.comprehension(
            names[0] if len(names) == 1 else ast.Tuple(names, ast.Store(), **_POSITION),
            self.build_expression(clause.iterable),
            [self.build_expression(condition) for condition in clause.conditions],
            is_async=0,
        )
