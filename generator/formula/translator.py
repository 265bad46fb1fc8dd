"""Checks a formula's syntax tree, and translates it to the intermediate representation.

Only the node types that `Translator.translate_node` lists are allowed in a formula.
"""

import ast
import operator
import sys
from collections.abc import Callable, Mapping, Sequence
from copy import replace
from functools import partial
from itertools import count, pairwise
from typing import Any

from msgspec import Struct, field

from drillbook.common.errors import SourceLocation, SpecError, suggest_choice
from drillbook.generator.formula import operators
from drillbook.generator.formula.array_inference import find_array_sources
from drillbook.generator.formula.arrays import multiply_matrices
from drillbook.generator.formula.context import ITERATION_COST
from drillbook.generator.formula.functions import FormulaFunction
from drillbook.generator.formula.intermediate import (
    BINDINGS,
    CONTEXT,
    PARAMETERS,
    Call,
    Clause,
    Comprehension,
    Conditional,
    Constant,
    ContextCall,
    Display,
    Lookup,
    Node,
    Register,
    ShortCircuit,
)
from drillbook.generator.formula.syntax import restore_name
from drillbook.generator.formula.traced import PI
from drillbook.generator.formula.values import Value, format_text_fragment, list_items, to_bool
from drillbook.generator.formula.written_precision import find_literal_places, pad_number
lazy from drillbook.generator.formula.symbolic_operations import build_overload

CONSTANTS: Mapping[str, Value] = {"true": True, "false": False, "none": None}
ARITHMETIC_SYMBOLS: Mapping[type, str] = {ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
RELATION_SYMBOLS: Mapping[type, str] = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
# ITERATION_COST pays for so many nodes of a syntax tree, and each further one costs NODE_COST.
FREE_NODE_COUNT = 8
NODE_COST = 2


class Scope(Struct, frozen=True):
    """What a formula may refer to: library functions, the spec's names and functions, and loop
    variables or function parameters (`local_names`).

    `repeated_steps` are the `names` that have loops. `compiled_formulas` caches formulas by their
    text and local names, and is shared with the scopes that `add_local_names` returns.
    """

    library: Mapping[str, FormulaFunction]
    names: frozenset[str] = frozenset()
    function_arities: Mapping[str, int] = frozendict()
    local_names: frozenset[str] = frozenset()
    has_variables: bool = False
    repeated_steps: frozenset[str] = frozenset()
    compiled_formulas: dict[tuple[str, frozenset[str]], Any] = field(default_factory=dict)

    def add_local_names(self, *names: str) -> Scope:
        """Return a copy of this scope in which `names` are local variables."""
        return replace(self, local_names=self.local_names | set(names))


class Translator:
    """Translates one formula and collects its `dependencies` and `extra_cost`."""

    def __init__(self, text: str, location: SourceLocation, scope: Scope) -> None:
        self.dependencies: set[str] = set()
        self._text = text
        self._location = location
        self._scope = scope
        self._context: Node = CONTEXT
        self._locals: dict[str, Node] = {name: Lookup(BINDINGS, name) for name in scope.local_names}
        self._registers = map(Register, count(len(PARAMETERS)))
        self._node_count = 0

    @property
    def extra_cost(self) -> int:
        """The cost of one evaluation, beyond that of the loop or call which causes it."""
        return _estimate_extra_cost(self._node_count)

    def translate_node(self, node: ast.expr | None) -> Node:
        """Return the node for the subexpression `node`, or raise SpecError."""
        translate, build_operation = self.translate_node, self._build_operation
        self._node_count += 1
        match node:
            case ast.Name(name):
                return self._translate_name(restore_name(name))
            case ast.Constant(value=int() | float() as number) if number > sys.float_info.max:
                raise self._build_error("A number is too large", "Keep numbers within 1e300.")
            case ast.Constant(value=float() as literal) if places := find_literal_places(
                self._text, literal
            ):
                return self._build_number(pad_number(literal, places), literal)
            case ast.Constant(value=int() | float() | str() | None as constant):
                return Constant(constant)
            case ast.Call(ast.Name(name), arguments, keywords):
                return self._translate_call(name, arguments, keywords)
            case ast.Attribute(container, attribute):
                return Call(operators.get_field, (translate(container), Constant(attribute)))
            case ast.Subscript(container, ast.Slice(start, stop, stride)):
                bounds = map(translate, (container, start, stop, stride))
                return build_operation(operators.get_slice, *bounds)
            case ast.Subscript(container, index):
                return self._build_subscript(translate(container), translate(index))
            case ast.BinOp(left, ast.Add(), right):
                sources = Constant(find_array_sources(node, self._scope.library, self._locals))
                operands = translate(left), translate(right)
                return build_operation(operators.add_values, *operands, sources)
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC_SYMBOLS:
                symbol = Constant(ARITHMETIC_SYMBOLS[type(op)])
                operands = translate(left), translate(right)
                return build_operation(operators.apply_arithmetic, symbol, *operands)
            case ast.BinOp(left, ast.FloorDiv() | ast.Mod() as op, right):
                is_modulo = isinstance(op, ast.Mod)
                divide = operators.compute_remainder if is_modulo else operators.divide_and_floor
                return Call(divide, (translate(left), translate(right)))
            case ast.BinOp(left, ast.MatMult(), right):
                multiply = self._add_overload("@", lambda ctx, xs: multiply_matrices(ctx, *xs))
                return build_operation(multiply, Display((translate(left), translate(right))))
            case ast.UnaryOp(ast.USub(), ast.Constant(value=int() | float() as number)) if (
                number <= sys.float_info.max
            ):
                return Constant(-number)
            case ast.UnaryOp(ast.USub(), operand):
                return build_operation(operators.apply_unary, Constant("neg"), translate(operand))
            case ast.UnaryOp(ast.UAdd(), operand):
                return translate(operand)
            case ast.UnaryOp(ast.Not(), operand):
                return Call(operator.not_, (self._translate_condition(operand),))
            case ast.BoolOp(op, values):
                return self._translate_short_circuit(values, is_or=isinstance(op, ast.Or))
            case ast.Compare(left, ops, rest):
                if all(type(op) in RELATION_SYMBOLS for op in ops):
                    relations = [RELATION_SYMBOLS[type(op)] for op in ops]
                    return self._build_comparison(relations, [*map(translate, (left, *rest))])
            case ast.IfExp(test, body, orelse):
                condition = self._translate_condition(test)
                return Conditional(condition, translate(body), translate(orelse))
            case ast.List(elements) | ast.Tuple(elements):
                items = Display(tuple(map(translate, elements)))
                return build_operation(operators.charge_list, items)
            case ast.Dict(keys, values) if None not in keys:
                pairs = zip([*map(translate, keys)], map(translate, values), strict=True)
                return build_operation(operators.build_mapping, Display((*map(Display, pairs),)))
            case ast.ListComp(element, loops) | ast.GeneratorExp(element, loops):
                return self._translate_comprehension(element, loops)
            case ast.DictComp(key, ast.expr() as value, loops):
                entries = self._translate_comprehension(ast.List([key, value]), loops)
                return build_operation(operators.build_mapping, entries)
            case ast.JoinedStr(values):
                texts = tuple(Call(format_text_fragment, (translate(x),)) for x in values)
                return ContextCall(self._context, "join_texts", (Display(texts),))
            case ast.FormattedValue(expression, -1, None):
                return translate(expression)
            case None:
                return Constant(None)
        raise self._build_error(
            f"`{ast.unparse(node)}` is not allowed",
            "Formulas have arithmetic, comparisons, lists, `for`, `if` and named functions.",
        )

    def _build_error(self, problem: str, remedy: str) -> SpecError:
        return SpecError(f"{problem} in `{self._text}`.", self._location, remedy)

    def _build_operation(self, function: Callable[..., object], *arguments: Node) -> Node:
        """Return a call of `function` with the evaluation context and `arguments`."""
        return Call(function, (self._context, *arguments))

    def _build_number(self, traced: Value, plain: float) -> Node:
        return Call(operators.select_number, (self._context, Constant(traced), Constant(plain)))

    def _add_overload(self, name: str, apply: Callable[..., Value]) -> Callable[..., Value]:
        return build_overload(name, apply) if self._scope.has_variables else apply

    def _translate_name(self, name: str) -> Node:
        if name in self._locals:
            return self._locals[name]
        if name in self._scope.names:
            self.dependencies.add(name)
            return ContextCall(self._context, "get_value", (Constant(name),))
        if name in CONSTANTS:
            return Constant(CONSTANTS[name])
        if name == "pi":
            return self._build_number(PI, PI.value)
        suggestion = suggest_choice(name, self._scope.names.union(self._locals))
        remedy = f"{suggestion} A label goes in 'quotes'.".strip()
        raise self._build_error(f"Unknown name '{name}'", remedy)

    def _build_subscript(self, container: Node, index: Node) -> Node:
        """Return a node for `container[index]`. A repeated step's entry is one lookup."""
        # Any other index may read a step, and a solution shows steps in the order of their reads.
        if isinstance(index, Register | Constant) or (
            isinstance(index, Lookup) and index.container is BINDINGS
        ):
            match container:
                case ContextCall(context, "get_value", (Constant(name) as step,)):
                    if name in self._scope.repeated_steps:
                        return ContextCall(context, "get_entry", (step, Display((index,), True)))
                case ContextCall(context, "get_entry", (step, Display(indexes))):
                    extended = Display((*indexes, index), True)
                    return ContextCall(context, "get_entry", (step, extended))
        return Call(operators.get_item, (container, index))

    def _translate_condition(self, node: ast.expr) -> Node:
        """Return a node for the truth value of `node`, as a Python bool."""
        if isinstance(node, ast.BoolOp):
            operands = tuple(map(self._translate_condition, node.values))
            return ShortCircuit(isinstance(node.op, ast.Or), operands)
        value = self.translate_node(node)
        return value if _is_boolean(node) else Call(to_bool, (value,))

    def _translate_short_circuit(self, nodes: Sequence[ast.expr], *, is_or: bool) -> Node:
        """Return a node for the operand of `or` or `and` that decides its result."""
        *others, last = operands = tuple(map(self.translate_node, nodes))
        if all(map(_is_boolean, nodes[:-1])):
            return ShortCircuit(is_or, operands)
        # Python's truth values differ from a formula's, so the deciding operand is put in a tuple.
        wrapped = [Call(operators.wrap_if_deciding, (x, Constant(is_or))) for x in others]
        return Lookup(ShortCircuit(True, (*wrapped, Display((last,), is_tuple=True))), 0)

    def _build_comparison(self, relations: Sequence[str], operands: Sequence[Node]) -> Node:
        """Return a node for `a < b`, or for `a < b <= c`, which evaluates `b` once."""
        match relations, operands:
            case ["==" | "!=" as relation], [left, Constant(str()) as label]:
                return Call(operator.eq if relation == "==" else operator.ne, (left, label))
            case [relation], _:
                evaluate = operators.evaluate_relation
                return self._build_operation(evaluate, Constant(relation), *operands)
        registers = [next(self._registers) for _ in operands]
        links = zip(relations, pairwise(registers), strict=True)
        conditions = [(), *((self._build_comparison([name], pair),) for name, pair in links)]
        clauses = tuple(
            Clause((register,), Display((operand,)), condition)
            for register, operand, condition in zip(registers, operands, conditions, strict=True)
        )
        return Call(bool, (Comprehension(Constant(True), clauses),))

    def _translate_comprehension(self, element: ast.expr, loops: list[ast.comprehension]) -> Node:
        outer_locals = self._locals
        clauses: list[tuple[tuple[Register, ...], Node, tuple[Node, ...]]] = []
        for loop in loops:
            targets = loop.target.elts if isinstance(loop.target, ast.Tuple) else [loop.target]
            names = [restore_name(target.id) for target in targets if isinstance(target, ast.Name)]
            if len(names) != len(targets):
                problem = f"The loop variable `{ast.unparse(loop.target)}` is not a name"
                raise self._build_error(problem, "Write `for x in xs`.")
            iterable = self.translate_node(loop.iter)
            if not clauses:
                outer_count = self._node_count  # The first iterable is evaluated only once.
            registers = tuple(next(self._registers) for _ in names)
            self._locals = self._locals | dict(zip(names, registers, strict=True))
            conditions = tuple(map(self._translate_condition, loop.ifs))
            clauses.append((registers, iterable, conditions))
        body = self.translate_node(element)
        self._locals = outer_locals
        cost = Constant(ITERATION_COST + _estimate_extra_cost(self._node_count - outer_count))
        charged_clauses = []
        for registers, iterable, conditions in clauses:
            items: Node = Call(operators.list_loop_items, (self._context, iterable, cost))
            if len(registers) != 1:
                items = Call(map, (Constant(list_items), items))
            charged_clauses.append(Clause(registers, items, conditions))
        comprehension = Comprehension(body, tuple(charged_clauses))
        return self._build_operation(operators.charge_list, comprehension)

    def _translate_call(
        self, name: str, nodes: Sequence[ast.expr], keywords: Sequence[ast.keyword]
    ) -> Node:
        context, library = self._context, self._scope.library
        if name == "right":
            self._context = ContextCall(context, "get_base_evaluator")
        arguments = Display(tuple(map(self.translate_node, nodes)))
        self._context = context
        named = {
            restore_name(str(keyword.arg)): self.translate_node(keyword.value)
            for keyword in keywords
        }
        arity = 1 if name == "right" else self._scope.function_arities.get(name)
        # The shared norm(xs, metric) and the library's norm(v) differ in their argument count.
        if name in library and len(nodes) != arity:
            return self._build_library_call(library[name], arguments, named)
        if arity is None:
            remedy = suggest_choice(name, [*library, *self._scope.function_arities, "right"])
            raise self._build_error(f"Unknown function '{name}'", remedy)
        if named or len(nodes) != arity:
            raise self._build_error(
                f"Wrong call of {name} ({len(nodes)} unnamed and {len(named)} named arguments)",
                f"Give it {arity} unnamed arguments.",
            )
        if name == "right":
            return arguments.items[0]
        self.dependencies.add(f"{name}()")
        return ContextCall(context, "call_function", (Constant(name), arguments))

    def _build_library_call(
        self, function: FormulaFunction, arguments: Display, named: Mapping[str, Node]
    ) -> Node:
        if reason := function.find_call_error(len(arguments.items), list(named)):
            raise self._build_error(f"Wrong call ({reason})", f"Write {function.usage}.")
        if named:
            apply = partial(function.apply, keywords=tuple(map(function.get_python_name, named)))
            return self._build_operation(apply, Display((*arguments.items, *named.values())))
        if function.charges_own_cost and not self._scope.has_variables:
            if function.injected_parameter:
                return self._build_operation(function.body, *arguments.items)
            return Call(function.body, arguments.items)
        return self._build_operation(self._add_overload(function.name, function.apply), arguments)


def _estimate_extra_cost(node_count: int) -> int:
    return NODE_COST * max(0, node_count - FREE_NODE_COUNT)


def _is_boolean(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare) or (
        isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    )
