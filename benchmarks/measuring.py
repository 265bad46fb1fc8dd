"""Timing a whole process, and printing Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

DRILLBOOK = str(Path(sys.executable).with_name("drillbook"))
PROBLEM_IDS = (
    "bayes/diagnostic-test",
    "naive-bayes/categorical",
    "naive-bayes/gaussian",
    "evaluation/confusion-matrix",
    "trees/information-gain",
)


@dataclass(frozen=True)
class ResourceUsage:
    seconds: float
    megabytes: float = 0


def time_command(command: Sequence[object]) -> float:
    """Return the wall time of `command` in seconds, run in an empty directory."""
    with tempfile.TemporaryDirectory() as directory:
        start = time.perf_counter()
        result = subprocess.run(list(map(str, command)), cwd=directory, capture_output=True)
        duration = time.perf_counter() - start
    if result.returncode:
        sys.exit(f"{command} failed:\n{result.stderr.decode()[-2000:]}")
    return duration


def measure_usage(command: Sequence[object]) -> ResourceUsage:
    """Return the wall time of `command`, and the peak resident memory of its process tree."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            processes = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in processes))
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"{command} failed.")
    return ResourceUsage(time.perf_counter() - start, peak / 1e6)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def format_goal(goal: str, is_met: bool) -> str:
    return goal if is_met else f"{goal}: **missed**"


def describe_machine() -> str:
    memory = psutil.virtual_memory().total / 2**30
    return f"{os.cpu_count()} cores, {memory:.0f} GB, Python {sys.version.split()[0]}"
