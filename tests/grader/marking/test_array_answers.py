"""Vectors, matrices, sequences and sets of numbers. Expected values are worked by hand."""

from dataclasses import replace
from random import Random

import pytest
from support.specs import compile_spec_text, run_command, write_text_file

from drillbook.common.errors import SpecError
from drillbook.generator.lms.array_fields import set_lists_as_choices, split_into_entry_parts
from drillbook.generator.lms.cloze import format_gap
from drillbook.generator.presentation.export import export_json, export_text
from drillbook.generator.presentation.question import build_question
from drillbook.generator.variant.list_distractors import generate_list_options
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.answer_generator import generate_answers
from drillbook.grader.marking.explanation import explain_mark
from drillbook.grader.marking.marks import mark_variant

ALGEBRA = """
    title: Algebra
    draw: {a: 5..5}
    steps:
      A: "[[a, 2], [2, 2]]"
      B: {symbol: B, formula: inverse(A)}
      y: "B @ [7, 11] + [3, 4]"
      lambdas: eigenvalues(A)
      v: eigenvector(A, lambdas[0])
    question: Take {{ A }}.
    parts:
      - {ask: Invert it., answer: B, marks: 4}
      - {ask: Find y., answer: y, marks: 2}
      - {ask: Eigenvalues., answer: lambdas, kind: set}
      - {ask: Direction., answer: v, up_to: scale}
      - {ask: Unit direction., answer: unit(v), up_to: sign}
    traps:
      undivided: {B: "inverse(A) * det(A)", title: Not divided, why: Divide.}
"""
TRELLIS = """
    title: Viterbi
    facts: {tags: [N, V], move: {N: {N: 0.2, V: 0.8}, V: {N: 0.7, V: 0.3}}}
    draw: {p: 0.6..0.6}
    steps:
      delta:
        for: t in range(3), s in tags
        symbol: d
        formula: "(p if s == 'N' else 1 - p) * 0.7 if t == 0 else
          max(delta[t-1][r] * move[r][s] for r in tags) * 0.6"
      tag:
        for: t in range(3)
        formula: argmax(delta[t])
    question: Start with {{ p }}.
    parts:
      - {ask: Trellis., answer: delta, marks: 6}
      - {ask: Best., answer: "max(delta[2]) * 3.7"}
      - {ask: Path., answer: "[tag[t] for t in range(3)]", kind: KIND, choices: [N, V]}
"""
ALGEBRA_VARIANT = Variant(compile_spec_text(ALGEBRA), {"a": 5})


def build_trellis(kind="sequence"):
    return Variant(compile_spec_text(TRELLIS.replace("KIND", kind)), {"p": 0.6})


def mark_answers(variant, **raw_answers):
    marks = [mark for mark in mark_variant(variant, raw_answers) if mark.letter in raw_answers]
    for mark in marks:
        explain_mark(variant, mark)
    return [(mark.verdict, pytest.approx(mark.score)) for mark in marks]


@pytest.mark.parametrize(
    "letter, text, verdict, score",
    [
        ("a", "[1/3 -1/3; -1/3 5/6]", "correct", 4),
        ("a", "1/6 [[2, -2], [-2, 5]]", "correct", 4),
        ("a", "[[0.333; -0.333], [-0.333; 0.9]]", "wrong", 3),
        ("a", "[[0.333; _], [_; 0.833]]", "wrong", 2),
        ("a", "[[0.3, -0.3], [-0.3, 0.8]]", "imprecise", 2),
        ("a", "[[1/3, 1/3], [1/3, 1/3]]", "wrong", 0),
        ("a", "[[2, -2], [-2, 5]]", "trap", 0),
        ("a", "[1, 2, 3]", "wrong", 0),
        ("b", "(5/3, 65/6)", "correct", 2),
        ("c", "6 and 1", "correct", 1),
        ("c", "{1, 6, 6}", "correct", 1),
        ("c", "1, 6, 2", "wrong", 0),
        ("c", "6", "wrong", 0),
        ("d", "(-4, -2)", "correct", 1),
        ("d", "(0.89, 0.45)", "correct", 1),
        ("d", "(2, -1)", "wrong", 0),
        ("d", "(2.1, 1)", "wrong", 0),
        ("d", "(0, 0)", "wrong", 0),
        ("e", "(-0.894, -0.447)", "correct", 1),
        ("e", "(0.894, -0.447)", "wrong", 0),
        ("e", "(2, 1)", "wrong", 0),
    ],
)
def test_verdict_and_score(letter, text, verdict, score):
    assert mark_answers(ALGEBRA_VARIANT, **{letter: text}) == [(verdict, score)]


def test_a_wrong_entry_follows_through_into_a_later_vector():
    wrong_inverse = "[[1/3, -1/3], [-1/3, 0.9]]"
    assert mark_answers(ALGEBRA_VARIANT, a=wrong_inverse, b="(1.67, 11.6)")[1] == (
        "follow_through",
        2,
    )
    assert mark_answers(ALGEBRA_VARIANT, a=wrong_inverse, b="(9, 11.6)", c="1, 6")[1] == (
        "wrong",
        1,
    )


def test_a_cell_follows_through_within_its_table_and_beyond():
    variant = build_trellis()
    right_table = "[[0.42, 0.28], [0.1176, 0.2016], [0.08467, 0.05645]]"
    assert mark_answers(variant, a=right_table) == [("correct", 6)]
    slipped_table = "[[0.42, 0.28], [0.1176, 0.25], [0.105, 0.05645]]"
    assert mark_answers(variant, a=slipped_table, b="0.3885") == [
        ("wrong", 5),
        ("follow_through", 1),
    ]
    note = mark_variant(variant, {"a": slipped_table})[0].note
    assert note == "Row by row: right, right; right, wrong; follows through, right."


@pytest.mark.parametrize("kind", ["sequence", "order"])
def test_a_path_may_repeat_a_label(kind):
    variant = build_trellis(kind)
    for text, verdict in [("N, V, N", "correct"), ("NVN", "correct"), ("N V V", "wrong")]:
        assert mark_answers(variant, c=text)[0][0] == verdict
    assert "max(0.42 · 0.2, 0.28 · 0.7) · 0.6 = max(0.084, 0.196)" in export_text(variant, 100)


def test_a_matrix_may_span_lines_of_an_answer_file(tmp_path):
    write_text_file(tmp_path / "algebra.yaml", ALGEBRA)
    sheet = write_text_file(tmp_path / "sheet.yaml", "title: S\nproblems: [algebra.yaml]")
    roster = write_text_file(tmp_path / "class.csv", "id,name\ns1,Ann Lee\n")
    output_directory = tmp_path / "out"
    run_command("sheet", sheet, "--roster", roster, "--format", "md", "-o", output_directory)
    text = "student: s1\n1a:\n0.333 -0.333\n-0.333 0.833\n1c: 1, 6\n"
    run_command("grade", output_directory, write_text_file(tmp_path / "s1.txt", text))
    (feedback,) = (output_directory / "results").rglob("*s1*.html")
    assert "5 / 9" in feedback.read_text(encoding="utf-8")


@pytest.mark.parametrize("variant", [ALGEBRA_VARIANT, build_trellis()])
def test_exactly_one_option_is_right(variant):
    parts = [part for part in variant.parts if not part.is_numeric]
    options = {part.letter: generate_list_options(variant, part, 4, Random(1)) for part in parts}
    variant = replace(variant, numeric_options=options)
    for letter, right_letter in generate_answers(variant).items():
        for choice in "ABCD" if letter in options else ():
            ((verdict, _),) = mark_answers(variant, **{letter: choice})
            assert (verdict == "correct") == (choice == right_letter) and verdict != "review"


def test_a_quiz_has_a_field_for_each_entry_or_options():
    variant = set_lists_as_choices(ALGEBRA_VARIANT, "1", has_entry_fields=True)
    assert [part.shape for part in variant.parts] == [(2, 2), (1, 2), None, None, None]
    gap = format_gap(variant, split_into_entry_parts(variant, variant.parts[0])[3], 1)
    assert gap.startswith("{1:NUMERICAL:=0.83333:") and "Not divided" in gap


def test_prompts_have_shapes_and_json_has_exact_entries():
    assert build_question(ALGEBRA_VARIANT).parts[0].shape == (2, 2)
    assert export_json(ALGEBRA_VARIANT)["parts"][0]["exact"] == "[[1/3, -1/3], [-1/3, 5/6]]"


@pytest.mark.parametrize("target", ["moodle", "canvas"])
def test_export_succeeds(tmp_path, target):
    write_text_file(tmp_path / "algebra.yaml", ALGEBRA)
    sheet = write_text_file(tmp_path / "sheet.yaml", "title: S\nproblems: [algebra.yaml]")
    run_command("export", target, sheet, "--variants", 1, "-o", tmp_path / "quiz")


@pytest.mark.parametrize(
    "part, message",
    [("answer: u + u", "joins two lists"), ("answer: 'u[0]', up_to: scale", "does not apply")],
)
def test_a_doubtful_part_is_refused(part, message):
    spec = compile_spec_text(f"title: T\nfacts: {{u: [1, 2]}}\nparts: [{{ask: A, {part}}}]")
    with pytest.raises(SpecError, match=message):
        _ = Variant(spec, {}).parts


@pytest.mark.parametrize("text", ["N, V, ?", "N, V, ...", "N, ?, V"])
def test_a_path_with_an_omitted_item_is_held(text):
    assert mark_answers(build_trellis(), c=text)[0][0] == "review"


@pytest.mark.parametrize("kind", ["sequence", "set"])
@pytest.mark.parametrize(
    ("key", "text", "verdict"),
    [
        ("[0.5, 1.5]", "0,5, 1,5", "correct"),
        ("[0.5, 1.5]", "0,5, 1.5", "review"),
        ("[0.5, 1.5]", "0,5,1,5", "review"),
        ("[0.5, 1.5]", "0.5, 1.5, 7", "wrong"),
        ("[2, 3]", "2,3,4", "wrong"),
    ],
)
def test_surplus_items_that_may_be_decimals_are_held(kind, key, text, verdict):
    spec = compile_spec_text(f"title: T\nparts: [{{ask: A, answer: '{key}', kind: {kind}}}]")
    assert mark_answers(Variant(spec, {}), a=text)[0][0] == verdict
