"""The single-user Flask application of `drillbook serve`."""

from flask import Flask, render_template
from werkzeug.exceptions import HTTPException

from drillbook.common.errors import DrillbookError
from drillbook.grader.marking.explanation import VERDICT_LABELS
from drillbook.practice.catalog import get_topic_title
from drillbook.practice.exams import MAX_EXAM_MINUTES, MAX_QUESTION_COUNT
from drillbook.practice.exercise import CORRECT_VERDICTS, InvalidStateError, NotFoundError
from drillbook.practice.options import LEVELS
from drillbook.practice.progress import (
    compute_mastery,
    describe_status,
    describe_streak,
    format_local_time,
)
from drillbook.practice.tutor import Tutor
from drillbook.practice.web.exam_routes import create_exam_blueprint
from drillbook.practice.web.forms import get_input_type, split_grid_cells
from drillbook.practice.web.problem_routes import create_problem_blueprint
from drillbook.practice.web.sheet_routes import create_sheet_blueprint
from drillbook.web_server import compile_templates, create_base_app


def create_app(tutor: Tutor, token: str) -> Flask:
    """Return the application for `tutor`, which serves only requests that carry `token`."""
    app = create_base_app(token)
    app.jinja_env.globals |= {
        "VERDICT_LABELS": VERDICT_LABELS,
        "CORRECT_VERDICTS": CORRECT_VERDICTS,
        "LEVELS": LEVELS,
        "get_level": tutor.history.get_level,
        "MAX_QUESTION_COUNT": MAX_QUESTION_COUNT,
        "MAX_EXAM_MINUTES": MAX_EXAM_MINUTES,
    }
    app.jinja_env.filters |= {
        "input_type": get_input_type,
        "split_grid_cells": split_grid_cells,
        "topic": get_topic_title,
        "mastery": compute_mastery,
        "percent": lambda fraction: f"{fraction:.0%}",
        "format_number": lambda number: f"{round(number, 2):,g}",
        "date": format_local_time,
        "status": describe_status,
        "streak": lambda mistake: describe_streak(mistake, tutor.clock()),
    }
    compile_templates(app, "practice")
    app.register_error_handler(DrillbookError, _render_error_page)
    app.register_error_handler(HTTPException, _render_error_page)
    for create_blueprint in (
        create_problem_blueprint,
        create_exam_blueprint,
        create_sheet_blueprint,
    ):
        app.register_blueprint(create_blueprint(tutor))
    return app


def _render_error_page(error: DrillbookError | HTTPException) -> tuple[str, int]:
    if isinstance(error, HTTPException):
        message, status = error.description, error.code or 500
    else:
        message, status = (
            str(error),
            {NotFoundError: 404, InvalidStateError: 409}.get(type(error), 500),
        )
    return render_template("practice/error.html", message=message, status=status), status
