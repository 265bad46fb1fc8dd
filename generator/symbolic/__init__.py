"""Expression trees, their numeric evaluation and their equivalence.

`sympy_conversion` and `differentiation` are not re-exported, because they load sympy.
"""

from drillbook.generator.symbolic.domains import Domain, parse_domain
from drillbook.generator.symbolic.equivalence import Equivalence, Reference, UpTo
from drillbook.generator.symbolic.printing import format_latex, format_text
from drillbook.generator.symbolic.tree import Expression, Number, Operation, Symbol

__all__ = [
    "Domain",
    "Equivalence",
    "Expression",
    "Number",
    "Operation",
    "Reference",
    "Symbol",
    "UpTo",
    "format_latex",
    "format_text",
    "parse_domain",
]
