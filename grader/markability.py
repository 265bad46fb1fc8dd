"""The check, before a build, that each part's right answer can be typed and is marked right."""

from drillbook.common.errors import SpecError
from drillbook.generator.assignment.plan import Plan, PlanEntry
from drillbook.generator.formula.values import strip_trace
from drillbook.generator.spec.bank import BUILT_IN_BANK_DIRECTORY
from drillbook.generator.variant.answer_types.discrete import list_choice_names
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.variant import Variant
lazy from drillbook.grader.marking.answer_generator import generate_answers
lazy from drillbook.grader.marking.marks import mark_variant

SAMPLED_VARIANT_COUNT = 20


def check_markable(plan: Plan, *, has_key: bool = False) -> None:
    """Raise `SpecError` if a part of `plan` does not accept its own right answer.

    The built-in bank's own draws are not sampled, because its tests cover them. `has_key` skips
    `check_inferred_sets`, since a stored key keeps the kinds with which it was printed.
    """
    for entry in plan.entries:
        is_built_in = entry.spec.location.file.startswith(str(BUILT_IN_BANK_DIRECTORY))
        if not is_built_in or "data" in entry.pins:
            _check_entry(entry, has_key=has_key)


def check_inferred_sets(variant: Variant) -> None:
    """Raise `SpecError` if a part with no `kind` has a list of choices with repeats as its answer.

    Inferring `sequence` from the repeats would make the kind differ between variants.
    """
    for part in variant.parts:
        if part.kind != "set" or part.spec.kind:
            continue
        value = strip_trace(variant.exact_evaluator.evaluate_reference(part.reference))
        names = list_choice_names(part, value)
        if len(set(names)) < len(names):
            raise SpecError(
                f"The answer to ({part.letter}) repeats a choice ({', '.join(names)[:80]}), "
                "but with no `kind` a list of choices is marked as a set.",
                part.spec.location,
                "Add `kind: sequence` if order and repeats count, or `kind: set` if they do not.",
            )


def _check_entry(entry: PlanEntry, *, has_key: bool) -> None:
    varies = bool(entry.spec.stories or entry.spec.draw) and "data" not in entry.pins
    for seed in range(SAMPLED_VARIANT_COUNT if varies else 1):
        try:
            variant = draw_variant(entry.spec, str(seed), entry.pins, entry.rules).variant
        except SpecError as error:
            raise SpecError(error.problem, error.place or entry.location, error.remedy) from None
        if all(part.is_numeric or part.step_reference is None for part in variant.parts):
            return  # Drawing has already computed each number's accepted range.
        if not has_key:
            check_inferred_sets(variant)
        _check_variant(variant)


def _check_variant(variant: Variant) -> None:
    marks = mark_variant(variant, generate_answers(variant))
    for part, mark in zip(variant.parts, marks, strict=True):
        if part.step_reference and not part.is_numeric and mark.verdict != "correct":
            raise SpecError(
                f"Part ({part.letter}) of {variant.spec.id} cannot be marked: its right answer "
                f"'{mark.typed[:80]}' gets the verdict {mark.verdict}. {mark.note}".strip(),
                part.spec.location,
                "Change its `kind`, its `choices` or its answer, or use `kind: text`.",
            )
