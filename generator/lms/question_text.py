"""The text of a quiz question and its feedback, for any LMS."""

from collections.abc import Iterable
from typing import NamedTuple

from drillbook.generator.assignment.sheet_file import PRECISION_WORDS
from drillbook.generator.content.blocks import (
    Blocks,
    Paragraph,
    StyledText,
    has_code_or_picture,
    prepend_label,
)
from drillbook.generator.formula.interpolation import parse_markdown
from drillbook.generator.papers.model import FrontMatter
from drillbook.generator.presentation.export import build_option_list
from drillbook.generator.presentation.model import Prompt, Question, Solution
from drillbook.generator.spec.model import Trap


class TrapText(NamedTuple):
    """A trap's text. It contains no values of the variant, so it is safe before a retry."""

    title: str
    why: str
    avoid: str


def get_trap_texts(traps: Iterable[Trap]) -> tuple[TrapText, ...]:
    return tuple(TrapText(trap.title, trap.why, trap.avoid) for trap in traps)


def build_remark(text: str) -> Paragraph:
    return Paragraph((StyledText("emphasis", (text,)),))


def build_instruction(prompt: Prompt) -> Blocks:
    """Return the options and input instruction that the question's text must hold."""
    if prompt.input_form == "ordering":
        return (*build_option_list(prompt), build_remark(f"Type {prompt.form}."))
    if prompt.input_form == "multiple_choice":
        return (
            *build_option_list(prompt),
            build_remark("Choose the line with exactly those that apply."),
        )
    # An LMS keeps neither a code block nor a file in the label of a choice.
    return build_option_list(prompt) if any(map(has_code_or_picture, prompt.options)) else ()


def build_standalone_part(question: Question, index: int) -> Blocks:
    """Return part `index` as a whole question, with the earlier prompts that it may refer to."""
    prompt = question.parts[index]
    if not index:
        return (*question.body, *prepend_label("Question:", prompt.ask), *build_instruction(prompt))
    earlier_blocks = (
        block
        for earlier_prompt in question.parts[:index]
        for block in (
            *prepend_label(f"({earlier_prompt.letter})", earlier_prompt.ask),
            *build_option_list(earlier_prompt),
        )
    )
    return (
        *question.body,
        build_remark(
            f"Answer only part ({prompt.letter}), from the numbers given here: those in other "
            "questions may differ. Work out whatever you need of the earlier parts."
        ),
        *earlier_blocks,
        *prepend_label(f"Question: ({prompt.letter})", prompt.ask),
        *build_instruction(prompt),
    )


def describe_number_format(significant_figures: int, system_rules: str) -> Paragraph:
    """Return the instruction on typing numbers, ending with the LMS's own `system_rules`."""
    return build_remark(
        f"Work to at least {PRECISION_WORDS[significant_figures]} significant figures, and type "
        f"each number as a decimal. "
        f"For a minus sign, use the keyboard's hyphen (-). {system_rules}"
    )


def build_solution_blocks(solution: Solution) -> Blocks:
    steps = (block for step in solution.steps for block in step)
    return (*steps, Paragraph((StyledText("strong", ("Answer:",)), " ", *solution.answer)))


def explain_trap(trap: Trap | TrapText, prefix: str = "") -> Blocks:
    return (
        *prepend_label(f"{prefix}{trap.title}.", parse_markdown(trap.why)),
        *parse_markdown(trap.avoid),
    )


def build_diagnosis(traps: Iterable[Trap | TrapText]) -> Blocks:
    """Return feedback that lists `traps` as possible causes, since one answer proves none."""
    first, *others = traps
    opening = "Known mistakes that lead" if others else "A known mistake that leads"
    explanations = (block for trap in (first, *others) for block in explain_trap(trap))
    return (Paragraph((f"{opening} to this answer:",)), *explanations)


def build_front_matter(front_matter: FrontMatter) -> Blocks:
    formulas = (
        prepend_label("Formula sheet", ()) + front_matter.formula_sheet
        if front_matter.formula_sheet
        else ()
    )
    return (*front_matter.instructions, *formulas)
