"""A student with no knowledge against the marker: over the bank, and on the example final.

    python benchmarks/adversary.py [--variants N] [--papers N] [--seed TEXT] [WHAT...]

Half of the variants or papers train the adversary, and the other half score it. With WHAT, only
those problems are measured.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean

from measuring import format_goal, print_table

from drillbook.common.workers import map_in_processes
from drillbook.generator.assignment.paper_sampler import draw_entry_variant
from drillbook.generator.assignment.plan import PlanEntry
from drillbook.generator.assignment.sheet_file import read_plan
from drillbook.generator.presentation.question import build_question
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.parts import Part
from drillbook.grader.adversary.paper_view import PaperView, has_options
from drillbook.grader.adversary.report import (
    MAX_NUMERIC_SHARE,
    MAX_OPTION_ADVANTAGE,
    AdversaryReport,
    PartScore,
    add_numeric_options,
    build_view_pool,
    iter_report_lines,
    run_adversary,
)
from drillbook.grader.adversary.training import score_sheet, train_sheets
from drillbook.grader.marking.marks import mark_variant

FINAL_EXAM = Path(__file__).parents[1] / "examples" / "final" / "exam.yaml"
MAX_MEAN_NUMERIC_SHARE = 0.05
MAX_EXAM_ADVANTAGE = 0.05
GUESSER_COUNT = 4
TRAP_SAMPLE_SIZE = 50


def draw_views(entry: PlanEntry, count: int, seed: str) -> list[PaperView]:
    """Return `count` papers of `entry`, from seeds that `drillbook check` does not use."""
    variants = (draw_entry_variant(entry, f"{seed} {index}") for index in range(count))
    return [
        PaperView(variant, build_question(variant), index) for index, variant in enumerate(variants)
    ]


def count_offered_traps(views: Sequence[PaperView]) -> Counter[str]:
    """Count the numeric parts that have a trap, and those whose options include one."""
    counts: Counter[str] = Counter()
    for view in add_numeric_options(views, build_view_pool(views)):
        for part in view.parts.values():
            if part.is_numeric and (values := view.variant.get_trap_answers(part).values()):
                counts["with a trap"] += 1
                counts["offered"] += any(
                    view.variant.find_option_letter(part, value) for value in values
                )
    return counts


def measure_problem(
    spec: Spec, variant_count: int, seed: str
) -> tuple[str, AdversaryReport, Counter[str]]:
    views = draw_views(PlanEntry(spec), variant_count, seed)
    return spec.id, run_adversary(views), count_offered_traps(views[:TRAP_SAMPLE_SIZE])


def choose_random_options(part: Part, random: Random) -> str:
    names = list(part.choices)
    if part.input_form == "multiple_choice":
        return ", ".join(name for name in names if random.random() < 0.5) or "none"
    return ", ".join(random.sample(names, len(names) if part.input_form == "ordering" else 1))


def measure_entry(entry: PlanEntry, paper_count: int, seed: str) -> tuple[float, float, float]:
    """Return the marks of `entry`: available, earned by the best sheet, and by random choice."""
    views = draw_views(entry, paper_count, seed)
    training_views, held_out_views = views[: paper_count // 2], views[paper_count // 2 :]
    sheet = train_sheets(training_views).rank_sheets(views[0].parts)[0]
    random, random_scores = Random(0), []
    for view in held_out_views * GUESSER_COUNT:
        raw_answers = {
            letter: choose_random_options(part, random)
            for letter, part in view.parts.items()
            if has_options(part)
        }
        random_scores.append(sum(mark.score for mark in mark_variant(view.variant, raw_answers)))
    return (
        sum(part.marks for part in views[0].variant.parts),
        fmean(sum(score_sheet(sheet, view).values()) for view in held_out_views),
        fmean(random_scores),
    )


def measure_exam(bank: Bank, paper_count: int, seed: str) -> tuple[str, str, str, bool]:
    """Print the example final's marks by problem, and return its row of the summary."""
    plan = read_plan([str(FINAL_EXAM)], bank, "exam")
    results = list(
        map_in_processes(partial(measure_entry, paper_count=paper_count, seed=seed), plan.entries)
    )
    print_table(
        "The example final",
        ["problem", "marks", "best sheet", "random choice"],
        (
            [entry.spec.id, *(f"{marks:.1f}" for marks in result)]
            for entry, result in zip(plan.entries, results, strict=True)
        ),
    )
    total, best, chance = (
        sum(
            group.pick_count * fmean(results[index][column] for index in group.entry_indexes)
            for group in plan.groups
        )
        for column in range(3)
    )
    advantage = (best - chance) / total
    return (
        "example final, best sheet above random choice",
        f"{advantage:.1%} ({best:.1f} against {chance:.1f} of {total:.0f} marks)",
        f"at most {MAX_EXAM_ADVANTAGE:.0%}",
        advantage <= MAX_EXAM_ADVANTAGE,
    )


def build_option_row(
    title: str, scores: Sequence[tuple[str, PartScore]]
) -> tuple[str, str, str, bool]:
    """Return the summary row for `scores`, each paired with its problem's id."""
    problem, worst = max(scores, key=lambda pair: pair[1].advantage)
    mean = fmean(score.advantage for _, score in scores)
    failure_count = sum(score.exceeds_option_limit for _, score in scores)
    return (
        f"{title}, points above chance",
        f"mean {100 * mean:+.1f}; worst {100 * worst.advantage:+.0f}, {problem} ({worst.letter}); "
        f"{failure_count} of {len(scores)} parts over the limit beyond sampling noise",
        f"at most {100 * MAX_OPTION_ADVANTAGE:.0f}",
        not failure_count,
    )


def build_bank_rows(reports: dict[str, AdversaryReport]) -> list[tuple[str, str, str, bool]]:
    """Return the summary's rows: the measure, its result, its goal, and whether that is met."""
    rows = []
    if shares := {name: r.numeric_share for name, r in reports.items() if r.numeric_scores}:
        mean, worst = fmean(shares.values()), max(shares, key=shares.__getitem__)
        for title, text, share, limit in (
            ("mean", f"{mean:.1%} over {len(shares)} problems", mean, MAX_MEAN_NUMERIC_SHARE),
            ("worst", f"{shares[worst]:.1%}, {worst}", shares[worst], MAX_NUMERIC_SHARE),
        ):
            rows.append((f"numeric marks, {title}", text, f"at most {limit:.0%}", share <= limit))
    options = [(name, score) for name, r in reports.items() for score in r.option_scores]
    numbers = [(name, score) for name, r in reports.items() for score in r.multiple_choice_scores]
    for title, scores in (("options", options), ("numbers as multiple choice", numbers)):
        if scores:
            rows.append(build_option_row(title, scores))
    return rows


def main() -> int:
    parser = argparse.ArgumentParser(description="A student with no knowledge against the marker.")
    parser.add_argument("what", nargs="*")
    parser.add_argument("--variants", type=int, default=600, help="of each problem")
    parser.add_argument("--papers", type=int, default=400, help="of the example final")
    parser.add_argument("--seed", default="adversary")
    arguments = parser.parse_args()
    bank = Bank()
    specs = [
        spec for selector in arguments.what or bank.files for spec in bank.find_specs(selector)
    ]
    reports, trap_counts = {}, Counter()
    for name, report, counts in map_in_processes(
        partial(measure_problem, variant_count=arguments.variants, seed=arguments.seed), specs
    ):
        print("\n  ".join([name, *iter_report_lines(report)]), flush=True)
        reports[name] = report
        trap_counts += counts
    rows = build_bank_rows(reports)
    if not arguments.what:
        rows.append(measure_exam(bank, arguments.papers, arguments.seed))
    print_table(
        "Summary",
        ["measure", "result", "goal"],
        ([measure, result, format_goal(goal, is_met)] for measure, result, goal, is_met in rows),
    )
    if trap_counts:
        share = trap_counts["offered"] / trap_counts["with a trap"]
        print(f"\nOf the numbers with a trap, {share:.0%} offer one when set as multiple choice.")
    return 0 if all(is_met for *_, is_met in rows) else 1


if __name__ == "__main__":
    import adversary  # Workers import functions by module name, and never import `__main__`.

    sys.exit(adversary.main())
