"""`drillbook grade`."""

from pathlib import Path
from typing import Literal

import click
lazy import msgspec

from drillbook.options import (
    add_bank_option,
    add_json_option,
    add_workers_option,
    print_warning,
    show_progress,
)
lazy from drillbook.common.tabular.roster import read_roster
lazy from drillbook.generator.spec.bank import Bank
lazy from drillbook.grader import results
lazy from drillbook.grader.results.reports import summary


@click.command("grade")
@click.argument("output_directory", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("submissions", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--solutions",
    type=click.Choice(["auto", "show", "withhold"]),
    help="Worked solutions in feedback. The default, auto, holds back each part that would "
    "answer the paper of someone who has yet to hand in.",
)
@click.option("--update", is_flag=True, help="Mark with the bank's problems as they are now.")
@click.option(
    "--spec",
    "specs",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Mark with the formulas, marks, penalty and tolerance of this corrected spec, sheet or "
    "exam file.",
)
@click.option("--tolerance", default="", help="A fixed tolerance, such as 0.01 or 1%.")
@click.option("--drop", multiple=True, metavar="PART", help="Leave out a part (2b) or question.")
@click.option("--undo", multiple=True, metavar="WHAT", help="update, tolerance, a part, or all.")
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The class list, to check the ids on scans of unnamed copies.",
)
@add_bank_option
@add_workers_option
@add_json_option
def command(
    output_directory: Path,
    submissions: tuple[Path, ...],
    solutions: Literal["auto", "show", "withhold"] | None,
    update: bool,
    specs: tuple[Path, ...],
    tolerance: str,
    drop: tuple[str, ...],
    undo: tuple[str, ...],
    roster: Path | None,
    bank: Bank,
    workers: int | None,
    as_json: bool,
) -> None:
    """Mark submissions, and write grades, feedback and a report.

    DIR is the folder that `sheet` or `exam` made. SUBMISSIONS are files, folders or zips, and are
    added to those given before. An exam's scanned pages can be PDF, PNG, JPEG or TIFF files.
    With none, the class is marked again, taking in your decisions
    from DIR/results/review.csv and your edits to a table in DIR/private that was read before.
    --solutions and corrections hold for later runs too.
    """
    graded = results.grade(
        output_directory,
        submissions,
        amendment=results.Amendment(update, specs, tolerance, drop, undo, bank),
        solutions=solutions,
        roster=read_roster(roster) if roster else (),
        workers=workers,
        progress=show_progress,
    )
    for warning in summary.iter_warnings(graded):
        print_warning(warning)
    if as_json:
        click.echo(msgspec.json.encode(results.serialize_results(graded)))
    for line in summary.iter_lines(graded, output_directory):
        click.echo(line, err=as_json)
    if graded.nothing_read:
        raise click.ClickException("No answers could be read from the files given.")
