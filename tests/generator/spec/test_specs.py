from collections import Counter

import pytest
from support.specs import (
    compile_spec_text,
    invoke_cli,
    run_command,
    run_failing_command,
    write_text_file,
)

from drillbook.common.errors import SpecError
from drillbook.generator.variant.sampler import draw_variant

VALID_SPEC = """\
title: Shares
draw:
  a: 2..40
  b: 2..40
question: There are {{ a }} and {{ b }}.
steps:
  share: {symbol: s, formula: a / (a + b)}
  more: a > b
parts:
  - ask: Find the share.
    answer: share
  - ask: Are there more of the first?
    answer: more
traps:
  odds:
    share: a / b
    title: Odds given
    why: They look alike.
"""


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("question:", "quesiton:", "5: .*Did you mean 'question'"),
        ("title: Shares\n", "", "1: .*needs `title`"),
        ("  b: 2..40", "  a: 2..40", "4: 'a' is given twice"),
        ("  b: 2..40", "\tb: 2..40", "4: .*Indent with spaces"),
        ("{{ b }}", "{{ c }}", "5: Unknown name 'c'"),
        ("{{ b }}", "{% if b %}", "5: .*endif"),
        ("a / (a + b)", "max(a, b)", "7: .*quote"),
        ("answer: share", "answer: shar", "11: .*Did you mean 'share'"),
        ("    answer: more\n", "", "12: A part needs one of"),
        ("    share: a / b", "    shar: a / b", "16: .*Did you mean 'share'"),
        ("    title: Odds given\n", "", "15: .*not in the catalogue"),
        ("    why:", "    credit: 1\n    why:", "15: A trap cannot earn full marks"),
        ("draw:", "stories: nowhere\ndraw:", "2: The bank has no 'stories/nowhere'"),
        ("a: 2..40", "a: 2-40", "3: .*Write a range"),
        ("a / (a + b)", "a² / b", "7: .*plain signs"),
        ("symbol: s", r'symbol: "\theta"', "7: .*single quotes"),
        ("symbol: s", r'symbol: "\sigma"', "7: .*single quotes"),
        ("answer: more", "answer: 2\n    options: [x, y, z]", "13: .*Give its letter"),
        ("draw:", "like: ../../pyproject\ndraw:", "2: The bank has no"),
    ],
)
def test_a_spec_error_names_its_line_and_a_remedy(old, new, message):
    assert old in VALID_SPEC
    with pytest.raises(SpecError, match=f"^t.yaml:{message}"):
        compile_spec_text(VALID_SPEC.replace(old, new))


@pytest.mark.parametrize(
    "part, expected",
    [
        ("options: [x, $y^2$, z], answer: B", "B"),
        ("options: [x, y, z], answer: 'A, C'", {"A", "C"}),
        ("choices: [Rain, Sun], answer: Sun", "Sun"),
        ("choices: [1, 2], answer: 2", "2"),
        ("answer: No", "no"),
    ],
)
def test_a_fixed_answer_accepts_the_notation_of_a_student(part, expected):
    variant = draw_variant(compile_spec_text(f"title: T\nparts: [{{ask: A, {part}}}]"), "1").variant
    assert variant.answer(variant.parts[0]) == expected


def test_draws_are_fair_and_balanced():
    spec = compile_spec_text(VALID_SPEC.replace("a: 2..40", "a: 2..15") + "balance: more\n")
    pairs = [draw_variant(spec, str(seed)).variant.parameters for seed in range(400)]
    assert 160 < Counter(pair["a"] > pair["b"] for pair in pairs)[True] < 240
    assert all(f"{p['a'] / p['b']:.2g}" != f"{p['a'] / (p['a'] + p['b']):.2g}" for p in pairs)


def test_a_near_tie_is_never_drawn():
    spec = compile_spec_text("""
        title: T
        draw: {a: 300..310, b: 300..330}
        steps: {best: "argmax({'x': a / 997, 'y': b / 991})"}
        parts: [{ask: A, answer: best, choices: "['x', 'y']"}]
    """)
    pairs = [draw_variant(spec, str(seed)).variant.parameters for seed in range(300)]
    assert all(abs(pair["a"] / 997 - pair["b"] / 991) > 0.001 for pair in pairs)


def test_exhausted_draws_name_the_failing_condition():
    with pytest.raises(SpecError, match=r"None of 3,000 draws.*fair: a is huge \(3000\)"):
        draw_variant(compile_spec_text(VALID_SPEC + "fair: {a is huge: a > 100}\n"), "1")


def test_pinned_values_are_kept_and_a_collision_is_a_warning():
    result = draw_variant(compile_spec_text(VALID_SPEC), "1", {"a": 1, "b": 1000})
    assert result.variant.answer(result.variant.parts[0]) == 1 / 1001
    assert result.warnings == ("trap odds cannot be told from the right answer",)


def test_a_trap_with_no_value_for_pinned_numbers_reports_the_reason():
    result = draw_variant(compile_spec_text(VALID_SPEC), "1", {"a": 3, "b": 0})
    assert result.warnings == (
        "trap odds gives no answer, since `a / b` has no value: it divides by zero",
    )


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("share: a / b", "share: a / (b + a)", "cannot be told from the right answer"),
        ("more: a > b", "more: a > b - 35", "Always answering"),
        ("{{ b }}", "{b}", "An answer needs `b`"),
        ("Find the share.", "Find the share {{ share }}.", "prints the answer to (a)"),
        ("more: a > b", "more: f'x{a}'", "Give it `choices`"),
        ("symbol: s", r"symbol: \frac s", "t.yaml:7"),
        ("    why:", "    when: a > 100\n    why:", "never fires"),
        ("    answer: more", "    answer: more\n    when: a > 20", "differ between variants"),
    ],
)
def test_check_reports_the_defect(tmp_path, old, new, message):
    path = write_text_file(tmp_path / "t.yaml", VALID_SPEC.replace(old, new))
    assert message in run_failing_command("check", path, "--variants", 250)


def test_check_passes_a_valid_spec_and_continues_after_an_invalid_one(tmp_path):
    good, bad = (
        write_text_file(tmp_path / "good.yaml", VALID_SPEC),
        write_text_file(tmp_path / "bad.yaml", "title: ["),
    )
    assert "odds 100%" in run_command("check", good).output
    result = invoke_cli("check", bad, good)
    assert result.exit_code == 1 and "1 of 2 problems pass" in result.output


def test_a_custom_bank_works_wherever_the_built_in_one_does(tmp_path):
    bank = tmp_path / "bank"
    write_text_file(bank / "stories" / "pets.yaml", "cats: {animals: cats}")
    write_text_file(
        bank / "traps" / "mine.yaml", "odds: {title: Odds given, why: They look alike.}"
    )
    spec = VALID_SPEC.partition("    title: Odds")[0].replace(
        "{{ b }}", "{{ b }} {{ story.animals }}"
    )
    write_text_file(bank / "counting" / "shares.yaml", spec + "stories: pets\n")
    assert "counting/shares" in run_command("list", "--bank", bank).output
    assert "cats" in run_command("solve", "counting/shares", "--bank", bank).output
    assert "cats" in run_command("solve", bank / "counting" / "shares.yaml").output
    run_command("sheet", "counting", "--bank", bank, "--format", "md", "-o", tmp_path / "out")
    assert "cats" in next((tmp_path / "out").glob("handouts/*/sheet.md")).read_text("utf-8")


@pytest.mark.parametrize("last_option, passes", [("Stacking", True), ("The first two", False)])
def test_check_counts_literal_options_as_papers_order_them(tmp_path, last_option, passes):
    text = f"""
        title: Ensembles
        draw: {{trees: 10..99}}
        parts:
          - ask: Which method trains its {{{{ trees }}}} trees in sequence?
            options: [Boosting, Bagging, A random forest, {last_option}]
            answer: A
    """
    result = invoke_cli("check", write_text_file(tmp_path / "t.yaml", text), "--variants", 40)
    assert (result.exit_code == 0) == ("Always answering 'A'" not in result.output) == passes
