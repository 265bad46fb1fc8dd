"""Every benchmark, as Markdown tables: python benchmarks/run.py [--quick] [SECTION...]"""

import argparse
import subprocess
import sys
from functools import partial
from pathlib import Path

import commands
import peers
import scale
from measuring import describe_machine


def run_script(title: str, name: str, *arguments: object) -> None:
    print(f"\n## {title}\n", flush=True)
    command = [sys.executable, Path(__file__).with_name(name), *map(str, arguments)]
    subprocess.run(command, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION")
    parser.add_argument("--quick", action="store_true", help="a tenth of each size")
    parser.add_argument("--rounds", type=int, default=3, help="of the comparison with R/exams")
    parser.add_argument("--glyphs", type=Path, help="the handwriting data, which `scans` needs")
    arguments = parser.parse_args()
    size = 10 if arguments.quick else 100
    sections = {
        "generating": partial(peers.measure_generation, 2 * size, arguments.rounds),
        "answers": partial(peers.measure_marking, 2 * size),
        "formulas": peers.measure_formula_marking,
        "starting": commands.measure_startup,
        "problems": partial(commands.measure_problems, size),
        "exam": partial(scale.measure_example_exam, 2 * size),
        "classes": partial(scale.measure_class_sizes, 10 * size, ["gradescope"]),
        "feedback": partial(scale.measure_class_sizes, size // 2, ["feedback"]),
        "practice": partial(run_script, "Practice", "practice.py"),
        "review": partial(run_script, "Review", "review.py", "--students", 30 * size),
        "report": partial(run_script, "Finding a faulty key", "report.py", "--classes", 2 * size),
        "marking": partial(run_script, "Marking", "marking.py", "--variants", 3 * size),
        "adversary": partial(run_script, "No knowledge", "adversary.py", "--variants", 2 * size),
    }
    if arguments.glyphs:
        options = arguments.glyphs, "--students", size * 6 // 5
        sections["scans"] = partial(run_script, "Scans", "scans.py", *options)
    if set(arguments.sections) - sections.keys():
        parser.error(f"the sections are {', '.join(sections)}; scans needs --glyphs")
    print(describe_machine())
    for name in arguments.sections or sections:
        sections[name]()


if __name__ == "__main__":
    main()
