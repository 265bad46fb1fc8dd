"""Reading a formula answer, and the verdicts that equivalence alone does not settle."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from string import ascii_letters
from typing import Literal

from msgspec import Struct, structs

from drillbook.common.errors import SpecError, UnreadableAnswer
from drillbook.generator.content.blocks import Equation, Inline, InlineContent, Math
from drillbook.generator.content.maths import validate_maths
from drillbook.generator.presentation.question import render_template
from drillbook.generator.spec.variables import FormulaOptions
from drillbook.generator.symbolic import Equivalence, Expression, format_latex, format_text
from drillbook.generator.symbolic.construction import compute_form
from drillbook.generator.symbolic.tree import Symbol, iter_symbol_names
from drillbook.generator.variant.answer_types.formula import (
    FormulaAnswer,
    compare_formula,
    get_formula_options,
)
from drillbook.generator.variant.answer_types.protocol import Answer
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.grader.answers.formulas import FormulaReader
lazy from drillbook.grader.marking.diagnosis import StudentValues

COPY_NOTE = "This repeats the formula in the question."
FORM_NOTE = "This equals the formula in the question, so its form decides. Take it further."
UNDECIDED_NOTE = (
    "This cannot be marked automatically. Give exact coefficients, and the simplest form that "
    "holds for all values of the variables."
)


@lru_cache(maxsize=256)
def _get_reader(
    options: FormulaOptions, alias_letters: frozenset[str] = frozenset()
) -> FormulaReader:
    return FormulaReader(
        dict(options.variables),
        log_base=options.log_base,
        allow_constant=options.up_to == "constant",
        alias_letters=alias_letters,
    )


def read_formula_answer(part: Part, text: str, variant: Variant) -> FormulaAnswer:
    """Return every interpretation of `text`, or raise `UnreadableAnswer`."""
    options = get_formula_options(part)
    try:
        return FormulaAnswer(_get_reader(options).read_formula(text), text)
    except UnreadableAnswer as error:
        if error.cause != "unknown-variable":
            raise
    # N may stand for n, unless the question gives N a meaning of its own.
    printed = " ".join(_iter_texts(_render_question(variant, part)))
    maths = re.sub(r"\\[A-Za-z]+", "", " ".join(_list_printed_maths(variant, part)))
    letters = frozenset(ascii_letters) - {*maths, *re.findall(r"\b\w\b", printed)}
    return FormulaAnswer(_get_reader(options, letters).read_formula(text), text)


def find_copy_verdict(
    variant: Variant, part: Part, answer: Answer
) -> tuple[Literal["wrong", "review"], str] | None:
    """Return the verdict and note for a right `answer` that may only restate the question.

    If the question prints an equivalent of the key, as in "expand (x + 1)^2", equivalence shows
    nothing. Then only a right answer's own form is right, and a third form is held.
    """
    assert isinstance(answer, FormulaAnswer)
    right_answers = part.answer_type.list_right_answers(variant, part)
    right_forms = _compute_forms(right.expression for right in right_answers)
    forms = _compute_forms(answer.interpretations)
    if forms and forms <= right_forms:
        return None
    printed_forms = _compute_forms(
        printed.expression
        for tex in _list_printed_maths(variant, part)
        for printed in _read_printed_formulas(tex, get_formula_options(part))
        if compare_formula(part, printed, right_answers, None) is Equivalence.EQUIVALENT
    )
    if printed_forms <= right_forms:
        return None
    return ("wrong", COPY_NOTE) if forms and forms <= printed_forms else ("review", FORM_NOTE)


def _compute_forms(expressions: Iterable[Expression]) -> set[str]:
    try:
        return set(map(compute_form, expressions))
    except ZeroDivisionError:
        return set()


def _render_question(variant: Variant, part: Part) -> object:
    evaluator = variant.exact_evaluator
    question = render_template(variant.spec.question, evaluator, {})
    return question, render_template(part.spec.ask, evaluator, part.bindings)


def _list_printed_maths(variant: Variant, part: Part) -> list[str]:
    return list(_iter_texts(_render_question(variant, part), is_maths_only=True))


def _iter_texts(node: object, *, is_maths_only: bool = False) -> Iterator[str]:
    """Yield the prose and the maths' LaTeX in `node`, which is content or a tuple of it."""
    if isinstance(node, str) and not is_maths_only:
        yield node
    elif isinstance(node, Math):
        yield node.tex
    elif isinstance(node, Equation):
        yield " ".join(node.pieces)
    elif isinstance(node, tuple):
        for child in node:
            yield from _iter_texts(child, is_maths_only=is_maths_only)
    elif isinstance(node, Struct):
        yield from _iter_texts(structs.astuple(node), is_maths_only=is_maths_only)


@lru_cache(maxsize=1024)
def _read_printed_formulas(tex: str, options: FormulaOptions) -> tuple[FormulaAnswer, ...]:
    formulas = []
    for side in tex.split("="):
        with suppress(UnreadableAnswer):
            formulas.append(FormulaAnswer(_get_reader(options).read_formula(side)[:1]))
    return tuple(formulas)


def find_hold_note(
    variant: Variant, part: Part, answer: Answer, student_values: StudentValues
) -> str:
    """Return why `answer`, which is not right and does not follow through, must be held.

    The result is empty if every comparison that could change its verdict is decided.
    """
    assert isinstance(answer, FormulaAnswer)
    evaluator = variant.exact_evaluator.copy_with_overrides(step_values=student_values)
    followed_answer = variant.evaluate_part(part, evaluator)
    is_ambiguous = len(answer.interpretations) > 1
    trap_answers = [
        trap_answer
        for trap_id, trap_answer in variant.get_trap_answers(part).items()
        if is_ambiguous or variant.get_trap(part, trap_id).credit
    ]
    candidates = [
        candidate
        for candidate in (*variant.list_right_answers(part), followed_answer, *trap_answers)
        if isinstance(candidate, FormulaAnswer)
    ]
    figures = variant.rules.significant_figures
    if all(
        compare_formula(part, answer, (candidate,), figures) is not Equivalence.UNDECIDED
        for candidate in candidates
    ):
        return _find_repair_note(variant, part, answer)
    return f"This can be read as {answer}. Add brackets." if is_ambiguous else UNDECIDED_NOTE


def _find_repair_note(variant: Variant, part: Part, answer: FormulaAnswer) -> str:
    """Return a note if `answer` is right but for its notation, as `1/1+e^-z` may be."""
    for formula, advice in _get_reader(get_formula_options(part)).iter_repairs(answer.typed_text):
        if part.answer_type.is_right(variant, part, FormulaAnswer((formula,)), None):
            return f"This reads as {answer}, which may not be what was meant. {advice}"
    return ""


def format_formula_preview(variant: Variant, part: Part, text: str) -> InlineContent:
    """Return the interpretations of `text` as maths joined by "or". Raises `UnreadableAnswer`."""
    content: list[Inline] = []
    for expression in read_formula_answer(part, text, variant).interpretations:
        try:
            validate_maths(tex := format_latex(expression))
            content += [" or ", Math(tex)]
        except SpecError:  # Nested too deeply to typeset.
            content += [" or ", format_text(expression)]
    return tuple(content[1:])


def is_trivial_formula(variant: Variant, part: Part, answer: Answer) -> bool:
    """Return whether `answer` is a constant or a lone variable, and the right formula is not."""

    def is_trivial(formula: Answer) -> bool:
        return isinstance(formula, FormulaAnswer) and (
            isinstance(formula.expression, Symbol) or not any(iter_symbol_names(formula.expression))
        )

    return is_trivial(answer) and not is_trivial(variant.answer(part))
