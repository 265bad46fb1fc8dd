"""A solved variant as terminal text or as JSON values."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

from drillbook.common.errors import FormulaError
from drillbook.common.messages import format_count
from drillbook.generator.content.blocks import Block, Blocks, ListBlock, Paragraph
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.sympy_export import to_sympy
from drillbook.generator.formula.traced import TracedNumber, to_traced_number
from drillbook.generator.formula.values import Value, format_label, strip_trace
from drillbook.generator.presentation.model import Prompt
from drillbook.generator.presentation.question import build_question
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.variant.evaluator import RepeatedStepView, StepReference
from drillbook.generator.variant.parts import Part, assign_letters
from drillbook.generator.variant.variant import Variant
lazy from drillbook.generator.renderers.terminal import terminal_blocks

MAX_TEXT_WIDTH = 100


def build_option_list(prompt: Prompt) -> Blocks:
    """Return the lettered options of `prompt` as a list; empty if it has none."""
    options = assign_letters(prompt.options).items()
    items = tuple((Paragraph((f"{letter}: ", *line)),) for letter, line in options)
    return (ListBlock(items),) if items else ()


def build_prompt_blocks(prompt: Prompt) -> Blocks:
    """Return the instruction of `prompt`, its options and the expected form of the answer."""
    form = (Paragraph((f"Give {prompt.form}.",)),) if prompt.form else ()
    return (*prompt.ask, *build_option_list(prompt), *form)


def export_text(variant: Variant, width: int) -> str:
    """Return the question and worked solution of `variant`, wrapped to `width` columns."""
    question = build_question(variant)
    blocks: list[Block] = [Paragraph((question.title,)), *question.body]
    for prompt, solution in zip(question.parts, build_solutions(variant), strict=True):
        marks = format_count(prompt.marks, "mark")
        blocks += [Paragraph((f"── ({prompt.letter}) ── {marks}",)), *build_prompt_blocks(prompt)]
        blocks += [block for step in solution.steps for block in step]
        blocks.append(Paragraph(("Answer: ", *solution.answer)))
    return terminal_blocks.render_blocks(tuple(blocks), min(width, MAX_TEXT_WIDTH))


def export_json(variant: Variant) -> dict[str, Any]:
    """Return the step values, answers and trap answers of `variant` as JSON values."""
    steps = [
        entry
        for name in variant.spec.steps
        for entry in _iter_step_entries(variant, StepReference(name))
    ]
    parts = [_export_part(variant, part) for part in variant.parts]
    return {"problem": variant.spec.id, "steps": steps, "parts": parts}


def _iter_step_entries(variant: Variant, reference: StepReference) -> Iterator[dict[str, Any]]:
    """Yield the numbers and labels under `reference`, omitting any that fail to evaluate."""
    try:
        value = variant.exact_evaluator.evaluate_reference(reference)
    except FormulaError:
        return
    if len(reference.indexes) < len(variant.spec.steps[reference.step].loops):
        for index in cast(RepeatedStepView, value):
            yield from _iter_step_entries(
                variant, StepReference(reference.step, (*reference.indexes, index))
            )
    elif reference.step.isidentifier():
        yield from _iter_value_entries(str(reference), value)


def _iter_value_entries(name: str, value: Value) -> Iterator[dict[str, Any]]:
    if type(value) in (int, float, TracedNumber):
        yield {"id": name, **_export_number(to_traced_number(value))}
    elif isinstance(value, SymbolicValue):
        yield {"id": name, "exact": str(value), "value": str(value)}
    elif isinstance(value, str | bool):
        yield {"id": name, "exact": format_label(value), "value": format_label(value)}
    elif isinstance(value, Mapping | list):
        for index, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _iter_value_entries(f"{name}[{format_label(index)}]", item)


def _export_number(number: TracedNumber) -> dict[str, Any]:
    exact = to_sympy(number)
    return {
        "exact": str(exact),
        "value": float(exact if exact.is_Rational else strip_trace(number)),
    }


def _export_part(variant: Variant, part: Part) -> dict[str, Any]:
    to_json_value = part.answer_type.to_json_value
    if part.is_numeric:
        answer = _export_number(variant.get_number(part))
    else:
        text = to_json_value(part, variant.answer(part)) if part.step_reference else ""
        entries = part.answer_type.list_key_entries(variant, part) if part.has_entries else []
        answer = {"exact": entries[0].exact if entries else text, "value": text}
    traps = [
        (trap_id, to_json_value(part, trap_answer))
        for trap_id, trap_answer in variant.get_trap_answers(part).items()
    ]
    traps += [(trap_id, name) for name, trap_id in variant.get_choice_traps(part).items()]
    trap_entries = [{"id": trap_id, "value": value} for trap_id, value in traps]
    return {"id": f"1{part.letter}", **answer, "traps": trap_entries}
