"""Write seeded output for the whole bank in every format, with marks for a simulated class.

A change that must not alter behaviour is checked by running this before and after it:

    python benchmarks/snapshot.py /tmp/before
    python benchmarks/snapshot.py /tmp/after
    diff -r /tmp/before /tmp/after
"""

import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import yaml

from drillbook.cli import main as drillbook
from drillbook.generator.assignment.key import read_key
from drillbook.generator.spec.bank import Bank
from drillbook.grader.simulation import simulate_class

SEED_OPTION = ("--seed", "snapshot")
STUDENT_COUNT = 6
INLINE_QUESTIONS = [
    {"title": "Count", "ask": "How many pairs do 6 items make?", "answer": 15},
    {"title": "Choice", "ask": "Which is a kernel?", "options": ["Gini", "RBF"], "answer": "B"},
    {"title": "Prose", "ask": "Explain overfitting.", "marks": 4, "solution": "It fits noise."},
]
POLICIES = {
    "typed": {},
    "choice": {"multiple_choice": True, "penalty": 0.25, "dont_know": True},
    "tables": {"tables": True, "evaluated": True},
}


def run_command(log_name: str, *arguments: str) -> None:
    """Run `drillbook` with `arguments`, and write what it prints to logs/`log_name`.txt."""
    log_path = Path("logs", f"{log_name}.txt")
    log_path.parent.mkdir(parents=True, exist_ok=True)
    with log_path.open("w", encoding="utf-8") as log, redirect_stdout(log), redirect_stderr(log):
        drillbook(list(arguments), standalone_mode=False)


def grade_simulated_class(directory: str) -> None:
    """Simulate the answers of every student of the output `directory`, and grade them."""
    submission_directory = Path(f"{directory}-submissions")
    submission_directory.mkdir()
    for assignment, answers in simulate_class(read_key(Path(directory)), "snapshot"):
        fields = {"student": assignment.student.id} | answers
        text = "".join(f"{name}: {value}\n" for name, value in fields.items())
        (submission_directory / f"{assignment.student.id}.txt").write_text(text, "utf-8")
    run_command(f"{directory}-grade", "grade", directory, str(submission_directory), "--json")


def write_snapshot() -> None:
    """Write every output into the current directory."""
    problem_ids = list(Bank().files)
    for name, policy in POLICIES.items():
        exam = {"title": name, **policy, "problems": [*problem_ids, *INLINE_QUESTIONS]}
        Path(f"{name}.yaml").write_text(yaml.safe_dump(exam), "utf-8")
        copy_count = 1 if name == "tables" else STUDENT_COUNT
        options = "--copies", str(copy_count), "--format", "html,md,tex", *SEED_OPTION
        run_command(name, "exam", f"{name}.yaml", "-o", name, *options)
        grade_simulated_class(name)
    for system, suffix in (("moodle", "xml"), ("canvas", "zip")):
        for name in ("typed", "choice"):
            options = "--variants", "2", "-o", f"{system}-{name}.{suffix}", *SEED_OPTION
            run_command(f"{system}-{name}", "export", system, f"{name}.yaml", *options)
    for engine in ("latex", "typst"):
        options = "--format", "pdf", "--engine", engine, *SEED_OPTION
        run_command(engine, "sheet", "typed.yaml", "-o", engine, *options)
    run_command("sheet", "sheet", "typed.yaml", "-o", "sheet", "--format", "html,md", *SEED_OPTION)
    for problem_id in problem_ids:
        run_command(f"solve/{problem_id}", "solve", problem_id, *SEED_OPTION)
        run_command(f"json/{problem_id}", "solve", problem_id, "--json", *SEED_OPTION)
    run_command("check", "check", "--variants", "5")
    run_command("list", "list", "--json")
    for kind in ("spec", "sheet"):
        run_command(f"schema-{kind}", "schema", kind)


if __name__ == "__main__":
    output_directory = Path(sys.argv[1])
    output_directory.mkdir(parents=True)
    with chdir(output_directory):
        write_snapshot()
