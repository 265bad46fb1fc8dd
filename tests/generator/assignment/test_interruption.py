"""A run that is interrupted, fills the disk or overlaps another run loses no data."""

import signal
import subprocess
import time
from unittest.mock import Mock

import pytest
from support.specs import (
    COMMAND,
    read_directory_files,
    run_command,
    run_failing_command,
    run_subprocess,
)

from drillbook.generator.assignment import build
from drillbook.generator.assignment.directory import OutputDirectory

resource = pytest.importorskip("resource")


def build_arguments(output_directory, copies=150):
    command = "sheet", "evaluation/confusion-matrix", "--seed", "s", "--format", "html"
    return [*command, "--copies", str(copies), "-o", str(output_directory)]


@pytest.fixture(scope="module")
def expected_files(tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("whole")
    run_command(*build_arguments(output_directory))
    return read_directory_files(output_directory)


def exclude_tables(files):
    """Return `files` without the answer tables and the manifest, which depend on earlier runs."""
    excluded = "private/answers", "private/manifest.json"
    return {name: data for name, data in files.items() if not name.startswith(excluded)}


def retry_until_unlocked(output_directory):
    """Retry the build until the workers of a killed run have exited and released the lock."""
    for _ in range(50):
        if run_subprocess(*build_arguments(output_directory)).returncode == 0:
            return
        time.sleep(0.1)


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_is_completed_by_the_next(tmp_path, expected_files, signal_number):
    run_command(*build_arguments(tmp_path, copies=2))
    before = read_directory_files(tmp_path)
    with subprocess.Popen(
        [*COMMAND, *build_arguments(tmp_path)],
        stderr=subprocess.PIPE,
        # A test run started as a shell's background job ignores SIGINT, and so would its child.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        while not (tmp_path / "private/.draft/handouts").exists() and child.poll() is None:
            time.sleep(0.002)
        child.send_signal(signal_number)
        assert b"Traceback" not in child.stderr.read()
    assert child.returncode != 0
    assert read_directory_files(tmp_path).items() >= before.items()
    retry_until_unlocked(tmp_path)
    assert exclude_tables(read_directory_files(tmp_path)) == exclude_tables(expected_files)


def test_a_run_stopped_after_storing_the_key_is_completed_from_it(
    tmp_path, expected_files, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(build, "merge_directory", Mock(side_effect=KeyboardInterrupt))
        run_failing_command(*build_arguments(tmp_path))
    stored_names = "private/key.json", "private/manifest.json"
    assert read_directory_files(tmp_path) == {name: expected_files[name] for name in stored_names}
    assert "150 from the key" in run_command(*build_arguments(tmp_path)).output
    assert read_directory_files(tmp_path) == expected_files


def test_a_failed_write_leaves_the_key_as_it_was(tmp_path):
    run_command(*build_arguments(tmp_path, copies=2))
    before = read_directory_files(tmp_path)
    size_limit = len(before["private/key.json"]) + 100
    failed = run_subprocess(
        *build_arguments(tmp_path),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size_limit, size_limit)),
    )
    assert failed.returncode == 1 and "run the command again" in failed.stderr
    assert read_directory_files(tmp_path) == before
    assert (
        "150 sheets (2 from the key already there)"
        in run_command(*build_arguments(tmp_path)).output
    )


def test_a_locked_directory_is_refused(tmp_path):
    with OutputDirectory(tmp_path).lock():
        assert "Another drillbook run" in run_failing_command(*build_arguments(tmp_path))
    assert read_directory_files(tmp_path) == {}


def test_concurrent_runs_leave_one_complete_result(tmp_path, expected_files):
    runs = [subprocess.Popen([*COMMAND, *build_arguments(tmp_path)]) for _ in range(2)]
    assert 0 in [child.wait() for child in runs]
    assert read_directory_files(tmp_path) == expected_files
