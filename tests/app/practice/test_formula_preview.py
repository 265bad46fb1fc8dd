"""Both tutors typeset a formula as it was read, and that is not a try."""

import os
import select
import subprocess

import pytest
from click.testing import CliRunner
from support.practice import DRILLBOOK, create_client, open_tutor
from support.specs import write_text_file

from drillbook.cli import main
from drillbook.practice.catalog import ProblemFilter

SPEC = """
    title: Half
    variables: {q: real}
    parts: [{ask: Halve $q$., answer: q / 2}]
"""


def test_browser_preview_has_each_interpretation(tmp_path, history_path):
    with open_tutor(history_path, str(write_text_file(tmp_path / "half.yaml", SPEC))) as tutor:
        exercise, client = tutor.start_next_exercise(ProblemFilter()), create_client(tutor)
        url = f"/read/{exercise.id}/a"
        assert client.post(url, data={"answer": "1/2q"}).json["html"].count("<mfrac>") == 2
        refusal = client.post(url, data={"answer": "2z"}).json
        assert not refusal["readable"] and "'z' is not a variable" in refusal["text"]
        assert not tutor.load_exercise(exercise.id).events


def test_terminal_preview_and_a_variable_named_like_a_command(tmp_path, history_path):
    spec = write_text_file(tmp_path / "half.yaml", SPEC)
    arguments = ["practice", str(spec), "--history", str(history_path)]
    output = CliRunner().invoke(main, arguments, input="preview q^2\nq\n0.5q\nquit\n").output
    assert "Read as q²" in output and "Not right: q" in output and "Correct: 0.5*q" in output


def read_until(descriptor, expected):
    output = b""
    while expected.encode() not in output:
        assert select.select([descriptor], [], [], 60)[0], output
        output += os.read(descriptor, 4096)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudoterminal")
def test_terminal_preview_follows_the_keys(tmp_path, history_path):
    spec = write_text_file(tmp_path / "half.yaml", SPEC)
    controller, terminal = os.openpty()
    process = subprocess.Popen(
        [*DRILLBOOK, "practice", str(spec), "--history", str(history_path)],
        stdin=terminal,
        stdout=terminal,
        env=os.environ | {"TERM": "xterm", "PYTHONUTF8": "1", "PROMPT_TOOLKIT_NO_CPR": "1"},
    )
    try:
        read_until(controller, "(a) >")
        for keys, expected in (("q^2", "q²"), ("z", "variable"), ("\x15q/2\r", "Correct")):
            os.write(controller, keys.encode())
            read_until(controller, expected)
    finally:
        process.kill()
        process.wait()
        os.close(controller)
        os.close(terminal)
