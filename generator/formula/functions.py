"""Binds Python functions to the public names under which formulas call them."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from drillbook.generator.formula.context import EvaluationContext
from drillbook.generator.formula.values import Value, strip_trace

DECLARATION_ATTRIBUTE = "formula_function"
INJECTED_PARAMETERS = ("context", "random")


@dataclass(frozen=True, slots=True)
class FunctionGroup:
    """Functions that share a `heading` in the reference.

    They receive traced numbers if `keeps_trace` is set, and otherwise ints and floats. With
    `returns_arrays`, a list that they return is a vector or a matrix, which `+` adds entrywise.
    """

    heading: str
    keeps_trace: bool = False
    returns_arrays: bool = False

    def register[F: Callable[..., Value]](
        self,
        name: str,
        *parameters: str,
        charges_own_cost: bool = False,
        cost: Callable[..., float] | None = None,
    ) -> Callable[[F], F]:
        """Return a decorator that publishes a function to formulas as `name(*parameters)`.

        `parameters` are the public names of the Python parameters, in order. They omit a first
        parameter named `context` or `random`, which the evaluation supplies. The decorator
        returns the function itself, with its FormulaFunction attached.

        A call is charged for the size of its arguments. A function that takes constant time or
        charges its `context` itself, and that keeps the trace, avoids that by `charges_own_cost`.
        One whose work can exceed that size gives `cost`, an estimate from the same arguments.
        """

        def attach_declaration(body: F) -> F:
            first = body.__code__.co_varnames[0]
            injected = first if first in INJECTED_PARAMETERS else ""
            function = FormulaFunction(
                name, parameters, self, body, injected, charges_own_cost, cost
            )
            setattr(body, DECLARATION_ATTRIBUTE, function)
            return body

        return attach_declaration


@dataclass(frozen=True)
class FormulaFunction:
    """A library function. Specs and stored keys depend on its `name` and `parameters`."""

    name: str
    parameters: tuple[str, ...]
    group: FunctionGroup
    body: Callable[..., Value]
    injected_parameter: str
    charges_own_cost: bool
    estimate_cost: Callable[..., float] | None

    @cached_property
    def _python_parameters(self) -> Mapping[str, inspect.Parameter]:
        parameters = list(inspect.signature(self.body).parameters.values())
        visible = parameters[1:] if self.injected_parameter else parameters
        return dict(zip(self.parameters, visible, strict=True))

    @cached_property
    def signature(self) -> inspect.Signature:
        """The public parameter names, with their defaults."""
        return inspect.Signature(
            [
                parameter.replace(name=name, annotation=parameter.empty)
                for name, parameter in self._python_parameters.items()
            ]
        )

    @property
    def usage(self) -> str:
        return f"{self.name}{self.signature}"

    def get_python_name(self, keyword: str) -> str:
        """Return the name in `body` of the public parameter `keyword`; for `**`, itself."""
        parameter = self._python_parameters.get(keyword)
        return parameter.name if parameter and parameter.kind != parameter.VAR_KEYWORD else keyword

    def find_call_error(self, positional_count: int, keywords: Sequence[str]) -> str:
        """Return why such a call does not match the public signature, or "" if it does."""
        try:
            self.signature.bind(*range(positional_count), **dict.fromkeys(keywords))
        except TypeError as error:
            return str(error)
        return ""

    def apply(
        self, context: EvaluationContext, arguments: list[Value], keywords: Sequence[str] = ()
    ) -> Value:
        """Call `body` and charge its cost to `context`.

        `keywords` holds the Python names of the last `arguments`.
        """
        if not self.group.keeps_trace:
            arguments = strip_trace(arguments)
        context.charge_size(arguments)
        body, named = self.body, {}
        if keywords:
            count = len(arguments) - len(keywords)
            named = dict(zip(keywords, arguments[count:], strict=True))
            body, arguments = partial(body, **named), arguments[:count]
        if self.estimate_cost:
            context.charge_cost(max(0, int(self.estimate_cost(*arguments, **named))))
        if not self.injected_parameter:
            result = body(*arguments)
        elif self.injected_parameter == "context":
            return body(context, *arguments)
        elif context.random is None:
            raise ValueError(f"{self.name} is random, so it belongs under `draw`")
        else:
            result = body(context.random, *arguments)
        if type(result) is list:
            context.charge_cost(len(result))
        return result
