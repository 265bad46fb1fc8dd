"""`drillbook check`."""

from collections.abc import Iterator
from functools import partial

import click

from drillbook.common.errors import DrillbookError
from drillbook.options import add_bank_option, add_workers_option
lazy from drillbook.common.workers import map_in_processes
lazy from drillbook.generator.spec.bank import Bank
lazy from drillbook.grader.adversary.report import iter_report_lines
lazy from drillbook.grader.spec_check import SpecCheckResult, check_spec

MAX_REASON_COUNT = 4


@click.command("check")
@click.argument("specs", nargs=-1, metavar="[SPEC]...")
@click.option("--variants", default=100, show_default=True, type=click.IntRange(1, 100_000))
@click.option(
    "--strict", is_flag=True, help="Also fail a problem on which the adversary exceeds a limit."
)
@click.option("--no-adversary", is_flag=True, help="Skip the adversary, which takes half the time.")
@add_bank_option
@add_workers_option
def command(
    specs: tuple[str, ...],
    variants: int,
    strict: bool,
    no_adversary: bool,
    bank: Bank,
    workers: int | None,
) -> None:
    """Draw, show and mark many variants of each SPEC, or of the whole bank."""
    if strict and no_adversary:
        raise click.UsageError("--strict needs the adversary: leave out --no-adversary.")
    loaded_specs, failure_count = [], 0
    for selector in specs or bank.files:
        try:
            loaded_specs += bank.find_specs(selector)
        except DrillbookError as error:
            failure_count += 1
            click.echo(f"FAULT {selector}\n  {error}")
    total_count = len(loaded_specs) + failure_count
    for result in map_in_processes(
        partial(check_spec, variant_count=variants, with_adversary=not no_adversary),
        loaded_specs,
        workers,
    ):
        if strict and result.adversary and result.adversary.exceeds_limits:
            result.errors["A student with no knowledge earns too much: see `adversary`."] = ""
        failure_count += bool(result.errors)
        click.echo("\n  ".join(_iter_report_lines(result)))
    click.echo(f"{total_count - failure_count} of {total_count} problems pass.")
    if failure_count:
        raise SystemExit(1)


def _iter_report_lines(result: SpecCheckResult) -> Iterator[str]:
    variant_count, rejected_count = result.variant_count, result.rejection_counts.total()
    draw_count = variant_count + rejected_count
    yield (
        f"{'FAULT' if result.errors else 'ok'} {result.problem}: {variant_count} variants, "
        f"{len(result.question_hashes)} distinct, {rejected_count / (draw_count or 1):.0%} "
        "of draws rejected"
    )
    for reason, count in result.rejection_counts.most_common(MAX_REASON_COUNT):
        yield f"rejected {count / draw_count:.0%}: {reason}"
    for letter, outcomes in result.answer_counts.items():
        answer, count = outcomes.most_common(1)[0]
        yield f"commonest answer to ({letter}): {answer}, {count / variant_count:.0%}"
    if result.trap_counts:
        rates = (
            f"{trap_id} {count / variant_count:.0%}"
            for trap_id, count in result.trap_counts.items()
        )
        yield f"traps named: {', '.join(rates)}"
    if result.adversary:
        yield from iter_report_lines(result.adversary)
    for error, options in result.errors.items():
        yield f"fault: {error}" + f" (solve with {options})" * bool(options)
