"""The value of a formula that contains a variable."""

lazy from drillbook.generator.symbolic.domains import Domain
lazy from drillbook.generator.symbolic.printing import format_text
lazy from drillbook.generator.symbolic.tree import Expression


class SymbolicValue:
    """An `expression` in `variables`. It is not modified after construction.

    `working` is LaTeX for the operation that produced it, such as a derivative, and may be empty.
    This is no dataclass, whose annotations would load the symbolic package for every spec.
    """

    __slots__ = ("expression", "variables", "working")

    def __init__(
        self,
        expression: Expression,
        variables: frozenset[tuple[str, Domain]] = frozenset(),
        working: str = "",
    ) -> None:
        self.expression = expression
        self.variables = variables
        self.working = working

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SymbolicValue) and self.expression == other.expression

    def __hash__(self) -> int:
        return hash(self.expression)

    def __repr__(self) -> str:
        return format_text(self.expression)
