"""Hints, steps and trap explanations, and the mastery that an exposed answer earns."""

from contextlib import ExitStack

import pytest
from click.testing import CliRunner
from support.practice import create_client, open_tutor
from support.specs import write_text_file

from drillbook.cli import main
from drillbook.generator.renderers.terminal.terminal_blocks import render_blocks

GAIN_SPEC = r"""
    title: Gain
    facts: {left: {x: 0.5455, y: 0.8736}}
    hint: Read the table.
    steps:
      gain:
        for: a in left
        say: The gain is the entropy that the split removes.
        symbol: G({{ a }})
        rule: H - R
        formula: 0.9457 - left[a]
      best: {say: "The highest gain wins, which is {{ best }}.", formula: argmax(gain)}
      best_gain: {symbol: B, formula: "%s"}
      ratio: {say: Divide by the split information., symbol: Q, rule: B / I, formula: best_gain / 7}
    parts:
      - {ask: Which?, answer: best, choices: keys(left)}
      - {ask: Its gain?, answer: best_gain}
      - {ask: Its ratio?, answer: ratio}
"""
SCORE_SPEC = """
    title: Scores
    steps:
      likelihood: {symbol: L, formula: (1 / 7) * (2 / 7) * (1 / 7)}
      score: {symbol: S, formula: likelihood * (7 / 14)}
      posterior: {symbol: P, formula: score / (score + 45 / 343)}
    parts: [{ask: Posterior?, answer: posterior}, {ask: Next?, answer: %s}]
    traps:
      likelihood-given:
        title: Likelihood given
        why: You stopped early.
        posterior: likelihood
        explain: "%s"
"""
KINDS_SPEC = """
    title: Kinds
    variables: {q: real}
    facts: {u: [2, 3], m: [[1, 2], [3, 4]]}
    steps:
      value: {say: The idea., symbol: V, rule: R, formula: "%s"}
    parts: [{ask: Find it., answer: value, %s}]
"""


@pytest.fixture
def open_exercise(history_path, tmp_path):
    """Return a function that returns a tutor and its exercise for the text of a spec."""
    with ExitStack() as stack:

        def open_spec(text):
            spec_path = str(write_text_file(tmp_path / "own.yaml", text))
            tutor = stack.enter_context(open_tutor(history_path, spec_path))
            return tutor, tutor.open_link("own@a")

        yield open_spec


def render_text(blocks):
    return " ".join(render_blocks(blocks, 200).split())


def list_stages(tutor, exercise, letter):
    while exercise.count_remaining_stages(letter):
        exercise = tutor.reveal_solution(exercise.id, letter, all_steps=False)
    assert not exercise.get_part_state(letter).is_closed
    return list(map(render_text, exercise.get_revealed_steps(letter)))


def test_steps_are_the_idea_the_rule_the_numbers_and_then_the_value(open_exercise):
    tutor, exercise = open_exercise(GAIN_SPEC % "gain[best]")
    tutor.submit_answer(exercise.id, "a", "x")
    tutor.submit_answer(exercise.id, "b", "0.4002")
    assert list_stages(tutor, exercise, "c") == [
        "Divide by the split information.",
        "Q = B/I",
        "Q = 0.4002/7",
    ]
    exercise = tutor.reveal_solution(exercise.id, "c", all_steps=False)
    assert exercise.is_finished and "0.05717" in render_text(exercise.get_revealed_steps("c")[-1])


def test_no_step_states_a_choice_or_a_value_copied_from_an_earlier_step(open_exercise):
    tutor, exercise = open_exercise(GAIN_SPEC % "gain[best]")
    assert list_stages(tutor, exercise, "a")[-1] == "The highest gain wins."
    tutor.submit_answer(exercise.id, "a", "x")
    text = " ".join(list_stages(tutor, exercise, "b"))
    assert "0.9457 − 0.5455" in text and "0.4002" not in text


@pytest.mark.parametrize(
    ("formula", "fields", "expected_numbers", "answer_text"),
    [
        ("diff(q ** 3, q)", "", "q³", "3q²"),
        ("[7 * x + 30 for x in u]", "", "7 · 2 + 30", "44"),
        ("[[7 * x + 30 for x in row] for row in m]", "", "7 · 4 + 30", "58"),
        ("[7 * x + 30 for x in u]", "kind: sequence", "7 · 3 + 30", "51"),
    ],
    ids=["formula", "vector", "matrix", "sequence"],
)
def test_every_kind_has_steps_and_a_hint(
    open_exercise, formula, fields, expected_numbers, answer_text
):
    tutor, exercise = open_exercise(KINDS_SPEC % (formula, fields))
    assert render_text(exercise.get_hint("a")) == "The idea. V = R"
    idea, rule, numbers = list_stages(tutor, exercise, "a")
    assert (idea, rule) == ("The idea.", "V = R")
    assert expected_numbers in numbers and answer_text not in numbers
    exercise = tutor.reveal_solution(exercise.id, "a", all_steps=False)
    assert answer_text in render_text(exercise.get_revealed_steps("a")[-1])


def test_each_part_has_its_own_hint_and_the_page_states_the_cost(open_exercise):
    tutor, exercise = open_exercise(GAIN_SPEC % "gain[best]")
    assert [render_text(exercise.get_hint(letter)) for letter in "ac"] == [
        "The highest gain wins. Read the table.",
        "Divide by the split information. Q = B/I Read the table.",
    ]
    assert "A hint halves" in create_client(tutor).get("/problem/own@a").text


def test_a_hint_written_for_the_part_is_used_alone(open_exercise):
    _, exercise = open_exercise(KINDS_SPEC % ("1 / 3", "hint: My own."))
    assert render_text(exercise.get_hint("a")) == "My own."


@pytest.mark.parametrize("formula", ["gain[best]", "max(gain)", "0.9457 - min(left)"])
def test_a_value_that_an_earlier_solution_shows_earns_no_mastery(open_exercise, formula):
    tutor, exercise = open_exercise(GAIN_SPEC % formula)
    exercise = tutor.reveal_solution(exercise.id, "a", all_steps=True)
    assert "adds no mastery" in exercise.get_credit_notice("b")
    event = tutor.submit_answer(exercise.id, "b", "0.4002").events[-1]
    assert (event.verdict, event.credit) == ("correct", None)
    assert tutor.submit_answer(exercise.id, "c", "0.4002/7").events[-1].credit == 1


@pytest.mark.parametrize(
    ("next_answer", "explanation", "has_explanation", "has_working"),
    [
        ("45 / 46", "That is before the prior.", True, True),
        ("45 / 46", "That is before the prior, so not {{ posterior }}.", False, True),
        ("likelihood", "That is before the prior.", True, False),
    ],
)
def test_a_trap_is_derived_before_the_retry_unless_that_exposes_an_answer(
    open_exercise, next_answer, explanation, has_explanation, has_working
):
    tutor, exercise = open_exercise(SCORE_SPEC % (next_answer, explanation))
    exercise = tutor.submit_answer(exercise.id, "a", "2/343")
    text = render_text(exercise.explain_trap_derivation(exercise.events[-1]))
    assert ("before the prior" in text) == has_explanation
    assert ("1/7 · 2/7 · 1/7" in text) == has_working
    assert "1/46" not in text
    page = create_client(tutor).get("/problem/own@a").text
    assert ("leads to your" in page) == has_working


def test_the_terminal_derives_a_trap_once_and_returns_to_a_skipped_part(history_path, tmp_path):
    spec = write_text_file(tmp_path / "own.yaml", SCORE_SPEC % ("45 / 46", "Before the prior."))
    arguments = ["practice", str(spec), "--history", str(history_path)]
    text = CliRunner().invoke(main, arguments, "2/343\nskip\n45/46\nback\nstep\n1/46\n").stdout
    assert text.index("leads to your") < text.index("Try again")
    assert text.count("leads to your") == 1 and text.count("✓ Correct") == 2
    assert "A hint halves" in text and "Answer to (a)" not in text
