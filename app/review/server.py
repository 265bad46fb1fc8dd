"""The Flask application of `drillbook review`."""

import secrets
from collections.abc import Callable, Iterator
from functools import wraps

from flask import Flask, Response, render_template, request
from werkzeug.exceptions import HTTPException

from drillbook.common.errors import DrillbookError, InputError
from drillbook.grader.results.model import format_score
from drillbook.review import registry
from drillbook.review.actions import HIDE_NAMES_COOKIE, MARKER_ID_COOKIE, get_marker
from drillbook.review.entry_routes import create_entry_blueprint
from drillbook.review.history import HistoryRow, build_history_row, iter_marker_entries
from drillbook.review.items import QueueProvider
from drillbook.review.overview_routes import PUBLISH_ENDPOINT, create_overview_blueprint
from drillbook.review.part_decisions import describe_result
from drillbook.review.queue_routes import create_queue_blueprint
from drillbook.review.rubric_routes import create_rubric_blueprint
from drillbook.review.session import ConflictError, ReviewSession, compute_student_key
from drillbook.review.student_routes import create_student_blueprint
from drillbook.web_guard import COOKIE_LIFETIME
from drillbook.web_server import compile_templates, create_base_app

# Markers keep working in the other threads while one waits for `grade`.
THREAD_COUNT = 4


def create_review_app(
    session: ReviewSession, token: str, list_queues: QueueProvider = registry.list_queues
) -> Flask:
    """Return the application for `session`, which serves only requests that carry `token`."""
    app = create_base_app(token)
    for blueprint in (
        create_overview_blueprint(session, list_queues),
        create_queue_blueprint(session, list_queues),
        create_rubric_blueprint(session),
        create_student_blueprint(session),
        create_entry_blueprint(session),
    ):
        app.register_blueprint(blueprint)
    for endpoint, view in app.view_functions.items():
        if "." in endpoint and endpoint != PUBLISH_ENDPOINT:
            app.view_functions[endpoint] = _wrap_in_lock(session, app.ensure_sync(view))

    def label_student(student_id: str) -> str:
        if request.cookies.get(HIDE_NAMES_COOKIE):
            return f"Script {compute_student_key(student_id)[:6]}"
        student = session.get_student(student_id)
        return " · ".join(filter(None, dict.fromkeys([student.name, student.id, student_id])))

    @app.context_processor
    def get_page_context() -> dict[str, object]:
        marker = get_marker()

        def iter_rows() -> Iterator[HistoryRow]:
            entries = iter_marker_entries(session, marker.id)
            return (build_history_row(session, entry) for entry in entries)

        return {
            "review": session,
            "marker": marker,
            "hides_names": bool(request.cookies.get(HIDE_NAMES_COOKIE)),
            "nonce": secrets.token_hex(8),
            "iter_own_history": iter_rows,
        }

    app.jinja_env.filters |= {
        "student_label": label_student,
        "student_key": compute_student_key,
        "score": format_score,
        "outcome": describe_result,
        "date": lambda time: "{0.day} {0:%b, %H:%M}".format(time.astimezone()),
    }
    app.after_request(_identify_browser)
    for error_class in (DrillbookError, HTTPException, OSError):
        app.register_error_handler(error_class, _render_error_page)
    compile_templates(app, "review")
    return app


def _wrap_in_lock[**Parameters, Result](
    session: ReviewSession, view: Callable[Parameters, Result]
) -> Callable[Parameters, Result]:
    """Return `view`, run with exclusive use of an up-to-date `session`."""

    @wraps(view)
    def run_view(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        with session.lock:
            session.refresh()
            return view(*args, **kwargs)

    return run_view


def _identify_browser(response: Response) -> Response:
    if not get_marker().id and response.status_code < 400:
        marker_id = secrets.token_hex(8)
        response.set_cookie(
            MARKER_ID_COOKIE, marker_id, COOKIE_LIFETIME, httponly=True, samesite="Lax"
        )
    return response


def _render_error_page(error: Exception) -> tuple[str, int]:
    statuses: dict[type, int] = {ConflictError: 409, InputError: 422}
    message, status = str(error), statuses.get(type(error), 500)
    if isinstance(error, HTTPException):
        message, status = error.description or "", error.code or 500
    elif isinstance(error, OSError):
        message = f"{error.strerror or error}. Fix that and try again."
    return render_template("review/error.html", message=message), status
