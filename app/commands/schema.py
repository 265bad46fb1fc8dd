"""`drillbook schema`."""

lazy import json

import click

lazy from drillbook.generator.assignment import schemas


@click.command("schema")
@click.argument("kind", type=click.Choice(["spec", "sheet"]), default="spec")
def command(kind: str) -> None:
    """Print the JSON Schema of a spec, or of a sheet or exam file, for an editor."""
    click.echo(
        json.dumps(
            schemas.build_spec_schema() if kind == "spec" else schemas.build_sheet_schema(),
            indent=2,
        )
    )
