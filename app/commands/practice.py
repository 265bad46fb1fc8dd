"""`drillbook practice`."""

import sys
from contextlib import closing, suppress
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

import click

from drillbook.options import add_bank_option
from drillbook.practice.options import LEVELS, add_history_option
lazy from drillbook.generator.spec.bank import Bank
lazy from drillbook.practice.catalog import ProblemCatalog, ProblemFilter
lazy from drillbook.practice.exams import MockExamService
lazy from drillbook.practice.history import History
lazy from drillbook.practice.terminal import TerminalSession
lazy from drillbook.practice.tutor import Tutor, configure_garbage_collector
lazy from drillbook.practice.variant_provider import extract_link


@click.command("practice")
@click.argument("selectors", nargs=-1, metavar="[WHAT]...")
@click.option("--trap", default="", metavar="ID", help="Drill one known mistake.")
@click.option("--level", type=click.Choice(LEVELS), help="Remembered for later sessions.")
@click.option("--count", type=click.IntRange(1), help="Stop after this many problems.")
@click.option("--variant", metavar="LINK", help="Start with this variant: PROBLEM@CODE.")
@click.option("--seed", help="The same seed and history give the same problems.")
@add_history_option
@add_bank_option
def command(
    selectors: tuple[str, ...],
    trap: str,
    level: str | None,
    count: int | None,
    variant: str | None,
    seed: str | None,
    history_file: Path,
    bank: Bank,
) -> None:
    """Practise in the terminal, with feedback on each answer.

    WHAT is any number of problems, topics, spec files or sheet files; by default, the whole bank.
    """

    if not sys.stdin:
        raise click.UsageError("Standard input is closed, so no answer can be read.")
    configure_garbage_collector()
    catalog, problem_filter = (
        ProblemCatalog(bank, selectors),
        ProblemFilter(trap=trap, level=level or ""),
    )
    catalog.select(problem_filter)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import_module("readline")  # Enables line editing and history in `input`.
    with closing(History(history_file)) as history:
        tutor = Tutor(catalog, history, seed)
        MockExamService(tutor).get_running_exam()
        first_exercise = (
            tutor.open_link(extract_link(variant))
            if variant
            else tutor.find_unfinished_exercise(problem_filter)
        )
        if first_exercise and not variant:
            click.echo("Carrying on where you stopped. Type next for another problem.")
        problem_filter = tutor.apply_level(problem_filter)
        if not level and problem_filter.level not in ("", "standard"):
            click.echo(f"The level is {problem_filter.level}, as last time. --level changes it.")
        TerminalSession(tutor, problem_filter, count).run(
            first_exercise or tutor.start_next_exercise(problem_filter)
        )
