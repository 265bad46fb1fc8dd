"""A variant as a worked solution."""

from collections.abc import Iterable
from functools import cache, partial

from drillbook.generator.content.blocks import Block, Blocks, Equation, InlineContent
from drillbook.generator.formula.interpolation import (
    BLOCK_VALUE_TYPES,
    convert_value_to_blocks,
    convert_value_to_tex,
    interpolate_tex,
)
from drillbook.generator.formula.number_format import format_working_segments
from drillbook.generator.formula.symbolic_value import SymbolicValue
from drillbook.generator.formula.template import check_shown_size
from drillbook.generator.formula.traced import TracedNumber, to_traced_number, unwrap_step_result
from drillbook.generator.formula.values import SCALAR_TYPES, Value
from drillbook.generator.presentation.array_working import build_array_working, is_shown_as_array
from drillbook.generator.presentation.model import Solution
from drillbook.generator.presentation.question import render_template
from drillbook.generator.variant.evaluator import Evaluator, StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
lazy from drillbook.generator.symbolic.printing import format_latex_terms


def build_solutions(
    variant: Variant, parts: Iterable[Part] = (), *, standalone: bool = False
) -> tuple[Solution, ...]:
    """Return the solution of each of `parts`, by default all.

    Steps shown for an earlier part are omitted, unless `standalone`.
    """
    evaluator = variant.exact_evaluator
    build_blocks = cache(partial(_build_step_blocks, evaluator))
    shown_references: set[StepReference] = set()
    shown_blocks: set[object] = set()
    solutions = []
    for part in parts or variant.parts:
        if standalone:
            shown_references, shown_blocks = set(), set()
        dependencies = evaluator.list_dependencies(part.reference) if part.step_reference else []
        references = [reference for reference in dependencies if reference not in shown_references]
        shown_references.update(references)
        steps = _group_steps(map(build_blocks, references), shown_blocks)
        if closing_blocks := render_template(part.spec.solution, evaluator, part.bindings):
            steps += (closing_blocks,)
        solutions.append(Solution(steps, format_right_answer(variant, part)))
    return tuple(solutions)


def _build_step_blocks(
    evaluator: Evaluator, reference: StepReference
) -> tuple[Blocks, Blocks, Blocks]:
    """Return the `say` text, the working and the `then` text of the step value `reference`."""
    step, bindings = evaluator.spec.steps[reference.step], evaluator.get_bindings(reference)
    reasoning = render_template(step.say, evaluator, bindings)
    working = build_working(evaluator, reference, with_rule=True) if step.is_shown else ()
    return reasoning, working, render_template(step.then, evaluator, bindings)


def _group_steps(
    step_blocks: Iterable[tuple[Blocks, Blocks, Blocks]], shown_blocks: set[object]
) -> tuple[Blocks, ...]:
    """Group `step_blocks` into solution steps, starting one at each new piece of reasoning."""

    def drop_if_repeated(blocks: Blocks) -> Blocks:
        is_new = blocks not in shown_blocks
        shown_blocks.add(blocks)
        return blocks if is_new else ()

    steps: list[list[Block]] = [[]]
    for reasoning, working, remark in step_blocks:
        if drop_if_repeated(reasoning):
            steps.append(list(reasoning))
        steps[-1] += (*working, *drop_if_repeated(remark))
    return tuple(tuple(step) for step in steps if step)


def build_working(evaluator: Evaluator, reference: StepReference, *, with_rule: bool) -> Blocks:
    """Return the equation for `reference`: symbol, rule, substitution, exact value and decimal."""
    step, bindings = evaluator.spec.steps[reference.step], evaluator.get_bindings(reference)
    value = evaluator.evaluate_reference(reference)
    pieces = [interpolate_tex(step.symbol.interpolate(evaluator, bindings))] if step.symbol else []
    if step.rule and with_rule:
        pieces.append(f"= {interpolate_tex(step.rule.interpolate(evaluator, bindings))}")
    if type(value) not in SCALAR_TYPES:
        check_shown_size([value], step.formula.location)
    if type(value) in (int, float, TracedNumber):
        if not pieces and not unwrap_step_result(to_traced_number(value)).args:
            return ()
        pieces += format_working_segments(to_traced_number(value))
    elif is_shown_as_array(evaluator, step, value):
        shown_inputs = [
            evaluator.evaluate_reference(source)
            for source in evaluator.inputs[reference]
            if evaluator.spec.steps[source.step].is_shown
        ]
        return build_array_working(pieces, value, shown_inputs)
    elif isinstance(value, SymbolicValue) and (pieces or value.working):
        pieces += _format_formula_pieces(value, pieces)
    elif not pieces:
        return ()
    elif isinstance(value, BLOCK_VALUE_TYPES):
        return convert_value_to_blocks(value)
    else:
        pieces += (
            _format_list_pieces(value)
            if isinstance(value, list)
            else [f"= {convert_value_to_tex(value)}"]
        )
    return (Equation((pieces[0].removeprefix("= "), *pieces[1:])),)


def _format_formula_pieces(value: SymbolicValue, earlier_pieces: list[str]) -> list[str]:
    """Return the working and the terms of `value`, without repeating `earlier_pieces`."""
    first, *rest = format_latex_terms(value.expression)
    result = [f"= {first}", *rest]
    working = f"= {value.working}"
    is_informative = value.working and working not in (*earlier_pieces, " ".join(result))
    return [working, *result] if is_informative else result


def _format_list_pieces(values: list[Value]) -> list[str]:
    """Return `values` as one LaTeX piece an item, so that a long list can wrap."""
    items = [
        f"({convert_value_to_tex(value)})" if type(value) is list else convert_value_to_tex(value)
        for value in values
    ]
    pieces = [f"{item}," for item in items[:-1]] + [f"{item})" for item in items[-1:] or [""]]
    return [f"= ({pieces[0]}", *(rf"\ {piece}" for piece in pieces[1:])]


def format_right_answer(variant: Variant, part: Part) -> InlineContent:
    """Return the right answers to `part`, joined by "or"."""
    lines = part.answer_type.format_right_answers(variant, part)
    return tuple(inline for line in lines for inline in (" or ", *line))[1:]
