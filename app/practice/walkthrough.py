"""A part's hint, and the stages of its working that precede the answer."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from drillbook.generator.content.blocks import Block, Blocks, Equation, Paragraph
from drillbook.generator.formula.interpolation import interpolate_tex
from drillbook.generator.formula.traced import TracedNumber, unwrap_step_result
from drillbook.generator.presentation.question import build_hint, render_template
from drillbook.generator.presentation.solution import build_working
from drillbook.generator.variant.evaluator import StepReference
from drillbook.generator.variant.parts import Part
from drillbook.generator.variant.variant import Variant
from drillbook.practice.answer_exposure import AnswerExposure, RenderedText, render_with_reads

WALKTHROUGH_CACHE_SIZE = 256
RELATION_PREFIXES = ("=", r"\approx")
# Text up to the end of its last sentence or main clause.
_CLAUSES_PATTERN = re.compile(r"(.+)(?:\.\s|, (?:so|which) )", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Walkthrough:
    """`stages` are revealed one at a time. Neither they nor `hint` state the answer."""

    hint: Blocks
    stages: tuple[Blocks, ...]


@lru_cache(maxsize=WALKTHROUGH_CACHE_SIZE)
def build_walkthrough(variant: Variant, part: Part) -> Walkthrough:
    """Return the hint and the stages of `part`.

    The stages are the intermediate results, then the idea, the rule and the substituted numbers.
    """
    spec_hint = build_hint(variant, part)
    if not part.step_reference:
        return Walkthrough(spec_hint, ())
    builder = _StageBuilder(variant, part)
    hint = spec_hint if _has_own_hint(variant, part) else (*builder.build_hint(), *spec_hint)
    return Walkthrough(hint, builder.build_stages())


def _has_own_hint(variant: Variant, part: Part) -> bool:
    """Return whether `part` has a `hint`, rather than the one that all parts share."""
    index = next(index for index, spec in enumerate(variant.spec.parts) if spec is part.spec)
    return "hint" in variant.spec.source["parts"][index]


class _StageBuilder:
    def __init__(self, variant: Variant, part: Part) -> None:
        self._evaluator = variant.exact_evaluator
        self._steps = variant.spec.steps
        self._part = part
        self._exposure = AnswerExposure(variant, part)
        earlier_references = {
            reference
            for earlier_part in variant.parts[: variant.parts.index(part)]
            if earlier_part.step_reference
            for reference in self._evaluator.list_dependencies(earlier_part.reference)
        }
        self._intermediates = [
            reference
            for reference in self._exposure.dependencies
            if reference not in earlier_references and reference not in self._exposure.carriers
        ]

    def build_hint(self) -> Blocks:
        """Return the idea and rule of the last step that has either."""
        for reference in reversed([*self._intermediates, *self._exposure.carriers]):
            blocks = self._build_idea(reference, is_hint=True)
            idea = [block for block in blocks if isinstance(block, Paragraph)]
            if hint := (*idea, *self._build_rule(reference)):
                return hint
        return ()

    def build_stages(self) -> tuple[Blocks, ...]:
        stages: list[list[Block]] = [[]]
        shown_ideas: set[Blocks] = {()}
        for reference in self._intermediates:
            if (idea := self._build_idea(reference)) not in shown_ideas:
                shown_ideas.add(idea)
                # The first stage is an idea alone, so that the student can continue from it.
                stages += [list(idea)] if any(stages) else [list(idea), []]
            stages[-1] += self._build_result(reference)
        carriers = self._exposure.carriers
        ideas = dict.fromkeys(map(self._build_idea, carriers))
        stages.append([block for idea in ideas if idea not in shown_ideas for block in idea])
        stages.append(list(dict.fromkeys(x for y in map(self._build_rule, carriers) for x in y)))
        # A step that copies another repeats its calculation under a second symbol.
        equations = (x for y in map(self._build_substitutions, carriers) for x in y)
        stages.append(list({x.pieces[1:] or x.pieces: x for x in equations}.values()))
        if not self._intermediates and not stages[-1]:
            # A decision has no calculation, so repeat the earlier results that it compares.
            inputs = dict.fromkeys(self._evaluator.inputs.get(self._part.reference, ()))
            stages.append([x for y in inputs if y not in carriers for x in self._build_result(y)])
        return tuple(tuple(stage) for stage in stages if stage)

    def _build_result(self, reference: StepReference) -> Blocks:
        """Return the whole working of the intermediate step `reference`."""
        if not self._steps[reference.step].is_shown:
            return ()
        working = build_working(self._evaluator, reference, with_rule=True)
        return self._filter_text(RenderedText(working))

    def _filter_text(self, text: RenderedText) -> Blocks:
        return () if self._exposure.is_exposed_by(text) else text.blocks

    def _build_idea(self, reference: StepReference, *, is_hint: bool = False) -> Blocks:
        """Return the step's `say`. If that exposes the answer, only its clauses before any tag."""
        template, bindings = (
            self._steps[reference.step].say,
            self._evaluator.get_bindings(reference),
        )
        is_carrier = reference in self._exposure.carriers
        if is_carrier and self._part.options:  # It explains which statement is true.
            return ()
        text = render_with_reads(template, self._evaluator, bindings)
        # Any computed value can imply a choice or a formula, without stating it.
        is_numeric = self._part.is_numeric or self._part.has_entries
        implies_answer = text.reads and not is_numeric and (is_hint or is_carrier)
        blocks = () if implies_answer else self._filter_text(text)
        if blocks or not template or not isinstance(prefix := next(iter(template.nodes), 0), str):
            return blocks
        match = _CLAUSES_PATTERN.match(prefix)
        if not match or match[1].count("$") % 2 or match[1].count("*") % 2:
            return ()
        return render_template(replace(template, nodes=(f"{match[1]}.",)), self._evaluator, {})

    def _build_rule(self, reference: StepReference) -> Blocks:
        step, bindings = self._steps[reference.step], self._evaluator.get_bindings(reference)
        if not step.rule:
            return ()
        with self._evaluator.record_reads() as reads:
            first, *rest = (
                interpolate_tex(template.interpolate(self._evaluator, bindings))
                for template in (step.symbol, step.rule)
                if template
            )
            equation = Equation((first, *(f"= {piece}" for piece in rest)))
            text = RenderedText((equation,), frozenset(reads))
        return self._filter_text(text)

    def _build_substitutions(self, reference: StepReference) -> list[Equation]:
        """Return each equation of the step's working, truncated before its result."""
        step, value = self._steps[reference.step], self._evaluator.evaluate_reference(reference)
        if not step.is_shown or (
            isinstance(value, int | float)
            or (isinstance(value, TracedNumber) and not unwrap_step_result(value).args)
        ):
            return []
        equations = []
        for index, block in enumerate(build_working(self._evaluator, reference, with_rule=False)):
            if not isinstance(block, Equation):
                continue
            # Without a symbol, the first piece is the calculation and has no relation.
            starts = [] if index or step.symbol else [0]
            starts += [
                position
                for position, piece in enumerate(block.pieces)
                if position and piece.startswith(RELATION_PREFIXES)
            ]
            if len(starts) > 1:
                equations.append(Equation(block.pieces[: starts[1]]))
        return equations
