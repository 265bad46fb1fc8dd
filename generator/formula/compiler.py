"""Compiled formulas, and the errors that their evaluation reports."""

import ast
from dataclasses import dataclass
from functools import cached_property

from drillbook.common.errors import FormulaError, SourceLocation, SpecError
from drillbook.generator.formula.array_inference import find_array_sources
from drillbook.generator.formula.context import (
    CompiledExpression,
    EvaluationBudgetError,
    EvaluationContext,
)
from drillbook.generator.formula.context import LocalVariables as LocalVariables
from drillbook.generator.formula.intermediate import Program
from drillbook.generator.formula.syntax import parse_formula
from drillbook.generator.formula.translator import Scope as Scope
from drillbook.generator.formula.translator import Translator
from drillbook.generator.formula.values import Value, strip_trace

# What `Formula.evaluate` raises for the formula's own operations.
EVALUATION_ERRORS = (
    EvaluationBudgetError,
    RecursionError,
    ZeroDivisionError,
    OverflowError,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
)


@dataclass(frozen=True, eq=False)
class Formula:
    """A checked formula, whose `program` is compiled to bytecode when it is first evaluated.

    `dependencies` holds the spec's names that it reads and, as `name()`, the spec's functions
    that it calls. `array_sources` decides whether a list that it yields is a vector or a matrix.
    Whatever calls `evaluate` charges `extra_cost`, which grows with the formula's length.
    """

    text: str
    location: SourceLocation
    dependencies: frozenset[str]
    program: Program
    array_sources: frozenset[str] = frozenset()
    extra_cost: int = 0

    @cached_property
    def evaluate(self) -> CompiledExpression:
        """The compiled `program`. It raises EVALUATION_ERRORS, which `convert_error` describes."""
        try:
            return self.program.function
        except SyntaxError:
            raise _build_nesting_error(self.text, self.location) from None

    def __call__(self, context: EvaluationContext, variables: LocalVariables) -> Value:
        """Return the formula's value. Raise FormulaError if it is undefined for these inputs,
        and SpecError if it exceeds the evaluation budget."""
        try:
            if self.extra_cost:
                context.charge_cost(self.extra_cost)
            return self.evaluate(context, variables)
        except EVALUATION_ERRORS as error:
            raise self.convert_error(error, variables) from None

    def convert_error(self, error: Exception, variables: LocalVariables) -> SpecError:
        """Return the error to report for `error`, which `evaluate` raised with `variables`."""
        match error:
            case EvaluationBudgetError() | RecursionError():
                remedy = "Use smaller ranges and tables, and end any function that calls itself."
                return SpecError(f"`{self.text}` needs too much work.", self.location, remedy)
            case ZeroDivisionError():
                reason = "it divides by zero"
            case OverflowError():
                reason = "a number is too large"
            case _:
                reason = str(error).rstrip(".")
        bindings = "".join(
            f", {name} = {str(strip_trace(value))[:40]}" for name, value in variables.items()
        )
        end = "" if reason.endswith("?") else "."
        return FormulaError(f"`{self.text}`{bindings} has no value: {reason}{end}", self.location)


def compile_formula(text: str, location: SourceLocation, scope: Scope) -> Formula:
    """Compile `text`. Raise SpecError for bad syntax, or for a name that is not in `scope`."""
    text = " ".join(text.split()) if "\n" in text else str(text)
    if known := scope.compiled_formulas.get((text, scope.local_names)):
        return Formula(
            text, location, known.dependencies, known.program, known.array_sources, known.extra_cost
        )
    formula = compile_tree(parse_formula(text, location), text, location, scope)
    scope.compiled_formulas[text, scope.local_names] = formula
    return formula


def compile_tree(tree: ast.expr, text: str, location: SourceLocation, scope: Scope) -> Formula:
    """Compile `tree`, a result of `parse_formula`. Error messages quote `text` as its source."""
    translator = Translator(text, location, scope)
    try:
        program = Program(translator.translate_node(tree))
        array_sources = find_array_sources(tree, scope.library, scope.local_names)
    except RecursionError:
        raise _build_nesting_error(text, location) from None
    dependencies = frozenset(translator.dependencies)
    return Formula(text, location, dependencies, program, array_sources, translator.extra_cost)


def _build_nesting_error(text: str, location: SourceLocation) -> SpecError:
    problem = f"The formula `{text[:40]}…` is nested too deeply."
    return SpecError(problem, location, "Split it into steps.")
