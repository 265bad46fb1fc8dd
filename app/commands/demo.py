"""`drillbook demo`."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import replace
from itertools import cycle
from pathlib import Path

import click
lazy import numpy as np

from drillbook.build_options import add_engine_option, report_build
from drillbook.options import print_warning, show_progress
lazy from drillbook import templates
lazy from drillbook.common.errors import InputError, SourceLocation
lazy from drillbook.common.files import (
    merge_directory,
    write_file,
)
lazy from drillbook.common.manifest import list_files
lazy from drillbook.common.tabular.roster import Student
lazy from drillbook.generator.assignment.build import build_assignment
lazy from drillbook.generator.assignment.directory import OutputDirectory
lazy from drillbook.generator.assignment.key import Key, read_key
lazy from drillbook.generator.assignment.sheet_file import read_plan
lazy from drillbook.generator.papers.model import PdfEngine
lazy from drillbook.generator.spec.bank import Bank
lazy from drillbook.grader.results import grade
lazy from drillbook.grader.results.reports import summary
lazy from drillbook.grader.scans.demo_scans import CROSSED_OUT, iter_script_scans
lazy from drillbook.grader.scans.page_simulation import DEVICES, write_scan_pdf
lazy from drillbook.grader.simulation import simulate_class

STUDENT_COUNT = 24
SEED = "demo"
SUBMISSIONS_DIRECTORY = "simulated-submissions"
SCANNED_EXAM_DIRECTORY = "scanned-exam"
SCANS_FILE = "simulated-scans.pdf"
WRITTEN_ANSWERS = (
    "Always predicting the common class is accurate but finds no rare case, so report recall.",
    "The classes are imbalanced.",
    "Accuracy is only measured on the training set.",
)
SIMULATION_NOTICE = "# SIMULATED: a program wrote these answers, not a student."


@click.command("demo")
@click.option(
    "-o",
    "--output",
    "output_directory",
    default="drillbook-demo",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to write.",
)
@add_engine_option
def command(output_directory: Path, engine: PdfEngine | None) -> None:
    """Make a small class's sheets and an exam, simulate answers and scans, and mark them."""
    sheet_file = str(Path(templates.__file__).parent / "starters" / "demo.yaml")
    plan, exam_directory = (
        read_plan([sheet_file], Bank()),
        output_directory / SCANNED_EXAM_DIRECTORY,
    )
    for path in output_directory, exam_directory:
        if OutputDirectory(path).has_key() and read_key(path).course != plan.front_matter.course:
            raise InputError(
                "This directory holds a real class.", SourceLocation(str(path)), "Choose another."
            )
    students = [
        Student(f"sim{number:02}", f"Simulated Student {number}")
        for number in range(1, STUDENT_COUNT + 1)
    ]
    result = build_assignment(
        plan, output_directory, students, seed=SEED, engine=engine, progress=show_progress
    )
    report_build(result, output_directory)
    submissions = output_directory / SUBMISSIONS_DIRECTORY
    with _stage_files(output_directory) as staging_directory:
        _write_simulated_submissions(result.key, staging_directory / SUBMISSIONS_DIRECTORY)
    click.echo(f"\nSimulated submissions, not real students' work: {submissions}")
    results = grade(output_directory, [submissions], progress=show_progress)
    click.echo("\n".join(summary.iter_lines(results, output_directory)))
    _grade_simulated_scans(sheet_file, exam_directory, students[: len(DEVICES)], engine)
    example = max(results.graded, key=lambda student: len({part.verdict for part in student.parts}))
    click.echo(f"\nStart with {example.feedback}. To try a problem yourself: drillbook practice")


@contextmanager
def _stage_files(output_directory: Path) -> Iterator[Path]:
    """Yield a directory whose files then move to `output_directory`, keeping any edited ones."""
    directory = OutputDirectory(output_directory)
    with directory.lock(), directory.create_staging_directory() as staging_directory:
        yield staging_directory
        paths = list_files(staging_directory)
        for warning in directory.manifest.preserve_edits(staging_directory, paths):
            print_warning(warning)
        merge_directory(staging_directory, output_directory)


def _grade_simulated_scans(
    sheet_file: str, output_directory: Path, students: list[Student], engine: PdfEngine | None
) -> None:
    """Print `sheet_file` as an exam, and grade one simulated script from each of DEVICES."""
    plan = read_plan([sheet_file], Bank(), "exam")
    plan = replace(
        plan, front_matter=replace(plan.front_matter, title="Demo exam", answer_sheet=True)
    )
    key = build_assignment(
        plan, output_directory, students, seed=SEED, engine=engine or "typst", worker_count=1
    ).key
    scans = output_directory / SCANS_FILE
    # A new PDF has another checksum, so its pages would count as scanned twice.
    if not scans.exists():
        with _stage_files(output_directory) as staging_directory:
            jpegs = _iter_simulated_pages(key, OutputDirectory(output_directory))
            write_scan_pdf(staging_directory / SCANS_FILE, jpegs)
    click.echo(f"\nSimulated scans of an exam's answer sheets, not real handwriting: {scans}")
    results = grade(output_directory, [scans], workers=1)
    click.echo("\n".join(summary.iter_lines(results, output_directory)))


def _iter_simulated_pages(key: Key, directory: OutputDirectory) -> Iterator[bytes]:
    """Yield a JPEG of each answer sheet. The first student crosses out an answer."""
    rng = np.random.default_rng(0)
    for index, (assignment, typed) in enumerate(simulate_class(key, SEED)):
        answers = {part_id: text.split(" = ")[0] for part_id, text in typed.items()}
        answers["5a"] = WRITTEN_ANSWERS[index]
        if index == 0:
            answers["1b"] = f"{CROSSED_OUT}0.25"
        yield from iter_script_scans(rng, directory, assignment.student.id, answers, DEVICES[index])


def _write_simulated_submissions(key: Key, directory: Path) -> None:
    """Write an answer file for all but the last student. Some answers need review."""
    *submissions, _ = simulate_class(key, SEED)
    submissions[-1][1]["1b"] = "0.3 or 0.4"
    submissions[0][1]["1b"] = "0.25 unless I misread the table"
    for (_, answers), text in zip(submissions, cycle(WRITTEN_ANSWERS), strict=False):
        answers["5a"] = text
    for assignment, answers in submissions:
        heading = {
            "student": assignment.student.id,
            "sheet": key.papers[assignment.paper_name].code,
        }
        lines = [f"{name}: {text}" for name, text in (heading | answers).items()]
        write_file(
            directory / f"{assignment.student.id}.txt", "\n".join([SIMULATION_NOTICE, *lines, ""])
        )
