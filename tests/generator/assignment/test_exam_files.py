"""The options of an exam file."""

import math
import re
from collections import Counter

import pytest
from support.specs import read_directory_files, run_command, run_failing_command, write_text_file

import drillbook
from drillbook.generator.assignment.key import read_key
from drillbook.generator.assignment.paper_sampler import draw_entry_variant
from drillbook.generator.assignment.sheet_file import read_plan
from drillbook.generator.presentation import question
from drillbook.generator.spec.bank import Bank

METRICS = "evaluation/confusion-matrix"


def build_exam(directory, text, *options, copies=12):
    path = write_text_file(directory / "exam.yaml", text)
    options = "--copies", copies, "--seed", "s", "--format", "md", *options
    run_command("exam", path, "-o", directory / "out", *options)
    key = read_key(directory / "out")
    return key, [
        key.papers[assignment.paper_name].build_variants(key.entries)
        for assignment in key.assignments
    ]


def read_paper(directory, name="copy-001"):
    return (directory / "out" / "handouts" / name / "sheet.md").read_text("utf-8")


def test_cover_sections_and_inline_questions(tmp_path):
    _, papers = build_exam(
        tmp_path,
        f"""
        title: Final
        course: COMP1 & 2
        duration: 120
        aids: [a pen, one sheet of notes]
        sections:
          - title: Calculations
            problems:
              - {{use: {METRICS}, marks: 10}}
              - {{title: Bits, ask: How many bits name 8 classes?, answer: log2(8), marks: 2}}
          - title: Discussion
            problems:
              - {{ask: Explain overfitting., marks: 5, solution: It fits noise.}}
        """,
    )
    for expected in (
        "Final",
        "120 minutes",
        "a pen, one sheet of notes",
        "Discussion",
        "overfitting",
    ):
        assert expected in read_paper(tmp_path)
    metrics, bits, essay = papers[0]
    assert [[p.marks for p in v.parts] for v in papers[0]] == [[2, 2, 2, 4], [2], [5]]
    assert drillbook.mark(bits, {"a": "3"})[0].score == 2
    assert drillbook.mark(essay, {})[0].verdict == "review"
    guide = (tmp_path / "out" / "private" / "guides" / "copy-001.md").read_text("utf-8")
    tp, fp = metrics.parameters["tp"], metrics.parameters["fp"]
    assert "Follows through from (b), (c)" in guide and "It fits noise" in guide
    assert "If you see" in guide and f"{tp / (tp + fp):.3g}" in guide


def test_pick_varies_problems_and_keeps_the_total(tmp_path):
    pool = f"[{METRICS}, naive-bayes/categorical, bayes/diagnostic-test]"
    _, papers = build_exam(tmp_path, f"problems: [{{pick: 2, from: {pool}, marks: 6}}]", copies=30)
    assert len({tuple(variant.spec.id for variant in paper) for paper in papers}) == 3
    assert {sum(p.marks for v in paper for p in v.parts) for paper in papers} == {12}


def test_versions_are_shared_evenly_and_listed(tmp_path):
    key, _ = build_exam(tmp_path, f"versions: 4\nproblems: [{METRICS}]", copies=22)
    assert sorted(Counter(assignment.paper_name for assignment in key.assignments).values()) == [
        5,
        5,
        6,
        6,
    ]
    private = read_directory_files(tmp_path / "out" / "private")
    assert [name for name in sorted(private) if name.startswith("solutions")] == [
        f"solutions/version-{letter}.md" for letter in "ABCD"
    ]
    rows = private["versions.csv"].decode().splitlines()[1:]
    assert [row[-1] for row in rows] == [assignment.paper_name for assignment in key.assignments]
    more, _ = build_exam(tmp_path, f"versions: 4\nproblems: [{METRICS}]", copies=24)
    assert more.assignments[:22] == key.assignments
    assert set(Counter(assignment.paper_name for assignment in more.assignments).values()) == {6}


@pytest.mark.parametrize(
    "text, message",
    [
        ("problems: [evaluation/confusion]", f"exam.yaml:1: .*Did you mean '{METRICS}'"),
        (f"durration: 2\nproblems: [{METRICS}]", "exam.yaml:1: .*Did you mean 'duration'"),
        (f"problems:\n- {{pick: 3, from: [{METRICS}]}}", "exam.yaml:2: `pick` is 3"),
        (f"problems:\n- {{use: {METRICS}, set: {{tq: 1}}}}", "exam.yaml:2: .*no 'tq' to set"),
        (f"problems:\n- {{use: {METRICS}, marks: [1, 2]}}", "exam.yaml:2: .*2 figures for 4"),
        (f"problems:\n- {{use: {METRICS}, multiple_choice: z}}", r"exam.yaml:2: .*part \(z\)"),
        (f"large_print: [nobody]\nproblems: [{METRICS}]", "'nobody', who is not in the class"),
        (f"problems: [{{pick: 1, from: [{METRICS}, {{ask: Why?}}]}}]", "totals differ"),
    ],
)
def test_an_error_stops_the_build_before_a_key_is_written(tmp_path, text, message):
    path = write_text_file(tmp_path / "exam.yaml", text)
    output = run_failing_command(
        "exam", path, "--copies", 20, "--format", "md", "--seed", 1, "-o", tmp_path
    )
    assert re.search(message, output), output
    assert not (tmp_path / "private" / "key.json").exists()


def draw_variants(directory, entry, count):
    path = write_text_file(directory / "exam.yaml", f"problems: [{entry}]")
    (entry,) = read_plan([str(path)], Bank(), "exam").entries
    return [draw_entry_variant(entry, str(seed)) for seed in range(count)]


@pytest.mark.parametrize("problem", [METRICS, "bayes/diagnostic-test"])
def test_option_position_rank_and_length_do_not_reveal_the_answer(tmp_path, problem):
    positions, ranks = Counter(), Counter()
    for variant in draw_variants(tmp_path, f"{{use: {problem}, multiple_choice: true}}", 200):
        for part in filter(lambda part: part.is_numeric, variant.parts):
            options, right = part.choices, variant.find_right_letter(part)
            assert float(options[right]) == pytest.approx(variant.answer(part), rel=0.005)
            assert len(set(map(len, options.values()))) == 1
            by_size = sorted(options, key=lambda letter: float(options[letter]))
            positions[right] += 1
            ranks[by_size.index(right)] += 1
    assert max(positions.values()) / positions.total() < 0.3
    # Where all traps lie to one side, the right value takes one of three ranks and not four.
    assert max(ranks.values()) / ranks.total() < 0.38


def test_a_wrong_option_is_diagnosed_and_penalised_but_dont_know_is_not(tmp_path):
    options = "multiple_choice: c, option_count: 6, penalty: 0.25, dont_know: true"
    pins = "set: {tp: 12, fp: 3, fn: 5, tn: 30}"
    (variant,) = draw_variants(tmp_path, f"{{use: {METRICS}, {pins}, {options}}}", 1)
    letter = {text: name for name, text in variant.parts[2].choices.items()}
    right, swapped, unsure = (
        drillbook.mark(variant, {"c": raw_answer})[2]
        for raw_answer in (letter["0.706"], letter["0.800"], "G")
    )
    assert (right.score, swapped.score, unsure.score) == (1, -0.25, 0)
    assert swapped.traps == ("precision-recall-swap",)
    assert "loses 0.25 marks" in question.build_question(variant).parts[2].form


def test_an_option_rounds_a_half_up_and_its_exact_value_may_be_typed(tmp_path):
    (variant,) = draw_variants(tmp_path, "{ask: A, answer: 0.83 / 4, multiple_choice: true}", 1)
    assert "0.208" in variant.parts[0].choices.values()
    assert drillbook.mark(variant, {"a": "0.2075"})[0].verdict == "correct"


def test_a_rerun_rewrites_every_format_with_the_same_templates(tmp_path):
    footer = '{% extends "markdown/paper.md" %}{% block footer %}Our school{% endblock %}'
    write_text_file(tmp_path / "own" / "markdown" / "paper.md", footer)
    build_exam(tmp_path, f"problems: [{METRICS}]", "--templates", tmp_path / "own")
    build_exam(tmp_path, f"problems: [{{use: {METRICS}, marks: 20}}]", "--format", "html")
    assert "20 marks" in read_paper(tmp_path) and "Our school" in read_paper(tmp_path)


def test_the_table_of_logarithms_is_the_same_for_all_and_its_rounding_is_accepted(tmp_path):
    text = """
        tables: true
        problems:
          - title: Surprise
            draw: {p: 0.111..0.899}
            parts: [{ask: 'Find $-\\log_2 {{ p }}$.', answer: -log2(p)}]
    """
    _, papers = build_exam(tmp_path, text)
    tables = [
        read_paper(tmp_path, f"copy-00{n}").split("Values of")[1].split("Paper")[0] for n in (1, 2)
    ]
    assert tables[0] == tables[1] and "1.5850" in tables[0]
    for (variant,) in papers:
        hundredths = round(variant.parameters["p"] * 100)
        table_value = 2 * round(math.log2(10), 4) - round(math.log2(hundredths), 4)
        assert drillbook.mark(variant, {"a": f"{table_value:.3g}"})[0].verdict == "correct"
