import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner
from support.practice import CONFUSION_MATRIX, DRILLBOOK, SWAP_TRAP, compute_metrics

from drillbook.cli import main

LINK = f"{CONFUSION_MATRIX}@a"


def run_practice(history_path, *lines, arguments=(CONFUSION_MATRIX, "--variant", LINK)):
    arguments = ["practice", *arguments, "--history", str(history_path)]
    return CliRunner().invoke(main, arguments, "\n".join(lines), catch_exceptions=False)


def test_a_session_from_trap_to_summary(tutor, history_path):
    correct_answers = compute_metrics(tutor.open_link(LINK).variant)
    lines = [
        "0.3 or 0.4",
        correct_answers["a"],
        correct_answers["c"],
        "hint",
        correct_answers["b"],
        "skip",
        "solution",
    ]
    result = run_practice(history_path, *lines, "solution c", "quit")
    text = " ".join(result.stdout.split())
    title = tutor.open_link(LINK).variant.spec.traps[SWAP_TRAP].title
    expected = ["did not count", "✓ Correct", "A known mistake", title, "Try again", "Label the"]
    expected += ["Answer to (d)", "Looking back at (b)", "1 of 4 right", "Answer to (c)", "Summary"]
    indexes = [text.index(fragment) for fragment in expected]
    assert indexes == sorted(indexes)
    assert f"drillbook practice --trap {SWAP_TRAP}" in text and result.exit_code == 0


def test_end_of_input_saves_the_exercise_and_the_next_session_resumes_it(tutor, history_path):
    correct_answers = compute_metrics(tutor.open_link(LINK).variant)
    assert (
        "1 of 1 right first time, unfinished"
        in run_practice(history_path, correct_answers["a"]).stdout
    )
    text = run_practice(history_path, correct_answers["b"], arguments=[CONFUSION_MATRIX]).stdout
    assert "Carrying on" in text and "2 of 2 right first time" in text


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_ends_with_the_summary(history_path):
    command = [*DRILLBOOK, "practice", CONFUSION_MATRIX, "--history", str(history_path)]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        process.stdin.write(b"\xff\xfe\x1b[2J\n0.0123\n")
        process.stdin.flush()
        assert any(b"Try again" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert b"0 of 1 right first time" in process.stdout.read()
    assert process.returncode == 0


def test_count_again_and_next(history_path):
    text = run_practice(
        history_path, "again", "next", "next", "0.5", arguments=[CONFUSION_MATRIX, "--count", "3"]
    ).stdout
    assert text.count("━━ Metrics") == 3 and "> 0.5" not in text


def test_a_label_that_is_also_a_command_is_an_answer(history_path, tmp_path):
    spec = tmp_path / "own.yaml"
    spec.write_text(
        "title: Words\ndraw: {n: 1..9}\nsteps: {word: \"'skip'\"}\n"
        "parts: [{ask: Which, answer: word, choices: \"['skip', 'hop']\"}]\n"
    )
    assert "✓ Correct" in run_practice(history_path, "skip", arguments=[str(spec)]).stdout
    assert "✓" not in run_practice(history_path, ":skip", arguments=[str(spec)]).stdout


def test_an_invalid_spec_is_excluded_and_practice_continues(history_path, tmp_path):
    (tmp_path / "faulty.yaml").write_text("title: Faulty\nparts: [{ask: What, answer: nothing}]\n")
    arguments = ["faulty", "--bank", str(tmp_path)]
    assert run_practice(history_path, arguments=arguments).exit_code == 1
    result = run_practice(history_path, "next", "next", arguments=[CONFUSION_MATRIX, *arguments])
    assert "faulty is left out" in result.stderr and result.stdout.count("━━ Metrics") == 3


@pytest.mark.parametrize("command", [["history"], ["practice"], ["practice", CONFUSION_MATRIX]])
def test_invalid_yaml_affects_only_its_own_problem(history_path, tmp_path, command):
    (tmp_path / "broken.yaml").write_text("title: [unclosed\n")
    options = ["--bank", str(tmp_path), "--history", str(history_path)]
    result = CliRunner().invoke(main, [*command, *options])
    assert result.exit_code == 0
    assert ("broken is left out" in result.stderr) == (CONFUSION_MATRIX not in command)
    result = CliRunner().invoke(main, ["practice", "broken", *options])
    assert result.exit_code == 1 and "broken.yaml" in result.stderr


def test_the_precision_is_stated_where_there_is_a_number_to_round(history_path):
    assert "at least 3 significant figures" in run_practice(history_path).stdout
    assert (
        "significant figures" not in run_practice(history_path, arguments=["trees/concepts"]).stdout
    )


def test_a_sheet_file_is_practised_with_its_own_table(history_path, pytestconfig):
    sheet = pytestconfig.rootpath / "examples" / "week4" / "sheet.yaml"
    result = run_practice(
        history_path, *["solution", "next"] * 8, arguments=[str(sheet), "--seed", "1"]
    )
    assert result.exit_code == 0 and "~" in result.stdout and "Answer to (a)" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evaluaton"], "Did you mean 'evaluation'?"),
        ([CONFUSION_MATRIX, "--trap", "precision-recall-swop"], f"Did you mean '{SWAP_TRAP}'?"),
        ([CONFUSION_MATRIX, "--trap", "swap"], SWAP_TRAP),
        (["trees/information-gain", "--trap", SWAP_TRAP], CONFUSION_MATRIX),
        (["--variant", "nonsense"], "does not name a variant"),
    ],
)
def test_an_unknown_name_gets_a_remedy(history_path, arguments, message):
    result = run_practice(history_path, arguments=arguments)
    assert result.exit_code == 1 and message in result.stderr


def test_practising_numeric_problems_never_imports_sympy(history_path):
    command = [
        sys.executable,
        "-X",
        "importtime",
        *DRILLBOOK[1:],
        "practice",
        "trees",
        "naive-bayes",
        "--history",
        history_path,
    ]
    stdin = "log2(3)/7\nsolution\nnext\n" * 5
    result = subprocess.run(command, input=stdin, capture_output=True, text=True, check=True)
    modules = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "drillbook.practice.tutor" in modules and "sympy" not in modules
