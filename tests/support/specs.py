"""Helpers that compile inline specs and run the command line."""

import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from click.testing import CliRunner

from drillbook.cli import main
from drillbook.common.errors import SourceLocation
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.yaml_reader import parse_yaml

ROOT = Path(__file__).parents[2]
WEEK4 = ROOT / "examples" / "week4" / "sheet.yaml"
COMMAND = [sys.executable, "-m", "drillbook"]


def compile_spec_text(text):
    return Bank().compile(
        "t", parse_yaml(dedent(text).lstrip("\n"), "t.yaml"), SourceLocation("t.yaml")
    )


def write_text_file(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def invoke_cli(*arguments):
    """Run a command in this process and return its result. An uncaught exception propagates."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def run_command(*arguments):
    """Run a command, assert that it succeeds, and return its result."""
    result = invoke_cli(*arguments)
    assert result.exit_code == 0, result.output
    return result


def run_failing_command(*arguments):
    """Run a command, assert that it fails, and return its output on one line."""
    result = invoke_cli(*arguments)
    assert result.exit_code != 0, result.output
    return " ".join(result.output.split())


def run_subprocess(*arguments, **options):
    """Run a command in a subprocess. `options` are passed to `subprocess.run`."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def read_directory_files(directory):
    """Return the bytes of each file under `directory`, by relative path."""
    files = (path for path in directory.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}
