"""Progress by part, the marker's settings, the history, undo and publishing."""

import subprocess
import sys
from itertools import islice

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug.wrappers import Response

from drillbook.review.actions import HIDE_NAMES_COOKIE, MARKER_NAME_COOKIE, store_once
from drillbook.review.history import build_history_row, build_undo_proposal
from drillbook.review.items import QueueProvider
from drillbook.review.session import ReviewSession
from drillbook.web_guard import COOKIE_LIFETIME

HISTORY_PAGE_SIZE = 100
MAX_MARKER_NAME_LENGTH = 60
PUBLISH_ENDPOINT = "overview.publish_results"


def create_overview_blueprint(session: ReviewSession, list_queues: QueueProvider) -> Blueprint:
    """Return the routes that concern the whole class."""
    blueprint = Blueprint("overview", __name__)

    @blueprint.get("/")
    def show_progress() -> str:
        return render_template("review/overview.html", queues=list(list_queues(session)))

    @blueprint.post("/settings")
    def store_settings() -> Response:
        response = redirect("/", 303)
        cookies = {
            MARKER_NAME_COOKIE: " ".join(request.form.get("name", "").split())[
                :MAX_MARKER_NAME_LENGTH
            ],
            HIDE_NAMES_COOKIE: "1" if "hide_names" in request.form else "",
        }
        for name, value in cookies.items():
            response.set_cookie(name, value, COOKIE_LIFETIME, httponly=True, samesite="Lax")
        return response

    @blueprint.get("/history")
    def show_history() -> str:
        offset = max(request.args.get("offset", 0, type=int), 0)
        entries = islice(
            reversed(session.entries.values()), min(offset, len(session.entries)), None
        )
        rows = [build_history_row(session, entry) for entry in islice(entries, HISTORY_PAGE_SIZE)]
        return render_template("review/history.html", history=rows, next_offset=offset + len(rows))

    @blueprint.post("/undo/<int:entry_number>")
    def undo_action(entry_number: int) -> Response:
        page = (session.entries.get(entry_number) or abort(404)).page
        store_once(session, page, lambda: build_undo_proposal(session, entry_number), entry_number)
        return redirect(page, 303)

    @blueprint.post("/publish")
    def publish_results() -> str:
        """Run `grade` in its own process. This route alone runs without the session's lock."""
        options = ["--solutions", "show"] if "show_solutions" in request.form else []
        root = session.directory.root.absolute()
        command = [
            sys.executable,
            "-P",
            "-X",
            "utf8",
            "-m",
            "drillbook",
            "grade",
            str(root),
            *options,
        ]
        process = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", check=False
        )
        with session.lock:
            session.refresh()
            return render_template(
                "review/published.html",
                is_published=process.returncode == 0,
                lines=process.stdout.splitlines(),
                warnings=[line for line in process.stderr.splitlines() if line.strip()],
            )

    return blueprint
