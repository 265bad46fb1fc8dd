"""Comparison with R/exams and math-verify, where they are installed."""

import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import groupby, product
from operator import eq
from pathlib import Path
from statistics import median
from typing import NamedTuple

from measuring import DRILLBOOK, PROBLEM_IDS, format_goal, print_table, time_command
lazy from math_verify import parse, verify

import drillbook
from drillbook.common.errors import SourceLocation
from drillbook.generator.assignment.key import read_key
from drillbook.generator.spec.loader import compile_spec
from drillbook.generator.variant.variant import Variant
from drillbook.grader.marking.marks import mark_variant
from drillbook.grader.simulation import simulate_class

EXERCISE_DIRECTORY = Path(__file__).with_name("r-exams")
R_SCRIPT = """
suppressMessages(library(exams)); args <- commandArgs(TRUE); set.seed(1)
exercises <- list.files(args[1], "Rmd$", full.names = TRUE)
invisible(get(paste0("exams2", args[2]))(exercises, n = as.integer(args[3]), dir = "."))
stopifnot(length(list.files()) > 0)
"""
FORMULA_VARIABLES = {"x": "real", "y": "real", "p": "probability", "s": "positive"}
# The key as a formula and as LaTeX, then two right answers and a wrong one.
FORMULA_CASES = (
    ("18*x - 30", "18x - 30", "6(3x - 5)", "-30 + 18x", "6x - 10"),
    ("(p - y)/(p*(1 - p))", r"\frac{p-y}{p(1-p)}", r"-\frac{y}{p} + \frac{1-y}{1-p}",
     r"\frac{y-p}{p^2-p}", r"\frac{y-p}{p(1-p)}"),
    ("1/(1 + exp(-x))", r"\frac{1}{1+e^{-x}}", r"\frac{e^x}{1+e^x}", r"1 - \frac{1}{1+e^x}",
     r"\frac{1}{1+e^x}"),
    ("exp(-x)/(1 + exp(-x))^2", r"\frac{e^{-x}}{(1+e^{-x})^2}", r"\frac{e^x}{(1+e^x)^2}",
     r"\frac{1}{2+e^x+e^{-x}}", r"\frac{e^{-x}}{1+e^{-x}}"),
    ("ln((1 - p)/p)", r"\ln(\frac{1-p}{p})", r"\ln(1-p) - \ln(p)", r"\ln(\frac{1}{p} - 1)",
     r"\ln(p) - \ln(1-p)"),
    ("(x - y)/s^2", r"\frac{x-y}{s^2}", r"\frac{x}{s^2} - \frac{y}{s^2}", r"-\frac{y-x}{s^2}",
     r"\frac{x-y}{2s^2}"),
    ("2*p*(1 - p)", "2p(1-p)", "2p - 2p^2", "1 - p^2 - (1-p)^2", "p(1-p)"),
    ("1 - tanh(x)^2", r"1 - \tanh^2(x)", r"\frac{1}{\cosh^2(x)}", r"\frac{4}{(e^x+e^{-x})^2}",
     r"1 + \tanh^2(x)"),
    ("x/sqrt(x^2 + y^2)", r"\frac{x}{\sqrt{x^2+y^2}}", r"\frac{2x}{2\sqrt{y^2+x^2}}",
     r"x (x^2+y^2)^{-1/2}", r"\frac{2x}{\sqrt{x^2+y^2}}"),
    ("-1/s + (x - y)^2/s^3", r"-\frac{1}{s} + \frac{(x-y)^2}{s^3}", r"\frac{(x-y)^2 - s^2}{s^3}",
     r"\frac{(y-x)^2}{s^3} - \frac{1}{s}", r"\frac{(x-y)^2}{s^3}"),
)  # fmt: skip


class BenchmarkCase(NamedTuple):
    """A command to time. The student count is appended to `arguments`."""

    name: str
    arguments: tuple[str, ...]
    peer_format: str = ""
    goal: int = 0


def build_sheet_arguments(*options: str) -> tuple[str, ...]:
    return ("sheet", *PROBLEM_IDS, "-o", "out", "--format", *options, "--copies")


def build_export_arguments(system: str) -> tuple[str, ...]:
    return ("export", system, *PROBLEM_IDS, "-o", "out", "--variants")


CASES = (
    BenchmarkCase("HTML", build_sheet_arguments("html"), "html", 30),
    BenchmarkCase("PDF, Typst", build_sheet_arguments("pdf", "--engine", "typst"), "pdf", 20),
    BenchmarkCase("PDF, LaTeX", build_sheet_arguments("pdf", "--engine", "latex"), "pdf", 20),
    BenchmarkCase("Moodle XML", build_export_arguments("moodle"), "moodle", 30),
    BenchmarkCase("Canvas QTI", build_export_arguments("canvas")),
    BenchmarkCase("Markdown", build_sheet_arguments("md")),
    BenchmarkCase("LaTeX source", build_sheet_arguments("tex")),
)


def has_r_exams() -> bool:
    probe = ["Rscript", "-e", "library(exams)"]
    return (
        bool(shutil.which("Rscript")) and not subprocess.run(probe, capture_output=True).returncode
    )


def measure_generation(student_count: int, round_count: int) -> None:
    """Print the time of each case for 1 and `student_count` students, beside R/exams."""
    installed = has_r_exams()
    cases = [case for case in CASES if "latex" not in case.arguments or shutil.which("xelatex")]
    times: defaultdict[object, list[float]] = defaultdict(list)
    # A shared machine's speed drifts, so the two programs' runs are interleaved.
    for _ in range(round_count):
        for peer_format, format_cases in groupby(cases, lambda case: case.peer_format):
            for case, count in product(format_cases, (1, student_count)):
                times[case, count].append(time_command([DRILLBOOK, *case.arguments, count]))
            if installed and peer_format:
                times[peer_format].append(_time_r_exams(peer_format, student_count))
    rows = [
        _build_row(case, times[case, 1], times[case, student_count], times[case.peer_format])
        for case in cases
    ]
    header = "work", "1 student", f"{student_count} students", "R/exams", "ratio", "range", "goal"
    print_table("Generating", header, rows)
    if not installed:
        print("\nR/exams is not installed.")
    if len(cases) < len(CASES):
        print("\nTeX is not installed.")


def _time_r_exams(peer_format: str, student_count: int) -> float:
    script = "; ".join(R_SCRIPT.strip().splitlines())
    return time_command(
        ["Rscript", "-e", script, EXERCISE_DIRECTORY.resolve(), peer_format, student_count]
    )


def _build_row(
    case: BenchmarkCase,
    single_times: list[float],
    class_times: list[float],
    peer_times: list[float],
) -> list[str]:
    row = [case.name, f"{median(single_times):.2f} s", f"{median(class_times):.2f} s"]
    if not peer_times:
        return [*row, "", "", "", ""]
    ratios = [
        peer_time / own_time for peer_time, own_time in zip(peer_times, class_times, strict=True)
    ]
    ratio, spread = median(ratios), f"{min(ratios):.1f} to {max(ratios):.1f}"
    goal = format_goal(str(case.goal), ratio >= case.goal)
    return [*row, f"{median(peer_times):.1f} s", f"{ratio:.1f}", spread, goal]


def measure_marking(student_count: int) -> None:
    """Print the CPU time per numeric answer, beside math-verify.

    Drillbook's time includes deriving each variant from the key and marking its labels.
    """
    with tempfile.TemporaryDirectory() as directory:
        drillbook.generate(PROBLEM_IDS, directory, copies=student_count, formats=["md"])
        key = read_key(Path(directory))
    submissions = list(simulate_class(key, key.seed))
    pairs, own_time = [], 0.0
    for assignment, answers in submissions:
        start = time.process_time()
        variants = key.papers[assignment.paper_name].build_variants(key.entries)
        marks = [
            mark_variant(
                variant, {part.letter: answers[f"{number}{part.letter}"] for part in variant.parts}
            )
            for number, variant in enumerate(variants, start=1)
        ]
        own_time += time.process_time() - start
        pairs += [
            (f"{variant.get_number(part).value:.10f}", mark.typed)
            for variant, variant_marks in zip(variants, marks, strict=True)
            for part, mark in zip(variant.parts, variant_marks, strict=True)
            if part.is_numeric and mark.typed
        ]
    own_time /= len(pairs)
    row = [f"{len(pairs):,}", f"{own_time * 1e6:.0f} µs", "not installed", "", ""]
    if find_spec("math_verify"):
        peer_time = _time_math_verify(pairs)
        ratio = peer_time / own_time
        row[2:] = f"{peer_time * 1e6:.0f} µs", f"{ratio:.1f}", format_goal("10", ratio >= 10)
    header = "numeric answers", "Drillbook", "math-verify", "ratio", "goal"
    print_table("Reading and marking one answer", header, [row])


def measure_formula_marking() -> None:
    """Print the CPU time per formula answer and the number of right verdicts, beside math-verify.

    Each answer is marked once, so no result is cached. Drillbook's time includes compiling the
    question and sampling its key.
    """
    _mark_formulas("x + 1", ["1 + x"])  # Triggers the lazy imports.
    expected = [is_right for case in FORMULA_CASES for is_right in (True, True, False)]
    start = time.process_time()
    verdicts = [v for key, _, *answers in FORMULA_CASES for v in _mark_formulas(key, answers)]
    own_time = (time.process_time() - start) / len(expected)
    right_count = _count_matches(verdicts, expected)
    row = [str(len(expected)), f"{own_time * 1e3:.2f} ms, {right_count} right"]
    if find_spec("math_verify"):
        verify(parse("$x + 1$"), parse("$1 + x + 0 y$"))
        start = time.process_time()
        verdicts = []
        for _, latex_key, *answers in FORMULA_CASES:
            key = parse(f"${latex_key}$")
            verdicts += [verify(key, parse(f"${answer}$")) for answer in answers]
        peer_time = (time.process_time() - start) / len(expected)
        ratio, right_count = peer_time / own_time, _count_matches(verdicts, expected)
        row += f"{peer_time * 1e3:.1f} ms, {right_count} right", f"{ratio:.1f}"
        row.append(format_goal("10", ratio >= 10))
    else:
        row += "not installed", "", ""
    header = "formula answers", "Drillbook", "math-verify", "ratio", "goal"
    print_table("Reading and marking one formula", header, [row])


def _count_matches(verdicts: Sequence[bool], expected: Sequence[bool]) -> int:
    return sum(map(eq, verdicts, expected, strict=True))


def _mark_formulas(key: str, answers: Sequence[str]) -> list[bool]:
    """Return whether each of `answers` is marked correct for a question whose answer is `key`."""
    source = {"title": "T", "variables": FORMULA_VARIABLES, "parts": [{"ask": "?", "answer": key}]}
    variant = Variant(compile_spec("t", source, SourceLocation("t")), {})
    return [mark_variant(variant, {"a": text})[0].verdict == "correct" for text in answers]


def _time_math_verify(pairs: Sequence[tuple[str, str]]) -> float:
    verify(parse("1/2"), parse("0.5"))  # Triggers the lazy imports.
    start = time.process_time()
    for expected, raw_answer in pairs:
        verify(parse(expected), parse(raw_answer))
    return (time.process_time() - start) / len(pairs)
