"""Restrictions and resource limits for user templates, which may be untrusted."""

import reprlib
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from jinja2.exceptions import SecurityError, TemplateError
from jinja2.runtime import BlockReference, Context, LoopContext, Macro, Undefined
from jinja2.sandbox import SandboxedEnvironment

TIMEOUT_SECONDS = 2.0
MAX_OUTPUT_LENGTH = 20_000_000
OPERAND_LIMIT = 1e9

# None of these can return a value much larger than its input.
ALLOWED_FILTERS = (
    "capitalize", "default", "first", "last", "length", "list", "lower", "map", "max", "min",
    "reject", "rejectattr", "reverse", "safe", "select", "selectattr", "sort", "title", "trim",
    "upper",
)  # fmt: skip


class TemplateSandbox(SandboxedEnvironment):
    """A Jinja environment in which a template can call macros and blocks, but no Python code."""

    intercepted_binops = frozenset({"+", "*", "**", "%"})

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.globals = {}
        self.filters = {name: self.filters[name] for name in ALLOWED_FILTERS}

    def is_safe_callable(self, obj: Any) -> bool:
        return isinstance(obj, Macro | BlockReference | LoopContext | Undefined)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        are_small_numbers = all(
            isinstance(operand, int | float) and abs(operand) < OPERAND_LIMIT
            for operand in (left, right)
        )
        if operator == "**" or not are_small_numbers:
            raise SecurityError(
                f"'{operator}' cannot be used on these values in a template: "
                f"{reprlib.repr(left)} and {reprlib.repr(right)}. "
                f"'**' is disabled, and '+', '*' and '%' take numbers below {OPERAND_LIMIT:,.0f}"
            )
        return super().call_binop(context, operator, left, right)


@contextmanager
def enforce_limits(template_directory: str) -> Iterator[None]:
    """Raise `TemplateError` if a template in `template_directory` exceeds a limit.

    The limits are TIMEOUT_SECONDS of CPU time, and MAX_OUTPUT_LENGTH characters in any string.
    """
    deadline = time.thread_time() + TIMEOUT_SECONDS

    def check_limits(frame: FrameType, event: str, argument: object) -> Any:
        if time.thread_time() > deadline:
            raise TemplateError(f"it ran for more than {TIMEOUT_SECONDS:g} seconds")
        for value in frame.f_locals.values():
            if isinstance(value, str):
                check_output_length(len(value))
        return check_limits

    def trace_call(frame: FrameType, event: str, argument: object) -> Any:
        return check_limits if frame.f_code.co_filename.startswith(template_directory) else None

    previous_trace = sys.gettrace()
    sys.settrace(trace_call)
    try:
        yield
    finally:
        sys.settrace(previous_trace)


def check_output_length(length: int) -> None:
    """Raise `TemplateError` if `length` exceeds MAX_OUTPUT_LENGTH."""
    if length > MAX_OUTPUT_LENGTH:
        raise TemplateError(
            f"it produced {length:,} characters, and the limit is {MAX_OUTPUT_LENGTH:,}"
        )
