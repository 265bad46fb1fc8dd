"""A variant as the question that a student reads."""

from drillbook.generator.content.blocks import Blocks
from drillbook.generator.formula import interpolation
from drillbook.generator.formula.compiler import LocalVariables
from drillbook.generator.formula.template import Template
from drillbook.generator.presentation.model import Prompt, Question
from drillbook.generator.variant.evaluator import Evaluator
from drillbook.generator.variant.parts import Part, assign_letters, index_to_letters
from drillbook.generator.variant.variant import Variant

DONT_KNOW = "I don't know"


def render_template(
    template: Template | None, evaluator: Evaluator, bindings: LocalVariables
) -> Blocks:
    """Return `template` interpolated with `evaluator` and `bindings`; empty for None."""
    return (
        interpolation.interpolate_blocks(template.interpolate(evaluator, bindings))
        if template
        else ()
    )


def build_question(variant: Variant) -> Question:
    """Return what a student sees of `variant`. It contains no answer."""
    body = render_template(variant.spec.question, variant.exact_evaluator, {})
    return Question(
        variant.spec.title, body, tuple(_build_prompt(variant, part) for part in variant.parts)
    )


def build_hint(variant: Variant, part: Part) -> Blocks:
    """Return the hint for `part`; empty if it has none."""
    return render_template(part.spec.hint, variant.exact_evaluator, part.bindings)


def get_dont_know_letter(variant: Variant, part: Part) -> str | None:
    """Return the letter of the part's "I don't know" option, or None if it has none."""
    is_offered = variant.rules.offers_dont_know and part.input_form == "single_choice"
    return index_to_letters(len(part.choices)).upper() if is_offered and part.option_lines else None


def _build_prompt(variant: Variant, part: Part) -> Prompt:
    options = part.option_lines
    if get_dont_know_letter(variant, part):
        options += ((DONT_KNOW,),)
    ask = render_template(part.spec.ask, variant.exact_evaluator, part.bindings)
    kind = "label" if part.input_form == "single_choice" else part.kind
    form = part.answer_type.describe_input(variant, part)
    choices = tuple(assign_letters(options) or part.choices)
    return Prompt(part.letter, ask, part.marks, kind, form, options, choices, part.shape)
