"""The wheel, installed in a new environment outside the checkout, with no TeX on the PATH."""

import csv
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from support.specs import ROOT

# Worked by hand from the course's loan table and confusion matrix. 2b gives recall for precision.
ANSWERS = {
    "1a": "3/250", "1b": "9/125", "1c": "6/7", "1d": "no",
    "2a": "42/50", "2b": "12/17", "2c": "12/17", "2d": "24/32",
}  # fmt: skip


def install_wheel(directory):
    """Build and install the wheel under `directory`, offline. Return the scripts directory."""
    source = directory / "source"
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    # A copy, because setuptools would reuse stale files from the checkout's build/.
    for name in project["tool"]["setuptools"]["package-dir"].values():
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    pip, offline = [sys.executable, "-m", "pip", "--quiet"], ["--no-index", "--no-deps"]
    build = [*pip, "wheel", *offline, "--no-build-isolation", "--wheel-dir", directory, source]
    subprocess.run(build, check=True)
    shutil.rmtree(source)

    venv.create(prefix := directory / "venv", symlinks=os.name == "posix")
    paths = sysconfig.get_paths("venv", {"base": prefix, "platbase": prefix})
    (wheel_path,) = directory.glob("*.whl")
    subprocess.run([*pip, "--python", prefix, "install", *offline, wheel_path], check=True)
    # The dependencies come from the test environment, after the wheel on sys.path.
    dependency_directory = metadata.distribution("click").locate_file("")
    Path(paths["purelib"], "dependencies.pth").write_text(str(dependency_directory))
    return Path(paths["scripts"])


def read_rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_main_job_runs_from_installed_wheel(tmp_path):
    """One test, so that parallel test workers do not each build the wheel."""
    scripts_directory = install_wheel(tmp_path)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    program = scripts_directory / "drillbook"
    environment = os.environ | {"PATH": "", "PYTHONPATH": "", "PYTHONUTF8": "1"}
    options = {"cwd": tmp_path, "env": environment, "encoding": "utf-8"}

    def run_command(*command, stdin_text=""):
        return subprocess.check_output(command, input=stdin_text, timeout=300, **options)

    code = "import drillbook.generator as package; print(package.__file__)"
    package_path = run_command(scripts_directory / "python", "-c", code).strip()
    assert Path(package_path).is_relative_to(tmp_path / "venv")

    run_command(program, "sheet", "examples/week4/sheet.yaml", "-o", "week4")
    key_rows = read_rows(tmp_path / "week4/private/answer-key.csv")
    assert [row["exact"].lstrip("'") for row in key_rows[:2]] == ["3/250", "9/125"]

    run_command(program, "exam", "examples/final/exam.yaml", "-o", "final")
    for pattern in ("print.pdf", "handouts/*/*.pdf", "private/solutions/*.pdf"):
        assert {path.read_bytes()[:5] for path in (tmp_path / "final").glob(pattern)} == {b"%PDF-"}

    form = (tmp_path / "week4/handouts/copy-001/answers.txt").read_text("utf-8")
    for part, answer in ANSWERS.items():
        form = form.replace(f"\n{part}:", f"\n{part}: {answer}")
    (tmp_path / "answers.txt").write_text(form, "utf-8")
    run_command(program, "grade", "week4", "answers.txt")
    (grade_row,) = read_rows(tmp_path / "week4/results/grades.csv")
    assert grade_row["status"] == "graded"
    assert [part for part in ANSWERS if float(grade_row[part]) == 0] == ["2b"]

    # P(E | no) = 9/125 divided by the prior 1/2, given where P(no | E) is asked for.
    history = ["--history", "history.db"]
    practice = [program, "practice", "examples/week4/sheet.yaml", *history]
    output = run_command(
        *practice, "--trap", "likelihood-for-posterior", stdin_text="3/250\n9/125\n18/125\n"
    )
    assert "Likelihood given for the posterior" in output.partition("A known mistake")[2]

    serve = [program, "serve", "--port", "0", *history]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, **options) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            with opener.open(address, timeout=60) as response:
                assert "Naive Bayes" in response.read().decode()
        finally:
            server.kill()
