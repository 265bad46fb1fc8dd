"""A part that rejects its own right answer stops a build and an export."""

import pytest
from support.specs import run_command, run_failing_command, write_text_file

# The set of a and b is typed exactly as the third label is.
AMBIGUOUS_SET = """
    title: Tags
    steps: {tags: "['a', 'b']"}
    parts:
      - {ask: Give the tags., answer: tags, choices: [a, b, 'a, b']}
"""


@pytest.mark.parametrize("command", [["sheet"], ["exam"], ["export", "moodle"]])
def test_unmarkable_part_stops_the_command(tmp_path, command):
    spec, output = write_text_file(tmp_path / "tags.yaml", AMBIGUOUS_SET), tmp_path / "out"
    message = run_failing_command(*command, spec, "-o", output)
    assert "tags.yaml:4" in message and "cannot be marked" in message
    assert not output.exists()


REPEATED_CHOICES = """
    title: Tags
    steps: {tags: "['N', 'V', 'N']"}
    parts:
      - {ask: Give the tags., answer: tags, choices: [N, V]}
"""


@pytest.mark.parametrize("command", ["solve", "check", "sheet -o out", "export moodle -o out.xml"])
def test_repeated_choices_need_a_kind(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    spec = write_text_file(tmp_path / "tags.yaml", REPEATED_CHOICES)
    message = run_failing_command(*command.split(), spec)
    assert "tags.yaml:4" in message and "(N, V, N)" in message and "`kind: sequence`" in message


@pytest.mark.parametrize("kind, expected", [("set", '"N, V"'), ("sequence", '"N, V, N"')])
def test_repeated_choices_follow_the_declared_kind(tmp_path, kind, expected):
    text = REPEATED_CHOICES.replace("choices:", f"kind: {kind}, choices:")
    spec = write_text_file(tmp_path / "tags.yaml", text)
    run_command("sheet", spec, "--format", "md", "-o", tmp_path / "out")
    assert expected in (tmp_path / "out/private/answer-key.csv").read_text("utf-8")


def test_stored_key_with_repeated_choices_stays_a_set(tmp_path, monkeypatch):
    spec = write_text_file(tmp_path / "tags.yaml", REPEATED_CHOICES)
    command = "sheet", spec, "--format", "md", "-o", tmp_path / "out"
    with monkeypatch.context() as patch:  # Earlier releases had no such check.
        patch.setattr("drillbook.grader.markability.check_inferred_sets", lambda variant: None)
        run_command(*command)
    run_command(*command, "--copies", 2)
    assert '"N, V"' in (tmp_path / "out/private/answer-key.csv").read_text("utf-8")
    assert "`kind: sequence`" in run_failing_command(*command, "--replace")
