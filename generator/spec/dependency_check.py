"""Check that a spec's question shows every drawn value that its answers depend on."""

from collections.abc import Iterable

from drillbook.generator.spec.model import Spec


def find_unshown_draws(spec: Spec) -> list[str]:
    """Return the drawn names that an answer depends on and that the question does not show."""
    templates = [spec.question, *(part.ask for part in spec.parts)]
    choice_formulas = [source for part in spec.parts for source in (part.options, part.choices)]
    loop_formulas = [loop.iterable for part in spec.parts for loop in part.loops]
    shown = _collect_dependencies(
        spec,
        (
            name
            for source in [*templates, *choice_formulas, *loop_formulas]
            if source
            for name in source.dependencies
        ),
    )
    # A draw derived from another, such as a rate's complement, reveals it, and vice versa.
    for name in reversed(list(spec.draw)):
        shown |= (
            _collect_dependencies(spec, spec.draw[name].dependencies) if name in shown else set()
        )
    for name, formula in spec.draw.items():
        sources = _collect_dependencies(spec, formula.dependencies) & spec.draw.keys()
        shown |= {name} if sources and sources <= shown else set()
    needed = _collect_dependencies(spec, (part.step for part in spec.parts if part.step))
    return [name for name in spec.draw if name in needed - shown]


def _collect_dependencies(spec: Spec, names: Iterable[str]) -> set[str]:
    """Return `names` and their transitive dependencies through steps and functions."""
    visited, frontier = set[str](), set(names)
    while frontier:
        visited |= frontier
        frontier = {
            dependency for name in frontier for dependency in spec.dependencies.get(name, ())
        } - visited
    return visited
