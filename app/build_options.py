"""The options that `sheet` and `exam` share, and running and reporting a build."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

import click

from drillbook.common.messages import format_count
from drillbook.options import (
    add_bank_option,
    add_roster_options,
    add_workers_option,
    print_warning,
    show_progress,
)
lazy from drillbook.common.tabular.roster import read_roster
lazy from drillbook.common.tabular.roster_columns import RosterOptions
lazy from drillbook.generator.assignment import build
lazy from drillbook.generator.assignment.build import BuildResult
lazy from drillbook.generator.assignment.directory import OutputDirectory
lazy from drillbook.generator.assignment.key import use_printed_specs
lazy from drillbook.generator.assignment.sheet_file import read_plan
lazy from drillbook.generator.papers.model import PdfEngine
lazy from drillbook.generator.spec.bank import Bank
lazy from drillbook.grader.markability import check_markable

ENGINE_NAMES = {"latex": "LaTeX (xelatex)", "typst": "Typst"}


def add_engine_option[Command: Callable[..., Any]](command: Command) -> Command:
    help_text = "For PDFs: latex where it is installed, else typst."
    return click.option("--engine", type=click.Choice(list(ENGINE_NAMES)), help=help_text)(command)


def add_build_options[Command: Callable[..., Any]](command: Command) -> Command:
    """Add the options that `run_build` takes as keyword arguments."""
    directory_type = click.Path(file_okay=False, path_type=Path)
    existing_directory_type = click.Path(exists=True, file_okay=False, path_type=Path)
    options = [
        click.option(
            "-o",
            "--output",
            "output_directory",
            required=True,
            type=directory_type,
            help="Where to write.",
        ),
        click.option("--roster", type=click.Path(path_type=Path), help="The class: id,name."),
        add_roster_options,
        click.option("--copies", type=click.IntRange(1, 50_000), help="Unnamed papers to make."),
        click.option("--seed", help="The same seed gives the same papers. Secret by default."),
        click.option("--format", "formats", default="", help="Any of html,md,tex,pdf."),
        add_engine_option,
        click.option(
            "--level",
            type=click.Choice(["easy", "standard", "hard", "by-hand"]),
            help="Difficulty. by-hand needs no calculator, and prints tables.",
        ),
        click.option(
            "--templates", type=existing_directory_type, help="A folder of your own templates."
        ),
        click.option("--replace", is_flag=True, help="Draw new questions; the old key is kept."),
        add_bank_option,
        add_workers_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def run_build(
    selectors: Sequence[str],
    kind: Literal["sheet", "exam"],
    *,
    output_directory: Path,
    roster: Path | None,
    id_column: str,
    name_columns: tuple[str, ...],
    encoding: str,
    copies: int | None,
    seed: str | None,
    formats: str,
    engine: PdfEngine | None,
    level: str | None,
    templates: Path | None,
    replace: bool,
    bank: Bank,
    workers: int | None,
) -> None:
    """Build the sheet or exam that `selectors` define, and print a summary."""
    if roster and copies:
        raise click.UsageError(f"Give --roster or --copies, not both: got {roster} and {copies}.")
    roster_options = RosterOptions(id_column, name_columns, encoding)
    plan = read_plan(
        selectors, bank if replace else use_printed_specs(bank, output_directory), kind, level or ""
    )
    check_markable(
        plan, has_key=not replace and OutputDirectory(output_directory).key_file.exists()
    )
    result = build.build_assignment(
        plan,
        output_directory,
        read_roster(roster, roster_options) if roster else build.make_unnamed_students(copies or 0),
        seed=seed,
        formats=formats.lower().replace(",", " ").split(),
        engine=engine,
        template_directory=templates,
        replace_key=replace,
        worker_count=workers,
        progress=show_progress,
    )
    report_build(result, output_directory)


def report_build(result: BuildResult, output_directory: Path) -> None:
    """Print the warnings of `result`, and where its files are."""
    for warning in result.warnings:
        print_warning(warning)
    if result.archive_directory:
        click.echo(f"The old key, handouts and results are in {result.archive_directory}.")
    directory = OutputDirectory(output_directory)
    reused_count = len(result.key.papers) - result.new_paper_count
    noun = {"sheet": "sheet", "exam": "paper"}[result.key.kind]
    reuse_note = f" ({reused_count} from the key already there)" * bool(reused_count)
    click.echo(f"{format_count(result.handouts, noun)}{reuse_note}: {directory.handouts}")
    if result.engine:
        engine_name = ENGINE_NAMES[result.engine]
        click.echo(f"All in one file, made with {engine_name}: {directory.combined_pdf}")
    click.echo(f"The key and solutions, to keep to yourself: {directory.private}")
