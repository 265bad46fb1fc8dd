"""The feedback that explains a mark to a student."""

from drillbook.common.errors import FormulaError
from drillbook.common.messages import format_count
from drillbook.generator.content.blocks import Block, Blocks, Paragraph, StyledText
from drillbook.generator.formula import interpolation
from drillbook.generator.formula.arrays import iter_entries
from drillbook.generator.formula.traced import to_traced_number, unwrap_step_result
from drillbook.generator.formula.values import is_equal
from drillbook.generator.presentation.question import render_template
from drillbook.generator.presentation.solution import build_working
from drillbook.generator.variant.evaluator import Evaluator, StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.model import Mark

VERDICT_LABELS = {
    "correct": "Correct",
    "follow_through": "Follows through",
    "imprecise": "Rounded too coarsely",
    "trap": "A known mistake",
    "wrong": "Not right",
    "blank": "No answer",
    "review": "Held for review",
}
MAX_WORKING_LINE_COUNT = 4


def explain_mark(variant: Variant, mark: Mark, *, with_numbers: bool = True) -> Blocks:
    """Return the note of `mark`, and the title and explanation of each of its traps.

    A trap's working can reveal right answers. With `with_numbers` false it is omitted, and the
    result is safe to show before a retry or while solutions are withheld.
    """
    part = next(part for part in variant.parts if part.letter == mark.letter)
    traps = [variant.spec.traps[trap_id] for trap_id in mark.traps]
    blocks: list[Block] = [Paragraph((mark.note,))] if mark.note else []
    charged_traps = traps
    if mark.verdict == "follow_through" or mark.held_verdict:
        # The part that was charged has the explanation.
        blocks += [Paragraph((StyledText("strong", (trap.title,)),)) for trap in traps]
        charged_traps = []
    for trap in charged_traps:
        blocks += [
            Paragraph((StyledText("strong", (trap.title,)),)),
            *interpolation.parse_markdown(trap.why),
        ]
        if with_numbers:
            blocks += render_template(trap.explain, variant.exact_evaluator, {})
    if (
        with_numbers
        and (part.is_numeric or part.has_entries)
        and (mark.student_values or any(trap.formulas for trap in traps))
    ):
        lines = _build_student_working(
            variant,
            part,
            variant.exact_evaluator.copy_with_overrides(traps, mark.student_values),
            mark,
        )
        if lines and traps:
            blocks.append(
                Paragraph((f"This is how the mistake leads to your {mark.display_text}:",))
            )
        blocks += lines
    for trap in charged_traps:
        blocks += interpolation.parse_markdown(trap.avoid)
    if sentence := _describe_score(variant, mark):
        blocks.append(Paragraph((sentence,)))
    return tuple(blocks)


def _describe_score(variant: Variant, mark: Mark) -> str:
    """Return the rule behind a penalty or a fraction of the marks; empty for any other score."""
    if mark.score < 0:
        penalty = format_count(round(-mark.score, 4), "mark")
        return f"A wrong letter has a penalty of {penalty}. A blank would have scored 0."
    if not 0 < mark.score < mark.max:
        return ""
    share = f"{mark.score:.4g} of {format_count(mark.max, 'mark')}"
    if mark.verdict == "imprecise":
        return f"Rounded this coarsely, it earns {share}."
    part = next(part for part in variant.parts if part.letter == mark.letter)
    if part.input_form == "multiple_choice" and variant.rules.gives_partial_credit:
        return f"Each right choice gains and each wrong one loses, which leaves {share}."
    return f"With this mistake, it earns {share}." if mark.traps else f"It earns {share}."


def _build_student_working(
    variant: Variant, part: Part, evaluator: Evaluator, mark: Mark
) -> Blocks:
    """Return the lines of working under `evaluator` that differ from the right ones."""
    if variant.evaluate_part(part, evaluator) is None:
        return ()
    references = [
        reference
        for reference in evaluator.list_dependencies(part.reference)[:-1]
        if reference not in mark.student_values and variant.spec.steps[reference.step].is_shown
        if _has_different_value(variant, evaluator, reference)
    ]
    numbers = map(to_traced_number, iter_entries(evaluator.evaluate_reference(part.reference)))
    if not references and not any(unwrap_step_result(number).args for number in numbers):
        return ()  # A bare `P(H | E) = 0.84` would only repeat the answer, as if it were true.
    if len(references) >= MAX_WORKING_LINE_COUNT:
        references = [references[0], *references[2 - MAX_WORKING_LINE_COUNT :]]
    lines = [
        build_working(evaluator, reference, with_rule=False)
        for reference in [*references, part.reference]
    ]
    return tuple(block for line in lines for block in line)


def _has_different_value(variant: Variant, evaluator: Evaluator, reference: StepReference) -> bool:
    try:
        return not is_equal(
            evaluator.evaluate_reference(reference),
            variant.exact_evaluator.evaluate_reference(reference),
        )
    except FormulaError, KeyError:
        return True
