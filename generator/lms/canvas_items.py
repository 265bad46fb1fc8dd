"""Each part of a variant as a self-contained Canvas question."""

import hashlib
from dataclasses import dataclass, replace
from decimal import Decimal

from drillbook.common.errors import SpecError
from drillbook.generator.content.blocks import Blocks, Math, Paragraph, StyledText
from drillbook.generator.formula.error_propagation import compute_half_ulp
from drillbook.generator.formula.number_format import format_decimal
from drillbook.generator.lms import answers, question_text
from drillbook.generator.lms.array_fields import set_lists_as_choices
from drillbook.generator.lms.canvas_feedback import build_feedback, render_field
from drillbook.generator.lms.markup import (
    LmsHtmlRenderer,
    load_macros,
    render_equation_image,
    render_plain_maths,
)
from drillbook.generator.lms.pools import VariantPool
from drillbook.generator.lms.text_patterns import list_order_spellings
from drillbook.generator.presentation.question import build_question
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.variant.accepted_range import AcceptedRange
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant

IMAGE_BASE_URL = "%24IMS-CC-FILEBASE%24/images"
# Canvas may round what a student types to this many places.
CANVAS_DECIMAL_PLACES = 4
# Scaling by whole thousands says little about the size of the answer.
POWER_STEP = 3
# Canvas replaces a question text of over 16,384 characters, counted after it rewrites links.
MAX_TEXT_LENGTH = 15_500
# Canvas's editor shows every accepted spelling as a row.
MAX_SPACING_COMBINATIONS = 64
NUMBER_RULES = "Work out any fraction or percentage first: Canvas does not calculate it."


@dataclass(frozen=True, slots=True)
class CanvasItem:
    letter: str
    marks: float
    xml: str
    images: dict[str, bytes]


@dataclass(frozen=True, slots=True)
class _Choice:
    ident: int
    html: str
    is_correct: bool
    feedback: str


@dataclass(frozen=True, slots=True)
class _AnswerField:
    """How a part is answered. Canvas accepts every one of `ranges`, `numbers` and `texts`."""

    type: str
    instruction: Blocks = ()
    choices: tuple[_Choice, ...] = ()
    ranges: tuple[tuple[str, str], ...] = ()
    numbers: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    incorrect_feedback: Blocks = ()


def compute_ident(*values: object) -> str:
    """Return a QTI identifier from `values`. An import overwrites items with the same one."""
    return "d" + hashlib.sha256(repr(values).encode()).hexdigest()[:31]


def build_items(pool: VariantPool, number: int, variant: Variant) -> list[CanvasItem]:
    """Return one item for each part of `variant`, which is variant `number` of `pool`."""
    variant = set_lists_as_choices(variant, f"{pool.seed} {number}", has_entry_fields=False)
    question = build_question(variant)
    items = []
    solutions = build_solutions(variant, standalone=True)
    for index, part in enumerate(variant.parts):
        renderer = LmsHtmlRenderer(render_equation_image, IMAGE_BASE_URL)
        answer_field = _build_answer_field(variant, part, renderer)
        solution = question_text.build_solution_blocks(solutions[index])
        xml = load_macros("canvas.xml").item(
            compute_ident(pool.seed, pool.entry.multiple_choice, number, part.letter),
            f"{pool.title} ({part.letter}) {pool.format_variant_number(number)}",
            part.marks,
            _render_question_text(
                variant,
                (*question_text.build_standalone_part(question, index), *answer_field.instruction),
                renderer,
            ),
            answer_field,
            build_feedback(
                solution,
                answer_field.incorrect_feedback,
                renderer,
                is_essay=part.input_form == "prose",
            ),
        )
        items.append(CanvasItem(part.letter, part.marks, str(xml), renderer.images))
    return items


def _render_question_text(variant: Variant, content: Blocks, renderer: LmsHtmlRenderer) -> str:
    """Return `content` as HTML within `MAX_TEXT_LENGTH`, with plain-text maths if necessary."""
    for candidate in (renderer, replace(renderer, render_maths=render_plain_maths)):
        if len(text := candidate.render_blocks(content)) <= MAX_TEXT_LENGTH:
            return text
    raise SpecError(
        f"A question of {variant.spec.id} is too long for Canvas: {len(text):,} characters, "
        f"and the limit is {MAX_TEXT_LENGTH:,}.",
        variant.spec.location,
        "Use a smaller table or fewer parts.",
    )


def _build_answer_field(variant: Variant, part: Part, renderer: LmsHtmlRenderer) -> _AnswerField:
    field_type = answers.get_field_type(part)
    if field_type == "essay":
        return _AnswerField("essay_question")
    if field_type == "short_text":
        wrong_orders = answers.find_wrong_orders(variant, part).items()
        mistakes = tuple(
            block
            for order, traps in wrong_orders
            for trap in traps
            for block in question_text.explain_trap(
                trap, f"If you gave {part.answer_type.to_json_value(part, order)}: "
            )
        )
        texts = tuple(
            text
            for order in variant.list_right_answers(part)
            for text in list_order_spellings(order, MAX_SPACING_COMBINATIONS)
        )
        return _AnswerField("short_answer_question", texts=texts, incorrect_feedback=mistakes)
    if field_type == "numerical":
        return _build_numerical_field(variant, part)
    choices = tuple(
        _Choice(
            1000 + index,
            renderer.render_line(option.line),
            option.credit == 1,
            render_field(question_text.build_diagnosis(option.traps), renderer)
            if option.traps
            else "",
        )
        for index, option in enumerate(answers.list_quiz_options(variant, part))
    )
    return _AnswerField("multiple_choice_question", choices=choices)


def _build_numerical_field(variant: Variant, part: Part) -> _AnswerField:
    accepted_ranges = variant.list_accepted_ranges(part)
    accepted_range, exponent = (
        accepted_ranges[0],
        max(map(_compute_scale_exponent, accepted_ranges)),
    )
    instruction: Blocks = (
        question_text.describe_number_format(accepted_range.significant_figures, NUMBER_RULES),
    )
    if exponent:
        scale_instruction = (
            "Multiply your answer by ",
            Math(f"10^{{{exponent}}}"),
            ", and type the result.",
        )
        instruction = (Paragraph((StyledText("strong", scale_instruction),)), *instruction)
    mistakes = tuple(
        block
        for trap, value in answers.list_trap_values(variant, part)
        for block in question_text.explain_trap(
            trap, f"If you got {format_decimal(value, accepted_range.significant_figures)}: "
        )
    )
    ranges = []
    exact_bands = []
    for band, *roundings in map(answers.list_right_bands, accepted_ranges):
        if band.tolerance:
            low, high = _scale_number(band.low, exponent), _scale_number(band.high, exponent)
            # Whether or not Canvas rounds an entry, one that was inside the range stays inside.
            ranges.append(
                (
                    _format_range_bound(low, -1, accepted_range.significant_figures),
                    _format_range_bound(high, 1, accepted_range.significant_figures),
                )
            )
        exact_bands += roundings if band.tolerance else [band]
    numbers = tuple(f"{_scale_number(exact_band.value, exponent):f}" for exact_band in exact_bands)
    return _AnswerField(
        "numerical_question",
        instruction,
        ranges=tuple(ranges),
        numbers=numbers,
        incorrect_feedback=mistakes,
    )


def _compute_scale_exponent(accepted_range: AcceptedRange) -> int:
    """Return the power of ten that puts the last significant digit within Canvas's places."""
    resolution = (accepted_range.is_strict and accepted_range.error_bound) or compute_half_ulp(
        accepted_range.value, accepted_range.significant_figures
    )
    exponent = 0
    while resolution and _scale_number(2 * resolution, exponent) < Decimal(1).scaleb(
        -CANVAS_DECIMAL_PLACES
    ):
        exponent += POWER_STEP
    return exponent


def _scale_number(number: float, exponent: int) -> Decimal:
    return Decimal(number if isinstance(number, int) else f"{number:.12g}").scaleb(exponent)


def _format_range_bound(bound: Decimal, side: int, significant_figures: int) -> str:
    """Return `bound` widened toward `side` (-1 or 1) to a short decimal that survives rounding."""
    unit = Decimal(1).scaleb(
        min(bound.adjusted() - significant_figures - 1, -CANVAS_DECIMAL_PLACES)
    )
    widened = (bound / unit).to_integral_value(
        "ROUND_CEILING" if side > 0 else "ROUND_FLOOR"
    ) * unit
    canvas_rounded = (
        bound.scaleb(CANVAS_DECIMAL_PLACES)
        .to_integral_value("ROUND_HALF_UP")
        .scaleb(-CANVAS_DECIMAL_PLACES)
    )
    return f"{(max if side > 0 else min)(widened, canvas_rounded).normalize():f}"
