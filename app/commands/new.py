"""`drillbook new`."""

from pathlib import Path
lazy import shlex

import click

from drillbook.common.errors import InputError, SourceLocation
from drillbook.options import add_bank_option
lazy from drillbook import templates
lazy from drillbook.common.files import write_file
lazy from drillbook.generator.spec.bank import YAML_SUFFIXES, Bank


@click.command("new")
@click.argument("name", type=click.Path(path_type=Path))
@click.option("--from", "original", metavar="PROBLEM", help="Start from a copy of this problem.")
@add_bank_option
def command(name: Path, original: str | None, bank: Bank) -> None:
    """Write NAME.yaml, a commented spec that works as it is."""
    path = name if name.suffix.lower() in YAML_SUFFIXES else Path(f"{name}.yaml")
    if path.resolve().exists():
        raise InputError(
            "This file already exists.", SourceLocation(str(path)), "Choose another name."
        )
    starter = Path(templates.__file__).parent / "starters" / "spec.yaml"
    source = Path(bank.find_one_spec(original).location.file) if original else starter
    write_file(path, source.read_bytes())
    quoted = shlex.quote(str(path))
    click.echo(f"Wrote {path}. Next:\n  drillbook solve {quoted}\n  drillbook check {quoted}")
