"""The functions that formulas can call.

Each module has a FunctionGroup, whose `register` decorator gives a function and its parameters
their public names. Specs and stored keys use those, so only the Python names may change.

A registered function's docstring is its entry in docs/functions.md, so it describes the result
under the public names. So does the ValueError with which it rejects an argument.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import MappingProxyType

from drillbook.generator.formula.functions import DECLARATION_ATTRIBUTE, FormulaFunction


@cache
def load_functions() -> Mapping[str, FormulaFunction]:
    """Return the registered functions of every module in this package, by public name."""
    functions: dict[str, FormulaFunction] = {}
    for module_info in iter_modules(__path__):
        module = import_module(f"{__name__}.{module_info.name}")
        for member in vars(module).values():
            function = getattr(member, DECLARATION_ATTRIBUTE, None)
            if function is None or member.__module__ != module.__name__:
                continue
            if functions.setdefault(function.name, function) is not function:
                raise RuntimeError(f"two library functions are named {function.name}")
    return MappingProxyType(functions)
