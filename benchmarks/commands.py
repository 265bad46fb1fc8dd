"""Start-up time of each command, and the cost of a variant of each problem."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from measuring import DRILLBOOK, PROBLEM_IDS, format_goal, print_table, time_command

from drillbook.generator.presentation.question import build_question
from drillbook.generator.presentation.solution import build_solutions
from drillbook.generator.renderers import html
from drillbook.generator.spec.bank import Bank
from drillbook.generator.spec.model import Spec
from drillbook.generator.variant.sampler import draw_variant

EXAM_PATH = Path(__file__).resolve().parents[1] / "examples" / "final" / "exam.yaml"
TABLE_ROW_COUNT = 5000
IMPORT_SYMPY = (sys.executable, "-c", "import sympy")


def measure_startup() -> None:
    """Print each command's median wall time, also as a multiple of `import sympy`.

    Each goal is the multiple that release 0.1.0 had.
    """
    problem = "naive-bayes/categorical"
    with tempfile.TemporaryDirectory() as directory:
        data_path = Path(directory) / "table.csv"
        rows = (f"a{n % 3},b{n % 7},c{n % 11},k{n * n % 13 % 3}" for n in range(TABLE_ROW_COUNT))
        data_path.write_text("\n".join(["a,b,c,class", *rows]))
        cases = {
            "`--help`": (["--help"], 0.22),
            "`list`": (["list"], 0.35),
            "`solve`": (["solve", problem], 0.57),
            "`solve --json`": (["solve", "trees/information-gain", "--json"], 1.49),
            "one sheet of five problems, HTML": (
                ["sheet", *PROBLEM_IDS, "-o", "o", "--format", "html"],
                0.98,
            ),
            "the same with a PDF, Typst": (
                ["sheet", *PROBLEM_IDS, "-o", "o", "--engine", "typst"],
                1.32,
            ),
            f"`solve`, {TABLE_ROW_COUNT:,} rows": (
                ["solve", problem, "--data", data_path, "--json"],
                0,
            ),
            "`new`": (["new", "mine"], 0),
            "`schema`": (["schema"], 0),
            "`templates`": (["templates", "-o", "o"], 0),
            "`check`, one problem": (["check", problem], 0),
            "`demo`, Typst": (["demo", "--engine", "typst"], 0),
        }

        def build_row(name: str) -> list[str]:
            arguments, goal = cases[name]
            rounds = range(9 if goal else 3)
            pairs = [
                (time_command([DRILLBOOK, *arguments]), time_command(IMPORT_SYMPY)) for _ in rounds
            ]
            duration = statistics.median(own_time for own_time, _ in pairs)
            ratio = statistics.median(own_time / sympy_time for own_time, sympy_time in pairs)
            goal_text = format_goal(str(goal), ratio <= goal) if goal else ""
            return [name, f"{duration * 1000:,.0f} ms", f"{ratio:.2f}", goal_text]

        header = "command", "time", "times `import sympy`", "goal"
        print_table("Starting", header, map(build_row, cases))


def measure_problems(variant_count: int) -> None:
    """Print the three slowest problems and the median, over `variant_count` variants each."""
    bank = Bank()
    costs = {
        spec_id: _time_variant(bank.load_spec(spec_id), variant_count) for spec_id in bank.files
    }
    median = statistics.median(costs.values())
    ranked = sorted(costs, key=costs.__getitem__, reverse=True)
    rows = [
        [name, f"{costs[name] * 1000:.1f} ms", f"{costs[name] / median:.1f}", goal]
        for name in ranked[:3]
        for goal in [format_goal("10", costs[name] <= 10 * median)]
    ]
    rows.append([f"the median of {len(costs)}", f"{median * 1000:.1f} ms", "1", ""])
    print_table(
        "The slowest problems", ("problem", "per variant", "times the median", "goal"), rows
    )


def _time_variant(spec: Spec, variant_count: int) -> float:
    """Return the mean CPU seconds to draw a variant and render it as HTML, with solutions."""
    start = time.process_time()
    for seed in range(variant_count):
        variant = draw_variant(spec, f"{start} {seed}").variant
        html.render_blocks(build_question(variant).body)
        for solution in build_solutions(variant):
            for step in solution.steps:
                html.render_blocks(step)
    return (time.process_time() - start) / variant_count
