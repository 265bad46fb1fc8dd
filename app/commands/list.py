"""`drillbook list`."""

from dataclasses import asdict
from itertools import groupby
lazy import json

import click

from drillbook.options import add_bank_option, add_json_option
lazy from drillbook.generator.spec.bank import Bank


@click.command("list")
@add_bank_option
@add_json_option
def command(bank: Bank, as_json: bool) -> None:
    """List the problems, by topic."""
    if as_json:
        click.echo(json.dumps([asdict(summary) for summary in bank.list_summaries()], indent=2))
        return
    width = max(map(len, bank.files))
    topics = groupby(bank.files, lambda spec_id: spec_id.rpartition("/")[0])
    listings = (
        "\n".join(f"{spec_id:<{width}}  {bank.read_title(spec_id)}" for spec_id in spec_ids)
        for _, spec_ids in topics
    )
    click.echo("\n\n".join(listings))
