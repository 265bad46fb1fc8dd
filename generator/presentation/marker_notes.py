"""A variant as notes for a person who marks it."""

from drillbook.generator.content.blocks import (
    Blocks,
    InlineContent,
    ListBlock,
    Paragraph,
    prepend_label,
)
from drillbook.generator.presentation.model import MarkerNotes
from drillbook.generator.presentation.question import render_template
from drillbook.generator.presentation.solution import format_right_answer
from drillbook.generator.variant.answer_types.label import LabelType
from drillbook.generator.variant.entry_references import find_entry_references
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant


def build_marker_notes(variant: Variant, *, with_rubric: bool = True) -> tuple[MarkerNotes, ...]:
    """Return the notes for each part of `variant`. `with_rubric` adds the spec's rubrics."""
    return tuple(
        MarkerNotes(
            format_right_answer(variant, part),
            part.answer_type.describe_accepted(variant, part),
            _list_mistakes(variant, part),
            _build_remarks(variant, part, with_rubric),
        )
        for part in variant.parts
    )


def _build_remarks(variant: Variant, part: Part, with_rubric: bool) -> Blocks:
    """Return a hand-marked part's model answer and rubric, or what `part` follows from."""
    if part.step_reference is None:
        solution = render_template(part.spec.solution, variant.exact_evaluator, part.bindings)
        items = tuple(
            prepend_label(item.signed_marks, item.blocks)
            for item in part.spec.rubric.scale_items(part.marks)
        )
        return (
            (*solution, Paragraph(("Rubric:",)), ListBlock(items))
            if items and with_rubric
            else solution
        )
    inputs = variant.exact_evaluator.list_dependencies(part.step_reference)[:-1]
    earlier_parts = variant.parts[: variant.parts.index(part)]
    sources = ", ".join(
        f"({source.letter})"
        for source in earlier_parts
        if not set(inputs).isdisjoint(
            (source.step_reference, *find_entry_references(variant, source).values())
        )
    )
    text = (
        f"Follows through from {sources}, if worked from this paper's numbers, "
        "with values that are possible and leave something to calculate."
    )
    return (Paragraph((text,)),) if sources else ()


def _describe_trap_marks(variant: Variant, part: Part, trap_id: str) -> str:
    """Return the marks that the trap earns on `part`, in brackets; empty if none."""
    trap = variant.get_trap(part, trap_id)
    remarks = [f"give {trap.credit * part.marks:g}"] if trap.credit else []
    if trap.formulas and not trap.charges_each_part:
        earlier_parts = variant.parts[: variant.parts.index(part)]
        if any(trap_id in variant.list_trap_ids(earlier) for earlier in earlier_parts):
            remarks.append("full marks if already charged")
    return f" ({'; '.join(remarks)})" if remarks else ""


def _list_mistakes(variant: Variant, part: Part) -> tuple[tuple[InlineContent, str], ...]:
    """Return each wrong answer to `part` with the titles of the traps that produce it."""
    lines = [
        (trap_id, part.answer_type.format_answer(variant, part, answer))
        for trap_id, answer in variant.get_trap_answers(part).items()
    ]
    # A choice trap is tied to one option, also where the answer is a set of options.
    lines += [
        (trap_id, LabelType().format_answer(variant, part, name))
        for name, trap_id in variant.get_choice_traps(part).items()
    ]
    titles: dict[InlineContent, list[str]] = {}
    for trap_id, line in lines:
        if line:
            remark = _describe_trap_marks(variant, part, trap_id)
            titles.setdefault(line, []).append(variant.spec.traps[trap_id].title + remark)
    return tuple((line, "; or ".join(names)) for line, names in titles.items())
