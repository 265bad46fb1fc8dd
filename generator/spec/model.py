"""The compiled, immutable form of a problem spec."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct

from drillbook.common.errors import SourceLocation
from drillbook.generator.formula.compiler import Formula
from drillbook.generator.formula.template import Loop, Template
from drillbook.generator.formula.values import Value
from drillbook.generator.spec.marking_rules import Tolerance
from drillbook.generator.spec.rubric import Rubric
from drillbook.generator.spec.step_domain import StepDomain
lazy from drillbook.generator.spec.loader import compile_spec
lazy from drillbook.generator.spec.variables import FormulaOptions

PLAIN_STORY = "plain"

# An alias is evaluated lazily, so a spec with no variables does not load the symbolic package.
type _OptionalFormulaOptions = FormulaOptions | None


class Step(Struct, frozen=True):
    """One named formula of the derivation. `is_shown` puts its working in the solution."""

    name: str
    loops: tuple[Loop, ...]
    formula: Formula
    symbol: Template | None = None
    rule: Template | None = None
    say: Template | None = None
    then: Template | None = None
    is_shown: bool = False
    domain: StepDomain | None = None


class PartSpec(Struct, frozen=True):
    """One entry of `parts`. `step` and `indexes` refer to its answer; no step means hand-marked."""

    location: SourceLocation
    loops: tuple[Loop, ...]
    when: Formula | None
    ask: Template
    step: str | None
    indexes: tuple[Formula, ...]
    marks: float
    kind: str
    choices: Formula | None
    options: Formula | None
    mistakes: Formula | None
    recalls: Formula | None
    hint: Template | None
    solution: Template | None
    tolerance: Tolerance | None
    requires_evaluation: bool
    allows_trivial: bool
    rubric: Rubric
    alternatives: tuple[Formula, ...] = ()
    formula_options: _OptionalFormulaOptions = None
    up_to: str = ""


class Trap(Struct, frozen=True):
    """A known mistake. One with no `formulas` is identified only through a part's `mistakes`."""

    id: str
    formulas: Mapping[str, Formula]
    when: Formula | None
    title: str
    why: str
    avoid: str
    explain: Template | None
    credit: float
    charges_each_part: bool = False


class SpecFunction(Struct, frozen=True):
    parameters: tuple[str, ...]
    formula: Formula


@dataclass(frozen=True, eq=False)
class Spec:
    """A compiled problem. `source` is its JSON form, with stories and shared definitions merged."""

    id: str
    title: str
    location: SourceLocation
    source: Mapping[str, Any]
    stories: Mapping[str, Mapping[str, Value]]
    facts: Mapping[str, Value]
    settings: Mapping[str, tuple[Value, ...]]
    functions: Mapping[str, SpecFunction]
    draw: Mapping[str, Formula]
    needs: tuple[tuple[Formula, Template], ...]
    fair: Mapping[str, Formula]
    balance: Formula | None
    question: Template | None
    steps: Mapping[str, Step]
    parts: tuple[PartSpec, ...]
    traps: Mapping[str, Trap]
    symbols: Mapping[str, Value]
    """The value of each of `variables`, and of the constants that come with them."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as `source`, to be recompiled, because compiled formulas cannot be pickled."""
        return compile_spec, (self.id, self.source, self.location)

    @property
    def topic(self) -> str:
        return self.id.rpartition("/")[0]

    def find_dependents(self, names: Iterable[str]) -> frozenset[str]:
        """Return `names` and every step that depends on one of them, directly or transitively."""
        return frozenset().union(*map(self._dependents.__getitem__, names))

    @cached_property
    def loop_dependencies(self) -> dict[str, frozenset[str]]:
        """The direct dependencies of the loops of each step."""
        return {
            name: frozenset().union(*(loop.iterable.dependencies for loop in step.loops))
            for name, step in self.steps.items()
        }

    @cached_property
    def dependencies(self) -> dict[str, frozenset[str]]:
        """The direct dependencies of each step, and of each function under the key `name()`."""
        dependencies = {
            f"{name}()": function.formula.dependencies for name, function in self.functions.items()
        }
        for name, step in self.steps.items():
            dependencies[name] = step.formula.dependencies | self.loop_dependencies[name]
        return dependencies

    @cached_property
    def _dependents(self) -> dict[str, set[str]]:
        readers = defaultdict(list)
        for reader, inputs in self.dependencies.items():
            for name in inputs:
                readers[name].append(reader)
        dependents = {}
        for name in [*self.settings, *self.draw, *self.steps]:
            visited, frontier = set[str](), {name}
            while frontier:
                visited |= frontier
                frontier = {reader for source in frontier for reader in readers[source]} - visited
            dependents[name] = visited
        return dependents
