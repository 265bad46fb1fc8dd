"""Time and memory from roster to report, at two class sizes."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from commands import EXAM_PATH
from measuring import DRILLBOOK, PROBLEM_IDS, ResourceUsage, format_goal, measure_usage, print_table

from drillbook.common.tabular.csv_writer import write_csv
from drillbook.generator.assignment.key import read_key
from drillbook.grader.simulation import simulate_class


def measure_class_sizes(student_count: int, export_names: Sequence[str]) -> None:
    """Print each stage's resource usage for `student_count` students and ten times as many."""
    build_arguments = ["sheet", *PROBLEM_IDS, "--engine", "typst"]
    # The small class runs before and after the large one, to cancel drift in machine speed.
    runs = [
        _measure_class(build_arguments, factor * student_count, export_names)
        for factor in (1, 10, 1)
    ]
    large_usage = runs.pop(1)
    small_usage = {stage: _aggregate_usage([run[stage] for run in runs]) for stage in large_usage}
    rows = []
    for stage in small_usage:
        ratio = large_usage[stage].seconds / small_usage[stage].seconds
        is_met = ratio <= 11 and large_usage[stage].megabytes < 1000
        goal = format_goal("11, and 1,000 MB", is_met)
        rows.append(
            [
                stage,
                _format_usage(small_usage[stage]),
                _format_usage(large_usage[stage]),
                f"{ratio:.1f}",
                goal,
            ]
        )
    header = (
        "work",
        f"{student_count:,} students",
        f"{10 * student_count:,} students",
        "ratio",
        "goal",
    )
    print_table("Large classes", header, rows)


def measure_example_exam(student_count: int) -> None:
    engines = ["typst", *["latex"] * bool(shutil.which("xelatex"))]
    usages = {
        engine: _measure_class(
            ["exam", EXAM_PATH, "--engine", engine], student_count, ["gradescope"]
        )
        for engine in engines
    }
    rows = [[engine, *map(_format_usage, stages.values())] for engine, stages in usages.items()]
    print_table(f"The example exam, {student_count} students", ["engine", *usages["typst"]], rows)


def _measure_class(
    build_arguments: list[object], student_count: int, export_names: Sequence[str]
) -> dict[str, ResourceUsage]:
    """Return the resource usage of building, grading and exporting, keyed by stage."""
    with tempfile.TemporaryDirectory() as directory:
        roster, output_directory, answers_path = (
            Path(directory) / name for name in ("class.csv", "out", "answers.csv")
        )
        student_rows = (
            (f"s{n}", f"Student {n}", f"s{n}@example.edu") for n in range(student_count)
        )
        write_csv(roster, [("id", "name", "email"), *student_rows])
        build_usage = measure_usage(
            [DRILLBOOK, *build_arguments, "--roster", roster, "-o", output_directory]
        )
        key = read_key(output_directory)
        submissions = {
            assignment.student.id: answers for assignment, answers in simulate_class(key, key.seed)
        }
        parts = list(dict.fromkeys(part for answers in submissions.values() for part in answers))
        rows = ([student, *map(answers.get, parts)] for student, answers in submissions.items())
        write_csv(answers_path, [["student", *parts], *rows])
        grade_usage = measure_usage([DRILLBOOK, "grade", output_directory, answers_path])
        usages = {"draw and print": build_usage, "grade and report": grade_usage}
        export_arguments = {
            "gradescope": [output_directory, "-o", Path(directory, "grader.zip")],
            "feedback": [output_directory],
        }
        for name in export_names:
            command = [DRILLBOOK, "export", name, *export_arguments[name]]
            usages[f"export {name}"] = measure_usage(command)
    return usages


def _aggregate_usage(usages: list[ResourceUsage]) -> ResourceUsage:
    return ResourceUsage(
        mean(usage.seconds for usage in usages), max(usage.megabytes for usage in usages)
    )


def _format_usage(usage: ResourceUsage) -> str:
    return f"{usage.seconds:.1f} s, {usage.megabytes:.0f} MB"
