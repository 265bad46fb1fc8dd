"""`drillbook exam`."""

from typing import Any

import click

from drillbook.build_options import add_build_options, run_build


@click.command("exam")
@click.argument("exam", metavar="EXAM.yaml")
@add_build_options
def command(exam: str, **options: Any) -> None:
    """Make exam papers, with solutions, marker's guides and a key.

    The default formats are pdf,tex.
    """
    run_build([exam], "exam", **options)
