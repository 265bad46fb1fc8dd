"""Answers with several numbers in a quiz: a field for each entry, or else multiple choice."""

from collections.abc import Iterator, Mapping
from copy import replace
from random import Random
from typing import Any

from drillbook.common.errors import FormulaError
from drillbook.generator.formula.values import Value
from drillbook.generator.variant.answer_types.registry import get_answer_type
from drillbook.generator.variant.list_distractors import generate_list_options
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

OPTION_COUNT = 8


def set_lists_as_choices(variant: Variant, seed: str, *, has_entry_fields: bool) -> Variant:
    """Return `variant` with options for each part with entries that the quiz cannot compare."""
    options = {
        part.letter: generate_list_options(variant, part, OPTION_COUNT, Random(seed + part.letter))
        for part in variant.parts
        if part.has_entries and not (has_entry_fields and _has_independent_entries(variant, part))
    }
    if not options:
        return variant
    return replace(variant, numeric_options={**variant.numeric_options, **options})


def _has_independent_entries(variant: Variant, part: Part) -> bool:
    """Return whether each entry of `part` has one right value, at one index under every trap."""
    if part.input_form != "grid" or part.spec.up_to or part.alternatives:
        return False
    paths = list(_iter_paths(variant.exact_evaluator.evaluate_reference(part.reference)))
    for evaluator in variant.trap_evaluators.values():
        try:
            if list(_iter_paths(evaluator.evaluate_reference(part.reference))) != paths:
                return False
        except FormulaError, KeyError:
            continue
    return True


def _iter_paths(value: Value) -> Iterator[tuple[Any, ...]]:
    """Yield the indexes that lead to each entry of `value`, in row-major order."""
    if not isinstance(value, list | Mapping):
        yield ()
        return
    for index, item in value.items() if isinstance(value, Mapping) else enumerate(value):
        yield from ((index, *path) for path in _iter_paths(item))


def split_into_entry_parts(variant: Variant, part: Part) -> list[Part]:
    """Return a numeric part for each entry of a vector or matrix; for any other, `part` itself."""
    if part.input_form != "grid":
        return [part]
    evaluator, indexes = variant.exact_evaluator, part.reference.indexes
    paths = list(_iter_paths(evaluator.evaluate_reference(part.reference)))
    entries = part.answer_type.to_answer(part, evaluator.evaluate_reference(part.reference)).entries
    has_tolerance = bool(variant.rules.tolerance or part.spec.tolerance)
    return [
        replace(
            part,
            letter=f"{part.letter}{index + 1}",
            step_reference=part.reference._replace(indexes=(*indexes, *path)),
            answer_type=get_answer_type(
                "count" if type(entry) is int and not has_tolerance else "number"
            ),
            marks=part.marks / len(paths),
        )
        for index, (path, entry) in enumerate(zip(paths, entries, strict=True))
    ]
