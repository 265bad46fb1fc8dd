"""`drillbook sheet`."""

from typing import Any

import click

from drillbook.build_options import add_build_options, run_build


@click.command("sheet")
@click.argument("selectors", metavar="WHAT...", nargs=-1, required=True)
@add_build_options
def command(selectors: tuple[str, ...], **options: Any) -> None:
    """Make practice sheets, with solutions and a key.

    WHAT is a problem id, a topic, a spec file or a sheet file. The default formats are html,pdf.
    """
    run_build(selectors, "sheet", **options)
