"""`drillbook export`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from drillbook.common.messages import format_count
from drillbook.options import add_bank_option, add_roster_options, add_workers_option, print_warning
lazy from drillbook.common.tabular.roster import read_roster
lazy from drillbook.common.tabular.roster_columns import RosterOptions
lazy from drillbook.export_guard import check_export_path
lazy from drillbook.generator.assignment.directory import OutputDirectory
lazy from drillbook.generator.assignment.plan import Plan
lazy from drillbook.generator.assignment.sheet_file import read_plan
lazy from drillbook.generator.lms.canvas import write_canvas
lazy from drillbook.generator.lms.moodle import write_moodle
lazy from drillbook.generator.lms.pools import VariantPool, build_pools, list_export_warnings
lazy from drillbook.generator.spec.bank import Bank
lazy from drillbook.grader.lms.bundle import Visibility, write_autograder
lazy from drillbook.grader.lms.canvas_grades import write_canvas_grades
lazy from drillbook.grader.lms.feedback_export import export_feedback
lazy from drillbook.grader.lms.grade_export import GradeExportResult
lazy from drillbook.grader.lms.moodle_grades import write_moodle_feedback, write_moodle_grades
lazy from drillbook.grader.markability import check_markable
lazy from drillbook.grader.results import read_latest_results

MAX_VARIANT_COUNT = 1000
VISIBILITIES: dict[str, Visibility] = {
    "after-due-date": "after_due_date",
    "after-published": "after_published",
    "at-once": "visible",
}
FILE_PATH_TYPE = click.Path(dir_okay=False, path_type=Path)

add_output_option = click.option(
    "-o", "--output", required=True, type=FILE_PATH_TYPE, help="The file to write."
)
add_directory_argument = click.argument(
    "output_directory", metavar="DIR", type=click.Path(path_type=Path)
)
add_zero_missing_option = click.option(
    "--zero-missing", is_flag=True, help="Give 0 to students who handed in nothing."
)
add_drafts_option = click.option(
    "--include-drafts", is_flag=True, help="Also return work that Moodle shows as a draft."
)


@click.group("export")
def command() -> None:
    """Send questions, marks or feedback to an LMS or Gradescope."""


def add_quiz_options[Command: Callable[..., Any]](function: Command) -> Command:
    options = [
        click.argument("selectors", metavar="WHAT...", nargs=-1, required=True),
        click.option(
            "--variants",
            type=click.IntRange(1, MAX_VARIANT_COUNT),
            default=20,
            show_default=True,
            help="Variants of each problem.",
        ),
        add_output_option,
        click.option("--seed", help="The same seed gives the same questions. Secret by default."),
        click.option("--level", type=click.Choice(["easy", "standard", "hard"])),
        click.option("--multiple-choice", is_flag=True, help="Offer options for every number."),
        add_bank_option,
        add_workers_option,
    ]
    for option in reversed(options):
        function = option(function)
    return function


def _prepare_quiz(
    selectors: tuple[str, ...],
    variants: int,
    seed: str | None,
    level: str | None,
    multiple_choice: bool,
    bank: Bank,
    output: Path,
) -> tuple[Plan, list[VariantPool]]:
    """Validate `output`, print any warnings, and return the plan and its question pools."""
    check_export_path(output, map(Path, selectors))
    plan = read_plan(selectors, bank, "sheet", level or "")
    check_markable(plan)
    pools = build_pools(plan, variants, seed, multiple_choice=multiple_choice)
    for warning in list_export_warnings(plan, pools):
        print_warning(warning)
    return plan, pools


@command.command()
@add_quiz_options
def moodle(output: Path, workers: int | None, **options: Any) -> None:
    """Moodle XML: a category of cloze questions for each problem.

    WHAT is a problem's id, a topic, a spec file or a sheet file.
    """
    categories = write_moodle(*_prepare_quiz(**options, output=output), output, workers)
    click.echo(f"Import {output} into Moodle's question bank as Moodle XML.")
    click.echo("Then add to the quiz one random question from each category:")
    for category in categories:
        click.echo(f"  {category.name} ({format_count(category.marks, 'mark')})")
    click.echo("General feedback is the worked solution: show it only after the quiz closes.")


@command.command()
@add_quiz_options
@click.option("--separate", is_flag=True, help="One quiz for each problem.")
def canvas(output: Path, workers: int | None, separate: bool, **options: Any) -> None:
    """A QTI zip: a Canvas quiz that picks one variant of each part.

    WHAT is a problem's id, a topic, a spec file or a sheet file.
    """
    quizzes = write_canvas(
        *_prepare_quiz(**options, output=output), output, workers, separate=separate
    )
    click.echo(f"Import {output} into Canvas as a QTI .zip file. It holds:")
    for quiz in quizzes:
        size = f"{format_count(quiz.group_count, 'question')}, {format_count(quiz.marks, 'point')}"
        click.echo(f"  {quiz.title} ({size})")


@command.command()
@add_directory_argument
@add_output_option
@click.option(
    "--marks",
    type=click.Choice(list(VISIBILITIES)),
    default="after-due-date",
    show_default=True,
    help="When students see their marks. Solutions never show before the due date.",
)
@click.option(
    "--roster", type=FILE_PATH_TYPE, help="Gradescope's roster, if DIR's had no email addresses."
)
@add_roster_options
def gradescope(
    output_directory: Path, output: Path, marks: str, roster: Path | None, **roster_options: Any
) -> None:
    """A Gradescope autograder for the sheets in DIR."""
    check_export_path(output, [roster])
    students = read_roster(roster, RosterOptions(**roster_options)) if roster else ()
    result = write_autograder(output_directory, output, VISIBILITIES[marks], students)
    if result.missing_email_count:
        remedy = f"Check their SID in {roster}." if roster else "Give its roster with --roster."
        student_count = format_count(result.missing_email_count, "student")
        print_warning(
            f"No email address is known for {student_count}, and "
            f"Gradescope does not promise to pass on student numbers. {remedy}"
        )
    click.echo(f"Upload {output} under Configure Autograder. It holds the key: keep it private.")
    click.echo(f"Set Autograder Points to {result.autograded_points:g}.")
    if result.manual_points:
        click.echo(
            f"Enable manual grading for the other {format_count(result.manual_points, 'point')}."
        )


@command.command("canvas-grades")
@add_directory_argument
@click.argument("gradebook", metavar="GRADEBOOK.csv", type=FILE_PATH_TYPE)
@add_output_option
@click.option("--assignment", help="Its name or number in Canvas; the sheet's title by default.")
@add_zero_missing_option
def canvas_grades(
    output_directory: Path,
    gradebook: Path,
    output: Path,
    assignment: str | None,
    zero_missing: bool,
) -> None:
    """Final marks, as a file for Canvas's gradebook to import.

    DIR has been graded. GRADEBOOK.csv is the gradebook as Canvas exports it.
    """
    check_export_path(output, [gradebook])
    results = read_latest_results(output_directory)
    result = write_canvas_grades(results, gradebook, output, assignment, zero_missing=zero_missing)
    _report_export(result, "Marks", output)


@command.command("moodle-grades")
@add_directory_argument
@click.argument("worksheet", metavar="WORKSHEET.csv", type=FILE_PATH_TYPE)
@add_output_option
@add_zero_missing_option
@add_drafts_option
def moodle_grades(output_directory: Path, worksheet: Path, output: Path, **options: bool) -> None:
    """Final marks, as a file to upload as Moodle's grading worksheet.

    DIR has been graded. WORKSHEET.csv is the assignment's grading worksheet.
    """
    check_export_path(output, [worksheet])
    result = write_moodle_grades(
        read_latest_results(output_directory), worksheet, output, **options
    )
    _report_export(result, "Marks", output)


@command.command("moodle-feedback")
@add_directory_argument
@click.argument("worksheet", metavar="WORKSHEET.csv", type=FILE_PATH_TYPE)
@add_output_option
@add_drafts_option
def moodle_feedback(
    output_directory: Path, worksheet: Path, output: Path, include_drafts: bool
) -> None:
    """A zip of feedback pages for Moodle to share out.

    DIR has been graded. WORKSHEET.csv is the assignment's grading worksheet.
    """
    check_export_path(output, [worksheet])
    results = read_latest_results(output_directory)
    result = write_moodle_feedback(results, worksheet, output, include_drafts=include_drafts)
    _report_export(result, "Feedback", output)


@command.command("feedback")
@add_directory_argument
@click.option(
    "--worksheet", type=FILE_PATH_TYPE, help="Moodle's grading worksheet, to make Moodle's zip."
)
@add_drafts_option
@add_workers_option
def write_outbox(
    output_directory: Path, worksheet: Path | None, include_drafts: bool, workers: int | None
) -> None:
    """Feedback PDFs and pages, a mail-merge table, and zips for Canvas and Moodle.

    DIR has been graded. They go to DIR/results/outbox, for students whose marks are final.
    """
    result, warnings = export_feedback(
        output_directory, worksheet, include_drafts=include_drafts, worker_count=workers
    )
    for warning in warnings:
        print_warning(warning)
    _report_export(result, "Feedback", OutputDirectory(output_directory).outbox)


def _report_export(result: GradeExportResult, content_name: str, output: Path) -> None:
    for reason, student_ids in result.excluded_ids.items():
        student_count = format_count(len(student_ids), "student")
        print_warning(f"{student_count} left out, {reason}: {', '.join(student_ids)}")
    click.echo(f"{content_name} for {format_count(result.exported_count, 'student')}: {output}")
    for remark in result.remarks:
        click.echo(remark)
