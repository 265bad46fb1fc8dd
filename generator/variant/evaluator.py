"""Memoised evaluation of a spec's steps: as written, with traps, or from a student's values."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial, reduce
from random import Random
from typing import Any, NamedTuple

from drillbook.common.errors import SpecError
from drillbook.generator.formula.array_inference import ARITHMETIC_SOURCE
from drillbook.generator.formula.compiler import EVALUATION_ERRORS, Formula
from drillbook.generator.formula.context import (
    ITERATION_COST,
    EvaluationContext,
    LazyMapping,
    LocalVariables,
)
from drillbook.generator.formula.operators import get_item
from drillbook.generator.formula.traced import TracedNumber, wrap_step_result
from drillbook.generator.formula.values import Value, format_label, strip_trace, to_key
from drillbook.generator.spec.model import PLAIN_STORY, Spec, Step, Trap
from drillbook.generator.variant.written_numbers import pad_parameter

_KEY_TYPES = frozenset({str, int})


class StepReference(NamedTuple):
    """One value of a step: the step's name, and an index for each of its loops."""

    step: str
    indexes: tuple[Any, ...] = ()

    def __str__(self) -> str:
        return self.step + "".join(f"[{format_label(index)}]" for index in self.indexes)


# Builds a reference from a (step, indexes) tuple, at a third of the constructor's cost.
_to_reference = partial(tuple.__new__, StepReference)
# A step value that is yet to be evaluated: its reference, and its loop variables.
type _Leaf = tuple[StepReference, LocalVariables]


class Evaluator(EvaluationContext):
    """Evaluates steps on demand, so they may be declared in any order and recur over an index.

    An evaluator made by `copy_with_overrides` shares every unaffected value with its base.
    """

    __slots__ = (
        "_affected_names", "_base", "_formula_overrides", "_levels", "_reads",
        "_stack", "_step_values", "_values", "decisions", "inputs", "parameters", "spec", "ties",
    )  # fmt: skip

    def __init__(
        self,
        spec: Spec,
        parameters: Mapping[str, Value],
        *,
        exact: bool,
        random: Random | None = None,
    ) -> None:
        # A float in a formula could not be told from a nearby exact coefficient.
        super().__init__(exact or bool(spec.symbols), random)
        self.spec = spec
        self.parameters = parameters
        self.inputs: dict[StepReference, list[StepReference]] = {}
        self.decisions: list[tuple[Value, Value]] = []
        self.ties: dict[StepReference, list[Value]] = {}
        self._values: dict[str, Value] = {}
        self._levels: dict[str, _LoopLevel] = {}
        self._step_values: dict[StepReference, Value] = {}
        self._stack: list[StepReference] = []
        # In exact mode, the list in `inputs` of the step that is being evaluated.
        self._reads: list[StepReference] | None = None
        self._base: Evaluator | None = None
        self._affected_names: frozenset[str] = frozenset()
        self._formula_overrides: dict[str, Formula] = {}

    def copy_with_overrides(
        self, traps: Sequence[Trap] = (), step_values: Mapping[StepReference, Value] | None = None
    ) -> Evaluator:
        """Return an evaluator that uses the formulas of `traps` and the fixed `step_values`."""
        evaluator = Evaluator(self.spec, self.parameters, exact=self.exact)
        evaluator._base = self
        for trap in traps:
            evaluator._formula_overrides.update(trap.formulas)
        names = list(evaluator._formula_overrides)
        if step_values:
            evaluator._step_values, evaluator.has_fixed_values = dict(step_values), True
            names += [reference.step for reference in step_values]
        evaluator._affected_names = self.spec.find_dependents(names)
        return evaluator

    def copy_in_floats(self) -> Evaluator:
        """Return a float evaluator that starts with the loops and step values of this exact one."""
        evaluator = Evaluator(self.spec, self.parameters, exact=False)
        if not evaluator.exact:
            evaluator._levels = dict(self._levels)
            for reference, value in list(self._step_values.items()):
                if type(value) is TracedNumber:
                    evaluator._step_values[reference] = value.value
                elif type(value) is not RepeatedStepView:
                    # A list may hold a repeated step, of which an unused entry has no value.
                    with suppress(SpecError):
                        evaluator._step_values[reference] = strip_trace(value)
        return evaluator

    def is_affected(self, step: str) -> bool:
        """Return whether `step` depends on one of this evaluator's overrides."""
        return step in self._affected_names

    def get_value(self, name: str) -> Value:
        if name in self._values:
            return self._values[name]
        if self._base and name not in self._affected_names:
            value = self._base.get_value(name)
        elif step := self.spec.steps.get(name):
            if step.loops:
                return RepeatedStepView(self, self._get_outer_level(step))
            value = self._read_step(_to_reference((name, ())), {})
            if self.exact:
                return value  # Not cached by name, so that every read is recorded.
        elif name in self._formula_overrides:
            value = self._formula_overrides[name](self.get_base_evaluator(), {})
        else:
            value = self._get_parameter(name)
            value = pad_parameter(self.spec, self.parameters, name, value) if self.exact else value
        self._values[name] = value
        return value

    def get_entry(self, name: str, indexes: tuple[Value, ...]) -> Value:
        if self._base and name not in self._affected_names:
            return self._base.get_entry(name, indexes)
        node: Any = self._levels.get(name) or self._get_outer_level(self.spec.steps[name])
        for position, index in enumerate(indexes):
            if type(node) is tuple or type(index) not in _KEY_TYPES or index not in node.children:
                # `get_item` converts such an index, or reports it.
                return reduce(get_item, indexes[position:], self._read_node(node))
            node = node.children[index] or node.build_child(self, index)
        return self._read_step(node[0], node[1]) if type(node) is tuple else self._read_node(node)

    def evaluate_reference(self, reference: StepReference) -> Value:
        """Return the value of `reference`. Raises `KeyError` if the step has no such index."""
        if reference in self._step_values and not self.has_fixed_values:
            return self._read_step(reference, {})
        value: Any = self.get_value(reference.step)
        for index in reference.indexes:
            value = value[index]
        result: Value = value
        return result

    def get_bindings(self, reference: StepReference) -> LocalVariables:
        """Return the step's loop variables, bound to the indexes of `reference`."""
        loops = self.spec.steps[reference.step].loops
        return {loop.name: reference.indexes[position] for position, loop in enumerate(loops)}

    def list_dependencies(self, reference: StepReference) -> list[StepReference]:
        """Return the evaluated dependencies of `reference` in topological order, itself last."""
        order: dict[StepReference, None] = {}
        self._visit(reference, order)
        return list(order)

    @contextmanager
    def record_reads(self) -> Iterator[list[StepReference]]:
        """Yield a list that collects the step values which the block reads in exact mode."""
        reader = StepReference("")
        outer_reads = self._reads
        reads = self.inputs[reader] = list[StepReference]()
        self._reads = reads if self.exact else None
        self._stack.append(reader)
        try:
            yield reads
        finally:
            self._stack.pop()
            self._reads = outer_reads
            del self.inputs[reader]
            self.ties.pop(reader, None)

    def _visit(self, reference: StepReference, order: dict[StepReference, None]) -> None:
        for dependency in self.inputs.get(reference, ()):
            if dependency not in order:
                self._visit(dependency, order)
        order[reference] = None

    def call_function(self, name: str, arguments: list[Value]) -> Value:
        function = self.spec.functions[name]
        self.charge_cost(ITERATION_COST + function.formula.extra_cost)
        # The compiler has checked the count, and zip's `strict` keyword would double the cost.
        bindings = dict(zip(function.parameters, arguments))  # noqa: B905
        return function.formula.evaluate(self, bindings)

    def is_array_arithmetic(self, array_sources: frozenset[str]) -> bool:
        spec, visited, pending = self.spec, set(array_sources), list(array_sources)
        for name in pending:
            if name == ARITHMETIC_SOURCE:
                return True
            owner = spec.functions.get(name[:-2]) if name[-1] == ")" else spec.steps.get(name)
            if formula := owner.formula if owner else spec.draw.get(name):
                pending += formula.array_sources - visited
                visited |= formula.array_sources
        return False

    def is_variable(self, name: str) -> bool:
        return name in self.spec.symbols

    def get_base_evaluator(self) -> Evaluator:
        return self._base or self

    def record_comparison(self, winner: Value, runner_up: Value) -> None:
        if self._stack:
            self.decisions.append((winner, runner_up))

    def record_tie(self, winners: list[Value]) -> None:
        if self._stack:
            self.ties[self._stack[-1]] = winners

    def _get_parameter(self, name: str) -> Value:
        spec = self.spec
        if name == "story":
            story = self.parameters["story"]
            if isinstance(story, dict):
                return {**spec.stories.get(PLAIN_STORY, {}), **story}
            return spec.stories[str(story)]
        if name in self.parameters:
            return self.parameters[name]
        if name in spec.facts:
            return spec.facts[name]
        if name in spec.symbols:
            return spec.symbols[name]
        if name in spec.settings:
            return spec.settings[name][0]
        raise SpecError(
            f"'{name}' is used before it is drawn.",
            spec.draw[name].location,
            "Move it up in `draw`.",
        )

    def _read_node(self, node: _LoopLevel | _Leaf) -> Value:
        if isinstance(node, _LoopLevel):
            return RepeatedStepView(self, node)
        return self._read_step(node[0], node[1])

    def _read_step(self, reference: StepReference, bindings: LocalVariables) -> Value:
        """Return the value of `reference`, whose loop variables are `bindings`; record the read."""
        outer_reads = self._reads
        if outer_reads is not None:
            outer_reads.append(reference)
        if reference in self._step_values:
            return self._step_values[reference]
        name = reference[0]
        formula = self._formula_overrides.get(name) or self.spec.steps[name].formula
        if reference in self._stack:
            remedy = f"In a trap, right({name}) is the value without the mistake."
            raise SpecError(f"`{reference}` depends on itself.", formula.location, remedy)
        self._stack.append(reference)
        if self.exact:
            self.inputs[reference] = self._reads = []
        try:
            if formula.extra_cost:
                self.charge_cost(formula.extra_cost)
            value = formula.evaluate(self, bindings)
            if self.exact and type(value) in (list, dict):
                self.charge_size((value,))  # `wrap_step_result` copies it.
        except EVALUATION_ERRORS as error:
            raise formula.convert_error(error, bindings) from None
        finally:
            self._stack.pop()
            self._reads = outer_reads
        if self.exact:
            value = wrap_step_result(value)
        self._step_values[reference] = value
        return value

    def _get_outer_level(self, step: Step) -> _LoopLevel:
        """Return the first loop of `step`, which is the base's if no override can change it."""
        level = self._levels.get(step.name)
        if level is None:
            loop_dependencies = self.spec.loop_dependencies[step.name]
            if self._base and self._affected_names.isdisjoint(loop_dependencies):
                level = self._base._get_outer_level(step)
            else:
                level = _LoopLevel(self, step, (), {})
            self._levels[step.name] = level
        return level


class _LoopLevel:
    """One loop of a repeated step. `children` has an entry for each index, built on first use."""

    __slots__ = ("bindings", "children", "indexes", "step")

    def __init__(
        self, evaluator: Evaluator, step: Step, indexes: tuple[Any, ...], bindings: LocalVariables
    ) -> None:
        self.step = step
        self.indexes = indexes
        self.bindings = bindings
        self.children: dict[Any, _LoopLevel | _Leaf | None]
        loop = step.loops[len(indexes)]
        try:
            items = loop.evaluate_items(evaluator, bindings)
            self.children = {x if type(x) in _KEY_TYPES else to_key(x): None for x in items}
        except TypeError as error:
            remedy = "Loop over labels or positions, as in `i in range(len(rows))`."
            raise SpecError(f"In `for`, {error}.", loop.iterable.location, remedy) from None

    def count_known_entries(self) -> int:
        """Return the number of indexes in this loop and in the inner loops built so far."""
        if len(self.indexes) + 1 == len(self.step.loops):
            return len(self.children)
        levels = (child for child in self.children.values() if isinstance(child, _LoopLevel))
        return len(self.children) + sum(level.count_known_entries() for level in levels)

    def build_child(self, evaluator: Evaluator, index: Any) -> _LoopLevel | _Leaf:
        """Build and return the entry of `children` for `index`: the next loop, or a leaf."""
        step, indexes = self.step, (*self.indexes, index)
        bindings = {**self.bindings, step.loops[len(self.indexes)].name: index}
        self.children[index] = child = (
            (_to_reference((step.name, indexes)), bindings)
            if len(indexes) == len(step.loops)
            else _LoopLevel(evaluator, step, indexes, bindings)
        )
        return child


class RepeatedStepView(LazyMapping):
    """A repeated step, or one loop level of it, as a mapping from index to value.

    An evaluator caches only the levels. Caching these views would create reference cycles, which
    are slow to collect.
    """

    __slots__ = ("_evaluator", "_level")

    def __init__(self, evaluator: Evaluator, level: _LoopLevel) -> None:
        self._evaluator = evaluator
        self._level = level

    def __iter__(self) -> Iterator[Any]:
        return iter(self._level.children)

    def __len__(self) -> int:
        return len(self._level.children)

    def __contains__(self, index: object) -> bool:
        return index in self._level.children

    def __getitem__(self, index: Any) -> Value:
        level, evaluator = self._level, self._evaluator
        return evaluator._read_node(level.children[index] or level.build_child(evaluator, index))

    def count_known_entries(self) -> int:
        return self._level.count_known_entries()

    def values(self) -> list[Value]:  # type: ignore[override]
        """Return the value at each index, more quickly than a `ValuesView`."""
        level, evaluator = self._level, self._evaluator
        return [
            evaluator._read_node(child or level.build_child(evaluator, index))
            for index, child in level.children.items()
        ]
