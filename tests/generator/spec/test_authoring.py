import json

import pytest
import yaml
from jsonschema import Draft7Validator
from support.specs import ROOT, run_command, run_failing_command

from drillbook.generator.spec.bank import Bank


def build_validator(kind):
    schema = json.loads(run_command("schema", kind).stdout)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def list_errors(validator, path):
    tree = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    return [error.message for error in validator.iter_errors(tree)]


def test_the_schemas_accept_the_bank_and_the_examples():
    spec_validator, sheet_validator = build_validator("spec"), build_validator("sheet")
    assert not {
        name: errors
        for name, path in Bank().files.items()
        if (errors := list_errors(spec_validator, path))
    }
    assert not [
        error
        for path in ROOT.glob("examples/*/*.yaml")
        for error in list_errors(sheet_validator, path)
    ]


@pytest.mark.parametrize(
    "kind, text",
    [
        ("spec", "{title: T}"),
        ("spec", "{title: T, parts: [{ask: A, anwser: x}]}"),
        ("spec", "{title: T, parts: [{ask: A, kind: essay}]}"),
        ("spec", "{title: T, parts: [{ask: A}], steps: {x: {symbol: s}}}"),
        ("sheet", "{problems: [{use: a, mark: 2}]}"),
        ("sheet", "{sections: [{title: A}]}"),
    ],
)
def test_the_schemas_reject_invalid_files(kind, text):
    assert not build_validator(kind).is_valid(yaml.safe_load(text))


@pytest.mark.parametrize("options", [(), ("--from", "naive-bayes/categorical")])
def test_new_writes_a_spec_that_passes_and_overwrites_nothing(tmp_path, options):
    run_command("new", tmp_path / "mine", *options)
    assert (
        "1 of 1 problems pass"
        in run_command("check", tmp_path / "mine.yaml", "--variants", 20).output
    )
    assert "already exists" in run_failing_command("new", tmp_path / "mine")
