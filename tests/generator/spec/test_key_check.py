"""Answers that read as prose, and repeated options."""

import re

import pytest
from support.grading import invoke_cli

from drillbook.common.errors import SourceLocation, SpecError
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.loader import compile_spec
from drillbook.generator.variant.sampler import draw_variant

LOCATION = SourceLocation("t.yaml")


def build_source(answer, **fields):
    return {"title": "T", "parts": [{"ask": "Find it.", "answer": answer} | fields]}


@pytest.mark.parametrize(
    "answer",
    [
        *("3 or 4", "3 and 4", "1/2 or 0.5", "-1 OR 1", "1, 2 or 3", "sqrt(2) or -sqrt(2)"),
        *("0.70-0.72", "0.70 - 0.72", "10–12", "0.7 to 0.72", "3..5", "70%-72%", "-0.5-0.5"),
        *("0.71 +- 0.01", "0.71 ± 0.01", "0.71 +/- 1%", "+-2", "1,000", "0,5"),
    ],
)
def test_a_prose_answer_is_refused(answer):
    with pytest.raises(SpecError) as error:
        Bank(()).compile("t", build_source(answer), LOCATION)
    assert "`alternatives" in error.value.remedy
    assert "," in answer or "`tolerance`" in error.value.remedy


@pytest.mark.parametrize(
    "source",
    [
        build_source("A or B", options=["x", "y", "z"]),
        build_source("red or blue", choices=["red", "blue"]),
        build_source("2", alternatives=["3 or 4"]),
    ],
)
def test_prose_among_choices_or_alternatives_is_refused(source):
    with pytest.raises(SpecError, match="lists several answers"):
        Bank(()).compile("t", source, LOCATION)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (build_source("1 - 0.25"), 0.75),
        (build_source("(3 - 5)"), -2),
        (build_source("1e-3"), 0.001),
        (build_source("1 < 2 or 2 < 1"), "yes"),
        (build_source("3-5", choices=["1-2", "3-5"]), "3-5"),
    ],
)
def test_a_formula_with_one_meaning_is_accepted(source, expected):
    variant = draw_variant(Bank(()).compile("t", source, LOCATION), "1").variant
    assert variant.answer(variant.parts[0]) == expected


def test_a_stored_spec_still_compiles_as_it_was_printed():
    variant = draw_variant(compile_spec("t", build_source("3 or 4"), LOCATION), "1").variant
    assert variant.answer(variant.parts[0]) == 3


@pytest.mark.parametrize("command", [("sheet", "--format", "md"), ("export", "moodle")])
@pytest.mark.parametrize("repeated", ["linear SVM", "linear  SVM."])
def test_a_repeated_option_is_refused(tmp_path, command, repeated):
    sheet = tmp_path / "quiz.yaml"
    sheet.write_text(
        f"problems:\n- {{ask: Which, options: [PCA, linear SVM, {repeated}], answer: B}}"
    )
    result = invoke_cli(*command, sheet, "-o", tmp_path / "out.xml", status=1)
    assert "quiz.yaml:2" in result.stderr
    assert "Options B and C are both" in result.stderr


def test_computed_options_are_redrawn_until_distinct_and_refused_if_pinned():
    source = build_source("A", options="[n + n, n * n, 3 * n]") | {"draw": {"n": "2..4"}}
    spec = Bank(()).compile("t", source, LOCATION)
    assert {draw_variant(spec, str(seed)).variant.parameters["n"] for seed in range(12)} == {4}
    with pytest.raises(SpecError, match="identical options"):
        draw_variant(spec, "1", {"n": 2})


def test_check_reports_a_repeated_option(tmp_path):
    path = tmp_path / "labels.yaml"
    path.write_text("title: T\nparts:\n- {ask: Which, options: [PCA, SVM, SVM], answer: B}")
    assert "Options B and C are both" in invoke_cli("check", path, status=1).output


def test_a_key_printed_with_a_repeated_option_still_takes_late_students(tmp_path):
    sheet = tmp_path / "quiz.yaml"
    sheet.write_text("problems:\n- {ask: Which, options: [PCA, SVM, CRF], answer: B}")
    arguments = "sheet", sheet, "--format", "md", "--workers", "1", "-o", tmp_path / "out"
    invoke_cli(*arguments)
    for path in (sheet, tmp_path / "out" / "private" / "key.json"):
        path.write_text(re.sub(r"CRF(?=\"?\])", "SVM", path.read_text()))
    invoke_cli(*arguments, "--copies", "2")
    assert (tmp_path / "out" / "handouts" / "copy-002" / "sheet.md").read_text().count("SVM") == 2
