"""Worker processes, as started from a user's script that has no `__main__` guard."""

import subprocess
import sys

import pytest

from drillbook.common.workers import get_worker_count, map_in_processes

SCRIPT = """\
import sys, threading, drillbook
from pathlib import Path

print("started", flush=True)
original_spec = __spec__
options = dict(what="evaluation/confusion-matrix", seed=1, workers=2)
{setup}
print(drillbook.generate(folder="large", copies=26, **options).handouts)
{teardown}
assert __spec__ is original_spec
"""
GRADE = """\
Path("answers.csv").write_text("student,1a\\n" + "".join(f"copy-{n:03},9\\n" for n in range(1, 27)))
from drillbook.grader.results import pipeline
pipeline.BATCH_SIZE = 13
drillbook.grade("large", ["answers.csv"], workers=2)
assert len(list(Path("large/results/feedback").iterdir())) == 26
"""
HTML = 'options["formats"] = ["html"]\n'
THREAD = "threading.Thread(target=threading.Event().wait, daemon=True).start()"
TYPST = """\
options |= dict(formats=["pdf"], engine="typst")
drillbook.generate(folder="small", copies=2, **options)
"""


@pytest.mark.parametrize(
    ("arguments", "setup", "teardown"),
    [
        pytest.param(["script.py"], HTML, GRADE, id="single-threaded"),
        pytest.param(["-m", "script"], HTML + THREAD, GRADE, id="Python thread"),
        pytest.param(["script.py"], TYPST, "", id="Typst threads"),
    ],
)
def test_unguarded_script_runs_once_without_warnings(tmp_path, arguments, setup, teardown):
    (tmp_path / "script.py").write_text(SCRIPT.format(setup=setup, teardown=teardown))
    command = [sys.executable, "-W", "always::DeprecationWarning", *arguments]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (result.stderr, result.stdout, result.returncode) == ("", "started\n26\n", 0)


def test_results_keep_job_order():
    assert list(map_in_processes(abs, range(0, -20, -1), worker_count=2)) == list(range(20))


@pytest.mark.parametrize(
    ("platform", "requested_count", "job_count", "expected"),
    [
        ("win32", None, 500, 61),
        ("win32", 99, 500, 61),
        ("linux", None, 500, 128),
        ("linux", 8, 3, 3),
    ],
)
def test_worker_count_limits(monkeypatch, platform, requested_count, job_count, expected):
    with monkeypatch.context() as patch:
        patch.setattr("os.process_cpu_count", lambda: 128)
        patch.setattr("sys.platform", platform)
        worker_count = get_worker_count(requested_count, job_count)
    assert worker_count == expected
