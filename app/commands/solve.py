"""`drillbook solve`."""

from pathlib import Path
lazy import json
lazy import secrets
lazy import shutil

import click

from drillbook.common.errors import SourceLocation, SpecError
from drillbook.options import add_bank_option, add_json_option, print_warning
lazy from drillbook.generator.presentation import export
lazy from drillbook.generator.spec.bank import Bank
lazy from drillbook.generator.spec.yaml_reader import parse_yaml
lazy from drillbook.generator.variant.data_file import build_data_file
lazy from drillbook.generator.variant.pins import read_pins
lazy from drillbook.generator.variant.sampler import draw_variant
lazy from drillbook.grader.markability import check_inferred_sets


@click.command("solve")
@click.argument("problem")
@click.option("--seed", help="The same seed gives the same variant.")
@click.option("--data", type=click.Path(path_type=Path), help="Your own table.")
@click.option("--target", default="", metavar="TITLE", help="Its class column; else the last.")
@click.option("--id-column", default="", metavar="TITLE", help="Its column of row ids, or none.")
@click.option("--encoding", default="", help="Its encoding, such as cp1250, if not UTF-8.")
@click.option("--set", "settings", multiple=True, metavar="NAME=YAML", help="Fix one value.")
@add_bank_option
@add_json_option
def command(
    problem: str,
    seed: str | None,
    data: Path | None,
    target: str,
    id_column: str,
    encoding: str,
    settings: tuple[str, ...],
    bank: Bank,
    as_json: bool,
) -> None:
    """Show one variant of PROBLEM with its worked solution."""
    spec = bank.find_one_spec(problem)
    trees = {}
    for setting in settings:
        name, separator, text = setting.partition("=")
        if not separator:
            raise SpecError(f"--set {setting} has no value.", remedy="Write it as NAME=VALUE.")
        trees[name.strip()] = parse_yaml(text, f"--set {name}")
    options = {"target": target, "id_column": id_column, "encoding": encoding}
    data_file = build_data_file(data, options, SourceLocation("--data"))
    pins = read_pins(spec, trees, data_file, SourceLocation("--set" if settings else "--data"))
    effective_seed = secrets.token_hex(3) if seed is None else seed
    result = draw_variant(spec, effective_seed, pins)
    check_inferred_sets(result.variant)
    for warning in result.warnings:
        print_warning(f"with these values, {warning}.")
    if as_json:
        click.echo(json.dumps(export.export_json(result.variant), indent=2))
    else:
        click.echo(export.export_text(result.variant, shutil.get_terminal_size().columns))
    if seed is None and pins.keys() < spec.draw.keys() | pins.keys():
        click.echo(f"For this variant again: --seed {effective_seed}", err=True)
