"""`drillbook templates`."""

from pathlib import Path

import click

lazy from drillbook.common.files import write_file
lazy from drillbook.generator.papers.templates import BUILT_IN_DIRECTORY, list_built_in_templates


@click.command("templates")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to copy them into.",
)
def command(output: Path) -> None:
    """Copy out the templates of papers, to change them.

    A file that is already in the folder is kept as it is.
    """
    names = list_built_in_templates()
    missing_names = [name for name in names if not (output / name).resolve().exists()]
    for name in missing_names:
        write_file(output / name, (BUILT_IN_DIRECTORY / name).read_bytes())
    kept_count = len(names) - len(missing_names)
    kept_note = f", and kept the {kept_count} already there" if kept_count else ""
    click.echo(f"Copied {len(missing_names)} templates to {output}{kept_note}.", err=True)
