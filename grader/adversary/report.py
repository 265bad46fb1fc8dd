"""A problem's best no-knowledge scores on held-out variants, compared with their limits."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from statistics import fmean

from drillbook.generator.variant.distractors import (
    DEFAULT_OPTION_COUNT,
    generate_numeric_options,
    select_part_samples,
)
from drillbook.generator.variant.siblings import MAX_SIBLING_COUNT, POOL_SIZE, Pool, build_pool
from drillbook.grader.adversary.option_rules import OptionList
from drillbook.grader.adversary.paper_view import (
    AnswerSheet,
    PaperView,
    has_options,
    list_examples,
)
from drillbook.grader.adversary.training import score_sheet, train_option_sheet, train_sheets

MAX_NUMERIC_SHARE = 0.2
MAX_OPTION_ADVANTAGE = 0.08
# An upper bound on the probability that a score at its limit is reported as over it.
SIGNIFICANCE_LEVEL = 0.02
MIN_VARIANT_COUNT = 10


@dataclass(frozen=True, slots=True)
class PartScore:
    """The `share` of a part's `marks` that `rule` earns on `paper_count` held-out papers."""

    letter: str
    rule: str
    marks: float
    share: float
    paper_count: int
    chance: float = 0

    @property
    def advantage(self) -> float:
        return self.share - self.chance

    @property
    def exceeds_option_limit(self) -> bool:
        return is_over_limit(self.share, self.chance + MAX_OPTION_ADVANTAGE, self.paper_count)


@dataclass(frozen=True, slots=True)
class AdversaryReport:
    """Held-out scores by part.

    `numeric_scores` are those of one sheet, built by `numeric_strategy`. `option_scores` are for
    the spec's own options, and `multiple_choice_scores` for its numbers set as multiple choice.
    """

    numeric_strategy: str
    numeric_scores: tuple[PartScore, ...]
    option_scores: tuple[PartScore, ...]
    multiple_choice_scores: tuple[PartScore, ...]

    @property
    def numeric_share(self) -> float:
        """The share of the marks for typed answers that the best sheet earns."""
        scores = self.numeric_scores
        total_marks = sum(score.marks for score in scores)
        return sum(score.share * score.marks for score in scores) / (total_marks or 1)

    @property
    def exceeds_numeric_limit(self) -> bool:
        return bool(self.numeric_scores) and is_over_limit(
            self.numeric_share, MAX_NUMERIC_SHARE, self.numeric_scores[0].paper_count
        )

    @property
    def exceeds_limits(self) -> bool:
        scores = (*self.option_scores, *self.multiple_choice_scores)
        return self.exceeds_numeric_limit or any(score.exceeds_option_limit for score in scores)


def is_over_limit(mean: float, limit: float, sample_count: int) -> bool:
    """Return whether the `mean` of `sample_count` scores exceeds `limit` beyond sampling noise.

    Uses the Chernoff bound, which holds for any distribution of scores from 0 to 1.
    """
    if mean <= limit:
        return False
    divergence = mean * math.log(mean / limit)
    if mean < 1:
        divergence += (1 - mean) * math.log((1 - mean) / (1 - limit))
    return sample_count * divergence > -math.log(SIGNIFICANCE_LEVEL)


def run_adversary(views: Sequence[PaperView]) -> AdversaryReport:
    """Train on the first half of `views`, papers of one problem, and score on the second half."""
    training_views, held_out_views = views[: len(views) // 2], views[len(views) // 2 :]
    parts = training_views[0].parts
    trained = train_sheets(training_views)
    score_held_out = cache(lambda sheet: _score_parts(sheet, held_out_views))
    typed_letters = [letter for letter, part in parts.items() if not has_options(part)]
    numeric_sheet = trained.rank_sheets(typed_letters)[0]
    option_scores = []
    for letter in [letter for letter in parts if letter not in typed_letters]:
        sheet = trained.rank_sheets([letter])[0]
        if score := score_held_out(sheet).get(letter):
            rule = f"{score.rule}, with {sheet.strategy}" if sheet.strategy else score.rule
            option_scores.append(replace(score, rule=rule))
    number_letters = [letter for letter in typed_letters if parts[letter].is_numeric]
    multiple_choice_scores = {}
    if number_letters:
        pool = build_view_pool(training_views)
        sheet = train_option_sheet(add_numeric_options(training_views, pool), number_letters)
        multiple_choice_scores = _score_parts(sheet, add_numeric_options(held_out_views, pool))
    numeric_scores = score_held_out(numeric_sheet)
    return AdversaryReport(
        numeric_sheet.strategy or "a blank sheet",
        tuple(numeric_scores[letter] for letter in typed_letters if letter in numeric_scores),
        tuple(option_scores),
        tuple(
            score for letter, score in multiple_choice_scores.items() if letter in number_letters
        ),
    )


def build_view_pool(views: Sequence[PaperView]) -> Pool:
    """Return a pool of the first `POOL_SIZE` of `views`, in place of further draws."""
    return build_pool(view.number_samples for view in views[:POOL_SIZE])


def add_numeric_options(views: Sequence[PaperView], pool: Pool) -> list[PaperView]:
    """Return `views` with every number set as multiple choice, from siblings among `views`."""
    results = []
    for view in views:
        variant, random = view.variant, Random(view.seed)
        others = [other for other in views if other is not view]
        random.shuffle(others)
        story = variant.parameters.get("story")
        others.sort(key=lambda other: other.variant.parameters.get("story") != story)
        siblings = [other.number_samples for other in others[:MAX_SIBLING_COUNT]]
        options = {
            letter: generate_numeric_options(
                sample,
                DEFAULT_OPTION_COUNT,
                random,
                select_part_samples(siblings, letter),
                pool[letter],
            )
            for letter, sample in view.number_samples.items()
        }
        results.append(replace(view, variant=replace(variant, numeric_options=options)))
    return results


def _score_parts(sheet: AnswerSheet, views: Sequence[PaperView]) -> dict[str, PartScore]:
    scores = {view: score_sheet(sheet, view) for view in views}
    part_scores = {}
    for letter, first_part in views[0].parts.items():
        examples = list_examples(views, letter)
        rule = sheet.rules.get(letter)
        part_scores[letter] = PartScore(
            letter,
            rule.description if rule else "leave it blank",
            first_part.marks,
            fmean(scores[view][letter] / (part.marks or 1) for view, part in examples),
            len(examples),
            fmean(OptionList(view, part).chance for view, part in examples)
            if has_options(first_part)
            else 0,
        )
    return part_scores


def iter_report_lines(report: AdversaryReport) -> Iterator[str]:
    """Yield the report as text: each score, with the parts and rules that earn it."""
    if report.numeric_scores:
        yield (
            f"adversary, numeric marks: {report.numeric_share:.0%} by {report.numeric_strategy}"
            + f", over the limit of {MAX_NUMERIC_SHARE:.0%}" * report.exceeds_numeric_limit
        )
        for score in sorted(report.numeric_scores, key=lambda score: -score.share):
            if score.share >= MAX_NUMERIC_SHARE / 2:
                yield f"  ({score.letter}) {score.share:.0%}: {score.rule}"
    for title, scores in (
        ("options", report.option_scores),
        ("numbers as multiple choice", report.multiple_choice_scores),
    ):
        for rank, score in enumerate(sorted(scores, key=lambda score: -score.advantage)):
            if rank == 0 or score.exceeds_option_limit:
                yield (
                    f"adversary, {title}: {100 * score.advantage:+.0f} points on ({score.letter}) "
                    f"by {score.rule} ({score.share:.0%}, chance {score.chance:.0%})"
                    + f", over the limit of {100 * MAX_OPTION_ADVANTAGE:.0f}"
                    * score.exceeds_option_limit
                )
