"""Helpers that build an output directory, submit answers and edit review.csv."""

import csv
import io
import json
from pathlib import Path

from click.testing import CliRunner

from drillbook.cli import main

WEEK4 = Path(__file__).parents[2] / "examples" / "week4" / "sheet.yaml"
# From the course's worked examples.
WEEK4_ANSWERS = {
    "1a": "3/250", "1b": "9/125", "1c": "6/7", "1d": "no",
    "2a": "21/25", "2b": "4/5", "2c": "12/17", "2d": "3/4",
}  # fmt: skip
ROSTER = "id,name\n007,Ada Łoś\ns2,Bo Li\ns3,Cy Roe\n"
# Out of 5: 1a is 1/4 and worth 1, 1b is 3/4 and worth 2, and 2a is marked by hand.
SHEET = """\
title: Quiz
problems:
  - title: Urn
    draw: {red: 1..40, blue: 41..90}
    question: An urn holds {{ red }} red and {{ blue }} blue balls.
    steps:
      p: {symbol: p, formula: red / (red + blue)}
      q: {symbol: q, formula: 1 - p}
    parts:
      - {ask: Find the chance of red., answer: p}
      - {ask: Find the chance of blue., answer: q, marks: 2}
    set: {red: 20, blue: 60}
  - {title: Essay, ask: Say why., marks: 2}
"""


def invoke_cli(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


class Course:
    def __init__(self, directory, sheet=SHEET, roster=ROSTER):
        self.directory, self.output_directory, self.sheet = directory, directory / "out", sheet
        self.results = self.output_directory / "results"
        if isinstance(sheet, str):
            self.sheet = self.write("sheet.yaml", sheet)
        options = "--roster", self.write("roster.csv", roster), "--format", "md", "--seed", "1"
        invoke_cli("sheet", self.sheet, *options, "--workers", "1", "-o", self.output_directory)

    def write(self, name, content):
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def submit(self, student, answers, name=None):
        lines = [f"student: {student}", *(f"{part}: {text}" for part, text in answers.items())]
        return self.write(name or f"in/{student}.txt", "\n".join(lines))

    def grade(self, *arguments):
        """Run `grade --json` and return its students by id, each with their parts by part id."""
        output = invoke_cli("grade", self.output_directory, *arguments, "--json").stdout
        students = json.loads(output)["students"]
        return {
            student["id"]: student | {part["id"]: part for part in student["parts"]}
            for student in students
        }

    def run_failing_grade(self, *arguments):
        """Assert that `grade` fails and changes no file, and return its error message."""
        before = self.read_snapshot()
        message = invoke_cli("grade", self.output_directory, *arguments, status=1).stderr
        assert self.read_snapshot() == before
        return message

    def read_snapshot(self):
        paths = [*self.results.rglob("*.*"), *self.output_directory.glob("private/*.json")]
        return {path.relative_to(self.output_directory): path.read_bytes() for path in paths}

    def read_rows(self, name):
        return list(csv.DictReader(io.StringIO(self.read_text(name), newline="")))

    def read_text(self, name):
        return (self.results / name).read_text(encoding="utf-8-sig")

    def decide(self, student, part, *, file="", **cells):
        """Set `cells` in the row of review.csv for `student` and `part`, adding it if missing."""
        rows = self.read_rows("review.csv")
        titles = self.read_text("review.csv").splitlines()[0].split(",")
        for row in rows:
            target = row["student"].lstrip("'"), row["part"]
            if target == (student, part) and file in row["typed"]:
                row.update(cells)
                break
        else:
            rows.append({"student": student, "part": part, **cells})
        with (self.results / "review.csv").open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, titles)
            writer.writeheader()
            writer.writerows(rows)
