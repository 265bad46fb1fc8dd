"""A class with one confusion-matrix problem, and answers computed from each student's sheet."""

import re

from click.testing import CliRunner

from drillbook.cli import main

SHEET = """\
title: Week 4
problems: [{use: evaluation/confusion-matrix, set: {rows: actual}}]
"""


def invoke_drillbook(*arguments, exit_code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def generate_sheets(directory, roster, sheet=SHEET):
    (directory / "sheet.yaml").write_text(sheet)
    (directory / "roster.csv").write_text(roster, encoding="utf-8")
    options = ["--roster", directory / "roster.csv", "--format", "html", "--seed", "lms"]
    invoke_drillbook(
        "sheet", directory / "sheet.yaml", *options, "--workers", 1, "-o", directory / "week4"
    )
    return directory / "week4"


def solve_sheet(output_directory, student):
    """Return the four answers, worth 1, 1, 1 and 2, from the table on the sheet of `student`."""
    page = (output_directory / "handouts" / student / "sheet.html").read_text(encoding="utf-8")
    tp, fn, fp, tn = map(int, re.findall(r"<td[^>]*>(\d+)</td>", page))
    return {
        "1a": f"{tp + tn}/{tp + fn + fp + tn}",
        "1b": f"{tp}/{tp + fp}",
        "1c": f"{tp}/{tp + fn}",
        "1d": f"{2 * tp}/{2 * tp + fp + fn}",
    }


def fill_answer_form(output_directory, student, overrides=()):
    """Return the answers.txt of `student`, with right answers except for `overrides`."""
    form = (output_directory / "handouts" / student / "answers.txt").read_text(encoding="utf-8")
    for part, text in (solve_sheet(output_directory, student) | dict(overrides)).items():
        form = form.replace(f"\n{part}:", f"\n{part}: {text}")
    return form
