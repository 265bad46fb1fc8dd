"""Markdown templates with formulas: `{{ value }}`, `{% if %}` and `{% for %}`.

Interpolation keeps the values separate from the Markdown, so a value is never parsed as markup.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from drillbook.common.errors import FormulaError, SourceLocation, SpecError
from drillbook.generator.formula.compiler import Formula, LocalVariables, Scope, compile_formula
from drillbook.generator.formula.context import (
    ITERATION_COST,
    EvaluationBudgetError,
    EvaluationContext,
    measure_size,
)
from drillbook.generator.formula.values import Value, list_items, to_bool

PLACEHOLDER_START, PLACEHOLDER_END = "\ue000", "\ue001"
MAX_SEGMENT_COUNT = 20_000
MAX_TAG_DEPTH = 20
MAX_SHOWN_SIZE = 100_000
# In \frac{{{ a }}}{2} the first brace is LaTeX's. A tag alone on its line consumes the line.
TAG_PATTERN = re.compile(
    r"\{\{(?!\{)(?P<value>.{1,2000}?)\}\}"
    r"|^[ \t]*\{%(?P<alone>[^\n%]{1,2000})%\}[ \t]*\n|\{%(?P<inline>.{1,2000}?)%\}",
    re.DOTALL | re.MULTILINE,
)
LOOP_PATTERN = re.compile(r"\s*([A-Za-z_]\w*)\s+in\s+(.+)", re.DOTALL)


class Loop(Struct, frozen=True):
    """A compiled loop header, `name in iterable`."""

    name: str
    iterable: Formula

    def evaluate_items(self, context: EvaluationContext, variables: LocalVariables) -> list[Value]:
        """Return the values that the loop variable takes, and charge `context` for them."""
        iterable = self.iterable
        try:
            items = list_items(iterable(context, variables))
            context.charge_cost(ITERATION_COST * len(items))
        except TypeError as error:
            raise FormulaError(f"`{iterable.text}`: {error}.", iterable.location) from None
        except EvaluationBudgetError:
            problem = f"The loop `{self.name} in {iterable.text}` repeats too many times."
            raise SpecError(problem, iterable.location, "Loop over fewer values.") from None
        return items


def compile_loop(text: str, location: SourceLocation, scope: Scope) -> Loop:
    """Compile `text`, such as `c in classes`, or raise SpecError."""
    match = LOOP_PATTERN.fullmatch(text)
    if not match:
        raise SpecError(f"Cannot read the loop `{text}`.", location, "Write it as `c in classes`.")
    return Loop(match[1], compile_formula(match[2], location, scope))


class _If(Struct, frozen=True):
    condition: Formula
    then: _Nodes
    otherwise: _Nodes


class _For(Struct, frozen=True):
    loop: Loop
    body: _Nodes


type _Nodes = tuple[str | Formula | _If | _For, ...]


type ValueCompiler = Callable[[str, SourceLocation, Scope], Formula]


class _Token(NamedTuple):
    """`kind` is "text", "value", "end" or a tag's keyword, and `text` is what follows it."""

    kind: str
    text: str
    location: SourceLocation
    compile_value: ValueCompiler = compile_formula


class InterpolatedText(Struct, frozen=True):
    """Markdown `source` with a numbered placeholder for each of `values`."""

    source: str
    values: tuple[Value, ...]
    location: SourceLocation


@dataclass(frozen=True, slots=True)
class Template:
    """A compiled template."""

    nodes: _Nodes
    location: SourceLocation

    @property
    def dependencies(self) -> frozenset[str]:
        return frozenset(_iter_dependencies(self.nodes))

    def interpolate(
        self, context: EvaluationContext, variables: LocalVariables
    ) -> InterpolatedText:
        """Evaluate the tags in `context`, and return the resulting Markdown and its values."""
        segments: list[str] = []
        values: list[Value] = []
        self._append_nodes(self.nodes, context, variables, segments, values)
        check_shown_size(values, self.location)
        return InterpolatedText("".join(segments), tuple(values), self.location)

    def _append_nodes(
        self,
        nodes: _Nodes,
        context: EvaluationContext,
        variables: LocalVariables,
        segments: list[str],
        values: list[Value],
    ) -> None:
        for node in nodes:
            if isinstance(node, str):
                segments.append(node)
            elif isinstance(node, Formula):
                segments.append(f"{PLACEHOLDER_START}{len(values)}{PLACEHOLDER_END}")
                values.append(node(context, variables))
            elif isinstance(node, _If):
                branch = (
                    node.then if to_bool(node.condition(context, variables)) else node.otherwise
                )
                self._append_nodes(branch, context, variables, segments, values)
            else:
                for item in node.loop.evaluate_items(context, variables):
                    bindings = {**variables, node.loop.name: item}
                    self._append_nodes(node.body, context, bindings, segments, values)
        if len(segments) > MAX_SEGMENT_COUNT:
            problem = (
                f"The template repeats too many times: it gives over {MAX_SEGMENT_COUNT:,} "
                "values and texts."
            )
            raise SpecError(problem, self.location, "Loop over fewer values.")


def check_shown_size(values: Sequence[Value], location: SourceLocation) -> None:
    """Raise SpecError at `location` if `values` hold more than MAX_SHOWN_SIZE items to print."""
    if measure_size(values) > MAX_SHOWN_SIZE:
        problem = f"This shows over {MAX_SHOWN_SIZE:,} list items or table rows."
        raise SpecError(problem, location, "Show fewer values.")


def _iter_dependencies(nodes: _Nodes) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Formula):
            yield from node.dependencies
        elif isinstance(node, _If):
            yield from _iter_dependencies((node.condition, *node.then, *node.otherwise))
        elif isinstance(node, _For):
            yield from _iter_dependencies((node.loop.iterable, *node.body))


def compile_template(
    text: str,
    location: SourceLocation,
    scope: Scope,
    compile_value: ValueCompiler = compile_formula,
) -> Template:
    """Compile `text`, which starts at `location`. Raise SpecError for a bad tag or formula.

    `compile_value` compiles the content of each `{{ }}`.
    """
    nodes, closing = _parse_nodes(_iter_tokens(text, location, compile_value), scope, 0)
    if closing.kind != "end":
        remedy = "The tags are if, elif, else and for."
        raise SpecError(f"Unexpected {{% {closing.kind} %}}.", closing.location, remedy)
    return Template(nodes, location)


def _iter_tokens(
    text: str, location: SourceLocation, compile_value: ValueCompiler
) -> Iterator[_Token]:
    text = text.replace(PLACEHOLDER_START, "")
    offset, line = 0, location.line
    for match in TAG_PATTERN.finditer(text):
        yield _Token("text", text[offset : match.start()], location)
        line = line and line + text.count("\n", offset, match.start())
        tag_location = SourceLocation(location.file, line)
        if match["value"]:
            yield _Token("value", match["value"].strip(), tag_location, compile_value)
        else:
            keyword, _, argument = (match["alone"] or match["inline"]).strip().partition(" ")
            yield _Token(keyword, argument, tag_location)
        offset, line = match.end(), line and line + match[0].count("\n")
    yield _Token("text", text[offset:], location)
    yield _Token("end", "", location)


def _parse_nodes(tokens: Iterator[_Token], scope: Scope, depth: int) -> tuple[_Nodes, _Token]:
    """Return the nodes up to the next closing tag, and that tag."""
    nodes: list[str | Formula | _If | _For] = []
    while True:
        kind, text, location, compile_value = token = next(tokens)
        if depth > MAX_TAG_DEPTH:
            raise SpecError(f"Tags are nested over {MAX_TAG_DEPTH} deep.", location, "Use a step.")
        if kind == "text":
            nodes.append(text)
        elif kind == "value":
            nodes.append(compile_value(text, location, scope))
        elif kind == "if":
            nodes.append(_parse_if(token, tokens, scope, depth + 1))
        elif kind == "for":
            loop = compile_loop(text, location, scope)
            body, closing = _parse_nodes(tokens, scope.add_local_names(loop.name), depth + 1)
            _require_closing_tag("endfor", token, closing)
            nodes.append(_For(loop, body))
        else:
            return tuple(nodes), token


def _parse_if(opening: _Token, tokens: Iterator[_Token], scope: Scope, depth: int) -> _If:
    condition = compile_formula(opening.text, opening.location, scope)
    then, closing = _parse_nodes(tokens, scope, depth)
    if closing.kind == "elif":
        return _If(condition, then, (_parse_if(closing, tokens, scope, depth + 1),))
    otherwise: _Nodes = ()
    if closing.kind == "else":
        otherwise, closing = _parse_nodes(tokens, scope, depth)
    _require_closing_tag("endif", opening, closing)
    return _If(condition, then, otherwise)


def _require_closing_tag(keyword: str, opening: _Token, closing: _Token) -> None:
    if closing.kind != keyword:
        problem = f"The tag {{% {opening.kind} {opening.text} %}} is not closed."
        raise SpecError(problem, opening.location, f"End it with {{% {keyword} %}}.")
