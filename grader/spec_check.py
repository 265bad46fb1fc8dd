"""Stress test of a spec: draw, render and mark many variants."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from drillbook.common.errors import DrillbookError, SpecError
from drillbook.generator.content.blocks import Block, Paragraph
from drillbook.generator.formula.values import format_label, from_json, to_json
from drillbook.generator.presentation.model import Question
from drillbook.generator.presentation.question import build_hint, build_question
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.renderers import html
from drillbook.generator.renderers.latex import latex_blocks
from drillbook.generator.renderers.terminal import terminal_blocks
from drillbook.generator.renderers.typst import typst_blocks
from drillbook.generator.spec.dependency_check import find_unshown_draws
from drillbook.generator.spec.key_check import check_distinct_options
from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.option_order import draw_option_orders
from drillbook.generator.variant.sampler import draw_variant
from drillbook.generator.variant.variant import Variant
from drillbook.grader.adversary.paper_view import PaperView
from drillbook.grader.adversary.report import MIN_VARIANT_COUNT, AdversaryReport, run_adversary
from drillbook.grader.markability import check_inferred_sets
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.marking.explanation import explain_mark
from drillbook.grader.marking.marks import mark_variant

# Variants for each non-default setting, as a fraction of the requested count.
SETTING_VARIANT_RATIO = 0.1
MIN_VARIANTS_PER_SETTING = 3
FULLY_RENDERED_VARIANT_COUNT = 30
# Below this, drawing is slow and a large class may exhaust the attempt limit.
MIN_ACCEPTANCE_RATE = 0.02
# How far above chance the commonest answer may be, before sampling noise is allowed for.
MAX_IMBALANCE = 0.15
# A trap that fires once in this many variants is all but absent.
MAX_VARIANTS_PER_TRAP = 50
# The adversary's variants are all in memory at once.
MAX_ADVERSARY_VARIANT_COUNT = 2000


@dataclass
class SpecCheckResult:
    """The result of `check_spec`. Counts cover the default settings, and `errors` all settings.

    `errors` maps each message to the `solve` options that reproduce it, if there are any.
    `adversary` is None if it is not run, there are too few variants for it, or a draw fails.
    """

    problem: str
    variant_count: int = 0
    question_hashes: set[int] = field(default_factory=set)
    rejection_counts: Counter[str] = field(default_factory=Counter)
    trap_counts: Counter[str] = field(default_factory=Counter)
    answer_counts: defaultdict[str, Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    errors: dict[str, str] = field(default_factory=dict)
    adversary: AdversaryReport | None = None

    @property
    def acceptance_rate(self) -> float:
        return self.variant_count / (self.variant_count + self.rejection_counts.total() or 1)


def check_spec(spec: Spec, variant_count: int, *, with_adversary: bool = True) -> SpecCheckResult:
    """Check `variant_count` variants of `spec`, and fewer for each non-default setting."""
    result = _check_variants(spec, {}, variant_count, with_adversary=with_adversary)
    fired_trap_ids = set(result.trap_counts)
    for name, choices in spec.settings.items():
        for choice in choices[1:]:
            setting_variant_count = max(
                MIN_VARIANTS_PER_SETTING, round(variant_count * SETTING_VARIANT_RATIO)
            )
            setting_result = _check_variants(spec, {name: choice}, setting_variant_count)
            result.errors = setting_result.errors | result.errors
            fired_trap_ids |= setting_result.trap_counts.keys()
    try:
        check_distinct_options(spec)
    except SpecError as error:
        result.errors[str(error)] = ""
    for name in find_unshown_draws(spec):
        result.errors[f"An answer needs `{name}`, but the question has no {{{{ {name} }}}}."] = ""
    for trap in spec.traps.values() if result.variant_count == variant_count else ():
        is_conditional = trap.when or not trap.formulas
        must_fire = result.variant_count >= (5 * MAX_VARIANTS_PER_TRAP if is_conditional else 1)
        if must_fire and trap.id not in fired_trap_ids:
            result.errors[f"The trap {trap.id} never fires."] = ""
    return result


def _check_variants(
    spec: Spec, pins: Mapping[str, Any], variant_count: int, *, with_adversary: bool = False
) -> SpecCheckResult:
    result = SpecCheckResult(spec.id)
    settings = "".join(f" --set {name}={format_label(value)}" for name, value in pins.items())
    mark_layouts = set()
    views: list[PaperView] = []
    chance_counts: defaultdict[str, float] = defaultdict(float)
    for seed in map(str, range(variant_count)):
        try:
            draw_result = draw_variant(spec, seed, pins)
            stored_parameters = from_json(to_json(draw_result.variant.parameters))
            variant = Variant(spec, stored_parameters)
            check_inferred_sets(variant)
            result.variant_count += 1
            result.rejection_counts.update(draw_result.rejection_counts)
            question = build_question(variant)
            result.question_hashes.add(hash(question))
            if with_adversary and len(views) < MAX_ADVERSARY_VARIANT_COUNT:
                views.append(_build_view(variant, question, seed))
            mark_layouts.add(tuple(part.marks for part in variant.parts))
            _count_answers(variant, seed, result, chance_counts)
            blocks = _collect_blocks(variant)
            marking_errors = _find_marking_errors(variant, result, blocks)
            for message in [
                *draw_result.warnings,
                *_find_printed_answers(variant),
                *marking_errors,
            ]:
                result.errors.setdefault(message, f"--seed {seed}{settings}")
            _render_blocks(blocks, all_formats=result.variant_count <= FULLY_RENDERED_VARIANT_COUNT)
        except DrillbookError as error:
            result.errors[str(error)] = f"--seed {seed}{settings}"
            return result
    for message in _find_aggregate_errors(result, mark_layouts, chance_counts):
        result.errors[message] = settings.strip()
    if len(views) >= MIN_VARIANT_COUNT:
        result.adversary = run_adversary(views)
    return result


def _build_view(variant: Variant, question: Question, seed: str) -> PaperView:
    """Return `variant` as a paper shows it by default, with its literal options shuffled."""
    if orders := draw_option_orders(variant, seed):
        variant = replace(variant, option_orders=orders)
        question = build_question(variant)
    return PaperView(variant, question, int(seed))


def _find_printed_answers(variant: Variant) -> Iterator[str]:
    """Yield an error for each answer in the question. Compares by identity, not by coincidence."""
    evaluator = variant.exact_evaluator
    templates = [
        (variant.spec.question, {}),
        *((part.spec.ask, part.bindings) for part in variant.parts),
    ]
    quoted = [
        value
        for template, bindings in templates
        if template
        for value in template.interpolate(evaluator, bindings).values
    ]
    for part in variant.parts:
        if part.is_numeric and any(value is variant.get_number(part) for value in quoted):
            yield f"The question prints the answer to ({part.letter})."


def _count_answers(
    variant: Variant, seed: str, result: SpecCheckResult, chance_counts: dict[str, float]
) -> None:
    """Count right labels by name and by position, since either could be guessed constantly.

    Literal options are counted in the order that a paper with `seed` prints them.
    """
    if orders := draw_option_orders(variant, seed):
        variant = replace(variant, option_orders=orders)
    for part in variant.parts:
        if part.kind == "label":
            answer = str(variant.answer(part))
            position = list(part.choices).index(answer) + 1
            result.answer_counts[part.letter].update([answer, f"choice {position}"])
            chance_counts[part.letter] += 1 / len(part.choices)


def _find_aggregate_errors(
    result: SpecCheckResult,
    mark_layouts: set[tuple[float, ...]],
    chance_counts: Mapping[str, float],
) -> Iterator[str]:
    variant_count = result.variant_count
    if len(mark_layouts) > 1:
        yield "The parts or their marks differ between variants, so students' totals would too."
    if variant_count >= 20 and result.acceptance_rate < MIN_ACCEPTANCE_RATE:
        reason = result.rejection_counts.most_common(1)[0][0]
        yield f"Only {result.acceptance_rate:.1%} of draws are fair. Most fail on: {reason}."
    for letter, answer_counts in (
        result.answer_counts.items() if len(result.question_hashes) > 1 else ()
    ):
        answer, count = answer_counts.most_common(1)[0]
        if (count - chance_counts[letter]) / variant_count > MAX_IMBALANCE + 1.5 / math.sqrt(
            variant_count
        ):
            frequency = f"{count / variant_count:.0%} of the time"
            yield f"Always answering '{answer}' to ({letter}) is right {frequency}."


def _find_marking_errors(
    variant: Variant, result: SpecCheckResult, blocks: list[Block]
) -> Iterator[str]:
    for mark in mark_variant(variant, generate_answers(variant)):
        if mark.verdict != "correct" and mark.typed:
            yield f"The right answer to ({mark.letter}) is marked {mark.verdict}."
    trap_ids = [trap_id for part in variant.parts for trap_id in variant.list_trap_ids(part)]
    for trap_id in dict.fromkeys(trap_ids):
        marks = mark_variant(variant, generate_answers(variant, trap_id))
        trap_marks = [mark for mark in marks if trap_id in mark.traps]
        if trap_marks:
            result.trap_counts[trap_id] += 1
            if result.trap_counts[trap_id] <= FULLY_RENDERED_VARIANT_COUNT:
                blocks += explain_mark(variant, trap_marks[0])
        if all(mark.score == mark.max for mark in marks):
            yield f"The trap {trap_id} earns full marks."
        elif not trap_marks:
            yield f"The answers of the trap {trap_id} are not named as it."


def _collect_blocks(variant: Variant) -> list[Block]:
    question = build_question(variant)
    blocks = list(question.body)
    solutions = build_solutions(variant)
    for part, prompt, solution in zip(variant.parts, question.parts, solutions, strict=True):
        blocks += [
            *prompt.ask,
            *map(Paragraph, prompt.options),
            *build_hint(variant, part),
        ]
        blocks += [
            *(block for step in solution.steps for block in step),
            Paragraph(solution.answer),
        ]
    return blocks


def _render_blocks(blocks: list[Block], *, all_formats: bool) -> None:
    html.render_blocks(tuple(blocks))
    if all_formats:
        latex_blocks.render_blocks(tuple(blocks))
        typst_blocks.render_blocks(tuple(blocks))
        terminal_blocks.render_blocks(tuple(blocks), 80)
