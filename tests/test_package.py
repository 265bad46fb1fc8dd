import os
import subprocess
import sys
import tomllib

import pytest
from support.specs import ROOT, run_command, run_failing_command, run_subprocess

SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]


def test_every_sub_package_is_listed():
    """setuptools silently omits an unlisted package."""
    packages = {
        ".".join([package, *path.parent.relative_to(ROOT / directory).parts])
        for package, directory in SETUP["package-dir"].items()
        for path in (ROOT / directory).rglob("*.py")
    }
    assert packages == set(SETUP["packages"])


@pytest.mark.parametrize(
    "arguments, absent",
    [
        (["--help"], {"sympy", "yaml", "jinja2"}),
        (["list"], {"sympy", "jinja2"}),
        (["sheet", "trees/information-gain", "--format", "html", "-o", "out"], {"sympy", "typst"}),
    ],
)
def test_commands_import_only_what_they_use(tmp_path, arguments, absent):
    command = [sys.executable, "-X", "importtime", "-m", "drillbook", *arguments]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    imported = {line.split()[-1] for line in log.splitlines()}
    assert "click" in imported and not imported & absent


def test_the_demo_makes_pdfs_without_tex(tmp_path):
    output = run_subprocess(
        "demo", "-o", tmp_path, env=os.environ | {"PATH": ""}, check=True
    ).stdout
    assert "Typst" in output and "Graded 23 of 24" in output
    assert (tmp_path / "handouts" / "sim01" / "sheet.pdf").read_bytes().startswith(b"%PDF")
    submissions = list((tmp_path / "simulated-submissions").iterdir())
    assert len(submissions) == 23 and all("SIMULATED" in p.read_text("utf-8") for p in submissions)
    assert "known mistake" in "".join(p.read_text("utf-8") for p in tmp_path.glob("results/*/*"))
    assert "Simulated scans" in output and "Graded 3 of 3" in output and "3 identified" in output
    feedback = (tmp_path / "scanned-exam/results/feedback/sim01.html").read_text("utf-8")
    assert all(text in feedback for text in ("data:image/jpeg", "crossed out", "Correct"))


def test_demo_refuses_the_directory_of_a_real_class(tmp_path):
    run_command("sheet", "bayes/diagnostic-test", "--format", "md", "-o", tmp_path)
    assert "real class" in run_failing_command("demo", "-o", tmp_path)
