"""Numbers for an exam without calculators."""

import pytest
from support.bank import load_bank_spec
from support.specs import compile_spec_text, run_command, write_text_file

from drillbook.generator.assignment.key import read_key
from drillbook.generator.spec.bank import BUILT_IN_BANK_DIRECTORY, Bank
from drillbook.generator.spec.marking_rules import MarkingRules
from drillbook.generator.variant.hand_arithmetic import find_calculator_need
from drillbook.generator.variant.sampler import draw_variant

WITH_TABLES = MarkingRules(uses_tables=True)
SPEC = """
    title: Surprise
    settings: {arithmetic: [calculator, by-hand]}
    draw: {n: "50..150 if arithmetic == 'by-hand' else 1001..1999 by 2"}
    parts: [{ask: "Find the root of {{ n }}.", answer: FORMULA, kind: number}]
"""


def draw_parameters(formula, seed, rules, pins=None):
    spec = compile_spec_text(SPEC.replace("FORMULA", formula))
    return draw_variant(spec, str(seed), pins, rules).variant.parameters


def build_exam(directory, text, *options):
    """Return the command's output and the first paper's variants."""
    path, output_directory = write_text_file(directory / "exam.yaml", text), directory / "out"
    options = "--copies", 2, "--seed", "s", "--format", "md", *options
    output = run_command("exam", path, "-o", output_directory, *options).output
    key = read_key(output_directory)
    return output, next(iter(key.papers.values())).build_variants(key.entries)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("3/14 * 2/9 + 1/7", None),
        ("0.95 * 0.02 / 0.25", None),
        ("log2(37/64) + ln(0.37) + sqrt(2.4) + exp(-2.35)", None),
        ("-ln(1 / (1 + exp(1.5)))", None),
        ("0.37 * 0.59 * 0.83", "more than 4 digits"),
        ("7/13 + 6/17", "both terms of a fraction"),
        ("log2(0.371)", "a logarithm is not in the tables"),
        ("sqrt(137)", "a root is not in the tables"),
        ("exp(0.125)", "an exponential is not in the tables"),
        ("exp(-12)", "an exponential is not in the tables"),
        ("7^(1/3)", "no fractional powers"),
        ("ln(2) * ln(3) / ln(5)", "more than one long multiplication"),
    ],
)
def test_the_working_is_classified(formula, expected):
    text = f"title: Sum\nparts: [{{ask: Find it., answer: '{formula}', kind: number}}]"
    need = find_calculator_need(draw_variant(compile_spec_text(text), "1").variant)
    assert need is None if expected is None else expected in need


def test_tables_select_the_ranges_for_work_by_hand_and_reject_what_they_do_not_hold():
    for seed in range(20):
        n = draw_parameters("ln(n)", seed, WITH_TABLES)["n"]
        assert n < 100 or (n <= 150 and n % 10 == 0)
    assert draw_parameters("ln(n)", 0, MarkingRules())["n"] > 1000
    assert draw_parameters("ln(n)", 0, WITH_TABLES, {"arithmetic": "calculator"})["n"] > 1000


def test_a_spec_that_always_needs_a_calculator_is_still_drawn():
    assert draw_parameters("n^(1/7)", 0, WITH_TABLES)["n"] <= 150


@pytest.mark.parametrize(
    "problem", [name for name in sorted(Bank().files) if "concepts" not in name]
)
def test_the_bank_can_be_worked_by_hand(problem):
    variant = draw_variant(load_bank_spec(problem), "by hand", rules=WITH_TABLES).variant
    assert (find_calculator_need(variant) is None) == (problem != "text/n-gram")


def test_the_level_keeps_the_parts_prints_tables_and_names_what_needs_a_calculator(tmp_path):
    text = "problems: [trees/entropy, text/n-gram]"
    output, (entropy, _) = build_exam(tmp_path, text, "--level", "by-hand")
    assert (entropy.parameters["level"], entropy.parameters["arithmetic"]) == (
        "standard",
        "by-hand",
    )
    assert "Values of" in (tmp_path / "out/handouts/copy-001/sheet.md").read_text("utf-8")
    assert output.count("needs a calculator") == output.count("text/n-gram needs a calculator") == 1


def test_pinned_numbers_that_need_a_calculator_are_reported(tmp_path):
    text = "{tables: true, problems: [{use: logistic/softmax, set: {z: [0.125, 1, 2]}}]}"
    assert "an exponential is not in the tables" in build_exam(tmp_path, text)[0]


def test_a_key_from_before_the_setting_can_be_updated(tmp_path):
    text = (BUILT_IN_BANK_DIRECTORY / "logistic/softmax.yaml").read_text("utf-8")
    old_spec = tmp_path / "bank/logistic/softmax.yaml"
    old_spec.parent.mkdir(parents=True)
    old_spec.write_text(text.replace("  arithmetic: [calculator, by-hand]\n", ""), "utf-8")
    _, (variant,) = build_exam(
        tmp_path, "problems: [logistic/softmax]", "--bank", tmp_path / "bank"
    )
    assert "arithmetic" not in variant.parameters
    result = run_command("grade", tmp_path / "out", tmp_path / "out/handouts", "--update")
    assert "logistic/softmax is corrected" in result.output
