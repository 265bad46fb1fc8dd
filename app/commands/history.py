"""`drillbook history`."""

import time
from contextlib import closing
from pathlib import Path
lazy from datetime import datetime

import click

from drillbook.options import add_bank_option, add_json_option
from drillbook.practice.options import add_history_option
lazy from drillbook.common.files import write_file
lazy from drillbook.export_guard import check_export_path
lazy from drillbook.generator.renderers.terminal.terminal_blocks import escape_text
lazy from drillbook.generator.spec.bank import Bank
lazy from drillbook.practice import progress
lazy from drillbook.practice.catalog import ProblemCatalog
lazy from drillbook.practice.exams import MockExamService
lazy from drillbook.practice.history import History
lazy from drillbook.practice.progress import ProgressSummary
lazy from drillbook.practice.tutor import Tutor

BAR_WIDTH = 20
MAX_MISTAKE_COUNT = 10
MAX_EXERCISE_COUNT = 10


@click.command("history")
@click.option(
    "--export",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write every attempt to a .csv or .json file.",
)
@click.option("--reset", is_flag=True, help="Start afresh. A copy of the old history is kept.")
@click.option("--yes", is_flag=True, help="Reset without asking.")
@add_json_option
@add_history_option
@add_bank_option
def command(
    export: Path | None, reset: bool, yes: bool, as_json: bool, history_file: Path, bank: Bank
) -> None:
    """Show, export or reset your practice history."""

    export_format = export.suffix[1:].lower() if export else ""
    if export and export_format not in progress.EXPORTERS:
        raise click.BadParameter(f"'{export}' must end with .csv or .json.", param_hint="--export")
    if export and export.resolve() == history_file.resolve():
        raise click.BadParameter(f"'{export}' is the history itself.", param_hint="--export")
    if export:
        check_export_path(export)
    with closing(History(history_file)) as history:
        catalog = ProblemCatalog(bank)
        MockExamService(Tutor(catalog, history)).get_running_exam()
        if export:
            write_file(export, progress.EXPORTERS[export_format](history), owner_only=True)
            click.echo(f"Wrote {export}", err=True)
        if as_json:
            click.echo(progress.export_json(history), nl=False)
        if reset:
            if not yes:
                click.confirm(f"Forget all progress in {history_file}?", abort=True, err=True)
            click.echo(f"The history is empty. The old one is in {history.reset()}", err=True)
        if not (export or as_json or reset):
            _print_progress(progress.summarize_progress(catalog, history))
            _print_recent_exercises(history)
            click.secho(f"\nKept in {history_file}", dim=True)


def _print_recent_exercises(history: History) -> None:
    if exercise_ids := history.list_exercise_ids(MAX_EXERCISE_COUNT, 0):
        click.secho("\nRecent problems", bold=True)
    for exercise in map(history.load_exercise, exercise_ids):
        title = escape_text(exercise.variant.spec.title)
        click.echo(f"  {title}. {progress.describe_status(exercise)}.")
        click.secho(f"       drillbook practice --variant {escape_text(exercise.link)}", dim=True)


def _print_progress(summary: ProgressSummary) -> None:

    click.secho("Mastery by topic", bold=True)
    width = max(len(topic.title) for topic in summary.topics)
    for topic in summary.topics:
        bar = ("█" * round(topic.mastery * BAR_WIDTH)).ljust(BAR_WIDTH, "·")
        count_text = f"{topic.mastered_count} of {len(topic.problems)} mastered"
        click.echo(
            f"  {escape_text(topic.title):{width}}  {bar} {topic.mastery:4.0%}  {count_text}"
        )
    click.echo(
        f"\nProblems finished: {summary.finished_count:,}. Answers given: {summary.answer_count:,}."
    )
    if active_mistakes := [mistake for mistake in summary.mistakes if not mistake.is_cleared]:
        click.secho("\nTraps you fall into", bold=True)
    for mistake in active_mistakes[:MAX_MISTAKE_COUNT]:
        click.echo(f"  {mistake.occurrence_count:3}× {escape_text(mistake.title)}")
        if streak := progress.describe_streak(mistake, time.time()):
            click.echo(f"       {streak}")
        click.secho(f"       drillbook practice --trap {escape_text(mistake.trap)}", dim=True)
    if summary.exams:
        click.secho("\nMock exams", bold=True)
    for exam in summary.exams:
        started_at = datetime.fromtimestamp(exam.started_at)
        click.echo(f"  {started_at:%Y-%m-%d %H:%M}  {exam.score:g} of {exam.max_score:g}")
