"""Options that several commands share."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import click

lazy from drillbook.generator.spec.bank import Bank


def _open_bank(
    context: click.Context, option: click.Parameter, directories: tuple[Path, ...]
) -> Bank:
    return Bank(directories)


def add_bank_option[Command: Callable[..., Any]](command: Command) -> Command:
    """Add `--bank`. The command receives `bank`, with the built-in problems and the user's."""
    return click.option(
        "--bank",
        multiple=True,
        envvar="DRILLBOOK_BANK",
        show_envvar=True,
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        callback=_open_bank,
        help="A folder of your own problems, stories and traps.",
    )(command)


def add_roster_options[Command: Callable[..., Any]](command: Command) -> Command:
    """Add the options for reading `--roster`: `id_column`, `name_columns` and `encoding`."""
    options = [
        click.option("--id-column", default="", metavar="TITLE", help="The roster's id column."),
        click.option(
            "--name-column",
            "name_columns",
            multiple=True,
            metavar="TITLE",
            help="Its name column; twice for a first and a last name.",
        ),
        click.option("--encoding", default="", help="Its encoding, such as cp1250, if not UTF-8."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def add_json_option[Command: Callable[..., Any]](command: Command) -> Command:
    return click.option("--json", "as_json", is_flag=True, help="Print JSON.")(command)


def print_warning(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def add_workers_option[Command: Callable[..., Any]](command: Command) -> Command:
    return click.option(
        "--workers", type=click.IntRange(1, 256), help="Processes to use; all cores by default."
    )(command)


def show_progress[Item](label: str, items: Iterable[Item], item_count: int) -> Iterator[Item]:
    """Yield `items`, with a progress bar if stderr is a terminal and `item_count` exceeds 1."""
    hidden = item_count < 2 or not sys.stderr.isatty()
    with click.progressbar(items, item_count, label, hidden, file=sys.stderr) as bar:
        yield from bar
